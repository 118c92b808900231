/* The state of a simulation: what a world's instances share, an instance, and one of its emitters. */
#ifndef MOTE_SIM_SIM_H
#define MOTE_SIM_SIM_H

#include "base/chain.h"
#include "effect/effect.h"
#include "sim/endings.h"
#include "sim/schedule.h"

#include <mote/world.h>

/* A life whose end is to be worked out from its age and lifetime. */
#define UNKNOWN_END INT64_C(-1)

/* A block of particles outside any pool, while they are being born or changed. */
typedef struct mote_brood {
    mote_block block;
    mote_ticks start[BLOCK];    /* the instant that the block's values are for */
    mote_ticks life_end[BLOCK]; /* kept in ticks where it is known, since floats would blur it */
    mote_ending ending[BLOCK];
    bool alive[BLOCK];
    uint32_t row[BLOCK]; /* in the pool, for those that came from it */
} mote_brood;

typedef struct mote_sim {
    mote_pool_services services;
    bool starved; /* memory ran out since this was last cleared */
    mote_ticks step;
    uint32_t max_steps;
    size_t particles, max_particles;
    uint64_t dropped;
    mote_brood brood;
    mote_sample sample;
} mote_sim;

enum { PROPERTY_COUNT = MOTE_PROPERTY_ALPHA + 1 };

/* One emitter of one instance. */
typedef struct mote_stream {
    const mote_emitter *emitter;
    mote_vec3 position; /* in the effect's space */
    uint32_t key;       /* of its random numbers */
    bool long_lived;
    float scales[PROPERTY_COUNT]; /* the instance's own, times what the bindings make of its parameters */
    mote_schedule schedule;
    mote_pool pool;
} mote_stream;

/* What a mote_instance names. */
typedef struct mote_playing {
    mote_link link;
    mote_instance handle;
    mote_effect *effect;
    mote_ticks now;                   /* since it was played */
    mote_quat basis;                  /* turns the effect's up into the world's */
    mote_transform transform, target; /* now, and after the next update; both include the basis */
    bool travels;                     /* they differ */
    bool displaced;                   /* its bounds have moved since the particles' ends were planned */
    bool keep, stopped;
    uint64_t user;
    float scales[PROPERTY_COUNT]; /* as the game has set them */
    size_t stream_count;
    mote_stream streams[];
} mote_playing;

/* What is being done to one stream. */
typedef struct mote_job {
    mote_sim *sim;
    const mote_playing *playing;
    mote_stream *stream;
    const mote_transform *from, *to; /* the instance at `start` and at `end`; the same pointer if it is still */
    mote_ticks start, end;
} mote_job;

#endif
