/** @file
 * Errors, memory, jobs, vectors, curves and random numbers.
 *
 * Units are metres, seconds and degrees throughout Mote.
 *
 * A definition is a struct of settings, whose name usually ends in `_def`. Get one from its `mote_default_`
 * function, change the fields that you need, and pass it in. A definition that has a `struct_size` field and
 * did not start that way is refused with MOTE_ERROR_INVALID. Struct layouts change between minor releases, so
 * recompile when you upgrade. */
#ifndef MOTE_BASE_H
#define MOTE_BASE_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/** @defgroup version Version and limits
 * @ingroup basics
 * The release, and the largest inputs that Mote accepts.
 * @{ */

/** The version of these headers. mote_version() gives that of the linked library. */
#define MOTE_VERSION "0.2.0"

/** @def MOTE_API
 * @brief Marks a function that the libraries export. */
#if defined(_WIN32) && defined(MOTE_EXPORTS)
#define MOTE_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define MOTE_API __attribute__((visibility("default")))
#else
#define MOTE_API
#endif

/** A lifetime or a duration that never ends. It is positive infinity. */
#define MOTE_FOREVER ((double)INFINITY)

#ifdef __cplusplus
extern "C" {
#endif

/** Limits. Past one of these, creation fails with MOTE_ERROR_LIMIT. An effect's counts include those of its
 * children. */
enum {
    MOTE_MAX_TEXTURE_SIDE = 8192,      /**< A texture's width or height, in pixels. */
    MOTE_MAX_EMITTERS = 4096,          /**< Emitters in an effect. */
    MOTE_MAX_BILLBOARDS = 1 << 20,     /**< Billboards in an effect, outside its fields. */
    MOTE_MAX_MEMBERS = 1 << 26,        /**< Members of one field, or of all an effect's fields. */
    MOTE_MAX_SPECIES = 256,            /**< Species in a field, or fields in one mote_effect_def. */
    MOTE_MAX_MEMBER_SIZE = 65000,      /**< A field member's width or height, in metres. */
    MOTE_MAX_CHILDREN = 4096,          /**< Child effects in an effect. */
    MOTE_MAX_CHILD_DEPTH = 16,         /**< Levels of children within children. */
    MOTE_MAX_BURSTS = 4096,            /**< Bursts in one emitter, with their repeats. */
    MOTE_MAX_CURVE_KEYS = 64,          /**< Keys in a curve. */
    MOTE_MAX_PLANES = 16,              /**< Planes in a cross. */
    MOTE_MAX_IMPOSTOR_VIEWS = 32,      /**< Views along one side of an impostor's atlas. */
    MOTE_MAX_TRAIL_SEGMENTS = 64,      /**< Segments in a trail. */
    MOTE_MAX_FORCES = 16,              /**< Forces on one emitter. */
    MOTE_MAX_OCTAVES = 4,              /**< Octaves of turbulence. */
    MOTE_MAX_COLLIDERS = 1024,         /**< Colliders of one emitter, or of the world. */
    MOTE_MAX_HEIGHTS = 1 << 24,        /**< Samples in a grid of heights. */
    MOTE_MAX_MESH_SIZE = 1 << 20,      /**< Vertices, and separately triangles, of a mesh shape. */
    MOTE_MAX_SUB_EMITTERS = 64,        /**< Sub-emitters of one emitter. */
    MOTE_MAX_SUB_EMITTER_DEPTH = 16,   /**< Levels in a chain of sub-emitters. */
    MOTE_MAX_MESH_VERTICES = 65535,    /**< Vertices of a mote_mesh. */
    MOTE_MAX_MESH_TRIANGLES = 65535,   /**< Triangles of a mote_mesh. */
    MOTE_MAX_ANIMATIONS = 32,          /**< Animations of one emitter. */
    MOTE_MAX_BEAM_SEGMENTS = 256,      /**< Segments in a beam. */
    MOTE_MAX_CUES = 1024,              /**< Timed cues of an effect, and separately the cues of one emitter. */
    MOTE_MAX_CUE_NAME = 31,            /**< Bytes in a cue's name. */
    MOTE_MAX_PARAMETERS = 64,          /**< Parameters of an effect. */
    MOTE_MAX_BINDINGS = 64,            /**< Bindings of one emitter. */
    MOTE_MAX_THREADS = 64,             /**< Threads that share a world's work. */
    MOTE_MAX_PREWARM = 600,            /**< Seconds of pre-warming. */
    MOTE_MAX_PARTICLES = 1 << 24,      /**< Particles alive in one emitter of one instance. */
    MOTE_MAX_MORPH_VERTICES = 1 << 20, /**< Vertices in all the morph targets of a mote_mesh. */
    MOTE_MAX_EFFECT_PARTICLES = 1 << 26, /**< Particles that an effect is sure to have alive at once. */
    MOTE_MAX_SECONDS = 1000000,          /**< Any finite time: a lifetime, a duration, one update. */
    MOTE_MAX_VALUE = 1000000000          /**< The magnitude of any other number held as a float. */
};

/** Returns the version of the linked library, such as "0.2.0", to compare with MOTE_VERSION. The string is
 * static. */
MOTE_API const char *mote_version(void);

/** @} */

/** @defgroup errors Errors
 * @ingroup basics
 * Failures are return values: Mote never prints, aborts or exits.
 *
 * A function that creates or loads an object fills the mote_error that you pass. A function on a world or a
 * back end returns false, 0, NULL or a null handle, and mote_world_error(), or a back end's function such as
 * mote_gl_error(), gives the reason.
 * @{ */

/** The kind of failure. */
typedef enum mote_error_code {
    MOTE_OK,                /**< No error. */
    MOTE_ERROR_MEMORY,      /**< The allocator returned NULL. */
    MOTE_ERROR_INVALID,     /**< A bad argument, or a bad value in a definition or a file. */
    MOTE_ERROR_STALE,       /**< The handle is null, or its object has ended. */
    MOTE_ERROR_LIMIT,       /**< Past one of Mote's stated limits. */
    MOTE_ERROR_FILE,        /**< A file could not be read or written. */
    MOTE_ERROR_SYNTAX,      /**< A file is malformed or damaged. */
    MOTE_ERROR_UNSUPPORTED, /**< Valid, but not supported by this version or this machine. */
    MOTE_ERROR_GRAPHICS     /**< A call to the graphics API failed. */
} mote_error_code;

/** Why a call failed. Every `error` parameter may be NULL, and its `code` is set to MOTE_OK on success. */
typedef struct mote_error {
    mote_error_code code; /**< The kind of failure, for code to test. */
    char message[1020];   /**< One sentence in UTF-8 that names the cause, for a log. */
} mote_error;

/** @} */

/** @defgroup memory Memory and jobs
 * @ingroup basics
 * How Mote uses the game's allocator and job system. Both are optional.
 * @{ */

/** A custom allocator. A NULL pointer to one, or one that is all zero, selects malloc and free.
 *
 * Mote copies the struct. Its `context` must outlive every object made with it. A reference-counted object is
 * freed on whichever thread releases it last, so an allocator for shared objects must be thread-safe. */
typedef struct mote_allocator {
    /** Returns `size` bytes, aligned as by malloc, or NULL if memory has run out. */
    void *(*allocate)(size_t size, void *context);
    /** Frees a block from `allocate`. `size` is the size that was asked for. May be NULL, as for an arena, and
     * nothing is then freed. */
    void (*free)(void *memory, size_t size, void *context);
    void *context; /**< The game's own pointer, passed to both functions. */
} mote_allocator;

/** One piece of a world's parallel work, for the game's job system to run. A task never waits for another, so
 * tasks may also run one after another on a single thread.
 * @param index which piece to run, from 0 to `count - 1`
 * @param task_context the pointer that was given to mote_jobs::start */
typedef void mote_task(uint32_t index, void *task_context);

/** Connects a world to the game's job system, as a parallel-for. Mote works on the calling thread between
 * `start` and `finish`, and never nests them. */
typedef struct mote_jobs {
    /** Schedules `task` once for each index below `count`: on any threads, in any order, now or later. Returns
     * any pointer, which Mote passes to `finish`. */
    void *(*start)(mote_task *task, uint32_t count, void *task_context, void *context);
    /** Waits until all those tasks have returned. `started` is what `start` returned. */
    void (*finish)(void *started, void *context);
    void *context; /**< The game's own pointer, passed to both functions. */
} mote_jobs;

/** @} */

/** @defgroup maths Vectors, colours and curves
 * @ingroup basics
 * Plain value types. These functions have no state, so any thread may call them.
 * @{ */

/** A 2D vector. */
typedef struct mote_vec2 {
    float x; /**< X component. */
    float y; /**< Y component. */
} mote_vec2;

/** A 3D vector or position. */
typedef struct mote_vec3 {
    float x; /**< X component. */
    float y; /**< Y component. */
    float z; /**< Z component. */
} mote_vec3;

/** A position in double precision, for worlds too large for floats. Each component must be within 1e12 m of
 * 0. */
typedef struct mote_dvec3 {
    double x; /**< X component. */
    double y; /**< Y component. */
    double z; /**< Z component. */
} mote_dvec3;

/** A rotation, as a quaternion. The identity is {0, 0, 0, 1}. Mote normalises the quaternions that it is
 * given. */
typedef struct mote_quat {
    float x; /**< The axis's X times sin(angle / 2). */
    float y; /**< The axis's Y times sin(angle / 2). */
    float z; /**< The axis's Z times sin(angle / 2). */
    float w; /**< cos(angle / 2). */
} mote_quat;

/** A colour with straight (not premultiplied) alpha. Each channel is from 0 to 1. */
typedef struct mote_color {
    float r; /**< Red. */
    float g; /**< Green. */
    float b; /**< Blue. */
    float a; /**< Alpha: 0 is transparent and 1 is opaque. */
} mote_color;

/** A random range: each particle gets its own uniformly distributed value. Equal bounds give a constant. */
typedef struct mote_range {
    double min; /**< The lower bound. */
    double max; /**< The upper bound, at least `min`. */
} mote_range;

/** A random colour: each particle gets its own, and each channel is chosen separately. */
typedef struct mote_color_range {
    mote_color min; /**< The colour at one end of the range. */
    mote_color max; /**< The colour at the other end. */
} mote_color_range;

/** One key of a mote_curve. */
typedef struct mote_key {
    float t;     /**< From 0 to 1, usually the share of a particle's life that has passed. */
    float value; /**< The curve's value at `t`. */
} mote_key;

/** A piecewise linear curve, used as a multiplier. It is flat before its first key and after its last. A curve
 * with no keys is 1 everywhere. */
typedef struct mote_curve {
    const mote_key *keys; /**< In order of `t`. Two keys with the same `t` make a step. */
    size_t count;         /**< The number of keys, up to MOTE_MAX_CURVE_KEYS. */
} mote_curve;

/** One key of a mote_color_curve. */
typedef struct mote_color_key {
    float t;          /**< From 0 to 1, usually the share of a particle's life that has passed. */
    mote_color value; /**< The colour at `t`. */
} mote_color_key;

/** A colour gradient, which follows the same rules as a mote_curve. */
typedef struct mote_color_curve {
    const mote_color_key *keys; /**< In order of `t`. Two keys with the same `t` make a step. */
    size_t count;               /**< The number of keys, up to MOTE_MAX_CURVE_KEYS. */
} mote_color_curve;

/** An easing function, which goes from 0 to 1 as `t` does. These are Robert Penner's. An `in` one starts
 * slowly, an `out` one ends slowly, and an `in_out` one does both. */
typedef enum mote_ease {
    MOTE_EASE_LINEAR,         /**< At a steady pace. This is the default. */
    MOTE_EASE_IN_SINE,        /**< A quarter of a sine wave, at the start. */
    MOTE_EASE_OUT_SINE,       /**< A quarter of a sine wave, at the end. */
    MOTE_EASE_IN_OUT_SINE,    /**< A quarter of a sine wave, at both ends. */
    MOTE_EASE_IN_QUAD,        /**< t to the power 2, at the start. */
    MOTE_EASE_OUT_QUAD,       /**< t to the power 2, at the end. */
    MOTE_EASE_IN_OUT_QUAD,    /**< t to the power 2, at both ends. */
    MOTE_EASE_IN_CUBIC,       /**< t to the power 3, at the start. */
    MOTE_EASE_OUT_CUBIC,      /**< t to the power 3, at the end. */
    MOTE_EASE_IN_OUT_CUBIC,   /**< t to the power 3, at both ends. */
    MOTE_EASE_IN_QUART,       /**< t to the power 4, at the start. */
    MOTE_EASE_OUT_QUART,      /**< t to the power 4, at the end. */
    MOTE_EASE_IN_OUT_QUART,   /**< t to the power 4, at both ends. */
    MOTE_EASE_IN_QUINT,       /**< t to the power 5, at the start. */
    MOTE_EASE_OUT_QUINT,      /**< t to the power 5, at the end. */
    MOTE_EASE_IN_OUT_QUINT,   /**< t to the power 5, at both ends. */
    MOTE_EASE_IN_EXPO,        /**< Exponential, at the start. */
    MOTE_EASE_OUT_EXPO,       /**< Exponential, at the end. */
    MOTE_EASE_IN_OUT_EXPO,    /**< Exponential, at both ends. */
    MOTE_EASE_IN_CIRC,        /**< A quarter of a circle, at the start. */
    MOTE_EASE_OUT_CIRC,       /**< A quarter of a circle, at the end. */
    MOTE_EASE_IN_OUT_CIRC,    /**< A quarter of a circle, at both ends. */
    MOTE_EASE_IN_BACK,        /**< Overshoots once, at the start. */
    MOTE_EASE_OUT_BACK,       /**< Overshoots once, at the end. */
    MOTE_EASE_IN_OUT_BACK,    /**< Overshoots once, at both ends. */
    MOTE_EASE_IN_ELASTIC,     /**< Overshoots like a spring, at the start. */
    MOTE_EASE_OUT_ELASTIC,    /**< Overshoots like a spring, at the end. */
    MOTE_EASE_IN_OUT_ELASTIC, /**< Overshoots like a spring, at both ends. */
    MOTE_EASE_IN_BOUNCE,      /**< Bounces like a ball, at the start. */
    MOTE_EASE_OUT_BOUNCE,     /**< Bounces like a ball, at the end. */
    MOTE_EASE_IN_OUT_BOUNCE   /**< Bounces like a ball, at both ends. */
} mote_ease;

/** Where an instance is in the world. The scale applies first, then the rotation, then the translation. */
typedef struct mote_transform {
    mote_dvec3 position; /**< In world space, in metres. */
    mote_quat rotation;  /**< Must not be all zero. The identity is {0, 0, 0, 1}. */
    float scale;         /**< Uniform, and usually 1. Above 0 and at most 1e6. */
} mote_transform;

/** Which axis points up. */
typedef enum mote_axis {
    MOTE_Y_UP, /**< +Y is up. This is the default. */
    MOTE_Z_UP  /**< +Z is up. */
} mote_axis;

/** Converts a vector to double precision. */
MOTE_API mote_dvec3 mote_to_dvec3(mote_vec3 v);

/** Rounds a vector to single precision. */
MOTE_API mote_vec3 mote_to_vec3(mote_dvec3 v);

/** Returns a transform at `position`, with no rotation and a scale of 1. */
MOTE_API mote_transform mote_transform_at(mote_vec3 position);

/** Returns the rotation about an axis by an angle.
 * @param axis of any length; zero gives the identity
 * @param degrees the angle: a positive rotation about Z takes X toward Y */
MOTE_API mote_quat mote_quat_turn(mote_vec3 axis, float degrees);

/** Returns the shortest rotation that takes one direction to another. Use it to aim an effect.
 * @param from the direction in which the effect was made to point, of any length
 * @param to the direction to aim in, of any length; if either is zero, the result is the identity */
MOTE_API mote_quat mote_quat_between(mote_vec3 from, mote_vec3 to);

/** Returns the rotation `first`, followed by `second`. */
MOTE_API mote_quat mote_quat_multiply(mote_quat second, mote_quat first);

/** @} */

/** @defgroup random Random numbers
 * @ingroup basics
 * Stateless random numbers, for particle callbacks. Each is a hash of a seed and an index, so the same
 * arguments give the same number on every platform and thread.
 * @{ */

/** Returns a uniformly distributed random number between `low` and `high`.
 * @param seed selects a sequence, such as a particle's mote_particles::seed
 * @param index selects a number in the sequence: use a different one for each purpose
 * @param low the lower bound, which is also the result if it is not below `high`
 * @param high the upper bound */
MOTE_API float mote_random_float(uint32_t seed, uint32_t index, float low, float high);

/** Returns a random point in the box from `low` to `high`. Each component is chosen separately, and `seed` and
 * `index` work as for mote_random_float(). */
MOTE_API mote_vec3 mote_random_vec3(uint32_t seed, uint32_t index, mote_vec3 low, mote_vec3 high);

/** @} */

/** @defgroup simd SIMD
 * @ingroup basics
 * The vector instruction sets that a world can run on. All give bit-identical results, so the choice affects
 * only speed.
 * @{ */

/** A vector instruction set, for mote_world_def::simd. */
typedef enum mote_simd {
    MOTE_SIMD_BEST,   /**< The fastest one that this machine has, chosen at run time. */
    MOTE_SIMD_SCALAR, /**< Plain C, available everywhere. */
    MOTE_SIMD_SSE2,   /**< x86 SSE2. */
    MOTE_SIMD_AVX2,   /**< x86 AVX2. */
    MOTE_SIMD_AVX512, /**< x86 AVX-512. */
    MOTE_SIMD_NEON,   /**< ARM64 NEON. */
    MOTE_SIMD_WASM    /**< WebAssembly SIMD, in a build with -msimd128. */
} mote_simd;

/** Returns whether this build can run the instruction set `simd` on this machine. */
MOTE_API bool mote_simd_available(mote_simd simd);

/** Returns the static name of an instruction set: "best", "scalar", "sse2" and so on. Returns NULL past the
 * last value, so a loop can list them. */
MOTE_API const char *mote_simd_name(mote_simd simd);

/** @} */

#ifdef __cplusplus
}
#endif

#endif
