/* Decodes the images that other engines' effects use: mote-io's formats, and TIFF. */
#ifndef MOTE_IMPORT_IMAGE_H
#define MOTE_IMPORT_IMAGE_H

#include "import/importer.h"

/* Red, green, blue and straight alpha, the top row first. */
typedef struct image {
    uint8_t *rgba; /* NULL while the import only measures */
    int width, height;
    bytes png; /* the file, if it is a PNG, which can then be copied as it is */
} image;

static inline size_t image_size(const image *of)
{
    return (size_t)of->width * (size_t)of->height * 4;
}

/* Each returns NULL on success, and otherwise the cause. Only a limit or a lack of memory fails the import. */
const char *mote_new_image(importer *imp, mote_budget *budget, uint32_t width, uint32_t height, image *made);
const char *mote_decode_tiff(importer *imp, bytes file, image *decoded);

/* Base64 of an image, or of gzip or zlib of one. */
const char *mote_decode_base64_image(importer *imp, const char *text, image *decoded);

/* Finds and decodes an image file, once however often it is used. NULL if it is missing or damaged, with a
 * warning that ends in `fallback` unless that is NULL. */
const image *mote_find_image(importer *imp, const char *written, const char *fallback);

#endif
