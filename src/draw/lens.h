/* All that drawing needs to know of a camera. */
#ifndef MOTE_DRAW_LENS_H
#define MOTE_DRAW_LENS_H

#include "kernel/kernels.h"

#include <mote/draw.h>

typedef struct mote_lens {
    mote_view view;
    mote_frustum frustum;
    bool y_down;          /* a 2D camera whose Y points down the screen, so things stand toward -Y */
    double unproject[16]; /* from clip space */
} mote_lens;

/* Fails, naming the cause, for a camera that cannot be drawn from. */
bool mote_lens_make(mote_lens *lens, const mote_camera *camera, mote_error *error);

static inline float height_over(mote_half_space side, mote_vec3 point)
{
    return vec_dot(side.normal, point) + side.offset;
}

static inline bool frustum_touches(const mote_frustum *frustum, mote_vec3 centre, float radius)
{
    for (int i = 0; i < frustum->side_count; i++)
        if (height_over(frustum->sides[i], centre) + radius < 0) return false;
    return true;
}

#endif
