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

/* Where the pieces of strips meet. Each array has a cell before its first, and one after its last whole group.
 */
struct mote_joints {
    size_t count;
    float *position[3];
    float *edge[3]; /* from the strip's left to its right */
    float *width;
    float *along; /* from 0 at the image's top to 1 at its bottom */
    uint32_t *color;
    uint32_t *outside; /* a bit for each side of the frustum that its edge is beyond */
    bool *starts_line;
};

/* A length below this is none. */
#define UNSEEN 1e-12f

struct mote_strip_rule {
    mote_vec3 front; /* the way that the strips face, or with `to_eye` the point that they do */
    float handedness;
    bool to_eye;
};

static inline mote_vec3 joint_position(const mote_joints *joints, size_t at)
{
    return (mote_vec3){joints->position[0][at], joints->position[1][at], joints->position[2][at]};
}

static inline bool rows_are_turned(const mote_columns *columns)
{
    return !column_is_zero(columns, COLUMN_ROTATION) || !column_is_zero(columns, COLUMN_SPIN);
}

#endif
