/* How a quad is drawn: its texture, its look and, for a billboard, its place. Textures are immutable and
 * reference-counted, so any thread may share and release them. */
#ifndef MOTE_LOOK_H
#define MOTE_LOOK_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Textures ---- */

typedef struct mote_texture mote_texture;

/* Copies `rgba`: 8 bits a channel, straight alpha, the top row first, with no padding. */
MOTE_API mote_texture *mote_texture_create(const void *rgba, int width, int height,
                                           const mote_allocator *allocator, mote_error *error);

/* Draws one of the built-in pictures, such as "glow" or "tree". */
MOTE_API mote_texture *mote_texture_builtin(const char *name, const mote_allocator *allocator,
                                            mote_error *error);

/* The names that mote_texture_builtin takes; NULL past the last. */
MOTE_API const char *mote_texture_builtin_name(size_t index);

/* Stands for a texture of the game's own, which the game binds to `name` in the back end. */
MOTE_API mote_texture *mote_texture_host(const char *name, const mote_allocator *allocator, mote_error *error);

MOTE_API mote_texture *mote_texture_retain(mote_texture *texture);
MOTE_API void mote_texture_release(mote_texture *texture);

/* ---- How a particle or a billboard is drawn ---- */

typedef enum mote_blend {
    MOTE_BLEND_ALPHA,
    MOTE_BLEND_ADDITIVE,
    MOTE_BLEND_CUTOUT /* opaque where alpha is at least one half, else absent; writes depth */
} mote_blend;

typedef enum mote_facing {
    MOTE_FACING_CAMERA,    /* parallel to the screen */
    MOTE_FACING_UPRIGHT,   /* turns about the vertical alone */
    MOTE_FACING_CROSS,     /* `planes` upright quads, spread evenly over 180 degrees */
    MOTE_FACING_CROSS_CAP, /* a cross that always has its cap */
    MOTE_FACING_FIXED,     /* in the effect's XY plane (XZ where Z is up) */
    MOTE_FACING_VELOCITY,  /* faces the eye, with the texture's top leading the way */
    MOTE_FACING_POINT      /* a point sprite: a square whose size in pixels comes from `point_scale` */
} mote_facing;

/* A level quad, as wide as the billboard, that covers the view from above. */
typedef struct mote_cap {
    bool enabled;          /* for upright and cross facings */
    float height;          /* as a share of the billboard's height: 0 at its foot, 1 at its top */
    mote_texture *texture; /* NULL: the built-in top view of the look's texture, else that texture itself */
} mote_cap;

typedef struct mote_look {
    uint32_t struct_size;
    mote_blend blend;
    mote_texture *texture; /* NULL: solid white */
    mote_facing facing;
    int planes; /* of a cross */
    mote_cap cap;
    bool turn;       /* a cross turns with the camera */
    bool face_eye;   /* upright quads and turning crosses face the eye's position, not against its look */
    bool depth_test; /* false: draws over the scene */
    bool sort;       /* false: the emitter or set is ordered as one item, and drawn oldest first */
    int layer;       /* higher layers draw later */
    /* A, B and C of: pixels = viewport height * size / sqrt(A + B * D + C * D * D), where D is the distance
     * from the eye. All zero: the size is in pixels. */
    float point_scale[3];
    float point_limits[2]; /* least and greatest size in pixels */
    uint32_t reserved[47];
} mote_look;

static inline mote_look mote_default_look(void)
{
    mote_look look;
    memset(&look, 0, sizeof look);
    look.struct_size = (uint32_t)offsetof(mote_look, reserved);
    look.planes = 2;
    look.cap.height = 0.5f;
    look.depth_test = look.sort = true;
    look.point_limits[0] = 1;
    look.point_limits[1] = (float)MOTE_MAX_VALUE;
    return look;
}

/* A strip behind each particle, through the places where it has been. */
typedef struct mote_trail {
    double time;  /* how far back it reaches; 0: there is no trail */
    int segments; /* straight pieces over that time */
    uint32_t reserved[29];
} mote_trail;

static inline mote_trail mote_default_trail(void)
{
    mote_trail trail;
    memset(&trail, 0, sizeof trail);
    trail.segments = 8;
    return trail;
}

/* Where one billboard stands, in an effect or in a set. */
typedef struct mote_placement {
    mote_vec3 position;
    float width, height; /* a point sprite's size is its width */
    mote_color color;
    mote_vec2 pivot;     /* the point of the quad at `position`: (0.5, 0.5) is its centre, (0.5, 0) its foot */
    float yaw;           /* about the vertical, for fixed quads, crosses and caps */
    mote_vec3 direction; /* for MOTE_FACING_VELOCITY */
    uint32_t reserved[5];
} mote_placement;

/* White, and centred on `position`. */
static inline mote_placement mote_place(mote_vec3 position, float width, float height)
{
    mote_placement placement = {position, width, height, {1, 1, 1, 1}, {0.5f, 0.5f}, 0, {0, 0, 0}, {0}};
    return placement;
}

#ifdef __cplusplus
}
#endif

#endif
