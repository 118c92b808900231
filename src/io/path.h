/* Paths as text. Nothing here touches a file. */
#ifndef MOTE_IO_PATH_H
#define MOTE_IO_PATH_H

#include "base/error.h"

#include <mote/io.h>

/* Where `name` leads from the folder of the file `base`, which may be "". The result has forward slashes. */
bool mote_join_path(char joined[MOTE_MAX_PATH], const char *base, const char *name, mote_error *error);

/* Takes "." and "folder/.." and doubled slashes out of a joined path. */
void mote_normalize_path(char *path);

#endif
