/** @file
 * The Direct3D 9 back end. Link mote-d3d9. */
#ifndef MOTE_D3D9_H
#define MOTE_D3D9_H

#include "field.h"

#ifdef __cplusplus
extern "C" {
#endif

struct IDirect3DDevice9;
struct IDirect3DTexture9;

/** @defgroup d3d9 Direct3D 9
 * @ingroup drawing
 * Draws a draw list on a Direct3D 9 or 9Ex device, including a pure one. It uses only the fixed-function
 * pipeline, needs no Direct3D header and links no Direct3D library. docs/d3d9.md is the guide.
 *
 * Call these functions on any thread that may use the device, one thread at a time. Each call restores the
 * device state that it changes. A call that fails returns false, and mote_d3d9_error() says why.
 * @{ */

/** A Direct3D 9 back end, which owns buffers and copies of textures on one device. Opaque. */
typedef struct mote_d3d9 mote_d3d9;

/** The limit on the vertex buffer. */
enum {
    MOTE_D3D9_MAX_VERTICES = 1 << 24 /**< The largest `ring_vertices` or `batch_vertices`. */
};

/** The settings of the Direct3D 9 back end. Start from mote_default_d3d9_def(). A point sprite takes one vertex
 * and a quad takes four. Both vertex counts may be from 4 to MOTE_D3D9_MAX_VERTICES. */
typedef struct mote_d3d9_def {
    uint32_t struct_size; /**< Set by the default function. Do not change it. */
    /** Lets the game's scissor test clip effects too, as for a split screen or a panel. */
    bool keep_scissor;
    /** Lets the game's stencil test and operations apply to effects too, as for a portal. */
    bool keep_stencil;
    bool sprites_as_quads; /**< Draws point sprites as quads, and never uses the device's own. */
    /** Corrects Direct3D 9's half-pixel offset, so that quads cover the pixels that OpenGL would. Default true;
     * clear it if the game's projection already does this. */
    bool shift_half_pixel;
    /** The size of the streaming vertex buffer, at 24 bytes a vertex. Default 65536. */
    size_t ring_vertices;
    size_t batch_vertices;    /**< The most vertices written under one lock. Default 16384. */
    mote_allocator allocator; /**< For the back end's CPU memory. All zero selects malloc. */
} mote_d3d9_def;

/** Returns the default settings, which ignore the game's scissor and stencil tests. */
MOTE_API mote_d3d9_def mote_default_d3d9_def(void);

/** Creates the back end.
 * @param device the game's device; the back end holds a COM reference to it
 * @param def the settings; NULL for the defaults
 * @param[out] error the cause of a failure; may be NULL
 * @return the back end, to free with mote_d3d9_destroy(), or NULL on failure */
MOTE_API mote_d3d9 *mote_d3d9_create(struct IDirect3DDevice9 *device, const mote_d3d9_def *def,
                                     mote_error *error);

/** Frees the back end, and releases its resources and its reference to the device. `d3d` may be NULL. */
MOTE_API void mote_d3d9_destroy(mote_d3d9 *d3d);

/** Draws a list into the current render target, testing against the depth that is there. Call it between
 * BeginScene and EndScene, after the opaque scene, with a viewport of the camera's size.
 * @param list from mote_world_draw_list() or mote_world_fill_draw_list(); it is not kept
 * @return false for a NULL list, or if a call to the device fails. Also false if a texture was unavailable or
 *     the list has stateless GPU particles: those quads are then left out, and the rest are drawn. */
MOTE_API bool mote_d3d9_draw(mote_d3d9 *d3d, const mote_draw_list *list);

/** Returns why the latest failed call on this back end failed. Successful calls do not reset it. The pointer
 * belongs to the back end. */
MOTE_API const mote_error *mote_d3d9_error(const mote_d3d9 *d3d);

/** Releases everything that would make `IDirect3DDevice9::Reset` fail. Call it before resetting a lost device.
 * The next draw recreates those resources, but the game must bind its default-pool host textures again. A 9Ex
 * device resets with or without this call. */
MOTE_API void mote_d3d9_before_reset(mote_d3d9 *d3d);

/** Uploads the textures of `effect` now, such as during loading, so that the first frame to show the effect
 * does not hitch. */
MOTE_API bool mote_d3d9_prepare(mote_d3d9 *d3d, const mote_effect *effect);

/** Frees the GPU copies of textures that no longer exist, and shrinks atlas pages that are mostly empty.
 * mote_d3d9_draw() does this too. */
MOTE_API void mote_d3d9_trim(mote_d3d9 *d3d);

/** How a host texture is stored. With no flag, it has straight alpha. */
typedef enum mote_d3d9_texture_flags {
    MOTE_D3D9_PREMULTIPLIED = 1 /**< Alpha is premultiplied. */
} mote_d3d9_texture_flags;

/** Supplies the game's own texture for a host texture.
 * @param name the name given to mote_texture_host(), or NAME in an effect file's "host:NAME"
 * @param texture the back end holds a COM reference to it; NULL removes the binding
 * @param flags 0 or MOTE_D3D9_PREMULTIPLIED */
MOTE_API bool mote_d3d9_bind_texture(mote_d3d9 *d3d, const char *name, struct IDirect3DTexture9 *texture,
                                     unsigned int flags);

/** The ways in which a successful draw can differ from what was asked, because of the device or the
 * fixed-function pipeline. mote_d3d9_stats counts each.
 *
 * The first six are reasons for drawing a point sprite as a quad, which looks the same. The others change the
 * picture a little, or cost time. */
typedef enum mote_d3d9_fallback {
    MOTE_D3D9_NO_POINT_SPRITES, /**< The device has no point sprites, or no size for each vertex. */
    MOTE_D3D9_SCALED_VIEW,      /**< The view matrix scales, so the device would misjudge distances. */
    MOTE_D3D9_SPRITE_SIZE,      /**< The sprite is larger than the device allows, or under a pixel. */
    MOTE_D3D9_SPRITE_AT_EDGE,   /**< The sprite's centre is off screen, so devices would drop all of it. */
    MOTE_D3D9_SHORT_RUN,        /**< There are too few sprites in a row to be worth a draw call. */
    /** The sprite is rotated, a flipbook cell, mirrored, lit, fogged or otherwise shaded. */
    MOTE_D3D9_SPRITE_LOOK,
    MOTE_D3D9_TEXTURE_RESIZED, /**< The device does not accept the texture's size, so it was resized. */
    MOTE_D3D9_NO_MIP_LEVELS,   /**< The device has no mip levels, so a distant texture shimmers. */
    MOTE_D3D9_DARK_CUTOUT,     /**< A cutout has a premultiplied host texture, so its edge is darker. */
    MOTE_D3D9_NO_FRAME_BLEND,  /**< A flipbook shows the nearer of its two frames, with no cross-fade. */
    MOTE_D3D9_NOT_SOFT,        /**< A soft particle has a hard edge where it meets the scene. */
    /** Brightness or light may take a corner's colour past 1, where it is clamped. */
    MOTE_D3D9_CLAMPED_COLOR,
    MOTE_D3D9_BLACK_FOG,     /**< With no third texture stage, or a ring of 4 vertices, fog only darkens. */
    MOTE_D3D9_COARSE_LINEAR, /**< In a linear list, colours have 8 bits and textures are not decoded. */
    MOTE_D3D9_NO_MATERIAL,   /**< A material other than 0 gets the ordinary shading. */
    /** Every quad of a field is expanded on the CPU in each draw, and has no alpha to coverage. */
    MOTE_D3D9_STREAMED_FIELD,
    /** A field's quad that should dissolve is whole until halfway, and then disappears. */
    MOTE_D3D9_NO_DISSOLVE,
    /** All labels' text and bars are bitmaps, which blur above 48 pixels to the em. */
    MOTE_D3D9_TRACED_GLYPHS,
    MOTE_D3D9_NEAREST_VIEW,  /**< Every impostor shows only its nearest view, and is lit as a sphere. */
    MOTE_D3D9_STREAMED_MESH, /**< Every instance of a mesh is transformed and lit on the CPU in each draw. */
    MOTE_D3D9_VERTEX_LIGHTS, /**< Point lights are evaluated at each vertex, not at each pixel. */
    /** The device has no blend operations, so a subtracting look multiplies the scene by 1 minus its colour. */
    MOTE_D3D9_NO_SUBTRACT,
    /** A mask is ignored: it is a host texture, the device has too few stages, or erosion has its stage. */
    MOTE_D3D9_NO_MASK,
    MOTE_D3D9_EROSION_AS_FADE, /**< Erosion is an even fade. Only a cutout erodes, through the alpha test. */
    MOTE_D3D9_NO_EROSION_EDGE, /**< Erosion has no coloured edge. */
    MOTE_D3D9_NO_UV_NOISE,     /**< UV noise is ignored. */
    MOTE_D3D9_RAMP_AS_TINT,    /**< A colour ramp tints the whole texture with its mean colour. */
    MOTE_D3D9_VERTEX_RIM,      /**< Rim light is evaluated at each vertex, and multiplied by the texture. */
    MOTE_D3D9_NO_OVERLAY,      /**< An overlay texture is ignored. */
    MOTE_D3D9_NO_INTERSECTION, /**< There is no glow where the surface meets the scene. */
    MOTE_D3D9_NO_DISTORTION    /**< A look with MOTE_BLEND_DISTORT is not drawn. */
} mote_d3d9_fallback;

/** Returns a static phrase that describes `fallback`, for a log. Returns NULL past the last value, so a loop
 * can list them. */
MOTE_API const char *mote_d3d9_fallback_name(mote_d3d9_fallback fallback);

/** Counters for a debug display or a profiler. */
typedef struct mote_d3d9_stats {
    size_t draw_calls;    /**< Draw calls in the latest mote_d3d9_draw(). */
    size_t quads;         /**< Quads in that draw. */
    size_t sprites;       /**< Point sprites that the device itself expanded in that draw. */
    size_t textures;      /**< Textures that Mote holds on the GPU. An atlas page counts as one. */
    size_t texture_bytes; /**< Their size, including mip levels. */
    /** For each mote_d3d9_fallback: how many quads, sprites and meshes of that draw took it. */
    size_t fallbacks[32];
    size_t meshes; /**< Instances of meshes in that draw. */
    /** Triangles in that draw, of meshes and of quads whose material needs more than four vertices. */
    size_t triangles;
} mote_d3d9_stats;

/** Returns the back end's counters. */
MOTE_API mote_d3d9_stats mote_d3d9_get_stats(const mote_d3d9 *d3d);

/** @} */

#ifdef __cplusplus
}
#endif

#endif
