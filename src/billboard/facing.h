/* Turns one billboard or particle into the quads that show it. */
#ifndef MOTE_BILLBOARD_FACING_H
#define MOTE_BILLBOARD_FACING_H

#include "base/maths.h"

#include <mote/draw.h>

/* What all the billboards with one look and one owner share. */
typedef struct mote_facer {
    const mote_view *view;
    const mote_look *look;
    mote_vec3 vertical;    /* the world's up */
    mote_vec3 right, up;   /* the owner's own plane, for fixed quads */
    mote_vec3 level_right; /* where yaw 0 points: the owner's, or the camera's for looks that turn */
    mote_vec2 planes[MOTE_MAX_PLANES]; /* cosine and sine of each plane's angle from the first */
    float handedness;                  /* 1 where right is forward x up, else -1 */
    uint32_t style, cap_style;
} mote_facer;

/* One billboard, relative to the list's origin. */
typedef struct mote_stance {
    mote_vec3 position, direction;
    float width, height, yaw;
    mote_vec2 pivot;
    uint8_t color[4];
} mote_stance;

/* A cross with a cap, split into halves and again at the cap. */
enum { MOST_QUADS = 4 * MOTE_MAX_PLANES + 1 };

/* Fills the fields that follow from the first five. */
void mote_facer_prepare(mote_facer *facer);

/* Writes up to MOST_QUADS, in the order to draw them, each with its view depth for the sort in `size`. Returns
 * how many. Not for points. */
size_t mote_face(const mote_facer *facer, const mote_stance *stance, mote_record *quads);

/* All of a billboard lies within width * x + height * y of its position. */
mote_vec2 mote_facing_reach(const mote_look *look, mote_vec2 pivot);

#endif
