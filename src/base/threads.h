/* A job system for hosts that have none. */
#ifndef MOTE_BASE_THREADS_H
#define MOTE_BASE_THREADS_H

#include "base/memory.h"

typedef struct mote_threads mote_threads;

/* Starts `count` threads, and fills `jobs` with the calls that use them. `allocator` must outlast them. */
mote_threads *mote_threads_create(uint32_t count, const mote_allocator *allocator, mote_jobs *jobs,
                                  mote_error *error);

/* `threads` may be NULL. */
void mote_threads_destroy(mote_threads *threads);

#endif
