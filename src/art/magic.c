/* Pictures for spells: white, with their brightness in alpha. */
#include "art/field.h"

/* A drawn line with a faint glow, from the distance to it. */
static float stroke(float distance, float width)
{
    return art_over(art_ease(width + 0.005f, width - 0.003f, fabsf(distance)),
                    0.3f * art_bell(distance, 0.04f));
}

static float distance_to_line(float x, float y, float from_x, float from_y, float to_x, float to_y)
{
    float run = to_x - from_x, rise = to_y - from_y;
    float share = art_clamp(((x - from_x) * run + (y - from_y) * rise) / (run * run + rise * rise));
    return art_length(x - from_x - share * run, y - from_y - share * rise);
}

/* A made-up letter from -1 to 1 in y: a stave with slanting twigs. */
static float distance_to_letter(uint32_t seed, float x, float y)
{
    float distance = distance_to_line(x, y, 0, -1, 0, 1);
    for (int twig = 0; twig < 3; twig++) {
        uint32_t bits = art_hash(seed, twig);
        float root = (float)(bits % 3) - 1, side = bits & 16 ? 0.7f : -0.7f;
        float tip = bits % 3 == 1 ? (bits & 32 ? 0.7f : -0.7f) : 0.3f * root;
        distance = art_min(distance, distance_to_line(x, y, 0, root, side, tip));
    }
    return distance;
}

/* It repeats every sixth of a turn, so that one turning copy can fade into the next unseen. */
static art_texel runes_field(float x, float y)
{
    enum { LETTERS = 36, PETALS = 6 };
    const float band = 0.82f, letter_size = 0.05f, inner = 0.68f;
    float radius = art_length(x, y), angle = art_angle(x, y);
    if (radius >= 1) return art_white(0);
    float light = art_max(art_max(stroke(radius - 0.94f, 0.009f), stroke(radius - 0.715f, 0.006f)),
                          stroke(radius - inner, 0.002f));
    if (radius > inner) {
        int letter = art_floor(angle * LETTERS);
        float heading = ((float)letter + 0.5f) / LETTERS, across = y * art_cos(heading) - x * art_sin(heading);
        float distance = distance_to_letter(art_hash(41, letter % (LETTERS / PETALS)), across / letter_size,
                                            (radius - band) / letter_size);
        return art_white(art_max(light, stroke(distance * letter_size, 0.005f)));
    }
    for (int petal = 0; petal < PETALS; petal++) {
        float heading = (float)petal / PETALS, half = inner / 2;
        float distance = art_length(x - half * art_cos(heading), y - half * art_sin(heading)) - half;
        light = art_max(light, 0.8f * stroke(distance, 0.003f));
    }
    return art_white(light);
}
FIELD_PICTURE(runes, 512);

/* A ring of plasma: threads that wander about a circle, in a ragged haze. */
static art_texel corona_field(float x, float y)
{
    float radius = art_length(x, y), off = radius - 0.7f, light = 0;
    if (fabsf(off) >= 0.3f) return art_white(0);
    float angle = art_angle(x, y) + 0.5f * off, around_x = art_cos(angle), around_y = art_sin(angle);
    for (uint32_t thread = 0; thread < 3; thread++) {
        float wander = 0.09f * mote_art_fractal(42 + 4 * thread, 2.2f * around_x, 2.2f * around_y, 3);
        float strength = art_clamp(0.6f + mote_art_noise(60 + thread, 1.5f * around_x, 1.5f * around_y));
        light = art_over(light, strength / (1 + art_square((off - wander) / 0.011f)));
    }
    float tongues =
        art_clamp(0.45f + 0.7f * mote_art_fractal(64, (5 + 3 * off) * around_x, (5 + 3 * off) * around_y, 3));
    light = art_over(light, 0.6f * tongues * art_bell(off, 0.08f + 0.22f * tongues));
    return art_white(light * art_ease(0.3f, 0.2f, fabsf(off)));
}
FIELD_PICTURE(corona, 256);

static art_texel plus_field(float x, float y)
{
    float along = art_max(fabsf(x), fabsf(y)), across = art_min(fabsf(x), fabsf(y));
    float distance = art_length(art_max(along - 0.46f, 0), art_max(across - 0.1f, 0));
    return art_white(art_over(art_ease(0.1f, 0.04f, distance), 0.4f * art_bell(distance, 0.5f)));
}
FIELD_PICTURE(plus, 64);

static art_texel bulb_field(float x, float y)
{
    float radius = art_length(x, y);
    return art_white(
        art_over(art_bell(radius, 0.17f), 0.42f * art_bell(radius, 1) / (1 + art_square(radius / 0.33f))));
}
FIELD_PICTURE(bulb, 128);
