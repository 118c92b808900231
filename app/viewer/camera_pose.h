/* A look-at camera, with orbit, mouse-look and translation. */
#ifndef APP_VIEWER_CAMERA_POSE_H
#define APP_VIEWER_CAMERA_POSE_H

#include "cli/common.h"
#include "scene/vector_math.h"

typedef struct camera_pose {
    mote_vec3 eye, target;
    mote_vec3 up; /* unit length */
    float fov;
} camera_pose;

mote_camera camera_from_pose(const camera_pose *from, extent size);

/* Unit vectors. */
mote_vec3 pose_forward(const camera_pose *from);
mote_vec3 pose_right(const camera_pose *from);

/* Both turn the view right and up by degrees, and stop short of the poles. An orbit moves the eye around the
 * target, and a look moves the target around the eye. */
void pose_orbit(camera_pose *pose, float yaw, float pitch);
void pose_look(camera_pose *pose, float yaw, float pitch);

void pose_translate(camera_pose *pose, mote_vec3 by);

#endif
