/* A snapshot's bytes. One function both writes and reads each part, so the two cannot disagree. Numbers are
 * stored as they are in memory: every machine that Mote runs on is little-endian, with IEEE floats. */
#ifndef MOTE_SIM_TAPE_H
#define MOTE_SIM_TAPE_H

#include "sim/sim.h"

typedef struct mote_tape {
    const char *in; /* not NULL: reading */
    char *out;
    size_t at, size; /* writing counts on past `size` */
    bool bad;        /* reading has run out of bytes or met an impossible value; from then on it gives zeros */
} mote_tape;

static inline void tape_bytes(mote_tape *tape, void *bytes, size_t size)
{
    bool fits = tape->at <= tape->size && size <= tape->size - tape->at;
    if (size == 0) return;
    if (!tape->in) {
        if (fits) memcpy(tape->out + tape->at, bytes, size);
    } else if (fits && !tape->bad) {
        memcpy(bytes, tape->in + tape->at, size);
    } else {
        memset(bytes, 0, size);
        tape->bad = true;
    }
    tape->at += size;
}

/* For a number of fixed size, or a struct of them with no padding. */
#define TAPE(tape, value) tape_bytes(tape, &(value), sizeof(value))

/* Returns whether all is well so far. */
static inline bool tape_expect(mote_tape *tape, bool holds)
{
    if (tape->in && !holds) tape->bad = true;
    return !tape->bad;
}

static inline size_t tape_count(mote_tape *tape, size_t count, size_t most)
{
    uint32_t stored = (uint32_t)count;
    TAPE(tape, stored);
    return tape_expect(tape, stored <= most) ? stored : 0;
}

/* All of an instance but its effect, handle and seed, with which the one being read has just been created.
 * False if memory ran out or the tape is bad. */
bool mote_tape_playing(mote_tape *tape, mote_playing *playing, mote_sim *sim);

#endif
