/* A file's bytes, from the system or from the game's pack. */
#ifndef MOTE_IO_FILE_H
#define MOTE_IO_FILE_H

#include "base/memory.h"

#include <mote/io.h>

typedef struct mote_bytes {
    const void *data;
    size_t size;
    bool opened; /* by mote_open_file, and not closed yet */
} mote_bytes;

/* Something that one load has a limited amount of. */
typedef struct mote_budget {
    uint64_t used, limit;
    const char *what; /* such as "bytes of effect files" */
} mote_budget;

bool mote_spend(mote_budget *budget, uint64_t amount, mote_error *error);

/* `def` has a chosen allocator. An error gives the cause alone, without the path. */
bool mote_open_file(const mote_load_def *def, const char *path, mote_budget *budget, mote_bytes *bytes,
                    mote_error *error);

/* Does nothing to bytes that are not open. */
void mote_close_file(const mote_load_def *def, mote_bytes *bytes);

#endif
