/* A table of values by name, such as a back end's host textures. It is a mote_buffer of entries of one size,
 * sorted by name, each of which begins with a `char *` to its own copy of that name. An entry stays where it is
 * until another is added or removed. Inline, since each back end is a library of its own. */
#ifndef MOTE_BASE_NAME_TABLE_H
#define MOTE_BASE_NAME_TABLE_H

#include "base/memory.h"

#include <string.h>

static inline char **name_table_entry(const mote_buffer *table, size_t offset)
{
    return (void *)((char *)table->data + offset);
}

/* The offset of the first entry whose name does not come before `name`, or else the table's size. */
static inline size_t name_table_lower_bound(const mote_buffer *table, size_t entry_size, const char *name)
{
    size_t low = 0;
    for (size_t high = table->size / entry_size; low < high;) {
        const size_t middle = (low + high) / 2;
        if (strcmp(*name_table_entry(table, middle * entry_size), name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low * entry_size;
}

/* Returns the entry, or NULL. */
static inline void *name_table_find(const mote_buffer *table, size_t entry_size, const char *name)
{
    const size_t at = name_table_lower_bound(table, entry_size, name);
    return at < table->size && strcmp(*name_table_entry(table, at), name) == 0 ? name_table_entry(table, at)
                                                                               : NULL;
}

/* Returns a new entry that is zero after its name, or NULL if there is no memory. */
static inline void *name_table_add(mote_buffer *table, size_t entry_size, const char *name,
                                   const mote_allocator *allocator, mote_error *error)
{
    const size_t name_size = strlen(name) + 1, at = name_table_lower_bound(table, entry_size, name);
    if (!mote_buffer_reserve(table, entry_size, allocator, error)) return NULL;
    char *copy = mote_allocate(allocator, name_size, error);
    if (!copy) return NULL;
    char **entry = name_table_entry(table, at);
    memmove((char *)entry + entry_size, entry, table->size - at);
    memset(entry, 0, entry_size);
    *entry = memcpy(copy, name, name_size);
    table->size += entry_size;
    return entry;
}

static inline void name_table_remove(mote_buffer *table, size_t entry_size, void *entry,
                                     const mote_allocator *allocator)
{
    char *name = *(char **)entry;
    mote_free(allocator, name, strlen(name) + 1);
    table->size -= entry_size;
    memmove(entry, (char *)entry + entry_size, table->size - (size_t)((char *)entry - (char *)table->data));
}

static inline void name_table_free(mote_buffer *table, size_t entry_size, const mote_allocator *allocator)
{
    while (table->size > 0)
        name_table_remove(table, entry_size, name_table_entry(table, table->size - entry_size), allocator);
    mote_buffer_free(table, allocator);
}

#endif
