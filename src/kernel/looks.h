/* What the kernels of looks.inl take and give. */
#ifndef MOTE_KERNEL_LOOKS_H
#define MOTE_KERNEL_LOOKS_H

#include "billboard/facing.h"
#include "billboard/pose.h"
#include "kernel/kernels.h"

/* The rest of a sample's records. */
struct mote_shapes {
    uint32_t seed[BLOCK];    /* for `pose` to read, where the look needs one */
    uint32_t pose[2][BLOCK]; /* the two words of a mote_pose */
    float right[3][BLOCK], up[3][BLOCK];
};

/* How each particle becomes one quad. */
struct mote_quad_rule {
    mote_vec3 right, up; /* of every quad; along velocity, only of those that fly along the view */
    mote_vec2 pivot;
    bool along_velocity, orthographic;
    float handedness;
    mote_vec3 faced_eye, faced_forward;
    mote_vec3 eye, forward; /* that depth is measured by */
};

static inline bool rows_are_turned(const mote_columns *columns)
{
    return !column_is_zero(columns, COLUMN_ROTATION) || !column_is_zero(columns, COLUMN_SPIN);
}

#endif
