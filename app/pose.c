#include "pose.h"

static const float STEEPEST_DEGREES = 89;

mote_camera pose_camera(const pose *from, extent size)
{
    return mote_camera_look_at_up(from->eye, from->target, from->up, from->fov, size.width, size.height);
}

/* The rows of the view matrix are the camera's axes, which Mote keeps well defined even at the poles. */
static mote_vec3 view_axis(const pose *from, int row)
{
    mote_camera camera = pose_camera(from, (extent){1, 1});
    return vec3(camera.view[row], camera.view[row + 4], camera.view[row + 8]);
}

mote_vec3 pose_forward(const pose *from)
{
    return scaled(view_axis(from, 2), -1);
}

mote_vec3 pose_right(const pose *from)
{
    return view_axis(from, 0);
}

/* The way from the eye to the target after a turn. */
static mote_vec3 turned_gaze(const pose *from, float rightward, float upward)
{
    float pitch = asinf(clamp(dot(pose_forward(from), from->up), -1, 1)) / radians(1);
    float rise = clamp(pitch + upward, -STEEPEST_DEGREES, STEEPEST_DEGREES) - pitch;
    return turned(turned(minus(from->target, from->eye), pose_right(from), rise), from->up, -rightward);
}

void pose_orbit(pose *moving, float rightward, float upward)
{
    moving->eye = minus(moving->target, turned_gaze(moving, rightward, upward));
}

void pose_look(pose *moving, float rightward, float upward)
{
    moving->target = plus(moving->eye, turned_gaze(moving, rightward, upward));
}

void pose_shift(pose *moving, mote_vec3 by)
{
    moving->eye = plus(moving->eye, by);
    moving->target = plus(moving->target, by);
}
