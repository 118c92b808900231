/* Fixed steps, for emitters with forces or collisions. A stream is stepped to the end of the step that its
 * clock is in, and drawn part of the way there, so drawing neither lags nor shows a particle inside a wall. */
#ifndef MOTE_SIM_STEPPING_H
#define MOTE_SIM_STEPPING_H

#include "sim/sim.h"

/* Brings every particle that is not there yet to `until`. */
void mote_step_stream(const mote_job *job, mote_ticks until);

#endif
