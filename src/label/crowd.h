/* Finding room on the screen for one box after another. Lengths are in pixels, and Y is up.
 *
 * A box's place depends only on those before it and on its own last place, and a place that was just chosen is
 * chosen again. So while nothing moves, no box does. */
#ifndef MOTE_LABEL_CROWD_H
#define MOTE_LABEL_CROWD_H

#include "label/plate.h"

/* Start with the first two fields. */
typedef struct mote_crowd {
    mote_area screen;
    mote_area *taken; /* in order of their left edges; there is room for all */
    size_t count;
    mote_vec2 too_large; /* the size of the latest box that found no room, or zero */
} mote_crowd;

/* `step` is the way from `home` to its last place, or zero, and becomes that to its new one. False if the
 * screen has no room for it. */
bool mote_crowd_join(mote_crowd *crowd, mote_area home, mote_vec2 *step);

#endif
