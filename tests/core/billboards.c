/* The corners of each facing, and sets. */
#include "core/scene.h"

static mote_world *world_with(mote_look look, mote_placement placement)
{
    mote_world *world = new_world();
    require(!MOTE_IS_NULL(mote_billboard_add(world, new_set(world, look), placement)));
    return world;
}

static mote_look cutout(mote_facing facing)
{
    mote_look look = mote_default_look();
    look.facing = facing;
    look.blend = MOTE_BLEND_CUTOUT;
    return look;
}

static mote_camera rolled(mote_vec3 eye, double degrees)
{
    mote_camera camera = mote_camera_look_at(eye, V(0, 0, 0), 60, 640, 480);
    double c = cos(degrees * PI / 180), s = sin(degrees * PI / 180);
    for (int column = 0; column < 16; column += 4) {
        double x = camera.view[column], y = camera.view[column + 1];
        camera.view[column] = (float)(c * x - s * y);
        camera.view[column + 1] = (float)(s * x + c * y);
    }
    return camera;
}

TEST(upright_ignores_roll_and_survives_the_poles)
{
    const mote_vec3 eyes[] = {{0, 0, 9}, {0, 0, -9}, {9, 0, 0}, {-9, 0, 0}, {3, 5, 4}, {0, 9, 0}, {0, -9, 0}};
    const mote_vec3 rights[] = {{1, 0, 0},        {-1, 0, 0}, {0, 0, -1}, {0, 0, 1},
                                {0.8f, 0, -0.6f}, {1, 0, 0},  {1, 0, 0}};
    const double rolls[] = {0, 45, 110};
    mote_world *world = world_with(cutout(MOTE_FACING_UPRIGHT), mote_place(V(0, 0, 0), 2, 4));
    for (size_t i = 0; i < LENGTH(eyes); i++)
        for (size_t k = 0; k < LENGTH(rolls); k++) {
            corners quad = corners_at(draw_with(world, rolled(eyes[i], rolls[k])), 0);
            assert_vec(quad.top_right, rights[i].x, 2, rights[i].z, 1e-5);
            assert_vec(quad.bottom_left, -rights[i].x, -2, -rights[i].z, 1e-5);
        }
    mote_world_destroy(world);
}

TEST(upright_may_face_the_eye)
{
    mote_look look = cutout(MOTE_FACING_UPRIGHT);
    look.face_eye = true;
    mote_world *world = world_with(look, mote_place(V(3, 0, -4), 1, 1));
    assert_vec(record_at(draw_from(world, V(0, 0, 0), V(0, 0, -1)), 0).right, 0.8, 0, 0.6, 1e-6);
    mote_world_destroy(world);
}

TEST(a_cross_spreads_its_planes_over_180_degrees)
{
    for (int planes = 1; planes <= MOTE_MAX_PLANES; planes++) {
        mote_look look = cutout(MOTE_FACING_CROSS);
        look.planes = planes;
        look.turn = planes % 2;
        mote_placement placement = mote_place(V(0, 0, 0), 1, 1);
        placement.yaw = 10;
        mote_world *world = world_with(look, placement);
        const mote_draw_list *list = draw_from(world, V(5, 1, 5), V(0, 0, 0));
        assert_int_equal(list->quad_count, planes);
        for (int i = 0; i < planes; i++) {
            double angle = (look.turn ? 45 : 10) * PI / 180 + i * PI / planes;
            assert_vec(record_at(list, (size_t)i).right, cos(angle), 0, -sin(angle), 1e-6);
        }
        mote_world_destroy(world);
    }
}

TEST(a_cap_lies_level_at_its_height_with_its_own_picture)
{
    mote_look look = cutout(MOTE_FACING_CROSS_CAP);
    look.texture = mote_texture_builtin("tree", NULL, NULL);
    look.cap.height = 0.25f;
    mote_placement placement = mote_place(V(0, 1, 0), 2, 8);
    placement.pivot.y = 0;
    mote_world *world = world_with(look, placement);
    const mote_draw_list *list = draw_from(world, V(0, 20, 0), V(0, 0, 0));
    assert_int_equal(list->quad_count, 3);
    assert_vec(corners_at(list, 0).bottom_left, -1, 1, 0, 1e-6);
    assert_vec(corners_at(list, 2).top_left, -1, 3, -1, 1e-6);
    /* A cutout draws a twin of its texture, which differs only in the smaller levels. */
    const mote_image tree = mote_texture_level(look.texture, 0);
    for (size_t quad = 0; quad < 3; quad++) {
        mote_image drawn =
            mote_texture_level(list->textures[list->styles[record_at(list, quad).style].texture], 0);
        bool is_tree = drawn.width == tree.width && drawn.height == tree.height &&
                       memcmp(drawn.rgba, tree.rgba, 4 * (size_t)tree.width * (size_t)tree.height) == 0;
        assert_int_equal(is_tree, quad < 2);
    }
    mote_texture_release(look.texture);
    mote_world_destroy(world);
}

TEST(an_effects_billboards_go_with_its_instance)
{
    mote_world *world = new_world();
    mote_billboard_def billboard = mote_default_billboard_def();
    billboard.placement.position = V(1, 0, 0);
    billboard.look.facing = MOTE_FACING_FIXED;
    mote_effect_def def = mote_default_effect_def();
    def.billboards = &billboard;
    def.billboard_count = 1;
    mote_effect *effect = mote_effect_create(&def, NULL);
    mote_instance instance = mote_play(world, effect, V(0, 0, 0));
    mote_move(world, instance, (mote_transform){{0, 3, 0}, mote_quat_turn(V(0, 1, 0), 90), 2});
    run(world, 1, 60);
    assert_vec(corners_at(draw_from(world, V(20, 0, 0), V(0, 0, 0)), 0).top_right, 0, 4, -3, 1e-5);
    mote_stop(world, instance);
    mote_world_update(world, 0.01);
    assert_int_equal(draw_from(world, V(20, 0, 0), V(0, 0, 0))->quad_count, 0);
    mote_effect_release(effect);
    mote_world_destroy(world);
}

TEST(members_are_added_moved_and_removed_in_any_order)
{
    enum { MEMBERS = 200 };
    mote_world *world = new_world();
    mote_billboard_set set = new_set(world, mote_default_look());
    mote_billboard handles[MEMBERS] = {0};
    float xs[MEMBERS] = {0}, ages[MEMBERS] = {0};
    size_t count = 0;
    for (uint32_t turn = 1; turn <= 3000; turn++) {
        size_t i = (size_t)mote_random_float(1, turn, 0, MEMBERS - 0.01f);
        xs[i] = mote_random_float(2, turn, -5, 5);
        if (ages[i] == 0) {
            assert_false(mote_billboard_move(world, handles[i], V(0, 0, 0)));
            ages[i] = (float)turn;
            handles[i] = mote_billboard_add(world, set, mote_place(V(xs[i], 0, 0), 1, ages[i]));
            count++;
        } else if (turn % 3) {
            assert_true(mote_billboard_remove(world, handles[i]));
            ages[i] = 0;
            count--;
        } else {
            assert_true(mote_billboard_move(world, handles[i], V(xs[i], 0, 0)));
        }
    }
    for (size_t i = 0; i < MEMBERS; i++) {
        mote_placement placement;
        assert_int_equal(mote_billboard_get(world, handles[i], &placement), ages[i] != 0);
        if (ages[i] != 0) assert_true(placement.position.x == xs[i] && placement.height == ages[i]);
    }
    const mote_draw_list *list = draw_from(world, V(0, 0, 20), V(0, 0, 0));
    assert_int_equal(list->quad_count, count);
    for (size_t i = 1; i < count; i++) assert_true(record_at(list, i - 1).up.y < record_at(list, i).up.y);

    assert_true(MOTE_IS_NULL(mote_billboard_add(world, set, mote_place(V(NAN, 0, 0), 1, 1))));
    assert_contains(mote_world_error(world)->message, "position");
    assert_true(mote_billboard_set_destroy(world, set));
    assert_false(mote_billboard_set_destroy(world, set));
    for (size_t i = 0; i < MEMBERS; i++) assert_false(mote_billboard_remove(world, handles[i]));
    mote_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(upright_ignores_roll_and_survives_the_poles),
        cmocka_unit_test(upright_may_face_the_eye),
        cmocka_unit_test(a_cross_spreads_its_planes_over_180_degrees),
        cmocka_unit_test(a_cap_lies_level_at_its_height_with_its_own_picture),
        cmocka_unit_test(an_effects_billboards_go_with_its_instance),
        cmocka_unit_test(members_are_added_moved_and_removed_in_any_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
