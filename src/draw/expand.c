/* Reading a draw list's records, and turning them into plain vertices. */
#include "billboard/facing.h"
#include "draw/list.h"
#include "draw/shading.h"

static uint32_t style_at(const mote_batch *batch, size_t index)
{
    uint32_t style = batch->style;
    if (style == MOTE_MIXED_STYLES)
        memcpy(&style, (const char *)batch->records + index * batch->stride + offsetof(mote_record, style),
               sizeof style);
    return style;
}

mote_record mote_batch_record(const mote_batch *batch, size_t index)
{
    mote_record record = {.uv = {0, 0, UINT16_MAX, UINT16_MAX}};
    const char *stored = (const char *)batch->records + index * batch->stride;
    memcpy(&record, stored, layout_stride(batch->layout));
    record.style = style_at(batch, index);
    return record;
}

size_t mote_batch_run(const mote_batch *batch, size_t first)
{
    if (first >= batch->count) return 0;
    if (batch->style != MOTE_MIXED_STYLES) return batch->count - first;
    size_t end = first + 1;
    while (end < batch->count && style_at(batch, end) == style_at(batch, first)) end++;
    return end - first;
}

float mote_point_pixels(const mote_draw_list *list, const mote_style *style, mote_vec3 position, float size)
{
    return point_pixels(list, style->point_scale, style->point_limits, position, size);
}

static void find_axes(const mote_draw_list *list, const mote_style *style, mote_record *record)
{
    const mote_view *view = &list->view;
    if (style->geometry == MOTE_GEOMETRY_SPRITE) {
        record->right = vec_scale(view->right, record->size);
        record->up = vec_scale(view->up, record->size);
    } else if (style->geometry == MOTE_GEOMETRY_POINT) {
        const float *matrix = view->view_projection;
        float clip_w = vec_dot((mote_vec3){matrix[3], matrix[7], matrix[11]}, record->position) + matrix[15];
        float side = mote_point_pixels(list, style, record->position, record->size) * clip_w;
        record->right = vec_scale(view->pixel_right, side);
        record->up = vec_scale(view->pixel_up, side);
    } else {
        return;
    }
    turn_axes(&record->right, &record->up, record->pose.turn);
}

static mote_vec3 corner_of(const mote_record *record, mote_geometry geometry, bool at_right, bool at_top)
{
    float across = at_right ? 0.5f : -0.5f;
    if (geometry == MOTE_GEOMETRY_STRIP && !at_top) return vec_along(record->tail, record->tail_right, across);
    mote_vec3 side = vec_along(record->position, record->right, across);
    return geometry == MOTE_GEOMETRY_STRIP ? side : vec_along(side, record->up, at_top ? 0.5f : -0.5f);
}

/* Left, top, right and bottom in the whole texture. */
static void find_edges(const mote_style *style, const mote_record *record, float edges[4])
{
    for (int i = 0; i < 4; i++) edges[i] = (float)record->uv[i] / UINT16_MAX;
    if (!style->posed) return;
    mote_pose pose = record->pose;
    int cell = pose.mix < 128 ? pose.cell : pose.next_cell;
    const int places[2] = {cell % style->columns, cell / style->columns},
              sides[2] = {style->columns, style->rows};
    for (int i = 0; i < 4; i++) {
        float share = pose.mirror & (i % 2 ? MOTE_MIRROR_Y : MOTE_MIRROR_X) ? 1 - edges[i] : edges[i];
        float inset = style->inset[i % 2];
        edges[i] = ((float)places[i % 2] + inset + share * (1 - 2 * inset)) / (float)sides[i % 2];
    }
}

static void premultiply(uint8_t color[4], mote_blend blend)
{
    if (blend == MOTE_BLEND_CUTOUT) return;
    for (int i = 0; i < 3; i++) color[i] = (uint8_t)((color[i] * color[3] + 127) / 255);
    if (blend == MOTE_BLEND_ADDITIVE) color[3] = 0;
}

void mote_expand_quads(const mote_draw_list *list, const mote_batch *batch, size_t first, size_t count,
                       mote_vertex *vertices)
{
    for (size_t i = first; i < first + count; i++) {
        mote_record record = mote_batch_record(batch, i);
        const mote_style *style = &list->styles[record.style];
        bool shaded = mote_style_is_shaded(list, style), strip = style->geometry == MOTE_GEOMETRY_STRIP;
        float edges[4];
        find_edges(style, &record, edges);
        find_axes(list, style, &record);
        if (!shaded) premultiply(record.color, style->blend);
        if (!shaded && strip) premultiply(record.tail_color, style->blend);
        for (int corner = 0; corner < 4; corner++) {
            bool at_right = corner >= 2, at_top = corner == 0 || corner == 3;
            mote_vertex vertex = {.position = corner_of(&record, style->geometry, at_right, at_top),
                                  .u = edges[at_right ? 2 : 0],
                                  .v = edges[at_top ? 1 : 3]};
            memcpy(vertex.color, strip && !at_top ? record.tail_color : record.color, sizeof vertex.color);
            if (shaded) mote_shade(list, &record, &vertex);
            *vertices++ = vertex;
        }
    }
}

void mote_expand_triangles(const mote_draw_list *list, const mote_batch *batch, size_t first, size_t count,
                           mote_vertex *vertices)
{
    static const int corner_order[6] = {0, 1, 2, 0, 2, 3};
    for (size_t i = first; i < first + count; i++) {
        mote_vertex corners[4];
        mote_expand_quads(list, batch, i, 1, corners);
        for (int k = 0; k < 6; k++) *vertices++ = corners[corner_order[k]];
    }
}
