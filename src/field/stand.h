/* A stand is the members of a field, or of an effect's scatters: for each species, a tree of boxes over its
 * cells. Each node covers 4 x 4 of the squares below it, and only those that have had a member exist. */
#ifndef MOTE_FIELD_STAND_H
#define MOTE_FIELD_STAND_H

#include "base/maths.h"
#include "base/unique.h"
#include "field/cell.h"

#define NO_NODE UINT32_MAX

/* The most that wind moves a top, as a share of the height. */
#define GREATEST_LEAN 0.5f

typedef struct mote_node {
    mote_vec3 min, max; /* of the positions that its members have had */
    float reach;        /* no quad goes farther from its position */
    uint32_t parent, child, sibling;
    mote_field_cell *cell; /* of a leaf with members */
} mote_node;

typedef struct mote_grove {
    mote_species species; /* with a settled look */
    float cell_size;      /* 0 until it has had a member */
    uint32_t root;
    size_t number; /* among its effect's billboards */
} mote_grove;

/* Start one with its first two fields, and zero. */
typedef struct mote_stand {
    mote_allocator allocator; /* the host's own, since cells outlast a world */
    mote_axis up;
    mote_buffer groves, nodes;
    mote_unique squares; /* one for each node */
    size_t count, cell_bytes;
    uint32_t serial; /* the last one given */
} mote_stand;

static inline size_t stand_grove_count(const mote_stand *stand)
{
    return stand->groves.size / sizeof(mote_grove);
}

static inline mote_grove *stand_grove(const mote_stand *stand, size_t index)
{
    return (mote_grove *)stand->groves.data + index;
}

static inline mote_node *stand_node(const mote_stand *stand, uint32_t index)
{
    return (mote_node *)stand->nodes.data + index;
}

/* The coordinate along the level axis that is not X. */
static inline float across_ground(mote_vec3 position, mote_axis up)
{
    return up == MOTE_Z_UP ? position.y : position.z;
}

/* The next node of a walk, depth first, or NO_NODE at its end. */
static inline uint32_t stand_next(const mote_stand *stand, uint32_t at, bool descend)
{
    const mote_node *node = stand_node(stand, at);
    if (descend && node->child != NO_NODE) return node->child;
    while (node->sibling == NO_NODE && node->parent != NO_NODE) node = stand_node(stand, node->parent);
    return node->sibling;
}

/* `placement` is valid, and small enough. Returns the leaf that it went to, or NO_NODE on failure. */
uint32_t mote_stand_add(mote_stand *stand, size_t species, const mote_placement *placement, mote_error *error);

bool mote_stand_remove(mote_stand *stand, uint32_t leaf, uint32_t index, mote_error *error);

/* Ends the adding of those after `serial`, during which no list was made: keeps them snugly, or drops them.
 * Returns whether it kept them. */
bool mote_stand_settle(mote_stand *stand, uint32_t serial, bool keep, mote_error *error);

size_t mote_stand_species_of(const mote_stand *stand, uint32_t node);
size_t mote_stand_bytes(const mote_stand *stand);

/* The groves' textures are their owner's to release. */
void mote_stand_free(mote_stand *stand);

#endif
