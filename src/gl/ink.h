/* Which part of a texture shows anything, so that quads can be trimmed to it. */
#ifndef MOTE_GL_INK_H
#define MOTE_GL_INK_H

#include "gl/shaders.h"

typedef struct gl_ink gl_ink;

gl_ink *mote_gl_find_ink(mote_image image, const mote_allocator *allocator, mote_error *error);
void mote_gl_free_ink(gl_ink *ink, const mote_allocator *allocator);

/* Fills the trim of a style that uses the texture, and flags it if that is worth the vertex shader's while. */
void mote_gl_trim_style(gl_style *style, gl_ink *ink);

#endif
