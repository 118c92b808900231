/* What the game tells the world of itself: its origin, wind, viewer and solid things. */
#include "world/world.h"

#include "effect/validate.h"
#include "sim/swarm.h"

#include <stdio.h>

void mote_world_shift_surroundings(mote_world *world, mote_dvec3 offset)
{
    mote_surroundings *surroundings = &world->sim.surroundings;
    surroundings->viewer = dvec_sub(surroundings->viewer, offset);
    surroundings->solids_origin = dvec_sub(surroundings->solids_origin, offset);
    for (mote_set *set = world->sets.first; set; set = set->link.next)
        set->origin = dvec_sub(set->origin, offset);
    for (mote_plot *plot = world->fields.first; plot; plot = plot->link.next)
        plot->origin = dvec_sub(plot->origin, offset);
    mote_world_shift_labels(world, offset);
}

bool mote_world_shift_origin(mote_world *world, mote_dvec3 offset)
{
    if (!world) return false;
    mote_dvec3 *shifted = &world->sim.surroundings.shifted;
    mote_dvec3 sum = {shifted->x + offset.x, shifted->y + offset.y, shifted->z + offset.z};
    if (!dvec_within_limit(sum))
        return FAIL(world_error(world), MOTE_ERROR_INVALID,
                    "expected shifts of origin that add up to within %g", MAX_PLACE);
    *shifted = sum;
    mote_world_shift_surroundings(world, offset);
    for (mote_playing *playing = world->instances.first; playing; playing = playing->link.next) {
        playing->transform.position = dvec_sub(playing->transform.position, offset);
        playing->target.position = dvec_sub(playing->target.position, offset);
        for (mote_stream *stream = playing->streams; stream < playing->streams + playing->stream_count;
             stream++) {
            stream->weather_centre = dvec_sub(stream->weather_centre, offset);
            if (stream_is_local(stream)) continue;
            stream->pool.origin = dvec_sub(stream->pool.origin, offset);
            pool_forget_plans(&stream->pool);
            mote_swarm_shift(&stream->swarm, offset);
        }
    }
    return true;
}

bool mote_world_set_wind(mote_world *world, mote_vec3 velocity)
{
    if (!world) return false;
    if (!vec_within_limit(velocity))
        return FAIL(world_error(world), MOTE_ERROR_INVALID, "wind: expected numbers within %d", MOTE_MAX_VALUE);
    world->sim.surroundings.wind = velocity;
    return true;
}

bool mote_world_set_viewer(mote_world *world, const mote_camera *camera)
{
    mote_lens lens;
    if (!world || (camera && !mote_lens_make(&lens, camera, world_error(world)))) return false;
    world->sim.surroundings.has_viewer = camera != NULL;
    if (!camera) return true;
    world->sim.surroundings.viewer = dvec_add(camera->origin, lens.view.eye);
    world->viewer_frustum = lens.frustum;
    return true;
}

void mote_world_judge_detail(const mote_world *world, mote_playing *playing)
{
    playing->dozing = false;
    playing->detail = 1;
    if (!world->sim.surroundings.has_viewer || playing->essential) return;
    const mote_detail *detail = &playing->effect->detail;
    const mote_frustum *frustum = &world->viewer_frustum;
    mote_vec3 from_eye = vec_between(world->sim.surroundings.viewer, playing->target.position);
    /* It may have left particles anywhere along its way. */
    float radius = detail->radius * playing->target.scale +
                   vec_length(vec_between(playing->transform.position, playing->target.position));
    playing->dozing = detail->radius > 0 && !frustum_touches(frustum, vec_add(frustum->eye, from_eye), radius);
    if (detail->thin_to > 0)
        playing->detail = clamp_float((detail->thin_to - vec_length(from_eye) / playing->target.scale) /
                                          (detail->thin_to - detail->thin_from),
                                      0, 1);
}

bool mote_world_set_colliders(mote_world *world, const mote_collider *colliders, size_t count,
                              mote_dvec3 origin)
{
    if (!world) return false;
    mote_error *error = world_error(world);
    if (count > MOTE_MAX_COLLIDERS)
        return FAIL(error, MOTE_ERROR_LIMIT, "%zu colliders are past the limit of %d", count,
                    MOTE_MAX_COLLIDERS);
    if (count && !colliders)
        return FAIL(error, MOTE_ERROR_INVALID, "colliders: NULL, with a count of %zu", count);
    if (!dvec_within_limit(origin))
        return FAIL(error, MOTE_ERROR_INVALID, "origin: expected numbers within %g", MAX_PLACE);
    for (size_t i = 0; i < count; i++) {
        char path[32];
        snprintf(path, sizeof path, "colliders[%zu]", i);
        if (!mote_validate_collider(&colliders[i], path, error)) return false;
    }
    mote_surroundings *surroundings = &world->sim.surroundings;
    mote_buffer *solids = &surroundings->solids;
    size_t size = count * sizeof(mote_solid);
    if (size > solids->size && !mote_buffer_reserve(solids, size - solids->size, &world->allocator, error))
        return false;
    solids->size = size;
    for (size_t i = 0; i < count; i++)
        ((mote_solid *)solids->data)[i] = mote_solid_from(&colliders[i], world->up);
    surroundings->solids_origin = origin;
    return true;
}

bool mote_world_set_ray_caster(mote_world *world, mote_ray_caster *cast, void *context)
{
    if (!world) return false;
    world->sim.surroundings.cast = cast;
    world->sim.surroundings.cast_context = context;
    return true;
}
