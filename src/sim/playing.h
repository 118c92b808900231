/* An instance of an effect, from its start to its end. Where memory runs out, the calls that run it set the
 * simulation's `starved`. */
#ifndef MOTE_SIM_PLAYING_H
#define MOTE_SIM_PLAYING_H

#include "sim/sim.h"

/* The greatest factor that an instance or a binding applies, which keeps products far from a float's own limit.
 */
#define LARGEST_SCALE 1e6f
#define FASTEST_TIME 1000

/* `def` is valid, and its seed is the one to use. Seeking to 0 then starts it. */
mote_playing *mote_playing_create(mote_sim *sim, mote_effect *effect, const mote_play_def *def,
                                  mote_axis world_up);
void mote_playing_destroy(mote_playing *playing, mote_sim *sim);

void mote_playing_seek(mote_playing *playing, mote_sim *sim, mote_ticks time);
void mote_playing_reset(mote_playing *playing, mote_sim *sim);

/* `ticks` is the world's time. */
void mote_playing_update(mote_playing *playing, mote_sim *sim, mote_ticks ticks);

/* Runs the time that it has dozed through, so that what is done to it next happens now. */
void mote_playing_catch_up(mote_playing *playing, mote_sim *sim);

bool mote_playing_is_finished(const mote_playing *playing);

/* `transform` is valid. With `at_once` it is there now, and otherwise after the next update. */
void mote_playing_place(mote_playing *playing, mote_transform transform, bool at_once);

/* Passes a change in its scales or parameters on to its streams. */
void mote_playing_rescale(mote_playing *playing);

/* `heir`, which is new, carries on from `old` with another effect, and takes the particles that suit it. */
void mote_playing_inherit(mote_playing *heir, mote_playing *old, mote_sim *sim);

/* `rule` may be NULL. Returns how many are alive. */
size_t mote_playing_add(mote_playing *playing, mote_sim *sim, size_t stream, size_t count, mote_rule *rule,
                        void *context);
void mote_playing_edit(mote_playing *playing, mote_sim *sim, size_t stream, mote_rule *rule, void *context);

/* What an update reads of an instance that stands still, but for its particles. */
FORCE_INLINE void playing_prefetch(uintptr_t playing)
{
    prefetch_span(playing, 0, offsetof(mote_playing, handle));
    prefetch_span(playing, sizeof(mote_playing), IN_FIRST_STREAM(pool.plain.varying));
    prefetch_span(playing, IN_FIRST_STREAM(pool.soonest), IN_FIRST_STREAM(pool.oblong));
    PREFETCH_BEYOND(playing, IN_FIRST_STREAM(pool.columns.array[COLUMN_END_HIGH]));
}

/* The ends that an update of about `ticks` will read. */
FORCE_INLINE void playing_prefetch_ends(const mote_playing *playing, mote_ticks ticks)
{
    if (playing->stream_count == 0 || playing->streams[0].pool.held == 0) return;
    const mote_pool *pool = &playing->streams[0].pool;
    const mote_cell *ends = pool->columns.array[COLUMN_END_HIGH];
    bool ends_due = playing->now + ticks > pool->safe_until;
    if (!ends_due && playing->now + ticks <= playing->streams[0].schedule.quiet_until) return;
    PREFETCH(pool->soonest);
    PREFETCH(ends + pool->held);
    if (!ends_due) return;
    for (size_t row = 0; row < min_size(pool->held, BLOCK); row += GROUP) PREFETCH(ends + row);
}

#endif
