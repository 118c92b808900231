/* Keeps the blocks of finished instances for the next ones, so that a warmed-up frame allocates nothing. */
#ifndef MOTE_BASE_RECYCLER_H
#define MOTE_BASE_RECYCLER_H

#include "base/lock.h"
#include "base/memory.h"

/* Sizes are rounded up to one of four classes for each power of two. */
enum { RECYCLER_CLASSES = 4 * 8 * sizeof(size_t) };

typedef struct mote_recycler {
    const mote_allocator *allocator;
    mote_lock lock;
    void *spare[RECYCLER_CLASSES]; /* lists, linked through each block's first bytes */
} mote_recycler;

void *mote_recycler_take(mote_recycler *recycler, size_t size, mote_error *error);

/* Takes a spare block of up to four times the size before it allocates, and sets `size` to the block's. */
void *mote_recycler_take_roomy(mote_recycler *recycler, size_t *size, mote_error *error);

/* `size` is the one taken, and `block` may be NULL. Keeping holds it for reuse; dropping frees it. */
void mote_recycler_keep(mote_recycler *recycler, void *block, size_t size);
void mote_recycler_drop(mote_recycler *recycler, void *block, size_t size);

void mote_recycler_empty(mote_recycler *recycler);

#endif
