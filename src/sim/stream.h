/* What happens to one emitter's particles. Where memory runs out, these set the simulation's `starved`. */
#ifndef MOTE_SIM_STREAM_H
#define MOTE_SIM_STREAM_H

#include "sim/sim.h"

/* From the job's start to its end. */
void mote_stream_update(const mote_job *job);

/* These two act at the job's end. `rule` may be NULL. Adding returns how many are alive. */
size_t mote_stream_add(const mote_job *job, size_t count, mote_rule *rule, void *context);
void mote_stream_edit(const mote_job *job, mote_rule *rule, void *context);

void mote_stream_drop_particles(mote_stream *stream, mote_sim *sim);

#endif
