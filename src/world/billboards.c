/* The world's billboard sets and their members. */
#include "world/world.h"

#include "effect/validate.h"

static mote_set *find_set(const mote_world *world, mote_billboard_set set)
{
    const mote_slot *slot = world ? handle_find(&world->set_handles, set.index, set.generation) : NULL;
    return slot ? slot->object : NULL;
}

static mote_member *find_member(const mote_world *world, mote_billboard billboard)
{
    const mote_set *set = find_set(world, billboard.set);
    return set ? mote_set_find(set, billboard) : NULL;
}

static mote_set *open_set(mote_world *world, mote_billboard_set handle)
{
    mote_set *set = find_set(world, handle);
    if (world && !set)
        mote_set_error(world_error(world), MOTE_ERROR_STALE,
                       "the billboard set was destroyed, or its handle is null");
    return set;
}

static mote_member *open_member(mote_world *world, mote_billboard billboard)
{
    mote_member *member = find_member(world, billboard);
    if (world && !member)
        mote_set_error(world_error(world), MOTE_ERROR_STALE,
                       "the billboard was removed, or its handle is null");
    return member;
}

mote_billboard_set mote_billboard_set_create(mote_world *world, const mote_billboard_set_def *def)
{
    mote_set *set = world ? mote_set_create(def, &world->allocator, world_error(world)) : NULL;
    if (!set) return (mote_billboard_set){0};
    mote_slot *slot =
        mote_handles_open(&world->set_handles, &set->handle.index, &world->allocator, world_error(world));
    if (!slot) {
        mote_set_destroy(set, &world->allocator);
        return (mote_billboard_set){0};
    }
    slot->object = set;
    set->handle.generation = slot->generation;
    chain_append(&world->sets, &set->link);
    return set->handle;
}

void mote_world_end_set(mote_world *world, mote_set *set)
{
    mote_handles_close(&world->set_handles, set->handle.index);
    chain_remove(&world->sets, &set->link);
    mote_set_destroy(set, &world->allocator);
}

bool mote_billboard_set_destroy(mote_world *world, mote_billboard_set set)
{
    mote_set *found = open_set(world, set);
    if (found) mote_world_end_set(world, found);
    return found != NULL;
}

mote_billboard mote_billboard_add(mote_world *world, mote_billboard_set set, mote_placement placement)
{
    mote_set *found = open_set(world, set);
    if (!found || !mote_validate_placement(&placement, "placement", world_error(world)))
        return (mote_billboard){0};
    return mote_set_add(found, &placement, &world->allocator, world_error(world));
}

bool mote_billboard_remove(mote_world *world, mote_billboard billboard)
{
    mote_member *member = open_member(world, billboard);
    if (member) mote_set_remove(find_set(world, billboard.set), member);
    return member != NULL;
}

bool mote_billboard_move(mote_world *world, mote_billboard billboard, mote_vec3 position)
{
    mote_member *member = open_member(world, billboard);
    if (!member) return false;
    if (!vec_within_limit(position))
        return FAIL(world_error(world), MOTE_ERROR_INVALID, "position: expected numbers within %d",
                    MOTE_MAX_VALUE);
    member->placement.position = position;
    return true;
}

bool mote_billboard_get(const mote_world *world, mote_billboard billboard, mote_placement *placement)
{
    const mote_member *member = find_member(world, billboard);
    if (member && placement) *placement = member->placement;
    return member != NULL;
}

bool mote_billboard_place(mote_world *world, mote_billboard billboard, mote_placement placement)
{
    mote_member *member = open_member(world, billboard);
    if (!member || !mote_validate_placement(&placement, "placement", world_error(world))) return false;
    if (vec_is_zero(placement.direction)) placement.direction = member->placement.direction;
    mote_set_place(find_set(world, billboard.set), member, &placement);
    return true;
}
