/* Builds an effect file as JSON. A mote_put_ function leaves out a key that has its default value. */
#ifndef MOTE_IMPORT_EFFECT_JSON_H
#define MOTE_IMPORT_EFFECT_JSON_H

#include "import/importer.h"

/* ---- Ranges ---- */

static inline mote_range range_of(double a, double b)
{
    return (mote_range){fmin(a, b), fmax(a, b)};
}

static inline mote_range range_around(double middle, double variance)
{
    return range_of(middle - variance, middle + variance);
}

static inline double range_mean(mote_range range)
{
    return (range.min + range.max) / 2;
}

/* From the middle to either end. */
static inline double half_width(mote_range range)
{
    return (range.max - range.min) / 2;
}

static inline mote_range range_scale(mote_range range, double factor)
{
    return range_of(range.min * factor, range.max * factor);
}

static inline bool is_zero(mote_range range)
{
    return range.min == 0 && range.max == 0;
}

/* The uniform range with the same mean and variance as the sum of two uniform values. */
static inline mote_range range_sum(mote_range a, mote_range b)
{
    return range_around(range_mean(a) + range_mean(b), hypot(half_width(a), half_width(b)));
}

static inline double clamp(double value, double min, double max)
{
    return fmin(fmax(value, min), max);
}

/* The uniform range within the bounds that has the same mean as a value from `range` once clamped, and as near
 * its variance as fits. */
mote_range mote_clamp_range(mote_range range, double min, double max);

/* The scale at which a ring sampled uniformly by area has the same RMS radius as one sampled uniformly by
 * radius. `hole` is the inner radius over the outer. */
static inline double ring_scale(double hole)
{
    return sqrt((hole * hole + hole + 1) / 3 / ((hole * hole + 1) / 2));
}

/* ---- Keys ---- */

typedef struct color4 {
    double at[4];
} color4;

static const color4 WHITE = {{1, 1, 1, 1}};

/* Rounded to six significant digits. */
json_t *mote_new_number(double value);
json_t *mote_new_pair(double first, double second);
json_t *mote_new_vector(double x, double y, double z);
json_t *mote_new_color(color4 color);

/* A curve that is 1 until `t`, and 0 after it. */
json_t *mote_new_cutoff_curve(double t);

void mote_put(json_t *object, const char *key, json_t *value);
void mote_put_string(json_t *object, const char *key, const char *text);
void mote_put_number(json_t *object, const char *key, double value, double default_value);
void mote_put_count(json_t *object, const char *key, double count);
void mote_put_range(json_t *object, const char *key, mote_range range, double default_value);
void mote_put_vector(json_t *object, const char *key, double x, double y, double z);
void mote_put_colors(json_t *object, const char *key, color4 a, color4 b);

/* The number under `key`, or the upper end of a range. 0 if there is none. */
double mote_number_at(const json_t *object, const char *key);

/* The object under `key`, which is added if it is not there. One that stays empty is not written. */
json_t *mote_ensure_object(json_t *object, const char *key);

/* Appends an object to the list under `key`. */
json_t *mote_append_object(json_t *object, const char *key);

/* ---- Emitters ---- */

/* `name`, with a number after it if an emitter has it already. */
const char *mote_unique_emitter_name(importer *imp, const char *name);

/* Appends an emitter, with its name made unique. NULL past the limit. */
json_t *mote_append_emitter(importer *imp, const char *name);

/* Moves the emitter's colliders by `sign` times the position of `by`. */
void mote_shift_colliders(json_t *emitter, const json_t *by, double sign);

/* Appends a force, or returns NULL if its strength is 0. */
json_t *mote_append_force(json_t *emitter, const char *type, mote_range strength);

/* A velocity in the XY plane, at degrees anticlockwise from +X. */
void mote_put_velocity_2d(json_t *emitter, mote_range degrees, mote_range speed);

/* A spawn shape: a rectangle in the XY plane, around the emitter. */
void mote_put_rectangle(json_t *emitter, double half_x, double half_y);

/* ---- Finishing ---- */

/* The text, with each list or object that fits on one line, and no empty objects (pretty_print.c). */
const char *mote_pretty_print(importer *imp, json_t *root);

#endif
