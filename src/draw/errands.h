/* Writing particles' records on several threads. Each stream is given room for all its living, and what culling
 * leaves unused is closed up afterward, so the list is the one that a single thread writes. */
#ifndef MOTE_DRAW_ERRANDS_H
#define MOTE_DRAW_ERRANDS_H

#include "draw/draft.h"
#include "sim/sampling.h"

/* For a stream with one record a particle, in the manner last used. It becomes a run when the errands are done,
 * which is before anything else is written. */
bool mote_draft_add_errands(mote_draft *draft, const mote_playing *playing, const mote_stream *stream,
                            float depth);

#endif
