#include "sim/swarm.h"

#include "sim/births.h"

/* Past a few hundred cohorts, each must stand for more particles than it costs to draw. */
enum { FEW_COHORTS = 256, BIRTHS_WORTH_A_COHORT = 16 };

bool mote_swarm_reserve(mote_swarm *swarm, uint32_t cohorts, mote_sim *sim)
{
    if (cohorts <= swarm->capacity) return true;
    uint32_t capacity = 4;
    while (capacity < cohorts) capacity *= 2;
    mote_cohort *moved =
        mote_recycler_take(sim->services.recycler, capacity * sizeof *moved, &sim->services.error);
    if (!moved) {
        sim->starved = true;
        return false;
    }
    if (swarm->cohort_count) memcpy(moved, swarm->cohorts, swarm->cohort_count * sizeof *moved);
    mote_recycler_keep(sim->services.recycler, swarm->cohorts, swarm->capacity * sizeof *moved);
    swarm->cohorts = moved;
    swarm->capacity = capacity;
    return true;
}

void mote_swarm_release(mote_swarm *swarm, mote_sim *sim)
{
    if (!swarm->cohorts) return;
    sim->swarming -= swarm->births;
    mote_recycler_keep(sim->services.recycler, swarm->cohorts, swarm->capacity * sizeof(mote_cohort));
    *swarm = (mote_swarm){.allowed = swarm->allowed};
}

void mote_swarm_shift(mote_swarm *swarm, mote_dvec3 offset)
{
    for (uint32_t i = 0; i < swarm->cohort_count; i++) {
        mote_cohort *cohort = &swarm->cohorts[i];
        cohort->from.position = dvec_sub(cohort->from.position, offset);
        cohort->to.position = dvec_sub(cohort->to.position, offset);
    }
}

/* ---- Ends ---- */

/* Its births before this are all dead at `now`. The margin covers a lifetime that was rounded up to a float. */
static mote_ticks earliest_living(const mote_cohort *cohort, mote_ticks now)
{
    mote_range lifetime = cohort_lifetime(cohort);
    return ticks_before(now, lifetime.max * (lifetime.min == lifetime.max ? 1 : 1 + 1e-6));
}

/* Puts the schedule just before its next birth, if that is due before `until`. */
static bool find_next(mote_schedule *schedule, mote_ticks until, mote_ticks *time)
{
    mote_schedule ahead = *schedule;
    bool found = mote_schedule_take(&ahead, until, time, 1) == 1;
    mote_schedule_skip(schedule, found ? *time : until);
    return found;
}

static void expire(mote_swarm *swarm, mote_ticks now)
{
    uint32_t kept = 0;
    swarm->births = 0;
    for (uint32_t i = 0; i < swarm->cohort_count; i++) {
        mote_cohort *cohort = &swarm->cohorts[i];
        mote_ticks earliest = earliest_living(cohort, now);
        if (cohort->first < earliest) {
            uint64_t dead = mote_schedule_skip(&cohort->schedule, earliest);
            if (dead >= cohort->count || !find_next(&cohort->schedule, now, &cohort->first)) continue;
            cohort->count -= (uint32_t)dead;
        }
        swarm->births += cohort->count;
        if (kept++ != i) swarm->cohorts[kept - 1] = *cohort;
    }
    swarm->cohort_count = kept;
}

/* ---- Births ---- */

static mote_ticks next_burst(const mote_schedule *schedule)
{
    const mote_emitter *emitter = schedule->emitter;
    return schedule->next_burst < emitter->burst_count
               ? schedule->cycle_start + emitter->bursts[schedule->next_burst].time
               : NEVER;
}

/* When the formula for its births stops holding. */
static mote_ticks cohort_limit(const mote_cohort *cohort)
{
    const mote_schedule *schedule = &cohort->schedule;
    if (cohort->at_once) return cohort->first + 1;
    const mote_pace *piece = pace_at(schedule, cohort->first);
    mote_ticks span =
        piece ? min_ticks(to_ticks(piece[1].start), schedule->emitter->duration) : schedule->emitter->duration;
    mote_ticks limit = min_ticks(min_ticks(next_burst(schedule), ticks_after(schedule->cycle_start, span)),
                                 cohort->first + COHORT_SECONDS * TICKS_PER_SECOND);
    return limit > cohort->first ? limit : cohort->first + 1;
}

static bool continues(const mote_cohort *last, const mote_cohort *next)
{
    const mote_schedule *before = &last->schedule, *after = &next->schedule;
    return !last->travels && !next->travels && !next->at_once && next->first < cohort_limit(last) &&
           before->next_id + last->count == after->next_id && before->made + last->count == after->made &&
           before->cycle_start == after->cycle_start && before->base == after->base &&
           before->rate == after->rate && before->phase == after->phase &&
           last->speed_scale == next->speed_scale && last->life_scale == next->life_scale &&
           last->detail == next->detail && same_transform(&last->to, &next->to);
}

static bool is_too_scattered(const mote_swarm *swarm)
{
    return swarm->cohort_count >= MOST_COHORTS ||
           (swarm->cohort_count >= FEW_COHORTS && swarm->cohort_count > swarm->births / BIRTHS_WORTH_A_COHORT);
}

/* Takes the births from `next->first` on that one cohort can hold. False if there is no room for any. */
static bool enlist(const mote_job *job, const mote_cohort *next)
{
    mote_stream *stream = job->stream;
    mote_swarm *swarm = &stream->swarm;
    uint32_t most = stream->emitter->def.max_particles, room = most > swarm->births ? most - swarm->births : 0;
    if (room == 0) return false;
    if (swarm->cohort_count == 0 || !continues(&swarm->cohorts[swarm->cohort_count - 1], next)) {
        if (!mote_swarm_reserve(swarm, swarm->cohort_count + 1, job->sim)) return false;
        swarm->cohorts[swarm->cohort_count++] = *next;
    }
    mote_cohort *last = &swarm->cohorts[swarm->cohort_count - 1];
    uint64_t due = mote_schedule_skip(&stream->schedule, min_ticks(cohort_limit(last), job->end));
    uint32_t taken = due < room ? (uint32_t)due : room;
    last->count += taken;
    swarm->births += taken;
    job->sim->swarming += taken;
    job->sim->dropped += due - taken;
    return true;
}

static void emit(const mote_job *job)
{
    mote_stream *stream = job->stream;
    mote_schedule *schedule = &stream->schedule;
    mote_cohort next = {.schedule = *schedule,
                        .travels = job->from != job->to,
                        .speed_scale = stream->scales[MOTE_PROPERTY_SPEED],
                        .life_scale = stream->scales[MOTE_PROPERTY_LIFETIME],
                        .detail = job->playing->detail,
                        .start = job->start,
                        .end = job->end,
                        .from = *job->from,
                        .to = *job->to};
    mote_ticks earliest = next.detail > 0 ? earliest_living(&next, job->end) : job->end;
    if (earliest > job->start) mote_schedule_skip(schedule, earliest);
    while (find_next(schedule, job->end, &next.first)) {
        next.schedule = *schedule;
        next.at_once = next_burst(schedule) == next.first;
        if (is_too_scattered(&stream->swarm)) {
            mote_swarm_disband(job, job->end);
            mote_emit(job, next.first, job->end);
            return;
        }
        if (!enlist(job, &next)) job->sim->dropped += mote_schedule_skip(schedule, job->end);
    }
}

bool mote_swarm_update(const mote_job *job)
{
    mote_stream *stream = job->stream;
    /* Where a particle has been then decides whether it is alive, and no formula knows that. */
    bool fence_moves = emitter_is_fenced(stream->emitter) && !stream_is_local(stream) &&
                       (job->from != job->to || (job->playing->displaced && stream->swarm.births));
    if (!stream->swarm.allowed || stream->pool.live || stream->ordered || fence_moves) {
        mote_swarm_disband(job, job->start);
        return false;
    }
    pool_enter_epoch(&stream->pool, job->end);
    uint32_t before = stream->swarm.births;
    expire(&stream->swarm, job->end);
    job->sim->swarming -= before - stream->swarm.births;
    if (!job->playing->stopped) emit(job);
    return true;
}

/* ---- Swapping effects ---- */

static bool same_births(const mote_emitter *a, const mote_emitter *b)
{
    if (a->def.rate != b->def.rate || a->duration != b->duration || a->loops != b->loops ||
        a->burst_count != b->burst_count || a->pacing.count != b->pacing.count)
        return false;
    for (size_t i = 0; i < a->burst_count; i++)
        if (a->bursts[i].time != b->bursts[i].time || a->bursts[i].count != b->bursts[i].count) return false;
    for (size_t i = 0; i < a->pacing.count; i++)
        if (a->pacing.pieces[i].start != b->pacing.pieces[i].start ||
            a->pacing.pieces[i].value != b->pacing.pieces[i].value)
            return false;
    return true;
}

void mote_swarm_bequeath(const mote_job *job, mote_stream *heir)
{
    mote_stream *forebear = job->stream;
    if (!forebear->swarm.births) return;
    if (!heir->swarm.allowed || !same_births(heir->emitter, forebear->emitter)) {
        mote_swarm_disband(job, job->playing->now);
        return;
    }
    heir->swarm = forebear->swarm;
    heir->swarm.allowed = true;
    forebear->swarm = (mote_swarm){0};
    for (uint32_t i = 0; i < heir->swarm.cohort_count; i++)
        heir->swarm.cohorts[i].schedule.emitter = heir->emitter;
}
