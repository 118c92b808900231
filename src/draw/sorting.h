/* The one back-to-front order of a layer. */
#ifndef MOTE_DRAW_SORTING_H
#define MOTE_DRAW_SORTING_H

#include "draw/draft.h"

/* Settles each run's part. Then `places` holds the place of each record of the sorted part, run after run, or
 * is NULL if they are in order already. */
bool mote_sort_layer(mote_draft *draft, mote_run *runs, size_t count, const uint32_t **places);

#endif
