/* How much of the sky each point of a model sees, so that the inside of a crown can be darker than its rim. */
#ifndef APP_BAKE_SKY_H
#define APP_BAKE_SKY_H

#include "bake/raster.h"

enum { SKY_DIRECTIONS = 24 };

/* It starts as zeros. */
typedef struct sky {
    projection views[SKY_DIRECTIONS];
    raster depths[SKY_DIRECTIONS];
    float texel;    /* in metres */
    float strength; /* from 0 to 1 */
} sky;

/* The ball holds the model. Reports a failure, after which it must still be freed. */
bool sky_create(sky *made, const model *shape, mote_vec3 centre, float diameter, float strength);
void sky_free(sky *old);

/* What multiplies a point's colour: 1 for an open wall or roof, down to 1 less the strength. */
float sky_shade(const sky *above, mote_vec3 point, mote_vec3 normal);

#endif
