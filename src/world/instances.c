/* Starting, steering and ending instances. */
#include "world/world.h"

#include "base/random.h"

/* Keeps a scaled size or speed of MOTE_MAX_VALUE far from a float's own limit. */
#define LARGEST_SCALE 1e6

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

void mote_world_end_instance(mote_world *world, mote_playing *playing)
{
    mote_handles_close(&world->instance_handles, playing->handle.index);
    chain_remove(&world->instances, &playing->link);
    mote_playing_destroy(playing, &world->sim);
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
    return playing->handle;
}

bool mote_is_playing(const mote_world *world, mote_instance instance)
{
    return mote_world_find(world, instance) != NULL;
}

static bool place(mote_world *world, mote_instance instance, mote_transform transform, bool at_once)
{
    mote_playing *playing = mote_world_open(world, instance);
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

bool mote_set_rate_scale(mote_world *world, mote_instance instance, double scale)
{
    mote_playing *playing = mote_world_open(world, instance);
    if (!playing) return false;
    if (!(scale >= 0 && scale <= LARGEST_SCALE))
        return FAIL(world_error(world), MOTE_ERROR_INVALID, "expected a rate scale of 0 to %g, not %g",
                    LARGEST_SCALE, scale);
    for (size_t i = 0; i < playing->stream_count; i++)
        mote_schedule_scale(&playing->streams[i].schedule, scale, playing->now);
    return true;
}

bool mote_stop(mote_world *world, mote_instance instance)
{
    mote_playing *playing = mote_world_open(world, instance);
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
    mote_playing *playing = mote_world_open(world, instance);
    if (playing) mote_playing_reset(playing, &world->sim);
    return playing && !world->sim.starved;
}
