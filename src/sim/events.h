/* Particle events, which trigger sub-emitters and are reported to the game. */
#ifndef MOTE_SIM_EVENTS_H
#define MOTE_SIM_EVENTS_H

#include "sim/sim.h"

/* In the pool's space. */
typedef struct mote_impact {
    mote_vec3 position, velocity, normal;
    uint32_t collider;
} mote_impact;

/* The world time, in seconds, of an instant `early` ticks of the instance's clock before the update's end.
 * Steps run ahead of updates, and so find some collisions before they are due. The `time` of such an event is
 * minus its time on the instance's clock, and the world holds the event back. */
static inline double world_time(const mote_sim *sim, const mote_effect_instance *instance, mote_ticks early)
{
    if (early && instance->time_scale != 1)
        early = (mote_ticks)fmin((double)early / instance->time_scale, (double)sim->elapsed);
    return to_seconds(sim->now - min_ticks(early, sim->elapsed));
}

/* Appends an event for the caller to fill. NULL if there is no room, and then the event is counted as lost. */
mote_event *mote_add_event(mote_sim *sim);

/* For the pool's newest `count` rows, which were born at `times`. */
void mote_emit_births(const mote_step_context *ctx, size_t count, const mote_ticks *times);

/* The row need not be flagged alive. */
void mote_emit_death(const mote_step_context *ctx, size_t row, mote_ticks time);

void mote_emit_collision(const mote_step_context *ctx, size_t row, mote_ticks time, const mote_impact *given);

/* The effect's own cues, from the instance's time up to `end`. */
void mote_emit_timed_cues(const mote_effect_instance *instance, mote_sim *sim, mote_ticks end);

/* Runs the `along` sub-emitters up to `now`, for every particle that is flagged alive. */
void mote_emit_along_paths(const mote_step_context *ctx, mote_ticks now);

#endif
