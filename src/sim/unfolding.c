/* Giving birth to a swarm's particles after all, for whatever needs them one by one. */
#include "sim/swarm.h"

#include "sim/brood.h"

/* Adds its living to the job's stream, until that has `most`. Those that do not fit are counted in `left_out`.
 */
static bool unfold_cohort(mote_job job, const mote_cohort *cohort, mote_ticks now, size_t most,
                          size_t *left_out)
{
    mote_brood *brood = job.brood;
    mote_pool *pool = &job.stream->pool;
    mote_schedule schedule = cohort->schedule;
    job.from = cohort->travels ? &cohort->from : &cohort->to;
    job.to = &cohort->to;
    job.start = cohort->start;
    job.end = cohort->end;
    job.stream->scales[MOTE_PROPERTY_SPEED] = cohort->speed_scale;
    job.stream->scales[MOTE_PROPERTY_LIFETIME] = cohort->life_scale;
    for (size_t done = 0; done < cohort->count; done += BLOCK) {
        uint32_t first_id = schedule.next_id;
        size_t count = mote_schedule_take(&schedule, now, brood->start, min_size(cohort->count - done, BLOCK));
        mote_brood_number(brood, first_id, count);
        mote_brood_thin(&job, cohort->detail, 0);
        if (brood->block.count == 0) continue;
        mote_brood_bear(&job, NULL);
        mote_brood_plan(&job, true);
        brood_announce(&job);
        for (size_t i = 0; i < brood->block.count; i++)
            if (brood->ending[i].time < now) brood->alive[i] = false;
        mote_brood_sift(brood);
        size_t fitting = min_size(brood->block.count, most - pool->live);
        *left_out += brood->block.count - fitting;
        brood->block.count = fitting;
        if (fitting && !mote_pool_append(pool, &brood->block, job.stream->swarm.births, &job.sim->services))
            return false;
    }
    return true;
}

static bool unfold(const mote_job *job, mote_ticks now, size_t most, size_t *left_out)
{
    mote_stream *stream = job->stream;
    float scales[PROPERTY_COUNT];
    memcpy(scales, stream->scales, sizeof scales);
    bool whole = true;
    for (uint32_t i = 0; whole && i < stream->swarm.cohort_count; i++)
        whole = unfold_cohort(*job, &stream->swarm.cohorts[i], now, most, left_out);
    memcpy(stream->scales, scales, sizeof scales);
    return whole;
}

void mote_swarm_disband(const mote_job *job, mote_ticks now)
{
    mote_sim *sim = job->sim;
    if (job->stream->swarm.cohort_count == 0) return;
    size_t left_out = 0;
    if (!unfold(job, now, sim->max_particles - min_size(sim->particles, sim->max_particles), &left_out))
        sim->starved = true;
    sim->particles += job->stream->pool.live;
    sim->dropped += left_out;
    mote_swarm_release(&job->stream->swarm, sim);
}

bool mote_swarm_unfold(mote_sim *sim, const mote_playing *playing, const mote_stream *stream, mote_stream *twin)
{
    size_t left_out = 0;
    *twin = *stream;
    twin->pool = (mote_pool){.origin = stream->pool.origin, .epoch = stream->pool.epoch};
    bool whole = unfold(&(mote_job){.sim = sim, .playing = playing, .stream = twin, .brood = &sim->brood},
                        playing->now, SIZE_MAX, &left_out);
    twin->swarm = (mote_swarm){0};
    return whole;
}
