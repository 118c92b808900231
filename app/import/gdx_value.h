/* Recasting libGDX's values, which mix two draws, as Mote's: one draw times a curve. */
#ifndef APP_IMPORT_GDX_VALUE_H
#define APP_IMPORT_GDX_VALUE_H

#include "import/curve.h"
#include "import/gdx_file.h"

/* Where `t` falls on the timeline: `share` of the way from one key to the next. */
typedef struct gdx_place {
    size_t key, next;
    double share;
} gdx_place;

gdx_place gdx_find(const gdx_value *value, double t);
double gdx_scaling(const gdx_value *value, double t);

/* The range with the value's mean and variance at `t`, and over all of t. */
mote_range gdx_at(const gdx_value *value, double t);
mote_range gdx_overall(const gdx_value *value);

/* For each particle, it stays as it starts. */
bool gdx_is_level(const gdx_value *value);

/* Its scaling is one straight line from t = 0 to 1. */
bool gdx_is_straight(const gdx_value *value);

/* offset + factor * scaling(t). */
void gdx_curve(const gdx_value *value, double offset, double factor, curve *to);

typedef struct product {
    mote_range draw;
    curve over_time;
    bool exact; /* else only its mean is */
} product;

void gdx_product(const gdx_value *value, product *to);

#endif
