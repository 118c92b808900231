/* Ranges and colours, and writing them as the keys of an effect file. Each put leaves out a usual value. */
#ifndef APP_IMPORT_VALUES_H
#define APP_IMPORT_VALUES_H

#include "import/job.h"

/* ---- Ranges ---- */

static inline mote_range between(double a, double b)
{
    return (mote_range){fmin(a, b), fmax(a, b)};
}

static inline mote_range around(double middle, double variance)
{
    return between(middle - variance, middle + variance);
}

static inline double middle_of(mote_range range)
{
    return (range.min + range.max) / 2;
}

/* From the middle to either end. */
static inline double reach_of(mote_range range)
{
    return (range.max - range.min) / 2;
}

static inline mote_range times(mote_range range, double factor)
{
    return between(range.min * factor, range.max * factor);
}

static inline bool is_zero(mote_range range)
{
    return range.min == 0 && range.max == 0;
}

/* The range with the mean and the variance of a sum of two draws. */
static inline mote_range sum_of(mote_range a, mote_range b)
{
    return around(middle_of(a) + middle_of(b), hypot(reach_of(a), reach_of(b)));
}

static inline double within(double value, double least, double most)
{
    return fmin(fmax(value, least), most);
}

/* The range within the bounds that has the mean of a draw that is then clamped, and as near its variance as
 * fits. */
mote_range clamped(mote_range range, double least, double most);

/* What to scale a ring by, whose hole is this share of it, so that births even over its area lie as far out as
 * births even along its radius would. */
static inline double ring_fit(double hole)
{
    return sqrt((hole * hole + hole + 1) / 3 / ((hole * hole + 1) / 2));
}

/* ---- Keys ---- */

typedef struct rgba {
    double at[4];
} rgba;

static const rgba WHITE = {{1, 1, 1, 1}};

/* To six digits. */
json_t *number(double value);
json_t *vector_of(double x, double y, double z);
json_t *color_of(rgba color);

void put(json_t *object, const char *key, json_t *value);
void put_text(json_t *object, const char *key, const char *text);
void put_number(json_t *object, const char *key, double value, double usual);
void put_count(json_t *object, const char *key, double count);
void put_range(json_t *object, const char *key, mote_range range, double usual);
void put_vector(json_t *object, const char *key, double x, double y, double z);
void put_colors(json_t *object, const char *key, rgba a, rgba b);

/* The object under `key`, which is added if it is not there. One that stays empty is not written. */
json_t *part(json_t *object, const char *key);

/* Appends an object to the list under `key`. */
json_t *add_item(json_t *object, const char *key);

/* ---- Emitters ---- */

/* Its name is made unlike those before it. NULL past the limit. */
json_t *add_emitter(job *work, const char *name);

void add_burst(json_t *emitter, double count);

/* NULL if it has no strength. */
json_t *add_force(json_t *emitter, const char *type, mote_range strength);

/* A velocity in the XY plane, at degrees anticlockwise from +X. */
void put_fan(json_t *emitter, mote_range degrees, mote_range speed);

/* A rectangle in the XY plane, around the emitter. */
void put_rectangle(json_t *emitter, double half_width, double half_height);

#endif
