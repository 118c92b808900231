/* The order of an emitter's update: expiry, spawning, integration, trails and respawning. */
#include "sim/emitter_instance.h"

#include "sim/attachment.h"
#include "sim/collision.h"
#include "sim/events.h"
#include "sim/particle_state.h"
#include "sim/spawning.h"
#include "sim/swarm.h"
#include "sim/trails.h"
#include "sim/workers.h"

/* For one particle in one call. Halfway there, it skips ahead to near the present. */
enum { MAX_RESPAWNS = 128 };

/* After a long pause, a step is at most this many times its usual length. Longer ones would be unstable. */
enum { MAX_STRIDE = 10 };

/* Long-lived particles get a new anchor this often, before the time since the anchor loses precision. */
#define REANCHOR_TICKS (4 * EPOCH_TICKS)

static bool overwrite_rows(const mote_step_context *ctx)
{
    staging_publish_ends(ctx);
    bool ok =
        mote_pool_overwrite(&ctx->emitter->pool, &ctx->staging->block, ctx->staging->row, &ctx->sim->services);
    if (!ok) ctx->sim->out_of_memory = true;
    return ok;
}

/* An integrated particle respawns once a step. One that is more than a whole life behind, as after a long
 * pause, skips to a random moment of such a life. */
static mote_ticks respawn_time(const mote_step_context *ctx, size_t row, mote_ticks left_at, mote_ticks now)
{
    const mote_pool *pool = &ctx->emitter->pool;
    float life = pool_seconds(pool, left_at) - value_at(&pool->columns, COLUMN_ANCHOR, row).number +
                 value_at(&pool->columns, COLUMN_AGE, row).number;
    if (left_at >= ticks_before(now, life)) return left_at;
    return ticks_before(now, mote_random_float(mote_emitter_seed(ctx->emitter, row), 0, 0, fmaxf(life, 0)));
}

/* The staging block's `row` lists particles that left their bounds before `now`, and are flagged dead. */
static void respawn_rows(const mote_step_context *ctx, size_t count, mote_ticks now)
{
    mote_staging_block *staging = ctx->staging;
    mote_block *block = &staging->block;
    mote_pool *pool = &ctx->emitter->pool;
    mote_step_context still = *ctx;
    still.from = ctx->to;
    mote_ticks earliest = now;
    /* A follower keeps its parent, and an attached one its space. */
    const mote_compiled_emitter *compiled = ctx->emitter->compiled;
    const uint64_t kept = (compiled->follows ? UINT64_C(3) << COLUMN_PARENT_ID : 0) |
                          (compiled->attached ? UINT64_C(01777) << COLUMN_SPACE_X : 0);
    for (int round = 1; count > 0; round++) {
        block->count = count;
        for (size_t i = 0; i < count; i++) {
            uint32_t row = staging->row[i];
            mote_ticks left_at = pool_end_time(pool, row).time;
            if (ctx->emitter->compiled->integrated) left_at = respawn_time(ctx, row, left_at, now);
            earliest = min_ticks(earliest, left_at);
            if (round == MAX_RESPAWNS / 2)
                left_at = now - min_ticks(now - left_at, (left_at - earliest) / 2 + 1);
            staging->start[i] = round == MAX_RESPAWNS ? now : left_at;
            block_array(block, COLUMN_ID)[i] = value_at(&pool->columns, COLUMN_ID, row);
            block_array(block, COLUMN_PARENT_SEED)[i] = value_at(&pool->columns, COLUMN_PARENT_SEED, row);
            block_array(block, COLUMN_RESPAWNS)[i].word =
                value_at(&pool->columns, COLUMN_RESPAWNS, row).word + 1;
        }
        if (!pool->columns.array[COLUMN_PARENT_SEED]) block_uniform(block, COLUMN_PARENT_SEED, 0);
        mote_staging_spawn(&still, NULL);
        for (uint64_t left = kept; left; left &= left - 1)
            for (size_t i = 0; i < count; i++)
                block_array(block, (int)lowest_bit(left))[i] =
                    value_at(&pool->columns, (int)lowest_bit(left), staging->row[i]);
        mote_staging_solve_ends(&still, true);
        if (!overwrite_rows(ctx)) return;

        count = 0;
        for (size_t i = 0; i < block->count; i++) {
            if (!staging->alive[i]) continue;
            if (pool->trail_columns) mote_start_trail(ctx, staging->row[i], staging->start[i]);
            if (staging->end[i].time >= now) {
                pool_set_alive(pool, staging->row[i]);
                ctx->sim->particles++;
            } else if (staging->end[i].leaves) {
                staging->row[count++] = staging->row[i];
            } else {
                mote_emit_death(ctx, staging->row[i], staging->end[i].time);
            }
        }
    }
}

/* Flags the particles that end before `now` as dead, and in `ended`. Returns how many. */
FORCE_INLINE size_t expire_block(const mote_step_context *ctx, mote_rows rows, mote_ticks now,
                                 uint16_t ended[BLOCK_GROUPS])
{
    const mote_pool *pool = &ctx->emitter->pool;
    int32_t high = end_time_high(now, pool->epoch), *soonest = &pool->soonest[rows.first / BLOCK];
    if (*soonest > high) return 0;
    size_t count = ctx->sim->services.kernels->expire(rows, high, end_time_low((mote_end_time){now, false}),
                                                      pool->alive + rows.first / GROUP, ended, soonest);
    ctx->sim->particles -= count;
    return count;
}

static void expire_range(const mote_step_context *ctx, size_t first, size_t end, const void *now)
{
    const mote_pool *pool = &ctx->emitter->pool;
    for (; first < end; first += BLOCK) {
        uint16_t ended[BLOCK_GROUPS];
        mote_rows rows = pool_rows(pool, first);
        if (!expire_block(ctx, rows, *(const mote_ticks *)now, ended)) continue;
        if (!emitter_has_trigger(ctx->emitter->compiled, MOTE_TRIGGER_DEATH)) continue;
        EACH_FLAG(i, ended, rows.count) mote_emit_death(ctx, first + i, pool_end_time(pool, first + i).time);
    }
}

static void expire_or_respawn(const mote_step_context *ctx, mote_ticks now)
{
    mote_pool *pool = &ctx->emitter->pool;
    size_t respawns = 0;
    for (size_t first = 0; first < pool->count; first += BLOCK) {
        uint16_t ended[BLOCK_GROUPS];
        mote_rows rows = pool_rows(pool, first);
        size_t count = expire_block(ctx, rows, now, ended);
        pool->live -= count;
        if (count == 0) continue;
        if (respawns + count > BLOCK) {
            respawn_rows(ctx, respawns, now);
            respawns = 0;
        }
        EACH_FLAG(i, ended, rows.count) {
            mote_end_time end_time = pool_end_time(pool, first + i);
            if (end_time.leaves && pool->trail_columns) mote_add_dead_trail(ctx, first + i, end_time.time);
            if (end_time.leaves)
                ctx->staging->row[respawns++] = (uint32_t)(first + i);
            else if (emitter_has_trigger(ctx->emitter->compiled, MOTE_TRIGGER_DEATH))
                mote_emit_death(ctx, first + i, end_time.time);
        }
    }
    if (respawns) respawn_rows(ctx, respawns, now);
}

static void expire_due(const mote_step_context *ctx, mote_ticks now)
{
    mote_pool *pool = &ctx->emitter->pool;
    if (step_respawns(ctx)) {
        expire_or_respawn(ctx, now);
        return;
    }
    size_t before = ctx->sim->particles;
    /* Serial, since dead trails join one queue, and ended parents one table. */
    if (ctx->emitter->compiled->trail_interval || ctx->emitter->compiled->has_followers)
        expire_range(ctx, 0, pool->count, &now);
    else
        parallel_rows(ctx, 4 * PARTICLES_PER_CHUNK, expire_range, &now);
    pool->live -= before - ctx->sim->particles;
    while (pool->dead_rows + GROUP < pool->count && !pool->alive[pool->dead_rows / GROUP])
        pool->dead_rows += GROUP;
    if (pool->count <= BLOCK) pool->safe_until = end_time_floor(pool->soonest[0], pool->epoch);
}

FORCE_INLINE void expire(const mote_step_context *ctx, mote_ticks now)
{
    if (ctx->emitter->pool.live > 0 && now > ctx->emitter->pool.safe_until) expire_due(ctx, now);
}

/* For an integrated emitter, `before` and `now` are in one step, or else the particles coast. */
FORCE_INLINE void advance(const mote_step_context *ctx, mote_ticks before, mote_ticks now)
{
    const mote_compiled_emitter *compiled = ctx->emitter->compiled;
    pool_enter_epoch(&ctx->emitter->pool, now);
    bool ends_first = emitter_expires_first(ctx->emitter);
    if (ends_first) expire(ctx, now);
    mote_spawn_due(ctx, before, now);
    if (compiled->integrated) mote_integrate(ctx, step_end(now, ctx->step));
    if (compiled->keeps_steps) mote_keep_parent_steps(ctx, now);
    if (step_has_occlusion(ctx)) mote_occlude_wrapped(ctx);
    if (compiled->follows && compiled->def.inherit.death) mote_end_with_parents(ctx);
    if (emitter_has_trigger(compiled, MOTE_TRIGGER_ALONG)) mote_emit_along_paths(ctx, now);
    if (compiled->trail_interval) mote_record_trails(ctx, before, now);
    if (!ends_first || compiled->triggers || step_respawns(ctx)) expire(ctx, now);
    if (!step_respawns(ctx)) return;
    if (compiled->integrated) mote_integrate(ctx, step_end(now, ctx->step));
    if (compiled->trail_interval) mote_record_trails(ctx, before, now);
}

/* Anchors the block at `now`, applies `rule` unless that is NULL, and solves the end times again. */
static void reanchor_block(const mote_step_context *ctx, size_t first, mote_ticks now, mote_rule *rule,
                           void *context, float step)
{
    mote_staging_block *staging = ctx->staging;
    mote_staging_load(ctx, first, now);
    if (rule && step == 0 && ctx->emitter->compiled->integrated)
        mote_staging_apply_rule_now(ctx, rule, context);
    else if (rule)
        mote_staging_apply_rule(ctx, rule, context, step);
    mote_staging_solve_ends(ctx, false);
    overwrite_rows(ctx);
    for (size_t i = 0; i < staging->block.count; i++) {
        if (staging->alive[i]) continue;
        mote_emit_death(ctx, first + i, now);
        pool_kill(&ctx->emitter->pool, first + i);
        ctx->sim->particles--;
    }
}

static void reanchor(const mote_step_context *ctx, mote_ticks now, mote_rule *rule, void *context, float step)
{
    mote_pool *pool = &ctx->emitter->pool;
    if (pool->live == 0) return;
    mote_pool_compact(pool, &ctx->sim->services);
    for (size_t first = 0; first < pool->count; first += BLOCK)
        reanchor_block(ctx, first, now, rule, context, step);
}

static bool has_old_anchor(const mote_pool *pool)
{
    for (size_t row = 0; row < pool->count; row++)
        if (pool->columns.array[COLUMN_ANCHOR][row].number < (float)-to_seconds(REANCHOR_TICKS) &&
            pool_is_alive(pool, row))
            return true;
    return false;
}

/* Takes the last `limit` steps that end after `reached` and by `ctx->end`. Returns the time reached. */
static mote_ticks take_last_steps(const mote_step_context *ctx, mote_ticks reached, mote_ticks limit)
{
    const mote_emitter_def *def = &ctx->emitter->compiled->def;
    const mote_ticks step = ctx->step, last = ctx->end / step, due = last - reached / step;
    mote_step_context first = *ctx;
    first.skips_steps = due > limit;
    for (mote_ticks count = min_ticks(due, limit), number = last - count + 1; number <= last; number++) {
        advance(number == last - count + 1 ? &first : ctx, reached, number * step);
        reached = number * step;
        if (def->update) reanchor(ctx, reached, def->update, def->rule_context, (float)to_seconds(step));
    }
    return reached;
}

/* If more than `max_steps` are due, all but the last few are lengthened, so that they still cover the time in
 * which live particles can have spawned. Returns the time reached. */
static mote_ticks take_steps(const mote_step_context *ctx)
{
    const mote_ticks limit = ctx->max_steps, due = ctx->end / ctx->step - ctx->start / ctx->step;
    if (due <= limit) return take_last_steps(ctx, ctx->start, limit);
    const mote_compiled_emitter *compiled = ctx->emitter->compiled;
    const mote_ticks look_back =
        compiled->exact_births ? NEVER : instance_look_back(ctx->instance, compiled->look_back);
    const mote_ticks wanted = min_ticks(due, look_back / ctx->step + 1);
    mote_ticks stride = 1;
    while (stride < MAX_STRIDE && 4 * stride <= limit && (limit - stride) * stride < wanted) stride++;
    mote_step_context coarse = *ctx;
    coarse.step *= stride;
    const mote_ticks fine = ctx->end % coarse.step / ctx->step;
    return take_last_steps(ctx, take_last_steps(&coarse, ctx->start, limit - fine), fine);
}

/* Whether its particles are in world space, but attached to some that move with the instance. */
static bool follows_local_space(const mote_compiled_emitter *emitter)
{
    if (emitter->def.space == MOTE_SPACE_LOCAL) return false;
    while (emitter->attached && emitter->follows && emitter->def.space == MOTE_SPACE_WORLD)
        emitter += emitter->parent;
    return emitter->def.space == MOTE_SPACE_LOCAL;
}

void mote_emitter_arrive(const mote_step_context *ctx, bool paused)
{
    if (ctx->instance->moving) mote_carry_stuck(ctx, true);
    if (ctx->emitter->compiled->follows) mote_follow_parents(ctx, ctx->end);
    if (paused && ctx->instance->moving && ctx->emitter->pool.trail_columns &&
        follows_local_space(ctx->emitter->compiled))
        EACH_FLAG(row, ctx->emitter->pool.alive, ctx->emitter->pool.count) mote_start_trail(ctx, row, ctx->end);
    if (paused) return;
    mote_correct_for_colliders(ctx);
    ctx->sim->expired = 0;
    if (!ctx->instance->stopped) mote_spawn_by_distance(ctx, ctx->end, ctx->end);
    mote_spawn_due(ctx, ctx->end, ctx->end);
}

void mote_emitter_update(const mote_step_context *ctx)
{
    MOTE_ASSERT(ctx->start <= ctx->end);
    mote_emitter_instance *emitter = ctx->emitter;
    const mote_compiled_emitter *compiled = emitter->compiled;
    if ((emitter->swarm.allowed || emitter->swarm.births) && mote_swarm_update(ctx)) return;
    if (compiled->def.collision.response != MOTE_RESPONSE_NONE) {
        if (ctx->instance->moving) mote_carry_stuck(ctx, true);
        if (step_has_occlusion(ctx)) mote_occlude_wrapped(ctx);
        mote_correct_for_colliders(ctx);
    }
    for (mote_dead_trails *dead = &emitter->dead_trails; compiled->trail_interval && dead->count;
         dead->count--) {
        if (dead_trail_at(dead, &emitter->pool, 0)->died > ctx->end - trail_span(compiled)) break;
        dead->first++;
    }
    if (ctx->instance->bounds_moved && emitter_ends_at_bounds(compiled) && !emitter_is_carried(emitter))
        reanchor(ctx, ctx->start, NULL, NULL, 0);

    if (compiled->trail_interval && trails_are_left_behind(ctx)) mote_leave_trails_behind(ctx);
    mote_ticks reached = ctx->start, refresh_at = ctx->end - ctx->end % REANCHOR_TICKS;
    bool refreshes = emitter->long_lived && refresh_at > ctx->start;
    if (emitter_steps(compiled)) {
        reached = take_steps(ctx);
    } else if (refreshes) {
        advance(ctx, reached, refresh_at);
        reached = refresh_at;
    }
    if (refreshes && has_old_anchor(&emitter->pool)) reanchor(ctx, reached, NULL, NULL, 0);
    if (reached < ctx->end) advance(ctx, reached, ctx->end);
    if (compiled->follows) mote_follow_parents(ctx, ctx->end);
}

void mote_emitter_edit(const mote_step_context *ctx, mote_rule *rule, void *context)
{
    if (rule) mote_swarm_to_pool(ctx, ctx->end);
    ctx->emitter->long_lived = true;
    reanchor(ctx, ctx->end, rule, context, 0);
}

void mote_emitter_drop_particles(mote_emitter_instance *emitter, mote_sim *sim)
{
    MOTE_ASSERT(sim->particles >= emitter->pool.live && sim->swarming >= emitter->swarm.births);
    mote_swarm_release(&emitter->swarm, sim);
    mote_block_recycle(sim->services.block_cache, emitter->dead_trails.memory, emitter->dead_trails.bytes);
    emitter->dead_trails = (mote_dead_trails){0};
    sim->particles -= emitter->pool.live;
    mote_pool_release(&emitter->pool, sim->services.block_cache);
}
