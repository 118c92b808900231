#include "art/brush.h"

/* The height at (x, y) of a random slope through a corner of the lattice. */
static inline float corner_slope(uint32_t corner, float x, float y)
{
    uint32_t bits = (corner ^ (corner >> 15)) * 0x846ca68bu;
    return ((float)(bits >> 24) - 127.5f) * x + ((float)((bits >> 16) & 255) - 127.5f) * y;
}

float mote_art_noise(uint32_t seed, float x, float y)
{
    const uint32_t right = 0x9e3779b1u, up = 0x85ebca77u;
    int column = art_floor(x), row = art_floor(y);
    uint32_t corner = seed * 0x27d4eb2fu + (uint32_t)column * right + (uint32_t)row * up;
    x -= (float)column;
    y -= (float)row;
    float across = x * x * (3 - 2 * x);
    float below = art_mix(corner_slope(corner, x, y), corner_slope(corner + right, x - 1, y), across);
    float above =
        art_mix(corner_slope(corner + up, x, y - 1), corner_slope(corner + right + up, x - 1, y - 1), across);
    return art_mix(below, above, y * y * (3 - 2 * y)) * (1.0f / 72);
}

float mote_art_fractal(uint32_t seed, float x, float y, int octaves)
{
    float sum = 0, strength = 0.7f;
    for (int octave = 0; octave < octaves; octave++) {
        sum += strength * mote_art_noise(seed + (uint32_t)octave, x, y);
        /* Turned as well as doubled, so that the lattices do not line up. */
        float turned = 1.6f * x - 1.2f * y + 0.37f;
        y = 1.2f * x + 1.6f * y + 0.61f;
        x = turned;
        strength *= 0.5f;
    }
    return sum;
}
