/* The loops over particles. They are written once, in the .inl files, over a `wide` type, and
 * compiled once for each instruction set. Every set gives the same bits.
 *
 * Each is a few short passes over a block that fits the first-level cache, so a feature that an emitter does
 * not use is a pass that does not run. */
#ifndef MOTE_KERNEL_KERNELS_H
#define MOTE_KERNEL_KERNELS_H

#include "effect/emitter.h"

#include <mote/draw.h>

/* Kernels work on whole groups, so arrays are padded to one. A group's flags fill one uint16_t. */
enum { CACHE_LINE = 64, GROUP = 16, BLOCK = 256, BLOCK_GROUPS = BLOCK / GROUP };

/* The first flag from `at` on that is set, or at least `count` if none before that is. */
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

/* Vectors that straddle two lines load at half the speed. `memory` has CACHE_LINE bytes to spare. */
static inline void *next_cache_line(void *memory)
{
    return (char *)memory + (CACHE_LINE - (uintptr_t)memory % CACHE_LINE);
}

/* Snapshots store columns by these numbers.
 *
 * A particle is its state at one instant, its anchor: at first its birth. The closed form gives any later one.
 */
typedef enum mote_column {
    COLUMN_X,
    COLUMN_Y,
    COLUMN_Z,
    COLUMN_VX,
    COLUMN_VY,
    COLUMN_VZ,
    COLUMN_AX,
    COLUMN_AY,
    COLUMN_AZ,
    COLUMN_AGE,
    COLUMN_WIDTH,
    COLUMN_HEIGHT,
    COLUMN_RED,
    COLUMN_GREEN,
    COLUMN_BLUE,
    COLUMN_ALPHA,
    COLUMN_FADE_RED,
    COLUMN_FADE_GREEN,
    COLUMN_FADE_BLUE,
    COLUMN_FADE_ALPHA,
    COLUMN_LIFETIME,
    COLUMN_ROTATION,
    COLUMN_SPIN,
    COLUMN_HEADING_X, /* the last velocity that was not zero */
    COLUMN_HEADING_Y,
    COLUMN_HEADING_Z,
    COLUMN_ANCHOR,   /* seconds from the pool's epoch */
    COLUMN_NORMAL_X, /* of the surface that it, or the parent that made it, last hit; zero if none */
    COLUMN_NORMAL_Y,
    COLUMN_NORMAL_Z,
    /* Where motion is integrated, position and velocity are not those at the anchor but at this time, the end
     * of the current step. Until then the particle is drawn on the chord, its mean velocity over that step. */
    COLUMN_STEPPED,
    COLUMN_CHORD_X,
    COLUMN_CHORD_Y,
    COLUMN_CHORD_Z,
    COLUMN_STUCK,  /* 1 or 0 */
    COLUMN_SHED,   /* the age up to which its sub-emitters along the way have run */
    COLUMN_GROWTH, /* of the width and the height, each second of its age */
    /* The rest are uint32_t. */
    COLUMN_ID,
    COLUMN_RESPAWNS,
    COLUMN_LINEAGE,  /* turns its id into a number that follows from its parent's seed; 0 with no parent */
    COLUMN_END_HIGH, /* see sim/endings.h */
    COLUMN_END_LOW,
    COLUMN_COUNT
} mote_column;

typedef union mote_cell {
    float number;
    uint32_t word;
} mote_cell;

/* A column has an array only once particles differ in it. Until then it is one value, and costs no memory. */
typedef struct mote_columns {
    mote_cell *array[COLUMN_COUNT];
    mote_cell uniform[COLUMN_COUNT];
} mote_columns;

static inline mote_cell cell_at(const mote_columns *columns, int column, size_t row)
{
    return columns->array[column] ? columns->array[column][row] : columns->uniform[column];
}

/* From three columns that follow each other. */
static inline mote_vec3 vec_at(const mote_columns *columns, int column, size_t row)
{
    return (mote_vec3){cell_at(columns, column, row).number, cell_at(columns, column + 1, row).number,
                       cell_at(columns, column + 2, row).number};
}

static inline bool column_is_zero(const mote_columns *columns, int column)
{
    return !columns->array[column] && columns->uniform[column].number == 0;
}

/* Particles on their way into a pool: newborn, or lifted out to be changed. */
typedef struct mote_block {
    _Alignas(CACHE_LINE) mote_cell storage[COLUMN_COUNT][BLOCK];
    float along[BLOCK]; /* how far through the update each is born, from 0 to 1 */
    uint32_t seed[BLOCK];
    mote_columns columns;
    size_t count;
} mote_block;

static inline mote_cell *block_vary(mote_block *block, int column)
{
    return block->columns.array[column] = block->storage[column];
}

static inline void block_fix(mote_block *block, int column, float value)
{
    block->columns.array[column] = NULL;
    block->columns.uniform[column].number = value;
}

/* Columns are prefetched this many at a time, which takes half the instructions. */
enum { AHEAD_RUN = 5 };

/* The columns of the block that comes next. Passes that only compute ask for them, so that memory is never
 * idle. */
typedef struct mote_ahead {
    const mote_cell *cells[COLUMN_COUNT + AHEAD_RUN];
    size_t count;
} mote_ahead;

/* A block of particles as they are at one instant. */
typedef struct mote_sample {
    _Alignas(CACHE_LINE) float elapsed[BLOCK]; /* since the anchor */
    float life[BLOCK];                         /* age over lifetime */
    float position[3][BLOCK], velocity[3][BLOCK];
    float width[BLOCK], height[BLOCK];
    float color[4][BLOCK];
    float radius[BLOCK]; /* of a sphere around the quad */
    uint32_t packed_color[BLOCK];
    uint16_t visible[BLOCK_GROUPS];
    mote_ahead ahead;
} mote_sample;

/* Rows of a pool. `first` is a multiple of GROUP, and `count` is at most BLOCK. */
typedef struct mote_rows {
    const mote_columns *columns;
    size_t first, count;
} mote_rows;

typedef struct mote_spawner {
    const mote_emitter *emitter;
    mote_frame from, to; /* the emitter at the start and the end of the update */
    bool travels;        /* they differ */
    mote_vec3 acceleration;
    mote_vec3 drift; /* added to each velocity */
    float speed_scale;
    mote_range lifetime;
} mote_spawner;

/* An emitter's bounds, where the instance has put them. */
typedef struct mote_box {
    mote_vec3 origin, axes[3]; /* the axes have length 1 */
    float low[3], high[3];
} mote_box;

typedef struct mote_motion {
    float now; /* seconds from the pool's epoch */
    float drag;
    const mote_box *wrap;    /* or NULL */
    mote_vec3 offset;        /* added to each position */
    const mote_frame *frame; /* or NULL: takes local space to the world, last of all */
    bool integrated;
    bool as_drawn; /* an integrated particle's velocity is its chord */
    bool with_velocity;
} mote_motion;

/* One plane wave of turbulence. `push` is square to `across`, which is what keeps it free of divergence. */
typedef struct mote_wave {
    mote_vec3 across; /* turns a metre */
    mote_vec3 push;
    float phase; /* in turns */
} mote_wave;

enum { WAVES_AN_OCTAVE = 6 };

/* A force where the instance has put it, in the pool's space. */
typedef struct mote_placed_force {
    mote_force_type type;
    float strength, variance, pull, inverse_radius;
    const mote_ramp *over_life;
    mote_vec3 centre, axis;
    int wave_count;
    mote_wave waves[MOTE_MAX_OCTAVES * WAVES_AN_OCTAVE];
} mote_placed_force;

typedef struct mote_stepper {
    float until; /* seconds from the pool's epoch */
    float step;  /* forces act for no longer than this, however far a particle has to coast */
    float drag, speed_limit;
    const mote_ramp *speed_over_life;
    uint32_t key;   /* the stream's, for its particles' seeds */
    mote_vec3 gust; /* an acceleration */
    const mote_box *wrap;
    size_t force_count;
    mote_placed_force forces[MOTE_MAX_FORCES];
} mote_stepper;

/* The paths that a block has just taken. */
typedef struct mote_paths {
    _Alignas(CACHE_LINE) float from[3][BLOCK];
    float to[3][BLOCK];
    float first_velocity[3][BLOCK];
    float seconds[BLOCK];
    uint16_t moved[BLOCK_GROUPS];
    mote_ahead ahead;
} mote_paths;

/* The first thing that each path meets, as a block's paths are tested again and again until none meets any. */
typedef struct mote_hits {
    _Alignas(CACHE_LINE) float left[BLOCK]; /* seconds that the open ones' paths take */
    /* Of those struck. */
    float fraction[BLOCK], depth[BLOCK], normal[3][BLOCK];
    uint32_t collider[BLOCK];
    float position[3][BLOCK], velocity[3][BLOCK], rest[BLOCK]; /* `rest` is the seconds of the step left */
    uint16_t open[BLOCK_GROUPS], struck[BLOCK_GROUPS];
    uint16_t hard[BLOCK_GROUPS]; /* faster than one that rests, which is pressed in a little at every step */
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
} mote_plane;

typedef struct mote_frustum {
    mote_half_space sides[6];
    uint8_t outermost[6][3]; /* for each side, which of a box's low X, Y, Z and high X, Y, Z lie farthest out */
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
    const mote_look *point; /* not NULL: the width goes through this look's point formula first */
} mote_extent;

/* `sprites` may write this many bytes past its last record. */
enum { SPRITE_BYTES = 20, SPRITE_SLACK = GROUP * SPRITE_BYTES };

typedef struct mote_key_range {
    uint32_t low, high;
} mote_key_range;

/* The farther, the smaller. The keys are in the order of the floats, whatever their sign. Adding 0 turns -0
 * into 0, so that the two tie. */
static inline uint32_t key_of_depth(float depth)
{
    uint32_t bits = (mote_cell){depth + 0.0f}.word;
    return bits ^ ((bits >> 31) - 1) >> 1;
}

/* See plain.h. */
typedef struct mote_plain mote_plain;
typedef struct mote_plain_view mote_plain_view;

/* See looks.h. */
typedef struct mote_shapes mote_shapes;
typedef struct mote_quad_rule mote_quad_rule;
typedef struct mote_joints mote_joints;
typedef struct mote_strip_rule mote_strip_rule;

typedef struct mote_kernels {
    /* Fills `seed` from the ids and respawn counts. */
    void (*seed)(mote_block *block, uint32_t key);
    /* Draws the birth values from `seed` and `along`: every float column but the times. */
    void (*spawn)(mote_block *block, const mote_spawner *spawner);
    /* Clears the flags of those that end before the given instant, and sets them in `ended`. Returns how many.
     * `soonest` gets a number that the END_HIGH of no survivor is below. */
    size_t (*expire)(mote_rows rows, int32_t high, int32_t low, uint16_t *alive, uint16_t *ended,
                     int32_t *soonest);
    /* Moves the living cells of a whole column to its front, in order. */
    void (*compact)(mote_cell *column, const uint16_t *alive, size_t count);

    /* Integrates in place those of the living that have not reached `until`. False if there are none. */
    bool (*step)(mote_rows rows, const uint16_t *alive, const mote_stepper *stepper, mote_paths *paths);
    /* These two add to `flags` the paths with an end outside the half-space, and those that may touch the ball.
     */
    void (*flag_outside)(const mote_paths *paths, size_t count, mote_half_space side, uint16_t *flags);
    void (*flag_near)(const mote_paths *paths, size_t count, mote_vec3 centre, float radius, uint16_t *flags);
    /* Notes the hits of the open paths on a plane that is `margin` thicker, where they are the nearest so far.
     */
    void (*meet_plane)(const mote_paths *paths, size_t count, const mote_plane *plane, float margin,
                       mote_hits *hits);
    /* Fills `position`, `velocity`, `rest` and `hard`. */
    void (*impacts)(mote_rows rows, const mote_paths *paths, float step, mote_hits *hits);
    /* Gives those struck the rest of their steps, as new paths; or with `last_hit`, leaves them at the hit. */
    void (*bounce)(mote_rows rows, const mote_collision *collision, bool last_hit, mote_paths *paths,
                   mote_hits *hits);

    /* Fills `elapsed`, `position` and, if asked, `velocity`. The others below need it to have run. */
    void (*move)(mote_rows rows, const mote_motion *motion, mote_sample *sample);
    /* Fills `life`, `width` and, if asked, `height`. */
    void (*size)(mote_rows rows, const mote_emitter *emitter, float scale, bool with_height,
                 mote_sample *sample);
    /* Fills `color`. `ramps` is four curves, which need `life`, or NULL for none; so may `factors` be. */
    void (*tint)(mote_rows rows, const mote_ramp *ramps, const float factors[4], mote_sample *sample);
    /* Clears the `visible` flags of those outside the frustum. Returns whether any is left. */
    bool (*cull)(mote_sample *sample, size_t count, const mote_frustum *frustum, const mote_extent *extent);
    /* Fills `packed_color`, and may use `color` to do so. */
    void (*paint)(mote_rows rows, const mote_ramp *ramps, const float factors[4], mote_sample *sample);
    /* Writes a sprite record for each visible one, and returns the address after the last. */
    char *(*sprites)(const mote_sample *sample, size_t count, char *records);
    /* Does all from `move` to `sprites`, for any number of rows. */
    char *(*plain_sprites)(const mote_plain *plain, const mote_plain_view *view, size_t first, size_t end,
                           char *records);
    /* Fills `pose`. It needs `life`. */
    void (*pose)(mote_rows rows, const mote_sample *sample, const mote_look *look, bool with_turn,
                 mote_shapes *shapes);
    /* Fills `right` and `up`, moves `position` to each quad's centre, and puts its depth in `width`. */
    void (*face)(mote_rows rows, mote_sample *sample, const mote_quad_rule *rule, mote_shapes *shapes);
    /* Fills `edge` and `outside`, as if all the joints were one line. */
    void (*join)(const mote_joints *joints, const mote_strip_rule *rule, const mote_frustum *frustum);
    /* Fills `keys` for records that are sorted by the depth of their position, or with no `view` by their size.
     */
    mote_key_range (*depth_keys)(const char *records, size_t stride, size_t count, const mote_view *view,
                                 uint32_t *keys);
} mote_kernels;

extern const mote_kernels mote_kernels_scalar, mote_kernels_sse2, mote_kernels_avx2, mote_kernels_avx512,
    mote_kernels_neon, mote_kernels_wasm;

/* Turns MOTE_SIMD_BEST into the one that it means here. NULL if the machine lacks the one asked for. */
const mote_kernels *mote_kernels_choose(mote_simd *simd);

#endif
