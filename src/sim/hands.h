/* Sharing a simulation's work among threads. Each has a copy of the simulation to count and tell into, and
 * those are merged in the order of the parts, so the result is that of one thread. */
#ifndef MOTE_SIM_HANDS_H
#define MOTE_SIM_HANDS_H

#include "sim/sim.h"

/* The fewest particles that are worth handing to another thread, where each takes a few nanoseconds. */
enum { PARTICLES_A_PART = 8192 };

/* Gives `sim` a hand for each of the crew's threads. `crew` must outlast them. */
bool mote_hands_create(mote_sim *sim, const mote_crew *crew);
void mote_hands_destroy(mote_sim *sim);
void mote_hands_trim(mote_sim *sim);

/* Scratch for one of the crew's threads. */
mote_sample *mote_hand_sample(mote_sim *sim, uint32_t hand);

/* Births are made in up to this many broods at once. The first is the simulation's own. */
enum { MOST_BROODS = 64 };
size_t mote_brood_count(const mote_sim *sim);
mote_brood *mote_brood_at(mote_sim *sim, size_t index);

typedef void mote_sim_chore(mote_sim *hand, size_t part, void *context);

/* A hand has no hands of its own, and must not evict. */
void mote_sim_share(mote_sim *sim, size_t parts, mote_sim_chore *chore, void *context);

/* For the rows of the job's pool from `first`, a multiple of BLOCK, to `end`. It must change no others, nor the
 * pool itself. */
typedef void mote_rows_chore(const mote_job *job, size_t first, size_t end, const void *context);

void mote_share_many_rows(const mote_job *job, size_t parts, mote_rows_chore *chore, const void *context);

/* Fewer than `least` rows are not worth a thread. */
FORCE_INLINE void share_rows(const mote_job *job, size_t least, mote_rows_chore *chore, const void *context)
{
    size_t held = job->stream->pool.held, parts = crew_parts(job->sim->services.crew, held, least);
    if (parts == 1)
        chore(job, 0, held, context);
    else
        mote_share_many_rows(job, parts, chore, context);
}

#endif
