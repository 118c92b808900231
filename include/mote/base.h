/* Errors, memory, vectors and random numbers. Units are metres, seconds and degrees throughout.
 *
 * A `_def` struct starts from its `mote_default_` function, which records the size that the program was
 * compiled with. Later releases add fields at the end, or in place of `reserved`, and break no binary. */
#ifndef MOTE_BASE_H
#define MOTE_BASE_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define MOTE_VERSION "0.1.0"

#if defined(_WIN32) && defined(MOTE_EXPORTS)
#define MOTE_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define MOTE_API __attribute__((visibility("default")))
#else
#define MOTE_API
#endif

/* A lifetime or a duration with no end. */
#define MOTE_FOREVER ((double)INFINITY)

#ifdef __cplusplus
extern "C" {
#endif

/* Past one of these, creation fails with MOTE_ERROR_LIMIT. An effect's counts include its children's. */
enum {
    MOTE_MAX_TEXTURE_SIDE = 8192,
    MOTE_MAX_EMITTERS = 4096,
    MOTE_MAX_BILLBOARDS = 1 << 20,
    MOTE_MAX_MEMBERS = 1 << 26, /* of a field, or of all the fields in one definition of an effect */
    MOTE_MAX_SPECIES = 256,     /* likewise */
    MOTE_MAX_MEMBER_SIZE = 65000,
    MOTE_MAX_CHILDREN = 4096,
    MOTE_MAX_CHILD_DEPTH = 16,
    MOTE_MAX_BURSTS = 4096, /* in one emitter, with their repeats */
    MOTE_MAX_CURVE_KEYS = 64,
    MOTE_MAX_PLANES = 16,
    MOTE_MAX_IMPOSTOR_VIEWS = 32, /* along a side of the atlas */
    MOTE_MAX_TRAIL_SEGMENTS = 64,
    MOTE_MAX_FORCES = 16,
    MOTE_MAX_OCTAVES = 4,
    MOTE_MAX_COLLIDERS = 1024,
    MOTE_MAX_HEIGHTS = 1 << 24,
    MOTE_MAX_MESH_SIZE = 1 << 20, /* vertices, and again triangles */
    MOTE_MAX_SUB_EMITTERS = 16,
    MOTE_MAX_SUB_EMITTER_DEPTH = 8,
    MOTE_MAX_PARAMETERS = 64,
    MOTE_MAX_BINDINGS = 64,
    MOTE_MAX_THREADS = 64,
    MOTE_MAX_PREWARM = 600,       /* seconds */
    MOTE_MAX_PARTICLES = 1 << 24, /* alive in one emitter of one instance */
    MOTE_MAX_SECONDS = 1000000,   /* any finite time: a lifetime, a duration, one update */
    MOTE_MAX_VALUE = 1000000000   /* the magnitude of any other number held as a float */
};

/* The version of the library that is linked, to compare with MOTE_VERSION. */
MOTE_API const char *mote_version(void);

typedef enum mote_error_code {
    MOTE_OK,
    MOTE_ERROR_MEMORY,      /* the allocator returned NULL */
    MOTE_ERROR_INVALID,     /* a bad argument, or a bad value in a definition or a file */
    MOTE_ERROR_STALE,       /* the handle names something that has ended */
    MOTE_ERROR_LIMIT,       /* past one of Mote's stated limits */
    MOTE_ERROR_FILE,        /* a file could not be read */
    MOTE_ERROR_SYNTAX,      /* a file is not well formed */
    MOTE_ERROR_UNSUPPORTED, /* well formed, but beyond this version or this machine */
    MOTE_ERROR_GRAPHICS     /* a call to the graphics API failed */
} mote_error_code;

/* Calls that create or load take one to fill, or NULL. They set `code` to MOTE_OK on success. */
typedef struct mote_error {
    mote_error_code code;
    char message[1020]; /* one sentence in UTF-8 */
} mote_error;

/* Where Mote takes its memory from. A NULL pointer to one, or one that is all zero, means malloc and free.
 * It must outlive all that was made with it, and is called on whichever thread lets go of a thing last. */
typedef struct mote_allocator {
    void *(*allocate)(size_t size, void *context); /* aligned as malloc's; NULL when there is none */
    void (*free)(void *memory, size_t size, void *context);
    void *context;
} mote_allocator;

typedef void mote_task(uint32_t index, void *task_context);

/* The host's job system. Mote works on the calling thread between the two calls, and never nests them. */
typedef struct mote_jobs {
    /* Has `task` called once with each index below `count`: on any threads, in any order, now or later. */
    void *(*start)(mote_task *task, uint32_t count, void *task_context, void *context);
    /* Returns when all those calls have. `started` is what `start` returned. */
    void (*finish)(void *started, void *context);
    void *context;
} mote_jobs;

typedef struct mote_vec2 {
    float x, y;
} mote_vec2;

typedef struct mote_vec3 {
    float x, y, z;
} mote_vec3;

/* A place in a world too large for floats. */
typedef struct mote_dvec3 {
    double x, y, z;
} mote_dvec3;

/* A rotation: (axis * sin(angle / 2), cos(angle / 2)). Mote normalises the ones that it is given. */
typedef struct mote_quat {
    float x, y, z, w;
} mote_quat;

/* From 0 to 1, with straight (not premultiplied) alpha. */
typedef struct mote_color {
    float r, g, b, a;
} mote_color;

/* Each particle draws its own value, evenly. Equal bounds give a constant. */
typedef struct mote_range {
    double min, max;
} mote_range;

typedef struct mote_color_range {
    mote_color min, max; /* each channel is drawn on its own */
} mote_color_range;

/* Curves are linear between keys and level beyond them. `t` runs from 0 to 1 over a particle's life and never
 * falls from one key to the next; two keys at one `t` make a step. A curve with no keys is 1 everywhere. */
typedef struct mote_key {
    float t, value;
} mote_key;

typedef struct mote_curve {
    const mote_key *keys;
    size_t count;
} mote_curve;

typedef struct mote_color_key {
    float t;
    mote_color value;
} mote_color_key;

typedef struct mote_color_curve {
    const mote_color_key *keys;
    size_t count;
} mote_color_curve;

/* Scales, then turns, then moves. */
typedef struct mote_transform {
    mote_dvec3 position;
    mote_quat rotation;
    float scale; /* above 0 */
} mote_transform;

typedef enum mote_axis { MOTE_Y_UP, MOTE_Z_UP } mote_axis;

static inline mote_dvec3 mote_to_dvec3(mote_vec3 v)
{
    mote_dvec3 doubles = {(double)v.x, (double)v.y, (double)v.z};
    return doubles;
}

static inline mote_vec3 mote_to_vec3(mote_dvec3 v)
{
    mote_vec3 floats = {(float)v.x, (float)v.y, (float)v.z};
    return floats;
}

static inline mote_transform mote_transform_at(mote_vec3 position)
{
    mote_transform transform = {mote_to_dvec3(position), {0, 0, 0, 1}, 1};
    return transform;
}

/* A turn about `axis`, which may have any length. A positive turn about Z takes X to Y. */
MOTE_API mote_quat mote_quat_turn(mote_vec3 axis, float degrees);

/* The shortest turn that takes one direction to another, as for aiming an effect. They may have any length. */
MOTE_API mote_quat mote_quat_between(mote_vec3 from, mote_vec3 to);

/* Random numbers are a hash, with no running state: the same `seed` and `index` always give the same number.
 * It is even between the bounds, and is `low` if that is not below `high`. */
MOTE_API float mote_random_float(uint32_t seed, uint32_t index, float low, float high);

/* A point in a box, each component drawn on its own. */
MOTE_API mote_vec3 mote_random_vec3(uint32_t seed, uint32_t index, mote_vec3 low, mote_vec3 high);

/* The vector instructions that a world runs on. All give the same bits. */
typedef enum mote_simd {
    MOTE_SIMD_BEST,
    MOTE_SIMD_SCALAR,
    MOTE_SIMD_SSE2,
    MOTE_SIMD_AVX2,
    MOTE_SIMD_AVX512,
    MOTE_SIMD_NEON,
    MOTE_SIMD_WASM /* WebAssembly's, in a build with -msimd128 */
} mote_simd;

MOTE_API bool mote_simd_available(mote_simd simd);

/* "best", "scalar", "sse2" and so on; NULL past the last, so that a loop can list them. */
MOTE_API const char *mote_simd_name(mote_simd simd);

#ifdef __cplusplus
}
#endif

#endif
