/* An emitter's rate curve as a warp of time. Births are evenly spaced in paced time, the area under the curve.
 */
#ifndef MOTE_EFFECT_PACING_H
#define MOTE_EFFECT_PACING_H

#include "base/arena.h"
#include "base/maths.h"

/* From `start` seconds on, the curve is value + slope * (seconds - start). */
typedef struct mote_pace {
    double start, value, slope;
    double area; /* before `start` */
} mote_pace;

/* With no pieces, paced time is plain time. Otherwise the last piece only marks the end. */
typedef struct mote_pacing {
    const mote_pace *pieces;
    size_t count;
} mote_pacing;

bool mote_pacing_compile(mote_pacing *pacing, mote_curve curve, double duration, mote_arena *arena,
                         mote_error *error);

double mote_paced_time(const mote_pacing *pacing, double seconds);

/* When paced time passes `paced`; infinity if it never does. */
double mote_plain_time(const mote_pacing *pacing, double paced);

#endif
