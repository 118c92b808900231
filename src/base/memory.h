/* Memory from the host's allocator. Shared by all the libraries. */
#ifndef MOTE_BASE_MEMORY_H
#define MOTE_BASE_MEMORY_H

#include "base/error.h"

/* The allocator to keep for one that the host gave: malloc and free for NULL or a half-filled one. */
mote_allocator mote_choose_allocator(const mote_allocator *given);

/* These take a chosen allocator, and fill `error` when it has no memory. */
void *mote_allocate(const mote_allocator *allocator, size_t size, mote_error *error);
void *mote_allocate_zeroed(const mote_allocator *allocator, size_t size, mote_error *error);

/* `size` is the one allocated. `allocator` may lie inside `memory`, and `memory` may be NULL. */
void mote_free(const mote_allocator *allocator, void *memory, size_t size);

/* Bytes that grow and keep their contents. All zero is an empty one. */
typedef struct mote_buffer {
    void *data;
    size_t size, capacity;
} mote_buffer;

/* Makes room for `extra` bytes after `size`, and returns their address without counting them. */
void *mote_buffer_reserve(mote_buffer *buffer, size_t extra, const mote_allocator *allocator,
                          mote_error *error);

/* The same, and counts them. */
void *mote_buffer_push(mote_buffer *buffer, size_t extra, const mote_allocator *allocator, mote_error *error);

void mote_buffer_free(mote_buffer *buffer, const mote_allocator *allocator);

#endif
