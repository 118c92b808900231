/* Taking a world's instances through one update. Runs of small ones are shared among the crew, and a large one
 * shares its own particles. */
#include "world/world.h"

#include "sim/hands.h"

/* An instance's fixed costs, in particles. */
enum { WEIGHT_OF_A_STREAM = 256, LARGE_INSTANCE = 4 * PARTICLES_A_PART };

/* How many instances ahead memory is asked for. Following the chain that far would wait for each link. */
enum { FORESIGHT = 4 };

typedef struct queued_instance {
    size_t weight_before; /* first, for mote_load */
    mote_playing *playing;
} queued_instance;

typedef struct instance_queue {
    mote_world *world;
    mote_ticks ticks;
    mote_load load;
} instance_queue;

static void update_one(const mote_world *world, mote_playing *playing, mote_sim *sim, mote_ticks ticks)
{
    mote_world_judge_detail(world, playing);
    mote_playing_update(playing, sim, ticks);
}

static size_t weigh(const mote_playing *playing)
{
    size_t weight = 0;
    for (size_t i = 0; i < playing->stream_count; i++) {
        const mote_stream *stream = &playing->streams[i];
        weight +=
            WEIGHT_OF_A_STREAM + (stream->pool.capacity ? stream->pool.held : stream->emitter->expected_count);
    }
    return weight;
}

static void update_part(mote_sim *hand, size_t part, void *context)
{
    const instance_queue *queue = context;
    const queued_instance *all = queue->load.items;
    size_t end = mote_load_start(&queue->load, part + 1);
    for (size_t i = mote_load_start(&queue->load, part); i < end; i++) {
        if (i + FORESIGHT < end) playing_prefetch((uintptr_t)all[i + FORESIGHT].playing);
        if (i + 2 < end) playing_prefetch_ends(all[i + 2].playing, queue->ticks);
        update_one(queue->world, all[i].playing, hand, queue->ticks);
    }
}

static void update_queued(instance_queue *queue)
{
    mote_world *world = queue->world;
    const queued_instance *all = world->updating.data;
    size_t count = world->updating.size / sizeof *all, weight = queue->load.weight;
    if (count == 0) return;
    queue->load =
        (mote_load){all, count, sizeof *all, weight, crew_parts(&world->crew, weight, PARTICLES_A_PART)};
    mote_sim_share(&world->sim, queue->load.parts, update_part, queue);
    for (size_t i = 0; i < count; i++)
        if (mote_playing_is_finished(all[i].playing)) mote_world_end_instance(world, all[i].playing);
    world->updating.size = queue->load.weight = 0;
}

/* False if it has to be updated on its own. */
static bool enqueue(instance_queue *queue, mote_playing *playing)
{
    size_t weight = weigh(playing);
    if (weight == 0 || weight >= LARGE_INSTANCE) return false;
    queued_instance *queued = sim_push(&queue->world->sim, &queue->world->updating, sizeof *queued);
    if (!queued) return false;
    *queued = (queued_instance){queue->load.weight, playing};
    queue->load.weight += weight;
    return true;
}

static void tell_of_place(mote_playing *playing)
{
    mote_playing *earlier = playing;
    for (int i = 0; i < FORESIGHT && earlier; i++) earlier = earlier->link.previous;
    if (earlier) earlier->foreseen = (uintptr_t)playing;
}

void mote_world_update_instances(mote_world *world, mote_ticks ticks)
{
    mote_sim *sim = &world->sim;
    /* Under a budget, what room an instance finds depends on those before it. */
    bool capped = sim->max_particles < SIZE_MAX, queues = sim->hands && !capped;
    sim->lowest_priority = INT64_MAX;
    for (const mote_playing *playing = world->instances.first; playing && capped; playing = playing->link.next)
        if (playing->priority < sim->lowest_priority) sim->lowest_priority = playing->priority;

    instance_queue queue = {world, ticks, {0}};
    for (mote_playing *playing = world->instances.first, *next; playing; playing = next) {
        next = playing->link.next;
        if (playing->foreseen) playing_prefetch(playing->foreseen);
        tell_of_place(playing);
        if (queues && enqueue(&queue, playing)) continue;
        if (queues) update_queued(&queue);
        if (next && next->link.next) playing_prefetch_ends(next->link.next, ticks);
        update_one(world, playing, sim, ticks);
        if (mote_playing_is_finished(playing)) mote_world_end_instance(world, playing);
    }
    update_queued(&queue);
}
