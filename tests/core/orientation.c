/* A particle's rotation and sizes in three dimensions, and births in order. */
#include "core/matrix.h"

TEST(roll_spin_angles_and_the_instance_combine_in_the_documented_order)
{
    for (mote_space space = MOTE_SPACE_WORLD; space <= MOTE_SPACE_LOCAL; space++) {
        mote_world *world = new_world();
        mote_emitter_def def = boxes(1);
        def.space = space;
        def.rotation = EXACTLY(10);
        def.spin = EXACTLY(40);
        def.orientation = (mote_orientation){.angles = {20, 50, -35}, .axis = {1, 1, 3}, .spin = {200, 200}};
        def.size = EXACTLY(2);
        def.width = EXACTLY(0.5);
        def.height = EXACTLY(1.5);
        def.depth = EXACTLY(0.25);
        const mote_instance instance = play_at(world, &def, askew());
        run(world, 0.75, 60);

        const matrix own =
            product(of_angles(20, 50, -35), product(turning(D(1, 1, 3), 150), turning(D(0, 0, 1), 40)));
        const mote_particle particle = only_particle(world, instance);
        assert_matrix(of_quat(particle.orientation), product(of_quat(askew().rotation), own), 1e-4);
        assert_vec(D(particle.width, particle.height, particle.depth), 1.5, 4.5, 0.75, 1e-5);
        const mote_record record = record_at(draw_all(world), 0);
        assert_matrix(axes_of(record), product(linear_part(askew()), product(own, scaling(1, 3, 0.5))), 1e-3);
        assert_close(record.position, askew().position, 1e-4);
        mote_world_destroy(world);
    }
}

TEST(an_oriented_quad_lies_in_its_particles_plane_around_its_pivot)
{
    mote_world *world = new_world();
    mote_emitter_def def = burst_of(1);
    def.look.facing = MOTE_FACING_ORIENTED;
    def.orientation.angles = V(60, 30, 10);
    def.height = EXACTLY(2);
    def.pivot = (mote_vec2){0, 0};
    play(world, &def);
    run(world, 0.1, 60);
    const corners quad = corners_at(draw_all(world), 0);
    assert_vec(quad.bottom_left, 0, 0, 0, 1e-4);
    assert_close(quad.top_right, apply(of_angles(60, 30, 10), D(1, 2, 0)), 1e-4);
    mote_world_destroy(world);
}

TEST(a_meshs_up_is_the_effects_up_whichever_axis_that_is)
{
    mote_world_def z_up = mote_default_world_def();
    z_up.up = MOTE_Z_UP;
    for (int effect_z_up = 0; effect_z_up < 2; effect_z_up++) {
        mote_world *world = mote_world_create(&z_up, NULL);
        mote_emitter_def def = boxes(1);
        def.height = EXACTLY(3);
        def.depth = EXACTLY(2);
        mote_effect_def effect = effect_of(&def, 1);
        effect.up = effect_z_up ? MOTE_Z_UP : MOTE_Y_UP;
        play_effect(world, effect, V(0, 0, 0));
        run(world, 0.1, 60);
        const matrix expected = {{{1, 0, 0}, {0, 0, 3}, {0, -2, 0}}};
        assert_matrix(axes_of(record_at(draw_from(world, V(0, -20, 5), V(0, 0, 0)), 0)), expected, 1e-5);
        mote_world_destroy(world);
    }
}

TEST(a_particle_aligned_to_its_velocity_follows_its_parabola)
{
    mote_world *world = new_world();
    mote_emitter_def def = boxes(1);
    def.velocity.min = def.velocity.max = V(3, 6, -1);
    def.acceleration = V(0, -10, 0);
    def.orientation.align = MOTE_ALIGN_TO_VELOCITY;
    const mote_instance instance = play(world, &def);
    for (int step = 1; step <= 7; step++) {
        run(world, 0.25, 60);
        const mote_dvec3 heading = unit(D(3, 6 - 2.5 * step, -1));
        assert_close(record_at(draw_all(world), 0).up, heading, 1e-4);
        assert_close(of_quat(only_particle(world, instance).orientation).axes[1], heading, 1e-4);
    }
    mote_world_destroy(world);
}

TEST(births_go_round_a_circle_in_order_and_point_out_of_it)
{
    mote_world *world = new_world();
    mote_emitter_def def = boxes(12);
    def.shape.type = MOTE_SHAPE_RING;
    def.shape.radius = def.shape.inner_radius = 2;
    def.shape.steps = 8;
    def.orientation.align = MOTE_ALIGN_TO_SHAPE;
    const mote_instance instance = play(world, &def);
    run(world, 0.1, 60);
    const crowd all = look_at(world, instance);
    assert_int_equal(all.count, 12);
    assert_near(LENGTH_OF(all.at[0].position), 2, 1e-5);
    for (size_t i = 0; i < all.count; i++) {
        const mote_dvec3 expected = apply(turning(D(0, 1, 0), 45.0 * (double)i), all.at[0].position);
        assert_close(all.at[i].position, expected, 1e-4);
        assert_close(of_quat(all.at[i].orientation).axes[1], unit(expected), 1e-4);
        assert_near(of_quat(all.at[i].orientation).axes[0].y, 0, 1e-5);
    }
    mote_world_destroy(world);
}

TEST(births_go_along_a_line_in_order_across_updates_and_include_both_ends)
{
    mote_world *world = new_world();
    mote_emitter_def def = steady(10, 5);
    def.shape.type = MOTE_SHAPE_LINE;
    def.shape.from = V(1, 0, 0);
    def.shape.to = V(5, 2, 0);
    def.shape.steps = 5;
    const mote_instance instance = play(world, &def);
    run(world, 0.85, 47);
    const crowd all = look_at(world, instance);
    assert_int_equal(all.count, 9);
    for (size_t i = 0; i < all.count; i++)
        assert_vec(all.at[i].position, 1 + i % 5, (double)(i % 5) / 2, 0, 1e-5);
    mote_world_destroy(world);
}

/* Over all rotations, each entry of the matrix has the mean 0 and the mean square 1/3. */
TEST(random_rotations_are_uniform)
{
    mote_world *world = new_world();
    mote_emitter_def def = boxes(20000);
    def.orientation.random = true;
    const mote_instance instance = play(world, &def);
    run(world, 0.1, 60);
    const crowd all = look_at(world, instance);
    for (int axis = 0; axis < 3; axis++) {
        mote_dvec3 mean = {0}, square = {0};
        for (size_t i = 0; i < all.count; i++) {
            const mote_dvec3 v = of_quat(all.at[i].orientation).axes[axis];
            mean = plus(mean, v, 1 / (double)all.count);
            square = plus(square, D(v.x * v.x, v.y * v.y, v.z * v.z), 1 / (double)all.count);
        }
        assert_vec(mean, 0, 0, 0, 0.02);
        assert_vec(square, 1.0 / 3, 1.0 / 3, 1.0 / 3, 0.01);
    }
    mote_world_destroy(world);
}

TEST(each_particle_spins_about_its_own_axis_within_the_spread)
{
    mote_world *world = new_world();
    mote_emitter_def def = boxes(2000);
    def.orientation = (mote_orientation){.axis = {1, 0, 0}, .spread = 30, .spin = {60, 120}};
    const mote_instance instance = play(world, &def);
    run(world, 1, 60);
    const crowd all = look_at(world, instance);
    double widest = 0, slowest = INFINITY, fastest = 0;
    for (size_t i = 0; i < all.count; i++) {
        const mote_quat q = all.at[i].orientation;
        const double degrees = 2 * acos((double)q.w) * 180 / PI;
        widest = fmax(widest, acos(unit(WIDEN(q)).x) * 180 / PI);
        slowest = fmin(slowest, degrees);
        fastest = fmax(fastest, degrees);
    }
    assert_near(widest, 30, 0.15);
    assert_near(slowest, 60.1, 0.11);
    assert_near(fastest, 119.9, 0.11);
    mote_world_destroy(world);
}

TEST(a_particle_in_world_space_keeps_the_rotation_of_its_birth_and_a_local_one_turns)
{
    for (mote_space space = MOTE_SPACE_WORLD; space <= MOTE_SPACE_LOCAL; space++) {
        mote_world *world = new_world();
        mote_emitter_def def = boxes(1);
        def.space = space;
        const mote_instance instance = play(world, &def);
        run(world, 0.1, 60);
        mote_move(world, instance, askew());
        run(world, 0.1, 60);
        const matrix expected = space == MOTE_SPACE_LOCAL ? linear_part(askew()) : scaling(1, 1, 1);
        assert_matrix(axes_of(record_at(draw_all(world), 0)), expected, 1e-5);
        mote_world_destroy(world);
    }
}

TEST(a_mesh_can_turn_to_the_camera)
{
    for (mote_mesh_facing facing = MOTE_MESH_FACING_CAMERA; facing <= MOTE_MESH_FACING_UPRIGHT; facing++) {
        mote_world *world = new_world();
        mote_emitter_def def = boxes(1);
        def.look.mesh.facing = facing;
        play(world, &def);
        run(world, 0.1, 60);
        const mote_record record = record_at(draw_from(world, V(6, 5, 8), V(0, 0, 0)), 0);
        assert_close(record.front, unit(D(6, facing == MOTE_MESH_FACING_UPRIGHT ? 0 : 5, 8)), 1e-4);
        assert_vec(record.right, 0.8, 0, -0.6, 1e-4);
        mote_world_destroy(world);
    }
}

TEST(a_tumbling_particle_stops_turning_when_it_comes_to_rest_or_sticks)
{
    mote_collider floor = mote_default_collider(MOTE_COLLIDER_PLANE);
    floor.position.y = -2;
    for (int variant = 0; variant < 4; variant++) {
        mote_world *world = new_world();
        mote_emitter_def def = boxes(1);
        def.lifetime = EXACTLY(20);
        def.acceleration.y = -10;
        def.orientation = (mote_orientation){.axis = {1, 2, 3}, .spin = {200, 200}};
        def.collision = (mote_collision){variant & 1 ? MOTE_RESPONSE_STICK : MOTE_RESPONSE_BOUNCE, 0.3f, 0.8f,
                                         .colliders = &floor, .collider_count = 1};
        play_with(world, effect_of(&def, 1), mote_transform_at(V(0, 0, 0)), variant & 2);
        run(world, 0.5, 60);
        assert_matrix(axes_of(record_at(draw_all(world), 0)),
                      product(scaling(variant & 2 ? -1 : 1, 1, 1), turning(D(1, 2, 3), 100)), 1e-4);
        run(world, 5, 60);
        const matrix at_rest = axes_of(record_at(draw_all(world), 0));
        run(world, 0.5, 60);
        assert_matrix(axes_of(record_at(draw_all(world), 0)), at_rest, 1e-4);
        mote_world_destroy(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(roll_spin_angles_and_the_instance_combine_in_the_documented_order),
        cmocka_unit_test(an_oriented_quad_lies_in_its_particles_plane_around_its_pivot),
        cmocka_unit_test(a_meshs_up_is_the_effects_up_whichever_axis_that_is),
        cmocka_unit_test(a_particle_aligned_to_its_velocity_follows_its_parabola),
        cmocka_unit_test(births_go_round_a_circle_in_order_and_point_out_of_it),
        cmocka_unit_test(births_go_along_a_line_in_order_across_updates_and_include_both_ends),
        cmocka_unit_test(random_rotations_are_uniform),
        cmocka_unit_test(each_particle_spins_about_its_own_axis_within_the_spread),
        cmocka_unit_test(a_particle_in_world_space_keeps_the_rotation_of_its_birth_and_a_local_one_turns),
        cmocka_unit_test(a_mesh_can_turn_to_the_camera),
        cmocka_unit_test(a_tumbling_particle_stops_turning_when_it_comes_to_rest_or_sticks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
