/* A map of how many quads cover each pixel, clear parts included: red at 4, yellow at 16 and white at 64. */
#ifndef APP_OVERDRAW_H
#define APP_OVERDRAW_H

#include "opengl.h"

/* It starts as zeros, and ends with the context. */
typedef struct overdraw {
    GLuint program, vertex_array, buffer;
} overdraw;

/* Clears the bound framebuffer and draws the map in it. Reports a failure. */
bool overdraw_draw(overdraw *counter, const opengl *gl, mote_world *world, const mote_camera *camera);

#endif
