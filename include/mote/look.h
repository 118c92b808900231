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

/* A cutout draws a twin of its texture, whose mip levels all cover as much as the full image does, so that
 * leaves do not dissolve with distance. */
typedef enum mote_blend {
    MOTE_BLEND_ALPHA,
    MOTE_BLEND_ADDITIVE,
    MOTE_BLEND_CUTOUT,  /* opaque where alpha is at least one half, else absent; writes depth */
    MOTE_BLEND_MULTIPLY /* tints what is behind it, as far as its alpha goes */
} mote_blend;

typedef enum mote_facing {
    MOTE_FACING_CAMERA,    /* parallel to the screen */
    MOTE_FACING_UPRIGHT,   /* turns about the vertical alone */
    MOTE_FACING_CROSS,     /* `planes` upright quads, spread evenly over 180 degrees */
    MOTE_FACING_CROSS_CAP, /* a cross that always has its cap */
    MOTE_FACING_FIXED,     /* in the effect's XY plane (XZ where Z is up) */
    MOTE_FACING_VELOCITY,  /* faces the eye, with the texture's top leading the way */
    MOTE_FACING_POINT,     /* a point sprite: a square whose size in pixels comes from `point_scale` */
    MOTE_FACING_SURFACE,   /* lies square to `normal`, and never flickers against the surface that it is on */
    MOTE_FACING_RIBBON,    /* one strip through an emitter's particles, in order of birth; not for billboards */
    MOTE_FACING_IMPOSTOR   /* a model, from pictures of every side and from above; only for cutout billboards */
} mote_facing;

/* A level quad, as wide as the billboard, that covers the view from above. */
typedef struct mote_cap {
    bool enabled;          /* for upright and cross facings */
    float height;          /* as a share of the billboard's height: 0 at its foot, 1 at its top */
    mote_texture *texture; /* NULL: the built-in top view of the look's texture, else that texture itself */
} mote_cap;

/* What `mote bake` makes of a model. The look's texture has its colours, in a square grid of cells. The model
 * fills an ellipsoid that is as high as the billboard, and as wide both ways. */
typedef struct mote_impostor {
    /* The same cells. Red, green and blue are the model's normal, and alpha runs from one half at the back of
     * the ellipsoid to 1 at its front. */
    mote_texture *normals;
    int views; /* along each side of the grid */
} mote_impostor;

/* The axes of a cell's picture, with the model's ellipsoid scaled to a ball. Y is up, and `front` is toward the
 * eye. */
typedef struct mote_impostor_view {
    mote_vec3 right, up, front;
} mote_impostor_view;

MOTE_API mote_impostor_view mote_impostor_view_at(int views, int column, int row);

enum { MOTE_MAX_FLIPBOOK_SIDE = 256 };

/* The texture as a grid of cells, numbered from 0 along each row from the top left. */
typedef struct mote_flipbook {
    int columns, rows;
    int first, frames; /* the cells that it plays; 0 frames: all from `first` on */
    float fps;         /* 0: once through over a particle's life */
    bool loop;         /* with `fps`; false holds the last frame */
    bool random_start; /* each starts at a frame of its own, and goes round */
    bool still;        /* it stays on the frame that it starts at */
    bool blend;        /* each frame fades into the next */
    bool per_plane;    /* each plane of a cross has `frames` cells of its own, after the last plane's */
    uint32_t reserved[3];
} mote_flipbook;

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
    mote_flipbook flipbook;
    float mirror[2]; /* the chances that the image is flipped left to right, and top to bottom */
    float stretch;   /* for MOTE_FACING_VELOCITY: the distance flown in this many seconds adds to the height */
    /* Of surface quads and flat ribbons, in the effect's space. Zero: a surface quad takes that of its
     * particle's last collision, or else up, and a ribbon faces the eye. */
    mote_vec3 normal;
    float gap;          /* a ribbon breaks between particles that are farther apart than this; 0: never */
    float brightness;   /* multiplies red, green and blue, and may be above 1 */
    float lit;          /* how far the draw's lights shade it, from 0 to 1 */
    float soft;         /* it fades out over this distance in front of the scene */
    float near_fade[2]; /* it is gone at the first depth before the eye, and whole from the second */
    float depth_bias;   /* it is tested against the scene as if it were this much nearer */
    uint32_t material;  /* the game's own number, which its batches carry */
    bool fog;           /* the draw's fog covers it */
    float hand_over;    /* a billboard nearer to the eye than this is the game's to draw: see mote_handed */
    mote_impostor impostor;
    uint32_t reserved[18];
} mote_look;

static inline mote_look mote_default_look(void)
{
    mote_look look;
    memset(&look, 0, sizeof look);
    look.struct_size = (uint32_t)offsetof(mote_look, reserved);
    look.planes = 2;
    look.cap.height = 0.5f;
    look.depth_test = look.sort = look.fog = look.flipbook.loop = true;
    look.flipbook.columns = look.flipbook.rows = 1;
    look.brightness = 1;
    look.impostor.views = 16;
    look.point_limits[0] = 1;
    look.point_limits[1] = (float)MOTE_MAX_VALUE;
    return look;
}

/* A strip behind each particle, through the places where it has been. It is blended and shaded as the emitter's
 * look is. Its curves run from 0 at the particle to 1 at its end. */
typedef struct mote_trail {
    double time;           /* how far back it reaches; 0: there is no trail */
    int segments;          /* straight pieces over that time */
    bool head;             /* the particle's own quad is drawn too */
    mote_texture *texture; /* its top is at the particle; NULL: solid white */
    float width;           /* times the particle's */
    mote_curve width_along;
    mote_color_curve color_along; /* multiplies the particle's colour; with no keys, it fades out evenly */
    uint32_t reserved[16];
} mote_trail;

static inline mote_trail mote_default_trail(void)
{
    mote_trail trail;
    memset(&trail, 0, sizeof trail);
    trail.segments = 8;
    trail.head = true;
    trail.width = 1;
    return trail;
}

/* Where one billboard stands, in an effect or in a set. */
typedef struct mote_placement {
    mote_vec3 position;
    float width, height; /* a point sprite's size is its width */
    mote_color color;
    mote_vec2 pivot;     /* the point of the quad at `position`: (0.5, 0.5) is its centre, (0.5, 0) its foot */
    float yaw;           /* about the vertical, for fixed quads, crosses and caps */
    mote_vec3 direction; /* a velocity for MOTE_FACING_VELOCITY; a normal of its own for MOTE_FACING_SURFACE */
    float rotation;      /* anticlockwise in the quad's own plane, about the pivot */
    uint32_t frame;      /* of the look's flipbook, at which it starts */
    bool flip_x, flip_y; /* mirror the image */
    uint32_t reserved[2];
} mote_placement;

/* White, and centred on `position`. */
static inline mote_placement mote_place(mote_vec3 position, float width, float height)
{
    const mote_color white = {1, 1, 1, 1};
    mote_placement placement;
    memset(&placement, 0, sizeof placement);
    placement.position = position;
    placement.width = width;
    placement.height = height;
    placement.color = white;
    placement.pivot.x = placement.pivot.y = 0.5f;
    return placement;
}

#ifdef __cplusplus
}
#endif

#endif
