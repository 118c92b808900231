/* Writing files, so that a failure loses nothing. */
#ifndef APP_OUTPUT_H
#define APP_OUTPUT_H

#include "common.h"

/* Writes the whole file, or else reports why not and leaves what was at `path` as it was. */
bool write_whole_file(const char *path, const void *bytes, size_t size);

#endif
