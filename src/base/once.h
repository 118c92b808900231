/* A pointer that starts as NULL, and that the first of any threads to try sets for good. */
#ifndef MOTE_BASE_ONCE_H
#define MOTE_BASE_ONCE_H

#include "base/refcount.h"

#if defined(_MSC_VER) && !defined(__clang__)
typedef void *volatile mote_once;

static inline void *once_set(mote_once *once, void *value)
{
    void *earlier = _InterlockedCompareExchangePointer(once, value, NULL);
    return earlier ? earlier : value;
}
#else
typedef _Atomic(void *) mote_once;

/* Returns what it then holds. */
static inline void *once_set(mote_once *once, void *value)
{
    void *earlier = NULL;
    return atomic_compare_exchange_strong(once, &earlier, value) ? value : earlier;
}
#endif

static inline void *once_get(mote_once *once)
{
    return once_set(once, NULL);
}

#endif
