/* The arguments and the output of the trail kernel. */
#ifndef MOTE_KERNEL_TRAILS_H
#define MOTE_KERNEL_TRAILS_H

#include "kernel/quads.h"

/* One end of a strip's segment, shared with the next segment. Trails and most ribbons are written so, at two
 * fifths of the size of their records, which are made only once their places in the list are known. A line runs
 * from its tail. */
typedef struct mote_packed_joint {
    mote_vec3 position;
    uint16_t ends_line; /* 1 or 0 */
    uint16_t v;         /* as in a record's `uv` */
    mote_vec3 edge;
    uint8_t color[4];
} mote_packed_joint;

/* The sort keys of packed joints' segments. */
struct mote_trail_keys {
    uint32_t *end;
    mote_key_range range;
};

/* One joint of a vector of trails. A trail has one at its head, and one for each recorded position. */
typedef struct mote_trail_joint {
    float position[3][GROUP], along[GROUP], width[GROUP];
    uint32_t color[GROUP];
    /* The nearest segment toward the tail that has a length, as a strip_side. Its own, if `has_segment`. */
    float right[3][GROUP], length[GROUP];
    float has_segment[GROUP]; /* 1 if it does not repeat the next joint toward the tail, else 0 */
    float shows[GROUP];       /* 1 if that segment is in view too, else 0 */
} mote_trail_joint;

/* The heads of the trails are a sample's visible particles: `position`, `width` and `packed_color`. */
struct mote_trail_rule {
    const mote_compiled_emitter *emitter;
    const float *ages;      /* of the heads, in seconds */
    const float *head_lags; /* how long ago each was at its head, over the trail's time; NULL for now */
    const float *history;   /* the ring of recorded positions: X, Y and Z for each slot */
    size_t stride;          /* from one of those arrays to the next */
    size_t newest_slot;
    float newest_lag; /* as `head_lags` */
    /* From recorded positions to the list's space. */
    mote_vec3 offset;
    const mote_frame *frame; /* not NULL: replaces `offset` */
    const mote_box *wrap;    /* in the list's axes; a trail stays in one piece as its particle wraps */
    float point_width;       /* for point sprites, the width of a pixel where clip w is 1; otherwise zero */
    mote_strip_rule strip;
    const mote_view *view;
    const mote_frustum *frustum;
    float depth_from, depth_to; /* segments outside this range are dropped */
    mote_trail_joint *joints;   /* scratch, for `segments` + 2 */
    /* The output is packed joints and these keys, or else the joints of these lines. */
    mote_trail_keys *keys;
    mote_strip_builder *lines;
};

#endif
