/* Samples and culls an emitter's particles, and writes a sprite, a point or quads for each. */
#include "gather/particles.h"

#include "kernel/quads.h"

static void find_poses(const mote_gather *gather, uint32_t key, mote_rows rows)
{
    const bool with_turn = gather->out.key.geometry < MOTE_GEOMETRY_QUAD &&
                           (columns_have_rotation(rows.columns) || gather->shapes->has_roll);
    gather->out.kernels->pose(rows, gather->sample, gather->out.key.look, key, with_turn, gather->shapes);
}

static void write_shapes(mote_gather *gather, size_t count)
{
    mote_buffer *records = &gather->out.list->records;
    const mote_record_rule rule = {gather->out.style, gather->out.run.layout, gather->out.key.geometry,
                                   gather->out.key.posed};
    char *start = records->data;
    records->size = (size_t)(gather->out.kernels->records(gather->sample, count, gather->shapes, rule,
                                                          start + records->size) -
                             start);
    MOTE_ASSERT(records->size + layout_stride(rule.layout) <= records->capacity);
}

/* Fills all of the shapes that does not depend on the facing. */
static void find_shapes(const mote_gather *gather, const mote_compiled_emitter *compiled, uint32_t key,
                        mote_rows rows)
{
    const mote_kernels *kernels = gather->out.kernels;
    if (gather->shapes->has_roll) kernels->roll(rows, compiled, gather->sample, gather->shapes);
    if (gather->out.key.posed) find_poses(gather, key, rows);
    if (gather->out.run.layout == MOTE_LAYOUT_DETAILED)
        kernels->detail(rows, key, gather->sample, &gather->shapes->details);
}

/* ---- Meshes, and quads in their particles' own planes ---- */

mote_extent mote_oriented_extent(const mote_emitter_def *def)
{
    const mote_look_mesh *mesh = &def->look.mesh;
    const float reach = mesh->type == MOTE_MESH_NONE ? HALF_DIAGONAL
                        : mesh->model                ? mote_mesh_get_data(mesh->model).radius
                                                     : mesh->radius;
    return (mote_extent){.per_width = reach + fabsf(def->pivot.x - 0.5f) + fabsf(def->pivot.y - 0.5f),
                         .by_largest = true};
}

mote_orient_rule mote_orient_rule_for(const mote_gather *gather, mote_sampler *sampler)
{
    const mote_compiled_emitter *compiled = sampler->emitter->compiled;
    const mote_look_mesh *mesh = &compiled->def.look.mesh;
    sampler->motion.with_velocity = orients_by_velocity(&compiled->def);
    if (mesh->type == MOTE_MESH_NONE || mesh->facing == MOTE_MESH_FACING_FREE)
        return (mote_orient_rule){compiled, sampler_rotation(sampler), false};
    const mote_vec3 up = mesh->facing == MOTE_MESH_FACING_UPRIGHT ? axis_vector(gather->up) : gather->facing.up;
    mote_vec3 right = vec_normalize(vec_reject(gather->facing.right, up));
    if (vec_is_zero(right)) right = vec_perpendicular(up);
    const mote_vec3 front = vec_cross(right, up);
    return (mote_orient_rule){compiled,
                              compiled->up == MOTE_Z_UP ? mote_quat_of_axes(right, vec_scale(front, -1), up)
                                                        : mote_quat_of_axes(right, up, front),
                              true};
}

static void write_oriented(mote_gather *gather, const mote_orient_rule *rule, uint32_t key, mote_rows rows)
{
    const mote_kernels *kernels = gather->out.kernels;
    const mote_emitter_def *def = &rule->emitter->def;
    gather_orient(gather, rule, rows);
    kernels->centre(rows.count, def->pivot, &gather->out.camera.view, gather->shapes, gather->sample);
    if (rule->emitter->morphs) kernels->morph(rows, key, rule->emitter, gather->sample, gather->shapes);
    write_shapes(gather, rows.count);
}

/* ---- Sprites, points and billboarded quads ---- */

/* The kernel cannot normalise a velocity that is zero, or whose square underflows or overflows. */
static void fix_degenerate_velocities(const mote_sampler *sampler, mote_rows rows, mote_sample *sample)
{
    for (size_t i = 0; i < rows.count; i++) {
        mote_vec3 velocity = {sample->velocity[0][i], sample->velocity[1][i], sample->velocity[2][i]};
        float square = vec_dot(velocity, velocity);
        if (square > 1e-20f && square < 1e30f) continue;
        mote_vec3 heading = vec_normalize(sample_heading(&sampler->motion, rows, sample, i));
        for (int axis = 0; axis < 3; axis++) sample->velocity[axis][i] = vec_axis(heading, axis);
    }
}

static void orient_with_kernel(const mote_gather *gather, const mote_facing_context *facing,
                               const mote_sampler *sampler, mote_rows rows)
{
    const mote_axes axes = mote_facing_axes(facing, &(mote_billboard_state){0});
    const mote_quad_rule rule = {.right = axes.right,
                                 .up = axes.up,
                                 .pivot = sampler->emitter->compiled->def.pivot,
                                 .along_velocity = facing->look->facing == MOTE_FACING_VELOCITY,
                                 .orthographic = facing->view->orthographic,
                                 .handedness = facing->handedness,
                                 .faced_eye = facing->view->eye,
                                 .faced_forward = facing->view->forward,
                                 .eye = facing->seen_by->eye,
                                 .forward = facing->seen_by->forward,
                                 .on_normals =
                                     facing->look->facing == MOTE_FACING_SURFACE && vec_is_zero(facing->normal),
                                 .normals_to_world = sampler_rotation(sampler),
                                 .vertical = facing->vertical,
                                 .level_right = facing->level_right};
    gather->out.kernels->face(rows, gather->sample, &rule, gather->shapes);
}

static bool write_quads(mote_gather *gather, const mote_facing_context *facing, const mote_sampler *sampler,
                        mote_rows rows)
{
    const mote_look *look = facing->look;
    const mote_sample *sample = gather->sample;
    const mote_shapes *shapes = gather->shapes;
    if (look_is_one_quad(look) && !look_faces_eye(look)) {
        orient_with_kernel(gather, facing, sampler, rows);
        write_shapes(gather, rows.count);
        return true;
    }

    mote_billboard_state state = {.pivot = sampler->emitter->compiled->def.pivot};
    mote_record details = {0};
    uint16_t indices[BLOCK];
    for (size_t k = 0, count = list_visible(sample, rows.count, indices); k < count; k++) {
        size_t i = indices[k];
        state.position = sample_vector(sample->position, i);
        state.width = sample->width[i];
        state.height = sample->height[i];
        state.rotation = sample_rotation(rows, sample, i) + (shapes->has_roll ? shapes->roll[i] : 0);
        if (gather->out.key.posed)
            memcpy(&state.pose, (uint32_t[2]){shapes->pose[0][i], shapes->pose[1][i]}, sizeof state.pose);
        memcpy(state.color, &sample->packed_color[i], sizeof state.color);
        if (gather->out.run.layout == MOTE_LAYOUT_DETAILED) {
            details.age = shapes->details.age[i];
            details.value = shapes->details.value[i];
            details.life = details.tail_life = (uint16_t)shapes->details.lives[i];
            details.seed = shapes->details.seed[i];
        }
        if (!mote_gather_quads(gather, facing, &state, &details)) return false;
    }
    return true;
}

static bool write_sprites(mote_gather *gather, size_t count)
{
    mote_buffer *records = &gather->out.list->records;
    const size_t max_bytes = count * SPRITE_BYTES + SPRITE_SLACK;
    if (max_bytes > records->capacity - records->size) {
        if (gather->has_fixed_capacity) {
            char staging[BLOCK * SPRITE_BYTES + SPRITE_SLACK];
            size_t size = (size_t)(gather->out.kernels->sprites(gather->sample, count, staging) - staging);
            memcpy((char *)records->data + records->size, staging, size);
            records->size += size;
            return true;
        }
        if (!builder_reserve(&gather->out, max_bytes)) return false;
    }
    char *start = records->data;
    records->size =
        (size_t)(gather->out.kernels->sprites(gather->sample, count, start + records->size) - start);
    return true;
}

static void apply_point_pivots(const mote_gather *gather, size_t count, mote_vec2 pivot)
{
    mote_sample *sample = gather->sample;
    for (size_t i = 0; i < count; i++) {
        mote_vec3 position = {sample->position[0][i], sample->position[1][i], sample->position[2][i]};
        position = mote_apply_point_pivot(gather, position, sample->width[i], pivot);
        for (int axis = 0; axis < 3; axis++) sample->position[axis][i] = vec_axis(position, axis);
    }
}

mote_style_key mote_particle_style(const mote_emitter_instance *emitter)
{
    const mote_emitter_def *def = &emitter->compiled->def;
    mote_style_key key = {&def->look, def->look.texture, MOTE_GEOMETRY_QUAD, look_selects_cells(&def->look)};
    if (def->look.facing == MOTE_FACING_ORIENTED && def->look.mesh.model) {
        key.geometry = MOTE_GEOMETRY_MESH;
        key.posed = key.posed || emitter->compiled->morphs;
        return key;
    }
    if (def->look.facing == MOTE_FACING_POINT)
        key.geometry = MOTE_GEOMETRY_POINT;
    else if (emitter_is_sprites(emitter))
        key.geometry = MOTE_GEOMETRY_SPRITE;
    else
        return key;
    if (columns_have_rotation(&emitter->pool.columns) ||
        emitter_animates(emitter->compiled, MOTE_ANIMATE_ROTATION))
        key.posed = true;
    return key;
}

void mote_particle_writer_init(mote_particle_writer *writer, const mote_gather *gather)
{
    const mote_emitter_instance *emitter = writer->sampler.emitter;
    const mote_emitter_def *def = &emitter->compiled->def;
    const bool oriented = def->look.facing == MOTE_FACING_ORIENTED;
    writer->key = emitter->key;
    writer->billboards = gather->out.key.geometry == MOTE_GEOMETRY_QUAD && !oriented;
    writer->extent = (mote_extent){.per_width = HALF_DIAGONAL};
    writer->sampler.motion.with_velocity = def->look.facing == MOTE_FACING_VELOCITY;
    gather->shapes->has_roll = !oriented && emitter_animates(emitter->compiled, MOTE_ANIMATE_ROTATION);
    if (gather->out.key.geometry == MOTE_GEOMETRY_POINT)
        writer->extent = (mote_extent){.per_width = 1, .point = &def->look};
    if (writer->billboards) {
        mote_vec2 reach = mote_facing_reach(&def->look, def->pivot);
        writer->extent = (mote_extent){.per_width = reach.x, .per_height = reach.y};
        writer->facing =
            mote_gather_facing(gather, emitter->transform->rotation, writer->sampler.instance->effect->up);
    }
    if (oriented) {
        writer->extent = mote_oriented_extent(def);
        writer->rule = mote_orient_rule_for(gather, &writer->sampler);
    }
}

bool mote_write_sampled(mote_gather *gather, const mote_particle_writer *writer, mote_rows rows)
{
    const mote_kernels *kernels = gather->out.kernels;
    const mote_sampler *sampler = &writer->sampler;
    const mote_compiled_emitter *compiled = sampler->emitter->compiled;
    const mote_emitter_def *def = &compiled->def;
    mote_sample *sample = gather->sample;
    if (def->look.facing == MOTE_FACING_VELOCITY && kernels->stretch(sample, rows.count, def->look.stretch))
        fix_degenerate_velocities(sampler, rows, sample);
    if (writer->extent.point && !pivot_is_centred(def->pivot))
        apply_point_pivots(gather, rows.count, def->pivot);
    if (!kernels->cull(sample, rows.count, &gather->out.camera.frustum, &writer->extent)) return true;
    kernels->pack_color(rows, compiled->color_ramps, sampler->tint, sample);
    find_shapes(gather, compiled, writer->key, rows);
    if (writer->billboards) return write_quads(gather, &writer->facing, sampler, rows);
    if (def->look.facing == MOTE_FACING_ORIENTED)
        write_oriented(gather, &writer->rule, writer->key, rows);
    else if (gather->out.run.layout == MOTE_LAYOUT_SPRITE)
        return write_sprites(gather, rows.count);
    else
        write_shapes(gather, rows.count);
    return true;
}

bool mote_write_particles(mote_gather *gather, const mote_effect_instance *instance,
                          const mote_emitter_instance *emitter, size_t first, size_t end)
{
    MOTE_ASSERT(first % BLOCK == 0 && first <= end && end <= emitter->pool.count);
    mote_particle_writer writer;
    gather_open_sampler(gather, &writer.sampler, instance, emitter);
    mote_particle_writer_init(&writer, gather);
    for (; first < end; first += BLOCK) {
        const mote_rows rows = pool_rows(&emitter->pool, first);
        prefetch_next_block(&gather->sample->prefetch, &emitter->pool, rows, drawn_columns(emitter));
        if (gather_sample(gather, &writer.sampler, rows, writer.billboards) &&
            !mote_write_sampled(gather, &writer, rows))
            return false;
    }
    return true;
}
