#include "base/sort.h"

static void merge_sort(mote_sort_item *items, size_t count, mote_sort_item *scratch)
{
    if (count < 2) return;
    const size_t half = count / 2;
    merge_sort(items, half, scratch);
    merge_sort(items + half, count - half, scratch);
    if (items[half - 1].key <= items[half].key) return;
    memcpy(scratch, items, half * sizeof *items);
    for (size_t left = 0, right = half, to = 0; left < half; to++)
        items[to] = right < count && items[right].key < scratch[left].key ? items[right++] : scratch[left++];
}

void mote_stable_sort(mote_sort_item *items, size_t count)
{
    size_t ordered = 1;
    while (ordered < count && items[ordered - 1].key <= items[ordered].key) ordered++;
    if (ordered < count) merge_sort(items, count, items + count);
}

size_t mote_lower_bound(const mote_sort_item *items, size_t count, uint64_t key)
{
    size_t low = 0;
    for (size_t high = count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (items[middle].key < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* ---- Radix sort, least significant digit first ---- */

enum {
    MAX_COUNTED = 24,      /* up to this many keys, counting those below each is fastest */
    MIN_LARGE_SORT = 4096, /* from this many keys, the slack is used to save passes */
    SMALL_DIGIT = 8,       /* bits a pass, for a smaller sort */
    CACHED_DIGIT = 11,     /* the cache holds a line of output for each value of such a digit */
    LARGEST_DIGIT = 16,
    KEYS_PER_CHUNK = 16384
};

static int bit_length(uint32_t value)
{
    int bits = 0;
    for (; value; value >>= 1) bits++;
    return bits;
}

static void rank_few(uint32_t *keys, size_t count)
{
    uint32_t ranks[MAX_COUNTED] = {0};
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

/* A counting sort by one digit. */
typedef struct radix_pass {
    uint32_t *keys;
    size_t count, chunks;
    digit which;
    uint32_t *starts;      /* a histogram for each chunk */
    const uint32_t *order; /* in which to read the keys; NULL for array order */
    uint32_t *next;        /* receives the new order; with NULL, each key is replaced by its rank */
} radix_pass;

/* These two are inlined with and without an `order`, since most sorts take one pass. */
FORCE_INLINE void count_digits(radix_pass pass, const uint32_t *order, size_t chunk)
{
    uint32_t *counts = pass.starts + chunk * (pass.which.mask + 1);
    memset(counts, 0, ((size_t)pass.which.mask + 1) * sizeof *counts);
    size_t end = chunk_start(chunk + 1, pass.chunks, pass.count, 1);
    for (size_t i = chunk_start(chunk, pass.chunks, pass.count, 1); i < end; i++)
        counts[digit_of(pass.keys[order ? order[i] : i], pass.which)]++;
}

FORCE_INLINE void scatter_digits(radix_pass pass, const uint32_t *order, uint32_t *next, size_t chunk)
{
    uint32_t *starts = pass.starts + chunk * (pass.which.mask + 1);
    size_t end = chunk_start(chunk + 1, pass.chunks, pass.count, 1);
    for (size_t i = chunk_start(chunk, pass.chunks, pass.count, 1); i < end; i++) {
        size_t index = order ? order[i] : i;
        uint32_t rank = starts[digit_of(pass.keys[index], pass.which)]++;
        if (next)
            next[rank] = (uint32_t)index;
        else
            pass.keys[index] = rank;
    }
}

static void count_chunk(size_t chunk, uint32_t worker, void *context)
{
    (void)worker;
    const radix_pass *pass = context;
    if (pass->order)
        count_digits(*pass, pass->order, chunk);
    else
        count_digits(*pass, NULL, chunk);
}

static void scatter_chunk(size_t chunk, uint32_t worker, void *context)
{
    (void)worker;
    const radix_pass *pass = context;
    if (pass->order || pass->next)
        scatter_digits(*pass, pass->order, pass->next, chunk);
    else
        scatter_digits(*pass, NULL, NULL, chunk);
}

static void run_pass(radix_pass *pass, const mote_scheduler *scheduler)
{
    mote_parallel_for(scheduler, pass->chunks, count_chunk, pass);
    size_t table = (size_t)pass->which.mask + 1;
    uint32_t total = 0;
    for (size_t value = 0; value < table; value++)
        for (size_t at = value; at < table * pass->chunks; at += table) {
            uint32_t digit_count = pass->starts[at];
            pass->starts[at] = total;
            total += digit_count;
        }
    mote_parallel_for(scheduler, pass->chunks, scatter_chunk, pass);
}

bool mote_radix_rank(uint32_t *keys, size_t count, mote_key_range range, int slack, mote_radix_context context)
{
    if (count <= MAX_COUNTED) {
        rank_few(keys, count);
        return true;
    }
    MOTE_ASSERT(range.low <= range.high);
    int bits = bit_length(range.high - range.low), shift = 0;
    if (count >= MIN_LARGE_SORT && bits > CACHED_DIGIT)
        shift = bits - CACHED_DIGIT < slack ? bits - CACHED_DIGIT : slack;
    bits -= shift;
    int widest = count >= MIN_LARGE_SORT ? LARGEST_DIGIT : SMALL_DIGIT,
        passes = bits ? (bits + widest - 1) / widest : 1;
    int width = (bits + passes - 1) / passes;

    /* The histograms are summed on one thread, so there are no more chunks than workers. */
    size_t table = (size_t)1 << width,
           chunks = chunk_count(context.scheduler, count, max_size(KEYS_PER_CHUNK, 2 * table));
    if (chunks > 1) chunks = min_size(chunks, context.scheduler->workers);
    size_t words = table * chunks + (size_t)(passes > 2 ? 2 : passes - 1) * count;
    uint32_t *starts =
        mote_buffer_reserve(context.scratch, words * sizeof *starts, context.allocator, context.error);
    if (!starts) return false;
    radix_pass pass = {keys, count, chunks, {range.low, (1u << width) - 1, shift}, starts, NULL, NULL};
    for (int number = 0; number < passes; number++, pass.which.shift += width) {
        pass.order = pass.next;
        pass.next = number + 1 < passes ? starts + table * chunks + (size_t)(number % 2) * count : NULL;
        run_pass(&pass, context.scheduler);
    }
    return true;
}
