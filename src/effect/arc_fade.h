/* The fade at the two ends of a round mesh or a keyed ring. */
#ifndef MOTE_EFFECT_ARC_FADE_H
#define MOTE_EFFECT_ARC_FADE_H

#include "base/maths.h"

#include <mote/mesh.h>

/* At the share `u` of an arc of `degrees`. */
static inline float arc_opacity(const mote_look_mesh *def, float degrees, float u)
{
    const float from_start = degrees * u, to_end = degrees * (1 - u);
    return min_float(from_start < def->arc_fade[0] ? from_start / def->arc_fade[0] : 1,
                     to_end < def->arc_fade[1] ? to_end / def->arc_fade[1] : 1);
}

#endif
