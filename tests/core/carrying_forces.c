/* Forces that carry particles, falloff curves, and directional and drag forces. */
#include "core/matrix.h"

/* A particle that starts at `start`, after a second. */
static mote_particle after_a_second(mote_force force, mote_vec3 start, mote_vec3 velocity)
{
    mote_world *world = new_world();
    mote_emitter_def def = thrown(velocity);
    def.shape.offset = start;
    def.forces = &force;
    def.force_count = 1;
    const mote_instance instance = play(world, &def);
    run(world, 1, 60);
    const mote_particle particle = only_particle(world, instance);
    mote_world_destroy(world);
    return particle;
}

static mote_force carrying(mote_force_type type, float speed)
{
    mote_force force = mote_default_force(type, speed);
    force.advects = true;
    return force;
}

TEST(a_force_that_carries_moves_at_its_speed_and_leaves_the_velocity)
{
    const mote_particle pushed = after_a_second(carrying(MOTE_FORCE_RADIAL, 2), V(0.6f, 0, 0.8f), V(0, 0, 0));
    assert_vec(pushed.position, 1.8, 0, 2.4, 1e-3);
    assert_vec(pushed.velocity, 0, 0, 0, 0);
    assert_vec(after_a_second(carrying(MOTE_FORCE_ATTRACTOR, 2), V(5, 0, 0), V(0, 0, 0)).position, 3, 0, 0,
               1e-3);
    const mote_particle circled = after_a_second(carrying(MOTE_FORCE_TANGENTIAL, 10), V(2, 0, 0), V(0, 1, 0));
    assert_vec(circled.position, 2 * cos(5), 1, -2 * sin(5), 5e-3);
    assert_vec(circled.velocity, 0, 1, 0, 0);
}

TEST(turbulence_that_carries_has_its_strength_as_the_root_mean_square_speed)
{
    mote_world *world = new_world();
    const mote_force force = carrying(MOTE_FORCE_TURBULENCE, 3);
    mote_emitter_def def = burst_of(4000);
    def.shape.offset_variance = V(20, 20, 20);
    def.forces = &force;
    def.force_count = 1;
    const mote_instance instance = play(world, &def);
    static mote_particle before[4000];
    run(world, 1 / 60.0, 60);
    assert_int_equal(mote_get_particles(world, instance, 0, before, 4000), 4000);
    run(world, 1 / 60.0, 60);
    const crowd all = look_at(world, instance);
    double squares = 0;
    for (size_t i = 0; i < 4000; i++) squares += pow(distance(all.at[i].position, before[i].position) * 60, 2);
    assert_near(sqrt(squares / 4000), 3, 0.1);
    mote_world_destroy(world);
}

TEST(a_falloff_curve_replaces_the_linear_fade)
{
    /* A speed of the distance grows as an exponential. */
    static const mote_key rising[] = {{0, 0}, {1, 10}}, edge[] = {{1, 1}, {1, 0}};
    mote_force force = carrying(MOTE_FORCE_RADIAL, 1);
    force.radius = 10;
    force.falloff = (mote_curve){rising, 2};
    assert_near(after_a_second(force, V(1, 0, 0), V(0, 0, 0)).position.x, exp(1), 0.03);
    force.radius = 1.5f;
    force.falloff = (mote_curve){edge, 2};
    assert_near(after_a_second(force, V(1, 0, 0), V(0, 0, 0)).position.x, 1.5, 0.02);
}

TEST(a_directional_force_accelerates_and_a_drag_force_slows)
{
    mote_force fan = mote_default_force(MOTE_FORCE_DIRECTIONAL, 10);
    fan.axis = V(3, 0, 4);
    assert_vec(after_a_second(fan, V(0, 0, 0), V(0, 0, 0)).position, 3, 0, 4, 1e-3);
    assert_near(after_a_second(mote_default_force(MOTE_FORCE_DRAG, 1), V(0, 0, 0), V(4, 0, 0)).position.x,
                4 * (1 - exp(-1)), 0.02);
    /* However strong, it only stops a particle. */
    assert_near(after_a_second(mote_default_force(MOTE_FORCE_DRAG, 1e6f), V(0, 0, 0), V(4, 0, 0)).velocity.x, 0,
                1e-3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_force_that_carries_moves_at_its_speed_and_leaves_the_velocity),
        cmocka_unit_test(turbulence_that_carries_has_its_strength_as_the_root_mean_square_speed),
        cmocka_unit_test(a_falloff_curve_replaces_the_linear_fade),
        cmocka_unit_test(a_directional_force_accelerates_and_a_drag_force_slows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
