/* Paints the spruce: bark, needles and snow. */
#include "art/spruce.h"

enum { TREE_SIZE = 512 };

static void draw_trunk(art_canvas *canvas)
{
    /* Bark is short vertical flakes over the half that faces the eye. */
    for (int i = 0; i < 9000; i++) {
        uint32_t seed = art_hash(60, i);
        float y = 5.6f * art_square(art_pick(seed, 0, 0, 1)) - 0.05f, across = art_pick(seed, 1, -1, 1);
        float radius = 0.115f * (1 - y / SPRUCE_HEIGHT) + 0.06f * art_bell(y + 0.1f, 0.45f);
        float toward = sqrtf(1 - across * across);
        float light = (0.5f + 0.5f * toward) * (0.45f + 0.55f * art_ease(0.9f, 0, y));
        light *= art_pick(seed, 2, 0.8f, 1.2f) + 0.45f * mote_art_noise(61, 5 * across, 9 * y);
        mote_vec3 at = {across * radius, y, toward * radius};
        mote_canvas_hair(canvas, at, (mote_vec3){at.x * 0.97f, y + 0.12f, at.z},
                         art_scale((art_rgb){0.4f, 0.31f, 0.24f}, light));
    }
}

static void draw_needles(art_canvas *canvas, const spruce_shoot *shoot, uint32_t seed)
{
    const art_rgb old = {0.19f, 0.33f, 0.2f}, young = {0.42f, 0.55f, 0.27f}, deep = {0.035f, 0.075f, 0.065f};
    float tone =
        art_square(shoot->youth) * art_pick(shoot->bough, 5, 0.6f, 1) + art_pick(seed, 0, -0.12f, 0.12f);
    art_rgb color = art_blend(deep, art_blend(old, young, tone), art_ease(0.05f, 1, shoot->sky));
    mote_vec3 forward = art_unit(art_step(shoot->to, shoot->from, -1));
    mote_canvas_hair(canvas, shoot->from, shoot->to, art_scale(color, 0.7f));
    enum { NEEDLES = 14 };
    for (int i = 1; i <= NEEDLES; i++) {
        mote_vec3 root = art_blend(shoot->from, shoot->to, (float)i / NEEDLES), out = art_scatter(seed, i);
        mote_vec3 tip = art_step(art_step(root, forward, 0.018f), out, 0.022f);
        mote_canvas_hair(canvas, root, tip, art_scale(color, 1 + 0.3f * out.y));
    }
}

static void draw_snow(art_canvas *canvas, const spruce_shoot *shoot, uint32_t seed)
{
    float depth = shoot->load * art_ease(0.3f, 0.75f, shoot->sky);
    if (depth < art_pick(seed, 20, 0.2f, 0.5f)) return;
    art_rgb lit = art_blend((art_rgb){0.6f, 0.68f, 0.8f}, (art_rgb){1, 1, 1}, art_ease(0.3f, 0.9f, shoot->sky));
    art_rgb shaded = {lit.x * 0.76f, lit.y * 0.82f, lit.z * 0.9f};
    for (int i = 0; i < 3; i++) {
        float radius = (0.012f + 0.035f * depth) * art_pick(seed, 21 + i, 0.75f, 1.15f);
        mote_vec3 at = art_blend(shoot->from, shoot->to, ((float)i + 0.3f) / 3);
        at.y += 0.7f * radius;
        mote_canvas_ball(canvas, at, radius, lit, shaded);
    }
}

static bool draw_spruce(uint8_t *rgba, art_view view, bool snowy, const mote_allocator *allocator,
                        mote_error *error)
{
    /* A cap cuts the tree about half way up, so it shows only the boughs that reach above there. */
    float lowest = view == ART_FROM_ABOVE ? 0.45f * SPRUCE_HEIGHT : 0;
    art_canvas canvas = {view, TREE_SIZE, SPRUCE_WIDTH, SPRUCE_HEIGHT, 0.6f, NULL};
    mote_buffer grown = {0};
    bool ready = mote_spruce_grow(&grown, lowest, snowy ? 1 : 0, allocator, error) &&
                 mote_canvas_begin(&canvas, allocator, error);
    if (ready) {
        const spruce_shoot *shoots = grown.data;
        if (view == ART_FROM_SIDE) draw_trunk(&canvas);
        for (size_t i = 0; i < grown.size / sizeof *shoots; i++) {
            uint32_t seed = art_hash(62, (int)i);
            draw_needles(&canvas, &shoots[i], seed);
            if (snowy) draw_snow(&canvas, &shoots[i], seed);
        }
        mote_canvas_finish(&canvas, rgba, allocator);
    }
    mote_buffer_free(&grown, allocator);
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
