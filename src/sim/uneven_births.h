/* The random delay, the jitter and the frame rate, which an emitter's schedule and a sub-emitter share. */
#ifndef MOTE_SIM_UNEVEN_BIRTHS_H
#define MOTE_SIM_UNEVEN_BIRTHS_H

#include "base/maths.h"
#include "base/random.h"

/* A time this share past a frame still belongs to it, since rates and delays are written with few digits. */
#define FRAME_TOLERANCE 1e-5

/* From 0 to just under 1. Birth 0 has no jitter, so its number serves for the delay. */
static inline double birth_random(uint32_t seed, uint64_t number)
{
    return hash_pair(~seed, (uint32_t)number) * 0x1p-32;
}

/* When birth `number` is due, in intervals after the first. It never passes the next. */
static inline double jittered(uint64_t number, float jitter, uint32_t seed)
{
    return (double)number + (jitter > 0 && number > 0 ? jitter * (birth_random(seed, number) - 0.5) : 0);
}

/* The seconds of the first frame that is not before `seconds`. A rate of 0 has no frames to wait for. */
static inline double next_frame(double seconds, float frame_rate)
{
    return frame_rate > 0 ? ceil(seconds * frame_rate * (1 - FRAME_TOLERANCE)) / frame_rate : seconds;
}

/* The latest time whose next frame is before `seconds`. */
static inline double last_before_frame(double seconds, float frame_rate)
{
    return frame_rate > 0 ? (ceil(seconds * frame_rate) - 1) / frame_rate / (1 - FRAME_TOLERANCE) : seconds;
}

#endif
