/* Spawns particles by time, by distance and by request, within the budget. */
#include "sim/spawning.h"

#include "sim/collision.h"
#include "sim/events.h"
#include "sim/eviction.h"
#include "sim/ribbon_keys.h"
#include "sim/trails.h"
#include "sim/workers.h"

#define MAX_NORMAL_FRAME 1.0 /* seconds */

enum { MAX_OLD_BIRTHS = 1 << 16 }; /* see skip_old_births */

/* ---- The particle budget ---- */

static size_t emitter_budget_left(const mote_step_context *ctx)
{
    size_t limit = ctx->emitter->compiled->def.max_particles;
    return limit - min_size(ctx->emitter->pool.live - ctx->sim->expired, limit);
}

static size_t world_budget_left(const mote_sim *sim)
{
    return sim->max_particles - min_size(sim->particles - sim->expired, sim->max_particles);
}

/* An estimate of how many particles will be alive at once. */
static size_t expected_count(const mote_step_context *ctx)
{
    const mote_emitter_instance *emitter = ctx->emitter;
    double count =
        (double)emitter->compiled->expected_count * min_float(emitter->scales[MOTE_PROPERTY_RATE], 1);
    /* With room for prespawned particles. */
    if (emitter->compiled->def.rate > 0) count += GROUP;
    return min_size((size_t)count, ctx->sim->max_particles);
}

/* Expired particles use no budget, but they do use memory. */
static size_t max_expired(const mote_step_context *ctx)
{
    return 1024 + min_size(ctx->emitter->compiled->def.max_particles, 1 << 20);
}

static bool may_spawn(const mote_step_context *ctx, size_t attempts)
{
    const mote_sim *sim = ctx->sim;
    /* Only an emitter whose particles die as fast as they spawn reaches this in one call. */
    const size_t max_attempts =
        min_size(2 * (size_t)ctx->emitter->compiled->def.max_particles + (1 << 20), 2 * MOTE_MAX_PARTICLES);
    return emitter_budget_left(ctx) > 0 &&
           (world_budget_left(sim) > 0 || ctx->instance->priority > sim->lowest_priority) &&
           !sim->out_of_memory && attempts < max_attempts;
}

/* The number of the emitter's particles that are flagged alive, but past their end at `now`. */
static size_t count_expired(const mote_step_context *ctx, mote_ticks now)
{
    const mote_pool *pool = &ctx->emitter->pool;
    bool capped =
        ctx->emitter->compiled->def.max_particles < MOTE_MAX_PARTICLES || ctx->sim->max_particles < SIZE_MAX;
    size_t count = 0;
    if (!capped || now <= pool->safe_until || emitter_expires_first(ctx->emitter) || step_respawns(ctx))
        return 0;
    for (size_t first = 0; first < pool->count; first += BLOCK) {
        uint16_t alive[BLOCK_GROUPS], ended[BLOCK_GROUPS];
        mote_rows rows = pool_rows(pool, first);
        memcpy(alive, pool->alive + first / GROUP, flag_bytes(rows.count));
        count += ctx->sim->services.kernels->expire(rows, end_time_high(now, pool->epoch),
                                                    end_time_low((mote_end_time){now, false}), alive, ended,
                                                    &(int32_t){0});
    }
    return min_size(count, max_expired(ctx));
}

/* Evicts particles of a lower priority if it must. Returns how many of `wanted` now fit. */
static size_t reserve_budget(const mote_step_context *ctx, size_t wanted)
{
    mote_sim *sim = ctx->sim;
    wanted = min_size(wanted, emitter_budget_left(ctx));
    while (world_budget_left(sim) < wanted && ctx->instance->priority > sim->lowest_priority)
        if (!mote_evict_particle(sim, ctx->instance->priority)) sim->lowest_priority = ctx->instance->priority;
    return min_size(wanted, world_budget_left(sim));
}

/* ---- Spawning blocks ---- */

static void solve_spawned(const mote_step_context *ctx)
{
    /* The bounds are already at the instance's target, so spawning outside them on the way is no fault. */
    mote_staging_solve_ends(ctx, ctx->from == ctx->to);
    if (step_has_occlusion(ctx)) mote_occlude_spawned(ctx);
}

/* Appends the staging block, spawned and solved, to the pool. Particles that are dead by `now` are left out,
 * unless they trigger something. Returns how many were added. */
static size_t commit_block(const mote_step_context *ctx, mote_ticks now)
{
    mote_sim *sim = ctx->sim;
    mote_pool *pool = &ctx->emitter->pool;
    const mote_compiled_emitter *compiled = ctx->emitter->compiled;
    mote_staging_block *staging = ctx->staging;
    mote_block *block = &staging->block;
    staging_publish_ends(ctx);
    bool may_respawn = step_respawns(ctx), is_expired[BLOCK];
    size_t staged = block->count, living = 0, expired = 0;
    for (size_t i = 0; i < staged; i++) {
        is_expired[i] = staging->end[i].time < now && !(may_respawn && staging->end[i].leaves);
        if (is_expired[i] && !compiled->triggers) staging->alive[i] = false;
        if (sim->expired + expired >= max_expired(ctx)) is_expired[i] = false;
        living += staging->alive[i] && !is_expired[i];
        expired += staging->alive[i] && is_expired[i];
    }
    size_t refused = living - reserve_budget(ctx, living);
    sim->dropped += refused;
    for (size_t i = staged; i > 0 && refused > 0; i--) {
        if (!staging->alive[i - 1] || is_expired[i - 1]) continue;
        staging->alive[i - 1] = false;
        refused--;
    }
    mote_staging_compact(staging);
    if (block->count && !mote_pool_append(pool, block, expected_count(ctx), &sim->services)) {
        sim->out_of_memory = true;
        sim->dropped += block->count;
        return 0;
    }
    sim->particles += block->count;
    sim->expired += expired;
    for (size_t i = 0; i < block->count && pool->trail_columns; i++)
        mote_start_trail(ctx, pool->count - block->count + i, staging->start[i]);
    if (emitter_has_trigger(compiled, MOTE_TRIGGER_BIRTH)) mote_emit_births(ctx, block->count, staging->start);
    return block->count;
}

/* The `count` particles have just been added to the schedule's `next_id` or to the emitter's `requested`. */
static void assign_ids(const mote_step_context *ctx, size_t count)
{
    const uint32_t end = ctx->emitter->schedule.next_id + ctx->emitter->requested;
    mote_staging_assign_ids(ctx->staging, end - (uint32_t)count, count);
}

/* For particles that no sub-emitter requested. */
static void spawn_own(const mote_step_context *ctx)
{
    mote_block *block = &ctx->staging->block;
    const mote_scalar *ids = block->storage[COLUMN_ID];
    for (size_t i = 0; i < block->count && ctx->emitter->requested; i++)
        block_array(block, COLUMN_PARENT_SEED)[i].word = ids[i].word ^ (ids[i].word - ctx->emitter->requested);
    mote_staging_spawn(ctx, NULL);
}

/* Thins the staged particles for LOD, spawns the rest, and solves their end times. */
static void prepare(const mote_step_context *ctx)
{
    mote_staging_thin(ctx, step_detail(ctx), ctx->emitter->requested);
    if (ctx->staging->block.count == 0) return;
    spawn_own(ctx);
    solve_spawned(ctx);
}

/* Spawns at the staging block's first `count` `start` times. */
static void spawn_block(const mote_step_context *ctx, size_t count, mote_ticks now)
{
    assign_ids(ctx, count);
    prepare(ctx);
    if (ctx->staging->block.count) commit_block(ctx, now);
}

typedef struct spawn_job {
    const mote_step_context *ctx;
    size_t blocks, chunks;
} spawn_job;

static void prepare_chunk(mote_sim *worker, size_t chunk, void *context)
{
    const spawn_job *all = context;
    mote_step_context ctx = *all->ctx;
    ctx.sim = worker;
    for (size_t i = chunk; i < all->blocks; i += all->chunks) {
        ctx.staging = mote_staging_at(all->ctx->sim, i);
        prepare(&ctx);
    }
}

/* The staging block is full of `start` times. Fills as many more blocks as there are, prepares them in
 * parallel, and commits them in order. Adds them to `attempts`, and returns whether more may be due. */
static bool spawn_blocks(const mote_step_context *ctx, mote_ticks now, size_t *attempts)
{
    mote_sim *sim = ctx->sim;
    mote_step_context one = *ctx;
    size_t counts[MAX_STAGING_BLOCKS] = {BLOCK}, blocks = 1;
    assign_ids(ctx, BLOCK);
    for (; blocks < mote_staging_count(sim) && counts[blocks - 1] == BLOCK; blocks++) {
        one.staging = mote_staging_at(sim, blocks);
        counts[blocks] = mote_schedule_take(&ctx->emitter->schedule, now, one.staging->start, BLOCK);
        assign_ids(&one, counts[blocks]);
    }
    spawn_job all = {ctx, blocks, chunk_count(sim->services.scheduler, blocks, 2)};
    mote_sim_parallel_for(sim, all.chunks, prepare_chunk, &all);
    for (size_t i = 0; i < blocks; i++) {
        one.staging = mote_staging_at(sim, i);
        if (!may_spawn(ctx, *attempts))
            sim->dropped += counts[i];
        else if (one.staging->block.count)
            commit_block(&one, now);
        *attempts += counts[i];
    }
    return counts[blocks - 1] == BLOCK;
}

/* Prespawning: a whole group costs little more to spawn than one particle. So a slow emitter, whose next
 * particles nothing can yet affect, spawns a group up to this far ahead, and releases each when it is due. */
#define PRESPAWN_TICKS (2 * TICKS_PER_SECOND)

static bool is_predictable(const mote_step_context *ctx)
{
    const mote_emitter_instance *emitter = ctx->emitter;
    const mote_compiled_emitter *compiled = emitter->compiled;
    return (!ctx->instance->bounds_moved || emitter_is_local(emitter)) && ctx->from == ctx->to &&
           (compiled->def.velocity.inherit == 0 || ctx->instance->tracker.span == 0) &&
           (compiled->fast_paths & FAST_PRESPAWN) && !emitter->requested && !emitter->mesh;
}

/* Extends the `count` staged `start` times to a whole group, and spawns them all as hidden rows. */
static void prespawn(const mote_step_context *ctx, size_t count, mote_ticks now)
{
    mote_emitter_instance *emitter = ctx->emitter;
    mote_pool *pool = &emitter->pool;
    mote_schedule later = emitter->schedule;
    size_t all =
        count + mote_schedule_take(&later, now + PRESPAWN_TICKS, ctx->staging->start + count, GROUP - count);
    if (all == count) return;
    mote_staging_assign_ids(ctx->staging, emitter->schedule.next_id - (uint32_t)count, all);
    mote_staging_spawn(ctx, NULL);
    mote_staging_solve_ends(ctx, true);
    staging_publish_ends(ctx);
    if (mote_pool_append(pool, &ctx->staging->block, expected_count(ctx), &ctx->sim->services))
        for (pool->prespawned = 0; pool->prespawned < all; pool->prespawned++) pool_kill(pool, --pool->count);
    else
        ctx->sim->out_of_memory = true;
}

/* For the `count` times that the schedule has just staged. False if they must be spawned as usual. */
static bool release_prespawned(const mote_step_context *ctx, size_t count, mote_ticks now)
{
    mote_pool *pool = &ctx->emitter->pool;
    if (count > GROUP / 2 || ctx->instance->detail < 1 || emitter_budget_left(ctx) < count ||
        world_budget_left(ctx->sim) < count)
        return false;
    uint32_t first_id = ctx->emitter->schedule.next_id - (uint32_t)count;
    if (pool->prespawned < count || pool->prespawned_id != first_id || ctx->emitter->requested) {
        pool->prespawned = 0;
        if (is_predictable(ctx)) prespawn(ctx, count, now);
        if (pool->prespawned == 0) return false;
    }
    int32_t soonest = INT32_MAX;
    for (size_t row = pool->count; row < pool->count + count; row++) {
        int32_t high = (int32_t)pool->columns.array[COLUMN_END_HIGH][row].word;
        if (high < soonest) soonest = high;
    }
    if (soonest <= end_time_high(now, pool->epoch)) return false;
    for (size_t i = 0; i < count; i++) {
        if (soonest < pool->soonest[pool->count / BLOCK]) pool->soonest[pool->count / BLOCK] = soonest;
        pool_set_alive(pool, pool->count++);
    }
    pool->safe_until = min_ticks(pool->safe_until, end_time_floor(soonest, pool->epoch));
    pool->prespawned -= count;
    pool->prespawned_id = first_id + (uint32_t)count;
    ctx->sim->particles += count;
    if (emitter_has_trigger(ctx->emitter->compiled, MOTE_TRIGGER_BIRTH))
        mote_emit_births(ctx, count, ctx->staging->start);
    return true;
}

/* ---- By time, by distance and by request ---- */

/* Particles spawned before this would be dead by `now`, or by the end of a seek. Those that trigger something
 * still spawn after any normal frame, however short their lives. */
static mote_ticks earliest_birth(const mote_step_context *ctx, mote_ticks now)
{
    const mote_compiled_emitter *compiled = ctx->emitter->compiled;
    if (now < ctx->sim->replay_end) now = ctx->sim->replay_end;
    mote_ticks earliest = now - min_ticks(instance_look_back(ctx->instance, compiled->look_back), now);
    return compiled->triggers ? ticks_before(earliest, MAX_NORMAL_FRAME) : earliest;
}

/* Skips the spawns before `earliest`. Where those might have mattered, the newest of them are kept. */
static void skip_old_births(const mote_step_context *ctx, mote_ticks before, mote_ticks earliest)
{
    mote_schedule *schedule = &ctx->emitter->schedule;
    const mote_compiled_emitter *compiled = ctx->emitter->compiled;
    if (compiled->exact_births && step_detail(ctx) > 0 && !ctx->sim->replay_end) {
        mote_schedule all = *schedule;
        const double due = (double)mote_schedule_skip(&all, earliest);
        if (due <= MAX_OLD_BIRTHS) return;
        earliest -= (mote_ticks)((double)(earliest - before) * MAX_OLD_BIRTHS / due);
    }
    const uint64_t skipped = mote_schedule_skip(schedule, earliest);
    if (compiled->leads_to_events && !ctx->sim->events_muted) ctx->sim->events_lost += skipped;
}

static void spawn_by_time(const mote_step_context *ctx, mote_ticks before, mote_ticks now)
{
    mote_schedule *schedule = &ctx->emitter->schedule;
    mote_ticks earliest = step_detail(ctx) > 0 ? earliest_birth(ctx, now) : now;
    if (earliest > before) skip_old_births(ctx, before, min_ticks(earliest, now));
    for (size_t attempts = 0; may_spawn(ctx, attempts);) {
        size_t count = mote_schedule_take(schedule, now, ctx->staging->start, BLOCK);
        if (count > 0 && count < BLOCK && !release_prespawned(ctx, count, now)) spawn_block(ctx, count, now);
        if (count < BLOCK || !spawn_blocks(ctx, now, &attempts)) return;
    }
    ctx->sim->dropped += mote_schedule_skip(schedule, now);
}

void mote_spawn_by_distance(const mote_step_context *ctx, mote_ticks start, mote_ticks now)
{
    mote_emitter_instance *emitter = ctx->emitter;
    const mote_effect_instance *instance = ctx->instance;
    if (!instance->moving || emitter->compiled->def.rate_over_distance == 0) return;
    const bool at_once = ctx->start == ctx->end;
    mote_ticks end = now + at_once, earliest = earliest_birth(ctx, now);
    mote_schedule_clip(&emitter->schedule, &start, &end);
    if (start < earliest) start = earliest;
    mote_vec3 from = frame_from(emitter->transform, emitter->position, emitter->target->position).position;
    mote_vec3 to = frame_from(emitter->target, emitter->position, emitter->target->position).position;
    double per_tick = emitter->compiled->def.rate_over_distance * emitter->scales[MOTE_PROPERTY_RATE] *
                      vec_length(vec_sub(to, from)) / emitter->target->scale /
                      (double)(ctx->end - ctx->start + at_once);
    if (!(per_tick > 0) || start >= end) return;

    double first = emitter->distance_left, strides = fmin(per_tick * (double)(end - start), 1e15);
    uint64_t due = strides > first ? (uint64_t)ceil(strides - first) : 0, made = 0;
    emitter->distance_left = fmin(fmax(first + (double)due - strides, 0), 1);
    while (made < due && may_spawn(ctx, (size_t)made)) {
        size_t count = due - made < BLOCK ? (size_t)(due - made) : BLOCK;
        for (size_t i = 0; i < count; i++) {
            const double ticks = (first + (double)made++) / per_tick;
            ctx->staging->start[i] = start + (mote_ticks)ticks;
            if (at_once) ctx->staging->block.along[i] = (float)ticks;
        }
        emitter->schedule.next_id += (uint32_t)count;
        spawn_block(ctx, count, now);
    }
    ctx->sim->dropped += due - made;
}

/* Records the line at the end of the span, and at its start too if a new strip begins there. */
static void spawn_sweep(const mote_step_context *ctx, mote_ticks start, mote_ticks end)
{
    mote_emitter_instance *emitter = ctx->emitter;
    const mote_pool *pool = &emitter->pool;
    const mote_ticks now = end;
    mote_schedule_clip(&emitter->schedule, &start, &end);
    if (start >= end || emitter->scales[MOTE_PROPERTY_RATE] == 0 || !may_spawn(ctx, 0)) return;
    const bool goes_on = pool->live && value_at(&pool->columns, COLUMN_RIBBON, pool->count - 1).word ==
                                           mote_ribbon_key(ctx->instance, emitter, end);
    size_t count = 0;
    if (!goes_on) ctx->staging->start[count++] = start;
    ctx->staging->start[count++] = end;
    emitter->schedule.next_id += (uint32_t)count;
    assign_ids(ctx, count);
    spawn_own(ctx);
    solve_spawned(ctx);
    commit_block(ctx, now);
}

/* The staging block's `row` holds each particle's request, and COLUMN_PARENT_SEED the number that seeds it. */
static void spawn_requested_block(const mote_step_context *ctx, size_t count, mote_ticks now)
{
    mote_block *block = &ctx->staging->block;
    ctx->emitter->requested += (uint32_t)count;
    assign_ids(ctx, count);
    mote_scalar *parent_seeds = block_array(block, COLUMN_PARENT_SEED);
    for (size_t i = 0; i < count; i++) parent_seeds[i].word ^= block->storage[COLUMN_ID][i].word;
    mote_staging_spawn(ctx, ctx->sim->requests.data);
    solve_spawned(ctx);
    commit_block(ctx, now);
}

void mote_queue_requests(mote_sim *sim, mote_emitter_instance *emitters)
{
    mote_spawn_request *requests = sim->requests.data;
    while (sim->requests_queued < sim->requests.size / sizeof *requests) {
        mote_emitter_instance *target = &emitters[requests[sim->requests_queued++].target];
        *(target->last_request ? &requests[target->last_request - 1].next : &target->first_request) =
            (uint32_t)sim->requests_queued;
        target->last_request = (uint32_t)sim->requests_queued;
    }
}

/* Removes the request that follows `previous`, or the first if that is 0, from the emitter's queue. */
static void dequeue_request(const mote_step_context *ctx, uint32_t previous, uint32_t next)
{
    mote_spawn_request *requests = ctx->sim->requests.data;
    *(previous ? &requests[previous - 1].next : &ctx->emitter->first_request) = next;
    if (next == 0) ctx->emitter->last_request = previous;
}

static void spawn_requested(const mote_step_context *ctx, mote_ticks now)
{
    mote_sim *sim = ctx->sim;
    mote_staging_block *staging = ctx->staging;
    size_t count = 0, attempts = 0;
    mote_ticks earliest =
        ctx->emitter->compiled->exact_births && !sim->replay_end ? 0 : earliest_birth(ctx, now);
    mote_queue_requests(sim, ctx->emitter - (ctx->emitter - ctx->instance->emitters));
    for (uint32_t next = ctx->emitter->first_request, waiting = 0; next;) {
        const uint32_t i = next - 1;
        /* A copy, since serving it may add requests for other emitters, and so reallocate the buffer. */
        const mote_spawn_request request = ((const mote_spawn_request *)sim->requests.data)[i];
        next = request.next;
        /* A collision in the current step may lie beyond the update's end. No request outlasts the update. */
        if (request.time >= now && now < ctx->end) {
            waiting = i + 1;
            continue;
        }
        dequeue_request(ctx, waiting, next);
        for (uint32_t number = 0; number < request.count && request.time >= earliest; number++) {
            if (!may_spawn(ctx, attempts++)) {
                sim->dropped += request.count - number;
                break;
            }
            staging->start[count] = request.time;
            staging->row[count] = i;
            staging->block.order[count] = request.first_order + number;
            staging->block.storage[COLUMN_PARENT_SEED][count++].word = hash_pair(request.seed, number);
            if (count < BLOCK) continue;
            spawn_requested_block(ctx, count, now);
            count = 0;
        }
    }
    if (count) spawn_requested_block(ctx, count, now);
}

void mote_spawn_due(const mote_step_context *ctx, mote_ticks before, mote_ticks now)
{
    const mote_emitter_instance *emitter = ctx->emitter;
    ctx->sim->expired = count_expired(ctx, now);
    if (now > before && !ctx->instance->stopped) {
        if (now > emitter->schedule.quiet_until) spawn_by_time(ctx, before, now);
        mote_spawn_by_distance(ctx, before, now);
        if (emitter_sweeps(emitter->compiled)) spawn_sweep(ctx, before, now);
    }
    if (emitter->compiled->generation > 0) spawn_requested(ctx, now);
}

size_t mote_spawn_now(const mote_step_context *ctx, size_t count, mote_rule *rule, void *context)
{
    size_t added = 0, left = count;
    ctx->sim->expired = 0;
    while (left > 0 && may_spawn(ctx, count - left)) {
        size_t some = min_size(left, BLOCK);
        for (size_t i = 0; i < some; i++) ctx->staging->start[i] = ctx->end;
        ctx->emitter->schedule.next_id += (uint32_t)some;
        assign_ids(ctx, some);
        spawn_own(ctx);
        if (rule) mote_staging_apply_rule(ctx, rule, context, 0);
        solve_spawned(ctx);
        added += commit_block(ctx, ctx->end);
        left -= some;
    }
    ctx->sim->dropped += left;
    return added;
}
