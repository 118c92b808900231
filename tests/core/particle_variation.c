/* Fans, stretched shapes, each particle's own ends, and what carries a particle off its velocity. */
#include "core/scene.h"

TEST(a_fan_is_flat_and_even)
{
    mote_world *world = new_world();
    mote_emitter_def def = burst_of(20000);
    def.velocity = (mote_velocity){.direction = {0, 1, 0}, .spread = 60, .speed = {2, 2}, .normal = {0, 0, 5}};
    mote_instance instance = play(world, &def);
    run(world, 0.1, 60);
    crowd all = look_at(world, instance);
    double rightmost_quarter = 0;
    for (size_t i = 0; i < all.count; i++) {
        const mote_vec3 v = all.at[i].velocity;
        const double degrees = atan2f(v.x, v.y) * 180 / PI;
        assert_near(v.z, 0, 0);
        assert_near(LENGTH_OF(v), 2, 1e-5);
        assert_near(degrees, 0, 60.001);
        rightmost_quarter += degrees > 30;
    }
    assert_near(rightmost_quarter, 5000, 200);
    mote_world_destroy(world);
}

TEST(a_part_of_a_cylinder_is_stretched_and_then_turned)
{
    mote_world *world = new_world();
    mote_emitter_def def = burst_of(20000);
    /* The quarter with positive X and Y, twice as long in X, and then a quarter turn about Z. */
    def.shape = (mote_shape){.type = MOTE_SHAPE_DISC,
                             .radius = 1,
                             .axis = {0, 0, 1},
                             .thickness = 4,
                             .arc = {0, 90},
                             .scale = {2, 1, 1},
                             .rotation = {0, 0, 3, 3}};
    mote_instance instance = play(world, &def);
    run(world, 0.1, 60);
    crowd all = look_at(world, instance);
    double x = 0, y = 0, z_squared = 0;
    for (size_t i = 0; i < all.count; i++) {
        const mote_dvec3 p = all.at[i].position;
        assert_true(p.x <= 1e-5 && p.y >= -1e-5 && length_of(p.x, p.y / 2, 0) <= 1.00001 &&
                    fabs(p.z) <= 2.00001);
        x += p.x / 20000, y += p.y / 20000, z_squared += p.z * p.z / 20000;
    }
    assert_near(x, -4 / (3 * PI), 0.01);
    assert_near(y, 8 / (3 * PI), 0.02);
    assert_near(z_squared, 16.0 / 12, 0.04);
    mote_world_destroy(world);
}

TEST(each_particle_goes_straight_to_ends_of_its_own)
{
    enum { COUNT = 2000 };
    mote_world *world = new_world();
    mote_emitter_def def = burst_of(COUNT);
    def.lifetime = (mote_range){1, 3};
    def.size = (mote_range){0, 1};
    def.has_end_size = def.has_end_rotation = def.has_end_color = true;
    def.end_size = (mote_range){4, 6};
    def.end_rotation = EXACTLY(90);
    def.end_color = (mote_color_range){{0, 1, 0.5f, 0}, {1, 1, 0.5f, 0}};
    mote_instance instance = play(world, &def);
    static mote_particle early[COUNT];
    run(world, 0.25, 60);
    assert_int_equal(mote_get_particles(world, instance, 0, early, COUNT), COUNT);
    run(world, 0.5, 60);
    crowd all = look_at(world, instance);
    double large = 0, red = 0;
    for (size_t i = 0; i < COUNT; i++) {
        const mote_particle *now = &all.at[i];
        const double life = 0.75 / now->lifetime,
                     end = now->width + (now->width - early[i].width) / 0.5 * (now->lifetime - 0.75);
        assert_near(end, 5, 1.001);
        assert_near(now->height, now->width, 0);
        assert_near(now->rotation, 90 * life, 1e-3);
        assert_near(now->color.b, 1 - life / 2, 1e-5);
        assert_near(now->color.a, 1 - life, 1e-5);
        large += end > 5.5;
        red += (1 - (1 - now->color.r) / life) / COUNT;
    }
    assert_near(large, 500, 70);
    assert_near(red, 0.5, 0.03);
    mote_world_destroy(world);
}

TEST(growth_adds_to_both_sides_for_minutes_and_stops_at_zero)
{
    mote_world *world = new_world();
    mote_emitter_def def = burst_of(1);
    def.width = EXACTLY(1);
    def.height = EXACTLY(3);
    def.growth = EXACTLY(-0.01);
    mote_instance instance = play(world, &def);
    run(world, 200, 1);
    assert_near(only_particle(world, instance).width, 0, 0);
    assert_near(only_particle(world, instance).height, 1, 1e-4);
    mote_world_destroy(world);
}

static const mote_key rising[] = {{0, 0}, {1, 1}};

TEST(a_speed_curve_slows_travel_but_not_drift)
{
    mote_world *world = new_world();
    mote_force drift = mote_default_force(MOTE_FORCE_DRIFT, -3);
    mote_emitter_def def = thrown(V(10, 0, 0));
    def.lifetime = EXACTLY(4);
    def.speed_over_life = (mote_curve){rising, 2};
    def.forces = &drift;
    def.force_count = 1;
    mote_instance instance = play(world, &def);
    run(world, 2, 60);
    assert_vec(only_particle(world, instance).position, 10 * 2 * 2 / 8.0, -6, 0, 1e-3);
    mote_world_destroy(world);
}

TEST(a_veer_that_rises_makes_a_circle)
{
    mote_world *world = new_world();
    mote_force veer = mote_default_force(MOTE_FORCE_VEER, 360);
    veer.axis = V(0, 0, 1);
    veer.over_life = (mote_curve){rising, 2};
    mote_emitter_def def = thrown(V(PI, 0, 0));
    def.lifetime = EXACTLY(2);
    def.forces = &veer;
    def.force_count = 1;
    mote_instance instance = play(world, &def);
    run(world, 0.5, 60);
    assert_vec(only_particle(world, instance).position, 1, 1, 0, 1e-3);
    run(world, 0.5, 60);
    assert_vec(only_particle(world, instance).position, 0, 2, 0, 1e-3);
    mote_world_destroy(world);
}

TEST(a_particle_keeps_its_own_strength_of_a_force)
{
    mote_world *world = new_world();
    mote_force push = mote_default_force(MOTE_FORCE_RADIAL, 4);
    push.position = V(-1, 0, 0);
    push.variance = 2;
    mote_emitter_def def = burst_of(2000);
    def.forces = &push;
    def.force_count = 1;
    mote_instance instance = play(world, &def);
    run(world, 1, 60);
    crowd all = look_at(world, instance);
    double strong = 0;
    for (size_t i = 0; i < all.count; i++) {
        assert_near(all.at[i].position.x, 2, 1.001);
        strong += all.at[i].position.x > 2.5;
    }
    assert_near(strong, 500, 70);
    mote_world_destroy(world);
}

TEST(a_palette_gives_each_particle_one_colour_along_it)
{
    mote_emitter_def def = burst_of(2000);
    def.color.min.g = def.color.max.g = 0.5f;
    def.palette = (mote_color_curve){(const mote_color_key[]){{0, {1, 0, 1, 1}}, {1, {0, 1, 1, 1}}}, 2};
    mote_world *world = new_world();
    const mote_instance instance = play(world, &def);
    mote_world_update(world, 0.1);
    const crowd all = look_at(world, instance);
    int below_a_quarter = 0;
    for (size_t i = 0; i < all.count; i++) {
        assert_near(all.at[i].color.r + 2 * all.at[i].color.g, 1, 1e-5);
        below_a_quarter += all.at[i].color.r < 0.25f;
    }
    assert_near(below_a_quarter, 500, 60);
    mote_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_palette_gives_each_particle_one_colour_along_it),
        cmocka_unit_test(a_fan_is_flat_and_even),
        cmocka_unit_test(a_part_of_a_cylinder_is_stretched_and_then_turned),
        cmocka_unit_test(each_particle_goes_straight_to_ends_of_its_own),
        cmocka_unit_test(growth_adds_to_both_sides_for_minutes_and_stops_at_zero),
        cmocka_unit_test(a_speed_curve_slows_travel_but_not_drift),
        cmocka_unit_test(a_veer_that_rises_makes_a_circle),
        cmocka_unit_test(a_particle_keeps_its_own_strength_of_a_force),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
