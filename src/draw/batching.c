/* Turns a layer's runs into as few batches as the draw order allows, merging small runs by copying their
 * records. */
#include "draw/list_builder.h"

enum { RECORDS_PER_CHUNK = 8192, SOURCE_BYTES_AHEAD = 2048 };

/* A filter over a layer's runs. */
typedef struct run_filter {
    const mote_run *runs, *end;
    mote_pass pass;
    size_t fewer_than;          /* records */
    bool any_state, depth_test; /* without the first, only runs of quads that have the second */
} run_filter;

static bool is_selected(const run_filter *filter, const mote_run *run)
{
    return run->pass == filter->pass && (run->count < filter->fewer_than || run->packed) &&
           (filter->any_state || (run->state.depth_test == filter->depth_test && !run->state.mesh_style));
}

static bool add_batch(mote_list_builder *builder, const mote_run *run)
{
    MOTE_ASSERT(run->count > 0);
    size_t *offset = scratch_push(builder, &builder->scratch->batch_offsets, sizeof *offset);
    mote_batch *batch = builder_push(builder, &builder->list->batches, sizeof *batch);
    if (!offset || !batch) return false;
    *offset = run->offset;
    *batch = (mote_batch){.count = run->count,
                          .stride = layout_stride(run->layout),
                          .layout = run->layout,
                          .style = run->style,
                          .layer = run->layer,
                          .cutout = run->state.blend == MOTE_BLEND_CUTOUT,
                          .depth_test = run->state.depth_test,
                          .multiply = run->state.blend == MOTE_BLEND_MULTIPLY,
                          .subtract = run->state.blend == MOTE_BLEND_SUBTRACT,
                          .distort = run->state.blend == MOTE_BLEND_DISTORT,
                          .material = run->state.material,
                          .swarm = run->state.swarm};
    if (run->state.mesh_style)
        batch->mesh =
            ((mote_mesh **)
                 builder->list->meshes.values.data)[list_style_at(builder->list, run->style)->mesh - 1];
    return true;
}

/* The writes are too scattered for the hardware prefetcher. */
FORCE_INLINE void prefetch_destination(const char *to, uint32_t rank, size_t stride)
{
    PREFETCH_BEYOND(to, (rank + 1) * stride);
    if (stride > CACHE_LINE) PREFETCH_BEYOND(to, (rank + 1) * stride - CACHE_LINE);
}

/* Inlined for each pair of strides, so that a copy is a few moves. `blank` supplies the members that the source
 * layout lacks. Record i goes to index `ranks[i]`, or to i if `ranks` is NULL. */
FORCE_INLINE void copy_records(const char *from, size_t from_stride, size_t count, const mote_record *blank,
                               const uint32_t *ranks, char *to, size_t to_stride)
{
    for (size_t i = 0; i < count; i++) {
        if (ranks) prefetch_destination(to, ranks[i + RANKS_AHEAD], to_stride);
        PREFETCH_BEYOND(from, i * from_stride + SOURCE_BYTES_AHEAD);
        char *record = to + (ranks ? ranks[i] : i) * to_stride;
        memcpy(record, from + i * from_stride, from_stride);
        memcpy(record + from_stride, (const char *)blank + from_stride, to_stride - from_stride);
    }
}

FORCE_INLINE void copy_from(mote_layout from_layout, const mote_run *run, const char *records,
                            const uint32_t *ranks, char *to, mote_layout layout)
{
    const mote_record blank = {.style = run->style, .uv = {0, 0, UINT16_MAX, UINT16_MAX}};
    const char *from = records + run->offset;
    size_t stride = layout_stride(from_layout), count = run->count;
    if (layout == from_layout)
        copy_records(from, stride, count, &blank, ranks, to, stride);
    else if (from_layout < MOTE_LAYOUT_STYLED && layout == MOTE_LAYOUT_STYLED)
        copy_records(from, stride, count, &blank, ranks, to, layout_stride(MOTE_LAYOUT_STYLED));
    else if (from_layout < MOTE_LAYOUT_POSED && layout == MOTE_LAYOUT_POSED)
        copy_records(from, stride, count, &blank, ranks, to, layout_stride(MOTE_LAYOUT_POSED));
    else if (from_layout < MOTE_LAYOUT_QUAD && layout == MOTE_LAYOUT_QUAD)
        copy_records(from, stride, count, &blank, ranks, to, layout_stride(MOTE_LAYOUT_QUAD));
    else if (from_layout < MOTE_LAYOUT_STRIP && layout == MOTE_LAYOUT_STRIP)
        copy_records(from, stride, count, &blank, ranks, to, layout_stride(MOTE_LAYOUT_STRIP));
    else
        copy_records(from, stride, count, &blank, ranks, to, layout_stride(MOTE_LAYOUT_DETAILED));
}

#define AT(member) offsetof(mote_record, member)

/* Makes the records of a packed run. Each move is as wide as it can be, and a later one mends what it spoils.
 */
FORCE_INLINE void unpack_joints(const mote_run *run, const char *records, const uint32_t *ranks, char *to,
                                size_t stride)
{
    uint32_t blank[4] = {0, run->style}; /* the colour, the style and the pose */
    memcpy(blank + 2, &run->pose, sizeof run->pose);
    const char *tail = records + run->offset;
    const size_t half = offsetof(mote_packed_joint, edge);
    for (size_t i = 0, count = run->count; i < count; i++) {
        if (ranks) prefetch_destination(to, ranks[i + RANKS_AHEAD], stride);
        PREFETCH_BEYOND(tail, SOURCE_BYTES_AHEAD);
        char *record = to + (ranks ? ranks[i] : i) * stride;
        const char *top = tail + sizeof(mote_packed_joint);
        uint32_t top_word, tail_word; /* `ends_line` and `v` */
        memcpy(&top_word, top + sizeof(mote_vec3), sizeof top_word);
        memcpy(&tail_word, tail + sizeof(mote_vec3), sizeof tail_word);
        const uint64_t uv = (top_word & 0xffff0000u) | (uint64_t)(tail_word | 0xffffu) << 32;
        memcpy(record, top, half);
        memcpy(record + AT(color), blank, sizeof blank);
        memcpy(record + AT(color), top + offsetof(mote_packed_joint, color), 4);
        memcpy(record + AT(right), top + half, half);
        memcpy(record + AT(tail), tail, half);
        memcpy(record + AT(uv), &uv, sizeof uv);
        memcpy(record + AT(tail_right), tail + half, half);
        memset(record + STRIP_BYTES, 0, stride - STRIP_BYTES);
        tail = top + (top_word & 1) * sizeof(mote_packed_joint);
    }
}

static void copy_run(const mote_run *run, const char *records, const uint32_t *ranks, char *to,
                     mote_layout layout)
{
    MOTE_ASSERT(run->layout != MOTE_LAYOUT_STYLED && run->layout <= layout);
    if (run->packed) {
        if (layout == MOTE_LAYOUT_STRIP)
            unpack_joints(run, records, ranks, to, STRIP_BYTES);
        else
            unpack_joints(run, records, ranks, to, sizeof(mote_record));
        return;
    }
    switch (run->layout) {
    case MOTE_LAYOUT_DETAILED: copy_from(MOTE_LAYOUT_DETAILED, run, records, ranks, to, layout); break;
    case MOTE_LAYOUT_STRIP: copy_from(MOTE_LAYOUT_STRIP, run, records, ranks, to, layout); break;
    case MOTE_LAYOUT_QUAD: copy_from(MOTE_LAYOUT_QUAD, run, records, ranks, to, layout); break;
    case MOTE_LAYOUT_POSED: copy_from(MOTE_LAYOUT_POSED, run, records, ranks, to, layout); break;
    default: copy_from(MOTE_LAYOUT_SPRITE, run, records, ranks, to, layout); break;
    }
}

#define USUAL_STATE 0x80000000u

typedef struct merge_task {
    const run_filter *filter;
    const uint32_t *ranks;
    const mote_run *result; /* the destination */
    char *records;
    /* NULL, or gets the index of the run that each record comes from. For a run in the `usual` state, it gets
     * the style with USUAL_STATE set, so that most neighbours can be compared without looking up their runs. */
    uint32_t *origins;
    mote_batch_state usual;
    size_t chunks;
} merge_task;

static void merge_chunk(size_t chunk, uint32_t worker, void *context)
{
    (void)worker;
    const merge_task *task = context;
    const mote_run *result = task->result;
    size_t from = chunk_start(chunk, task->chunks, result->count, 1),
           to = chunk_start(chunk + 1, task->chunks, result->count, 1);
    char *destination = task->records + result->offset;
    uint32_t *const origins = task->origins;
    const uint32_t *const ranks = task->ranks;
    size_t before = 0;
    for (const mote_run *run = task->filter->runs; before < to; run++) {
        if (!is_selected(task->filter, run)) continue;
        size_t first = max_size(before, from), end = min_size(before + run->count, to);
        if (run->packed) { /* which cannot be split, and is short */
            first = before;
            end = before >= from ? before + run->count : before;
        }
        if (first < end) {
            mote_run slice = *run;
            slice.offset += (first - before) * layout_stride(run->layout);
            slice.count = end - first;
            /* Equal keys keep their order, so a run that is sorted as one item stays in one piece. */
            const bool scatters = ranks && (!run->as_one || run->packed);
            const size_t start = ranks ? ranks[first] : first;
            copy_run(&slice, task->records, scatters ? ranks + first : NULL,
                     scatters ? destination : destination + start * layout_stride(result->layout),
                     result->layout);
            const uint32_t origin = same_state(run->state, task->usual) ? run->style | USUAL_STATE
                                                                        : (uint32_t)(run - task->filter->runs);
            for (size_t i = first; origins && scatters && i < end; i++) origins[ranks[i]] = origin;
            for (size_t i = 0; origins && !scatters && i < end - first; i++) origins[start + i] = origin;
        }
        before += run->count;
    }
}

/* Splits a merged run into batches wherever its records' render state changes. */
static bool add_batches_by_state(mote_list_builder *builder, const merge_task *task)
{
    const mote_run *runs = task->filter->runs;
    const uint32_t *origins = task->origins;
    const size_t count = task->result->count;
    mote_run batch = *task->result;
    for (size_t first = 0, end = 0; first < count; first = end) {
        const uint32_t origin = origins[first];
        if (origin & USUAL_STATE) {
            uint32_t differences = 0;
            for (; end < count && (origins[end] & USUAL_STATE); end++) differences |= origins[end] ^ origin;
            batch.style =
                differences || origin == MOTE_MIXED_STYLES ? MOTE_MIXED_STYLES : origin & ~USUAL_STATE;
            batch.state = task->usual;
        } else {
            batch.style = runs[origin].style;
            batch.state = runs[origin].state;
            for (end++; end < count && !(origins[end] & USUAL_STATE); end++) {
                if (origins[end] == origins[end - 1]) continue;
                if (!same_state(runs[origins[end]].state, batch.state)) break;
                if (runs[origins[end]].style != batch.style) batch.style = MOTE_MIXED_STYLES;
            }
        }
        batch.count = end - first;
        if (!add_batch(builder, &batch)) return false;
        batch.offset += batch.count * layout_stride(batch.layout);
    }
    return true;
}

/* Copies the selected runs into one, in the narrowest layout that holds them all. */
static bool merge_runs(mote_list_builder *builder, const run_filter *filter, const uint32_t *ranks)
{
    mote_run result = {0};
    size_t run_count = 0;
    bool one_state = true;
    for (const mote_run *run = filter->runs; run < filter->end; run++) {
        if (!is_selected(filter, run)) continue;
        if (run_count++ == 0) {
            result = *run;
            continue;
        }
        result.count += run->count;
        if (run->style != result.style) result.style = MOTE_MIXED_STYLES;
        if (run->layout > result.layout) result.layout = run->layout;
        one_state = one_state && same_state(run->state, result.state);
    }
    if (run_count == 0) return true;
    if (run_count == 1 && !ranks && !result.packed) return add_batch(builder, &result);

    if (result.style == MOTE_MIXED_STYLES && result.layout == MOTE_LAYOUT_SPRITE)
        result.layout = MOTE_LAYOUT_STYLED;
    mote_buffer *records = &builder->list->records;
    result.offset = records->size;
    if (!builder_push(builder, records, result.count * layout_stride(result.layout))) return false;
    uint32_t *origins =
        one_state ? NULL : scratch_reserve(builder, &builder->scratch->origins, result.count * sizeof *origins);
    if (!one_state && !origins) return false;
    merge_task task = {filter,
                       ranks,
                       &result,
                       records->data,
                       origins,
                       {.blend = MOTE_BLEND_ALPHA, .depth_test = true},
                       chunk_count(builder->scheduler, result.count, RECORDS_PER_CHUNK)};
    mote_parallel_for(builder->scheduler, task.chunks, merge_chunk, &task);
    return one_state ? add_batch(builder, &result) : add_batches_by_state(builder, &task);
}

/* Makes one batch of all the runs of each mesh's style. */
static bool batch_meshes(mote_list_builder *builder, const run_filter *filter)
{
    size_t count = 0;
    for (const mote_run *run = filter->runs; run < filter->end; run++)
        count += run->pass == filter->pass && run->state.mesh_style;
    if (count == 0) return true;
    mote_sort_item *items =
        scratch_reserve(builder, &builder->scratch->mesh_runs, count * (2 * sizeof *items + sizeof(mote_run)));
    if (!items) return false;
    mote_sort_item *next = items;
    for (const mote_run *run = filter->runs; run < filter->end; run++)
        if (run->pass == filter->pass && run->state.mesh_style)
            *next++ = (mote_sort_item){run->style, (size_t)(run - filter->runs)};
    mote_stable_sort(items, count);
    mote_run *grouped = (mote_run *)(items + 2 * count);
    for (size_t first = 0, end = 0; first < count; first = end) {
        for (; end < count && items[end].key == items[first].key; end++)
            grouped[end] = filter->runs[items[end].index];
        if (!merge_runs(builder,
                        &(run_filter){grouped + first, grouped + end, filter->pass, SIZE_MAX, true, false},
                        NULL))
            return false;
    }
    return true;
}

/* For an opaque or additive pass, in which any order gives the same image. */
static bool batch_unordered(mote_list_builder *builder, run_filter filter)
{
    if (!batch_meshes(builder, &filter)) return false;
    filter.fewer_than = MIN_UNMERGED_RUN;
    for (int tested = 1; tested >= 0; tested--) {
        filter.depth_test = tested;
        if (!merge_runs(builder, &filter, NULL)) return false;
    }
    for (const mote_run *run = filter.runs; run < filter.end; run++)
        if (run->pass == filter.pass && run->count >= MIN_UNMERGED_RUN && !run->packed &&
            !run->state.mesh_style && !add_batch(builder, run))
            return false;
    return true;
}

bool mote_batch_layer(mote_list_builder *builder, const mote_run *runs, size_t count, const uint32_t *ranks)
{
    unsigned used = 0;
    for (size_t i = 0; i < count; i++) used |= 1u << runs[i].pass;
    for (mote_pass pass = PASS_OPAQUE; pass < PASS_COUNT; pass++) {
        if (!(used >> pass & 1)) continue;
        run_filter filter = {runs, runs + count, pass, SIZE_MAX, pass == PASS_SORTED, false};
        if (!(pass == PASS_SORTED ? merge_runs(builder, &filter, ranks) : batch_unordered(builder, filter)))
            return false;
    }
    return true;
}
