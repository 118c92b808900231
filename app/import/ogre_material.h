/* What a particle's look takes from an Ogre material: its first technique's first pass's first texture. */
#ifndef APP_IMPORT_OGRE_MATERIAL_H
#define APP_IMPORT_OGRE_MATERIAL_H

#include "import/ogre_script.h"
#include "import/textures.h"

typedef struct ogre_material {
    blending how;
    const image *pixels; /* NULL for the stand-in */
    bool plain;          /* it has no texture, by design */
    bool over_scene;     /* its depth check is off */
} ogre_material;

/* `name` may be NULL. */
ogre_material read_ogre_material(ogre_library *library, const char *name);

#endif
