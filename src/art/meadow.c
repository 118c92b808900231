/* Grasses and a flowering plant, each for a square quad of side 1. */
#include "art/canvas.h"

enum { MEADOW_SIZE = 256, BLADE_SEGMENTS = 8, GRASS_BLADES = 110, DRY_BLADES = 56, LEAVES = 16, PETALS = 15 };

/* A strip that bends in a vertical plane: a blade of grass, a stem or a leaf. */
typedef struct blade {
    mote_vec3 root;
    float heading, pitch, bend; /* it leaves the root at `pitch`, and has sunk by `bend` at its tip */
    float length, width;
    float taper; /* 0 keeps its width; 1 comes to a point */
    float belly; /* 0 is widest at the root; 1 in the middle */
    art_rgb root_color, tip_color;
} blade;

/* Returns its tip. It always lies flat to the eye: a true strip would vanish when seen edge on. */
static mote_vec3 draw_blade(art_canvas *canvas, const blade *b)
{
    mote_vec3 at = b->root;
    art_vertex last[2];
    for (int i = 0; i <= BLADE_SEGMENTS; i++) {
        float t = (float)i / BLADE_SEGMENTS;
        mote_vec3 forward = art_direction(b->heading, b->pitch - b->bend * t * t);
        mote_vec3 across = canvas->view == ART_FROM_ABOVE
                               ? art_direction(b->heading + 0.25f, 0)
                               : art_unit((mote_vec3){forward.y + 1e-4f, -forward.x, 0});
        float half = 0.5f * b->width * art_mix(1 - b->taper * t * t, 4 * t * (1 - t), b->belly);
        art_rgb color = art_blend(b->root_color, b->tip_color, t * (2 - t));
        art_vertex edge[2] = {{art_step(at, across, half), art_scale(color, 1.1f)},
                              {art_step(at, across, -half), art_scale(color, 0.85f)}};
        if (i > 0) mote_canvas_strip(canvas, last, edge, 2);
        memcpy(last, edge, sizeof last);
        if (i < BLADE_SEGMENTS) at = art_step(at, forward, b->length / BLADE_SEGMENTS);
    }
    return at;
}

static void grow_grass(art_canvas *canvas)
{
    const art_rgb root = {0.15f, 0.26f, 0.1f}, dark = {0.27f, 0.45f, 0.17f}, light = {0.55f, 0.67f, 0.28f},
                  straw = {0.74f, 0.7f, 0.42f};
    /* Below the side view's edge, this is the dark heart of the tuft from above. */
    mote_canvas_ball(canvas, (mote_vec3){0, -0.16f, 0}, 0.15f, root, root);
    for (int i = 0; i < GRASS_BLADES; i++) {
        uint32_t seed = art_hash(40, i);
        float out = sqrtf((float)i / GRASS_BLADES), heading = ART_GOLDEN_TURN * (float)i;
        blade b = {.root = art_step((mote_vec3){0, -0.02f, 0}, art_direction(heading, 0), 0.18f * out),
                   .heading = heading + art_pick(seed, 0, -0.2f, 0.2f),
                   .pitch = 0.25f - art_pick(seed, 1, 0.005f, 0.02f + 0.045f * out),
                   .bend = art_pick(seed, 2, 0.03f, 0.08f + 0.32f * out),
                   .length = art_pick(seed, 3, 0.55f, 1.04f) * (1 - 0.56f * out * out),
                   .width = art_pick(seed, 4, 0.02f, 0.032f),
                   .taper = 0.95f,
                   .root_color = root,
                   .tip_color = i % 11 == 5 ? straw : art_blend(dark, light, art_pick(seed, 5, 0, 1))};
        draw_blade(canvas, &b);
    }
}

/* Last summer's stalks, pale with frost, and some of them in seed. */
static void grow_dry_grass(art_canvas *canvas)
{
    const art_rgb root = {0.36f, 0.28f, 0.18f}, straw = {0.78f, 0.65f, 0.42f}, frost = {0.95f, 0.93f, 0.88f};
    for (int i = 0; i < DRY_BLADES; i++) {
        uint32_t seed = art_hash(41, i);
        float out = sqrtf((float)i / DRY_BLADES), heading = ART_GOLDEN_TURN * (float)i;
        bool in_seed = i % 4 == 0;
        blade b = {.root = art_step((mote_vec3){0, -0.02f, 0}, art_direction(heading, 0), 0.12f * out),
                   .heading = heading + art_pick(seed, 0, -0.15f, 0.15f),
                   .pitch = 0.25f - art_pick(seed, 1, 0.002f, 0.01f + 0.055f * out),
                   .bend = in_seed ? 0.05f : art_pick(seed, 2, 0.05f, 0.12f + 0.3f * out),
                   .length = (in_seed ? art_pick(seed, 3, 0.68f, 0.86f) : art_pick(seed, 3, 0.35f, 0.75f)) *
                             (1 - 0.35f * out * out),
                   .width = in_seed ? 0.011f : art_pick(seed, 4, 0.012f, 0.02f),
                   .taper = in_seed ? 0.4f : 0.9f,
                   .root_color = root,
                   .tip_color = art_blend(straw, frost, art_pick(seed, 5, 0, 0.8f))};
        blade ear = {.root = draw_blade(canvas, &b),
                     .heading = b.heading,
                     .pitch = b.pitch - b.bend,
                     .bend = 0.07f,
                     .length = 0.14f,
                     .width = 0.026f,
                     .taper = 1,
                     .belly = 0.8f,
                     .root_color = straw,
                     .tip_color = frost};
        if (in_seed) draw_blade(canvas, &ear);
    }
}

/* A daisy's head, looking along `facing`. */
static void draw_bloom(art_canvas *canvas, uint32_t seed, mote_vec3 centre, mote_vec3 facing, float radius)
{
    mote_vec3 right = art_unit((mote_vec3){facing.y, -facing.x, 0});
    mote_vec3 up = {-facing.z * right.y, facing.z * right.x, facing.x * right.y - facing.y * right.x};
    for (int i = 0; i < PETALS; i++) {
        float angle = ((float)i + art_pick(seed, 10 + i, -0.2f, 0.2f)) / PETALS;
        mote_vec3 out = art_step(art_scale(right, art_cos(angle)), up, art_sin(angle));
        out = art_step(out, facing, art_pick(seed, 30 + i, -0.15f, 0.2f));
        float length = art_pick(seed, 50 + i, 0.9f, 1.05f) * radius;
        mote_vec3 across = art_step(art_scale(right, -art_sin(angle)), up, art_cos(angle));
        static const float outline[][2] = {
            {0, 0.03f}, {0.45f, 0.12f}, {0.75f, 0.14f}, {0.93f, 0.09f}, {1, 0.02f}};
        art_vertex edges[2][COUNT_OF(outline)];
        for (size_t k = 0; k < COUNT_OF(outline); k++) {
            mote_vec3 middle = art_step(centre, out, outline[k][0] * length);
            art_rgb color =
                art_blend((art_rgb){0.8f, 0.82f, 0.72f}, (art_rgb){1.03f, 1.03f, 1.03f}, outline[k][0]);
            edges[0][k] =
                (art_vertex){art_step(middle, across, outline[k][1] * radius), art_scale(color, 1.04f)};
            edges[1][k] =
                (art_vertex){art_step(middle, across, -outline[k][1] * radius), art_scale(color, 0.9f)};
        }
        mote_canvas_strip(canvas, edges[0], edges[1], (int)COUNT_OF(outline));
    }
    mote_vec3 eye = art_step(centre, facing, 0.05f * radius);
    mote_canvas_ball(canvas, eye, 0.27f * radius, (art_rgb){1, 0.86f, 0.22f}, (art_rgb){0.8f, 0.52f, 0.06f});
}

static void grow_flower(art_canvas *canvas)
{
    static const struct {
        float heading, pitch, length;
    } stems[] = {{0.7f, 0.24f, 0.87f},   {0.97f, 0.205f, 0.77f}, {0.52f, 0.2f, 0.76f}, {0.27f, 0.21f, 0.6f},
                 {0.09f, 0.165f, 0.53f}, {0.42f, 0.16f, 0.52f},  {0.79f, 0.18f, 0.52f}};
    const art_rgb dark = {0.13f, 0.25f, 0.1f}, light = {0.36f, 0.54f, 0.22f};
    for (int i = 0; i < LEAVES; i++) {
        uint32_t seed = art_hash(50, i);
        blade leaf = {.heading = ART_GOLDEN_TURN * (float)i,
                      .pitch = art_pick(seed, 0, 0.11f, 0.22f),
                      .bend = art_pick(seed, 1, 0.08f, 0.2f),
                      .length = art_pick(seed, 2, 0.3f, 0.46f),
                      .width = 0.06f,
                      .taper = 1,
                      .belly = 0.85f,
                      .root_color = dark,
                      .tip_color = art_scale(light, art_pick(seed, 3, 0.8f, 1.1f))};
        draw_blade(canvas, &leaf);
    }
    for (size_t i = 0; i < COUNT_OF(stems); i++) {
        uint32_t seed = art_hash(51, (int)i);
        blade stem = {.root = {0, -0.01f, 0},
                      .heading = stems[i].heading,
                      .pitch = stems[i].pitch,
                      .bend = 0.03f,
                      .length = stems[i].length,
                      .width = 0.02f,
                      .taper = 0.3f,
                      .root_color = dark,
                      .tip_color = light};
        /* Heads lean out, and toward the side view's eye, which would otherwise see them edge on. */
        mote_vec3 facing =
            art_unit(art_step((mote_vec3){0, 0.75f, 0.8f}, art_direction(stem.heading, 0), 0.4f));
        mote_vec3 head = art_step(draw_blade(canvas, &stem), facing, 0.02f);
        draw_bloom(canvas, seed, head, facing, art_pick(seed, 0, 0.1f, 0.125f));
    }
}

static bool draw_plant(uint8_t *rgba, art_view view, void (*grow)(art_canvas *),
                       const mote_allocator *allocator, mote_error *error)
{
    art_canvas canvas = {.view = view, .size = MEADOW_SIZE, .width = 1, .height = 1, .shadow = 0.25f};
    if (!mote_canvas_begin(&canvas, allocator, error)) return false;
    grow(&canvas);
    mote_canvas_finish(&canvas, rgba, allocator);
    return true;
}

static bool draw_grass(uint8_t *rgba, art_view view, const mote_allocator *allocator, mote_error *error)
{
    return draw_plant(rgba, view, grow_grass, allocator, error);
}
PLANT_PICTURES(grass, MEADOW_SIZE);

static bool draw_dry_grass(uint8_t *rgba, art_view view, const mote_allocator *allocator, mote_error *error)
{
    return draw_plant(rgba, view, grow_dry_grass, allocator, error);
}
PLANT_PICTURES(dry_grass, MEADOW_SIZE);

static bool draw_flower(uint8_t *rgba, art_view view, const mote_allocator *allocator, mote_error *error)
{
    return draw_plant(rgba, view, grow_flower, allocator, error);
}
PLANT_PICTURES(flower, MEADOW_SIZE);
