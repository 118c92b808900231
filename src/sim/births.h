/* Every way in which particles join a pool. Where memory runs out, these set the simulation's `starved`. */
#ifndef MOTE_SIM_BIRTHS_H
#define MOTE_SIM_BIRTHS_H

#include "sim/sim.h"

/* All that are due from `before` until `now`: by time, by distance and by the orders of sub-emitters. */
void mote_emit(const mote_job *job, mote_ticks before, mote_ticks now);

/* At the job's end. `rule` may be NULL. Returns how many are alive. */
size_t mote_emit_now(const mote_job *job, size_t count, mote_rule *rule, void *context);

#endif
