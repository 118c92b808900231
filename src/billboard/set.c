#include "billboard/set.h"

#include "base/maths.h"
#include "effect/look.h"
#include "effect/validate.h"

mote_set *mote_set_create(const mote_billboard_set_def *def, const mote_allocator *allocator, mote_error *error)
{
    mote_billboard_set_def whole = mote_default_billboard_set_def();
    if (!mote_read_def(&whole, sizeof whole, def, "mote_default_billboard_set_def", error) ||
        !mote_look_read(&whole.look, error) || !mote_validate_look(&whole.look, "look", error))
        return NULL;
    if (!dvec_within_limit(whole.origin)) {
        mote_set_error(error, MOTE_ERROR_INVALID, "origin: expected numbers within %g", MAX_PLACE);
        return NULL;
    }
    mote_look_settle(&whole.look);
    if (!mote_look_cut_out(&whole.look, error)) return NULL;
    mote_set *set = mote_allocate_zeroed(allocator, sizeof *set, error);
    if (!set) return NULL;
    set->origin = whole.origin;
    set->look = whole.look;
    mote_look_retain(&set->look);
    return set;
}

void mote_set_destroy(mote_set *set, const mote_allocator *allocator)
{
    mote_look_release(&set->look);
    mote_buffer_free(&set->members, allocator);
    mote_handles_clear(&set->handles, allocator);
    mote_free(allocator, set, sizeof *set);
}

mote_billboard mote_set_add(mote_set *set, const mote_placement *placement, const mote_allocator *allocator,
                            mote_error *error)
{
    uint32_t index;
    mote_member *member = mote_buffer_reserve(&set->members, sizeof *member, allocator, error);
    mote_slot *slot = member ? mote_handles_open(&set->handles, &index, allocator, error) : NULL;
    if (!slot) return (mote_billboard){0};
    slot->position = set_length(set);
    member->slot = index;
    mote_set_place(set, member, placement);
    set->members.size += sizeof *member;
    set->count++;
    return (mote_billboard){set->handle, index, slot->generation};
}

void mote_set_place(mote_set *set, mote_member *member, const mote_placement *placement)
{
    member->placement = *placement;
    set->posed = set->posed || placement_is_posed(placement, &set->look);
}

mote_member *mote_set_find(const mote_set *set, mote_billboard billboard)
{
    const mote_slot *slot = handle_find(&set->handles, billboard.index, billboard.generation);
    return slot ? (mote_member *)set->members.data + slot->position : NULL;
}

/* Swapping the last member into a gap would be quicker, but would reorder billboards at equal depths. */
static void close_gaps(mote_set *set)
{
    mote_member *members = set->members.data;
    size_t kept = 0;
    for (size_t i = 0; i < set_length(set); i++) {
        if (members[i].slot == REMOVED) continue;
        handle_slot(&set->handles, members[i].slot)->position = kept;
        members[kept++] = members[i];
    }
    set->members.size = kept * sizeof *members;
}

void mote_set_remove(mote_set *set, mote_member *member)
{
    mote_handles_close(&set->handles, member->slot);
    member->slot = REMOVED;
    if (--set->count < set_length(set) / 2) close_gaps(set);
}
