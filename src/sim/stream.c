#include "sim/stream.h"

#include "sim/brood.h"

enum {
    /* Births tried in one go. Only an emitter whose particles die as fast as they are made gets this far. */
    MOST_ATTEMPTS = 2 * MOTE_MAX_PARTICLES,
    /* One particle's respawns in one go: half way through, it skips ahead to near the present. */
    MOST_RESPAWNS = 128
};

/* Particles that live for long get a new anchor this often, before the time since it loses its precision. */
#define REFRESH_TICKS (4 * EPOCH_TICKS)

static size_t room_in(const mote_job *job)
{
    return min_size(job->stream->emitter->def.max_particles - job->stream->pool.live,
                    job->sim->max_particles - job->sim->particles);
}

static bool respawns(const mote_job *job)
{
    return job->stream->emitter->def.bounds.outside == MOTE_OUTSIDE_RESPAWN && !job->playing->stopped;
}

static bool overwrite_rows(const mote_job *job)
{
    mote_sim *sim = job->sim;
    if (mote_pool_overwrite(&job->stream->pool, &sim->brood.block, sim->brood.row, &sim->services)) return true;
    sim->starved = true;
    return false;
}

/* The brood's `row` lists particles that have left their bounds before `now`, and are flagged dead. */
static void respawn_rows(const mote_job *job, size_t count, mote_ticks now)
{
    mote_brood *brood = &job->sim->brood;
    mote_block *block = &brood->block;
    mote_pool *pool = &job->stream->pool;
    mote_job still = *job;
    still.from = job->to;
    mote_ticks earliest = now;
    for (int round = 1; count > 0; round++) {
        block->count = count;
        for (size_t i = 0; i < count; i++) {
            uint32_t row = brood->row[i];
            mote_ticks left_at = pool_ending(pool, row).time;
            earliest = min_ticks(earliest, left_at);
            if (round == MOST_RESPAWNS / 2)
                left_at = now - min_ticks(now - left_at, (left_at - earliest) / 2 + 1);
            brood->start[i] = round == MOST_RESPAWNS ? now : left_at;
            block_vary(block, COLUMN_ID)[i] = cell_at(&pool->columns, COLUMN_ID, row);
            block_vary(block, COLUMN_RESPAWNS)[i].word = cell_at(&pool->columns, COLUMN_RESPAWNS, row).word + 1;
        }
        mote_brood_bear(&still);
        mote_brood_plan(&still, true);
        if (!overwrite_rows(job)) return;

        count = 0;
        for (size_t i = 0; i < block->count; i++) {
            if (!brood->alive[i]) continue;
            if (brood->ending[i].time >= now) {
                pool_revive(pool, brood->row[i]);
                job->sim->particles++;
            } else if (brood->ending[i].leaves) {
                brood->row[count++] = brood->row[i];
            }
        }
    }
}

static void expire(const mote_job *job, mote_ticks now)
{
    mote_pool *pool = &job->stream->pool;
    if (pool->live == 0 || now <= pool->safe_until) return;
    int32_t high = ending_high(now, pool->epoch), low = ending_low((mote_ending){now, false});
    size_t leavers = 0;
    for (size_t first = 0; first < pool->held; first += BLOCK) {
        uint16_t ended[BLOCK_GROUPS];
        mote_rows rows = pool_rows(pool, first);
        size_t count = job->sim->services.kernels->expire(rows, high, low, pool->alive + first / GROUP, ended);
        pool->live -= count;
        job->sim->particles -= count;
        if (count == 0 || !respawns(job)) continue;
        if (leavers + count > BLOCK) {
            respawn_rows(job, leavers, now);
            leavers = 0;
        }
        for (size_t group = 0; group * GROUP < rows.count; group++)
            for (uint32_t flags = ended[group]; flags; flags &= flags - 1) {
                size_t row = first + group * GROUP + lowest_bit(flags);
                if (pool_ending(pool, row).leaves) job->sim->brood.row[leavers++] = (uint32_t)row;
            }
    }
    respawn_rows(job, leavers, now);
}

/* Gives birth at the first `count` of the brood's `start`s, numbered up to the schedule's next id. Those that
 * are still alive at `now` join the pool, as do those that have only to respawn. Returns how many joined. */
static size_t give_birth(const mote_job *job, size_t count, mote_ticks now, mote_rule *rule, void *context)
{
    mote_sim *sim = job->sim;
    mote_stream *stream = job->stream;
    mote_brood *brood = &sim->brood;
    mote_block *block = &brood->block;
    block->count = count;
    block_fix(block, COLUMN_RESPAWNS, 0);
    mote_cell *ids = block_vary(block, COLUMN_ID);
    for (size_t i = 0; i < count; i++) ids[i].word = stream->schedule.next_id - (uint32_t)(count - i);
    mote_brood_bear(job);
    if (rule) mote_brood_apply(job, rule, context, 0);
    /* The bounds are already where the instance is going, so a birth on the way may be outside through no fault
     * of its own. */
    mote_brood_plan(job, job->from == job->to);

    bool may_respawn = respawns(job);
    for (size_t i = 0; i < count; i++)
        if (brood->ending[i].time < now && !(may_respawn && brood->ending[i].leaves)) brood->alive[i] = false;
    mote_brood_sift(brood);

    size_t survivors = block->count, expected = stream->emitter->expected_count;
    double usual_rate = stream->emitter->def.rate;
    if (stream->schedule.rate < usual_rate)
        expected = (size_t)((double)expected * stream->schedule.rate / usual_rate);
    block->count = min_size(survivors, room_in(job));
    if (block->count &&
        !mote_pool_append(&stream->pool, block, min_size(expected, sim->max_particles), &sim->services)) {
        sim->starved = true;
        block->count = 0;
    }
    sim->particles += block->count;
    sim->dropped += survivors - block->count;
    return block->count;
}

static void emit(const mote_job *job, mote_ticks now)
{
    mote_schedule *schedule = &job->stream->schedule;
    if (now <= schedule->quiet_until || job->playing->stopped) return;
    mote_ticks look_back = job->stream->emitter->look_back;
    if (now - job->start > look_back) mote_schedule_skip(schedule, now - look_back);

    size_t count = BLOCK;
    for (size_t attempts = 0; count == BLOCK; attempts += count) {
        if (room_in(job) == 0 || job->sim->starved || attempts >= MOST_ATTEMPTS) {
            job->sim->dropped += mote_schedule_skip(schedule, now);
            break;
        }
        count = mote_schedule_take(schedule, now, job->sim->brood.start, BLOCK);
        if (count) give_birth(job, count, now, NULL, NULL);
    }
    if (respawns(job)) expire(job, now);
}

static void advance(const mote_job *job, mote_ticks now)
{
    mote_pool_enter_epoch(&job->stream->pool, now);
    expire(job, now);
    emit(job, now);
}

/* Anchors the block at `now`, lets `rule` change it unless that is NULL, and plans its ends afresh. */
static void revise_block(const mote_job *job, size_t first, mote_ticks now, mote_rule *rule, void *context,
                         float step)
{
    mote_brood *brood = &job->sim->brood;
    mote_brood_lift(job, first, now);
    if (rule) mote_brood_apply(job, rule, context, step);
    mote_brood_plan(job, false);
    overwrite_rows(job);
    for (size_t i = 0; i < brood->block.count; i++) {
        if (brood->alive[i]) continue;
        pool_kill(&job->stream->pool, first + i);
        job->sim->particles--;
    }
}

static void revise(const mote_job *job, mote_ticks now, mote_rule *rule, void *context, float step)
{
    mote_pool *pool = &job->stream->pool;
    if (pool->live == 0) return;
    mote_pool_compact(pool, job->sim->services.kernels);
    for (size_t first = 0; first < pool->held; first += BLOCK)
        revise_block(job, first, now, rule, context, step);
}

static void take_steps(const mote_job *job)
{
    const mote_emitter_def *def = &job->stream->emitter->def;
    mote_ticks step = job->sim->step, last = job->end / step;
    mote_ticks count = min_ticks(last - job->start / step, job->sim->max_steps);
    for (mote_ticks number = last - count + 1; number <= last; number++) {
        advance(job, number * step);
        revise(job, number * step, def->update, def->rule_context, (float)to_seconds(step));
    }
}

static bool has_old_anchor(const mote_pool *pool)
{
    for (size_t row = 0; row < pool->held; row++)
        if (pool->columns.array[COLUMN_ANCHOR][row].number < (float)-to_seconds(REFRESH_TICKS) &&
            pool_is_alive(pool, row))
            return true;
    return false;
}

static void refresh_if_due(const mote_job *job)
{
    mote_ticks due = job->end - job->end % REFRESH_TICKS;
    if (due <= job->start) return;
    advance(job, due);
    if (has_old_anchor(&job->stream->pool)) revise(job, due, NULL, NULL, 0);
}

void mote_stream_update(const mote_job *job)
{
    mote_stream *stream = job->stream;
    if (job->playing->displaced) {
        mote_pool_follow(&stream->pool, job->to->position);
        if (emitter_is_fenced(stream->emitter)) revise(job, job->start, NULL, NULL, 0);
    }
    if (emitter_steps(stream->emitter))
        take_steps(job);
    else if (stream->long_lived)
        refresh_if_due(job);
    advance(job, job->end);
}

size_t mote_stream_add(const mote_job *job, size_t count, mote_rule *rule, void *context)
{
    mote_stream *stream = job->stream;
    stream->long_lived = stream->long_lived || rule;
    mote_pool_follow(&stream->pool, job->to->position);
    size_t added = 0, left = count;
    while (left > 0 && room_in(job) > 0 && !job->sim->starved && count - left < MOST_ATTEMPTS) {
        size_t some = min_size(left, BLOCK);
        for (size_t i = 0; i < some; i++) job->sim->brood.start[i] = job->end;
        stream->schedule.next_id += (uint32_t)some;
        added += give_birth(job, some, job->end, rule, context);
        left -= some;
    }
    job->sim->dropped += left;
    return added;
}

void mote_stream_edit(const mote_job *job, mote_rule *rule, void *context)
{
    job->stream->long_lived = true;
    revise(job, job->end, rule, context, 0);
}

void mote_stream_drop_particles(mote_stream *stream, mote_sim *sim)
{
    sim->particles -= stream->pool.live;
    mote_pool_release(&stream->pool, &sim->services.recycler);
}
