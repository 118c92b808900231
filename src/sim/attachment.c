#include "sim/attachment.h"

#include "sim/particle_state.h"
#include "sim/placement.h"

/* The pose of each row of the parent emitter, from the kernels. NULL if memory runs out. */
static const mote_parent_pose *sample_all_parents(const mote_step_context *ctx, mote_ticks time)
{
    mote_sim *sim = ctx->sim;
    const mote_emitter_instance *parent = ctx->emitter + ctx->emitter->compiled->parent;
    mote_buffer *scratch = &sim->parent_history->poses;
    scratch->size = 0;
    mote_parent_pose *poses = sim_push(sim, scratch, parent->pool.count * sizeof *poses);
    for (size_t first = 0; poses && first < parent->pool.count; first += BLOCK)
        mote_sample_poses(ctx, parent, pool_rows(&parent->pool, first), time,
                          pose_needs_always(ctx->emitter->compiled), poses + first);
    const mote_frame frame = mote_frame_between_pools(ctx, parent, ctx->emitter, time);
    if (poses)
        EACH_FLAG(row, parent->pool.alive, parent->pool.count) mote_transform_pose(&poses[row], &frame);
    return poses;
}

void mote_follow_parents(const mote_step_context *ctx, mote_ticks time)
{
    const mote_compiled_emitter *compiled = ctx->emitter->compiled;
    mote_pool *pool = &ctx->emitter->pool;
    if (pool->live == 0 || !(compiled->attached || compiled->def.inherit.color == MOTE_INHERIT_ALWAYS)) return;
    const bool has_parents = ctx->emitter[compiled->parent].pool.live > 0;
    if (!has_parents && ctx->sim->parent_history->keys.count == 0) return;
    /* A parent that is integrated, or follows one of its own, has columns that hold only at the end of the
     * update. */
    const mote_parent_pose *poses =
        has_parents && (time == ctx->end ||
                        !(compiled[compiled->parent].follows || compiled[compiled->parent].integrated))
            ? sample_all_parents(ctx, time)
            : NULL;
    uint32_t known_id = 0;
    bool found = false;
    mote_parent_pose pose;
    EACH_FLAG(row, pool->alive, pool->count) {
        const uint32_t id = value_at(&pool->columns, COLUMN_PARENT_ID, row).word;
        if (id != known_id) {
            const mote_parent_ref parent = mote_find_parent(ctx, ctx->emitter, id);
            known_id = id;
            found = parent.row != SIZE_MAX || parent.ended;
            if (found)
                pose = poses && !parent.ended
                           ? poses[parent.row]
                           : mote_pose_of_parent(ctx, ctx->emitter, parent, time, pose_needs_always(compiled));
        }
        if (found) mote_apply_parent_pose(compiled, &pose, &pool->columns, row);
    }
}

void mote_end_with_parents(const mote_step_context *ctx)
{
    mote_pool *pool = &ctx->emitter->pool;
    EACH_FLAG(row, pool->alive, pool->count) {
        const uint32_t id = value_at(&pool->columns, COLUMN_PARENT_ID, row).word;
        const mote_parent_ref parent = mote_find_parent(ctx, ctx->emitter, id);
        if (id == 0 || parent.row != SIZE_MAX) continue;
        const mote_ticks died = parent.ended ? parent.ended->died : ctx->start;
        pool_shorten_life(pool, row, (mote_end_time){died, false});
        pool->safe_until = min_ticks(pool->safe_until, died);
    }
}
