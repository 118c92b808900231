#include "render/shadings.h"

#include "draw/expand_material.h"

#define STARTS_AT(member, texel)                                                               \
    _Static_assert(offsetof(mote_packed_shading, member) == (size_t)(texel)*TABLE_TEXEL_BYTES, \
                   #texel " is stale")
STARTS_AT(layers[1], MOTE_LAYER_TEXELS);
STARTS_AT(features, MOTE_SHADING_HEAD);
STARTS_AT(edge_color, MOTE_SHADING_EDGE);
STARTS_AT(rim_color, MOTE_SHADING_RIM);
STARTS_AT(rim_opacity, MOTE_SHADING_RIM_OPACITY);
STARTS_AT(rim_face_color, MOTE_SHADING_RIM_FACE);
STARTS_AT(rim_tints, MOTE_SHADING_RIM_TINTS);
STARTS_AT(overlay_weights, MOTE_SHADING_OVERLAY);
STARTS_AT(uv_curves, MOTE_SHADING_UV_CURVES);
STARTS_AT(glow_color, MOTE_SHADING_GLOW);
STARTS_AT(curves, MOTE_SHADING_CURVES);
STARTS_AT(ramp, MOTE_SHADING_RAMP);

static const mote_uv *layer_uv(const mote_shading *shading, int layer)
{
    const mote_uv *const all[MOTE_LAYER_COUNT] = {[MOTE_LAYER_MAIN] = &shading->uv,
                                                  [MOTE_LAYER_NOISE] = &shading->noise.uv,
                                                  [MOTE_LAYER_MASK] = &shading->mask.uv,
                                                  [MOTE_LAYER_EROSION] = &shading->erosion.uv,
                                                  [MOTE_LAYER_OVERLAY] = &shading->overlay.uv};
    return all[layer];
}

uint32_t mote_layer_texture(const mote_draw_list *list, const mote_style *style, int layer)
{
    if (layer == MOTE_LAYER_MAIN) return style->texture;
    const mote_baked_shading *shading = shading_of(list, style);
    if (!shading) return MOTE_NO_TEXTURE;
    if (layer == MOTE_LAYER_EROSION) return shading->erodes ? style->erosion_texture : MOTE_NO_TEXTURE;
    if (layer == MOTE_LAYER_OVERLAY) return style->overlay_texture;
    return layer == MOTE_LAYER_NOISE ? style->noise_texture : style->mask_texture;
}

unsigned int mote_layer_wrap_flags(const mote_draw_list *list, const mote_style *style, int layer)
{
    static const unsigned int for_u[] = {[MOTE_WRAP_REPEAT] = MOTE_STYLE_REPEAT_U,
                                         [MOTE_WRAP_CLAMP] = 0,
                                         [MOTE_WRAP_MIRROR] = MOTE_STYLE_MIRROR_U};
    const mote_baked_shading *shading = shading_of(list, style);
    const mote_uv *uv = shading ? layer_uv(&shading->values, layer) : NULL;
    const bool mesh_repeats = style->mesh && mote_mesh_get_data(list->meshes[style->mesh - 1]).repeats;
    const bool tiled =
        shading && shading->tiles_strips && layer == MOTE_LAYER_MAIN && style->geometry == MOTE_GEOMETRY_STRIP;
    unsigned int flags = tiled ? MOTE_STYLE_TILED : 0u;
    for (int axis = 0; axis < 2; axis++)
        if (mesh_repeats || (uv && (uv_changes_axis(uv, axis) || (tiled && axis == 1) ||
                                    (layer == MOTE_LAYER_MAIN && shading->animates_uv[axis]))))
            flags |= for_u[uv ? uv->wrap : MOTE_WRAP_REPEAT] << axis;
    return flags;
}

static mote_vec2 pair(const float values[2])
{
    return (mote_vec2){values[0], values[1]};
}

static mote_color pack_color(const mote_draw_list *list, mote_color color, float scale)
{
    if (list->linear)
        color =
            (mote_color){mote_from_srgb(color.r), mote_from_srgb(color.g), mote_from_srgb(color.b), color.a};
    return (mote_color){color.r * scale, color.g * scale, color.b * scale, color.a};
}

void mote_pack_shading(const mote_draw_list *list, const mote_style *style, mote_packed_shading *packed)
{
    const mote_baked_shading *baked = shading_of(list, style);
    const mote_erosion *erosion = &baked->values.erosion;
    const mote_rim *rim = &baked->values.rim;
    const mote_intersection *glow = &baked->values.intersection;
    const mote_color rim_color = pack_color(list, rim->color, rim->color.a * rim->brightness);
    const mote_color face_color = pack_color(list, rim->face_color, rim->face_color.a * rim->brightness);
    *packed = (mote_packed_shading){
        .softness = erosion->softness,
        .edge_width = erosion->edge_width,
        .glow_distance = glow->distance,
        .edge_color = pack_color(list, erosion->edge_color, erosion->edge_brightness),
        .rim_color = {rim_color.r, rim_color.g, rim_color.b},
        .rim_power = rim->power,
        .rim_opacity = pair(rim->opacity),
        .rim_face_power = rim->face_power,
        .rim_face_color = face_color,
        .rim_tints = {pack_color(list, rim->face_tint, 1), pack_color(list, rim->tint, 1)},
        .glow_color = pack_color(list, glow->color, glow->color.a * glow->brightness)};
    unsigned int features = (baked->erodes ? MOTE_SHADING_ERODES : 0u) |
                            (baked->has_ramp ? MOTE_SHADING_HAS_RAMP : 0u) |
                            (material_has_rim(baked) ? MOTE_SHADING_HAS_RIM : 0u) |
                            (erosion->by_opacity ? MOTE_SHADING_BY_OPACITY : 0u) |
                            (baked->animates_uv[0] || baked->animates_uv[1] ? MOTE_SHADING_ANIMATES_UV : 0u);
    const mote_vec4 overlay_weights[] = {[MOTE_OVERLAY_MULTIPLY] = {0, 0, 1, 0},
                                         [MOTE_OVERLAY_ADD] = {1, 0, 0, style->brightness},
                                         [MOTE_OVERLAY_SUBTRACT] = {1, 0, 0, -style->brightness},
                                         [MOTE_OVERLAY_MIX] = {1, -1, 0, style->brightness}};
    memcpy(packed->overlay_weights, overlay_weights[baked->values.overlay.mode], sizeof(mote_vec4));
    for (int layer = 0; layer < MOTE_LAYER_COUNT; layer++) {
        const mote_uv *uv = layer_uv(&baked->values, layer);
        packed->layers[layer] = (mote_packed_layer){.tiling = pair(uv->tiling),
                                                    .offset = pair(uv->offset),
                                                    .scroll = pair(uv->scroll),
                                                    .slide = pair(uv->slide),
                                                    .random_offset = pair(uv->random_offset),
                                                    .random_scroll = pair(uv->random_scroll),
                                                    .random_tiling = pair(uv->random_tiling)};
        if (mote_layer_texture(list, style, layer) != MOTE_NO_TEXTURE) features |= 1u << layer;
    }
    packed->features = (float)features;
    for (int i = 0; i < MOTE_SHADING_SAMPLES; i++)
        memcpy(packed->curves[i],
               (mote_vec4){baked->slide[i], baked->noise[i], baked->erosion[i], baked->distortion[i]},
               sizeof(mote_vec4));
    for (int i = 0; i < MOTE_SHADING_SAMPLES && features & MOTE_SHADING_ANIMATES_UV; i++)
        for (int k = 0; k < 4; k++) packed->uv_curves[i][k] = baked->uv[k][i];
    memcpy(packed->ramp, baked->ramp, sizeof packed->ramp);
}
