/* Grows, compacts and rebases a pool's columns. */
#include "sim/particle_pool.h"

enum {
    ROWS_PER_CHUNK = 8192,
    MAX_DOUBLED_ROWS = 1 << 14,  /* particles */
    MAX_GUESSED_ROWS = 1 << 20,  /* particles */
    MAX_RECYCLED_BYTES = 1 << 20 /* bytes */
};

/* Metres. Floats resolve 8 micrometres this far out, which the short steps of a slow particle need. */
#define MAX_ORIGIN_DISTANCE 64.0
#define ORIGIN_GRID 16.0

static size_t block_count(size_t capacity)
{
    return capacity / BLOCK + 1;
}

static size_t memory_size(const mote_pool *pool, uint64_t stored, size_t capacity)
{
    size_t values = (count_bits_64(stored) + pool->trail_columns) * column_length(capacity);
    return CACHE_LINE + (values + block_count(capacity)) * sizeof(mote_scalar) +
           column_length(capacity) / GROUP * sizeof(uint16_t);
}

static void fill_values(mote_scalar *values, mote_scalar value, size_t count)
{
    for (size_t i = 0; i < count; i++) values[i] = value;
}

static void copy_column(mote_scalar *to, const mote_columns *from, int column, size_t count)
{
    if (count == 1)
        *to = value_at(from, column, 0);
    else if (from->array[column])
        memcpy(to, from->array[column], count * sizeof *to);
    else
        fill_values(to, from->uniform[column], count);
}

bool mote_pool_allocate(mote_pool *pool, uint64_t stored, size_t capacity, mote_pool_services *services)
{
    MOTE_ASSERT(capacity % GROUP == 0 && pool->count <= capacity);
    size_t bytes = memory_size(pool, stored, capacity);
    char *memory = mote_block_alloc_at_least(services->block_cache, &bytes, &services->error);
    if (!memory) return false;
    size_t padded = round_up(pool->count, GROUP);
    mote_scalar *values = next_cache_line(memory);
    for (uint64_t left = stored; left; left &= left - 1, values += column_length(capacity)) {
        int column = (int)lowest_bit(left);
        copy_column(values, &pool->columns, column, padded);
        pool->columns.array[column] = values;
    }
    mote_scalar *trail = values;
    for (size_t i = 0; i < pool->trail_columns; i++, values += column_length(capacity))
        if (padded) memcpy(values, pool_trail_column(pool, i), padded * sizeof *values);
    pool->trail = trail;
    pool->soonest = (int32_t *)values;
    for (size_t block = 0; block < block_count(capacity); block++) pool->soonest[block] = INT32_MIN;
    values += block_count(capacity);
    if (padded) memcpy(values, pool->alive, padded / GROUP * sizeof *pool->alive);
    pool->alive = (uint16_t *)values;

    if (pool->bytes <= MAX_RECYCLED_BYTES)
        mote_block_recycle(services->block_cache, pool->memory, pool->bytes);
    else
        mote_block_free(services->block_cache, pool->memory, pool->bytes);
    pool->memory = memory;
    pool->bytes = bytes;
    pool->stored = stored;
    pool->capacity = capacity;
    return true;
}

static bool is_square(const mote_block *block)
{
    const mote_columns *columns = &block->columns;
    size_t rows = columns->array[COLUMN_WIDTH] || columns->array[COLUMN_HEIGHT] ? block->count : 1;
    for (size_t row = 0; row < rows; row++)
        if (value_at(columns, COLUMN_WIDTH, row).word != value_at(columns, COLUMN_HEIGHT, row).word)
            return false;
    return true;
}

/* Gives an array to each column in which the block differs from the pool. */
static bool fit_block(mote_pool *pool, const mote_block *block, size_t capacity, mote_pool_services *services)
{
    const mote_columns *incoming = &block->columns;
    pool_invalidate_caches(pool);
    if (pool->count == 0) memcpy(pool->columns.uniform, incoming->uniform, sizeof incoming->uniform);
    uint64_t stored = pool->stored;
    /* Most emitters leave the later columns alone, which two comparisons of memory show. */
    enum { LATER = COLUMN_COUNT - COLUMN_PARENT_ID };
    static const mote_scalar *const no_arrays[LATER];
    const bool later_differ =
        memcmp(incoming->array + COLUMN_PARENT_ID, no_arrays, sizeof no_arrays) != 0 ||
        memcmp((const char *)(incoming->uniform + COLUMN_PARENT_ID),
               (const char *)(pool->columns.uniform + COLUMN_PARENT_ID), LATER * sizeof(mote_scalar)) != 0;
    for (int column = 0, end = later_differ ? COLUMN_COUNT : COLUMN_PARENT_ID; column < end; column++) {
        bool differs =
            incoming->array[column] || incoming->uniform[column].word != pool->columns.uniform[column].word;
        stored |= (uint64_t)differs << column;
    }
    bool oblong = pool->has_height || !is_square(block);
    if (!oblong)
        stored &= ~(UINT64_C(1) << COLUMN_HEIGHT);
    else if (pool->columns.array[COLUMN_HEIGHT])
        stored |= UINT64_C(1) << COLUMN_HEIGHT;
    if ((stored != pool->stored || capacity != pool->capacity) &&
        !mote_pool_allocate(pool, stored, capacity, services))
        return false;
    pool->has_height = oblong;
    pool_alias_height(pool);
    return true;
}

/* Flags the rows from `first` as alive. A new last group is padded with copies of the last row, which keep the
 * kernels' arithmetic finite and their bounding boxes tight. */
static void finish_rows(mote_pool *pool, size_t first)
{
    MOTE_ASSERT(first <= pool->count && pool->live <= pool->count && pool->count <= pool->capacity);
    size_t padded = round_up(pool->count, GROUP), group = first / GROUP;
    if (first == pool->count) return;
    pool_invalidate_soonest(pool, first);
    uint32_t older = first % GROUP ? pool->alive[group] | 0xffffu << first % GROUP : 0xffffu;
    for (size_t i = group; i < padded / GROUP; i++) pool->alive[i] = (uint16_t)(i == group ? older : 0xffffu);
    pool->alive[padded / GROUP - 1] &= (uint16_t)(0xffffu >> (padded - pool->count));
    if (padded == round_up(first, GROUP)) return;
    for (uint64_t left = pool->stored; left; left &= left - 1) {
        mote_scalar *values = pool->columns.array[lowest_bit(left)] + pool->count;
        fill_values(values, values[-1], GROUP);
    }
}

typedef struct compaction {
    const mote_pool *pool;
    const mote_kernels *kernels;
    size_t chunks;
} compaction;

/* Each chunk takes every nth column. The stored columns and the trail's are contiguous. */
static void compact_columns(size_t chunk, uint32_t worker, void *context)
{
    (void)worker;
    const compaction *work = context;
    const mote_pool *pool = work->pool;
    mote_scalar *values = pool_arrays(pool);
    for (size_t i = chunk; i < count_bits_64(pool->stored) + pool->trail_columns; i += work->chunks)
        work->kernels->compact(values + i * column_length(pool->capacity), pool->alive, pool->count);
}

void mote_pool_compact(mote_pool *pool, const mote_pool_services *services)
{
    if (pool->live == pool->count) return;
    compaction work = {pool, services->kernels, chunk_count(services->scheduler, pool->count, ROWS_PER_CHUNK)};
    mote_parallel_for(services->scheduler, work.chunks, compact_columns, &work);
    pool->count = pool->live;
    pool->dead_rows = 0;
    pool_invalidate_caches(pool);
    finish_rows(pool, 0);
}

/* Small pools use few sizes, so that an effect's next play reuses the memory, whatever its counts. */
static size_t grown_capacity(size_t needed)
{
    size_t wanted = needed + needed / 2, capacity = GROUP;
    if (wanted > MAX_DOUBLED_ROWS) return round_up(wanted, GROUP);
    while (capacity < wanted) capacity *= 2;
    return capacity;
}

bool mote_pool_append(mote_pool *pool, const mote_block *block, size_t expected, mote_pool_services *services)
{
    /* A pool that is nearly full of live particles grows, or it would be compacted at every spawn. */
    size_t capacity = pool->capacity, needed = pool->live + block->count;
    bool grows = needed + needed / 8 > capacity;
    if (grows || pool->count + block->count > capacity || pool->count - pool->live > pool->count / 8)
        mote_pool_compact(pool, services);
    if (grows) {
        size_t guess = min_size(expected, MAX_GUESSED_ROWS);
        capacity = needed > guess ? grown_capacity(needed) : round_up(guess + guess / 4, GROUP);
    }
    if (!fit_block(pool, block, capacity, services)) return false;

    size_t first = pool->count;
    for (uint64_t left = pool->stored; left; left &= left - 1) {
        int column = (int)lowest_bit(left);
        copy_column(pool->columns.array[column] + first, &block->columns, column, block->count);
    }
    pool->count += block->count;
    pool->live += block->count;
    finish_rows(pool, first);
    return true;
}

bool mote_pool_overwrite(mote_pool *pool, const mote_block *block, const uint32_t *rows,
                         mote_pool_services *services)
{
    if (!fit_block(pool, block, pool->capacity, services)) return false;
    for (size_t i = 0; i < block->count; i++) pool->soonest[rows[i] / BLOCK] = INT32_MIN;
    for (uint64_t left = pool->stored; left; left &= left - 1) {
        int column = (int)lowest_bit(left);
        mote_scalar *values = pool->columns.array[column];
        for (size_t i = 0; i < block->count; i++) values[rows[i]] = value_at(&block->columns, column, i);
    }
    return true;
}

void mote_pool_release(mote_pool *pool, mote_block_cache *block_cache)
{
    mote_block_recycle(block_cache, pool->memory, pool->bytes);
    *pool = (mote_pool){.origin = pool->origin,
                        .epoch = pool->epoch,
                        .attached = pool->attached,
                        .trail_columns = pool->trail_columns};
}

static void rebase_axis(mote_pool *pool, int axis, double *origin, double position)
{
    if (fabs(position - *origin) <= MAX_ORIGIN_DISTANCE) return;
    double moved = floor(position / ORIGIN_GRID + 0.5) * ORIGIN_GRID;
    float shift = (float)(*origin - moved);
    *origin = moved;
    pool_invalidate_caches(pool);
    const int column = (pool->attached ? COLUMN_SPACE_X : COLUMN_X) + axis;
    pool->columns.uniform[column].number += shift;
    mote_scalar *values = pool->columns.array[column];
    for (size_t row = 0; values && row < round_up(pool->count, GROUP); row++) values[row].number += shift;
    for (size_t i = (size_t)axis; i < pool->trail_columns; i += 3)
        for (size_t row = 0; row < pool->count; row++) pool_trail_column(pool, i)[row].number += shift;
}

void mote_pool_rebase(mote_pool *pool, mote_dvec3 position)
{
    rebase_axis(pool, 0, &pool->origin.x, position.x);
    rebase_axis(pool, 1, &pool->origin.y, position.y);
    rebase_axis(pool, 2, &pool->origin.z, position.z);
}

void mote_pool_advance_epoch(mote_pool *pool, mote_ticks now)
{
    mote_ticks epoch = now - now % EPOCH_TICKS;
    float seconds = (float)to_seconds(epoch - pool->epoch);
    uint32_t spans = (uint32_t)end_time_high(epoch, pool->epoch);
    pool->epoch = epoch;
    pool->latest_step -= seconds;
    pool_invalidate_caches(pool);
    pool_invalidate_soonest(pool, 0);
    mote_scalar *anchors = pool->columns.array[COLUMN_ANCHOR], *highs = pool->columns.array[COLUMN_END_HIGH];
    mote_scalar *stepped = pool->columns.array[COLUMN_STEPPED];
    for (size_t row = 0; row < round_up(pool->count, GROUP); row++) {
        anchors[row].number -= seconds;
        if (stepped) stepped[row].number -= seconds;
        highs[row].word -= highs[row].word == INT32_MAX ? 0 : spans;
    }
}
