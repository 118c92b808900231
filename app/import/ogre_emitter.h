/* An emitter of an Ogre particle system. */
#ifndef APP_IMPORT_OGRE_EMITTER_H
#define APP_IMPORT_OGRE_EMITTER_H

#include "import/ogre_script.h"
#include "import/values.h"

typedef enum ogre_shape {
    OGRE_POINT,
    OGRE_BOX,
    OGRE_ELLIPSOID,
    OGRE_HOLLOW_ELLIPSOID,
    OGRE_CYLINDER,
    OGRE_RING
} ogre_shape;

/* The ends of its ranges may be either way round. */
typedef struct ogre_emitter {
    ogre_library *library;
    ogre_shape shape;
    const char *name, *emits; /* `emits` names the emitter that its particles are, or is empty */
    double position[3], direction[3], up[3], size[3], inner[3];
    double away_from[4]; /* a point, and whether births fly away from it */
    double angle, rate;
    mote_range speed, life, duration, pause;
    rgba colors[2];
} ogre_emitter;

void read_ogre_emitter(ogre_library *library, const statement *block, ogre_emitter *to);

/* When it gives birth, and then where and how fast. */
void put_ogre_schedule(const ogre_emitter *from, json_t *to);
void put_ogre_births(const ogre_emitter *from, json_t *to);

/* The most that it could have alive, with no quota. */
double ogre_crowd(const ogre_emitter *of, double life);

/* Reads three or four numbers. */
void read_ogre_color(ogre_library *library, const statement *from, rgba *to);

#endif
