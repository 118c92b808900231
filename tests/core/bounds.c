/* Particles that leave their box. */
#include "core/scene.h"

static mote_emitter_def boxed(mote_outside outside, mote_vec3 velocity)
{
    mote_emitter_def def = burst_of(1);
    def.velocity.min = def.velocity.max = velocity;
    def.bounds = (mote_bounds){.outside = outside, .min = {-1, -1, -1}, .max = {1, 1, 1}};
    return def;
}

TEST(the_faces_are_inside)
{
    mote_world *world = new_world();
    mote_emitter_def def = boxed(MOTE_OUTSIDE_KILL, V(2, 0, 0));
    mote_instance instance = play(world, &def);
    run(world, 0.5, 60);
    assert_near(only_particle(world, instance).position.x, 1, 0);
    mote_world_update(world, 1e-6);
    assert_false(mote_is_playing(world, instance));
    mote_world_destroy(world);
}

/* Runge-Kutta would do, but with steps this small the midpoint rule is enough. */
static double first_crossing(const mote_emitter_def *def, double limit)
{
    const double step = 1e-4, k = def->drag,
                 a[3] = {def->acceleration.x, def->acceleration.y, def->acceleration.z};
    double x[3] = {0}, v[3] = {def->velocity.min.x, def->velocity.min.y, def->velocity.min.z};
    for (long n = 1; (double)n * step < limit; n++)
        for (int i = 0; i < 3; i++) {
            double middle = v[i] + (a[i] - k * v[i]) * step / 2;
            x[i] += middle * step;
            v[i] += (a[i] - k * middle) * step;
            if (fabs(x[i]) > 1) return (double)n * step;
        }
    return limit;
}

TEST(the_crossing_is_where_integration_finds_it)
{
    int crossings = 0;
    for (uint32_t seed = 0; seed < 150; seed++) {
        mote_world *world = new_world();
        mote_emitter_def def = boxed(MOTE_OUTSIDE_KILL, mote_random_vec3(seed, 0, V(-4, -4, -1), V(4, 4, 1)));
        if (seed % 3) def.acceleration = mote_random_vec3(seed, 1, V(-6, -6, 0), V(6, 6, 0));
        if (seed % 2) def.drag = mote_random_float(seed, 2, 0, 6);
        double crossing = first_crossing(&def, 5);
        play(world, &def);
        mote_world_update(world, crossing - 3e-4);
        assert_int_equal(mote_world_particle_count(world), 1);
        mote_world_update(world, 5e-4);
        if (crossing < 5) assert_int_equal(mote_world_particle_count(world), 0);
        crossings += crossing < 5;
        mote_world_destroy(world);
    }
    assert_in_range(crossings, 100, 149);
}

TEST(one_that_leaves_and_returns_within_a_frame_has_still_left)
{
    mote_world *world = new_world();
    mote_emitter_def def = boxed(MOTE_OUTSIDE_KILL, V(0, 10, 0));
    def.acceleration.y = -20;
    play(world, &def);
    mote_world_update(world, 1);
    assert_int_equal(mote_world_particle_count(world), 0);
    mote_world_destroy(world);
}

TEST(a_respawn_is_at_the_instant_of_crossing_with_the_same_id_and_new_values)
{
    const double frame_rates[] = {0.2, 7, 60};
    float sizes[LENGTH(frame_rates)];
    for (size_t i = 0; i < LENGTH(frame_rates); i++) {
        mote_world *world = new_world();
        mote_emitter_def def = boxed(MOTE_OUTSIDE_RESPAWN, V(0, -4, 0));
        def.size = (mote_range){1, 2};
        mote_instance instance = play(world, &def);
        mote_world_update(world, 0.1);
        float first_size = only_particle(world, instance).width;
        run(world, 5, frame_rates[i]);
        mote_particle particle = only_particle(world, instance);
        assert_int_equal(particle.id, 0);
        assert_near(particle.age, 0.1, 1e-5);
        assert_near(particle.position.y, -0.4, 1e-5);
        sizes[i] = particle.width;
        assert_true(sizes[i] != first_size && sizes[i] == sizes[0]);
        mote_world_destroy(world);
    }
}

TEST(one_born_outside_dies_unless_it_wraps)
{
    for (mote_outside outside = MOTE_OUTSIDE_RESPAWN; outside <= MOTE_OUTSIDE_WRAP; outside++) {
        mote_world *world = new_world();
        mote_emitter_def def = boxed(outside, V(-1, 0, 0));
        def.shape = (mote_shape){.type = MOTE_SHAPE_BOX, .min = {1.5f, 0, 0}, .max = {1.5f, 0, 0}};
        mote_instance instance = play(world, &def);
        mote_world_update(world, 0.25);
        assert_int_equal(mote_world_particle_count(world), outside == MOTE_OUTSIDE_WRAP);
        if (outside == MOTE_OUTSIDE_WRAP) assert_near(only_particle(world, instance).position.x, -0.75, 1e-6);
        mote_world_destroy(world);
    }
}

TEST(a_lifetime_ends_a_particle_that_would_respawn)
{
    mote_world *world = new_world();
    mote_emitter_def def = boxed(MOTE_OUTSIDE_RESPAWN, V(1, 0, 0));
    def.lifetime = EXACTLY(0.5);
    mote_instance instance = play(world, &def);
    run(world, 3, 60);
    assert_false(mote_is_playing(world, instance));
    mote_world_destroy(world);
}

TEST(one_that_leaves_as_soon_as_it_is_born_does_not_hang)
{
    mote_world *world = new_world();
    mote_emitter_def def = boxed(MOTE_OUTSIDE_RESPAWN, V(0, 1, 0));
    def.bounds.max.y = 0;
    mote_instance instance = play(world, &def);
    run(world, 1e6, 1e-5);
    assert_near(only_particle(world, instance).position.y, 0, 1e-6);
    mote_world_destroy(world);
}

TEST(bounds_turn_scale_and_travel_with_the_instance)
{
    for (int wraps = 0; wraps < 2; wraps++) {
        mote_world *world = new_world();
        mote_emitter_def def = burst_of(2000);
        def.shape = (mote_shape){.type = MOTE_SHAPE_BOX, .min = {-4, 1, -1}, .max = {4, 1, 1}};
        def.velocity.min = V(-1, -3, 0);
        def.bounds = (mote_bounds){wraps ? MOTE_OUTSIDE_WRAP : MOTE_OUTSIDE_RESPAWN, {-4, -1, -1}, {4, 1, 1}};
        mote_transform transform = {{30, 7, 0}, mote_quat_turn(V(0, 0, 1), 30), 2};
        mote_instance instance = play_at(world, &def, transform);
        for (int frame = 0; frame < 90; frame++) {
            if (frame < 60) transform.position.x += 0.4;
            mote_move(world, instance, transform);
            mote_world_update(world, 1 / 30.0);
            crowd all = look_at(world, instance);
            assert_int_equal(all.count, 2000);
            for (size_t i = 0; i < all.count; i++) {
                double x = all.at[i].position.x - transform.position.x, y = all.at[i].position.y - 7;
                assert_near(x * cos(PI / 6) + y * sin(PI / 6), 0, 8.001);
                assert_near(y * cos(PI / 6) - x * sin(PI / 6), 0, 2.001);
            }
        }
        mote_world_destroy(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_faces_are_inside),
        cmocka_unit_test(the_crossing_is_where_integration_finds_it),
        cmocka_unit_test(one_that_leaves_and_returns_within_a_frame_has_still_left),
        cmocka_unit_test(a_respawn_is_at_the_instant_of_crossing_with_the_same_id_and_new_values),
        cmocka_unit_test(one_born_outside_dies_unless_it_wraps),
        cmocka_unit_test(a_lifetime_ends_a_particle_that_would_respawn),
        cmocka_unit_test(one_that_leaves_as_soon_as_it_is_born_does_not_hang),
        cmocka_unit_test(bounds_turn_scale_and_travel_with_the_instance),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
