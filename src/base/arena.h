/* Memory that is taken piece by piece and freed all at once. All zero but the allocator is an empty one. */
#ifndef MOTE_BASE_ARENA_H
#define MOTE_BASE_ARENA_H

#include "base/memory.h"

typedef struct mote_arena {
    mote_allocator allocator;
    struct mote_arena_page *page;
    size_t used; /* of the newest page */
} mote_arena;

/* Zeroed, and aligned for any of Mote's structs. */
void *mote_arena_take(mote_arena *arena, size_t size, mote_error *error);
void *mote_arena_copy(mote_arena *arena, const void *data, size_t size, mote_error *error);

/* By value, so that the arena may lie in its own memory. */
void mote_arena_free(mote_arena arena);

#endif
