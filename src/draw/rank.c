#include "draw/rank.h"

enum {
    FEW = 24,          /* up to here, counting the keys below each is quickest */
    MANY = 4096,       /* from here, the slack is used to save passes */
    SMALL_DIGIT = 8,   /* bits a pass, for fewer than MANY */
    CACHED_DIGIT = 11, /* the cache holds a line of output for each value of such a digit */
    LARGEST_DIGIT = 16,
    KEYS_A_PART = 16384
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

/* One digit's sort. */
typedef struct radix_pass {
    uint32_t *keys;
    size_t count, parts;
    digit which;
    uint32_t *starts;      /* a table for each part */
    const uint32_t *order; /* that the keys are taken in; NULL for their own */
    uint32_t *next;        /* gets the new order; or with NULL, each key is replaced by its place */
} radix_pass;

static void count_part(size_t part, uint32_t hand, void *context)
{
    (void)hand;
    const radix_pass pass = *(const radix_pass *)context;
    uint32_t *counts = pass.starts + part * (pass.which.mask + 1);
    memset(counts, 0, ((size_t)pass.which.mask + 1) * sizeof *counts);
    size_t end = part_start(part + 1, pass.parts, pass.count, 1);
    for (size_t i = part_start(part, pass.parts, pass.count, 1); i < end; i++)
        counts[digit_of(pass.keys[pass.order ? pass.order[i] : i], pass.which)]++;
}

static void place_part(size_t part, uint32_t hand, void *context)
{
    (void)hand;
    const radix_pass pass = *(const radix_pass *)context;
    uint32_t *starts = pass.starts + part * (pass.which.mask + 1);
    size_t end = part_start(part + 1, pass.parts, pass.count, 1);
    for (size_t i = part_start(part, pass.parts, pass.count, 1); i < end; i++) {
        size_t index = pass.order ? pass.order[i] : i;
        uint32_t place = starts[digit_of(pass.keys[index], pass.which)]++;
        if (pass.next)
            pass.next[place] = (uint32_t)index;
        else
            pass.keys[index] = place;
    }
}

static void run_pass(radix_pass *pass, const mote_crew *crew)
{
    mote_crew_share(crew, pass->parts, count_part, pass);
    size_t table = (size_t)pass->which.mask + 1;
    uint32_t total = 0;
    for (size_t value = 0; value < table; value++)
        for (size_t at = value; at < table * pass->parts; at += table) {
            uint32_t these = pass->starts[at];
            pass->starts[at] = total;
            total += these;
        }
    mote_crew_share(crew, pass->parts, place_part, pass);
}

bool mote_rank(mote_draft *draft, uint32_t *keys, size_t count, mote_key_range range, int slack)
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

    /* Each part's table has to be summed on one thread, so there are no more parts than threads. */
    size_t table = (size_t)1 << width, parts = crew_parts(draft->crew, count, max_size(KEYS_A_PART, 2 * table));
    if (parts > 1) parts = min_size(parts, draft->crew->hands);
    size_t words = table * parts + (size_t)(passes > 2 ? 2 : passes - 1) * count;
    uint32_t *starts =
        mote_buffer_reserve(&draft->scratch->ranking, words * sizeof *starts, draft->allocator, draft->error);
    if (!starts) return false;
    radix_pass pass = {keys, count, parts, {range.low, (1u << width) - 1, shift}, starts, NULL, NULL};
    for (int number = 0; number < passes; number++, pass.which.shift += width) {
        pass.order = pass.next;
        pass.next = number + 1 < passes ? starts + table * parts + (size_t)(number % 2) * count : NULL;
        run_pass(&pass, draft->crew);
    }
    return true;
}
