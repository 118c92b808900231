/* A heat map of how many quads cover each pixel, including their transparent parts: red at 4, yellow at 16 and
 * white at 64. */
#ifndef APP_SCENE_OVERDRAW_H
#define APP_SCENE_OVERDRAW_H

#include "scene/render_target.h"
#include "scene/screen_pass.h"

/* Zero-initialise. The objects are freed with the OpenGL context. */
typedef struct overdraw {
    GLuint program, vertex_array, buffer;
    render_target counts;
    screen_passes passes;
} overdraw;

/* Fills `framebuffer`, which has the camera's size, with the map, and leaves it bound. Reports a failure. */
bool overdraw_draw(overdraw *counter, const gl_functions *gl, mote_world *world, const mote_camera *camera,
                   GLuint framebuffer);

/* In quads for each pixel. Half floats count no further than 2048. */
typedef struct overdraw_figures {
    double mean;    /* over the pixels that any quad covers */
    double screens; /* the mean over all pixels */
    double worst;
} overdraw_figures;

/* Of the latest map. It waits for the GPU, and leaves `framebuffer` bound. Reports a failure. */
bool overdraw_measure(const overdraw *counter, const gl_functions *gl, GLuint framebuffer,
                      overdraw_figures *out);

#endif
