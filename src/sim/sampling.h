/* Reading a stream's particles as they are now, without changing them. */
#ifndef MOTE_SIM_SAMPLING_H
#define MOTE_SIM_SAMPLING_H

#include "sim/sim.h"

/* For positions relative to the pool's origin. The result may point to `box`, which this fills. */
mote_motion mote_stream_motion(const mote_stream *stream, const mote_transform *transform, mote_ticks now,
                               mote_box *box);

static inline mote_vec3 sample_vector(const float arrays[3][BLOCK], size_t i)
{
    return (mote_vec3){arrays[0][i], arrays[1][i], arrays[2][i]};
}

/* The velocity, or the last one that was not zero. */
static inline mote_vec3 sample_heading(mote_rows rows, const mote_sample *sample, size_t i)
{
    mote_vec3 heading = sample_vector(sample->velocity, i);
    if (vec_is_zero(heading)) heading = vec_at(rows.columns, COLUMN_VX, rows.first + i);
    return vec_is_zero(heading) ? vec_at(rows.columns, COLUMN_HEADING_X, rows.first + i) : heading;
}

typedef void mote_particle_visitor(const mote_particle *particle, void *context);

/* Calls `visit` for the first `limit` of the living, oldest first. */
void mote_stream_visit(const mote_kernels *kernels, const mote_playing *playing, const mote_stream *stream,
                       size_t limit, mote_particle_visitor *visit, void *context);

#endif
