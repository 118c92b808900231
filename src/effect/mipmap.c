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

void mote_mipmap_from_alpha(uint8_t *pixels, const uint8_t *alpha, int width, int height)
{
    for (size_t i = 0; i < level_bytes(width, height) / 4; i++) memset(pixels + 4 * i, alpha[i], 4);
    for (; width > 1 || height > 1; width = halve(width), height = halve(height)) {
        size_t right = width > 1 ? 4 : 0, down = height > 1 ? level_bytes(width, 1) : 0;
        uint8_t *next = pixels + level_bytes(width, height), *to = next;
        for (int y = 0; y < halve(height); y++)
            for (int x = 0; x < halve(width); x++, to += 4) {
                const uint8_t *from = pixels + level_bytes(width, 2 * y) + 8 * x;
                memset(to, (from[0] + from[right] + from[down] + from[down + right] + 2) / 4, 4);
            }
        pixels = next;
    }
}

enum { CUT = 128 };

static size_t count_covered(const uint8_t *pixels, size_t texels)
{
    size_t covered = 0;
    for (size_t i = 0; i < texels; i++) covered += pixels[4 * i + 3] >= CUT;
    return covered;
}

/* Stretches alpha so that `cut` comes to CUT. What is opaque stays so. */
static int stretched(int alpha, int cut)
{
    if (alpha > cut && cut > CUT && cut < 255) return CUT + (alpha - cut) * (255 - CUT) / (255 - cut);
    return alpha * CUT / cut < 255 ? alpha * CUT / cut : 255;
}

/* Makes the `wanted` texels of greatest alpha the ones that are not cut away. */
static void cover(uint8_t *pixels, size_t texels, size_t wanted)
{
    size_t counts[256] = {0};
    for (size_t i = 0; i < texels; i++) counts[pixels[4 * i + 3]]++;
    int cut = 255;
    for (; cut > 1 && counts[cut] < wanted; cut--) wanted -= counts[cut];
    /* Of those that are just at the cut, the share that is still wanted is spread evenly. */
    size_t owed = 0;
    for (uint8_t *texel = pixels; texel < pixels + 4 * texels; texel += 4) {
        int old = texel[3], alpha = stretched(old, cut);
        if (old == cut && (owed += wanted) >= counts[cut])
            owed -= counts[cut];
        else if (old == cut)
            alpha--;
        for (int c = 0; old && c < 4; c++) texel[c] = (uint8_t)((texel[c] * alpha + old / 2) / old);
    }
}

void mote_mipmap_keep_coverage(uint8_t *pixels, int width, int height)
{
    double share = (double)count_covered(pixels, level_bytes(width, height) / 4) / width / height;
    while (share > 0 && (width > 1 || height > 1)) {
        pixels += level_bytes(width, height);
        width = halve(width);
        height = halve(height);
        /* A level of a few texels has no shape left to keep, and must not round to nothing. */
        size_t texels = level_bytes(width, height) / 4, wanted = (size_t)fmax(share * (double)texels + 0.5, 1);
        if (count_covered(pixels, texels) != wanted) cover(pixels, texels, wanted);
    }
}
