/* What happens to one emitter's particles as time passes. Where memory runs out, these set the simulation's
 * `starved`. */
#ifndef MOTE_SIM_STREAM_H
#define MOTE_SIM_STREAM_H

#include "sim/sim.h"

/* From the job's start to its end. */
void mote_stream_update(const mote_job *job);

/* At the job's end. */
void mote_stream_edit(const mote_job *job, mote_rule *rule, void *context);

void mote_stream_drop_particles(mote_stream *stream, mote_sim *sim);

/* Whether an update to `end` would change nothing, if the instance has not moved. */
static inline bool stream_rests(const mote_playing *playing, const mote_stream *stream, mote_ticks end)
{
    const mote_pool *pool = &stream->pool;
    return !stream->emitter->restless && !stream->swarm.allowed && !stream->swarm.births &&
           end - pool->epoch < EPOCH_TICKS && (pool->live == 0 || end <= pool->safe_until) &&
           (playing->stopped || end <= stream->schedule.quiet_until);
}

#endif
