/* Draws a world's debug lines over the scene: its colliders, bounds, spawn shapes and forces. */
#ifndef APP_VIEWER_OUTLINES_H
#define APP_VIEWER_OUTLINES_H

#include "scene/gl_functions.h"

/* Zero-initialise. The objects are freed with the OpenGL context. */
typedef struct outlines {
    GLuint program, vertex_array, buffer;
} outlines;

/* Reports a failure. */
bool outlines_draw(outlines *renderer, const gl_functions *gl, const mote_world *world,
                   const mote_camera *camera);

#endif
