/* Where ribbons break and end, how wide they are, and how trails outlast their particles. */
#include "core/scene.h"

typedef struct strips {
    size_t pieces;
    double length, longest, least_x, most_x, least_y, narrowest, widest;
} strips;

static strips measure(mote_world *world)
{
    const mote_draw_list *list = draw_from(world, V(0, 0, 400), V(0, 0, 0));
    strips all = {.least_x = INFINITY, .most_x = -INFINITY, .least_y = INFINITY, .narrowest = INFINITY};
    for (size_t i = 0; i < list->quad_count; i++) {
        const mote_record r = record_at(list, i);
        if (list->styles[r.style].geometry != MOTE_GEOMETRY_STRIP) continue;
        const double length =
            length_of(r.position.x - r.tail.x, r.position.y - r.tail.y, r.position.z - r.tail.z);
        all = (strips){all.pieces + 1,
                       all.length + length,
                       fmax(all.longest, length),
                       fmin(all.least_x, fminf(r.position.x, r.tail.x)),
                       fmax(all.most_x, fmaxf(r.position.x, r.tail.x)),
                       fmin(all.least_y, fminf(r.position.y, r.tail.y)),
                       fmin(all.narrowest, fmin(LENGTH_OF(r.right), LENGTH_OF(r.tail_right))),
                       fmax(all.widest, fmax(LENGTH_OF(r.right), LENGTH_OF(r.tail_right)))};
    }
    return all;
}

static mote_emitter_def ribbon(double rate, double lifetime)
{
    mote_emitter_def def = steady(rate, lifetime);
    def.name = "ribbon";
    def.size = EXACTLY(0.1);
    def.look.facing = MOTE_FACING_RIBBON;
    return def;
}

/* Along X at 6 m/s. */
static void walk(mote_world *world, mote_instance instance, double from, int frames)
{
    for (int frame = 1; frame <= frames; frame++) {
        mote_move(world, instance, mote_transform_at(V((float)(from + frame * 0.1), 0, 0)));
        mote_world_update(world, 1.0 / 60);
    }
}

TEST(a_ribbon_after_sprites_is_the_same_on_two_threads)
{
    mote_emitter_def emitters[] = {burst_of(64), burst_of(64)};
    emitters[0].shape.type = emitters[1].shape.type = MOTE_SHAPE_SPHERE;
    emitters[1].look.facing = MOTE_FACING_RIBBON;
    mote_world_def def = mote_default_world_def();
    def.threads = 2;
    mote_world *world = mote_world_create(&def, NULL);
    play_effect(world, effect_of(emitters, 2), V(0, 0, 0));
    mote_world_update(world, 0.1);
    assert_int_equal(draw_from(world, V(0, 0, 10), V(0, 0, 0))->quad_count, 64 + 63);
    assert_int_equal(measure(world).pieces, 63);
    mote_world_destroy(world);
}

TEST(a_ribbon_breaks_wherever_its_emitter_went_without_emitting)
{
    enum { TELEPORT, PAUSE, RATE_SCALE, RATE_CURVE, WAYS };
    const mote_key on_and_off[] = {{0.25f, 1}, {0.25f, 0}, {0.75f, 0}, {0.75f, 1}};
    for (int way = 0; way < WAYS; way++) {
        mote_world *world = new_world();
        mote_emitter_def def = ribbon(60, 5);
        def.duration = 2;
        def.rate_over_time = (mote_curve){on_and_off, way == RATE_CURVE ? LENGTH(on_and_off) : 0};
        mote_instance instance = play(world, &def);
        walk(world, instance, 0, 30);
        mote_set_paused(world, instance, way == PAUSE);
        mote_set_rate_scale(world, instance, way != RATE_SCALE);
        if (way == TELEPORT)
            mote_teleport(world, instance, mote_transform_at(V(9, 0, 0)));
        else
            walk(world, instance, 3, 60);
        assert_true(measure(world).most_x < 3.01);
        mote_set_paused(world, instance, false);
        mote_set_rate_scale(world, instance, 1);
        walk(world, instance, 9, 20);
        const strips all = measure(world);
        assert_near(all.longest, 0.1, 1e-3);
        assert_near(all.length, 5, 0.21);
        mote_world_destroy(world);
    }
}

TEST(a_local_ribbon_goes_through_a_teleport_whole)
{
    mote_world *world = new_world();
    mote_emitter_def def = ribbon(10, 5);
    def.space = MOTE_SPACE_LOCAL;
    def.velocity.min.y = def.velocity.max.y = 1;
    mote_instance instance = play(world, &def);
    run(world, 1, 60);
    mote_teleport(world, instance, mote_transform_at(V(50, 0, 0)));
    run(world, 1, 60);
    assert_near(measure(world).length, 2, 1e-4);
    mote_world_destroy(world);
}

TEST(a_ribbon_does_not_span_a_wrap_or_a_respawn)
{
    const mote_outside ways[] = {MOTE_OUTSIDE_WRAP, MOTE_OUTSIDE_RESPAWN};
    for (size_t i = 0; i < LENGTH(ways); i++) {
        mote_world *world = new_world();
        mote_emitter_def def = ribbon(20, 5);
        def.velocity.min.x = def.velocity.max.x = 2;
        def.bounds = (mote_bounds){ways[i], {-1, -1, -1}, {1.05f, 1, 1}};
        play(world, &def);
        run(world, 0.8, 60);
        assert_near(measure(world).longest, 0.1, 1e-3);
        mote_world_destroy(world);
    }
}

TEST(each_parent_has_a_ribbon_of_its_own_that_reaches_it)
{
    mote_world *world = new_world();
    mote_sub_emitter along = mote_default_sub_emitter(MOTE_TRIGGER_ALONG, "ribbon");
    along.rate = 7;
    mote_emitter_def emitters[] = {burst_of(5), burst_of(5), ribbon(0, 1)};
    for (int i = 0; i < 2; i++) {
        emitters[i].position.x = 10 * (float)i;
        emitters[i].velocity.radial = EXACTLY(4);
        emitters[i].sub_emitters = &along;
        emitters[i].sub_emitter_count = 1;
    }
    play_effect(world, effect_of(emitters, LENGTH(emitters)), V(0, 0, 0));
    for (int frame = 1; frame < 60; frame++) {
        mote_world_update(world, 1.0 / 60);
        assert_near(measure(world).length, 10 * 4 * frame / 60.0, 1e-3);
    }
    mote_world_destroy(world);
}

TEST(parents_that_give_one_birth_each_share_a_ribbon)
{
    mote_world *world = new_world();
    const mote_sub_emitter death = mote_default_sub_emitter(MOTE_TRIGGER_DEATH, "ribbon");
    mote_emitter_def emitters[] = {steady(10, 0.01), ribbon(0, 5)};
    emitters[0].sub_emitters = &death;
    emitters[0].sub_emitter_count = 1;
    walk(world, play_effect(world, effect_of(emitters, 2), V(0, 0, 0)), 0, 60);
    assert_near(measure(world).length, 5.4, 1e-3);
    mote_world_destroy(world);
}

TEST(a_ribbon_reaches_its_emitter_while_that_emits)
{
    for (int by_distance = 0; by_distance < 2; by_distance++) {
        mote_world *world = new_world();
        mote_emitter_def def = ribbon(by_distance ? 0 : 4, 9);
        def.rate_over_distance = by_distance ? 1 / 1.5 : 0;
        def.shape = (mote_shape){.type = MOTE_SHAPE_LINE, .from = {2, 1, 0}, .to = {2, 1, 0}};
        mote_instance instance = play(world, &def);
        for (int frame = 0; frame < 50; frame++) {
            walk(world, instance, frame * 0.1, 1);
            const strips all = measure(world);
            assert_near(all.most_x, 2.1 + frame * 0.1, 1e-4);
            assert_near(all.least_y, 1, 1e-5);
        }
        mote_stop(world, instance);
        walk(world, instance, 5, 10);
        assert_true(measure(world).most_x < 7.01);
        mote_world_destroy(world);
    }
}

TEST(a_wide_ribbon_round_a_circle_is_even_at_any_rate_of_births)
{
    for (int rate = 60; rate <= 960; rate *= 2)
        for (int degrees = 7; degrees <= 28; degrees *= 2) {
            mote_world *world = new_world();
            mote_emitter_def def = ribbon(rate, 0.19);
            def.position.x = 1.1f;
            def.size = EXACTLY(1.2);
            def.look.normal = V(0, 0, 1);
            mote_instance instance = play(world, &def);
            for (int frame = 1; frame <= 30; frame++) {
                mote_move(world, instance,
                          (mote_transform){{0, 0, 0}, mote_quat_turn(V(0, 0, 1), (float)(degrees * frame)), 1});
                mote_world_update(world, 1.0 / 60);
                if (frame < 3) continue;
                const strips all = measure(world);
                assert_near(all.narrowest, 1.2, 0.04);
                assert_near(all.widest, 1.2, 0.04);
            }
            mote_world_destroy(world);
        }
}

static void kill_all(const mote_particles *p, void *context)
{
    (void)context;
    for (size_t i = 0; i < p->count; i++) p->alive[i] = false;
}

TEST(a_trail_drains_over_its_time_however_its_particle_ends)
{
    enum { AGE, COLLISION, BOUNDS, RULE, WAYS };
    mote_collider wall = mote_default_collider(MOTE_COLLIDER_PLANE);
    wall.position.x = 10;
    wall.normal = V(-1, 0, 0);
    for (int way = 0; way < WAYS; way++)
        for (int fps = 10; fps <= 1000; fps *= 10) {
            mote_world *world = new_world();
            mote_emitter_def def = thrown(V(10, 0, 0));
            def.trail.time = 0.5;
            if (way == AGE) def.lifetime = EXACTLY(1);
            if (way == COLLISION)
                def.collision = (mote_collision){MOTE_RESPONSE_DIE, .colliders = &wall, .collider_count = 1};
            if (way == BOUNDS) def.bounds = (mote_bounds){MOTE_OUTSIDE_KILL, {-1, -1, -1}, {10, 1, 1}};
            mote_instance instance = play(world, &def);
            run(world, 1, fps);
            if (way == RULE) mote_edit_particles(world, instance, 0, kill_all, NULL);
            for (int tenths = 1; tenths < 5; tenths++) {
                run(world, 0.1, fps);
                mote_remove_dead(world, instance);
                assert_int_equal(mote_particle_count(world, instance), 0);
                const strips all = measure(world);
                assert_near(all.least_x, 5 + tenths, 2e-3);
                assert_near(all.most_x, 10, 2e-3);
                assert_true(mote_is_playing(world, instance));
            }
            run(world, 0.101, fps);
            assert_false(mote_is_playing(world, instance));
            mote_world_destroy(world);
        }
}

TEST(a_draining_trail_is_the_same_after_a_seek_a_respawn_or_a_shift_of_origin)
{
    mote_world *world = new_world();
    mote_emitter_def def = thrown(V(10, 0, 0));
    def.trail.time = 0.5;
    def.lifetime = EXACTLY(1);
    mote_instance instance = play(world, &def);
    mote_seek(world, instance, 1.3);
    mote_world_shift_origin(world, (mote_dvec3){100, 0, 0});
    assert_near(measure(world).least_x, -92, 1e-3);
    assert_near(measure(world).length, 2, 1e-3);
    mote_kill(world, instance);

    def.lifetime = EXACTLY(9);
    def.bounds = (mote_bounds){MOTE_OUTSIDE_RESPAWN, {-1, -1, -1}, {10, 1, 1}};
    play(world, &def);
    run(world, 1.2, 60);
    assert_near(measure(world).length, 3 + 2, 1e-3);
    assert_true(measure(world).longest < 1);
    mote_world_destroy(world);
}

TEST(an_even_ribbon_spreads_over_its_particles_and_may_tile_by_them_on_its_own_clock)
{
    mote_emitter_def def = ribbon(10, 2);
    def.delay = 1;
    def.velocity.min = def.velocity.max = V(10, 0, 0);
    def.strip.even = def.strip.own_clock = true;
    def.strip.tiling = MOTE_TILE_BY_PARTICLE;
    def.strip.tile = 2;
    def.look.sort = false;
    def.look.flipbook = (mote_flipbook){.columns = 16, .rows = 1, .fps = 10, .loop = true};
    mote_world *world = new_world();
    play(world, &def);
    mote_world_update(world, 1.45);
    const mote_draw_list *list = draw_from(world, V(0, 0, 400), V(0, 0, 0));
    assert_int_equal(list->quad_count, 4);
    for (size_t i = 0; i < 4; i++) {
        const mote_record segment = record_at(list, i);
        const double newer = 3 - (double)i; /* particles that are newer than its top */
        assert_near(segment.position.x, newer + 0.5, 1e-3);
        assert_near(segment.uv[1] / 65535.0, newer / 4, 1e-3);
        assert_near(segment.tile[0], newer / 2, 1e-5);
        assert_near(segment.age, 0.45, 1e-4);
        assert_near(segment.tail_life / 65535.0, 0.45 / 2, 1e-3);
        assert_int_equal(segment.pose.cell, 4);
    }
    mote_world_destroy(world);
}

static void assert_ribbons_are_tinted(float from, float to)
{
    mote_emitter_def emitters[] = {burst_of(100), ribbon(0, 2)};
    mote_sub_emitter along = mote_default_sub_emitter(MOTE_TRIGGER_ALONG, "ribbon");
    emitters[0].sub_emitters = &along;
    emitters[0].sub_emitter_count = 1;
    emitters[0].velocity.min = emitters[0].velocity.max = V(10, 0, 0);
    emitters[0].look.facing = MOTE_FACING_NONE;
    emitters[1].strip.color.min.r = from;
    emitters[1].strip.color.max.r = to;
    mote_world *world = new_world();
    play_effect(world, effect_of(emitters, 2), V(0, 0, 0));
    mote_world_update(world, 0.15);
    const mote_draw_list *list = draw_from(world, V(0, 0, 400), V(0, 0, 0));
    assert_int_equal(list->quad_count, 200);
    double sum = 0;
    for (size_t i = 0; i < 200; i++) {
        const mote_record segment = record_at(list, i);
        assert_true(segment.color[0] == segment.tail_color[0] && segment.color[0] >= 127 &&
                    segment.color[1] == 255);
        sum += segment.color[0];
    }
    assert_near(sum / 200, 255 * 0.75, 12);
    mote_world_destroy(world);
}

TEST(each_ribbon_takes_one_random_colour)
{
    assert_ribbons_are_tinted(0.5f, 1);
    assert_ribbons_are_tinted(1, 0.5f);
}

static void compare_with_a_gap(double rate)
{
    mote_world *worlds[2];
    const mote_draw_list *lists[2];
    for (int i = 0; i < 2; i++) {
        mote_emitter_def def = ribbon(rate, 2);
        def.velocity.speed = (mote_range){5, 6};
        def.velocity.spread = 10;
        def.strip.even = true;
        def.strip.color.min = (mote_color){0.2f, 0.4f, 0.6f, 0.8f};
        def.look.gap = (float)i * 1000;
        def.look.sort = false;
        play(worlds[i] = new_world(), &def);
        run(worlds[i], 2.5, 30);
        lists[i] = draw_from(worlds[i], V(0, 0, 400), V(0, 0, 0));
        assert_near((double)lists[i]->quad_count, 2 * rate - 1, 1);
    }
    assert_int_equal(lists[0]->quad_count, lists[1]->quad_count);
    for (size_t i = 0; i < lists[0]->quad_count; i++) {
        const mote_record plain = record_at(lists[0], i), general = record_at(lists[1], i);
        assert_memory_equal(&plain.position, &general.position, sizeof plain.position);
        assert_memory_equal(&plain.right, &general.right,
                            offsetof(mote_record, tail_color) - offsetof(mote_record, right));
        for (int k = 0; k < 4; k++) assert_near(plain.color[k], general.color[k], 1);
    }
    for (int i = 0; i < 2; i++) mote_world_destroy(worlds[i]);
}

TEST(an_even_ribbon_is_the_same_with_a_gap_that_never_breaks_it)
{
    compare_with_a_gap(20);
    compare_with_a_gap(200); /* several blocks */
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_even_ribbon_is_the_same_with_a_gap_that_never_breaks_it),
        cmocka_unit_test(each_ribbon_takes_one_random_colour),
        cmocka_unit_test(an_even_ribbon_spreads_over_its_particles_and_may_tile_by_them_on_its_own_clock),
        cmocka_unit_test(a_ribbon_after_sprites_is_the_same_on_two_threads),
        cmocka_unit_test(a_ribbon_breaks_wherever_its_emitter_went_without_emitting),
        cmocka_unit_test(a_local_ribbon_goes_through_a_teleport_whole),
        cmocka_unit_test(a_ribbon_does_not_span_a_wrap_or_a_respawn),
        cmocka_unit_test(each_parent_has_a_ribbon_of_its_own_that_reaches_it),
        cmocka_unit_test(parents_that_give_one_birth_each_share_a_ribbon),
        cmocka_unit_test(a_ribbon_reaches_its_emitter_while_that_emits),
        cmocka_unit_test(a_wide_ribbon_round_a_circle_is_even_at_any_rate_of_births),
        cmocka_unit_test(a_trail_drains_over_its_time_however_its_particle_ends),
        cmocka_unit_test(a_draining_trail_is_the_same_after_a_seek_a_respawn_or_a_shift_of_origin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
