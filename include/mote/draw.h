/** @file
 * Cameras, lighting and draw lists.
 *
 * A game that draws with one of Mote's back ends needs only the first three sections. The rest is for writing
 * a renderer. */
#ifndef MOTE_DRAW_H
#define MOTE_DRAW_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

/** @defgroup cameras Cameras
 * @ingroup drawing
 * A camera is a plain value that holds the game's view and projection. These functions have no state, so any
 * thread may call them. An invalid camera is reported by the call that draws with it.
 * @{ */

/** How a 4 x 4 matrix is stored, told by where its 16 floats keep the translation. */
typedef enum mote_matrix_order {
    MOTE_TRANSLATION_AT_12, /**< At 12, 13 and 14: OpenGL, GLM, Direct3D and DirectXMath. */
    MOTE_TRANSLATION_AT_3   /**< At 3, 7 and 11: the transpose, as in raylib. */
} mote_matrix_order;

/** The clip-space depth that a projection gives, from the near plane to the far plane. */
typedef enum mote_depth_range {
    MOTE_DEPTH_MINUS_ONE_TO_ONE, /**< -1 to 1, as in OpenGL. */
    MOTE_DEPTH_ZERO_TO_ONE,      /**< 0 to 1, as in Direct3D. */
    MOTE_DEPTH_ONE_TO_ZERO,      /**< 1 to 0: reversed Z. */
    MOTE_DEPTH_ONE_TO_MINUS_ONE  /**< 1 to -1: reversed Z in OpenGL's range. */
} mote_depth_range;

/** A camera. It may be left- or right-handed, perspective or orthographic, and with or without a far plane. */
typedef struct mote_camera {
    float view[16];       /**< The view matrix, stored as MOTE_TRANSLATION_AT_12. */
    float projection[16]; /**< The projection matrix, stored in the same way. */
    /** For camera-relative rendering in a large world: the world position that `view` takes positions relative
     * to. Usually zero. */
    mote_dvec3 origin;
    int width;                    /**< The viewport's width, in pixels. */
    int height;                   /**< The viewport's height, in pixels. */
    mote_depth_range depth_range; /**< The depth that `projection` gives. */
} mote_camera;

/** Returns a right-handed perspective camera with Y up, a near plane at 0.1 m and no far plane. When it looks
 * straight up or down, -Z is the top of the picture.
 * @param eye the camera's position
 * @param target the point that it looks at, which must differ from `eye`
 * @param fov_degrees the vertical field of view, between 0 and 180; usually 45 to 60
 * @param width,height the viewport's size, in pixels */
MOTE_API mote_camera mote_camera_look_at(mote_vec3 eye, mote_vec3 target, float fov_degrees, int width,
                                         int height);

/** Returns a camera as mote_camera_look_at() does, with any `up` direction, such as {0, 0, 1} for a Z-up
 * game. */
MOTE_API mote_camera mote_camera_look_at_up(mote_vec3 eye, mote_vec3 target, mote_vec3 up, float fov_degrees,
                                            int width, int height);

/** Returns a camera with the game's own matrices, so that effects line up with its scene.
 * @param view the world-to-view matrix
 * @param projection the view-to-clip matrix
 * @param order how both matrices are stored
 * @param depth_range the depth that the projection gives
 * @param width,height the viewport's size, in pixels */
MOTE_API mote_camera mote_camera_from_matrices(const float view[16], const float projection[16],
                                               mote_matrix_order order, mote_depth_range depth_range, int width,
                                               int height);

/** Returns an orthographic camera for 2D games and the HUD, for a viewport of `width` by `height` pixels. One
 * unit is a pixel, (0, 0) is the top left corner, and Y points down. Images stay the right way up. Z is
 * visible from -10000 (nearest) to 10000. */
MOTE_API mote_camera mote_camera_pixels(int width, int height);

/** A ray in world space, for mote_world_pick(). */
typedef struct mote_ray {
    mote_dvec3 origin;   /**< Where the ray starts. */
    mote_vec3 direction; /**< Of length 1. Zero if the ray came from an invalid camera. */
} mote_ray;

/** Returns the ray from the camera through a point on the screen, such as the mouse pointer.
 * @param x,y pixels from the viewport's top left corner */
MOTE_API mote_ray mote_camera_ray(const mote_camera *camera, float x, float y);

/** @} */

/** @defgroup lighting Light and fog
 * @ingroup drawing
 * The scene's lights and fog, for a mote_draw_def. Their colours are red, green and blue as the render target
 * holds them, and may be above 1.
 * @{ */

/** The limit on lights. */
enum {
    MOTE_MAX_LIGHTS = 16 /**< Point lights that shade one draw list. */
};

/** A point light. At distance d, its colour is multiplied by the square of `1 - d * d / (radius * radius)`. */
typedef struct mote_light {
    mote_vec3 position; /**< In metres from mote_camera::origin. */
    float radius;       /**< The light's reach in metres. It gives nothing beyond this. */
    mote_vec3 color;    /**< Red, green and blue at the centre. */
} mote_light;

/** The lights that shade looks with mote_look::lit. They are evaluated for each pixel. The effects' own lights
 * take the places that the game leaves free, the brightest and nearest first. */
typedef struct mote_lighting {
    mote_vec3 ambient;   /**< Light from every direction. */
    mote_vec3 sun_color; /**< The colour of the directional light. Zero turns it off. */
    /** The direction in which sunlight travels, of any length. Zero is straight down. */
    mote_vec3 sun_direction;
    uint32_t light_count;               /**< How many of `lights` are in use. */
    mote_light lights[MOTE_MAX_LIGHTS]; /**< The point lights. */
} mote_lighting;

/** The fog formula. Each gives the share of a quad that shows through at d metres from the camera. */
typedef enum mote_fog_type {
    MOTE_FOG_NONE,               /**< No fog. */
    MOTE_FOG_LINEAR,             /**< `(end - d) / (end - start)`. */
    MOTE_FOG_EXPONENTIAL,        /**< `exp(-density * (d - start))`. */
    MOTE_FOG_EXPONENTIAL_SQUARED /**< `exp(-(density * (d - start))^2)`. */
} mote_fog_type;

/** Distance fog. Alpha-blended and cutout quads take on its colour; additive and multiplying quads fade out. */
typedef struct mote_fog {
    mote_fog_type type; /**< The formula. */
    mote_vec3 color;    /**< Red, green and blue. */
    float start;        /**< There is no fog nearer than this many metres. */
    float end;          /**< For linear fog: the distance at which it is complete, beyond `start`. */
    float density;      /**< For exponential fog: its density per metre, such as 0.02. */
    /** Measures d along the view direction, not from the eye. Orthographic cameras always do. */
    bool by_depth;
} mote_fog;

/** @} */

/** @defgroup draw_lists Draw lists
 * @ingroup drawing
 * A draw list is a world as one camera sees it: culled, sorted and batched, as plain data. Pass it to a back
 * end, such as mote_gl_draw().
 *
 * Blended quads are sorted back to front. Under perspective, in a layer of thousands of them, depths within
 * 0.1% of each other may count as equal. Quads of equal depth are drawn in order of instance, emitter and
 * birth, and then of set and member.
 * @{ */

typedef struct mote_draw_list mote_draw_list;

/** Builds the world's own draw list for `camera`.
 * @return the list, or NULL on failure. It belongs to the world, and is valid until the world's next update,
 *     trim, clear or call to this function. */
MOTE_API const mote_draw_list *mote_world_draw_list(mote_world *world, const mote_camera *camera);

/** Creates an empty draw list that the game owns, for a second view or a render thread.
 *
 * Once filled, the list needs nothing from the world. It stays valid through updates, unloads and the world's
 * destruction, and another thread may draw it while the world goes on. Do not refill a list while it is being
 * drawn.
 * @param allocator NULL for malloc
 * @param[out] error the cause of a failure; may be NULL
 * @return the list, to free with mote_draw_list_destroy(), or NULL on failure */
MOTE_API mote_draw_list *mote_draw_list_create(const mote_allocator *allocator, mote_error *error);

/** Frees a list from mote_draw_list_create(), and releases the textures that it held. `list` may be NULL. */
MOTE_API void mote_draw_list_destroy(mote_draw_list *list);

/** Replaces the contents of the game's own `list` with the world as `camera` sees it. On failure, returns false
 * and leaves the list empty. */
MOTE_API bool mote_world_fill_draw_list(mote_world *world, const mote_camera *camera, mote_draw_list *list);

/** The limit on views. */
enum {
    MOTE_MAX_VIEWS = 4 /**< mote_draw_def::view must be below this. */
};

/** Options for a draw list, which describe the scene and the pass that it is drawn into. Start from
 * mote_default_draw_def(). */
typedef struct mote_draw_def {
    uint32_t struct_size; /**< Set by the default function. Do not change it. */
    /** Set this if the render target holds linear light, as a floating-point or sRGB one does. Colours and
     * textures are then decoded from sRGB before shading. */
    bool linear;
    /** The camera that quads face and that weather falls around, so that a shadow pass or a second eye sees the
     * same shapes. NULL uses the camera that draws. */
    const mote_camera *facing;
    /** Lists only the quads that sort at a depth in [depth_from, depth_to), in metres along the view. Two lists
     * that meet at one depth hold each quad once, so the game can draw glass or water between them. Default
     * -INFINITY. */
    float depth_from;
    float depth_to;         /**< The far end of that range. Default INFINITY. */
    mote_fog fog;           /**< The scene's fog. */
    mote_lighting lighting; /**< The scene's lights. */
    bool depth_only;        /**< For a shadow map: lists only cutouts that test depth, and writes no colour. */
    /** Computes stateless GPU particles (swarms) on the CPU for this list, and lists them as ordinary records.
     * This is slow, but any renderer can draw the result. */
    bool records_only;
    bool no_labels; /**< Leaves labels out, as for a reflection. */
    /** UI scale: multiplies labels' sizes and limits in pixels, as for a high-DPI screen. From 0.01 to 100;
     * default 1. */
    float label_scale;
    /** Decluttered labels remember their places separately for each view. Give each camera of a split screen
     * its own number, below MOTE_MAX_VIEWS. */
    uint32_t view;
} mote_draw_def;

/** Returns the default options: every depth, no fog, and a white ambient light, under which lit looks are drawn
 * the same as unlit ones. */
MOTE_API mote_draw_def mote_default_draw_def(void);

/** Does what mote_world_draw_list() does, with the options in `def`. A NULL `def` selects the defaults. */
MOTE_API const mote_draw_list *mote_world_draw_list_with(mote_world *world, const mote_camera *camera,
                                                         const mote_draw_def *def);

/** Does what mote_world_fill_draw_list() does, with the options in `def`. A NULL `def` selects the defaults. */
MOTE_API bool mote_world_fill_draw_list_with(mote_world *world, const mote_camera *camera,
                                             const mote_draw_def *def, mote_draw_list *list);

/** @} */

/** @defgroup records Batches and records
 * @ingroup renderer
 * What a draw list holds. A record is one quad, a style is what many records share, and a batch is a run of
 * records with one render state. Draw the batches in order, with face culling off. docs/renderers.md is the
 * guide.
 *
 * Positions are relative to the list's `camera.origin`. The functions only read the list, so any thread may
 * call them.
 * @{ */

/** How a record becomes a quad. Each formula gives a corner, with s and t running from -1/2 to 1/2, rightward
 * and upward in the texture. */
typedef enum mote_geometry {
    MOTE_GEOMETRY_SPRITE, /**< `position + (s * view.right + t * view.up) * size`. */
    /** `position + (s * view.pixel_right + t * view.pixel_up) * pixels * clip w`, with `pixels` from
     * mote_point_pixels(). */
    MOTE_GEOMETRY_POINT,
    MOTE_GEOMETRY_QUAD, /**< `position + s * right + t * up`, showing the `uv` part of the image. */
    /** `position + s * right` along the top edge and `tail + s * tail_right` along the bottom edge, showing the
     * `uv` part of the image. */
    MOTE_GEOMETRY_STRIP,
    /** Not a quad, but the batch's mesh. Its vertex (x, y, z) is at `position + x * right + y * up + z *
     * front`. The three axes may be a reflection. */
    MOTE_GEOMETRY_MESH
} mote_geometry;

/** The length of a baked curve. */
enum {
    MOTE_SHADING_SAMPLES = 33 /**< Values at even steps from 0 to 1, to interpolate between. */
};

/** A mote_shading as a renderer reads it. */
typedef struct mote_baked_shading {
    mote_shading values; /**< With no curves. The style has its textures' indices. */
    bool erodes;         /**< Whether there is erosion. */
    bool has_ramp;       /**< Whether there is a ramp. */
    /** Every value is at its default. The shading exists only to give the game's material its inputs. */
    bool is_plain;
    bool tiles_strips; /**< A strip's V in the look's texture comes from mote_record::tile, and wraps. */
    float slide[MOTE_SHADING_SAMPLES];      /**< Over life: what multiplies each mote_uv::slide. */
    float noise[MOTE_SHADING_SAMPLES];      /**< Over life: the noise's strength. */
    float erosion[MOTE_SHADING_SAMPLES];    /**< Over life: the erosion's amount. */
    float distortion[MOTE_SHADING_SAMPLES]; /**< Over life: the distortion's strength. */
    mote_color ramp[MOTE_SHADING_SAMPLES];  /**< The gradient map. */
    bool animates_uv[2];                    /**< Whether `uv` changes U, and V. */
    /** Over life: what multiplies the main texture's tiling along U and V, and then what is added to each. */
    float uv[4][MOTE_SHADING_SAMPLES];
} mote_baked_shading;

/** The texture and shading that many records share. Every quad is visible from both sides. */
typedef struct mote_style {
    mote_geometry geometry; /**< How the records become quads. */
    mote_blend blend;       /**< The blend mode. */
    uint32_t texture;       /**< An index into the list's textures, or MOTE_NO_TEXTURE for solid white. */
    float point_scale[3];   /**< As mote_look::point_scale. See mote_point_pixels(). */
    float point_limits[2];  /**< As mote_look::point_limits. */
    bool depth_test;        /**< The same as in every batch that uses this style. */
    bool posed;             /**< Whether the records' `pose` applies. */
    bool blend_frames;      /**< Whether the pose's `next_cell` and `mix` apply too. */
    bool rounded;           /**< Lights the quad as a sphere, not as a flat sheet. */
    int columns;            /**< Flipbook cells across the texture. */
    int rows;               /**< Flipbook cells down the texture. */
    /** The share of a cell's width and height to leave out at each edge, so that filtering the first mip level
     * reads no other cell. */
    float inset[2];
    float brightness;       /**< As mote_look::brightness. */
    float lit;              /**< As mote_look::lit. */
    float soft;             /**< As mote_look::soft. */
    float near_fade[2];     /**< As mote_look::near_fade. */
    float depth_bias;       /**< As mote_look::depth_bias. */
    float depth_bias_share; /**< The share of a corner's depth that is added to the bias. */
    uint32_t material;      /**< The same as in every batch that uses this style. */
    bool fog;               /**< Whether the list's fog applies. Never set in a list with no fog. */
    bool impostor;          /**< The cells are a model's views, and each record shows the nearest one. */
    uint32_t normals;       /**< For an impostor: its normal map, as an index into the list's textures. */
    uint32_t swarm;         /**< mote_batch::swarm of the one batch that uses this style, or 0. */
    /** If above 0, the texture's alpha is a signed distance field, as for a label. The image is then white, and
     * covers the area where alpha is above this value. */
    float contour;
    float hole; /**< If not 0, the area where alpha is above this value is left out, which makes an outline. */
    /** How many of the texture's mip levels keep its cells apart: in those, a texel holds only the cell that
     * its centre is in. 0 for a host texture, or with no cells. */
    int cell_levels;
    /** 0, or 1 more than an index into the list's `shadings`. The records are then in MOTE_LAYOUT_DETAILED. */
    uint32_t shading;
    uint32_t mask_texture;    /**< With a shading: an index into the list's textures, or MOTE_NO_TEXTURE. */
    uint32_t noise_texture;   /**< As `mask_texture`. */
    uint32_t erosion_texture; /**< As `mask_texture`. */
    uint32_t mesh;            /**< 0, or 1 more than an index into the list's `meshes`. */
    mote_sides sides;         /**< For a mesh: which sides to draw. Never MOTE_SIDES_AUTO. */
    uint32_t overlay_texture; /**< As `mask_texture`. */
} mote_style;

/** The spread of distance fields. */
enum {
    MOTE_CONTOUR_TEXELS = 16 /**< A distance field goes from 0 to 1 over this many texels. */
};

/** The value of mote_style::texture for solid white. */
#define MOTE_NO_TEXTURE UINT32_MAX

/** The bits of mote_pose::mirror. */
enum {
    MOTE_MIRROR_X = 1, /**< Flips the image left to right. */
    MOTE_MIRROR_Y = 2  /**< Flips the image top to bottom. */
};

/** A record's rotation, flipbook frame and mirroring. All zero is the first cell, with no rotation. */
typedef struct mote_pose {
    /** A sprite's or point's rotation, anticlockwise, in 65536ths of a full turn. For a mesh, how far its
     * vertices have morphed, from 0 to 65535. */
    uint16_t turn;
    uint16_t cell;      /**< The flipbook cell to show. */
    uint16_t next_cell; /**< The cell to cross-fade into. */
    uint8_t mix;        /**< How much of `next_cell` shows, from 0 to 255. */
    uint8_t mirror;     /**< MOTE_MIRROR_X and MOTE_MIRROR_Y, which flip the image within its cell. */
} mote_pose;

/** One quad, as instance data for a vertex shader. A batch stores only the leading fields that its mote_layout
 * names; mote_batch_record() fills in the rest. The fields from `right` on apply only to quads and strips. */
typedef struct mote_record {
    mote_vec3 position; /**< The centre of the quad, or of a strip's top edge. */
    float size;         /**< The size of a sprite or a point. It has no meaning for other geometry. */
    uint8_t color[4];   /**< Red, green, blue and straight alpha. */
    uint32_t style;     /**< An index into the list's styles. */
    mote_pose pose;     /**< Rotation, flipbook frame and mirroring. */
    mote_vec3 right;    /**< The vector across the quad's whole width. */
    union {
        mote_vec3 up;   /**< For a quad: the vector along its whole height. */
        mote_vec3 tail; /**< For a strip: the centre of its bottom edge. */
    };
    /** The part of the cell to show: left, top, right and bottom, from 0 at its top left to 65535. */
    uint16_t uv[4];
    union {
        mote_vec3 tail_right; /**< For a strip: the vector across its bottom edge. */
        /** For an impostor or a mesh: the vector through its whole depth, toward its front. */
        mote_vec3 front;
    };
    uint8_t tail_color[4]; /**< For a strip: the colour at its bottom edge. */
    /** Seconds since the particle's birth. For a ribbon, a sweep or a billboard, since its owner's. */
    float age;
    float value;        /**< The particle's mote_emitter_def::value. */
    float tile[2];      /**< For a tiled strip: the texture's V at its top edge, and at its bottom edge. */
    uint16_t life;      /**< The particle's age over its lifetime, from 0 to 65535. */
    uint16_t tail_life; /**< For a strip: the same at its bottom edge. */
    /** Random bits that last for the particle's life. The low and the high 16, over 65536, are the r of
     * mote_uv. */
    uint32_t seed;
} mote_record;

/** How much of each mote_record a batch stores. */
typedef enum mote_layout {
    MOTE_LAYOUT_SPRITE,  /**< Up to and including `color`: 20 bytes. The style is the batch's. */
    MOTE_LAYOUT_STYLED,  /**< Up to and including `style`: 24 bytes. */
    MOTE_LAYOUT_POSED,   /**< Up to and including `pose`: 32 bytes. */
    MOTE_LAYOUT_QUAD,    /**< Up to and including `uv`: 64 bytes. */
    MOTE_LAYOUT_STRIP,   /**< Up to and including `tail_color`: 80 bytes. */
    MOTE_LAYOUT_DETAILED /**< The whole record: 104 bytes. */
} mote_layout;

/** Records to draw in order, with one material, one blend state and one depth state. Unless `cutout`,
 * `multiply` or `subtract` is set, blend with (ONE, ONE_MINUS_SRC_ALPHA). Only cutouts write depth. */
typedef struct mote_batch {
    const void *records; /**< `count` records, `stride` bytes apart, ready to copy to the GPU. */
    size_t count;        /**< The number of records. */
    size_t stride;       /**< The size of each record, in bytes. */
    mote_layout layout;  /**< Which fields each record has. */
    uint32_t style;      /**< The style of every record, or MOTE_MIXED_STYLES. */
    int layer;           /**< The mote_look::layer of the records. */
    bool cutout;         /**< Alpha-test with no blending, and write depth. */
    /** A fragment passes when it is nearer or equal. If false, neither test nor write depth. */
    bool depth_test;
    /** Blend colour with (DST_COLOR, ONE_MINUS_SRC_ALPHA), and leave the target's alpha alone. */
    bool multiply;
    uint32_t material; /**< The mote_look::material of the records. */
    /** If not 0, the batch has no records and stands for stateless GPU particles, which only Mote's shaders can
     * draw. */
    uint32_t swarm;
    /** Take the colour away from the target's, with reverse subtraction and (ONE, ONE), and leave its alpha
     * alone. */
    bool subtract;
    /** The records are of MOTE_BLEND_DISTORT. Skip the batch unless your shader reads the scene's colour. */
    bool distort;
    mote_mesh *mesh; /**< If not NULL, each record is an instance of this mesh, and all have one style. */
} mote_batch;

/** The value of mote_batch::style when each record has its own. */
#define MOTE_MIXED_STYLES UINT32_MAX

/** Values derived from the camera, relative to its origin, for a renderer's shaders. */
typedef struct mote_view {
    /** From list positions to clip space, in the camera's own depth range. Stored as MOTE_TRANSLATION_AT_12. */
    float view_projection[16];
    mote_vec3 eye;         /**< The camera's position: the origin of view space. */
    mote_vec3 right;       /**< The right of the camera that quads face, of length 1. */
    mote_vec3 up;          /**< The up of the camera that quads face, of length 1. */
    mote_vec3 forward;     /**< The view direction, of length 1. */
    mote_vec3 pixel_right; /**< The step one pixel to the right, where clip w is 1. */
    mote_vec3 pixel_up;    /**< The step one pixel up, where clip w is 1. */
    bool orthographic;     /**< Whether the projection is orthographic. */
    bool reversed_depth;   /**< Whether nearer fragments have greater depth. */
} mote_view;

/** The light of one particle. See mote_particle_light. */
typedef struct mote_effect_light {
    mote_light light;       /**< Its colour is linear if the list is. */
    mote_instance instance; /**< The particle's instance. */
    uint32_t emitter;       /**< The number of its emitter. */
    uint32_t particle;      /**< Its id. */
} mote_effect_light;

/** A culled, sorted and batched view of a world. It is plain data, and read-only. Only Mote creates one: see
 * @ref draw_lists. */
struct mote_draw_list {
    /** A copy of the camera. The list's positions are relative to its `origin`. */
    mote_camera camera;
    mote_view view;                /**< Values derived from the camera. */
    const mote_batch *batches;     /**< The batches, in the order in which to draw them. */
    size_t batch_count;            /**< The length of `batches`. */
    const mote_style *styles;      /**< The styles that batches and records refer to. */
    size_t style_count;            /**< The length of `styles`. */
    mote_texture *const *textures; /**< The textures that styles refer to, each once. The list retains them. */
    size_t texture_count;          /**< The length of `textures`. */
    size_t quad_count;             /**< The number of records in all batches, which excludes fields. */
    size_t sorted_count;           /**< How many of those records were depth-sorted. */
    bool linear;                   /**< As mote_draw_def::linear. */
    mote_fog fog;                  /**< As mote_draw_def::fog. */
    /** As mote_draw_def::lighting, with effects' lights added. `sun_direction` has length 1. */
    mote_lighting lighting;
    bool depth_only; /**< As mote_draw_def::depth_only. */
    /** Instanced foliage, declared in field.h. Draw it as cutouts, before the first batch of layer 0 or
     * above. */
    const struct mote_field_batch *fields;
    size_t field_count;               /**< The length of `fields`. */
    const struct mote_handed *handed; /**< What the game draws as its own meshes, declared in field.h. */
    size_t handed_count;              /**< The length of `handed`. */
    /** An upper bound on the quads of stateless GPU particles, which `quad_count` leaves out. */
    size_t swarm_quad_count;
    /** Private data from which Mote's shaders compute those particles. */
    const struct mote_swarm_data *swarms;
    double time;                        /**< The world's time, as mote_world_stats::time. */
    const mote_baked_shading *shadings; /**< The materials that styles refer to. */
    size_t shading_count;               /**< The length of `shadings`. */
    mote_mesh *const *meshes; /**< The meshes that styles refer to, each once. The list retains them. */
    size_t mesh_count;        /**< The length of `meshes`. */
    /** The effects' lights that reach into the view, for the game to light its scene with. The brightest and
     * nearest come first. */
    const mote_effect_light *lights;
    size_t light_count; /**< The length of `lights`. */
};

/** Returns record number `index` of a batch as a whole mote_record, with the fields that its layout lacks
 * filled in. `index` must be below the batch's `count`. */
MOTE_API mote_record mote_batch_record(const mote_batch *batch, size_t index);

/** Returns the side of a point sprite in pixels, by the formula of mote_look::point_scale, clamped to the
 * style's limits.
 * @param style the record's style
 * @param position,size the record's own */
MOTE_API float mote_point_pixels(const mote_draw_list *list, const mote_style *style, mote_vec3 position,
                                 float size);

/** Returns whether a style's corners need more than a plain colour: brightness, lighting, fog, camera fade,
 * depth bias or linear light. If not, a renderer can use a simpler shader. */
MOTE_API bool mote_style_is_shaded(const mote_draw_list *list, const mote_style *style);

/** @} */

/** @defgroup triangles Plain triangles
 * @ingroup renderer
 * The short way to write a renderer: Mote expands records into vertices on the CPU, and the game draws them
 * with one textured, vertex-coloured shader. These functions only read the list, so any thread may call them.
 * @{ */

/** One corner of a triangle. A fragment is `texel * color`, plus `haze` times the alpha of that product.
 *
 * Rotation, flipbook cells, depth bias, lighting, fog, camera fade and rim light are already applied. Colours
 * are clamped to 1, and a flipbook shows the nearer of its two frames. Erosion is a fade, and a ramp is a tint.
 */
typedef struct mote_vertex {
    mote_vec3 position; /**< Relative to the list's origin. */
    float u;            /**< The texture coordinate, from 0 at the left to 1 at the right. */
    float v;            /**< The texture coordinate, from 0 at the top to 1 at the bottom. */
    /** RGBA: premultiplied, with alpha 0 for additive quads. In a cutout batch, alpha is straight. */
    uint8_t color[4];
    uint8_t haze[4]; /**< The fog's red, green and blue. All zero with no fog. */
} mote_vertex;

/** The least room that mote_expand_batch() needs. */
enum {
    MOTE_MIN_EXPAND_CAPACITY = 15 /**< In vertices. A few thousand give fewer draw calls. */
};

/** How far mote_expand_batch() has got through a batch. Start each batch with all zero but `sampler_wraps`. */
typedef struct mote_batch_cursor {
    /** Set this if the renderer applies mote_triangle_run::wrap. Otherwise Mote cuts triangles wherever their
     * texture starts again, so that every UV is from 0 to 1, which takes more vertices. */
    bool sampler_wraps;
    size_t record;     /**< The next record. The batch is finished when this is its `count`. */
    uint32_t triangle; /**< Private: the place within that record. */
    uint32_t piece;    /**< Private: the place within a triangle that is being cut. */
} mote_batch_cursor;

/** Triangles that mote_expand_batch() wrote, to draw in one call. */
typedef struct mote_triangle_run {
    size_t vertex_count;     /**< Three for each triangle. 0 once the batch is finished. */
    const mote_style *style; /**< The style of them all. */
    mote_texture *texture;   /**< The style's texture, or NULL for solid white. */
    /** How to sample the texture along U, and along V. Both are MOTE_WRAP_CLAMP unless the cursor has
     * `sampler_wraps`. */
    mote_wrap wrap[2];
} mote_triangle_run;

/** Writes the next triangles of any batch: quads, strips or meshes. Draw them with face culling off, and call
 * again until none is left.
 *
 * The triangles of a mesh's hidden sides are left out. The UVs follow mote_shading::uv and a strip's tiling. A
 * `distort` batch gives no triangles.
 * @param batch one of the list's batches, or one from mote_expand_field()
 * @param[in,out] cursor where to start, which is moved past what is written
 * @param[out] vertices room for `capacity` vertices
 * @param capacity MOTE_MIN_EXPAND_CAPACITY or more, or else nothing is written */
MOTE_API mote_triangle_run mote_expand_batch(const mote_draw_list *list, const mote_batch *batch,
                                             mote_batch_cursor *cursor, mote_vertex *vertices, size_t capacity);

/** Writes 4 vertices for each record: top left, bottom left, bottom right and top right. Draw them as the
 * triangles (0, 1, 2) and (0, 2, 3).
 *
 * The UVs of a flipbook cell are inset to suit the quad's size in the viewport, so that a trilinear sampler
 * reads no other cell. Every UV is from 0 to 1, so mote_shading::uv and a strip's tiling are ignored. The quads
 * of a mesh batch or a `distort` batch have no area. mote_expand_batch() draws meshes and tiling.
 * @param batch one of the list's batches, or one from mote_expand_field()
 * @param first,count the records to expand, which must lie within the batch
 * @param[out] vertices room for `4 * count` vertices */
MOTE_API void mote_expand_quads(const mote_draw_list *list, const mote_batch *batch, size_t first, size_t count,
                                mote_vertex *vertices);

/** Does what mote_expand_quads() does, but writes 6 vertices for each record, for drawing with no index buffer.
 * `vertices` needs room for `6 * count`. */
MOTE_API void mote_expand_triangles(const mote_draw_list *list, const mote_batch *batch, size_t first,
                                    size_t count, mote_vertex *vertices);

/** Returns how many records in a row, starting at `first`, have the same style and so the same texture. Use it
 * to split a batch into draw calls. */
MOTE_API size_t mote_batch_run(const mote_batch *batch, size_t first);

/** @} */

/** @defgroup texture_access Uploading and caching textures
 * @ingroup renderer
 * How a renderer reads a texture's pixels, and learns when to delete its GPU copy. Any thread may call these
 * functions.
 * @{ */

/** One mip level of a texture. The pixels belong to the texture. */
typedef struct mote_image {
    const uint8_t *rgba; /**< 8 bits a channel, premultiplied, with the top row first and no padding. */
    int width;           /**< In pixels. */
    int height;          /**< In pixels. */
} mote_image;

/** Returns the number of mip levels, which is 0 for a host texture. The levels run from the full size down to 1
 * x 1, halving each side and rounding down. Sample them trilinearly, clamped to the edge. */
MOTE_API int mote_texture_level_count(const mote_texture *texture);

/** Returns mip level number `level`, where 0 is the full size. The result is all zero if there is no such
 * level. The first call for a built-in texture may paint it, which allocates nothing and cannot fail. */
MOTE_API mote_image mote_texture_level(const mote_texture *texture, int level);

/** Returns a mip level's compressed blocks, to upload in place of mote_texture_level(). They belong to the
 * texture. Either every level has blocks or none has, and then the result is all zero. */
MOTE_API mote_compressed_image mote_texture_compressed_level(const mote_texture *texture, int level);

/** Returns a 64-bit hash of a texture's contents, so that a renderer can keep one GPU copy of equal images,
 * whichever load they came from. It covers the size and every mip level, compressed or not. A built-in texture
 * is hashed by its name, without painting it. The result is 0 only for a host texture or NULL, and may change
 * with a release. */
MOTE_API uint64_t mote_texture_id(const mote_texture *texture);

/** Returns the name that was given to mote_texture_host(), or NULL if this is not a host texture. The string
 * belongs to the texture. */
MOTE_API const char *mote_texture_host_name(const mote_texture *texture);

/** Converts a distance field to an ordinary texture, for a renderer whose shader cannot draw
 * mote_style::contour.
 * @param field the style's texture
 * @param contour the style's `contour`, between 0 and 1
 * @param allocator NULL for malloc
 * @param[out] error the cause of a failure; may be NULL
 * @return a new texture, to release with mote_texture_release(), or NULL on failure */
MOTE_API mote_texture *mote_texture_trace(const mote_texture *field, float contour,
                                          const mote_allocator *allocator, mote_error *error);

/** Takes a weak reference to a texture. A renderer finds its GPU copies by the texture's address; watching
 * keeps that address from being reused, without keeping the pixels alive. Pair each call with
 * mote_texture_unwatch(). */
MOTE_API void mote_texture_watch(mote_texture *texture);

/** Returns whether a watched texture has lost its last ordinary reference. If so, delete the GPU copy and call
 * mote_texture_unwatch(). */
MOTE_API bool mote_texture_is_gone(const mote_texture *texture);

/** Drops a weak reference that mote_texture_watch() took. */
MOTE_API void mote_texture_unwatch(mote_texture *texture);

/** @} */

/** @defgroup ring Streaming ring buffer
 * @ingroup renderer
 * Bookkeeping for a dynamic vertex buffer of fixed size, which the renderer fills one span at a time while the
 * GPU draws earlier spans. It follows the discard and no-overwrite pattern, and calls no graphics API.
 * @{ */

/** The state of one ring buffer. Set the first two fields, and keep the struct from frame to frame. */
typedef struct mote_ring {
    size_t capacity;    /**< The buffer's size, in bytes. */
    size_t batch_limit; /**< The most elements in one span. */
    /** Bytes used since the last discard. Set it to 0 at first, and whenever the buffer is recreated. */
    size_t offset;
} mote_ring;

/** A part of the buffer to fill and draw. */
typedef struct mote_ring_span {
    size_t offset; /**< Where the span starts, in bytes. It is a multiple of the stride. */
    /** How many elements fit. 0 only if none were asked for, or one is larger than the buffer. */
    size_t count;
    /** Map with discard, dropping the buffer's old contents. If false, nothing in use is overwritten. */
    bool discard;
} mote_ring_span;

/** Reserves the next span of a ring buffer. If the span holds fewer than `count` elements, draw it and call
 * again for the rest.
 * @param count how many elements are left to write
 * @param stride the size of one element, in bytes */
MOTE_API mote_ring_span mote_ring_next(mote_ring *ring, size_t count, size_t stride);

/** @} */

#ifdef __cplusplus
}
#endif

#endif
