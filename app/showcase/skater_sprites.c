#include "showcase/skater_sprites.h"

#include "scene/vector_math.h"

#include <stdlib.h>

enum { CELL = 128, SHEET_WIDTH = STRIDE_FRAMES * CELL, SHEET_HEIGHT = OUTFITS * CELL };

typedef struct outfit {
    mote_vec3 material, wool, skin;
} outfit;

static const outfit outfits[OUTFITS] = {
    {{0.85f, 0.17f, 0.2f}, {0.95f, 0.92f, 0.9f}, {0.96f, 0.76f, 0.66f}},
    {{0.15f, 0.55f, 0.7f}, {1, 0.75f, 0.25f}, {0.62f, 0.42f, 0.32f}},
    {{0.95f, 0.68f, 0.2f}, {0.2f, 0.45f, 0.8f}, {0.92f, 0.72f, 0.58f}},
    {{0.55f, 0.32f, 0.75f}, {0.55f, 0.95f, 0.8f}, {0.8f, 0.58f, 0.44f}},
    {{0.2f, 0.58f, 0.38f}, {0.95f, 0.3f, 0.28f}, {0.96f, 0.78f, 0.7f}},
    {{0.88f, 0.88f, 0.92f}, {0.92f, 0.35f, 0.6f}, {0.5f, 0.34f, 0.27f}},
};
static const mote_vec3 TROUSERS = {0.14f, 0.16f, 0.26f}, BOOTS = {0.8f, 0.8f, 0.85f},
                       STEEL = {0.6f, 0.7f, 0.8f};
static const mote_vec3 MOON_SIDE = {0.8f, 0.88f, 1}, SHADOW_SIDE = {0.36f, 0.38f, 0.56f};

/* Paints a tapered capsule, lit from the upper left. Lengths are in metres from the cell's bottom centre. */
static void paint_capsule(uint8_t *cell, mote_vec3 from, mote_vec3 to, float from_radius, float to_radius,
                          mote_vec3 color)
{
    const float pixel = SPRITE_METRES / CELL, reach = fmaxf(from_radius, to_radius) + pixel;
    const mote_vec3 along = vec_sub(to, from);
    for (int row = 0; row < CELL; row++) {
        const float y = ((float)(CELL - row) - 0.5f) * pixel;
        if (y < fminf(from.y, to.y) - reach || y > fmaxf(from.y, to.y) + reach) continue;
        for (int column = 0; column < CELL; column++) {
            const float x = ((float)column + 0.5f) * pixel - SPRITE_METRES / 2;
            if (x < fminf(from.x, to.x) - reach || x > fmaxf(from.x, to.x) + reach) continue;
            mote_vec3 offset = vec_sub(vec3(x, y, 0), from);
            const float fraction = clamp(dot(offset, along) / fmaxf(dot(along, along), 1e-9f), 0, 1);
            const float radius = mix(from_radius, to_radius, fraction);
            offset = vec_mul_add(offset, along, -fraction);
            const float over = clamp((radius - length(offset)) / pixel + 0.5f, 0, 1);
            if (over == 0) continue;
            const float lit = smoothstep(-1.1f, 0.8f, dot(offset, vec3(-0.7f, 0.7f, 0)) / radius);
            const mote_vec3 light = vec_mul_add(SHADOW_SIDE, vec_sub(MOON_SIDE, SHADOW_SIDE), lit);
            const float channels[] = {color.x * light.x, color.y * light.y, color.z * light.z};
            uint8_t *texel = cell + 4 * (row * SHEET_WIDTH + column);
            const float alpha = over + (float)texel[3] / 255 * (1 - over);
            for (int i = 0; i < 3; i++) texel[i] = (uint8_t)mix(texel[i], 255 * channels[i], over / alpha);
            texel[3] = (uint8_t)lroundf(255 * alpha);
        }
    }
}

/* The point `metres` from `from`, at an angle forward of straight down. */
static mote_vec3 hanging(mote_vec3 from, float degrees, float metres)
{
    return vec_mul_add(from, vec3(sinf(radians(degrees)), -cosf(radians(degrees)), 0), metres);
}

/* `push` is 0 while the leg glides under the body, and 1 at the end of its stroke. */
static void paint_leg(uint8_t *cell, mote_vec3 hip, float push, float shade)
{
    const mote_vec3 knee = hanging(hip, mix(28, -32, push), 0.4f);
    const float shin = mix(-16, -58, push);
    const mote_vec3 ankle = hanging(knee, shin, 0.38f), sole = hanging(ankle, -50 * push, 0.11f);
    paint_capsule(cell, hip, knee, 0.105f, 0.075f, vec_scale(TROUSERS, shade));
    paint_capsule(cell, knee, ankle, 0.075f, 0.055f, vec_scale(TROUSERS, shade));
    paint_capsule(cell, hanging(ankle, shin, -0.06f), ankle, 0.062f, 0.062f, vec_scale(BOOTS, shade));
    paint_capsule(cell, ankle, hanging(ankle, 78 - 50 * push, 0.15f), 0.062f, 0.042f, vec_scale(BOOTS, shade));
    paint_capsule(cell, hanging(sole, 90 - 50 * push, -0.09f), hanging(sole, 90 - 50 * push, 0.21f), 0.012f,
                  0.012f, STEEL);
}

static void paint_arm(uint8_t *cell, const outfit *worn, mote_vec3 shoulder, float swing, float shade)
{
    const mote_vec3 elbow = hanging(shoulder, 52 * swing - 12, 0.27f),
                    hand = hanging(elbow, 62 * swing + 22, 0.26f);
    paint_capsule(cell, shoulder, elbow, 0.08f, 0.068f, vec_scale(worn->material, shade));
    paint_capsule(cell, elbow, hand, 0.068f, 0.055f, vec_scale(worn->material, shade));
    paint_capsule(cell, hand, hand, 0.06f, 0.06f, vec_scale(worn->wool, shade));
}

static void paint_figure(uint8_t *cell, const outfit *worn, float turns)
{
    const float swing = sinf(2 * PI * turns), far_shade = 0.72f;
    const mote_vec3 hip = {0, 0.85f, 0}, neck = hanging(hip, 158 - 5 * fabsf(swing), 0.54f);
    const mote_vec3 shoulder = vec_mul_add(neck, vec_sub(hip, neck), 0.16f),
                    head = vec_add(neck, vec3(0.05f, 0.16f, 0));
    paint_arm(cell, worn, shoulder, -swing, far_shade);
    paint_leg(cell, hip, smoothstep(0, 1, -swing), far_shade);
    paint_leg(cell, hip, smoothstep(0, 1, swing), 1);
    mote_vec3 scarf = neck;
    for (int piece = 0; piece < 4; piece++) {
        const mote_vec3 next = hanging(scarf, -84 + 24 * sinf(4 * PI * turns - 1.3f * (float)piece), 0.125f);
        paint_capsule(cell, scarf, next, 0.04f, 0.04f, vec_scale(worn->wool, 0.85f));
        scarf = next;
    }
    paint_capsule(cell, vec_add(hip, vec3(-0.01f, 0.03f, 0)), vec_mul_add(shoulder, vec_sub(hip, neck), 0.08f),
                  0.175f, 0.155f, worn->material);
    paint_capsule(cell, head, head, 0.12f, 0.12f, worn->skin);
    paint_capsule(cell, vec_add(neck, vec3(-0.06f, 0.04f, 0)), vec_add(neck, vec3(0.08f, 0, 0)), 0.055f, 0.055f,
                  worn->wool);
    paint_capsule(cell, vec_add(head, vec3(-0.02f, 0.07f, 0)), vec_add(head, vec3(-0.07f, 0.15f, 0)), 0.105f,
                  0.06f, worn->material);
    paint_capsule(cell, vec_add(head, vec3(-0.1f, 0.01f, 0)), vec_add(head, vec3(0.08f, 0.075f, 0)), 0.036f,
                  0.036f, worn->wool);
    paint_capsule(cell, vec_add(head, vec3(-0.11f, 0.22f, 0)), vec_add(head, vec3(-0.11f, 0.22f, 0)), 0.05f,
                  0.05f, worn->wool);
    paint_capsule(cell, vec_add(head, vec3(0.075f, 0.005f, 0)), vec_add(head, vec3(0.075f, -0.005f, 0)), 0.012f,
                  0.012f, TROUSERS);
    paint_arm(cell, worn, shoulder, swing, 1);
}

mote_texture *skater_sprites_paint(void)
{
    uint8_t *sprite_sheet = allocate((size_t)SHEET_WIDTH * SHEET_HEIGHT, 4);
    if (!sprite_sheet) return NULL;
    for (int row = 0; row < OUTFITS; row++)
        for (int column = 0; column < STRIDE_FRAMES; column++)
            paint_figure(sprite_sheet + 4 * CELL * (row * SHEET_WIDTH + column), &outfits[row],
                         (float)column / STRIDE_FRAMES);
    mote_error error;
    mote_texture *texture = mote_texture_create(sprite_sheet, SHEET_WIDTH, SHEET_HEIGHT, NULL, &error);
    free(sprite_sheet);
    if (!texture) report("%s", error.message);
    return texture;
}
