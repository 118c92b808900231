/* Keeping a stream as a swarm, at a cost that does not depend on how many particles it has. Where memory runs
 * out, these set the simulation's `starved`. */
#ifndef MOTE_SIM_SWARM_H
#define MOTE_SIM_SWARM_H

#include "sim/sim.h"

/* From the job's start to its end. False if the stream is not a swarm, or has just ceased to be one, and so is
 * still to be updated. */
bool mote_swarm_update(const mote_job *job);

/* Moves the swarm's particles, as they are at `now`, into the stream's pool. */
void mote_swarm_disband(const mote_job *job, mote_ticks now);

/* A twin of the stream, with the swarm's particles in a pool of its own that the caller must release. False if
 * some are missing for want of memory. */
bool mote_swarm_unfold(mote_sim *sim, const mote_playing *playing, const mote_stream *stream,
                       mote_stream *twin);

bool mote_swarm_reserve(mote_swarm *swarm, uint32_t cohorts, mote_sim *sim);
void mote_swarm_release(mote_swarm *swarm, mote_sim *sim);

/* Subtracts `offset` from its places. */
void mote_swarm_shift(mote_swarm *swarm, mote_dvec3 offset);

/* Hands the cohorts to a stream of another effect, if that may be a swarm and has its births at the same times.
 * Otherwise it disbands them. */
void mote_swarm_bequeath(const mote_job *job, mote_stream *heir);

#endif
