/* Which face of a model is nearest at each point of a grid, without perspective. */
#ifndef APP_BAKE_RASTER_H
#define APP_BAKE_RASTER_H

#include "bake/model.h"
#include "command_line.h"

/* Takes a point p to dot(p - centre, axis) for each axis. The picture runs from -1/2 to 1/2 along the first
 * two, between the middles of its outermost pixels. */
typedef struct projection {
    mote_vec3 centre, right, up, front;
} projection;

static inline mote_vec3 projected(const projection *view, mote_vec3 point)
{
    const mote_vec3 from = minus(point, view->centre);
    return vec3(dot(from, view->right), dot(from, view->up), dot(from, view->front));
}

typedef struct sample {
    float depth; /* along `front`; -INFINITY where there is nothing */
    uint32_t face;
} sample;

/* It starts as zeros. */
typedef struct raster {
    const model *shape;
    extent pixels, size; /* the second in samples */
    int fineness;        /* samples along a pixel's side */
    sample *samples;
    mote_vec3 *corners; /* in samples right and down, and depth */
} raster;

/* Reports a failure, after which it must still be freed. */
bool raster_create(raster *made, const model *shape, extent pixels, int fineness);
void raster_free(raster *old);

void raster_draw(raster *target, const projection *view);

/* From a projected point to samples right and down, and depth. */
static inline mote_vec3 raster_place(const raster *target, mote_vec3 point)
{
    const float fineness = (float)target->fineness;
    return vec3((0.5f + (0.5f + point.x) * (float)(target->pixels.width - 1)) * fineness,
                (0.5f + (0.5f - point.y) * (float)(target->pixels.height - 1)) * fineness, point.z);
}

static inline const sample *raster_at(const raster *target, int x, int y)
{
    return &target->samples[(size_t)y * (size_t)target->size.width + (size_t)x];
}

/* What a sample that has a face shows: its normal is on the eye's side, and its colour has the texture's. */
corner raster_surface(const raster *target, int x, int y);

#endif
