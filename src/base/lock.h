/* A lock for work that is rare and short, so that waiting threads spin. All zero is an open one. */
#ifndef MOTE_BASE_LOCK_H
#define MOTE_BASE_LOCK_H

#include "base/refcount.h"

typedef struct mote_lock {
    mote_refcount taken;
} mote_lock;

static inline void lock_take(mote_lock *lock)
{
    while (refcount_swap(&lock->taken, 1))
        while (!refcount_is_zero(&lock->taken)) continue;
}

static inline void lock_give(mote_lock *lock)
{
    refcount_swap(&lock->taken, 0);
}

#endif
