/* The lie of the land: a frozen lake at height 0 among snowy hills, and a camp on its near shore. */
#ifndef APP_SHOWCASE_LAND_H
#define APP_SHOWCASE_LAND_H

#include "vector.h"

#define CAMPFIRE_X 1.75f
#define CAMPFIRE_Z (-2.1f)
#define SNOWMAN_X 3.7f
#define SNOWMAN_Z (-3.3f)
#define SNOWMAN_HEIGHT 1.95f

/* Roughly the metres to the ice; negative on it. */
float land_shore_distance(float x, float z);

/* Of the snow, which goes on below the ice. */
float land_height(float x, float z);

/* The point of the snow or the ice that one would stand on. */
mote_vec3 land_at(float x, float z);

/* Smooth, from -1 to 1, with features 1 apart. */
float land_noise(uint32_t seed, float x, float z);

#endif
