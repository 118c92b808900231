/* A draw list and the memory behind it. */
#ifndef MOTE_DRAW_LIST_H
#define MOTE_DRAW_LIST_H

#include "base/unique.h"

#include <mote/draw.h>

typedef struct mote_list {
    mote_draw_list shown; /* first, so that the host's pointer is one to this */
    mote_allocator allocator;
    mote_buffer records, batches;
    mote_unique styles, textures;
} mote_list;

/* Lets go of the textures and shows nothing, but keeps the memory. */
void mote_list_empty(mote_list *list);

/* The same, and frees the memory. It can be filled again. */
void mote_list_free(mote_list *list);

/* The index of the style that shows `texture`, which may be NULL, in the manner of `look`. */
bool mote_list_style(mote_list *list, const mote_look *look, mote_texture *texture, mote_geometry geometry,
                     uint32_t *index, mote_error *error);

static inline const mote_style *list_style_at(const mote_list *list, uint32_t index)
{
    return (const mote_style *)list->styles.values.data + index;
}

static inline size_t layout_stride(mote_layout layout)
{
    return layout == MOTE_LAYOUT_SPRITE   ? offsetof(mote_record, style)
           : layout == MOTE_LAYOUT_STYLED ? offsetof(mote_record, right)
                                          : sizeof(mote_record);
}

#endif
