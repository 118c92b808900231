/* The host's conventions, and culling. */
#include "core/scene.h"

#define NEAR_Z 1.0f
#define FAR_Z 50.0f

/* At the origin with a 90 degree view, looking along -Z or, if left-handed, +Z. Written transposed. */
static mote_camera host_camera(bool left_handed, bool orthographic, mote_depth_range range)
{
    const float ends[4][2] = {{-1, 1}, {0, 1}, {1, 0}, {1, -1}}, sign = left_handed ? 1.0f : -1.0f;
    float near_z = ends[range][0] * (orthographic ? 1 : NEAR_Z),
          far_z = ends[range][1] * (orthographic ? 1 : FAR_Z);
    float slope = (far_z - near_z) / (FAR_Z - NEAR_Z), zoom = orthographic ? 0.1f : 1;
    const float view[16] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1};
    const float projection[16] = {[0] = zoom,
                                  [5] = zoom,
                                  [10] = slope * sign,
                                  [11] = near_z - slope * NEAR_Z,
                                  [14] = orthographic ? 0 : sign,
                                  [15] = orthographic};
    return mote_camera_from_matrices(view, projection, MOTE_TRANSLATION_AT_3, range, 200, 200);
}

TEST(every_convention_culls_sorts_and_faces_alike)
{
    for (int kind = 0; kind < 16; kind++) {
        bool left_handed = kind & 1, orthographic = kind & 2;
        float sign = left_handed ? 1.0f : -1.0f;
        mote_camera camera = host_camera(left_handed, orthographic, (mote_depth_range)(kind / 4));
        mote_world *world = new_world();
        mote_look look = mote_default_look();
        look.facing = MOTE_FACING_UPRIGHT;
        mote_billboard_set set = new_set(world, look);
        const float depths[] = {10, -10, 49, 0.5f, 51, 2};
        for (size_t i = 0; i < LENGTH(depths); i++)
            mote_billboard_add(world, set, mote_place(V(0, 0, depths[i] * sign), 0.1f, 0.1f));
        const mote_draw_list *list = draw_with(world, camera);
        assert_int_equal(list->quad_count, 3);
        assert_vec(
            V(record_at(list, 0).position.z, record_at(list, 1).position.z, record_at(list, 2).position.z),
            49 * sign, 10 * sign, 2 * sign, 0);
        assert_vec(corners_at(list, 1).top_right, 0.05, 0.05, 10 * sign, 1e-6);

        mote_ray ray = mote_camera_ray(&camera, 200, 100);
        assert_vec(ray.direction, orthographic ? 0 : sqrt(0.5), 0, sign * (orthographic ? 1 : sqrt(0.5)), 1e-6);
        assert_vec(ray.origin, orthographic ? 10 : 0, 0, orthographic ? sign : 0, 1e-5);
        mote_world_destroy(world);
    }
}

TEST(the_pixel_camera_keeps_images_the_right_way_up)
{
    for (mote_facing facing = MOTE_FACING_CAMERA; facing <= MOTE_FACING_POINT; facing++) {
        mote_world *world = new_world();
        mote_look look = mote_default_look();
        look.facing = facing;
        look.blend = MOTE_BLEND_CUTOUT;
        mote_placement placement = mote_place(V(100, 50, 0), 20, 20);
        placement.pivot.y = 0;
        mote_billboard_add(world, new_set(world, look), placement);
        assert_vec(corners_at(draw_with(world, mote_camera_pixels(640, 480)), 0).top_left, 90, 30, 0, 1e-4);
        mote_world_destroy(world);
    }
}

TEST(a_camera_that_cannot_be_drawn_from_says_why)
{
    const struct {
        mote_camera camera;
        const char *words;
    } cases[] = {{mote_camera_look_at(V(0, 0, 1), V(0, 0, 0), 60, 0, 480), "viewport is empty"},
                 {mote_camera_look_at(V(1, 1, 1), V(1, 1, 1), 60, 640, 480), "singular"},
                 {mote_camera_look_at(V(0, 0, 1), V(0, 0, 0), 180, 640, 480), "field of view"},
                 {mote_camera_look_at(V(NAN, 0, 1), V(0, 0, 0), 60, 640, 480), "not finite"}};
    mote_world *world = new_world();
    for (size_t i = 0; i < LENGTH(cases); i++) {
        assert_null(mote_world_draw_list(world, &cases[i].camera));
        assert_contains(mote_world_error(world)->message, cases[i].words);
    }
    mote_world_destroy(world);
}

TEST(only_the_living_are_drawn_though_their_emitter_is_out_of_sight)
{
    mote_world *world = new_world();
    mote_emitter_def def = burst_of(1000);
    def.lifetime = (mote_range){0.5, 1.5};
    def.velocity.min = def.velocity.max = V(-100, 0, 0);
    play_at(world, &def, mote_transform_at(V(103, 0, 0)));
    run(world, 1, 60);
    const mote_draw_list *list = draw_from(world, V(0, 0, 10), V(0, 0, 0));
    assert_in_range(list->quad_count, 400, 600);
    assert_int_equal(list->quad_count, mote_world_particle_count(world));
    for (size_t i = 0; i < list->quad_count; i++) assert_vec(record_at(list, i).position, 3, 0, 0, 1e-4);
    mote_world_destroy(world);
}

static bool has_corner_in_view(const mote_draw_list *list, size_t index, const float matrix[16], float x_zoom)
{
    corners quad = corners_at(list, index);
    const mote_vec3 points[] = {quad.top_left, quad.bottom_left, quad.bottom_right, quad.top_right};
    for (size_t i = 0; i < 4; i++) {
        float clip[4];
        for (int row = 0; row < 4; row++)
            clip[row] = matrix[row] * points[i].x + matrix[4 + row] * points[i].y +
                        matrix[8 + row] * points[i].z + matrix[12 + row];
        if (fabsf(clip[0]) * x_zoom < clip[3] && fabsf(clip[1]) * x_zoom < clip[3]) return true;
    }
    return false;
}

/* A viewport three times as large, at a third of the zoom, shows the same quads and all their neighbours. */
TEST(culling_drops_nothing_that_shows)
{
    for (int kind = 0; kind < 2 * (MOTE_FACING_POINT + 1); kind++) {
        mote_world *world = new_world();
        mote_emitter_def def = burst_of(3000);
        def.shape = (mote_shape){.type = MOTE_SHAPE_BOX, .min = {-20, -20, -2}, .max = {20, 20, 2}};
        def.velocity.max = V(1, 1, 1);
        def.look.facing = (mote_facing)(kind / 2);
        def.look.blend = MOTE_BLEND_CUTOUT;
        def.size = def.look.facing == MOTE_FACING_POINT ? (mote_range){5, 90} : (mote_range){0.5, 2};
        if (kind % 2) def.pivot = (mote_vec2){-0.5f, 0};
        play(world, &def);
        mote_world_update(world, 0.01);
        mote_camera cameras[2];
        cameras[0] = cameras[1] = mote_camera_look_at(V(1, 2, 20), V(0, 0, 0), 50, 400, 300);
        cameras[1].width *= 3;
        cameras[1].height *= 3;
        cameras[1].projection[0] /= 3;
        cameras[1].projection[5] /= 3;
        size_t showing[2] = {0}, drawn[2];
        for (int wide = 0; wide < 2; wide++) {
            const mote_draw_list *list = draw_with(world, cameras[wide]);
            drawn[wide] = list->quad_count;
            for (size_t i = 0; i < list->quad_count; i++)
                showing[wide] += has_corner_in_view(list, i, list->view.view_projection, wide ? 3 : 1);
        }
        assert_true(showing[0] > 500 && drawn[0] < drawn[1] * 3 / 4);
        assert_int_equal(showing[0], showing[1]);
        mote_world_destroy(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_convention_culls_sorts_and_faces_alike),
        cmocka_unit_test(the_pixel_camera_keeps_images_the_right_way_up),
        cmocka_unit_test(a_camera_that_cannot_be_drawn_from_says_why),
        cmocka_unit_test(only_the_living_are_drawn_though_their_emitter_is_out_of_sight),
        cmocka_unit_test(culling_drops_nothing_that_shows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
