/* The conversion of how one node is drawn. Times are in frames. */
#ifndef MOTE_IMPORT_EFFEKSEER_LOOK_H
#define MOTE_IMPORT_EFFEKSEER_LOOK_H

#include "import/effekseer/node.h"

enum { MAX_LIFE_SAMPLES = 256 };

/* The moments at which a value that changes over a particle's life is sampled, in order. */
typedef struct efk_timeline {
    size_t count;
    double t[MAX_LIFE_SAMPLES]; /* as the emitter's curves over life have it */
    double age[MAX_LIFE_SAMPLES];
    double fade[MAX_LIFE_SAMPLES]; /* what fading in and out leaves of the opacity */
    double life;                   /* what easings span */
} efk_timeline;

/* Colours that multiply a picture, by V and then by U, each at 0, one half and 1. */
typedef struct efk_tint {
    color4 at[3][3];
} efk_tint;

typedef enum efk_blend { EFK_OPAQUE, EFK_BLEND, EFK_ADD, EFK_SUBTRACT, EFK_MULTIPLY } efk_blend;

typedef enum efk_material {
    EFK_MATERIAL_UNLIT = 0,
    EFK_MATERIAL_DISTORTION = 6,
    EFK_MATERIAL_LIT = 7,
    EFK_MATERIAL_GRAPH = 128
} efk_material;

typedef struct efk_look {
    const efk_node *node;
    importer *imp;
    const element *drawing, *common, *advanced;
    json_t *json; /* the emitter's `look` */
    efk_timeline timeline;
    efk_blend blend;
    efk_material material;
    bool ignores_alpha; /* its blend tells only whether a pixel's alpha is 0 */
    color4 graph_color; /* what its material graph's parameters multiply the colour by */

    /* What the geometry and the colours pass on to the textures. */
    const char *stand_in; /* for a missing texture; NULL is solid white */
    bool is_model;        /* its texture coordinates may be anywhere */
    bool is_tiled;        /* its texture repeats along a strip */
    bool ignores_uv;
    bool flips[2]; /* Mote's U, and V, run against Effekseer's */
    bool has_tint;
    efk_tint tint;
    bool is_solid;   /* it may write depth: cleared by each part that makes it see-through */
    double mean_red; /* of its colour, which scales a distortion */
} efk_look;

static inline json_t *shading_of_look(const efk_look *look)
{
    return mote_ensure_object(look->json, "shading");
}

/* For Effekseer's enums, of which a damaged file may have any number. */
static inline int read_choice(importer *imp, const element *from, const char *path, int default_value, int last)
{
    const int value = mote_efk_int(imp, from, path, default_value);
    return value >= 0 && value <= last ? value : default_value;
}

/* The element that holds a value's settings for one of its modes, such as "Outer_Fixed". */
static inline const element *find_mode(const element *from, const char *name, const char *mode)
{
    const size_t length = strlen(name);
    const element *child = from ? from->first_child : NULL;
    while (child && !(strncmp(child->name, name, length) == 0 && strcmp(child->name + length, mode) == 0))
        child = child->next;
    return child;
}

#endif
