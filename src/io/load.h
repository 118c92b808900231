/* A look inside a finished load, at the definitions that the effects were made from. */
#ifndef MOTE_IO_LOAD_H
#define MOTE_IO_LOAD_H

#include "effect/format.h"

typedef enum source_kind { SOURCE_EFFECT, SOURCE_IMAGE, SOURCE_FONT, SOURCE_BUILTIN, SOURCE_HOST } source_kind;

typedef struct mote_part {
    source_kind kind;
    const char *name;             /* of a built-in or a host texture */
    const void *made;             /* the effect, font or texture, as later parts point to it */
    const mote_effect_file *file; /* of an effect */
} mote_part;

/* Each part comes before those that use it, so the file that was asked for is the last. */
typedef void mote_parts_reader(const mote_part *parts, size_t count, void *context);

/* Loads an effect, shows its parts to `read`, and lets go of it. */
bool mote_load_parts(const mote_load_def *def, mote_parts_reader *read, void *context, mote_error *error);

#endif
