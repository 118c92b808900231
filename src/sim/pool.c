#include "sim/pool.h"

enum {
    ROWS_A_COMPACTED_PART = 8192,
    LARGEST_DOUBLED = 1 << 14,      /* particles */
    LARGEST_GUESS = 1 << 20,        /* particles */
    LARGEST_KEPT_OUTGROWN = 1 << 20 /* bytes */
};

/* Floats resolve 8 micrometres this far out, which the short steps of a slow particle need. */
#define FARTHEST_FROM_ORIGIN 64.0
#define ORIGIN_GRID 16.0

static size_t block_count(size_t capacity)
{
    return capacity / BLOCK + 1;
}

static size_t memory_size(const mote_pool *pool, uint64_t stored, size_t capacity)
{
    size_t cells = (count_wide_bits(stored) + pool->trail_columns) * column_length(capacity);
    return CACHE_LINE + (cells + block_count(capacity)) * sizeof(mote_cell) +
           column_length(capacity) / GROUP * sizeof(uint16_t);
}

static void fill_cells(mote_cell *cells, mote_cell value, size_t count)
{
    for (size_t i = 0; i < count; i++) cells[i] = value;
}

static void copy_column(mote_cell *to, const mote_columns *from, int column, size_t count)
{
    if (from->array[column])
        memcpy(to, from->array[column], count * sizeof *to);
    else
        fill_cells(to, from->uniform[column], count);
}

bool mote_pool_lay_out(mote_pool *pool, uint64_t stored, size_t capacity, mote_pool_services *services)
{
    size_t bytes = memory_size(pool, stored, capacity);
    char *memory = mote_recycler_take_roomy(services->recycler, &bytes, &services->error);
    if (!memory) return false;
    size_t padded = round_up(pool->held, GROUP);
    mote_cell *cells = next_cache_line(memory);
    for (uint64_t left = stored; left; left &= left - 1, cells += column_length(capacity)) {
        int column = (int)lowest_bit(left);
        copy_column(cells, &pool->columns, column, padded);
        pool->columns.array[column] = cells;
    }
    mote_cell *trail = cells;
    for (size_t i = 0; i < pool->trail_columns; i++, cells += column_length(capacity))
        if (padded) memcpy(cells, pool_trail_column(pool, i), padded * sizeof *cells);
    pool->trail = trail;
    pool->soonest = (int32_t *)cells;
    for (size_t block = 0; block < block_count(capacity); block++) pool->soonest[block] = INT32_MIN;
    cells += block_count(capacity);
    if (padded) memcpy(cells, pool->alive, padded / GROUP * sizeof *pool->alive);
    pool->alive = (uint16_t *)cells;

    if (pool->bytes <= LARGEST_KEPT_OUTGROWN)
        mote_recycler_keep(services->recycler, pool->memory, pool->bytes);
    else
        mote_recycler_drop(services->recycler, pool->memory, pool->bytes);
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
        if (cell_at(columns, COLUMN_WIDTH, row).word != cell_at(columns, COLUMN_HEIGHT, row).word) return false;
    return true;
}

/* Gives an array to each column in which the block differs from the pool. */
static bool make_fit(mote_pool *pool, const mote_block *block, size_t capacity, mote_pool_services *services)
{
    const mote_columns *incoming = &block->columns;
    pool_forget_plans(pool);
    if (pool->held == 0) memcpy(pool->columns.uniform, incoming->uniform, sizeof incoming->uniform);
    uint64_t stored = pool->stored;
    for (int column = 0; column < COLUMN_COUNT; column++) {
        bool differs =
            incoming->array[column] || incoming->uniform[column].word != pool->columns.uniform[column].word;
        stored |= (uint64_t)differs << column;
    }
    bool oblong = pool->oblong || !is_square(block);
    if (!oblong)
        stored &= ~(UINT64_C(1) << COLUMN_HEIGHT);
    else if (pool->columns.array[COLUMN_HEIGHT])
        stored |= UINT64_C(1) << COLUMN_HEIGHT;
    if ((stored != pool->stored || capacity != pool->capacity) &&
        !mote_pool_lay_out(pool, stored, capacity, services))
        return false;
    pool->oblong = oblong;
    pool_share_height(pool);
    return true;
}

/* Flags the rows from `first` as alive. The rest of the last group gets copies of the last row, which keep the
 * kernels' arithmetic and boxes tame. */
static void finish_rows(mote_pool *pool, size_t first)
{
    size_t padded = round_up(pool->held, GROUP), group = first / GROUP;
    if (first == pool->held) return;
    pool_forget_soonest(pool, first);
    uint32_t older = first % GROUP ? pool->alive[group] | 0xffffu << first % GROUP : 0xffffu;
    for (size_t i = group; i < padded / GROUP; i++) pool->alive[i] = (uint16_t)(i == group ? older : 0xffffu);
    pool->alive[padded / GROUP - 1] &= (uint16_t)(0xffffu >> (padded - pool->held));
    for (uint64_t left = pool->stored; left; left &= left - 1) {
        mote_cell *cells = pool->columns.array[lowest_bit(left)] + pool->held;
        fill_cells(cells, cells[-1], GROUP);
    }
}

void mote_pool_start_trail(mote_pool *pool, size_t row)
{
    for (size_t i = 0; i < pool->trail_columns; i++)
        pool_trail_column(pool, i)[row] = cell_at(&pool->columns, COLUMN_X + (int)(i % 3), row);
}

void mote_pool_hold_back(mote_pool *pool, size_t count)
{
    for (pool->unborn = 0; pool->unborn < count; pool->unborn++) pool_kill(pool, --pool->held);
}

typedef struct compaction {
    const mote_pool *pool;
    const mote_kernels *kernels;
    size_t parts;
} compaction;

/* Each part takes every so many columns. The stored ones and the trail's lie end to end. */
static void compact_columns(size_t part, uint32_t hand, void *context)
{
    (void)hand;
    const compaction *work = context;
    const mote_pool *pool = work->pool;
    mote_cell *cells = next_cache_line(pool->memory);
    for (size_t i = part; i < count_wide_bits(pool->stored) + pool->trail_columns; i += work->parts)
        work->kernels->compact(cells + i * column_length(pool->capacity), pool->alive, pool->held);
}

void mote_pool_compact(mote_pool *pool, const mote_pool_services *services)
{
    if (pool->live == pool->held) return;
    compaction work = {pool, services->kernels, crew_parts(services->crew, pool->held, ROWS_A_COMPACTED_PART)};
    mote_crew_share(services->crew, work.parts, compact_columns, &work);
    pool->held = pool->live;
    pool_forget_plans(pool);
    finish_rows(pool, 0);
}

/* Small pools take few sizes, so that the next play of an effect finds the memory of the last, though chance
 * gives it other counts. */
static size_t outgrown_capacity(size_t needed)
{
    size_t roomy = needed + needed / 2, capacity = GROUP;
    if (roomy > LARGEST_DOUBLED) return round_up(roomy, GROUP);
    while (capacity < roomy) capacity *= 2;
    return capacity;
}

bool mote_pool_append(mote_pool *pool, const mote_block *block, size_t expected, mote_pool_services *services)
{
    /* A pool that is nearly full of the living grows, or it would be compacted at every birth. */
    size_t capacity = pool->capacity, needed = pool->live + block->count;
    bool grows = needed + needed / 8 > capacity;
    if (grows || pool->held + block->count > capacity || pool->held - pool->live > pool->held / 8)
        mote_pool_compact(pool, services);
    if (grows) {
        size_t guess = min_size(expected, LARGEST_GUESS);
        capacity = needed > guess ? outgrown_capacity(needed) : round_up(guess + guess / 4, GROUP);
    }
    if (!make_fit(pool, block, capacity, services)) return false;

    size_t first = pool->held;
    for (uint64_t left = pool->stored; left; left &= left - 1) {
        int column = (int)lowest_bit(left);
        copy_column(pool->columns.array[column] + first, &block->columns, column, block->count);
    }
    pool->held += block->count;
    pool->live += block->count;
    finish_rows(pool, first);
    for (size_t row = first; pool->trail_columns && row < pool->held; row++) mote_pool_start_trail(pool, row);
    return true;
}

bool mote_pool_overwrite(mote_pool *pool, const mote_block *block, const uint32_t *rows,
                         mote_pool_services *services)
{
    if (!make_fit(pool, block, pool->capacity, services)) return false;
    for (size_t i = 0; i < block->count; i++) pool->soonest[rows[i] / BLOCK] = INT32_MIN;
    for (uint64_t left = pool->stored; left; left &= left - 1) {
        int column = (int)lowest_bit(left);
        mote_cell *cells = pool->columns.array[column];
        for (size_t i = 0; i < block->count; i++) cells[rows[i]] = cell_at(&block->columns, column, i);
    }
    return true;
}

void mote_pool_release(mote_pool *pool, mote_recycler *recycler)
{
    mote_recycler_keep(recycler, pool->memory, pool->bytes);
    *pool = (mote_pool){.origin = pool->origin, .epoch = pool->epoch, .trail_columns = pool->trail_columns};
}

static void follow_axis(mote_pool *pool, int column, double *origin, double place)
{
    if (fabs(place - *origin) <= FARTHEST_FROM_ORIGIN) return;
    double moved = floor(place / ORIGIN_GRID + 0.5) * ORIGIN_GRID;
    float shift = (float)(*origin - moved);
    *origin = moved;
    pool_forget_plans(pool);
    pool->columns.uniform[column].number += shift;
    mote_cell *cells = pool->columns.array[column];
    for (size_t row = 0; cells && row < round_up(pool->held, GROUP); row++) cells[row].number += shift;
    for (size_t i = (size_t)(column - COLUMN_X); i < pool->trail_columns; i += 3)
        for (size_t row = 0; row < pool->held; row++) pool_trail_column(pool, i)[row].number += shift;
}

void mote_pool_follow(mote_pool *pool, mote_dvec3 place)
{
    follow_axis(pool, COLUMN_X, &pool->origin.x, place.x);
    follow_axis(pool, COLUMN_Y, &pool->origin.y, place.y);
    follow_axis(pool, COLUMN_Z, &pool->origin.z, place.z);
}
