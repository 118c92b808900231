#include "sim/particle_state.h"

#include "sim/placement.h"

/* Sizes multiply down a chain, and must stay far from overflow. */
static mote_vec3 limit_scale(mote_vec3 scale)
{
    return vec_max(vec_min(scale, (mote_vec3){1e6f, 1e6f, 1e6f}), (mote_vec3){-1e6f, -1e6f, -1e6f});
}

/* For the emitter's particles at `time`, in their pool's space. */
static mote_motion motion_at(const mote_step_context *ctx, const mote_emitter_instance *emitter,
                             mote_ticks time, mote_box *box)
{
    mote_transform attachment = emitter_attachment(emitter, emitter->target);
    if (emitter->compiled->def.bounds.follow_camera) attachment.position = emitter->weather_centre;
    mote_motion motion =
        mote_emitter_motion(emitter, emitter == ctx->emitter ? ctx->to : &attachment, time, box);
    mote_add_transform(&motion, ctx->instance, emitter, true);
    if (ctx->instance->moving && emitter_animates(emitter->compiled, MOTE_ANIMATE_TO_TARGET))
        motion.target = mote_emitter_aim_at(ctx, emitter, time);
    motion.with_velocity = true;
    return motion;
}

void mote_find_own_scales(const mote_effect_instance *instance, const mote_emitter_instance *emitter,
                          float scales[PROPERTY_COUNT])
{
    for (int i = 0; i < PROPERTY_COUNT; i++)
        scales[i] = instance->scales[i] > 0 ? emitter->scales[i] / instance->scales[i] : 1;
}

void mote_sample_poses(const mote_step_context *ctx, const mote_emitter_instance *emitter, mote_rows rows,
                       mote_ticks time, unsigned needs, mote_parent_pose *poses)
{
    const mote_compiled_emitter *compiled = emitter->compiled;
    const mote_kernels *kernels = ctx->sim->services.kernels;
    mote_sample *sample = &ctx->sim->sample;
    mote_shapes *shapes = &ctx->sim->shapes;
    if (!compiled->has_transform) needs &= ~(unsigned)POSE_AXES;
    mote_box box;
    mote_motion motion = motion_at(ctx, emitter, time == AT_BIRTH ? ctx->end : time, &box);
    if (time == AT_BIRTH) motion.now = -INFINITY;
    motion.with_velocity = (needs & POSE_VELOCITY) ||
                           ((needs & POSE_AXES) && compiled->def.orientation.align == MOTE_ALIGN_TO_VELOCITY);
    kernels->move(rows, &motion, sample);
    if (needs & (POSE_AXES | POSE_COLOR)) {
        float scales[PROPERTY_COUNT];
        mote_find_own_scales(ctx->instance, emitter, scales);
        kernels->size(rows, compiled, scales[MOTE_PROPERTY_SIZE], true, sample);
        if (needs & POSE_COLOR)
            kernels->pack_color(rows, compiled->color_ramps, scales + MOTE_PROPERTY_RED, sample);
    }
    if (needs & POSE_AXES)
        kernels->orient(rows, &(mote_orient_rule){compiled, {0, 0, 0, 1}, false}, sample, shapes);
    const bool z_up = compiled->up == MOTE_Z_UP;
    for (size_t i = 0; i < rows.count; i++) {
        mote_parent_pose *pose = &poses[i];
        *pose = (mote_parent_pose){.position = sample_vector(sample->position, i),
                                   .rotation = {0, 0, 0, 1},
                                   .scale = {1, 1, 1},
                                   .color = needs & POSE_COLOR ? sample->packed_color[i] : UINT32_MAX,
                                   .has_axes = needs & POSE_AXES};
        if (needs & POSE_VELOCITY) pose->velocity = sample_vector(sample->velocity, i);
        if (!pose->has_axes) continue;
        const float up = vec_length(sample_vector(shapes->up, i)),
                    front = vec_length(sample_vector(shapes->front, i));
        pose->rotation = shapes_rotation(shapes, i);
        pose->scale = limit_scale(
            (mote_vec3){vec_length(sample_vector(shapes->right, i)), z_up ? front : up, z_up ? up : front});
        if (emitter_animates(compiled, MOTE_ANIMATE_SCALE))
            pose->scale = (mote_vec3){sample->own_size[0][i] < 0 ? -pose->scale.x : pose->scale.x,
                                      sample->own_size[1][i] < 0 ? -pose->scale.y : pose->scale.y,
                                      sample->own_size[2][i] < 0 ? -pose->scale.z : pose->scale.z};
    }
}

void mote_transform_pose(mote_parent_pose *pose, const mote_frame *frame)
{
    if (frame->rotation.w == 1 && frame->scale == 1 &&
        vec_is_zero((mote_vec3){frame->rotation.x, frame->rotation.y, frame->rotation.z})) {
        pose->position = vec_add(frame->position, pose->position);
        return;
    }
    pose->position = frame_point(frame, pose->position);
    pose->velocity = quat_rotate(frame->rotation, vec_scale(pose->velocity, frame->scale));
    if (!pose->has_axes) return;
    pose->rotation = mote_quat_multiply(frame->rotation, pose->rotation);
    pose->scale = limit_scale(vec_scale(pose->scale, frame->scale));
}

FORCE_INLINE void put_values(mote_columns *columns, int first, size_t row, const void *values, int count)
{
    for (int i = 0; i < count; i++)
        memcpy(columns->array[first + i] ? &columns->array[first + i][row] : &columns->uniform[first + i],
               (const mote_scalar *)values + i, sizeof(mote_scalar));
}

void mote_apply_parent_pose(const mote_compiled_emitter *emitter, const mote_parent_pose *pose,
                            mote_columns *columns, size_t row)
{
    const mote_inherit *inherit = &emitter->def.inherit;
    if (inherit->position == MOTE_INHERIT_ALWAYS) {
        put_values(columns, COLUMN_SPACE_X, row, &pose->position, 3);
        put_values(columns, COLUMN_SPACE_VELOCITY, row, &pose->velocity, 3);
    }
    if (inherit->rotation == MOTE_INHERIT_ALWAYS)
        put_values(columns, COLUMN_SPACE_TURN, row, &pose->rotation, 4);
    if (inherit->scale == MOTE_INHERIT_ALWAYS) put_values(columns, COLUMN_SPACE_SCALE, row, &pose->scale, 3);
    if (inherit->color == MOTE_INHERIT_ALWAYS)
        put_values(columns, COLUMN_PARENT_COLOR, row, &(uint32_t){~pose->color}, 1);
}

/* SIZE_MAX if no live particle has the id. Ids rise along a pool, though they may wrap. */
static size_t find_live_row(const mote_pool *pool, uint32_t id)
{
    if (pool->live == 0) return SIZE_MAX;
    const mote_scalar *ids = pool->columns.array[COLUMN_ID];
    const size_t last = pool->count - 1;
    const uint32_t first_id = ids[0].word;
    if (id - first_id > ids[last].word - first_id) return SIZE_MAX;
    /* Where it would be with no ids missing after it, and with none before. */
    size_t low = last - min_size(ids[last].word - id, last), high = min_size(id - first_id, last);
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (ids[middle].word - first_id < id - first_id)
            low = middle + 1;
        else
            high = middle;
    }
    return ids[low].word == id && pool_is_alive(pool, low) ? low : SIZE_MAX;
}

mote_parent_ref mote_find_parent(const mote_step_context *ctx, const mote_emitter_instance *child,
                                 uint32_t parent_id)
{
    if (parent_id == 0) return (mote_parent_ref){SIZE_MAX, NULL};
    const mote_emitter_instance *parent = child + child->compiled->parent;
    const size_t row = find_live_row(&parent->pool, parent_id - 1);
    const mote_parent_history *ended = ctx->sim->parent_history;
    const uint32_t key[2] = {(uint32_t)(parent - ctx->instance->emitters), parent_id - 1};
    uint32_t index;
    if (row == SIZE_MAX && ended->keys.count && mote_hash_set_find(&ended->keys, key, sizeof key, &index))
        return (mote_parent_ref){SIZE_MAX, (const mote_ended_parent *)ended->rows.data + index};
    return (mote_parent_ref){row, NULL};
}

/* An integrated particle's motion in one step. */
typedef struct parent_step {
    mote_ticks epoch;
    mote_scalar state[6]; /* from COLUMN_X */
    mote_scalar chord[4]; /* from COLUMN_STEPPED */
} parent_step;

/* A seek may take any number of steps. Before these, a parent is extrapolated. */
enum { MAX_KEPT_STEPS = 256, MAX_KEPT_PARENT_STEPS = 1 << 20 };

static void make_step_key(const mote_step_context *ctx, const mote_emitter_instance *emitter, uint32_t id,
                          mote_ticks time, uint32_t key[3])
{
    key[0] = (uint32_t)(emitter - ctx->instance->emitters);
    key[1] = id;
    key[2] = (uint32_t)(step_end(time, ctx->sim->step) / ctx->sim->step);
}

void mote_keep_parent_steps(const mote_step_context *ctx, mote_ticks now)
{
    mote_sim *sim = ctx->sim;
    mote_parent_history *history = sim->parent_history;
    const mote_pool *pool = &ctx->emitter->pool;
    if (now >= ctx->end || ctx->step != sim->step || ctx->end - now > MAX_KEPT_STEPS * sim->step) return;
    EACH_FLAG(row, pool->alive, pool->count) {
        uint32_t key[3], index;
        make_step_key(ctx, ctx->emitter, value_at(&pool->columns, COLUMN_ID, row).word, now, key);
        parent_step *kept = history->step_keys.count < MAX_KEPT_PARENT_STEPS
                                ? sim_push(sim, &history->steps, sizeof *kept)
                                : NULL;
        if (!kept) return;
        if (!mote_hash_set_add(&history->step_keys, key, sizeof key, &index,
                               sim->services.block_cache->allocator, &sim->services.error)) {
            sim->out_of_memory = true;
            return;
        }
        history->steps.size = history->step_keys.count * sizeof *kept;
        kept = (parent_step *)history->steps.data + index;
        kept->epoch = pool->epoch;
        for (int i = 0; i < 6; i++) kept->state[i] = value_at(&pool->columns, COLUMN_X + i, row);
        for (int i = 0; i < 4; i++) kept->chord[i] = value_at(&pool->columns, COLUMN_STEPPED + i, row);
    }
}

/* Takes an integrated parent back to the step that holds `time`. */
static void rewind_to(const mote_step_context *ctx, const mote_emitter_instance *emitter, mote_single_row *one,
                      mote_ticks time)
{
    const mote_parent_history *history = ctx->sim->parent_history;
    mote_scalar *values = one->columns.uniform;
    uint32_t key[3], index;
    make_step_key(ctx, emitter, values[COLUMN_ID].word, time, key);
    if (!mote_hash_set_find(&history->step_keys, key, sizeof key, &index)) return;
    const parent_step *kept = (const parent_step *)history->steps.data + index;
    memcpy(values + COLUMN_X, kept->state, sizeof kept->state);
    memcpy(values + COLUMN_STEPPED, kept->chord, sizeof kept->chord);
    values[COLUMN_STEPPED].number -= (float)to_seconds(emitter->pool.epoch - kept->epoch);
}

/* Brings what a follower inherits to `time`, as far as its own pose `needs`. */
static void follow_to(const mote_step_context *ctx, const mote_emitter_instance *emitter, mote_single_row *one,
                      mote_ticks time, unsigned needs)
{
    if (!emitter->compiled->follows) return;
    const mote_parent_ref parent = mote_find_parent(ctx, emitter, one->columns.uniform[COLUMN_PARENT_ID].word);
    if (parent.row == SIZE_MAX && !parent.ended) return;
    if (emitter->compiled->def.orientation.align == MOTE_ALIGN_TO_VELOCITY) needs |= POSE_VELOCITY;
    const mote_parent_pose pose = mote_pose_of_parent(
        ctx, emitter, parent, time, pose_needs_always(emitter->compiled) & (needs | POSE_AXES));
    mote_apply_parent_pose(emitter->compiled, &pose, &one->columns, 0);
}

static mote_parent_pose pose_of(const mote_step_context *ctx, const mote_emitter_instance *emitter,
                                mote_single_row *one, mote_ticks time, unsigned needs)
{
    if (emitter->compiled->keeps_steps && time < ctx->end) rewind_to(ctx, emitter, one, time);
    follow_to(ctx, emitter, one, time, needs);
    mote_parent_pose pose;
    mote_sample_poses(ctx, emitter, (mote_rows){&one->columns, 0, 1}, time, needs, &pose);
    return pose;
}

mote_parent_pose mote_pose_of_parent(const mote_step_context *ctx, const mote_emitter_instance *child,
                                     mote_parent_ref parent, mote_ticks time, unsigned needs)
{
    const mote_emitter_instance *emitter = child + child->compiled->parent;
    mote_single_row one;
    if (parent.ended) {
        mote_scalar values[COLUMN_COUNT];
        memcpy(values, parent.ended->values, sizeof values);
        const float since = (float)to_seconds(emitter->pool.epoch - parent.ended->epoch);
        values[COLUMN_ANCHOR].number -= since;
        values[COLUMN_STEPPED].number -= since;
        mote_make_single_row(&one, values);
        if (time > parent.ended->died || time == ctx->end) needs &= ~(unsigned)POSE_VELOCITY;
        time = min_ticks(time, parent.ended->died);
    } else {
        mote_isolate_row(&one, &emitter->pool, parent.row);
    }
    mote_parent_pose pose = pose_of(ctx, emitter, &one, time, needs);
    const mote_frame frame = mote_frame_between_pools(ctx, emitter, child, time);
    mote_transform_pose(&pose, &frame);
    return pose;
}

mote_parent_pose mote_pose_of_row(const mote_step_context *ctx, size_t row, mote_ticks time, unsigned needs)
{
    mote_single_row one;
    mote_isolate_row(&one, &ctx->emitter->pool, row);
    return pose_of(ctx, ctx->emitter, &one, time, needs);
}

size_t mote_sample_row(const mote_step_context *ctx, size_t row, mote_ticks time, bool with_look)
{
    const mote_emitter_instance *emitter = ctx->emitter;
    const mote_kernels *kernels = ctx->sim->services.kernels;
    mote_sample *sample = &ctx->sim->sample;
    /* A kernel takes a whole group in much the time that it takes one row. */
    mote_rows rows = {&emitter->pool.columns, row - row % GROUP, row % GROUP + 1};
    mote_single_row one;
    if (emitter->compiled->follows) {
        rows = mote_isolate_row(&one, &emitter->pool, row);
        follow_to(ctx, emitter, &one, time, POSE_VELOCITY | POSE_COLOR);
    }
    mote_box box;
    const mote_motion motion = motion_at(ctx, emitter, time, &box);
    kernels->move(rows, &motion, sample);
    if (with_look) {
        kernels->size(rows, emitter->compiled, 1, false, sample);
        kernels->tint(rows, emitter->compiled->color_ramps, NULL, sample);
    }
    return rows.count - 1;
}

void mote_keep_ended_parent(const mote_step_context *ctx, size_t row, mote_ticks time)
{
    mote_sim *sim = ctx->sim;
    mote_parent_history *ended = sim->parent_history;
    const mote_pool *pool = &ctx->emitter->pool;
    const uint32_t key[2] = {(uint32_t)(ctx->emitter - ctx->instance->emitters),
                             value_at(&pool->columns, COLUMN_ID, row).word};
    const mote_allocator *allocator = sim->services.block_cache->allocator;
    uint32_t index;
    if (!mote_buffer_reserve(&ended->rows, sizeof(mote_ended_parent), allocator, &sim->services.error) ||
        !mote_hash_set_add(&ended->keys, key, sizeof key, &index, allocator, &sim->services.error)) {
        sim->out_of_memory = true;
        return;
    }
    ended->rows.size = ended->keys.count * sizeof(mote_ended_parent);
    mote_ended_parent *kept = (mote_ended_parent *)ended->rows.data + index;
    kept->died = time;
    kept->epoch = pool->epoch;
    pool_read_row(pool, row, kept->values);
}
