/* Gathers effect instances: decides how each of their parts is drawn, and queues the tasks that write them. */
#include "gather/tasks.h"

#include "sim/swarm.h"
#include "sim/zones.h"

FORCE_INLINE bool gather_simple_sprites(mote_gather *gather, const mote_task_source *source)
{
    mote_emitter_instance *emitter = source->emitter;
    const mote_look *look = &emitter->compiled->def.look;
    const mote_style_key key = {look, look->texture, MOTE_GEOMETRY_SPRITE, false};
    if (gather->out.scheduler || gather->scratch->tasks.size) return mote_queue_tasks(gather, source, key);
    /* These cost less to write than to queue. */
    const size_t offset = gather->out.list->records.size;
    if (!builder_set_style(&gather->out, key) ||
        !write_simple_sprites(gather, source->instance, emitter, 0, emitter->pool.count))
        return false;
    emitter->quads_listed = (uint32_t)((gather->out.list->records.size - offset) / SPRITE_BYTES);
    return mote_builder_add_run(&gather->out, offset, source->depth);
}

static bool gather_swarm(mote_gather *gather, const mote_effect_instance *instance,
                         mote_emitter_instance *emitter)
{
    mote_sampler sampler;
    gather_open_sampler(gather, &sampler, instance, emitter);
    const size_t before = gather->out.list->exposed.swarm_quad_count;
    if (!mote_gather_flush(gather) || !mote_gather_swarm(gather, &sampler)) return false;
    emitter->quads_listed = (uint32_t)(gather->out.list->exposed.swarm_quad_count - before);
    return true;
}

static bool gather_for_game(mote_gather *gather, const mote_effect_instance *instance,
                            const mote_emitter_instance *emitter)
{
    const mote_emitter_def *def = &emitter->compiled->def;
    mote_sampler sampler;
    gather_open_sampler(gather, &sampler, instance, emitter);
    return (def->light.radius == 0 || gather->out.list->exposed.depth_only ||
            mote_gather_lights(gather, &sampler)) &&
           (def->look.mesh.type != MOTE_MESH_HOST || mote_gather_host_meshes(gather, &sampler));
}

FORCE_INLINE bool gather_emitter(mote_gather *gather, const mote_effect_instance *instance,
                                 mote_emitter_instance *emitter)
{
    const mote_emitter_def *def = &emitter->compiled->def;
    const mote_look *look = &def->look;
    mote_task_source source = {.instance = instance,
                               .emitter = emitter,
                               .kind = TASK_SIMPLE_SPRITES,
                               .depth = look->sort ? 0 : emitter_depth(gather, emitter)};
    if (emitter->pool.live && pool_is_simple(&emitter->pool)) return gather_simple_sprites(gather, &source);
    if (emitter->swarm.births) return gather_swarm(gather, instance, emitter);
    if (emitter->compiled->serves_game && !gather_for_game(gather, instance, emitter)) return false;
    if (emitter->compiled->trail_interval) {
        source.kind = mote_trails_need_lines(gather, emitter->compiled) ? TASK_TRAIL_LINES : TASK_TRAILS;
        if (!mote_queue_tasks(gather, &source,
                              (mote_style_key){look, def->trail.texture, MOTE_GEOMETRY_STRIP, false}))
            return false;
        if (!def->trail.head || emitter->pool.live == 0) return true;
    }
    if (look->facing == MOTE_FACING_NONE ||
        (emitter->compiled->serves_game && look->mesh.type == MOTE_MESH_HOST))
        return true;
    source.kind = look_is_ribbon(look)               ? TASK_RIBBONS
                  : look->facing == MOTE_FACING_BEAM ? TASK_BEAMS
                                                     : TASK_PARTICLES;
    return mote_queue_tasks(
        gather, &source,
        source.kind == TASK_PARTICLES
            ? mote_particle_style(emitter)
            : (mote_style_key){look, look->texture, MOTE_GEOMETRY_STRIP, look_selects_cells(look)});
}

static bool gather_group(mote_gather *gather, const mote_effect_instance *instance,
                         const mote_billboard_group *group)
{
    if (group->count == 0 || !place_has_started(instance, &group->place) || !gather_wants(gather, group->look))
        return true;
    const mote_style_key key = mote_billboard_style(group->look, group->posed || instance->mirrored);
    if (group->look->hand_over == 0)
        return mote_queue_tasks(gather, &(mote_task_source){instance, {.group = group}, TASK_BILLBOARDS, 0},
                                key);
    /* No task may add to the list's meshes. */
    if (!mote_gather_flush(gather) || !builder_set_style(&gather->out, key)) return false;
    const size_t offset = gather->out.list->records.size;
    float depth;
    return mote_write_billboard_group(gather, NULL, instance, group, &depth) &&
           mote_builder_add_run(&gather->out, offset, depth);
}

static bool gather_swarm_as_records(mote_gather *gather, const mote_effect_instance *instance,
                                    mote_emitter_instance *emitter)
{
    mote_emitter_instance copy;
    bool drawn = mote_swarm_copy_to_pool(gather->sim, instance, emitter, &copy) &&
                 gather_emitter(gather, instance, &copy) && mote_gather_flush(gather);
    emitter->quads_listed = copy.quads_listed;
    mote_pool_release(&copy.pool, gather->sim->services.block_cache);
    return drawn;
}

FORCE_INLINE bool gather_any_emitter(mote_gather *gather, const mote_effect_instance *instance,
                                     mote_emitter_instance *emitter)
{
    /* A snapshot can bring a swarm into a world that does not allow them. */
    const bool as_records = emitter->swarm.births && (gather->records_only || !emitter->swarm.allowed);
    return as_records ? gather_swarm_as_records(gather, instance, emitter)
                      : gather_emitter(gather, instance, emitter);
}

/* The queue is emptied before and after, so that the zone holds this emitter's tasks and no others. */
static bool gather_emitter_profiled(mote_gather *gather, const mote_effect_instance *instance,
                                    mote_emitter_instance *emitter)
{
    if (!mote_gather_flush(gather)) return false;
    const mote_profiler *profiler = gather->sim->profiler;
    const mote_zone zone = emitter_zone(instance, emitter, "Mote list emitter");
    const uint64_t begun = profiler->begin(&zone, profiler->context);
    const bool ok = gather_any_emitter(gather, instance, emitter) && mote_gather_flush(gather);
    profiler->end(&zone, begun, profiler->context);
    return ok;
}

bool mote_gather_instance(mote_gather *gather, mote_effect_instance *instance)
{
    const mote_effect *effect = instance->effect;
    for (size_t i = 0; i < effect->group_count; i++)
        if (!gather_group(gather, instance, &effect->groups[i])) return false;
    for (size_t i = 0; i < effect->field_count; i++) {
        mote_owner field = owner_of_effect_field(gather, instance, &effect->fields[i]);
        if (place_has_started(instance, &effect->fields[i].place) && !mote_gather_field(gather, &field))
            return false;
    }
    for (size_t i = 0; i < instance->emitter_count; i++) {
        mote_emitter_instance *emitter = &instance->emitters[i];
        emitter->quads_listed = 0;
        if (!emitter_has_content(emitter) || !gather_wants(gather, &emitter->compiled->def.look)) continue;
        if (gather->sim->profiles_emitters ? !gather_emitter_profiled(gather, instance, emitter)
                                           : !gather_any_emitter(gather, instance, emitter))
            return false;
    }
    return true;
}
