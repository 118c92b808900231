#include "draw/list.h"

#include "field/cell.h"

/* The share of its depth by which a quad on a surface is brought forward. A 24-bit depth buffer with a near
 * plane of 0.1 m resolves that out to a kilometre. */
#define SURFACE_BIAS 0.002f

mote_draw_list *mote_draw_list_create(const mote_allocator *allocator, mote_error *error)
{
    mote_clear_error(error);
    mote_allocator chosen = mote_choose_allocator(allocator);
    mote_list *list = mote_allocate_zeroed(&chosen, sizeof *list, error);
    if (!list) return NULL;
    list->allocator = chosen;
    return &list->shown;
}

void mote_draw_list_destroy(mote_draw_list *list)
{
    if (!list) return;
    mote_list *whole = (mote_list *)list;
    mote_list_free(whole);
    mote_free(&whole->allocator, whole, sizeof *whole);
}

void mote_list_empty(mote_list *list)
{
    mote_texture **textures = list->textures.values.data;
    for (uint32_t i = 0; i < list->textures.count; i++) mote_texture_release(textures[i]);
    mote_unique_reset(&list->textures);
    mote_unique_reset(&list->styles);
    mote_field_cell **cells = list->cells.data;
    for (size_t i = 0; i < list->cells.size / sizeof(void *); i++) mote_cell_release(cells[i]);
    list->records.size = list->batches.size = list->fields.size = list->cells.size = 0;
    list->handed.size = list->recipes.size = list->swarm_table.size = 0;
    list->shown = (mote_draw_list){0};
}

void mote_list_free(mote_list *list)
{
    mote_list_empty(list);
    mote_buffer_free(&list->records, &list->allocator);
    mote_buffer_free(&list->batches, &list->allocator);
    mote_buffer_free(&list->fields, &list->allocator);
    mote_buffer_free(&list->handed, &list->allocator);
    mote_buffer_free(&list->cells, &list->allocator);
    mote_buffer_free(&list->recipes, &list->allocator);
    mote_buffer_free(&list->swarm_table, &list->allocator);
    mote_unique_free(&list->styles, &list->allocator);
    mote_unique_free(&list->textures, &list->allocator);
}

static void set_cells(mote_style *style, const mote_flipbook *book, const mote_texture *texture)
{
    style->columns = book->columns;
    style->rows = book->rows;
    style->blend_frames = book->blend && book->frames > 1 && !book->still;
    mote_image image = mote_texture_level(texture, 0);
    if (!image.rgba) return;
    if (book->columns > 1) style->inset[0] = min_float((float)book->columns / (float)image.width, 1) / 2;
    if (book->rows > 1) style->inset[1] = min_float((float)book->rows / (float)image.height, 1) / 2;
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
    bool lies_flat = look->facing == MOTE_FACING_SURFACE ||
                     (look->facing == MOTE_FACING_RIBBON && !vec_is_zero(look->normal));
    /* Half for what is solid, so that it can be the surface of the rest. */
    if (lies_flat) style->depth_bias_share = look->blend == MOTE_BLEND_CUTOUT ? SURFACE_BIAS / 2 : SURFACE_BIAS;
    style->material = look->material;
    style->fog = look->fog && fog->type != MOTE_FOG_NONE;
}

static bool hold_texture(mote_list *list, mote_texture *texture, uint32_t *index, mote_error *error)
{
    if (!texture) return true;
    uint32_t known = list->textures.count;
    if (!mote_unique_add(&list->textures, &texture, sizeof(void *), index, &list->allocator, error))
        return false;
    if (*index == known) mote_texture_retain(texture);
    return true;
}

bool mote_list_style(mote_list *list, mote_manner manner, uint32_t *index, mote_error *error)
{
    const mote_look *look = manner.look;
    mote_texture *texture = manner.texture;
    /* Styles are compared as bytes, padding included. */
    mote_style style;
    memset(&style, 0, sizeof style);
    style.geometry = manner.geometry;
    style.blend = look->blend;
    style.depth_test = look->depth_test;
    style.texture = MOTE_NO_TEXTURE;
    style.posed = manner.posed;
    style.columns = style.rows = 1;
    style.impostor = look->facing == MOTE_FACING_IMPOSTOR;
    const mote_flipbook views = {.columns = look->impostor.views, .rows = look->impostor.views};
    if (manner.posed) set_cells(&style, style.impostor ? &views : &look->flipbook, texture);
    set_shading(&style, look, &list->shown.fog);
    if (manner.geometry == MOTE_GEOMETRY_POINT) {
        memcpy(style.point_scale, look->point_scale, sizeof style.point_scale);
        memcpy(style.point_limits, look->point_limits, sizeof style.point_limits);
    }
    return hold_texture(list, look->impostor.normals, &style.normals, error) &&
           mote_list_add_style(list, &style, texture, index, error);
}

bool mote_list_add_style(mote_list *list, mote_style *style, mote_texture *texture, uint32_t *index,
                         mote_error *error)
{
    return hold_texture(list, texture, &style->texture, error) &&
           mote_unique_add(&list->styles, style, sizeof *style, index, &list->allocator, error);
}
