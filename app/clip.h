/* The stretch of an effect that is animated or baked. */
#ifndef APP_CLIP_H
#define APP_CLIP_H

#include "stage.h"

typedef struct clip {
    double start, duration;
    bool lasting; /* the effect does not end */
} clip;

/* Takes --time and --duration where they were given. Otherwise it is the whole of an effect that ends, or
 * `lasting_seconds` of a lasting one once it has settled. It leaves the stage at its start. */
bool clip_choose(stage *playing, double lasting_seconds, clip *chosen);

#endif
