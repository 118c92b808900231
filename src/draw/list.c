#include "draw/list.h"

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
    list->records.size = list->batches.size = 0;
    list->shown = (mote_draw_list){0};
}

void mote_list_free(mote_list *list)
{
    mote_list_empty(list);
    mote_buffer_free(&list->records, &list->allocator);
    mote_buffer_free(&list->batches, &list->allocator);
    mote_unique_free(&list->styles, &list->allocator);
    mote_unique_free(&list->textures, &list->allocator);
}

bool mote_list_style(mote_list *list, const mote_look *look, mote_texture *texture, mote_geometry geometry,
                     uint32_t *index, mote_error *error)
{
    /* Styles are compared as bytes, padding included. */
    mote_style style;
    memset(&style, 0, sizeof style);
    style.geometry = geometry;
    style.blend = look->blend;
    style.depth_test = look->depth_test;
    style.texture = MOTE_NO_TEXTURE;
    if (geometry == MOTE_GEOMETRY_POINT) {
        memcpy(style.point_scale, look->point_scale, sizeof style.point_scale);
        memcpy(style.point_limits, look->point_limits, sizeof style.point_limits);
    }
    if (texture) {
        uint32_t known = list->textures.count;
        if (!mote_unique_add(&list->textures, &texture, sizeof(void *), &style.texture, &list->allocator,
                             error))
            return false;
        if (style.texture == known) mote_texture_retain(texture);
    }
    return mote_unique_add(&list->styles, &style, sizeof style, index, &list->allocator, error);
}
