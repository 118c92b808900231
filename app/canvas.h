/* A framebuffer of an exact size, apart from any window. */
#ifndef APP_CANVAS_H
#define APP_CANVAS_H

#include "display.h"
#include "picture.h"

typedef struct canvas {
    GLuint framebuffer, texture, depth;
    extent size;
} canvas;

/* Makes the canvas, or makes it anew if it has another size. It starts as zeros, and ends with the context. */
bool canvas_fit(canvas *target, const opengl *gl, extent size);

/* `image` has the size of the canvas. */
bool canvas_read(const canvas *source, const opengl *gl, picture *image);

/* Writes an opaque PNG: the whole file, or else nothing, with what was at `path` left as it was. */
bool canvas_save(const canvas *source, const opengl *gl, const char *path);

#endif
