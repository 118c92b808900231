/* A stable radix sort that gives each key's place, so that the records themselves move only once. */
#ifndef MOTE_DRAW_RANK_H
#define MOTE_DRAW_RANK_H

#include "draw/draft.h"

/* Replaces each key with its place in ascending order. Where there are many, keys that differ only in their
 * lowest `slack` bits may be taken as ties. */
bool mote_rank(mote_draft *draft, uint32_t *keys, size_t count, mote_key_range range, int slack);

#endif
