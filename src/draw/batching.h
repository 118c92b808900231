/* From a layer's runs to as few batches as its order allows. */
#ifndef MOTE_DRAW_BATCHING_H
#define MOTE_DRAW_BATCHING_H

#include "draw/draft.h"

/* `places` is from mote_sort_layer. Each batch's records are noted as an offset in the scratch. */
bool mote_batch_layer(mote_draft *draft, const mote_run *runs, size_t count, const uint32_t *places);

#endif
