#include "world/world.h"

#include "draw/subjects.h"
#include "sim/hands.h"
#include "sim/sampling.h"

#define WORLD_BYTES (sizeof(mote_world) + CACHE_LINE)

static void *allocate_counted(size_t size, void *context)
{
    mote_world *world = context;
    lock_take(&world->allocating);
    void *memory = world->host_allocator.allocate(size, world->host_allocator.context);
    if (memory) world->bytes += size;
    lock_give(&world->allocating);
    return memory;
}

static void free_counted(void *memory, size_t size, void *context)
{
    mote_world *world = context;
    lock_take(&world->allocating);
    world->bytes -= size;
    world->host_allocator.free(memory, size, world->host_allocator.context);
    lock_give(&world->allocating);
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
    return def->max_steps > 0 || FAIL(error, MOTE_ERROR_INVALID, "max_steps: expected at least 1");
}

static bool hire_crew(mote_world *world)
{
    mote_crew *crew = &world->crew;
    if (!crew->jobs.start)
        world->threads =
            mote_threads_create(crew->hands - 1, &world->allocator, &crew->jobs, world_error(world));
    return crew->jobs.start && mote_hands_create(&world->sim, crew);
}

mote_world *mote_world_create(const mote_world_def *def, mote_error *error)
{
    mote_clear_error(error);
    mote_world_def whole = mote_default_world_def();
    if (!mote_read_def(&whole, sizeof whole, def, "mote_default_world_def", error) || !check_def(&whole, error))
        return NULL;
    mote_allocator allocator = mote_choose_allocator(&whole.allocator);
    void *memory = mote_allocate_zeroed(&allocator, WORLD_BYTES, error);
    if (!memory) return NULL;
    mote_world *world = next_cache_line(memory);
    world->memory = memory;
    world->host_allocator = allocator;
    world->allocator = world->list.allocator = (mote_allocator){allocate_counted, free_counted, world};
    world->pick_list.allocator = world->allocator;
    world->signage.atlas =
        (mote_atlas){.allocator = &world->allocator, .texture_allocator = &world->host_allocator};
    world->bytes = WORLD_BYTES;
    world->up = whole.up;
    world->simd = whole.simd;
    world->seed = whole.seed;
    world->recycler.allocator = &world->allocator;
    world->sim.services.recycler = &world->recycler;
    world->sim.services.kernels = mote_kernels_choose(&world->simd);
    world->sim.step = to_ticks(whole.step);
    world->sim.max_steps = whole.max_steps;
    world->sim.max_events = whole.max_events;
    world->sim.instances = &world->instances;
    world->sim.max_particles = whole.max_particles;
    world->sim.swarm_from = whole.swarm_from;
    world->crew = (mote_crew){whole.threads, whole.jobs};
    if (whole.threads == 1 || hire_crew(world)) return world;
    if (error) *error = *world_error(world);
    mote_world_destroy(world);
    return NULL;
}

void mote_world_destroy(mote_world *world)
{
    if (!world) return;
    mote_world_clear(world);
    mote_hands_destroy(&world->sim);
    mote_threads_destroy(world->threads);
    mote_free(&world->host_allocator, world->memory, WORLD_BYTES);
}

bool mote_world_update(mote_world *world, double seconds)
{
    if (!world) return false;
    if (!(seconds >= 0 && seconds <= MOTE_MAX_SECONDS))
        return FAIL(world_error(world), MOTE_ERROR_INVALID, "expected an update of 0 to %d seconds, not %g",
                    MOTE_MAX_SECONDS, seconds);
    mote_ticks ticks = to_ticks(seconds);
    if (world->now + ticks > LAST_TICK)
        return FAIL(world_error(world), MOTE_ERROR_LIMIT, "the world has run for its limit of %g seconds",
                    to_seconds(LAST_TICK));
    world->now += ticks;
    world->sim.starved = false;
    world->sim.events.size = 0;
    mote_list_empty(&world->list);
    mote_world_update_instances(world, ticks);
    mote_world_age_labels(world);
    return !world->sim.starved;
}

void mote_world_clear(mote_world *world)
{
    if (!world) return;
    while (world->instances.first) mote_world_end_instance(world, world->instances.first);
    while (world->sets.first) mote_world_end_set(world, world->sets.first);
    while (world->fields.first) mote_field_destroy(world, ((mote_plot *)world->fields.first)->handle);
    mote_world_clear_labels(world);
    mote_handles_clear(&world->field_handles, &world->allocator);
    mote_handles_clear(&world->instance_handles, &world->allocator);
    mote_handles_clear(&world->set_handles, &world->allocator);
    mote_buffer_free(&world->sim.surroundings.solids, &world->allocator);
    mote_world_trim(world);
}

void mote_world_trim(mote_world *world)
{
    if (!world) return;
    mote_list_free(&world->list);
    mote_list_free(&world->pick_list);
    mote_signage_free(&world->signage);
    mote_draw_scratch_free(&world->scratch, &world->allocator);
    mote_buffer_free(&world->sim.orders, &world->allocator);
    mote_buffer_free(&world->spare_slots, &world->allocator);
    mote_buffer_free(&world->sim.events, &world->allocator);
    mote_buffer_free(&world->updating, &world->allocator);
    mote_hands_trim(&world->sim);
    mote_recycler_empty(&world->recycler);
}

const mote_error *mote_world_error(const mote_world *world)
{
    static const mote_error no_world = {MOTE_ERROR_INVALID, "the world is NULL"};
    return world ? &world->sim.services.error : &no_world;
}

mote_events mote_world_events(const mote_world *world)
{
    return world ? (mote_events){world->sim.events.data, world->sim.events.size / sizeof(mote_event)}
                 : (mote_events){0};
}

size_t mote_world_particle_count(const mote_world *world)
{
    return world ? world->sim.particles + world->sim.swarming : 0;
}

mote_world_stats mote_world_get_stats(const mote_world *world)
{
    if (!world) return (mote_world_stats){0};
    mote_world_stats stats = {.time = to_seconds(world->now),
                              .dropped = world->sim.dropped,
                              .evicted = world->sim.evicted,
                              .events_lost = world->sim.events_lost,
                              .particles = mote_world_particle_count(world),
                              .swarming = world->sim.swarming,
                              .instances = world->instances.count,
                              .bytes = world->bytes,
                              .simd = world->simd};
    for (const mote_playing *playing = world->instances.first; playing; playing = playing->link.next) {
        stats.billboards += playing->effect->shown_count;
        stats.dozing += playing->dozing;
    }
    for (const mote_set *set = world->sets.first; set; set = set->link.next) stats.billboards += set->count;
    for (const mote_plot *plot = world->fields.first; plot; plot = plot->link.next) {
        stats.billboards += plot->stand.count;
        stats.bytes += mote_stand_bytes(&plot->stand);
    }
    return stats;
}

/* FNV-1a over words, with a shift so that high bits reach low ones. */
static void hash_particle(const mote_particle *particle, void *context)
{
    uint32_t words[offsetof(mote_particle, reserved) / sizeof(uint32_t)];
    memcpy(words, particle, sizeof words);
    uint64_t *hash = context;
    for (size_t i = 0; i < COUNT_OF(words); i++)
        *hash = (*hash ^ *hash >> 32 ^ words[i]) * UINT64_C(0x100000001b3);
}

uint64_t mote_world_hash(const mote_world *world)
{
    uint64_t hash = UINT64_C(0xcbf29ce484222325);
    for (const mote_playing *playing = world ? world->instances.first : NULL; playing;
         playing = playing->link.next)
        for (size_t i = 0; i < playing->stream_count; i++)
            mote_world_visit(world, playing, &playing->streams[i], SIZE_MAX, hash_particle, &hash);
    return hash;
}

static mote_draft draft_for(mote_world *world, mote_list *list)
{
    return (mote_draft){.list = list,
                        .time = to_seconds(world->now),
                        .up = world->up,
                        .wind = world->sim.surroundings.wind,
                        .kernels = world->sim.services.kernels,
                        .sample = &world->sim.sample,
                        .crew = world->sim.services.crew,
                        .sim = &world->sim,
                        .scratch = &world->scratch,
                        .allocator = &world->allocator,
                        .error = world_error(world)};
}

static bool fill_list(mote_world *world, const mote_camera *camera, const mote_draw_def *def, mote_list *list)
{
    mote_draft draft = draft_for(world, list);
    if (!mote_draft_begin(&draft, camera, def)) return false;
    size_t instance_labels = 0;
    for (const mote_playing *playing = world->instances.first; playing; playing = playing->link.next) {
        const mote_playing *next = playing->link.next;
        if (next && !draft.crew) prefetch_for_drawing(&draft, playing, next);
        if (!mote_draw_playing(&draft, playing)) return false;
        instance_labels += playing->effect->label_count;
    }
    for (const mote_set *set = world->sets.first; set; set = set->link.next)
        if (!mote_draw_set(&draft, set)) return false;
    for (const mote_plot *plot = world->fields.first; plot; plot = plot->link.next) {
        mote_site site = site_at(&draft, plot->origin, &plot->stand);
        site.field = plot->handle;
        if (!mote_draw_site(&draft, &site)) return false;
    }
    return mote_world_draw_labels(world, &draft, instance_labels > 0) && mote_draft_finish(&draft);
}

bool mote_world_fill_draw_list_with(mote_world *world, const mote_camera *camera, const mote_draw_def *def,
                                    mote_draw_list *list)
{
    if (!list) return world && FAIL(world_error(world), MOTE_ERROR_INVALID, "the draw list is NULL");
    if (world && fill_list(world, camera, def, (mote_list *)list)) return true;
    mote_list_empty((mote_list *)list);
    return false;
}

bool mote_world_fill_draw_list(mote_world *world, const mote_camera *camera, mote_draw_list *list)
{
    return mote_world_fill_draw_list_with(world, camera, NULL, list);
}

const mote_draw_list *mote_world_draw_list_with(mote_world *world, const mote_camera *camera,
                                                const mote_draw_def *def)
{
    return world && mote_world_fill_draw_list_with(world, camera, def, &world->list.shown) ? &world->list.shown
                                                                                           : NULL;
}

const mote_draw_list *mote_world_draw_list(mote_world *world, const mote_camera *camera)
{
    return mote_world_draw_list_with(world, camera, NULL);
}

static bool pick_all(const mote_world *world, mote_picker *picker)
{
    for (const mote_playing *playing = world->instances.first; playing; playing = playing->link.next)
        if (!mote_pick_playing(picker, playing)) return false;
    for (const mote_set *set = world->sets.first; set; set = set->link.next)
        if (!mote_pick_set(picker, set)) return false;
    for (const mote_plot *plot = world->fields.first; plot; plot = plot->link.next) {
        mote_site site = site_at(picker->draft, plot->origin, &plot->stand);
        site.field = plot->handle;
        if (!mote_pick_site(picker, &site)) return false;
    }
    return true;
}

bool mote_world_pick(mote_world *world, const mote_camera *camera, mote_ray ray, float reach, mote_pick *pick)
{
    if (pick) *pick = (mote_pick){0};
    if (!world) return false;
    mote_error *error = world_error(world);
    if (!pick) return FAIL(error, MOTE_ERROR_INVALID, "the pick is NULL");
    mote_draft draft = draft_for(world, &world->pick_list);
    if (!mote_draft_begin(&draft, camera, NULL)) return false;
    if (!dvec_within_limit(ray.origin) || !vec_within_limit(ray.direction) || vec_is_zero(ray.direction))
        return FAIL(error, MOTE_ERROR_INVALID, "expected a ray with a finite origin and a direction");
    if (!(reach >= 0)) return FAIL(error, MOTE_ERROR_INVALID, "expected a reach of 0 or more, not %g", reach);
    mote_picker picker = mote_picker_begin(&draft, ray, reach);
    bool done = pick_all(world, &picker);
    mote_list_empty(&world->pick_list);
    if (done && picker.nearest.hit) *pick = picker.nearest;
    return done;
}
