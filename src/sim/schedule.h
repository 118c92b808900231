/* When an emitter's births are due. Each time is worked out from its number, so no frame rate can shift it. */
#ifndef MOTE_SIM_SCHEDULE_H
#define MOTE_SIM_SCHEDULE_H

#include "effect/emitter.h"

typedef struct mote_schedule {
    const mote_emitter *emitter;
    mote_ticks first_start, cycle_start;
    size_t next_burst;
    uint32_t burst_made; /* of that burst */
    /* Birth k of the steady stream is due at base + (k + phase) / rate seconds of the cycle's paced time. */
    double base, rate, phase;
    uint64_t made;
    mote_ticks quiet_until; /* nothing is due before this */
    uint32_t next_id;
} mote_schedule;

/* Puts the emitter's time 0 at `now`, which may be yet to come. The rate and the birth numbers carry on. */
void mote_schedule_start(mote_schedule *schedule, mote_ticks now);

/* The share of the wait for the next birth that has passed is kept. */
void mote_schedule_scale(mote_schedule *schedule, double scale, mote_ticks now);

/* Gives up to `capacity` of the births that are due before `until`, in order. */
size_t mote_schedule_take(mote_schedule *schedule, mote_ticks until, mote_ticks *times, size_t capacity);

/* Passes over all of them, in a time that does not depend on how many they are. Returns that number. */
uint64_t mote_schedule_skip(mote_schedule *schedule, mote_ticks until);

/* The part of the span from `start` to `end` in which the emitter is emitting. */
void mote_schedule_clip(const mote_schedule *schedule, mote_ticks *start, mote_ticks *end);

bool mote_schedule_is_over(const mote_schedule *schedule, mote_ticks now);

#endif
