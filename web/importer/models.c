/* What the page's conversion of a model needs of Mote's file readers. */
#include "importer.h"

#include <math.h>
#include <stdlib.h>

#ifndef __clang_analyzer__
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#define STBI_WRITE_NO_STDIO
#include <stb_image_write.h>

EXPORT(void importer_check_mesh(const char *path))
{
    mote_load_def def = mote_default_load_def();
    def.path = path;
    def.files = PAGE_FILES;
    mote_error error;
    mote_mesh *mesh = mote_mesh_load_with(&def, &error);
    if (!mesh) hand_back_error(&error);
    mote_mesh_release(mesh);
}

/* Mote's cutouts have their threshold at one half, so this moves `cutoff` there. */
static uint8_t shift_threshold(uint8_t alpha, float cutoff)
{
    const float value = (float)alpha / 255;
    return (uint8_t)lroundf(255 * (cutoff <= 0      ? 1
                                   : value < cutoff ? 0.499f * value / cutoff
                                   : cutoff < 1     ? 0.5f + 0.5f * (value - cutoff) / (1 - cutoff)
                                                    : 1));
}

static void hand_back_png(void *context, void *data, int size)
{
    (void)context;
    hand_back_file("", data, (size_t)size);
}

/* Decodes an image. If a cutout would not cut it at `cutoff`, hands back a PNG that it does. 0 cuts nothing. */
EXPORT(void importer_fit_cutoff(const char *path, float cutoff))
{
    size_t size = 0;
    const void *file = PAGE_FILES.open(path, &size, NULL);
    mote_error error = {.code = MOTE_ERROR_MEMORY, .message = "out of memory"}, cause;
    int width = 0, height = 0;
    const size_t needed = file ? mote_image_decode(file, size, &width, &height, NULL, 0, &cause) : 0;
    uint8_t *rgba = needed ? malloc(needed) : NULL;
    if (rgba && mote_image_decode(file, size, &width, &height, rgba, needed, &cause)) {
        bool differs = false;
        for (size_t at = 3; at < needed; at += 4) {
            const uint8_t shifted = shift_threshold(rgba[at], cutoff);
            differs |= shifted != rgba[at];
            rgba[at] = shifted;
        }
        if (differs && !stbi_write_png_to_func(hand_back_png, NULL, width, height, 4, rgba, 0))
            hand_back_error(&error);
    } else {
        hand_back_error(file && (rgba || !needed) ? &cause : &error);
    }
    free(rgba);
    PAGE_FILES.close(file, size, NULL);
}
