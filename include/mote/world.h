/** @file
 * Worlds, and the effect instances, particles and billboard sets in them. */
#ifndef MOTE_WORLD_H
#define MOTE_WORLD_H

#include "effect.h"

#ifdef __cplusplus
extern "C" {
#endif

/** @defgroup handles Handles
 * @ingroup basics
 * Objects in a world are named by handles, which are small structs to copy by value.
 *
 * A handle that is all zero is null. A handle whose object has ended is stale, and is safe to use: the call
 * fails with MOTE_ERROR_STALE, or the query returns false or 0. A handle belongs to the world that made it.
 * @{ */

/** A world, which simulates effects and holds billboard sets, fields and labels. Opaque. */
typedef struct mote_world mote_world;

/** A handle to one playing copy of an effect. */
typedef struct mote_instance {
    uint32_t index;      /**< Private to Mote. */
    uint32_t generation; /**< 0 in a null handle, and otherwise private to Mote. */
} mote_instance;

/** A handle to a billboard set. */
typedef struct mote_billboard_set {
    uint32_t index;      /**< Private to Mote. */
    uint32_t generation; /**< 0 in a null handle, and otherwise private to Mote. */
} mote_billboard_set;

/** A handle to one billboard in a set. */
typedef struct mote_billboard {
    mote_billboard_set set; /**< The set that holds the billboard. */
    uint32_t index;         /**< Private to Mote. */
    uint32_t generation;    /**< 0 in a null handle, and otherwise private to Mote. */
} mote_billboard;

/** Whether a handle of any type is null, as one from a failed call is. A stale handle is not null. */
#define MOTE_IS_NULL(handle) ((handle).generation == 0)

/** @} */

/** @defgroup profiling Profiler hooks
 * @ingroup playing
 * Mote has no clock. It tells the game's profiler where each piece of its work begins and ends, through
 * mote_world_def::profiler. docs/profiling.md lists the zones.
 * @{ */

/** A piece of work to time. The struct is valid only during the callback. */
typedef struct mote_zone {
    /** Such as "Mote update". A string literal, so a profiler may keep the pointer. */
    const char *name;
    const mote_effect *effect; /**< The effect, if the zone is one instance's work. Otherwise NULL. */
    /** That effect's name, as in mote_effect_stats::name, or NULL. It lasts only as long as the effect. */
    const char *effect_name;
    mote_instance instance; /**< That instance, or a null handle. */
    /** If the zone is one emitter's work, its name, which is "" if it has none. Otherwise NULL. It lasts only
     * as long as the effect. */
    const char *emitter_name;
    size_t emitter; /**< That emitter's number in its effect, or 0. */
} mote_zone;

/** Callbacks around each zone. A zone ends on the thread where it began, and each thread's zones nest. In a
 * world with several threads, the callbacks run on several at once. They must not call any function on the
 * world. */
typedef struct mote_profiler {
    /** Starts a zone. Returns any value, such as the time or the profiler's own handle, for `end`. */
    uint64_t (*begin)(const mote_zone *zone, void *context);
    /** Ends a zone. `begun` is what `begin` returned. */
    void (*end)(const mote_zone *zone, uint64_t begun, void *context);
    void *context; /**< The game's own pointer, passed to both functions. */
    /** Adds zones for each emitter's update, and for its part of a draw list. No result changes, but emitters
     * are then listed one at a time, which is slower for small ones, above all with several threads. */
    bool per_emitter;
} mote_profiler;

/** @} */

/** @defgroup worlds Worlds
 * @ingroup playing
 * Create a world, play effects in it, and call mote_world_update() once a frame.
 *
 * Only one thread at a time may call functions on a world. Different worlds are independent. A call that fails
 * returns false, 0, NULL or a null handle, and mote_world_error() says why.
 * @{ */

/** The settings of a world. Start from mote_default_world_def(). */
typedef struct mote_world_def {
    uint32_t struct_size; /**< Set by the default function. Do not change it. */
    /** The random seed. Each instance gets its own from this and the number of plays so far. */
    uint32_t seed;
    mote_axis up;   /**< The game's up axis. Default MOTE_Y_UP. */
    mote_simd simd; /**< The instruction set to use. Default MOTE_SIMD_BEST. */
    /** The particle budget: the most alive at once in the whole world. At the budget, a birth replaces a
     * particle of lower priority, or is dropped; mote_world_stats counts both. By default there is no
     * budget. */
    size_t max_particles;
    double step; /**< The fixed time step of emitters that need one, from 0.0001 to 1 second. Default 1/60. */
    /** The most fixed steps in one update. In a longer update the steps lengthen, to at most 10 times `step`.
     * For any time before that, particles coast, with collisions but no forces, or wait in place if their
     * emitter has an attractor or an inward pull. Default 64. */
    uint32_t max_steps;
    /** The most events kept from one update. Further ones are counted in mote_world_stats::events_lost. Default
     * 65536. */
    uint32_t max_events;
    /** Turns on stateless GPU particles (swarms). An emitter that qualifies, and has about this many particles
     * or more, is computed by shaders at no CPU cost for each particle. Counts of its particles are upper
     * bounds, and `max_particles` leaves them out. Try 20000. The default, 0, turns swarms off. See
     * docs/gpu.md. */
    size_t swarm_from;
    mote_allocator allocator; /**< For the world's memory. All zero selects malloc. */
    /** How many threads share updates and draw lists, including the caller's, from 1 (the default) to
     * MOTE_MAX_THREADS. The results are the same for any number. With more than 1, particle callbacks and the
     * ray caster are called from several threads at once; the allocator is called by one at a time. */
    uint32_t threads;
    /** The game's job system. If all zero, the world starts `threads - 1` threads of its own. */
    mote_jobs jobs;
    mote_profiler profiler; /**< The game's profiler. All zero, the default, for none. */
} mote_world_def;

/** Returns the default world settings: Y up, one thread, 60 fixed steps a second and no particle budget. */
MOTE_API mote_world_def mote_default_world_def(void);

/** Creates an empty world.
 * @param def the settings, which are copied; NULL for the defaults
 * @param[out] error the cause of a failure; may be NULL
 * @return the world, to free with mote_world_destroy(), or NULL on failure */
MOTE_API mote_world *mote_world_create(const mote_world_def *def, mote_error *error);

/** Destroys a world and everything in it, and releases the effects, textures and fonts that it held. `world`
 * may be NULL. */
MOTE_API void mote_world_destroy(mote_world *world);

/** Advances the simulation. Call it once a frame, before drawing.
 * @param seconds the time since the last update, from 0 to MOTE_MAX_SECONDS
 * @return false for a bad time, which changes nothing, or if memory ran out: time has then still passed, and
 *     some births were dropped */
MOTE_API bool mote_world_update(mote_world *world, double seconds);

/** Empties the world, as when a level is unloaded. Ends every instance, billboard set, field and label, removes
 * the colliders, and frees their memory. */
MOTE_API void mote_world_clear(mote_world *world);

/** Frees the memory that the world keeps for reuse. That includes its own draw list, the latest events, the
 * glyph cache and the statistics of instances that have ended. */
MOTE_API void mote_world_trim(mote_world *world);

/** Returns why the latest failed call on this world failed. Successful calls do not reset it. The pointer is
 * never NULL, and belongs to the world. */
MOTE_API const mote_error *mote_world_error(const mote_world *world);

/** Returns the number of living particles in the whole world. */
MOTE_API size_t mote_world_particle_count(const mote_world *world);

/** Counters for a debug display or a profiler. */
typedef struct mote_world_stats {
    double time;      /**< The world's clock: the sum of its updates, in seconds. */
    uint64_t dropped; /**< Births that found no room, since the world was created. */
    uint64_t evicted; /**< Particles replaced by ones of higher priority, since the world was created. */
    /** Events past mote_world_def::max_events, and births skipped in a very long update that could have made
     * events, since the world was created. */
    uint64_t events_lost;
    size_t particles;  /**< Living particles. */
    size_t instances;  /**< Playing instances. */
    size_t swarming;   /**< How many of `particles` are stateless GPU particles (in swarms). */
    size_t dozing;     /**< How many of `instances` are asleep, being out of the viewer's sight. */
    size_t billboards; /**< Billboards in sets, fields and playing effects. */
    /** Memory held by the world and its own draw list, not counting effects and textures. */
    size_t bytes;
    mote_simd simd; /**< The instruction set in use. */
    /** How often a block of up to 256 particles has been tested against one of the world's colliders, since the
     * world was created. The broad phase keeps distant colliders from adding to it. */
    uint64_t collider_tests;
} mote_world_stats;

/** Returns the world's counters. The cost grows with the number of instances, sets and fields. */
MOTE_API mote_world_stats mote_world_get_stats(const mote_world *world);

/** What the particles of an emitter, an instance or an effect cost. Billboards and labels are not counted. */
typedef struct mote_particle_stats {
    size_t particles; /**< Living particles. */
    size_t swarming;  /**< How many of `particles` are stateless GPU particles (in swarms). */
    size_t quads;     /**< Quads of particles, trails and ribbons in the latest draw list. */
    size_t bytes;     /**< Memory held for the simulation, not counting the effect, textures or draw lists. */
    uint64_t dropped; /**< Births that found no room. */
    uint64_t evicted; /**< Particles lost to ones of higher priority. */
} mote_particle_stats;

/** Returns the counters of one emitter of an instance, or zeros for a stale handle or no such emitter.
 * `dropped` and `evicted` count from when the instance was last played, swapped or restored.
 * @param emitter the emitter's number in its effect */
MOTE_API mote_particle_stats mote_get_emitter_stats(const mote_world *world, mote_instance instance,
                                                    size_t emitter);

/** Returns the sum of mote_get_emitter_stats() over an instance's emitters, or zeros for a stale handle.
 * `bytes` includes the instance itself. */
MOTE_API mote_particle_stats mote_get_instance_stats(const mote_world *world, mote_instance instance);

/** The counters of all the instances of one effect in a world. */
typedef struct mote_effect_stats {
    /** The effect. It is not retained, so if `instances` is 0, use the pointer only for comparison. */
    const mote_effect *effect;
    /** mote_effect_def::name, or else the name of the first emitter that has one, cut to fit. May be empty. */
    char name[40];
    size_t instances; /**< Playing instances. */
    size_t dozing;    /**< How many of `instances` are asleep. */
    /** The sum over those instances. `dropped` and `evicted` also include the instances that have ended since
     * the world was created or cleared. */
    mote_particle_stats total;
} mote_effect_stats;

/** Lists the counters of each effect that is playing, in the order of their oldest instances, and then of each
 * effect that has ended after losing particles. The cost grows with the number of emitters that are playing.
 * @param[out] stats receives up to `capacity` effects; may be NULL to get only the count
 * @param capacity the length of `stats`
 * @return how many effects there are, which may be more than `capacity`; 0 if memory ran out */
MOTE_API size_t mote_world_get_effect_stats(mote_world *world, mote_effect_stats *stats, size_t capacity);

/** Returns a hash of every living particle, for finding where two runs diverge. The same calls give the same
 * hash on every platform, instruction set and number of threads. */
MOTE_API uint64_t mote_world_hash(const mote_world *world);

/** @} */

/** @defgroup surroundings Wind, viewer and level collision
 * @ingroup playing
 * What the game tells a world about its own scene. Each function returns false on failure, and then changes
 * nothing.
 * @{ */

/** Supports a floating origin: subtracts `offset`, in metres, from every position in the world, exactly. Call
 * it when the game shifts its own positions by the same amount. */
MOTE_API bool mote_world_shift_origin(mote_world *world, mote_dvec3 offset);

/** Sets the world's wind to `velocity`, in m/s. The wind moves foliage that sways, and the particles of
 * emitters that have both `world_wind` and `drag`. */
MOTE_API bool mote_world_set_wind(mote_world *world, mote_vec3 velocity);

struct mote_camera;

/** Sets the camera that level of detail (mote_detail) is measured from, and that weather falls around. Call it
 * before each update. Drawing never sets the viewer.
 *
 * With no viewer, weather that collides is simulated around the camera of the latest draw list (view 0, and
 * not depth-only). Set a viewer if the simulation, and mote_world_hash(), must not depend on what was drawn.
 * @param camera is copied; NULL for no viewer, which is how a world starts */
MOTE_API bool mote_world_set_viewer(mote_world *world, const struct mote_camera *camera);

/** Replaces the world's colliders, which are hit by emitters that have mote_collision::world.
 *
 * To move colliders, call this again each frame. A collider is matched to the previous call by its `id` and
 * type. One that has moved, rotated or grown does so during the next update: it pushes the particles in its
 * way, and carries those that are stuck to it. A jump faster than 340 m/s and longer than 4 diameters counts
 * as a teleport, as does mote_collider::teleported. Particles that are stuck to a removed collider stay where
 * they are.
 * @param colliders are copied, with their `heights`
 * @param count from 0 to MOTE_MAX_COLLIDERS
 * @param origin the world position that the colliders' positions are relative to; usually zero */
MOTE_API bool mote_world_set_colliders(mote_world *world, const mote_collider *colliders, size_t count,
                                       mote_dvec3 origin);

/** The game's answer to one ray cast. It is a miss until the game fills it in. */
typedef struct mote_ray_hit {
    float fraction;    /**< Where the hit is, from 0 at `from` to 1 at `to`. 1 or more is a miss. */
    mote_vec3 normal;  /**< The surface normal, of any length. */
    uint32_t collider; /**< The game's own number for what was hit, which events report. */
} mote_ray_hit;

/** Line segments for the game to test against its level. The arrays are valid only during the callback. */
typedef struct mote_ray_batch {
    size_t count;          /**< The length of each array, up to 256. */
    mote_dvec3 origin;     /**< The world position that `from` and `to` are relative to. */
    uint64_t user;         /**< The instance's mote_play_def::user. */
    const mote_vec3 *from; /**< The start of each segment, in metres. */
    const mote_vec3 *to;   /**< The end of each segment. */
    mote_ray_hit *hits;    /**< For the game to fill in with the first hit on each segment. */
} mote_ray_batch;

/** A callback that tests particles' paths against the game's level, such as through its physics engine. It is
 * called during updates, and must not call any function on the world. In a world with several threads, it may
 * be running on several at once. Mote does not track the motion of this geometry: to push or carry particles,
 * use mote_world_set_colliders().
 * @param batch the segments to test, and where to write the hits
 * @param context the pointer given to mote_world_set_ray_caster() */
typedef void mote_ray_caster(const mote_ray_batch *batch, void *context);

/** Sets the ray caster, which is used by emitters that have mote_collision::world.
 * @param cast the callback; NULL for none
 * @param context passed to the callback; keep it valid while the callback is set */
MOTE_API bool mote_world_set_ray_caster(mote_world *world, mote_ray_caster *cast, void *context);

/** @} */

/** @defgroup events Events
 * @ingroup playing
 * Collisions, deaths and cues, for damage, decals and sound. An emitter opts in with `report_collisions`,
 * `report_deaths` or `cues`.
 * @{ */

/** What happened to a particle. */
typedef enum mote_event_type {
    MOTE_EVENT_COLLISION, /**< The particle hit something. Sliding and resting make no events. */
    MOTE_EVENT_DEATH,     /**< The particle died. One that dies on impact makes an event of each type. */
    MOTE_EVENT_CUE        /**< A mote_cue or a mote_particle_cue. */
} mote_event_type;

/** One collision, death or cue. For a timed cue, `emitter` and `particle` are UINT32_MAX. */
typedef struct mote_event {
    mote_event_type type;   /**< What happened. */
    uint32_t emitter;       /**< The number of the particle's emitter in its effect. */
    uint32_t particle;      /**< The particle's id. */
    uint32_t collider;      /**< For a collision: mote_collider::id, or mote_ray_hit::collider. */
    mote_instance instance; /**< The particle's instance, which may have ended in the same update. */
    uint64_t user;          /**< The instance's mote_play_def::user. */
    mote_dvec3 position;    /**< The particle's position, in world space. */
    mote_vec3 velocity;     /**< The particle's velocity just before the event, in m/s. */
    mote_vec3 normal;       /**< For a collision, the surface normal, of length 1. Otherwise zero. */
    double time;            /**< When the event happened, in seconds on the clock of mote_world_stats::time. */
    char cue[MOTE_MAX_CUE_NAME + 1]; /**< For a cue, its name. Otherwise empty. */
} mote_event;

/** An array of events, which belongs to the world. */
typedef struct mote_events {
    const mote_event *at; /**< The events. */
    size_t count;         /**< The length of `at`. */
} mote_events;

/** Returns the events of the latest update, in order of time. They stay valid until the world's next update,
 * trim, clear or restore. */
MOTE_API mote_events mote_world_events(const mote_world *world);

/** @} */

/** @defgroup instances Instances
 * @ingroup playing
 * An instance is one playing copy of an effect. These functions start, move, control and stop instances.
 *
 * Unless described otherwise, a `bool` result is false for a stale handle or a bad value, which changes
 * nothing, and mote_world_error() says why.
 * @{ */

/** Starts an effect.
 *
 * The instance ends by itself once it has nothing more to emit or show, so a one-shot effect needs no cleaning
 * up. It lasts until it is stopped if it has billboards, a label with no lifetime, or an emitter that waits
 * for mote_add_particles().
 * @param effect is retained for as long as the instance lasts
 * @param position in world space, in metres
 * @return the instance, or a null handle on failure */
MOTE_API mote_instance mote_play(mote_world *world, mote_effect *effect, mote_vec3 position);

/** Options for mote_play_with(). Start from mote_default_play_def(). */
typedef struct mote_play_def {
    uint32_t struct_size; /**< Set by the default function. Do not change it. */
    /** Keeps the instance until it is stopped or killed, even with nothing to show, so that it can be reset. */
    bool keep;
    bool seeded;              /**< Uses `seed` in place of the world's next seed. */
    uint32_t seed;            /**< With `seeded`, the same seed gives the same particles. */
    mote_transform transform; /**< The instance's position, rotation and scale. */
    uint64_t user;            /**< The game's own value, such as an entity id. Callbacks and events carry it. */
    int priority;             /**< Added to mote_effect_def::priority. */
    bool essential;           /**< Like mote_effect_def::essential, for this instance alone. */
    /** Plays the effect's mirror image, reflected along its own X axis, as for a left-handed slash. Labels and
     * the members of fields keep their shapes. */
    bool mirrored;
    /** Leaves the instance out of snapshots and of mote_world_hash(), as suits weather. It plays on through a
     * restore, and takes no seed or handle that another instance would have had. It still counts toward
     * mote_world_def::max_particles. */
    bool transient;
} mote_play_def;

/** Returns the default options: at the origin, with no rotation and a scale of 1. */
MOTE_API mote_play_def mote_default_play_def(void);

/** Starts an effect as mote_play() does, with options such as a rotation, a seed or a double-precision
 * position. A NULL `def` selects the defaults. */
MOTE_API mote_instance mote_play_with(mote_world *world, mote_effect *effect, const mote_play_def *def);

/** Returns whether the instance still exists. A paused instance does, and so does a stopped one until its last
 * particle has gone. */
MOTE_API bool mote_is_playing(const mote_world *world, mote_instance instance);

/** Moves an instance smoothly to `transform`. Use it to attach an effect to something that moves.
 *
 * The instance travels there during the next update, even an update of 0 seconds, and births are spread along
 * the way. Living particles in world space stay where they are. Billboards, bounds and the emitters' own
 * colliders move with the instance. */
MOTE_API bool mote_move(mote_world *world, mote_instance instance, mote_transform transform);

/** Moves an instance to `transform` at once. Nothing is born along the way, and ribbons break, so use
 * mote_move() for motion from frame to frame. */
MOTE_API bool mote_teleport(mote_world *world, mote_instance instance, mote_transform transform);

/** Sets the instance's velocity, which new particles take a share of through mote_velocity::inherit.
 * @param velocity in m/s. With NULL, which is how an instance starts, Mote measures the velocity from the
 *     calls to mote_move(), whether those come each frame or on a fixed tick. */
MOTE_API bool mote_set_velocity(mote_world *world, mote_instance instance, const mote_vec3 *velocity);

/** Multiplies every emitter's rates by `scale` from now on. It starts at 1, and may be from 0 to 1e6. Bursts
 * keep their counts. Births that are skipped at 0 are not made up later. */
MOTE_API bool mote_set_rate_scale(mote_world *world, mote_instance instance, double scale);

/** Multiplies the speed of new particles by `scale` from now on. It starts at 1, and may be from 0 to 1e6. */
MOTE_API bool mote_set_speed_scale(mote_world *world, mote_instance instance, double scale);

/** Multiplies the size of all the instance's quads by `scale`, including living particles. It starts at 1, and
 * may be from 0 to 1e6. */
MOTE_API bool mote_set_size_scale(mote_world *world, mote_instance instance, double scale);

/** Multiplies the colour of all the instance's quads by `tint`, including living particles. It starts as white,
 * and each channel may be from 0 to 1. */
MOTE_API bool mote_set_tint(mote_world *world, mote_instance instance, mote_color tint);

/** Sets how fast the instance's clock runs. `scale` starts at 1, and may be from 0 to 1000; 0.5 is slow
 * motion. */
MOTE_API bool mote_set_time_scale(mote_world *world, mote_instance instance, double scale);

/** Stops the instance's clock if `paused` is true, and restarts it if false. A paused instance is still drawn,
 * and can be moved. */
MOTE_API bool mote_set_paused(mote_world *world, mote_instance instance, bool paused);

/** Sets one of the effect's parameters, for this instance alone.
 * @param name the mote_parameter's name; the call fails if the effect has no such parameter
 * @param value any finite number within MOTE_MAX_VALUE, usually from 0 to 1 */
MOTE_API bool mote_set_parameter(mote_world *world, mote_instance instance, const char *name, float value);

/** Sets one of the effect's point parameters, for this instance alone. The first call puts the point there at
 * once. After that it moves over the next update, as an instance does after mote_move().
 * @param name the mote_parameter's name; the call fails if the effect has no such point
 * @param point in world space, in metres */
MOTE_API bool mote_set_point(mote_world *world, mote_instance instance, const char *name, mote_vec3 point);

/** Does what mote_set_point() does, in double precision. */
MOTE_API bool mote_set_point_precise(mote_world *world, mote_instance instance, const char *name,
                                     mote_dvec3 point);

/** Sets one of the effect's colour parameters, for this instance alone.
 * @param name the mote_parameter's name; the call fails if the effect has no such colour
 * @param color with channels from 0 to 1 */
MOTE_API bool mote_set_color(mote_world *world, mote_instance instance, const char *name, mote_color color);

/** A surface that the game updates, such as a skinned character. */
typedef struct mote_emission_mesh {
    /** The first vertex's position: three floats, in metres relative to the emitter, and so in the instance's
     * space. */
    const void *positions;
    size_t stride;                  /**< Bytes from one position to the next. 0 means that they are packed. */
    size_t vertex_count;            /**< At most MOTE_MAX_MESH_SIZE. */
    const mote_triangle *triangles; /**< The triangles. */
    size_t triangle_count;          /**< From 1 to MOTE_MAX_MESH_SIZE. */
} mote_emission_mesh;

/** Makes one emitter of an instance emit from a mesh, evenly by area, in place of its own shape. Call it again
 * whenever the mesh changes. The arrays are copied, so give a low-detail mesh.
 * @param emitter the emitter's number
 * @param mesh NULL goes back to the emitter's own shape */
MOTE_API bool mote_set_emission_mesh(mote_world *world, mote_instance instance, size_t emitter,
                                     const mote_emission_mesh *mesh);

/** Jumps to a time in the effect, forward or backward, as if the instance had always had its current transform
 * and settings. Seeking makes no events, undoes mote_stop(), and removes the particles that the game added.
 * @param seconds the time since the effect started, from 0 to MOTE_MAX_SECONDS */
MOTE_API bool mote_seek(mote_world *world, mote_instance instance, double seconds);

/** Returns the seconds on the instance's own clock since it was played, or 0 for a stale handle. */
MOTE_API double mote_instance_time(const mote_world *world, mote_instance instance);

/** Hot reloading: makes every instance of `old_effect` continue as an instance of `new_effect`, under the same
 * handle.
 *
 * Emitters are matched by name, or by number if they have none. A matched emitter keeps its particles, unless
 * its space, its trail, its parent or its kind of motion (stepped or closed-form) has changed, or it has gained
 * or lost its third dimension. The instances retain the new effect and release the old one. On failure, nothing
 * changes. */
MOTE_API bool mote_world_swap_effect(mote_world *world, const mote_effect *old_effect, mote_effect *new_effect);

/** Stops emission and lets the living particles finish. There are no more births or respawns, except by
 * sub-emitters. The instance, with its billboards, ends when its last particle and trail have gone. */
MOTE_API bool mote_stop(mote_world *world, mote_instance instance);

/** Ends an instance at once, with all its particles. Its handle becomes stale. */
MOTE_API bool mote_kill(mote_world *world, mote_instance instance);

/** Restarts an instance with new random values, and undoes mote_stop(). Each emitter drops its particles and
 * goes back to its time 0. An emitter that waits for mote_add_particles() respawns the particles that it
 * holds. */
MOTE_API bool mote_reset(mote_world *world, mote_instance instance);

/** @} */

/** @defgroup particles Particles
 * @ingroup playing
 * Adding, editing and reading individual particles. An `emitter` parameter is the emitter's number in its
 * effect; see mote_effect_emitter_count().
 * @{ */

/** Emits particles now, with the emitter's shape, velocity and other settings. Fails on a stopped instance.
 * @param emitter the emitter's number
 * @param count how many particles to emit
 * @param rule a callback that may change the new particles before this call returns; may be NULL
 * @param context passed to `rule`
 * @return how many were added, which is less than `count` if there was no room or some were dead at birth */
MOTE_API size_t mote_add_particles(mote_world *world, mote_instance instance, size_t emitter, size_t count,
                                   mote_rule *rule, void *context);

/** Runs a callback over an emitter's living particles now. Particles that the callback kills trigger their
 * sub-emitters, but make no events.
 * @param emitter the emitter's number
 * @param rule the callback, which must not be NULL
 * @param context passed to `rule`
 * @return false on failure */
MOTE_API bool mote_edit_particles(mote_world *world, mote_instance instance, size_t emitter, mote_rule *rule,
                                  void *context);

/** A copy of one particle as it is drawn: its size and colour include the over-life curves. */
typedef struct mote_particle {
    mote_dvec3 position; /**< In world space, in metres. */
    /** In m/s. For an emitter that takes fixed steps, this is the velocity at the end of the current step. */
    mote_vec3 velocity;
    mote_vec3 acceleration; /**< In m/s^2. */
    uint32_t id;            /**< The particle's birth number in its emitter, from 0. */
    float age;              /**< Seconds since birth. */
    float lifetime;         /**< The age at which the particle dies. May be MOTE_FOREVER. */
    float width;            /**< In metres. */
    float height;           /**< In metres. */
    mote_color color;       /**< With straight alpha. */
    mote_color color_fade;  /**< Added to the colour each second. */
    float rotation;         /**< Degrees anticlockwise. */
    float depth; /**< From back to front, in metres. 0 for a particle that is not in three dimensions. */
    float value; /**< Its mote_emitter_def::value. */
    /** The rotation from the effect's axes to the particle's own, in world space, with `rotation` included. It
     * is the identity unless the particle has a mote_orientation, an animation or a mesh, is attached, or is a
     * parent. */
    mote_quat orientation;
} mote_particle;

/** Copies an emitter's living particles, oldest first. Stateless GPU particles are computed on the CPU for this
 * call, which is slow.
 * @param emitter the emitter's number
 * @param[out] particles receives up to `capacity` particles. Pass NULL to get only the count, which for GPU
 *     particles is then an upper bound.
 * @param capacity the length of `particles`
 * @return how many are alive, which may be more than `capacity`; 0 for a stale handle or no such emitter */
MOTE_API size_t mote_get_particles(const mote_world *world, mote_instance instance, size_t emitter,
                                   mote_particle *particles, size_t capacity);

/** Returns the number of living particles in all the instance's emitters, or 0 for a stale handle. */
MOTE_API size_t mote_particle_count(const mote_world *world, mote_instance instance);

/** Returns whether the instance has no living particles, which is also true of a stale handle. The instance may
 * still emit more: to ask whether it has ended, use mote_is_playing(). */
MOTE_API bool mote_is_dead(const mote_world *world, mote_instance instance);

/** Returns whether the instance stores no particles at all, living or dead. True for a stale handle. */
MOTE_API bool mote_is_empty(const mote_world *world, mote_instance instance);

/** Reclaims the storage of the instance's dead particles now. This is never required, since an emitter reuses
 * that storage by itself. Returns false for a stale handle. */
MOTE_API bool mote_remove_dead(mote_world *world, mote_instance instance);

/** @} */

/** @defgroup snapshots Snapshots
 * @ingroup playing
 * Saving and restoring the simulation, for rollback netcode, replays and saved games.
 *
 * A snapshot holds the clock, the wind, and every instance that is not transient, with its handle, settings and
 * particles. It does not hold effects, or what the game gave the world: billboard sets, labels, fields,
 * colliders, the ray caster and the viewer. The game restores those itself. docs/determinism.md has the format.
 * @{ */

/** Writes a snapshot of the world to a buffer.
 * @param effects every effect that may be playing, in any order
 * @param effect_count the length of `effects`
 * @param[out] buffer receives the snapshot
 * @param capacity the size of `buffer`, in bytes
 * @return the snapshot's size in bytes, or 0 on failure. If that is more than `capacity`, the buffer does not
 *     hold the snapshot: call again with a larger one. */
MOTE_API size_t mote_world_save(mote_world *world, mote_effect *const *effects, size_t effect_count,
                                void *buffer, size_t capacity);

/** Replaces the world's instances with those of a snapshot. The world must have the same `up` and `step` as the
 * one that was saved. Forget the handles of instances played after the save, since new instances reuse them.
 * @param effects every effect that the snapshot may use, in any order. Each is found by its definition or, if
 *     it has been edited since, by its name and its emitters' names. If neither matches, the error names the
 *     effect.
 * @param effect_count the length of `effects`
 * @param buffer what mote_world_save() wrote; it is not kept
 * @param size the size that mote_world_save() returned
 * @return false on failure, as for a damaged buffer, and the world is then unchanged */
MOTE_API bool mote_world_restore(mote_world *world, mote_effect *const *effects, size_t effect_count,
                                 const void *buffer, size_t size);

/** @} */

/** @defgroup sets Billboard sets
 * @ingroup playing
 * A billboard set holds many billboards with one look, which the game adds, moves and removes. For more than a
 * few thousand that never move, use a field.
 *
 * A `bool` result is false for a stale handle or a bad value, which changes nothing.
 * @{ */

/** The settings of a billboard set. Start from mote_default_billboard_set_def(). */
typedef struct mote_billboard_set_def {
    uint32_t struct_size; /**< Set by the default function. Do not change it. */
    mote_dvec3 origin;    /**< The world position that the billboards' positions are relative to. */
    mote_look look;       /**< How every billboard in the set is drawn. */
} mote_billboard_set_def;

/** Returns the default settings: at the origin, with the default look. */
MOTE_API mote_billboard_set_def mote_default_billboard_set_def(void);

/** Creates an empty set, which copies `def` and retains its look's textures. Returns a null handle on
 * failure. */
MOTE_API mote_billboard_set mote_billboard_set_create(mote_world *world, const mote_billboard_set_def *def);

/** Destroys a set and all its billboards. */
MOTE_API bool mote_billboard_set_destroy(mote_world *world, mote_billboard_set set);

/** Adds a billboard to `set`, with a `placement` that starts from mote_place(). Returns a null handle on
 * failure. */
MOTE_API mote_billboard mote_billboard_add(mote_world *world, mote_billboard_set set, mote_placement placement);

/** Removes a billboard from its set. */
MOTE_API bool mote_billboard_remove(mote_world *world, mote_billboard billboard);

/** Moves a billboard to `position`, in metres from its set's origin. */
MOTE_API bool mote_billboard_move(mote_world *world, mote_billboard billboard, mote_vec3 position);

/** Copies a billboard's placement to `placement`, which may be NULL. Returns false for a stale handle. */
MOTE_API bool mote_billboard_get(const mote_world *world, mote_billboard billboard, mote_placement *placement);

/** Replaces a billboard's whole placement, except that a `direction` of zero keeps the previous direction. */
MOTE_API bool mote_billboard_place(mote_world *world, mote_billboard billboard, mote_placement placement);

/** @} */

#ifdef __cplusplus
}
#endif

#endif
