/* Flame, smoke and what they leave behind. `age` runs from 0 to 1 over a flipbook. */
#include "art/field.h"

enum { SHEET_SIZE = 512, SHEET_COLUMNS = 4, SHEET_CELL = SHEET_SIZE / SHEET_COLUMNS };

typedef art_texel moving_field(float x, float y, float age);

static void paint_sheet(uint8_t *rgba, moving_field *field)
{
    /* A wider clear border than a lone picture's keeps the cells apart in the smaller mip levels. */
    const float inset = 1.06f, last = SHEET_COLUMNS * SHEET_COLUMNS - 1;
    for (int row = 0; row < SHEET_SIZE; row++) {
        float y = -inset * art_coordinate(row % SHEET_CELL, SHEET_CELL);
        for (int column = 0; column < SHEET_SIZE; column++, rgba += 4) {
            int frame = row / SHEET_CELL * SHEET_COLUMNS + column / SHEET_CELL;
            art_store(rgba,
                      field(inset * art_coordinate(column % SHEET_CELL, SHEET_CELL), y, (float)frame / last));
        }
    }
}

static art_texel burning(float x, float y, float age)
{
    float frame = art_ease(1, 0.8f, fabsf(x)) * art_ease(1, 0.85f, fabsf(y));
    if (frame <= 0) return art_white(0);
    float rise = 0.5f + 0.5f * y, flow = y - 1.5f * age;
    x += (0.06f + 0.3f * rise) * mote_art_noise(11, 1.3f * x, 1.5f * flow);
    float tongues = mote_art_fractal(12, 3.4f * x, 1.3f * flow, 3);
    float lift = y + 0.5f - 0.7f * age * age;
    float body = 1 - art_length(x * (1.6f + 0.9f * art_max(lift, 0)), lift * (lift < 0 ? 2.2f : 0.75f));
    float heat = body + (0.15f + 0.7f * rise) * tongues - 0.75f * age * age;
    return art_white(art_ease(0, 0.75f, heat) * frame);
}

static art_texel billowing(float x, float y, float age)
{
    float radius = art_length(x, y);
    if (radius >= 1) return art_white(0);
    float size = 0.55f + 0.4f * sqrtf(age);
    float u = 1.7f * x / size, v = 1.7f * y / size - 0.8f * age;
    float billow = mote_art_fractal(21, u, v, 4), lit = billow - mote_art_fractal(21, u - 0.1f, v + 0.2f, 3);
    float density = art_ease(0, 0.8f, 1 - radius / size + 0.4f * billow - 0.4f * age);
    return (art_texel){0.8f + 0.3f * lit + 0.15f * y,
                       density * art_ease(1, 0.8f, radius) * (1 - 0.9f * age * age)};
}

static art_texel flame_field(float x, float y)
{
    return burning(x, y, 0.2f);
}
FIELD_PICTURE(flame, 128);

static art_texel smoke_field(float x, float y)
{
    return billowing(x, y, 0.3f);
}
FIELD_PICTURE(smoke, 128);

static art_texel scorch_field(float x, float y)
{
    float radius = art_length(x, y);
    if (radius >= 1) return art_white(0);
    float rays = mote_art_fractal(31, 3.5f * x / (radius + 0.05f), 3.5f * y / (radius + 0.05f), 2);
    float soot = mote_art_fractal(35, 7 * x, 7 * y, 2);
    float burn = art_ease(0.9f, 0.2f, radius * (1 + 0.4f * rays) + 0.1f * soot);
    return (art_texel){0.06f + 0.12f * radius + 0.06f * soot, 0.96f * burn * art_ease(1, 0.85f, radius)};
}
FIELD_PICTURE(scorch, 128);

static bool paint_flame_sheet(uint8_t *rgba, const mote_allocator *allocator, mote_error *error)
{
    (void)allocator;
    (void)error;
    paint_sheet(rgba, burning);
    return true;
}
const mote_artwork mote_art_flame_sheet = {"flame_sheet", SHEET_SIZE, SHEET_SIZE, NULL, paint_flame_sheet};

static bool paint_smoke_sheet(uint8_t *rgba, const mote_allocator *allocator, mote_error *error)
{
    (void)allocator;
    (void)error;
    paint_sheet(rgba, billowing);
    return true;
}
const mote_artwork mote_art_smoke_sheet = {"smoke_sheet", SHEET_SIZE, SHEET_SIZE, NULL, paint_smoke_sheet};
