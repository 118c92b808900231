/* Work that is cut into parts and shared among threads. */
#ifndef MOTE_BASE_CREW_H
#define MOTE_BASE_CREW_H

#include "base/platform.h"

/* More parts than threads even out a thread that starts late, or a part that is slow. */
enum { PARTS_A_HAND = 4, MOST_PARTS = PARTS_A_HAND * MOTE_MAX_THREADS };

typedef struct mote_crew {
    uint32_t hands; /* threads, the caller's included */
    mote_jobs jobs;
} mote_crew;

/* No two calls that run at once have the same `hand`, so it can name scratch memory. */
typedef void mote_chore(size_t part, uint32_t hand, void *context);

/* Returns when every part is done. */
void mote_crew_share(const mote_crew *crew, size_t parts, mote_chore *chore, void *context);

/* How many parts to cut `amount` of work into, if less than `least` is not worth a thread. `crew` may be NULL.
 */
static inline size_t crew_parts(const mote_crew *crew, size_t amount, size_t least)
{
    if (!crew || amount < 2 * least) return 1;
    return min_size(amount / least, (size_t)PARTS_A_HAND * crew->hands);
}

/* Where a part starts: at a multiple of `grain`, or at `amount` for the part after the last. */
static inline size_t part_start(size_t part, size_t parts, size_t amount, size_t grain)
{
    return min_size(round_up((size_t)((uint64_t)amount * part / parts), grain), amount);
}

/* Items of unequal work. Each is `stride` bytes, and starts with a size_t: the weight of all before it. */
typedef struct mote_load {
    const void *items;
    size_t count, stride, weight, parts;
} mote_load;

/* The first item of a part, or the count for the part after the last. */
size_t mote_load_start(const mote_load *load, size_t part);

#endif
