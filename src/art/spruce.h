/* A spruce grown in 3D, as a list of needled shoots that know how much of the sky they see. In metres. */
#ifndef MOTE_ART_SPRUCE_H
#define MOTE_ART_SPRUCE_H

#include "art/canvas.h"

#define SPRUCE_WIDTH 4.0f
#define SPRUCE_HEIGHT 6.0f

typedef struct spruce_shoot {
    mote_vec3 from, to;
    float youth;    /* 0 by the trunk, 1 at the tips of a bough */
    float sky;      /* 0 in the heart of the tree, 1 in the open */
    float load;     /* how well it would hold snow, from 0 to 1 */
    uint32_t bough; /* a seed that its whole bough shares */
} spruce_shoot;

/* Fills the empty `shoots` with the boughs that leave the trunk above `lowest`; the caller frees it, after a
 * failure too. `sag` from 0 to 1 weighs the boughs down. */
bool mote_spruce_grow(mote_buffer *shoots, float lowest, float sag, const mote_allocator *allocator,
                      mote_error *error);

#endif
