#include "scene/preview_motion.h"

#include "scene/layout.h"
#include "scene/vector_math.h"

static const float SWING_DEGREES = 80, SWING_SECONDS = 0.3f, SWING_INTERVAL = 0.75f;
static const float CIRCLE_RADIUS = 1.5f, CIRCLE_SECONDS = 3;

float preview_swing_progress(double seconds)
{
    const float time = (float)fmod(seconds, 2 * SWING_INTERVAL);
    return smoothstep(0, SWING_SECONDS, time) - smoothstep(0, SWING_SECONDS, time - SWING_INTERVAL);
}

/* From left to right. The axis leans, so that a blade along any of the effect's axes moves. */
static mote_quat swing_at(mote_axis up, double seconds)
{
    return mote_quat_turn(from_y_up(up, vec3(0, -0.5f, 1)),
                          mix(SWING_DEGREES, -SWING_DEGREES, preview_swing_progress(seconds)));
}

mote_transform preview_motion_at(mote_preview_motion motion, mote_axis up, double seconds)
{
    mote_transform transform = mote_transform_at(vec3(0, 0, 0));
    if (motion == MOTE_MOTION_SWING) transform.rotation = swing_at(up, seconds);
    if (motion == MOTE_MOTION_CIRCLE) {
        const float degrees = 360 * (float)fmod(seconds / CIRCLE_SECONDS, 1);
        const mote_vec3 vertical = from_y_up(up, vec3(0, 1, 0)),
                        front = from_y_up(up, vec3(0, 0, CIRCLE_RADIUS));
        transform = mote_transform_at(vec_rotate(front, vertical, degrees));
        transform.rotation = mote_quat_turn(vertical, degrees);
    }
    return transform;
}
