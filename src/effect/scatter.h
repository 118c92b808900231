/* Species, and the places that a scatter gives them. */
#ifndef MOTE_EFFECT_SCATTER_H
#define MOTE_EFFECT_SCATTER_H

#include "field/stand.h"

/* NULL if a field can hold such a billboard; else the key that is in the way, and what it must be. */
const char *mote_field_obstacle(const mote_look *look, const mote_placement *placement);

/* The same for the largest that a scatter could make of it (format_scatter.c). */
const char *mote_billboard_obstacle(const mote_billboard_def *def);

static inline bool billboard_is_scattered(const mote_billboard_def *def)
{
    return def->scatter.enabled || def->scatter.count > 0;
}

/* Adds valid species to a stand with none. Its groves retain their textures. */
bool mote_stand_open(mote_stand *stand, const mote_species *species, size_t count, mote_error *error);

/* Frees a stand, and releases those textures. */
void mote_stand_close(mote_stand *stand);

/* Scatters members of `count` species from `first`, by `shares` or evenly. On failure it adds none. */
bool mote_scatter_into(mote_stand *stand, const mote_scatter *scatter, size_t first, size_t count,
                       const float *shares, mote_error *error);

/* The same places as ordinary billboards. `placements` has room for the scatter's count. */
bool mote_scatter_placements(const mote_billboard_def *def, mote_axis up, mote_placement *placements,
                             size_t *count, const mote_allocator *allocator, mote_error *error);

#endif
