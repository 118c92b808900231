/* Point sprites, and the pixel camera. */
#include "gl/viewer.h"

static mote_look point_look(float a, float b, float c, mote_texture *texture)
{
    mote_look look = look_with(MOTE_FACING_POINT, MOTE_BLEND_ALPHA, texture);
    look.point_scale[0] = a;
    look.point_scale[1] = b;
    look.point_scale[2] = c;
    return look;
}

/* The world's space is Direct3D's view space, and a metre at a depth of 1 spans `focal` pixels. */
static mote_camera view_space(float focal)
{
    viewer seer = {conventions[2],
                   .right = {1, 0, 0},
                   .up = {0, 1, 0},
                   .forward = {0, 0, 1},
                   .half_height = HEIGHT / 2.0f / focal,
                   .width = WIDTH,
                   .height = HEIGHT};
    return camera_of(&seer);
}

/* Particles and billboards reach the list by different paths. */
static void show_only(bool particle, mote_look look, mote_placement placement)
{
    mote_world_clear(rig.world);
    mote_emitter_def emitter = one_particle(look, placement);
    if (particle)
        start(effect_of(&emitter, 1));
    else
        put(look, placement);
}

static void assert_square(float x, float y, float side)
{
    patch found = drawn_patch();
    assert_near(found.width, side, 0.99);
    assert_near(found.height, side, 0.99);
    assert_int_equal(found.count, found.width * found.height);
    assert_near(found.left + found.width / 2.0, x, 0.51);
    assert_near(found.top + found.height / 2.0, y, 0.51);
}

TEST(sizes_follow_the_direct3d_formula_whatever_the_field_of_view)
{
    static const struct {
        float size, a, b, c;
        mote_vec3 position;
        float pixels;
    } rows[] = {{0.25f, 0, 0, 1, {0, 0, 5}, 24},    {0.25f, 0, 0, 1, {6, 0, 8}, 12},
                {0.8f, 0, 0, 1, {0, 0, 20}, 19.2f}, {0.1f, 1, 0, 0, {0, 0, 7}, 48},
                {0.2f, 0, 1, 0, {0, 0, 16}, 24},    {0.3f, 1, 0.5f, 0.25f, {0, 3, 4}, 46.1f}};
    for (size_t i = 0; i < LENGTH(rows); i++)
        for (int variant = 0; variant < 4; variant++) {
            float focal = variant / 2 ? 240 : 120;
            mote_vec3 at = rows[i].position;
            show_only(variant % 2, point_look(rows[i].a, rows[i].b, rows[i].c, NULL),
                      square(at, rows[i].size, WHITE));
            render(view_space(focal));
            assert_square(320 + focal * at.x / at.z, 240 - focal * at.y / at.z, rows[i].pixels);
        }
}

TEST(limits_clamp_the_size_with_scaling_on_or_off)
{
    /* With C = 1 at 5 m, a size of 1 is 96 pixels. */
    static const struct {
        float c, size;
        int pixels;
    } rows[] = {{1, 1, 40}, {1, 0.25f, 24}, {1, 0.01f, 10}, {0, 100, 40}, {0, 20, 20}, {0, 2, 10}};
    for (size_t i = 0; i < LENGTH(rows); i++)
        for (int particle = 0; particle < 2; particle++) {
            mote_look look = point_look(0, 0, rows[i].c, NULL);
            look.point_limits[0] = 10;
            look.point_limits[1] = 40;
            show_only(particle, look, square(VEC(0, 0, 5), rows[i].size, WHITE));
            render(view_space(240));
            assert_rectangle(320 - rows[i].pixels / 2, 240 - rows[i].pixels / 2, rows[i].pixels,
                             rows[i].pixels);
        }
}

static void spread_and_grow(const mote_particles *particles, void *context)
{
    for (size_t i = 0; i < particles->count; i++) {
        particles->x[i] = 100.0f * (float)(particles->id[i] + 1);
        particles->width[i] = particles->height[i] = 10.0f * (float)(particles->id[i] + 1);
    }
}

TEST(each_particle_has_its_own_size)
{
    mote_emitter_def emitter = one_particle(point_look(0, 0, 0, NULL), square(VEC(0, 240, 0), 4, WHITE));
    emitter.burst_count = 0;
    mote_instance instance = start(effect_of(&emitter, 1));
    assert_int_equal(mote_add_particles(rig.world, instance, 0, 5, spread_and_grow, NULL), 5);
    assert_true(mote_world_update(rig.world, 0.01));
    render(mote_camera_pixels(WIDTH, HEIGHT));
    assert_int_equal(drawn_patch().count, 100 * (1 + 4 + 9 + 16 + 25));
    for (int i = 1; i <= 5; i++) {
        assert_pixel(100 * i - 5 * i, 240 - 5 * i, WHITE);
        assert_pixel(100 * i + 5 * i - 1, 240 + 5 * i - 1, WHITE);
    }
}

TEST(a_sprite_grows_past_the_drivers_point_size)
{
    show_only(true, point_look(0, 0, 0, corner_texture(8, 8)), square(VEC(0, 0, 5), 400, WHITE));
    render(view_space(240));
    assert_corners(120, 40, 400, 400);

    show_only(true, point_look(0, 0, 1, NULL), square(VEC(0, 0, 1), 20, WHITE));
    render(view_space(240));
    assert_rectangle(0, 0, WIDTH, HEIGHT);
}

TEST(a_sprite_centred_off_screen_shows_its_edge)
{
    /* 64 pixels wide and 16 outside. At 24 m, a metre is 10 pixels. */
    static const struct {
        float x, y;
        int left, top, width, height;
    } rows[] = {{-33.6f, 0, 0, 208, 16, 64},
                {33.6f, 0, 624, 208, 16, 64},
                {0, 25.6f, 288, 0, 64, 16},
                {0, -25.6f, 288, 464, 64, 16},
                {-33.6f, 25.6f, 0, 0, 16, 16}};
    for (size_t i = 0; i < LENGTH(rows); i++)
        for (int variant = 0; variant < 6; variant++) {
            mote_vec3 at = {rows[i].x, rows[i].y, 24};
            /* Three ways to 64 pixels: as given, by distance, and by the least size. */
            mote_look look = point_look(0, 0, variant / 2 == 1, NULL);
            const float sizes[] = {64, 64 * sqrtf(dot(at, at)) / HEIGHT, 1};
            if (variant / 2 == 2) look.point_limits[0] = 64;
            show_only(variant % 2, look, square(at, sizes[variant / 2], WHITE));
            render(view_space(240));
            assert_rectangle(rows[i].left, rows[i].top, rows[i].width, rows[i].height);
        }
}

TEST(a_sprite_at_or_behind_the_eye_is_not_drawn)
{
    const float depths[] = {0, -0.001f, -5};
    for (size_t i = 0; i < 2 * LENGTH(depths); i++) {
        show_only(i % 2, point_look(0, 0, 1, NULL), square(VEC(0, 0, depths[i / 2]), 1, WHITE));
        render(view_space(240));
        assert_int_equal(drawn_patch().count, 0);
    }
}

TEST(a_sprite_stays_square_and_upright_on_screen_for_any_camera)
{
    show_only(true, point_look(0, 0, 0, corner_texture(8, 8)), square(VEC(0, 0, 0), 32, WHITE));
    for (size_t i = 0; i < LENGTH(conventions); i++)
        for (int pitch = -90; pitch <= 90; pitch += 45) {
            viewer seer = orbit(conventions[i], (float)pitch * 3 + 20, (float)pitch, (float)i * 55);
            render(camera_of(&seer));
            assert_corners(seer.width / 2 - 16, seer.height / 2 - 16, 32, 32);
        }
}

TEST(a_sprites_pivot_moves_it_in_pixels)
{
    mote_placement placement = square(VEC(0, 0, 5), 0.25f, WHITE);
    placement.pivot = (mote_vec2){0.25f, 0};
    for (int particle = 0; particle < 2; particle++) {
        show_only(particle, point_look(0, 0, 1, NULL), placement);
        render(view_space(240));
        assert_rectangle(320 - 6, 240 - 24, 24, 24);
    }
}

TEST(the_pixel_camera_counts_from_the_top_left_and_keeps_images_upright)
{
    const mote_facing facings[] = {MOTE_FACING_CAMERA, MOTE_FACING_POINT, MOTE_FACING_UPRIGHT,
                                   MOTE_FACING_FIXED, MOTE_FACING_VELOCITY};
    for (size_t i = 0; i < LENGTH(facings); i++) {
        int height = facings[i] == MOTE_FACING_POINT ? 40 : 20;
        mote_placement placement = mote_place(VEC(100, 50, 0), 40, (float)height);
        placement.direction = VEC(0, -1, 0);
        show_only(false, look_with(facings[i], MOTE_BLEND_ALPHA, corner_texture(8, 8)), placement);
        render(mote_camera_pixels(300, 200));
        assert_corners(80, 50 - height / 2, 40, height);
    }
}

TEST(the_pixel_camera_maps_texels_to_pixels)
{
    uint8_t rgba[16][16][4];
    for (uint32_t i = 0; i < sizeof rgba; i++)
        ((uint8_t *)rgba)[i] = i % 4 == 3 ? 255 : (uint8_t)mote_random_float(1, i, 0, 255);
    mote_placement placement = square(VEC(31, 7, 0), 16, WHITE);
    placement.pivot = (mote_vec2){0, 1};
    put(look_with(MOTE_FACING_CAMERA, MOTE_BLEND_ALPHA, mote_texture_create(rgba, 16, 16, NULL, NULL)),
        placement);
    render(mote_camera_pixels(101, 77));
    for (int y = 0; y < 16; y++)
        for (int x = 0; x < 16; x++)
            assert_pixel(31 + x, 7 + y,
                         RGBA(rgba[y][x][0] / 255.0, rgba[y][x][1] / 255.0, rgba[y][x][2] / 255.0, 1));
}

TEST(the_pixel_camera_sees_lesser_z_as_nearer)
{
    for (mote_blend blend = MOTE_BLEND_ALPHA; blend <= MOTE_BLEND_CUTOUT; blend += 2) {
        mote_world_clear(rig.world);
        put(plain(blend), square(VEC(10, 10, -9999), 10, RED));
        put(plain(blend), square(VEC(15, 10, 9999), 10, BLUE));
        put(plain(blend), square(VEC(40, 10, 10100), 10, GREEN));
        render(mote_camera_pixels(64, 32));
        assert_rectangle(5, 5, 15, 10);
        assert_pixel(12, 10, RED);
        assert_pixel(17, 10, BLUE);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(sizes_follow_the_direct3d_formula_whatever_the_field_of_view),
        CASE(limits_clamp_the_size_with_scaling_on_or_off),
        CASE(each_particle_has_its_own_size),
        CASE(a_sprite_grows_past_the_drivers_point_size),
        CASE(a_sprite_centred_off_screen_shows_its_edge),
        CASE(a_sprite_at_or_behind_the_eye_is_not_drawn),
        CASE(a_sprite_stays_square_and_upright_on_screen_for_any_camera),
        CASE(a_sprites_pivot_moves_it_in_pixels),
        CASE(the_pixel_camera_counts_from_the_top_left_and_keeps_images_upright),
        CASE(the_pixel_camera_maps_texels_to_pixels),
        CASE(the_pixel_camera_sees_lesser_z_as_nearer),
    };
    return RUN(tests);
}
