/* An instance of an effect, from its start to its end. */
#ifndef MOTE_SIM_PLAYING_H
#define MOTE_SIM_PLAYING_H

#include "sim/sim.h"

/* `def` is valid, and its seed is the one to use. */
mote_playing *mote_playing_create(mote_sim *sim, mote_effect *effect, const mote_play_def *def,
                                  mote_axis world_up);
void mote_playing_destroy(mote_playing *playing, mote_sim *sim);

void mote_playing_update(mote_playing *playing, mote_sim *sim, mote_ticks ticks);
bool mote_playing_is_finished(const mote_playing *playing);

/* `transform` is valid. With `at_once` it is there now, and otherwise after the next update. */
void mote_playing_place(mote_playing *playing, mote_transform transform, bool at_once);

void mote_playing_reset(mote_playing *playing, mote_sim *sim);

/* For work on one of its streams between updates, with the instance at `transform`. */
static inline mote_job job_now(mote_sim *sim, mote_playing *playing, size_t stream,
                               const mote_transform *transform)
{
    return (mote_job){sim,          playing,     &playing->streams[stream], transform, transform,
                      playing->now, playing->now};
}

#endif
