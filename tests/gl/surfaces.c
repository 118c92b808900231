/* What a material does to a pixel's colour and opacity: masks, erosion, ramps, rims and intersections. */
#include "gl/pattern.h"
#include "gl/targets.h"

enum { SIDE = 48 };

static double unit_range(double value)
{
    return fmin(fmax(value, 0), 1);
}

static double at(int pixel_index)
{
    return (pixel_index + 0.5) / SIDE;
}

/* The particle lives for a second. */
static void play_until(mote_look look, mote_color color, double life)
{
    mote_emitter_def def = one_particle(look, square(VEC(SIDE / 2.0, SIDE / 2.0, 0), SIDE, color));
    def.lifetime = (mote_range){1, 1};
    start(effect_of(&def, 1));
    assert_true(mote_world_update(rig.world, life));
}

TEST(a_mask_multiplies_the_opacity_by_its_red_times_its_alpha)
{
    const pattern mask = random_pattern(1, false);
    const mote_uv uv = {.tiling = {2, 1}, .scroll = {0, 0.8f}};
    rig.background = BLUE;
    for (mote_blend blend = MOTE_BLEND_ALPHA; blend <= MOTE_BLEND_SUBTRACT; blend++) {
        mote_look look = plain(blend);
        look.shading.mask = (mote_mask){pattern_texture(&mask), uv};
        play_until(look, RGBA(1, 0, 0.4, 1), 0.25);
        render(mote_camera_pixels(SIDE, SIDE));
        for (int i = 0; i < SIDE * SIDE; i++) {
            const double a = sample_laid(&mask, &uv, at(i % SIDE), at(i / SIDE), 0.25, 0).r;
            const mote_color expected[] = {[MOTE_BLEND_ALPHA] = RGBA(a, 0, 1 - 0.6 * a, 1),
                                           [MOTE_BLEND_ADDITIVE] = RGBA(a, 0, 1, 1),
                                           [MOTE_BLEND_CUTOUT] = a > 0.5 ? RGBA(1, 0, 0.4, 1) : BLUE,
                                           [MOTE_BLEND_MULTIPLY] = RGBA(0, 0, 1 - 0.6 * a, 1),
                                           [MOTE_BLEND_SUBTRACT] = RGBA(0, 0, 1 - 0.4 * a, 1)};
            if (fabs(a - 0.5) > 0.01) assert_filtered(i % SIDE, i / SIDE, expected[blend]);
        }
        mote_world_clear(rig.world);
    }
}

static const mote_key rising[] = {{0, 0}, {1, 1}};

TEST(erosion_follows_its_formula_with_a_texture_of_its_own_or_without)
{
    const pattern image = random_pattern(2, false), heights = random_pattern(3, true);
    const double softness = 0.4, edge_width = 0.5;
    for (int i = 0; i < 6; i++) {
        const bool own = i % 2;
        const double amount = 0.15 + 0.12 * i;
        mote_look look = look_with(MOTE_FACING_CAMERA, MOTE_BLEND_ALPHA, pattern_texture(&image));
        look.brightness = 0.5f;
        look.shading.erosion = (mote_erosion){{rising, 2},
                                              own ? pattern_texture(&heights) : NULL,
                                              {.tiling = {1, 2}},
                                              (float)softness,
                                              (float)edge_width,
                                              {0.5f, 0.25f, 0, 0.8f},
                                              2};
        play_until(look, WHITE, amount);
        render(mote_camera_pixels(SIDE, SIDE));
        for (int y = 0; y < SIDE; y++)
            for (int x = 0; x < SIDE; x++) {
                const mote_color texel = sample_pattern(&image, at(x), at(y), MOTE_WRAP_CLAMP, MOTE_WRAP_CLAMP);
                const double h =
                    own ? sample_laid(&heights, &look.shading.erosion.uv, at(x), at(y), 0, 0).r : texel.a;
                const double d = h - (amount * (1 + softness + edge_width) - softness - edge_width);
                const double left = unit_range(d / softness),
                             edge = 0.8 * unit_range(1 - (d - softness) / edge_width);
                assert_filtered(x, y,
                                RGBA((texel.r * 0.5 * (1 - edge) + texel.a * edge) * left,
                                     (texel.g * 0.5 * (1 - edge) + texel.a * edge * 0.5) * left,
                                     texel.b * 0.5 * (1 - edge) * left, 1));
            }
        mote_world_clear(rig.world);
    }
}

TEST(a_hard_erosion_of_0_takes_nothing_and_one_of_1_takes_all)
{
    for (int amount = 0; amount < 2; amount++) {
        mote_look look = plain(MOTE_BLEND_ALPHA);
        look.shading.erosion.amount = (mote_curve){&(const mote_key){0, (float)amount}, 1};
        look.shading.erosion.texture = corner_texture(8, 8); /* whose red runs from 0 to 1 */
        look.shading.erosion.softness = 0;
        play_until(look, WHITE, 0.5);
        render(mote_camera_pixels(SIDE, SIDE));
        assert_int_equal(drawn_patch().count, amount ? 0 : SIDE * SIDE);
        mote_world_clear(rig.world);
    }
}

static void place_by_age(const mote_particles *particles, void *context)
{
    for (size_t i = 0; i < particles->count; i++) {
        particles->x[i] = (float)(i * SIDE);
        particles->age[i] = 0.75f - 0.5f * (float)i;
    }
}

TEST(a_ribbon_erodes_by_the_life_at_each_point_of_its_length)
{
    mote_look look = look_with(MOTE_FACING_RIBBON, MOTE_BLEND_ALPHA, NULL);
    look.shading.erosion.amount = (mote_curve){rising, 2};
    look.shading.erosion.softness = 1;
    mote_emitter_def def = one_particle(look, square(VEC(0, 10, 0), 10, WHITE));
    def.burst_count = 0;
    def.lifetime = (mote_range){1, 1};
    assert_int_equal(mote_add_particles(rig.world, start(effect_of(&def, 1)), 0, 2, place_by_age, NULL), 2);
    assert_true(mote_world_update(rig.world, 1e-4));
    render(mote_camera_pixels(SIDE, SIDE));
    for (int x = 0; x < SIDE; x++) assert_pixel(x, 10, GREY(unit_range(2 - 2 * (0.75 - 0.5 * at(x)))));
}

TEST(a_ramp_maps_red_times_alpha_which_linear_light_does_not_change)
{
    const pattern image = random_pattern(4, false);
    mote_draw_def def = mote_default_draw_def();
    mote_look look = look_with(MOTE_FACING_CAMERA, MOTE_BLEND_ALPHA, pattern_texture(&image));
    look.shading.ramp = (mote_color_curve){
        (const mote_color_key[]){{0, {0.2f, 0.4f, 1, 0.5f}}, {0.5f, {1, 0.4f, 0.6f, 1}}, {1, {1, 1, 0.2f, 1}}},
        3};
    play_until(look, WHITE, 0);
    for (int linear = 0; linear < 2; linear++) {
        def.linear = linear;
        render_with(mote_camera_pixels(SIDE, SIDE), &def);
        for (int i = 0; i < SIDE * SIDE; i++) {
            const mote_color texel =
                sample_pattern(&image, at(i % SIDE), at(i / SIDE), MOTE_WRAP_CLAMP, MOTE_WRAP_CLAMP);
            const double first = unit_range(2 * texel.r), second = unit_range(2 * texel.r - 1);
            double rgb[] = {0.2 + 0.8 * first, 0.4 + 0.6 * second, 1 - 0.8 * texel.r};
            for (int k = 0; k < 3; k++)
                rgb[k] = (linear ? decoded(rgb[k]) : rgb[k]) * texel.a * (0.5 + 0.5 * first);
            assert_filtered(i % SIDE, i / SIDE, RGBA(rgb[0], rgb[1], rgb[2], 1));
        }
    }
}

TEST(a_rim_follows_the_angle_to_the_eye_on_a_sphere_and_on_a_sheet)
{
    mote_look look = plain(MOTE_BLEND_ALPHA);
    look.shading.rim = (mote_rim){{0, 0.8f, 0, 0.5f}, 2, 1.5f, {0.4f, 1}, 1, {0, 0, 0, 0}, WHITE, WHITE};
    mote_look ball = look;
    ball.mesh.type = MOTE_MESH_SPHERE;
    ball.mesh.segments = 96;
    ball.mesh.sides = MOTE_SIDES_FRONT;
    const mote_emitter_def def = one_particle(ball, square(VEC(0, 0, 0), 4, RED));
    start(effect_of(&def, 1));
    render(front(conventions[4]));
    for (int x = 56; x < 56 + 30; x++) {
        const double sine = hypot(x + 0.5 - 56, 0.5) * 0.06 / 2, amount = pow(1 - sqrt(1 - sine * sine), 1.5);
        assert_pixel(x, 40, RGBA(0.4 + 0.6 * amount, 0.8 * amount * (0.4 + 0.6 * amount), 0, 1));
    }

    mote_world_clear(rig.world);
    look.facing = MOTE_FACING_FIXED;
    put(look, square(VEC(0, 0, 0), 4, RED));
    const viewer seer = orbit(conventions[4], 180 - 60, 0, 0);
    render(camera_of(&seer));
    const double amount = pow(1 - 0.5, 1.5);
    assert_middle(RGBA(0.4 + 0.6 * amount, 0.8 * amount * (0.4 + 0.6 * amount), 0, 1));
}

TEST(an_intersection_glows_near_the_scene_even_where_the_texture_is_clear)
{
    rig.background = RGBA(0, 0, 0.4, 1);
    const GLuint depth = constant_depth(7);
    assert_true(mote_gl_set_depth_texture(rig.backend, depth, MOTE_GL_DEPTH_METRES));
    for (int i = 0; i < 4; i++) {
        const float gap = 0.1f + 0.3f * (float)i;
        mote_look look =
            look_with(MOTE_FACING_CAMERA, MOTE_BLEND_ALPHA, flat_texture(RGBA(0, 0, 0, 0), 4, NULL));
        look.shading.intersection = (mote_intersection){0.8f, {1, 0.5f, 0, 0.5f}, 3};
        put(look, square(VEC(0, 0, gap - 1), 2, RGBA(0, 0, 0, 0.6)));
        render(front(conventions[0]));
        const double glow = unit_range(1 - gap / 0.8) * 0.5 * 3 * 0.6;
        assert_middle(RGBA(glow, glow / 2, 0.4, 1));
        mote_world_clear(rig.world);
    }
    forget_depth(depth);
}

TEST(fog_covers_an_eroded_edge_too)
{
    mote_draw_def def = mote_default_draw_def();
    def.fog = (mote_fog){MOTE_FOG_LINEAR, {0, 0, 1}, 2, 12, .by_depth = true};
    mote_look look = plain(MOTE_BLEND_ALPHA);
    look.shading.erosion =
        (mote_erosion){{&(const mote_key){0, 0.75f}, 1}, NULL, {.tiling = {1, 1}}, 0, 1, GREEN, 1};
    put(look, square(VEC(0, 0, 0), 2, RED));
    render_with(front(conventions[0]), &def);
    assert_middle(RGBA(0.5 * 0.6, 0.5 * 0.6, 0.4, 1));
}

TEST(materials_and_plain_quads_in_turn_are_one_draw_and_keep_their_order)
{
    enum { LAYERS = 24 };
    mote_color expected = BLACK;
    for (int i = 0; i < LAYERS; i++) {
        const mote_color color = RGBA(i % 2, i % 3 / 2.0, i / (double)LAYERS, 1);
        const float opacity = i % 2 ? 0.6f : 0.4f + 0.2f * (float)(i % 3);
        mote_look look = look_with(MOTE_FACING_CAMERA, MOTE_BLEND_ALPHA, flat_texture(color, 2 + i, NULL));
        if (i % 2 == 0) look.shading.mask.texture = flat_texture(GREY(opacity), 3 + i, NULL);
        put(look, square(VEC(SIDE / 2.0, SIDE / 2.0, LAYERS - i), SIDE, RGBA(1, 1, 1, i % 2 ? opacity : 1)));
        expected =
            RGBA(expected.r + (color.r - expected.r) * opacity, expected.g + (color.g - expected.g) * opacity,
                 expected.b + (color.b - expected.b) * opacity, 1);
    }
    render(mote_camera_pixels(SIDE, SIDE));
    assert_middle(expected);
    assert_int_equal(mote_gl_get_stats(rig.backend).draw_calls, 1);
}

TEST(a_mask_can_be_the_games_texture_and_a_missing_one_hides_only_its_quads)
{
    static const uint8_t rows[] = {255, 0, 0, 102, 51, 0, 0, 255};
    mote_look look = plain(MOTE_BLEND_ALPHA);
    look.shading.mask.texture = mote_texture_host("mask", NULL, NULL);
    put(look, square(VEC(10, 10, 0), 20, WHITE));
    put(plain(MOTE_BLEND_ALPHA), square(VEC(30, 10, 0), 20, RED));
    const mote_camera camera = mote_camera_pixels(SIDE, SIDE);
    clear_for(&camera);
    assert_false(mote_gl_draw(rig.backend, list_for(&camera)));
    assert_contains(mote_gl_error(rig.backend)->message, "\"mask\" is not bound");
    read_pixels();
    assert_rectangle(20, 0, 20, 20);
    assert_true(mote_gl_bind_texture(rig.backend, "mask", upload_unfiltered(rows, 1, 2), MOTE_GL_FLIPPED));
    render(camera);
    assert_pixel(10, 5, GREY(0.2));
    assert_pixel(10, 15, GREY(0.4));
}

TEST(an_overlay_changes_the_colour_in_each_mode_and_leaves_the_opacity)
{
    const pattern image = random_pattern(7, false);
    const mote_uv uv = {.tiling = {2, 1}, .scroll = {0, 0.8f}};
    rig.background = BLUE;
    for (mote_overlay_mode mode = MOTE_OVERLAY_MULTIPLY; mode <= MOTE_OVERLAY_MIX; mode++) {
        mote_look look = plain(MOTE_BLEND_ALPHA);
        look.brightness = 0.5f;
        look.shading.overlay = (mote_overlay){pattern_texture(&image), uv, mode};
        play_until(look, RGBA(0.8, 0.4, 0, 0.8), 0.25);
        render(mote_camera_pixels(SIDE, SIDE));
        for (int i = 0; i < SIDE * SIDE; i++) {
            const mote_color b = sample_laid(&image, &uv, at(i % SIDE), at(i / SIDE), 0.25, 0);
            double c[3] = {0.8, 0.4, 0};
            for (int k = 0; k < 3; k++) {
                const double over = k == 0 ? b.r : k == 1 ? b.g : b.b;
                const double results[] = {c[k] * over, c[k] + over, fmax(c[k] - over, 0),
                                          c[k] * (1 - b.a) + over};
                c[k] = results[mode] * 0.5 * 0.8;
            }
            assert_filtered(i % SIDE, i / SIDE, RGBA(c[0], c[1], c[2] + 0.2, 1));
        }
        mote_world_clear(rig.world);
    }
}

TEST(an_alpha_cutoff_tests_the_particles_alpha_times_the_mask)
{
    const pattern mask = random_pattern(8, true);
    mote_look look = plain(MOTE_BLEND_ALPHA);
    look.shading.mask.texture = pattern_texture(&mask);
    look.shading.erosion.amount = (mote_curve){&(const mote_key){0, 0.3f}, 1};
    look.shading.erosion.softness = 0;
    look.shading.erosion.by_opacity = true;
    play_until(look, RGBA(1, 1, 1, 0.6), 0.5);
    render(mote_camera_pixels(SIDE, SIDE));
    for (int i = 0; i < SIDE * SIDE; i++) {
        const double a = 0.6 * sample_laid(&mask, &look.shading.mask.uv, at(i % SIDE), at(i / SIDE), 0, 0).r;
        if (fabs(a - 0.3) > 0.01) assert_filtered(i % SIDE, i / SIDE, GREY(a > 0.3 ? a : 0));
    }
}

TEST(a_cutouts_alpha_cutoff_keeps_faint_pixels_whole_and_has_a_solid_edge)
{
    const pattern mask = random_pattern(8, true);
    mote_look look = plain(MOTE_BLEND_CUTOUT);
    look.shading.mask.texture = pattern_texture(&mask);
    /* So pixels go below 0.2, and are the edge up to 0.4. */
    look.shading.erosion = (mote_erosion){{&(const mote_key){0, 0.4f / 1.2f}, 1},
                                          .edge_width = 0.2f,
                                          .edge_color = RED,
                                          .edge_brightness = 1,
                                          .by_opacity = true};
    play_until(look, RGBA(1, 1, 1, 0.6), 0.5);
    render(mote_camera_pixels(SIDE, SIDE));
    for (int i = 0; i < SIDE * SIDE; i++) {
        const double a = 0.6 * sample_laid(&mask, &look.shading.mask.uv, at(i % SIDE), at(i / SIDE), 0, 0).r;
        if (fabs(fabs(a - 0.3) - 0.1) > 0.01)
            assert_filtered(i % SIDE, i / SIDE, a > 0.4 ? WHITE : a > 0.2 ? RED : GREY(0));
    }
}

TEST(a_rim_blends_between_its_face_and_its_edge)
{
    mote_look look = look_with(MOTE_FACING_FIXED, MOTE_BLEND_ALPHA, NULL);
    look.shading.rim =
        (mote_rim){{0, 0.4f, 0, 1}, -1, 1, {1, 1}, 2, {0, 0, 0.8f, 0.5f}, {0.2f, 1, 1, 1}, {0.6f, 1, 1, 1}};
    put(look, square(VEC(0, 0, 0), 4, WHITE));
    const viewer seer = orbit(conventions[4], 60, 0, 0);
    render(camera_of(&seer));
    const double amount = 1 - 0.5 * 0.5;
    assert_middle(RGBA(0.6 - 0.4 * amount, 1 - 0.4 * amount, 1 - 0.4 * (1 - amount), 1));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(an_overlay_changes_the_colour_in_each_mode_and_leaves_the_opacity),
        CASE(an_alpha_cutoff_tests_the_particles_alpha_times_the_mask),
        CASE(a_cutouts_alpha_cutoff_keeps_faint_pixels_whole_and_has_a_solid_edge),
        CASE(a_rim_blends_between_its_face_and_its_edge),
        CASE(a_mask_multiplies_the_opacity_by_its_red_times_its_alpha),
        CASE(erosion_follows_its_formula_with_a_texture_of_its_own_or_without),
        CASE(a_hard_erosion_of_0_takes_nothing_and_one_of_1_takes_all),
        CASE(a_ribbon_erodes_by_the_life_at_each_point_of_its_length),
        CASE(a_ramp_maps_red_times_alpha_which_linear_light_does_not_change),
        CASE(a_rim_follows_the_angle_to_the_eye_on_a_sphere_and_on_a_sheet),
        CASE(an_intersection_glows_near_the_scene_even_where_the_texture_is_clear),
        CASE(fog_covers_an_eroded_edge_too),
        CASE(materials_and_plain_quads_in_turn_are_one_draw_and_keep_their_order),
        CASE(a_mask_can_be_the_games_texture_and_a_missing_one_hides_only_its_quads),
    };
    return RUN(tests);
}
