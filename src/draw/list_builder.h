/* Builds a draw list. Each source writes its visible records as a run. The runs are then sorted and become
 * batches. */
#ifndef MOTE_DRAW_LIST_BUILDER_H
#define MOTE_DRAW_LIST_BUILDER_H

#include "base/parallel_for.h"
#include "billboard/facing.h"
#include "draw/camera.h"
#include "draw/list.h"
#include "kernel/trails.h"

/* A layer is drawn in these passes, in this order. */
typedef enum mote_pass {
    PASS_OPAQUE,
    PASS_DISTORT,
    PASS_BEHIND, /* additive, and farther than all that is sorted */
    PASS_SORTED,
    PASS_IN_FRONT, /* additive, and nearer than all that is sorted */
    PASS_COUNT
} mote_pass;

static inline bool pass_may_sort(mote_pass pass)
{
    return pass > PASS_DISTORT;
}

/* Copying fewer records than this costs less than a draw call for them. */
enum { MIN_UNMERGED_RUN = 1024 };

/* The render state that all the records of one batch share. */
typedef struct mote_batch_state {
    mote_blend blend; /* never additive, which shares alpha's */
    bool depth_test;
    uint32_t material, swarm;
    uint32_t mesh_style; /* 0, or 1 more than the index of a mesh's style */
} mote_batch_state;

static inline mote_batch_state state_of(const mote_style *style, uint32_t index)
{
    return (mote_batch_state){style->blend == MOTE_BLEND_ADDITIVE ? MOTE_BLEND_ALPHA : style->blend,
                              style->depth_test, style->material, style->swarm, style->mesh ? index + 1 : 0};
}

static inline bool same_state(mote_batch_state a, mote_batch_state b)
{
    return a.blend == b.blend && a.depth_test == b.depth_test && a.material == b.material &&
           a.swarm == b.swarm && a.mesh_style == b.mesh_style;
}

typedef struct mote_run {
    size_t offset, count; /* the byte offset in the list's records, and the number of records */
    mote_layout layout;   /* never MOTE_LAYOUT_STYLED */
    uint32_t style;       /* or MOTE_MIXED_STYLES */
    int layer;
    mote_batch_state state;
    bool packed;           /* it holds the mote_packed_joint of `count` strip records, and not the records */
    bool separate;         /* no other run may be appended to it */
    bool as_one;           /* sorted as one item, at `depth` */
    bool has_depth;        /* its records carry their depth in place of a size */
    bool has_keys;         /* its sort keys have been made, at `first_key` in the scratch's `run_keys` */
    mote_draw_order order; /* with `as_one`: that to put its records in, which come oldest first */
    mote_pose pose;        /* of a packed run */
    float depth;
    mote_pass pass;
    size_t first_key;
    mote_key_range keys;
} mote_run;

/* Buffers that are reused from one list to the next. No list points into them. */
typedef struct mote_builder_scratch {
    mote_buffer runs, run_keys, keys, key_spans, ranking, batch_offsets, mesh_runs, reordering, origins;
} mote_builder_scratch;

typedef struct mote_list_builder {
    mote_list_storage *list;
    mote_view_context camera;
    float depth_from, depth_to; /* records outside this range are dropped */
    const mote_kernels *kernels;
    const mote_scheduler *scheduler; /* NULL on one thread */
    mote_builder_scratch *scratch;
    const mote_allocator *allocator; /* of the scratch */
    mote_error *error;
    /* The current style. Instances of one effect often follow each other, so it seldom needs looking up. */
    mote_style_key key;
    uint32_t style, cap_style;
    mote_run run;     /* an empty run in that style */
    bool has_blended; /* some style so far needs the sort */
} mote_list_builder;

static inline mote_radix_context builder_radix_context(const mote_list_builder *builder)
{
    return (mote_radix_context){builder->scheduler, &builder->scratch->ranking, builder->allocator,
                                builder->error};
}

static inline float builder_depth(const mote_list_builder *builder, mote_vec3 position)
{
    return view_depth(&builder->camera.view, position);
}

static inline bool builder_limits_depth(const mote_list_builder *builder)
{
    return builder->depth_from > -INFINITY || builder->depth_to < INFINITY;
}

/* The number of records in `bytes`. Dividing by a constant is many times faster, which matters for small runs.
 */
static inline size_t layout_count(mote_layout layout, size_t bytes)
{
    switch (layout) {
    case MOTE_LAYOUT_SPRITE: return bytes / layout_stride(MOTE_LAYOUT_SPRITE);
    case MOTE_LAYOUT_POSED: return bytes / layout_stride(MOTE_LAYOUT_POSED);
    case MOTE_LAYOUT_QUAD: return bytes / layout_stride(MOTE_LAYOUT_QUAD);
    case MOTE_LAYOUT_STRIP: return bytes / layout_stride(MOTE_LAYOUT_STRIP);
    default: return bytes / layout_stride(MOTE_LAYOUT_DETAILED);
    }
}

static inline mote_key_range builder_depth_keys(const mote_list_builder *builder, const char *records,
                                                const mote_run *run, size_t count, uint32_t *keys)
{
    return builder->kernels->depth_keys(records, layout_stride(run->layout), count,
                                        run->has_depth ? NULL : &builder->camera.view, keys);
}

/* The depth at which a record is sorted. */
static inline float record_depth(const mote_view *view, const char *record, const mote_run *run)
{
    mote_record head;
    memcpy(&head, record, offsetof(mote_record, color));
    return run->has_depth ? head.size : view_depth(view, head.position);
}

/* Appends `bytes` to one of the list's buffers, and returns their address. NULL if memory runs out. */
static inline void *builder_push(mote_list_builder *builder, mote_buffer *buffer, size_t bytes)
{
    return mote_buffer_push(buffer, bytes, &builder->list->allocator, builder->error);
}

/* Appends a copy of `item` to one of the list's buffers. */
static inline bool builder_append(mote_list_builder *builder, mote_buffer *buffer, const void *item,
                                  size_t bytes)
{
    void *added = builder_push(builder, buffer, bytes);
    if (added) memcpy(added, item, bytes);
    return added != NULL;
}

/* mote_buffer_push and mote_buffer_reserve, for buffers that belong to the world and not to the list. */
static inline void *scratch_push(const mote_list_builder *builder, mote_buffer *buffer, size_t bytes)
{
    return mote_buffer_push(buffer, bytes, builder->allocator, builder->error);
}

static inline void *scratch_reserve(const mote_list_builder *builder, mote_buffer *buffer, size_t bytes)
{
    return mote_buffer_reserve(buffer, bytes, builder->allocator, builder->error);
}

/* Makes room for `bytes` after the records so far, without adding them to the size. */
static inline char *builder_reserve(mote_list_builder *builder, size_t bytes)
{
    return mote_buffer_reserve(&builder->list->records, bytes, &builder->list->allocator, builder->error);
}

bool mote_builder_change_style(mote_list_builder *builder, mote_style_key key);

FORCE_INLINE bool same_style_key(const mote_style_key *known, mote_style_key key)
{
    /* `geometry` and `posed` are compared apart: one load of both would defeat store forwarding. */
    return key.look == known->look && key.geometry == known->geometry && key.texture == known->texture &&
           key.posed == known->posed;
}

/* Makes `key` the current style. Call before writing records. */
FORCE_INLINE bool builder_set_style(mote_list_builder *builder, mote_style_key key)
{
    return same_style_key(&builder->key, key) || mote_builder_change_style(builder, key);
}

/* Adds a run of the records from its `offset` to the end of the list's, and fills in its `count` unless
 * it is packed. */
bool mote_builder_append_run(mote_list_builder *builder, mote_run *run);

/* Keeps later runs from being appended to the last, since other records follow it. */
static inline void builder_close_run(mote_list_builder *builder)
{
    const mote_buffer *runs = &builder->scratch->runs;
    if (runs->size) ((mote_run *)((char *)runs->data + runs->size))[-1].separate = true;
}

/* As mote_builder_append_run, in the current style. `depth` is for an unsorted look. */
static inline bool mote_builder_add_run(mote_list_builder *builder, size_t offset, float depth)
{
    builder->run.offset = offset;
    builder->run.depth = depth;
    return mote_builder_append_run(builder, &builder->run);
}

/* Sorts and batches the runs, and fills in the list's public members. */
bool mote_builder_finish(mote_list_builder *builder);

void mote_builder_scratch_free(mote_builder_scratch *scratch, const mote_allocator *allocator);

/* How far ahead of the record being copied its destination is prefetched. So many zeros follow the ranks. */
enum { RANKS_AHEAD = 32 };

/* The two stages of mote_builder_finish for one layer. The sort assigns each run's pass. `ranks` then holds the
 * final index of each record in PASS_SORTED, run after run, or is NULL if those are already in order. */
bool mote_sort_layer(mote_list_builder *builder, mote_run *runs, size_t count, const uint32_t **ranks);
bool mote_batch_layer(mote_list_builder *builder, const mote_run *runs, size_t count, const uint32_t *ranks);

#endif
