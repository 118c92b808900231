#include "effect/mipmap.h"

static int halve(int side)
{
    return side > 1 ? side / 2 : 1;
}

static size_t level_bytes(int width, int height)
{
    return (size_t)width * (size_t)height * 4;
}

size_t mote_mipmap_bytes(int width, int height)
{
    size_t bytes = level_bytes(width, height);
    return width > 1 || height > 1 ? bytes + mote_mipmap_bytes(halve(width), halve(height)) : bytes;
}

mote_image mote_mipmap_next(mote_image level)
{
    return (mote_image){level.rgba + level_bytes(level.width, level.height), halve(level.width),
                        halve(level.height)};
}

/* The texels of a side that one texel of the halved side covers, weighted by how much of each. */
typedef struct footprint {
    int count;
    uint64_t weight[3], total;
} footprint;

static footprint footprint_of(int texel, int side)
{
    if (side == 1) return (footprint){1, {1, 0, 0}, 1};
    if (side % 2 == 0) return (footprint){2, {1, 1, 0}, 2};
    uint64_t half = (uint64_t)side / 2, at = (uint64_t)texel;
    return (footprint){3, {half - at, half, at + 1}, (uint64_t)side};
}

static void shrink(const uint8_t *from, int width, int height, uint8_t *to)
{
    for (int y = 0; y < halve(height); y++) {
        footprint down = footprint_of(y, height);
        for (int x = 0; x < halve(width); x++, to += 4) {
            footprint across = footprint_of(x, width);
            uint64_t sum[4] = {0}, total = down.total * across.total;
            for (int row = 0; row < down.count; row++)
                for (int column = 0; column < across.count; column++) {
                    const uint8_t *texel = from + level_bytes(width, 2 * y + row) + 4 * (2 * x + column);
                    for (int c = 0; c < 4; c++) sum[c] += texel[c] * down.weight[row] * across.weight[column];
                }
            for (int c = 0; c < 4; c++)
                to[c] = (uint8_t)(total == 4 ? (sum[c] + 2) / 4 : (sum[c] + total / 2) / total);
        }
    }
}

void mote_mipmap_build(uint8_t *pixels, int width, int height)
{
    for (size_t at = 0; at < level_bytes(width, height); at += 4)
        for (size_t c = 0; c < 3; c++)
            pixels[at + c] = (uint8_t)((pixels[at + c] * pixels[at + 3] + 127) / 255);
    for (; width > 1 || height > 1; width = halve(width), height = halve(height)) {
        uint8_t *next = pixels + level_bytes(width, height);
        shrink(pixels, width, height, next);
        pixels = next;
    }
}

enum { CUT = 128 };

/* The alpha that, of all, has the nearest to `share` of the texels at or above it. */
static int find_cut(const uint8_t *pixels, size_t bytes, double share)
{
    size_t counts[256] = {0}, above = 0;
    for (size_t at = 3; at < bytes; at += 4) counts[pixels[at]]++;
    int best = CUT;
    double wanted = share * (double)bytes / 4, least = INFINITY;
    for (int alpha = 255; alpha > 0; alpha--) {
        above += counts[alpha];
        /* Among equals, the one that changes the level least. */
        double miss = fabs((double)above - wanted) + fabs((double)(alpha - CUT)) / 1024;
        if (miss < least) best = alpha;
        least = fmin(least, miss);
    }
    return best;
}

void mote_mipmap_keep_coverage(uint8_t *pixels, int width, int height)
{
    size_t covered = 0;
    for (size_t at = 3; at < level_bytes(width, height); at += 4) covered += pixels[at] >= CUT;
    double share = (double)covered / width / height;
    while (width > 1 || height > 1) {
        pixels += level_bytes(width, height);
        width = halve(width);
        height = halve(height);
        /* A level of a few texels has no shape left to keep, and must not round to nothing. */
        size_t bytes = level_bytes(width, height);
        int cut = find_cut(pixels, bytes, covered ? fmax(share, 4 / (double)bytes) : 0);
        for (uint8_t *texel = pixels; texel < pixels + bytes; texel += 4) {
            int old = texel[3], alpha = old * CUT / cut < 255 ? old * CUT / cut : 255;
            for (int c = 0; old && c < 4; c++) texel[c] = (uint8_t)((texel[c] * alpha + old / 2) / old);
        }
    }
}
