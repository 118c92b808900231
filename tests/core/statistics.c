/* The counters of emitters, instances and effects, and the profiler's zones. */
#include "core/scene.h"

static mote_effect *named(const char *name, const mote_emitter_def *emitters, size_t count)
{
    mote_effect_def def = effect_of(emitters, count);
    def.name = name;
    return create(def);
}

TEST(counters_add_up_from_emitters_to_effects)
{
    mote_emitter_def emitters[2] = {steady(100, 2), steady(1000, 2)};
    emitters[1].max_particles = 600;
    mote_effect *fire = named("fire", emitters, 2), *smoke = named("smoke", emitters, 1);
    mote_world *world = new_world();
    const mote_instance first = mote_play(world, fire, V(0, 0, 0));
    mote_play(world, smoke, V(0, 0, 0));
    mote_play(world, fire, V(0, 0, 0));
    run(world, 1, 60);
    const mote_particle_stats small = mote_get_emitter_stats(world, first, 0),
                              large = mote_get_emitter_stats(world, first, 1),
                              whole = mote_get_instance_stats(world, first);
    assert_near(small.particles, 100, 1);
    assert_int_equal(small.dropped, 0);
    assert_int_equal(large.particles, 600);
    assert_near(large.dropped, 400, 1);
    assert_true(large.bytes > small.bytes && whole.bytes > small.bytes + large.bytes);
    assert_int_equal(whole.particles, small.particles + 600);
    assert_int_equal(mote_get_emitter_stats(world, first, 2).bytes, 0);

    mote_effect_stats rows[3] = {{0}};
    assert_int_equal(mote_world_get_effect_stats(world, NULL, 3), 2);
    assert_int_equal(mote_world_get_effect_stats(world, rows, 1), 2);
    assert_null(rows[1].effect);
    assert_int_equal(mote_world_get_effect_stats(world, rows, 3), 2);
    assert_ptr_equal(rows[0].effect, fire);
    assert_string_equal(rows[1].name, "smoke");
    assert_int_equal(rows[0].instances, 2);
    assert_int_equal(rows[0].total.bytes, 2 * whole.bytes);
    const mote_world_stats all = mote_world_get_stats(world);
    assert_int_equal(rows[0].total.particles + rows[1].total.particles, all.particles);
    assert_int_equal(rows[0].total.dropped, all.dropped);
    assert_true(rows[0].total.bytes + rows[1].total.bytes < all.bytes);
    mote_kill(world, first);
    assert_int_equal(mote_get_instance_stats(world, first).bytes, 0);
    mote_world_destroy(world);
    mote_effect_release(fire);
    mote_effect_release(smoke);
}

TEST(each_emitter_counts_its_quads_in_the_latest_list)
{
    mote_emitter_def emitters[4] = {steady(5000, 1), steady(20, 1), steady(20, 1), steady(20, 1)};
    for (int i = 0; i < 4; i++) emitters[i].velocity.min = emitters[i].velocity.max = V(1, 0, 0);
    emitters[2].look.facing = MOTE_FACING_RIBBON;
    emitters[3].trail.time = 0.2f;
    for (uint32_t threads = 1; threads <= 2; threads++) {
        mote_world_def settings = mote_default_world_def();
        settings.threads = threads;
        mote_world *world = mote_world_create(&settings, NULL);
        const mote_instance seen = play_effect(world, effect_of(emitters, 4), V(0, 0, 0)),
                            behind = play_effect(world, effect_of(emitters, 2), V(0, 0, 100));
        run(world, 0.9, 60);
        for (int list = 0; list < 2; list++) {
            const size_t quads = draw_from(world, V(0, 0, 10), V(0, 0, 0))->quad_count;
            assert_int_equal(mote_get_instance_stats(world, seen).quads, quads);
            assert_int_equal(mote_get_instance_stats(world, behind).quads, 0);
        }
        for (size_t i = 0; i < 2; i++)
            assert_int_equal(mote_get_emitter_stats(world, seen, i).quads,
                             mote_get_emitter_stats(world, seen, i).particles);
        assert_in_range(mote_get_emitter_stats(world, seen, 2).quads, 17, 20);
        assert_true(mote_get_emitter_stats(world, seen, 3).quads >
                    2 * mote_get_emitter_stats(world, seen, 3).particles);
        draw_from(world, V(0, 0, 90), V(0, 0, 100));
        assert_int_equal(mote_get_instance_stats(world, seen).quads, 0);
        assert_int_equal(mote_get_instance_stats(world, behind).quads, mote_particle_count(world, behind));
        mote_world_destroy(world);
    }
}

TEST(an_effects_losses_outlast_its_instances_and_the_effect)
{
    mote_world_def settings = mote_default_world_def();
    settings.max_particles = 100;
    mote_world *world = mote_world_create(&settings, NULL);
    ledger book = {0};
    mote_emitter_def puff = burst_of(70);
    puff.lifetime = EXACTLY(1);
    mote_effect_def def = effect_of(&puff, 1);
    def.name = "dust";
    def.allocator = ledger_allocator(&book);
    mote_effect *dust = create(def), *blast = named("blast", &puff, 1);
    mote_play(world, dust, V(0, 0, 0));
    mote_play(world, dust, V(0, 0, 0));
    assert_true(mote_world_update(world, 0.01));
    mote_play_def urgent = mote_default_play_def();
    urgent.priority = 1;
    mote_play_with(world, blast, &urgent);
    run(world, 5, 10);
    mote_effect_release(dust);
    assert_int_equal(book.bytes, 0);

    mote_effect_stats row;
    assert_int_equal(mote_world_get_effect_stats(world, &row, 1), 1);
    assert_string_equal(row.name, "dust");
    assert_int_equal(row.instances, 0);
    assert_int_equal(row.total.dropped, 40);
    assert_int_equal(row.total.evicted, 70);
    mote_world_clear(world);
    assert_int_equal(mote_world_get_effect_stats(world, NULL, 0), 0);
    mote_world_destroy(world);
    mote_effect_release(blast);
}

/* ---- The profiler ---- */

typedef struct zone_log {
    char text[1024]; /* as "name(children)" */
    uint64_t depth;
    int chunks, updates;
} zone_log;

static void append(zone_log *log, const char *text)
{
    strncat(log->text, text, sizeof log->text - 1 - strlen(log->text));
}

static uint64_t begin_zone(const mote_zone *zone, void *context)
{
    zone_log *log = context;
    assert_int_equal(zone->effect == NULL, MOTE_IS_NULL(zone->instance));
    append(log, zone->name);
    if (zone->effect) append(log, ": "), append(log, zone->effect_name);
    if (zone->emitter_name) {
        assert_string_equal(zone->emitter_name, mote_effect_emitter_name(zone->effect, zone->emitter));
        append(log, "."), append(log, zone->emitter_name);
    }
    append(log, "(");
    log->chunks += strcmp(zone->name, "Mote worker chunk") == 0;
    log->updates += strcmp(zone->name, "Mote effect update") == 0;
    return ++log->depth + (uintptr_t)zone->name + (uintptr_t)zone->effect;
}

static void end_zone(const mote_zone *zone, uint64_t begun, void *context)
{
    zone_log *log = context;
    assert_int_equal(begun, log->depth-- + (uintptr_t)zone->name + (uintptr_t)zone->effect);
    append(log, ")");
}

TEST(zones_nest_and_name_each_effect)
{
    zone_log log = {0};
    mote_world_def settings = mote_default_world_def();
    settings.profiler = (mote_profiler){.begin = begin_zone, .end = end_zone, .context = &log};
    mote_world *world = mote_world_create(&settings, NULL);
    const mote_emitter_def def = steady(10, 1);
    mote_effect *fire = named("fire", &def, 1);
    mote_play(world, fire, V(0, 0, 0));
    assert_true(mote_world_update(world, 0.5));
    assert_string_equal(log.text, "Mote effect seek: fire()Mote update(Mote effect update: fire())");
    log.text[0] = 0;
    draw_from(world, V(0, 0, 5), V(0, 0, 0));
    assert_string_equal(
        log.text,
        "Mote draw list(Mote list effects()Mote list billboards()Mote list labels()Mote list sort())");
    log.text[0] = 0;
    assert_null(mote_world_draw_list(world, NULL));
    assert_string_equal(log.text, "Mote draw list()");
    mote_world_destroy(world);
    mote_effect_release(fire);

    mote_error error;
    settings.profiler.end = NULL;
    assert_null(mote_world_create(&settings, &error));
    assert_contains(error.message, "profiler");
}

TEST(zones_for_each_emitter_change_nothing_that_is_drawn)
{
    mote_emitter_def defs[3] = {steady(100, 2), steady(10, 2), steady(10, 2)};
    defs[0].name = "smoke";
    defs[0].velocity.max = defs[1].velocity.max = V(1, 1, 1);
    defs[1].name = "sparks";
    defs[1].trail.time = 0.5;
    defs[2].name = "late";
    defs[2].delay = 5;
    mote_effect *fire = named("fire", defs, 3);
    zone_log log = {0};
    mote_world_def settings = mote_default_world_def();
    mote_world *worlds[2] = {mote_world_create(&settings, NULL)};
    settings.profiler = (mote_profiler){begin_zone, end_zone, &log, true};
    worlds[1] = mote_world_create(&settings, NULL);
    const mote_draw_list *lists[2];
    for (int i = 0; i < 2; i++) {
        mote_play(worlds[i], fire, V(0, 0, 0));
        assert_true(mote_world_update(worlds[i], 0.5));
        log.text[0] = 0;
        assert_true(mote_world_update(worlds[i], 0.5));
        lists[i] = draw_from(worlds[i], V(0, 0, 5), V(0, 0, 0));
    }
    assert_contains(log.text, "Mote effect update: fire(Mote emitter update: fire.smoke()"
                              "Mote emitter update: fire.sparks()");
    assert_contains(log.text,
                    "Mote list effects(Mote list emitter: fire.smoke()Mote list emitter: fire.sparks())");

    assert_true(lists[0]->quad_count > 110);
    assert_int_equal(lists[0]->batch_count, lists[1]->batch_count);
    for (size_t batch = 0; batch < lists[0]->batch_count; batch++) {
        assert_int_equal(lists[0]->batches[batch].count, lists[1]->batches[batch].count);
        for (size_t i = 0; i < lists[0]->batches[batch].count; i++) {
            const mote_record plain = mote_batch_record(&lists[0]->batches[batch], i),
                              profiled = mote_batch_record(&lists[1]->batches[batch], i);
            assert_true(plain.position.x == profiled.position.x && plain.position.z == profiled.position.z);
        }
    }
    for (int i = 0; i < 2; i++) mote_world_destroy(worlds[i]);
    mote_effect_release(fire);
}

static void *run_jobs_now(mote_task *task, uint32_t count, void *task_context, void *context)
{
    for (uint32_t i = 0; i < count; i++) task(i, task_context);
    return NULL;
}

static void finish_nothing(void *started, void *context)
{
}

TEST(workers_report_their_chunks_and_each_instance_once)
{
    zone_log log = {0};
    mote_world_def settings = mote_default_world_def();
    settings.profiler = (mote_profiler){.begin = begin_zone, .end = end_zone, .context = &log};
    settings.threads = 2;
    settings.jobs = (mote_jobs){run_jobs_now, finish_nothing, NULL};
    mote_world *world = mote_world_create(&settings, NULL);
    const mote_emitter_def def = steady(500, 1);
    for (int i = 0; i < 300; i++) play(world, &def);
    assert_true(mote_world_update(world, 0.5));
    assert_true(log.chunks >= 2);
    assert_int_equal(log.updates, 300);
    assert_int_equal(log.depth, 0);
    mote_world_destroy(world);
}

TEST(quads_are_those_of_the_latest_draw_list)
{
    mote_emitter_def emitters[3] = {steady(100, 2), steady(9000, 2), steady(10, 2)};
    emitters[1].max_particles = 9000;
    emitters[1].look.facing = MOTE_FACING_CROSS;
    emitters[1].look.planes = 2;
    emitters[1].look.blend = MOTE_BLEND_CUTOUT;
    emitters[2].velocity.min = emitters[2].velocity.max = V(1, 0, 0);
    emitters[2].trail.time = 0.5;
    mote_world *world = new_world();
    const mote_instance instance = play_effect(world, effect_of(emitters, 3), V(0, 0, 0));
    run(world, 0.9, 60);
    const mote_draw_list *list = draw_from(world, V(0, 0, 20), V(0, 0, 0));
    const mote_particle_stats sprites = mote_get_emitter_stats(world, instance, 0),
                              crosses = mote_get_emitter_stats(world, instance, 1),
                              trails = mote_get_emitter_stats(world, instance, 2);
    assert_int_equal(sprites.quads, sprites.particles);
    assert_int_equal(crosses.quads, 2 * crosses.particles);
    assert_true(trails.quads > 2 * trails.particles);
    assert_int_equal(mote_get_instance_stats(world, instance).quads, list->quad_count);
    draw_from(world, V(0, 0, 20), V(0, 0, 40));
    assert_int_equal(mote_get_instance_stats(world, instance).quads, 0);
    mote_world_destroy(world);
}

TEST(the_rows_of_ended_effects_do_not_grow_for_ever)
{
    mote_world *world = new_world();
    for (uint32_t i = 0; i < 3000; i++) {
        mote_emitter_def def = burst_of(2 + i % 7);
        def.max_particles = 1;
        def.lifetime = EXACTLY(1 + i);
        const mote_instance instance = play(world, &def);
        mote_world_update(world, 0.01);
        mote_kill(world, instance);
        assert_in_range(mote_world_get_effect_stats(world, NULL, 0), 1, 1024);
    }
    mote_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counters_add_up_from_emitters_to_effects),
        cmocka_unit_test(each_emitter_counts_its_quads_in_the_latest_list),
        cmocka_unit_test(an_effects_losses_outlast_its_instances_and_the_effect),
        cmocka_unit_test(zones_nest_and_name_each_effect),
        cmocka_unit_test(zones_for_each_emitter_change_nothing_that_is_drawn),
        cmocka_unit_test(workers_report_their_chunks_and_each_instance_once),
        cmocka_unit_test(quads_are_those_of_the_latest_draw_list),
        cmocka_unit_test(the_rows_of_ended_effects_do_not_grow_for_ever),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
