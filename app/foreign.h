/* Other engines' effect files, as the command line asks for them. */
#ifndef APP_FOREIGN_H
#define APP_FOREIGN_H

#include "command_line.h"
#include "import/convert.h"

/* As `convert`, and reports the warnings. `load` is told of each file that is read. */
bool convert_as_asked(const request *asked, const char *path, const char *stem, mote_load_def load,
                      conversion *made, mote_error *error);

/* Loads a file of any format, or a gallery effect by its name. */
mote_effect *load_any(const request *asked, const char *path, mote_load_def load, mote_error *error);

#endif
