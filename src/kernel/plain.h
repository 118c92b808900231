/* The commonest sprites, and the cases that make them so. */
#ifndef MOTE_KERNEL_PLAIN_H
#define MOTE_KERNEL_PLAIN_H

#include "kernel/kernels.h"

/* A sprite lies within this many widths of its position. */
#define HALF_DIAGONAL 0.7072f

static inline int arrays_among_three(const mote_columns *columns, int first)
{
    return !!columns->array[first] + !!columns->array[first + 1] + !!columns->array[first + 2];
}

/* The usual case: no drag, and one acceleration for all. */
static inline bool falls_freely(const mote_columns *columns, float drag)
{
    return drag == 0 && arrays_among_three(columns, COLUMN_AX) == 0 &&
           arrays_among_three(columns, COLUMN_VX) == 3;
}

/* The usual case: at most one straight piece of curve. */
static inline bool sizes_plainly(const mote_columns *columns, const mote_emitter *emitter, float scale)
{
    return column_is_zero(columns, COLUMN_GROWTH) && emitter->size_ramp.count <= 1 &&
           !emitter->side_ramps[0].count && scale == 1;
}

static inline mote_segment only_segment(const mote_ramp *ramp)
{
    return ramp->count ? ramp->segments[0] : (mote_segment){0, 1, 0};
}

/* The usual case: one colour for all, through at most one straight piece of curve. Each byte is then a straight
 * line in the particle's life, and needs no clamping. */
typedef struct mote_color_line {
    float start, end, first[4], slope[4];
} mote_color_line;

static inline bool find_color_line(const mote_columns *columns, const mote_ramp *ramps, const float factors[4],
                                   mote_color_line *line)
{
    line->start = 0;
    line->end = 1;
    for (int i = 0; i < 4; i++) {
        float base = columns->uniform[COLUMN_RED + i].number * factors[i];
        if (columns->array[COLUMN_RED + i] || ramps[i].count > 1 || !(base >= 0 && base <= 1) ||
            !column_is_zero(columns, COLUMN_FADE_RED + i))
            return false;
        mote_segment segment = only_segment(&ramps[i]);
        if (ramps[i].count) line->start = segment.t, line->end = ramps[i].end;
        line->first[i] = base * 255 * segment.value + 0.5f;
        line->slope[i] = base * 255 * segment.slope;
    }
    return true;
}

typedef enum mote_plain_kind {
    PLAIN_UNKNOWN,
    PLAIN_NOT,
    PLAIN_ALIKE, /* they start at one place with one size */
    PLAIN_VARIED,
    PLAIN_ON_CHORDS,
    PLAIN_STEP_ENDED /* what PLAIN_ON_CHORDS comes to in a frame that ends with a step; no plan has it */
} mote_plain_kind;

/* The columns that plain sprites are made from. Those before PLAIN_ANCHOR may be one value. */
enum {
    PLAIN_X,
    PLAIN_WIDTH = 3,
    PLAIN_LIFETIME,
    PLAIN_ANCHOR,
    PLAIN_RATE_X,
    PLAIN_STEPPED = PLAIN_RATE_X + 3,
    PLAIN_COLUMNS
};

/* Red, green, blue and alpha, and then the factor of the width, are straight lines over the whole life. */
enum { PLAIN_SIZE_LINE = 4, PLAIN_LINES };

/* All that drawing needs of a pool of plain sprites, worked out once and kept side by side. Finding it among
 * the columns and curves would take longer than drawing a small instance. */
struct mote_plain {
    mote_plain_kind kind;
    uint32_t varying;                      /* a flag for each column that has an array */
    const mote_cell *cells[PLAIN_COLUMNS]; /* the others have the anchors', so that any can be prefetched */
    float uniform[PLAIN_ANCHOR];
    mote_vec3 half_pull;
    float starts[PLAIN_LINES], slopes[PLAIN_LINES];
};

struct mote_plain_view {
    const uint16_t *alive;
    size_t held;
    mote_sample *sample; /* for scratch */
    float now;           /* seconds from the pool's epoch */
    mote_vec3 offset;    /* added to each position */
    bool step_ended;     /* no particle has been stepped past `now` */
    const mote_frustum *frustum;
    const mote_plain *next; /* whose first rows are prefetched along with the pool's last */
};

#endif
