/* The conversion of one node of Effekseer's tree into an emitter. Times are in frames. */
#ifndef MOTE_IMPORT_EFFEKSEER_NODE_H
#define MOTE_IMPORT_EFFEKSEER_NODE_H

#include "import/effekseer/element.h"

typedef struct efk_vector {
    double at[3];
} efk_vector;

/* What a node's children can know about its particles' transforms before they play. */
typedef struct efk_pose {
    bool is_local;              /* they follow the instance */
    bool moves, turns, resizes; /* during a life */
    bool is_rotated;            /* at any time */
    bool is_stretched;          /* their scale differs much between the axes */
    bool is_sheared;            /* they are rotated within a parent that is stretched */
    bool has_own_rotation;      /* beyond what they inherit */
    unsigned mirrored_axes;     /* a bit for each that has a negative scale of their own */
    double scale;               /* their size in metres, if it is one constant along every axis; otherwise 0 */
} efk_pose;

typedef struct efk_node {
    importer *imp;
    const element *project;
    const element *xml;      /* the Node element */
    struct efk_node *parent; /* whose particles make this one's; NULL if it emits by itself */
    json_t *emitter;         /* NULL for the root, and for a group that is folded into its children */
    mote_range life;         /* what Effekseer's easings and percentages span */
    /* What the emitter's curves over life span, or HUGE_VAL if it has no `lifetime`. It differs from `life` if
     * something else removes the particles, or they fade out after their removal. */
    mote_range lifetime;
    double unit; /* metres for each of Effekseer's units; the particles' size has this factor already */
    bool is_drawn;

    /* The rest is for timing and motion. */
    const struct efk_node *above; /* the parent in Effekseer's tree */
    efk_pose pose;
    double length; /* what one of its units is in the emitter's keys, which an inherited scale multiplies */
    efk_vector position; /* the emitter's */
    efk_vector origin;   /* the part of that which folded groups give */
    bool dies_with_parent;
    bool ends_early;     /* something may remove a particle before the end of its lifetime */
    bool has_last_frame; /* its lifetime includes the frame in which Effekseer removes it */
    bool has_path;       /* its position is animated */
    bool is_attached, takes_rotation, takes_scale;
    bool has_anchor;   /* each particle is attached to an unseen one that stays where its parent was */
    bool shape_turns;  /* the spawn shape turns its motion */
    bool spans_life;   /* an animation with no duration takes as long as `life` */
    double birth;      /* the earliest, from the effect's start */
    double population; /* about how many particles are alive at once */
} efk_node;

/* Adds the look and the colour, once the emitter has its timing and its motion. The node's scale is then in
 * `size`, or in `width`, `height` and `depth`, with `growth`, `end_size` or scale animations. */
void mote_efk_convert_look(efk_node *node);

static inline double frames_to_seconds(double frames)
{
    return frames / ENGINE_FPS;
}

#endif
