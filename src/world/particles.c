/* Adding, reading and changing an instance's particles. */
#include "world/world.h"

#include "sim/sampling.h"
#include "sim/stream.h"
#include "sim/swarm.h"

static mote_playing *open_emitter(mote_world *world, mote_instance instance, size_t emitter)
{
    mote_playing *playing = mote_world_wake(world, instance);
    if (!playing || emitter < playing->stream_count) return playing;
    mote_set_error(world_error(world), MOTE_ERROR_INVALID, "there is no emitter %zu: the effect has %zu",
                   emitter, playing->stream_count);
    return NULL;
}

size_t mote_add_particles(mote_world *world, mote_instance instance, size_t emitter, size_t count,
                          mote_rule *rule, void *context)
{
    mote_playing *playing = open_emitter(world, instance, emitter);
    if (!playing) return 0;
    if (playing->stopped) return FAIL(world_error(world), MOTE_ERROR_INVALID, "the instance has been stopped");
    uint64_t dropped = world->sim.dropped;
    size_t added = mote_playing_add(playing, &world->sim, emitter, count, rule, context);
    if (world->sim.dropped != dropped && !world->sim.starved)
        mote_set_error(world_error(world), MOTE_ERROR_LIMIT, "there was room for %zu of %zu particles", added,
                       count);
    return added;
}

bool mote_edit_particles(mote_world *world, mote_instance instance, size_t emitter, mote_rule *rule,
                         void *context)
{
    mote_playing *playing = open_emitter(world, instance, emitter);
    if (!playing) return false;
    if (!rule) return FAIL(world_error(world), MOTE_ERROR_INVALID, "the rule is NULL");
    mote_playing_edit(playing, &world->sim, emitter, rule, context);
    return !world->sim.starved;
}

size_t mote_world_visit(const mote_world *world, const mote_playing *playing, const mote_stream *stream,
                        size_t limit, mote_particle_visitor *visit, void *context)
{
    if (!stream->swarm.births) {
        mote_stream_visit(world->sim.services.kernels, playing, stream, limit, visit, context);
        return stream->pool.live;
    }
    /* Only the simulation's scratch memory changes. */
    mote_sim *sim = &((mote_world *)next_cache_line(world->memory))->sim;
    mote_stream twin;
    mote_swarm_unfold(sim, playing, stream, &twin);
    mote_stream_visit(sim->services.kernels, playing, &twin, limit, visit, context);
    size_t live = twin.pool.live;
    mote_pool_release(&twin.pool, sim->services.recycler);
    return live;
}

static void copy_particle(const mote_particle *particle, void *context)
{
    mote_particle **next = context;
    *(*next)++ = *particle;
}

size_t mote_get_particles(const mote_world *world, mote_instance instance, size_t emitter,
                          mote_particle *particles, size_t capacity)
{
    const mote_playing *playing = mote_world_find(world, instance);
    if (!playing || emitter >= playing->stream_count) return 0;
    const mote_stream *stream = &playing->streams[emitter];
    return particles ? mote_world_visit(world, playing, stream, capacity, copy_particle, &particles)
                     : stream_population(stream);
}

size_t mote_particle_count(const mote_world *world, mote_instance instance)
{
    const mote_playing *playing = mote_world_find(world, instance);
    size_t count = 0;
    for (size_t i = 0; playing && i < playing->stream_count; i++)
        count += stream_population(&playing->streams[i]);
    return count;
}

bool mote_is_dead(const mote_world *world, mote_instance instance)
{
    return mote_particle_count(world, instance) == 0;
}

bool mote_is_empty(const mote_world *world, mote_instance instance)
{
    const mote_playing *playing = mote_world_find(world, instance);
    for (size_t i = 0; playing && i < playing->stream_count; i++)
        if (playing->streams[i].pool.held > 0 || playing->streams[i].swarm.births > 0) return false;
    return true;
}

bool mote_remove_dead(mote_world *world, mote_instance instance)
{
    mote_playing *playing = mote_world_open(world, instance);
    for (size_t i = 0; playing && i < playing->stream_count; i++) {
        mote_stream *stream = &playing->streams[i];
        mote_pool_compact(&stream->pool, &world->sim.services);
        if (stream_population(stream) == 0) mote_stream_drop_particles(stream, &world->sim);
    }
    return playing != NULL;
}
