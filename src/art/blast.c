/* A thick, boiling cloud, as smoke and as a ball of fire. Both are one sheet of lumps, wrapped round a ball and
 * rolled from its middle to its rim. */
#include "art/canvas.h"
#include "art/field.h"

enum { MAP_SIZE = 256, OCTAVES = 4 };

typedef struct lump {
    float height; /* about -0.5 in a crease, and 0.5 on a crown */
    float slope;  /* above 0 where it faces the sky */
} lump;

typedef struct lump_map {
    lump at[MAP_SIZE][MAP_SIZE];
} lump_map;

/* Domes about 1 apart that meet in creases. */
static float domes(uint32_t seed, float x, float y)
{
    int left = art_floor(x - 0.5f), top = art_floor(y - 0.5f);
    float nearest = 1;
    for (int row = top; row <= top + 1; row++) {
        for (int column = left; column <= left + 1; column++) {
            mote_vec3 shift = art_scatter(seed, row * MAP_SIZE + column);
            float across = (float)column + 0.5f + 0.36f * shift.x - x;
            float down = (float)row + 0.5f + 0.36f * shift.y - y;
            nearest = art_min(nearest, 1.9f * (across * across + down * down));
        }
    }
    return 0.62f - nearest;
}

static float lump_height(float x, float y)
{
    float bent_x = x + 0.16f * mote_art_noise(41, 1.7f * x, 1.7f * y);
    float bent_y = y + 0.16f * mote_art_noise(42, 1.7f * x, 1.7f * y);
    float height = -0.3f, weight = 0.62f, scale = 1;
    for (uint32_t octave = 0; octave < OCTAVES; octave++) {
        height += weight * domes(43 + octave, scale * bent_x, scale * bent_y);
        weight *= 0.5f;
        scale *= 2.13f;
    }
    return height;
}

static void fill_map(lump_map *map)
{
    const float step = 7.0f / MAP_SIZE;
    for (int row = 0; row < MAP_SIZE; row++) {
        for (int column = 0; column < MAP_SIZE; column++) {
            float height = lump_height(step * (float)column, step * (float)row);
            float below = row < 3 ? height : map->at[row - 3][column].height;
            map->at[row][column] = (lump){height, below - height};
        }
    }
}

static lump mix_lumps(lump from, lump to, float share)
{
    return (lump){art_mix(from.height, to.height, share), art_mix(from.slope, to.slope, share)};
}

/* The map runs from -1 to 1. */
static lump lump_at(const lump_map *map, float x, float y)
{
    float across = art_clamp(0.5f + 0.5f * x) * (MAP_SIZE - 2),
          up = art_clamp(0.5f + 0.5f * y) * (MAP_SIZE - 2);
    int column = (int)across, row = (int)up;
    const lump *low = &map->at[row][column], *high = &map->at[row + 1][column];
    return mix_lumps(mix_lumps(low[0], low[1], across - (float)column),
                     mix_lumps(high[0], high[1], across - (float)column), up - (float)row);
}

typedef struct cloud {
    float alpha, light, heat;
} cloud;

static cloud cloud_at(const lump_map *map, float x, float y, float age)
{
    float radius = art_length(x, y), out = radius / art_mix(0.68f, 0.86f, 1 - art_square(1 - age));
    if (radius >= 0.95f) return (cloud){0, 0, 0};
    float wrap = art_mix(0.62f, 0.36f, age) * (1 + 0.25f * out * out);
    lump here = lump_at(map, wrap * x, wrap * y - 0.14f * age);
    float depth = 1 - out + 0.36f * here.height, worn = art_ease(0.4f, 1.1f, age);
    float body = art_ease(0, art_mix(0.16f, 0.75f, age), depth + worn * (0.5f * here.height - 0.3f));
    return (cloud){body * (1 - 0.93f * worn) * art_ease(0.95f, 0.84f, radius),
                   0.72f + 0.36f * y + art_mix(1, 0.7f, age) * (0.32f * here.height + 0.55f * here.slope),
                   /* The crowns and the rim cool first, and the fire goes on showing in the creases. */
                   0.8f - 1.55f * age + 0.55f * art_min(depth, 0.7f) -
                       art_mix(0.4f, 0.95f, art_clamp(3 * age)) * here.height - 0.25f * here.slope};
}

static void store_smoke(uint8_t *rgba, cloud here)
{
    art_store(rgba, (art_texel){here.light, here.alpha});
}

static void store_fire(uint8_t *rgba, cloud here)
{
    float soot = 0.3f * here.light * here.light;
    rgba[0] = art_byte(art_over(soot, art_ease(-0.1f, 0.55f, here.heat)));
    rgba[1] = art_byte(art_over(0.92f * soot, 0.93f * art_ease(0.1f, 1.2f, here.heat)));
    rgba[2] = art_byte(
        art_over(0.86f * soot * art_ease(0.7f, 0, here.heat), 0.8f * art_ease(0.45f, 1.4f, here.heat)));
    rgba[3] = art_byte(here.alpha);
}

static bool paint_clouds(uint8_t *rgba, void (*store)(uint8_t *, cloud), const mote_allocator *allocator,
                         mote_error *error)
{
    lump_map *map = mote_allocate(allocator, sizeof *map, error);
    if (!map) return false;
    fill_map(map);
    for (int frame = 0; frame < ART_FRAMES; frame++) {
        for (int row = 0; row < ART_CELL_SIZE; row++) {
            uint8_t *texel = art_frame(rgba, frame) + 4 * row * ART_SHEET_SIZE;
            float y = -art_coordinate(row, ART_CELL_SIZE);
            for (int column = 0; column < ART_CELL_SIZE; column++, texel += 4)
                store(texel, cloud_at(map, art_coordinate(column, ART_CELL_SIZE), y, art_frame_age(frame)));
        }
    }
    mote_free(allocator, map, sizeof *map);
    return true;
}

static bool paint_billow_sheet(uint8_t *rgba, const mote_allocator *allocator, mote_error *error)
{
    return paint_clouds(rgba, store_smoke, allocator, error);
}
const mote_artwork mote_art_billow_sheet = {"billow_sheet", ART_SHEET_SIZE, ART_SHEET_SIZE, NULL,
                                            paint_billow_sheet};

static bool paint_fireball_sheet(uint8_t *rgba, const mote_allocator *allocator, mote_error *error)
{
    return paint_clouds(rgba, store_fire, allocator, error);
}
const mote_artwork mote_art_fireball_sheet = {"fireball_sheet", ART_SHEET_SIZE, ART_SHEET_SIZE, NULL,
                                              paint_fireball_sheet};
