/* Writing files, so that a failure loses nothing. */
#ifndef APP_OUTPUT_H
#define APP_OUTPUT_H

#include "common.h"

/* Files that appear together or not at all. It starts as zeros. */
typedef struct output {
    struct draft *drafts;
} output;

/* Writes a hidden draft beside `path`, or reports why not. */
bool output_add(output *files, const char *path, const void *bytes, size_t size);

/* Moves the drafts into place if `keep`, and else removes them. True if they are in place. */
bool output_finish(output *files, bool keep);

/* Whether `path` could be written, to ask before long work. Reports why not. */
bool output_possible(const char *path);

#endif
