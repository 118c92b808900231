/* The public calls that start, move, control and end instances. */
#include "world/world.h"

#include "sim/emitter_matching.h"
#include "sim/zones.h"

mote_effect_instance *mote_world_edit(mote_world *world, mote_instance instance)
{
    if (!world) return NULL;
    world->sim.out_of_memory = false;
    mote_effect_instance *found =
        check_found(world, mote_world_find(world, instance), "the instance has ended");
    if (found) eviction_track(&world->sim, found);
    return found;
}

mote_effect_instance *mote_world_edit_now(mote_world *world, mote_instance instance)
{
    mote_effect_instance *found = mote_world_edit(world, instance);
    if (found) mote_instance_catch_up(found, &world->sim);
    return found;
}

static void destroy_instance(mote_world *world, mote_effect_instance *instance)
{
    mote_world_keep_stats(world, instance);
    mote_instance_destroy(instance, &world->sim);
}

void mote_world_end_instance(mote_world *world, mote_effect_instance *instance)
{
    mote_handles_release(handles_of(world, instance), instance->handle.index & ~TRANSIENT_INDEX);
    linked_list_remove(&world->instances, &instance->link);
    destroy_instance(world, instance);
}

void mote_world_destroy_instances(mote_world *world, mote_linked_list *instances)
{
    while (instances->first) {
        mote_effect_instance *instance = instances->first;
        linked_list_remove(instances, &instance->link);
        destroy_instance(world, instance);
    }
}

/* Also normalises the rotation. */
static bool check_transform(mote_transform *transform, mote_error *error)
{
    float length = sqrtf(quat_dot(transform->rotation, transform->rotation));
    if (!check_position(transform->position, "position", error)) return false;
    if (!(length > 1e-9f && within_limit(length)))
        return FAIL(error, MOTE_ERROR_INVALID, "rotation: expected a quaternion that is finite and not zero");
    if (!(transform->scale > 0 && transform->scale <= MAX_SCALE))
        return FAIL(error, MOTE_ERROR_INVALID, "scale: expected a number above 0, up to %g, not %g", MAX_SCALE,
                    (double)transform->scale);
    transform->rotation = quat_scale(transform->rotation, 1 / length);
    return true;
}

static void seek_instance(mote_world *world, mote_effect_instance *instance, mote_ticks time)
{
    const mote_profiler *profiler = world->sim.profiler;
    const mote_zone zone = instance_zone(instance, "Mote effect seek");
    const uint64_t begun = profiler ? profiler->begin(&zone, profiler->context) : 0;
    mote_instance_seek(instance, &world->sim, time);
    if (profiler) profiler->end(&zone, begun, profiler->context);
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
    mote_play_def full = mote_default_play_def();
    if (!(effect || FAIL(error, MOTE_ERROR_INVALID, "the effect is NULL")) ||
        !mote_read_def(&full, sizeof full, def, "mote_default_play_def", error) ||
        !check_transform(&full.transform, error))
        return none;
    uint32_t *plays = full.transient ? &world->transient_plays : &world->plays;
    if (!full.seeded) full.seed = hash_pair(full.transient ? ~world->seed : world->seed, *plays);

    mote_effect_instance *instance = mote_instance_create(&world->sim, effect, &full, world->up);
    if (!instance) return none;
    mote_slot *slot =
        mote_handles_alloc(handles_of(world, instance), &instance->handle.index, &world->allocator, error);
    if (!slot) {
        mote_instance_destroy(instance, &world->sim);
        return none;
    }
    slot->object = instance;
    instance->handle.generation = slot->generation;
    linked_list_append(&world->instances, &instance->link);
    if (full.transient) instance->handle.index |= TRANSIENT_INDEX;
    ++*plays;
    world->sim.out_of_memory = false;
    eviction_track(&world->sim, instance);
    seek_instance(world, instance, 0);
    if (!world->sim.out_of_memory) return instance->handle;
    mote_kill(world, instance->handle);
    return none;
}

bool mote_is_playing(const mote_world *world, mote_instance instance)
{
    return mote_world_find(world, instance) != NULL;
}

static bool set_transform(mote_world *world, mote_instance instance, mote_transform transform, bool at_once)
{
    mote_effect_instance *found =
        at_once ? mote_world_edit_now(world, instance) : mote_world_edit(world, instance);
    if (!found || !check_transform(&transform, world_error(world))) return false;
    mote_instance_place(found, &world->sim, transform, at_once);
    return true;
}

bool mote_move(mote_world *world, mote_instance instance, mote_transform transform)
{
    return set_transform(world, instance, transform, false);
}

bool mote_teleport(mote_world *world, mote_instance instance, mote_transform transform)
{
    return set_transform(world, instance, transform, true);
}

bool mote_stop(mote_world *world, mote_instance instance)
{
    mote_effect_instance *found = mote_world_edit_now(world, instance);
    if (found) mote_instance_stop(found, &world->sim);
    return found && !world->sim.out_of_memory;
}

bool mote_kill(mote_world *world, mote_instance instance)
{
    mote_effect_instance *found = mote_world_edit(world, instance);
    if (found) mote_world_end_instance(world, found);
    return found != NULL;
}

/* Call when the instance's particles are replaced. */
static void forget_held_events(const mote_world *world, mote_effect_instance *instance)
{
    instance->events_from_update = world->updates + 1;
}

bool mote_reset(mote_world *world, mote_instance instance)
{
    mote_effect_instance *found = mote_world_edit_now(world, instance);
    if (!found) return false;
    forget_held_events(world, found);
    mote_instance_reset(found, &world->sim);
    return !world->sim.out_of_memory;
}

bool mote_seek(mote_world *world, mote_instance instance, double seconds)
{
    mote_effect_instance *found = mote_world_edit(world, instance);
    if (!found || !check_amount(seconds, MOTE_MAX_SECONDS, "a time", world_error(world))) return false;
    forget_held_events(world, found);
    seek_instance(world, found, to_ticks(seconds));
    return !world->sim.out_of_memory;
}

double mote_instance_time(const mote_world *world, mote_instance instance)
{
    const mote_effect_instance *found = mote_world_find(world, instance);
    return found ? to_seconds(found->now + found->pending - found->played_at) : 0;
}

/* Anchors each particle now, and solves its end time again. Before a swap, that keeps a change of drag from
 * rewriting its past. After a swap, it applies the new bounds. */
static void anchor_particles(mote_world *world, mote_effect_instance *instance)
{
    eviction_track(&world->sim, instance);
    for (size_t i = 0; i < instance->emitter_count; i++)
        mote_instance_edit(instance, &world->sim, i, NULL, NULL);
}

/* Creates a successor for each instance of `old_effect`, in their order. */
static bool create_successors(mote_world *world, const mote_effect *old_effect, mote_effect *new_effect,
                              mote_linked_list *successors)
{
    EACH_INSTANCE(old, &world->instances) {
        if (old->effect != old_effect) continue;
        anchor_particles(world, old);
        if (world->sim.out_of_memory) return false;
        mote_play_def def = mote_default_play_def();
        def.seed = old->seed;
        def.mirrored = old->mirrored;
        def.transform.position = old->target.position;
        mote_effect_instance *successor = mote_instance_create(&world->sim, new_effect, &def, world->up);
        if (!successor) return false;
        linked_list_append(successors, &successor->link);
    }
    return true;
}

bool mote_world_swap_effect(mote_world *world, const mote_effect *old_effect, mote_effect *new_effect)
{
    if (!world) return false;
    if (!new_effect) return FAIL(world_error(world), MOTE_ERROR_INVALID, "the new effect is NULL");
    mote_linked_list successors = {0};
    world->sim.out_of_memory = false;
    const bool created = create_successors(world, old_effect, new_effect, &successors);
    if (created && !successors.first) return true;
    const size_t *sources = created ? mote_match_emitters(old_effect, new_effect, &world->sorting,
                                                          &world->allocator, world_error(world))
                                    : NULL;
    if (!sources) {
        mote_world_destroy_instances(world, &successors);
        return false;
    }
    for (mote_effect_instance *old = world->instances.first, *next; successors.first; old = next) {
        next = old->link.next;
        if (old->effect != old_effect) continue;
        mote_effect_instance *successor = successors.first;
        linked_list_remove(&successors, &successor->link);
        mote_instance_take_over(successor, old, sources, &world->sim);
        linked_list_replace(&world->instances, &old->link, &successor->link);
        handle_slot(handles_of(world, successor), successor->handle.index & ~TRANSIENT_INDEX)->object =
            successor;
        destroy_instance(world, old);
        anchor_particles(world, successor);
    }
    return true;
}

static bool set_scale(mote_world *world, mote_instance instance, mote_property property, double scale,
                      const char *what)
{
    mote_effect_instance *found = mote_world_edit(world, instance);
    if (!found || !check_amount(scale, MAX_SCALE, what, world_error(world))) return false;
    found->scales[property] = (float)scale;
    mote_instance_rescale(found);
    return true;
}

bool mote_set_rate_scale(mote_world *world, mote_instance instance, double scale)
{
    return set_scale(world, instance, MOTE_PROPERTY_RATE, scale, "a rate scale");
}

bool mote_set_speed_scale(mote_world *world, mote_instance instance, double scale)
{
    return set_scale(world, instance, MOTE_PROPERTY_SPEED, scale, "a speed scale");
}

bool mote_set_size_scale(mote_world *world, mote_instance instance, double scale)
{
    return set_scale(world, instance, MOTE_PROPERTY_SIZE, scale, "a size scale");
}

bool mote_set_tint(mote_world *world, mote_instance instance, mote_color tint)
{
    mote_effect_instance *found = mote_world_edit(world, instance);
    if (!found) return false;
    const float channels[4] = {tint.r, tint.g, tint.b, tint.a};
    for (int i = 0; i < 4; i++)
        if (!check_amount(channels[i], 1, "a tint with channels", world_error(world))) return false;
    memcpy(&found->scales[MOTE_PROPERTY_RED], channels, sizeof channels);
    mote_instance_rescale(found);
    return true;
}

bool mote_set_time_scale(mote_world *world, mote_instance instance, double scale)
{
    mote_effect_instance *found = mote_world_edit(world, instance);
    if (!found || !check_amount(scale, MAX_TIME_SCALE, "a time scale", world_error(world))) return false;
    found->time_scale = scale;
    return true;
}

bool mote_set_velocity(mote_world *world, mote_instance instance, const mote_vec3 *velocity)
{
    mote_effect_instance *found = mote_world_edit(world, instance);
    if (!found) return false;
    if (velocity && !check_vector(*velocity, "velocity", world_error(world))) return false;
    found->has_stated_velocity = velocity != NULL;
    found->stated_velocity = velocity ? *velocity : (mote_vec3){0, 0, 0};
    EACH_EMITTER(emitter, found) pool_invalidate_caches(&emitter->pool);
    return true;
}

bool mote_set_paused(mote_world *world, mote_instance instance, bool paused)
{
    mote_effect_instance *found =
        paused ? mote_world_edit_now(world, instance) : mote_world_edit(world, instance);
    if (found) found->paused = paused;
    return found != NULL;
}
