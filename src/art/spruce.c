#include "art/spruce.h"

static const float crown_base = 0.95f, crown_top = 5.7f, shoot_length = 0.1f;

typedef struct grower {
    mote_buffer *shoots;
    const mote_allocator *allocator;
    mote_error *error;
    bool failed;
    float sag;
    uint32_t bough;
} grower;

static mote_vec3 grow_shoot(grower *g, mote_vec3 from, mote_vec3 direction, float length, float youth,
                            float load)
{
    mote_vec3 to = art_step(from, direction, length);
    spruce_shoot *shoot = g->failed ? NULL : mote_buffer_push(g->shoots, sizeof *shoot, g->allocator, g->error);
    if (shoot) *shoot = (spruce_shoot){from, to, youth, 1, load, g->bough};
    g->failed = !shoot;
    return to;
}

/* A side branch: a drooping chain of shoots, forking to both sides. */
static void grow_spray(grower *g, uint32_t seed, mote_vec3 at, float heading, float pitch, float length,
                       float youth, float load)
{
    int links = 1 + (int)(length / shoot_length);
    float droop = art_pick(seed, 0, 0.02f, 0.1f);
    for (int i = 0; i < links; i++) {
        float t = (float)(i + 1) / (float)links, sunk = pitch - droop * t;
        float fresh = art_mix(youth * 0.7f, 0.4f + 0.6f * youth, t);
        for (int side = -1; side <= 1 && links > 1; side += 2) {
            mote_vec3 jitter = art_scatter(seed, 10 + 3 * i + side);
            mote_vec3 fork = art_direction(heading + 0.11f * (float)side + 0.03f * jitter.x,
                                           sunk - 0.025f + 0.04f * jitter.y);
            grow_shoot(g, at, fork, shoot_length * (1.35f - 0.5f * t + 0.3f * jitter.z), fresh,
                       load * (0.82f - 0.55f * t));
        }
        at = grow_shoot(g, at, art_direction(heading, sunk), length / (float)links, fresh,
                        load * (1.05f - 0.62f * t));
    }
}

/* `level` is 0 at the crown's base and 1 at its top. Low boughs sweep down and turn up at the tip; high ones
 * rise. */
static void grow_bough(grower *g, uint32_t seed, float level, float heading, float length)
{
    mote_vec3 at = {0, art_mix(crown_base, crown_top, level), 0};
    float pitch = art_mix(-0.03f, 0.1f, level * level * level) + art_pick(seed, 0, -0.022f, 0.018f);
    pitch -= g->sag * 0.035f * art_ease(0, 0.3f, level);
    float curl = art_pick(seed, 1, -0.04f, 0.04f);
    int links = 2 + (int)(length / 0.09f);
    g->bough = seed;
    for (int i = 0; i < links; i++) {
        float t = (float)(i + 1) / (float)links;
        float slope = pitch - 0.04f * art_sin(0.5f * t) + 0.06f * t * t * t * (1 - 0.8f * g->sag);
        float course = heading + curl * t, load = art_min(0.55f + 0.6f * length, 1);
        at = grow_shoot(g, at, art_direction(course, slope), length / (float)links, t,
                        load * (1.2f - 0.5f * t * t));
        /* Shade has stripped the inner part of a long bough. */
        if (t < 0.14f * length) continue;
        float spread = (0.05f + art_min(0.5f * length, 0.68f) * (1 - t)) * art_ease(-0.3f, 0.5f, t);
        for (int side = -1; side <= 1; side += 2) {
            uint32_t spray = art_hash(seed, 10 + 3 * i + side);
            grow_spray(g, spray, at, course + (float)side * art_pick(spray, 1, 0.1f, 0.16f),
                       0.6f * slope + art_pick(spray, 2, -0.04f, 0.015f),
                       spread * art_pick(spray, 3, 0.6f, 1.3f), t, load * (0.8f + 0.2f * t));
        }
        /* A spruce's boughs have a fringe hanging beneath. */
        uint32_t fringe = art_hash(seed, 10 + 3 * i);
        if (t < 0.9f && length > 0.5f && fringe % 3)
            grow_spray(g, fringe, at, course, -0.14f, spread * art_pick(fringe, 1, 0.3f, 0.8f), 0.5f * t, 0);
    }
}

/* Light is worked out on a grid of cubes around the tree. */
enum { CUBES_A_METRE = 10, GRID_SIDE = 44, GRID_LAYER = GRID_SIDE * GRID_SIDE, GRID_LAYERS = 62 };

static int grid_index(float metres, int origin, int count)
{
    return (int)art_min(art_max(metres * CUBES_A_METRE + (float)origin, 1), (float)(count - 2));
}

static int grid_cell(mote_vec3 at)
{
    return grid_index(at.y, 0, GRID_LAYERS) * GRID_LAYER +
           grid_index(at.z, GRID_SIDE / 2, GRID_SIDE) * GRID_SIDE + grid_index(at.x, GRID_SIDE / 2, GRID_SIDE);
}

/* Light comes down a layer at a time, spreading sideways as it goes and dimmed by the shoots in each cube. */
static bool light_shoots(spruce_shoot *shoots, size_t count, const mote_allocator *allocator, mote_error *error)
{
    size_t bytes = (size_t)GRID_LAYER * GRID_LAYERS * sizeof(float);
    float *grid = mote_allocate(allocator, bytes, error);
    if (!grid) return false;
    for (int i = 0; i < GRID_LAYER * GRID_LAYERS; i++) grid[i] = 1;
    for (size_t i = 0; i < count; i++) grid[grid_cell(shoots[i].to)] *= 0.905f;
    for (int layer = GRID_LAYERS - 2; layer >= 0; layer--) {
        for (int row = 1; row < GRID_SIDE - 1; row++) {
            float *cell = &grid[layer * GRID_LAYER + row * GRID_SIDE];
            const float *above = cell + GRID_LAYER;
            for (int i = 1; i < GRID_SIDE - 1; i++) {
                float light =
                    0.25f * (above[i - 1] + above[i + 1] + above[i - GRID_SIDE] + above[i + GRID_SIDE]);
                cell[i] *=
                    art_mix(art_mix(light, above[i], 0.1f), 1, 0.07f); /* some comes in from the horizon */
            }
        }
    }
    for (size_t i = 0; i < count; i++) shoots[i].sky = grid[grid_cell(shoots[i].to) + GRID_LAYER];
    mote_free(allocator, grid, bytes);
    return true;
}

bool mote_spruce_grow(mote_buffer *shoots, float lowest, float sag, const mote_allocator *allocator,
                      mote_error *error)
{
    enum { WHORLS = 22 };
    grower g = {shoots, allocator, error, false, sag, 0};
    for (int whorl = 0; whorl < WHORLS; whorl++) {
        int boughs = 9 - 5 * whorl / WHORLS;
        for (int i = 0; i < boughs; i++) {
            uint32_t seed = art_hash(art_hash(3, whorl), i);
            float rank = art_clamp(((float)whorl + art_pick(seed, 2, -0.35f, 0.35f)) / (WHORLS - 1));
            float level = rank * (1.1f - 0.1f * rank);
            if (art_mix(crown_base, crown_top, level) < lowest) continue;
            float heading =
                ((float)i + art_pick(seed, 3, -0.25f, 0.25f) + ART_GOLDEN_TURN * (float)whorl) / (float)boughs;
            float length = 0.09f + 1.84f * (1 - level) * (1 + 0.45f * level);
            /* Some are short, and fill in near the trunk. */
            length *= seed % 5 == 0 ? art_pick(seed, 4, 0.5f, 0.7f) : art_pick(seed, 4, 0.8f, 1);
            grow_bough(&g, seed, level, heading, length);
        }
    }
    mote_vec3 leader = {0, crown_top - 0.46f, 0};
    for (int i = 0; i < 7; i++) leader = grow_shoot(&g, leader, (mote_vec3){0, 1, 0}, shoot_length, 1, 0);
    return !g.failed && light_shoots(shoots->data, shoots->size / sizeof(spruce_shoot), allocator, error);
}
