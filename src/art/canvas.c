#include "art/canvas.h"

/* A sample is 11 bits of nearness, then 7 each of red, green and blue. */
enum { NEARNESS_SHIFT = 21, NEAREST = 2047, CHANNEL_MAX = 127 };

/* How many texels away the surroundings that shade a texel lie. */
enum { SHADOW_REACH = 5 };

static size_t canvas_bytes(const art_canvas *canvas)
{
    return (size_t)canvas->size * (size_t)canvas->size * 4 * sizeof *canvas->samples;
}

bool mote_canvas_begin(art_canvas *canvas, const mote_allocator *allocator, mote_error *error)
{
    canvas->samples = mote_allocate_zeroed(allocator, canvas_bytes(canvas), error);
    return canvas->samples != NULL;
}

/* Nearness per unit of depth, the same in both views. */
static float depth_scale(const art_canvas *canvas)
{
    return NEAREST / art_max(canvas->width, canvas->height);
}

/* To a column and a row in samples, and a nearness. */
static inline mote_vec3 to_samples(const art_canvas *canvas, mote_vec3 at)
{
    float half = (float)canvas->size, across = 2 * half / canvas->width, depth = depth_scale(canvas);
    if (canvas->view == ART_FROM_ABOVE)
        return (mote_vec3){half + at.x * across, half + at.z * across, at.y * depth};
    return (mote_vec3){half + at.x * across, 2 * half - at.y * (2 * half / canvas->height),
                       0.5f * NEAREST + at.z * depth};
}

static inline uint32_t pack_channel(float value)
{
    return (uint32_t)(int)art_min(art_max(value * CHANNEL_MAX + 0.5f, 0), CHANNEL_MAX);
}

static inline uint32_t pack_sample(float nearness, art_rgb color)
{
    return (uint32_t)(int)art_min(art_max(nearness, 1), NEAREST) << NEARNESS_SHIFT |
           pack_channel(color.x) << 14 | pack_channel(color.y) << 7 | pack_channel(color.z);
}

static inline void plot_sample(uint32_t *samples, int side, int column, int row, uint32_t sample)
{
    if ((unsigned)column >= (unsigned)side || (unsigned)row >= (unsigned)side) return;
    uint32_t *kept = &samples[row * side + column];
    *kept = sample > *kept ? sample : *kept;
}

void mote_canvas_hair(art_canvas *canvas, mote_vec3 from, mote_vec3 to, art_rgb color)
{
    mote_vec3 a = to_samples(canvas, from), b = to_samples(canvas, to);
    int steps = 1 + (int)art_max(fabsf(b.x - a.x), fabsf(b.y - a.y)), side = 2 * canvas->size;
    float dx = (b.x - a.x) / (float)steps, dy = (b.y - a.y) / (float)steps;
    uint32_t sample = pack_sample(b.z, color);
    for (int i = 0; i <= steps; i++)
        plot_sample(canvas->samples, side, (int)(a.x + dx * (float)i), (int)(a.y + dy * (float)i), sample);
}

static float signed_area(mote_vec3 a, mote_vec3 b, mote_vec3 c)
{
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

void mote_canvas_triangle(art_canvas *canvas, art_vertex a, art_vertex b, art_vertex c)
{
    mote_vec3 p = to_samples(canvas, a.at), q = to_samples(canvas, b.at), r = to_samples(canvas, c.at);
    float area = signed_area(p, q, r);
    if (fabsf(area) < 1e-3f) return;
    int left = (int)art_min(p.x, art_min(q.x, r.x)), right = (int)art_max(p.x, art_max(q.x, r.x));
    int top = (int)art_min(p.y, art_min(q.y, r.y)), bottom = (int)art_max(p.y, art_max(q.y, r.y));
    for (int row = top; row <= bottom; row++) {
        for (int column = left; column <= right; column++) {
            mote_vec3 here = {(float)column + 0.5f, (float)row + 0.5f, 0};
            float u = signed_area(here, q, r) / area, v = signed_area(here, r, p) / area, w = 1 - u - v;
            if (art_min(u, art_min(v, w)) < -1e-4f) continue;
            art_rgb color = art_step(art_step(art_scale(a.color, u), b.color, v), c.color, w);
            plot_sample(canvas->samples, 2 * canvas->size, column, row,
                        pack_sample(p.z * u + q.z * v + r.z * w, color));
        }
    }
}

void mote_canvas_ball(art_canvas *canvas, mote_vec3 centre, float radius, art_rgb lit, art_rgb shaded)
{
    bool above = canvas->view == ART_FROM_ABOVE;
    mote_vec3 at = to_samples(canvas, centre);
    int side = 2 * canvas->size;
    float wide = radius * (float)side / canvas->width,
          tall = above ? wide : radius * (float)side / canvas->height;
    float deep = radius * depth_scale(canvas);
    for (int row = (int)(at.y - tall); row <= (int)(at.y + tall); row++) {
        float up = (at.y - (float)row - 0.5f) / tall;
        for (int column = (int)(at.x - wide); column <= (int)(at.x + wide); column++) {
            float inside = 1 - up * up - art_square(((float)column + 0.5f - at.x) / wide);
            if (inside <= 0) continue;
            float toward = sqrtf(inside), sky = above ? toward : 0.5f + 0.5f * up;
            plot_sample(canvas->samples, side, column, row,
                        pack_sample(at.z + toward * deep, art_blend(shaded, lit, sky)));
        }
    }
}

/* How far the samples on a ring around one stand in front of it: from 0 to 1 of the canvas's shadow. */
static float occlusion(const art_canvas *canvas, int column, int row, int nearness)
{
    static const int ring[][2] = {{0, -2}, {-1, -1}, {1, -1}, {-2, -1}, {2, -1}, {0, -1}, {-1, 1}, {1, 1}};
    int side = 2 * canvas->size, limit = NEAREST / 16, sum = 0;
    for (size_t i = 0; i < COUNT_OF(ring); i++) {
        int x = column + ring[i][0] * SHADOW_REACH, y = row + ring[i][1] * SHADOW_REACH;
        if ((unsigned)x >= (unsigned)side || (unsigned)y >= (unsigned)side) continue;
        int ahead = (int)(canvas->samples[y * side + x] >> NEARNESS_SHIFT) - nearness;
        sum += ahead < 0 ? 0 : ahead > limit ? limit : ahead;
    }
    return (float)sum / (float)(limit * (int)COUNT_OF(ring));
}

static void resolve_texel(const art_canvas *canvas, int column, int row, uint8_t *rgba)
{
    int side = 2 * canvas->size;
    const uint32_t *first = &canvas->samples[2 * row * side + 2 * column];
    const uint32_t four[] = {first[0], first[1], first[side], first[side + 1]};
    uint32_t covered = 0, red = 0, green = 0, blue = 0, nearness = 0;
    for (int i = 0; i < 4; i++) {
        covered += four[i] != 0;
        nearness += four[i] >> NEARNESS_SHIFT;
        red += (four[i] >> 14) & CHANNEL_MAX;
        green += (four[i] >> 7) & CHANNEL_MAX;
        blue += four[i] & CHANNEL_MAX;
    }
    if (!covered) return;
    float shade = canvas->shadow * occlusion(canvas, 2 * column, 2 * row, (int)(nearness / covered));
    float mean = 1 / (float)(covered * CHANNEL_MAX);
    /* Shadows are lit by the sky, so they keep more of their blue. */
    rgba[0] = art_byte((float)red * mean * (1 - shade));
    rgba[1] = art_byte((float)green * mean * (1 - 0.92f * shade));
    rgba[2] = art_byte((float)blue * mean * (1 - 0.8f * shade));
    rgba[3] = art_byte((float)covered / 4);
}

void mote_canvas_finish(art_canvas *canvas, uint8_t *rgba, const mote_allocator *allocator)
{
    /* The border stays clear, but for the edge that the plant stands on. */
    int size = canvas->size, rows = canvas->view == ART_FROM_SIDE ? size : size - 1;
    for (int row = 1; row < rows; row++)
        for (int column = 1; column < size - 1; column++)
            resolve_texel(canvas, column, row, &rgba[4 * (row * size + column)]);
    mote_free(allocator, canvas->samples, canvas_bytes(canvas));
    canvas->samples = NULL;
}
