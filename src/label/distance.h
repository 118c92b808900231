/* A glyph's coverage, turned into a distance field. */
#ifndef MOTE_LABEL_DISTANCE_H
#define MOTE_LABEL_DISTANCE_H

#include "base/memory.h"

#include <mote/draw.h>

/* A texel of the field is two of a glyph's pixels. The field falls to 0 at GLYPH_MARGIN texels outside the
 * shape, which leaves room for an outline and for the smoothing of its edge. */
enum { TEXELS_PER_EM = MOTE_GLYPH_EM / 2, GLYPH_MARGIN = 10 };

/* The field's value at so many texels outside the shape. */
static inline float contour_at(float texels)
{
    return (GLYPH_MARGIN - texels) / MOTE_CONTOUR_TEXELS;
}

/* The texels that a side of so many pixels takes, with both margins. */
static inline int distance_side(int pixels)
{
    return (pixels + 1) / 2 + 2 * GLYPH_MARGIN;
}

/* `coverage` has `width` by `height` pixels, and `field` has rows `stride` bytes apart. */
bool mote_find_distances(const uint8_t *coverage, int width, int height, uint8_t *field, size_t stride,
                         mote_buffer *scratch, const mote_allocator *allocator, mote_error *error);

#endif
