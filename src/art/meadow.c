/* Grass and a flowering plant, each for a square quad of side 1. */
#include "art/canvas.h"

enum { MEADOW_SIZE = 256, BLADE_SEGMENTS = 8 };

/* A strip that bends in a vertical plane: a blade of grass, a stem, a leaf or a petal. */
typedef struct blade {
    mote_vec3 root;
    float heading, pitch, bend; /* it leaves the root at `pitch`, and has sunk by `bend` at its tip */
    float twist;                /* how far its width is turned from square to its heading */
    float length, width;
    float belly; /* 0 tapers from the root; 1 is widest in the middle */
    art_rgb root_color, tip_color;
} blade;

/* Returns its tip. */
static mote_vec3 draw_blade(art_canvas *canvas, const blade *b)
{
    mote_vec3 at = b->root, across = art_direction(b->heading + 0.25f + b->twist, 0);
    art_vertex last[2];
    for (int i = 0; i <= BLADE_SEGMENTS; i++) {
        float t = (float)i / BLADE_SEGMENTS;
        float half = 0.5f * b->width * art_mix(1 - t * t * t, 2 * sqrtf(t * (1 - t)), b->belly);
        art_rgb color = art_blend(b->root_color, b->tip_color, t);
        art_vertex edge[2] = {{art_step(at, across, half), art_scale(color, 1.08f)},
                              {art_step(at, across, -half), art_scale(color, 0.86f)}};
        if (i > 0) {
            mote_canvas_triangle(canvas, last[0], last[1], edge[0]);
            mote_canvas_triangle(canvas, last[1], edge[0], edge[1]);
        }
        memcpy(last, edge, sizeof last);
        at = art_step(at, art_direction(b->heading, b->pitch - b->bend * t * t), b->length / BLADE_SEGMENTS);
    }
    return last[0].at;
}

static bool draw_grass(uint8_t *rgba, art_view view, const mote_allocator *allocator, mote_error *error)
{
    art_canvas canvas = {view, MEADOW_SIZE, 1, 1, 0.35f, NULL};
    if (!mote_canvas_begin(&canvas, allocator, error)) return false;
    for (int i = 0; i < 130; i++) {
        uint32_t seed = art_hash(40, i);
        float out = sqrtf(art_pick(seed, 0, 0, 1)), heading = 0.381966f * (float)i;
        art_rgb green =
            art_blend((art_rgb){0.3f, 0.5f, 0.16f}, (art_rgb){0.56f, 0.68f, 0.26f}, art_pick(seed, 1, 0, 1));
        blade b = {.root = art_scale(art_direction(heading, 0), 0.15f * out),
                   .heading = heading + art_pick(seed, 2, -0.12f, 0.12f),
                   .pitch = 0.25f - out * art_pick(seed, 3, 0.01f, 0.06f),
                   .bend = art_pick(seed, 4, 0.03f, 0.1f + 0.25f * out),
                   .twist = art_pick(seed, 5, -0.18f, 0.18f),
                   .length = art_pick(seed, 6, 0.4f, 1) * (1 - 0.42f * out * out),
                   .width = art_pick(seed, 7, 0.018f, 0.032f),
                   .root_color = {0.12f, 0.23f, 0.08f},
                   .tip_color = i % 13 ? green : (art_rgb){0.76f, 0.7f, 0.4f}};
        draw_blade(&canvas, &b);
    }
    mote_canvas_finish(&canvas, rgba, allocator);
    return true;
}
PLANT_PICTURES(grass, MEADOW_SIZE);

static void draw_bloom(art_canvas *canvas, mote_vec3 centre, uint32_t seed)
{
    for (int i = 0; i < 14; i++) {
        blade petal = {.root = centre,
                       .heading = (float)i / 14,
                       .pitch = art_pick(seed, i, 0, 0.1f),
                       .bend = 0.1f,
                       .length = 0.11f,
                       .width = 0.04f,
                       .belly = 1,
                       .root_color = {0.8f, 0.8f, 0.8f},
                       .tip_color = {1, 1, 1}};
        draw_blade(canvas, &petal);
    }
    mote_canvas_ball(canvas, centre, 0.03f, (art_rgb){1, 0.85f, 0.2f}, (art_rgb){0.7f, 0.45f, 0.05f});
}

static bool draw_flower(uint8_t *rgba, art_view view, const mote_allocator *allocator, mote_error *error)
{
    art_canvas canvas = {view, MEADOW_SIZE, 1, 1, 0.25f, NULL};
    if (!mote_canvas_begin(&canvas, allocator, error)) return false;
    for (int i = 0; i < 24; i++) {
        uint32_t seed = art_hash(50, i);
        bool stem = i < 7;
        blade b = {.heading = 0.381966f * (float)i,
                   .pitch = art_pick(seed, 0, stem ? 0.19f : 0.1f, 0.23f),
                   .bend = stem ? 0.03f : 0.2f,
                   .twist = 0.12f,
                   .length = art_pick(seed, 1, 0.6f, 1) * (stem ? 0.88f : 0.45f),
                   .width = stem ? 0.025f : 0.07f,
                   .belly = stem ? 0 : 1,
                   .root_color = {0.12f, 0.25f, 0.09f},
                   .tip_color = {0.35f, 0.55f, 0.2f}};
        mote_vec3 tip = draw_blade(&canvas, &b);
        if (stem) draw_bloom(&canvas, tip, seed);
    }
    mote_canvas_finish(&canvas, rgba, allocator);
    return true;
}
PLANT_PICTURES(flower, MEADOW_SIZE);
