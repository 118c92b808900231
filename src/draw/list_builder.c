/* Collects runs of records, orders them by layer, and publishes the finished draw list. */
#include "draw/list_builder.h"

#include "base/sort.h"
#include "effect/look.h"

static mote_layout layout_of(mote_style_key key)
{
    if (key.look->shading.baked) return MOTE_LAYOUT_DETAILED;
    return key.geometry >= MOTE_GEOMETRY_STRIP || key.look->facing == MOTE_FACING_IMPOSTOR ? MOTE_LAYOUT_STRIP
           : key.geometry == MOTE_GEOMETRY_QUAD                                            ? MOTE_LAYOUT_QUAD
           : key.posed                                                                     ? MOTE_LAYOUT_POSED
                                                                                           : MOTE_LAYOUT_SPRITE;
}

bool mote_builder_change_style(mote_list_builder *builder, mote_style_key key)
{
    const mote_look *look = key.look;
    builder->key = key;
    if (!mote_list_style(builder->list, key, &builder->style, builder->error)) return false;
    builder->cap_style = builder->style;
    const mote_style_key cap = {look, look->cap.texture, MOTE_GEOMETRY_QUAD, false};
    if (look->cap.enabled && key.geometry == MOTE_GEOMETRY_QUAD &&
        !mote_list_style(builder->list, cap, &builder->cap_style, builder->error))
        return false;
    builder->run =
        (mote_run){.layout = layout_of(key),
                   .style = builder->style == builder->cap_style ? builder->style : MOTE_MIXED_STYLES,
                   .layer = look->layer,
                   .state = state_of(list_style_at(builder->list, builder->style), builder->style),
                   .has_depth = key.geometry >= MOTE_GEOMETRY_QUAD,
                   .as_one = !look->sort,
                   .order = look->sort || !look_needs_order(look) ? MOTE_ORDER_OLDEST_FIRST : look->draw_order,
                   .pass = look_is_opaque(look) && look->sort_group ? PASS_SORTED
                           : look_is_opaque(look)                   ? PASS_OPAQUE
                           : look->blend == MOTE_BLEND_DISTORT      ? PASS_DISTORT
                           : look_needs_order(look)                 ? PASS_SORTED
                                                                    : PASS_IN_FRONT};
    builder->has_blended = builder->has_blended || builder->run.pass == PASS_SORTED;
    return true;
}

static bool can_append(const mote_run *last, const mote_run *run)
{
    return last->style == run->style && last->layout == run->layout && last->layer == run->layer &&
           last->pass == run->pass && !last->separate &&
           (run->style != MOTE_MIXED_STYLES || same_state(last->state, run->state));
}

/* Drops the records from `offset` on that are outside the builder's depth range. */
static void keep_in_range(mote_list_builder *builder, const mote_run *run)
{
    mote_buffer *records = &builder->list->records;
    if (run->as_one && (run->depth < builder->depth_from || run->depth >= builder->depth_to))
        records->size = run->offset;
    if (run->as_one || run->packed) return; /* the trail kernel keeps to the range */
    mote_layout layout = run->layout;
    size_t stride = layout_stride(layout), kept = run->offset;
    for (size_t at = run->offset; at < records->size; at += stride) {
        const char *record = (char *)records->data + at;
        float depth = record_depth(&builder->camera.view, record, run);
        if (depth < builder->depth_from || depth >= builder->depth_to) continue;
        memmove((char *)records->data + kept, record, stride);
        kept += stride;
    }
    records->size = kept;
}

static bool reorder_records(mote_list_builder *builder, const mote_run *run)
{
    const size_t count = run->count, stride = layout_stride(run->layout);
    mote_sort_item *items =
        scratch_reserve(builder, &builder->scratch->reordering, count * (2 * sizeof *items + stride));
    if (!items) return false;
    char *records = (char *)builder->list->records.data + run->offset;
    const char *copy = memcpy(items + 2 * count, records, count * stride);
    for (size_t i = 0; i < count; i++)
        items[i] =
            (mote_sort_item){run->order == MOTE_ORDER_NEWEST_FIRST
                                 ? count - i
                                 : key_of_depth(record_depth(&builder->camera.view, copy + i * stride, run)),
                             i};
    mote_stable_sort(items, count);
    for (size_t i = 0; i < count; i++) memcpy(records + i * stride, copy + items[i].index * stride, stride);
    return true;
}

bool mote_builder_append_run(mote_list_builder *builder, mote_run *run)
{
    mote_buffer *records = &builder->list->records, *runs = &builder->scratch->runs;
    MOTE_ASSERT(run->offset <= records->size &&
                (run->packed || (records->size - run->offset) % layout_stride(run->layout) == 0));
    if (builder_limits_depth(builder)) keep_in_range(builder, run);
    const size_t bytes = records->size - run->offset;
    if (!run->packed) run->count = layout_count(run->layout, bytes);
    if (bytes == 0) return true;
    if (run->order != MOTE_ORDER_OLDEST_FIRST && !run->packed && !reorder_records(builder, run)) return false;
    /* A large additive run stays separate, since its own depth range may let it skip the sort. */
    run->separate =
        run->as_one || run->has_keys || (run->pass == PASS_IN_FRONT && run->count >= MIN_UNMERGED_RUN);
    mote_run *last = runs->size ? (mote_run *)((char *)runs->data + runs->size) - 1 : NULL;
    if (last && !run->separate && can_append(last, run)) {
        /* Records that workers wrote may have a gap before them. */
        const size_t end = last->offset + last->count * layout_stride(last->layout);
        if (end != run->offset)
            memmove((char *)records->data + end, (char *)records->data + run->offset, bytes);
        records->size = end + bytes;
        last->count += run->count;
        return true;
    }
    mote_run *added = scratch_push(builder, runs, sizeof *run);
    if (added) *added = *run;
    return added != NULL;
}

/* Returns the runs in stable order of layer, or NULL if memory runs out. */
static mote_run *order_by_layer(mote_list_builder *builder, size_t count)
{
    mote_builder_scratch *scratch = builder->scratch;
    mote_run *runs = scratch->runs.data;
    size_t ordered = 1;
    while (ordered < count && runs[ordered - 1].layer <= runs[ordered].layer) ordered++;
    if (ordered == count) return runs;

    mote_run *sorted = scratch_reserve(builder, &scratch->runs, count * sizeof *runs);
    uint32_t *keys = scratch_reserve(builder, &scratch->keys, count * sizeof *keys);
    if (!sorted || !keys) return NULL;
    runs = scratch->runs.data;
    mote_key_range range = NO_KEYS;
    for (size_t i = 0; i < count; i++) {
        keys[i] = (uint32_t)runs[i].layer ^ 1u << 31;
        range = key_range_union(range, (mote_key_range){keys[i], keys[i]});
    }
    if (!mote_radix_rank(keys, count, range, 0, builder_radix_context(builder))) return NULL;
    for (size_t i = 0; i < count; i++) sorted[keys[i]] = runs[i];
    return sorted;
}

bool mote_builder_finish(mote_list_builder *builder)
{
    MOTE_ASSERT(builder->list->batches.size == 0);
    mote_list_storage *list = builder->list;
    size_t count = builder->scratch->runs.size / sizeof(mote_run);
    mote_run *runs = count ? order_by_layer(builder, count) : NULL;
    if (count && !runs) return false;
    builder->scratch->batch_offsets.size = 0;
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && runs[end].layer == runs[first].layer) end++;
        const uint32_t *ranks;
        if (!mote_sort_layer(builder, runs + first, end - first, &ranks) ||
            !mote_batch_layer(builder, runs + first, end - first, ranks))
            return false;
    }

    /* The buffers can no longer be reallocated, so offsets can become pointers. */
    mote_draw_list *exposed = &list->exposed;
    mote_batch *batches = list->batches.data;
    exposed->batches = batches;
    exposed->batch_count = list->batches.size / sizeof *batches;
    for (size_t i = 0; i < exposed->batch_count; i++) {
        batches[i].records = (char *)list->records.data + ((size_t *)builder->scratch->batch_offsets.data)[i];
        if (batches[i].swarm) batches[i].count = 0; /* its one record was a placeholder for the sort */
        exposed->quad_count += batches[i].count;
    }
    list->swarms =
        (mote_swarm_data){list->swarm_params.data, list->swarm_table.data, list->swarm_table.size / ROW_BYTES};
    exposed->swarms = &list->swarms;
    mote_field_batch *fields = list->fields.data;
    exposed->fields = fields;
    exposed->field_count = list->fields.size / sizeof *fields;
    for (size_t i = 0, first = 0; i < exposed->field_count; first += fields[i++].cell_count)
        fields[i].cells = (mote_field_cell **)list->cells.data + first;
    exposed->handed = list->handed.data;
    exposed->handed_count = list->handed.size / sizeof *exposed->handed;
    exposed->shadings = list->shadings.data;
    exposed->shading_count = list->shading_sources.count;
    exposed->meshes = list->meshes.values.data;
    exposed->mesh_count = list->meshes.count;
    exposed->styles = list->styles.values.data;
    exposed->style_count = list->styles.count;
    exposed->textures = list->textures.values.data;
    exposed->texture_count = list->textures.count;
    return true;
}

void mote_builder_scratch_free(mote_builder_scratch *scratch, const mote_allocator *allocator)
{
    mote_buffer_free(&scratch->runs, allocator);
    mote_buffer_free(&scratch->run_keys, allocator);
    mote_buffer_free(&scratch->keys, allocator);
    mote_buffer_free(&scratch->key_spans, allocator);
    mote_buffer_free(&scratch->ranking, allocator);
    mote_buffer_free(&scratch->mesh_runs, allocator);
    mote_buffer_free(&scratch->reordering, allocator);
    mote_buffer_free(&scratch->origins, allocator);
    mote_buffer_free(&scratch->batch_offsets, allocator);
}
