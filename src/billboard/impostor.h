/* Impostors: a model's pictures from a hemisphere of directions, and the quad that shows the nearest of them.
 */
#ifndef MOTE_BILLBOARD_IMPOSTOR_H
#define MOTE_BILLBOARD_IMPOSTOR_H

#include "billboard/facing.h"

/* Where the model that a billboard stands for would be. */
typedef struct mote_body {
    mote_vec3 position;
    mote_vec3 axes[3]; /* as in mote_handed */
} mote_body;

/* `right` and `up` have length 1. */
static inline mote_body body_at(mote_vec3 position, mote_axes way, float handedness, mote_vec2 size,
                                bool mirrored)
{
    return (mote_body){position,
                       {vec_scale(way.right, mirrored ? -size.x : size.x), vec_scale(way.up, size.y),
                        vec_scale(vec_cross(way.right, way.up), handedness * size.x)}};
}

mote_body mote_body_of(const mote_facer *facer, const mote_stance *stance);

/* All of its record but the colour and the style. */
mote_record mote_impostor_quad(const mote_body *body, mote_vec2 pivot, int views, const mote_view *seen_by);

#endif
