/* An emitter's mirror image: a second compiled emitter with every direction reflected along X. The simulation
 * then needs to know nothing of mirroring. A range keeps its order of ends, so each random draw is reflected
 * too. */
#include "effect/compiled_emitter.h"

#include "effect/look.h"

static void negate_range(mote_range *range)
{
    *range = (mote_range){0 - range->min, 0 - range->max};
}

static bool mirror_forces(mote_emitter_def *def, mote_arena *arena, mote_error *error)
{
    mote_force *forces = mote_arena_copy(arena, def->forces, def->force_count * sizeof *forces, error);
    for (size_t i = 0; forces && i < def->force_count; i++) {
        forces[i].position = vec_mirror(forces[i].position);
        /* The others turn about their axis, and a mirror reverses a turn. */
        forces[i].axis = vec_scale(
            vec_mirror(forces[i].axis),
            forces[i].type == MOTE_FORCE_DRIFT || forces[i].type == MOTE_FORCE_DIRECTIONAL ? 1.0f : -1.0f);
    }
    def->forces = forces;
    return forces != NULL;
}

static bool mirror_colliders(mote_compiled_emitter *emitter, mote_arena *arena, mote_error *error)
{
    const size_t count = emitter->def.collision.collider_count;
    mote_compiled_collider *all = mote_arena_copy(arena, emitter->colliders, count * sizeof *all, error);
    for (size_t i = 0; all && i < count; i++) {
        mote_collider *collider = &all[i].collider;
        collider->position = vec_mirror(collider->position);
        collider->normal = vec_mirror(collider->normal);
        collider->rotation = quat_mirror(collider->rotation);
        if (collider->type != MOTE_COLLIDER_HEIGHT_FIELD) continue;
        float *heights = mote_arena_alloc(arena, collider->height_count * sizeof *heights, error);
        if (!heights) return false;
        for (size_t at = 0; at < collider->height_count; at++)
            heights[at] = collider->heights[at + collider->columns - 1 - 2 * (at % collider->columns)];
        collider->heights = heights;
    }
    emitter->colliders = all;
    return all != NULL;
}

bool mote_emitter_mirror(mote_compiled_emitter *image, const mote_compiled_emitter *emitter, mote_arena *arena,
                         mote_error *error)
{
    *image = *emitter;
    image->mirrored = image->reshaped = true;
    image->fast_paths &= FAST_PRESPAWN;
    image->swarm_obstacle = "it is mirrored";
    mote_emitter_def *def = &image->def;
    mote_vec3 *const vectors[] = {&def->position,        &def->velocity.min,  &def->velocity.max,
                                  &def->acceleration,    &def->wind,          &def->look.normal,
                                  &def->target.position, &def->velocity.world};
    for (size_t i = 0; i < COUNT_OF(vectors); i++) *vectors[i] = vec_mirror(*vectors[i]);
    for (int i = 0; i < 3; i++) {
        image->cone_axes[i] = vec_mirror(emitter->cone_axes[i]);
        image->reshaped_axes[i] = vec_mirror(emitter->reshaped_axes[i]);
    }
    def->bounds.min.x = -emitter->def.bounds.max.x;
    def->bounds.max.x = -emitter->def.bounds.min.x;
    negate_range(&def->rotation);
    negate_range(&def->spin);
    negate_range(&def->end_rotation);
    /* Anything else is flipped by its axes. */
    if (!look_is_oriented(&def->look) && !look_is_strip(&def->look)) {
        def->look.mirror[0] = 1 - def->look.mirror[0];
        def->pivot.x = 1 - def->pivot.x;
    }
    return mirror_forces(def, arena, error) && mirror_colliders(image, arena, error);
}
