#include "viewer/bitmap_font.h"

#include "scene/vector_math.h"

#include <stdlib.h>

/* The built-in font is drawn on a grid of 16 units to the em, with its stems in the middle of a unit. */
enum { GLYPH_PIXELS_PER_UNIT = MOTE_GLYPH_EM / 16, BASELINE_ROW = 14 };

/* A stem is wider than a unit. Dropping its faint fringe keeps it sharp. */
static const float FRINGE = 0.2f;

static uint8_t downsample(const mote_glyph *glyph, const uint8_t *large, int scale, int column, int row)
{
    enum { SIDE = GLYPH_PIXELS_PER_UNIT };
    float sum = 0;
    for (int sample = 0; sample < SIDE * SIDE; sample++) {
        const int x = (column * SIDE + sample % SIDE) / scale - glyph->left;
        const int y = (row * SIDE + sample / SIDE) / scale - BASELINE_ROW * SIDE + glyph->top;
        if (x >= 0 && y >= 0 && x < glyph->width && y < glyph->height)
            sum += (float)large[y * glyph->width + x];
    }
    return (uint8_t)(255 * clamp((sum / (255 * SIDE * SIDE) - FRINGE) / (1 - FRINGE), 0, 1));
}

static size_t cell_bytes(int scale)
{
    return (size_t)FONT_CELL_WIDTH * FONT_LINE_HEIGHT * (size_t)scale * (size_t)scale;
}

bool font_create(bitmap_font *out, int scale)
{
    out->scale = scale;
    out->coverage = allocate(FONT_GLYPHS, cell_bytes(scale));
    uint8_t *large = out->coverage ? allocate(MOTE_MAX_GLYPH_SIDE, MOTE_MAX_GLYPH_SIDE) : NULL;
    if (!large) return false;
    uint8_t *next = out->coverage;
    for (uint32_t i = 0; i < FONT_GLYPHS; i++) {
        mote_glyph glyph;
        mote_font_measure(NULL, ' ' + i, &glyph);
        mote_font_draw(NULL, ' ' + i, large);
        out->advance[i] = (int)(glyph.advance / GLYPH_PIXELS_PER_UNIT) * scale;
        for (int row = 0; row < FONT_LINE_HEIGHT * scale; row++)
            for (int column = 0; column < FONT_CELL_WIDTH * scale; column++)
                *next++ = downsample(&glyph, large, scale, column, row);
    }
    free(large);
    return true;
}

void font_destroy(bitmap_font *old)
{
    free(old->coverage);
    *old = (bitmap_font){0};
}

static size_t glyph_of(char character)
{
    return (size_t)(character >= ' ' && character <= '~' ? character : '?') - ' ';
}

int font_advance(const bitmap_font *font, char character)
{
    return font->advance[glyph_of(character)];
}

const uint8_t *font_cell(const bitmap_font *font, char character)
{
    return font->coverage + glyph_of(character) * cell_bytes(font->scale);
}
