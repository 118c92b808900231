/* Sets up the kernels that read an emitter's particles. */
#include "sim/sampling.h"

#include "kernel/quads.h"
#include "sim/bounds_exit.h"
#include "sim/placement.h"

mote_motion mote_emitter_motion(const mote_emitter_instance *emitter, const mote_transform *transform,
                                mote_ticks now, mote_box *box)
{
    const mote_emitter_def *def = &emitter->compiled->def;
    mote_motion motion = {.now = pool_seconds(&emitter->pool, now),
                          .drag = def->drag,
                          .integrated = emitter->compiled->integrated};
    if (def->bounds.outside == MOTE_OUTSIDE_WRAP) {
        *box = mote_box_in_frame(&def->bounds, frame_from(transform, emitter->position, emitter->pool.origin));
        motion.wrap = box;
    }
    return motion;
}

void mote_add_transform(mote_motion *motion, const mote_effect_instance *instance,
                        const mote_emitter_instance *emitter, bool at_end)
{
    if (!emitter->compiled->has_transform) return;
    motion->transformed = emitter->compiled;
    motion->key = emitter->key;
    if (emitter_animates(emitter->compiled, MOTE_ANIMATE_WORLD_POSITION))
        motion->world = emitter_is_local(emitter)
                            ? IDENTITY_FRAME
                            : (mote_frame){.rotation = instance->basis,
                                           .scale = (at_end ? emitter->target : emitter->transform)->scale};
    if (emitter_animates(emitter->compiled, MOTE_ANIMATE_TO_TARGET))
        motion->target = mote_emitter_aim(instance, emitter, at_end);
}

void mote_sampler_init(mote_sampler *sampler, const mote_effect_instance *instance,
                       const mote_emitter_instance *emitter, mote_dvec3 origin, const mote_dvec3 *eye)
{
    bool local = emitter_is_local(emitter);
    mote_transform attachment = emitter_attachment(emitter, emitter->transform);
    if (emitter->compiled->def.bounds.follow_camera) attachment.position = eye ? *eye : emitter->weather_centre;
    sampler->instance = instance;
    sampler->emitter = emitter;
    sampler->motion = mote_emitter_motion(emitter, &attachment, instance->now, &sampler->box);
    sampler->motion.as_drawn = true;
    mote_add_transform(&sampler->motion, instance, emitter, false);
    sampler->size_scale = emitter->scales[MOTE_PROPERTY_SIZE];
    sampler->tint = &emitter->scales[MOTE_PROPERTY_RED];
    if (local) {
        sampler->frame = frame_from(emitter->transform, (mote_vec3){0, 0, 0}, origin);
        sampler->motion.frame = &sampler->frame;
        sampler->size_scale *= sampler->frame.scale;
    } else {
        sampler->motion.offset = vec_between(origin, emitter->pool.origin);
    }
}

static mote_rows finish_single_row(mote_single_row *one)
{
    memset(one->columns.array, 0, sizeof one->columns.array);
    for (size_t i = 0; i < GROUP; i++) {
        one->anchors[i] = one->columns.uniform[COLUMN_ANCHOR];
        one->ids[i] = one->columns.uniform[COLUMN_ID];
    }
    one->columns.array[COLUMN_ANCHOR] = one->anchors;
    one->columns.array[COLUMN_ID] = one->ids;
    return (mote_rows){&one->columns, 0, 1};
}

mote_rows mote_make_single_row(mote_single_row *one, const mote_scalar values[COLUMN_COUNT])
{
    memcpy(one->columns.uniform, values, sizeof one->columns.uniform);
    return finish_single_row(one);
}

mote_rows mote_isolate_row(mote_single_row *one, const mote_pool *pool, size_t row)
{
    pool_read_row(pool, row, one->columns.uniform);
    return finish_single_row(one);
}

uint32_t mote_emitter_seed(const mote_emitter_instance *emitter, size_t row)
{
    const mote_columns *columns = &emitter->pool.columns;
    uint32_t number = value_at(columns, COLUMN_ID, row).word ^ value_at(columns, COLUMN_PARENT_SEED, row).word;
    return mix_bits(mix_bits(number) + emitter->key + value_at(columns, COLUMN_RESPAWNS, row).word * GOLDEN);
}

static mote_particle particle_at(const mote_sampler *sampler, mote_dvec3 origin, mote_rows rows,
                                 const mote_sample *sample, const mote_shapes *shapes, size_t i)
{
    const bool has_transform = sampler->emitter->compiled->has_transform;
    const mote_columns *columns = rows.columns;
    size_t row = rows.first + i;
    mote_vec3 fade = vec_at(columns, COLUMN_FADE_RED, row);
    return (mote_particle){
        .position = dvec_add(origin, sample_vector(sample->position, i)),
        .velocity = sample_vector(sample->velocity, i),
        .acceleration = vec_scale(sampler_to_world(sampler, vec_at(columns, COLUMN_AX, row)),
                                  sampler->motion.frame ? sampler->frame.scale : 1),
        .rotation = sample_rotation(rows, sample, i),
        .depth = has_transform ? sample->depth[i] : 0,
        .value = value_at(columns, COLUMN_VALUE, row).number,
        .orientation = has_transform ? shapes_rotation(shapes, i) : (mote_quat){0, 0, 0, 1},
        .id = value_at(columns, COLUMN_ID, row).word,
        .age = value_at(columns, COLUMN_AGE, row).number + sample->elapsed[i],
        .lifetime = value_at(columns, COLUMN_LIFETIME, row).number,
        .width = sample->width[i],
        .height = sample->height[i],
        .color = {sample->color[0][i], sample->color[1][i], sample->color[2][i], sample->color[3][i]},
        .color_fade = {fade.x, fade.y, fade.z, value_at(columns, COLUMN_FADE_RED + 3, row).number}};
}

void mote_emitter_visit(const mote_kernels *kernels, const mote_effect_instance *instance,
                        const mote_emitter_instance *emitter, size_t limit, mote_particle_visitor *visit,
                        void *context)
{
    const mote_pool *pool = &emitter->pool;
    mote_dvec3 origin = emitter_is_local(emitter) ? emitter->transform->position : pool->origin;
    mote_sample sample;
    mote_shapes shapes;
    mote_sampler sampler;
    mote_sampler_init(&sampler, instance, emitter, origin, NULL);
    sampler.motion.with_velocity = true;
    sampler.motion.as_drawn = false;
    for (size_t first = 0; first < pool->count && limit > 0; first += BLOCK) {
        mote_rows rows = pool_rows(pool, first);
        kernels->move(rows, &sampler.motion, &sample);
        kernels->size(rows, emitter->compiled, sampler.size_scale, true, &sample);
        kernels->tint(rows, emitter->compiled->color_ramps, sampler.tint, &sample);
        if (emitter->compiled->has_transform)
            kernels->orient(rows, &(mote_orient_rule){emitter->compiled, sampler_rotation(&sampler), false},
                            &sample, &shapes);
        for (size_t i = 0; i < rows.count && limit > 0; i++) {
            if (!pool_is_alive(pool, first + i)) continue;
            mote_particle particle = particle_at(&sampler, origin, rows, &sample, &shapes, i);
            visit(&particle, context);
            limit--;
        }
    }
}

static bool is_simple(const mote_emitter_instance *emitter)
{
    const mote_compiled_emitter *compiled = emitter->compiled;
    const mote_columns *columns = &emitter->pool.columns;
    return emitter->pool.capacity && (compiled->fast_paths & FAST_SIMPLE) &&
           !columns_have_parent_color(columns) && !emitter_is_oblong(emitter) &&
           !columns_have_rotation(columns) &&
           (compiled->integrated || is_ballistic(columns, compiled->def.drag)) &&
           column_is_zero(columns, COLUMN_AGE) &&
           has_linear_size(columns, compiled, emitter->scales[MOTE_PROPERTY_SIZE]);
}

static bool find_lines(const mote_emitter_instance *emitter, mote_simple_sprites *simple)
{
    const mote_ramp *ramp = &emitter->compiled->size_ramp;
    const mote_segment size = only_segment(ramp);
    mote_color_line color;
    if (!find_color_line(&emitter->pool.columns, emitter->compiled->color_ramps,
                         &emitter->scales[MOTE_PROPERTY_RED], &color))
        return false;
    memcpy(simple->starts, color.first, sizeof color.first);
    memcpy(simple->slopes, color.slope, sizeof color.slope);
    simple->starts[SIMPLE_SIZE_LINE] = size.value;
    simple->slopes[SIMPLE_SIZE_LINE] = size.slope;
    return color.start == 0 && color.end == 1 && (size.slope == 0 || (size.t == 0 && ramp->end == 1));
}

bool mote_would_be_simple(const mote_emitter_instance *emitter)
{
    return is_simple(emitter) && find_lines(emitter, &(mote_simple_sprites){0});
}

void mote_plan_simple_sprites(mote_emitter_instance *emitter)
{
    const mote_compiled_emitter *compiled = emitter->compiled;
    const mote_columns *columns = &emitter->pool.columns;
    mote_simple_sprites *simple = &emitter->pool.simple;
    simple->kind = SIMPLE_NOT;
    if (!is_simple(emitter) || !find_lines(emitter, simple)) return;
    const int rate = compiled->integrated ? COLUMN_CHORD_X : COLUMN_VX;
    const int sources[SIMPLE_COLUMNS] = {COLUMN_X,        COLUMN_X + 1,  COLUMN_X + 2, COLUMN_WIDTH,
                                         COLUMN_LIFETIME, COLUMN_ANCHOR, rate,         rate + 1,
                                         rate + 2,        COLUMN_STEPPED};
    simple->varying = 0;
    for (int i = 0; i < SIMPLE_COLUMNS; i++) {
        const mote_scalar *array = columns->array[sources[i]];
        simple->values[i] = array ? array : columns->array[COLUMN_ANCHOR];
        simple->varying |= (uint32_t)(array != NULL) << i;
        if (i < SIMPLE_ANCHOR) simple->uniform[i] = columns->uniform[sources[i]].number;
    }
    simple->half_accel = vec_scale(vec_at(columns, COLUMN_AX, 0), 0.5f);
    simple->kind = compiled->integrated                              ? SIMPLE_INTEGRATED
                   : simple->varying & ((1u << SIMPLE_LIFETIME) - 1) ? SIMPLE_VARIED
                                                                     : SIMPLE_UNIFORM;
}
