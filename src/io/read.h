/* JSON values into definitions, by the format's table. */
#ifndef MOTE_IO_READ_H
#define MOTE_IO_READ_H

#include "base/arena.h"
#include "effect/format.h"

#include <jansson.h>

typedef struct mote_reader {
    mote_arena *arena; /* for the definitions' lists */
    /* Follows the KIND_TEXTURE, KIND_FONT or KIND_EFFECT called `name`, and sets the pointer at `member`. */
    bool (*follow)(mote_kind kind, const char *name, void *member, const mote_path *path, void *context);
    void *context;
    mote_error *error; /* which `follow` fills too */
} mote_reader;

/* Reads and validates. The strings in `file` belong to `root`. */
bool mote_read_effect_file(const mote_reader *reader, json_t *root, mote_effect_file *file);

#endif
