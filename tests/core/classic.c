/* The textbook's three systems and its operations. */
#include "core/scene.h"

#include <mote/classic.h>

TEST(snow_falls_from_the_top_and_stays_in_its_box)
{
    mote_world *world = new_world();
    mote_effect *effect = mote_snow_create(V(-10, -10, -10), V(10, 10, 10), 5000, NULL);
    mote_instance snow = mote_play(world, effect, V(0, 0, 0));
    const double waits[] = {0.01, 3, 200, 86400};
    for (size_t k = 0; k < LENGTH(waits); k++) {
        run(world, waits[k], k < 2 ? 60 : 1 / waits[k]);
        crowd all = look_at(world, snow);
        assert_int_equal(all.count, 5000);
        size_t low = 0;
        for (size_t i = 0; i < all.count; i++) {
            mote_particle flake = all.at[i];
            assert_int_equal(flake.id, i);
            assert_vec(flake.position, 0, 0, 0, 10.001);
            assert_near(flake.velocity.x, -1.5, 1.5);
            assert_near(flake.velocity.y, -5, 5);
            assert_near(flake.position.y, 10 + flake.velocity.y * flake.age, 1e-3);
            low += flake.position.y < 0;
        }
        if (k > 0) assert_in_range(low, 1000, 3000);
    }
    mote_stop(world, snow);
    mote_world_update(world, 1e6);
    assert_false(mote_is_playing(world, snow));
    mote_effect_release(effect);
    mote_world_destroy(world);
}

TEST(the_firework_dies_after_two_seconds_and_can_be_reset)
{
    mote_world *world = new_world();
    mote_effect *effect = mote_firework_create(6000, NULL);
    mote_play_def def = mote_default_play_def();
    def.keep = true;
    mote_instance firework = mote_play_with(world, effect, &def);
    assert_true(mote_is_empty(world, firework) && mote_is_dead(world, firework));
    float reds[2];
    for (int round = 0; round < 2; round++) {
        run(world, 2, 60);
        crowd all = look_at(world, firework);
        assert_int_equal(all.count, 6000);
        for (size_t i = 0; i < all.count; i++) assert_near(LENGTH_OF(all.at[i].position), 200, 0.01);
        reds[round] = all.at[0].color.r;
        mote_world_update(world, 0.001);
        assert_true(mote_is_dead(world, firework) && !mote_is_empty(world, firework));
        mote_remove_dead(world, firework);
        assert_true(mote_is_empty(world, firework) && mote_reset(world, firework));
    }
    assert_true(reds[0] != reds[1]);
    mote_effect_release(effect);
    mote_world_destroy(world);
}

TEST(the_gun_fires_along_the_look_and_its_shots_last_a_second)
{
    mote_world *world = new_world();
    mote_effect *effect = mote_gun_create(NULL);
    mote_instance gun = mote_play(world, effect, V(50, 50, 50));
    run(world, 3, 60);
    mote_camera camera = mote_camera_look_at(V(1, 2, 3), V(4, 2, 7), 45, 640, 480);
    assert_true(mote_gun_fire(world, gun, &camera, V(0, -1, 0)));
    run(world, 1, 60);
    mote_particle shot = only_particle(world, gun);
    assert_vec(shot.position, 61, 1, 83, 1e-3);
    assert_vec(V(shot.color.r, shot.color.g, shot.color.b), 0, 1, 0, 0);
    mote_world_update(world, 0.001);
    assert_true(mote_is_dead(world, gun) && mote_is_playing(world, gun));

    assert_true(mote_reset(world, gun));
    assert_near(only_particle(world, gun).age, 0, 0);
    assert_false(mote_gun_fire(world, gun, &(mote_camera){0}, V(0, 0, 0)));
    mote_effect_release(effect);
    mote_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(snow_falls_from_the_top_and_stays_in_its_box),
        cmocka_unit_test(the_firework_dies_after_two_seconds_and_can_be_reset),
        cmocka_unit_test(the_gun_fires_along_the_look_and_its_shots_last_a_second),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
