/* Near colours are gathered in bins. The group of bins that varies most is cut in two until the palette is
 * full. */
#include "movie/palette.h"

#include <stdlib.h>

enum { BITS = 6, BINS = 1 << 3 * BITS };

typedef struct bin {
    uint32_t key, pixels;
    uint64_t sum[3];
} bin;

typedef struct group {
    bin *first, *end;
    double mean[3];
    double error; /* the sum of squares along `channel`, which has the most */
    int channel;
} group;

static uint32_t key_of(const uint8_t *pixel)
{
    const int dropped = 8 - BITS;
    return (uint32_t)(pixel[0] >> dropped << 2 * BITS | pixel[1] >> dropped << BITS | pixel[2] >> dropped);
}

static double value_of(const bin *colors, int channel)
{
    return (double)colors->sum[channel] / colors->pixels;
}

static group measure(bin *first, bin *end)
{
    group made = {.first = first, .end = end};
    for (int channel = 0; channel < 3; channel++) {
        double pixels = 0, sum = 0, error = 0;
        for (const bin *each = first; each != end; each++) {
            pixels += each->pixels;
            sum += (double)each->sum[channel];
        }
        made.mean[channel] = sum / fmax(pixels, 1);
        for (const bin *each = first; each != end; each++) {
            const double away = value_of(each, channel) - made.mean[channel];
            error += each->pixels * away * away;
        }
        if (error <= made.error) continue;
        made.error = error;
        made.channel = channel;
    }
    return made;
}

/* Leaves the bins below the mean in `whole`, and returns the others. */
static group cut(group *whole)
{
    bin *middle = whole->first, *end = whole->end;
    for (bin *each = whole->first; each != end; each++)
        if (value_of(each, whole->channel) < whole->mean[whole->channel]) {
            const bin below = *each;
            *each = *middle;
            *middle++ = below;
        }
    *whole = measure(whole->first, middle);
    return measure(middle, end);
}

static void choose_colors(bin *bins, bin *end, palette *made, uint8_t *index_of_key)
{
    group groups[PALETTE_SIZE] = {[CLEAR_INDEX + 1] = measure(bins, end)};
    for (made->count = CLEAR_INDEX + 2; made->count < PALETTE_SIZE; made->count++) {
        group *worst = groups;
        for (int each = 0; each < made->count; each++)
            if (groups[each].error > worst->error) worst = &groups[each];
        if (worst->error < 1) break;
        groups[made->count] = cut(worst);
    }
    for (int each = 0; each < made->count; each++) {
        for (int channel = 0; channel < 3; channel++)
            made->rgb[each][channel] = (uint8_t)lround(groups[each].mean[channel]);
        for (const bin *member = groups[each].first; member != groups[each].end; member++)
            index_of_key[member->key] = (uint8_t)each;
    }
}

/* Against Bayer's 8 x 8 matrix, whose value interleaves the bits of x ^ y and y in reverse. */
static bool shows(const picture *image, int x, int y)
{
    int rank = 0;
    for (int bit = 0; bit < 3; bit++) rank = rank << 2 | ((x ^ y) >> bit & 1) << 1 | (y >> bit & 1);
    return picture_at(image, x, y)[3] > 4 * rank + 1;
}

/* Returns the end of the bins in use, which are moved to the front. */
static bin *fill_bins(const picture *image, bin *bins)
{
    for (int y = 0; y < image->size.height; y++)
        for (int x = 0; x < image->size.width; x++) {
            if (!shows(image, x, y)) continue;
            const uint8_t *pixel = picture_at(image, x, y);
            bin *colors = &bins[key_of(pixel)];
            colors->key = key_of(pixel);
            colors->pixels++;
            for (int channel = 0; channel < 3; channel++) colors->sum[channel] += pixel[channel];
        }
    bin *end = bins;
    for (int key = 0; key < BINS; key++)
        if (bins[key].pixels) *end++ = bins[key];
    return end;
}

uint8_t *palette_reduce(const picture *image, palette *made)
{
    bin *bins = allocate(BINS, sizeof *bins);
    uint8_t *index_of_key = bins ? allocate(BINS, 1) : NULL;
    uint8_t *indices = index_of_key ? allocate((size_t)image->size.width, (size_t)image->size.height) : NULL;
    if (indices) {
        choose_colors(bins, fill_bins(image, bins), made, index_of_key);
        uint8_t *next = indices;
        for (int y = 0; y < image->size.height; y++)
            for (int x = 0; x < image->size.width; x++)
                *next++ = shows(image, x, y) ? index_of_key[key_of(picture_at(image, x, y))] : CLEAR_INDEX;
    }
    free(index_of_key);
    free(bins);
    return indices;
}
