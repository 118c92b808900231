/* Samples values over a particle's life, with its fading in and out. */
#ifndef MOTE_IMPORT_EFFEKSEER_TIMELINE_H
#define MOTE_IMPORT_EFFEKSEER_TIMELINE_H

#include "import/effekseer/easing.h"
#include "import/effekseer/fcurve.h"
#include "import/effekseer/look.h"

/* Fills the look's `timeline`. */
void mote_efk_sample_life(efk_look *look);

/* For a setting that changes over life. Warns if the particles have no lifetime, so that it cannot. */
void mote_efk_expect_lifetime(const efk_look *look);

/* For a change that takes `frames`, however long the life is. Warns if lives differ enough for that to show. */
void mote_efk_expect_equal_lives(const efk_look *look, double frames);

/* The same for an F-curve, unless its times are percentages. */
void mote_efk_expect_equal_lives_for(const efk_look *look, const efk_fcurve *fcurve);

/* What an easing takes at one of the samples: the share of its life that the particle has lived. */
static inline double life_share(const efk_timeline *timeline, size_t sample)
{
    return clamp(timeline->age[sample] / timeline->life, 0, 1);
}

/* A random number that is eased from a start to an end, perhaps through a middle. */
typedef struct efk_eased {
    mote_range points[3];
    bool has_middle;
    efk_ease ease;
} efk_eased;

/* `axis` is "X" or "Y" for a part of a vector, and otherwise "". */
efk_eased mote_efk_read_eased(importer *imp, const element *from, const char *axis, double default_value);

static inline efk_eased constant_eased(mote_range value)
{
    return (efk_eased){{value, value, value}, false, {EFK_EASE_LINEAR, {1, 1}}};
}

/* The uniform range with the value's mean and variance, at the share `t` of the life. */
mote_range mote_efk_eased_at(const efk_eased *eased, double t);

#endif
