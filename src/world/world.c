/* Creating, clearing and destroying a world. */
#include "world/world.h"

#include "sim/workers.h"

#define WORLD_BYTES (sizeof(mote_world) + CACHE_LINE)

static void *allocate_counted(size_t size, void *context)
{
    mote_world *world = context;
    lock_acquire(&world->allocating);
    void *memory = world->host_allocator.allocate(size, world->host_allocator.context);
    if (memory) world->bytes += size;
    lock_release(&world->allocating);
    return memory;
}

static void free_counted(void *memory, size_t size, void *context)
{
    mote_world *world = context;
    lock_acquire(&world->allocating);
    world->bytes -= size;
    world->host_allocator.free(memory, size, world->host_allocator.context);
    lock_release(&world->allocating);
}

static bool check_def(const mote_world_def *def, mote_error *error)
{
    if (def->up != MOTE_Y_UP && def->up != MOTE_Z_UP)
        return FAIL(error, MOTE_ERROR_INVALID, "up: expected the Y or the Z axis");
    if (!mote_simd_name(def->simd)) return FAIL(error, MOTE_ERROR_INVALID, "simd: expected a mote_simd");
    if (!mote_simd_available(def->simd))
        return FAIL(error, MOTE_ERROR_UNSUPPORTED, "simd: this machine has no %s", mote_simd_name(def->simd));
    if (!(def->step >= 1e-4 && def->step <= 1))
        return FAIL(error, MOTE_ERROR_INVALID, "step: expected 0.0001 to 1 seconds, not %g", def->step);
    if (def->threads < 1 || def->threads > MOTE_MAX_THREADS)
        return FAIL(error, MOTE_ERROR_INVALID, "threads: expected 1 to %d, not %u", MOTE_MAX_THREADS,
                    (unsigned)def->threads);
    if (!def->jobs.start != !def->jobs.finish)
        return FAIL(error, MOTE_ERROR_INVALID, "jobs: expected both start and finish, or neither");
    if (!def->profiler.begin != !def->profiler.end)
        return FAIL(error, MOTE_ERROR_INVALID, "profiler: expected both begin and end, or neither");
    return def->max_steps > 0 || FAIL(error, MOTE_ERROR_INVALID, "max_steps: expected at least 1");
}

static bool start_workers(mote_world *world)
{
    mote_scheduler *scheduler = &world->scheduler;
    if (!scheduler->jobs.start)
        world->threads = mote_thread_pool_create(scheduler->workers - 1, &world->allocator, &scheduler->jobs,
                                                 world_error(world));
    return scheduler->jobs.start && mote_workers_create(&world->sim, scheduler);
}

mote_world *mote_world_create(const mote_world_def *def, mote_error *error)
{
    mote_clear_error(error);
    mote_world_def full = mote_default_world_def();
    if (!mote_read_def(&full, sizeof full, def, "mote_default_world_def", error) || !check_def(&full, error))
        return NULL;
    mote_allocator allocator = mote_choose_allocator(&full.allocator);
    void *memory = mote_allocate_zeroed(&allocator, WORLD_BYTES, error);
    if (!memory) return NULL;
    mote_world *world = next_cache_line(memory);
    world->memory = memory;
    world->host_allocator = allocator;
    world->allocator = world->list.allocator = (mote_allocator){allocate_counted, free_counted, world};
    world->pick_list.allocator = world->allocator;
    world->label_cache.atlas =
        (mote_atlas){.allocator = &world->allocator, .texture_allocator = &world->host_allocator};
    world->bytes = WORLD_BYTES;
    world->up = full.up;
    world->simd = full.simd;
    world->seed = full.seed;
    world->block_cache.allocator = &world->allocator;
    world->anchors.block_cache = world->sim.services.block_cache = &world->block_cache;
    world->sim.services.kernels = mote_kernels_choose(&world->simd);
    world->sim.step = to_ticks(full.step);
    world->sim.max_steps = full.max_steps;
    world->sim.max_events = full.max_events;
    world->sim.max_particles = full.max_particles;
    world->sim.swarm_from = full.swarm_from;
    world->profiler = full.profiler;
    world->sim.profiler = full.profiler.begin ? &world->profiler : NULL;
    world->sim.profiles_emitters = full.profiler.begin && full.profiler.per_emitter;
    world->scheduler = (mote_scheduler){full.threads, full.jobs, world->sim.profiler};
    if (full.threads == 1 || start_workers(world)) return world;
    if (error) *error = *world_error(world);
    mote_world_destroy(world);
    return NULL;
}

void mote_world_destroy(mote_world *world)
{
    if (!world) return;
    mote_world_clear(world);
    mote_workers_destroy(&world->sim);
    mote_thread_pool_destroy(world->threads);
    mote_free(&world->host_allocator, world->memory, WORLD_BYTES);
}

void mote_world_clear(mote_world *world)
{
    if (!world) return;
    while (world->instances.first) mote_world_end_instance(world, world->instances.first);
    while (world->sets.first)
        mote_billboard_set_destroy(world, ((mote_billboard_list *)world->sets.first)->handle);
    while (world->fields.first) mote_field_destroy(world, ((mote_world_field *)world->fields.first)->handle);
    mote_world_clear_labels(world);
    mote_handles_clear(&world->field_handles, &world->allocator);
    mote_handles_clear(&world->instance_handles, &world->allocator);
    mote_handles_clear(&world->transient_handles, &world->allocator);
    mote_handles_clear(&world->set_handles, &world->allocator);
    mote_colliders_free(&world->sim.environment.colliders, &world->allocator);
    mote_buffer_free(&world->held_events, &world->allocator);
    mote_world_trim(world);
}

void mote_world_trim(mote_world *world)
{
    if (!world) return;
    mote_list_free(&world->list);
    mote_list_free(&world->pick_list);
    mote_label_cache_free(&world->label_cache);
    mote_gather_scratch_free(&world->scratch, &world->allocator);
    mote_buffer_free(&world->spare_slots, &world->allocator);
    mote_buffer_free(&world->updating, &world->allocator);
    mote_buffer_free(&world->sorting, &world->allocator);
    mote_stats_table_free(&world->ended_stats, &world->allocator);
    mote_stats_table_free(&world->listed_stats, &world->allocator);
    mote_sim_trim(&world->sim);
    mote_block_cache_clear(&world->block_cache);
}

const mote_error *mote_world_error(const mote_world *world)
{
    static const mote_error no_world = {MOTE_ERROR_INVALID, "the world is NULL"};
    return world ? &world->sim.services.error : &no_world;
}
