/* What a game's own renderer would draw: the sky, the ground and the solid things on it. */
#ifndef APP_SHOWCASE_SCENERY_H
#define APP_SHOWCASE_SCENERY_H

#include "canvas.h"

typedef struct light {
    mote_vec3 position;
    mote_vec3 color; /* at 1 m */
} light;

enum { LIGHTS = 6 }; /* as in night.glsl; the first is the campfire */

typedef struct lighting {
    light lights[LIGHTS];
    float time;
} lighting;

/* It starts as zeros, and ends with the context. */
typedef struct scenery {
    GLuint panorama_program, sky_program, solid_program, vertex_array;
    int index_count, ground_index_count;
    canvas shadows, reflection, panorama;
} scenery;

/* All report their failures. */
bool scenery_create(scenery *made, const opengl *gl);

/* Bakes the moon's shadows of the solid things and of all that is in the world now. */
bool scenery_cast_shadows(scenery *set, const display *screen, mote_world *world);

/* Draws the scenery and the world into a framebuffer of the camera's size, with their reflection in the ice. */
bool scenery_draw(scenery *set, const display *screen, GLuint framebuffer, mote_world *world,
                  const mote_camera *camera, const lighting *lit);

#endif
