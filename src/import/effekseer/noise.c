/* Perlin, "Improving Noise" (2002), and Bridson et al., "Curl-Noise for Procedural Fluid Flow" (2007). */
#include "import/effekseer/noise.h"

float mote_efk_random(uint32_t *state)
{
    *state = (*state * 1103515245u + 12345u) & INT32_MAX;
    return (float)(*state % 32767) / 32766;
}

efk_noise mote_efk_make_noise(uint32_t seed)
{
    efk_noise noise;
    for (int i = 0; i < 256; i++) noise.permutation[i] = (uint8_t)i;
    for (int i = 0; i < 256; i++) {
        const uint8_t other = (uint8_t)(mote_efk_random(&seed) * 255), held = noise.permutation[i];
        noise.permutation[i] = noise.permutation[other];
        noise.permutation[other] = held;
    }
    return noise;
}

/* The noise is the sum, over a cell's corners, of a ramp times a weight. */
double mote_efk_sample_noise(const efk_noise *noise, const double at[3], double sum[3])
{
    static const signed char slopes[16][3] = {
        {1, 1, 0}, {-1, 1, 0}, {1, -1, 0}, {-1, -1, 0}, {1, 0, 1}, {-1, 0, 1}, {1, 0, -1}, {-1, 0, -1},
        {0, 1, 1}, {0, -1, 1}, {0, 1, -1}, {0, -1, -1}, {1, 1, 0}, {0, -1, 1}, {-1, 1, 0}, {0, -1, -1}};
    int cell[3];
    double offset[3], fade[3], fade_slope[3], value = 0;
    for (int axis = 0; axis < 3; axis++) {
        const double t = offset[axis] = at[axis] - floor(at[axis]);
        cell[axis] = (int)fmod(floor(at[axis]), 256) + 256;
        fade[axis] = t * t * t * (t * (6 * t - 15) + 10);
        fade_slope[axis] = 30 * t * t * (t - 1) * (t - 1);
    }
    for (int corner = 0; corner < 8; corner++) {
        int hash = 0;
        for (int axis = 0; axis < 3; axis++)
            hash = noise->permutation[(hash + cell[axis] + (corner >> axis & 1)) % 256];
        const signed char *slope = slopes[hash % 16];
        double ramp = 0, weight[3];
        for (int axis = 0; axis < 3; axis++) {
            ramp += slope[axis] * (offset[axis] - (corner >> axis & 1));
            weight[axis] = corner >> axis & 1 ? fade[axis] : 1 - fade[axis];
        }
        for (int axis = 0; axis < 3; axis++)
            sum[axis] +=
                (slope[axis] * weight[axis] + ramp * (corner >> axis & 1 ? 1 : -1) * fade_slope[axis]) *
                weight[(axis + 1) % 3] * weight[(axis + 2) % 3];
        value += ramp * weight[0] * weight[1] * weight[2];
    }
    return value;
}

mote_vec3 mote_efk_curl_noise(const efk_noise *noise, mote_vec3 at)
{
    if (!vec_within_limit(at)) return (mote_vec3){0, 0, 0};
    /* The second octave has twice the frequency and half the height, so its slopes weigh the same. */
    double g[3] = {0, 0, 0};
    mote_efk_sample_noise(noise, (double[]){at.x, at.y, at.z}, g);
    mote_efk_sample_noise(noise, (double[]){2.0 * at.x, 2.0 * at.y, 2.0 * at.z}, g);
    return vec_scale((mote_vec3){(float)(g[1] - g[2]), (float)(g[2] - g[0]), (float)(g[0] - g[1])}, 0.5f);
}
