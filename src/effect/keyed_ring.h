/* Makes the mesh of a keyed ring. Its morph passes through every key of one variant, and then of the next. */
#ifndef MOTE_EFFECT_KEYED_RING_H
#define MOTE_EFFECT_KEYED_RING_H

#include "base/memory.h"

#include <mote/mesh.h>

/* MOTE_RING_VARIANTS if some key has a variance, and otherwise 1. */
size_t mote_count_ring_variants(const mote_look_mesh *def);

/* `def` is valid. NULL if memory runs out. */
mote_mesh *mote_generate_keyed_ring(const mote_look_mesh *def, const mote_allocator *allocator,
                                    mote_error *error);

#endif
