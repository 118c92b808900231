#include "draw/draft.h"

#include "draw/batching.h"
#include "draw/rank.h"
#include "draw/sorting.h"
#include "effect/look.h"

static mote_layout layout_of(mote_manner manner)
{
    return manner.geometry == MOTE_GEOMETRY_STRIP || manner.look->facing == MOTE_FACING_IMPOSTOR
               ? MOTE_LAYOUT_STRIP
           : manner.geometry == MOTE_GEOMETRY_QUAD ? MOTE_LAYOUT_QUAD
           : manner.posed                          ? MOTE_LAYOUT_POSED
                                                   : MOTE_LAYOUT_SPRITE;
}

bool mote_draft_change_manner(mote_draft *draft, mote_manner manner)
{
    const mote_look *look = manner.look;
    draft->manner = manner;
    if (!mote_list_style(draft->list, manner, &draft->style, draft->error)) return false;
    draft->cap_style = draft->style;
    const mote_manner cap = {look, look->cap.texture, MOTE_GEOMETRY_QUAD, false};
    if (look->cap.enabled && manner.geometry == MOTE_GEOMETRY_QUAD &&
        !mote_list_style(draft->list, cap, &draft->cap_style, draft->error))
        return false;
    draft->run = (mote_run){.layout = layout_of(manner),
                            .style = draft->style == draft->cap_style ? draft->style : MOTE_MIXED_STYLES,
                            .layer = look->layer,
                            .state = state_of(list_style_at(draft->list, draft->style)),
                            .whole = !look->sort,
                            .part = look_is_opaque(look)     ? PART_OPAQUE
                                    : look_needs_order(look) ? PART_SORTED
                                                             : PART_IN_FRONT};
    return true;
}

static bool continues(const mote_run *last, const mote_run *run)
{
    return last->style == run->style && last->layout == run->layout && last->layer == run->layer &&
           last->part == run->part && same_state(last->state, run->state) && !last->alone;
}

/* Drops those of the records from `offset` on that are outside the drawn range of depth. */
static void keep_in_range(mote_draft *draft, size_t offset, float run_depth)
{
    mote_buffer *records = &draft->list->records;
    mote_layout layout = draft->run.layout;
    size_t stride = layout_stride(layout), kept = offset;
    for (size_t at = offset; at < records->size; at += stride) {
        const char *record = (char *)records->data + at;
        float depth = draft->run.whole ? run_depth : record_depth(&draft->lens.view, record, layout);
        if (depth < draft->depth_from || depth >= draft->depth_to) continue;
        memmove((char *)records->data + kept, record, stride);
        kept += stride;
    }
    records->size = kept;
}

bool mote_draft_add_run(mote_draft *draft, size_t offset, float depth)
{
    const mote_run *run = &draft->run;
    if (draft->depth_from > -INFINITY || draft->depth_to < INFINITY) keep_in_range(draft, offset, depth);
    size_t bytes = draft->list->records.size - offset;
    /* Dividing by a constant is many times quicker, which tells where instances are small. */
    size_t count =
        run->layout == MOTE_LAYOUT_SPRITE ? bytes / SPRITE_BYTES : bytes / layout_stride(run->layout);
    if (count == 0) return true;
    /* A large additive run keeps its own span of depth, by which it may escape the sort. */
    bool alone = run->whole || (run->part == PART_IN_FRONT && count >= WORTH_A_BATCH);
    mote_buffer *runs = &draft->scratch->runs;
    mote_run *last = runs->size ? (mote_run *)((char *)runs->data + runs->size) - 1 : NULL;
    if (last && !alone && continues(last, run)) {
        last->count += count;
        return true;
    }
    mote_run *added = mote_buffer_push(runs, sizeof *run, draft->allocator, draft->error);
    if (!added) return false;
    *added = *run;
    added->offset = offset;
    added->count = count;
    added->alone = alone;
    added->depth = depth;
    return true;
}

/* Returns the runs by layer, and otherwise in the order added. */
static mote_run *order_by_layer(mote_draft *draft, size_t count)
{
    mote_draw_scratch *scratch = draft->scratch;
    mote_run *runs = scratch->runs.data;
    size_t ordered = 1;
    while (ordered < count && runs[ordered - 1].layer <= runs[ordered].layer) ordered++;
    if (ordered == count) return runs;

    mote_run *sorted =
        mote_buffer_reserve(&scratch->runs, count * sizeof *runs, draft->allocator, draft->error);
    uint32_t *keys = mote_buffer_reserve(&scratch->keys, count * sizeof *keys, draft->allocator, draft->error);
    if (!sorted || !keys) return NULL;
    runs = scratch->runs.data;
    mote_key_range range = {UINT32_MAX, 0};
    for (size_t i = 0; i < count; i++) {
        keys[i] = (uint32_t)runs[i].layer ^ 1u << 31;
        range = (mote_key_range){keys[i] < range.low ? keys[i] : range.low,
                                 keys[i] > range.high ? keys[i] : range.high};
    }
    if (!mote_rank(draft, keys, count, range, 0)) return NULL;
    for (size_t i = 0; i < count; i++) sorted[keys[i]] = runs[i];
    return sorted;
}

static bool batch_layer(mote_draft *draft, mote_run *runs, size_t count)
{
    const uint32_t *places;
    return mote_sort_layer(draft, runs, count, &places) && mote_batch_layer(draft, runs, count, places);
}

bool mote_draft_finish(mote_draft *draft)
{
    mote_list *list = draft->list;
    if (!draft_settle(draft)) return false;
    size_t count = draft->scratch->runs.size / sizeof(mote_run);
    mote_run *runs = count ? order_by_layer(draft, count) : NULL;
    if (count && !runs) return false;
    draft->scratch->batch_offsets.size = 0;
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && runs[end].layer == runs[first].layer) end++;
        if (!batch_layer(draft, runs + first, end - first)) return false;
    }

    /* Only now have the records stopped moving. */
    mote_draw_list *shown = &list->shown;
    mote_batch *batches = list->batches.data;
    shown->batches = batches;
    shown->batch_count = list->batches.size / sizeof *batches;
    for (size_t i = 0; i < shown->batch_count; i++) {
        batches[i].records = (char *)list->records.data + ((size_t *)draft->scratch->batch_offsets.data)[i];
        if (batches[i].swarm) batches[i].count = 0; /* its record only kept its place */
        shown->quad_count += batches[i].count;
    }
    list->swarms =
        (mote_swarm_book){list->recipes.data, list->swarm_table.data, list->swarm_table.size / ROW_BYTES};
    shown->swarms = &list->swarms;
    mote_field_batch *fields = list->fields.data;
    shown->fields = fields;
    shown->field_count = list->fields.size / sizeof *fields;
    for (size_t i = 0, first = 0; i < shown->field_count; first += fields[i++].cell_count)
        fields[i].cells = (mote_field_cell **)list->cells.data + first;
    shown->handed = list->handed.data;
    shown->handed_count = list->handed.size / sizeof *shown->handed;
    shown->styles = list->styles.values.data;
    shown->style_count = list->styles.count;
    shown->textures = list->textures.values.data;
    shown->texture_count = list->textures.count;
    return true;
}

void mote_draw_scratch_free(mote_draw_scratch *scratch, const mote_allocator *allocator)
{
    mote_buffer_free(&scratch->runs, allocator);
    mote_buffer_free(&scratch->keys, allocator);
    mote_buffer_free(&scratch->errands, allocator);
    mote_buffer_free(&scratch->key_spans, allocator);
    mote_buffer_free(&scratch->joints, allocator);
    mote_buffer_free(&scratch->cells, allocator);
    mote_buffer_free(&scratch->ranking, allocator);
    mote_buffer_free(&scratch->batch_offsets, allocator);
}
