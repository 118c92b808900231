/* Flame, and the mark that it leaves. */
#include "art/field.h"

/* How thick the flame is at a point, from 0 to 1. It catches, licks upward and burns out as `age` goes from 0
 * to 1. */
static float burning(float x, float y, float age)
{
    float frame = art_ease(0.95f, 0.7f, art_length(x, 0.5f * y)) * art_ease(0.95f, 0.75f, fabsf(y));
    if (frame <= 0) return 0;
    /* Eddies ride up through it, and sway it more the higher they get. */
    float rise = 0.5f + 0.5f * y, flow = y - 1.7f * age;
    x += (0.04f + 0.24f * rise) * mote_art_noise(11, 1.5f * x, 1.7f * flow);
    float size = art_mix(0.72f, 1, art_ease(-0.1f, 0.25f, age)), spent = age * age;
    float lift = (y + 0.45f - 0.75f * spent) / size, above = art_max(lift, 0);
    float body = 1 - art_length(x / size * (1.45f + 1.1f * above), lift < 0 ? 1.9f * lift : 0.72f * lift) -
                 0.62f * spent;
    float stir = 0.07f + 0.68f * rise;
    if (body < -stir) return 0;
    float eddy = mote_art_noise(13, 4 * x, 3.2f * (flow - 0.4f * age));
    float tongues = mote_art_fractal(12, 3.6f * x + 0.5f * rise * eddy, 1.25f * flow, 2);
    float heat = body + stir * (tongues + 0.15f * eddy);
    /* A flame is a burning skin, and looks thickest where that is seen edge on. */
    float skin = 0.24f * rise * art_bell(heat - 0.2f, 0.2f);
    return (0.85f * art_ease(0, 0.7f, heat) + 0.2f * art_clamp(heat) + skin) * frame * (1 - 0.5f * spent);
}

static art_texel flame_field(float x, float y)
{
    return art_white(burning(x, y, 0.3f));
}
FIELD_PICTURE(flame, 128);

static bool paint_flame_sheet(uint8_t *rgba, const mote_allocator *allocator, mote_error *error)
{
    (void)allocator;
    (void)error;
    for (int frame = 0; frame < ART_FRAMES; frame++) {
        for (int row = 0; row < ART_CELL_SIZE; row++) {
            uint8_t *line = art_frame(rgba, frame) + 4 * row * ART_SHEET_SIZE;
            float y = -art_coordinate(row, ART_CELL_SIZE), age = art_frame_age(frame);
            for (int column = 0; column < ART_CELL_SIZE; column++)
                art_store(&line[4 * column], art_white(burning(art_coordinate(column, ART_CELL_SIZE), y, age)));
        }
    }
    return true;
}
const mote_artwork mote_art_flame_sheet = {"flame_sheet", ART_SHEET_SIZE, ART_SHEET_SIZE, NULL,
                                           paint_flame_sheet};

static art_texel scorch_field(float x, float y)
{
    float radius = art_length(x, y);
    if (radius >= 1) return art_white(0);
    float rays = mote_art_fractal(31, 4.5f * x / (radius + 0.05f), 4.5f * y / (radius + 0.05f), 2);
    float soot = mote_art_fractal(35, 9 * x, 9 * y, 2);
    float burn = art_ease(0.95f, 0.25f, radius * (1 + 0.33f * rays) + 0.13f * soot);
    return (art_texel){0.07f + 0.12f * radius + 0.07f * soot, 0.96f * burn * art_ease(1, 0.85f, radius)};
}
FIELD_PICTURE(scorch, 128);
