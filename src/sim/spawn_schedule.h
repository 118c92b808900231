/* When particles are due. Each time comes from the particle's number, so no frame rate shifts it. */
#ifndef MOTE_SIM_SPAWN_SCHEDULE_H
#define MOTE_SIM_SPAWN_SCHEDULE_H

#include "effect/compiled_emitter.h"

typedef struct mote_schedule {
    const mote_compiled_emitter *compiled;
    mote_ticks first_start, cycle_start;
    size_t next_burst;
    uint32_t burst_made; /* of that burst */
    /* Steady spawn k is due when the cycle's rate integral reaches base + (k + phase) / rate seconds. */
    double base, rate, phase;
    uint64_t made;
    mote_ticks quiet_until; /* nothing is due before this */
    uint32_t next_id;
    uint32_t key; /* its emitter's, for the jitter */
} mote_schedule;

static inline mote_ticks next_burst_time(const mote_schedule *schedule)
{
    const mote_compiled_emitter *compiled = schedule->compiled;
    if (schedule->next_burst == compiled->burst_count) return NEVER;
    return schedule->cycle_start + compiled->bursts[schedule->next_burst].time;
}

/* Puts the emitter's time 0 at `now`, which may be in the future. The rate and the ids carry on. */
void mote_schedule_start(mote_schedule *schedule, mote_ticks now);

/* Scales the rate, and keeps the fraction of the wait for the next particle that has passed. */
void mote_schedule_scale(mote_schedule *schedule, double scale, mote_ticks now);

/* Takes the times of up to `capacity` particles that are due before `until`, in order. */
size_t mote_schedule_take(mote_schedule *schedule, mote_ticks until, mote_ticks *times, size_t capacity);

/* Skips all that are due before `until`, at a cost that does not depend on their number, which it returns. */
uint64_t mote_schedule_skip(mote_schedule *schedule, mote_ticks until);

/* Clips the span from `start` to `end` to when the emitter is emitting. */
void mote_schedule_clip(const mote_schedule *schedule, mote_ticks *start, mote_ticks *end);

/* How far `time` is through the emitter's `duration`, which is finite: from 0 to 1, and again in each loop. */
float mote_schedule_progress(const mote_schedule *schedule, mote_ticks time);

/* Whether `now` is past the emitter's delay, and not past its duration. */
bool mote_schedule_is_running(const mote_schedule *schedule, mote_ticks now);

bool mote_schedule_is_over(const mote_schedule *schedule, mote_ticks now);

#endif
