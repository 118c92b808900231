/* The effects that are played by name. */
#ifndef APP_GALLERY_H
#define APP_GALLERY_H

#include <mote/io.h>

/* Points `load` at the file `name`. If there is no such file and it is a bare word, points it at the gallery's
 * effect of that name. */
bool find_file_or_name(const char *name, mote_load_def *load, mote_error *error);

/* The same, and loads it. */
mote_effect *load_file_or_name(const char *name, mote_load_def load, mote_error *error);

#endif
