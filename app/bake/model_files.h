/* The files that Assimp reads for a model. Its own reader takes a byte-order mark for part of the first line,
 * and says nothing of a missing .mtl. */
#ifndef APP_BAKE_MODEL_FILES_H
#define APP_BAKE_MODEL_FILES_H

#include "common.h"

#include <assimp/cfileio.h>
#include <mote/io.h>

typedef struct model_files {
    struct aiFileIO io;                 /* first, so that a pointer to it is one to this */
    char lost_materials[MOTE_MAX_PATH]; /* the first .mtl that was wanted, unless one was then found */
} model_files;

model_files model_files_open(void);

#endif
