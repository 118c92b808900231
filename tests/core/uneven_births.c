/* Random delays, jitter and frame rates, for an emitter's own births and for a sub-emitter's. */
#include "core/scene.h"

enum { PARENTS = 400 };

/* The times of an emitter's births, after `seconds` at `fps`. Its particles live for ever. */
static size_t birth_times(mote_effect_def def, size_t emitter, double seconds, double fps, double *times)
{
    mote_world *world = new_world();
    const mote_instance instance = play_effect(world, def, V(0, 0, 0));
    run(world, seconds, fps);
    const crowd all = look_at_emitter(world, instance, emitter);
    for (size_t i = 0; i < all.count; i++) times[i] = seconds - all.at[i].age;
    mote_world_destroy(world);
    return all.count;
}

/* The same for the children of `parents` particles. */
static size_t trigger_times(mote_sub_emitter sub, uint32_t parents, double seconds, double fps, double *times)
{
    mote_emitter_def defs[2] = {burst_of(parents), mote_default_emitter_def()};
    defs[0].sub_emitters = &sub;
    defs[0].sub_emitter_count = 1;
    defs[1].name = "child";
    return birth_times(effect_of(defs, 2), 1, seconds, fps, times);
}

static mote_sub_emitter along(float rate, uint32_t limit)
{
    mote_sub_emitter sub = mote_default_sub_emitter(MOTE_TRIGGER_ALONG, "child");
    sub.rate = rate;
    sub.limit = limit;
    return sub;
}

TEST(births_wait_for_the_next_frame_at_any_update_rate)
{
    static const double rates[] = {7, 60, 250};
    for (size_t r = 0; r < LENGTH(rates); r++) {
        double own[64], triggered[64];
        mote_emitter_def def = steady(25, MOTE_FOREVER);
        mote_sub_emitter sub = along(25, 0);
        def.spawn_fps = sub.spawn_fps = 10;
        /* By 0.95 s, the frames up to 0.9 s have had the births that were due by then. */
        assert_int_equal(birth_times(effect_of(&def, 1), 0, 0.95, rates[r], own), 23);
        assert_int_equal(trigger_times(sub, 1, 0.95, rates[r], triggered), 23);
        for (int k = 0; k < 23; k++) {
            const int frame = (2 * k + 4) / 5;
            assert_near(own[k], frame / 10.0, 1e-5);
            assert_near(triggered[k], frame / 10.0, 1e-5);
        }
    }
}

TEST(waiting_for_a_frame_loses_no_birth_at_the_end_of_the_duration)
{
    double times[64] = {0};
    mote_emitter_def def = steady(100, MOTE_FOREVER);
    def.duration = 0.145;
    def.spawn_fps = 10;
    def.delay = 0.075;
    assert_int_equal(birth_times(effect_of(&def, 1), 0, 1, 60, times), 15);
    for (int k = 0; k < 15; k++) assert_near(times[k], ceil(0.75 + k / 10.0) / 10, 1e-5);
}

TEST(interpolated_births_wait_for_their_frame_where_the_parent_was_when_they_were_due)
{
    mote_sub_emitter sub = along(40, 0);
    sub.spawn_fps = 10;
    sub.interpolate = true;
    mote_emitter_def defs[2] = {thrown(V(40, 0, 0)), mote_default_emitter_def()};
    defs[0].sub_emitters = &sub;
    defs[0].sub_emitter_count = 1;
    defs[1].name = "child";
    mote_world *world = new_world();
    const mote_instance instance = play_effect(world, effect_of(defs, 2), V(0, 0, 0));
    run(world, 0.55, 60);
    const crowd all = look_at_emitter(world, instance, 1);
    assert_int_equal(all.count, 21);
    for (int k = 0; k < 21; k++) {
        assert_near(all.at[k].position.x, k, 1e-4);
        assert_near(all.at[k].age, 0.55 - ceil(k / 4.0) / 10, 1e-5);
    }
    mote_world_destroy(world);
}

TEST(a_long_update_skips_the_births_that_short_ones_make)
{
    mote_emitter_def def = steady(3000, 0.25);
    def.spawn_fps = 7;
    def.rate_jitter = 1;
    mote_particle oldest[2];
    size_t counts[2];
    for (int i = 0; i < 2; i++) {
        mote_world *world = new_world();
        const mote_instance instance = play(world, &def);
        run(world, 5.05, i ? 0.1 : 60);
        counts[i] = mote_get_particles(world, instance, 0, &oldest[i], 1);
        mote_world_destroy(world);
    }
    assert_near(counts[0], 2 * 3000 / 7.0, 2);
    assert_int_equal(counts[0], counts[1]);
    assert_int_equal(oldest[0].id, oldest[1].id);
}

TEST(jitter_moves_each_birth_but_the_first_evenly_within_its_share)
{
    static double times[2][1100];
    mote_emitter_def def = steady(500, MOTE_FOREVER);
    mote_sub_emitter sub = along(500, 1000);
    def.rate_jitter = sub.rate_jitter = 0.6f;
    def.duration = 1.999;
    assert_int_equal(birth_times(effect_of(&def, 1), 0, 2.1, 60, times[0]), 1000);
    assert_int_equal(trigger_times(sub, 1, 2.1, 60, times[1]), 1000);
    for (int i = 0; i < 2; i++) {
        double squares = 0;
        for (int k = 0; k < 1000; k++) {
            const double moved = times[i][k] * 500 - k;
            assert_near(moved, 0, k ? 0.301 : 0.001);
            squares += moved * moved;
        }
        assert_near(sqrt(squares / 1000), 0.6 / sqrt(12), 0.01);
    }
}

static void assert_uniform(const double *times, double low, double high)
{
    double sum = 0, squares = 0;
    for (int i = 0; i < PARENTS; i++) {
        assert_near(times[i], (low + high) / 2, (high - low) / 2 + 1e-5);
        sum += times[i];
        squares += pow(times[i] - (low + high) / 2, 2);
    }
    assert_near(sum / PARENTS, (low + high) / 2, 0.05 * (high - low));
    assert_near(sqrt(squares / PARENTS), (high - low) / sqrt(12), 0.03 * (high - low));
}

TEST(each_parent_and_each_instance_has_its_own_random_delay)
{
    double times[PARENTS] = {0};
    mote_sub_emitter sub = along(10, 1);
    sub.delay = 0.2f;
    sub.random_delay = 0.5f;
    assert_int_equal(trigger_times(sub, PARENTS, 1, 60, times), PARENTS);
    assert_uniform(times, 0.2, 0.7);

    mote_emitter_def def = burst_of(1);
    def.delay = 0.2;
    def.random_delay = 0.5;
    mote_world *world = new_world();
    mote_instance instances[PARENTS];
    for (int i = 0; i < PARENTS; i++) instances[i] = play(world, &def);
    run(world, 1, 10);
    for (int i = 0; i < PARENTS; i++) times[i] = 1 - only_particle(world, instances[i]).age;
    assert_uniform(times, 0.2, 0.7);
    mote_world_destroy(world);
}

TEST(triggers_before_a_particles_birth_happen_at_its_birth)
{
    double times[16] = {0};
    mote_sub_emitter sub = along(10, 6);
    sub.delay = -0.35f;
    assert_int_equal(trigger_times(sub, 1, 1, 60, times), 6);
    for (int k = 0; k < 6; k++) assert_near(times[k], fmax(k / 10.0 - 0.35, 0), 1e-5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(births_wait_for_the_next_frame_at_any_update_rate),
        cmocka_unit_test(waiting_for_a_frame_loses_no_birth_at_the_end_of_the_duration),
        cmocka_unit_test(interpolated_births_wait_for_their_frame_where_the_parent_was_when_they_were_due),
        cmocka_unit_test(a_long_update_skips_the_births_that_short_ones_make),
        cmocka_unit_test(jitter_moves_each_birth_but_the_first_evenly_within_its_share),
        cmocka_unit_test(each_parent_and_each_instance_has_its_own_random_delay),
        cmocka_unit_test(triggers_before_a_particles_birth_happen_at_its_birth),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
