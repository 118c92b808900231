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
    mote_allocator allocator;
} mote_world_def;

static inline mote_world_def mote_default_world_def(void)
{
    mote_world_def def;
    memset(&def, 0, sizeof def);
    def.struct_size = (uint32_t)sizeof def;
    def.max_particles = SIZE_MAX;
    def.step = 1.0 / 60;
    def.max_steps = 64;
    return def;
}

/* A NULL `def` is the default one. */
MOTE_API mote_world *mote_world_create(const mote_world_def *def, mote_error *error);
MOTE_API void mote_world_destroy(mote_world *world);

/* Advances by 0 to MOTE_MAX_SECONDS. If memory runs out, time still passes and births are dropped. */
MOTE_API bool mote_world_update(mote_world *world, double seconds);

/* Ends every instance and set, and gives back their memory: for unloading a level. */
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
    size_t billboards; /* in sets and in playing effects */
    size_t bytes;      /* held by the world and its own draw list; effects and textures are apart */
    mote_simd simd;
    uint32_t reserved[19];
} mote_world_stats;

MOTE_API mote_world_stats mote_world_get_stats(const mote_world *world);

/* A digest of every living particle. The same calls give the same digest on every platform and vector path. */
MOTE_API uint64_t mote_world_hash(const mote_world *world);

/* ---- Instances ---- */

/* Starts an effect, which the world retains. The instance ends by itself once it has nothing more to emit or
 * show. One with billboards, or with an emitter that waits for mote_add_particles, lasts until it is stopped.
 */
MOTE_API mote_instance mote_play(mote_world *world, mote_effect *effect, mote_vec3 position);

typedef struct mote_play_def {
    uint32_t struct_size;
    bool keep;   /* lasts until it is stopped or killed, even with nothing to show, so that it can be reset */
    bool seeded; /* use `seed`, not the next of the world's */
    uint32_t seed;
    mote_transform transform;
    uint64_t user; /* the game's own value, handed to rules */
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

/* No more births or respawns. The instance ends, billboards and all, when its last particle dies. */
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

/* Runs `rule` over an emitter's living particles now. */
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
    uint32_t reserved[7];
} mote_particle;

/* Copies up to `capacity` of an emitter's living particles, oldest first. Returns how many are alive. */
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
