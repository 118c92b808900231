#include "draw/expand_material.h"

static bool mesh_repeats(const mote_draw_list *list, const mote_style *style)
{
    return style->mesh && mote_mesh_get_data(list->meshes[style->mesh - 1]).repeats;
}

/* `layer` is one of the style's material's. */
static bool layer_changes_axis(const mote_draw_list *list, const mote_style *style, const mote_uv *layer,
                               int axis)
{
    return uv_changes_axis(layer, axis) ||
           (layer == style_main_uv(list, style) &&
            (style_material(list, style)->animates_uv[axis] || (axis == 1 && style_tiles_strips(list, style))));
}

bool mote_style_maps_uvs(const mote_draw_list *list, const mote_style *style)
{
    const mote_uv *uv = style_main_uv(list, style);
    return style->mesh || (uv && style->texture != MOTE_NO_TEXTURE &&
                           (layer_changes_axis(list, style, uv, 0) || layer_changes_axis(list, style, uv, 1)));
}

mote_wrap mote_style_wrap(const mote_draw_list *list, const mote_style *style, const mote_uv *layer, int axis)
{
    if (mesh_repeats(list, style)) return layer ? layer->wrap : MOTE_WRAP_REPEAT;
    return layer && layer_changes_axis(list, style, layer, axis) ? layer->wrap : MOTE_WRAP_CLAMP;
}

mote_uv_transform mote_uv_transform_for(const mote_draw_list *list, const mote_record *record,
                                        const mote_uv *layer)
{
    const mote_style *style = &list->styles[record->style];
    mote_uv_transform transform = {
        .scale = {1, 1},
        .wrap = {mote_style_wrap(list, style, layer, 0), mote_style_wrap(list, style, layer, 1)}};
    if (!layer) return transform;
    const mote_baked_shading *material = style_material(list, style);
    transform.slide_over_life = material->slide;
    if (layer == &material->values.uv && (material->animates_uv[0] || material->animates_uv[1]))
        transform.animated = material;
    for (int axis = 0; axis < 2; axis++) {
        const double random = (double)(record->seed >> 16 * axis & 0xffff) / 65536;
        const float other = (float)(record->seed >> 16 * (1 - axis) & 0xffff) / 65536;
        const double offset =
            (double)layer->offset[axis] +
            (double)(layer->scroll[axis] + layer->random_scroll[axis] * other) * (double)record->age +
            (double)layer->random_offset[axis] * random;
        /* Both kinds of repeat have a period of 2. Dropping whole periods keeps an old particle's UVs precise.
         */
        transform.offset[axis] =
            (float)(transform.wrap[axis] == MOTE_WRAP_CLAMP ? offset : offset - 2 * floor(offset / 2));
        transform.scale[axis] = layer->tiling[axis] + layer->random_tiling[axis] * other;
        transform.slide[axis] = layer->slide[axis];
    }
    return transform;
}
