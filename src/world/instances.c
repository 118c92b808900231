/* Starting, placing and ending instances. */
#include "world/world.h"

#include "base/random.h"

mote_playing *mote_world_find(const mote_world *world, mote_instance instance)
{
    const mote_slot *slot =
        world ? handle_find(&world->instance_handles, instance.index, instance.generation) : NULL;
    return slot ? slot->object : NULL;
}

mote_playing *mote_world_open(mote_world *world, mote_instance instance)
{
    if (!world) return NULL;
    world->sim.starved = false;
    mote_playing *playing = mote_world_find(world, instance);
    if (!playing)
        mote_set_error(world_error(world), MOTE_ERROR_STALE, "the instance has ended, or its handle is null");
    return playing;
}

mote_playing *mote_world_wake(mote_world *world, mote_instance instance)
{
    mote_playing *playing = mote_world_open(world, instance);
    if (playing) mote_playing_catch_up(playing, &world->sim);
    return playing;
}

void mote_world_end_instance(mote_world *world, mote_playing *playing)
{
    mote_handles_close(&world->instance_handles, playing->handle.index);
    chain_remove(&world->instances, &playing->link);
    mote_playing_destroy(playing, &world->sim);
}

void mote_world_destroy_instances(mote_world *world, mote_chain *instances)
{
    while (instances->first) {
        mote_playing *playing = instances->first;
        chain_remove(instances, &playing->link);
        mote_playing_destroy(playing, &world->sim);
    }
}

/* Also gives the rotation length 1. */
static bool check_transform(mote_transform *transform, mote_error *error)
{
    float length = sqrtf(quat_dot(transform->rotation, transform->rotation));
    if (!dvec_within_limit(transform->position))
        return FAIL(error, MOTE_ERROR_INVALID, "position: expected numbers within %g", MAX_PLACE);
    if (!(length > 1e-9f && within_limit(length)))
        return FAIL(error, MOTE_ERROR_INVALID, "rotation: expected a quaternion that is finite and not zero");
    if (!(transform->scale > 0 && transform->scale <= LARGEST_SCALE))
        return FAIL(error, MOTE_ERROR_INVALID, "scale: expected a number above 0, up to %g, not %g",
                    LARGEST_SCALE, (double)transform->scale);
    transform->rotation = quat_scale(transform->rotation, 1 / length);
    return true;
}

mote_instance mote_play(mote_world *world, mote_effect *effect, mote_vec3 position)
{
    mote_play_def def = mote_default_play_def();
    def.transform = mote_transform_at(position);
    return mote_play_with(world, effect, &def);
}

mote_instance mote_play_with(mote_world *world, mote_effect *effect, const mote_play_def *def)
{
    const mote_instance none = {0};
    if (!world) return none;
    mote_error *error = world_error(world);
    mote_play_def whole = mote_default_play_def();
    if (!(effect || FAIL(error, MOTE_ERROR_INVALID, "the effect is NULL")) ||
        !mote_read_def(&whole, sizeof whole, def, "mote_default_play_def", error) ||
        !check_transform(&whole.transform, error))
        return none;
    if (!whole.seeded) whole.seed = hash_pair(world->seed, world->plays);

    mote_playing *playing = mote_playing_create(&world->sim, effect, &whole, world->up);
    if (!playing) return none;
    mote_slot *slot =
        mote_handles_open(&world->instance_handles, &playing->handle.index, &world->allocator, error);
    if (!slot) {
        mote_playing_destroy(playing, &world->sim);
        return none;
    }
    slot->object = playing;
    playing->handle.generation = slot->generation;
    chain_append(&world->instances, &playing->link);
    world->plays++;
    world->sim.starved = false;
    mote_playing_seek(playing, &world->sim, 0);
    if (!world->sim.starved) return playing->handle;
    mote_kill(world, playing->handle);
    return none;
}

bool mote_is_playing(const mote_world *world, mote_instance instance)
{
    return mote_world_find(world, instance) != NULL;
}

static bool place(mote_world *world, mote_instance instance, mote_transform transform, bool at_once)
{
    mote_playing *playing = at_once ? mote_world_wake(world, instance) : mote_world_open(world, instance);
    if (!playing || !check_transform(&transform, world_error(world))) return false;
    mote_playing_place(playing, transform, at_once);
    return true;
}

bool mote_move(mote_world *world, mote_instance instance, mote_transform transform)
{
    return place(world, instance, transform, false);
}

bool mote_teleport(mote_world *world, mote_instance instance, mote_transform transform)
{
    return place(world, instance, transform, true);
}

bool mote_stop(mote_world *world, mote_instance instance)
{
    mote_playing *playing = mote_world_wake(world, instance);
    if (playing) playing->stopped = true;
    return playing != NULL;
}

bool mote_kill(mote_world *world, mote_instance instance)
{
    mote_playing *playing = mote_world_open(world, instance);
    if (playing) mote_world_end_instance(world, playing);
    return playing != NULL;
}

bool mote_reset(mote_world *world, mote_instance instance)
{
    mote_playing *playing = mote_world_wake(world, instance);
    if (playing) mote_playing_reset(playing, &world->sim);
    return playing && !world->sim.starved;
}

bool mote_seek(mote_world *world, mote_instance instance, double seconds)
{
    mote_playing *playing = mote_world_open(world, instance);
    if (!playing || !check_amount(seconds, MOTE_MAX_SECONDS, "a time", world_error(world))) return false;
    mote_playing_seek(playing, &world->sim, to_ticks(seconds));
    return !world->sim.starved;
}

double mote_instance_time(const mote_world *world, mote_instance instance)
{
    const mote_playing *playing = mote_world_find(world, instance);
    return playing ? to_seconds(playing->now + playing->owed - playing->played_at) : 0;
}

/* Restates each particle as it is now, and plans its end afresh. Before a swap, that keeps a change of drag
 * from rewriting its past. After one, it brings in the new bounds. */
static void anchor_particles(mote_world *world, mote_playing *playing)
{
    for (size_t i = 0; i < playing->stream_count; i++) mote_playing_edit(playing, &world->sim, i, NULL, NULL);
}

/* Makes an heir for each instance of `old_effect`, in their order. */
static bool make_heirs(mote_world *world, const mote_effect *old_effect, mote_effect *new_effect,
                       mote_chain *heirs)
{
    for (mote_playing *old = world->instances.first; old; old = old->link.next) {
        if (old->effect != old_effect) continue;
        anchor_particles(world, old);
        if (world->sim.starved) return false;
        mote_play_def def = mote_default_play_def();
        def.seed = old->seed;
        def.transform.position = old->target.position;
        mote_playing *heir = mote_playing_create(&world->sim, new_effect, &def, world->up);
        if (!heir) return false;
        chain_append(heirs, &heir->link);
    }
    return true;
}

bool mote_world_swap_effect(mote_world *world, const mote_effect *old_effect, mote_effect *new_effect)
{
    if (!world) return false;
    if (!new_effect) return FAIL(world_error(world), MOTE_ERROR_INVALID, "the new effect is NULL");
    mote_chain heirs = {0};
    world->sim.starved = false;
    if (!make_heirs(world, old_effect, new_effect, &heirs)) {
        mote_world_destroy_instances(world, &heirs);
        return false;
    }
    for (mote_playing *old = world->instances.first, *next; heirs.first; old = next) {
        next = old->link.next;
        if (old->effect != old_effect) continue;
        mote_playing *heir = heirs.first;
        chain_remove(&heirs, &heir->link);
        mote_playing_inherit(heir, old, &world->sim);
        chain_replace(&world->instances, &old->link, &heir->link);
        handle_slot(&world->instance_handles, heir->handle.index)->object = heir;
        mote_playing_destroy(old, &world->sim);
        anchor_particles(world, heir);
    }
    return true;
}
