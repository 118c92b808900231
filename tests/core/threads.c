/* A world on several threads must be the world on one: its particles, events, counts and draw lists. */
#include "core/scene.h"

/* A job system that does nothing until it is waited for, and then runs the tasks backward. */
typedef struct idler {
    mote_task *task;
    uint32_t count;
    void *task_context;
    size_t starts;
} idler;

static void *note_tasks(mote_task *task, uint32_t count, void *task_context, void *context)
{
    idler *jobs = context;
    assert_null(jobs->task);
    *jobs = (idler){task, count, task_context, jobs->starts + 1};
    return jobs;
}

static void run_noted_tasks(void *started, void *context)
{
    idler *jobs = context;
    assert_ptr_equal(started, jobs);
    while (jobs->count) jobs->task(--jobs->count, jobs->task_context);
    jobs->task = NULL;
}

static void assert_same_lists(const mote_draw_list *a, const mote_draw_list *b)
{
    assert_int_equal(a->batch_count, b->batch_count);
    assert_int_equal(a->style_count, b->style_count);
    assert_int_equal(a->sorted_count, b->sorted_count);
    for (size_t i = 0; i < a->batch_count; i++) {
        assert_int_equal(a->batches[i].count, b->batches[i].count);
        assert_int_equal(a->batches[i].stride, b->batches[i].stride);
        assert_int_equal(a->batches[i].style, b->batches[i].style);
        assert_int_equal(
            memcmp(a->batches[i].records, b->batches[i].records, a->batches[i].count * a->batches[i].stride),
            0);
    }
}

static void assert_same_worlds(mote_world *a, mote_world *b, mote_camera camera)
{
    mote_world_stats stats[2] = {mote_world_get_stats(a), mote_world_get_stats(b)};
    assert_int_equal(stats[0].particles, stats[1].particles);
    assert_int_equal(stats[0].instances, stats[1].instances);
    assert_int_equal(stats[0].dropped, stats[1].dropped);
    assert_int_equal(stats[0].evicted, stats[1].evicted);
    assert_int_equal(stats[0].events_lost, stats[1].events_lost);
    mote_events events[2] = {mote_world_events(a), mote_world_events(b)};
    assert_int_equal(events[0].count, events[1].count);
    if (events[0].count)
        assert_int_equal(memcmp(events[0].at, events[1].at, events[0].count * sizeof(mote_event)), 0);
    assert_same_lists(draw_with(a, camera), draw_with(b, camera));
}

typedef void staging(mote_world *world);

/* Returns the lone world's stats. The cameras see all, a part, and a part with no perspective. */
static mote_world_stats compare(mote_world_def def, staging *stage, int frames)
{
    idler jobs = {0};
    mote_world *worlds[3] = {mote_world_create(&def, NULL)};
    def.threads = 3;
    worlds[1] = mote_world_create(&def, NULL);
    def.threads = 8;
    def.jobs = (mote_jobs){note_tasks, run_noted_tasks, &jobs};
    worlds[2] = mote_world_create(&def, NULL);
    const mote_camera cameras[3] = {mote_camera_look_at(V(0, 5, 60), V(0, 0, 0), 60, 640, 480),
                                    mote_camera_look_at(V(0.5f, 1, 2), V(0, 1, 0), 30, 640, 480),
                                    mote_camera_pixels(640, 480)};
    for (int i = 0; i < 3; i++) stage(worlds[i]);
    for (int frame = 0; frame < frames; frame++) {
        for (int i = 0; i < 3; i++) assert_true(mote_world_update(worlds[i], frame % 2 ? 0.02 : 0.05));
        for (int i = 1; i < 3; i++) assert_same_worlds(worlds[0], worlds[i], cameras[frame % 3]);
    }
    mote_world_stats stats = mote_world_get_stats(worlds[0]);
    uint64_t hash = mote_world_hash(worlds[0]);
    for (int i = 1; i < 3; i++) assert_true(mote_world_hash(worlds[i]) == hash);
    assert_true(jobs.starts >= (size_t)frames);
    for (int i = 0; i < 3; i++) mote_world_destroy(worlds[i]);
    return stats;
}

static mote_emitter_def spray(double rate)
{
    mote_emitter_def def = steady(rate, 1);
    def.lifetime = (mote_range){0.05, 0.3};
    def.shape = (mote_shape){.type = MOTE_SHAPE_SPHERE, .radius = 1};
    def.velocity.spread = 180;
    def.velocity.speed = (mote_range){2, 9};
    def.size = EXACTLY(0.05);
    return def;
}

static void play_sparks(mote_world *world, double rate, int instances)
{
    const mote_force turbulence = mote_default_force(MOTE_FORCE_TURBULENCE, 5);
    const mote_collider ground = mote_default_collider(MOTE_COLLIDER_PLANE);
    const mote_sub_emitter subs[2] = {mote_default_sub_emitter(MOTE_TRIGGER_COLLISION, "dust"),
                                      mote_default_sub_emitter(MOTE_TRIGGER_DEATH, "dust")};
    mote_emitter_def defs[2] = {spray(rate), spray(0)};
    defs[0].forces = &turbulence;
    defs[0].force_count = 1;
    defs[0].collision =
        (mote_collision){MOTE_RESPONSE_BOUNCE, 0.5f, 0.2f, .colliders = &ground, .collider_count = 1};
    defs[0].report_collisions = defs[0].report_deaths = true;
    defs[0].sub_emitters = subs;
    defs[0].sub_emitter_count = 2;
    defs[0].look.facing = MOTE_FACING_VELOCITY;
    defs[1].name = "dust";
    defs[1].look.blend = MOTE_BLEND_ALPHA;
    mote_effect *effect = create(effect_of(defs, 2));
    for (int i = 0; i < instances; i++) mote_play(world, effect, V((float)(i % 7), 0, (float)(i % 3)));
    mote_effect_release(effect);
}

static void stage_large_emitters(mote_world *world)
{
    mote_emitter_def def = spray(5e5);
    def.look.blend = MOTE_BLEND_ALPHA;
    def.report_deaths = true;
    play(world, &def);
    def = spray(2e5);
    def.look.blend = MOTE_BLEND_ADDITIVE;
    def.spin = (mote_range){0, 90};
    def.max_particles = 20000;
    play(world, &def);
    play_sparks(world, 6e4, 1);
}

TEST(large_emitters_are_the_same_on_any_threads)
{
    mote_world_def def = mote_default_world_def();
    def.max_events = 9000;
    mote_world_stats stats = compare(def, stage_large_emitters, 9);
    assert_true(stats.particles > 100000 && stats.events_lost > 0 && stats.dropped > 0);
}

static void stage_small_instances(mote_world *world)
{
    for (int i = 0; i < 150; i++) {
        mote_emitter_def def = spray(100 + 10 * i);
        def.look.blend = (mote_blend)(i % 3);
        def.look.facing = i % 20 ? MOTE_FACING_CAMERA : MOTE_FACING_CROSS;
        def.look.sort = i % 9;
        def.trail.time = i == 77 ? 0.1 : 0;
        def.duration = i % 4 ? 10 : 0.03;
        def.loop = false;
        play(world, &def);
        if (i == 50) play_sparks(world, 500, 60);
        if (i == 100) play_sparks(world, 2e5, 1);
    }
}

TEST(many_small_instances_are_the_same_on_any_threads)
{
    mote_world_stats stats = compare(mote_default_world_def(), stage_small_instances, 12);
    assert_true(stats.instances > 150 && stats.instances < 211);
}

TEST(a_budget_is_spent_the_same_way_on_any_threads)
{
    mote_world_def def = mote_default_world_def();
    def.max_particles = 50000;
    mote_world_stats stats = compare(def, stage_large_emitters, 6);
    assert_true(stats.particles <= 50000 && stats.dropped > 50000);
}

TEST(a_world_with_threads_returns_all_its_memory)
{
    ledger book = {0};
    mote_world_def def = mote_default_world_def();
    def.allocator = ledger_allocator(&book);
    def.threads = 4;
    mote_world *world = mote_world_create(&def, NULL);
    play_sparks(world, 2000, 100);
    run(world, 0.3, 30);
    draw_from(world, V(0, 0, 30), V(0, 0, 0));
    assert_int_equal(mote_world_get_stats(world).bytes, book.bytes);
    mote_world_destroy(world);
    assert_int_equal(book.bytes, 0);
}

TEST(bad_threads_are_refused)
{
    mote_error error;
    mote_world_def def = mote_default_world_def();
    def.threads = MOTE_MAX_THREADS + 1;
    assert_null(mote_world_create(&def, &error));
    assert_string_equal(error.message, "threads: expected 1 to 64, not 65");
    def.threads = 2;
    def.jobs.start = note_tasks;
    assert_null(mote_world_create(&def, &error));
    assert_string_equal(error.message, "jobs: expected both start and finish, or neither");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(large_emitters_are_the_same_on_any_threads),
        cmocka_unit_test(many_small_instances_are_the_same_on_any_threads),
        cmocka_unit_test(a_budget_is_spent_the_same_way_on_any_threads),
        cmocka_unit_test(a_world_with_threads_returns_all_its_memory),
        cmocka_unit_test(bad_threads_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
