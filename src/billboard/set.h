/* A billboard set: its members in the order added, with gaps where some were removed. */
#ifndef MOTE_BILLBOARD_SET_H
#define MOTE_BILLBOARD_SET_H

#include "base/chain.h"
#include "base/handles.h"

#include <mote/world.h>

typedef struct mote_member {
    mote_placement placement;
    uint32_t slot; /* of its handle, or REMOVED */
} mote_member;

#define REMOVED UINT32_MAX

typedef struct mote_set {
    mote_link link;
    mote_billboard_set handle;
    mote_dvec3 origin;
    mote_look look; /* its textures are retained */
    mote_buffer members;
    mote_handles handles;
    size_t count; /* not removed */
    bool posed;   /* some member is, or has been */
} mote_set;

static inline size_t set_length(const mote_set *set)
{
    return set->members.size / sizeof(mote_member);
}

mote_set *mote_set_create(const mote_billboard_set_def *def, const mote_allocator *allocator,
                          mote_error *error);
void mote_set_destroy(mote_set *set, const mote_allocator *allocator);

/* `placement` is valid. */
mote_billboard mote_set_add(mote_set *set, const mote_placement *placement, const mote_allocator *allocator,
                            mote_error *error);

void mote_set_place(mote_set *set, mote_member *member, const mote_placement *placement);

/* NULL for a stale handle. */
mote_member *mote_set_find(const mote_set *set, mote_billboard billboard);
void mote_set_remove(mote_set *set, mote_member *member);

#endif
