/* The members of one species in one square of ground, in order of their serial numbers. */
#ifndef MOTE_FIELD_CELL_H
#define MOTE_FIELD_CELL_H

#include "base/memory.h"
#include "base/refcount.h"

#include <mote/field.h>

typedef struct mote_packed_member {
    mote_vec3 position;
    uint16_t width, height; /* half floats */
    uint8_t color[4];
    uint16_t yaw, image;
    uint32_t serial; /* from 1, and never used twice in a field */
} mote_packed_member;

struct mote_field_cell {
    mote_refcount owners;
    mote_refcount watchers; /* and one more for all the owners together */
    mote_allocator allocator;
    uint32_t revision, count, capacity;
    mote_packed_member *members;
};

/* `placement` is valid, and `look` is settled. */
mote_packed_member mote_member_pack(const mote_placement *placement, const mote_look *look, uint32_t serial);

/* With a centred pivot. */
mote_placement mote_member_placement(const mote_field_cell *cell, size_t index);

void mote_cell_retain(mote_field_cell *cell);
void mote_cell_release(mote_field_cell *cell);

/* Makes `*cell`, which may be NULL, one that no list holds, with room for `extra` more and a new revision. */
bool mote_cell_edit(mote_field_cell **cell, uint32_t extra, const mote_allocator *allocator, mote_error *error);

/* Gives back the spare room of a cell that no list holds, if the allocator has memory to move it to. */
void mote_cell_fit(mote_field_cell *cell);

/* The index of the first member with at least that serial number. */
uint32_t mote_cell_search(const mote_field_cell *cell, uint32_t serial);

static inline size_t cell_bytes(const mote_field_cell *cell)
{
    return cell ? sizeof *cell + cell->capacity * sizeof *cell->members : 0;
}

#endif
