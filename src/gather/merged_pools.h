/* Writes the particles of many small instances of one emitter together. The kernels' fixed cost, which exceeds
 * that of a dozen particles, is then paid once for each block. */
#ifndef MOTE_GATHER_MERGED_POOLS_H
#define MOTE_GATHER_MERGED_POOLS_H

#include "gather/sources.h"
#include "kernel/merging.h"

enum {
    MAX_MERGED_POOLS = 32,
    PREFETCHED_POOLS = 3 /* the caller prefetches so many pools' particles, and merging keeps as far ahead */
};

typedef struct mote_merged_pool {
    const mote_effect_instance *instance;
    const mote_emitter_instance *emitter;
    size_t written; /* records */
} mote_merged_pool;

/* Whether the emitter has few particles, each of which is one record that needs no more of its instance than a
 * mote_pool_values. Merging rounds differently, so simple sprites stay apart even while their cache is stale.
 */
static inline bool pool_may_merge(const mote_emitter_instance *emitter)
{
    const mote_emitter_def *def = &emitter->compiled->def;
    return emitter->pool.live <= MAX_MERGED_ROWS / 2 && look_is_one_quad(&def->look) &&
           !look_faces_eye(&def->look) && def->bounds.outside != MOTE_OUTSIDE_WRAP &&
           !emitter_animates(emitter->compiled, MOTE_ANIMATE_TO_TARGET) &&
           (emitter->pool.simple.kind == SIMPLE_NOT || !mote_would_be_simple(emitter));
}

/* Prefetches what merging reads of an emitter, and then, once that has arrived, of its particles. */
void mote_prefetch_merged_emitter(const mote_merged_pool *pool);
void mote_prefetch_merged_particles(const mote_emitter_instance *emitter);

/* Writes each pool's records in turn, in the current style and in reserved space, and fills in `written`. The
 * pools have one compiled emitter, and at most MAX_MERGED_ROWS live particles in all. */
void mote_write_merged_pools(mote_gather *gather, mote_merged_pool *pools, size_t count);

#endif
