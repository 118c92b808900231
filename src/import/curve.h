/* Curves of numbers or colours, written with as few keys as keep their shape. */
#ifndef MOTE_IMPORT_CURVE_H
#define MOTE_IMPORT_CURVE_H

#include "import/effect_json.h"

enum { MAX_CURVE_KEYS = 520 };

/* All zeros is an empty curve. A curve of numbers uses the first channel. */
typedef struct curve {
    size_t count;
    double t[MAX_CURVE_KEYS];
    color4 value[MAX_CURVE_KEYS];
} curve;

/* `t` is clamped between the previous key's and 1. */
void mote_add_color_key(curve *to, double t, color4 value);
void mote_add_key(curve *to, double t, double value);

/* Both add keys where needed, so that they hold at every t. The second is for a curve of numbers. */
void mote_clamp_curve(curve *keys, double min, double max);
void mote_abs_curve(curve *keys);

/* Samples of any kind of value. */
typedef struct sampled_curve {
    size_t count;
    /* How far sample `at` is from the straight line between two others. */
    double (*error)(const void *context, size_t before, size_t at, size_t after);
    const void *context;
} sampled_curve;

/* Ramer-Douglas-Peucker simplification: starts from the two ends, and adds the sample with the greatest error
 * until none exceeds `tolerance`. Returns how many indices it put in `chosen`, in order: from 2 to `capacity`.
 */
size_t mote_choose_keys(const sampled_curve *from, double tolerance, size_t *chosen, size_t capacity);

/* Leaves out a curve that is 1 all along. */
void mote_put_curve(json_t *object, const char *key, const curve *from);

/* A gradient under any key. */
void mote_put_gradient(json_t *object, const char *key, const curve *from);

/* As the emitter's `color_over_life`, or as its `color` if it is constant and there is none yet. It clamps the
 * curve. */
void mote_put_color_curve(json_t *emitter, curve *from);

#endif
