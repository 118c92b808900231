/* What the affectors of an Ogre particle system do between them. They act on all its emitters alike. */
#ifndef APP_IMPORT_OGRE_AFFECTORS_H
#define APP_IMPORT_OGRE_AFFECTORS_H

#include "import/curve.h"
#include "import/ogre_emitter.h"

/* It starts as zeros. Free `motion`. */
typedef struct ogre_affectors {
    int count;
    json_t *motion; /* an emitter's keys */
    double acceleration[3], growth;
    double size_factors[2];
    mote_range rotation, spin;
    curve colors;               /* in place of the emitters' own, if it has keys */
    rgba early_fade, late_fade; /* a second */
    double late_seconds;        /* the last of a life, in which `late_fade` takes over */
    double first_frame, frames, frames_seconds;
    bool random_frame;
} ogre_affectors;

void read_ogre_affector(ogre_library *library, const statement *block, ogre_affectors *to);

/* With `opaque`, alpha is written as 1. */
void put_ogre_colors(const ogre_affectors *from, const ogre_emitter *emitter, bool opaque, json_t *to);

#endif
