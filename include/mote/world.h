/* A world plays effects and holds billboard sets. One thread at a time may use it; worlds are independent.
 *
 * A call that fails returns false, 0 or a null handle, and mote_world_error says why. */
#ifndef MOTE_WORLD_H
#define MOTE_WORLD_H

#include "effect.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct mote_world mote_world;

/* Handles are plain values, and all zero is null. One whose object has ended is stale, and harmless. */
typedef struct mote_instance {
    uint32_t index, generation;
} mote_instance;

typedef struct mote_billboard_set {
    uint32_t index, generation;
} mote_billboard_set;

typedef struct mote_billboard {
    mote_billboard_set set;
    uint32_t index, generation;
} mote_billboard;

#define MOTE_IS_NULL(handle) ((handle).generation == 0)

/* ---- The world ---- */

typedef struct mote_world_def {
    uint32_t struct_size;
    uint32_t seed; /* with a count of plays, gives each instance its own */
    mote_axis up;
    mote_simd simd;
    size_t max_particles; /* alive at once; further births are dropped and counted */
    double step;          /* seconds between the fixed steps of emitters that take them */
    uint32_t max_steps;   /* fixed steps in one update; after a longer pause, particles coast up to those */
    uint32_t max_events;  /* kept from one update; further ones are counted */
    /* An emitter that can be one, and has about this many particles or more, is a swarm: OpenGL computes its
     * particles, and they cost the CPU nothing. Counts of them are upper bounds, and `max_particles` above
     * leaves them out. 0: no swarms. See docs/gpu.md. */
    size_t swarm_from;
    mote_allocator allocator;
    /* Updates and draw lists are shared among this many threads, the caller's included, with the same result.
     * With more than 1, rules and the ray caster are called from several at once; the allocator never is. */
    uint32_t threads;
    mote_jobs jobs; /* all zero: the world starts threads of its own */
} mote_world_def;

static inline mote_world_def mote_default_world_def(void)
{
    mote_world_def def;
    memset(&def, 0, sizeof def);
    def.struct_size = (uint32_t)sizeof def;
    def.max_particles = SIZE_MAX;
    def.step = 1.0 / 60;
    def.max_steps = 64;
    def.max_events = 65536;
    def.threads = 1;
    return def;
}

/* A NULL `def` is the default one. */
MOTE_API mote_world *mote_world_create(const mote_world_def *def, mote_error *error);
MOTE_API void mote_world_destroy(mote_world *world);

/* Advances by 0 to MOTE_MAX_SECONDS. If memory runs out, time still passes and births are dropped. */
MOTE_API bool mote_world_update(mote_world *world, double seconds);

/* Ends every instance, set, field and label, drops the colliders, and gives back their memory: for unloading a
 * level.
 */
MOTE_API void mote_world_clear(mote_world *world);

/* Gives back the memory that the world keeps for reuse, its own draw list included. */
MOTE_API void mote_world_trim(mote_world *world);

/* Why the latest failing call failed. Calls that succeed leave it alone. */
MOTE_API const mote_error *mote_world_error(const mote_world *world);

MOTE_API size_t mote_world_particle_count(const mote_world *world);

typedef struct mote_world_stats {
    double time;      /* the sum of the updates */
    uint64_t dropped; /* births that found no room, since the world was made */
    size_t particles, instances;
    size_t billboards; /* in sets, fields and playing effects */
    size_t bytes;      /* held by the world and its own draw list; effects and textures are apart */
    mote_simd simd;
    uint32_t dozing;      /* instances that are out of the viewer's sight, and updated seldom */
    uint64_t evicted;     /* particles that gave way to a higher priority, since the world was made */
    uint64_t events_lost; /* past `max_events`, likewise */
    uint64_t swarming;    /* those of `particles` that are in swarms */
    uint32_t reserved[12];
} mote_world_stats;

MOTE_API mote_world_stats mote_world_get_stats(const mote_world *world);

/* A digest of every living particle. The same calls give the same digest on every platform and vector path. */
MOTE_API uint64_t mote_world_hash(const mote_world *world);

/* ---- The game's surroundings ---- */

/* Subtracts `offset` from every position in the world, exactly: call it when the game does the same to its own.
 */
MOTE_API bool mote_world_shift_origin(mote_world *world, mote_dvec3 offset);

/* The air's velocity, for emitters with `world_wind` and some drag, and for foliage that sways. */
MOTE_API bool mote_world_set_wind(mote_world *world, mote_vec3 velocity);

/* The camera by which effects save work, and around which weather falls; NULL for none. Drawing never sets it,
 * so the simulation does not depend on what was drawn. */
struct mote_camera;
MOTE_API bool mote_world_set_viewer(mote_world *world, const struct mote_camera *camera);

/* Replaces the world's colliders with a copy of these, whose positions are relative to `origin`. Heights are
 * not copied, and must last until the next call. */
MOTE_API bool mote_world_set_colliders(mote_world *world, const mote_collider *colliders, size_t count,
                                       mote_dvec3 origin);

/* What the game's own world answers for one path. It starts as a miss. */
typedef struct mote_ray_hit {
    float fraction;   /* of the way from `from` to `to`; 1 or more is a miss */
    mote_vec3 normal; /* of any length */
    uint32_t collider;
} mote_ray_hit;

typedef struct mote_ray_batch {
    size_t count;
    mote_dvec3 origin; /* of `from` and `to` */
    uint64_t user;     /* the game's value for the instance */
    const mote_vec3 *from, *to;
    mote_ray_hit *hits;
} mote_ray_batch;

/* Called during updates, with up to 256 paths at a time. It must not call into the world. */
typedef void mote_ray_caster(const mote_ray_batch *batch, void *context);

/* NULL for none. */
MOTE_API bool mote_world_set_ray_caster(mote_world *world, mote_ray_caster *cast, void *context);

/* ---- Events ---- */

typedef enum mote_event_type { MOTE_EVENT_COLLISION, MOTE_EVENT_DEATH } mote_event_type;

/* A particle that slides or rests makes no collision events. One that dies on impact makes one of each type. */
typedef struct mote_event {
    mote_event_type type;
    uint32_t emitter, particle; /* the emitter's number, and the particle's id */
    uint32_t collider;          /* its id, for a collision */
    mote_instance instance;     /* it may have ended in the same update */
    uint64_t user;              /* the game's value for the instance */
    mote_dvec3 position;        /* of the particle */
    mote_vec3 velocity;         /* just before */
    mote_vec3 normal;           /* of length 1 for a collision, else zero */
    uint32_t reserved[12];
} mote_event;

typedef struct mote_events {
    const mote_event *at;
    size_t count;
} mote_events;

/* Those of the latest update, from emitters that report them. They last until the next update, trim or clear. A
 * collision may be told up to one fixed step before it is drawn. */
MOTE_API mote_events mote_world_events(const mote_world *world);

/* ---- Instances ---- */

/* Starts an effect, which the world retains. The instance ends by itself once it has nothing more to emit or
 * show. One with billboards, a label with no lifetime, or an emitter that waits for mote_add_particles, lasts
 * until it is stopped. */
MOTE_API mote_instance mote_play(mote_world *world, mote_effect *effect, mote_vec3 position);

typedef struct mote_play_def {
    uint32_t struct_size;
    bool keep;   /* lasts until it is stopped or killed, even with nothing to show, so that it can be reset */
    bool seeded; /* use `seed`, not the next of the world's */
    uint32_t seed;
    mote_transform transform;
    uint64_t user;  /* the game's own value, handed to rules, rays and events */
    int priority;   /* added to the effect's */
    bool essential; /* as the effect's, for this instance alone */
} mote_play_def;

static inline mote_play_def mote_default_play_def(void)
{
    mote_play_def def;
    memset(&def, 0, sizeof def);
    def.struct_size = (uint32_t)sizeof def;
    def.transform.rotation.w = def.transform.scale = 1;
    return def;
}

MOTE_API mote_instance mote_play_with(mote_world *world, mote_effect *effect, const mote_play_def *def);

/* False once the instance has ended. */
MOTE_API bool mote_is_playing(const mote_world *world, mote_instance instance);

/* The instance travels there during the next update, and its births are spread along the way. Particles that
 * are already alive stay where they are; billboards and bounds go with it. */
MOTE_API bool mote_move(mote_world *world, mote_instance instance, mote_transform transform);

/* The instance is there at once, with no births along the way. */
MOTE_API bool mote_teleport(mote_world *world, mote_instance instance, mote_transform transform);

/* Multiplies every emitter's rate from now on. Births are never stored up while it is 0. */
MOTE_API bool mote_set_rate_scale(mote_world *world, mote_instance instance, double scale);

/* Multiplies the speed of births from now on. */
MOTE_API bool mote_set_speed_scale(mote_world *world, mote_instance instance, double scale);

/* These two multiply the sizes and the colours of all its quads, at once. */
MOTE_API bool mote_set_size_scale(mote_world *world, mote_instance instance, double scale);
MOTE_API bool mote_set_tint(mote_world *world, mote_instance instance, mote_color tint);

/* How fast its time runs, from 0 to 1000; 1 at first. */
MOTE_API bool mote_set_time_scale(mote_world *world, mote_instance instance, double scale);

/* A paused instance is still drawn, and can be moved. */
MOTE_API bool mote_set_paused(mote_world *world, mote_instance instance, bool paused);

/* Fails if the effect has no parameter of that name. */
MOTE_API bool mote_set_parameter(mote_world *world, mote_instance instance, const char *name, float value);

/* Makes it what it would be `seconds` after being played, had it stood where it is now with the settings that
 * it has now. Earlier or later, it makes no events and undoes a stop. Particles that the game added are gone.
 */
MOTE_API bool mote_seek(mote_world *world, mote_instance instance, double seconds);

/* Seconds on its own clock since it was played; 0 for a stale handle. */
MOTE_API double mote_instance_time(const mote_world *world, mote_instance instance);

/* Every instance of `old_effect` goes on as one of `new_effect`, under the same handle. Emitters are matched by
 * name, or by number if they have none, and keep their particles unless their space, trail or kind of motion
 * differs. On failure nothing has changed. */
MOTE_API bool mote_world_swap_effect(mote_world *world, const mote_effect *old_effect, mote_effect *new_effect);

/* No more births or respawns, but for those of sub-emitters. The instance ends, billboards and all, when its
 * last particle dies. */
MOTE_API bool mote_stop(mote_world *world, mote_instance instance);

/* Ends it now. */
MOTE_API bool mote_kill(mote_world *world, mote_instance instance);

/* Every particle starts again, with new random values: each emitter drops its particles and goes back to its
 * time 0, and one that waits for mote_add_particles has those that it holds born again. Undoes a stop. */
MOTE_API bool mote_reset(mote_world *world, mote_instance instance);

/* ---- Particles ---- */

/* Gives birth to `count` particles now, as the emitter would. Then `rule`, unless NULL, may change them.
 * Returns how many were added, which is fewer if there is no room or some were dead at birth. */
MOTE_API size_t mote_add_particles(mote_world *world, mote_instance instance, size_t emitter, size_t count,
                                   mote_rule *rule, void *context);

/* Runs `rule` over an emitter's living particles now. Those that it kills run their sub-emitters, but make no
 * events. */
MOTE_API bool mote_edit_particles(mote_world *world, mote_instance instance, size_t emitter, mote_rule *rule,
                                  void *context);

/* A particle as it is drawn: size and colour are those after the curves. */
typedef struct mote_particle {
    mote_dvec3 position;
    mote_vec3 velocity, acceleration;
    uint32_t id;         /* its birth number in the emitter, from 0 */
    float age, lifetime; /* the lifetime may be MOTE_FOREVER */
    float width, height;
    mote_color color, color_fade;
    float rotation;
    uint32_t reserved[6];
} mote_particle;

/* Copies up to `capacity` of an emitter's living particles, oldest first. Returns how many are alive.
 * A swarm's are worked out for the call, unless `particles` is NULL: then it returns their upper bound. */
MOTE_API size_t mote_get_particles(const mote_world *world, mote_instance instance, size_t emitter,
                                   mote_particle *particles, size_t capacity);

/* Alive in all of the instance's emitters. */
MOTE_API size_t mote_particle_count(const mote_world *world, mote_instance instance);

/* It has no living particles. */
MOTE_API bool mote_is_dead(const mote_world *world, mote_instance instance);

/* It holds no particles, living or dead. */
MOTE_API bool mote_is_empty(const mote_world *world, mote_instance instance);

/* Gives the storage of dead particles back. Never needed: an emitter that goes on reuses it by itself. */
MOTE_API bool mote_remove_dead(mote_world *world, mote_instance instance);

/* ---- Snapshots, for rollback and replays ---- */

/* A snapshot holds the clock, the wind, and every instance with its handle and particles. What the game gives
 * the world stays the game's to restore: billboard sets, labels, fields, colliders, the ray caster and the
 * viewer.
 *
 * It names each effect by its place in `effects`, so give both calls the same list.
 *
 * Saving returns the size of the snapshot, or 0 on failure. If that is more than `capacity`, the buffer does
 * not hold it: call again with a larger one. */
MOTE_API size_t mote_world_save(mote_world *world, mote_effect *const *effects, size_t effect_count,
                                void *buffer, size_t capacity);

/* The world must have the same `up` and `step` as the one saved. On failure, as for a damaged buffer, it is
 * left as it was. */
MOTE_API bool mote_world_restore(mote_world *world, mote_effect *const *effects, size_t effect_count,
                                 const void *buffer, size_t size);

/* ---- Billboard sets: many billboards with one look, which the game adds, moves and removes ---- */

typedef struct mote_billboard_set_def {
    uint32_t struct_size;
    mote_dvec3 origin; /* members' positions are relative to it, in the world's axes */
    mote_look look;
} mote_billboard_set_def;

static inline mote_billboard_set_def mote_default_billboard_set_def(void)
{
    mote_billboard_set_def def;
    memset(&def, 0, sizeof def);
    def.struct_size = (uint32_t)sizeof def;
    def.look = mote_default_look();
    return def;
}

/* The set retains the look's textures. */
MOTE_API mote_billboard_set mote_billboard_set_create(mote_world *world, const mote_billboard_set_def *def);
MOTE_API bool mote_billboard_set_destroy(mote_world *world, mote_billboard_set set);

MOTE_API mote_billboard mote_billboard_add(mote_world *world, mote_billboard_set set, mote_placement placement);
MOTE_API bool mote_billboard_remove(mote_world *world, mote_billboard billboard);
MOTE_API bool mote_billboard_move(mote_world *world, mote_billboard billboard, mote_vec3 position);
MOTE_API bool mote_billboard_get(const mote_world *world, mote_billboard billboard, mote_placement *placement);

/* Replaces the whole placement, except that a `direction` of zero keeps the last one. */
MOTE_API bool mote_billboard_place(mote_world *world, mote_billboard billboard, mote_placement placement);

#ifdef __cplusplus
}
#endif

#endif
