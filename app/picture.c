#include "picture.h"

#include <stb_image_write.h>
#include <stdlib.h>

bool picture_create(picture *made, extent size)
{
    *made = (picture){allocate((size_t)size.width * (size_t)size.height, 4), size};
    return made->rgba != NULL;
}

void picture_make_opaque(picture *image)
{
    for (uint8_t *pixel = image->rgba; pixel != picture_end(image); pixel += 4) pixel[3] = 255;
}

void picture_straighten(picture *image)
{
    for (uint8_t *pixel = image->rgba; pixel != picture_end(image); pixel += 4) {
        const uint8_t alpha = pixel[3] = SDL_max(pixel[3], brightest_channel(pixel));
        for (int each = 0; each < 3 && alpha > 0; each++)
            pixel[each] = (uint8_t)((pixel[each] * 255 + alpha / 2) / alpha);
    }
}

typedef struct png_file {
    output *files;
    const char *path;
    bool written;
} png_file;

/* stb hands over a PNG in one piece. */
static void write_png(void *context, void *bytes, int size)
{
    png_file *file = context;
    file->written = output_add(file->files, file->path, bytes, (size_t)size);
}

bool picture_add_png(const picture *image, output *files, const char *path)
{
    const int width = image->size.width, height = image->size.height;
    const size_t count = (size_t)width * (size_t)height;
    size_t channels = 3;
    for (size_t each = 0; each < count; each++)
        if (image->rgba[4 * each + 3] < 255) channels = 4;
    uint8_t *packed = allocate(count, channels);
    if (!packed) return false;
    for (size_t each = 0; each < count; each++)
        memcpy(packed + channels * each, image->rgba + 4 * each, channels);

    png_file file = {files, path, false};
    if (!stbi_write_png_to_func(write_png, &file, width, height, (int)channels, packed, 0))
        report("out of memory");
    free(packed);
    return file.written;
}
