/* Chooses an imported effect's preview by playing it. */
#ifndef MOTE_IMPORT_PREVIEW_H
#define MOTE_IMPORT_PREVIEW_H

#include "import/importer.h"

typedef enum framing {
    FRAME_FLAT,      /* sprites in the XY plane, seen square on */
    FRAME_PARTICLES, /* sprites in three dimensions */
    FRAME_SHAPES     /* meshes, strips and oriented quads too, in a tree of emitters */
} framing;

/* A camera that frames the effect, and a background that shows it. NULL if nothing appears. */
json_t *mote_choose_preview(importer *imp, mote_effect *effect, framing method);

#endif
