#include "sim/births.h"

#include "base/random.h"
#include "sim/brood.h"
#include "sim/early.h"
#include "sim/hands.h"
#include "sim/happenings.h"
#include "sim/room.h"

#define LONGEST_ORDINARY_FRAME 1.0 /* seconds */

/* ---- One block ---- */

static void plan_newborn(const mote_job *job)
{
    /* The bounds are already where the instance is going, so a birth on the way may be outside through no fault
     * of its own. */
    mote_brood_plan(job, job->from == job->to);
}

/* Puts the brood, which has been borne and planned, into the pool. Those that are dead by `now` are left out,
 * unless their ends have consequences. Returns how many joined. */
static size_t settle(const mote_job *job, mote_ticks now)
{
    mote_sim *sim = job->sim;
    mote_pool *pool = &job->stream->pool;
    const mote_emitter *emitter = job->stream->emitter;
    mote_brood *brood = job->brood;
    mote_block *block = &brood->block;
    brood_announce(job);
    bool may_respawn = job_respawns(job), is_doomed[BLOCK];
    size_t planned = block->count, living = 0, doomed = 0;
    for (size_t i = 0; i < planned; i++) {
        is_doomed[i] = brood->ending[i].time < now && !(may_respawn && brood->ending[i].leaves);
        if (is_doomed[i] && !emitter->triggers) brood->alive[i] = false;
        if (sim->doomed + doomed >= most_doomed(job)) is_doomed[i] = false;
        living += brood->alive[i] && !is_doomed[i];
        doomed += brood->alive[i] && is_doomed[i];
    }
    size_t refused = living - mote_make_room(job, living);
    sim->dropped += refused;
    for (size_t i = planned; i > 0 && refused > 0; i--) {
        if (!brood->alive[i - 1] || is_doomed[i - 1]) continue;
        brood->alive[i - 1] = false;
        refused--;
    }
    mote_brood_sift(brood);
    if (block->count && !mote_pool_append(pool, block, expected_count(job), &sim->services)) {
        sim->starved = true;
        sim->dropped += block->count;
        return 0;
    }
    sim->particles += block->count;
    sim->doomed += doomed;
    for (size_t i = 0; i < block->count && emitter_tells(emitter, MOTE_TRIGGER_BIRTH); i++)
        mote_tell(job, MOTE_TRIGGER_BIRTH, pool->held - block->count + i, brood->start[i]);
    return block->count;
}

/* Numbers `count` births, which have just been counted in the schedule's next id or in the stream's `ordered`.
 */
static void number_births(const mote_job *job, size_t count)
{
    const mote_stream *stream = job->stream;
    mote_brood_number(job->brood, stream->schedule.next_id + stream->ordered - (uint32_t)count, count);
}

/* For births that fill no order. */
static void bear_own(const mote_job *job)
{
    mote_block *block = &job->brood->block;
    const mote_cell *ids = block->storage[COLUMN_ID];
    for (size_t i = 0; i < block->count && job->stream->ordered; i++)
        block_vary(block, COLUMN_LINEAGE)[i].word = ids[i].word ^ (ids[i].word - job->stream->ordered);
    mote_brood_bear(job, NULL);
}

/* Bears and plans the numbered births, but for those that distance thins out. */
static void prepare(const mote_job *job)
{
    mote_brood_thin(job, job->playing->detail, job->stream->ordered);
    if (job->brood->block.count == 0) return;
    bear_own(job);
    plan_newborn(job);
}

/* At the first `count` of the brood's `start`s. */
static void give_birth(const mote_job *job, size_t count, mote_ticks now)
{
    number_births(job, count);
    prepare(job);
    if (job->brood->block.count) settle(job, now);
}

/* ---- Many blocks at once ---- */

typedef struct litter {
    const mote_job *job;
    size_t broods, parts;
} litter;

static void prepare_part(mote_sim *hand, size_t part, void *context)
{
    const litter *all = context;
    mote_job job = *all->job;
    job.sim = hand;
    for (size_t i = part; i < all->broods; i += all->parts) {
        job.brood = mote_brood_at(all->job->sim, i);
        prepare(&job);
    }
}

/* The job's brood has a full block of `start`s. Takes as many more as there are broods for, prepares them side
 * by side, and settles them in turn. Adds them to `attempts`, and returns whether more may be due. */
static bool give_many_births(const mote_job *job, mote_ticks now, size_t *attempts)
{
    mote_sim *sim = job->sim;
    mote_job one = *job;
    size_t counts[MOST_BROODS] = {BLOCK}, broods = 1;
    number_births(job, BLOCK);
    for (; broods < mote_brood_count(sim) && counts[broods - 1] == BLOCK; broods++) {
        one.brood = mote_brood_at(sim, broods);
        counts[broods] = mote_schedule_take(&job->stream->schedule, now, one.brood->start, BLOCK);
        number_births(&one, counts[broods]);
    }
    litter all = {job, broods, crew_parts(sim->services.crew, broods, 2)};
    mote_sim_share(sim, all.parts, prepare_part, &all);
    for (size_t i = 0; i < broods; i++) {
        one.brood = mote_brood_at(sim, i);
        if (!may_try(job, *attempts))
            sim->dropped += counts[i];
        else if (one.brood->block.count)
            settle(&one, now);
        *attempts += counts[i];
    }
    return counts[broods - 1] == BLOCK;
}

/* ---- The ways ---- */

/* Births before this would be dead by `now`. Where their lives have consequences, they are still made after any
 * ordinary frame, however short those lives are. */
static mote_ticks earliest_birth(const mote_job *job, mote_ticks now)
{
    const mote_emitter *emitter = job->stream->emitter;
    mote_ticks earliest = now - min_ticks(playing_look_back(job->playing, emitter->look_back), now);
    return emitter->triggers ? ticks_before(earliest, LONGEST_ORDINARY_FRAME) : earliest;
}

static void emit_by_time(const mote_job *job, mote_ticks before, mote_ticks now)
{
    mote_schedule *schedule = &job->stream->schedule;
    mote_ticks earliest = job->playing->detail > 0 ? earliest_birth(job, now) : now;
    if (earliest > before) mote_schedule_skip(schedule, earliest);
    for (size_t attempts = 0; may_try(job, attempts);) {
        size_t count = mote_schedule_take(schedule, now, job->brood->start, BLOCK);
        if (count > 0 && count < BLOCK && !mote_let_out(job, count, now)) give_birth(job, count, now);
        if (count < BLOCK || !give_many_births(job, now, &attempts)) return;
    }
    job->sim->dropped += mote_schedule_skip(schedule, now);
}

static void emit_by_distance(const mote_job *job, mote_ticks start, mote_ticks now)
{
    mote_stream *stream = job->stream;
    const mote_playing *playing = job->playing;
    mote_ticks end = now, earliest = earliest_birth(job, now);
    mote_schedule_clip(&stream->schedule, &start, &end);
    if (start < earliest) start = earliest;
    mote_vec3 from = frame_from(&playing->transform, stream->position, playing->target.position).position;
    mote_vec3 to = frame_from(&playing->target, stream->position, playing->target.position).position;
    double per_tick = stream->emitter->def.rate_over_distance * stream->scales[MOTE_PROPERTY_RATE] *
                      vec_length(vec_sub(to, from)) / playing->target.scale / (double)(job->end - job->start);
    if (!(per_tick > 0) || start >= end) return;

    double first = stream->stride_left, strides = fmin(per_tick * (double)(end - start), 1e15);
    uint64_t due = strides > first ? (uint64_t)ceil(strides - first) : 0, made = 0;
    stream->stride_left = fmin(fmax(first + (double)due - strides, 0), 1);
    while (made < due && may_try(job, (size_t)made)) {
        size_t count = due - made < BLOCK ? (size_t)(due - made) : BLOCK;
        for (size_t i = 0; i < count; i++)
            job->brood->start[i] = start + (mote_ticks)((first + (double)made++) / per_tick);
        stream->schedule.next_id += (uint32_t)count;
        give_birth(job, count, now);
    }
    job->sim->dropped += due - made;
}

/* The brood's `row` holds each birth's order, and its lineage column the number that its values come from. */
static void fill_orders(const mote_job *job, size_t count, mote_ticks now)
{
    mote_block *block = &job->brood->block;
    job->stream->ordered += (uint32_t)count;
    number_births(job, count);
    mote_cell *lineage = block_vary(block, COLUMN_LINEAGE);
    for (size_t i = 0; i < count; i++) lineage[i].word ^= block->storage[COLUMN_ID][i].word;
    mote_brood_bear(job, job->sim->orders.data);
    plan_newborn(job);
    settle(job, now);
}

static void emit_by_order(const mote_job *job, mote_ticks now)
{
    mote_sim *sim = job->sim;
    mote_brood *brood = job->brood;
    size_t count = 0, attempts = 0, own_index = (size_t)(job->stream - job->playing->streams);
    mote_ticks earliest = earliest_birth(job, now);
    /* Filling orders may place more, and so move them all. */
    for (size_t i = 0; i < sim->orders.size / sizeof(mote_order); i++) {
        mote_order *placed = (mote_order *)sim->orders.data + i, order = *placed;
        /* A collision in the current step may lie beyond the update's end. No order outlasts the update. */
        if (order.stream != own_index || (order.time >= now && now < job->end)) continue;
        placed->count = 0;
        for (uint32_t number = 0; number < order.count && order.time >= earliest; number++) {
            if (!may_try(job, attempts++)) {
                sim->dropped += order.count - number;
                break;
            }
            brood->start[count] = order.time;
            brood->row[count] = (uint32_t)i;
            brood->block.storage[COLUMN_LINEAGE][count++].word = hash_pair(order.seed, number);
            if (count < BLOCK) continue;
            fill_orders(job, count, now);
            count = 0;
        }
    }
    if (count) fill_orders(job, count, now);
}

void mote_emit(const mote_job *job, mote_ticks before, mote_ticks now)
{
    const mote_stream *stream = job->stream;
    job->sim->doomed = mote_count_doomed(job, now);
    if (now > before && !job->playing->stopped) {
        if (now > stream->schedule.quiet_until) emit_by_time(job, before, now);
        if (job->playing->travels && stream->emitter->def.rate_over_distance > 0)
            emit_by_distance(job, before, now);
    }
    if (stream->emitter->generation > 0) emit_by_order(job, now);
}

size_t mote_emit_now(const mote_job *job, size_t count, mote_rule *rule, void *context)
{
    size_t added = 0, left = count;
    job->sim->doomed = 0;
    while (left > 0 && may_try(job, count - left)) {
        size_t some = min_size(left, BLOCK);
        for (size_t i = 0; i < some; i++) job->brood->start[i] = job->end;
        job->stream->schedule.next_id += (uint32_t)some;
        number_births(job, some);
        bear_own(job);
        if (rule) mote_brood_apply(job, rule, context, 0);
        plan_newborn(job);
        added += settle(job, job->end);
        left -= some;
    }
    job->sim->dropped += left;
    return added;
}
