#include "sim/particle_state.h"

#include "sim/placement.h"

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

void mote_sample_parents(const mote_step_context *ctx, const mote_emitter_instance *emitter, mote_rows rows,
                         mote_ticks time, mote_shapes *shapes)
{
    const mote_kernels *kernels = ctx->sim->services.kernels;
    mote_sample *sample = &ctx->sim->sample;
    mote_box box;
    mote_motion motion = motion_at(ctx, emitter, time, &box);
    float scales[PROPERTY_COUNT];
    mote_find_own_scales(ctx->instance, emitter, scales);
    kernels->move(rows, &motion, sample);
    kernels->size(rows, emitter->compiled, scales[MOTE_PROPERTY_SIZE], true, sample);
    kernels->pack_color(rows, emitter->compiled->color_ramps, scales + MOTE_PROPERTY_RED, sample);
    if (emitter->compiled->has_transform)
        kernels->orient(rows, &(mote_orient_rule){emitter->compiled, {0, 0, 0, 1}, false}, sample, shapes);
}

mote_parent_pose mote_parent_pose_at(const mote_compiled_emitter *emitter, const mote_sample *sample,
                                     const mote_shapes *shapes, size_t i, const mote_frame *frame)
{
    mote_parent_pose pose = {
        frame_point(frame, sample_vector(sample->position, i)),
        {0, 0, 0, 1},
        {1, 1, 1},
        sample->packed_color[i],
        quat_rotate(frame->rotation, vec_scale(sample_vector(sample->velocity, i), frame->scale))};
    if (!emitter->has_transform) return pose;
    pose.rotation = mote_quat_multiply(frame->rotation, shapes_rotation(shapes, i));
    const float up = vec_length(sample_vector(shapes->up, i)),
                front = vec_length(sample_vector(shapes->front, i));
    const bool z_up = emitter->up == MOTE_Z_UP;
    pose.scale = vec_scale(
        (mote_vec3){vec_length(sample_vector(shapes->right, i)), z_up ? front : up, z_up ? up : front},
        frame->scale);
    /* Sizes multiply down a chain, and must stay far from overflow. */
    pose.scale = vec_min(pose.scale, (mote_vec3){1e6f, 1e6f, 1e6f});
    if (emitter_animates(emitter, MOTE_ANIMATE_SCALE))
        pose.scale = (mote_vec3){sample->own_size[0][i] < 0 ? -pose.scale.x : pose.scale.x,
                                 sample->own_size[1][i] < 0 ? -pose.scale.y : pose.scale.y,
                                 sample->own_size[2][i] < 0 ? -pose.scale.z : pose.scale.z};
    return pose;
}

static void put_values(mote_columns *columns, int first, size_t row, const void *values, int count)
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

mote_parent_ref mote_find_parent(const mote_step_context *ctx, const mote_emitter_instance *child,
                                 uint32_t parent_id)
{
    const mote_emitter_instance *parent = child + child->compiled->parent;
    const mote_pool *pool = &parent->pool;
    const uint32_t key[2] = {(uint32_t)(parent - ctx->instance->emitters), parent_id - 1};
    const mote_parent_history *ended = ctx->sim->parent_history;
    uint32_t index;
    if (parent_id == 0) return (mote_parent_ref){SIZE_MAX, NULL};
    if (mote_hash_set_find(&ended->keys, key, sizeof key, &index))
        return (mote_parent_ref){SIZE_MAX, (const mote_ended_parent *)ended->rows.data + index};
    /* Ids rise along a pool, though they may wrap. */
    const mote_scalar *ids = pool->columns.array[COLUMN_ID];
    size_t low = 0;
    for (size_t high = pool->count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (ids[middle].word - ids[0].word < key[1] - ids[0].word)
            low = middle + 1;
        else
            high = middle;
    }
    return (mote_parent_ref){
        low < pool->count && ids[low].word == key[1] && pool_is_alive(pool, low) ? low : SIZE_MAX, NULL};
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

/* Brings what a follower inherits to `time`. */
static void follow_to(const mote_step_context *ctx, const mote_emitter_instance *emitter, mote_single_row *one,
                      mote_ticks time)
{
    if (!emitter->compiled->follows) return;
    const mote_parent_ref parent = mote_find_parent(ctx, emitter, one->columns.uniform[COLUMN_PARENT_ID].word);
    if (parent.row == SIZE_MAX && !parent.ended) return;
    const mote_parent_pose pose = mote_pose_of_parent(ctx, emitter, parent, time);
    mote_apply_parent_pose(emitter->compiled, &pose, &one->columns, 0);
}

static mote_parent_pose pose_of(const mote_step_context *ctx, const mote_emitter_instance *emitter,
                                mote_single_row *one, mote_ticks time, const mote_emitter_instance *child)
{
    if (emitter->compiled->keeps_steps && time < ctx->end) rewind_to(ctx, emitter, one, time);
    follow_to(ctx, emitter, one, time);
    mote_shapes *shapes = &ctx->sim->shapes;
    mote_sample_parents(ctx, emitter, (mote_rows){&one->columns, 0, 1}, time, shapes);
    const mote_frame frame = mote_frame_between_pools(ctx, emitter, child, time);
    return mote_parent_pose_at(emitter->compiled, &ctx->sim->sample, shapes, 0, &frame);
}

mote_parent_pose mote_pose_of_parent(const mote_step_context *ctx, const mote_emitter_instance *child,
                                     mote_parent_ref parent, mote_ticks time)
{
    const mote_emitter_instance *emitter = child + child->compiled->parent;
    mote_single_row one;
    if (!parent.ended) {
        mote_isolate_row(&one, &emitter->pool, parent.row);
        return pose_of(ctx, emitter, &one, time, child);
    }
    mote_scalar values[COLUMN_COUNT];
    memcpy(values, parent.ended->values, sizeof values);
    const float since = (float)to_seconds(emitter->pool.epoch - parent.ended->epoch);
    values[COLUMN_ANCHOR].number -= since;
    values[COLUMN_STEPPED].number -= since;
    mote_make_single_row(&one, values);
    mote_parent_pose pose = pose_of(ctx, emitter, &one, min_ticks(time, parent.ended->died), child);
    if (time > parent.ended->died || time == ctx->end) pose.velocity = (mote_vec3){0, 0, 0};
    return pose;
}

mote_parent_pose mote_pose_of_row(const mote_step_context *ctx, size_t row, mote_ticks time,
                                  const mote_emitter_instance *child)
{
    mote_single_row one;
    mote_isolate_row(&one, &ctx->emitter->pool, row);
    return pose_of(ctx, ctx->emitter, &one, time, child);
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
        follow_to(ctx, emitter, &one, time);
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
    for (int column = 0; column < COLUMN_COUNT; column++)
        kept->values[column] = value_at(&pool->columns, column, row);
}
