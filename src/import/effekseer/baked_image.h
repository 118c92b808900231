/* Makes a texture from parts of another, where that spares each pixel some work or Mote has no key for it. */
#ifndef MOTE_IMPORT_EFFEKSEER_BAKED_IMAGE_H
#define MOTE_IMPORT_EFFEKSEER_BAKED_IMAGE_H

#include "import/effekseer/look.h"
#include "import/image.h"

typedef enum efk_wrap { EFK_REPEAT, EFK_CLAMP, EFK_MIRROR } efk_wrap;

/* A grid of equal rectangles in an image, numbered row by row. */
typedef struct efk_cells {
    const image *source;      /* NULL is solid white */
    double start[2], size[2]; /* of the first, as shares of the image; a negative size flips it */
    int counts[2];
    efk_wrap wrap;
} efk_cells;

typedef struct efk_recipe {
    efk_cells color;
    efk_cells mask;      /* its red times its alpha multiplies the alpha */
    int columns, rows;   /* of the result, whose cells are frames */
    int first_frame;     /* the source's frame for the first cell */
    bool goes_back;      /* the source's frames play forward and then backward */
    bool has_hard_alpha; /* any alpha above 0 becomes 1 */
    bool is_pixelated;   /* a small image is enlarged, so that filtering leaves its pixels square */
    bool has_tint;
    efk_tint tint; /* over each cell */
} efk_recipe;

static inline efk_cells whole_image(const image *source)
{
    return (efk_cells){source, {0, 0}, {1, 1}, {1, 1}, EFK_CLAMP};
}

static inline efk_recipe plain_recipe(const image *source)
{
    return (efk_recipe){.color = whole_image(source), .mask = whole_image(NULL), .columns = 1, .rows = 1};
}

/* The source itself if the recipe changes nothing, and the same image for the same recipe. NULL is solid white,
 * or a failed import. */
const image *mote_efk_bake_image(importer *imp, const efk_recipe *recipe);

bool mote_efk_is_opaque(const image *pixels);

#endif
