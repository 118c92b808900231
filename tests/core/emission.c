/* When particles are born, how many, and with which values. */
#include "core/scene.h"

static const double frame_rates[] = {10, 60, 144, 240};

static mote_emitter_def steady(double rate, double lifetime)
{
    mote_emitter_def def = mote_default_emitter_def();
    def.rate = rate;
    def.lifetime = EXACTLY(lifetime);
    return def;
}

static size_t count_after(const mote_emitter_def *def, double seconds, double fps)
{
    mote_world *world = new_world();
    play(world, def);
    run(world, seconds, fps);
    size_t count = mote_world_particle_count(world);
    mote_world_destroy(world);
    return count;
}

TEST(counts_do_not_depend_on_frame_rate)
{
    mote_emitter_def brief = steady(10000, MOTE_FOREVER), slow = steady(3, MOTE_FOREVER);
    brief.duration = 0.01;
    for (size_t i = 0; i < LENGTH(frame_rates); i++) {
        assert_int_equal(count_after(&brief, 1, frame_rates[i]), 100);
        assert_int_equal(count_after(&slow, 2, frame_rates[i]), 6);
    }
}

TEST(a_particle_exists_after_its_birth_and_up_to_its_end)
{
    mote_emitter_def def = burst_of(1);
    def.lifetime = EXACTLY(0.7);
    assert_int_equal(count_after(&def, 0, 60), 0);
    assert_int_equal(count_after(&def, 1e-8, 60), 1);
    for (size_t i = 0; i < LENGTH(frame_rates); i++) {
        assert_int_equal(count_after(&def, 0.7, frame_rates[i]), 1);
        assert_int_equal(count_after(&def, 0.7 + 1e-8, frame_rates[i]), 0);
    }
}

TEST(births_are_not_stored_up)
{
    mote_world *world = new_world();
    mote_emitter_def def = steady(100, MOTE_FOREVER);
    mote_instance instance = play(world, &def);
    mote_set_rate_scale(world, instance, 0);
    run(world, 10, 60);
    mote_set_rate_scale(world, instance, 1);
    run(world, 0.1, 60);
    assert_int_equal(mote_world_particle_count(world), 10);
    mote_world_destroy(world);
}

TEST(a_rate_that_changes_every_frame_gives_its_integral)
{
    mote_world *world = new_world();
    mote_emitter_def def = steady(7, MOTE_FOREVER);
    mote_instance instance = play(world, &def);
    double integral = 0;
    for (uint32_t frame = 0; frame < 3000; frame++) {
        double scale = frame % 7 ? mote_random_float(1, frame, 0, 3) : 0;
        mote_set_rate_scale(world, instance, scale);
        mote_world_update(world, 1 / 60.0);
        integral += 7 * scale / 60;
    }
    assert_int_equal(mote_world_particle_count(world), (size_t)ceil(integral));
    mote_world_destroy(world);
}

TEST(a_long_pause_leaves_ages_spread_evenly)
{
    const double pauses[] = {10, 86400};
    for (size_t i = 0; i < LENGTH(pauses); i++) {
        mote_world *world = new_world();
        mote_emitter_def def = steady(100, 1);
        mote_instance instance = play(world, &def);
        assert_true(mote_world_update(world, pauses[i]));
        crowd all = look_at(world, instance);
        assert_int_equal(all.count, 100);
        for (size_t k = 0; k < all.count; k++) {
            assert_near(all.at[k].age, 1 - (double)k / 100, 1e-5);
            assert_int_equal(all.at[k].id, (size_t)(pauses[i] * 100) - 100 + k);
        }
        assert_int_equal(mote_world_get_stats(world).dropped, 0);
        mote_world_destroy(world);
    }
}

static void count_births(const mote_particles *particles, void *context)
{
    *(size_t *)context += particles->count;
}

TEST(the_work_of_a_long_pause_is_bounded)
{
    size_t births = 0;
    mote_emitter_def def = steady(100, 1);
    def.spawn = count_births;
    def.rule_context = &births;
    assert_int_equal(count_after(&def, 86400, 1 / 86400.0), 100);
    /* A rule might lengthen lives, so a minute more than the lifetime is looked back over. */
    assert_in_range(births, 100, 6200);

    mote_emitter_def flicker = burst_of(1);
    flicker.duration = 1e-3;
    flicker.loop = true;
    flicker.lifetime = EXACTLY(1);
    assert_in_range(count_after(&flicker, 1e6, 1e-6), 999, 1001);
}

/* Against a list of every birth, with times in whole milliseconds. */
TEST(loops_and_bursts_match_a_plain_count)
{
    for (uint32_t seed = 0; seed < 60; seed++) {
        int duration = (int)mote_random_float(seed, 0, 20, 900),
            life = (int)mote_random_float(seed, 1, 5, 1500);
        int gap = seed % 3 ? (int)mote_random_float(seed, 2, 1, 300) : 0, now = 0;
        int burst_at[2] = {(int)mote_random_float(seed, 3, 0, 1000), (int)mote_random_float(seed, 4, 0, 20)};
        mote_burst bursts[2] = {{.time = burst_at[0] / 1000.0, .count = 300},
                                {.time = burst_at[1] / 1000.0, .count = 2}};
        mote_emitter_def def = steady(gap ? 1000.0 / gap : 0, life / 1000.0);
        def.duration = duration / 1000.0;
        def.loop = seed % 5 != 0;
        def.bursts = bursts;
        def.burst_count = 2;
        mote_world *world = new_world();
        play(world, &def);
        for (uint32_t frame = 0; frame < 40; frame++) {
            int step = (int)mote_random_float(seed, 10 + frame, 0, frame % 9 == 8 ? 9000 : 120);
            mote_world_update(world, step / 1000.0);
            now += step;
            size_t expected = 0;
            for (int birth = now > life ? now - life : 0; birth < now && (def.loop || birth < duration);
                 birth++) {
                int within = birth % duration;
                expected +=
                    (gap && within % gap == 0) + 300 * (within == burst_at[0]) + 2 * (within == burst_at[1]);
            }
            assert_int_equal(mote_world_particle_count(world), expected);
        }
        mote_world_destroy(world);
    }
}

TEST(a_particle_is_the_same_at_every_frame_rate)
{
    mote_emitter_def def = steady(700, 0);
    def.lifetime = (mote_range){1, 3};
    def.velocity.spread = 40;
    def.velocity.speed = (mote_range){2, 9};
    def.acceleration.y = -9.8f;
    uint64_t hashes[LENGTH(frame_rates)];
    for (size_t i = 0; i < LENGTH(frame_rates); i++) {
        mote_world *world = new_world();
        play(world, &def);
        run(world, 17, frame_rates[i]);
        hashes[i] = mote_world_hash(world);
        assert_true(hashes[i] == hashes[0]);
        mote_world_update(world, 0.001);
        assert_true(mote_world_hash(world) != hashes[0]);
        mote_world_destroy(world);
    }
}

TEST(a_moving_emitter_leaves_an_even_trail_and_a_teleport_none)
{
    for (size_t i = 0; i < LENGTH(frame_rates); i++) {
        mote_world *world = new_world();
        mote_emitter_def def = steady(1000, MOTE_FOREVER);
        mote_instance instance = play(world, &def);
        for (int frame = 1; frame <= frame_rates[i]; frame++) {
            mote_move(world, instance, mote_transform_at(V((float)(100 * frame / frame_rates[i]), 0, 0)));
            mote_world_update(world, 0);
            mote_world_update(world, 1 / frame_rates[i]);
        }
        mote_teleport(world, instance, mote_transform_at(V(500, 0, 0)));
        mote_world_update(world, 0.1);
        crowd all = look_at(world, instance);
        assert_int_equal(all.count, 1100);
        for (size_t k = 0; k < all.count; k++)
            assert_near(all.at[k].position.x, k < 1000 ? 0.1 * (double)k : 500, 1e-4);
        mote_world_destroy(world);
    }
}

TEST(a_cone_of_no_spread_follows_its_axis)
{
    const mote_vec3 axes[] = {{1, 0.01f, 0.01f}, {1, 0, 0}, {-1, 0, 0}, {0, 1, 0},
                              {0, -1, 0},        {0, 0, 1}, {0, 0, -5}};
    mote_world *world = new_world();
    for (size_t i = 0; i < LENGTH(axes); i++) {
        mote_emitter_def def = burst_of(1);
        def.velocity.direction = axes[i];
        def.velocity.speed = EXACTLY(2);
        mote_instance instance = play(world, &def);
        mote_world_update(world, 0.1);
        double factor = 2 / LENGTH_OF(axes[i]);
        assert_vec(only_particle(world, instance).velocity, axes[i].x * factor, axes[i].y * factor,
                   axes[i].z * factor, 1e-6);
    }
    mote_world_destroy(world);
}

/* Four standard deviations of a share of 40,000 is at most 0.01. */
enum { SAMPLES = 40000 };

static crowd sample(mote_world *world, const mote_emitter_def *def)
{
    mote_instance instance = play(world, def);
    mote_world_update(world, 1e-6);
    crowd all = look_at(world, instance);
    assert_int_equal(all.count, SAMPLES);
    return all;
}

TEST(a_ball_is_filled_evenly)
{
    mote_world *world = new_world();
    mote_emitter_def def = burst_of(SAMPLES);
    def.shape.type = MOTE_SHAPE_SPHERE;
    crowd all = sample(world, &def);
    double inner = 0, in_octant = 0, in_slab = 0;
    for (size_t i = 0; i < all.count; i++) {
        mote_dvec3 p = all.at[i].position;
        assert_true(LENGTH_OF(p) <= 1.000001);
        inner += LENGTH_OF(p) < 0.5;
        in_octant += p.x > 0 && p.y < 0 && p.z > 0;
        in_slab += fabs(p.z) < 0.5;
    }
    assert_near(inner / SAMPLES, 0.125, 0.007);
    assert_near(in_octant / SAMPLES, 0.125, 0.007);
    assert_near(in_slab / SAMPLES, 11 / 16.0, 0.01);
    mote_world_destroy(world);
}

/* Seen along its axis, a narrow cone's directions fill a disc. */
TEST(a_cone_is_filled_evenly)
{
    const double spreads[] = {2, 60, 180};
    mote_world *world = new_world();
    for (size_t k = 0; k < LENGTH(spreads); k++) {
        mote_emitter_def def = burst_of(SAMPLES);
        def.velocity.spread = (float)spreads[k];
        def.velocity.speed = EXACTLY(1);
        crowd all = sample(world, &def);
        double angle = spreads[k] * PI / 180, inner = 0, in_quadrant = 0;
        for (size_t i = 0; i < all.count; i++) {
            mote_vec3 v = all.at[i].velocity;
            assert_near(LENGTH_OF(v), 1, 1e-5);
            assert_true(v.y >= cos(angle) - 1e-6);
            inner += v.y > cos(angle / 2);
            in_quadrant += v.x > 0 && v.z > 0;
        }
        assert_near(inner / SAMPLES, (1 - cos(angle / 2)) / (1 - cos(angle)), 0.01);
        assert_near(in_quadrant / SAMPLES, 0.25, 0.01);
    }
    mote_world_destroy(world);
}

TEST(each_value_is_even_and_drawn_on_its_own)
{
    enum { VALUES = 13 };
    mote_world *world = new_world();
    mote_emitter_def def = burst_of(SAMPLES);
    def.shape = (mote_shape){.type = MOTE_SHAPE_BOX, .max = {1, 1, 1}};
    def.velocity.max = V(1, 1, 1);
    def.color.min = (mote_color){0, 0, 0, 0};
    def.width = def.height = (mote_range){0, 1};
    def.lifetime = (mote_range){1, 2};
    crowd all = sample(world, &def);
    double both_low[VALUES][VALUES] = {{0}};
    for (size_t i = 0; i < all.count; i++) {
        mote_particle p = all.at[i];
        const double values[VALUES] = {p.position.x, p.position.y, p.position.z,  p.velocity.x, p.velocity.y,
                                       p.velocity.z, p.color.r,    p.color.g,     p.color.b,    p.color.a,
                                       p.width,      p.height,     p.lifetime - 1};
        for (int a = 0; a < VALUES; a++)
            for (int b = 0; b < VALUES; b++) both_low[a][b] += values[a] < 0.5 && values[b] < 0.5;
    }
    for (int a = 0; a < VALUES; a++)
        for (int b = 0; b < VALUES; b++) assert_near(both_low[a][b] / SAMPLES, a == b ? 0.5 : 0.25, 0.01);
    mote_world_destroy(world);
}

TEST(a_full_pool_drops_and_counts_births_and_leaves_the_living)
{
    for (int in_world = 0; in_world < 2; in_world++) {
        mote_world_def world_def = mote_default_world_def();
        mote_emitter_def def = steady(1000, 10);
        def.velocity.min = def.velocity.max = V(1, 0, 0);
        if (in_world)
            world_def.max_particles = 300;
        else
            def.max_particles = 300;
        mote_world *world = mote_world_create(&world_def, NULL);
        mote_instance instance = play(world, &def);
        run(world, 1, 60);
        crowd all = look_at(world, instance);
        assert_int_equal(all.count, 300);
        assert_int_equal(mote_world_get_stats(world).dropped, 700);
        for (size_t i = 0; i < all.count; i++) assert_near(all.at[i].position.x, 1 - (double)i / 1000, 1e-5);
        assert_int_equal(mote_add_particles(world, instance, 0, SIZE_MAX / 2, NULL, NULL), 0);
        assert_int_equal(mote_world_error(world)->code, MOTE_ERROR_LIMIT);
        mote_world_destroy(world);
    }
}

TEST(random_numbers_keep_to_their_bounds)
{
    double sum = 0;
    for (uint32_t i = 0; i < SAMPLES; i++) {
        mote_vec3 v = mote_random_vec3(7, i, V(-1, 5, 3), V(1, 6, 2));
        assert_true(v.x >= -1 && v.x <= 1 && v.y >= 5 && v.y <= 6 && v.z == 3);
        sum += mote_random_float(7, i, 2, 4);
    }
    assert_near(sum / SAMPLES, 3, 0.012);
    assert_near(mote_random_float(1, 2, 5, 5), 5, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counts_do_not_depend_on_frame_rate),
        cmocka_unit_test(a_particle_exists_after_its_birth_and_up_to_its_end),
        cmocka_unit_test(births_are_not_stored_up),
        cmocka_unit_test(a_rate_that_changes_every_frame_gives_its_integral),
        cmocka_unit_test(a_long_pause_leaves_ages_spread_evenly),
        cmocka_unit_test(the_work_of_a_long_pause_is_bounded),
        cmocka_unit_test(loops_and_bursts_match_a_plain_count),
        cmocka_unit_test(a_particle_is_the_same_at_every_frame_rate),
        cmocka_unit_test(a_moving_emitter_leaves_an_even_trail_and_a_teleport_none),
        cmocka_unit_test(a_cone_of_no_spread_follows_its_axis),
        cmocka_unit_test(a_ball_is_filled_evenly),
        cmocka_unit_test(a_cone_is_filled_evenly),
        cmocka_unit_test(each_value_is_even_and_drawn_on_its_own),
        cmocka_unit_test(a_full_pool_drops_and_counts_births_and_leaves_the_living),
        cmocka_unit_test(random_numbers_keep_to_their_bounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
