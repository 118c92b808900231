/* One update of a world. Workers share runs of small instances, and the particles of each large one. */
#include "world/world.h"

#include "sim/broad_phase.h"
#include "sim/events.h"
#include "sim/workers.h"
#include "world/update_prefetch.h"
#include "sim/zones.h"

/* In particles: an emitter's fixed cost, and the cost from which an instance is updated on its own. */
enum { EMITTER_WEIGHT = 256, LARGE_INSTANCE = 4 * PARTICLES_PER_CHUNK };

/* In instances. A hint is stored, since following the list that far would stall on each link. */
enum { PREFETCH_DISTANCE = 5 };

typedef struct queued_instance {
    size_t weight_before; /* first, for mote_weighted_items */
    mote_effect_instance *instance;
} queued_instance;

typedef struct instance_queue {
    mote_world *world;
    mote_ticks ticks;
    mote_weighted_items work;
} instance_queue;

/* Sets whether the instance sleeps and how much it is thinned, from where the viewer is. */
static void update_lod(const mote_world *world, mote_effect_instance *instance)
{
    instance->sleeping = false;
    instance->detail = 1;
    if (!world->sim.environment.has_viewer || instance->essential) return;
    const mote_detail *detail = &instance->effect->detail;
    if (detail->radius == 0 && detail->thin_to == 0) return;
    const mote_frustum *frustum = &world->viewer_frustum;
    mote_vec3 from_eye = vec_between(world->sim.environment.viewer, instance->target.position);
    /* The instance may have left particles anywhere along its move. */
    float radius = detail->radius * instance->target.scale +
                   vec_length(vec_between(instance->transform.position, instance->target.position));
    /* Events would come late, and a moving collider would pass between two updates. */
    instance->sleeping = detail->radius > 0 && !instance->reports &&
                         !frustum_touches(frustum, vec_add(frustum->eye, from_eye), radius) &&
                         !(instance->hits_world && mote_colliders_move_near(&world->sim.environment.colliders,
                                                                            instance->target.position, radius));
    float distance = detail->thin_to > 0 ? vec_length(from_eye) : 0;
    /* An effect with a point, such as a beam, reaches there and may be anywhere between. */
    for (size_t i = 0; i < instance->effect->parameter_count; i++) {
        const mote_parameter_value *value = &instance->parameters[i];
        if (!value->is_set) continue;
        instance->sleeping = false;
        distance =
            min_float(distance, vec_length(vec_between(world->sim.environment.viewer, value->next_point)));
    }
    if (detail->thin_to > 0)
        instance->detail = clamp_float((detail->thin_to - distance / instance->target.scale) /
                                           (detail->thin_to - detail->thin_from),
                                       0, 1);
}

static void update_profiled(mote_effect_instance *instance, mote_sim *sim, mote_ticks ticks)
{
    const mote_profiler *profiler = sim->profiler;
    const mote_zone zone = instance_zone(instance, "Mote effect update");
    const uint64_t begun = profiler->begin(&zone, profiler->context);
    mote_instance_update(instance, sim, ticks);
    profiler->end(&zone, begun, profiler->context);
}

/* `sim` is the world's, or a worker's copy. */
FORCE_INLINE void update_instance(const mote_world *world, mote_effect_instance *instance, mote_sim *sim,
                                  mote_ticks ticks)
{
    update_lod(world, instance);
    if (sim->profiler)
        update_profiled(instance, sim, ticks);
    else
        mote_instance_update(instance, sim, ticks);
}

static size_t instance_weight(const mote_effect_instance *instance)
{
    size_t weight = 0;
    for (size_t i = 0; i < instance->emitter_count; i++) {
        const mote_emitter_instance *emitter = &instance->emitters[i];
        weight +=
            EMITTER_WEIGHT + (emitter->pool.capacity ? emitter->pool.count : emitter->compiled->expected_count);
    }
    return weight;
}

static void update_chunk(mote_sim *worker, size_t chunk, void *context)
{
    const instance_queue *queue = context;
    const queued_instance *all = queue->work.items;
    size_t end = mote_weighted_chunk_start(&queue->work, chunk + 1);
    for (size_t i = mote_weighted_chunk_start(&queue->work, chunk); i < end; i++) {
        if (i + PREFETCH_DISTANCE < end) prefetch_instance((uintptr_t)all[i + PREFETCH_DISTANCE].instance);
        if (i + 3 < end) prefetch_emitter_headers(all[i + 3].instance);
        if (i + 2 < end) prefetch_busy_emitters(all[i + 2].instance, queue->ticks);
        if (i + 1 < end) prefetch_columns_to_update(all[i + 1].instance, queue->ticks);
        update_instance(queue->world, all[i].instance, worker, queue->ticks);
    }
}

static void update_queued(instance_queue *queue)
{
    mote_world *world = queue->world;
    const queued_instance *all = world->updating.data;
    size_t count = world->updating.size / sizeof *all, weight = queue->work.weight;
    if (count == 0) return;
    queue->work = (mote_weighted_items){all, count, sizeof *all, weight,
                                        chunk_count(&world->scheduler, weight, PARTICLES_PER_CHUNK)};
    mote_sim_parallel_for(&world->sim, queue->work.chunks, update_chunk, queue);
    for (size_t i = 0; i < count; i++)
        if (mote_instance_is_finished(all[i].instance)) mote_world_end_instance(world, all[i].instance);
    world->updating.size = queue->work.weight = 0;
}

/* False if the instance has to be updated on its own. */
static bool enqueue(instance_queue *queue, mote_effect_instance *instance)
{
    size_t weight = instance_weight(instance);
    if (weight == 0 || weight >= LARGE_INSTANCE) return false;
    queued_instance *queued = sim_push(&queue->world->sim, &queue->world->updating, sizeof *queued);
    if (!queued) return false;
    *queued = (queued_instance){queue->work.weight, instance};
    queue->work.weight += weight;
    return true;
}

static void set_prefetch_hint(mote_effect_instance *instance)
{
    mote_effect_instance *earlier = instance;
    for (int i = 0; i < PREFETCH_DISTANCE && earlier; i++) earlier = earlier->link.previous;
    if (earlier) earlier->prefetch_hint = (uintptr_t)instance;
}

static void update_instances(mote_world *world, mote_ticks ticks)
{
    mote_sim *sim = &world->sim;
    /* Under a budget, each instance's room depends on those before it, so they update in order. */
    bool capped = sim->max_particles < SIZE_MAX, queues = sim->workers && !capped;
    sim->lowest_priority = INT64_MAX;
    if (capped)
        EACH_INSTANCE(instance, &world->instances)
            if (instance->priority < sim->lowest_priority) sim->lowest_priority = instance->priority;

    instance_queue queue = {world, ticks, {0}};
    for (mote_effect_instance *instance = world->instances.first, *next; instance; instance = next) {
        next = instance->link.next;
        if (instance->prefetch_hint) prefetch_instance(instance->prefetch_hint);
        set_prefetch_hint(instance);
        if (queues && enqueue(&queue, instance)) continue;
        if (queues) update_queued(&queue);
        const mote_effect_instance *second = next ? next->link.next : NULL;
        if (second && second->link.next) prefetch_emitter_headers(second->link.next);
        if (second) prefetch_busy_emitters(second, ticks);
        if (next) prefetch_columns_to_update(next, ticks);
        update_instance(world, instance, sim, ticks);
        eviction_track_updated(sim, instance);
        if (mote_instance_is_finished(instance)) mote_world_end_instance(world, instance);
    }
    update_queued(&queue);
}

static size_t event_count(const mote_buffer *events)
{
    return events->size / sizeof(mote_event);
}

mote_events mote_world_events(const mote_world *world)
{
    return world ? (mote_events){world->sim.events.data, event_count(&world->sim.events)} : (mote_events){0};
}

/* Replaces the last update's events by the held ones that now fall due. */
static void begin_events(mote_world *world)
{
    mote_sim *sim = &world->sim;
    mote_event *held = world->held_events.data;
    size_t kept = 0;
    sim->events.size = 0;
    for (size_t i = 0; i < event_count(&world->held_events); i++) {
        const mote_effect_instance *instance = held_event_instance(world, &held[i]);
        if (!instance) continue;
        const mote_ticks early =
            instance->now + mote_instance_advance(instance, sim->elapsed) - to_ticks(-held[i].time);
        if (early < 0) {
            held[kept++] = held[i];
            continue;
        }
        mote_event *due = mote_add_event(sim);
        if (!due) continue;
        *due = held[i];
        due->time = world_time(sim, instance, early);
    }
    world->held_events.size = kept * sizeof *held;
}

/* A stable sort, so a collision comes before the death that it causes. The bits of non-negative doubles sort in
 * order, and those of negative ones, which mark events that are not yet due, come after. */
static bool sort_events(mote_world *world, mote_event *events, size_t count)
{
    mote_sort_item *items = mote_buffer_reserve(&world->sorting, count * (2 * sizeof *items + sizeof *events),
                                                &world->allocator, world_error(world));
    if (!items) return false;
    mote_event *unsorted = memcpy(items + 2 * count, events, count * sizeof *events);
    for (size_t i = 0; i < count; i++) {
        memcpy(&items[i].key, &events[i].time, sizeof items[i].key);
        items[i].index = i;
    }
    mote_stable_sort(items, count);
    for (size_t i = 0; i < count; i++) events[i] = unsorted[items[i].index];
    return true;
}

/* Sorts the events by time, and holds back those that are not yet due. */
static void end_events(mote_world *world)
{
    mote_sim *sim = &world->sim;
    mote_event *events = sim->events.data;
    const size_t count = event_count(&sim->events);
    if (count == 0) return;
    if (!sort_events(world, events, count)) {
        sim->out_of_memory = true;
        sim->events_lost += count;
        sim->events.size = 0;
        return;
    }
    size_t due = count;
    while (due > 0 && events[due - 1].time < 0) due--;
    sim->events.size = due * sizeof *events;
    if (due == count) return;
    mote_event *held = sim_push(sim, &world->held_events, (count - due) * sizeof *held);
    if (held)
        memcpy(held, events + due, (count - due) * sizeof *held);
    else
        sim->events_lost += count - due;
}

static void advance_world(mote_world *world, mote_ticks ticks)
{
    mote_sim *sim = &world->sim;
    sim->now += ticks;
    sim->out_of_memory = false;
    sim->elapsed = ticks;
    mote_list_empty(&world->list);
    begin_events(world);
    world->updates++;
    mote_colliders_begin_update(&sim->environment.colliders, sim->now, ticks);
    mote_broad_phase_refit(&sim->environment.colliders, (float)to_seconds(sim->step));
    sim->updating = true;
    update_instances(world, ticks);
    sim->updating = false;
    mote_colliders_end_update(&sim->environment.colliders);
    end_events(world);
    mote_world_expire_labels(world);
}

bool mote_world_update(mote_world *world, double seconds)
{
    if (!world) return false;
    mote_sim *sim = &world->sim;
    if (!(seconds >= 0 && seconds <= MOTE_MAX_SECONDS))
        return FAIL(world_error(world), MOTE_ERROR_INVALID, "expected an update of 0 to %d seconds, not %g",
                    MOTE_MAX_SECONDS, seconds);
    mote_ticks ticks = to_ticks(seconds);
    if (sim->now + ticks > LAST_TICK)
        return FAIL(world_error(world), MOTE_ERROR_LIMIT, "the world has run for its limit of %g seconds",
                    to_seconds(LAST_TICK));
    PROFILE(sim->profiler, "Mote update", advance_world(world, ticks));
    return !sim->out_of_memory;
}
