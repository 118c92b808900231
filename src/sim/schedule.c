#include "sim/schedule.h"

static mote_ticks cycle_end(const mote_schedule *schedule)
{
    return ticks_after(schedule->cycle_start, schedule->emitter->duration);
}

FORCE_INLINE mote_ticks steady_time(const mote_schedule *schedule, uint64_t number)
{
    if (schedule->rate == 0) return NEVER;
    double paced = schedule->base + ((double)number + schedule->phase) / schedule->rate;
    const mote_pacing *pacing = &schedule->emitter->pacing;
    return ticks_after(schedule->cycle_start, to_ticks(pacing->count ? mote_plain_time(pacing, paced) : paced));
}

static double paced_time(const mote_schedule *schedule, mote_ticks time)
{
    return time > schedule->cycle_start
               ? mote_paced_time(&schedule->emitter->pacing, to_seconds(time - schedule->cycle_start))
               : 0;
}

static mote_ticks burst_time(const mote_schedule *schedule)
{
    const mote_emitter *emitter = schedule->emitter;
    if (schedule->next_burst == emitter->burst_count) return NEVER;
    return schedule->cycle_start + emitter->bursts[schedule->next_burst].time;
}

static void start_cycle(mote_schedule *schedule, mote_ticks now)
{
    *schedule = (mote_schedule){.emitter = schedule->emitter,
                                .first_start = schedule->first_start,
                                .cycle_start = now,
                                .rate = schedule->rate,
                                .next_id = schedule->next_id};
}

void mote_schedule_start(mote_schedule *schedule, mote_ticks now)
{
    schedule->first_start = now;
    start_cycle(schedule, now);
}

void mote_schedule_scale(mote_schedule *schedule, double scale, mote_ticks now)
{
    double rate = fmin(schedule->emitter->def.rate * scale, MOTE_MAX_VALUE);
    if (rate == schedule->rate) return;
    double base = paced_time(schedule, now), waited = (base - schedule->base) * schedule->rate;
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
    for (; burst_time(schedule) < until; schedule->next_burst++, schedule->burst_made = 0)
        skipped += schedule->emitter->bursts[schedule->next_burst].count - schedule->burst_made;
    if (steady_time(schedule, schedule->made) >= until) return skipped;

    uint64_t due = (uint64_t)(fmax(paced_time(schedule, until) - schedule->base, 0) * schedule->rate);
    while (due > 0 && steady_time(schedule, due - 1) >= until) due--;
    while (steady_time(schedule, due) < until) due++;
    skipped += due - schedule->made;
    schedule->made = due;
    return skipped;
}

uint64_t mote_schedule_skip(mote_schedule *schedule, mote_ticks until)
{
    const mote_emitter *emitter = schedule->emitter;
    uint64_t skipped = skip_in_cycle(schedule, until);
    mote_ticks end = cycle_end(schedule);
    if (emitter->loops && end <= until) {
        mote_ticks whole_cycles = (until - end) / emitter->duration;
        start_cycle(schedule, end);
        skipped += (uint64_t)whole_cycles * skip_in_cycle(schedule, NEVER);
        start_cycle(schedule, end + whole_cycles * emitter->duration);
        skipped += skip_in_cycle(schedule, until);
    }
    schedule->next_id += (uint32_t)skipped;
    return skipped;
}

size_t mote_schedule_take(mote_schedule *schedule, mote_ticks until, mote_ticks *times, size_t capacity)
{
    const mote_emitter *emitter = schedule->emitter;
    if (schedule->rate == 0 && emitter->burst_count == 0) {
        mote_schedule_skip(schedule, until);
        return 0;
    }
    size_t count = 0;
    mote_ticks steady = steady_time(schedule, schedule->made);
    while (count < capacity) {
        mote_ticks burst = burst_time(schedule);
        mote_ticks next = min_ticks(burst, steady), end = cycle_end(schedule);
        if (next >= end && emitter->loops && end <= until) {
            start_cycle(schedule, end);
            steady = steady_time(schedule, 0);
        } else if (next >= end || next >= until) {
            schedule->quiet_until = next < end ? next : emitter->loops ? end - 1 : NEVER;
            break;
        } else if (steady < burst) {
            mote_ticks limit = min_ticks(min_ticks(burst, end), until);
            for (; steady < limit && count < capacity; steady = steady_time(schedule, ++schedule->made))
                times[count++] = steady;
        } else {
            uint32_t all = emitter->bursts[schedule->next_burst].count;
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
    if (!schedule->emitter->loops) *end = min_ticks(*end, cycle_end(schedule));
}

bool mote_schedule_is_over(const mote_schedule *schedule, mote_ticks now)
{
    const mote_emitter *emitter = schedule->emitter;
    bool steady = emitter->def.rate > 0 || emitter->def.rate_over_distance > 0;
    if (emitter->loops) return !steady && emitter->burst_count == 0;
    return burst_time(schedule) == NEVER && (!steady || now >= cycle_end(schedule));
}
