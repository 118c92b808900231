/* Lines of points on their way to becoming strips of quads that share their edges. Several lines are gathered,
 * so that a kernel can mitre them all at once. */
#ifndef MOTE_DRAW_JOINTS_H
#define MOTE_DRAW_JOINTS_H

#include "draw/draft.h"
#include "kernel/looks.h"

/* Empty, with room for `capacity` in the draft's scratch. */
bool mote_joints_open(mote_joints *joints, mote_draft *draft, size_t capacity);

/* A line runs from its image's bottom to its top. A joint that repeats the one before it is dropped. */
FORCE_INLINE void joints_add(mote_joints *joints, bool starts_line, mote_vec3 position, float width,
                             float along, uint32_t color)
{
    size_t at = joints->count;
    if (!starts_line) {
        /* A piece that is this short beside its width, or its distance from the origin, has no direction to
         * trust. */
        float least = width * 1e-3f + (fabsf(position.x) + fabsf(position.y) + fabsf(position.z)) * 1e-6f;
        mote_vec3 step = vec_sub(position, joint_position(joints, at - 1));
        if (!(vec_dot(step, step) > least * least)) return;
    }
    for (int axis = 0; axis < 3; axis++) joints->position[axis][at] = vec_axis(position, axis);
    joints->width[at] = width;
    joints->along[at] = along;
    joints->color[at] = color;
    joints->starts_line[at] = starts_line;
    joints->count = at + 1;
}

/* Writes a record for each piece that is in view, and empties the joints. The strips lie square to `normal`, or
 * face the eye if that is zero. */
bool mote_joints_write(mote_joints *joints, mote_draft *draft, const mote_facer *facer, mote_vec3 normal);

#endif
