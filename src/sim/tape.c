#include "sim/tape.h"

#include "effect/obstacles.h"
#include "sim/brood.h"
#include "sim/playing.h"
#include "sim/swarm.h"

/* No pool grows past one and a half times what it holds, and it holds little more than its limit. */
enum { LARGEST_CAPACITY = 2 * MOTE_MAX_PARTICLES };

static void tape_flag(mote_tape *tape, bool *flag)
{
    uint8_t byte = *flag;
    TAPE(tape, byte);
    *flag = byte != 0;
}

static void tape_ticks(mote_tape *tape, mote_ticks *ticks, mote_ticks most)
{
    TAPE(tape, *ticks);
    tape_expect(tape, *ticks >= 0 && *ticks <= most);
}

static void tape_amount(mote_tape *tape, double *amount, double most)
{
    TAPE(tape, *amount);
    tape_expect(tape, *amount >= 0 && *amount <= most);
}

/* A shift of origin may take a place past the limit for new ones, though not far. */
static void tape_place(mote_tape *tape, mote_dvec3 *place)
{
    TAPE(tape, *place);
    tape_expect(tape, dvec_within_limit((mote_dvec3){place->x / 4, place->y / 4, place->z / 4}));
}

static void tape_transform(mote_tape *tape, mote_transform *transform)
{
    tape_place(tape, &transform->position);
    TAPE(tape, transform->rotation);
    TAPE(tape, transform->scale);
    tape_expect(tape, fabsf(quat_dot(transform->rotation, transform->rotation) - 1) < 0.01f &&
                          transform->scale > 0 && transform->scale <= LARGEST_SCALE);
}

static void tape_schedule(mote_tape *tape, mote_schedule *schedule)
{
    const mote_emitter *emitter = schedule->emitter;
    tape_ticks(tape, &schedule->first_start, 2 * LAST_TICK);
    tape_ticks(tape, &schedule->cycle_start, 2 * LAST_TICK);
    schedule->next_burst = tape_count(tape, schedule->next_burst, emitter->burst_count);
    TAPE(tape, schedule->burst_made);
    tape_expect(tape, schedule->next_burst == emitter->burst_count ||
                          schedule->burst_made < emitter->bursts[schedule->next_burst].count);
    tape_amount(tape, &schedule->base, 1e15);
    tape_amount(tape, &schedule->rate, MOTE_MAX_VALUE);
    tape_amount(tape, &schedule->phase, 1);
    TAPE(tape, schedule->made);
    TAPE(tape, schedule->next_id);
    tape_expect(tape, schedule->rate == 0 || emitter->def.rate > 0);
}

static void tape_cohort(mote_tape *tape, mote_cohort *cohort, mote_ticks now)
{
    tape_schedule(tape, &cohort->schedule);
    tape_ticks(tape, &cohort->first, now);
    cohort->count = (uint32_t)tape_count(tape, cohort->count, MOTE_MAX_PARTICLES);
    tape_flag(tape, &cohort->at_once);
    tape_flag(tape, &cohort->travels);
    float *const scales[] = {&cohort->speed_scale, &cohort->life_scale, &cohort->detail};
    for (size_t i = 0; i < COUNT_OF(scales); i++) {
        TAPE(tape, *scales[i]);
        tape_expect(tape, *scales[i] >= 0 && *scales[i] <= LARGEST_SCALE);
    }
    tape_ticks(tape, &cohort->start, cohort->first);
    tape_ticks(tape, &cohort->end, now);
    tape_transform(tape, &cohort->from);
    tape_transform(tape, &cohort->to);
    tape_expect(tape, cohort->count > 0 && cohort->start < cohort->end);
}

static bool tape_swarm(mote_tape *tape, mote_stream *stream, mote_ticks now, mote_sim *sim)
{
    mote_swarm *swarm = &stream->swarm;
    uint32_t count = (uint32_t)tape_count(tape, swarm->cohort_count, MOST_COHORTS);
    if (count == 0) return !tape->bad;
    if (!tape_expect(tape, !stream->pool.live && !mote_emitter_obstacle(stream->emitter)) ||
        !mote_swarm_reserve(swarm, count, sim))
        return false;
    for (uint32_t i = 0; i < count && !tape->bad; i++) {
        if (tape->in)
            swarm->cohorts[swarm->cohort_count++] = (mote_cohort){.schedule.emitter = stream->emitter};
        tape_cohort(tape, &swarm->cohorts[i], now);
        if (!tape->in || tape->bad) continue;
        swarm->births += swarm->cohorts[i].count;
        sim->swarming += swarm->cohorts[i].count;
        tape_expect(tape, swarm->births <= MOTE_MAX_PARTICLES);
    }
    return !tape->bad;
}

static void tape_cells(mote_tape *tape, mote_cell *cells, size_t count, bool floats)
{
    tape_bytes(tape, cells, count * sizeof *cells);
    if (!tape->in) return;
    bool numbers = true;
    for (size_t i = 0; floats && i < count; i++) numbers &= !isnan(cells[i].number);
    tape_expect(tape, numbers);
}

static void tape_column(mote_tape *tape, mote_cell *cells, size_t held, bool floats)
{
    tape_cells(tape, cells, held, floats);
    for (size_t row = held; tape->in && row < round_up(held, GROUP); row++) cells[row] = cells[held - 1];
}

/* Counts the living, and finds the soonest end and the latest step among them. */
static void survey_pool(mote_tape *tape, mote_pool *pool)
{
    if (pool->held % GROUP) pool->alive[pool->held / GROUP] &= (uint16_t)((1u << pool->held % GROUP) - 1);
    pool->safe_until = NEVER;
    EACH_FLAG(row, pool->alive, pool->held) {
        pool->safe_until = min_ticks(pool->safe_until, pool_ending(pool, row).time);
        pool->latest_step = max_float(pool->latest_step, cell_at(&pool->columns, COLUMN_STEPPED, row).number);
        pool->live++;
    }
    tape_expect(tape, pool->safe_until >= 0);
}

/* Holes and capacity are kept too. They settle which particles share a block, and so the order of events. */
static bool tape_pool(mote_tape *tape, mote_pool *pool, const mote_emitter *emitter, mote_sim *sim)
{
    tape_place(tape, &pool->origin);
    tape_ticks(tape, &pool->epoch, LAST_TICK);
    size_t capacity = tape_count(tape, pool->capacity, LARGEST_CAPACITY),
           held = tape_count(tape, pool->held, capacity);
    if (capacity == 0) return !tape->bad;
    uint64_t stored = pool->stored, required = mote_required_columns(emitter);
    TAPE(tape, stored);
    tape_flag(tape, &pool->oblong);
    size_t column_count = tape_count(tape, COLUMN_COUNT, COLUMN_COUNT);
    size_t trail_columns = tape_count(tape, pool->trail_columns, SIZE_MAX);
    for (size_t column = 0; column < column_count; column++) {
        bool unused = stored >> column & 1 || (column == COLUMN_HEIGHT && !pool->oblong);
        if (!unused) tape_cells(tape, &pool->columns.uniform[column], 1, column < COLUMN_ID);
    }
    if (!tape_expect(tape, capacity % GROUP == 0 && stored >> column_count == 0 &&
                               (stored & required) == required && trail_columns == pool->trail_columns &&
                               (pool->oblong || !(stored >> COLUMN_HEIGHT & 1))))
        return false;
    if (tape->in && !mote_pool_lay_out(pool, stored, capacity, &sim->services)) return false;
    pool->held = held;
    for (; stored; stored &= stored - 1)
        tape_column(tape, pool->columns.array[lowest_bit(stored)], held, lowest_bit(stored) < COLUMN_ID);
    for (size_t i = 0; i < trail_columns; i++) tape_cells(tape, pool_trail_column(pool, i), held, true);
    tape_bytes(tape, pool->alive, round_up(held, GROUP) / GROUP * sizeof *pool->alive);
    if (tape->in) {
        pool_share_height(pool);
        survey_pool(tape, pool);
        sim->particles += pool->live;
    }
    return !tape->bad;
}

bool mote_tape_playing(mote_tape *tape, mote_playing *playing, mote_sim *sim)
{
    tape_ticks(tape, &playing->now, LAST_TICK);
    tape_ticks(tape, &playing->played_at, LAST_TICK);
    tape_ticks(tape, &playing->owed, TICKS_PER_SECOND);
    tape_transform(tape, &playing->transform);
    tape_transform(tape, &playing->target);
    bool *const flags[] = {&playing->travels, &playing->displaced, &playing->keep,  &playing->stopped,
                           &playing->paused,  &playing->essential, &playing->dozing};
    for (size_t i = 0; i < COUNT_OF(flags); i++) tape_flag(tape, flags[i]);
    tape_amount(tape, &playing->time_scale, FASTEST_TIME);
    TAPE(tape, playing->detail);
    TAPE(tape, playing->velocity);
    tape_expect(tape, !isnan(playing->velocity.x + playing->velocity.y + playing->velocity.z));
    TAPE(tape, playing->priority);
    TAPE(tape, playing->user);
    tape_expect(tape,
                playing->priority >= 2 * (int64_t)INT32_MIN && playing->priority <= 2 * (int64_t)INT32_MAX);
    for (size_t i = 0, count = tape_count(tape, PROPERTY_COUNT, PROPERTY_COUNT); i < count; i++) {
        TAPE(tape, playing->scales[i]);
        tape_expect(tape, playing->scales[i] >= 0 && playing->scales[i] <= LARGEST_SCALE);
    }
    size_t parameter_count = playing->effect->parameter_count;
    tape_expect(tape, tape_count(tape, parameter_count, SIZE_MAX) == parameter_count);
    tape_expect(tape, tape_count(tape, playing->stream_count, SIZE_MAX) == playing->stream_count);
    tape_bytes(tape, playing->parameters, parameter_count * sizeof *playing->parameters);
    if (tape->bad) return false;
    if (tape->in) mote_playing_rescale(playing);

    for (mote_stream *stream = playing->streams; stream < playing->streams + playing->stream_count; stream++) {
        tape_flag(tape, &stream->long_lived);
        TAPE(tape, stream->ordered);
        tape_amount(tape, &stream->stride_left, 1);
        tape_place(tape, &stream->weather_centre);
        tape_schedule(tape, &stream->schedule);
        if (!tape_pool(tape, &stream->pool, stream->emitter, sim) ||
            !tape_swarm(tape, stream, playing->now, sim))
            return false;
        mote_ticks into_epoch = playing->now - stream->pool.epoch;
        if (!tape_expect(tape,
                         stream->pool.epoch % EPOCH_TICKS == 0 && into_epoch >= 0 && into_epoch < EPOCH_TICKS))
            return false;
    }
    return true;
}
