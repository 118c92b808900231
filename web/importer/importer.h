/* mote-import for the editor. src/import/module.d.ts declares the exported calls, and the hooks through which
 * they read the page's files and hand back their results. */
#ifndef IMPORTER_H
#define IMPORTER_H

#include "common/page.h"

#include <mote/import.h>

/* The page copies the bytes. */
void hand_back_file(const char *name, const void *data, size_t size);
void hand_back_error(const mote_error *error);

#endif
