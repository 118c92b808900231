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

/* Asks for the memory that updates of about `ticks` will need, of the two instances that come next. `later` may
 * be NULL. */
FORCE_INLINE void playing_prefetch(const mote_playing *next, const mote_playing *later, mote_ticks ticks)
{
    if (later) {
        prefetch_span(later, 0, offsetof(mote_playing, handle));
        prefetch_span(later->streams, 0, offsetof(mote_stream, pool.plain.cells));
        prefetch_span(later->streams, offsetof(mote_stream, pool.soonest), offsetof(mote_stream, pool.oblong));
        PREFETCH_BEYOND(later->streams, offsetof(mote_stream, pool.columns.array[COLUMN_END_HIGH]));
    }
    if (next->stream_count == 0) return;
    const mote_pool *pool = &next->streams[0].pool;
    const mote_cell *ends = pool->columns.array[COLUMN_END_HIGH];
    if (pool->held == 0) return;
    PREFETCH(pool->soonest);
    PREFETCH(ends + pool->held);
    for (size_t row = 0; row < min_size(pool->held, BLOCK) && next->now + ticks > pool->safe_until;
         row += GROUP)
        PREFETCH(ends + row);
}

#endif
