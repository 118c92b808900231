/* Labels that move apart. */
#include "core/scene.h"
#include "support/shape_font.h"

#include <stdio.h>

enum { WIDTH = 1280, HEIGHT = 720, CROWD = 200, PILE = 1500 };

typedef struct party {
    mote_world *world;
    mote_label labels[CROWD];
    mote_rect rects[CROWD];
} party;

/* Names of several lengths with bars, on people within `reach` of the origin. */
static void gather(party *all, uint32_t seed, float reach)
{
    static const char *const names[] = {"Bo", "Aurora", "Zoë", "Łukasz", "Mei"};
    all->world = new_world();
    for (uint32_t i = 0; i < CROWD; i++) {
        char name[24];
        snprintf(name, sizeof name, "%s %u", names[i % LENGTH(names)], (unsigned)i);
        mote_label_def def = mote_default_label_def();
        def.text = name;
        def.size = 0.3f;
        def.unit = MOTE_LABEL_METRES;
        def.pixel_limits[0] = 11;
        def.pixel_limits[1] = 15;
        def.spread = def.bar.enabled = true;
        mote_vec3 at = mote_random_vec3(seed, i, V(-reach, 0, -reach), V(reach, 0, reach));
        all->labels[i] = label_at(all->world, def, at.x, 2, at.z);
    }
}

static mote_camera orbit(double degrees)
{
    const double angle = degrees * PI / 180;
    return mote_camera_look_at(V((float)(18 * sin(angle)), 6, (float)(18 * cos(angle))), V(0, 3, 0), 60, WIDTH,
                               HEIGHT);
}

/* Returns the farthest that a label has moved since the last look. All must show. */
static double look(party *all, mote_camera camera, uint32_t view)
{
    mote_draw_def def = mote_default_draw_def();
    def.view = view;
    require(mote_world_draw_list_with(all->world, &camera, &def));
    double farthest = 0;
    for (int i = 0; i < CROWD; i++) {
        mote_rect rect = rect_of(all->world, all->labels[i]);
        farthest = fmax(farthest, hypotf(rect.left - all->rects[i].left, rect.top - all->rects[i].top));
        all->rects[i] = rect;
    }
    return farthest;
}

static bool overlap(mote_rect a, mote_rect b)
{
    return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

static int count_overlaps(const mote_rect *rects, int count)
{
    int overlaps = 0;
    for (int i = 0; i < count; i++)
        for (int k = 0; k < i; k++) overlaps += overlap(rects[i], rects[k]);
    return overlaps;
}

static void assert_apart_and_still(party *all, mote_camera camera)
{
    assert_int_equal(count_overlaps(all->rects, CROWD), 0);
    for (int i = 0; i < CROWD; i++) {
        const mote_rect rect = all->rects[i];
        assert_true(rect.left > -0.01 && rect.top > -0.01 && rect.right < WIDTH + 0.01 &&
                    rect.bottom < HEIGHT + 0.01);
    }
    for (int frame = 0; frame < 10; frame++) {
        assert_true(mote_world_update(all->world, 0.003 * frame));
        assert_near(look(all, camera, 0), 0, 0);
    }
}

TEST(two_hundred_crowded_plates_do_not_overlap_or_jitter)
{
    for (uint32_t seed = 0; seed < 16; seed++) {
        party all = {0};
        gather(&all, seed, 0.4f * (float)seed);
        look(&all, orbit(0), 0);
        assert_apart_and_still(&all, orbit(0));
        mote_world_destroy(all.world);
    }
}

TEST(they_glide_as_the_camera_moves_and_settle_when_it_stops)
{
    for (uint32_t seed = 0; seed < 6; seed++) {
        party all = {0};
        gather(&all, seed, 1 + (float)seed);
        look(&all, orbit(0), 0);
        for (int frame = 1; frame <= 100; frame++) {
            /* Every other seed's game is paused. */
            assert_true(mote_world_update(all.world, seed % 2 ? 0 : 1.0 / 60));
            assert_true(look(&all, orbit(fmin(frame, 50)), 0) < 0.25 * WIDTH);
        }
        assert_apart_and_still(&all, orbit(50));
        mote_world_destroy(all.world);
    }
}

TEST(with_no_glide_they_never_overlap)
{
    party all = {0};
    gather(&all, 1, 4);
    for (int i = 0; i < CROWD; i++) {
        mote_label_def def = *mote_label_get(all.world, all.labels[i]);
        def.glide = 0;
        assert_true(mote_label_set(all.world, all.labels[i], &def));
    }
    for (int frame = 0; frame < 100; frame++) {
        look(&all, orbit(frame), 0);
        assert_int_equal(count_overlaps(all.rects, CROWD), 0);
        assert_near(look(&all, orbit(frame), 0), 0, 0);
    }
    mote_world_destroy(all.world);
}

TEST(each_view_has_its_own_places)
{
    party all = {0};
    gather(&all, 2, 3);
    look(&all, orbit(0), 0);
    party second = all;
    look(&second, orbit(90), 1);
    assert_int_equal(count_overlaps(second.rects, CROWD), 0);
    assert_near(look(&all, orbit(0), 0) + look(&second, orbit(90), 1), 0, 0);
    mote_world_destroy(all.world);
}

TEST(priority_and_then_nearness_keep_a_place_and_a_plate_goes_home_when_it_can)
{
    mote_world *world = new_world();
    mote_font *font = shape_font(NULL, NULL);
    mote_label_def def = text_in(font, "BBBBBB", 10);
    def.spread = true;
    mote_label far = label_at(world, def, 0, 0, -20), near = label_at(world, def, 0, 0, -5);
    def.priority = 1;
    mote_label chief = label_at(world, def, 0, 0, -30);
    draw_from(world, V(0, 0, 0), V(0, 0, -1));
    /* A plate is 12 pixels high, and they are a pixel apart. */
    assert_near(rect_of(world, chief).bottom, 240, 0.01);
    assert_near(rect_of(world, near).bottom, 227, 0.01);
    assert_near(rect_of(world, far).bottom, 214, 0.01);
    assert_near(rect_of(world, far).left, 290, 0.01);
    assert_true(mote_label_remove(world, chief) && mote_label_remove(world, near) &&
                mote_world_update(world, 0.2));
    draw_from(world, V(0, 0, 0), V(0, 0, -1));
    assert_near(rect_of(world, far).bottom, 240 - 26 * exp(-3), 0.01);
    mote_font_release(font);
    mote_world_destroy(world);
}

TEST(those_with_no_room_are_left_out)
{
    party all = {0};
    gather(&all, 3, 1);
    const mote_camera small = mote_camera_look_at(V(0, 6, 18), V(0, 2, 0), 60, 320, 200);
    int counts[2] = {0, 0};
    for (int frame = 0; frame < 2; frame++) {
        draw_with(all.world, small);
        for (int i = 0; i < CROWD; i++)
            counts[frame] += mote_label_get_rect(all.world, all.labels[i], &all.rects[counts[frame]]);
        assert_int_equal(count_overlaps(all.rects, counts[frame]), 0);
    }
    assert_in_range(counts[0], 30, 80);
    assert_int_equal(counts[1], counts[0]);
    mote_world_destroy(all.world);
}

/* Blocks of 1 to 6 letters, in `sizes` sizes, at one point of the screen. Returns how many show. */
static int pile_up(mote_rect *rects, int count, int sizes, double x, double y)
{
    mote_world *world = new_world();
    mote_font *font = shape_font(NULL, NULL);
    const mote_camera camera = mote_camera_pixels(WIDTH, HEIGHT);
    mote_label labels[PILE];
    for (int i = 0; i < count; i++) {
        mote_label_def def =
            text_in(font, &"BBBBBB"[sizes > 1 ? i % 6 : 0], 10 + 0.37f * (float)(i * 7 % sizes));
        def.spread = true;
        def.glide = 0;
        labels[i] = label_at(world, def, x, y, 0);
    }
    int shown = 0;
    draw_with(world, camera);
    for (int i = 0; i < count; i++) shown += mote_label_get_rect(world, labels[i], &rects[shown]);
    assert_int_equal(count_overlaps(rects, shown), 0);

    int kept = 0;
    mote_rect rect;
    draw_with(world, camera);
    for (int i = 0; i < count; i++)
        if (mote_label_get_rect(world, labels[i], &rect))
            assert_memory_equal(&rect, &rects[kept++], sizeof rect);
    assert_int_equal(kept, shown);
    mote_font_release(font);
    mote_world_destroy(world);
    return shown;
}

TEST(a_pile_of_one_size_fills_the_screen_in_rows)
{
    /* Plates are 60 by 12, and a pixel apart. The first is at 610 to 670 across, and 348 to 360 down. */
    static mote_rect rects[PILE];
    assert_int_equal(pile_up(rects, PILE, 1, 640, 360), (1 + 2 * (610 / 61)) * (1 + 348 / 13 + 360 / 13));
}

TEST(a_pile_of_many_sizes_is_compact)
{
    static mote_rect rects[PILE];
    assert_int_equal(pile_up(rects, 400, 23, 640, 500), 400);
    double area = 0, farthest = 0;
    for (int i = 0; i < 400; i++) {
        const mote_rect rect = rects[i];
        area += (rect.right - rect.left + 1) * (rect.bottom - rect.top + 1);
        const double up = 500 - rect.bottom;
        farthest = fmax(farthest, hypot((rect.left + rect.right) / 2 - 640, up < 0 ? 3 * up : up));
    }
    /* Down counts three times, so the best shape is half a disc on half an ellipse, of 2/3 pi r^2. */
    assert_true(farthest < 1.5 * sqrt(area / (2 * PI / 3)));
}

TEST(a_small_pile_may_hang_over_the_edge_as_far_as_its_first_plate)
{
    static mote_rect rects[PILE];
    assert_int_equal(pile_up(rects, 600, 1, 10, 360), 600);
    for (int i = 0; i < 3; i++) assert_near(rects[i].left, -20, 0.01);
    for (int i = 0; i < 600; i++) assert_true(rects[i].left > -20.01 && rects[i].top > -0.01);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_hundred_crowded_plates_do_not_overlap_or_jitter),
        cmocka_unit_test(they_glide_as_the_camera_moves_and_settle_when_it_stops),
        cmocka_unit_test(with_no_glide_they_never_overlap),
        cmocka_unit_test(each_view_has_its_own_places),
        cmocka_unit_test(priority_and_then_nearness_keep_a_place_and_a_plate_goes_home_when_it_can),
        cmocka_unit_test(those_with_no_room_are_left_out),
        cmocka_unit_test(a_pile_of_one_size_fills_the_screen_in_rows),
        cmocka_unit_test(a_pile_of_many_sizes_is_compact),
        cmocka_unit_test(a_small_pile_may_hang_over_the_edge_as_far_as_its_first_plate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
