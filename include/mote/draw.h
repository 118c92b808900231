/* Cameras and the draw list. A game that uses one of Mote's back ends needs only the first three sections;
 * the rest is for writing a renderer. */
#ifndef MOTE_DRAW_H
#define MOTE_DRAW_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Cameras ---- */

/* Where a matrix's 16 floats keep its translation. */
typedef enum mote_matrix_order {
    MOTE_TRANSLATION_AT_12, /* 12, 13, 14: OpenGL, GLM, Direct3D, DirectXMath */
    MOTE_TRANSLATION_AT_3   /* 3, 7, 11: the transpose */
} mote_matrix_order;

/* What the projection makes of depth, from the near plane to the far one. */
typedef enum mote_depth_range {
    MOTE_DEPTH_MINUS_ONE_TO_ONE, /* OpenGL */
    MOTE_DEPTH_ZERO_TO_ONE,      /* Direct3D */
    MOTE_DEPTH_ONE_TO_ZERO,      /* reversed */
    MOTE_DEPTH_ONE_TO_MINUS_ONE  /* reversed, in OpenGL's range */
} mote_depth_range;

/* Left- or right-handed, perspective or orthographic, with or without a far plane. */
typedef struct mote_camera {
    float view[16], projection[16]; /* MOTE_TRANSLATION_AT_12 */
    mote_dvec3 origin;              /* `view` takes positions relative to this; zero unless the world is huge */
    int width, height;              /* of the viewport, in pixels */
    mote_depth_range depth_range;
    uint32_t reserved[23];
} mote_camera;

/* Right-handed with Y up (-Z at the poles), a near plane of 0.1 and no far plane. The field of view is
 * vertical. */
MOTE_API mote_camera mote_camera_look_at(mote_vec3 eye, mote_vec3 target, float fov_degrees, int width,
                                         int height);

/* The same, with another up. */
MOTE_API mote_camera mote_camera_look_at_up(mote_vec3 eye, mote_vec3 target, mote_vec3 up, float fov_degrees,
                                            int width, int height);

MOTE_API mote_camera mote_camera_from_matrices(const float view[16], const float projection[16],
                                               mote_matrix_order order, mote_depth_range depth_range, int width,
                                               int height);

/* For 2D and the HUD: one unit is a pixel, (0, 0) is the top left corner, and Y points down. Images stay the
 * right way up. Z is seen from -10000 (nearest) to 10000. */
MOTE_API mote_camera mote_camera_pixels(int width, int height);

typedef struct mote_ray {
    mote_dvec3 origin;
    mote_vec3 direction; /* of length 1; zero if the camera is not a valid one */
} mote_ray;

/* The ray from the eye through a point of the viewport, in pixels from its top left corner. */
MOTE_API mote_ray mote_camera_ray(const mote_camera *camera, float x, float y);

/* ---- Light and fog. Colours are red, green and blue as the target holds them, and may be above 1 ---- */

enum { MOTE_MAX_LIGHTS = 8 };

/* At distance d it has (1 - d * d / (radius * radius)) squared of its colour, and none beyond `radius`. */
typedef struct mote_light {
    mote_vec3 position; /* relative to the camera's origin */
    float radius;
    mote_vec3 color;
    uint32_t reserved[5];
} mote_light;

/* For looks that are `lit`. */
typedef struct mote_lighting {
    mote_vec3 ambient;
    mote_vec3 sun_color;
    mote_vec3 sun_direction; /* the way that its light travels, of any length; zero is straight down */
    uint32_t light_count;
    mote_light lights[MOTE_MAX_LIGHTS];
    uint32_t reserved[14];
} mote_lighting;

/* How much of a quad shows through, at d metres from the eye. */
typedef enum mote_fog_type {
    MOTE_FOG_NONE,
    MOTE_FOG_LINEAR,             /* (end - d) / (end - start) */
    MOTE_FOG_EXPONENTIAL,        /* exp(-density * (d - start)) */
    MOTE_FOG_EXPONENTIAL_SQUARED /* exp(-(density * (d - start)) squared) */
} mote_fog_type;

/* Alpha and cutout quads take on its colour. Additive and multiplying ones fade out. */
typedef struct mote_fog {
    mote_fog_type type;
    mote_vec3 color;
    float start, end, density; /* there is no fog nearer than `start` */
    bool by_depth;             /* d is measured along the view, as it always is without perspective */
    uint32_t reserved[8];
} mote_fog;

/* ---- Making a draw list ---- */

typedef struct mote_draw_list mote_draw_list;

/* Under perspective, in a layer of thousands of blended quads, depths within 0.1% of each other may count as
 * equal. Equal depths are drawn by instance, emitter and birth, and then by set and member. */

/* Culls, sorts and batches the world into its own list, which lasts until the world's next update, trim, clear
 * or draw list. NULL on failure. */
MOTE_API const mote_draw_list *mote_world_draw_list(mote_world *world, const mote_camera *camera);

/* A list of the host's own, for a second view or a render thread. It needs nothing of the world once filled,
 * and stays valid through updates, unloads and the world's destruction. */
MOTE_API mote_draw_list *mote_draw_list_create(const mote_allocator *allocator, mote_error *error);
MOTE_API void mote_draw_list_destroy(mote_draw_list *list);

/* Replaces what the list holds. On failure it is left empty. */
MOTE_API bool mote_world_fill_draw_list(mote_world *world, const mote_camera *camera, mote_draw_list *list);

enum { MOTE_MAX_VIEWS = 4 };

typedef struct mote_draw_def {
    uint32_t struct_size;
    /* The target holds linear light, so colours and textures are decoded from sRGB before they are shaded. */
    bool linear;
    /* The camera that quads turn to and weather falls around, so that a shadow pass or a second eye sees the
     * same shapes. NULL: the one that draws. */
    const mote_camera *facing;
    /* Only quads that are sorted at a depth in [depth_from, depth_to) are listed, in metres along the view. Two
     * lists that meet at one depth hold each quad once, and the game can draw its glass between them. */
    float depth_from, depth_to;
    mote_fog fog;
    mote_lighting lighting;
    bool depth_only; /* for a shadow map: only cutouts that test depth are listed, and no colour is written */
    /* Swarms come as ordinary records, which the CPU works out afresh for this list: slow, but any renderer can
     * draw them. */
    bool records_only;
    bool no_labels;    /* as for a reflection */
    float label_scale; /* multiplies labels' sizes and limits in pixels, as for a dense screen */
    /* Labels that spread remember their places in each view, so give a second camera a number of its own. */
    uint32_t view;
} mote_draw_def;

/* Every depth, no fog, and a white ambient light, under which lit looks are as unlit ones. */
static inline mote_draw_def mote_default_draw_def(void)
{
    mote_draw_def def;
    memset(&def, 0, sizeof def);
    def.struct_size = (uint32_t)sizeof def;
    def.depth_from = -INFINITY;
    def.depth_to = INFINITY;
    def.label_scale = 1;
    def.lighting.ambient.x = def.lighting.ambient.y = def.lighting.ambient.z = 1;
    return def;
}

/* The two calls above in full. A NULL `def` is the default one. */
MOTE_API const mote_draw_list *mote_world_draw_list_with(mote_world *world, const mote_camera *camera,
                                                         const mote_draw_def *def);
MOTE_API bool mote_world_fill_draw_list_with(mote_world *world, const mote_camera *camera,
                                             const mote_draw_def *def, mote_draw_list *list);

/* ---- What a draw list holds ---- */

/* How a record becomes a quad. With (s, t) running from -1/2 to 1/2, rightward and upward in the texture: */
typedef enum mote_geometry {
    MOTE_GEOMETRY_SPRITE, /* position + (s * view.right + t * view.up) * size */
    MOTE_GEOMETRY_POINT,  /* position + (s * view.pixel_right + t * view.pixel_up) * pixels * clip w */
    MOTE_GEOMETRY_QUAD,   /* position + s * right + t * up, showing the `uv` part of the image */
    MOTE_GEOMETRY_STRIP /* position + s * right at the top and tail + s * tail_right at the bottom, likewise */
} mote_geometry;

/* What many records share. Every quad is visible from both sides. */
typedef struct mote_style {
    mote_geometry geometry;
    mote_blend blend;
    uint32_t texture; /* an index into the list's textures, or MOTE_NO_TEXTURE for solid white */
    float point_scale[3], point_limits[2]; /* as in mote_look; see mote_point_pixels */
    bool depth_test;                       /* the same as that of any batch that uses it */
    bool posed;                            /* its records' `pose` applies */
    bool blend_frames;                     /* and so do that pose's `next_cell` and `mix` */
    bool rounded;                          /* it is lit as a ball, not as a sheet */
    int columns, rows;                     /* of the cells in the texture */
    float inset[2]; /* the share of a cell's width and height to leave out at each edge: half a texel */
    /* These are as in mote_look. */
    float brightness, lit, soft, near_fade[2], depth_bias;
    float depth_bias_share; /* of a corner's depth, which adds to the bias */
    uint32_t material;      /* the same as that of any batch that uses it */
    bool fog;               /* never set in a list with no fog */
    bool impostor;          /* its cells are a model's views, of which each record shows the nearest */
    uint32_t normals;       /* of an impostor: an index into the list's textures */
    uint32_t swarm;         /* that of the one batch that uses it, or 0 */
    /* Above 0, the texture's alpha is a distance field, as a label's is. The image is then white, and covers
     * what has an alpha above `contour`. An outline leaves out what is above `hole`, unless that is 0. */
    float contour, hole;
    uint32_t reserved[6];
} mote_style;

/* A distance field goes from 0 to 1 over this many texels. */
enum { MOTE_CONTOUR_TEXELS = 16 };

#define MOTE_NO_TEXTURE UINT32_MAX

enum { MOTE_MIRROR_X = 1, MOTE_MIRROR_Y = 2 };

/* All zero is the first cell, unturned. */
typedef struct mote_pose {
    uint16_t turn; /* of a sprite or a point: anticlockwise, in 65536ths of a full turn */
    uint16_t cell, next_cell;
    uint8_t mix;    /* how much of `next_cell` shows, from 0 to 255 */
    uint8_t mirror; /* flips the image within its cell */
} mote_pose;

/* One quad. A batch stores only the leading fields that its layout names. */
typedef struct mote_record {
    mote_vec3 position; /* the centre, or that of a strip's top edge; relative to the list's origin */
    float size;         /* of a sprite or a point; a quad's means nothing */
    uint8_t color[4];   /* red, green, blue and straight alpha */
    uint32_t style;     /* an index into the list's styles */
    mote_pose pose;
    /* The rest means something only for quads and strips. */
    mote_vec3 right; /* the whole width */
    union {
        mote_vec3 up;   /* a quad's whole height */
        mote_vec3 tail; /* the centre of a strip's bottom edge */
    };
    uint16_t uv[4]; /* left, top, right and bottom, from 0 to 65535; (0, 0) is the cell's top left */
    union {
        mote_vec3 tail_right;
        mote_vec3 front; /* an impostor's whole depth, toward the eye */
    };
    uint8_t tail_color[4];
} mote_record;

typedef enum mote_layout {
    MOTE_LAYOUT_SPRITE, /* up to `color`, 20 bytes; the style is the batch's */
    MOTE_LAYOUT_STYLED, /* up to `style`, 24 bytes */
    MOTE_LAYOUT_POSED,  /* up to `pose`, 32 bytes */
    MOTE_LAYOUT_QUAD,   /* up to `uv`, 64 bytes */
    MOTE_LAYOUT_STRIP   /* the whole record, 80 bytes */
} mote_layout;

/* Records to draw in order, under one material and one blend and depth state. */
typedef struct mote_batch {
    const void *records;
    size_t count, stride;
    mote_layout layout;
    uint32_t style; /* of every record, or MOTE_MIXED_STYLES */
    int layer;
    bool cutout;     /* no blending, and depth is written; else (ONE, ONE_MINUS_SRC_ALPHA), and it is not */
    bool depth_test; /* pass when nearer or equal; false neither tests nor writes */
    bool multiply;   /* colour is blended by (DST_COLOR, ONE_MINUS_SRC_ALPHA), and the target's alpha stays */
    uint32_t material;
    uint32_t swarm; /* not 0: it has no records, and stands for a swarm, which only mote_gl_draw can draw */
    uint32_t reserved[4];
} mote_batch;

#define MOTE_MIXED_STYLES UINT32_MAX

/* What follows from the camera, relative to its origin. */
typedef struct mote_view {
    float view_projection[16];       /* MOTE_TRANSLATION_AT_12, in the camera's own depth range */
    mote_vec3 eye;                   /* the origin of view space */
    mote_vec3 right, up, forward;    /* of length 1; `right` and `up` are those of the camera that quads face */
    mote_vec3 pixel_right, pixel_up; /* the step across one pixel, where clip w is 1 */
    bool orthographic;
    bool reversed_depth; /* nearer is greater */
    uint32_t reserved[13];
} mote_view;

/* Plain data, and read-only. Only Mote makes one, so later releases can add fields at the end. */
struct mote_draw_list {
    mote_camera camera; /* its origin is the list's */
    mote_view view;
    const mote_batch *batches; /* in the order to draw them */
    size_t batch_count;
    const mote_style *styles;
    size_t style_count;
    mote_texture *const *textures; /* each once, and retained by the list */
    size_t texture_count;
    size_t quad_count;   /* records in all batches */
    size_t sorted_count; /* those of them that went through the sort */
    bool linear;
    mote_fog fog;
    mote_lighting lighting; /* its `sun_direction` has length 1 */
    bool depth_only;
    /* See field.h. They are cutouts, to draw before the first batch of layer 0 or above. */
    const struct mote_field_batch *fields;
    size_t field_count;
    const struct mote_handed *handed; /* see field.h */
    size_t handed_count;
    size_t swarm_quad_count;              /* the most that its swarms have; they are not in `quad_count` */
    const struct mote_swarm_book *swarms; /* what mote_gl_draw computes them from */
};

/* A whole record from any layout, with the fields that the layout lacks filled in. */
MOTE_API mote_record mote_batch_record(const mote_batch *batch, size_t index);

/* A point sprite's side in pixels: the formula of mote_look, clamped to the style's limits. */
MOTE_API float mote_point_pixels(const mote_draw_list *list, const mote_style *style, mote_vec3 position,
                                 float size);

/* Whether brightness, light, fog, the fade near the camera, a depth bias or linear light applies to its
 * corners. */
MOTE_API bool mote_style_is_shaded(const mote_draw_list *list, const mote_style *style);

/* ---- Plain triangles, for a renderer that cannot expand quads itself ---- */

/* A fragment is texel * color, plus `haze` times the alpha of that product. Poses, depth bias, light, fog and
 * the fade near the camera are worked in. Colours stop at 1, and a flipbook shows the nearer of its two frames.
 */
typedef struct mote_vertex {
    mote_vec3 position;
    float u, v;
    uint8_t color[4]; /* premultiplied, with alpha 0 where additive; straight in a cutout batch */
    uint8_t haze[4];  /* the fog's red, green and blue; all zero with no fog */
} mote_vertex;

/* Writes 4 vertices for each of `count` records from `first`: top left, bottom left, bottom right, top right.
 * Their triangles are (0, 1, 2) and (0, 2, 3). */
MOTE_API void mote_expand_quads(const mote_draw_list *list, const mote_batch *batch, size_t first, size_t count,
                                mote_vertex *vertices);

/* The same as 6 vertices a record, for drawing with no indices. */
MOTE_API void mote_expand_triangles(const mote_draw_list *list, const mote_batch *batch, size_t first,
                                    size_t count, mote_vertex *vertices);

/* How many records from `first` share its style, and so its texture. */
MOTE_API size_t mote_batch_run(const mote_batch *batch, size_t first);

/* ---- Textures, as a renderer sees them ---- */

typedef struct mote_image {
    const uint8_t *rgba; /* premultiplied, the top row first, with no padding */
    int width, height;
} mote_image;

/* Mip levels run from the full size down to 1 x 1, halving each side and rounding down. A host texture has
 * none. Sample them trilinearly, clamped to the edge. */
MOTE_API int mote_texture_level_count(const mote_texture *texture);
MOTE_API mote_image mote_texture_level(const mote_texture *texture, int level);

/* NULL unless it is a host texture. */
MOTE_API const char *mote_texture_host_name(const mote_texture *texture);

/* A new texture that shows what a style's `contour` makes of `field`, for a renderer whose shader cannot. */
MOTE_API mote_texture *mote_texture_trace(const mote_texture *field, float contour,
                                          const mote_allocator *allocator, mote_error *error);

/* A renderer caches its copy of a texture by address. Watching keeps that address from being reused, without
 * keeping the pixels. Once the texture is gone, drop the copy and stop watching. */
MOTE_API void mote_texture_watch(mote_texture *texture);
MOTE_API bool mote_texture_is_gone(const mote_texture *texture);
MOTE_API void mote_texture_unwatch(mote_texture *texture);

/* ---- The streaming ring: a vertex buffer of fixed size, filled a batch at a time while the GPU draws ---- */

/* Set the first two fields and zero the rest; zero `offset` again whenever the buffer is made anew. */
typedef struct mote_ring {
    size_t capacity;    /* bytes in the buffer */
    size_t batch_limit; /* most elements in one span */
    size_t offset;      /* bytes used since the last discard; lasts across frames */
} mote_ring;

typedef struct mote_ring_span {
    size_t offset; /* in bytes, and a multiple of the stride */
    size_t count;  /* elements that fit; 0 only if none were asked for or one is larger than the buffer */
    bool discard;  /* drop the buffer's old contents first; otherwise nothing in use is overwritten */
} mote_ring_span;

/* The room for the next of `count` elements of `stride` bytes. */
MOTE_API mote_ring_span mote_ring_next(mote_ring *ring, size_t count, size_t stride);

#ifdef __cplusplus
}
#endif

#endif
