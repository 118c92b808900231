/* Atomic writes: each file goes to a temporary name, and is renamed once all have been written. */
#ifndef APP_CLI_OUTPUT_FILES_H
#define APP_CLI_OUTPUT_FILES_H

#include "cli/input_files.h"

/* Files that are written together or not at all. Set `inputs`, and zero the rest. */
typedef struct output_files {
    const input_files *inputs; /* never overwritten; NULL if the command reads no files */
    struct temp_file *temp_files;
    bool any_link;
} output_files;

/* Writes a temporary file beside `path`, or beside the target of a symbolic link. Reports a failure. */
bool output_files_add(output_files *files, const char *path, const void *bytes, size_t size);

/* If `keep`, renames the temporary files into place, last added first. Otherwise deletes them. Returns true if
 * all are in place. */
bool output_files_commit(output_files *files, bool keep);

/* Checks that `path` can be written, before long work begins. Reports why not. */
bool output_files_check(const input_files *inputs, const char *path);

/* Whether a file's text may be an effect, even a damaged one. -o allows a file to be replaced, but an effect
 * may hold the user's work. */
bool looks_like_effect(const char *text);

/* Reports that an output which the user did not name would replace another file. Returns false. */
bool report_would_overwrite(const char *path);

#endif
