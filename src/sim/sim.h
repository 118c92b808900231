/* The simulation's state: what a world's instances share, an effect instance, and an emitter instance. */
#ifndef MOTE_SIM_SIM_H
#define MOTE_SIM_SIM_H

#include "base/linked_list.h"
#include "base/random.h"
#include "effect/effect.h"
#include "kernel/quads.h"
#include "sim/collider_set.h"
#include "sim/particle_pool.h"
#include "sim/spawn_schedule.h"

#include <mote/world.h>

/* An end time that is still to be computed from the age and the lifetime. */
#define UNKNOWN_END INT64_C(-1)

/* A block of particles outside any pool, while they are being spawned or changed. */
typedef struct mote_staging_block {
    mote_block block;
    mote_ticks start[BLOCK];    /* the instant at which the block's values hold */
    mote_ticks life_end[BLOCK]; /* in ticks where known, since floats would lose precision */
    mote_end_time end[BLOCK];
    mote_ticks soonest; /* the earliest of `end` */
    bool alive[BLOCK];
    uint32_t row[BLOCK]; /* the source row in the pool; or, when spawning, the index of the request */
} mote_staging_block;

/* Particles that a sub-emitter asks another emitter of its instance to spawn. In world space, unless the target
 * takes its parent's pose: then all is in the target's pool, and `position` includes that pool's origin. */
typedef struct mote_spawn_request {
    mote_ticks time;
    mote_dvec3 position;
    mote_vec3 velocity, normal, color;
    uint32_t target, count, seed;
    uint32_t first_order; /* of its first particle among its parent's children, for a shape with steps */
    uint32_t ribbon;      /* the ribbon key, if the target draws ribbons */
    uint32_t next;        /* in the target's queue: an index plus 1, or 0 */
    /* The parent's pose. */
    mote_quat rotation;
    mote_vec3 scale;
    uint32_t parent_color, parent_id;
} mote_spawn_request;

/* A particle that has followers, as it was when it died. */
typedef struct mote_ended_parent {
    mote_ticks died, epoch;
    mote_scalar values[COLUMN_COUNT];
} mote_ended_parent;

/* What followers may ask about their parents, for the current update of one instance: first those that have
 * died. */
typedef struct mote_parent_history {
    mote_hash_set keys; /* each one's emitter and id */
    mote_buffer rows;
    mote_buffer poses; /* scratch, for living parents */
    /* Where integrated parents were in this update's earlier steps, by emitter, id and step. */
    mote_hash_set step_keys;
    mote_buffer steps;
} mote_parent_history;

/* In one update of one instance. Further ones are dropped and counted. */
enum { MAX_SPAWN_REQUESTS = 1 << 20 };

/* What the game has told the world about itself. */
typedef struct mote_environment {
    mote_vec3 wind;
    mote_dvec3 shifted; /* the sum of the origin shifts */
    bool has_viewer;
    mote_dvec3 viewer;
    mote_collider_set colliders;
    mote_ray_caster *cast;
    void *cast_context;
} mote_environment;

typedef struct mote_workers mote_workers;

typedef struct mote_sim {
    mote_pool_services services;
    bool out_of_memory;      /* memory ran out since this was last cleared */
    bool events_muted;       /* no events are kept */
    bool holds_cues;         /* while they are muted, cues are still made, to be delivered by the next update */
    bool updating;           /* inside mote_world_update, as opposed to a call between updates */
    mote_ticks now, elapsed; /* on the world's clock: the end of the latest update, and its length */
    mote_ticks replay_end;   /* during a seek, where it ends on the instance's clock; else 0 */
    mote_ticks step;
    uint32_t max_steps, max_events;
    size_t particles, max_particles; /* in pools */
    size_t swarming, swarm_from;
    size_t expired; /* particles of the spawning emitter that are past their end, and so use no budget */
    uint64_t dropped, evicted, events_lost, collider_tests;
    const mote_profiler *profiler; /* or NULL */
    bool profiles_emitters;
    uint64_t instances_created;
    struct mote_effect_instance *first_victim; /* the root of the eviction heap */
    int64_t lowest_priority;                   /* no instance that may lose particles has a lower one */
    mote_environment environment;
    mote_parent_history *parent_history; /* the `own_parent_history` of whichever is running the instance */
    /* Each worker gets a copy of the members above, and has its own of those below. */
    mote_workers *workers; /* NULL on one thread */
    mote_buffer requests, events;
    size_t requests_queued; /* how many of `requests` have joined their targets' queues */
    mote_parent_history own_parent_history;
    mote_staging_block staging;
    mote_sample sample;
    mote_shapes shapes;
    mote_paths paths;
    mote_hits hits;
} mote_sim;

enum { PROPERTY_COUNT = MOTE_PROPERTY_ALPHA + 1 };

/* Consecutive particles whose spawn times follow one formula: a burst, or a constant or linear rate. */
typedef struct mote_swarm_batch {
    mote_schedule schedule; /* as it was just before the first particle */
    mote_ticks first;
    uint32_t count;
    bool at_once, moving;
    float speed_scale, life_scale, detail;
    mote_vec3 drift; /* inherited velocity */
    /* The update in which the batch began, and what the emitter was attached to at each end of it. */
    mote_ticks start, end;
    mote_transform from, to;
} mote_swarm_batch;

/* Stateless GPU particles, stored as batches of spawns. While it has any, its pool is empty. */
typedef struct mote_swarm {
    mote_swarm_batch *batches; /* oldest first */
    uint32_t batch_count, capacity;
    uint32_t births; /* particles in all the batches: at most this many are alive */
    bool allowed;
} mote_swarm;

enum { MAX_SWARM_BATCHES = 1 << 16 };

/* No batch spans more than this, so a float resolves its spawn times. */
enum { SWARM_BATCH_SECONDS = 64 };

static inline bool same_transform(const mote_transform *a, const mote_transform *b)
{
    return a->position.x == b->position.x && a->position.y == b->position.y && a->position.z == b->position.z &&
           a->rotation.x == b->rotation.x && a->rotation.y == b->rotation.y && a->rotation.z == b->rotation.z &&
           a->rotation.w == b->rotation.w && a->scale == b->scale;
}

static inline mote_range swarm_batch_lifetime(const mote_swarm_batch *batch)
{
    mote_range own = batch->schedule.compiled->def.lifetime;
    if (own.max == MOTE_FOREVER) return own;
    return (mote_range){fmin(own.min * batch->life_scale, MOTE_MAX_SECONDS),
                        fmin(own.max * batch->life_scale, MOTE_MAX_SECONDS)};
}

/* The segment of the emitter's rate curve that holds `time`, or NULL if it has no curve. */
static inline const mote_rate_segment *rate_segment_at(const mote_schedule *schedule, mote_ticks time)
{
    const mote_rate_integral *integral = &schedule->compiled->rate_integral;
    const mote_rate_segment *piece = integral->pieces;
    while (piece && piece + 2 < integral->pieces + integral->count &&
           to_ticks(piece[1].start) <= time - schedule->cycle_start)
        piece++;
    return piece;
}

/* A queue of mote_dead_trail, roughly in order of death. All zero is an empty queue. */
typedef struct mote_dead_trails {
    char *memory;
    size_t bytes, first, count;
} mote_dead_trails;

/* The header of an emitter's copy of a mote_emission_mesh, whose arrays follow it. */
typedef struct mote_game_mesh {
    mote_spawn_mesh mesh;
    size_t bytes;
} mote_game_mesh;

typedef struct mote_emitter_instance {
    uint32_t requested; /* particles spawned on request; they take ids, but shift no other seed */
    /* From the schedule's end to the pool's start is all that a frame reads of an idle emitter. */
    mote_schedule schedule;
    const mote_compiled_emitter *compiled;
    mote_swarm swarm;
    uint32_t first_request, last_request; /* its queue of unserved spawn requests: indices plus 1, or 0 */
    uint32_t quads_listed;                /* in the latest draw list; no snapshot holds it */
    bool had_requests;                    /* in the latest update; only a hint for prefetching */
    bool long_lived;
    mote_pool pool;
    /* Now, and after the next update: the instance's, unless it has its own. */
    const mote_transform *transform, *target;
    mote_vec3 position;           /* in the space of those */
    uint32_t key;                 /* seeds its random numbers */
    float scales[PROPERTY_COUNT]; /* the instance's, times the bindings' factors */
    double distance_left;         /* to the next spawn by distance, as a fraction of the spacing */
    mote_dvec3 weather_centre;    /* the centre of its wrap box, if it follows the camera */
    uint32_t rate_stops;          /* how often its rate has been scaled to zero */
    mote_dead_trails dead_trails;
    const mote_placed_emitter *placed;
    mote_game_mesh *mesh; /* or NULL */
    /* Statistics, which no snapshot holds. */
    uint64_t dropped, evicted;
} mote_emitter_instance;

/* An instance's place in the eviction heap. All zero for one that is not in it. */
typedef struct mote_eviction_node {
    struct mote_effect_instance *child, *next;
    struct mote_effect_instance *previous; /* for a first child, its parent */
    size_t emitter, row;                   /* no particle before this one is alive */
} mote_eviction_node;

typedef struct mote_parameter_value {
    float number;
    mote_color color;
    bool is_set;                  /* the game has set the point, and it no longer follows the instance */
    mote_dvec3 point, next_point; /* now, and after the next update */
} mote_parameter_value;

/* The object behind a mote_instance handle. */
typedef struct mote_effect_instance {
    mote_link link;
    uintptr_t prefetch_hint; /* the address of a later instance at the last update; never dereferenced */
    mote_effect *effect;
    size_t emitter_count;
    mote_ticks now;     /* on its own clock, which includes any pre-warming */
    mote_ticks pending; /* time that has passed while sleeping */
    double time_scale;
    float detail;      /* LOD: the fraction of its particles that spawn */
    float life_scale;  /* the largest lifetime scale of its emitters, and at least 1 */
    bool moving;       /* `transform` and `target` differ, or its points move */
    bool bounds_moved; /* since the particles' end times were solved */
    bool keep, stopped, paused, essential, sleeping;
    bool tracked;    /* the next update has work for `tracker` */
    bool reports;    /* some emitter makes events */
    bool hits_world; /* some emitter collides with the world's colliders */
    bool needs_eye;  /* some emitter follows the camera and collides, so the simulation needs a viewer */
    /* Updating a stationary instance reads nothing from here to `emitters`. */
    mote_instance handle;
    mote_ticks played_at;
    mote_ticks started_at; /* when it was played or last reset, from which its cues are timed */
    bool mirrored, transient, points_move;
    mote_quat basis;                  /* rotates the effect's up axis to the world's */
    mote_transform transform, target; /* now, and after the next update; both include the basis */
    mote_motion_tracker tracker;
    mote_transform tracked_from; /* where the moves since the last update began */
    uint32_t move_calls, moves;  /* since then, as in mote_move_report */
    uint32_t teleports;          /* counts these, and other moves that spawn nothing on the way */
    bool has_drawn_eye;
    mote_dvec3 drawn_eye; /* of the latest draw list; with `needs_eye`, used if there is no viewer */
    bool has_stated_velocity;
    mote_vec3 stated_velocity;
    int64_t priority;
    uint64_t serial; /* rises along the world's list */
    mote_eviction_node eviction;
    uint64_t events_from_update; /* events held from before the world's update of this number are void */
    uint32_t seed;
    uint64_t user;
    float scales[PROPERTY_COUNT]; /* as the game has set them */
    mote_parameter_value
        *parameters; /* stored after `emitters`, and followed by the emitters' own transforms */
    mote_emitter_instance emitters[];
} mote_effect_instance;

#define EACH_EMITTER(emitter, instance)                            \
    for (mote_emitter_instance * (emitter) = (instance)->emitters; \
         (emitter) < (instance)->emitters + (instance)->emitter_count; (emitter)++)

#define EACH_INSTANCE(instance, list) \
    for (mote_effect_instance * (instance) = (list)->first; instance; (instance) = (instance)->link.next)

/* The arguments for advancing one emitter from `start` to `end`. */
typedef struct mote_step_context {
    mote_sim *sim;
    const mote_effect_instance *instance;
    mote_emitter_instance *emitter;
    /* What the emitter is attached to, in the pool's space, at `start` and `end`. One pointer if still. */
    const mote_transform *from, *to;
    mote_ticks start, end, step;
    uint32_t max_steps;
    mote_staging_block *staging;
    bool skips_steps;       /* the particles are several steps behind, and those steps will not be taken */
    const mote_vec3 *drift; /* not NULL: replaces step_inherited_velocity */
} mote_step_context;

/* The end of the step that `time` is in. */
static inline mote_ticks step_end(mote_ticks time, mote_ticks step)
{
    return (time + step - 1) / step * step;
}

/* Scales how long an emitter's particles can live, as bindings may have lengthened it. */
static inline mote_ticks instance_look_back(const mote_effect_instance *instance, mote_ticks look_back)
{
    return instance->life_scale > 1 ? to_ticks(to_seconds(look_back) * instance->life_scale) : look_back;
}

/* What the instance's weather follows. NULL if that is the instance itself. */
static inline const mote_dvec3 *instance_viewer(const mote_effect_instance *instance, const mote_sim *sim)
{
    if (sim->environment.has_viewer) return &sim->environment.viewer;
    return instance->has_drawn_eye ? &instance->drawn_eye : NULL;
}

/* The number of live particles. For a swarm, an upper bound. */
static inline size_t emitter_population(const mote_emitter_instance *emitter)
{
    return emitter->pool.live + emitter->swarm.births;
}

#define IN_FIRST_EMITTER(member) (sizeof(mote_effect_instance) + offsetof(mote_emitter_instance, member))

/* Prefetches the bytes from `start` to `end` of `object`. */
FORCE_INLINE void prefetch_span(uintptr_t object, size_t start, size_t end)
{
    for (size_t at = start; at < end; at += CACHE_LINE) PREFETCH_BEYOND(object, at);
    PREFETCH_BEYOND(object, end - 1);
}

/* Prefetches what tells whether an emitter has anything to update or to draw. */
FORCE_INLINE void emitter_prefetch_header(uintptr_t emitter)
{
    prefetch_span(emitter, offsetof(mote_emitter_instance, schedule.quiet_until),
                  offsetof(mote_emitter_instance, pool.simple.varying));
}

static inline bool emitter_is_local(const mote_emitter_instance *emitter)
{
    return emitter->compiled->def.space == MOTE_SPACE_LOCAL;
}

/* Whether a point parameter decides where it emits. */
static inline bool emitter_is_placed_by(const mote_emitter_instance *emitter, size_t point)
{
    return emitter->placed->at == point ||
           (emitter->placed->target == point && emitter->compiled->def.shape.to_target);
}

/* Whether its particles are simulated in a space that moves: the emitter's, or each one's own. */
static inline bool emitter_is_carried(const mote_emitter_instance *emitter)
{
    return emitter_is_local(emitter) || emitter->compiled->attached;
}

/* `transform`, one of the emitter's, as its simulation sees it. */
static inline mote_transform emitter_attachment(const mote_emitter_instance *emitter,
                                                const mote_transform *transform)
{
    return emitter_is_carried(emitter) ? (mote_transform){emitter->pool.origin, {0, 0, 0, 1}, 1} : *transform;
}

/* How far `time` is through the update, from 0 to 1. */
static inline float step_fraction(const mote_step_context *ctx, mote_ticks time)
{
    return time >= ctx->end     ? 1
           : time <= ctx->start ? 0
                                : (float)((double)(time - ctx->start) / (double)(ctx->end - ctx->start));
}

static inline bool emitter_has_dead_trails(const mote_emitter_instance *emitter)
{
    return emitter->compiled->trail_interval && emitter->dead_trails.count;
}

/* Whether the emitter has particles, or trails that have outlasted theirs. */
static inline bool emitter_has_content(const mote_emitter_instance *emitter)
{
    return emitter_population(emitter) > 0 || emitter_has_dead_trails(emitter);
}

/* Expiry runs before spawning, unless something may still happen to a particle before its end. */
static inline bool emitter_expires_first(const mote_emitter_instance *emitter)
{
    const mote_compiled_emitter *compiled = emitter->compiled;
    return !compiled->integrated && !emitter_has_trigger(compiled, MOTE_TRIGGER_ALONG) &&
           !compiled->trail_interval && !compiled->follows;
}

/* The emitter's frame at `ctx->end`, in the pool's space. */
static inline mote_frame step_frame(const mote_step_context *ctx)
{
    return frame_from(ctx->to, ctx->emitter->position, ctx->emitter->pool.origin);
}

/* The same for its forces and colliders, which stay with the instance even where weather follows the camera. */
static inline mote_frame step_scene_frame(const mote_step_context *ctx)
{
    const mote_transform *transform = emitter_is_carried(ctx->emitter) ? ctx->to : ctx->emitter->target;
    return frame_from(transform, ctx->emitter->position, ctx->emitter->pool.origin);
}

/* The fraction of particles that spawn. LOD removes none that could report an event, nor a follower, whose
 * parent it has thinned already. It keeps every light until the whole effect is gone, since a light with births
 * missing would blink. */
static inline float step_detail(const mote_step_context *ctx)
{
    const mote_compiled_emitter *compiled = ctx->emitter->compiled;
    const float detail = ctx->instance->detail;
    return compiled->leads_to_events || compiled->follows || (compiled->def.light.radius > 0 && detail > 0)
               ? 1
               : detail;
}

/* The velocity that the emitter's own particles inherit, in the pool's space and the instance's time. */
static inline mote_vec3 step_inherited_velocity(const mote_step_context *ctx)
{
    const mote_effect_instance *instance = ctx->instance;
    const mote_emitter_def *def = &ctx->emitter->compiled->def;
    if (def->velocity.inherit == 0 || emitter_is_carried(ctx->emitter)) return (mote_vec3){0, 0, 0};
    if (instance->has_stated_velocity) return vec_scale(instance->stated_velocity, def->velocity.inherit);
    /* Weather does not spawn at the instance, and a seek replays a stationary instance. */
    if (def->bounds.follow_camera || ctx->sim->replay_end || instance->time_scale == 0)
        return (mote_vec3){0, 0, 0};
    const mote_transform *at = &instance->target;
    const mote_transform *own = ctx->emitter->target;
    const size_t point = ctx->emitter->placed->at;
    if (point != NO_PARAMETER && instance->parameters[point].is_set)
        return vec_scale(
            vec_between(ctx->emitter->transform->position, own->position),
            ctx->end > ctx->start ? def->velocity.inherit / (float)to_seconds(ctx->end - ctx->start) : 0);
    const mote_vec3 offset = vec_add(quat_rotate(own->rotation, vec_scale(ctx->emitter->position, own->scale)),
                                     vec_between(at->position, own->position));
    return vec_scale(mote_tracker_velocity_at(&instance->tracker, at->rotation, offset),
                     def->velocity.inherit / max_float((float)instance->time_scale, 1e-6f));
}

/* A velocity or an acceleration that, like gravity, scales with the instance but does not rotate with it. */
static inline mote_vec3 step_unturned(const mote_step_context *ctx, mote_vec3 vector)
{
    return emitter_is_carried(ctx->emitter)
               ? vector
               : vec_scale(quat_rotate(ctx->instance->basis, vector), ctx->to->scale);
}

/* The acceleration that all the emitter's particles share, with the wind's. */
static inline mote_vec3 step_acceleration(const mote_step_context *ctx)
{
    const mote_emitter_def *def = &ctx->emitter->compiled->def;
    return step_unturned(ctx, vec_mul_add(def->acceleration, def->wind, def->drag));
}

static inline bool step_respawns(const mote_step_context *ctx)
{
    return ctx->emitter->compiled->def.bounds.outside == MOTE_OUTSIDE_RESPAWN && !ctx->instance->stopped;
}

/* Appends `size` bytes to one of the simulation's buffers. NULL if memory has run out. */
static inline void *sim_push(mote_sim *sim, mote_buffer *buffer, size_t size)
{
    void *room = mote_buffer_push(buffer, size, sim->services.block_cache->allocator, &sim->services.error);
    if (!room) sim->out_of_memory = true;
    return room;
}

#endif
