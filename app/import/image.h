/* The images that other engines' effects use: those of mote-io, and TIFF and DDS. */
#ifndef APP_IMPORT_IMAGE_H
#define APP_IMPORT_IMAGE_H

#include "import/job.h"

/* Red, green, blue and straight alpha, the top row first. */
typedef struct image {
    uint8_t *rgba;
    int width, height;
    bytes png; /* the file, if it is a PNG of just these pixels */
} image;

static inline size_t image_size(const image *of)
{
    return (size_t)of->width * (size_t)of->height * 4;
}

/* Each returns NULL on success, and else the cause. Past a limit, the job is refused as well. */
const char *make_image(job *work, uint32_t width, uint32_t height, image *made);
const char *decode_image(job *work, bytes file, image *decoded);
const char *decode_tiff(job *work, bytes file, image *decoded);
const char *decode_dds(job *work, bytes file, image *decoded);

/* Base64 of an image, or of gzip or zlib of one. */
const char *decode_embedded(job *work, const char *text, image *decoded);

/* From premultiplied to straight alpha. */
void straighten(image *pixels);

/* A file near the effect, read once however often it is named. NULL, after a warning that ends in `instead`, if
 * it is missing or corrupt. */
const image *find_image(job *work, const char *written, const char *instead);

#endif
