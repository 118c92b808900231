#include "bake/sheet.h"

bool sheet_create(sheet *made, int count, extent largest_cell, extent largest_sheet)
{
    *made = (sheet){0};
    double best = 0;
    for (int columns = 1; columns <= SDL_min(count, MOTE_MAX_FLIPBOOK_SIDE); columns++) {
        const int rows = (count + columns - 1) / columns;
        const double scale = fmin((double)largest_sheet.width / (columns * largest_cell.width),
                                  (double)largest_sheet.height / (rows * largest_cell.height));
        if (scale <= best || rows > MOTE_MAX_FLIPBOOK_SIDE) continue;
        best = scale;
        made->columns = columns;
        made->rows = rows;
    }
    best = fmin(best, 1);
    made->cell = (extent){(int)(largest_cell.width * best), (int)(largest_cell.height * best)};
    if (SDL_min(made->cell.width, made->cell.height) < SMALLEST_CELL)
        return REPORT_FALSE("%d cells do not fit in %dx%d; raise --size or lower --frames", count,
                            largest_sheet.width, largest_sheet.height);
    return picture_create(&made->image,
                          (extent){made->columns * made->cell.width, made->rows * made->cell.height});
}

uint8_t *sheet_at(const sheet *cells, int cell, int x, int y)
{
    return picture_at(&cells->image, cell % cells->columns * cells->cell.width + x,
                      cell / cells->columns * cells->cell.height + y);
}
