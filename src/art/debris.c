/* Solid things that lie in a fire or fly out of a blast. */
#include "art/field.h"

enum { FACETS = 22 };

/* A ball with flat pieces knocked off it. Each texel shows the lowest of their planes. */
static art_texel stone_field(float x, float y)
{
    float grain = mote_art_fractal(51, 7 * x, 7 * y, 3), height = 1, light = 0, next = 1, next_light = 0;
    for (int i = 0; i < FACETS; i++) {
        float lean = sqrtf(((float)i + 0.5f) / FACETS) * 0.99f, upright = sqrtf(1 - lean * lean);
        float heading = ART_GOLDEN_TURN * (float)i + art_pick(52, i, -0.05f, 0.05f);
        float across = lean * art_cos(heading), up = lean * art_sin(heading);
        float plane = (art_pick(53, i, 0.68f, 0.8f) + 0.015f * grain - across * x - up * y) / upright;
        float lit = 0.55f + 0.36f * up - 0.1f * across + 0.16f * upright;
        if (plane < height) {
            next = height, next_light = light;
            height = plane, light = lit;
        } else if (plane < next) {
            next = plane, next_light = lit;
        }
    }
    float worn = 0.5f * art_ease(0.09f, 0, next - height);
    return (art_texel){art_mix(light, next_light, worn) + 0.08f * y + 0.11f * grain,
                       art_ease(0, 0.08f, height) * art_ease(0.97f, 0.93f, art_length(x, y))};
}
FIELD_PICTURE(stone, 128);

/* Upright, with bark at its foot and charred toward its top. */
static art_texel log_field(float x, float y)
{
    float girth = 0.8f - 0.14f * art_ease(0, 1, y) + 0.07f * mote_art_fractal(55, x, 4 * y, 3);
    float across = x / girth, round = sqrtf(art_max(1 - across * across, 0));
    float wrapped = across * (1.4f - 0.4f * round);
    float furrows = fabsf(mote_art_fractal(56, 3.2f * wrapped, 3 * y, 3));
    float checks = fabsf(mote_art_noise(57, 1.6f * wrapped, 13 * y));
    float charred = art_ease(-0.5f, 0.6f, y + 0.3f * mote_art_noise(58, 2 * x, 3 * y));
    float bark = 0.5f + 0.5f * art_ease(0, 0.35f, furrows) + 0.14f * mote_art_noise(59, 9 * wrapped, 30 * y);
    float coal = 0.12f + 0.3f * art_ease(0, 0.25f, art_min(furrows, checks));
    return (art_texel){art_mix(bark, coal, charred) * (0.3f + 0.7f * round),
                       art_ease(1, 0.93f, fabsf(across)) *
                           art_ease(0, -0.02f, fabsf(y) - 0.88f - 0.09f * round)};
}
FIELD_PICTURE(log, 128);
