/* The terrain's height function: a frozen lake at height 0 among snowy hills, and a camp on its near shore. */
#ifndef APP_SHOWCASE_TERRAIN_H
#define APP_SHOWCASE_TERRAIN_H

#include "scene/vector_math.h"

#define CAMPFIRE_X 1.75f
#define CAMPFIRE_Z (-2.1f)
#define SNOWMAN_X 3.7f
#define SNOWMAN_Z (-3.3f)
#define SNOWMAN_HEIGHT 1.95f

/* The approximate signed distance to the shore, in metres; negative on the ice. */
float terrain_shore_distance(float x, float z);

/* The height of the snow, which continues below the ice. */
float terrain_height(float x, float z);

/* The point of the snow or the ice that one would stand on. */
mote_vec3 terrain_at(float x, float z);

/* Value noise from -1 to 1, on a lattice with a spacing of 1. */
float terrain_noise(uint32_t seed, float x, float z);

#endif
