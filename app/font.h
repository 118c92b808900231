/* Printable ASCII from Mote's built-in font, fitted to whole pixels for the panels. */
#ifndef APP_FONT_H
#define APP_FONT_H

#include "common.h"

/* In the font's units, which are pixels at scale 1. */
enum { FONT_CELL_WIDTH = 14, FONT_LINE_HEIGHT = 18, FONT_GLYPHS = 95 };

typedef struct font {
    int scale;                /* pixels a unit */
    int advance[FONT_GLYPHS]; /* pixels */
    uint8_t *coverage;        /* one cell after another, the top row first */
} font;

bool font_create(font *made, int scale);
void font_destroy(font *old);

/* Anything but printable ASCII is drawn as a question mark. */
int font_advance(const font *face, char character);
const uint8_t *font_cell(const font *face, char character);

#endif
