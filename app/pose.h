/* Where a camera stands, and the ways of moving it. */
#ifndef APP_POSE_H
#define APP_POSE_H

#include "command_line.h"
#include "vector.h"

typedef struct pose {
    mote_vec3 eye, target;
    mote_vec3 up; /* of length 1 */
    float fov;
} pose;

mote_camera pose_camera(const pose *from, extent size);

/* Of length 1. */
mote_vec3 pose_forward(const pose *from);
mote_vec3 pose_right(const pose *from);

/* Both turn the view rightward and upward by degrees, and stop short of the poles. An orbit moves the eye
 * around the target, and a look moves the target around the eye. */
void pose_orbit(pose *moving, float rightward, float upward);
void pose_look(pose *moving, float rightward, float upward);

void pose_shift(pose *moving, mote_vec3 by);

#endif
