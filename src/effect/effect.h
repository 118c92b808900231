/* An effect as the world plays it: its children's parts are listed after its own, so there is no tree to walk.
 */
#ifndef MOTE_EFFECT_EFFECT_H
#define MOTE_EFFECT_EFFECT_H

#include "base/refcount.h"
#include "base/unique.h"
#include "effect/emitter.h"
#include "field/stand.h"
#include "label/plate.h"

typedef struct mote_placed_emitter {
    const mote_emitter *emitter;
    mote_vec3 position; /* in this effect's space */
} mote_placed_emitter;

/* Billboards that follow each other in a definition and share a look. */
typedef struct mote_scenery {
    const mote_look *look;
    const mote_placement *placements;
    size_t count;
    mote_vec3 offset;
    bool posed;                    /* some placement is */
    const mote_placement *pattern; /* if all are scattered from one billboard of the definition, its own */
    size_t number;                 /* of the first, among the billboards of the definitions */
} mote_scenery;

typedef struct mote_placed_stand {
    const mote_stand *stand;
    mote_vec3 offset;
    size_t number; /* of its definition's first billboard */
} mote_placed_stand;

struct mote_effect {
    mote_refcount owners;
    mote_arena arena; /* holds this struct too */
    mote_axis up;
    int depth; /* levels of children below it */
    mote_placed_emitter *emitters;
    size_t emitter_count;
    mote_scenery *scenery;
    size_t scenery_count, billboard_count; /* a field counts as one billboard */
    size_t number_count;                   /* billboards in the definitions */
    size_t shown_count;                    /* billboards, with every member of a field */
    mote_stand stand;                      /* its own fields */
    mote_placed_stand *stands;
    size_t stand_count;
    mote_plate *labels; /* a child's are copies, moved into this effect's space */
    size_t label_count, own_label_count;
    mote_ticks labels_end;  /* when the last one does */
    mote_effect **children; /* retained, since the parts above point into them */
    size_t child_count;
    mote_parameter parameters[MOTE_MAX_PARAMETERS];
    size_t parameter_count;
    mote_detail detail;
    int priority;
    bool essential;
    int generations;               /* of emitters: 1, and one more for each level of sub-emitters */
    mote_ticks prewarm, look_back; /* the longest of its emitters' */
    mote_unique textures;          /* retained */
};

/* `parameter_count` if it has none of that name. */
size_t mote_effect_find_parameter(const mote_effect *effect, const char *name);

#endif
