/* Where particles go, and how their size and colour change. */
#include "core/scene.h"

static void do_nothing(const mote_particles *particles, void *context)
{
}

TEST(drag_does_not_depend_on_frame_rate)
{
    for (int i = 0; i < 4; i++) {
        mote_world *world = new_world();
        mote_emitter_def def = thrown(V(10, 0, 0));
        def.drag = 2;
        def.update = i < 2 ? NULL : do_nothing;
        mote_instance instance = play(world, &def);
        run(world, 1, i % 2 ? 30 : 144);
        assert_near(only_particle(world, instance).velocity.x, 1.353, 5e-4);
        assert_near(only_particle(world, instance).position.x, 4.323, 5e-4);
        mote_world_destroy(world);
    }
}

TEST(motion_follows_the_closed_form_at_any_drag)
{
    const double drags[] = {0, 1e-7, 1e-3, 0.24, 0.26, 3, 50, 1e6};
    for (size_t i = 0; i < LENGTH(drags); i++) {
        mote_world *world = new_world();
        mote_emitter_def def = thrown(V(0, 7, 0));
        def.acceleration.y = -10;
        def.drag = (float)drags[i];
        mote_instance instance = play(world, &def);
        run(world, 2, 60);
        double k = drags[i], coast = k > 0 ? -expm1(-2 * k) / k : 2, fall = k > 0 ? (2 - coast) / k : 2;
        assert_near(only_particle(world, instance).position.y, 7 * coast - 10 * fall, 2e-5);
        assert_near(only_particle(world, instance).velocity.y, 7 * exp(-2 * k) - 10 * coast, 2e-5);
        mote_world_destroy(world);
    }
}

TEST(a_turned_emitter_turns_velocity_but_neither_quads_nor_gravity)
{
    mote_world *world = new_world();
    mote_emitter_def def = thrown(V(1, 0, 0));
    mote_transform transform = {{5, 0, 0}, mote_quat_turn(V(0, 0, 1), 90), 1};
    play_at(world, &def, transform);
    run(world, 1, 60);
    corners quad = corners_at(draw_from(world, V(5, 1, 10), V(5, 1, 0)), 0);
    assert_vec(quad.top_left, 4.5, 1.5, 0, 1e-5);
    assert_vec(quad.bottom_right, 5.5, 0.5, 0, 1e-5);

    def.acceleration.y = -2;
    def.position = V(1, 0, 0);
    transform.scale = 3;
    mote_instance falling = play_at(world, &def, transform);
    run(world, 2, 60);
    assert_vec(only_particle(world, falling).position, 5, 3 * (1 + 2 - 4), 0, 1e-5);
    assert_near(only_particle(world, falling).width, 3, 0);
    mote_world_destroy(world);
}

TEST(an_effect_stands_up_in_a_world_with_z_up)
{
    mote_world_def world_def = mote_default_world_def();
    world_def.up = MOTE_Z_UP;
    mote_world *world = mote_world_create(&world_def, NULL);
    mote_emitter_def def = thrown(V(1, 5, 2));
    def.acceleration.y = -2;
    mote_instance instance = play(world, &def);
    run(world, 1, 60);
    assert_vec(only_particle(world, instance).position, 1, -2, 4, 1e-5);
    mote_world_destroy(world);
}

TEST(the_first_frame_goes_through_the_curves)
{
    const mote_color_key keys[] = {{0, {1, 1, 1, 0}}, {1, {1, 1, 1, 1}}};
    mote_world *world = new_world();
    mote_emitter_def def = mote_default_emitter_def();
    def.rate = 1000;
    def.lifetime = EXACTLY(1);
    def.color_over_life = (mote_color_curve){keys, 2};
    play(world, &def);
    mote_world_update(world, 0.1);
    const mote_draw_list *list = draw_from(world, V(0, 0, 10), V(0, 0, 0));
    assert_int_equal(list->quad_count, 100);
    for (size_t i = 0; i < 100; i++)
        assert_near(record_at(list, i).color[3], 255 * (0.1 - (double)i / 1000), 0.501);
    mote_world_destroy(world);
}

TEST(curves_are_linear_between_keys_and_level_beyond)
{
    const mote_key keys[] = {{0.2f, 1}, {0.4f, 3}, {0.6f, 2}, {0.6f, 8}, {0.8f, 4}};
    const double expected[] = {1, 1, 1.5, 2.5, 2.75, 2.25, 7, 5, 4, 4};
    mote_world *world = new_world();
    mote_emitter_def def = burst_of(1);
    def.lifetime = EXACTLY(10);
    def.width = EXACTLY(2);
    def.size_over_life = (mote_curve){keys, LENGTH(keys)};
    mote_instance instance = play(world, &def);
    for (size_t i = 0; i < LENGTH(expected); i++) {
        mote_world_update(world, i ? 1 : 0.5);
        assert_near(only_particle(world, instance).width, 2 * expected[i], 1e-5);
        assert_near(only_particle(world, instance).height, expected[i], 1e-5);
    }
    mote_world_destroy(world);
}

TEST(fade_is_clamped_before_the_curve)
{
    const mote_color_key half = {0, {0.5f, 0.5f, 0.5f, 0.5f}};
    for (int steps = 0; steps < 2; steps++) {
        mote_world *world = new_world();
        mote_emitter_def def = burst_of(1);
        def.lifetime = EXACTLY(10);
        def.color.min = def.color.max = (mote_color){0.5f, 0.5f, 0.5f, 1};
        def.color_fade = (mote_color){1, -1, 0.1f, 0};
        def.color_over_life = (mote_color_curve){&half, 1};
        def.update = steps ? do_nothing : NULL;
        mote_instance instance = play(world, &def);
        run(world, 2, 50);
        const mote_color color = only_particle(world, instance).color;
        assert_vec(V(color.r, color.g, color.b), 0.5, 0, 0.35, 1e-5);
        const mote_record record = record_at(draw_from(world, V(0, 0, 10), V(0, 0, 0)), 0);
        assert_memory_equal(record.color, ((uint8_t[]){128, 0, 89, 128}), 4);
        mote_world_destroy(world);
    }
}

TEST(far_out_and_a_week_on_motion_is_as_fine_as_at_the_origin)
{
    mote_world *world = new_world();
    mote_emitter_def def = mote_default_emitter_def();
    def.rate = 1;
    def.lifetime = EXACTLY(1);
    def.velocity.min = def.velocity.max = V(0.01f, 0, 0);
    play_at(world, &def, (mote_transform){{1e5 + 0.25, 0, 0}, {0, 0, 0, 1}, 1});
    mote_world_update(world, 7 * 86400);
    mote_camera camera = mote_camera_look_at(V(0, 0, 5), V(0, 0, 0), 60, 640, 480);
    camera.origin.x = 1e5;
    for (int frame = 1; frame <= 60; frame++) {
        mote_world_update(world, 1 / 60.0);
        assert_near(record_at(draw_with(world, camera), 0).position.x, 0.25 + 0.01 * frame / 60, 6e-5);
    }
    mote_world_destroy(world);
}

TEST(a_particle_that_lives_for_days_keeps_moving_smoothly)
{
    mote_world *world = new_world();
    mote_emitter_def def = thrown(V(1, 0, 0));
    def.bounds = (mote_bounds){.outside = MOTE_OUTSIDE_WRAP, .min = {-100, -1, -1}, .max = {100, 1, 1}};
    mote_instance instance = play(world, &def);
    run(world, 3 * 86400 + 10, 0.01);
    double start = only_particle(world, instance).position.x;
    assert_near(start, 10, 0.02);
    for (int frame = 1; frame <= 10; frame++) {
        mote_world_update(world, 0.001);
        assert_near(only_particle(world, instance).position.x, start + 0.001 * frame, 5e-5);
    }
    mote_world_destroy(world);
}

TEST(local_particles_go_with_the_instance)
{
    mote_world *world = new_world();
    mote_emitter_def def = thrown(V(1, 0, 0));
    def.space = MOTE_SPACE_LOCAL;
    def.acceleration.x = 2;
    mote_instance instance = play_at(world, &def, mote_transform_at(V(7, 7, 7)));
    run(world, 0.5, 60);
    mote_move(world, instance, (mote_transform){{0, 0, -10}, mote_quat_turn(V(0, 0, 1), 90), 2});
    run(world, 0.5, 60);
    assert_vec(only_particle(world, instance).position, 0, 4, -10, 1e-5);
    assert_vec(only_particle(world, instance).velocity, 0, 6, 0, 1e-5);
    assert_vec(corners_at(draw_from(world, V(0, 0, 10), V(0, 0, 0)), 0).top_left, -1, 5, -10, 1e-5);
    mote_world_destroy(world);
}

TEST(spin_and_each_sides_curve_follow_age)
{
    const mote_key wider[] = {{0, 1}, {1, 5}}, lower[] = {{0, 1}, {1, 0}};
    for (int steps = 0; steps < 2; steps++) {
        mote_world *world = new_world();
        mote_emitter_def def = burst_of(1);
        def.lifetime = EXACTLY(4);
        def.rotation = EXACTLY(10);
        def.spin = EXACTLY(80);
        def.width_over_life = (mote_curve){wider, 2};
        def.height_over_life = (mote_curve){lower, 2};
        def.update = steps ? do_nothing : NULL;
        mote_instance instance = play(world, &def);
        run(world, 1, 50);
        assert_near(only_particle(world, instance).rotation, 90, 1e-3);
        assert_vec(corners_at(draw_from(world, V(0, 0, 10), V(0, 0, 0)), 0).top_right, -0.375, 1, 0, 2e-3);
        mote_world_destroy(world);
    }
}

TEST(a_shift_of_origin_in_mid_flight_makes_no_jump)
{
    mote_force force = mote_default_force(MOTE_FORCE_TURBULENCE, 9);
    mote_collider ground = mote_default_collider(MOTE_COLLIDER_PLANE);
    mote_emitter_def def = steady(60, 3);
    def.acceleration.y = -10;
    def.forces = &force;
    def.force_count = 1;
    def.collision = (mote_collision){.response = MOTE_RESPONSE_BOUNCE, .bounce = 0.5f, .world = true};
    const mote_dvec3 far_out = {1e5, 2e4, -1e5};
    mote_record records[2][61];
    for (int shifts = 0; shifts < 2; shifts++) {
        mote_world *world = new_world();
        mote_world_set_colliders(world, &ground, 1, far_out);
        play_at(world, &def, (mote_transform){{far_out.x, far_out.y + 1, far_out.z}, {0, 0, 0, 1}, 1});
        mote_billboard_set_def set = mote_default_billboard_set_def();
        set.origin = far_out;
        mote_billboard_add(world, mote_billboard_set_create(world, &set), mote_place(V(1, 1, -3), 1, 1));
        run(world, 0.5, 60);
        if (shifts) assert_true(mote_world_shift_origin(world, far_out));
        run(world, 0.5, 60);
        mote_camera camera = mote_camera_look_at(V(0, 0, 30), V(0, 0, 0), 60, 640, 480);
        if (!shifts) camera.origin = far_out;
        const mote_draw_list *list = draw_with(world, camera);
        assert_int_equal(list->quad_count, 61);
        for (size_t i = 0; i < 61; i++) records[shifts][i] = record_at(list, i);
        mote_world_destroy(world);
    }
    for (size_t i = 0; i < 61; i++) {
        mote_vec3 unshifted = records[0][i].position;
        assert_vec(records[1][i].position, unshifted.x, unshifted.y, unshifted.z, 1e-6);
    }
}

TEST(weather_is_never_outrun)
{
    mote_world *world = new_world();
    mote_emitter_def def = burst_of(2000);
    def.size = EXACTLY(0.01);
    def.shape = (mote_shape){.type = MOTE_SHAPE_BOX, .min = {-5, -5, -5}, .max = {5, 5, 5}};
    def.bounds = (mote_bounds){
        .outside = MOTE_OUTSIDE_WRAP, .min = {-5, -5, -5}, .max = {5, 5, 5}, .follow_camera = true};
    play(world, &def);
    mote_world_update(world, 1);
    /* A square view of 90 degrees holds a sixth of a cube around the eye. */
    const mote_draw_list *list = draw_with(world, mote_camera_look_at(V(0, 0, 0), V(0, 0, -1), 90, 100, 100));
    assert_near(list->quad_count, 2000 / 6.0, 60);
    size_t count = list->quad_count;
    mote_vec3 farthest = record_at(list, 0).position;
    list = draw_with(world, mote_camera_look_at(V(1000, 0, 0), V(1000, 0, -1), 90, 100, 100));
    assert_near(list->quad_count, count, 2);
    assert_vec(record_at(list, 0).position, farthest.x + 1000, farthest.y, farthest.z, 1e-3);
    /* Flakes stay where they are in the world as the eye moves among them. */
    list = draw_with(world, mote_camera_look_at(V(0.001f, 0, 0), V(0.001f, 0, -1), 90, 100, 100));
    assert_vec(record_at(list, 0).position, farthest.x, farthest.y, farthest.z, 1e-5);
    mote_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(drag_does_not_depend_on_frame_rate),
        cmocka_unit_test(motion_follows_the_closed_form_at_any_drag),
        cmocka_unit_test(a_turned_emitter_turns_velocity_but_neither_quads_nor_gravity),
        cmocka_unit_test(an_effect_stands_up_in_a_world_with_z_up),
        cmocka_unit_test(the_first_frame_goes_through_the_curves),
        cmocka_unit_test(curves_are_linear_between_keys_and_level_beyond),
        cmocka_unit_test(fade_is_clamped_before_the_curve),
        cmocka_unit_test(far_out_and_a_week_on_motion_is_as_fine_as_at_the_origin),
        cmocka_unit_test(a_particle_that_lives_for_days_keeps_moving_smoothly),
        cmocka_unit_test(local_particles_go_with_the_instance),
        cmocka_unit_test(spin_and_each_sides_curve_follow_age),
        cmocka_unit_test(a_shift_of_origin_in_mid_flight_makes_no_jump),
        cmocka_unit_test(weather_is_never_outrun),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
