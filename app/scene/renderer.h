/* Draws a previewed effect as a game would: after the scenery, with its depth and a sun, and before any bloom.
 */
#ifndef APP_SCENE_RENDERER_H
#define APP_SCENE_RENDERER_H

#include "scene/bloom.h"
#include "scene/backdrop.h"

#include <mote/gl.h>

/* Zero-initialise. The objects are freed with the OpenGL context. */
typedef struct scene_renderer {
    backdrop_renderer backdrop;
    render_target opaque; /* the scenery alone, whose depth Mote's shaders read */
    render_target hdr;    /* the whole picture in linear light, before bloom */
    screen_passes passes;
    bloom_chain bloom;
} scene_renderer;

/* One picture. */
typedef struct scene_frame {
    const gl_functions *gl;
    mote_gl *backend;
    GLuint framebuffer; /* with colour and depth */
    extent size;
    scene_layout layout;
    double seconds; /* since the effect started */
} scene_frame;

/* The world's list, under the scene's light. NULL on failure. */
const mote_draw_list *scene_draw_list(const scene_layout *layout, mote_world *world, const mote_camera *camera);

/* Binds a framebuffer, and clears it to the background. The caller may then draw a grid in it. With no scenery
 * and no bloom, the caller may also move the viewport. Reports a failure. */
bool scene_renderer_begin(scene_renderer *renderer, const scene_frame *frame);

/* Finishes the picture, and leaves the frame's framebuffer bound. Returns NULL on success, or else the back
 * end's error. Any other failure is reported, and returns an error that says only that much. */
const mote_error *scene_renderer_draw(scene_renderer *renderer, const scene_frame *frame,
                                      const mote_draw_list *list);

#endif
