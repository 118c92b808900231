/* The kernels that merge small pools into one block, so that the other kernels run once for all of them. */
#include "kernel/merging.h"

#define POOL_VALUE(member) (offsetof(mote_pool_values, member) / sizeof(mote_scalar))

/* May fill up to a vector more. */
FORCE_INLINE void fill_rows(mote_scalar *to, mote_scalar value, size_t count)
{
    const wide_int same = int_splat(value.word);
    for (size_t at = 0; at < count; at += LANES) int_store(to + at, same);
}

static uint64_t find_differing(const mote_scalar *a, const mote_scalar *b)
{
    uint64_t differing = 0;
    for (size_t at = 0; at < COLUMN_COUNT; at += LANES) {
        const wide_int x = int_load(a + at), y = int_load(b + at);
        differing |= (uint64_t)(mask_bits(int_cmp_lt(x, y)) | mask_bits(int_cmp_lt(y, x))) << at;
    }
    return differing;
}

static void append_pool(mote_merged_rows *merged, const mote_merge_source *source)
{
    mote_block *block = merged->block;
    const size_t first = block->count, end = first + source->live;
    const uint64_t height = UINT64_C(1) << COLUMN_HEIGHT;
    const bool aliased = !source->has_height && (source->stored >> COLUMN_WIDTH & 1);
    const uint64_t arrays = merged->copied & (source->stored | (aliased ? height : 0));
    const mote_scalar *from[COLUMN_COUNT];
    mote_scalar *to[COLUMN_COUNT];
    size_t count = 0;
    for (uint64_t left = arrays; left; left &= left - 1, count++) {
        const uint64_t own = left & ~(left - 1), stored = aliased && own == height ? height >> 1 : own;
        from[count] = source->arrays + count_bits_64(source->stored & (stored - 1)) * source->array_length;
        to[count] = block->storage[lowest_bit(left)];
    }
    /* Particles that die in order leave no holes, and need no compressing. */
    const size_t oldest = next_flag(source->alive, 0, source->count);
    if (oldest + source->live == source->count) {
        for (size_t at = 0; at < source->live; at += LANES)
            for (size_t i = 0; i < count; i++) int_store(to[i] + first + at, int_load(from[i] + oldest + at));
    } else {
        for (size_t at = oldest - oldest % GROUP, row = first; row < end; at += GROUP) {
            const uint32_t flags = source->alive[at / GROUP];
            for (size_t i = 0; flags && i < count; i++) compress_values(from[i] + at, flags, to[i] + row);
            row += count_bits(flags);
        }
    }
    MOTE_ASSERT(end <= MAX_MERGED_ROWS);
    for (uint64_t left = merged->copied & ~arrays; left; left &= left - 1)
        fill_rows(block->storage[lowest_bit(left)] + first, source->uniform[lowest_bit(left)], end - first);
    mote_scalar values[POOL_VALUES];
    memcpy(values, &source->values, sizeof values);
    for (size_t at = first; at < end; at += LANES)
        for (size_t i = 0; i < POOL_VALUES; i++) int_store(merged->values[i] + at, int_splat(values[i].word));
    block->count = end;
}

/* Gives the column an array, whose last group is whole. */
static mote_scalar *padded_array(mote_block *block, int column)
{
    if (!block->columns.array[column])
        fill_rows(block->storage[column], block->columns.uniform[column], round_up(block->count, GROUP));
    return block_array(block, column);
}

/* Makes each row's times relative to its own present, and moves its emitter's key into its count of respawns,
 * which seed_rows multiplies by GOLDEN and adds to the key. */
static void absorb_times_and_keys(const mote_merged_rows *merged)
{
    const uint32_t golden_inverse = 0x144cbc89u; /* modulo 2^32 */
    mote_block *block = merged->block;
    mote_scalar *anchors = block->columns.array[COLUMN_ANCHOR], *stepped = block->columns.array[COLUMN_STEPPED],
                *respawns = padded_array(block, COLUMN_RESPAWNS);
    EACH_WIDE(at, block->count) {
        const wide now = load(merged->values[POOL_VALUE(now)] + at);
        const wide_int key = int_load(merged->values[POOL_VALUE(key)] + at);
        store(anchors + at, sub(load(anchors + at), now));
        if (stepped) store(stepped + at, sub(load(stepped + at), now));
        int_store(respawns + at, int_add(int_load(respawns + at), int_mul(key, int_splat(golden_inverse))));
    }
}

static void absorb_sizes(const mote_merged_rows *merged)
{
    static const int sizes[] = {COLUMN_WIDTH, COLUMN_HEIGHT, COLUMN_DEPTH, COLUMN_GROWTH};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        if (column_is_zero(&merged->block->columns, sizes[i])) continue;
        mote_scalar *size = padded_array(merged->block, sizes[i]);
        EACH_WIDE(at, merged->block->count)
            store(size + at, mul(load(size + at), load(merged->values[POOL_VALUE(size_scale)] + at)));
    }
}

FORCE_INLINE wide_quat frame_rotation(const mote_merged_rows *merged, size_t at)
{
    return (wide_quat){load3(merged->values + POOL_VALUE(frame.rotation), at),
                       load(merged->values[POOL_VALUE(frame.rotation.w)] + at)};
}

static void absorb_rotations(const mote_merged_rows *merged)
{
    mote_block *block = merged->block;
    for (int i = 0; i < 4; i++) padded_array(block, COLUMN_SPACE_TURN + i);
    mote_scalar(*turns)[BLOCK] = block->storage + COLUMN_SPACE_TURN;
    EACH_WIDE(at, block->count) {
        const wide_quat turn =
            multiply_quats(frame_rotation(merged, at), (wide_quat){load3(turns, at), load(turns[3] + at)});
        store3(turns, at, turn.axis);
        store(turns[3] + at, turn.w);
    }
}

static void move_merged(mote_merged_rows *merged, const mote_motion *motion, mote_sample *sample)
{
    mote_block *block = merged->block;
    const size_t count = block->count;
    MOTE_ASSERT(count > 0 && motion->now == 0 && motion->key == 0 && !motion->frame);
    for (uint64_t left = merged->copied; left; left &= left - 1) {
        mote_scalar *values = block_array(block, (int)lowest_bit(left)) + count;
        fill_rows(values, values[-1], GROUP);
    }
    for (size_t i = 0; i < POOL_VALUES; i++)
        fill_rows(merged->values[i] + count, merged->values[i][count - 1], GROUP);
    absorb_times_and_keys(merged);
    move_rows((mote_rows){&block->columns, 0, count}, motion, sample);
    EACH_WIDE(at, count) {
        wide3 position = load3(sample->position, at);
        if (merged->local) {
            const wide_quat turn = frame_rotation(merged, at);
            const wide scale = load(merged->values[POOL_VALUE(frame.scale)] + at);
            position = scale3(rotate3(turn.axis, turn.w, position), scale);
            if (motion->with_velocity)
                store3(sample->velocity, at,
                       scale3(rotate3(turn.axis, turn.w, load3(sample->velocity, at)), scale));
        }
        store3(sample->position, at, add3(load3(merged->values + POOL_VALUE(frame.position), at), position));
    }
    if (merged->turns) absorb_rotations(merged);
    if (merged->resizes) absorb_sizes(merged);
}
