/* Writes Effekseer's easings, F-curves and rates of change as an emitter's animations. */
#ifndef MOTE_IMPORT_EFFEKSEER_ANIMATION_H
#define MOTE_IMPORT_EFFEKSEER_ANIMATION_H

#include "import/effekseer/values.h"

/* A position, a rotation or a scale. */
typedef struct efk_property {
    efk_node *node;
    const char *type; /* of its animations */
    double factor;    /* from Effekseer's values to Mote's */
    bool is_scale;    /* it is 1 by default, and its animations multiply */
    bool is_single;   /* one number serves all three axes */
    bool changes;     /* set once it has an animation that is not constant */
    unsigned begun;   /* a bit for each axis that has an animation */
} efk_property;

enum { ALL_AXES = 7 };

/* One term of the property's sum, on some of its axes. */
typedef struct efk_term {
    efk_box from, to;
    unsigned axes;
    bool uniform;  /* one random number serves those axes */
    double frames; /* 0 for the whole lifetime */
} efk_term;

/* Appends an animation, for the caller to give its pace. */
json_t *mote_efk_append_term(efk_property *property, efk_term term);

/* Appends a value that differs between particles, but never changes. */
void mote_efk_append_constant(efk_property *property, efk_box value, unsigned axes);

/* Each of these animates the axes that change. It returns the rest of the value, for the emitter's plain keys:
 * an addend, or a scale's factor. `from` holds Start and End, or Keys. */
efk_box mote_efk_animate_easing(efk_property *property, const element *from);
efk_box mote_efk_animate_fcurves(efk_property *property, const element *from);

/* The rates are for each frame. */
efk_box mote_efk_animate_rates(efk_property *property, efk_box start, efk_box velocity, efk_box acceleration);

/* Animates one axis by a function of the age, which is sampled over `frames`, or with 0 over the life. With
 * `loops` it is sampled from the age `start`, a multiple of that. Returns the rest of the value, as above. */
typedef double efk_function(const void *context, int axis, double age);
double mote_efk_animate_samples(efk_property *property, int axis, efk_function *function, const void *context,
                                double start, double frames, bool loops);

/* The frames that an animation must cover, if it changes by up to `velocity` and `acceleration`. */
double mote_efk_animation_span(const efk_node *node, double velocity, double acceleration);

/* Reads a random vector, or a single number for all three axes. */
efk_box mote_efk_read_property(const efk_property *property, const element *from, const char *path,
                               double default_value);

#endif
