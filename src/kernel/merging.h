/* The inputs of the kernels in merging.inl. */
#ifndef MOTE_KERNEL_MERGING_H
#define MOTE_KERNEL_MERGING_H

#include "kernel/kernels.h"

/* Appending writes up to a group past the last row. */
enum { MAX_MERGED_ROWS = BLOCK - GROUP };

/* What the particles of one pool share, and those of a merged block do not. */
typedef struct mote_pool_values {
    mote_frame frame; /* from the pool's space to the samples' */
    float now;        /* seconds from the pool's epoch */
    float size_scale;
    uint32_t key;
} mote_pool_values;

enum { POOL_VALUES = sizeof(mote_pool_values) / sizeof(mote_scalar) };

/* One pool. Its arrays lie end to end, in the order of their columns. */
struct mote_merge_source {
    const mote_scalar *arrays, *uniform;
    size_t array_length;
    uint64_t stored;
    bool has_height; /* false: the width stands for it */
    const uint16_t *alive;
    size_t count, live;
    mote_pool_values values;
};

/* The live particles of several instances of one emitter. */
struct mote_merged_rows {
    _Alignas(CACHE_LINE) mote_scalar values[POOL_VALUES][BLOCK]; /* each row's mote_pool_values */
    mote_block *block;
    uint64_t copied; /* the columns that have arrays in the block */
    bool local;      /* the frames do more than translate */
    bool turns;      /* each particle's space takes its frame's rotation */
    bool resizes;    /* each particle takes its `size_scale` */
};

#endif
