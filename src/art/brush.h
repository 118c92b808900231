/* The arithmetic that the painters share. It takes nothing from libm that may round differently on another
 * platform. Angles are in turns. */
#ifndef MOTE_ART_BRUSH_H
#define MOTE_ART_BRUSH_H

#include "art/art.h"

/* Things set this far apart round a centre never line up. */
#define ART_GOLDEN_TURN 0.381966f

static inline float art_min(float a, float b)
{
    return a < b ? a : b;
}

static inline float art_max(float a, float b)
{
    return a > b ? a : b;
}

static inline float art_clamp(float value)
{
    return art_min(art_max(value, 0), 1);
}

static inline float art_mix(float from, float to, float share)
{
    return from + (to - from) * share;
}

static inline float art_square(float value)
{
    return value * value;
}

static inline float art_length(float x, float y)
{
    return sqrtf(x * x + y * y);
}

/* Without SSE4, floorf is a call. */
static inline int art_floor(float value)
{
    int whole = (int)value;
    return whole - ((float)whole > value);
}

static inline uint8_t art_byte(float value)
{
    return (uint8_t)(art_clamp(value) * 255 + 0.5f);
}

/* Eases from 0 at `from` to 1 at `to`, which may be the lower. */
static inline float art_ease(float from, float to, float value)
{
    float t = art_clamp((value - from) / (to - from));
    return t * t * (3 - 2 * t);
}

/* A bell: 1 at 0, and exactly 0 from `reach` on. */
static inline float art_bell(float distance, float reach)
{
    float t = art_max(1 - art_square(distance / reach), 0);
    return t * t * t;
}

/* Two layers of coverage or light, one over the other. */
static inline float art_over(float a, float b)
{
    return a + b - a * b;
}

/* Within about 0.001. */
static inline float art_sin(float turns)
{
    float t = turns - (float)art_floor(turns + 0.5f);
    float parabola = 8 * t * (1 - 2 * fabsf(t));
    return parabola * (0.775f + 0.225f * fabsf(parabola));
}

static inline float art_cos(float turns)
{
    return art_sin(turns + 0.25f);
}

/* The direction of (x, y), from 0 at +x to 1, within about 0.001. */
static inline float art_angle(float x, float y)
{
    float across = fabsf(x), up = fabsf(y);
    float slope = art_min(across, up) / art_max(art_max(across, up), 1e-9f);
    float turns = slope * (0.125f + 0.04345f * (1 - slope));
    if (up > across) turns = 0.25f - turns;
    if (x < 0) turns = 0.5f - turns;
    return y < 0 ? 1 - turns : turns;
}

/* A hash, not a running generator: C leaves the order of a call's arguments to the compiler. */
static inline uint32_t art_hash(uint32_t seed, int index)
{
    uint32_t bits = seed * 0x9e3779b1u + (uint32_t)index * 0x85ebca77u + 0x27d4eb2fu;
    bits = (bits ^ (bits >> 16)) * 0x7feb352du;
    bits = (bits ^ (bits >> 15)) * 0x846ca68bu;
    return bits ^ (bits >> 16);
}

static inline float art_pick(uint32_t seed, int index, float low, float high)
{
    return art_mix(low, high, (float)(art_hash(seed, index) >> 8) * (1.0f / 16777216));
}

/* Smooth noise, within about -1 to 1, with features 1 apart. */
float mote_art_noise(uint32_t seed, float x, float y);

/* Octaves of it, each twice as fine and half as strong as the last. */
float mote_art_fractal(uint32_t seed, float x, float y, int octaves);

#endif
