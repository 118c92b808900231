/* The particles of one playing emitter, oldest first. The dead leave holes, which are closed now and then. */
#ifndef MOTE_SIM_POOL_H
#define MOTE_SIM_POOL_H

#include "base/crew.h"
#include "base/recycler.h"
#include "kernel/plain.h"

/* All zero is an empty one. */
typedef struct mote_pool {
    /* What every frame reads comes first, so that a small instance touches few lines of memory. */
    size_t held, live; /* rows in use, and the living among them */
    uint16_t *alive;   /* a flag for each row */
    /* Positions and times are floats relative to these, which follow the instance and so keep them precise. */
    mote_dvec3 origin;
    mote_ticks epoch;
    mote_ticks safe_until; /* no particle ends before this */
    float latest_step;     /* no particle's COLUMN_STEPPED is above both this and the time of its birth */
    mote_plain plain;
    int32_t *soonest;   /* for each block: none of its living has an END_HIGH below this */
    size_t unborn;      /* rows after those in use that hold the next births, made early */
    uint32_t unborn_id; /* of the first of them */
    bool oblong;        /* until some particle is, the height column is the width column */
    uint64_t stored;    /* a flag for each column that has an array of its own */
    size_t capacity;
    void *memory;
    size_t bytes; /* of that */
    /* Further columns, of past positions: x, y and z for each place that a trail remembers. */
    size_t trail_columns;
    mote_cell *trail;
    mote_columns columns;
} mote_pool;

/* For any change to the columns, or to what the stream's births or looks depend on. */
static inline void pool_forget_plans(mote_pool *pool)
{
    pool->unborn = 0;
    pool->plain.kind = PLAIN_UNKNOWN;
}

static inline bool pool_is_plain(const mote_pool *pool)
{
    return pool->plain.kind > PLAIN_NOT;
}

static inline bool pool_is_alive(const mote_pool *pool, size_t row)
{
    return pool->alive[row / GROUP] >> row % GROUP & 1;
}

static inline void pool_revive(mote_pool *pool, size_t row)
{
    pool->alive[row / GROUP] |= (uint16_t)(1u << row % GROUP);
    pool->live++;
}

static inline void pool_kill(mote_pool *pool, size_t row)
{
    pool->alive[row / GROUP] &= (uint16_t) ~(1u << row % GROUP);
    pool->live--;
}

/* Kernels may read and write one group past the last row. */
static inline size_t column_length(size_t capacity)
{
    return capacity + GROUP;
}

static inline mote_cell *pool_trail_column(const mote_pool *pool, size_t column)
{
    return pool->trail + column * column_length(pool->capacity);
}

/* For when ends may have come nearer, or moved to other rows, from `first` on. */
static inline void pool_forget_soonest(mote_pool *pool, size_t first)
{
    for (size_t block = first / BLOCK; block * BLOCK < pool->held; block++) pool->soonest[block] = INT32_MIN;
}

/* Into those of three columns that are stored. */
static inline void pool_put(mote_pool *pool, int column, size_t row, mote_vec3 v)
{
    for (int axis = 0; axis < 3; axis++)
        if (pool->columns.array[column + axis])
            pool->columns.array[column + axis][row].number = vec_axis(v, axis);
}

static inline void pool_share_height(mote_pool *pool)
{
    if (pool->oblong) return;
    pool->columns.array[COLUMN_HEIGHT] = pool->columns.array[COLUMN_WIDTH];
    pool->columns.uniform[COLUMN_HEIGHT] = pool->columns.uniform[COLUMN_WIDTH];
}

/* The block of rows that starts at `first`. */
static inline mote_rows pool_rows(const mote_pool *pool, size_t first)
{
    return (mote_rows){&pool->columns, first, min_size(pool->held - first, BLOCK)};
}

/* Lists those of `columns` that are stored, from `row` on. The last run is made up with repeats. */
static inline void list_ahead(mote_ahead *ahead, const mote_pool *pool, size_t row, uint64_t columns)
{
    size_t count = 0;
    for (columns &= pool->stored; columns; columns &= columns - 1)
        ahead->cells[count++] = pool->columns.array[lowest_bit(columns)] + row;
    for (size_t i = 0; count && i + 1 < AHEAD_RUN; i++) ahead->cells[count + i] = ahead->cells[count - 1];
    ahead->count = count;
}

/* Lists them one block on from `rows`, if the pool reaches that far.
 * A pool of one block leaves the list as it is, since that may be of the next instance. */
static inline void look_ahead(mote_ahead *ahead, const mote_pool *pool, mote_rows rows, uint64_t columns)
{
    if (pool->held <= BLOCK) return;
    ahead->count = 0;
    if (rows.first + rows.count + BLOCK > pool->held) return;
    list_ahead(ahead, pool, rows.first + BLOCK, columns);
}

/* What a pool needs from the world. */
typedef struct mote_pool_services {
    mote_recycler *recycler;
    const mote_crew *crew; /* NULL on one thread */
    const mote_kernels *kernels;
    mote_error error;
} mote_pool_services;

/* Adds the block's particles, alive. `expected` is a guess at how many will be alive at once. */
bool mote_pool_append(mote_pool *pool, const mote_block *block, size_t expected, mote_pool_services *services);

/* Replaces the values in `rows`, one for each of the block's particles, and leaves their flags alone. */
bool mote_pool_overwrite(mote_pool *pool, const mote_block *block, const uint32_t *rows,
                         mote_pool_services *services);

/* Gives an empty pool arrays for the `stored` columns, which its caller then fills. */
bool mote_pool_lay_out(mote_pool *pool, uint64_t stored, size_t capacity, mote_pool_services *services);

/* Makes all that a trail remembers of the particle its present position. */
void mote_pool_start_trail(mote_pool *pool, size_t row);

/* Makes the newest `count` rows unborn. */
void mote_pool_hold_back(mote_pool *pool, size_t count);

void mote_pool_compact(mote_pool *pool, const mote_pool_services *services);

/* Drops every particle, and hands the memory to the recycler. */
void mote_pool_release(mote_pool *pool, mote_recycler *recycler);

/* Moves the origin to near `place` if it is far from it. No particle moves. */
void mote_pool_follow(mote_pool *pool, mote_dvec3 place);

#endif
