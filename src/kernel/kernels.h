/* The kernels: SIMD loops over particles. They are written once, in the .inl files, over a `wide` type, and
 * compiled for each instruction set. Every set gives the same bits. Each kernel is a few short passes over a
 * block that fits the L1 cache, and a feature that an emitter does not use is a pass that does not run. */
#ifndef MOTE_KERNEL_KERNELS_H
#define MOTE_KERNEL_KERNELS_H

#include "base/sort.h"
#include "effect/compiled_emitter.h"

#include <mote/draw.h>

/* Kernels work on whole groups, so arrays are padded to one. A group's flags are one uint16_t. */
enum { CACHE_LINE = 64, GROUP = 16, BLOCK = 256, BLOCK_GROUPS = BLOCK / GROUP };

static inline size_t flag_bytes(size_t count)
{
    return round_up(count, GROUP) / GROUP * sizeof(uint16_t);
}

/* The index of the first set flag from `at` on, or at least `count` if there is none. */
static inline size_t next_flag(const uint16_t *flags, size_t at, size_t count)
{
    for (; at < count; at = (at / GROUP + 1) * GROUP) {
        uint32_t rest = (uint32_t)flags[at / GROUP] >> at % GROUP;
        if (rest) return at + lowest_bit(rest);
    }
    return at;
}

#define EACH_FLAG(at, flags, count) \
    for (size_t at = next_flag(flags, 0, count); (at) < (count); (at) = next_flag(flags, (at) + 1, count))

/* Vectors that straddle two cache lines load at half speed. `memory` has CACHE_LINE bytes to spare. */
static inline void *next_cache_line(void *memory)
{
    return (char *)memory + (CACHE_LINE - (uintptr_t)memory % CACHE_LINE);
}

/* Particle attributes, one column each (structure of arrays). Snapshots store columns by these numbers. A
 * vector takes three in a row, and a colour four. The values hold at one instant, the anchor, which is at first
 * the spawn time. The closed form gives any later state. */
typedef enum mote_column {
    COLUMN_X = 0,
    COLUMN_VX = 3,
    COLUMN_AX = 6,
    COLUMN_AGE = 9,
    COLUMN_WIDTH = 10,
    COLUMN_HEIGHT = 11,
    COLUMN_RED = 12,
    COLUMN_FADE_RED = 16,
    COLUMN_LIFETIME = 20,
    COLUMN_ROTATION = 21,
    COLUMN_SPIN = 22,
    COLUMN_HEADING_X = 23,      /* the last velocity that was not zero */
    COLUMN_SPACE_VELOCITY = 23, /* in its place, for a particle that is attached to its parent's position */
    COLUMN_ANCHOR = 26,         /* seconds from the pool's epoch */
    COLUMN_NORMAL_X = 27,       /* of the last surface hit by the particle or its parent; zero if none */
    /* An integrated particle's position and velocity hold at this time, the end of the current step, and not at
     * the anchor. Until then it is drawn along the chord, which is its mean velocity over that step. */
    COLUMN_STEPPED = 30,
    COLUMN_CHORD_X = 31,
    COLUMN_STUCK = 34,       /* 1 or 0 */
    COLUMN_EMITTED_AGE = 35, /* the age up to which its `along` sub-emitters have run */
    COLUMN_GROWTH = 36,      /* added to the width and the height, per second of age */
    /* These are uint32_t. */
    COLUMN_ID = 37,
    COLUMN_RESPAWNS = 38,
    COLUMN_PARENT_SEED =
        39,               /* XOR with the id gives a number derived from the parent's seed; 0 with no parent */
    COLUMN_END_HIGH = 40, /* see sim/particle_pool.h */
    COLUMN_END_LOW = 41,
    COLUMN_COLLIDER = 42,     /* what it is stuck to: see sim/collider_set.h */
    COLUMN_RIBBON = 43,       /* see sim/ribbon_keys.h */
    COLUMN_PARENT_ID = 44,    /* of the particle that it follows, plus 1; 0 for none */
    COLUMN_PARENT_COLOR = 45, /* the complement of that particle's packed colour, so that 0 is white */
    COLUMN_RANDOM_TURN = 46,  /* a packed rotation: see transforms.inl */
    COLUMN_SPIN_AXIS = 47,    /* a packed direction */
    /* The rest are floats again. */
    COLUMN_VALUE = 48,
    /* These are zero unless the emitter has a transform: see transforms.inl. A rotation takes four. */
    COLUMN_DEPTH = 49,
    COLUMN_ALIGNMENT = 50,
    COLUMN_SPACE_X = 54,
    COLUMN_SPACE_TURN = 57,
    COLUMN_SPACE_SCALE = 61,
    COLUMN_COUNT = 64 /* the most that a mask of columns can hold */
} mote_column;

static inline bool column_holds_floats(size_t column)
{
    return column < COLUMN_ID || column >= COLUMN_VALUE;
}

typedef union mote_scalar {
    float number;
    uint32_t word;
} mote_scalar;

/* A column has an array only once particles differ in it. Until then it is one value, and costs no memory. */
typedef struct mote_columns {
    mote_scalar *array[COLUMN_COUNT];
    mote_scalar uniform[COLUMN_COUNT];
} mote_columns;

static inline mote_scalar value_at(const mote_columns *columns, int column, size_t row)
{
    return columns->array[column] ? columns->array[column][row] : columns->uniform[column];
}

/* Reads three consecutive columns. */
static inline mote_vec3 vec_at(const mote_columns *columns, int column, size_t row)
{
    return (mote_vec3){value_at(columns, column, row).number, value_at(columns, column + 1, row).number,
                       value_at(columns, column + 2, row).number};
}

static inline bool column_is_zero(const mote_columns *columns, int column)
{
    return !columns->array[column] && columns->uniform[column].number == 0;
}

static inline bool columns_have_parent_color(const mote_columns *columns)
{
    return columns->array[COLUMN_PARENT_COLOR] || columns->uniform[COLUMN_PARENT_COLOR].word;
}

static inline mote_quat quat_at(const mote_columns *columns, int column, size_t row)
{
    const mote_vec3 axis = vec_at(columns, column, row);
    return (mote_quat){axis.x, axis.y, axis.z, value_at(columns, column + 3, row).number};
}

/* Particles outside a pool: just spawned, or copied out to be changed. */
typedef struct mote_block {
    _Alignas(CACHE_LINE) mote_scalar storage[COLUMN_COUNT][BLOCK];
    float along[BLOCK]; /* each spawn time, as a fraction of the update */
    uint32_t seed[BLOCK];
    uint32_t order[BLOCK]; /* for a shape with steps: which birth each is */
    mote_columns columns;
    size_t count;
} mote_block;

static inline mote_scalar *block_array(mote_block *block, int column)
{
    return block->columns.array[column] = block->storage[column];
}

static inline void block_uniform(mote_block *block, int column, float value)
{
    block->columns.array[column] = NULL;
    block->columns.uniform[column].number = value;
}

/* Gives a column an array, filled with its one value if it had none. */
static inline float *block_make_array(mote_block *block, int column)
{
    if (!block->columns.array[column])
        for (size_t i = 0; i < block->count; i++) block->storage[column][i] = block->columns.uniform[column];
    return &block_array(block, column)->number;
}

/* A column that has one value keeps it for as long as the rows agree. */
static inline void block_put(mote_block *block, int column, size_t row, float value)
{
    if (block->columns.array[column] || block->columns.uniform[column].word != (mote_scalar){value}.word)
        block_make_array(block, column)[row] = value;
}

static inline void block_put_vector(mote_block *block, int column, size_t row, mote_vec3 v)
{
    for (int axis = 0; axis < 3; axis++) block_put(block, column + axis, row, vec_axis(v, axis));
}

/* Columns are prefetched this many at a time, which takes half the instructions. */
enum { PREFETCH_RUN = 5 };

/* The next block's columns. Compute-bound passes prefetch them, so that the memory bus is never idle. */
typedef struct mote_prefetch_list {
    const mote_scalar *values[COLUMN_COUNT + PREFETCH_RUN];
    size_t count;
} mote_prefetch_list;

/* A block of particles as they are at one instant. */
typedef struct mote_sample {
    _Alignas(CACHE_LINE) float elapsed[BLOCK]; /* seconds since the anchor */
    float life[BLOCK];                         /* age over lifetime */
    float position[3][BLOCK], velocity[3][BLOCK];
    float width[BLOCK], height[BLOCK];
    /* These four are only for an emitter that has a transform. */
    float depth[BLOCK];
    float own_size[3][BLOCK]; /* along the effect's X, Y and Z, without the scale of the particle's space */
    float largest[BLOCK];     /* no side is longer, however the particle is turned */
    uint32_t seed[BLOCK];
    float color[4][BLOCK];
    float radius[BLOCK]; /* of the quad's bounding sphere */
    uint32_t packed_color[BLOCK];
    uint16_t visible[BLOCK_GROUPS];
    mote_prefetch_list prefetch;
} mote_sample;

/* Rows of a pool. `first` is a multiple of GROUP, and `count` is at most BLOCK. */
typedef struct mote_rows {
    const mote_columns *columns;
    size_t first, count;
} mote_rows;

typedef struct mote_spawner {
    const mote_compiled_emitter *emitter;
    mote_frame from, to; /* the emitter at the start and the end of the update */
    bool moving;         /* `from` and `to` differ */
    mote_vec3 acceleration;
    mote_vec3 drift; /* added to each velocity */
    float speed_scale;
    mote_range lifetime;
    const float *life_factors;   /* multiply each lifetime; or NULL */
    const mote_spawn_mesh *mesh; /* not NULL: the game's, which replaces the shape */
    mote_vec3 target;            /* in the space of `to`, for a line that ends there */
} mote_spawner;

/* An emitter's bounds, as an oriented box. */
typedef struct mote_box {
    mote_vec3 origin, axes[3]; /* the axes have length 1 */
    float low[3], high[3];
} mote_box;

typedef struct mote_motion {
    float now; /* seconds from the pool's epoch */
    float drag;
    const mote_box *wrap;    /* or NULL */
    mote_vec3 offset;        /* added to each position */
    const mote_frame *frame; /* or NULL: from local to world space, applied last */
    bool integrated;
    bool as_drawn; /* an integrated particle's velocity is its chord */
    bool with_velocity;
    /* The emitter, if it has a transform. NULL gives the simulated state alone. */
    const mote_compiled_emitter *transformed;
    uint32_t key;     /* the emitter's, for its particles' seeds */
    mote_vec3 target; /* in the pool's space */
    mote_frame world; /* turns and scales a world_position animation into the pool's space */
} mote_motion;

/* One plane wave of turbulence. Its two vectors are perpendicular, which makes the flow divergence-free. */
typedef struct mote_wave {
    mote_vec3 wave_vector; /* cycles per metre */
    mote_vec3 amplitude;
    float phase; /* in cycles */
} mote_wave;

enum { WAVES_PER_OCTAVE = 6 };

/* A force, transformed into the pool's space. */
typedef struct mote_placed_force {
    mote_force_type type;
    float strength, variance, pull, inverse_radius;
    bool advects;
    const mote_ramp *over_life, *falloff; /* the second is NULL for a linear fade */
    mote_vec3 centre, axis;
    int wave_count;
    mote_wave waves[MOTE_MAX_OCTAVES * WAVES_PER_OCTAVE];
} mote_placed_force;

typedef struct mote_stepper {
    float until; /* seconds from the pool's epoch */
    float step;  /* forces act for at most these seconds, however long a particle coasts */
    float drag, speed_limit;
    const mote_ramp *speed_over_life;
    uint32_t key;   /* the emitter's, for its particles' seeds */
    mote_vec3 wind; /* an acceleration */
    const mote_box *wrap;
    size_t force_count;
    mote_placed_force forces[MOTE_MAX_FORCES];
} mote_stepper;

/* The segments that a block's particles travel in one step. */
typedef struct mote_paths {
    _Alignas(CACHE_LINE) float from[3][BLOCK];
    float to[3][BLOCK];
    float first_velocity[3][BLOCK];
    float seconds[BLOCK];
    uint16_t moved[BLOCK_GROUPS];
    mote_prefetch_list prefetch;
} mote_paths;

/* The first hit on each path. The active paths are swept repeatedly, until none hits anything. */
typedef struct mote_hits {
    _Alignas(CACHE_LINE) float left[BLOCK]; /* the duration of each active path, in seconds */
    /* These are valid where `hit` is set. */
    float fraction[BLOCK], depth[BLOCK], normal[3][BLOCK];
    uint32_t collider[BLOCK];
    float position[3][BLOCK], velocity[3][BLOCK], remaining[BLOCK]; /* seconds of the step */
    uint16_t active[BLOCK_GROUPS], hit[BLOCK_GROUPS];
    uint16_t hard[BLOCK_GROUPS]; /* faster than a resting particle, which every step presses in a little */
} mote_hits;

/* The inside is where dot(normal, point) + offset is not negative. */
typedef struct mote_half_space {
    mote_vec3 normal;
    float offset;
} mote_half_space;

/* A collider that is a plane, in the pool's space. */
typedef struct mote_plane {
    mote_vec3 position, normal;
    uint32_t id;
    bool one_sided;
} mote_plane;

typedef struct mote_frustum {
    mote_half_space sides[6];
    uint8_t outermost[6][3]; /* for each plane, a box's outermost corner in {low XYZ, high XYZ} */
    int side_count;
    mote_half_space clip_w; /* gives a point's clip w */
    mote_vec3 eye;
    float viewport_height;
    float pixel_radius; /* half a pixel's diagonal, where clip w is 1 */
} mote_frustum;

static inline void frustum_set_side(mote_frustum *frustum, int index, mote_half_space side)
{
    frustum->sides[index] = side;
    for (int axis = 0; axis < 3; axis++)
        frustum->outermost[index][axis] = (uint8_t)(vec_axis(side.normal, axis) < 0 ? 3 + axis : axis);
}

/* A quad lies within width * per_width + height * per_height of its position. */
typedef struct mote_extent {
    float per_width, per_height;
    const mote_look *point; /* not NULL: the width is scaled as this look's point sprite first */
    bool by_largest;        /* the sample's `largest` stands for the width */
} mote_extent;

/* `sprites` may write this many bytes past its last record. */
enum { SPRITE_BYTES = 20, SPRITE_SLACK = GROUP * SPRITE_BYTES };

/* A sort key: the farther, the smaller, whatever the sign. Adding 0 turns -0 into 0, so that the two tie. */
static inline uint32_t key_of_depth(float depth)
{
    uint32_t bits = (mote_scalar){depth + 0.0f}.word;
    return bits ^ ((bits >> 31) - 1) >> 1;
}

/* See simple_sprites.h and quads.h. */
typedef struct mote_simple_sprites mote_simple_sprites;
typedef struct mote_simple_view mote_simple_view;
typedef struct mote_shapes mote_shapes;
typedef struct mote_details mote_details;
typedef struct mote_quad_rule mote_quad_rule;
typedef struct mote_orient_rule mote_orient_rule;
typedef struct mote_strip_builder mote_strip_builder;
typedef struct mote_strip_rule mote_strip_rule;
typedef struct mote_segment_rule mote_segment_rule;

/* See merging.h. */
typedef struct mote_merge_source mote_merge_source;
typedef struct mote_merged_rows mote_merged_rows;

/* See trails.h. */
typedef struct mote_trail_rule mote_trail_rule;
typedef struct mote_trail_keys mote_trail_keys;

typedef struct mote_record_rule {
    uint32_t style;
    mote_layout layout; /* MOTE_LAYOUT_POSED or a later one */
    mote_geometry geometry;
    bool posed;
} mote_record_rule;

typedef struct mote_kernels {
    /* Fills `seed` from the ids and respawn counts. */
    void (*seed)(mote_block *block, uint32_t key);
    /* Generates the initial values from `seed` and `along`: every float column but the times. */
    void (*spawn)(mote_block *block, const mote_spawner *spawner);
    /* Moves the flags of particles that end before (`high`, `low`) from `alive` to `ended`, and returns their
     * count. `soonest` gets a lower bound on the survivors' END_HIGH. */
    size_t (*expire)(mote_rows rows, int32_t high, int32_t low, uint16_t *alive, uint16_t *ended,
                     int32_t *soonest);
    /* Moves the live values of a whole column to its front, in order. */
    void (*compact)(mote_scalar *column, const uint16_t *alive, size_t count);

    /* The start of the first group in which a live particle's `stepped` is before `until`. At least `count` if
     * there is none. */
    size_t (*first_behind)(const mote_scalar *stepped, const uint16_t *alive, size_t count, float until);
    /* Integrates, in place, the live particles that have not reached `until`. False if there are none. */
    bool (*step)(mote_rows rows, const uint16_t *alive, const mote_stepper *stepper, mote_paths *paths);
    /* These flag the paths with an end outside the half-space, and those that may touch the sphere. */
    void (*flag_outside)(const mote_paths *paths, size_t count, mote_half_space side, uint16_t *flags);
    void (*flag_near)(const mote_paths *paths, size_t count, mote_vec3 centre, float radius, uint16_t *flags);
    /* Sweeps the active paths against a plane raised by `margin`, and keeps each path's nearest hit. */
    void (*sweep_plane)(const mote_paths *paths, size_t count, const mote_plane *plane, float margin,
                        mote_hits *hits);
    /* Fills `position`, `velocity`, `remaining` and `hard`. */
    void (*impacts)(mote_rows rows, const mote_paths *paths, float step, mote_hits *hits);
    /* Reflects the paths that hit, which then cover the rest of the step; with `last_hit`, they stop at the
     * hit. The paths end at `until`, in seconds from the pool's epoch. */
    void (*bounce)(mote_rows rows, const mote_collision *collision, float until, bool last_hit,
                   mote_paths *paths, mote_hits *hits);

    /* Fills `elapsed`, `position` and, if asked, `velocity`. Run it before the kernels below. */
    void (*move)(mote_rows rows, const mote_motion *motion, mote_sample *sample);
    /* A flag for each column in which two pools' single values differ. */
    uint64_t (*differing)(const mote_scalar *a, const mote_scalar *b);
    /* Adds a pool's live particles to a merged block. */
    void (*append)(mote_merged_rows *merged, const mote_merge_source *source);
    /* Finishes such a block, and runs `move` on it. `motion` has no time, key, offset or frame. */
    void (*move_merged)(mote_merged_rows *merged, const mote_motion *motion, mote_sample *sample);
    /* Fills `life`, `width` and, if asked, `height`. */
    void (*size)(mote_rows rows, const mote_compiled_emitter *emitter, float scale, bool with_height,
                 mote_sample *sample);
    /* Fills `color`. `ramps` is four curves, which need `life`. Both it and `factors` may be NULL. */
    void (*tint)(mote_rows rows, const mote_ramp *ramps, const float factors[4], mote_sample *sample);
    /* Clears `visible` for particles outside the frustum. Returns whether any is left. */
    bool (*cull)(mote_sample *sample, size_t count, const mote_frustum *frustum, const mote_extent *extent);
    /* Fills `packed_color`, and may overwrite `color`. */
    void (*pack_color)(mote_rows rows, const mote_ramp *ramps, const float factors[4], mote_sample *sample);
    /* Multiplies `packed_color` by a colour. */
    void (*tint_packed)(mote_sample *sample, size_t count, mote_color tint);
    /* Writes a sprite record for each visible particle, and returns the address after the last. */
    char *(*sprites)(const mote_sample *sample, size_t count, char *records);
    /* Does everything from `move` to `sprites`, for any number of rows. */
    char *(*simple_sprites)(const mote_simple_sprites *simple, const mote_simple_view *view, size_t first,
                            size_t end, char *records);
    /* Fills `pose`. It needs `life`. `key` is the emitter's, for its particles' seeds. */
    void (*pose)(mote_rows rows, const mote_sample *sample, const mote_look *look, uint32_t key,
                 bool with_rotation, mote_shapes *shapes);
    /* Adds the distance covered in `seconds` to `height`. Returns whether some visible particle has a velocity
     * that `face` cannot normalise: zero, or one whose square underflows or overflows. */
    bool (*stretch)(mote_sample *sample, size_t count, float seconds);
    /* Fills `right` and `up`, moves `position` to each quad's centre, and puts its depth in `width`. */
    void (*face)(mote_rows rows, mote_sample *sample, const mote_quad_rule *rule, mote_shapes *shapes);
    /* These four need an emitter that has a transform. The first fills `rotation`, `right`, `up` and `front`.
     */
    void (*orient)(mote_rows rows, const mote_orient_rule *rule, const mote_sample *sample,
                   mote_shapes *shapes);
    /* After that: moves `position` to each quad's centre, and puts its depth in `width`. */
    void (*centre)(size_t count, mote_vec2 pivot, const mote_view *view, const mote_shapes *shapes,
                   mote_sample *sample);
    /* Puts the progress of a mesh's morph in `pose`, which has no turn. */
    void (*morph)(mote_rows rows, uint32_t key, const mote_compiled_emitter *emitter, const mote_sample *sample,
                  mote_shapes *shapes);
    /* After `orient`: turns `right`, `up` and `front` to the view, as the look's `billboard` says. */
    void (*billboard)(size_t count, const mote_compiled_emitter *emitter, const mote_view *view,
                      const mote_sample *sample, mote_shapes *shapes);
    /* Fills `roll`, for a flat quad whose rotation is animated. */
    void (*roll)(mote_rows rows, const mote_compiled_emitter *emitter, const mote_sample *sample,
                 mote_shapes *shapes);
    /* It needs `life`. */
    void (*detail)(mote_rows rows, uint32_t key, const mote_sample *sample, mote_details *details);
    /* These write the records of the visible particles, or the packed joints of their trails, and return the
     * address after the last. They may also overwrite the one item at that address, and one more key. `first`
     * and `end` are multiples of GROUP. */
    char *(*records)(const mote_sample *sample, size_t count, const mote_shapes *shapes, mote_record_rule rule,
                     char *records);
    char *(*trails)(const mote_sample *sample, size_t first, size_t end, const mote_trail_rule *rule,
                    char *records);
    /* Fills `edge` and `outside`, as if all the joints were one line. */
    void (*strip_edges)(const mote_strip_builder *strip, const mote_strip_rule *rule,
                        const mote_frustum *frustum);
    /* Writes a record, up to `tail_color`, for each joint that ends a visible segment, and returns the address
     * after the last. It may also overwrite the one record at that address. */
    char *(*strip_segments)(const mote_strip_builder *strip, const mote_segment_rule *rule, char *records);
    /* The same segments as packed joints, with their sort keys. It may overwrite one more of each. */
    char *(*strip_joints)(const mote_strip_builder *strip, const mote_view *view, mote_trail_keys *keys,
                          char *joints);
    /* Fills `keys` from the depth of each record's position, or with no `view` from its size. */
    mote_key_range (*depth_keys)(const char *records, size_t stride, size_t count, const mote_view *view,
                                 uint32_t *keys);
} mote_kernels;

extern const mote_kernels mote_kernels_scalar, mote_kernels_sse2, mote_kernels_avx2, mote_kernels_avx512,
    mote_kernels_neon, mote_kernels_wasm;

/* Resolves MOTE_SIMD_BEST to an instruction set. NULL if the CPU lacks the one asked for. */
const mote_kernels *mote_kernels_choose(mote_simd *simd);

#endif
