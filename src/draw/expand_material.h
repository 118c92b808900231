/* Reads a style's material on the CPU: its curves over life, and how it lays each texture. */
#ifndef MOTE_DRAW_EXPAND_MATERIAL_H
#define MOTE_DRAW_EXPAND_MATERIAL_H

#include "draw/expand.h"
#include "effect/curve.h"

/* NULL if the style has none that changes a pixel. */
static inline const mote_baked_shading *style_material(const mote_draw_list *list, const mote_style *style)
{
    return style->shading && !list->shadings[style->shading - 1].is_plain ? &list->shadings[style->shading - 1]
                                                                          : NULL;
}

static inline float sample_over_life(const float curve[MOTE_SHADING_SAMPLES], float life)
{
    const float at = clamp_float(life, 0, 1) * (MOTE_SHADING_SAMPLES - 1);
    const int before = (int)min_float(at, MOTE_SHADING_SAMPLES - 2);
    return lerp_float(curve[before], curve[before + 1], at - (float)before);
}

static inline bool material_has_rim(const mote_baked_shading *material)
{
    const mote_rim *rim = &material->values.rim;
    const mote_color tint = color_multiply(rim->tint, rim->face_tint);
    return rim->color.a > 0 || rim->face_color.a > 0 || rim->opacity[0] != 1 || rim->opacity[1] != 1 ||
           tint.r != 1 || tint.g != 1 || tint.b != 1;
}

/* The height at which erosion leaves a pixel half of its opacity. */
static inline float erosion_cutoff(const mote_baked_shading *material, float life)
{
    const mote_erosion *erosion = &material->values.erosion;
    const float band = erosion->softness + erosion->edge_width;
    return sample_over_life(material->erosion, life) * (1 + band) - band + erosion->softness / 2;
}

/* Whether the values of a mote_uv change U (0) or V (1). */
static inline bool uv_changes_axis(const mote_uv *uv, int axis)
{
    return uv->tiling[axis] != 1 || uv->offset[axis] != 0 || uv->scroll[axis] != 0 || uv->slide[axis] != 0 ||
           uv->random_offset[axis] != 0 || uv->random_scroll[axis] != 0 || uv->random_tiling[axis] != 0;
}

/* Whether the style's triangles need more than a quad's four UVs: it is a mesh, or it moves or tiles its
 * texture. */
bool mote_style_maps_uvs(const mote_draw_list *list, const mote_style *style);

/* The mote_uv of the style's main texture, or NULL if it has no material. */
static inline const mote_uv *style_main_uv(const mote_draw_list *list, const mote_style *style)
{
    return style_material(list, style) ? &style_material(list, style)->values.uv : NULL;
}

static inline bool style_tiles_strips(const mote_draw_list *list, const mote_style *style)
{
    return style->geometry == MOTE_GEOMETRY_STRIP && style_material(list, style) &&
           style_material(list, style)->tiles_strips;
}

/* How the style samples a texture along `axis`. `layer` is one of its material's, or NULL. */
mote_wrap mote_style_wrap(const mote_draw_list *list, const mote_style *style, const mote_uv *layer, int axis);

/* A mote_uv, for one record. */
typedef struct mote_uv_transform {
    float scale[2], offset[2], slide[2];
    const float *slide_over_life;       /* NULL with no material */
    const mote_baked_shading *animated; /* the material, if its curves move this layer */
    mote_wrap wrap[2];
} mote_uv_transform;

mote_uv_transform mote_uv_transform_for(const mote_draw_list *list, const mote_record *record,
                                        const mote_uv *layer);

static inline mote_vec2 transform_uv(const mote_uv_transform *transform, mote_vec2 uv, float life)
{
    const float slid = transform->slide_over_life ? sample_over_life(transform->slide_over_life, life) : 0;
    float curves[4] = {1, 1, 0, 0};
    for (int i = 0; i < 4 && transform->animated; i++)
        curves[i] = sample_over_life(transform->animated->uv[i], life);
    return (mote_vec2){
        uv.x * transform->scale[0] * curves[0] + transform->offset[0] + transform->slide[0] * slid + curves[2],
        uv.y * transform->scale[1] * curves[1] + transform->offset[1] + transform->slide[1] * slid + curves[3]};
}

/* Where in the image a coordinate lies, from 0 to 1, given the whole number at which its `tile` starts. */
static inline float coordinate_in_tile(float coordinate, float tile, mote_wrap wrap)
{
    const float within = clamp_float(wrap == MOTE_WRAP_CLAMP ? coordinate : coordinate - tile, 0, 1);
    return wrap == MOTE_WRAP_MIRROR && floorf(tile / 2) != tile / 2 ? 1 - within : within;
}

static inline float wrap_coordinate(float coordinate, mote_wrap wrap)
{
    return coordinate_in_tile(coordinate, floorf(coordinate), wrap);
}

/* For a mask or an erosion texture, which is flipped along with the record's main one. */
static inline mote_vec2 mirror_uv(const mote_record *record, mote_vec2 uv)
{
    return (mote_vec2){record->pose.mirror & MOTE_MIRROR_X ? 1 - uv.x : uv.x,
                       record->pose.mirror & MOTE_MIRROR_Y ? 1 - uv.y : uv.y};
}

/* From a cell's own UVs to the texture's. `edges` are from find_cell_edges. */
static inline mote_vec2 uv_in_cell(const float edges[4], mote_vec2 uv)
{
    return (mote_vec2){lerp_float(edges[0], edges[2], uv.x), lerp_float(edges[1], edges[3], uv.y)};
}

#endif
