/* Where a material reads its texture: tiling, scrolling, wrapping, noise and tiled strips, at every pixel. */
#include "gl/pattern.h"

enum { SIDE = 96 };

#define AGE 0.5 /* of a life of 2 seconds */

static void render_particle(mote_look look)
{
    mote_emitter_def def = one_particle(look, square(VEC(SIDE / 2.0, SIDE / 2.0, 0), SIDE, WHITE));
    def.lifetime = (mote_range){2, 2};
    start(effect_of(&def, 1));
    assert_true(mote_world_update(rig.world, AGE));
    render(mote_camera_pixels(SIDE, SIDE));
}

static double at(int pixel_index)
{
    return (pixel_index + 0.5) / SIDE;
}

static void assert_laid(const pattern *image, const mote_uv *uv, double slide)
{
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) assert_filtered(x, y, sample_laid(image, uv, at(x), at(y), AGE, slide));
}

static const mote_uv layouts[] = {
    {.tiling = {3, 2}},
    {.tiling = {1, 1}, .scroll = {0.7f, 0}}, /* V is clamped */
    {.tiling = {1, 1}, .slide = {0, -1.3f}},
    {.tiling = {-2.5f, 3}, .offset = {0.3f, -0.9f}, .wrap = MOTE_WRAP_MIRROR},
    {.tiling = {2, 2}, .offset = {-0.4f, -0.6f}, .scroll = {0.2f, 0.1f}, .wrap = MOTE_WRAP_CLAMP}};

typedef enum storage { OWN_TEXTURE, ATLAS_PAGE, FLIPBOOK_CELL, PAGED_CELL, HOST_TEXTURE, STORAGES } storage;

static mote_look look_stored(const pattern *image, storage where)
{
    mote_look look = plain(MOTE_BLEND_ALPHA);
    if (where == ATLAS_PAGE || where == PAGED_CELL) crowd_the_textures();
    if (where == FLIPBOOK_CELL || where == PAGED_CELL) {
        look.texture = pattern_sheet(image);
        look.flipbook = (mote_flipbook){.columns = 2, .rows = 2, .first = 3, .frames = 1};
    } else if (where == HOST_TEXTURE) {
        const GLuint name = upload_unfiltered(image->rgba, PATTERN_SIDE, PATTERN_SIDE);
        gl.BindTexture(GL_TEXTURE_2D, name);
        gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
        gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_REPEAT);
        assert_true(mote_gl_bind_texture(rig.backend, "image", name, 0));
        look.texture = mote_texture_host("image", NULL, NULL);
    } else {
        look.texture = pattern_texture(image);
    }
    return look;
}

TEST(an_image_tiles_scrolls_and_wraps_with_no_seam_wherever_it_is_stored)
{
    const pattern image = random_pattern(1, true);
    for (storage where = 0; where < STORAGES; where++)
        for (size_t i = 0; i < LENGTH(layouts); i++) {
            const bool has_cells = where == FLIPBOOK_CELL || where == PAGED_CELL;
            if (has_cells && (i == 1 || i == 2 || i == 4)) continue; /* a clamped axis keeps the cell's inset */
            mote_look look = look_stored(&image, where);
            look.shading.uv = layouts[i];
            render_particle(look);
            assert_laid(&image, &layouts[i], AGE / 2);
            mote_world_clear(rig.world);
        }
}

TEST(tiles_smaller_than_a_pixel_blur_to_their_own_mean)
{
    const pattern image = random_pattern(2, true);
    double mean[4] = {0};
    const uint8_t *bytes = (const uint8_t *)&image;
    for (size_t i = 0; i < sizeof image; i++) mean[i % 4] += bytes[i] / 255.0 / (PATTERN_SIDE * PATTERN_SIDE);
    for (storage where = 0; where < HOST_TEXTURE; where++) {
        mote_look look = look_stored(&image, where);
        look.shading.uv = (mote_uv){.tiling = {131, 173}};
        render_particle(look);
        rig.background = RGBA(mean[0], mean[1], mean[2], 1);
        assert_int_equal(drawn_patch().count, 0);
        rig.background = BLACK;
        mote_world_clear(rig.world);
    }
}

TEST(a_slide_keeps_the_pace_of_its_curve)
{
    const pattern image = random_pattern(3, false);
    mote_look look = look_stored(&image, OWN_TEXTURE);
    look.shading.uv = layouts[2];
    look.shading.slide_over_life = (mote_curve){(const mote_key[]){{0, 0.2f}, {0.5f, 1}, {1, 0}}, 3};
    render_particle(look);
    assert_laid(&image, &layouts[2], 0.6);
}

TEST(each_particle_adds_its_own_random_offset)
{
    const pattern image = random_pattern(4, true);
    mote_look look = look_stored(&image, OWN_TEXTURE);
    look.shading.uv.random_offset[0] = 1;
    look.shading.uv.random_offset[1] = 0.5f;
    render_particle(look);
    const mote_camera camera = mote_camera_pixels(SIDE, SIDE);
    const uint32_t seed = mote_batch_record(list_for(&camera)->batches, 0).seed;
    assert_true(seed >> 16 && seed & 0xffff);
    assert_laid(&image,
                &(mote_uv){{1, 1}, .offset = {(float)(seed & 0xffff) / 65536, (float)(seed >> 16) / 131072}},
                0);
}

TEST(noise_displaces_the_main_texture_by_its_strength_over_life)
{
    const pattern image = random_pattern(5, true), noise = random_pattern(6, true);
    for (storage where = OWN_TEXTURE; where <= ATLAS_PAGE; where++) {
        mote_look look = look_stored(&image, where);
        look.shading.uv.offset[0] = 0.25f;
        look.shading.noise =
            (mote_uv_noise){pattern_texture(&noise), layouts[1], 0.2f, {(const mote_key[]){{0, 1}, {1, 0}}, 2}};
        render_particle(look);
        for (int y = 0; y < SIDE; y++)
            for (int x = 0; x < SIDE; x++) {
                const mote_color push = sample_laid(&noise, &layouts[1], at(x), at(y), AGE, 0);
                assert_filtered(x, y,
                                sample_pattern(&image, at(x) + 0.25 + (2 * push.r - 1) * 0.15,
                                               at(y) + (2 * push.g - 1) * 0.15, MOTE_WRAP_REPEAT,
                                               MOTE_WRAP_CLAMP));
            }
        mote_world_clear(rig.world);
    }
}

TEST(a_mirrored_particle_mirrors_its_image_and_its_mask)
{
    const pattern image = random_pattern(7, true), mask = random_pattern(8, true);
    mote_look look = look_stored(&image, OWN_TEXTURE);
    look.shading.mask.texture = pattern_texture(&mask);
    look.mirror[0] = 1;
    render_particle(look);
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) {
            const mote_color texel = sample_pattern(&image, 1 - at(x), at(y), MOTE_WRAP_CLAMP, MOTE_WRAP_CLAMP);
            const float shown = sample_pattern(&mask, 1 - at(x), at(y), MOTE_WRAP_CLAMP, MOTE_WRAP_CLAMP).r;
            assert_filtered(x, y, RGBA(texel.r * shown, texel.g * shown, texel.b * shown, 1));
        }
}

TEST(a_beam_tiles_its_texture_by_length_and_stretches_its_mask)
{
    pattern image = random_pattern(9, true), mask = random_pattern(10, true);
    /* Each row is one colour, so that it does not matter which edge of the beam is the left one. */
    for (int i = 0; i < PATTERN_SIDE * PATTERN_SIDE; i++) {
        memmove(image.rgba[i / PATTERN_SIDE][i % PATTERN_SIDE], image.rgba[i / PATTERN_SIDE][0], 4);
        memmove(mask.rgba[i / PATTERN_SIDE][i % PATTERN_SIDE], mask.rgba[i / PATTERN_SIDE][0], 4);
    }
    mote_look look = look_stored(&image, ATLAS_PAGE);
    look.facing = MOTE_FACING_BEAM;
    look.shading.mask.texture = pattern_texture(&mask);
    look.shading.uv.scroll[1] = -0.3f;
    mote_emitter_def def = one_particle(look, square(VEC(20, 0, 0), 16, WHITE));
    def.target.position = VEC(0, SIDE, 0);
    def.strip.tiling = MOTE_TILE_BY_LENGTH;
    def.strip.tile = 28;
    start(effect_of(&def, 1));
    assert_true(mote_world_update(rig.world, AGE));
    render(mote_camera_pixels(SIDE, SIDE));
    for (int y = 0; y < SIDE; y++) {
        const mote_color texel =
            sample_pattern(&image, 0, (y + 0.5) / 28 - 0.3 * AGE, MOTE_WRAP_CLAMP, MOTE_WRAP_REPEAT);
        const float shown = sample_pattern(&mask, 0, at(y), MOTE_WRAP_CLAMP, MOTE_WRAP_CLAMP).r;
        for (int x = 12; x < 28; x++)
            assert_filtered(x, y, RGBA(texel.r * shown, texel.g * shown, texel.b * shown, 1));
    }
}

TEST(curves_and_a_particles_random_numbers_change_the_tiling_and_the_offset)
{
    const pattern image = random_pattern(7, true);
    mote_look look = look_stored(&image, OWN_TEXTURE);
    look.shading.uv.random_scroll[0] = 2;
    look.shading.uv.random_tiling[0] = 0.5f;
    look.shading.uv_over_life.u_tiling = (mote_curve){(const mote_key[]){{0, 1}, {1, 3}}, 2};
    look.shading.uv_over_life.v = (mote_curve){(const mote_key[]){{0, 0}, {0.5f, 0.8f}}, 2};
    render_particle(look);
    const mote_camera camera = mote_camera_pixels(SIDE, SIDE);
    const mote_draw_list *list = list_for(&camera);
    const float r = (float)(mote_batch_record(list->batches, 0).seed >> 16) / 65536;
    const mote_uv expected = {{(1 + 0.5f * r) * 1.5f, 1}, .offset = {2 * r * (float)AGE, 0.4f}};
    assert_laid(&image, &expected, 0);

    mote_vertex corners[MOTE_MIN_EXPAND_CAPACITY];
    mote_expand_batch(list, list->batches, &(mote_batch_cursor){.sampler_wraps = true}, corners,
                      LENGTH(corners));
    for (int i = 0; i < 6; i++) {
        assert_near(corners[i].u, expected.offset[0] + expected.tiling[0] * corners[i].position.x / SIDE, 1e-3);
        assert_near(corners[i].v, expected.offset[1] + corners[i].position.y / SIDE, 1e-3);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(curves_and_a_particles_random_numbers_change_the_tiling_and_the_offset),
        CASE(an_image_tiles_scrolls_and_wraps_with_no_seam_wherever_it_is_stored),
        CASE(tiles_smaller_than_a_pixel_blur_to_their_own_mean),
        CASE(a_slide_keeps_the_pace_of_its_curve),
        CASE(each_particle_adds_its_own_random_offset),
        CASE(noise_displaces_the_main_texture_by_its_strength_over_life),
        CASE(a_mirrored_particle_mirrors_its_image_and_its_mask),
        CASE(a_beam_tiles_its_texture_by_length_and_stretches_its_mask),
    };
    return RUN(tests);
}
