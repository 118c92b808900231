/* When each particle ends, to the tick, in two 32-bit columns. The high one counts spans of 2^20 ticks (1.5 ms)
 * from the pool's epoch, and alone settles nearly every comparison. The low one holds the rest, above a flag
 * that says that it ends by leaving its bounds. */
#ifndef MOTE_SIM_ENDINGS_H
#define MOTE_SIM_ENDINGS_H

#include "sim/pool.h"

enum { END_LOW_BITS = 20 };

/* Epochs are multiples of this, so a float resolves a time in the current one to a microsecond. */
#define EPOCH_TICKS (16 * TICKS_PER_SECOND)

typedef struct mote_ending {
    mote_ticks time; /* the last tick at which it exists */
    bool leaves;
} mote_ending;

static inline int32_t ending_high(mote_ticks time, mote_ticks epoch)
{
    return time == NEVER ? INT32_MAX : (int32_t)((time >> END_LOW_BITS) - (epoch >> END_LOW_BITS));
}

/* The first tick that has this high part. */
static inline mote_ticks ending_floor(int32_t high, mote_ticks epoch)
{
    return high == INT32_MAX ? NEVER : (high + (epoch >> END_LOW_BITS)) * (1 << END_LOW_BITS);
}

static inline int32_t ending_low(mote_ending ending)
{
    return (int32_t)(ending.time & ((1 << END_LOW_BITS) - 1)) << 1 | ending.leaves;
}

static inline mote_ending pool_ending(const mote_pool *pool, size_t row)
{
    int32_t high = (int32_t)pool->columns.array[COLUMN_END_HIGH][row].word;
    uint32_t low = pool->columns.array[COLUMN_END_LOW][row].word;
    if (high == INT32_MAX) return (mote_ending){NEVER, false};
    return (mote_ending){ending_floor(high, pool->epoch) + (low >> 1), low & 1};
}

/* Does nothing if it already ends sooner. The caller sees to `safe_until`. */
static inline void pool_end_by(mote_pool *pool, size_t row, mote_ending ending)
{
    if (pool_ending(pool, row).time < ending.time) return;
    pool->columns.array[COLUMN_END_HIGH][row].word = (uint32_t)ending_high(ending.time, pool->epoch);
    pool->columns.array[COLUMN_END_LOW][row].word = (uint32_t)ending_low(ending);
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

void mote_pool_leave_epoch(mote_pool *pool, mote_ticks now);

/* Moves the pool's epoch to the one that `now` is in. */
static inline void pool_enter_epoch(mote_pool *pool, mote_ticks now)
{
    if (now - pool->epoch >= EPOCH_TICKS) mote_pool_leave_epoch(pool, now);
}

#endif
