/* The command's own shaders. */
#ifndef APP_SHADER_H
#define APP_SHADER_H

#include "opengl.h"

/* `source` follows `prelude`, and holds both stages: VERTEX is defined for the first. 0 after a report. */
GLuint link_shader(const opengl *gl, const char *name, const char *prelude, const char *source);

#endif
