/* Water: falling, landing and hanging in the air. */
#include "art/field.h"

static art_texel cascade_field(float x, float y)
{
    /* Ropes of water, long down the picture, that fray into froth. */
    float sway = x + 0.05f * mote_art_noise(31, 3 * x, 2.5f * y);
    float ropes = mote_art_fractal(32, 6 * sway, 0.9f * y, 3);
    float froth = mote_art_fractal(33, 24 * sway, 13 * y, 2);
    float body = art_ease(1, 0.25f, fabsf(x)) * art_ease(1, 0.2f, fabsf(y));
    return art_white(art_ease(0.15f, 1.25f, body * (0.68f + 0.75f * ropes + 0.3f * froth)));
}
FIELD_PICTURE(cascade, 256);

static art_texel ripple_field(float x, float y)
{
    float radius = art_length(x, y);
    return art_white(art_bell(radius - 0.89f, 0.09f) + 0.55f * art_bell(radius - 0.66f, 0.08f) +
                     0.25f * art_bell(radius - 0.43f, 0.07f));
}
FIELD_PICTURE(ripple, 128);

/* A drop's splash from the side: a flaring wall, whose rim breaks into jets with a bead above each. */
static art_texel crown_field(float x, float y)
{
    enum { JETS = 7 };
    float up = y + 0.9f, across = x / (0.36f + 0.26f * up * up + 0.08f * up);
    float jets = 0, beads = 0;
    for (int i = 0; i < JETS; i++) {
        float lean = (2 * ((float)i + art_pick(34, i, 0.25f, 0.75f)) / JETS - 1) * 0.95f;
        float reach = art_pick(35, i, 0.75f, 1.15f) - 0.25f * lean * lean,
              top = reach + art_pick(36, i, 0.1f, 0.4f);
        jets = art_max(jets, art_bell(across - lean, 0.22f - 0.12f * up) * art_ease(reach, 0.6f * reach, up));
        beads = art_max(beads, art_bell(art_length(x - lean * (0.36f + 0.3f * top), up - top), 0.11f));
    }
    float wall =
        art_ease(1.05f, 0.85f, fabsf(across)) * art_ease(0.6f, 0.2f, up) * (0.3f + 0.5f * across * across);
    return art_white(
        art_over(art_over(0.8f * jets * art_ease(0, 0.5f, up), wall) * art_ease(-0.08f, 0.1f, up), beads));
}
FIELD_PICTURE(crown, 64);

static art_texel mist_field(float x, float y)
{
    float curl = 0.35f * mote_art_noise(37, 1.7f * x, 1.7f * y);
    float wisps = mote_art_fractal(38, 2.1f * x + curl, 2.6f * y - curl, 4);
    return art_white(art_ease(1, 0.1f, art_length(x, y)) * art_clamp(0.55f + 0.6f * wisps));
}
FIELD_PICTURE(mist, 128);
