/* Refuses an emitter that is sure to have more particles than one can hold. Each estimate errs on the low side.
 */
#include "effect/format_rows.h"

/* The area under the curve from 0 to `t`. It has keys. */
static double area_until(mote_curve curve, double t)
{
    double area = 0, from = 0, level = (double)curve.keys[0].value;
    for (size_t i = 0; i < curve.count && from < t; i++) {
        double next = (double)curve.keys[i].t, value = (double)curve.keys[i].value;
        if (next > t) {
            value = level + (value - level) * (t - from) / (next - from);
            next = t;
        }
        area += (next - from) * (level + value) / 2;
        from = next;
        level = value;
    }
    return area + (t - from) * level;
}

/* The greatest area under a part of the curve that is `width` wide, and has a key at its start, middle or end.
 */
static double fullest_part(mote_curve curve, double width)
{
    double most = 0;
    for (size_t i = 0; i < curve.count; i++) {
        for (int halves = 0; halves <= 2; halves++) {
            double from = fmax(0, fmin((double)curve.keys[i].t - width * halves / 2, 1 - width));
            most = fmax(most, area_until(curve, from + width) - area_until(curve, from));
        }
    }
    return most;
}

static double stream_crowd(const mote_emitter_def *def)
{
    double span = (def->lifetime.min + def->lifetime.max) / 2;
    if (!def->loop && def->duration < span) span = def->duration;
    /* An endless stream of immortal particles fills any cap in the end, so it is judged by its first second. */
    if (span == MOTE_FOREVER) span = 1;
    mote_curve curve = def->rate_over_time;
    if (curve.count == 0) return def->rate * span;
    double loops = span / def->duration, whole = floor(loops);
    return def->rate * def->duration * (whole * area_until(curve, 1) + fullest_part(curve, loops - whole));
}

/* Of one burst with its repeats, those still alive one shortest life after `from`, which is not after its
 * start. */
static double burst_births(const mote_emitter_def *def, mote_burst burst, double from)
{
    double span = fmin(from + def->lifetime.min, def->duration) - burst.time;
    if (span <= 0) return 0;
    if (burst.repeats == 0) return burst.count;
    /* The margin keeps rounding from counting a repeat at the span's very end. */
    return burst.count * fmin(burst.repeats + 1, ceil(span / burst.interval * (1 - 1e-9)));
}

static double burst_crowd(const mote_emitter_def *def)
{
    double first = MOTE_FOREVER, together = 0, alone = 0;
    for (size_t i = 0; i < def->burst_count; i++) first = fmin(first, def->bursts[i].time);
    for (size_t i = 0; i < def->burst_count; i++) {
        together += burst_births(def, def->bursts[i], first);
        alone = fmax(alone, burst_births(def, def->bursts[i], def->bursts[i].time));
    }
    return fmax(together, alone);
}

/* Whether anything but the schedule and age decides how many there are. */
static bool may_be_fewer(const mote_emitter_def *def)
{
    for (size_t i = 0; i < def->binding_count; i++) {
        mote_property scales = def->bindings[i].scales;
        if (scales == MOTE_PROPERTY_RATE || scales == MOTE_PROPERTY_LIFETIME) return true;
    }
    return def->bounds.outside == MOTE_OUTSIDE_KILL || def->collision.response == MOTE_RESPONSE_DIE ||
           def->spawn || def->update;
}

/* A slip of a few zeros would otherwise take a gigabyte. An emitter with a cap of its own means it. */
bool mote_check_crowd(const mote_emitter_def *def, const mote_path *path, mote_error *error)
{
    if (def->max_particles < MOTE_MAX_PARTICLES || may_be_fewer(def)) return true;
    double crowd = fmax(stream_crowd(def), burst_crowd(def));
    return crowd <= MOTE_MAX_PARTICLES ||
           FAIL_AT(error, MOTE_ERROR_LIMIT, path,
                   "would have %.0f particles alive at once, and the limit is %d; "
                   "emit fewer, or set a lower \"max_particles\"",
                   crowd, MOTE_MAX_PARTICLES);
}
