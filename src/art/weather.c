/* What falls from the sky: snow, rain and leaves. */
#include "art/field.h"

static const float sin_60 = 0.8660254f;

/* The distance to a twig of ice that leaves the arm at `start` and leans 60 degrees from it. */
static float distance_to_barb(float along, float across, float start, float length)
{
    along -= start;
    float reach = art_min(art_max(0.5f * along + sin_60 * across, 0), length);
    return art_length(along - 0.5f * reach, across - sin_60 * reach);
}

static art_texel flake_field(float x, float y)
{
    /* Mirrors fold the plane onto one side of the arm that points up. */
    float along = fabsf(y), across = fabsf(x);
    float beyond = art_max(sin_60 * across - 0.5f * along, 0);
    along += beyond;
    across = fabsf(across - 2 * sin_60 * beyond);

    float arm = art_length(art_max(along - 0.88f, 0), across) - 0.05f + 0.025f * along;
    float barbs =
        art_min(distance_to_barb(along, across, 0.3f, 0.17f), distance_to_barb(along, across, 0.48f, 0.25f));
    barbs = art_min(barbs, distance_to_barb(along, across, 0.68f, 0.15f)) - 0.028f;
    float plate = sin_60 * along + 0.5f * across - 0.2f;
    float crystal = art_ease(0.025f, -0.02f, art_min(art_min(arm, barbs), plate));
    /* The haze is what is left of it at a few pixels. */
    return art_white(art_over(crystal, 0.75f * art_bell(art_length(x, y), 1)));
}
FIELD_PICTURE(flake, 128);

static art_texel streak_field(float x, float y)
{
    /* The head is at the top, which leads when a quad faces along its velocity. */
    float body = art_ease(-1, 0.6f, y) * art_ease(1, 0.75f, y);
    return art_white(art_bell(x, 0.16f + 0.12f * body) * body);
}
FIELD_PICTURE(streak, 64);

/* At most one droplet in each cell of a grid, thinning out and shrinking away from the centre. */
static float droplets(uint32_t seed, float x, float y, float cells)
{
    int column = art_floor(x * cells), row = art_floor(y * cells);
    uint32_t drop = art_hash(art_hash(seed, column), row);
    float centre_x = ((float)column + art_pick(drop, 0, 0.3f, 0.7f)) / cells;
    float centre_y = ((float)row + art_pick(drop, 1, 0.3f, 0.7f)) / cells;
    float out = art_length(centre_x, centre_y);
    if (out > art_pick(drop, 2, 0.3f, 0.92f)) return 0;
    float radius = art_pick(drop, 3, 0.16f, 0.3f) / cells;
    /* Each is drawn out along its flight. */
    float along = ((x - centre_x) * centre_x + (y - centre_y) * centre_y) / out;
    float across = ((x - centre_x) * centre_y - (y - centre_y) * centre_x) / out;
    return art_ease(radius, radius - 0.028f, art_length(along, 1.35f * across));
}

static art_texel splash_field(float x, float y)
{
    float radius = art_length(x, y);
    if (radius >= 1) return art_white(0);
    float jets = mote_art_noise(2, 3.1f * x / (radius + 0.12f), 3.1f * y / (radius + 0.12f));
    float froth = radius - 0.25f * jets < 0.7f ? mote_art_fractal(4, 9 * x, 9 * y, 2) : 0;
    float foam = art_ease(0.6f, 0.1f, radius - 0.25f * jets - 0.2f * froth) * (0.7f + 0.4f * froth);
    float spray = art_max(art_max(droplets(1, x, y, 4.5f), droplets(2, x, y, 7)), droplets(3, x, y, 11));
    return art_white(art_over(art_clamp(foam), spray) * art_ease(1, 0.94f, radius));
}
FIELD_PICTURE(splash, 128);

static art_texel leaf_field(float x, float y)
{
    float side = x - 0.09f * (y * y - 0.3f), off = fabsf(side);
    float t = art_clamp((y + 0.68f) / 1.64f); /* from the blade's base to its tip */
    /* Veins sweep up from the midrib, staggered on the two sides, and each ends in a tooth. */
    float sweep = 4.2f * (y - off * (0.7f + 0.5f * off)) + (side < 0 ? 0.4f : 0);
    float between = sweep - (float)art_floor(sweep);
    float width = 0.56f * art_sin(0.5f * t) * (1.25f - 0.55f * t) + 0.25f * sqrtf(t) * art_square(1 - t);
    float blade = art_ease(0, 0.03f, 0.9f * width * (0.95f + 0.05f * between) - off);
    float rib = art_ease(0.04f - 0.025f * t, 0.012f - 0.012f * t, off);
    float stalk = rib * art_ease(-0.97f, -0.94f, y) * art_ease(0, -0.1f, y);
    if (blade + stalk <= 0) return art_white(0);
    float vein = art_bell(art_min(between, 1 - between), 0.14f) * (1 - off);
    float grey = (side < 0 ? 0.84f : 0.76f) + 0.06f * between + 0.07f * mote_art_fractal(9, 6 * x, 6 * y, 2);
    return (art_texel){art_mix(grey - 0.12f * off, 1, art_max(rib, 0.75f * vein)), art_max(blade, stalk)};
}
FIELD_PICTURE(leaf, 128);
