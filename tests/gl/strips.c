/* Ribbons and trails, pixel by pixel. They add at an alpha of 0.4, so that any overlap shows. */
#include "gl/viewer.h"

#define FAINT RGBA(0.4, 0.4, 0.4, 1)

typedef struct path {
    mote_vec3 points[64];
    float widths[64];
    size_t count;
} path;

static void follow(const mote_particles *particles, void *context)
{
    const path *line = context;
    for (size_t i = 0; i < particles->count; i++) {
        mote_vec3 point = line->points[particles->id[i]];
        particles->x[i] = point.x;
        particles->y[i] = point.y;
        particles->z[i] = point.z;
        particles->width[i] = particles->height[i] = line->widths[particles->id[i]];
    }
}

static mote_look ribbon(mote_texture *texture)
{
    return look_with(MOTE_FACING_RIBBON, MOTE_BLEND_ADDITIVE, texture);
}

static void render_ribbon(mote_look look, path *line)
{
    mote_world_clear(rig.world);
    mote_emitter_def def = one_particle(look, square(VEC(0, 0, 0), 1, RGBA(1, 1, 1, look.texture ? 1 : 0.4)));
    def.burst_count = 0;
    mote_instance instance = start(effect_of(&def, 1));
    assert_int_equal(mote_add_particles(rig.world, instance, 0, line->count, follow, line), line->count);
    assert_true(mote_world_update(rig.world, 0.01));
    render(mote_camera_pixels(WIDTH, HEIGHT));
}

static void assert_no_overlap(void)
{
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            if (!pixel_is(x, y, BLACK)) assert_pixel(x, y, FAINT);
}

TEST(a_right_angle_is_mitred_whatever_its_legs)
{
    path line = {{{100, 100, 0}, {400, 100, 0}, {400, 100, 0}, {400, 180, 0}}, {40, 40, 40, 40}, 4};
    render_ribbon(ribbon(NULL), &line);
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            bool inside = x < 420 && y >= 80 && ((x >= 100 && y < 120) || (x >= 380 && y < 180));
            assert_pixel(x, y, inside ? FAINT : BLACK);
        }
}

TEST(an_arc_of_uneven_pieces_is_a_band_with_no_gap_or_overlap)
{
    path line = {.count = 64};
    for (size_t i = 0; i < line.count; i++) {
        /* Every third piece is a hundredth as long as the others. */
        float angle = radians(5 * ((float)i - (i % 3 == 1 ? 0.99f : 0)));
        line.points[i] = VEC(320 + 150 * cosf(angle), 240 + 150 * sinf(angle), 0);
        line.widths[i] = 60;
    }
    render_ribbon(ribbon(NULL), &line);
    assert_no_overlap();
    for (int y = 240; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            double off = fabs(hypot(x + 0.5 - 320, y + 0.5 - 240) - 150);
            if (y > 244 && fabs(off - 30) > 1) assert_pixel(x, y, off < 30 ? FAINT : BLACK);
        }
}

TEST(a_bend_that_is_tighter_than_the_width_narrows_and_does_not_fold)
{
    path line = {.count = 14};
    for (size_t i = 0; i < line.count; i++) {
        float angle = radians(15 * (float)i);
        line.points[i] = VEC(320 + 20 * cosf(angle), 240 + 20 * sinf(angle), 0);
        line.widths[i] = 100;
    }
    render_ribbon(ribbon(NULL), &line);
    assert_no_overlap();
    assert_true(drawn_patch().count > 20 * 20 * 3);

    line = (path){{{100, 100, 0}, {400, 100, 0}, {100, 100, 0}}, {40, 40, 40}, 3};
    render_ribbon(ribbon(NULL), &line);
    patch hairpin = drawn_patch();
    assert_in_range(hairpin.width, 280, 300);
    assert_int_equal(hairpin.height, 40);
}

TEST(the_image_leads_with_its_top_and_stays_straight_on_a_taper)
{
    path line = {{{320, 400, 0}, {320, 100, 0}}, {20, 400}, 2};
    render_ribbon(ribbon(corner_texture(64, 64)), &line);
    for (int y = 100; y < 400; y++) {
        if (abs(y - 250) < 5) continue;
        assert_pixel(315, y, y < 250 ? RED : BLUE);
        assert_pixel(324, y, y < 250 ? GREEN : WHITE);
    }
}

TEST(a_ribbon_breaks_at_a_gap)
{
    path line = {
        {{100, 100, 0}, {150, 100, 0}, {300, 100, 0}, {350, 100, 0}, {500, 100, 0}}, {10, 10, 10, 10, 10}, 5};
    mote_look look = ribbon(NULL);
    look.gap = 100;
    render_ribbon(look, &line);
    for (int x = 0; x < WIDTH; x++)
        assert_pixel(x, 100, (x >= 100 && x < 150) || (x >= 300 && x < 350) ? FAINT : BLACK);
}

TEST(a_flat_ribbon_keeps_to_its_plane_and_a_long_piece_is_not_culled)
{
    path line = {{{-5000, 100, 0}, {5000, 100, 0}}, {100, 100}, 2};
    mote_look look = ribbon(NULL);
    look.normal = VEC(0, 4, 3);
    render_ribbon(look, &line);
    assert_rectangle(0, 70, WIDTH, 60);
}

/* At (500, 200) by the time that it is drawn, and flying right at 200 pixels a second. */
static void render_trail(mote_facing facing, mote_trail trail, bool stepped)
{
    mote_world_clear(rig.world);
    mote_emitter_def def = one_particle(look_with(facing, MOTE_BLEND_ADDITIVE, NULL),
                                        square(VEC(94, 200, 0), 20, RGBA(1, 1, 1, 0.4)));
    def.velocity.min = def.velocity.max = VEC(200, 0, 0);
    def.trail = trail;
    def.speed_limit = stepped ? 1000 : 0;
    mote_effect *effect = effect_of(&def, 1);
    assert_false(MOTE_IS_NULL(mote_play(rig.world, effect, VEC(0, 0, 0))));
    mote_effect_release(effect);
    for (int i = 0; i < 203; i++) assert_true(mote_world_update(rig.world, 0.01));
    render(mote_camera_pixels(WIDTH, HEIGHT));
}

TEST(a_trail_reaches_back_its_time_or_to_birth_and_fades_evenly)
{
    mote_trail trail = mote_default_trail();
    trail.width = 0.5f;
    for (int i = 0; i < 4; i++) {
        bool young = i % 2;
        trail.time = young ? 5 : 1.5;
        render_trail(MOTE_FACING_POINT, trail, i >= 2);
        assert_pixel(505, 208, FAINT);
        for (int x = 50; x < 490; x++) {
            double left = 0.4 * fmax(1 - (500 - (x + 0.5)) / (young ? 406 : 300), 0);
            assert_pixel(x, 195, RGBA(left, left, left, 1));
            assert_pixel(x, 194, BLACK);
        }
    }
}

TEST(a_trail_has_its_own_texture_and_curves_and_needs_no_head)
{
    mote_key widths[] = {{0, 2}, {1, 0}};
    mote_color_key colors[] = {{0, {1, 1, 0.5f, 1}}};
    mote_trail trail = mote_default_trail();
    trail.time = 1;
    trail.head = false;
    trail.texture = corner_texture(64, 64);
    trail.width_along = (mote_curve){widths, LENGTH(widths)};
    trail.color_along = (mote_color_curve){colors, LENGTH(colors)};
    render_trail(MOTE_FACING_CAMERA, trail, false);
    patch wedge = drawn_patch();
    assert_int_equal(wedge.left + wedge.width, 500);
    assert_near(wedge.count, 200 * 40 * 0.5, 40);
    assert_pixel(480, 190, RGBA(0.4, 0, 0, 1));
    assert_pixel(480, 210, RGBA(0, 0.4, 0, 1));
    assert_pixel(370, 197, RGBA(0, 0, 0.2, 1));
    assert_pixel(370, 203, RGBA(0.4, 0.4, 0.2, 1));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(a_right_angle_is_mitred_whatever_its_legs),
        CASE(an_arc_of_uneven_pieces_is_a_band_with_no_gap_or_overlap),
        CASE(a_bend_that_is_tighter_than_the_width_narrows_and_does_not_fold),
        CASE(the_image_leads_with_its_top_and_stays_straight_on_a_taper),
        CASE(a_ribbon_breaks_at_a_gap),
        CASE(a_flat_ribbon_keeps_to_its_plane_and_a_long_piece_is_not_culled),
        CASE(a_trail_reaches_back_its_time_or_to_birth_and_fades_evenly),
        CASE(a_trail_has_its_own_texture_and_curves_and_needs_no_head),
    };
    return RUN(tests);
}
