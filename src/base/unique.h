/* An array that holds each value once, in the order first seen. All zero is an empty one. */
#ifndef MOTE_BASE_UNIQUE_H
#define MOTE_BASE_UNIQUE_H

#include "base/memory.h"

typedef struct mote_unique {
    mote_buffer values;
    mote_buffer index; /* an open-addressed table of positions plus 1 */
    uint32_t count;
} mote_unique;

/* Finds the value, or adds it at the end. `size` is a multiple of 4, and the same in every call. */
bool mote_unique_add(mote_unique *unique, const void *value, size_t size, uint32_t *position,
                     const mote_allocator *allocator, mote_error *error);

bool mote_unique_find(const mote_unique *unique, const void *value, size_t size, uint32_t *position);

/* Empties it and keeps its memory. */
void mote_unique_reset(mote_unique *unique);
void mote_unique_free(mote_unique *unique, const mote_allocator *allocator);

#endif
