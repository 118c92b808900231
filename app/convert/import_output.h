/* Saving an import without losing anyone's work. */
#ifndef APP_CONVERT_IMPORT_OUTPUT_H
#define APP_CONVERT_IMPORT_OUTPUT_H

#include "cli/command_line.h"
#include "cli/input_files.h"

#include <mote/import.h>

/* Writes the effect to -o, and its textures and meshes beside it. Without --force, it replaces no effect,
 * texture or mesh but those of an earlier import that has not been edited. `prefix` starts the names of the
 * result's files. Reports a failure. */
bool import_output_write(const mote_import_result *result, const char *prefix, const input_files *inputs,
                         const arguments *args);

#endif
