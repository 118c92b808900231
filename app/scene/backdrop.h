/* Draws the floor, the wall and the figure, which give distortion, soft edges and lights something to act on.
 */
#ifndef APP_SCENE_BACKDROP_H
#define APP_SCENE_BACKDROP_H

#include "scene/gl_functions.h"
#include "scene/layout.h"

/* Zero-initialise. The objects are freed with the OpenGL context. */
typedef struct backdrop_renderer {
    GLuint stonework, figure, vertex_array;
} backdrop_renderer;

static inline bool scene_has_scenery(const scene_layout *layout)
{
    return layout->preview.scene != MOTE_SCENE_NONE || layout->preview.figure != MOTE_FIGURE_NONE;
}

/* The direction in which the sun shines, with Y up: from high, to the left and in front. */
#define SUN_DIRECTION ((mote_vec3){0.55f, -0.75f, -0.4f})

/* Draws colour and depth into the bound framebuffer, with the camera and the lights of `list`, `seconds` after
 * the effect started. The colours are sRGB, even for a linear list. Reports a failure. */
bool backdrop_draw(backdrop_renderer *renderer, const gl_functions *gl, const scene_layout *layout,
                   double seconds, const mote_draw_list *list);

#endif
