/* Curves of numbers or colours, written with as few keys as keep their shape. */
#ifndef APP_IMPORT_CURVE_H
#define APP_IMPORT_CURVE_H

#include "import/values.h"

enum { MOST_CURVE_KEYS = 520 };

/* It starts as zeros. A curve of numbers uses the first channel. */
typedef struct curve {
    size_t count;
    double t[MOST_CURVE_KEYS];
    rgba value[MOST_CURVE_KEYS];
} curve;

/* `t` is kept within 0 to 1, and from going back. */
void add_color_key(curve *to, double t, rgba value);
void add_key(curve *to, double t, double value);

/* Leaves out a curve that is 1 all along. */
void put_curve(json_t *object, const char *key, const curve *from);

/* As the emitter's `color_over_life`, or as its `color` if it is level and there is none yet. */
void put_color_curve(json_t *emitter, const curve *from);

#endif
