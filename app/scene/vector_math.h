/* Scalar and 3D vector maths. Mote's API has none, since every game has its own. */
#ifndef APP_SCENE_VECTOR_MATH_H
#define APP_SCENE_VECTOR_MATH_H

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

static inline float mix(float from, float to, float fraction)
{
    return from + (to - from) * fraction;
}

static inline float smoothstep(float from, float to, float value)
{
    float fraction = clamp((value - from) / (to - from), 0, 1);
    return fraction * fraction * (3 - 2 * fraction);
}

static inline mote_vec3 vec3(float x, float y, float z)
{
    return (mote_vec3){x, y, z};
}

static inline mote_vec3 vec_scale(mote_vec3 v, float factor)
{
    return vec3(v.x * factor, v.y * factor, v.z * factor);
}

/* from + along * amount */
static inline mote_vec3 vec_mul_add(mote_vec3 from, mote_vec3 along, float amount)
{
    return vec3(from.x + along.x * amount, from.y + along.y * amount, from.z + along.z * amount);
}

static inline mote_vec3 vec_add(mote_vec3 a, mote_vec3 b)
{
    return vec_mul_add(a, b, 1);
}

static inline mote_vec3 vec_sub(mote_vec3 a, mote_vec3 b)
{
    return vec_mul_add(a, b, -1);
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

/* The zero vector stays zero. */
static inline mote_vec3 normalize(mote_vec3 v)
{
    float size = length(v);
    return size > 0 ? vec_scale(v, 1 / size) : v;
}

static inline mote_vec3 vec_max(mote_vec3 v, float least)
{
    return vec3(fmaxf(v.x, least), fmaxf(v.y, least), fmaxf(v.z, least));
}

static inline mote_vec3 vec_pow(mote_vec3 v, float exponent)
{
    return vec3(powf(v.x, exponent), powf(v.y, exponent), powf(v.z, exponent));
}

/* `turn` must have unit length. */
static inline mote_vec3 quat_rotate(mote_quat turn, mote_vec3 v)
{
    const mote_vec3 axis = vec3(turn.x, turn.y, turn.z);
    return vec_mul_add(v, cross(axis, vec_mul_add(cross(axis, v), v, turn.w)), 2);
}

/* Rodrigues' rotation formula. `axis` must have unit length. */
static inline mote_vec3 vec_rotate(mote_vec3 v, mote_vec3 axis, float degrees)
{
    float cosine = cosf(radians(degrees)), sine = sinf(radians(degrees));
    return vec_mul_add(vec_mul_add(vec_scale(v, cosine), cross(axis, v), sine), axis,
                       dot(axis, v) * (1 - cosine));
}

#endif
