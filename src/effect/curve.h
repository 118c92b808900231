/* Curves as they are defined, for the few things that are not worth a table. */
#ifndef MOTE_EFFECT_CURVE_H
#define MOTE_EFFECT_CURVE_H

#include "base/platform.h"

static inline float mix_floats(float from, float to, float share)
{
    return from + (to - from) * share;
}

static inline float curve_at(mote_curve curve, float t)
{
    if (curve.count == 0) return 1;
    const mote_key *key = curve.keys, *last = key + curve.count - 1;
    while (key < last && key[1].t <= t) key++;
    if (key == last || t <= key->t) return key->value;
    return mix_floats(key->value, key[1].value, (t - key->t) / (key[1].t - key->t));
}

/* The curve has keys. */
static inline mote_color color_curve_at(mote_color_curve curve, float t)
{
    const mote_color_key *key = curve.keys, *last = key + curve.count - 1;
    while (key < last && key[1].t <= t) key++;
    if (key == last || t <= key->t) return key->value;
    mote_color from = key->value, to = key[1].value;
    float share = (t - key->t) / (key[1].t - key->t);
    return (mote_color){mix_floats(from.r, to.r, share), mix_floats(from.g, to.g, share),
                        mix_floats(from.b, to.b, share), mix_floats(from.a, to.a, share)};
}

static inline mote_color color_times(mote_color a, mote_color b)
{
    return (mote_color){a.r * b.r, a.g * b.g, a.b * b.b, a.a * b.a};
}

#endif
