#include "bake/sky.h"

#include <stdlib.h>

enum { SIDE = 256 };

bool sky_create(sky *made, const model *shape, mote_vec3 centre, float diameter, float strength)
{
    const float golden_angle = 137.50776f;
    made->strength = strength;
    made->texel = diameter / SIDE;
    for (int i = 0; strength > 0 && i < SKY_DIRECTIONS; i++) {
        const float height = ((float)i + 0.5f) / SKY_DIRECTIONS;
        const mote_vec3 up = {0, 1, 0}, right = turned(vec3(1, 0, 0), up, golden_angle * (float)i);
        const mote_vec3 front = moved(scaled(up, height), cross(right, up), sqrtf(1 - height * height));
        made->views[i] =
            (projection){centre, scaled(right, 1 / diameter), scaled(cross(front, right), 1 / diameter), front};
        raster *depths = &made->depths[i];
        if (!raster_create(depths, shape, (extent){SIDE, SIDE}, 1)) return false;
        raster_draw(depths, &made->views[i]);
        free(depths->corners);
        depths->corners = NULL;
    }
    return true;
}

void sky_free(sky *old)
{
    for (int i = 0; i < SKY_DIRECTIONS; i++) raster_free(&old->depths[i]);
}

float sky_shade(const sky *above, mote_vec3 point, mote_vec3 normal)
{
    if (above->strength == 0) return 1;
    /* Or a surface would shade itself. */
    point = moved(point, normal, 1.5f * above->texel);
    int open = 0;
    for (int i = 0; i < SKY_DIRECTIONS; i++) {
        const mote_vec3 at = raster_place(&above->depths[i], projected(&above->views[i], point));
        const int x = (int)SDL_clamp(at.x, 0, SIDE - 1), y = (int)SDL_clamp(at.y, 0, SIDE - 1);
        open += raster_at(&above->depths[i], x, y)->depth < at.z + above->texel;
    }
    /* A wall sees half, which so few directions may count as a little less. */
    return mix(1, fminf((float)open / (0.42f * SKY_DIRECTIONS), 1), above->strength);
}
