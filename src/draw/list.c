/* Creates and empties draw lists, and deduplicates their styles and textures. */
#include "draw/list.h"

#include "draw/expand.h"
#include "effect/look.h"
#include "texture/texture.h"
#include "field/cell.h"

/* The fraction of its depth by which a decal is moved toward the eye. A 24-bit depth buffer with a near plane
 * of 0.1 m resolves that out to a kilometre. */
#define SURFACE_BIAS 0.002f

mote_draw_list *mote_draw_list_create(const mote_allocator *allocator, mote_error *error)
{
    mote_clear_error(error);
    mote_allocator chosen = mote_choose_allocator(allocator);
    mote_list_storage *list = mote_allocate_zeroed(&chosen, sizeof *list, error);
    if (!list) return NULL;
    list->allocator = chosen;
    return &list->exposed;
}

void mote_draw_list_destroy(mote_draw_list *list)
{
    if (!list) return;
    mote_list_storage *storage = (mote_list_storage *)list;
    mote_list_free(storage);
    mote_free(&storage->allocator, storage, sizeof *storage);
}

void mote_list_empty(mote_list_storage *list)
{
    mote_texture **textures = list->textures.values.data;
    for (uint32_t i = 0; i < list->textures.count; i++) mote_texture_release(textures[i]);
    for (uint32_t i = 0; i < list->meshes.count; i++)
        mote_mesh_release(((mote_mesh **)list->meshes.values.data)[i]);
    mote_hash_set_reset(&list->textures);
    mote_hash_set_reset(&list->meshes);
    mote_hash_set_reset(&list->shading_sources);
    list->lights.size = list->shadings.size = 0;
    mote_hash_set_reset(&list->styles);
    mote_field_cell **cells = list->cells.data;
    for (size_t i = 0; i < list->cells.size / sizeof(void *); i++) mote_cell_release(cells[i]);
    list->records.size = list->batches.size = list->fields.size = list->cells.size = 0;
    list->handed.size = list->swarm_params.size = list->swarm_table.size = 0;
    list->exposed = (mote_draw_list){0};
}

void mote_list_free(mote_list_storage *list)
{
    mote_list_empty(list);
    mote_buffer_free(&list->records, &list->allocator);
    mote_buffer_free(&list->batches, &list->allocator);
    mote_buffer_free(&list->fields, &list->allocator);
    mote_buffer_free(&list->handed, &list->allocator);
    mote_buffer_free(&list->cells, &list->allocator);
    mote_buffer_free(&list->swarm_params, &list->allocator);
    mote_buffer_free(&list->swarm_table, &list->allocator);
    mote_buffer_free(&list->lights, &list->allocator);
    mote_buffer_free(&list->shadings, &list->allocator);
    mote_hash_set_free(&list->meshes, &list->allocator);
    mote_hash_set_free(&list->shading_sources, &list->allocator);
    mote_hash_set_free(&list->styles, &list->allocator);
    mote_hash_set_free(&list->textures, &list->allocator);
}

void mote_style_set_cells(mote_style *style, mote_grid grid, const mote_texture *texture)
{
    MOTE_ASSERT(grid.columns > 0 && grid.rows > 0);
    style->posed = true;
    style->columns = grid.columns;
    style->rows = grid.rows;
    mote_image image = texture_extent(texture);
    if (!image.rgba || !grid_has_cells(grid)) return;
    style->inset[0] = cell_inset(grid.columns, image.width);
    style->inset[1] = cell_inset(grid.rows, image.height);
    style->cell_levels = mote_texture_cell_levels(texture, grid);
}

static void set_shading(mote_style *style, const mote_look *look, const mote_fog *fog)
{
    style->rounded = look->facing == MOTE_FACING_CAMERA || look->facing == MOTE_FACING_POINT || style->impostor;
    style->rounded = style->rounded && look->lit > 0 && style->geometry != MOTE_GEOMETRY_STRIP;
    style->brightness = look->brightness;
    style->lit = look->lit;
    style->soft = look->blend == MOTE_BLEND_CUTOUT ? 0 : look->soft;
    memcpy(style->near_fade, look->near_fade, sizeof style->near_fade);
    style->depth_bias = look->depth_bias;
    bool is_decal = look->facing == MOTE_FACING_SURFACE ||
                    (look->facing == MOTE_FACING_RIBBON && !vec_is_zero(look->normal));
    /* A cutout decal gets half the bias, so that blended decals can lie on top of it. */
    if (is_decal) style->depth_bias_share = look->blend == MOTE_BLEND_CUTOUT ? SURFACE_BIAS / 2 : SURFACE_BIAS;
    style->material = look->material;
    style->fog = look->fog && fog->type != MOTE_FOG_NONE;
}

static bool retain_texture(mote_list_storage *list, mote_texture *texture, uint32_t *index, mote_error *error)
{
    if (!texture) return true;
    uint32_t known = list->textures.count;
    if (!mote_hash_set_add(&list->textures, &texture, sizeof(void *), index, &list->allocator, error))
        return false;
    if (*index == known) mote_texture_retain(texture);
    return true;
}

static bool add_mesh(mote_list_storage *list, const mote_look_mesh *mesh, mote_style *style, mote_error *error)
{
    const uint32_t known = list->meshes.count;
    if (!mote_hash_set_add(&list->meshes, &mesh->model, sizeof(void *), &style->mesh, &list->allocator, error))
        return false;
    if (style->mesh++ == known) mote_mesh_retain(mesh->model);
    style->sides = mesh->sides;
    return true;
}

static bool add_shading(mote_list_storage *list, const mote_baked_shading *baked, mote_style *style,
                        mote_error *error)
{
    const uint32_t known = list->shading_sources.count;
    mote_baked_shading *copy = mote_buffer_reserve(&list->shadings, sizeof *copy, &list->allocator, error);
    if (!copy || !mote_hash_set_add(&list->shading_sources, &baked, sizeof(void *), &style->shading,
                                    &list->allocator, error))
        return false;
    if (style->shading++ == known) {
        *copy = *baked;
        list->shadings.size += sizeof *copy;
    }
    style->mask_texture = style->noise_texture = style->erosion_texture = style->overlay_texture =
        MOTE_NO_TEXTURE;
    return retain_texture(list, baked->values.mask.texture, &style->mask_texture, error) &&
           retain_texture(list, baked->values.noise.texture, &style->noise_texture, error) &&
           retain_texture(list, baked->values.overlay.texture, &style->overlay_texture, error) &&
           retain_texture(list, baked->values.erosion.texture, &style->erosion_texture, error);
}

bool mote_list_style(mote_list_storage *list, mote_style_key key, uint32_t *index, mote_error *error)
{
    const mote_look *look = key.look;
    mote_texture *texture = key.texture;
    /* Styles are compared as bytes, padding included. */
    mote_style style;
    memset(&style, 0, sizeof style);
    style.geometry = key.geometry;
    style.blend = look->blend;
    style.depth_test = look->depth_test;
    style.texture = MOTE_NO_TEXTURE;
    style.columns = style.rows = 1;
    style.impostor = look->facing == MOTE_FACING_IMPOSTOR;
    if (key.posed) mote_style_set_cells(&style, look_grid(look), texture);
    const mote_flipbook *flipbook = &look->flipbook;
    style.blend_frames = key.posed && flipbook->blend && flipbook->frames > 1 && !flipbook->still;
    set_shading(&style, look, &list->exposed.fog);
    if (key.geometry == MOTE_GEOMETRY_POINT) {
        memcpy(style.point_scale, look->point_scale, sizeof style.point_scale);
        memcpy(style.point_limits, look->point_limits, sizeof style.point_limits);
    }
    return (key.geometry != MOTE_GEOMETRY_MESH || add_mesh(list, &look->mesh, &style, error)) &&
           (!look->shading.baked || add_shading(list, look->shading.baked, &style, error)) &&
           retain_texture(list, look->impostor.normals, &style.normals, error) &&
           mote_list_add_style(list, &style, texture, index, error);
}

bool mote_list_add_style(mote_list_storage *list, mote_style *style, mote_texture *texture, uint32_t *index,
                         mote_error *error)
{
    return retain_texture(list, texture, &style->texture, error) &&
           mote_hash_set_add(&list->styles, style, sizeof *style, index, &list->allocator, error);
}
