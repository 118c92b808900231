/* Ray picking. It gathers into a list of its own, with a frustum collapsed onto the ray, and tests each
 * billboard's quads as they are written. So what is hit is exactly what is drawn. */
#include "gather/sources.h"

#include "draw/expand.h"
#include "draw/expand_material.h"
#include "texture/texture.h"

mote_picker mote_picker_begin(mote_gather *gather, mote_ray ray, float reach)
{
    mote_picker picker = {
        gather, vec_between(gather->origin, ray.origin), vec_normalize(ray.direction), {.distance = reach}};
    mote_vec3 across = vec_perpendicular(picker.direction);
    const mote_vec3 normals[3] = {across, vec_cross(across, picker.direction), picker.direction};
    mote_frustum *frustum = &gather->out.camera.frustum;
    frustum->side_count = 6;
    gather->picking = true;
    for (int i = 0; i < 6; i++) {
        mote_vec3 normal = vec_scale(normals[i / 2], i % 2 ? -1.0f : 1.0f);
        frustum_set_side(frustum, i,
                         (mote_half_space){normal, -vec_dot(normal, picker.from) + (i == 5 ? reach : 0)});
    }
    return picker;
}

/* Intersects the ray with a parallelogram (after Moller and Trumbore, 1997). `hit` gets the distance, and then
 * the fractions of the way right and down. */
static bool intersect_quad(const mote_picker *picker, const mote_vertex corners[4], mote_vec3 *hit)
{
    mote_vec3 right = vec_sub(corners[3].position, corners[0].position);
    mote_vec3 down = vec_sub(corners[1].position, corners[0].position);
    mote_vec3 start = vec_sub(picker->from, corners[0].position);
    mote_vec3 over_down = vec_cross(picker->direction, down), over_right = vec_cross(start, right);
    float determinant = vec_dot(right, over_down);
    if (determinant == 0) return false;
    *hit = (mote_vec3){vec_dot(down, over_right) / determinant, vec_dot(start, over_down) / determinant,
                       vec_dot(picker->direction, over_right) / determinant};
    return hit->x >= 0 && hit->x <= picker->nearest.distance && hit->y >= 0 && hit->y <= 1 && hit->z >= 0 &&
           hit->z <= 1;
}

/* Makes the styles, materials and textures of the unfinished list readable. */
static const mote_draw_list *expose_styles(const mote_picker *picker)
{
    mote_list_storage *list = picker->gather->out.list;
    list->exposed.styles = list->styles.values.data;
    list->exposed.textures = list->textures.values.data;
    list->exposed.shadings = list->shadings.data;
    return &list->exposed;
}

static float sample_channel(const mote_draw_list *list, uint32_t texture, mote_vec2 uv, int channel)
{
    return texture == MOTE_NO_TEXTURE ? 1 : mote_texture_sample(list->textures[texture], uv, channel);
}

/* Where a billboard reads the texture that `layer` lays, at `image` in its own picture. */
static mote_vec2 layer_uv(const mote_draw_list *list, const mote_record *record, const mote_uv *layer,
                          mote_vec2 image)
{
    const mote_uv_transform transform = mote_uv_transform_for(list, record, layer);
    const mote_vec2 uv = transform_uv(&transform, image, 0);
    return (mote_vec2){wrap_coordinate(uv.x, transform.wrap[0]), wrap_coordinate(uv.y, transform.wrap[1])};
}

/* The red times the alpha of a mask or an erosion texture, which a mirrored billboard mirrors too. */
static float sample_layer(const mote_draw_list *list, const mote_record *record, uint32_t texture,
                          const mote_uv *layer, mote_vec2 image)
{
    return sample_channel(list, texture, mirror_uv(record, layer_uv(list, record, layer, image)), 0);
}

/* The opacity of a billboard with a material, `share` of the way right and down its quad. Sets `uv` to where it
 * reads its main texture. */
static float material_opacity(const mote_draw_list *list, const mote_record *record, mote_vec2 share,
                              mote_vec2 *uv)
{
    const mote_style *style = &list->styles[record->style];
    const mote_baked_shading *material = style_material(list, style);
    const mote_shading *values = &material->values;
    const mote_vec2 image = {lerp_float(record->uv[0], record->uv[2], share.x) / UINT16_MAX,
                             lerp_float(record->uv[1], record->uv[3], share.y) / UINT16_MAX};
    float cell[4];
    find_cell_edges(style, *record, style->inset, cell);
    *uv = uv_in_cell(cell, layer_uv(list, record, &values->uv, image));
    const float alpha = sample_channel(list, style->texture, *uv, 3);
    const float opacity = alpha * sample_layer(list, record, style->mask_texture, &values->mask.uv, image);
    const float height = values->erosion.by_opacity ? opacity * (float)record->color[3] / 255
                         : style->erosion_texture == MOTE_NO_TEXTURE
                             ? alpha
                             : sample_layer(list, record, style->erosion_texture, &values->erosion.uv, image);
    if (material->erodes && height < erosion_cutoff(material, 0)) return 0;
    return opacity;
}

static mote_pick *test_batch(mote_picker *picker, const mote_batch *batch)
{
    const mote_draw_list *list = expose_styles(picker);
    mote_pick *nearer = NULL;
    for (size_t i = 0; i < batch->count; i++) {
        mote_vertex corners[4];
        mote_vec3 hit;
        const mote_record record = mote_batch_record(batch, i);
        mote_expand_record(list, record, false, corners);
        if (!intersect_quad(picker, corners, &hit)) continue;
        mote_vec2 uv = {corners[0].u + (corners[2].u - corners[0].u) * hit.y,
                        corners[0].v + (corners[2].v - corners[0].v) * hit.z};
        const mote_style *style = &list->styles[record.style];
        const float alpha = style_material(list, style)
                                ? material_opacity(list, &record, (mote_vec2){hit.y, hit.z}, &uv)
                                : sample_channel(list, style->texture, uv, 3);
        if (alpha * (float)record.color[3] < 127.5f) continue;
        mote_vec3 point = vec_mul_add(picker->from, picker->direction, hit.x);
        nearer = &picker->nearest;
        *nearer = (mote_pick){
            .hit = true, .distance = hit.x, .position = dvec_add(picker->gather->origin, point), .uv = uv};
    }
    return nearer;
}

mote_pick *mote_pick_records(mote_picker *picker)
{
    MOTE_ASSERT(picker->gather->picking);
    mote_buffer *records = &picker->gather->out.list->records;
    const mote_run *run = &picker->gather->out.run;
    size_t stride = layout_stride(run->layout);
    mote_batch batch = {.records = records->data,
                        .count = records->size / stride,
                        .stride = stride,
                        .layout = run->layout,
                        .style = run->style};
    records->size = 0;
    return test_batch(picker, &batch);
}

bool mote_pick_field(mote_picker *picker, const mote_owner *owner)
{
    const mote_field_store *store = owner->store;
    for (size_t species = 0; species < store_species_count(store); species++) {
        const mote_species_tree *tree = store_species(store, species);
        mote_field_batch field;
        if (!mote_init_field_batch(picker->gather, owner, tree, &field)) return false;
        mote_field_culler culler = mote_culler_for(picker->gather, owner, &field);
        for (uint32_t at = tree->root; (at = mote_culler_next(&culler, store, at)) != NO_NODE;
             at = store_next_node(store, at, false)) {
            const mote_field_node *leaf = store_node(store, at);
            for (uint32_t i = 0; i < leaf->cell->count; i++) {
                const mote_cell_member *member = &leaf->cell->members[i];
                if (!frustum_touches(&culler.frustum, member->position, leaf->reach * culler.size_scale))
                    continue;
                mote_record quads[MOTE_MAX_MEMBER_QUADS];
                mote_batch batch = mote_expand_member(expose_styles(picker), &field, member, quads);
                mote_pick *pick = test_batch(picker, &batch);
                if (!pick) continue;
                pick->instance = owner->instance;
                pick->number = owner->number + tree->number;
                pick->member = owner_member_handle(owner, at, member);
            }
        }
    }
    return true;
}
