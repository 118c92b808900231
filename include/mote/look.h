/** @file
 * Textures, and how a particle or a billboard is drawn. */
#ifndef MOTE_LOOK_H
#define MOTE_LOOK_H

#include "mesh.h"

#ifdef __cplusplus
extern "C" {
#endif

/** @defgroup textures Textures
 * @ingroup defining
 * Images for particles, billboards and icons. mote_texture_load() reads one from a file.
 *
 * Textures are immutable and reference-counted, so any thread may share, retain and release them. A function
 * that creates one gives the caller one reference, to drop with mote_texture_release(). Effects, billboard
 * sets, fields and labels keep their own references, so you may release yours as soon as those exist.
 * @{ */

/** An image with its mip levels, or the name of a texture that the game owns. Opaque. */
typedef struct mote_texture mote_texture;

/** Creates a texture from pixels, and builds its mip levels.
 * @param rgba the pixels, which are copied: 8 bits a channel, straight alpha, the top row first, no padding
 * @param width,height the size in pixels, from 1 to MOTE_MAX_TEXTURE_SIDE
 * @param allocator NULL for malloc
 * @param[out] error the cause of a failure; may be NULL
 * @return the texture, or NULL on failure */
MOTE_API mote_texture *mote_texture_create(const void *rgba, int width, int height,
                                           const mote_allocator *allocator, mote_error *error);

/** A block-compressed format, in which a block holds 4 x 4 texels. */
typedef enum mote_block_format {
    MOTE_BLOCKS_NONE, /**< Not compressed. */
    MOTE_BLOCKS_BC1,  /**< DXT1: 8 bytes a block, with 1 bit of alpha. */
    MOTE_BLOCKS_BC2,  /**< DXT3: 16 bytes a block, with 4 bits of alpha. */
    MOTE_BLOCKS_BC3   /**< DXT5: 16 bytes a block, with interpolated alpha. */
} mote_block_format;

/** A block-compressed image, as a DDS file stores it. */
typedef struct mote_compressed_image {
    mote_block_format format; /**< How the blocks are encoded. */
    const void *blocks; /**< With the top row first and no padding. Each side is rounded up to whole blocks. */
    size_t size;        /**< The length of `blocks`, in bytes. */
    int width;          /**< In pixels. */
    int height;         /**< In pixels. */
    /** Whether colour is premultiplied by alpha, as in DXT2 and DXT4. Mote always sets it for BC1, whose clear
     * texels are black. */
    bool premultiplied;
} mote_compressed_image;

/** Creates a texture that stays compressed on a GPU that takes its format. docs/textures.md lists the
 * exceptions.
 * @param image the full-size level, which is copied. Any number of smaller mip levels may follow it within
 *     `size`, each half as large as the last; Mote makes the rest.
 * @param allocator NULL for malloc
 * @param[out] error the cause of a failure; may be NULL
 * @return the texture, or NULL on failure */
MOTE_API mote_texture *mote_texture_create_compressed(const mote_compressed_image *image,
                                                      const mote_allocator *allocator, mote_error *error);

/** Creates one of the built-in textures. A plant is painted now. Any other is painted when its pixels are first
 * read, which a back end does once for all the textures of one name.
 * @param name such as "glow", "smoke" or "tree"; docs/textures.md shows them all
 * @param allocator NULL for malloc
 * @param[out] error the cause of a failure; may be NULL
 * @return the texture, or NULL on failure */
MOTE_API mote_texture *mote_texture_builtin(const char *name, const mote_allocator *allocator,
                                            mote_error *error);

/** Returns the static name of built-in texture number `index`, counting from 0, or NULL past the last. */
MOTE_API const char *mote_texture_builtin_name(size_t index);

/** Creates a host texture: a placeholder for a GPU texture that the game owns, such as a render target. The
 * game supplies the real one through its back end, as with mote_gl_bind_texture().
 * @param name the name under which the game binds it; not empty, and copied
 * @param allocator NULL for malloc
 * @param[out] error the cause of a failure; may be NULL
 * @return the texture, or NULL on failure */
MOTE_API mote_texture *mote_texture_host(const char *name, const mote_allocator *allocator, mote_error *error);

/** Adds a reference to `texture`, which may be NULL, and returns the same pointer. */
MOTE_API mote_texture *mote_texture_retain(mote_texture *texture);

/** Drops a reference to `texture`, which may be NULL. Dropping the last one frees the texture. */
MOTE_API void mote_texture_release(mote_texture *texture);

/** @} */

/** @defgroup looks Looks and trails
 * @ingroup defining
 * A look holds the render settings of an emitter or a billboard: texture, blending, facing, animation and
 * shading. docs/looks.md is the guide.
 * @{ */

/** The blend mode: how a quad mixes with what is behind it. */
typedef enum mote_blend {
    MOTE_BLEND_ALPHA,    /**< Covers what is behind it, as smoke does. This is the default. */
    MOTE_BLEND_ADDITIVE, /**< Adds light, as fire does. */
    /** Alpha test: opaque where alpha is at least one half, invisible elsewhere, and writes depth. A cutout
     * uses a copy of its texture whose mip levels keep the full image's coverage, so that leaves do not
     * dissolve with distance. */
    MOTE_BLEND_CUTOUT,
    MOTE_BLEND_MULTIPLY, /**< Tints what is behind it, in proportion to its alpha. */
    MOTE_BLEND_SUBTRACT, /**< Takes its colour away from what is behind it. */
    /** Refraction, as for heat haze: shows the scene behind it, displaced by mote_shading::distortion and
     * multiplied by the particle's colour. The texture's red and green move the scene toward the texture's
     * right and top, where one half is none. It is drawn after its layer's cutouts, and before the layer's
     * blended quads. */
    MOTE_BLEND_DISTORT
} mote_blend;

/** The billboard mode: how a quad is oriented. Every quad is visible from both sides. */
typedef enum mote_facing {
    MOTE_FACING_CAMERA,    /**< Parallel to the screen. This is the default. */
    MOTE_FACING_UPRIGHT,   /**< Stays vertical, and rotates about the vertical to face the camera. */
    MOTE_FACING_CROSS,     /**< mote_look::planes vertical quads, spread evenly over 180 degrees. */
    MOTE_FACING_CROSS_CAP, /**< A cross that always has a mote_cap. */
    MOTE_FACING_FIXED,     /**< Lies in the effect's XY plane, or XZ where Z is up. */
    MOTE_FACING_VELOCITY,  /**< Faces the camera, with the texture's top pointing along the motion. */
    MOTE_FACING_POINT,     /**< A point sprite: a square sized in pixels by mote_look::point_scale. */
    /** A decal: perpendicular to mote_look::normal, and biased so that it never z-fights with the surface under
     * it. */
    MOTE_FACING_SURFACE,
    /** A strip through an emitter's particles in order of birth, which reaches the emitter. It breaks at a
     * teleport, a pause in emission, a wrap or a respawn. A sub-emitter's target has a strip for each parent
     * particle, unless each parent makes only one birth. Not for billboards. */
    MOTE_FACING_RIBBON,
    /** A 3D model, shown by baked views from every side and from above. Only for cutout billboards. */
    MOTE_FACING_IMPOSTOR,
    /** Lies in the particle's own plane, and so follows its mote_orientation. This and the facings below are
     * only for emitters. */
    MOTE_FACING_ORIENTED,
    /** A weapon's trail: the surface that the emitter's line shape sweeps as it moves. The emitter records the
     * line once in each update, and needs no rate. The strip follows a curve through those poses, so it is
     * smooth at any frame rate. It lasts for the emitter's `lifetime`. */
    MOTE_FACING_SWEEP,
    MOTE_FACING_BEAM, /**< A strip from each particle to the emitter's mote_target. See mote_strip. */
    MOTE_FACING_NONE  /**< Draws nothing, as for a parent or a light. A trail is still drawn. */
} mote_facing;

/** How an oriented quad, a mesh or an oriented ribbon turns to the camera. It keeps its size along each axis,
 * and its children inherit its rotation as it was. */
typedef enum mote_billboarding {
    MOTE_BILLBOARD_OFF,    /**< It keeps the particle's whole rotation. This is the default. */
    MOTE_BILLBOARD_SCREEN, /**< Its X and Y are the screen's, however the particle is rotated. */
    /** Parallel to the screen, and turned in that plane by the particle's roll: its angle about its own front,
     * with all that it inherits. */
    MOTE_BILLBOARD_ROLLED,
    MOTE_BILLBOARD_AXIAL,   /**< It keeps the particle's up axis, and turns about that. */
    MOTE_BILLBOARD_VELOCITY /**< Its up axis follows the particle's motion, and it turns about that. */
} mote_billboarding;

/** The order in which an emitter that is sorted as one item draws its particles. */
typedef enum mote_draw_order {
    MOTE_ORDER_OLDEST_FIRST,  /**< So the newest is on top. This is the default. */
    MOTE_ORDER_NEWEST_FIRST,  /**< So the oldest is on top. */
    MOTE_ORDER_FARTHEST_FIRST /**< Back to front. */
} mote_draw_order;

/** A horizontal quad, as wide as its billboard, that makes a plant look full from above. */
typedef struct mote_cap {
    bool enabled; /**< Adds the cap. Only the upright and cross facings can have one. */
    float height; /**< As a share of the billboard's height: 0 is the bottom and 1 the top. Default 0.5. */
    /** The top view. NULL uses the one that belongs to a built-in texture, or else the look's own texture. */
    mote_texture *texture;
} mote_cap;

/** An octahedral impostor, as `mote bake` makes from a model. The look's texture holds the model's colours, in
 * a square grid of views. The model fills an ellipsoid that is as high as the billboard, and as wide and deep
 * as the billboard's width. */
typedef struct mote_impostor {
    /** A texture with the same grid. Red, green and blue are the model's normal. Alpha is depth, from one half
     * at the back of the ellipsoid to 1 at its front. */
    mote_texture *normals;
    int views; /**< Cells along each side of the grid, from 2 to MOTE_MAX_IMPOSTOR_VIEWS. Default 16. */
} mote_impostor;

/** The camera axes of one view of an impostor, in a space where Y is up and the model's ellipsoid is scaled to
 * a sphere. Each has length 1. */
typedef struct mote_impostor_view {
    mote_vec3 right; /**< Points to the right in the view's picture. */
    mote_vec3 up;    /**< Points up in the picture. */
    mote_vec3 front; /**< Points from the model toward the camera. */
} mote_impostor_view;

/** Returns the axes of one cell of an impostor's grid, for a tool that bakes or draws impostors itself.
 * @param views cells along each side of the grid
 * @param column,row the cell, each from 0 to `views - 1` */
MOTE_API mote_impostor_view mote_impostor_view_at(int views, int column, int row);

/** The limit on flipbooks. */
enum {
    MOTE_MAX_FLIPBOOK_SIDE = 256 /**< The most columns, and the most rows. */
};

/** A sprite sheet: the texture as a grid of cells, numbered from 0 at the top left, row by row. Each cell is
 * filtered separately and needs no margin; for that, Mote may draw a copy of the texture with different mip
 * levels. */
typedef struct mote_flipbook {
    int columns;       /**< Cells across the texture. Default 1. */
    int rows;          /**< Cells down the texture. Default 1. */
    int first;         /**< The first cell to play. */
    int frames;        /**< How many cells to play. 0 plays all from `first` on. */
    float fps;         /**< Frames a second. 0 plays the frames once over a particle's life. */
    bool loop;         /**< With `fps`, repeats the animation. False holds the last frame. Default true. */
    bool random_start; /**< Each particle starts on a random frame, and wraps around from there. */
    bool still;        /**< Holds the starting frame. With `random_start`, this picks a random image. */
    bool blend;        /**< Cross-fades each frame into the next. */
    bool per_plane;    /**< Each plane of a cross has `frames` cells of its own, after the previous plane's. */
    int random_frames; /**< `random_start` picks among this many frames from the first. 0 picks among all. */
} mote_flipbook;

/** What a texture shows outside 0 to 1. */
typedef enum mote_wrap {
    MOTE_WRAP_REPEAT, /**< It starts again. This is the default. */
    MOTE_WRAP_CLAMP,  /**< Its edge goes on. */
    MOTE_WRAP_MIRROR  /**< It starts again, flipped each time. */
} mote_wrap;

/** How a texture is laid over a quad, a strip or a mesh. It is read at `uv * tiling + offset + scroll * age +
 * slide * slide_over_life + random_offset * r`, where r is the particle's own pair of random numbers from 0
 * to 1. `random_scroll` and `random_tiling` take that pair the other way round. V points down the image. */
typedef struct mote_uv {
    float tiling[2];        /**< How many times the texture fits across, and down. Default 1. */
    float offset[2];        /**< Added to the texture coordinates. */
    float scroll[2];        /**< Added each second. */
    float slide[2];         /**< Added over a particle's life, at the pace of mote_shading::slide_over_life. */
    float random_offset[2]; /**< Each particle adds up to this much more. */
    /** For each axis that the values above change, or along which a mesh or a strip repeats. Any other axis is
     * clamped. */
    mote_wrap wrap;
    float random_scroll[2]; /**< Each particle adds up to this much more to `scroll`. */
    float random_tiling[2]; /**< Each particle adds up to this much more to `tiling`. */
} mote_uv;

/** Curves over a particle's life for the look's own texture, on top of its mote_uv. */
typedef struct mote_uv_curves {
    mote_curve u;        /**< Added to U. With no keys, 0. */
    mote_curve v;        /**< Added to V. */
    mote_curve u_tiling; /**< Multiplies the tiling across. With no keys, 1. */
    mote_curve v_tiling; /**< Multiplies the tiling down. */
} mote_uv_curves;

/** How an overlay's colour b, with its alpha a, changes a pixel's colour c. */
typedef enum mote_overlay_mode {
    MOTE_OVERLAY_MULTIPLY, /**< `c * b * a`. This is the default. */
    MOTE_OVERLAY_ADD,      /**< `c + b * a`. */
    MOTE_OVERLAY_SUBTRACT, /**< `c - b * a`, but not below 0. */
    MOTE_OVERLAY_MIX       /**< `c * (1 - a) + b * a`. */
} mote_overlay_mode;

/** A detail texture: a second colour texture over the first. It leaves the opacity alone. */
typedef struct mote_overlay {
    mote_texture *texture;  /**< NULL for no overlay. */
    mote_uv uv;             /**< How it is laid. */
    mote_overlay_mode mode; /**< How it combines with the first texture times the particle's colour. */
} mote_overlay;

/** A second texture, which multiplies the opacity by its red times its alpha. */
typedef struct mote_mask {
    mote_texture *texture; /**< NULL for no mask. */
    mote_uv uv;            /**< How it is laid. */
} mote_mask;

/** A texture that displaces the main texture's coordinates, to make it ripple. Its red and green give the
 * displacement, where one half is none. */
typedef struct mote_uv_noise {
    mote_texture *texture; /**< NULL for no noise. */
    mote_uv uv;            /**< How it is laid. */
    float strength;        /**< The largest displacement, as a share of the main texture. Default 0.1. */
    mote_curve over_life;  /**< Multiplies the strength as a particle ages. */
} mote_uv_noise;

/** Alpha erosion, or dissolving. Each pixel has a height h: the red times the alpha of `texture`. With `amount`
 * a, let `d = h - (a * (1 + softness + edge_width) - softness - edge_width)`. The pixel is gone where d is
 * below 0, and whole from `softness` up. So 0 erodes nothing and 1 erodes everything. */
typedef struct mote_erosion {
    mote_curve amount;     /**< From 0 to 1, over a particle's life. With no keys, there is no erosion. */
    mote_texture *texture; /**< NULL uses the main texture's alpha. */
    mote_uv uv;            /**< How `texture` is laid. */
    float softness;        /**< The range of heights over which a pixel fades out. Default 0.1. */
    /** Pixels take `edge_color` fully where d is `softness` or less, and not at all from this much above that.
     * 0 gives no edge. */
    float edge_width;
    mote_color edge_color; /**< Replaces the pixel's colour, in proportion to its own alpha. Default white. */
    float edge_brightness; /**< Multiplies that colour, in place of mote_look::brightness. Default 1. */
    /** An alpha cutoff: h is the pixel's whole opacity, with the particle's alpha, the mask and the rim, and
     * `texture` is not read. The edge then has one colour all across, and a cutout makes no test of its own. */
    bool by_opacity;
} mote_erosion;

/** Rim light, or a Fresnel effect. Its amount is `(1 - |cos| ^ face_power) ^ power`, for the angle between the
 * surface's normal and the direction to the eye. */
typedef struct mote_rim {
    mote_color color; /**< Times the amount and its own alpha, added to the pixel's colour. Default clear. */
    float brightness; /**< Multiplies that colour, and `face_color`. Below 0, they are subtracted. Default 1. */
    float power;      /**< Higher values make a thinner rim. Default 2. */
    /** Multiplies the opacity: by the first where the surface faces the eye, and by the second at the rim.
     * Default 1 and 1. */
    float opacity[2];
    float face_power;      /**< Higher values make a wider rim. Default 1. */
    mote_color face_color; /**< As `color`, but times 1 less the amount. Default clear. */
    /** Its red, green and blue multiply the pixel's at the rim, before anything is added. Default white. */
    mote_color tint;
    mote_color face_tint; /**< The same where the surface faces the eye. */
} mote_rim;

/** A glow where the surface meets the scene, as on a shield. Like mote_look::soft, it needs the scene's depth.
 * Its amount falls evenly from 1 at the scene to 0 at `distance` in front of it. */
typedef struct mote_intersection {
    float distance; /**< In metres. 0 gives no glow. */
    /** Times the amount, its own alpha and the particle's, added as light, even where the texture is clear.
     * Default white. */
    mote_color color;
    float brightness; /**< Multiplies that colour. Default 1. */
} mote_intersection;

/** The settings of MOTE_BLEND_DISTORT. */
typedef struct mote_distortion {
    /** The largest displacement, in metres at the quad's distance. It is multiplied by the pixel's opacity.
     * Default 0.1. */
    float strength;
    mote_curve over_life; /**< Multiplies the strength as a particle ages. */
} mote_distortion;

/** A look's material: what happens to each pixel, with no shader to write. docs/materials.md is the guide. The
 * defaults do nothing and cost nothing. Curves over life are sampled at MOTE_SHADING_SAMPLES even steps. A
 * billboard's age is its owner's time, and its life stays at 0. */
typedef struct mote_shading {
    mote_uv uv;                 /**< How the look's texture, or each cell of its flipbook, is laid. */
    mote_curve slide_over_life; /**< The pace of each mote_uv::slide. With no keys, evenly from 0 to 1. */
    mote_mask mask;             /**< A second texture for the opacity. */
    mote_uv_noise noise;        /**< Ripples. */
    mote_erosion erosion;       /**< Dissolving. */
    /** A gradient map. Its `t` is the texel's red times its alpha. It replaces the texel's red, green and blue,
     * and multiplies its alpha. With no keys, the texel stays. */
    mote_color_curve ramp;
    mote_rim rim;                   /**< Rim light. */
    mote_intersection intersection; /**< A glow where it meets the scene. */
    mote_distortion distortion;     /**< For MOTE_BLEND_DISTORT. */
    mote_uv_curves uv_over_life;    /**< Moves and scales the look's texture as a particle ages. */
    /** A second colour texture. A look with a mask, a noise and an erosion texture has no room for one. */
    mote_overlay overlay;
    /** Private. Mote sets it in its own copy of a look, and ignores the value given. */
    const struct mote_baked_shading *baked;
} mote_shading;

/** How a particle or a billboard is drawn. Start from mote_default_look(), or from the look inside another
 * default definition. */
typedef struct mote_look {
    uint32_t struct_size;  /**< Set by the default function. Do not change it. */
    mote_blend blend;      /**< The blend mode. */
    mote_texture *texture; /**< Multiplied by the quad's colour. NULL is solid white. */
    mote_facing facing;    /**< How the quad is oriented. */
    int planes;            /**< Vertical quads in a cross, from 1 to MOTE_MAX_PLANES. Default 2. */
    mote_cap cap;          /**< An optional horizontal quad, for the view from above. */
    bool turn;             /**< Rotates a cross to follow the camera. */
    /** Faces the camera's position, not its view direction, as VR needs. For the camera and upright facings,
     * and crosses with `turn`. */
    bool face_eye;
    bool depth_test; /**< Lets the scene hide the quad. False draws over the scene. Default true. */
    /** Sorts each quad by depth. False sorts the whole emitter or set as one item, and draws its oldest quads
     * first. Default true. */
    bool sort;
    int layer; /**< The draw order: higher layers are drawn later, whatever their depth. */
    /** For point sprites: A, B and C in `pixels = viewport height * size / sqrt(A + B * D + C * D * D)`, where
     * D is the distance from the camera. All zero means that the size is in pixels. */
    float point_scale[3];
    /** For point sprites: the smallest and the largest size, in pixels. By default 1 and no limit. */
    float point_limits[2];
    mote_flipbook flipbook; /**< Plays or picks cells of the texture. */
    /** The probabilities, from 0 to 1, of flipping the image left to right, and top to bottom. */
    float mirror[2];
    /** For MOTE_FACING_VELOCITY: the distance travelled in this many seconds is added to the height. About 0.05
     * suits sparks. */
    float stretch;
    /** For surface quads and flat ribbons: the direction that they face, in the effect's space. If zero, a
     * surface quad takes the normal of its particle's last collision, or else up, and a ribbon faces the
     * camera. */
    mote_vec3 normal;
    /** A ribbon also breaks between particles more than this many metres apart. 0 sets no such distance. */
    float gap;
    float brightness; /**< Multiplies red, green and blue. Values above 1 feed bloom. Default 1. */
    float lit;        /**< How much mote_draw_def::lighting shades the quad, from 0 (unlit) to 1. */
    /** Soft particles: the quad fades out over this many metres in front of the scene, such as 0.5. The back
     * end needs the scene's depth, as from mote_gl_copy_depth() or mote_gl_set_depth_texture(). */
    float soft;
    /** Camera fade: invisible closer than the first depth, and fully visible beyond the second, in metres. Try
     * {0.5, 2}. */
    float near_fade[2];
    float depth_bias;  /**< The quad is depth-tested as if it were this many metres nearer. */
    uint32_t material; /**< The game's own shader number, which batches carry. See mote_gl_set_material(). */
    bool fog;          /**< Lets mote_draw_def::fog cover the quad. Default true. */
    /** Mesh LOD swap: a billboard closer to the camera than this many metres is not drawn, and is listed as a
     * mote_handed for the game to draw as a mesh. 0 never swaps. Not for particles. */
    float hand_over;
    mote_impostor impostor;      /**< The baked views, for MOTE_FACING_IMPOSTOR. */
    mote_look_mesh mesh;         /**< Draws each particle as a mesh, in place of a quad. */
    mote_shading shading;        /**< The material. A field cannot have one. */
    mote_billboarding billboard; /**< Turns an oriented quad, a mesh or an oriented ribbon to the camera. */
    /** A sorting group: the emitter is sorted as one item, at its effect's origin. All such emitters of an
     * instance are then drawn together, in their own order. A cutout then waits for its turn too. It replaces
     * `sort`. Only for emitters. */
    bool sort_group;
    /** With `sort_group` or without `sort`: the order of an emitter's particles. */
    mote_draw_order draw_order;
} mote_look;

/** Returns the default look: solid white, alpha-blended, facing the camera, sorted, depth-tested and unlit. */
MOTE_API mote_look mote_default_look(void);

/** A strip behind each particle, along its recent path. It takes its blend mode and shading from the emitter's
 * look. When the particle dies or respawns, the trail drains away, and keeps the instance alive until it has
 * gone. */
typedef struct mote_trail {
    /** The trail's length, in seconds of the particle's past, up to 60. 0 means no trail. */
    double time;
    int segments; /**< Straight pieces in the trail, from 1 to MOTE_MAX_TRAIL_SEGMENTS. Default 8. */
    bool head;    /**< Also draws the particle's own quad. Default true. */
    /** Stretched along the trail, with its top at the particle. NULL is solid white. */
    mote_texture *texture;
    float width;            /**< A multiple of the particle's width. Default 1. */
    mote_curve width_along; /**< Multiplies the width, from `t` = 0 at the particle to 1 at the tail. */
    /** Multiplies the particle's colour in the same way. With no keys, the trail fades out evenly. */
    mote_color_curve color_along;
    /** For a particle in local space: leaves the trail behind in the world as the instance moves. Otherwise the
     * trail moves with the instance. */
    bool in_world;
} mote_trail;

/** Returns the default trail, which is off until you set its `time`. */
MOTE_API mote_trail mote_default_trail(void);

/** How a texture is laid along a strip. */
typedef enum mote_tiling {
    MOTE_TILE_STRETCH,   /**< Once over the whole strip. This is the default. */
    MOTE_TILE_BY_LENGTH, /**< Once every `tile` metres, counted from the head, and so moving with it. */
    MOTE_TILE_BY_TIME, /**< Once every `tile` seconds of the head's travel, and so staying where it was laid. */
    /** Once every `tile` particles of a ribbon, counted from the head. Any other strip tiles by length. */
    MOTE_TILE_BY_PARTICLE
} mote_tiling;

/** The settings of an emitter's strips: its ribbons, sweeps and beams, and for tiling its trails too. A strip's
 * head is its newest end, or a beam's start. */
typedef struct mote_strip {
    /** How the look's texture is laid. Masks and the other textures are always stretched. */
    mote_tiling tiling;
    float tile;                   /**< The length of one tile, in metres, seconds or particles. Default 1. */
    mote_curve width_along;       /**< Multiplies the width, from `t` = 0 at the head to 1 at the tail. */
    mote_color_curve color_along; /**< Multiplies the colour in the same way. */
    bool oriented; /**< A ribbon lies along each particle's own X axis, and does not face the camera. */
    bool smooth;   /**< A ribbon follows a curve through its particles, not straight lines. */
    int segments;  /**< Straight pieces in a beam, from 1 to MOTE_MAX_BEAM_SEGMENTS. Default 16. */
    /** The farthest that a beam strays from the straight line, in metres, as lightning does. */
    float jitter;
    /** How many times a second a beam takes a new random shape. 0 keeps its first. Default 20. */
    float jitter_rate;
    float spread; /**< Each beam ends at its own random point, within this many metres of the target. */
    /** A ribbon's texture and its curves along it run evenly from its newest particle to its oldest, whatever
     * their ages, and it does not reach on to its emitter. */
    bool even;
    /** Each ribbon's flipbook and material follow the age and the life of its oldest particle, in place of the
     * instance's clock. */
    bool own_clock;
    /** Each ribbon takes one random colour, which multiplies all of it. Default white. */
    mote_color_range color;
} mote_strip;

/** The position, size and colour of one billboard, in an effect, a billboard set or a field. Start from
 * mote_place(). */
typedef struct mote_placement {
    mote_vec3 position; /**< In metres, relative to the effect, the set or the field. */
    float width;        /**< In metres. For a point sprite, this is its size. */
    float height;       /**< In metres. */
    mote_color color;   /**< Multiplies the texture. */
    /** The point of the quad that sits at `position`: (0.5, 0.5) is the centre, and (0.5, 0) the middle of the
     * bottom edge. */
    mote_vec2 pivot;
    float yaw; /**< Degrees about the vertical, for fixed quads, impostors, crosses and caps. */
    /** The velocity for MOTE_FACING_VELOCITY, or this billboard's normal for MOTE_FACING_SURFACE. */
    mote_vec3 direction;
    float rotation; /**< Degrees anticlockwise in the quad's own plane, about the pivot. */
    uint32_t frame; /**< The frame of the look's flipbook on which the billboard starts. */
    bool flip_x;    /**< Mirrors the image left to right. */
    bool flip_y;    /**< Mirrors the image top to bottom. */
} mote_placement;

/** Returns a white placement of `width` by `height` metres, centred on `position`. */
MOTE_API mote_placement mote_place(mote_vec3 position, float width, float height);

/** @} */

#ifdef __cplusplus
}
#endif

#endif
