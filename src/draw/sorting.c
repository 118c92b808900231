#include "draw/sorting.h"

#include "draw/rank.h"

/* A float has 23 bits below its leading one. With 10 of them kept, depths 0.1% apart are never tied. */
enum { DEPTH_SLACK = 13 };

/* The farther, the smaller. The keys are in the order of the floats, whatever their sign. */
static uint32_t key_of(float depth)
{
    uint32_t bits;
    memcpy(&bits, &depth, sizeof bits);
    return bits ^ ((bits >> 31) - 1) >> 1;
}

static mote_key_range widen(mote_key_range range, mote_key_range more)
{
    return (mote_key_range){more.low < range.low ? more.low : range.low,
                            more.high > range.high ? more.high : range.high};
}

static const mote_key_range no_keys = {UINT32_MAX, 0};

static mote_key_range range_of(const uint32_t *keys, size_t count)
{
    mote_key_range range = no_keys;
    for (size_t i = 0; i < count; i++) range = widen(range, (mote_key_range){keys[i], keys[i]});
    return range;
}

/* Adding 0 turns -0 into 0, so that the two tie. */
FORCE_INLINE void write_keys_in(mote_layout layout, mote_view view, const char *records, size_t count,
                                uint32_t *keys)
{
    size_t stride = layout_stride(layout);
    for (size_t i = 0; i < count; i++)
        keys[i] = key_of(record_depth(&view, records + i * stride, layout) + 0.0f);
}

static mote_key_range write_keys(const mote_draft *draft, const mote_run *run, uint32_t *keys)
{
    const char *records = (const char *)draft->list->records.data + run->offset;
    size_t count = run->count;
    if (run->whole) {
        for (size_t i = 0; i < count; i++) keys[i] = key_of(run->depth + 0.0f);
    } else if (run->layout == MOTE_LAYOUT_SPRITE) {
        write_keys_in(MOTE_LAYOUT_SPRITE, draft->lens.view, records, count, keys);
    } else {
        write_keys_in(run->layout, draft->lens.view, records, count, keys);
    }
    return range_of(keys, count);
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
    if (!keys) return false;

    /* First the keys of what must be sorted, each where it would be if all the additive runs joined it. */
    mote_key_range blended = no_keys;
    for (size_t i = 0, at = 0; i < count; i++) {
        if (runs[i].part == PART_SORTED) blended = widen(blended, write_keys(draft, &runs[i], keys + at));
        if (runs[i].part != PART_OPAQUE) at += runs[i].count;
    }
    mote_key_range range = blended;
    size_t sorted = 0;
    for (size_t i = 0, at = 0; i < count; i++) {
        mote_run *run = &runs[i];
        if (run->part == PART_OPAQUE) continue;
        if (run->part == PART_IN_FRONT) {
            mote_key_range own = write_keys(draft, run, keys + sorted);
            run->part = own.high < blended.low   ? PART_BEHIND
                        : own.low > blended.high ? PART_IN_FRONT
                                                 : PART_SORTED;
            if (run->part == PART_SORTED) range = widen(range, own);
        } else if (sorted != at) {
            memmove(keys + sorted, keys + at, run->count * sizeof *keys);
        }
        if (run->part == PART_SORTED) sorted += run->count;
        at += run->count;
    }
    if (range.low == range.high) return true;

    /* 2D games order their sprites by Z, in steps that no share of the whole span would keep apart. */
    int slack = draft->lens.view.orthographic ? 0 : DEPTH_SLACK;
    draft->list->shown.sorted_count += sorted;
    *places = keys;
    return mote_rank(keys, sorted, range, slack, &draft->scratch->ranking, draft->allocator, draft->error);
}
