/* Thin things that tumble as they fall. A quad cannot turn out of its plane, so a looping flipbook shows a
 * curled sheet making one whole turn. */
#include "art/field.h"

enum { COLUMNS = 8, CELL = 64, SIZE = COLUMNS * CELL, FRAMES = COLUMNS * COLUMNS, SAMPLES = 2 };

static art_texel maple_field(float x, float y)
{
    /* From the top of the stalk: each lobe's direction and length. */
    static const float lobes[][3] = {{0, 1, 1.3f}, {0.707f, 0.707f, 1.15f}, {0.985f, -0.174f, 0.76f}};
    float side = fabsf(x), up = y + 0.38f, blade = 0, vein = 0;
    for (size_t i = 0; i < COUNT_OF(lobes); i++) {
        float length = lobes[i][2], t = (side * lobes[i][0] + up * lobes[i][1]) / length;
        float off = fabsf(side * lobes[i][1] - up * lobes[i][0]) / length;
        if (t <= 0 || t >= 1 || off > 0.3f) continue;
        float sweep = 5 * (t - 0.8f * off), tooth = sweep - (float)art_floor(sweep);
        float width = art_min(0.08f + 0.4f * t, 0.52f * (1 - t)) * (0.8f + 0.3f * tooth);
        blade = art_max(blade, art_ease(-0.012f, 0.012f, width - off));
        vein = art_max(vein, art_bell(off, 0.03f - 0.015f * t));
    }
    float stalk = art_ease(0.035f, 0.012f, fabsf(x - 0.25f * up * up)) * art_ease(-0.56f, -0.52f, up) *
                  art_ease(0.1f, 0, up);
    if (blade + stalk <= 0) return art_white(0);
    float grey = 0.92f - 0.16f * art_length(x, up) + 0.12f * mote_art_noise(71, 4 * x, 4 * y);
    return (art_texel){art_mix(grey, 1, 0.8f * vein), art_max(blade, stalk)};
}
FIELD_PICTURE(maple, 128);

static art_texel paper_field(float x, float y)
{
    return art_white(art_ease(0.54f, 0.5f, fabsf(y)) * art_ease(0.84f, 0.8f, fabsf(x)));
}

/* The sheet is the surface z = curl * u * u. It rolls about its own v, and then nods about the picture's x. */
typedef struct attitude {
    float roll_cos, roll_sin, nod_cos, nod_sin;
} attitude;

/* A line of sight meets the sheet at most twice. The grey is premultiplied. */
static art_texel look_through(art_field *face, attitude turn, float x, float y)
{
    const float curl = 0.3f;
    art_texel seen = {0, 0};
    float discriminant = art_square(turn.roll_cos) + 4 * curl * turn.roll_sin * x;
    if (discriminant <= 0) return seen;
    for (int way = -1; way <= 1; way += 2) {
        float slope = (float)way * sqrtf(discriminant), divisor = turn.roll_cos + slope;
        if (fabsf(divisor) <= 2 * fabsf(x)) continue;
        float u = 2 * x / divisor, depth = u * (curl * u * turn.roll_cos - turn.roll_sin);
        float v = (y + depth * turn.nod_sin) / turn.nod_cos;
        if (fabsf(v) >= 1) continue;
        art_texel texel = face(u, v);
        /* It is brightest face on, and its back is duller. */
        float light = (0.6f + 0.4f * art_min(fabsf(slope) * turn.nod_cos, 1)) * (way > 0 ? 1 : 0.88f);
        seen =
            (art_texel){art_mix(seen.grey, texel.grey * light, texel.alpha), art_over(seen.alpha, texel.alpha)};
    }
    return seen;
}

static void paint_turn(uint8_t *rgba, art_field *face)
{
    const float margin = 1.1f;
    for (int frame = 0; frame < FRAMES; frame++) {
        float roll = (float)frame / FRAMES, nod = 0.13f * art_sin(roll) + 0.04f * art_sin(2 * roll);
        attitude turn = {art_cos(roll), art_sin(roll), art_cos(nod), art_sin(nod)};
        uint8_t *cell = &rgba[4 * CELL * (frame / COLUMNS * SIZE + frame % COLUMNS)];
        for (int row = 2; row < CELL - 2; row++) {
            for (int column = 2; column < CELL - 2; column++) {
                art_texel sum = {0, 0};
                for (int i = 0; i < SAMPLES; i++) {
                    art_texel seen =
                        look_through(face, turn, margin * art_coordinate(column * SAMPLES + i, CELL * SAMPLES),
                                     -margin * art_coordinate(row * SAMPLES + i, CELL * SAMPLES));
                    sum = (art_texel){sum.grey + seen.grey, sum.alpha + seen.alpha};
                }
                if (sum.alpha > 0)
                    art_store(&cell[4 * (row * SIZE + column)],
                              (art_texel){sum.grey / sum.alpha, sum.alpha / SAMPLES});
            }
        }
    }
}

#define TUMBLING_PICTURE(name)                                                                          \
    static bool paint_##name##_sheet(uint8_t *rgba, const mote_allocator *allocator, mote_error *error) \
    {                                                                                                   \
        (void)allocator;                                                                                \
        (void)error;                                                                                    \
        paint_turn(rgba, name##_field);                                                                 \
        return true;                                                                                    \
    }                                                                                                   \
    const mote_artwork mote_art_##name##_sheet = {#name "_sheet", SIZE, SIZE, NULL, paint_##name##_sheet}

TUMBLING_PICTURE(maple);
TUMBLING_PICTURE(paper);
