/* What a world works out once and keeps must follow all that the game then does. A world that has just been
 * restored has kept nothing, and draws every particle the long way. */
#include "core/scene.h"

static char saved[1 << 20];

static mote_effect *sprites(uint32_t seed)
{
    const mote_key sizes[] = {{seed % 7 == 6 ? 0.25f : 0, 1}, {1, 3}};
    const mote_color_key colors[] = {{0, {1, 0.8f, 0.2f, 1}}, {1, {0.5f, 0, 0, 0}}};
    const mote_force turbulence = mote_default_force(MOTE_FORCE_TURBULENCE, 5);
    const mote_collider ground = mote_default_collider(MOTE_COLLIDER_PLANE);
    mote_emitter_def def = steady(seed % 5 == 4 ? 900 : 30, 1);
    if (seed % 4) def.lifetime = (mote_range){0.05, 1};
    if (seed % 3 == 1) def.size = (mote_range){0.1, 0.3};
    def.velocity.spread = 90;
    def.velocity.speed = (mote_range){1, 9};
    def.acceleration.y = -9;
    def.size_over_life = (mote_curve){sizes, 2};
    def.color_over_life = (mote_color_curve){colors, 2};
    def.look.blend = seed % 2 ? MOTE_BLEND_ALPHA : MOTE_BLEND_ADDITIVE;
    if (seed % 3 == 2) {
        def.forces = &turbulence;
        def.force_count = 1;
        def.collision = (mote_collision){
            .response = MOTE_RESPONSE_BOUNCE, .bounce = 0.5f, .colliders = &ground, .collider_count = 1};
    }
    return new_effect(&def);
}

static void turn_green(const mote_particles *particles, void *context)
{
    for (size_t i = 0; i < particles->count; i++) particles->r[i] = 0;
}

static void meddle(mote_world *world, mote_instance instance, mote_effect *const effects[2], int how,
                   float amount)
{
    switch (how) {
    case 0: mote_move(world, instance, mote_transform_at(V(amount, 0, 0))); break;
    case 1: mote_teleport(world, instance, mote_transform_at(V(0, 0, amount > 1 ? -70 : 0))); break;
    case 2: mote_set_tint(world, instance, (mote_color){1, amount / 2, 1, 1}); break;
    case 3: mote_set_size_scale(world, instance, amount > 1.5f ? amount : 1); break;
    case 4: mote_add_particles(world, instance, 0, 40, amount > 1.5f ? turn_green : NULL, NULL); break;
    case 5: mote_world_shift_origin(world, (mote_dvec3){amount - 1, 0, 0}); break;
    case 6: mote_remove_dead(world, instance); break;
    case 7: mote_world_update(world, amount > 1.5f ? 17 : amount); break;
    case 8: mote_reset(world, instance); break;
    case 9: mote_set_paused(world, instance, amount > 1.7f); break;
    case 10: mote_world_swap_effect(world, effects[amount > 1], effects[amount <= 1]); break;
    case 11: mote_seek(world, instance, amount); break;
    default: break;
    }
}

static size_t assert_same_records(mote_world *world, mote_world *other)
{
    const mote_draw_list *list = draw_from(world, V(0, 1, 6), V(0, 0, 0)),
                         *wanted = draw_from(other, V(0, 1, 6), V(0, 0, 0));
    assert_int_equal(list->batch_count, wanted->batch_count);
    for (size_t i = 0; i < list->batch_count; i++) {
        const mote_batch *batch = &list->batches[i];
        assert_int_equal(batch->count * batch->stride, wanted->batches[i].count * wanted->batches[i].stride);
        assert_memory_equal(batch->records, wanted->batches[i].records, batch->count * batch->stride);
    }
    return list->quad_count;
}

TEST(a_world_draws_what_its_snapshot_does_and_no_particle_outlives_its_time)
{
    for (uint32_t seed = 0; seed < 12; seed++) {
        mote_effect *effects[2] = {sprites(seed), sprites(seed + 3)};
        mote_world *world = new_world(), *restored = new_world();
        mote_instance instances[3];
        for (int i = 0; i < 3; i++) instances[i] = mote_play(world, effects[0], V(i, 0.5f, 0));
        size_t drawn = 0;
        for (uint32_t frame = 0; frame < 400; frame++) {
            const mote_vec3 lots = mote_random_vec3(seed, frame, V(0, 0.25f, 0), V(80, 2, 1));
            /* A long run of frames ends with the steps, and the rest between them. */
            assert_true(mote_world_update(world, frame < 100 ? 1 / 60.0 : lots.z / 30));
            meddle(world, instances[frame % 3], effects, (int)lots.x, lots.y);
            size_t size = mote_world_save(world, effects, 2, saved, sizeof saved);
            assert_true(mote_world_restore(restored, effects, 2, saved, size));
            drawn += assert_same_records(world, restored);
            const crowd all = look_at(world, instances[0]);
            for (size_t i = 0; i < all.count; i++) assert_true(all.at[i].age <= all.at[i].lifetime + 1e-5f);
        }
        assert_true(drawn > 4000);
        mote_world_destroy(world);
        mote_world_destroy(restored);
        for (int i = 0; i < 2; i++) mote_effect_release(effects[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_world_draws_what_its_snapshot_does_and_no_particle_outlives_its_time)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
