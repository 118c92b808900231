/* The steps that particles go through on their way into a pool. Each works on the job's one brood. */
#ifndef MOTE_SIM_BROOD_H
#define MOTE_SIM_BROOD_H

#include "sim/sim.h"

/* Draws the values of the births that `start` and the id, lineage and respawn columns describe, and runs the
 * emitter's spawn rule. With `orders`, each birth fills the one that its `row` names. */
void mote_brood_bear(const mote_job *job, const mote_order *orders);

/* A flag for each column that the emitter's pool must have an array for, since it is written in place. */
uint64_t mote_required_columns(const mote_emitter *emitter);

/* Copies out the block of the pool that starts at `first`, as it is at `now`. The pool has no holes. */
void mote_brood_lift(const mote_job *job, size_t first, mote_ticks now);

void mote_brood_apply(const mote_job *job, mote_rule *rule, void *context, float step);

/* Fills `ending` and the columns of times. One that starts outside its bounds dies if it is `newborn`, and
 * otherwise leaves them at once. */
void mote_brood_plan(const mote_job *job, bool newborn);

/* Closes the gaps left by those that are not alive. */
void mote_brood_sift(mote_brood *brood);

#endif
