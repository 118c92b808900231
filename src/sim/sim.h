/* The state of a simulation: what a world's instances share, an instance, and one of its emitters. */
#ifndef MOTE_SIM_SIM_H
#define MOTE_SIM_SIM_H

#include "base/chain.h"
#include "base/random.h"
#include "effect/effect.h"
#include "sim/cohort.h"
#include "sim/endings.h"

#include <mote/world.h>

/* A life whose end is to be worked out from its age and lifetime. */
#define UNKNOWN_END INT64_C(-1)

/* A block of particles outside any pool, while they are being born or changed. */
typedef struct mote_brood {
    mote_block block;
    mote_ticks start[BLOCK];    /* the instant that the block's values are for */
    mote_ticks life_end[BLOCK]; /* kept in ticks where it is known, since floats would blur it */
    mote_ending ending[BLOCK];
    mote_ticks soonest; /* of those endings */
    bool alive[BLOCK];
    uint32_t row[BLOCK]; /* in the pool that it came from; or, at birth, the order that it fills */
} mote_brood;

/* Births that a sub-emitter asks of another stream of its instance. In the world's space. */
typedef struct mote_order {
    mote_ticks time;
    mote_dvec3 position;
    mote_vec3 velocity, normal, color;
    uint32_t stream, count, seed;
} mote_order;

/* In one update of one instance. Further ones are dropped and counted. */
enum { MOST_ORDERS = 1 << 20 };

/* What the game has told the world about itself. */
typedef struct mote_surroundings {
    mote_vec3 wind;
    mote_dvec3 shifted; /* the sum of the shifts of origin */
    bool has_viewer;
    mote_dvec3 viewer;
    mote_buffer solids;
    mote_dvec3 solids_origin;
    mote_ray_caster *cast;
    void *cast_context;
} mote_surroundings;

typedef struct mote_hands mote_hands;

typedef struct mote_sim {
    mote_pool_services services;
    bool starved; /* memory ran out since this was last cleared */
    bool muted;   /* no events are kept */
    mote_ticks step;
    uint32_t max_steps, max_events;
    size_t particles, max_particles; /* in pools */
    size_t swarming, swarm_from;
    size_t doomed; /* of the stream that is giving birth: those that are past their end, and take up no room */
    uint64_t dropped, evicted, events_lost;
    const mote_chain *instances;
    int64_t lowest_priority; /* no instance that may lose particles has a lower one */
    mote_surroundings surroundings;
    /* Each thread has a copy of what is above, and its own of what is below. */
    mote_hands *hands; /* NULL on one thread */
    mote_buffer orders, events;
    mote_brood brood;
    mote_sample sample;
    mote_paths paths;
    mote_hits hits;
} mote_sim;

enum { PROPERTY_COUNT = MOTE_PROPERTY_ALPHA + 1 };

/* One emitter of one instance. */
typedef struct mote_stream {
    const mote_emitter *emitter;
    bool long_lived;
    uint32_t ordered; /* births for sub-emitters so far, which count toward ids but not toward its own seeds */
    mote_swarm swarm;
    mote_schedule schedule;
    mote_pool pool;
    mote_vec3 position;           /* in the effect's space */
    uint32_t key;                 /* of its random numbers */
    float scales[PROPERTY_COUNT]; /* the instance's own, times what the bindings make of its parameters */
    double stride_left;        /* the share of the distance to its next birth by distance that is still to go */
    mote_dvec3 weather_centre; /* what it last wrapped around, if it follows the camera */
} mote_stream;

/* What a mote_instance names. */
typedef struct mote_playing {
    mote_link link;
    uintptr_t foreseen; /* where an instance some places on was at the last update; only ever prefetched */
    mote_effect *effect;
    size_t stream_count;
    mote_ticks now;  /* on its own clock, which starts early by the time of any pre-warming */
    mote_ticks owed; /* time that has passed while it dozed */
    double time_scale;
    float detail;     /* the share of its births that are made */
    float life_scale; /* the greatest of its streams' scales of lifetime, and at least 1 */
    bool travels;     /* `transform` and `target` differ */
    bool displaced;   /* its bounds have moved since the particles' ends were planned */
    bool keep, stopped, paused, essential, dozing;
    mote_vec3 velocity; /* during the last update */
    /* A frame in which it stands still reads nothing from here to the streams. */
    mote_instance handle;
    mote_ticks played_at;
    mote_quat basis;                  /* turns the effect's up into the world's */
    mote_transform transform, target; /* now, and after the next update; both include the basis */
    int64_t priority;
    uint32_t seed;
    uint64_t user;
    float scales[PROPERTY_COUNT]; /* as the game has set them */
    float *parameters;            /* after the streams */
    mote_stream streams[];
} mote_playing;

/* What is being done to one stream. */
typedef struct mote_job {
    mote_sim *sim;
    const mote_playing *playing;
    mote_stream *stream;
    /* What the emitter is attached to, in the pool's space, at `start` and at `end`: the same pointer if it is
     * still. */
    const mote_transform *from, *to;
    mote_ticks start, end, step;
    uint32_t max_steps;
    mote_brood *brood;
} mote_job;

/* One of its emitters' spans of life, as bindings may have lengthened it. */
static inline mote_ticks playing_look_back(const mote_playing *playing, mote_ticks look_back)
{
    return playing->life_scale > 1 ? to_ticks(to_seconds(look_back) * playing->life_scale) : look_back;
}

/* Of the living. A swarm's is an upper bound. */
static inline size_t stream_population(const mote_stream *stream)
{
    return stream->pool.live + stream->swarm.births;
}

#define IN_FIRST_STREAM(member) (sizeof(mote_playing) + offsetof(mote_stream, member))

/* Has the memory from `start` to `end` bytes into `object` fetched. */
FORCE_INLINE void prefetch_span(uintptr_t object, size_t start, size_t end)
{
    for (size_t at = start; at < end; at += CACHE_LINE) PREFETCH_BEYOND(object, at);
    PREFETCH_BEYOND(object, end - 1);
}

static inline bool stream_is_local(const mote_stream *stream)
{
    return stream->emitter->def.space == MOTE_SPACE_LOCAL;
}

/* Ends are found before births, unless something may yet happen to a particle before its end. */
static inline bool stream_ends_first(const mote_stream *stream)
{
    return !stream->emitter->integrated && !emitter_tells(stream->emitter, MOTE_TRIGGER_ALONG);
}

/* The emitter at the job's end, in the pool's space. */
static inline mote_frame job_frame(const mote_job *job)
{
    return frame_from(job->to, job->stream->position, job->stream->pool.origin);
}

/* The same for its forces and colliders, which stay with the instance even where its weather follows the
 * camera. */
static inline mote_frame job_scene_frame(const mote_job *job)
{
    const mote_transform *instance = stream_is_local(job->stream) ? job->to : &job->playing->target;
    return frame_from(instance, job->stream->position, job->stream->pool.origin);
}

/* A vector of the effect's that is scaled but not turned with the instance, such as gravity, in the pool's
 * space. */
static inline mote_vec3 job_steady_vector(const mote_job *job, mote_vec3 v)
{
    return stream_is_local(job->stream) ? v : vec_scale(quat_rotate(job->playing->basis, v), job->to->scale);
}

static inline bool job_respawns(const mote_job *job)
{
    return job->stream->emitter->def.bounds.outside == MOTE_OUTSIDE_RESPAWN && !job->playing->stopped;
}

/* Room for one more in one of the simulation's own buffers; NULL if memory has run out. */
static inline void *sim_push(mote_sim *sim, mote_buffer *buffer, size_t size)
{
    void *room = mote_buffer_push(buffer, size, sim->services.recycler->allocator, &sim->services.error);
    if (!room) sim->starved = true;
    return room;
}

#endif
