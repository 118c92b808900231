#include "draw/batching.h"

enum { RECORDS_AHEAD = 24, RECORDS_A_PART = 8192 };

/* Some of a layer's runs. */
typedef struct selection {
    const mote_run *runs, *end;
    mote_part part;
    size_t fewer_than; /* records */
    bool either_test, depth_test;
} selection;

static bool selects(const selection *chosen, const mote_run *run)
{
    return run->part == chosen->part && run->count < chosen->fewer_than &&
           (chosen->either_test || run->state.depth_test == chosen->depth_test);
}

static bool add_batch(mote_draft *draft, const mote_run *run)
{
    size_t *offset =
        mote_buffer_push(&draft->scratch->batch_offsets, sizeof *offset, draft->allocator, draft->error);
    mote_batch *batch =
        mote_buffer_push(&draft->list->batches, sizeof *batch, &draft->list->allocator, draft->error);
    if (!offset || !batch) return false;
    *offset = run->offset;
    *batch = (mote_batch){.count = run->count,
                          .stride = layout_stride(run->layout),
                          .layout = run->layout,
                          .style = run->style,
                          .layer = run->layer,
                          .cutout = run->state.cutout,
                          .depth_test = run->state.depth_test,
                          .multiply = run->state.multiply,
                          .material = run->state.material,
                          .swarm = run->state.swarm};
    return true;
}

/* Inlined for each pair of sizes, so that the copies are a few moves each. `blank` fills what `from` lacks. */
FORCE_INLINE void copy_records(const char *from, size_t from_stride, size_t count, const mote_record *blank,
                               const uint32_t *places, char *to, size_t to_stride)
{
    for (size_t i = 0; i < count; i++) {
        /* Too many places are being filled at once for the processor to foresee the next. */
        if (places && i + RECORDS_AHEAD < count) PREFETCH(to + (places[i + RECORDS_AHEAD] + 1) * to_stride);
        char *record = to + (places ? places[i] : i) * to_stride;
        memcpy(record, from + i * from_stride, from_stride);
        memcpy(record + from_stride, (const char *)blank + from_stride, to_stride - from_stride);
    }
}

FORCE_INLINE void copy_from(mote_layout own, const mote_run *run, const char *records, const uint32_t *places,
                            char *to, mote_layout layout)
{
    const mote_record blank = {.style = run->style, .uv = {0, 0, UINT16_MAX, UINT16_MAX}};
    const char *from = records + run->offset;
    size_t stride = layout_stride(own), count = run->count;
    if (layout == own)
        copy_records(from, stride, count, &blank, places, to, stride);
    else if (own < MOTE_LAYOUT_STYLED && layout == MOTE_LAYOUT_STYLED)
        copy_records(from, stride, count, &blank, places, to, layout_stride(MOTE_LAYOUT_STYLED));
    else if (own < MOTE_LAYOUT_POSED && layout == MOTE_LAYOUT_POSED)
        copy_records(from, stride, count, &blank, places, to, layout_stride(MOTE_LAYOUT_POSED));
    else if (own < MOTE_LAYOUT_QUAD && layout == MOTE_LAYOUT_QUAD)
        copy_records(from, stride, count, &blank, places, to, layout_stride(MOTE_LAYOUT_QUAD));
    else
        copy_records(from, stride, count, &blank, places, to, layout_stride(MOTE_LAYOUT_STRIP));
}

static void copy_run(const mote_run *run, const char *records, const uint32_t *places, char *to,
                     mote_layout layout)
{
    switch (run->layout) {
    case MOTE_LAYOUT_STRIP: copy_from(MOTE_LAYOUT_STRIP, run, records, places, to, layout); break;
    case MOTE_LAYOUT_QUAD: copy_from(MOTE_LAYOUT_QUAD, run, records, places, to, layout); break;
    case MOTE_LAYOUT_POSED: copy_from(MOTE_LAYOUT_POSED, run, records, places, to, layout); break;
    default: copy_from(MOTE_LAYOUT_SPRITE, run, records, places, to, layout); break;
    }
}

typedef struct merging {
    const selection *chosen;
    const uint32_t *places;
    const mote_run *all; /* where they go */
    char *records;
    size_t parts;
} merging;

static void merge_part(size_t part, uint32_t hand, void *context)
{
    (void)hand;
    const merging *work = context;
    const mote_run *all = work->all;
    size_t from = part_start(part, work->parts, all->count, 1),
           to = part_start(part + 1, work->parts, all->count, 1);
    char *merged = work->records + all->offset;
    size_t before = 0;
    for (const mote_run *run = work->chosen->runs; before < to; run++) {
        if (!selects(work->chosen, run)) continue;
        size_t first = max_size(before, from), end = min_size(before + run->count, to);
        if (first < end) {
            mote_run some = *run;
            some.offset += (first - before) * layout_stride(run->layout);
            some.count = end - first;
            copy_run(&some, work->records, work->places ? work->places + first : NULL,
                     work->places ? merged : merged + first * layout_stride(all->layout), all->layout);
        }
        before += run->count;
    }
}

/* One batch for each stretch of `all` under one state. */
static bool add_stretches(mote_draft *draft, mote_run all)
{
    size_t stride = layout_stride(all.layout);
    mote_run stretch = all;
    stretch.count = 0;
    for (size_t offset = all.offset; offset < all.offset + all.count * stride; offset += stride) {
        uint32_t index;
        memcpy(&index, (char *)draft->list->records.data + offset + offsetof(mote_record, style), sizeof index);
        mote_batch_state state = state_of(list_style_at(draft->list, index));
        if (stretch.count && !same_state(state, stretch.state)) {
            if (!add_batch(draft, &stretch)) return false;
            stretch.offset = offset;
            stretch.count = 0;
        }
        stretch.style = stretch.count == 0 || stretch.style == index ? index : MOTE_MIXED_STYLES;
        stretch.state = state;
        stretch.count++;
    }
    return add_batch(draft, &stretch);
}

/* Copies the chosen runs together, in the narrowest layout that holds them all. */
static bool merge_runs(mote_draft *draft, const selection *chosen, const uint32_t *places)
{
    mote_run all = {0};
    size_t run_count = 0;
    bool one_state = true;
    for (const mote_run *run = chosen->runs; run < chosen->end; run++) {
        if (!selects(chosen, run)) continue;
        if (run_count++ == 0) {
            all = *run;
            continue;
        }
        all.count += run->count;
        if (run->style != all.style) all.style = MOTE_MIXED_STYLES;
        if (run->layout > all.layout) all.layout = run->layout;
        one_state = one_state && same_state(run->state, all.state);
    }
    if (run_count == 0) return true;
    if (run_count == 1 && !places) return add_batch(draft, &all);

    if (all.style == MOTE_MIXED_STYLES && all.layout == MOTE_LAYOUT_SPRITE) all.layout = MOTE_LAYOUT_STYLED;
    mote_buffer *records = &draft->list->records;
    all.offset = records->size;
    if (!mote_buffer_push(records, all.count * layout_stride(all.layout), &draft->list->allocator,
                          draft->error))
        return false;
    merging work = {chosen, places, &all, records->data, crew_parts(draft->crew, all.count, RECORDS_A_PART)};
    mote_crew_share(draft->crew, work.parts, merge_part, &work);
    return one_state ? add_batch(draft, &all) : add_stretches(draft, all);
}

/* For a part in which any order gives the same picture. */
static bool batch_freely(mote_draft *draft, selection chosen)
{
    chosen.fewer_than = WORTH_A_BATCH;
    for (int tested = 1; tested >= 0; tested--) {
        chosen.depth_test = tested;
        if (!merge_runs(draft, &chosen, NULL)) return false;
    }
    for (const mote_run *run = chosen.runs; run < chosen.end; run++)
        if (run->part == chosen.part && run->count >= WORTH_A_BATCH && !add_batch(draft, run)) return false;
    return true;
}

bool mote_batch_layer(mote_draft *draft, const mote_run *runs, size_t count, const uint32_t *places)
{
    for (mote_part part = PART_OPAQUE; part < PART_COUNT; part++) {
        selection chosen = {runs, runs + count, part, SIZE_MAX, part == PART_SORTED, false};
        if (!(part == PART_SORTED ? merge_runs(draft, &chosen, places) : batch_freely(draft, chosen)))
            return false;
    }
    return true;
}
