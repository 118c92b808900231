#include "draw/rank.h"

enum {
    FEW = 24,          /* up to here, counting the keys below each is quickest */
    MANY = 4096,       /* from here, the slack is used to save passes */
    SMALL_DIGIT = 8,   /* bits a pass, for fewer than MANY */
    CACHED_DIGIT = 11, /* the cache holds a line of output for each value of such a digit */
    LARGEST_DIGIT = 16
};

static int bit_length(uint32_t value)
{
    int bits = 0;
    for (; value; value >>= 1) bits++;
    return bits;
}

static void rank_few(uint32_t *keys, size_t count)
{
    uint32_t ranks[FEW] = {0};
    for (size_t i = 0; i < count; i++)
        for (size_t k = 0; k < i; k++) ranks[keys[k] <= keys[i] ? i : k]++;
    memcpy(keys, ranks, count * sizeof *keys);
}

typedef struct digit {
    uint32_t base, mask;
    int shift;
} digit;

static uint32_t digit_of(uint32_t key, digit which)
{
    return (key - which.base) >> which.shift & which.mask;
}

/* Fills `starts` with the first place of each value of the digit. */
static void count_digits(const uint32_t *keys, size_t count, digit which, uint32_t *starts)
{
    memset(starts, 0, ((size_t)which.mask + 1) * sizeof *starts);
    for (size_t i = 0; i < count; i++) starts[digit_of(keys[i], which)]++;
    uint32_t total = 0;
    for (size_t value = 0; value <= which.mask; value++) {
        uint32_t these = starts[value];
        starts[value] = total;
        total += these;
    }
}

bool mote_rank(uint32_t *keys, size_t count, mote_key_range range, int slack, mote_buffer *scratch,
               const mote_allocator *allocator, mote_error *error)
{
    if (count <= FEW) {
        rank_few(keys, count);
        return true;
    }
    int bits = bit_length(range.high - range.low), shift = 0;
    if (count >= MANY && bits > CACHED_DIGIT) shift = bits - CACHED_DIGIT < slack ? bits - CACHED_DIGIT : slack;
    bits -= shift;
    int widest = count >= MANY ? LARGEST_DIGIT : SMALL_DIGIT, passes = bits ? (bits + widest - 1) / widest : 1;
    int width = (bits + passes - 1) / passes;
    digit which = {range.low, (1u << width) - 1, shift};

    size_t table = (size_t)1 << width;
    uint32_t *starts =
        mote_buffer_reserve(scratch, (table + (passes > 1 ? 2 * count : 0)) * sizeof *starts, allocator, error);
    if (!starts) return false;
    if (passes == 1) {
        count_digits(keys, count, which, starts);
        for (size_t i = 0; i < count; i++) keys[i] = starts[digit_of(keys[i], which)]++;
        return true;
    }
    uint32_t *order = starts + table, *next = order + count;
    for (size_t i = 0; i < count; i++) order[i] = (uint32_t)i;
    for (int pass = 0; pass < passes; pass++, which.shift += width) {
        count_digits(keys, count, which, starts);
        for (size_t i = 0; i < count; i++) next[starts[digit_of(keys[order[i]], which)]++] = order[i];
        uint32_t *sorted = next;
        next = order;
        order = sorted;
    }
    for (size_t i = 0; i < count; i++) keys[order[i]] = (uint32_t)i;
    return true;
}
