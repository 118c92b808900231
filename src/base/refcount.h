/* A count of owners that any thread may change. MSVC's C has no <stdatomic.h> unless asked. */
#ifndef MOTE_BASE_REFCOUNT_H
#define MOTE_BASE_REFCOUNT_H

#include "base/platform.h"

#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>

typedef volatile long mote_refcount;

static inline long refcount_add(mote_refcount *count, long change)
{
    return _InterlockedExchangeAdd(count, change) + change;
}

static inline long refcount_swap(mote_refcount *count, long value)
{
    return _InterlockedExchange(count, value);
}

static inline bool refcount_is_zero(const mote_refcount *count)
{
    return *count == 0;
}
#else
#include <stdatomic.h>

typedef atomic_long mote_refcount;

/* Returns the new count. */
static inline long refcount_add(mote_refcount *count, long change)
{
    return atomic_fetch_add_explicit(count, change, memory_order_acq_rel) + change;
}

/* Returns the old count. */
static inline long refcount_swap(mote_refcount *count, long value)
{
    return atomic_exchange_explicit(count, value, memory_order_acq_rel);
}

static inline bool refcount_is_zero(const mote_refcount *count)
{
    return atomic_load_explicit(count, memory_order_acquire) == 0;
}
#endif

#endif
