/* The vector arithmetic that a host brings with it. */
#ifndef APP_VECTOR_H
#define APP_VECTOR_H

#include <mote/mote.h>

#define PI 3.14159265f

static inline float radians(float degrees)
{
    return degrees * (PI / 180);
}

static inline float clamp(float value, float low, float high)
{
    return fminf(fmaxf(value, low), high);
}

static inline float mix(float from, float to, float share)
{
    return from + (to - from) * share;
}

static inline float smoothstep(float from, float to, float value)
{
    float share = clamp((value - from) / (to - from), 0, 1);
    return share * share * (3 - 2 * share);
}

static inline mote_vec3 vec3(float x, float y, float z)
{
    return (mote_vec3){x, y, z};
}

static inline mote_vec3 scaled(mote_vec3 v, float factor)
{
    return vec3(v.x * factor, v.y * factor, v.z * factor);
}

/* `from`, moved by `amount` times `along`. */
static inline mote_vec3 moved(mote_vec3 from, mote_vec3 along, float amount)
{
    return vec3(from.x + along.x * amount, from.y + along.y * amount, from.z + along.z * amount);
}

static inline mote_vec3 plus(mote_vec3 a, mote_vec3 b)
{
    return moved(a, b, 1);
}

static inline mote_vec3 minus(mote_vec3 a, mote_vec3 b)
{
    return moved(a, b, -1);
}

static inline float dot(mote_vec3 a, mote_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline mote_vec3 cross(mote_vec3 a, mote_vec3 b)
{
    return vec3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline float length(mote_vec3 v)
{
    return sqrtf(dot(v, v));
}

/* Zero stays zero. */
static inline mote_vec3 unit(mote_vec3 v)
{
    float size = length(v);
    return size > 0 ? scaled(v, 1 / size) : v;
}

/* `axis` has length 1. */
static inline mote_vec3 turned(mote_vec3 v, mote_vec3 axis, float degrees)
{
    float cosine = cosf(radians(degrees)), sine = sinf(radians(degrees));
    return moved(moved(scaled(v, cosine), cross(axis, v), sine), axis, dot(axis, v) * (1 - cosine));
}

#endif
