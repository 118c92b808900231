/* The scenery, the figure, the motion, the bloom and the framing of `mote render`. */
#include "app/shell.h"

#include <stdio.h>

enum { SIDE = 100, MIDDLE = SIDE / 2, WHITE = 0xffffff, RED = 0xff0000 };

/* Level, 2 m up and 5 m away. A metre at the origin is 10 pixels, and the origin is at row 70. */
#define CAMERA "'eye': [0, 2, 5], 'target': [0, 2, 0], 'fov': 90"
#define ONCE "'bursts': [{'count': 1}], 'lifetime': 100"

static mote_image render_with(const char *contents, const char *preview, const char *options)
{
    char text[1024];
    snprintf(text, sizeof text, "{'mote': 1, %s, 'preview': {%s}}", contents, preview);
    write_json("a.json", text);
    assert_string_equal(RUN_OK("mote render a.json -o a.png --size 100x100 %s", options).err, "");
    return read_png("a.png");
}

static mote_image render(const char *contents, const char *preview)
{
    return render_with(contents, preview, "");
}

static int red_at(mote_image image, int x, int y)
{
    return (int)(pixel_at(image, x, y) >> 16);
}

static bool has_floor(mote_image image)
{
    return pixel_at(image, 5, SIDE - 3) != 0;
}

static bool has_wall(mote_image image)
{
    return pixel_at(image, 5, MIDDLE - 1) != 0;
}

TEST(a_still_is_at_the_previews_time_unless_one_is_given)
{
    const char *flash = "'emitters': [{'bursts': [{'count': 1}], 'lifetime': 0.5, 'size': 2}]";
    assert_int_not_equal(pixel_at(render(flash, CAMERA ", 'time': 0.25"), MIDDLE, 70), 0);
    assert_int_equal(pixel_at(render_with(flash, CAMERA ", 'time': 0.25", "--time 1"), MIDDLE, 70), 0);
}

/* A third of the way through, the square is 2 m wide. */
TEST(a_still_of_an_effect_that_is_soon_over_is_not_empty)
{
    write_json("a.json", "{'mote': 1, 'emitters': [{'bursts': [{'count': 1}], 'lifetime': 0.6, 'size': 6,"
                         "'size_over_life': [[0, 0], [1, 1]]}], 'preview': {" CAMERA "}}");
    assert_contains(RUN_OK("mote render a.json -o a.png --size 100x100").err, "the picture is at 0.20 s");
    assert_int_equal(count_pixels(read_png("a.png"), WHITE), 20 * 20);
}

TEST(only_effects_that_need_scenery_get_it_unasked)
{
    static const char *const needs[] = {"'emitters': [{" ONCE ", 'look': {'blend': 'distort'}}]",
                                        "'billboards': [{'look': {'blend': 'distort'}}]",
                                        "'emitters': [{" ONCE
                                        ", 'look': {'shading': {'intersection': {'distance': 1}}}}]"};
    for (size_t i = 0; i < LENGTH(needs); i++) {
        const mote_image image = render(needs[i], CAMERA);
        assert_true(has_floor(image) && has_wall(image));
        assert_false(has_floor(render(needs[i], CAMERA ", 'scene': 'none'")));
        assert_false(has_floor(render_with(needs[i], CAMERA, "--transparent")));
    }
    const char *const old = "'billboards': [{'look': {'soft': 1, 'lit': 1}}]";
    assert_int_equal(count_pixels(render(old, CAMERA), WHITE), 10 * 10);
    const mote_image image = render(old, CAMERA ", 'scene': 'floor'");
    assert_true(has_floor(image) && !has_wall(image));
}

TEST(the_floor_hides_what_is_under_it_whichever_axis_is_up)
{
    const char *const square = "'billboards': [{'size': 2}]";
    assert_int_equal(count_pixels(render(square, CAMERA ", 'scene': 'courtyard'"), WHITE), 20 * 10);
    assert_int_equal(count_pixels(render(square, CAMERA ", 'scene': 'floor', 'floor': -0.5"), WHITE), 20 * 15);
    const mote_image z_up = render("'up': 'z', 'billboards': [{'size': 2}]",
                                   "'eye': [0, -5, 2], 'target': [0, 0, 2], 'fov': 90, 'scene': 'courtyard'");
    assert_int_equal(count_pixels(z_up, WHITE), 20 * 10);
    assert_int_equal(pixel_at(z_up, MIDDLE, 65), WHITE);
}

TEST(scenery_that_was_not_asked_for_does_not_bury_an_effect)
{
    const mote_image image = render("'billboards': [{'size': 2}, {'size': 0, 'look': {'blend': 'distort'}}]",
                                    "'eye': [0, 0, 5], 'fov': 90");
    assert_true(has_floor(image));
    assert_int_equal(count_pixels(image, WHITE), 20 * 20);
}

/* Metres of depth from a quad at the origin to the floor behind it. The ray falls 1 / 50 m in each metre, for
 * each row below the middle. */
static double gap_at(int row)
{
    return 2 * 50 / (row + 0.5 - MIDDLE) - 5;
}

TEST(a_soft_quad_fades_by_its_distance_to_the_floor)
{
    const mote_image image = render("'billboards': [{'size': 2, 'color': '#ff0000', 'look': {'soft': 4}}]",
                                    CAMERA ", 'scene': 'floor', 'daylight': 0");
    for (int row = 60; row < 70; row++) /* the floor's own red is below 10 */
        assert_near(red_at(image, MIDDLE, row), 255 * fmin(gap_at(row) / 4, 1), 10);
}

TEST(an_effects_light_reaches_the_floor_within_its_radius)
{
    const mote_image image = render("'emitters': [{" ONCE ", 'position': [-2, 0.5, 0], 'color': '#ff0000',"
                                    "'look': {'facing': 'none'}, 'light': {'radius': 2, 'intensity': 3}}]",
                                    CAMERA ", 'scene': 'floor', 'daylight': 0");
    assert_true(red_at(image, 30, 70) > 80 && (pixel_at(image, 30, 70) & 0xff) < 20);
    assert_true(red_at(image, 55, 70) < 20);
}

TEST(an_intersection_glows_where_it_meets_the_floor)
{
    const mote_image image = render("'billboards': [{'size': 4, 'color': '#000000', 'look': {'shading':"
                                    "{'intersection': {'distance': 1, 'color': '#ff0000'}}}}]",
                                    CAMERA);
    for (int row = 60; row < 70; row++)
        assert_near(red_at(image, MIDDLE, row), 255 * fmax(1 - gap_at(row), 0), 3);
}

TEST(distortion_bends_the_scenery)
{
    int changed[2] = {0, 0};
    for (int bends = 0; bends < 2; bends++) {
        uint32_t plain[SIDE];
        mote_image image = render("'billboards': []", CAMERA ", 'scene': 'courtyard'");
        for (int x = 0; x < SIDE; x++) plain[x] = pixel_at(image, x, MIDDLE);
        char text[256];
        snprintf(text, sizeof text,
                 "'billboards': [{'position': [0, 2, 0], 'size': 4, 'look': {'blend': 'distort',"
                 "'shading': {'distortion': {'strength': %d}}}}]",
                 bends);
        image = render(text, CAMERA);
        for (int x = 0; x < SIDE; x++) changed[bends] += pixel_at(image, x, MIDDLE) != plain[x];
    }
    assert_int_equal(changed[0], 0);
    assert_in_range(changed[1], 20, 40); /* the quad is 40 pixels wide */
}

TEST(a_lit_mesh_has_a_sun_even_with_no_scenery)
{
    const mote_image image =
        render("'emitters': [{" ONCE ", 'position': [0, 2, 0], 'size': 4, 'color': '#808080',"
               "'look': {'lit': 1, 'mesh': {'type': 'sphere'}}}]",
               CAMERA);
    assert_false(has_floor(image));
    assert_true(red_at(image, MIDDLE - 12, MIDDLE - 12) > red_at(image, MIDDLE + 12, MIDDLE + 12) + 40);
}

TEST(a_sweep_is_swung_unless_the_file_says_otherwise)
{
    const char *const blade =
        "'emitters': [{'lifetime': 0.5, 'shape': {'type': 'line', 'from': [0, 1, 0], 'to': [0, 3, 0]},"
        "'look': {'facing': 'sweep'}}]";
    /* The swing passes through the upright at 0.15 s, from the left. */
    const mote_image half_way = render_with(blade, CAMERA, "--time 0.14");
    assert_true(red_at(half_way, 36, 56) > 0 && red_at(half_way, 64, 56) == 0);
    assert_true(red_at(render_with(blade, CAMERA, "--time 0.3"), 64, 56) > 0);
    assert_int_equal(count_pixels(render_with(blade, CAMERA ", 'motion': 'none'", "--time 0.3"), 0),
                     SIDE * SIDE);
}

TEST(a_circle_leaves_its_track_in_a_still_and_in_an_animation_but_not_in_a_dump)
{
    const char *const track = "'emitters': [{'rate_over_distance': 20, 'lifetime': 0.75, 'size': 0.3}]";
    const char *const above = "'eye': [0, 5, 0], 'up': [0, 0, -1], 'fov': 90, 'motion': 'circle'";
    for (int animated = 0; animated < 2; animated++) {
        /* After two and a quarter turns, the track is the quarter from +Z to +X. */
        mote_image image = render_with(track, above, "--time 6.75");
        if (animated) {
            RUN_OK("mote render a.json -o a_#.png --size 100x100 --time 6.75 --duration 0.04");
            image = read_png("a_0.png");
        }
        assert_int_equal(pixel_at(image, MIDDLE + 10, MIDDLE + 10), WHITE);
        assert_false(pixel_at(image, MIDDLE - 11, MIDDLE + 10) | pixel_at(image, MIDDLE + 10, MIDDLE - 11));
    }
    assert_string_equal(RUN_OK("mote dump a.json | tail -n +2").out, "");
}

/* The mean column and row of the pixels that are pure red. There must be some. */
static mote_vec2 middle_of_red(mote_image image)
{
    float x = 0, y = 0, count = 0;
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++) {
            if (pixel_at(image, column, row) != RED) continue;
            x += (float)column + 0.5f, y += (float)row + 0.5f, count++;
        }
    require(count > 0);
    return (mote_vec2){x / count, y / count};
}

/* One red particle that flies from `from` until it sticks to the scene. */
static mote_vec2 where_it_sticks(const char *from, const char *velocity, const char *preview)
{
    char text[512];
    snprintf(text, sizeof text,
             "'emitters': [{" ONCE ", 'position': [%s], 'velocity': {'min': [%s], 'max': [%s]}, 'size': 0.4,"
             "'color': '#ff0000', 'look': {'depth_test': false},"
             "'collision': {'response': 'stick', 'world': true}}]",
             from, velocity, velocity);
    return middle_of_red(render(text, preview));
}

TEST(the_floor_the_walls_and_the_figure_stop_particles)
{
    assert_near(where_it_sticks("0, 2, 0", "0, -4, 0", CAMERA ", 'scene': 'floor', 'floor': -1").y, 80, 0.6);
    /* At a depth of d, 3 m to the right is 150 / d pixels. */
    assert_near(where_it_sticks("3, 2, 0", "0, 0, -9", CAMERA ", 'scene': 'wall', 'wall': 1").x, 50 + 150 / 6.0,
                0.6);
    assert_near(where_it_sticks("3, 2, 0", "0, 0, -9", CAMERA ", 'scene': 'courtyard'").x, 50 + 150 / 9.0, 0.6);
    /* A target turns its chest, about 0.1 m deep, to the origin. A shot above its 1.8 m goes by. */
    const char *const target = CAMERA ", 'figure': 'target', 'figure_position': [2, 0, 0]";
    assert_near(where_it_sticks("0, 1.3, 0", "4, 0, 0", target).x, 69, 0.6);
    assert_near(where_it_sticks("0, 1.85, 0", "4, 0, 0", target).x, 90, 0.6);
}

TEST(a_target_is_human_sized_and_takes_the_point_whichever_axis_is_up)
{
    static const char *const files[][2] = {
        {"'up': 'y'", CAMERA ", 'figure': 'target', 'scene': 'none'"},
        {"'up': 'z'",
         "'eye': [0, -5, 2], 'target': [0, 0, 2], 'fov': 90, 'figure': 'target', 'scene': 'none'"}};
    for (size_t i = 0; i < LENGTH(files); i++) {
        char text[512];
        snprintf(text, sizeof text,
                 "%s, 'parameters': [{'name': 'target', 'type': 'point', 'point': [3, 0, 0]},"
                 "{'name': 'other', 'type': 'point'}], 'emitters': [{" ONCE ", 'at': 'target', 'size': 0.4,"
                 "'color': '#ff0000', 'look': {'depth_test': false}}]",
                 files[i][0]);
        const mote_image image = render(text, files[i][1]);
        assert_near(middle_of_red(image).x, 79, 0.6);
        assert_near(middle_of_red(image).y, 70 - 13.5, 1); /* a chest is three quarters of the way up */
        assert_true(!pixel_at(image, 79, 51) && pixel_at(image, 79, 53) && !pixel_at(image, 79, 71));
        if (i == 0)
            assert_near(middle_of_red(render_with(text, files[i][1], "--set target=-2,1,0")).x, 30, 0.6);
    }
}

/* Seen from above, with a red square at the far end of a sweep, which may lie along any axis. */
TEST(a_fighters_blade_carries_the_effect)
{
    static const char *const blades[][3] = {{"y", "0, 0, 2", "'eye': [0, 5, 0], 'up': [0, 0, -1]"},
                                            {"y", "-2, 0, 0", "'eye': [0, 5, 0], 'up': [0, 0, -1]"},
                                            {"z", "0, 0, 2", "'eye': [0, 0, 5], 'up': [0, 1, 0]"}};
    for (size_t i = 0; i < LENGTH(blades); i++) {
        char text[512], preview[128];
        snprintf(
            text, sizeof text,
            "'up': '%s', 'emitters': [{'lifetime': 0.001, 'color': '#00000000', 'look': {'facing': 'sweep'},"
            "'shape': {'type': 'line', 'from': [0, 0, 0], 'to': [%s]}}],"
            "'billboards': [{'position': [%s], 'size': 0.3, 'color': '#ff0000'}]",
            blades[i][0], blades[i][1], blades[i][1]);
        snprintf(preview, sizeof preview, "%s, 'fov': 90, 'figure': 'fighter', 'scene': 'none'", blades[i][2]);
        const mote_vec2 drawn_back = middle_of_red(render_with(text, preview, "--time 0"));
        assert_true(drawn_back.x < 25 && drawn_back.y < MIDDLE); /* behind it, on its right */
        const mote_vec2 ahead = middle_of_red(render_with(text, preview, "--time 0.17"));
        assert_near(ahead.x, MIDDLE, 5);
        assert_near(ahead.y, MIDDLE + 50 * 2.5 / 3.7, 3); /* an arm and the blade ahead, and 1.3 m up */
    }
}

TEST(bloom_spreads_only_the_light_above_one)
{
    int beside[3];
    for (int brightness = 1; brightness <= 3; brightness++) {
        char text[256];
        snprintf(text, sizeof text,
                 "'billboards': [{'position': [0, 2, 0], 'size': 1.2, 'color': '#ff0000', 'look': "
                 "{'brightness': %d}},"
                 "{'position': [4, 6, 0], 'color': '#000080'}]",
                 brightness);
        const mote_image image = render(text, CAMERA ", 'bloom': 0.5");
        beside[brightness - 1] = red_at(image, MIDDLE + 9, MIDDLE);
        assert_near(pixel_at(image, 90, 10) & 0xff, 0x80, 1); /* ordinary colours are left alone */
    }
    assert_int_equal(beside[0], 0);
    require(beside[1] > 15);
    /* Twice the excess is twice the light, once decoded from sRGB. */
    assert_near(pow((beside[2] / 255.0 + 0.055) / (beside[1] / 255.0 + 0.055), 2.4), 2, 0.15);
}

static void expect_framed(const char *contents)
{
    const mote_image image = render_with(contents, "", "--time 0.3");
    int left = SIDE, right = 0, top = SIDE, bottom = 0;
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) {
            if (!pixel_at(image, x, y)) continue;
            left = x < left ? x : left;
            right = x > right ? x : right;
            top = y < top ? y : top;
            bottom = y;
        }
    assert_true(left > 0 && top > 0 && right < SIDE - 1 && bottom < SIDE - 1);
    assert_true(right - left > SIDE / 2 || bottom - top > SIDE / 2);
}

TEST(framing_takes_in_meshes_beams_and_sweeps)
{
    expect_framed(
        "'emitters': [{'bursts': [{'count': 1}], 'lifetime': 0.6, 'orientation': {'angles': [0, 0, 60]},"
        "'look': {'mesh': {'type': 'cylinder', 'length': 2, 'end': {'length': 40}}}}]");
    expect_framed("'emitters': [{" ONCE ", 'target': {'position': [30, 5, 0]}, 'size': 2,"
                  "'look': {'facing': 'beam'}, 'strip': {'segments': 1}}]");
    expect_framed(
        "'emitters': [{'lifetime': 0.5, 'shape': {'type': 'line', 'from': [0, 1, 0], 'to': [0, 9, 0]},"
        "'look': {'facing': 'sweep'}}]");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_still_is_at_the_previews_time_unless_one_is_given),
        cmocka_unit_test(a_still_of_an_effect_that_is_soon_over_is_not_empty),
        cmocka_unit_test(only_effects_that_need_scenery_get_it_unasked),
        cmocka_unit_test(the_floor_hides_what_is_under_it_whichever_axis_is_up),
        cmocka_unit_test(scenery_that_was_not_asked_for_does_not_bury_an_effect),
        cmocka_unit_test(a_soft_quad_fades_by_its_distance_to_the_floor),
        cmocka_unit_test(an_effects_light_reaches_the_floor_within_its_radius),
        cmocka_unit_test(an_intersection_glows_where_it_meets_the_floor),
        cmocka_unit_test(distortion_bends_the_scenery),
        cmocka_unit_test(a_lit_mesh_has_a_sun_even_with_no_scenery),
        cmocka_unit_test(a_sweep_is_swung_unless_the_file_says_otherwise),
        cmocka_unit_test(a_circle_leaves_its_track_in_a_still_and_in_an_animation_but_not_in_a_dump),
        cmocka_unit_test(the_floor_the_walls_and_the_figure_stop_particles),
        cmocka_unit_test(a_target_is_human_sized_and_takes_the_point_whichever_axis_is_up),
        cmocka_unit_test(a_fighters_blade_carries_the_effect),
        cmocka_unit_test(bloom_spreads_only_the_light_above_one),
        cmocka_unit_test(framing_takes_in_meshes_beams_and_sweeps),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
