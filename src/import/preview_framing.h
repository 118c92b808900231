/* The two ways to measure a playing effect for its preview. */
#ifndef MOTE_IMPORT_PREVIEW_FRAMING_H
#define MOTE_IMPORT_PREVIEW_FRAMING_H

#include "import/effect_json.h"

#include <mote/world.h>

enum { MAX_ALIVE = 8000 };
static const double ASPECT = 4.0 / 3, HALF_FOV_TANGENT = 0.41421356, CAMERA_SLOPE = 0.3;
static const double DARK = 0.2; /* a brightness that hardly shows on black */

typedef struct preview_view {
    mote_dvec3 target, back; /* the eye is at `target + distance * back` */
    double distance;
    double time;                   /* at which most shows, or 0 if that is not known */
    double dark_area, bright_area; /* of what needs a light background, and of the rest */
} preview_view;

/* Each plays the world on, and returns false if nothing appears. */
bool mote_frame_particles(importer *imp, mote_world *world, mote_instance instance, bool is_2d,
                          preview_view *view);
bool mote_frame_shapes(importer *imp, mote_world *world, mote_instance instance, preview_view *view);

#endif
