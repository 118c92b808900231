/* Pictures of light: white, with their brightness in alpha. */
#include "art/field.h"

/* A hot core with a long tail, which ends at `reach`. It is half as bright at about `core`. */
static float halo(float distance, float core, float reach)
{
    return art_bell(distance, reach) / (1 + art_square(distance / core));
}

/* A ray along the first axis, both ways, that thins and dims to nothing at `length`. */
static float ray(float along, float across, float length, float width)
{
    float left = art_max(1 - fabsf(along) / length, 0);
    return art_bell(across, width * (0.25f + 0.75f * left * left)) * left * (2 - left);
}

static art_texel glow_field(float x, float y)
{
    return art_white(1.005f * halo(art_length(x, y), 0.42f, 1));
}
FIELD_PICTURE(glow, 128);

static art_texel spark_field(float x, float y)
{
    float core = 1.3f * halo(art_length(x * 1.9f, y), 0.36f, 1);
    float rays = art_over(ray(y, x, 1, 0.2f), 0.6f * ray(x, y, 0.6f, 0.12f));
    return art_white(art_over(art_over(art_clamp(core), rays), 0.25f * art_bell(art_length(x, y), 0.85f)));
}
FIELD_PICTURE(spark, 64);

static art_texel star_field(float x, float y)
{
    float rays = art_over(ray(x, y, 1, 0.12f), ray(y, x, 1, 0.12f));
    float glints = art_over(ray(x + y, x - y, 0.6f, 0.09f), ray(x - y, x + y, 0.6f, 0.09f));
    float core = art_clamp(1.3f * halo(art_length(x, y), 0.17f, 0.9f));
    return art_white(art_over(art_over(rays, 0.4f * glints), core));
}
FIELD_PICTURE(star, 128);

/* A ring of `count` uneven spikes: how far out they reach at `angle`, from 0 to 1. */
static float spikes(uint32_t seed, int count, float angle)
{
    float place = angle * (float)count, reach = 0;
    for (int near = art_floor(place) - 1; near <= art_floor(place) + 1; near++) {
        int spike = (near + count) % count;
        float off = fabsf(place - (float)near - art_pick(seed, spike, 0.2f, 0.8f));
        reach = art_max(reach, art_pick(seed + 1, spike, spike % 2 ? 0.4f : 0.8f, 1) *
                                   art_square(art_max(1 - off * 0.85f, 0)));
    }
    return reach;
}

static art_texel flash_field(float x, float y)
{
    float radius = art_length(x, y), angle = art_angle(x, y);
    if (radius >= 1) return art_white(0);
    float blades = art_ease(1, 0.3f, radius / (0.2f + 0.8f * spikes(3, 10, angle)));
    float needles = art_ease(1, 0.2f, radius / (0.15f + 0.7f * spikes(8, 23, angle)));
    return art_white(art_over(art_over(blades, 0.7f * needles), 0.8f * halo(radius, 0.35f, 1)));
}
FIELD_PICTURE(flash, 128);

static art_texel disc_field(float x, float y)
{
    return art_white(art_ease(0.99f, 0.96f, art_length(x, y)));
}
FIELD_PICTURE(disc, 128);

static art_texel ring_field(float x, float y)
{
    /* A shock has a steep front and a long wake. */
    float radius = art_length(x, y), front = 0.86f;
    float wake = radius < front ? halo(front - radius, 0.09f, 0.6f) : art_bell(radius - front, 0.13f);
    return art_white(wake);
}
FIELD_PICTURE(ring, 128);

static art_texel beam_field(float x, float y)
{
    (void)y;
    return art_white(1.1f * halo(x, 0.4f, 1));
}
FIELD_PICTURE(beam, 64);

static art_texel swirl_field(float x, float y)
{
    float radius = art_length(x, y);
    if (radius >= 1) return art_white(0);
    /* Noise that is long along each radius, wound into a spiral. */
    float angle = art_angle(x, y) + 1.15f * sqrtf(radius);
    float girth = 2.6f + 1.3f * radius;
    float wisps = mote_art_fractal(5, art_cos(angle) * girth, art_sin(angle) * girth, 2);
    float arms = art_square(art_clamp(0.5f + 0.36f * art_sin(3 * angle) + 0.55f * wisps));
    float body = (0.08f + 1.15f * arms) * art_ease(1, 0.5f, radius) * art_ease(0, 0.25f, radius);
    return art_white(art_over(art_clamp(body), 0.7f * art_bell(radius, 0.35f)));
}
FIELD_PICTURE(swirl, 128);
