/* The steps of writing particles' records, for one pool or for a block merged from several. */
#ifndef MOTE_GATHER_PARTICLES_H
#define MOTE_GATHER_PARTICLES_H

#include "gather/sources.h"

/* What all the blocks of an emitter share. Never copy it, as for its sampler. */
typedef struct mote_particle_writer {
    mote_sampler sampler;
    uint32_t key; /* for the particles' seeds */
    mote_extent extent;
    bool billboards;            /* they are quads that `facing` turns */
    mote_facing_context facing; /* only with `billboards` */
    mote_orient_rule rule;      /* only for an oriented look */
} mote_particle_writer;

/* Fills in the rest of a writer whose sampler is open, for the current style. */
void mote_particle_writer_init(mote_particle_writer *writer, const mote_gather *gather);

/* Culls rows whose positions and sizes have been sampled, and writes the records of those left `visible`. */
bool mote_write_sampled(mote_gather *gather, const mote_particle_writer *writer, mote_rows rows);

#endif
