/* The room that an emitter's limit and the world's budget leave for births. */
#ifndef MOTE_SIM_ROOM_H
#define MOTE_SIM_ROOM_H

#include "sim/sim.h"

static inline size_t room_in_emitter(const mote_job *job)
{
    size_t most = job->stream->emitter->def.max_particles;
    return most - min_size(job->stream->pool.live - job->sim->doomed, most);
}

static inline size_t room_in_world(const mote_sim *sim)
{
    return sim->max_particles - min_size(sim->particles - sim->doomed, sim->max_particles);
}

/* A guess at how many will be alive at once. */
static inline size_t expected_count(const mote_job *job)
{
    const mote_stream *stream = job->stream;
    double count = (double)stream->emitter->expected_count * min_float(stream->scales[MOTE_PROPERTY_RATE], 1);
    /* With room for births that are made early. */
    if (stream->emitter->def.rate > 0) count += GROUP;
    return min_size((size_t)count, job->sim->max_particles);
}

/* Those that are past their end take up no room, but they do take up memory. */
static inline size_t most_doomed(const mote_job *job)
{
    return 1024 + min_size(job->stream->emitter->def.max_particles, 1 << 20);
}

/* Births tried in one go. Only an emitter whose particles die as fast as they are made gets this far. */
static inline size_t most_attempts(const mote_job *job)
{
    return min_size(2 * (size_t)job->stream->emitter->def.max_particles + (1 << 20), 2 * MOTE_MAX_PARTICLES);
}

static inline bool may_try(const mote_job *job, size_t attempts)
{
    const mote_sim *sim = job->sim;
    return room_in_emitter(job) > 0 &&
           (room_in_world(sim) > 0 || job->playing->priority > sim->lowest_priority) && !sim->starved &&
           attempts < most_attempts(job);
}

/* Of the stream's living, those that are past their end at `now`. */
size_t mote_count_doomed(const mote_job *job, mote_ticks now);

/* Evicts particles of a lower priority if it must. Returns how many of `wanted` now fit. */
size_t mote_make_room(const mote_job *job, size_t wanted);

#endif
