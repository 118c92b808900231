/* The steps that particles go through on their way into a pool. Each works on the job's brood, and leaves
 * the pool as it is. */
#ifndef MOTE_SIM_BROOD_H
#define MOTE_SIM_BROOD_H

#include "sim/sim.h"

/* Starts a brood of `count` first lives, with ids from `first_id` on. */
void mote_brood_number(mote_brood *brood, uint32_t first_id, size_t count);

/* Leaves the share `detail` of those that have been numbered. Each is judged by its id less `ordered`. */
void mote_brood_thin(const mote_job *job, float detail, uint32_t ordered);

/* Draws the values of the births that `start` and the id, lineage and respawn columns describe, and runs the
 * emitter's spawn rule. With `orders`, each birth fills the one that its `row` names. */
void mote_brood_bear(const mote_job *job, const mote_order *orders);

/* A flag for each column that the emitter's pool must have an array for, since it is written in place. */
uint64_t mote_required_columns(const mote_emitter *emitter);

/* Copies out the block of the pool that starts at `first`, as it is at `now`. The pool has no holes. */
void mote_brood_lift(const mote_job *job, size_t first, mote_ticks now);

void mote_brood_apply(const mote_job *job, mote_rule *rule, void *context, float step);

/* Fills `ending`, `soonest` and the columns of times. One that starts outside its bounds dies if it is
 * `newborn`, and otherwise leaves them at once. */
void mote_brood_plan(const mote_job *job, bool newborn);

/* Tells the pool of the planned ends, before the brood goes into it. */
static inline void brood_announce(const mote_job *job)
{
    mote_pool *pool = &job->stream->pool;
    pool->safe_until = min_ticks(pool->live ? pool->safe_until : NEVER, job->brood->soonest);
}

/* Closes the gaps left by those that are not alive. */
void mote_brood_sift(mote_brood *brood);

#endif
