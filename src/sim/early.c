#include "sim/early.h"

#include "sim/brood.h"
#include "sim/room.h"

#define EARLIEST_MAKING (2 * TICKS_PER_SECOND)

static bool is_predictable(const mote_job *job)
{
    const mote_stream *stream = job->stream;
    const mote_emitter *emitter = stream->emitter;
    return (!job->playing->displaced || stream_is_local(stream)) && job->from == job->to &&
           !emitter->def.bounds.follow_camera && !emitter_steps(emitter) && !emitter->def.spawn &&
           !emitter->triggers && !emitter_is_fenced(emitter) && !stream->pool.trail_columns && !stream->ordered;
}

/* Adds to the `count` births in the brood's `start`s those that follow them, and makes them all unborn. */
static void make_early(const mote_job *job, size_t count, mote_ticks now)
{
    mote_stream *stream = job->stream;
    mote_block *block = &job->brood->block;
    mote_schedule later = stream->schedule;
    size_t all =
        count + mote_schedule_take(&later, now + EARLIEST_MAKING, job->brood->start + count, GROUP - count);
    if (all == count) return;
    mote_brood_number(job->brood, stream->schedule.next_id - (uint32_t)count, all);
    mote_brood_bear(job, NULL);
    mote_brood_plan(job, true);
    brood_announce(job);
    if (mote_pool_append(&stream->pool, block, expected_count(job), &job->sim->services))
        mote_pool_hold_back(&stream->pool, all);
    else
        job->sim->starved = true;
}

bool mote_let_out(const mote_job *job, size_t count, mote_ticks now)
{
    mote_pool *pool = &job->stream->pool;
    if (count > GROUP / 2 || job->playing->detail < 1 || room_in_emitter(job) < count ||
        room_in_world(job->sim) < count)
        return false;
    uint32_t first_id = job->stream->schedule.next_id - (uint32_t)count;
    if (pool->unborn < count || pool->unborn_id != first_id || job->stream->ordered) {
        pool->unborn = 0;
        if (is_predictable(job)) make_early(job, count, now);
        if (pool->unborn == 0) return false;
    }
    int32_t soonest = INT32_MAX;
    for (size_t row = pool->held; row < pool->held + count; row++) {
        int32_t high = (int32_t)pool->columns.array[COLUMN_END_HIGH][row].word;
        if (high < soonest) soonest = high;
    }
    if (soonest <= ending_high(now, pool->epoch)) return false;
    for (size_t i = 0; i < count; i++) {
        if (soonest < pool->soonest[pool->held / BLOCK]) pool->soonest[pool->held / BLOCK] = soonest;
        pool_revive(pool, pool->held++);
    }
    pool->safe_until = min_ticks(pool->safe_until, ending_floor(soonest, pool->epoch));
    pool->unborn -= count;
    pool->unborn_id = first_id + (uint32_t)count;
    job->sim->particles += count;
    return true;
}
