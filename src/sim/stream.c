#include "sim/stream.h"

#include "sim/births.h"
#include "sim/brood.h"
#include "sim/hands.h"
#include "sim/happenings.h"
#include "sim/sampling.h"
#include "sim/stepping.h"
#include "sim/swarm.h"

/* One particle's respawns in one go: half way through, it skips ahead to near the present. */
enum { MOST_RESPAWNS = 128 };

/* Particles that live for long get a new anchor this often, before the time since it loses its precision. */
#define REFRESH_TICKS (4 * EPOCH_TICKS)

static bool overwrite_rows(const mote_job *job)
{
    mote_sim *sim = job->sim;
    brood_announce(job);
    if (mote_pool_overwrite(&job->stream->pool, &job->brood->block, job->brood->row, &sim->services))
        return true;
    sim->starved = true;
    return false;
}

/* A stepped particle respawns once a step. One that has fallen more than a whole life behind, as after a long
 * pause, skips to some moment of such a life. */
static mote_ticks catch_up(const mote_job *job, size_t row, mote_ticks left_at, mote_ticks now)
{
    const mote_pool *pool = &job->stream->pool;
    float life = pool_seconds(pool, left_at) - cell_at(&pool->columns, COLUMN_ANCHOR, row).number +
                 cell_at(&pool->columns, COLUMN_AGE, row).number;
    if (left_at >= ticks_before(now, life)) return left_at;
    return ticks_before(now, mote_random_float(mote_stream_seed(job->stream, row), 0, 0, fmaxf(life, 0)));
}

/* The brood's `row` lists particles that have left their bounds before `now`, and are flagged dead. */
static void respawn_rows(const mote_job *job, size_t count, mote_ticks now)
{
    mote_brood *brood = job->brood;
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
            if (job->stream->emitter->integrated) left_at = catch_up(job, row, left_at, now);
            earliest = min_ticks(earliest, left_at);
            if (round == MOST_RESPAWNS / 2)
                left_at = now - min_ticks(now - left_at, (left_at - earliest) / 2 + 1);
            brood->start[i] = round == MOST_RESPAWNS ? now : left_at;
            block_vary(block, COLUMN_ID)[i] = cell_at(&pool->columns, COLUMN_ID, row);
            block_vary(block, COLUMN_LINEAGE)[i] = cell_at(&pool->columns, COLUMN_LINEAGE, row);
            block_vary(block, COLUMN_RESPAWNS)[i].word = cell_at(&pool->columns, COLUMN_RESPAWNS, row).word + 1;
        }
        if (!pool->columns.array[COLUMN_LINEAGE]) block_fix(block, COLUMN_LINEAGE, 0);
        mote_brood_bear(&still, NULL);
        mote_brood_plan(&still, true);
        if (!overwrite_rows(job)) return;

        count = 0;
        for (size_t i = 0; i < block->count; i++) {
            if (!brood->alive[i]) continue;
            if (brood->ending[i].time >= now) {
                pool_revive(pool, brood->row[i]);
                mote_pool_start_trail(pool, brood->row[i]);
                job->sim->particles++;
            } else if (brood->ending[i].leaves) {
                brood->row[count++] = brood->row[i];
            } else if (emitter_tells(job->stream->emitter, MOTE_TRIGGER_DEATH)) {
                mote_tell(job, MOTE_TRIGGER_DEATH, brood->row[i], brood->ending[i].time);
            }
        }
    }
}

/* Clears the flags of the block's particles that end before `now`, and sets them in `ended`. Returns how many.
 */
FORCE_INLINE size_t expire_block(const mote_job *job, mote_rows rows, mote_ticks now,
                                 uint16_t ended[BLOCK_GROUPS])
{
    const mote_pool *pool = &job->stream->pool;
    int32_t high = ending_high(now, pool->epoch), *soonest = &pool->soonest[rows.first / BLOCK];
    if (*soonest > high) return 0;
    size_t count = job->sim->services.kernels->expire(rows, high, ending_low((mote_ending){now, false}),
                                                      pool->alive + rows.first / GROUP, ended, soonest);
    job->sim->particles -= count;
    return count;
}

static void expire_some(const mote_job *job, size_t first, size_t end, const void *now)
{
    const mote_pool *pool = &job->stream->pool;
    for (; first < end; first += BLOCK) {
        uint16_t ended[BLOCK_GROUPS];
        mote_rows rows = pool_rows(pool, first);
        if (!expire_block(job, rows, *(const mote_ticks *)now, ended)) continue;
        if (!emitter_tells(job->stream->emitter, MOTE_TRIGGER_DEATH)) continue;
        EACH_FLAG(i, ended, rows.count)
            mote_tell(job, MOTE_TRIGGER_DEATH, first + i, pool_ending(pool, first + i).time);
    }
}

static void expire_or_respawn(const mote_job *job, mote_ticks now)
{
    mote_pool *pool = &job->stream->pool;
    size_t leavers = 0;
    for (size_t first = 0; first < pool->held; first += BLOCK) {
        uint16_t ended[BLOCK_GROUPS];
        mote_rows rows = pool_rows(pool, first);
        size_t count = expire_block(job, rows, now, ended);
        pool->live -= count;
        if (count == 0) continue;
        if (leavers + count > BLOCK) {
            respawn_rows(job, leavers, now);
            leavers = 0;
        }
        EACH_FLAG(i, ended, rows.count) {
            mote_ending ending = pool_ending(pool, first + i);
            if (ending.leaves)
                job->brood->row[leavers++] = (uint32_t)(first + i);
            else if (emitter_tells(job->stream->emitter, MOTE_TRIGGER_DEATH))
                mote_tell(job, MOTE_TRIGGER_DEATH, first + i, ending.time);
        }
    }
    if (leavers) respawn_rows(job, leavers, now);
}

static void expire_due(const mote_job *job, mote_ticks now)
{
    mote_pool *pool = &job->stream->pool;
    if (job_respawns(job)) {
        expire_or_respawn(job, now);
        return;
    }
    size_t before = job->sim->particles;
    share_rows(job, 4 * PARTICLES_A_PART, expire_some, &now);
    pool->live -= before - job->sim->particles;
    if (pool->held <= BLOCK) pool->safe_until = ending_floor(pool->soonest[0], pool->epoch);
}

FORCE_INLINE void expire(const mote_job *job, mote_ticks now)
{
    if (job->stream->pool.live > 0 && now > job->stream->pool.safe_until) expire_due(job, now);
}

/* Notes where the particles were at one of the trail's marks. */
static void mark_trail(const mote_job *job, size_t first, size_t end, const void *context)
{
    const mote_pool *pool = &job->stream->pool;
    mote_ticks mark = *(const mote_ticks *)context;
    size_t column = (size_t)(mark % ((mote_ticks)pool->trail_columns / 3)) * 3;
    mote_box box;
    mote_motion motion =
        mote_stream_motion(job->stream, job->to, mark * job->stream->emitter->trail_interval, &box);
    for (; first < end; first += BLOCK) {
        mote_rows rows = pool_rows(pool, first);
        job->sim->services.kernels->move(rows, &motion, &job->sim->sample);
        for (size_t axis = 0; axis < 3; axis++)
            memcpy(pool_trail_column(pool, column + axis) + first, job->sim->sample.position[axis],
                   rows.count * sizeof(float));
    }
}

/* For each of the trail's marks after `before`. */
static void record_trail(const mote_job *job, mote_ticks before, mote_ticks now)
{
    mote_ticks interval = job->stream->emitter->trail_interval,
               places = (mote_ticks)job->stream->pool.trail_columns / 3, last = now / interval;
    for (mote_ticks mark = last - min_ticks(last - before / interval, places) + 1; mark <= last; mark++)
        share_rows(job, PARTICLES_A_PART, mark_trail, &mark);
}

/* For a stream that is integrated, the two times are in one step, or it coasts. */
FORCE_INLINE void advance(const mote_job *job, mote_ticks before, mote_ticks now)
{
    const mote_emitter *emitter = job->stream->emitter;
    mote_ticks step = job->step;
    pool_enter_epoch(&job->stream->pool, now);
    bool ends_first = stream_ends_first(job->stream);
    if (ends_first) expire(job, now);
    mote_emit(job, before, now);
    if (emitter->integrated) mote_step_stream(job, (now + step - 1) / step * step);
    if (emitter_tells(emitter, MOTE_TRIGGER_ALONG)) mote_tell_along(job, now);
    if (!ends_first || emitter->triggers || job_respawns(job)) expire(job, now);
    if (emitter->integrated && job_respawns(job)) mote_step_stream(job, (now + step - 1) / step * step);
    if (emitter->trail_interval) record_trail(job, before, now);
}

/* Anchors the block at `now`, lets `rule` change it unless that is NULL, and plans its ends afresh. */
static void revise_block(const mote_job *job, size_t first, mote_ticks now, mote_rule *rule, void *context,
                         float step)
{
    mote_brood *brood = job->brood;
    mote_brood_lift(job, first, now);
    if (rule) mote_brood_apply(job, rule, context, step);
    mote_brood_plan(job, false);
    overwrite_rows(job);
    for (size_t i = 0; i < brood->block.count; i++) {
        if (brood->alive[i]) continue;
        if (emitter_tells(job->stream->emitter, MOTE_TRIGGER_DEATH))
            mote_tell(job, MOTE_TRIGGER_DEATH, first + i, now);
        pool_kill(&job->stream->pool, first + i);
        job->sim->particles--;
    }
}

static void revise(const mote_job *job, mote_ticks now, mote_rule *rule, void *context, float step)
{
    mote_pool *pool = &job->stream->pool;
    if (pool->live == 0) return;
    mote_pool_compact(pool, &job->sim->services);
    for (size_t first = 0; first < pool->held; first += BLOCK)
        revise_block(job, first, now, rule, context, step);
}

static bool has_old_anchor(const mote_pool *pool)
{
    for (size_t row = 0; row < pool->held; row++)
        if (pool->columns.array[COLUMN_ANCHOR][row].number < (float)-to_seconds(REFRESH_TICKS) &&
            pool_is_alive(pool, row))
            return true;
    return false;
}

/* Returns the time that it has reached. */
static mote_ticks take_steps(const mote_job *job)
{
    const mote_emitter_def *def = &job->stream->emitter->def;
    mote_ticks step = job->step, last = job->end / step, reached = job->start;
    mote_ticks count = min_ticks(last - job->start / step, job->max_steps);
    for (mote_ticks number = last - count + 1; number <= last; number++) {
        advance(job, reached, number * step);
        reached = number * step;
        if (def->update) revise(job, reached, def->update, def->rule_context, (float)to_seconds(step));
    }
    return reached;
}

void mote_stream_update(const mote_job *job)
{
    mote_stream *stream = job->stream;
    const mote_emitter *emitter = stream->emitter;
    if ((stream->swarm.allowed || stream->swarm.births) && mote_swarm_update(job)) return;
    if (job->playing->displaced && emitter_is_fenced(emitter) && !stream_is_local(stream))
        revise(job, job->start, NULL, NULL, 0);

    mote_ticks reached = job->start, refresh_at = job->end - job->end % REFRESH_TICKS;
    bool refreshes = stream->long_lived && refresh_at > job->start;
    if (emitter_steps(emitter)) {
        reached = take_steps(job);
    } else if (refreshes) {
        advance(job, reached, refresh_at);
        reached = refresh_at;
    }
    if (refreshes && has_old_anchor(&stream->pool)) revise(job, reached, NULL, NULL, 0);
    if (reached < job->end) advance(job, reached, job->end);
}

void mote_stream_edit(const mote_job *job, mote_rule *rule, void *context)
{
    if (rule) mote_swarm_disband(job, job->end);
    job->stream->long_lived = true;
    revise(job, job->end, rule, context, 0);
}

void mote_stream_drop_particles(mote_stream *stream, mote_sim *sim)
{
    mote_swarm_release(&stream->swarm, sim);
    sim->particles -= stream->pool.live;
    mote_pool_release(&stream->pool, sim->services.recycler);
}
