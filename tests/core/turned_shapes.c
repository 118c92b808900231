/* Polar shapes and lists of points, and the offsets, velocities and accelerations that they turn. */
#include "core/matrix.h"

static mote_dvec3 mirror_if(bool mirrored, mote_dvec3 v)
{
    return D(mirrored ? -v.x : v.x, v.y, v.z);
}

TEST(a_polar_shapes_steps_turn_the_offset_the_velocity_the_acceleration_and_the_particle)
{
    mote_emitter_def def = boxes(10);
    def.shape = (mote_shape){MOTE_SHAPE_POLAR,
                             .axis = {0, 0, 2},
                             .steps = 5,
                             .offset = {0.1f, 0.2f, 0.3f},
                             .distance = {2, 2},
                             .from_angles = {10, 200, 0},
                             .to_angles = {50, 0, 80},
                             .rotates_velocity = true};
    def.velocity.min = def.velocity.max = V(1, 2, 3);
    def.velocity.acceleration = V(-2, 0, 4);
    def.velocity.world = V(0.5f, 1, 0);
    def.acceleration = V(0, -3, 0);
    def.orientation.align = MOTE_ALIGN_TO_SHAPE;
    for (int mirrored = 0; mirrored < 2; mirrored++) {
        mote_world *world = new_world();
        const mote_transform at = askew();
        const mote_instance instance = play_with(world, effect_of(&def, 1), at, mirrored);
        run(world, 1, 60);
        const crowd all = look_at(world, instance);
        assert_int_equal(all.count, 10);
        for (int i = 0; i < 10; i++) {
            const matrix turn = of_angles(10 + i % 5 * 10, 200 - i % 5 * 50, i % 5 * 20);
            const mote_dvec3 own = mirror_if(mirrored, apply(turn, D(0.1 + 1 - 1, 0.2 + 2, 2 + 0.3 + 3 + 2)));
            const mote_dvec3 fallen = times(mirror_if(mirrored, D(0.5, 1 - 1.5, 0)), at.scale);
            assert_close(all.at[i].position, plus(plus(at.position, apply(linear_part(at), own), 1), fallen, 1),
                         2e-3);
            assert_close(of_quat(all.at[i].orientation).axes[1],
                         apply(of_quat(at.rotation), mirror_if(mirrored, turn.axes[1])), 1e-3);
        }
        mote_world_destroy(world);
    }
}

TEST(a_polar_shape_is_uniform_in_its_angles_and_its_distance)
{
    mote_world *world = new_world();
    mote_emitter_def def = burst_of(20000);
    def.shape = (mote_shape){MOTE_SHAPE_POLAR, .distance = {1, 3}, .to_angles = {90, 360, 0}};
    const mote_instance instance = play(world, &def);
    run(world, 0.1, 60);
    const crowd all = look_at(world, instance);
    double distances = 0, tilts = 0, sideways = 0;
    for (const mote_particle *p = all.at; p < all.at + all.count; p++) {
        distances += LENGTH_OF(p->position) / 20000;
        tilts += atan2(hypot(p->position.x, p->position.z), p->position.y) * 180 / PI / 20000;
        sideways += p->position.x / 20000;
    }
    assert_near(distances, 2, 0.02);
    assert_near(tilts, 45, 0.7);
    assert_near(sideways, 0, 0.03);
    mote_world_destroy(world);
}

TEST(points_are_taken_in_order_or_at_random_and_an_offset_blurs_them)
{
    static const mote_vec3 points[] = {{0, 0, 0}, {10, 0, 0}, {20, 0, 0}}, angles[] = {{0, 0, 0}, {90, 0, 0}};
    for (int at_random = 0; at_random < 2; at_random++) {
        mote_world *world = new_world();
        mote_emitter_def def = burst_of(3000);
        def.shape = (mote_shape){MOTE_SHAPE_POINTS,         .vertices = points,
                                 .vertex_count = 3,         .steps = 3,
                                 .random_steps = at_random, .offset_variance = {1, 0, 0},
                                 .vertex_angles = angles,   .vertex_angle_count = 2,
                                 .rotates_velocity = true};
        def.velocity.min = def.velocity.max = V(0, 1, 0);
        const mote_instance instance = play(world, &def);
        run(world, 1, 60);
        const crowd all = look_at(world, instance);
        double in_order = 0, last = 0, squares = 0;
        for (size_t i = 0; i < all.count; i++) {
            const mote_dvec3 at = all.at[i].position;
            const long point = lround(at.x / 10);
            assert_vec(at, 10.0 * (double)point, point != 1, point == 1, 1.001);
            assert_near(at.y, point != 1, 1e-3);
            in_order += point == (long)(i % 3);
            last += point == 2;
            squares += pow(at.x - 10.0 * (double)point, 2);
        }
        assert_near(in_order, at_random ? 1000 : 3000, at_random ? 100 : 0);
        assert_near(last, 1000, 100);
        assert_near(squares / 3000, 1.0 / 3, 0.02);
        mote_world_destroy(world);
    }
}

TEST(a_parent_turns_and_scales_a_childs_own_acceleration_and_not_its_world_velocity)
{
    for (mote_inheritance when = MOTE_INHERIT_AT_BIRTH; when <= MOTE_INHERIT_ALWAYS; when++) {
        mote_world *world = new_world();
        mote_sub_emitter sub = mote_default_sub_emitter(MOTE_TRIGGER_BIRTH, "child");
        sub.count = 2000;
        mote_emitter_def defs[2] = {burst_of(1), mote_default_emitter_def()};
        defs[0].sub_emitters = &sub;
        defs[0].sub_emitter_count = 1;
        defs[0].orientation.angles = V(0, 0, 90);
        defs[0].size = EXACTLY(3);
        defs[1].name = "child";
        defs[1].inherit.rotation = defs[1].inherit.scale = when;
        defs[1].velocity.acceleration = V(2, 0, 0);
        defs[1].velocity.acceleration_variance = V(0, 0, 2);
        defs[1].velocity.world = V(5, 0, 0);
        const mote_instance instance = play_effect(world, effect_of(defs, 2), V(0, 0, 0));
        run(world, 1, 60);
        const crowd all = look_at_emitter(world, instance, 1);
        double squares = 0;
        for (const mote_particle *p = all.at; p < all.at + all.count; p++) {
            assert_near(p->position.x, 5, 1e-3);
            assert_near(p->position.y, 3, 1e-3);
            squares += p->position.z * p->position.z;
        }
        assert_near(squares / 2000, 3 * 3 / 3.0, 0.2);
        mote_world_destroy(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_polar_shapes_steps_turn_the_offset_the_velocity_the_acceleration_and_the_particle),
        cmocka_unit_test(a_polar_shape_is_uniform_in_its_angles_and_its_distance),
        cmocka_unit_test(points_are_taken_in_order_or_at_random_and_an_offset_blurs_them),
        cmocka_unit_test(a_parent_turns_and_scales_a_childs_own_acceleration_and_not_its_world_velocity),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
