/* A draw list in the making. Each emitter and set writes its visible records as a run; then the runs are put in
 * order and become batches. */
#ifndef MOTE_DRAW_DRAFT_H
#define MOTE_DRAW_DRAFT_H

#include "draw/lens.h"
#include "draw/list.h"

/* A layer is drawn in these parts, in this order. */
typedef enum mote_part {
    PART_OPAQUE,
    PART_BEHIND, /* additive, and beyond all that is sorted */
    PART_SORTED,
    PART_IN_FRONT, /* additive, and nearer than all that is sorted */
    PART_COUNT
} mote_part;

/* Copying fewer records than this costs less than a draw call for them. */
enum { WORTH_A_BATCH = 1024 };

typedef struct mote_run {
    size_t offset, count; /* bytes into the list's records, and records */
    mote_layout layout;   /* never MOTE_LAYOUT_STYLED */
    uint32_t style;       /* or MOTE_MIXED_STYLES */
    int layer;
    bool cutout, depth_test;
    bool alone; /* no other run may be joined to it */
    bool whole; /* it is sorted as one item, at `depth` */
    float depth;
    mote_part part;
} mote_run;

/* Memory that lasts from one list to the next, though no list points into it. */
typedef struct mote_draw_scratch {
    mote_buffer runs, keys, ranking, batch_offsets;
} mote_draw_scratch;

typedef struct mote_draft {
    mote_list *list;
    mote_lens lens;
    mote_dvec3 origin;
    mote_axis up;
    const mote_kernels *kernels;
    mote_sample *sample;
    mote_draw_scratch *scratch;
    const mote_allocator *allocator; /* of the scratch */
    mote_error *error;
    /* Many instances of one effect follow each other, so the last look's styles are remembered. */
    const mote_look *styled_look;
    mote_geometry styled_geometry;
    uint32_t style, cap_style;
} mote_draft;

static inline float draft_depth(const mote_draft *draft, mote_vec3 position)
{
    return vec_dot(vec_sub(position, draft->lens.view.eye), draft->lens.view.forward);
}

/* Room for `bytes` after the records so far. */
static inline char *draft_reserve(mote_draft *draft, size_t bytes)
{
    return mote_buffer_reserve(&draft->list->records, bytes, &draft->list->allocator, draft->error);
}

/* Sets `style` and `cap_style`. */
bool mote_draft_use(mote_draft *draft, const mote_look *look, mote_geometry geometry);

/* Makes a run of the records from `offset` on, in the look last used. `depth` is for a look that does not sort.
 */
bool mote_draft_add_run(mote_draft *draft, size_t offset, float depth);

/* Orders the runs and shows them as the list's batches. */
bool mote_draft_finish(mote_draft *draft);

void mote_draw_scratch_free(mote_draw_scratch *scratch, const mote_allocator *allocator);

#endif
