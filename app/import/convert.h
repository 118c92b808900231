/* Other engines' effect files into Mote's, in memory. docs/importing.md says how each key is taken. */
#ifndef APP_IMPORT_CONVERT_H
#define APP_IMPORT_CONVERT_H

#include "common.h"

#include <mote/io.h>

typedef struct conversion_def {
    const char *path;
    const void *data; /* the file's bytes, if they are in memory already */
    size_t size;
    const char *name; /* of the effect to take from a file of several; NULL for the first */
    double scale;     /* multiplies every length */
    const char *stem; /* the textures' file names start with it */
    void (*on_file)(const char *path, void *context); /* as in mote_load_def */
    void *on_file_context;
} conversion_def;

typedef struct made_file {
    struct made_file *next;
    const char *name;
    const void *bytes;
    size_t size;
} made_file;

typedef struct warning {
    struct warning *next;
    char text[];
} warning;

typedef struct conversion {
    const char *text; /* the effect file */
    made_file *textures;
    warning *warnings;
    struct block *memory;
} conversion;

/* Whether the extension is that of a format that can be converted. */
bool is_foreign(const char *path);

/* What it makes is sure to load. Free `made` whether or not this succeeds. */
bool convert(const conversion_def *def, conversion *made, mote_error *error);

/* `load` gives the allocator and the place for the preview. */
mote_effect *conversion_load(const conversion *made, mote_load_def load, mote_error *error);

void conversion_free(conversion *old);

#endif
