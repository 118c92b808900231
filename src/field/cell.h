/* The members of one species in one square of ground, in order of their serial numbers. */
#ifndef MOTE_FIELD_CELL_H
#define MOTE_FIELD_CELL_H

#include "base/memory.h"
#include "base/random.h"
#include "base/refcount.h"

#include <mote/field.h>

/* Between the exponents of a float and of a half, where a half's mantissa ends. */
enum { HALF_BIAS = (127 - 15) << 10, HALF_SHIFT = 13 };

/* From 0 to MOTE_MAX_MEMBER_SIZE. What is too small for a normal half is 0. */
static inline uint16_t to_half(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return value < 0x1p-14f ? 0 : (uint16_t)(((bits + (1u << (HALF_SHIFT - 1))) >> HALF_SHIFT) - HALF_BIAS);
}

static inline float from_half(uint16_t half)
{
    uint32_t bits = half ? ((uint32_t)half + HALF_BIAS) << HALF_SHIFT : 0;
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* A member's random bits. They follow from its place, so that a game that saves its trees gets the same back.
 */
static inline uint32_t luck_at(mote_vec3 position)
{
    uint32_t bits[3];
    memcpy(bits, &position, sizeof bits);
    return mix_bits(bits[0] ^ mix_bits(bits[1] ^ mix_bits(bits[2] ^ GOLDEN)));
}

struct mote_field_cell {
    mote_refcount owners;
    mote_refcount watchers; /* and one more for all the owners together */
    mote_allocator allocator;
    uint32_t revision, count, capacity;
    mote_cell_member *members;
};

/* `placement` is valid, and `look` is settled. */
mote_cell_member mote_member_pack(const mote_placement *placement, const mote_look *look, uint32_t serial);

/* With a centred pivot. */
mote_placement mote_member_placement(const mote_field_cell *cell, size_t index);

void mote_cell_retain(mote_field_cell *cell);
void mote_cell_release(mote_field_cell *cell);

/* Makes `*cell`, which may be NULL, one that no list holds, with room for `extra` more and a new revision. */
bool mote_cell_edit(mote_field_cell **cell, uint32_t extra, const mote_allocator *allocator, mote_error *error);

/* Gives back the spare room of a cell that no list holds. On failure it stays as it is. */
bool mote_cell_fit(mote_field_cell *cell, mote_error *error);

/* The index of the first member with at least that serial number. */
uint32_t mote_cell_search(const mote_field_cell *cell, uint32_t serial);

static inline size_t cell_bytes(const mote_field_cell *cell)
{
    return cell ? sizeof *cell + cell->capacity * sizeof *cell->members : 0;
}

#endif
