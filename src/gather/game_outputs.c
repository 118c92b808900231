/* Lists what particles give the game itself: lights, and the transforms of its own meshes. */
#include "gather/sources.h"

#include "draw/expand.h"

/* Smooth value noise, from 0 to 1. */
static float flicker_at(uint32_t seed, float phase)
{
    const float whole = floorf(clamp_float(phase, 0, 4e9f)), t = clamp_float(phase - whole, 0, 1);
    return lerp_float(mote_random_float(seed, (uint32_t)whole, 0, 1),
                      mote_random_float(seed, (uint32_t)whole + 1, 0, 1), t * t * (3 - 2 * t));
}

static mote_vec3 light_color(const mote_gather *gather, const mote_emitter_instance *emitter, mote_rows rows,
                             size_t i)
{
    const mote_particle_light *def = &emitter->compiled->def.light;
    const mote_sample *sample = gather->sample;
    float channels[3], strength = def->intensity * clamp_float(sample->color[3][i], 0, 1);
    strength *= 1 - def->flicker * flicker_at(mote_emitter_seed(emitter, rows.first + i),
                                              sample_age(rows, sample, i) * def->flicker_rate);
    for (int k = 0; k < 3; k++) {
        const float own = clamp_float(sample->color[k][i], 0, 1);
        channels[k] = (gather->out.list->exposed.linear ? mote_from_srgb(own) : own) * strength;
    }
    return (mote_vec3){channels[0], channels[1], channels[2]};
}

bool mote_gather_lights(mote_gather *gather, const mote_sampler *sampler)
{
    const mote_emitter_instance *emitter = sampler->emitter;
    const float radius = emitter->compiled->def.light.radius * emitter->transform->scale;
    for (size_t first = 0; first < emitter->pool.count; first += BLOCK) {
        const mote_rows rows = pool_rows(&emitter->pool, first);
        if (!gather_sample(gather, sampler, rows, false)) continue;
        gather->out.kernels->tint(rows, emitter->compiled->color_ramps, sampler->tint, gather->sample);
        EACH_FLAG(i, gather->sample->visible, rows.count) {
            const mote_effect_light light = {
                {sample_vector(gather->sample->position, i), radius, light_color(gather, emitter, rows, i)},
                sampler->instance->handle,
                (uint32_t)(emitter - sampler->instance->emitters),
                value_at(rows.columns, COLUMN_ID, first + i).word};
            if (!vec_is_zero(light.light.color) &&
                frustum_touches(&gather->out.camera.frustum, light.light.position, radius) &&
                !builder_append(&gather->out, &gather->out.list->lights, &light, sizeof light))
                return false;
        }
    }
    return true;
}

bool mote_rank_lights(mote_gather *gather)
{
    mote_list_storage *list = gather->out.list;
    mote_effect_light *lights = list->lights.data;
    const size_t count = list->lights.size / sizeof *lights;
    if (count == 0) return true;
    mote_buffer *scratch = &gather->scratch->task_scratch;
    mote_sort_item *items =
        scratch_reserve(&gather->out, scratch, count * (2 * sizeof *items + sizeof *lights));
    if (!items) return false;
    const mote_effect_light *unsorted = memcpy(items + 2 * count, lights, count * sizeof *lights);
    for (size_t i = 0; i < count; i++) {
        /* Its brightness, times roughly the share of the view that it reaches. */
        const mote_light *light = &lights[i].light;
        const float reach =
            light->radius /
            max_float(vec_length(vec_sub(light->position, list->exposed.view.eye)), light->radius);
        items[i] = (mote_sort_item){
            key_of_depth((light->color.x + light->color.y + light->color.z) * reach * reach), i};
    }
    mote_stable_sort(items, count);
    mote_lighting *lighting = &list->exposed.lighting;
    for (size_t i = 0; i < count; i++) {
        lights[i] = unsorted[items[i].index];
        if (lighting->light_count < MOTE_MAX_LIGHTS)
            lighting->lights[lighting->light_count++] = lights[i].light;
    }
    list->exposed.lights = lights;
    list->exposed.light_count = count;
    return true;
}

bool mote_gather_host_meshes(mote_gather *gather, mote_sampler *sampler)
{
    const mote_emitter_instance *emitter = sampler->emitter;
    const mote_emitter_def *def = &emitter->compiled->def;
    mote_sample *sample = gather->sample;
    const mote_shapes *shapes = gather->shapes;
    const mote_extent extent = mote_oriented_extent(def);
    const mote_orient_rule rule = mote_orient_rule_for(gather, sampler);
    for (size_t first = 0; first < emitter->pool.count; first += BLOCK) {
        const mote_rows rows = pool_rows(&emitter->pool, first);
        if (!gather_sample(gather, sampler, rows, true) ||
            !gather->out.kernels->cull(sample, rows.count, &gather->out.camera.frustum, &extent))
            continue;
        gather->out.kernels->tint(rows, emitter->compiled->color_ramps, sampler->tint, sample);
        gather_orient(gather, &rule, rows);
        gather->out.kernels->centre(rows.count, def->pivot, &gather->out.camera.view, shapes, sample);
        EACH_FLAG(i, sample->visible, rows.count) {
            if (sample->width[i] < gather->out.depth_from || sample->width[i] >= gather->out.depth_to) continue;
            const mote_vec3 position = sample_vector(sample->position, i);
            const mote_handed handed = {
                .position = position,
                .axes = {sample_vector(shapes->right, i), sample_vector(shapes->up, i),
                         sample_vector(shapes->front, i)},
                .color = {sample->color[0][i], sample->color[1][i], sample->color[2][i], sample->color[3][i]},
                .distance = vec_length(vec_sub(position, gather->facing.eye)),
                .material = def->look.material,
                .instance = sampler->instance->handle,
                .number = (size_t)(emitter - sampler->instance->emitters),
                .is_particle = true,
                .mesh = def->look.mesh.id,
                .particle = value_at(rows.columns, COLUMN_ID, first + i).word,
                .age = sample_age(rows, sample, i),
                .life = sample->life[i],
                .value = value_at(rows.columns, COLUMN_VALUE, first + i).number};
            if (!builder_append(&gather->out, &gather->out.list->handed, &handed, sizeof handed)) return false;
        }
    }
    return true;
}
