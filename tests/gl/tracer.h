/* A ray tracer that says what a picture should be. It orders surfaces afresh at each pixel, so it is right
 * where quads cross, and it shares no method with Mote. */
#ifndef TESTS_GL_TRACER_H
#define TESTS_GL_TRACER_H

#include "gl/viewer.h"

/* Charts are textures of 4 x 4 different colours, with no filtering to blur what a pixel should be. */
typedef enum chart { NO_CHART, SIDE_CHART, TOP_CHART } chart;

/* Binds it in the rig's back end. */
mote_texture *chart_texture(chart which);

typedef struct surface {
    mote_vec3 center, right, up; /* the whole width and height, at right angles */
    mote_color color;
    mote_blend blend;
    chart chart;
} surface;

enum { MAX_SURFACES = 48 };

/* Renders the rig's world, and fails unless each pixel that is clear of an edge is the traced colour. Returns
 * how many of those show a surface. */
#define assert_traced(seer, surfaces, count) check_traced(seer, surfaces, count, __FILE__, __LINE__)
int check_traced(const viewer *seer, const surface *surfaces, size_t count, const char *file, int line);

#endif
