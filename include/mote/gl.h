/** @file
 * The OpenGL back end. Link mote-gl. */
#ifndef MOTE_GL_H
#define MOTE_GL_H

#include "field.h"

#ifdef __cplusplus
extern "C" {
#endif

/** @defgroup gl OpenGL
 * @ingroup drawing
 * Draws a draw list with OpenGL 3.3, OpenGL ES 3.0 or WebGL 2. It needs no GL header or GL library.
 * docs/renderers.md is the guide.
 *
 * The context that was current at creation must be current on the calling thread for every call, unless it has
 * been lost. Each call restores the GL state that it changes. Only a call that creates or binds something new
 * calls glGetError. A call that fails returns false, and mote_gl_error() says why.
 * @{ */

/** An OpenGL back end, which owns shaders, buffers and copies of textures in one context. Opaque. */
typedef struct mote_gl mote_gl;

/** The settings of the OpenGL back end. Start from mote_default_gl_def(). */
typedef struct mote_gl_def {
    uint32_t struct_size; /**< Set by the default function. Do not change it. */
    /** Lets the game's scissor test clip effects too, as for a split screen or a panel. */
    bool keep_scissor;
    /** Lets the game's stencil test and operations apply to effects too, as for a portal. */
    bool keep_stencil;
    /** After a draw, leaves GL's default blending, depth, colour masks and program, and does not restore the
     * game's. The framebuffer is also trusted without checks. It saves the slowest queries of GL state, and
     * `no_queries` saves them all. */
    bool reset_state;
    /** The size of the streaming vertex buffer, from the size of one mote_record to 1 GiB. A smaller one takes
     * more draw calls. Default 8 MiB. */
    size_t ring_bytes;
    size_t batch_limit;       /**< The most quads in one draw call, except for fields. Default 32768. */
    mote_allocator allocator; /**< For the back end's CPU memory. All zero selects malloc. */
    /** An ordinary draw makes no query and maps no buffer, either of which can stall a browser or a threaded
     * driver. It leaves all the state that it sets at GL's defaults, and restores none of the game's. It also
     * trusts that the framebuffer, the context and the game's textures are valid. With a multisampled target,
     * call mote_gl_set_samples(). A frame with distortion does query the framebuffer, unless the game has
     * called mote_gl_set_color_texture(). */
    bool no_queries;
} mote_gl_def;

/** Returns the default settings, which ignore the game's scissor and stencil tests and restore its state. */
MOTE_API mote_gl_def mote_default_gl_def(void);

/** A function that finds a GL function by `name` and returns `void *`, such as SDL 2's SDL_GL_GetProcAddress or
 * emscripten_webgl_get_proc_address. */
typedef void *mote_gl_loader(const char *name);

/** Creates the back end in the current context, and compiles every shader that it will need.
 * @param loader finds GL functions; for one that returns a function pointer, use mote_gl_create_from_procs()
 * @param def the settings; NULL for the defaults
 * @param[out] error the cause of a failure; may be NULL
 * @return the back end, to free with mote_gl_destroy(), or NULL on failure */
MOTE_API mote_gl *mote_gl_create(mote_gl_loader *loader, const mote_gl_def *def, mote_error *error);

/** A pointer to any GL function. */
typedef void (*mote_gl_proc)(void);

/** A function that finds a GL function by `name` and returns a function pointer, as the loaders of GLFW, EGL
 * and SDL 3 do. */
typedef mote_gl_proc mote_gl_proc_loader(const char *name);

/** Does what mote_gl_create() does, for a `loader` such as glfwGetProcAddress or eglGetProcAddress. */
MOTE_API mote_gl *mote_gl_create_from_procs(mote_gl_proc_loader *loader, const mote_gl_def *def,
                                            mote_error *error);

/** Frees the back end and its GL objects. `gl` may be NULL.
 *
 * After a lost context, you may call this at any time, with another context current or with none. It then
 * frees only Mote's memory, and deletes no object of the new context. */
MOTE_API void mote_gl_destroy(mote_gl *gl);

/** Draws a list into the current framebuffer and viewport, testing against the depth that is there. Call it
 * after the opaque scene, with a viewport of the camera's size.
 * @param list from mote_world_draw_list() or mote_world_fill_draw_list(); it is not kept
 * @return false for a NULL list, or if a texture was unavailable, as when a host texture is not bound. Quads
 *     with that texture are then left out, and the rest are drawn. */
MOTE_API bool mote_gl_draw(mote_gl *gl, const mote_draw_list *list);

/** Returns why the latest failed call on this back end failed. Successful calls do not reset it. The pointer
 * belongs to the back end. */
MOTE_API const mote_error *mote_gl_error(const mote_gl *gl);

/** Uploads the textures and meshes of `effect` now, such as during loading, so that the first frame to show the
 * effect does not hitch. */
MOTE_API bool mote_gl_prepare(mote_gl *gl, const mote_effect *effect);

/** Makes an invisible draw with each shader, including materials, into the current framebuffer. Call it during
 * loading: most drivers finish compiling a shader only at its first draw, which would otherwise hitch in
 * play. */
MOTE_API bool mote_gl_warm_up(mote_gl *gl);

/** Frees the GPU copies of textures, meshes and fields that no longer exist. mote_gl_draw() does this too. */
MOTE_API void mote_gl_trim(mote_gl *gl);

/** How a host texture is stored. With no flags, it has straight alpha, sRGB colour and its top row first. */
typedef enum mote_gl_texture_flags {
    MOTE_GL_PREMULTIPLIED = 1, /**< Alpha is premultiplied. */
    MOTE_GL_FLIPPED = 2,       /**< The bottom row is first, as in a texture that was rendered to. */
    MOTE_GL_LINEAR = 4         /**< Sampling gives linear light, so a linear draw list does not decode it. */
} mote_gl_texture_flags;

/** Supplies the game's own texture for a host texture. It is sampled with its own filters and wrap modes, and
 * the game still owns it.
 * @param name the name given to mote_texture_host(), or NAME in an effect file's "host:NAME"
 * @param texture a GL_TEXTURE_2D; 0 removes the binding
 * @param flags any combination of mote_gl_texture_flags */
MOTE_API bool mote_gl_bind_texture(mote_gl *gl, const char *name, unsigned int texture, unsigned int flags);

/** What the first channel of the game's depth texture holds. */
typedef enum mote_gl_depth {
    MOTE_GL_DEPTH_BUFFER,      /**< The values of the depth buffer. */
    MOTE_GL_DEPTH_ZERO_TO_ONE, /**< The same, under glClipControl with GL_ZERO_TO_ONE. */
    MOTE_GL_DEPTH_METRES       /**< Linear depth: metres along the view direction. */
} mote_gl_depth;

/** Supplies the scene's depth, for soft particles (mote_look::soft) and mote_intersection, and to keep nearer
 * things out of distortion. The game still owns the texture.
 * @param texture a GL_TEXTURE_2D with a texel for each pixel of the framebuffer, and not attached to that
 *     framebuffer. With 0, which is how the back end starts, soft looks have hard edges.
 * @param holds what the texture's first channel holds */
MOTE_API bool mote_gl_set_depth_texture(mote_gl *gl, unsigned int texture, mote_gl_depth holds);

/** Copies the viewport's depth from the bound framebuffer, and supplies it as mote_gl_set_depth_texture() does.
 * This is for a game that has no depth texture, such as one that draws to its window. Call it every frame,
 * between the opaque scene and mote_gl_draw(). The framebuffer may be multisampled.
 * @param holds MOTE_GL_DEPTH_BUFFER, or MOTE_GL_DEPTH_ZERO_TO_ONE under that clip control
 * @return false on failure, as when the framebuffer has no depth. Soft looks then have hard edges. */
MOTE_API bool mote_gl_copy_depth(mote_gl *gl, mote_gl_depth holds);

/** Supplies the scene's colour, for MOTE_BLEND_DISTORT. The game still owns the texture.
 * @param texture a GL_TEXTURE_2D with a texel for each pixel of the framebuffer, and not attached to that
 *     framebuffer. Sampling it must give the values that a shader wrote there. With 0, which is how the
 *     back end starts, it copies the framebuffer itself in each frame that has distortion. */
MOTE_API bool mote_gl_set_color_texture(mote_gl *gl, unsigned int texture);

/** Tells a back end with mote_gl_def::no_queries how many samples a pixel of the target has, so that fields get
 * smooth edges. Any other back end asks GL. */
MOTE_API void mote_gl_set_samples(mote_gl *gl, int samples);

/** The texture units that Mote leaves alone. */
enum {
    MOTE_GL_FIRST_HOST_UNIT = 14 /**< Units from this one on are free for the game's materials. */
};

/** A callback that sets a material's uniforms. It is called during a draw, each time one of the material's
 * programs becomes current, and must change no other GL state.
 * @param program the current program
 * @param context the pointer given to mote_gl_set_material() */
typedef void mote_gl_material_setter(unsigned int program, void *context);

/** Compiles a custom fragment shader for the looks that have a given mote_look::material.
 *
 * The source is GLSL with no version line. It may declare uniforms, and must define
 *
 *     vec4 shade(MoteFragment fragment)
 *
 * to return a premultiplied colour. Mote's own shading is `fragment.texel * fragment.color`. The other fields
 * are `uv`, the place in the texture; `quad`, from (0, 0) at the image's top left to (1, 1); `position`;
 * `depth`; and `gap`, the distance to the scene behind. `mote_texel(uv)` samples the texture elsewhere.
 *
 * `time` is the world's, in seconds. The particle has an `age` in seconds, a `life` from 0 to 1, a random
 * `seed` from 0 to 1, and its mote_emitter_def::value as `value`. Those four are 0 for material 0, a field or
 * an impostor.
 *
 * A mote_shading's coordinates and ramp are already in `texel`. The rest of it applies to the result, as do
 * soft edges, fog and the blend mode.
 * @param material the number that looks select it by
 * @param source the GLSL; NULL goes back to Mote's own shading
 * @param set sets the uniforms; may be NULL
 * @param context passed to `set`; keep it valid while the material is set
 * @return false on failure. Nothing has then changed, and mote_gl_error() has the compiler's message. */
MOTE_API bool mote_gl_set_material(mote_gl *gl, uint32_t material, const char *source,
                                   mote_gl_material_setter *set, void *context);

/** Counters for a debug display or a profiler. */
typedef struct mote_gl_stats {
    size_t draw_calls;    /**< Draw calls in the latest mote_gl_draw(). */
    size_t quads;         /**< Quads and instances of meshes in that draw. */
    size_t textures;      /**< Images that Mote holds on the GPU. Equal textures count once. */
    size_t texture_bytes; /**< Their GPU memory, including mip levels. */
    size_t field_bytes;   /**< GPU memory that holds the members of fields. */
    size_t meshes;        /**< Meshes that Mote holds on the GPU. Equal ones count once. */
    size_t mesh_bytes;    /**< Their GPU memory. */
} mote_gl_stats;

/** Returns the back end's counters. */
MOTE_API mote_gl_stats mote_gl_get_stats(const mote_gl *gl);

/** @} */

#ifdef __cplusplus
}
#endif

#endif
