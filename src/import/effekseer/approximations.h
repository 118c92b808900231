/* Warnings for features that are kept, but look a little different. Many nodes share each, so an effect gets
 * one warning of each kind, which names the nodes. */
#ifndef MOTE_IMPORT_EFFEKSEER_APPROXIMATIONS_H
#define MOTE_IMPORT_EFFEKSEER_APPROXIMATIONS_H

#include "import/effekseer/node.h"

typedef enum efk_approximation {
    EFK_TURBULENCE_PATTERN,
    EFK_FALLOFF_OF_CURRENT,
    EFK_FRAMES_AS_SHARES,
    EFK_MEAN_LIFE,
    EFK_LONGEST_CHILD,
    EFK_POPULATION,
    EFK_SAMPLED_SURFACE,
    EFK_RING_SHAPES,
    EFK_STEADY_HUE,
    EFK_MEAN_CUTOFF,
    EFK_SMOOTH_FILTER,
    EFK_SMALLER_TEXTURE,
    EFK_STILL_MASK,
    EFK_DEPTH_OFFSET,
    EFK_DISTORTION_ORDER,
    EFK_APPROXIMATION_COUNT
} efk_approximation;

/* Notes it for the node that is the importer's `subject`. */
void mote_efk_approximate(importer *imp, efk_approximation kind);

/* Once all the nodes are converted. */
void mote_efk_warn_of_approximations(importer *imp);

/* Whether it shows that something which takes `frames` is stretched as the random `life` is about its mean: by
 * a fifth, and by three frames. */
static inline bool stretch_shows(mote_range life, double frames)
{
    const double share = life.max < HUGE_VAL && life.max > 0 ? half_width(life) / range_mean(life) : 0;
    return share >= 0.2 && share * fmin(frames, range_mean(life)) >= 3;
}

#endif
