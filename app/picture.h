/* Pixels in memory: red, green, blue and alpha, the top row first. */
#ifndef APP_PICTURE_H
#define APP_PICTURE_H

#include "command_line.h"
#include "output.h"

typedef struct picture {
    uint8_t *rgba; /* the caller frees it */
    extent size;
} picture;

/* Clear all over. Reports a failure. */
bool picture_create(picture *made, extent size);

static inline uint8_t *picture_at(const picture *image, int x, int y)
{
    return image->rgba + 4 * ((size_t)y * (size_t)image->size.width + (size_t)x);
}

static inline uint8_t *picture_end(const picture *image)
{
    return picture_at(image, 0, image->size.height);
}

static inline uint8_t brightest_channel(const uint8_t *pixel)
{
    return SDL_max(pixel[0], SDL_max(pixel[1], pixel[2]));
}

void picture_make_opaque(picture *image);

/* From premultiplied to straight alpha. Added light, which is brighter than its alpha, gets the least alpha
 * that can carry it, so that over black nothing changes. */
void picture_straighten(picture *image);

/* The file has no alpha channel if the picture is opaque. */
bool picture_add_png(const picture *image, output *files, const char *path);

#endif
