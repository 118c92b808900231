/* The random numbers and the noise behind procedural models and turbulence. They give Effekseer's values, so
 * that a model has the very bumps that its author chose. */
#ifndef MOTE_IMPORT_EFFEKSEER_NOISE_H
#define MOTE_IMPORT_EFFEKSEER_NOISE_H

#include "base/maths.h"

/* From 0 to 1, by the linear congruential generator of the C standard's example. */
float mote_efk_random(uint32_t *state);

typedef struct efk_noise {
    uint8_t permutation[256];
} efk_noise;

efk_noise mote_efk_make_noise(uint32_t seed);

/* The curl of a field with the same two octaves of Perlin noise in all three components. */
mote_vec3 mote_efk_curl_noise(const efk_noise *noise, mote_vec3 at);

/* One octave's value. Its gradient is added to `sum`. */
double mote_efk_sample_noise(const efk_noise *noise, const double at[3], double sum[3]);

#endif
