/* Paints the spruce: bark, needles and snow. */
#include "art/spruce.h"

enum { TREE_SIZE = 512 };

/* A point on the half of the trunk that faces the eye. `round` runs from 0 to 1 over that half. */
static art_vertex bark_at(float round, float y)
{
    float furrows = mote_art_noise(60, 9 * round, 11 * y) + 0.7f * mote_art_noise(61, 17 * round, 40 * y);
    float radius = 0.105f * (1 - y / 5.8f) + 0.065f * art_bell(y + 0.15f, 0.55f);
    mote_vec3 out = art_direction(0.5f * round, 0);
    float light = (0.55f + 0.45f * out.z) * art_mix(0.45f, 1, art_ease(0.8f, 0, y)) * (1 + 0.45f * furrows);
    return (art_vertex){art_step((mote_vec3){0, y, 0}, out, radius * (1 + 0.06f * furrows)),
                        art_scale((art_rgb){0.35f, 0.29f, 0.235f}, light)};
}

static void draw_trunk(art_canvas *canvas)
{
    enum { STAVES = 16, RINGS = 90 };
    art_vertex below[STAVES + 1], ring[STAVES + 1];
    for (int level = 0; level <= RINGS; level++) {
        /* Rings crowd at the foot, where the bark shows. */
        float t = (float)level / RINGS, y = 5.6f * t * (0.2f + 0.8f * t * t);
        for (int i = 0; i <= STAVES; i++) ring[i] = bark_at((float)i / STAVES, y);
        if (level > 0) mote_canvas_strip(canvas, below, ring, STAVES + 1);
        memcpy(below, ring, sizeof below);
    }
}

/* Lays lumps of snow along a shoot. Returns how deep it lies, from 0 to about 1. */
static float draw_snow(art_canvas *canvas, const spruce_shoot *shoot, uint32_t seed, art_rgb color)
{
    float drifts = mote_art_noise(shoot->bough, 3.5f * shoot->to.x, 3.5f * shoot->to.z);
    float depth = shoot->load * art_ease(0.03f, 0.55f, shoot->sky) * (1 + 0.4f * drifts);
    /* A cap of solid white would not match the dark and light of the side view. */
    if (canvas->view == ART_FROM_ABOVE) depth *= 0.25f + 0.62f * shoot->load;
    if (depth < 0.27f) return depth;
    art_rgb shaded = {0.87f * color.x, 0.905f * color.y, 0.955f * color.z};
    for (int i = 0; i < 4; i++) {
        float along = 0.25f * (float)i;
        mote_vec3 jitter = art_scatter(seed, -2 - i);
        float radius = (0.008f + 0.03f * depth) * (1.1f - 0.3f * along + 0.3f * jitter.y);
        mote_vec3 at = art_step(art_blend(shoot->from, shoot->to, along), jitter, 0.009f);
        at.y += 0.012f + 0.6f * radius;
        mote_canvas_ball(canvas, at, radius, color, shaded);
    }
    return depth;
}

static void draw_shoot(art_canvas *canvas, const spruce_shoot *shoot, uint32_t seed, bool snowy)
{
    const art_rgb deep = {0.06f, 0.11f, 0.09f}, old = {0.2f, 0.34f, 0.235f}, young = {0.47f, 0.59f, 0.33f};
    float tone =
        art_square(shoot->youth) * art_pick(shoot->bough, 5, 0.5f, 1) + art_pick(seed, -1, -0.15f, 0.15f);
    float light = art_ease(0, 0.95f, shoot->sky);
    /* From above, all that shows is open to the sky, and only their lighter spines tell the boughs apart. */
    if (canvas->view == ART_FROM_ABOVE) light *= 0.3f + 1.15f * shoot->load;
    art_rgb green = art_blend(deep, art_blend(old, young, snowy ? 0.4f * tone : tone), light);
    art_rgb lit = art_scale(green, 1.25f), shaded = art_scale(green, 0.7f);
    if (snowy) {
        art_rgb snow =
            art_blend((art_rgb){0.4f, 0.48f, 0.6f}, (art_rgb){1, 1, 1}, art_ease(0.03f, 0.92f, shoot->sky));
        /* From the side, much of the snow is in shade. A cap must not glare beside it. */
        if (canvas->view == ART_FROM_ABOVE) snow = art_blend(snow, (art_rgb){0.62f, 0.68f, 0.78f}, 0.3f);
        /* Frost whitens the upper needles, even where too little settles to lie. */
        float frost = canvas->view == ART_FROM_ABOVE ? 0.7f : 1.8f;
        lit = art_blend(lit, snow, art_clamp(0.1f * shoot->sky + frost * draw_snow(canvas, shoot, seed, snow)));
    }
    mote_canvas_bristles(canvas, seed, shoot->from, shoot->to, 0.023f, lit, shaded);
}

/* Slabs go from the eye backward, so that most of the shoots behind can be skipped. */
static void draw_crown(art_canvas *canvas, const spruce_shoot *shoots, size_t count, bool snowy)
{
    enum { SLABS = 6 };
    for (int slab = SLABS - 1; slab >= 0; slab--) {
        for (size_t i = 0; i < count; i++) {
            const spruce_shoot *shoot = &shoots[i];
            float nearness = canvas->view == ART_FROM_ABOVE ? shoot->to.y / SPRUCE_HEIGHT
                                                            : 0.5f + shoot->to.z / SPRUCE_WIDTH;
            if ((int)(nearness * SLABS) != slab ||
                mote_canvas_hides(canvas, art_blend(shoot->from, shoot->to, 0.5f), 0.04f))
                continue;
            draw_shoot(canvas, shoot, art_hash(62, (int)i), snowy);
        }
    }
}

static bool draw_spruce(uint8_t *rgba, art_view view, bool snowy, const mote_allocator *allocator,
                        mote_error *error)
{
    /* A cap cuts the tree about half way up, so it shows only the boughs above there. */
    float lowest = view == ART_FROM_ABOVE ? 0.45f * SPRUCE_HEIGHT : 0;
    art_canvas canvas = {
        .view = view, .size = TREE_SIZE, .width = SPRUCE_WIDTH, .height = SPRUCE_HEIGHT, .shadow = 0.55f};
    mote_buffer shoots = {0};
    bool ready = mote_spruce_grow(&shoots, lowest, snowy ? 1 : 0, allocator, error) &&
                 mote_canvas_begin(&canvas, allocator, error);
    if (ready) {
        if (view == ART_FROM_SIDE) draw_trunk(&canvas);
        draw_crown(&canvas, shoots.data, shoots.size / sizeof(spruce_shoot), snowy);
        mote_canvas_finish(&canvas, rgba, allocator);
    }
    mote_buffer_free(&shoots, allocator);
    return ready;
}

static bool draw_tree(uint8_t *rgba, art_view view, const mote_allocator *allocator, mote_error *error)
{
    return draw_spruce(rgba, view, false, allocator, error);
}
PLANT_PICTURES(tree, TREE_SIZE);

static bool draw_snowy_tree(uint8_t *rgba, art_view view, const mote_allocator *allocator, mote_error *error)
{
    return draw_spruce(rgba, view, true, allocator, error);
}
PLANT_PICTURES(snowy_tree, TREE_SIZE);
