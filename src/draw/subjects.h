/* Writing the visible records of each thing in a world. */
#ifndef MOTE_DRAW_SUBJECTS_H
#define MOTE_DRAW_SUBJECTS_H

#include "billboard/set.h"
#include "draw/draft.h"
#include "sim/sim.h"

bool mote_draw_playing(mote_draft *draft, const mote_playing *playing);
bool mote_draw_set(mote_draft *draft, const mote_set *set);

#endif
