/* Fields, which hold millions of static billboards at no cost for each in a frame, and picking. A game that
 * uses one of Mote's back ends needs only the first three sections; the rest is for writing a renderer. */
#ifndef MOTE_FIELD_H
#define MOTE_FIELD_H

#include "draw.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Fields ---- */

typedef struct mote_billboard_field {
    uint32_t index, generation;
} mote_billboard_field;

/* A handle, like the others. */
typedef struct mote_field_member {
    mote_billboard_field field;
    uint32_t index, generation;
} mote_field_member;

/* One kind of member. Its look is a cutout in layer 0 that tests depth, with the camera, upright, cross,
 * cross_cap, fixed or impostor facing, and no flipbook that plays. */
typedef struct mote_species {
    uint32_t struct_size;
    mote_placement placement; /* what a scatter starts from; its pivot is that of every member */
    mote_look look;
    mote_variety vary;
    mote_foliage foliage;
} mote_species;

/* A white cutout cross, a metre each way, that stands on its foot. */
static inline mote_species mote_default_species(void)
{
    const mote_billboard_def billboard = mote_default_billboard_def();
    mote_species species;
    memset(&species, 0, sizeof species);
    species.struct_size = (uint32_t)sizeof species;
    species.placement = billboard.placement;
    species.placement.pivot.y = 0;
    species.look = billboard.look;
    species.look.blend = MOTE_BLEND_CUTOUT;
    species.look.facing = MOTE_FACING_CROSS;
    species.vary = billboard.vary;
    species.foliage = billboard.foliage;
    return species;
}

typedef struct mote_field_def {
    uint32_t struct_size;
    mote_dvec3 origin; /* members' positions are relative to it, in the world's axes */
    const mote_species *species;
    size_t species_count;
    /* The side of a cell. 0: for each species, what suits its first scatter, or 64 if a member is added first.
     */
    float cell_size;
} mote_field_def;

static inline mote_field_def mote_default_field_def(void)
{
    mote_field_def def;
    memset(&def, 0, sizeof def);
    def.struct_size = (uint32_t)sizeof def;
    return def;
}

/* The field copies the species, and retains their textures. */
MOTE_API mote_billboard_field mote_field_create(mote_world *world, const mote_field_def *def);
MOTE_API bool mote_field_destroy(mote_world *world, mote_billboard_field field);

/* Adds up to `scatter->count` members: fewer if its density or spacing leaves no room. `shares` has a weight
 * for each species, or is NULL for equal ones. On failure it adds none. */
MOTE_API bool mote_field_scatter(mote_world *world, mote_billboard_field field, const mote_scatter *scatter,
                                 const float *shares);

/* The placement's pivot and direction are not used, and its rotation must be 0. Sizes keep 11 bits, and colours
 * 8. */
MOTE_API mote_field_member mote_field_add(mote_world *world, mote_billboard_field field, size_t species,
                                          mote_placement placement);
MOTE_API bool mote_field_remove(mote_world *world, mote_field_member member);

/* `species` and `placement` may be NULL. */
MOTE_API bool mote_field_get(const mote_world *world, mote_field_member member, size_t *species,
                             mote_placement *placement);

MOTE_API size_t mote_field_count(const mote_world *world, mote_billboard_field field);

/* Copies the handles of up to `capacity` members whose positions are in the box, and returns how many are. */
MOTE_API size_t mote_field_find(const mote_world *world, mote_billboard_field field, mote_vec3 min,
                                mote_vec3 max, mote_field_member *members, size_t capacity);

/* ---- Picking ---- */

/* If there was a hit, exactly one of the three handles is not null. */
typedef struct mote_pick {
    bool hit;
    float distance; /* from the ray's origin */
    mote_dvec3 position;
    mote_vec2 uv;             /* in the texture, from its top left */
    mote_field_member member; /* of a field */
    mote_billboard billboard; /* of a set */
    mote_instance instance;
    size_t number; /* of the instance's billboard or scatter: the effect's own from 0, then each child's */
    uint32_t reserved[12];
} mote_pick;

/* Finds the nearest billboard on the ray within `reach`, which may be INFINITY, as `camera` would draw it. It
 * is hit where its texture's alpha times its own is at least one half. Particles are never hit. A miss is not a
 * failure. */
MOTE_API bool mote_world_pick(mote_world *world, const mote_camera *camera, mote_ray ray, float reach,
                              mote_pick *pick);

/* ---- Handing over ---- */

/* A billboard in view that a list leaves out, since it is within its look's `hand_over` of the camera that
 * quads face. The game draws the real mesh in its place. Within a thousandth of that distance, a field draws it
 * too. */
typedef struct mote_handed {
    mote_vec3 position; /* relative to the list's origin */
    /* Where its model's X, Y and Z point, with yaw, mirroring and wind. They are as long as its width, its
     * height and its width again. */
    mote_vec3 axes[3];
    mote_color color;
    float distance;
    uint32_t material; /* its look's, which can tell the game which mesh it is */
    /* As in mote_pick. */
    mote_field_member member;
    mote_billboard billboard;
    mote_instance instance;
    size_t number;
    uint32_t reserved[8];
} mote_handed;

/* ---- Fields, as a renderer sees them ---- */

/* The members of one species in one square of ground. It never changes while a list holds it. */
typedef struct mote_field_cell mote_field_cell;

/* 28 bytes, of which drawing needs the first 24. */
typedef struct mote_cell_member {
    mote_vec3 position;
    uint16_t width, height; /* half floats */
    uint8_t color[4];
    uint16_t yaw;    /* in 65536ths of a full turn */
    uint16_t image;  /* its cell of the flipbook, times 4, plus the MOTE_MIRROR_ bits */
    uint32_t serial; /* rises through a cell, and is never used twice in a field */
} mote_cell_member;

MOTE_API size_t mote_cell_count(const mote_field_cell *cell);
MOTE_API const mote_cell_member *mote_cell_members(const mote_field_cell *cell);

/* A cell's address is its id, as a texture's is, and it is watched in the same way. A renderer's copy is good
 * for as long as the revision stays the same. */
MOTE_API uint32_t mote_cell_revision(const mote_field_cell *cell);
MOTE_API void mote_cell_watch(mote_field_cell *cell);
MOTE_API bool mote_cell_is_gone(const mote_field_cell *cell);
MOTE_API void mote_cell_unwatch(mote_field_cell *cell);

/* Where the right of a member's first plane points. */
typedef enum mote_field_turning {
    MOTE_TURNING_YAW,   /* the batch's `right`, turned about `up` by the member's yaw */
    MOTE_TURNING_NONE,  /* the batch's `right` */
    MOTE_TURNING_TO_EYE /* square to the way from `viewer` */
} mote_field_turning;

/* The visible cells of one species. Vectors are in the list's space. */
typedef struct mote_field_batch {
    mote_field_cell *const *cells; /* retained by the list; roughly the nearest first */
    size_t cell_count, member_count;
    mote_vec3 min, max; /* around all their quads */
    uint32_t style, cap_style;
    mote_vec3 origin, axes[3]; /* a member stands at origin + x * axes[0] + y * axes[1] + z * axes[2] */
    float size_scale;
    mote_color tint;
    mote_vec2 pivot;
    int planes;
    bool cap, edge_fade;
    float cap_height;
    mote_field_turning turning;
    mote_vec3 right, up, cap_right;
    float handedness; /* 1 where right is forward x up, else -1 */
    mote_vec3 viewer; /* the eye of the camera that quads face */
    /* Each member is gone at a distance of its own between these two, having faded over `fade`. */
    float thin_from, range, fade;
    mote_vec3 lean;   /* of a top in a full gust, as a share of the height */
    float phase;      /* of the gusts, in turns */
    float near_limit; /* members nearer to `viewer` than this were handed over */
    int plane_step;   /* how many cells each plane's image lies after the last plane's */
    uint32_t reserved[30];
} mote_field_batch;

enum { MOTE_MAX_MEMBER_QUADS = MOTE_MAX_PLANES + 1 };

/* How far a field's expansion has come. It starts as all zero. */
typedef struct mote_field_cursor {
    size_t cell, member;
} mote_field_cursor;

/* For a renderer of plain triangles. Writes the quads of the next members, and returns a batch of them for
 * mote_expand_quads and the like, which is empty at the end. `capacity` is at least MOTE_MAX_MEMBER_QUADS.
 * Nothing is dithered: a quad is left out once it has half faded. */
MOTE_API mote_batch mote_expand_field(const mote_draw_list *list, const mote_field_batch *field,
                                      mote_field_cursor *cursor, mote_record *records, size_t capacity);

#ifdef __cplusplus
}
#endif

#endif
