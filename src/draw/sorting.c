#include "draw/sorting.h"

#include "draw/rank.h"

/* A float has 23 bits below its leading one. With 10 of them kept, depths 0.1% apart are never tied. */
enum { DEPTH_SLACK = 13 };

enum { KEYS_A_SPAN = 4096 };

static mote_key_range widen(mote_key_range range, mote_key_range more)
{
    return (mote_key_range){more.low < range.low ? more.low : range.low,
                            more.high > range.high ? more.high : range.high};
}

static const mote_key_range no_keys = {UINT32_MAX, 0};

/* Some of a run's records. */
typedef struct key_span {
    const mote_run *run;
    size_t first, count;
    uint32_t *keys;
    mote_key_range range;
} key_span;

typedef struct keying {
    const mote_draft *draft;
    key_span *spans;
    size_t count, parts;
} keying;

static void write_keys(const mote_draft *draft, key_span *span)
{
    const mote_run *run = span->run;
    if (run->whole) {
        uint32_t key = key_of_depth(run->depth);
        for (size_t i = 0; i < span->count; i++) span->keys[i] = key;
        span->range = (mote_key_range){key, key};
        return;
    }
    size_t stride = layout_stride(run->layout);
    const char *records = (const char *)draft->list->records.data + run->offset + span->first * stride;
    span->range = draft->kernels->depth_keys(
        records, stride, span->count, layout_has_depth(run->layout) ? NULL : &draft->lens.view, span->keys);
}

static void write_part(size_t part, uint32_t hand, void *context)
{
    (void)hand;
    const keying *all = context;
    size_t end = part_start(part + 1, all->parts, all->count, 1);
    for (size_t i = part_start(part, all->parts, all->count, 1); i < end; i++)
        write_keys(all->draft, &all->spans[i]);
}

/* Writes the keys of all but the opaque runs, end to end. */
static bool find_keys(mote_draft *draft, const mote_run *runs, size_t count, uint32_t *keys, keying *all)
{
    mote_buffer *spans = &draft->scratch->key_spans;
    size_t total = spans->size = 0;
    for (const mote_run *run = runs; run < runs + count; run++)
        for (size_t first = 0; first < run->count && run->part != PART_OPAQUE; first += KEYS_A_SPAN) {
            key_span *span = mote_buffer_push(spans, sizeof *span, draft->allocator, draft->error);
            if (!span) return false;
            *span = (key_span){run, first, min_size(run->count - first, KEYS_A_SPAN), keys + total, no_keys};
            total += span->count;
        }
    *all = (keying){draft, spans->data, spans->size / sizeof(key_span),
                    crew_parts(draft->crew, total, 2 * KEYS_A_SPAN)};
    mote_crew_share(draft->crew, all->parts, write_part, all);
    return true;
}

bool mote_sort_layer(mote_draft *draft, mote_run *runs, size_t count, const uint32_t **places)
{
    *places = NULL;
    size_t most = 0, ordered = 0;
    for (size_t i = 0; i < count; i++) {
        if (runs[i].part != PART_OPAQUE) most += runs[i].count;
        if (runs[i].part == PART_SORTED) ordered += runs[i].count;
    }
    if (ordered == 0) return true;
    if (most > UINT32_MAX)
        return FAIL(draft->error, MOTE_ERROR_LIMIT, "a layer has more than 2^32 quads to sort");
    uint32_t *keys =
        mote_buffer_reserve(&draft->scratch->keys, most * sizeof *keys, draft->allocator, draft->error);
    keying all;
    if (!keys || !find_keys(draft, runs, count, keys, &all)) return false;

    const key_span *span = all.spans, *end = span + all.count;
    mote_key_range blended = no_keys;
    for (size_t i = 0; i < all.count; i++)
        if (span[i].run->part == PART_SORTED) blended = widen(blended, span[i].range);
    /* An additive run joins the sort only if it overlaps what must be sorted. */
    mote_key_range range = blended;
    size_t sorted = 0;
    while (span < end) {
        mote_run *run = runs + (span->run - runs);
        const uint32_t *own_keys = span->keys;
        mote_key_range own = no_keys;
        for (; span < end && span->run == run; span++) own = widen(own, span->range);
        run->part = own.high < blended.low ? PART_BEHIND : own.low > blended.high ? PART_IN_FRONT : PART_SORTED;
        if (run->part != PART_SORTED) continue;
        range = widen(range, own);
        if (own_keys != keys + sorted) memmove(keys + sorted, own_keys, run->count * sizeof *keys);
        sorted += run->count;
    }
    if (range.low == range.high) return true;

    /* 2D games order their sprites by Z, in steps that no share of the whole span would keep apart. */
    int slack = draft->lens.view.orthographic ? 0 : DEPTH_SLACK;
    draft->list->shown.sorted_count += sorted;
    *places = keys;
    return mote_rank(draft, keys, sorted, range, slack);
}
