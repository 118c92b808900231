#include "viewer/readback.h"

#include <stdlib.h>

/* A pixel must take four bytes. */
static bool read_from_top(const render_target *source, const gl_functions *gl, GLenum format, GLenum type,
                          uint8_t *to)
{
    const int width = source->size.width, height = source->size.height;
    const size_t row = 4 * (size_t)width;
    gl->BindFramebuffer(GL_FRAMEBUFFER, source->framebuffer);
    gl->ReadPixels(0, 0, width, height, format, type, to);
    for (uint8_t *upper = to, *lower = to + row * (size_t)(height - 1); upper < lower;
         upper += row, lower -= row)
        for (size_t i = 0; i < row; i++) {
            const uint8_t held = upper[i];
            upper[i] = lower[i];
            lower[i] = held;
        }
    return gl->GetError() == GL_NO_ERROR || REPORT_FALSE("OpenGL could not read the pixels back");
}

bool render_target_read(const render_target *source, const gl_functions *gl, rgba_image *image)
{
    return read_from_top(source, gl, GL_RGBA, GL_UNSIGNED_BYTE, image->rgba);
}

bool render_target_read_depth(const render_target *source, const gl_functions *gl, float *depths)
{
    return read_from_top(source, gl, GL_DEPTH_COMPONENT, GL_FLOAT, (uint8_t *)depths);
}

bool render_target_save_png(const render_target *source, const gl_functions *gl, const owner_tag *tag,
                            const char *path)
{
    rgba_image image;
    output_files file = {0};
    const bool read = image_create(&image, source->size) && render_target_read(source, gl, &image);
    if (read) image_make_opaque(&image);
    const bool saved = output_files_commit(&file, read && image_add_png(&image, tag, &file, path));
    free(image.rgba);
    return saved;
}
