#include "sim/room.h"

size_t mote_count_doomed(const mote_job *job, mote_ticks now)
{
    const mote_pool *pool = &job->stream->pool;
    bool capped =
        job->stream->emitter->def.max_particles < MOTE_MAX_PARTICLES || job->sim->max_particles < SIZE_MAX;
    size_t count = 0;
    if (!capped || now <= pool->safe_until || stream_ends_first(job->stream) || job_respawns(job)) return 0;
    for (size_t first = 0; first < pool->held; first += BLOCK) {
        uint16_t alive[BLOCK_GROUPS], ended[BLOCK_GROUPS];
        mote_rows rows = pool_rows(pool, first);
        memcpy(alive, pool->alive + first / GROUP, round_up(rows.count, GROUP) / GROUP * sizeof *alive);
        count += job->sim->services.kernels->expire(rows, ending_high(now, pool->epoch),
                                                    ending_low((mote_ending){now, false}), alive, ended,
                                                    &(int32_t){0});
    }
    return min_size(count, most_doomed(job));
}

/* The oldest instance of the lowest priority below `priority` that has particles to give up. */
static mote_pool *find_victim(const mote_sim *sim, int64_t priority)
{
    mote_pool *victim = NULL;
    for (mote_playing *playing = sim->instances->first; playing; playing = playing->link.next)
        for (size_t i = 0; i < playing->stream_count && playing->priority < priority && !playing->essential;
             i++)
            if (playing->streams[i].pool.live > 0) {
                victim = &playing->streams[i].pool;
                priority = playing->priority;
            }
    return victim;
}

size_t mote_make_room(const mote_job *job, size_t wanted)
{
    mote_sim *sim = job->sim;
    wanted = min_size(wanted, room_in_emitter(job));
    while (room_in_world(sim) < wanted && job->playing->priority > sim->lowest_priority) {
        mote_pool *victim = find_victim(sim, job->playing->priority);
        if (!victim) {
            sim->lowest_priority = job->playing->priority;
            break;
        }
        EACH_FLAG(row, victim->alive, victim->held) {
            if (room_in_world(sim) >= wanted) break;
            pool_kill(victim, row);
            sim->particles--;
            sim->evicted++;
        }
    }
    return min_size(wanted, room_in_world(sim));
}
