/* Finds the edges that the pieces of a strip share. */
#ifndef MOTE_BILLBOARD_STRIP_H
#define MOTE_BILLBOARD_STRIP_H

#include "billboard/facing.h"

typedef struct mote_joint {
    mote_vec3 position;
    float width;
    float along; /* from 0 at the image's top to 1 at its bottom */
    uint8_t color[4];
    mote_vec3 edge; /* from its left to its right */
} mote_joint;

/* Drops joints that repeat the one before, and returns how many are left. If that is 2 or more, it fills their
 * edges. The strip lies square to `normal`, or faces the eye if that is zero. */
size_t mote_strip_join(const mote_facer *facer, mote_vec3 normal, mote_joint *joints, size_t count);

#endif
