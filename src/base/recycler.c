#include "base/recycler.h"

static size_t class_size(size_t size_class)
{
    return (size_t)(4 + size_class % 4) << (4 + size_class / 4);
}

static size_t class_of(size_t size)
{
    size_t size_class = 0;
    while (class_size(size_class + 3) < size) size_class += 4;
    while (class_size(size_class) < size) size_class++;
    return size_class;
}

static void *take(mote_recycler *recycler, size_t *size, size_t larger_classes, mote_error *error)
{
    if (*size > SIZE_MAX / 32) {
        mote_set_error(error, MOTE_ERROR_MEMORY, "out of address space, asking for %zu bytes", *size);
        return NULL;
    }
    size_t own = class_of(*size), found = own;
    lock_take(&recycler->lock);
    while (!recycler->spare[found] && found < own + larger_classes) found++;
    void *block = recycler->spare[found];
    if (block) memcpy(&recycler->spare[found], block, sizeof block);
    lock_give(&recycler->lock);
    *size = class_size(block ? found : own);
    return block ? block : mote_allocate(recycler->allocator, *size, error);
}

void *mote_recycler_take(mote_recycler *recycler, size_t size, mote_error *error)
{
    return take(recycler, &size, 0, error);
}

void *mote_recycler_take_roomy(mote_recycler *recycler, size_t *size, mote_error *error)
{
    return take(recycler, size, 8, error);
}

void mote_recycler_keep(mote_recycler *recycler, void *block, size_t size)
{
    if (!block) return;
    size_t size_class = class_of(size);
    lock_take(&recycler->lock);
    memcpy(block, &recycler->spare[size_class], sizeof block);
    recycler->spare[size_class] = block;
    lock_give(&recycler->lock);
}

void mote_recycler_drop(mote_recycler *recycler, void *block, size_t size)
{
    mote_free(recycler->allocator, block, class_size(class_of(size)));
}

void mote_recycler_empty(mote_recycler *recycler)
{
    for (size_t size_class = 0; size_class < RECYCLER_CLASSES; size_class++)
        while (recycler->spare[size_class]) {
            void *block = recycler->spare[size_class];
            memcpy(&recycler->spare[size_class], block, sizeof block);
            mote_free(recycler->allocator, block, class_size(size_class));
        }
}
