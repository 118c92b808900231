#include "sim/bounds.h"

/* A few roundings of a float. Within this share of a face, or of square to an axis, counts as exact. */
#define ROUNDING 1e-6

mote_box mote_box_in_frame(const mote_bounds *bounds, mote_frame frame)
{
    mote_box box = {.origin = frame.position, .axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    for (int axis = 0; axis < 3; axis++) {
        box.axes[axis] = quat_rotate(frame.rotation, box.axes[axis]);
        box.low[axis] = vec_axis(bounds->min, axis) * frame.scale;
        box.high[axis] = vec_axis(bounds->max, axis) * frame.scale;
    }
    return box;
}

/* Motion along one axis, from 0. */
typedef struct line {
    double speed, acceleration, drag;
} line;

/* The same motion seen from time `t`, by the closed form in kernel/motion.inl. Returns the distance covered. */
static double travel(line motion, double t, double *speed)
{
    double x = motion.drag * t, coast, fall;
    if (x < 1e-3) {
        fall = t * t * (0.5 - x / 6 * (1 - x / 4 * (1 - x / 5)));
        coast = t - fall * motion.drag;
    } else {
        coast = (1 - mote_decay(x)) / motion.drag;
        fall = (t - coast) / motion.drag;
    }
    *speed = motion.speed + (motion.acceleration - motion.drag * motion.speed) * coast;
    return motion.speed * coast + motion.acceleration * fall;
}

/* When it reaches `distance`, given that it runs one way between `early` and `late` and does so in between.
 * Newton's method, with a halving wherever that would leave the bracket. */
static double time_to(line motion, double distance, double way, double early, double late)
{
    double t = early;
    for (int round = 0; round < 100; round++) {
        double speed, short_by = distance - travel(motion, t, &speed);
        if (short_by == 0) break;
        *(short_by * way > 0 ? &early : &late) = t;
        double next = speed * way > 0 ? t + short_by / speed : late;
        if (fabs(next - t) < 1e-10) break;
        t = next > early && next < late ? next : (early + late) / 2;
    }
    return t;
}

/* `low` and `high` are the faces, seen from the start. */
static double exit_along(line motion, double low, double high, double horizon)
{
    if (motion.acceleration == 0 && motion.drag == 0)
        return motion.speed == 0 ? horizon : fmin(horizon, (motion.speed > 0 ? high : low) / motion.speed);

    /* The velocity changes sign at most once, so the path is at most two one-way legs. */
    double turn = 0;
    if (motion.speed * motion.acceleration < 0) {
        double undragged = -motion.speed / motion.acceleration, x = motion.drag * undragged;
        turn = fmin(horizon, x < 1e-6 ? undragged * (1 - x / 2) : mote_log(1 + x) / motion.drag);
    }
    const double times[3] = {0, turn, horizon};
    for (int leg = turn > 0 ? 0 : 1; leg < 2; leg++) {
        double speed, reached = travel(motion, times[leg + 1], &speed);
        if (reached > high) return time_to(motion, high, 1, times[leg], times[leg + 1]);
        if (reached < low) return time_to(motion, low, -1, times[leg], times[leg + 1]);
    }
    return horizon;
}

/* The sum of the magnitudes that went into a dot product, and so the scale of its rounding. */
static double weight_along(mote_vec3 v, mote_vec3 axis)
{
    bool aligned = fabsf(axis.x) + fabsf(axis.y) + fabsf(axis.z) == 1;
    return aligned ? fabsf(vec_dot(v, axis)) : fabsf(v.x) + fabsf(v.y) + fabsf(v.z);
}

static double rate_along(mote_vec3 v, mote_vec3 axis)
{
    double rate = vec_dot(v, axis);
    return fabs(rate) > ROUNDING * weight_along(v, axis) ? rate : 0;
}

double mote_box_exit(const mote_box *box, const mote_flight *flight, double horizon)
{
    mote_vec3 from_origin = vec_sub(flight->position, box->origin);
    for (int i = 0; i < 3; i++) {
        mote_vec3 axis = box->axes[i];
        double start = vec_dot(from_origin, axis), low = box->low[i] - start, high = box->high[i] - start;
        double slack = ROUNDING * (weight_along(flight->position, axis) + weight_along(from_origin, axis));
        if (!(low <= slack && high >= -slack)) return -1;
        line motion = {rate_along(flight->velocity, axis), rate_along(flight->acceleration, axis),
                       flight->drag};
        horizon = exit_along(motion, fmin(low, 0), fmax(high, 0), horizon);
    }
    return horizon;
}
