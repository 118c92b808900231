/* A texture of equal cells, numbered along each row from the top left. */
#ifndef APP_BAKE_SHEET_H
#define APP_BAKE_SHEET_H

#include "picture.h"

enum { SMALLEST_CELL = 8 };

typedef struct sheet {
    int columns, rows;
    extent cell;
    picture image; /* premultiplied */
} sheet;

/* Lays out `count` cells of the shape of `largest_cell`, as near that size as fits in `largest_sheet`. Reports
 * a failure. */
bool sheet_create(sheet *made, int count, extent largest_cell, extent largest_sheet);

uint8_t *sheet_at(const sheet *cells, int cell, int x, int y);

#endif
