/* An offscreen OpenGL framebuffer, with a colour texture and usually a depth texture. */
#ifndef APP_SCENE_RENDER_TARGET_H
#define APP_SCENE_RENDER_TARGET_H

#include "scene/gl_functions.h"

typedef struct render_target {
    GLuint framebuffer, texture, depth;
    extent size;
} render_target;

/* The floats have 16 bits. */
typedef enum target_format { TARGET_BYTES_AND_DEPTH, TARGET_FLOAT_AND_DEPTH, TARGET_FLOAT } target_format;

/* Allocates the target, or reallocates it if its size differs. A new target must be zeroed, and keeps its first
 * format. Its objects are freed with the OpenGL context. Reports a failure. */
bool render_target_resize_as(render_target *target, const gl_functions *gl, extent size, target_format format);

static inline bool render_target_resize(render_target *target, const gl_functions *gl, extent size)
{
    return render_target_resize_as(target, gl, size, TARGET_BYTES_AND_DEPTH);
}

/* Binds `framebuffer`, sets the viewport to `size`, and clears colour and depth. */
void gl_clear(const gl_functions *gl, GLuint framebuffer, extent size, mote_color color);

#endif
