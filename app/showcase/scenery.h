/* What a game's own renderer would draw: the sky, the ground and the solid things on it. */
#ifndef APP_SHOWCASE_SCENERY_H
#define APP_SHOWCASE_SCENERY_H

#include "viewer/gl_window.h"

typedef struct light {
    mote_vec3 position;
    mote_vec3 color; /* at 1 m */
} light;

enum { LIGHTS = 6 }; /* as in common.glsl; the first is the campfire */

typedef struct lighting {
    light lights[LIGHTS];
    float time;
} lighting;

/* Zero-initialise. The objects are freed with the OpenGL context. */
typedef struct scenery {
    GLuint panorama_program, sky_program, solid_program, vertex_array;
    int index_count, ground_index_count;
    render_target shadows, reflection, panorama;
} scenery;

/* All report their failures. */
bool scenery_create(scenery *out, const gl_functions *gl);

/* Bakes the moon's shadows of the solid things and of all that is in the world now. */
bool scenery_cast_shadows(scenery *scene, const gl_window *window, mote_world *world);

/* Draws the scenery and the world into a framebuffer of the camera's size, with their reflection in the ice. */
bool scenery_draw(scenery *scene, const gl_window *window, GLuint framebuffer, mote_world *world,
                  const mote_camera *camera, const lighting *lit);

#endif
