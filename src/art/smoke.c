/* A puff of smoke, as soft lobes laid back to front. Each carries its own patch of noise, so that the detail
 * travels with it as the puff swells. */
#include "art/field.h"

enum { SIZE = ART_CELL_SIZE, LOBES = 26, GRAIN_SIZE = 96, LARGEST_RADIUS = 32 };

typedef struct puff {
    float grain[GRAIN_SIZE][GRAIN_SIZE];
    art_texel texels[SIZE][SIZE]; /* grey is premultiplied here */
} puff;

static void add_lobe(puff *p, int index, float age)
{
    uint32_t seed = art_hash(21, index);
    /* Lobes spiral in from the rim, which is behind, to the middle. Each rolls outward as it ages. */
    float out = sqrtf(1 - ((float)index + 0.5f) / LOBES), swell = 1 - art_square(1 - age);
    float angle = ART_GOLDEN_TURN * (float)index + age * art_pick(seed, 0, -0.07f, 0.07f);
    float distance = (out * art_pick(seed, 1, 0.7f, 1.12f) + 0.25f * age * (1 - out)) * art_mix(28, 42, swell);
    float radius = LARGEST_RADIUS * art_pick(seed, 2, 0.65f, 1) * (1 - 0.25f * out) * art_mix(0.62f, 1, swell);
    float x = 0.5f * SIZE + distance * art_cos(angle), y = 0.5f * SIZE + distance * art_sin(angle);

    float opacity = art_mix(0.95f, 0.55f, out) * art_square(1 - art_pick(seed, 3, 0.7f, 0.88f) * age);
    float firmness = art_mix(3, 1, age), per_area = 1 / (radius * radius), per_radius = 1 / radius;
    float base = 0.84f + 0.08f * (1 - 2 * y / SIZE) - 0.1f * out;
    int left = (int)x - LARGEST_RADIUS, top = (int)y - LARGEST_RADIUS;
    int grain_left = (int)art_pick(seed, 4, 0, GRAIN_SIZE - 2 * LARGEST_RADIUS - 1) - left;
    int grain_top = (int)art_pick(seed, 5, 0, GRAIN_SIZE - 2 * LARGEST_RADIUS - 3) - top;
    for (int row = (int)art_max(y - radius, 0); row < (int)art_min(y + radius, SIZE); row++) {
        float down = (float)row - y;
        for (int column = (int)art_max(x - radius, 0); column < (int)art_min(x + radius, SIZE); column++) {
            float inside = 1 - (art_square((float)column - x) + down * down) * per_area;
            if (inside <= 0) continue;
            float grain = p->grain[grain_top + row][grain_left + column];
            float alpha =
                opacity *
                art_ease(0, 1, firmness * inside * (inside * 0.5f + 0.25f + (0.6f + 0.5f * age) * grain));
            /* Light from above: on the lobe as a whole, and on the slope of its grain. */
            float relief = p->grain[grain_top + row + 2][grain_left + column] - grain;
            float grey = base - (0.36f - 0.2f * age) * down * per_radius + 0.16f * relief + 0.06f * grain;
            art_texel *texel = &p->texels[row][column];
            *texel = (art_texel){art_mix(texel->grey, grey, alpha), art_over(texel->alpha, alpha)};
        }
    }
}

static void paint_puff(puff *p, float age, uint8_t *rgba, int stride)
{
    memset(p->texels, 0, sizeof p->texels);
    for (int i = 0; i < LOBES; i++) add_lobe(p, i, age);
    for (int row = 0; row < SIZE; row++) {
        for (int column = 0; column < SIZE; column++) {
            art_texel texel = p->texels[row][column];
            if (texel.alpha <= 0) continue;
            float rim =
                art_ease(0.95f, 0.78f, art_length(art_coordinate(column, SIZE), art_coordinate(row, SIZE)));
            art_store(&rgba[4 * (row * stride + column)],
                      (art_texel){texel.grey / texel.alpha, texel.alpha * rim});
        }
    }
}

static bool paint_puffs(uint8_t *rgba, bool sheet, const mote_allocator *allocator, mote_error *error)
{
    puff *p = mote_allocate(allocator, sizeof *p, error);
    if (!p) return false;
    for (int row = 0; row < GRAIN_SIZE; row++)
        for (int column = 0; column < GRAIN_SIZE; column++)
            p->grain[row][column] = mote_art_fractal(22, 0.07f * (float)column, 0.07f * (float)row, 3);
    if (sheet) {
        for (int frame = 0; frame < ART_FRAMES; frame++)
            paint_puff(p, art_frame_age(frame), art_frame(rgba, frame), ART_SHEET_SIZE);
    } else {
        paint_puff(p, 0.38f, rgba, SIZE);
    }
    mote_free(allocator, p, sizeof *p);
    return true;
}

static bool paint_smoke(uint8_t *rgba, const mote_allocator *allocator, mote_error *error)
{
    return paint_puffs(rgba, false, allocator, error);
}
const mote_artwork mote_art_smoke = {"smoke", SIZE, SIZE, NULL, paint_smoke};

static bool paint_smoke_sheet(uint8_t *rgba, const mote_allocator *allocator, mote_error *error)
{
    return paint_puffs(rgba, true, allocator, error);
}
const mote_artwork mote_art_smoke_sheet = {"smoke_sheet", ART_SHEET_SIZE, ART_SHEET_SIZE, NULL,
                                           paint_smoke_sheet};
