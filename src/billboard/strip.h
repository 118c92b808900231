/* Turns a line of points into quads that share their edges. */
#ifndef MOTE_BILLBOARD_STRIP_H
#define MOTE_BILLBOARD_STRIP_H

#include "billboard/facing.h"

typedef struct mote_joint {
    mote_vec3 position;
    float width;
    float along; /* from 0 at the image's top to 1 at its bottom */
    uint8_t color[4];
} mote_joint;

/* Writes up to count - 1 records, from the last joint to the first, each with its view depth in `size`. The
 * strip lies square to `normal`, or faces the eye if that is zero. Returns how many. It may overwrite the
 * joints. */
size_t mote_strip(const mote_facer *facer, mote_vec3 normal, mote_joint *joints, size_t count,
                  mote_record *records);

#endif
