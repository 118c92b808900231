/* Telling sub-emitters and the game what particles do. */
#ifndef MOTE_SIM_HAPPENINGS_H
#define MOTE_SIM_HAPPENINGS_H

#include "sim/sim.h"

/* In the pool's space. */
typedef struct mote_impact {
    mote_vec3 position, velocity, normal;
    uint32_t collider;
} mote_impact;

/* For a birth or a death. The row need not be flagged alive. */
void mote_tell(const mote_job *job, mote_trigger trigger, size_t row, mote_ticks time);

void mote_tell_impact(const mote_job *job, size_t row, mote_ticks time, const mote_impact *impact);

/* Runs the sub-emitters along the way up to `now`, for every particle that is flagged alive. */
void mote_tell_along(const mote_job *job, mote_ticks now);

#endif
