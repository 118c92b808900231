/* Compiles and links the command's and the editor's own GLSL programs. */
#ifndef APP_SCENE_GL_SHADER_H
#define APP_SCENE_GL_SHADER_H

#include "scene/gl_functions.h"

/* `source` holds both stages, and `prelude` is put before it. The vertex stage has VERTEX defined, and may call
 * screen_corner() for the clip X and Y of a triangle that covers the screen. Returns 0 after a report. */
GLuint link_shader(const gl_functions *gl, const char *name, const char *prelude, const char *source);

#endif
