/* Reading records on the CPU, for back ends and picking: their styles, colours and flipbook UVs. */
#ifndef MOTE_DRAW_EXPAND_H
#define MOTE_DRAW_EXPAND_H

#include "base/maths.h"
#include "texture/flipbook_grid.h"

static inline const char *record_at(const mote_batch *batch, size_t index)
{
    return (const char *)batch->records + index * batch->stride;
}

static inline uint32_t style_at(const mote_batch *batch, size_t index)
{
    uint32_t style = batch->style;
    if (style == MOTE_MIXED_STYLES)
        memcpy(&style, record_at(batch, index) + offsetof(mote_record, style), sizeof style);
    return style;
}

/* Converts a straight colour to that of a mote_vertex. */
static inline void premultiply(uint8_t color[4], mote_blend blend)
{
    if (blend == MOTE_BLEND_CUTOUT) return;
    for (int i = 0; i < 3; i++) color[i] = (uint8_t)((color[i] * color[3] + 127) / 255);
    if (blend == MOTE_BLEND_ADDITIVE) color[3] = 0;
}

/* Converts one channel from sRGB to linear. */
float mote_from_srgb(float value);

/* Clip X (0), Y (1), Z (2) or W (3) of a direction, and of a point. */
static inline float clip_of_direction(const mote_view *view, int axis, mote_vec3 direction)
{
    const float *row = view->view_projection + axis;
    return vec_dot((mote_vec3){row[0], row[4], row[8]}, direction);
}

static inline float clip_of_point(const mote_view *view, int axis, mote_vec3 point)
{
    return clip_of_direction(view, axis, point) + view->view_projection[12 + axis];
}

static inline mote_grid style_grid(const mote_style *style)
{
    return (mote_grid){style->columns, style->rows};
}

/* A style's `inset` along one side: half a texel, or a whole one where the cells' edges cut through texels. */
static inline float cell_inset(int cells, int texels)
{
    float texel = (float)cells / (float)texels;
    return cells > 1 ? min_float(texels % cells ? 2 * texel : texel, 1) / 2 : 0;
}

/* The cell of its flipbook that a record shows most of. */
static inline int shown_cell(const mote_style *style, const mote_record *record)
{
    return !style->posed ? 0 : record->pose.mix < 128 ? record->pose.cell : record->pose.next_cell;
}

/* The left, top, right or bottom edge of what a record shows, from 0 to 1 across its cell. */
static inline float edge_in_cell(const mote_style *style, const mote_record *record, const float inset[2],
                                 int edge)
{
    const float at = (float)record->uv[edge] / UINT16_MAX;
    if (!style->posed) return at;
    const bool mirrored = record->pose.mirror & (edge % 2 ? MOTE_MIRROR_Y : MOTE_MIRROR_X);
    return inset[edge % 2] + (mirrored ? 1 - at : at) * (1 - 2 * inset[edge % 2]);
}

/* Writes the record's left, top, right and bottom UVs in the whole texture. `inset` replaces the style's. */
static inline void find_uv_edges(const mote_style *style, const mote_record *record, const float inset[2],
                                 float edges[4])
{
    for (int i = 0; i < 4; i++) edges[i] = edge_in_cell(style, record, inset, i);
    if (!style->posed) return;
    const int cell = shown_cell(style, record);
    const int cell_xy[2] = {cell % style->columns, cell / style->columns},
              sides[2] = {style->columns, style->rows};
    for (int i = 0; i < 4; i++) edges[i] = ((float)cell_xy[i % 2] + edges[i]) / (float)sides[i % 2];
}

/* The same for the record's whole cell, whatever part of it the record shows. */
static inline void find_cell_edges(const mote_style *style, mote_record record, const float inset[2],
                                   float edges[4])
{
    memcpy(record.uv, (uint16_t[4]){0, 0, UINT16_MAX, UINT16_MAX}, sizeof record.uv);
    find_uv_edges(style, &record, inset, edges);
}

/* Clamps `edges` to at least `inset` inside the record's cell. */
static inline void clamp_to_cell(const mote_style *style, mote_record record, const float inset[2],
                                 float edges[4])
{
    float limits[4];
    record.pose.mirror = 0;
    find_cell_edges(style, record, inset, limits);
    for (int i = 0; i < 4; i++) edges[i] = clamp_float(edges[i], limits[i % 2], limits[i % 2 + 2]);
}

/* Corners are in the order of mote_expand_quads. */
static inline void set_corner_uvs(mote_vertex corners[4], const float edges[4])
{
    corners[0].u = corners[1].u = edges[0];
    corners[0].v = corners[3].v = edges[1];
    corners[2].u = corners[3].u = edges[2];
    corners[1].v = corners[2].v = edges[3];
}

static inline bool corner_is_at_top(int corner)
{
    return corner == 0 || corner == 3;
}

/* The corner at vertex `index` of a quad's two triangles. */
static inline int quad_corner(int index)
{
    return index < 3 ? index : index == 3 ? 0 : index - 2;
}

/* The particle's age over its lifetime, at one corner of its quad. */
static inline float corner_life(const mote_style *style, const mote_record *record, int corner)
{
    const bool at_tail = style->geometry == MOTE_GEOMETRY_STRIP && !corner_is_at_top(corner);
    return (float)(at_tail ? record->tail_life : record->life) / UINT16_MAX;
}

/* As mote_expand_quads, with the UVs that suit the first mip level. Not for a mesh. */
void mote_expand_record(const mote_draw_list *list, mote_record record, bool fades_erosion,
                        mote_vertex corners[4]);

#endif
