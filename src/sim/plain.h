/* Finding out whether a stream's particles are the commonest sprites, which have a short way to be drawn. */
#ifndef MOTE_SIM_PLAIN_H
#define MOTE_SIM_PLAIN_H

#include "sim/sim.h"

/* Fills the pool's `plain`. */
void mote_plan_plain(mote_stream *stream);

#endif
