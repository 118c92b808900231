/* Reducing a picture to the 256 colours of a GIF. */
#ifndef APP_MOVIE_PALETTE_H
#define APP_MOVIE_PALETTE_H

#include "picture.h"

enum { CLEAR_INDEX = 0, PALETTE_SIZE = 256 };

typedef struct palette {
    uint8_t rgb[PALETTE_SIZE][3];
    uint16_t count;
} palette;

/* Returns an index for each pixel, to free, or NULL after a report. A GIF's pixel is clear or opaque, so
 * partial alpha becomes a fine pattern of the two. */
uint8_t *palette_reduce(const picture *image, palette *made);

#endif
