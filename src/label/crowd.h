/* Finding room on the screen for one box after another. Lengths are in pixels, and Y is up.
 *
 * A box's place depends only on those before it and on its own last place, and a place that was just chosen is
 * chosen again. So while nothing moves, no box does. */
#ifndef MOTE_LABEL_CROWD_H
#define MOTE_LABEL_CROWD_H

#include "label/plate.h"

enum { CROWD_BANDS = 128, SEATS_FOR_A_BOX = 6 };

/* A box that has its place, in one band's list. */
typedef struct mote_seat {
    mote_area box;
    struct mote_seat *next; /* by their left edges */
} mote_seat;

/* The screen is cut into level bands. Each lists the boxes that one with its foot in that band could meet. */
typedef struct mote_crowd {
    mote_area screen;
    float tallest, bands_a_pixel;
    mote_seat *bands[CROWD_BANDS], *spare;
    mote_vec2 too_large; /* the size of the latest box that found no room, or zero */
} mote_crowd;

/* `seats` has SEATS_FOR_A_BOX for each box that will join, and none of those is taller than `tallest`. */
mote_crowd mote_crowd_begin(mote_area screen, float tallest, mote_seat *seats);

/* `step` is the way from `home` to its last place, or zero, and becomes that to its new one. False if the
 * screen has no room for it. */
bool mote_crowd_join(mote_crowd *crowd, mote_area home, mote_vec2 *step);

#endif
