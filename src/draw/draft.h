/* A draw list in the making. Each emitter and set writes its visible records as a run; then the runs are put in
 * order and become batches. */
#ifndef MOTE_DRAW_DRAFT_H
#define MOTE_DRAW_DRAFT_H

#include "base/crew.h"
#include "billboard/facing.h"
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

/* What all the records of one batch share. */
typedef struct mote_batch_state {
    bool cutout, multiply, depth_test;
    uint32_t material, swarm;
} mote_batch_state;

static inline mote_batch_state state_of(const mote_style *style)
{
    return (mote_batch_state){style->blend == MOTE_BLEND_CUTOUT, style->blend == MOTE_BLEND_MULTIPLY,
                              style->depth_test, style->material, style->swarm};
}

static inline bool same_state(mote_batch_state a, mote_batch_state b)
{
    return a.cutout == b.cutout && a.multiply == b.multiply && a.depth_test == b.depth_test &&
           a.material == b.material && a.swarm == b.swarm;
}

typedef struct mote_run {
    size_t offset, count; /* bytes into the list's records, and records */
    mote_layout layout;   /* never MOTE_LAYOUT_STYLED */
    uint32_t style;       /* or MOTE_MIXED_STYLES */
    int layer;
    mote_batch_state state;
    bool alone; /* no other run may be joined to it */
    bool whole; /* it is sorted as one item, at `depth` */
    float depth;
    mote_part part;
} mote_run;

/* Memory that lasts from one list to the next, though no list points into it. */
typedef struct mote_draw_scratch {
    mote_buffer errands, runs, keys, key_spans, ranking, batch_offsets, joints, cells;
} mote_draw_scratch;

typedef struct mote_draft {
    mote_list *list;
    mote_lens lens;
    mote_view faced; /* the view that quads turn to, relative to `origin` */
    float depth_from, depth_to;
    bool no_labels;
    float label_scale;
    uint32_t view;
    mote_dvec3 origin;
    double time; /* the world's, by which the flipbooks of sets play */
    mote_axis up;
    mote_vec3 wind;
    bool picking; /* and so nothing is handed over */
    const mote_kernels *kernels;
    mote_sample *sample;
    const mote_crew *crew; /* NULL on one thread */
    struct mote_sim *sim;  /* whose hands have a sample each */
    bool has_exact_room;   /* what lies past the records' capacity is another thread's */
    bool records_only;
    const mote_plain *next_plain; /* of the instance that comes next, or NULL */
    mote_draw_scratch *scratch;
    const mote_allocator *allocator; /* of the scratch */
    mote_error *error;
    /* Many instances of one effect follow each other, so the last look's styles are remembered. */
    mote_manner manner;
    uint32_t style, cap_style;
    mote_run run; /* an empty one in that manner */
} mote_draft;

static inline float draft_depth(const mote_draft *draft, mote_vec3 position)
{
    return view_depth(&draft->lens.view, position);
}

/* Quads and strips carry their depth in place of a size. */
static inline bool layout_has_depth(mote_layout layout)
{
    return layout >= MOTE_LAYOUT_QUAD;
}

/* The depth at which a record is sorted. */
static inline float record_depth(const mote_view *view, const char *record, mote_layout layout)
{
    mote_record head;
    memcpy(&head, record, offsetof(mote_record, color));
    return layout_has_depth(layout) ? head.size : view_depth(view, head.position);
}

/* Checks the camera and the definition, either of which may be the list's own, and empties the list for them.
 */
bool mote_draft_begin(mote_draft *draft, const mote_camera *camera, const mote_draw_def *def);

/* Room for `bytes` after the records so far. */
static inline char *draft_reserve(mote_draft *draft, size_t bytes)
{
    return mote_buffer_reserve(&draft->list->records, bytes, &draft->list->allocator, draft->error);
}

bool mote_draft_change_manner(mote_draft *draft, mote_manner manner);

/* Sets `manner` and what follows from it. */
FORCE_INLINE bool draft_adopt(mote_draft *draft, mote_manner manner)
{
    const mote_manner *last = &draft->manner;
    /* The geometry and the flag are compared apart. As one word they would wait for every store before them. */
    if (manner.look == last->look && manner.geometry == last->geometry && manner.texture == last->texture &&
        manner.posed == last->posed)
        return true;
    return mote_draft_change_manner(draft, manner);
}

/* See errands.h. */
bool mote_draft_run_errands(mote_draft *draft);

FORCE_INLINE bool draft_settle(mote_draft *draft)
{
    return draft->scratch->errands.size == 0 || mote_draft_run_errands(draft);
}

/* Comes before records are written. */
FORCE_INLINE bool draft_use(mote_draft *draft, mote_manner manner)
{
    return draft_settle(draft) && draft_adopt(draft, manner);
}

/* Makes a run of the records from `offset` on, in the look last used. `depth` is for a look that does not sort.
 */
bool mote_draft_add_run(mote_draft *draft, size_t offset, float depth);

/* Orders the runs and shows them as the list's batches. */
bool mote_draft_finish(mote_draft *draft);

void mote_draw_scratch_free(mote_draw_scratch *scratch, const mote_allocator *allocator);

#endif
