#include "sim/birth_pose.h"

#include "sim/placement.h"

static void put_rotation(mote_block *block, int column, size_t row, mote_quat q)
{
    block_put_vector(block, column, row, (mote_vec3){q.x, q.y, q.z});
    block_put(block, column + 3, row, q.w);
}

static void tint_by_parent(mote_block *block, size_t row, mote_vec3 color)
{
    if (color.x != 1 || color.y != 1 || color.z != 1)
        block_put_vector(block, COLUMN_RED, row, vec_multiply(vec_at(&block->columns, COLUMN_RED, row), color));
}

/* After a collision, the emitter's up is turned to the surface's normal. */
static mote_quat turn_to_normal(mote_vec3 up, mote_vec3 normal)
{
    return vec_is_zero(normal) ? (mote_quat){0, 0, 0, 1} : quat_between_units(up, normal);
}

/* What the staged particle's acceleration has beyond the emitter's. */
static mote_vec3 own_acceleration(const mote_step_context *ctx, size_t row)
{
    return vec_sub(vec_at(&ctx->staging->block.columns, COLUMN_AX, row), step_acceleration(ctx));
}

/* For requests in world space, of which only the position is inherited. */
static void place_at_positions(const mote_step_context *ctx, const mote_spawn_request *requests)
{
    mote_staging_block *staging = ctx->staging;
    mote_block *block = &staging->block;
    const mote_columns *columns = &block->columns;
    const mote_emitter_def *def = &ctx->emitter->compiled->def;
    const bool is_local = emitter_is_local(ctx->emitter);
    mote_transform space =
        is_local ? *ctx->emitter->target : (mote_transform){ctx->emitter->pool.origin, {0, 0, 0, 1}, 1};
    mote_quat into_pool = quat_inverse(space.rotation);
    mote_vec3 up = quat_rotate(ctx->to->rotation, axis_vector(ctx->instance->effect->up));
    for (size_t i = 0; i < block->count; i++) {
        const mote_spawn_request *request = &requests[staging->row[i]];
        mote_vec3 normal = request->normal, position = vec_between(space.position, request->position),
                  velocity = request->velocity;
        if (is_local) {
            normal = quat_rotate(into_pool, normal);
            position = quat_rotate(into_pool, position);
            velocity = quat_rotate(into_pool, velocity);
        }
        mote_vec3 own_position = vec_at(columns, COLUMN_X, i), own_velocity = vec_at(columns, COLUMN_VX, i);
        if (!vec_is_zero(normal)) {
            const mote_quat turn = turn_to_normal(up, normal);
            own_position = quat_rotate(turn, own_position);
            own_velocity = quat_rotate(turn, own_velocity);
            if (has_own_acceleration(&def->velocity))
                block_put_vector(block, COLUMN_AX, i,
                                 vec_add(step_acceleration(ctx), quat_rotate(turn, own_acceleration(ctx, i))));
        }
        block_put_vector(block, COLUMN_X, i, vec_mul_add(own_position, position, 1 / space.scale));
        block_put_vector(block, COLUMN_VX, i,
                         vec_mul_add(own_velocity, velocity, def->velocity.inherit / space.scale));
        if (def->look.facing == MOTE_FACING_SURFACE) block_put_vector(block, COLUMN_NORMAL_X, i, normal);
        tint_by_parent(block, i, request->color);
    }
}

/* A rotation and a scale along each axis, at a position. */
typedef struct particle_space {
    mote_vec3 position;
    mote_quat rotation;
    mote_vec3 scale;
} particle_space;

/* The emitter's transform in its pool's space, with the place of a child effect. */
static mote_frame own_frame(const mote_step_context *ctx, mote_ticks time)
{
    const mote_emitter_instance *emitter = ctx->emitter;
    mote_frame frame = emitter_is_local(emitter)
                           ? IDENTITY_FRAME
                           : mote_emitter_frame_at(ctx, emitter, time, emitter->pool.origin);
    frame.position = frame_point(&frame, vec_sub(emitter->position, emitter->compiled->def.position));
    return frame;
}

static void put_space(const mote_step_context *ctx, size_t row, const particle_space *space)
{
    mote_block *block = &ctx->staging->block;
    if (ctx->emitter->compiled->attached) block_put_vector(block, COLUMN_SPACE_X, row, space->position);
    put_rotation(block, COLUMN_SPACE_TURN, row, space->rotation);
    block_put_vector(block, COLUMN_SPACE_SCALE, row, space->scale);
}

void mote_start_spaces(const mote_step_context *ctx)
{
    mote_block *block = &ctx->staging->block;
    const bool keeps_gravity =
        !emitter_is_local(ctx->emitter) && ctx->emitter->compiled->def.inherit.rotation == MOTE_INHERIT_NEVER;
    const bool accelerates = has_own_acceleration(&ctx->emitter->compiled->def.velocity);
    const mote_vec3 pull = quat_rotate(ctx->instance->basis, step_acceleration(ctx));
    for (size_t i = 0; i < block->count; i++) {
        const mote_frame own = own_frame(ctx, ctx->staging->start[i]);
        put_space(ctx, i, &(particle_space){own.position, own.rotation, {own.scale, own.scale, own.scale}});
        /* As for any particle in world space, gravity does not turn with the instance. */
        if (!keeps_gravity || vec_is_zero(pull)) continue;
        const mote_vec3 gravity = quat_rotate(quat_inverse(own.rotation), pull);
        block_put_vector(block, COLUMN_AX, i,
                         accelerates ? vec_add(gravity, own_acceleration(ctx, i)) : gravity);
    }
}

static particle_space inherited_space(const mote_step_context *ctx, const mote_spawn_request *request)
{
    const mote_inherit *inherit = &ctx->emitter->compiled->def.inherit;
    const mote_frame own = own_frame(ctx, request->time);
    const mote_quat turn =
        turn_to_normal(quat_rotate(own.rotation, axis_vector(ctx->instance->effect->up)), request->normal);
    return (particle_space){inherit->position ? vec_between(ctx->emitter->pool.origin, request->position)
                                              : own.position,
                            inherit->rotation ? request->rotation : mote_quat_multiply(turn, own.rotation),
                            inherit->scale ? request->scale : (mote_vec3){own.scale, own.scale, own.scale}};
}

static float safe_inverse(float scale)
{
    return 1 / (scale < 0 ? min_float(scale, -1e-6f) : max_float(scale, 1e-6f));
}

/* A vector of the pool's, in a particle's own space. */
static mote_vec3 into_space(mote_quat rotation, mote_vec3 scale, mote_vec3 vector)
{
    return vec_multiply(quat_rotate(quat_inverse(rotation), vector),
                        (mote_vec3){safe_inverse(scale.x), safe_inverse(scale.y), safe_inverse(scale.z)});
}

/* For requests in the pool's own space. The kernel has spawned with the rotation and the scale of `ctx->to`. */
static void place_at_poses(const mote_step_context *ctx, const mote_spawn_request *requests)
{
    mote_block *block = &ctx->staging->block;
    const mote_columns *columns = &block->columns;
    const mote_compiled_emitter *compiled = ctx->emitter->compiled;
    const mote_emitter_def *def = &compiled->def;
    const mote_quat unturn = quat_inverse(ctx->to->rotation);
    const bool accelerates = has_own_acceleration(&def->velocity);
    for (size_t i = 0; i < block->count; i++) {
        const mote_spawn_request *request = &requests[ctx->staging->row[i]];
        const particle_space space = inherited_space(ctx, request);
        mote_vec3 moved[3] = {vec_at(columns, COLUMN_X, i), vec_at(columns, COLUMN_VX, i)},
                  drift = vec_scale(request->velocity, def->velocity.inherit);
        if (compiled->attached) {
            drift = into_space(space.rotation, space.scale, drift);
        } else {
            if (accelerates) moved[2] = own_acceleration(ctx, i);
            for (int k = 0; k < 2 + accelerates; k++)
                moved[k] =
                    quat_rotate(space.rotation, vec_multiply(quat_rotate(unturn, moved[k]),
                                                             vec_scale(space.scale, 1 / ctx->to->scale)));
            block_put_vector(block, COLUMN_X, i, vec_add(space.position, moved[0]));
            if (accelerates) block_put_vector(block, COLUMN_AX, i, vec_add(step_acceleration(ctx), moved[2]));
        }
        block_put_vector(block, COLUMN_VX, i, vec_add(moved[1], drift));
        if (compiled->has_transform) put_space(ctx, i, &space);
        if (def->look.facing == MOTE_FACING_SURFACE)
            block_put_vector(block, COLUMN_NORMAL_X, i, request->normal);
        tint_by_parent(block, i, request->color);
        if (def->inherit.color) block_array(block, COLUMN_PARENT_COLOR)[i].word = ~request->parent_color;
        if (compiled->follows) block_array(block, COLUMN_PARENT_ID)[i].word = request->parent_id + 1;
    }
}

void mote_place_requested(const mote_step_context *ctx, const mote_spawn_request *requests)
{
    (emitter_takes_parent_pose(ctx->emitter->compiled) ? place_at_poses : place_at_positions)(ctx, requests);
}

void mote_add_world_velocity(const mote_step_context *ctx)
{
    mote_block *block = &ctx->staging->block;
    const mote_columns *columns = &block->columns;
    const mote_emitter_instance *emitter = ctx->emitter;
    mote_vec3 added = vec_scale(emitter->compiled->def.velocity.world, emitter->scales[MOTE_PROPERTY_SPEED]);
    if (!emitter_is_local(emitter))
        added = vec_scale(quat_rotate(ctx->instance->basis, added), emitter->target->scale);
    for (size_t i = 0; i < block->count; i++) {
        const mote_vec3 own = emitter->compiled->attached
                                  ? into_space(quat_at(columns, COLUMN_SPACE_TURN, i),
                                               vec_at(columns, COLUMN_SPACE_SCALE, i), added)
                                  : added;
        block_put_vector(block, COLUMN_VX, i, vec_add(vec_at(columns, COLUMN_VX, i), own));
    }
}

void mote_align_to_shape(const mote_step_context *ctx)
{
    mote_block *block = &ctx->staging->block;
    const mote_compiled_emitter *compiled = ctx->emitter->compiled;
    mote_vec3 axis = {0, 0, 0};
    for (int k = 0; k < 3; k++)
        axis = vec_mul_add(axis, compiled->reshaped_axes[k], vec_axis(compiled->shape_axes[2], k));
    axis = direction_or_up(axis, compiled->up);
    for (size_t i = 0; i < block->count; i++) {
        const mote_vec3 up = direction_or_up(vec_at(&block->columns, COLUMN_ALIGNMENT, i), compiled->up),
                        across = vec_cross(up, axis);
        const mote_vec3 right = vec_length(across) > 1e-4f ? vec_normalize(across) : vec_perpendicular(up),
                        front = vec_cross(right, up);
        put_rotation(block, COLUMN_ALIGNMENT, i,
                     compiled->up == MOTE_Z_UP ? mote_quat_of_axes(right, vec_scale(front, -1), up)
                                               : mote_quat_of_axes(right, up, front));
    }
}

void mote_record_sweep_lines(const mote_step_context *ctx)
{
    mote_block *block = &ctx->staging->block;
    const mote_emitter_instance *emitter = ctx->emitter;
    const mote_emitter_def *def = &emitter->compiled->def;
    for (size_t i = 0; i < block->count; i++) {
        const mote_ticks time = ctx->staging->start[i];
        const mote_frame frame = mote_emitter_frame_at(ctx, emitter, time, emitter->pool.origin);
        mote_vec3 ends[2] = {def->shape.from, def->shape.to};
        for (int k = 0; k < 2; k++)
            ends[k] = frame_point(&frame, vec_add(emitter->position,
                                                  emitter->compiled->mirrored ? vec_mirror(ends[k]) : ends[k]));
        if (def->shape.to_target) ends[1] = mote_emitter_aim_at(ctx, emitter, time);
        const mote_vec3 line = vec_sub(ends[1], ends[0]);
        block_put_vector(block, COLUMN_X, i, vec_mul_add(ends[0], line, def->pivot.x));
        /* The particle's width has the scale. */
        block_put_vector(block, COLUMN_NORMAL_X, i, vec_scale(line, 1 / ctx->to->scale));
    }
}
