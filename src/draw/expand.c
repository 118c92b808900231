/* Reading a draw list's records, and turning them into plain vertices. */
#include "base/maths.h"

#include <mote/draw.h>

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
    if (batch->layout == MOTE_LAYOUT_QUAD)
        memcpy(&record, stored, sizeof record);
    else
        memcpy(&record, stored, offsetof(mote_record, style));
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
    const float *terms = style->point_scale;
    if (terms[0] != 0 || terms[1] != 0 || terms[2] != 0) {
        float distance = vec_length(vec_sub(position, list->view.eye));
        float sum = terms[0] + (terms[1] + terms[2] * distance) * distance;
        size *= (float)list->camera.height / sqrtf(max_float(sum, 1e-30f));
    }
    return clamp_float(size, style->point_limits[0], style->point_limits[1]);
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
        find_axes(list, style, &record);
        premultiply(record.color, style->blend);
        for (int corner = 0; corner < 4; corner++) {
            bool at_right = corner >= 2, at_top = corner == 0 || corner == 3;
            mote_vec3 side = vec_along(record.position, record.right, at_right ? 0.5f : -0.5f);
            mote_vertex vertex = {.position = vec_along(side, record.up, at_top ? 0.5f : -0.5f),
                                  .u = (float)record.uv[at_right ? 2 : 0] / UINT16_MAX,
                                  .v = (float)record.uv[at_top ? 1 : 3] / UINT16_MAX};
            memcpy(vertex.color, record.color, sizeof vertex.color);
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
