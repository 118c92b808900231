/* The showcase, a winter night: one world of plants and effects, in its scenery. */
#ifndef APP_SHOWCASE_NIGHT_H
#define APP_SHOWCASE_NIGHT_H

#include "showcase/fireworks.h"
#include "showcase/plants.h"
#include "showcase/skaters.h"

/* It starts as zeros. */
typedef struct night {
    mote_world *world;
    scenery set;
    plants forest;
    fireworks show;
    skaters crowd;
    mote_instance snow, gun;
    double time;
} night;

/* All report their failures. Destroy the night whether or not it was made. */
bool night_create(night *made, const display *screen, mote_simd simd);
void night_destroy(night *old);

/* The snow falls around `eye`. */
bool night_advance(night *scene, double seconds, mote_vec3 eye);
bool night_draw(night *scene, const display *screen, GLuint framebuffer, const mote_camera *camera);

#endif
