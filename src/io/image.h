/* PNG, JPEG, TGA and BMP. An error gives the cause alone, without the file's name. */
#ifndef MOTE_IO_IMAGE_H
#define MOTE_IO_IMAGE_H

#include "io/file.h"

/* The size of the pixels at 4 bytes each, from the header alone. Refuses an image too large for a texture. */
bool mote_measure_image(mote_bytes file, size_t *decoded_size, mote_error *error);

/* `decoded_size` is from mote_measure_image. */
mote_texture *mote_decode_image(mote_bytes file, size_t decoded_size, const mote_allocator *allocator,
                                mote_error *error);

#endif
