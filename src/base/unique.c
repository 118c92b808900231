#include "base/unique.h"

#include "base/random.h"

/* The entry that holds the value, or the empty one where it belongs. */
static uint32_t *find_entry(const mote_unique *unique, const void *value, size_t size)
{
    uint32_t hash = 0;
    for (size_t at = 0; at < size; at += 4) {
        uint32_t word;
        memcpy(&word, (const char *)value + at, 4);
        hash = (hash ^ hash >> 15) * GOLDEN + word;
    }
    uint32_t *entries = unique->index.data;
    size_t mask = unique->index.size / sizeof *entries - 1, at = mix_bits(hash) & mask;
    while (entries[at] && memcmp((char *)unique->values.data + (entries[at] - 1) * size, value, size) != 0)
        at = (at + 1) & mask;
    return entries + at;
}

static bool grow_index(mote_unique *unique, size_t size, const mote_allocator *allocator, mote_error *error)
{
    if (!mote_buffer_push(&unique->index, max_size(unique->index.size, 128), allocator, error)) return false;
    memset(unique->index.data, 0, unique->index.size);
    for (uint32_t i = 0; i < unique->count; i++)
        *find_entry(unique, (char *)unique->values.data + i * size, size) = i + 1;
    return true;
}

bool mote_unique_add(mote_unique *unique, const void *value, size_t size, uint32_t *position,
                     const mote_allocator *allocator, mote_error *error)
{
    bool half_full = unique->count >= unique->index.size / sizeof(uint32_t) / 2;
    if (half_full && !grow_index(unique, size, allocator, error)) return false;
    uint32_t *entry = find_entry(unique, value, size);
    if (!*entry) {
        void *room = mote_buffer_push(&unique->values, size, allocator, error);
        if (!room) return false;
        memcpy(room, value, size);
        *entry = ++unique->count;
    }
    *position = *entry - 1;
    return true;
}

bool mote_unique_find(const mote_unique *unique, const void *value, size_t size, uint32_t *position)
{
    uint32_t entry = unique->count ? *find_entry(unique, value, size) : 0;
    *position = entry - 1;
    return entry != 0;
}

void mote_unique_reset(mote_unique *unique)
{
    unique->values.size = unique->index.size = unique->count = 0;
}

void mote_unique_free(mote_unique *unique, const mote_allocator *allocator)
{
    mote_buffer_free(&unique->values, allocator);
    mote_buffer_free(&unique->index, allocator);
    unique->count = 0;
}
