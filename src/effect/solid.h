/* A collider, with its defaults settled and its extent measured. */
#ifndef MOTE_EFFECT_SOLID_H
#define MOTE_EFFECT_SOLID_H

#include "base/maths.h"

typedef struct mote_solid {
    mote_collider collider; /* its normal and rotation have length 1 */
    mote_axis up;
    float top; /* a height field's highest point, above its position */
} mote_solid;

/* `collider` is valid. Its heights are not copied. */
mote_solid mote_solid_from(const mote_collider *collider, mote_axis up);

#endif
