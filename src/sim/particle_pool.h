/* The particles of one emitter instance, oldest first. Dead ones leave holes until the next compaction. */
#ifndef MOTE_SIM_PARTICLE_POOL_H
#define MOTE_SIM_PARTICLE_POOL_H

#include "base/parallel_for.h"
#include "base/block_cache.h"
#include "kernel/simple_sprites.h"

/* What a fixed step changes: the position, the velocity, the step's time and its chord. */
#define STEPPED_COLUMNS (UINT64_C(077) << COLUMN_X | UINT64_C(017) << COLUMN_STEPPED)

/* All zero is an empty pool. */
typedef struct mote_pool {
    /* What every frame reads comes first, so that a small instance touches few cache lines. */
    size_t count, live;    /* rows in use, and live particles among them */
    mote_ticks safe_until; /* no particle ends before this */
    /* Times and positions are floats relative to these, which follow the instance and so keep them precise. */
    mote_ticks epoch;
    mote_dvec3 origin;
    uint16_t *alive;    /* a flag for each row */
    float latest_step;  /* no particle's COLUMN_STEPPED is after both this and its spawn time */
    uint32_t dead_rows; /* whole groups at the start; only a hint for prefetching */
    mote_simple_sprites simple;
    int32_t *soonest;       /* for each block, a lower bound on its live particles' END_HIGH */
    size_t prespawned;      /* rows after `count` that hold particles spawned ahead of time */
    uint32_t prespawned_id; /* of the first of them */
    bool has_height;        /* false: every particle is square, and the height column aliases the width */
    bool attached;   /* positions are in each particle's space, and only that is relative to the origin */
    uint64_t stored; /* a flag for each column that has an array of its own */
    size_t capacity;
    void *memory;
    size_t bytes; /* of `memory` */
    /* Further columns, of past positions: x, y and z for each point of a trail's history. */
    size_t trail_columns;
    mote_scalar *trail;
    mote_columns columns;
} mote_pool;

/* Call after any change to the columns, or to anything that spawning or drawing depends on. */
static inline void pool_invalidate_caches(mote_pool *pool)
{
    pool->prespawned = 0;
    pool->simple.kind = SIMPLE_UNKNOWN;
}

static inline bool pool_is_simple(const mote_pool *pool)
{
    return pool->simple.kind > SIMPLE_NOT;
}

static inline bool pool_is_alive(const mote_pool *pool, size_t row)
{
    return pool->alive[row / GROUP] >> row % GROUP & 1;
}

static inline void pool_set_alive(mote_pool *pool, size_t row)
{
    MOTE_ASSERT(row < pool->count && !pool_is_alive(pool, row));
    pool->alive[row / GROUP] |= (uint16_t)(1u << row % GROUP);
    pool->live++;
}

static inline void pool_kill(mote_pool *pool, size_t row)
{
    MOTE_ASSERT(pool->live > 0 && pool_is_alive(pool, row));
    pool->alive[row / GROUP] &= (uint16_t) ~(1u << row % GROUP);
    pool->live--;
}

/* Kernels may read and write one group past the last row. */
static inline size_t column_length(size_t capacity)
{
    return capacity + GROUP;
}

/* The stored columns' arrays lie end to end from here, in order, and then the trail's. */
static inline mote_scalar *pool_arrays(const mote_pool *pool)
{
    return next_cache_line(pool->memory);
}

static inline mote_scalar *pool_trail_column(const mote_pool *pool, size_t column)
{
    return pool->trail + column * column_length(pool->capacity);
}

/* Call when end times from row `first` on may have become earlier, or moved to other rows. */
static inline void pool_invalidate_soonest(mote_pool *pool, size_t first)
{
    for (size_t block = first / BLOCK; block * BLOCK < pool->count; block++) pool->soonest[block] = INT32_MIN;
}

/* Writes whichever of three consecutive columns have arrays. */
static inline void pool_set_vec(mote_pool *pool, int column, size_t row, mote_vec3 v)
{
    for (int axis = 0; axis < 3; axis++)
        if (pool->columns.array[column + axis])
            pool->columns.array[column + axis][row].number = vec_axis(v, axis);
}

static inline void pool_alias_height(mote_pool *pool)
{
    if (pool->has_height) return;
    pool->columns.array[COLUMN_HEIGHT] = pool->columns.array[COLUMN_WIDTH];
    pool->columns.uniform[COLUMN_HEIGHT] = pool->columns.uniform[COLUMN_WIDTH];
}

static inline void pool_read_row(const mote_pool *pool, size_t row, mote_scalar values[COLUMN_COUNT])
{
    memcpy(values, pool->columns.uniform, sizeof pool->columns.uniform);
    for (uint64_t left = pool->stored; left; left &= left - 1)
        values[lowest_bit(left)] = pool->columns.array[lowest_bit(left)][row];
    values[COLUMN_HEIGHT] = value_at(&pool->columns, COLUMN_HEIGHT, row);
}

/* The block of rows that starts at `first`. */
static inline mote_rows pool_rows(const mote_pool *pool, size_t first)
{
    MOTE_ASSERT(first % GROUP == 0 && first <= pool->count);
    return (mote_rows){&pool->columns, first, min_size(pool->count - first, BLOCK)};
}

/* Prefetches the stored ones among `columns` of a small pool. The processor follows long columns by itself. */
FORCE_INLINE void pool_prefetch(const mote_pool *pool, size_t first, uint64_t columns)
{
    const size_t length = column_length(pool->capacity), end = min_size(pool->count, first + BLOCK);
    PREFETCH(pool->alive);
    const mote_scalar *values = pool_arrays(pool);
    for (uint64_t left = pool->stored; left & columns; left &= left - 1, values += length)
        for (size_t row = first; (columns & left & ~(left - 1)) && row < end; row += GROUP)
            PREFETCH(values + row);
}

/* Lists the stored ones among `columns`, from `row` on. The last run is padded with repeats. */
static inline void prefetch_list_fill(mote_prefetch_list *ahead, const mote_pool *pool, size_t row,
                                      uint64_t columns)
{
    size_t count = 0;
    for (columns &= pool->stored; columns; columns &= columns - 1)
        ahead->values[count++] = pool->columns.array[lowest_bit(columns)] + row;
    for (size_t i = 0; count && i + 1 < PREFETCH_RUN; i++) ahead->values[count + i] = ahead->values[count - 1];
    ahead->count = count;
}

/* The same for the block after `rows`. A one-block pool leaves the list, which may be the next instance's. */
static inline void prefetch_next_block(mote_prefetch_list *ahead, const mote_pool *pool, mote_rows rows,
                                       uint64_t columns)
{
    if (pool->count <= BLOCK) return;
    ahead->count = 0;
    if (rows.first + rows.count + BLOCK > pool->count) return;
    prefetch_list_fill(ahead, pool, rows.first + BLOCK, columns);
}

/* What a pool needs from the world. */
typedef struct mote_pool_services {
    mote_block_cache *block_cache;
    const mote_scheduler *scheduler; /* NULL on one thread */
    const mote_kernels *kernels;
    mote_error error;
} mote_pool_services;

/* Adds the block's particles, alive, with no trail history. `expected` is a guess at how many will be alive at
 * once. */
bool mote_pool_append(mote_pool *pool, const mote_block *block, size_t expected, mote_pool_services *services);

/* Replaces the values in `rows`, one for each of the block's particles, and leaves their flags alone. */
bool mote_pool_overwrite(mote_pool *pool, const mote_block *block, const uint32_t *rows,
                         mote_pool_services *services);

/* Moves the pool to new memory, with arrays for the `stored` columns. The rows in use are kept. */
bool mote_pool_allocate(mote_pool *pool, uint64_t stored, size_t capacity, mote_pool_services *services);

void mote_pool_compact(mote_pool *pool, const mote_pool_services *services);

/* Drops every particle, and returns the memory to the block cache. */
void mote_pool_release(mote_pool *pool, mote_block_cache *block_cache);

/* Moves the origin close to `position` if the two are far apart. No particle moves in the world. */
void mote_pool_rebase(mote_pool *pool, mote_dvec3 position);

/* When a particle ends, to the tick, stored in two 32-bit columns. The high one counts spans of 2^20 ticks (1.5
 * ms) from the pool's epoch, and decides nearly every comparison. The low one is the rest, above `leaves`. */
enum { END_LOW_BITS = 20 };

/* Epochs are multiples of this, so a float resolves a time in the current one to a microsecond. */
#define EPOCH_TICKS (16 * TICKS_PER_SECOND)

typedef struct mote_end_time {
    mote_ticks time; /* the last tick at which the particle exists */
    bool leaves;
} mote_end_time;

static inline int32_t end_time_high(mote_ticks time, mote_ticks epoch)
{
    return time == NEVER ? INT32_MAX : (int32_t)((time >> END_LOW_BITS) - (epoch >> END_LOW_BITS));
}

/* The first tick that has this high part. */
static inline mote_ticks end_time_floor(int32_t high, mote_ticks epoch)
{
    return high == INT32_MAX ? NEVER : (high + (epoch >> END_LOW_BITS)) * (1 << END_LOW_BITS);
}

static inline int32_t end_time_low(mote_end_time end_time)
{
    return (int32_t)(end_time.time & ((1 << END_LOW_BITS) - 1)) << 1 | end_time.leaves;
}

static inline mote_end_time pool_end_time(const mote_pool *pool, size_t row)
{
    MOTE_ASSERT(row < pool->count);
    int32_t high = (int32_t)pool->columns.array[COLUMN_END_HIGH][row].word;
    uint32_t low = pool->columns.array[COLUMN_END_LOW][row].word;
    if (high == INT32_MAX) return (mote_end_time){NEVER, false};
    return (mote_end_time){end_time_floor(high, pool->epoch) + (low >> 1), low & 1};
}

/* Does nothing if the particle already ends sooner. The caller updates `safe_until`. */
static inline void pool_shorten_life(mote_pool *pool, size_t row, mote_end_time end_time)
{
    if (pool_end_time(pool, row).time < end_time.time) return;
    pool->columns.array[COLUMN_END_HIGH][row].word = (uint32_t)end_time_high(end_time.time, pool->epoch);
    pool->columns.array[COLUMN_END_LOW][row].word = (uint32_t)end_time_low(end_time);
    pool->soonest[row / BLOCK] = INT32_MIN;
}

/* Rounded within its own epoch first, so that the result does not depend on which frame asked. */
static inline float seconds_from_epoch(mote_ticks epoch, mote_ticks time)
{
    if (time >= epoch) return (float)to_seconds(time - epoch);
    mote_ticks within = time % EPOCH_TICKS;
    return (float)to_seconds(within) - (float)to_seconds(epoch - (time - within));
}

static inline float pool_seconds(const mote_pool *pool, mote_ticks time)
{
    return seconds_from_epoch(pool->epoch, time);
}

void mote_pool_advance_epoch(mote_pool *pool, mote_ticks now);

/* Moves the pool's epoch to the one that `now` is in. */
static inline void pool_enter_epoch(mote_pool *pool, mote_ticks now)
{
    if (now - pool->epoch >= EPOCH_TICKS) mote_pool_advance_epoch(pool, now);
}

#endif
