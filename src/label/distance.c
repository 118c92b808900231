/* The shape's edge is traced between the pixels as short lines. Texels next to a line measure their way to it,
 * and two sweeps hand the nearest points on to the rest. */
#include "label/distance.h"

#include "base/maths.h"

#define HALF_COVERED 127.5f

/* Lengths are in texels, and texel (x, y) has its centre at (x, y). */
typedef struct grid {
    const uint8_t *coverage;
    int pixels_across, pixels_down, width, height;
    mote_vec2 *ways; /* from each texel to the nearest point of the edge that is known */
} grid;

static float pixel_at(const grid *all, int x, int y)
{
    bool inside = x >= 0 && y >= 0 && x < all->pixels_across && y < all->pixels_down;
    return inside ? (float)all->coverage[y * all->pixels_across + x] : 0;
}

static float squared(mote_vec2 v)
{
    return v.x * v.x + v.y * v.y;
}

static void offer(mote_vec2 *known, mote_vec2 way)
{
    if (squared(way) < squared(*known)) *known = way;
}

static void add_line(const grid *all, mote_vec2 from, mote_vec2 to)
{
    mote_vec2 along = {to.x - from.x, to.y - from.y};
    float per_squared = 1 / max_float(squared(along), 1e-12f);
    for (int y = (int)from.y - 1; y <= (int)from.y + 2; y++)
        for (int x = (int)from.x - 1; x <= (int)from.x + 2; x++) {
            mote_vec2 way = {from.x - (float)x, from.y - (float)y};
            float share = clamp_float(-(way.x * along.x + way.y * along.y) * per_squared, 0, 1);
            offer(&all->ways[y * all->width + x],
                  (mote_vec2){way.x + along.x * share, way.y + along.y * share});
        }
}

/* The square whose corners are the centres of pixels (x, y) to (x + 1, y + 1). */
static void trace_square(const grid *all, int x, int y)
{
    static const mote_vec2 corners[5] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}};
    const float values[5] = {pixel_at(all, x, y), pixel_at(all, x + 1, y), pixel_at(all, x + 1, y + 1),
                             pixel_at(all, x, y + 1), pixel_at(all, x, y)};
    mote_vec2 crossings[4];
    int count = 0;
    for (int i = 0; i < 4; i++) {
        if ((values[i] > HALF_COVERED) == (values[i + 1] > HALF_COVERED)) continue;
        float share = (HALF_COVERED - values[i]) / (values[i + 1] - values[i]);
        float across = (float)x + corners[i].x + (corners[i + 1].x - corners[i].x) * share;
        float down = (float)y + corners[i].y + (corners[i + 1].y - corners[i].y) * share;
        crossings[count++] = (mote_vec2){GLYPH_MARGIN + (across - 0.5f) / 2, GLYPH_MARGIN + (down - 0.5f) / 2};
    }
    for (int i = 0; i + 1 < count; i += 2) add_line(all, crossings[i], crossings[i + 1]);
}

static void learn_from(const grid *all, int x, int y, int right, int down)
{
    if (x + right < 0 || x + right >= all->width) return;
    mote_vec2 way = all->ways[(y + down) * all->width + x + right];
    offer(&all->ways[y * all->width + x], (mote_vec2){way.x + (float)right, way.y + (float)down});
}

/* `step` is 1 to go down the rows, and -1 to go up. */
static void sweep(const grid *all, int step)
{
    for (int y = step > 0 ? 1 : all->height - 2; y >= 0 && y < all->height; y += step) {
        for (int x = 0; x < all->width; x++) {
            for (int right = -1; right <= 1; right++) learn_from(all, x, y, right, -step);
            learn_from(all, x, y, -1, 0);
        }
        for (int x = all->width - 1; x >= 0; x--) learn_from(all, x, y, 1, 0);
    }
}

static bool is_inside(const grid *all, int x, int y)
{
    int left = 2 * (x - GLYPH_MARGIN), top = 2 * (y - GLYPH_MARGIN);
    float sum = 0;
    for (int i = 0; i < 4; i++) sum += pixel_at(all, left + i % 2, top + i / 2);
    return sum > 4 * HALF_COVERED;
}

bool mote_find_distances(const uint8_t *coverage, int width, int height, uint8_t *field, size_t stride,
                         mote_buffer *scratch, const mote_allocator *allocator, mote_error *error)
{
    grid all = {coverage, width, height, distance_side(width), distance_side(height), NULL};
    size_t count = (size_t)all.width * (size_t)all.height;
    all.ways = mote_buffer_reserve(scratch, count * sizeof *all.ways, allocator, error);
    if (!all.ways) return false;
    for (size_t i = 0; i < count; i++) all.ways[i] = (mote_vec2){1e6f, 1e6f};
    for (int y = -1; y < height; y++)
        for (int x = -1; x < width; x++) trace_square(&all, x, y);
    sweep(&all, 1);
    sweep(&all, -1);
    for (int y = 0; y < all.height; y++)
        for (int x = 0; x < all.width; x++) {
            float away = sqrtf(squared(all.ways[y * all.width + x]));
            float value = clamp_float(contour_at(is_inside(&all, x, y) ? -away : away), 0, 1);
            field[(size_t)y * stride + (size_t)x] = (uint8_t)(value * 255 + 0.5f);
        }
    return true;
}
