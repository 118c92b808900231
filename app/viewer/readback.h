/* Reads a render target of bytes and depth back from the GPU. */
#ifndef APP_VIEWER_READBACK_H
#define APP_VIEWER_READBACK_H

#include "scene/render_target.h"
#include "viewer/rgba_image.h"

/* Reads the pixels back. `image` must have the target's size. */
bool render_target_read(const render_target *source, const gl_functions *gl, rgba_image *image);

/* Reads a depth for each pixel, with the top row first. */
bool render_target_read_depth(const render_target *source, const gl_functions *gl, float *depths);

/* Saves the pixels as an opaque PNG. On failure, the file at `path` is unchanged. */
bool render_target_save_png(const render_target *source, const gl_functions *gl, const owner_tag *tag,
                            const char *path);

#endif
