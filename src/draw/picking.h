/* Picking draws into a list of its own, with a frustum that has closed in on the ray, and tests each
 * billboard's quads as they are written. So what is hit is exactly what is drawn. */
#ifndef MOTE_DRAW_PICKING_H
#define MOTE_DRAW_PICKING_H

#include "draw/fields.h"

typedef struct mote_picker {
    mote_draft *draft;
    mote_vec3 from, direction; /* relative to the draft's origin; of length 1 */
    mote_pick nearest;         /* its distance starts as the reach */
} mote_picker;

/* For a draft that has begun. */
mote_picker mote_picker_begin(mote_draft *draft, mote_ray ray, float reach);

/* Tests the draft's records and drops them. If one is the nearest so far, returns the pick, whose handles are
 * null and the caller's to fill. */
mote_pick *mote_pick_records(mote_picker *picker);

bool mote_pick_site(mote_picker *picker, const mote_site *site);

#endif
