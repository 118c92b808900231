/* One draw list, drawn by Direct3D 9 and by OpenGL. The device sizes its own point sprites, so they check the
 * formula in the OpenGL shader. */
#include "d3d9/rig.h"
#include "d3d9/scenes.h"
#include "d3d9/twin.h"

/* Leaves Direct3D's picture in `drawn`, and OpenGL's in `kept`. */
static mote_d3d9_stats draw_both(rig *test, const mote_camera *camera, uint32_t background)
{
    twin_draw(mote_world_draw_list(test->world, camera), background, &test->kept.at[0][0]);
    return rig_draw(test, camera, background);
}

TEST(whole_scenes_have_the_same_colours)
{
    static const struct {
        const char *name;
        mote_camera (*fill)(mote_world *world);
        bool has_sprites; /* in runs long enough for the device to draw them */
    } scenes[] = {
        {"snow", scene_snow, true},
        {"firework", scene_firework, true},
        {"forest", scene_forest, false},
        {"forest from above", scene_forest_from_above, false},
        {"smoke and sparks", scene_smoke_and_sparks, true},
        {"HUD", scene_hud, true},
    };
    rig *test = rig_open(DEVICE_PLAIN);
    for (size_t i = 0; i < LENGTH(scenes); i++) {
        mote_camera camera = scenes[i].fill(rig_restart(test, NULL)->world);
        mote_d3d9_stats stats = draw_both(test, &camera, SKY);
        double difference = mean_difference(test, SKY, PIXELS / 20);
        print_message("%s: mean difference %.3f, with %d sprites and %d quads in %d calls\n", scenes[i].name,
                      difference, (int)stats.sprites, (int)stats.quads, (int)stats.draw_calls);
        assert_true(difference < 2);
        assert_true(stats.sprites > 0 || !scenes[i].has_sprites);
    }
    rig_close(test);
}

TEST(half_a_pixel_is_enough_to_tell_them_apart)
{
    mote_d3d9_def def = mote_default_d3d9_def();
    def.shift_half_pixel = false;
    rig *test = rig_restart(rig_open(DEVICE_PLAIN), &def);
    mote_camera camera = scene_snow(test->world);
    draw_both(test, &camera, SKY);
    assert_true(mean_difference(test, SKY, PIXELS / 20) > 2);
    rig_close(test);
}

/* ---- Sizes and positions, of one billboard in each cell of a grid ---- */

enum { CELL = 80, COLUMNS = WIDTH / CELL, CELLS = COLUMNS * (HEIGHT / CELL) };

static RECT cell_area(int cell)
{
    LONG left = cell % COLUMNS * CELL, top = cell / COLUMNS * CELL;
    return (RECT){left, top, left + CELL, top + CELL};
}

static mote_vec3 point_in_cell(const mote_camera *camera, int cell, uint32_t seed, float distance)
{
    mote_vec3 jitter = mote_random_vec3(seed, (uint32_t)cell, (mote_vec3){-3, -3, 0}, (mote_vec3){3, 3, 0});
    RECT area = cell_area(cell);
    mote_ray ray = mote_camera_ray(camera, (float)area.left + CELL / 2.0f + jitter.x,
                                   (float)area.top + CELL / 2.0f + jitter.y);
    return (mote_vec3){(float)ray.origin.x + ray.direction.x * distance,
                       (float)ray.origin.y + ray.direction.y * distance,
                       (float)ray.origin.z + ray.direction.z * distance};
}

/* In pixels, of any edge of any billboard. */
static int largest_shift(const rig *test)
{
    LONG largest = 0;
    for (int cell = 0; cell < CELLS; cell++) {
        RECT area = cell_area(cell);
        RECT a = covered_within(&test->drawn, BLACK, area), b = covered_within(&test->kept, BLACK, area);
        require(a.left > area.left && a.top > area.top && a.right < area.right && a.bottom < area.bottom);
        largest = max(largest, max(labs(a.left - b.left), labs(a.right - b.right)));
        largest = max(largest, max(labs(a.top - b.top), labs(a.bottom - b.bottom)));
    }
    return largest;
}

static mote_camera camera_number(uint32_t number)
{
    mote_vec3 eye = mote_random_vec3(7, number, (mote_vec3){-9, 5, -30}, (mote_vec3){9, 9, -20});
    return number % 2 ? mote_camera_look_at(eye, (mote_vec3){0, 0, 0}, 70, WIDTH, HEIGHT)
                      : left_handed(eye, (mote_vec3){0, 0, 0}, MOTE_DEPTH_ZERO_TO_ONE);
}

TEST(the_devices_own_sprites_are_within_a_pixel_of_opengls)
{
    /* The sizes span the limits of 6 and 60 pixels, at distances from 10 to 30. */
    static const struct {
        float a, b, c, greatest_size;
    } scales[] = {{0, 0, 0, 70}, {1, 0, 0, 0.15f}, {0, 1, 0, 0.7f}, {0, 0, 1, 3}, {1, 0.5f, 0.25f, 1.6f}};
    rig *test = rig_open(DEVICE_PLAIN);
    int largest = 0;
    for (uint32_t i = 0; i < 4 * LENGTH(scales); i++) {
        mote_camera camera = camera_number(i);
        mote_look look = point_look(scales[i / 4].a, scales[i / 4].b, scales[i / 4].c);
        look.point_limits[0] = 6;
        look.point_limits[1] = 60;
        mote_placement placements[CELLS];
        for (int cell = 0; cell < CELLS; cell++) {
            float size = mote_random_float(100 + i, (uint32_t)cell, 0.02f, 1) * scales[i / 4].greatest_size;
            float distance = mote_random_float(200 + i, (uint32_t)cell, 10, 30);
            placements[cell] = mote_place(point_in_cell(&camera, cell, i, distance), size, size);
        }
        add_billboards(rig_restart(test, NULL)->world, look, placements, CELLS);
        assert_int_equal(draw_both(test, &camera, BLACK).sprites, CELLS);
        int shift = largest_shift(test);
        largest = max(largest, shift);
    }
    print_message("sprites: edges differ by at most %d pixels\n", largest);
    assert_in_range(largest, 0, 1);
    rig_close(test);
}

TEST(quads_of_every_facing_are_within_a_pixel_of_opengls)
{
    rig *test = rig_open(DEVICE_PLAIN);
    int largest = 0;
    for (uint32_t i = 0; i < 2 * MOTE_FACING_POINT; i++) {
        mote_camera camera = camera_number(i);
        mote_placement placements[CELLS];
        for (int cell = 0; cell < CELLS; cell++) {
            placements[cell] = mote_place(point_in_cell(&camera, cell, i, 20), 1, 1.3f);
            placements[cell].direction = (mote_vec3){(float)cell - CELLS / 2.0f, 10, 0};
            placements[cell].yaw = (float)cell / 2;
        }
        add_billboards(rig_restart(test, NULL)->world, look_of((mote_facing)(i / 2), MOTE_BLEND_ALPHA, NULL),
                       placements, CELLS);
        draw_both(test, &camera, BLACK);
        int shift = largest_shift(test);
        largest = max(largest, shift);
    }
    print_message("quads: edges differ by at most %d pixels\n", largest);
    assert_in_range(largest, 0, 1);
    rig_close(test);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(whole_scenes_have_the_same_colours),
        cmocka_unit_test(half_a_pixel_is_enough_to_tell_them_apart),
        cmocka_unit_test(the_devices_own_sprites_are_within_a_pixel_of_opengls),
        cmocka_unit_test(quads_of_every_facing_are_within_a_pixel_of_opengls),
    };
    return run_with_twin(tests, LENGTH(tests));
}
