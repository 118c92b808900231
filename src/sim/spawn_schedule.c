/* Computes spawn times from rates, bursts and loops. */
#include "sim/spawn_schedule.h"

#include "sim/uneven_births.h"

static mote_ticks cycle_end(const mote_schedule *schedule)
{
    return ticks_after(schedule->cycle_start, schedule->compiled->duration);
}

/* The frames count from before the delay. A birth that is due within a loop does not wait past its end. */
static mote_ticks wait_for_frame(const mote_compiled_emitter *compiled, double seconds)
{
    const mote_emitter_def *def = &compiled->def;
    if (to_ticks(seconds) >= to_ticks(def->duration)) return NEVER;
    return min_ticks(to_ticks(fmax(next_frame(def->delay + seconds, def->spawn_fps) - def->delay, 0)),
                     compiled->duration - 1);
}

FORCE_INLINE mote_ticks steady_time(const mote_schedule *schedule, uint64_t number)
{
    if (schedule->rate == 0) return NEVER;
    const mote_compiled_emitter *compiled = schedule->compiled;
    const double integrated =
        schedule->base +
        (jittered(number, compiled->def.rate_jitter, schedule->key) + schedule->phase) / schedule->rate;
    const mote_rate_integral *integral = &compiled->rate_integral;
    const double seconds = integral->count ? mote_rate_integral_inverse(integral, integrated) : integrated;
    return ticks_after(schedule->cycle_start,
                       compiled->def.spawn_fps > 0 ? wait_for_frame(compiled, seconds) : to_ticks(seconds));
}

static double integrated_time(const mote_schedule *schedule, mote_ticks time)
{
    return time > schedule->cycle_start ? mote_rate_integral_at(&schedule->compiled->rate_integral,
                                                                to_seconds(time - schedule->cycle_start))
                                        : 0;
}

static void start_cycle(mote_schedule *schedule, mote_ticks now)
{
    *schedule = (mote_schedule){.compiled = schedule->compiled,
                                .first_start = schedule->first_start,
                                .cycle_start = now,
                                .rate = schedule->rate,
                                .next_id = schedule->next_id,
                                .key = schedule->key};
}

void mote_schedule_start(mote_schedule *schedule, mote_ticks now)
{
    schedule->first_start = now;
    start_cycle(schedule, now);
}

void mote_schedule_scale(mote_schedule *schedule, double scale, mote_ticks now)
{
    double rate = fmin(schedule->compiled->def.rate * scale, MOTE_MAX_VALUE);
    if (rate == schedule->rate) return;
    double base = integrated_time(schedule, now), waited = (base - schedule->base) * schedule->rate;
    schedule->phase = fmin(fmax((double)schedule->made + schedule->phase - waited, 0), 1);
    schedule->base = base;
    schedule->made = 0;
    schedule->rate = rate;
    schedule->quiet_until = 0;
}

static uint64_t skip_in_cycle(mote_schedule *schedule, mote_ticks until)
{
    until = min_ticks(until, cycle_end(schedule));
    uint64_t skipped = 0;
    for (; next_burst_time(schedule) < until; schedule->next_burst++, schedule->burst_made = 0)
        skipped += schedule->compiled->bursts[schedule->next_burst].count - schedule->burst_made;
    if (steady_time(schedule, schedule->made) >= until) return skipped;

    uint64_t due = (uint64_t)(fmax(integrated_time(schedule, until) - schedule->base, 0) * schedule->rate);
    /* That is right to within one, unless births wait for frames, when any number may share a time. */
    for (uint64_t step = 1; steady_time(schedule, due) < until; step *= 2) due += step;
    for (uint64_t low = schedule->made, step = 1; due - low > 1; step *= 2) {
        const uint64_t middle = due - (step < (due - low) / 2 ? step : (due - low) / 2);
        *(steady_time(schedule, middle) < until ? &low : &due) = middle;
        if (step > due) step = due;
    }
    skipped += due - schedule->made;
    schedule->made = due;
    return skipped;
}

uint64_t mote_schedule_skip(mote_schedule *schedule, mote_ticks until)
{
    const mote_compiled_emitter *compiled = schedule->compiled;
    uint64_t skipped = skip_in_cycle(schedule, until);
    mote_ticks end = cycle_end(schedule);
    if (compiled->loops && end <= until) {
        mote_ticks whole_cycles = (until - end) / compiled->duration;
        start_cycle(schedule, end);
        skipped += (uint64_t)whole_cycles * skip_in_cycle(schedule, NEVER);
        start_cycle(schedule, end + whole_cycles * compiled->duration);
        skipped += skip_in_cycle(schedule, until);
    }
    schedule->next_id += (uint32_t)skipped;
    return skipped;
}

size_t mote_schedule_take(mote_schedule *schedule, mote_ticks until, mote_ticks *times, size_t capacity)
{
    const mote_compiled_emitter *compiled = schedule->compiled;
    if (schedule->rate == 0 && compiled->burst_count == 0) {
        mote_schedule_skip(schedule, until);
        if (!compiled->loops) schedule->quiet_until = NEVER;
        return 0;
    }
    size_t count = 0;
    mote_ticks steady = steady_time(schedule, schedule->made);
    while (count < capacity) {
        mote_ticks burst = next_burst_time(schedule);
        mote_ticks next = min_ticks(burst, steady), end = cycle_end(schedule);
        if (next >= end && compiled->loops && end <= until) {
            start_cycle(schedule, end);
            steady = steady_time(schedule, 0);
        } else if (next >= end || next >= until) {
            schedule->quiet_until = next < end ? next : compiled->loops ? end - 1 : NEVER;
            break;
        } else if (steady < burst) {
            mote_ticks limit = min_ticks(min_ticks(burst, end), until);
            for (; steady < limit && count < capacity; steady = steady_time(schedule, ++schedule->made))
                times[count++] = steady;
        } else {
            uint32_t all = compiled->bursts[schedule->next_burst].count;
            for (; schedule->burst_made < all && count < capacity; schedule->burst_made++)
                times[count++] = burst;
            if (schedule->burst_made < all) break;
            schedule->next_burst++;
            schedule->burst_made = 0;
        }
    }
    schedule->next_id += (uint32_t)count;
    return count;
}

void mote_schedule_clip(const mote_schedule *schedule, mote_ticks *start, mote_ticks *end)
{
    if (*start < schedule->first_start) *start = schedule->first_start;
    if (!schedule->compiled->loops) *end = min_ticks(*end, cycle_end(schedule));
}

float mote_schedule_progress(const mote_schedule *schedule, mote_ticks time)
{
    const mote_compiled_emitter *compiled = schedule->compiled;
    const mote_ticks elapsed = time > schedule->first_start ? time - schedule->first_start : 0;
    const mote_ticks within =
        compiled->loops ? elapsed % compiled->duration : min_ticks(elapsed, compiled->duration);
    return (float)((double)within / (double)compiled->duration);
}

bool mote_schedule_is_running(const mote_schedule *schedule, mote_ticks now)
{
    return now >= schedule->first_start && (schedule->compiled->loops || now <= cycle_end(schedule));
}

bool mote_schedule_is_over(const mote_schedule *schedule, mote_ticks now)
{
    const mote_compiled_emitter *compiled = schedule->compiled;
    bool steady = compiled->def.rate > 0 || compiled->def.rate_over_distance > 0 || emitter_sweeps(compiled);
    if (compiled->loops) return !steady && compiled->burst_count == 0;
    return next_burst_time(schedule) == NEVER && (!steady || now >= cycle_end(schedule));
}
