/* Labels into a draft. All are sighted first, since their places and the atlas's textures depend on them all.
 */
#ifndef MOTE_DRAW_LABELS_H
#define MOTE_DRAW_LABELS_H

#include "draw/draft.h"
#include "label/atlas.h"

/* Where a label was last drawn. */
typedef struct mote_footprint {
    mote_rect rect;
    uint64_t draw; /* the signage's count at that time */
} mote_footprint;

/* Tells a label from all others for as long as it lasts. */
typedef struct mote_label_id {
    uint32_t generation; /* of its handle, or of its instance's */
    uint32_t number;     /* 0, or 1 plus its number in the effect */
} mote_label_id;

/* A label in one draft. Its owner gives the first part. */
typedef struct mote_sighting {
    const mote_plate *plate;
    mote_label_id id;
    mote_footprint *footprint; /* or NULL */
    mote_vec3 position;
    mote_color tint;
    float scale;

    float depth, clip_w;
    float em;         /* in pixels, as the rest are */
    mote_vec2 anchor; /* `position` on the screen, from its middle */
    mote_vec2 drift;  /* from there to the plate's origin */
    mote_vec2 step;   /* by which it has been moved aside */
    bool crowded_out;
} mote_sighting;

static inline mote_area sighting_area(const mote_sighting *seen)
{
    const mote_area box = seen->plate->bounds;
    return area_moved(
        (mote_area){box.left * seen->em, box.bottom * seen->em, box.right * seen->em, box.top * seen->em},
        (mote_vec2){seen->anchor.x + seen->drift.x + seen->step.x,
                    seen->anchor.y + seen->drift.y + seen->step.y});
}

/* Where the labels that spread were in one view's latest list. */
typedef struct mote_recollection {
    mote_unique ids;
    mote_buffer places;
    double time;
} mote_recollection;

/* What a world keeps for drawing labels. All zero but the atlas's allocators is an empty one. */
typedef struct mote_signage {
    mote_atlas atlas;
    mote_recollection views[MOTE_MAX_VIEWS], next;
    mote_buffer sightings, tiles, order, seats;
    uint64_t draws;
    /* Of the draft in hand. A pixel here is square, and as high as the viewport's. */
    mote_area screen;
    mote_vec2 pixels_per_clip; /* negative along an axis that the projection flips */
} mote_signage;

void mote_begin_labels(mote_signage *signage, const mote_draft *draft);

/* `age` counts from before its delay. */
bool mote_sight_label(mote_signage *signage, mote_draft *draft, mote_sighting seen, mote_ticks age);

bool mote_finish_labels(mote_signage *signage, mote_draft *draft);

void mote_signage_free(mote_signage *signage);

/* ---- The parts of mote_finish_labels ---- */

/* Sets each sighting's `step` and `crowded_out`. */
bool mote_spread_labels(mote_signage *signage, mote_draft *draft, mote_sighting *sightings, size_t count);

/* Writes their records. */
bool mote_paint_labels(mote_signage *signage, mote_draft *draft, const mote_sighting *sightings, size_t count);

#endif
