/* Reads little-endian binary data. A read past the end gives zeros and sets `is_cut`, so check that once. */
#ifndef MOTE_IMPORT_EFFEKSEER_BYTE_READER_H
#define MOTE_IMPORT_EFFEKSEER_BYTE_READER_H

#include "import/importer.h"

typedef struct byte_reader {
    bytes rest;
    bool is_cut;
} byte_reader;

/* The next `count` items of `size` bytes. Empty if there are fewer. */
static inline bytes read_bytes(byte_reader *from, size_t count, size_t size)
{
    from->is_cut |= count > from->rest.size / size;
    const bytes taken = {from->rest.data, from->is_cut ? 0 : count * size};
    from->rest = (bytes){taken.data + taken.size, from->rest.size - taken.size};
    return taken;
}

/* `size` is from 1 to 4 bytes. */
static inline uint32_t read_unsigned(byte_reader *from, size_t size)
{
    const bytes taken = read_bytes(from, 1, size);
    uint32_t value = 0;
    for (size_t i = 0; i < taken.size; i++) value |= (uint32_t)taken.data[i] << 8 * i;
    return value;
}

static inline float read_float(byte_reader *from)
{
    const uint32_t bits = read_unsigned(from, 4);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

#endif
