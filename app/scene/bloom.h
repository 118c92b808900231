/* Shows a picture in linear light as a game's HDR pipeline does: light above 1 glows, and all is tone-mapped.
 */
#ifndef APP_SCENE_BLOOM_H
#define APP_SCENE_BLOOM_H

#include "scene/render_target.h"
#include "scene/screen_pass.h"

enum { MAX_BLOOM_LEVELS = 10 };

/* Zero-initialise. The objects are freed with the OpenGL context. */
typedef struct bloom_chain {
    render_target levels[MAX_BLOOM_LEVELS];
} bloom_chain;

/* Draws `picture` into `framebuffer`, which has the same size, as sRGB. A `strength` of 1 spreads as much light
 * as the picture has above 1. Reports a failure. */
bool bloom_draw(bloom_chain *chain, screen_passes *passes, const gl_functions *gl, const render_target *picture,
                float strength, GLuint framebuffer);

#endif
