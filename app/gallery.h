/* The effects that are played by name. */
#ifndef APP_GALLERY_H
#define APP_GALLERY_H

#include <mote/io.h>

/* Loads the file `name` through `load`. If there is no such file and it is a bare word, loads the gallery's
 * effect of that name. */
mote_effect *load_file_or_name(const char *name, mote_load_def load, mote_error *error);

#endif
