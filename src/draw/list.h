/* A draw list and the memory behind it. */
#ifndef MOTE_DRAW_LIST_H
#define MOTE_DRAW_LIST_H

#include "base/maths.h"
#include "base/unique.h"
#include "draw/recipe.h"

#include <mote/field.h>

typedef struct mote_list {
    mote_draw_list shown; /* first, so that the host's pointer is one to this */
    mote_allocator allocator;
    mote_buffer records, batches, fields, handed;
    mote_buffer cells; /* of all the field batches in turn, and retained */
    mote_buffer recipes, swarm_table;
    mote_swarm_book swarms; /* shows those two */
    mote_unique styles, textures;
} mote_list;

/* Lets go of the textures and shows nothing, but keeps the memory. */
void mote_list_empty(mote_list *list);

/* The same, and frees the memory. It can be filled again. */
void mote_list_free(mote_list *list);

/* How some of a look's quads are drawn. */
typedef struct mote_manner {
    const mote_look *look;
    mote_texture *texture; /* or NULL */
    mote_geometry geometry;
    bool posed; /* without it, the look's flipbook does not apply */
} mote_manner;

/* Finds or adds the style for it. */
bool mote_list_style(mote_list *list, mote_manner manner, uint32_t *index, mote_error *error);

/* The same for a style whose padding is zero. It is given the index of `texture`, unless that is NULL. */
bool mote_list_add_style(mote_list *list, mote_style *style, mote_texture *texture, uint32_t *index,
                         mote_error *error);

static inline const mote_style *list_style_at(const mote_list *list, uint32_t index)
{
    return (const mote_style *)list->styles.values.data + index;
}

/* The formula of mote_look. */
static inline float point_pixels(const mote_draw_list *list, const float terms[3], const float limits[2],
                                 mote_vec3 position, float size)
{
    if (terms[0] != 0 || terms[1] != 0 || terms[2] != 0) {
        float distance = vec_length(vec_sub(position, list->view.eye));
        float sum = terms[0] + (terms[1] + terms[2] * distance) * distance;
        size *= (float)list->camera.height / sqrtf(max_float(sum, 1e-30f));
    }
    return clamp_float(size, limits[0], limits[1]);
}

static inline size_t layout_stride(mote_layout layout)
{
    static const size_t strides[] = {offsetof(mote_record, style), offsetof(mote_record, pose),
                                     offsetof(mote_record, right), offsetof(mote_record, tail_right),
                                     sizeof(mote_record)};
    return strides[layout];
}

#endif
