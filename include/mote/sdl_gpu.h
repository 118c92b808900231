/** @file
 * The SDL3 GPU back end. Link mote-sdl-gpu. */
#ifndef MOTE_SDL_GPU_H
#define MOTE_SDL_GPU_H

#include "render.h"

#include <SDL3/SDL_gpu.h>

#ifdef __cplusplus
extern "C" {
#endif

/** @defgroup sdl_gpu SDL3 GPU
 * @ingroup drawing
 * Draws a draw list with the GPU API of SDL 3.2.4 or later. docs/sdl-gpu.md is the guide.
 *
 * For each view, call mote_sdl_gpu_upload() outside any pass, and then mote_sdl_gpu_draw() in a render pass.
 * Submit every command buffer that Mote has recorded into, in the order of recording, and never cancel one: it
 * may hold a texture's only upload. No call waits for the GPU. One thread at a time may use a back end. A call
 * that fails returns false, and mote_sdl_gpu_error() says why.
 * @{ */

/** An SDL3 GPU back end, which owns pipelines, buffers and copies of textures on one device. Opaque. */
typedef struct mote_sdl_gpu mote_sdl_gpu;

/** The settings of the SDL3 GPU back end. Start from mote_default_sdl_gpu_def(). */
typedef struct mote_sdl_gpu_def {
    uint32_t struct_size;     /**< Set by the default function. Do not change it. */
    size_t batch_limit;       /**< The most quads in one draw call, except for fields. Default 32768. */
    mote_allocator allocator; /**< For the back end's CPU memory. All zero selects malloc. */
} mote_sdl_gpu_def;

/** Returns the default settings. */
MOTE_API mote_sdl_gpu_def mote_default_sdl_gpu_def(void);

/** Returns the forms that Mote has its shaders in on this platform, to pass to SDL_CreateGPUDevice. They are
 * SPIR-V, with DXBC on Windows and MSL on Apple's systems. */
MOTE_API SDL_GPUShaderFormat mote_sdl_gpu_shader_formats(void);

/** Creates the back end. It submits one small command buffer of its own.
 * @param device the game's device, which must outlive the back end
 * @param def the settings; NULL for the defaults
 * @param[out] error the cause of a failure; may be NULL
 * @return the back end, to free with mote_sdl_gpu_destroy(), or NULL on failure */
MOTE_API mote_sdl_gpu *mote_sdl_gpu_create(SDL_GPUDevice *device, const mote_sdl_gpu_def *def,
                                           mote_error *error);

/** Frees the back end. Frames may still be in flight, and the device may have been lost. `gpu` may be NULL. */
MOTE_API void mote_sdl_gpu_destroy(mote_sdl_gpu *gpu);

/** The render pass that a list will be drawn in. Zero is the default for each field, but set at least one
 * format. */
typedef struct mote_sdl_gpu_target {
    SDL_GPUTextureFormat color_format; /**< The format of the one colour target; 0 if there is none. */
    SDL_GPUTextureFormat depth_format; /**< The format of the depth target; 0 if there is none. */
    SDL_GPUSampleCount sample_count;   /**< Their samples in each pixel. */
    /** If it has a width, Mote sets this viewport. Otherwise it leaves the pass's. Either must have the
     * camera's size. */
    SDL_GPUViewport viewport;
    /** The scene's depth, for soft particles (mote_look::soft) and mote_intersection, and to keep nearer things
     * out of distortion. It needs SDL_GPU_TEXTUREUSAGE_SAMPLER and a texel for each pixel of the target, and
     * must not be attached to the pass. With NULL, soft looks have hard edges. */
    SDL_GPUTexture *scene_depth;
    /** `scene_depth` holds metres along the view direction, not a depth buffer's values. */
    bool depth_in_metres;
    /** The scene's colour, which MOTE_BLEND_DISTORT needs. It has SDL_GPU_TEXTUREUSAGE_SAMPLER and the colour
     * target's format and size, and is not attached to the pass. Fill it before mote_sdl_gpu_draw(), or let
     * mote_sdl_gpu_draw_passes() do so. */
    SDL_GPUTexture *scene_color;
} mote_sdl_gpu_target;

/** Records a copy pass with all that a list needs, and makes that list the one to draw. Call it outside any
 * pass, and draw the list before uploading the next.
 * @param commands the game's command buffer
 * @param list from mote_world_draw_list() or mote_world_fill_draw_list(); it is not kept
 * @param target where the list will be drawn
 * @return false if anything was left out, such as the quads of a host texture that is not bound. The rest can
 *     still be drawn. */
MOTE_API bool mote_sdl_gpu_upload(mote_sdl_gpu *gpu, SDL_GPUCommandBuffer *commands, const mote_draw_list *list,
                                  const mote_sdl_gpu_target *target);

/** Draws the uploaded list in the game's render pass, after the opaque scene. It replaces the pass's pipeline
 * and bindings, vertex uniform slots 0 to 2, and fragment uniform slots 0 and 1. The scissor applies.
 * @param commands the command buffer that the pass belongs to
 * @param pass a pass that matches the upload's target
 * @return false if no list is uploaded. mote_sdl_gpu_prepare(), mote_sdl_gpu_trim() and
 *     mote_sdl_gpu_set_material() each discard the uploaded one. */
MOTE_API bool mote_sdl_gpu_draw(mote_sdl_gpu *gpu, SDL_GPUCommandBuffer *commands, SDL_GPURenderPass *pass);

/** Does what mote_sdl_gpu_draw() does, in render passes of its own. Between them it copies the colour target to
 * mote_sdl_gpu_target::scene_color, so that distortion also bends the particles behind it. A list with no
 * distortion takes one pass. The load operations apply at the start, and the store operations at the end.
 * @param color as for SDL_BeginGPURenderPass; NULL if there is none. With distortion, it must not be a
 *     swapchain's texture, which cannot be read. If it is multisampled, `scene_color` also needs
 *     SDL_GPU_TEXTUREUSAGE_COLOR_TARGET.
 * @param depth as for SDL_BeginGPURenderPass; NULL if there is none */
MOTE_API bool mote_sdl_gpu_draw_passes(mote_sdl_gpu *gpu, SDL_GPUCommandBuffer *commands,
                                       const SDL_GPUColorTargetInfo *color,
                                       const SDL_GPUDepthStencilTargetInfo *depth);

/** Returns why the latest failed call on this back end failed. Successful calls do not reset it. The pointer
 * belongs to the back end. */
MOTE_API const mote_error *mote_sdl_gpu_error(const mote_sdl_gpu *gpu);

/** Uploads the textures and meshes of `effect` now, such as during loading, so that the first frame to show the
 * effect does not hitch. Call it outside any pass. */
MOTE_API bool mote_sdl_gpu_prepare(mote_sdl_gpu *gpu, SDL_GPUCommandBuffer *commands,
                                   const mote_effect *effect);

/** Which lists to warm up for. With no flags, they write colour, and nearer things have less depth. */
typedef enum mote_sdl_gpu_warm_up_flags {
    MOTE_SDL_GPU_REVERSED_DEPTH = 1, /**< The camera's depth is reversed. */
    MOTE_SDL_GPU_DEPTH_ONLY = 2      /**< The lists have mote_draw_def::depth_only. */
} mote_sdl_gpu_warm_up_flags;

/** Creates every shader and pipeline that a list can need in a target, including those of the materials set so
 * far. Call it during loading, for each kind of target. Otherwise each is created at its first use, which
 * hitches.
 * @param target only its formats and its sample count matter
 * @param flags any combination of mote_sdl_gpu_warm_up_flags */
MOTE_API bool mote_sdl_gpu_warm_up(mote_sdl_gpu *gpu, const mote_sdl_gpu_target *target, unsigned int flags);

/** Frees the GPU copies of textures, meshes and fields that no longer exist. mote_sdl_gpu_upload() does this
 * too. Call it outside any pass: it may upload a smaller atlas page. */
MOTE_API void mote_sdl_gpu_trim(mote_sdl_gpu *gpu, SDL_GPUCommandBuffer *commands);

/** How a host texture is stored. With no flags, it has straight alpha, sRGB colour and its top row first. */
typedef enum mote_sdl_gpu_texture_flags {
    MOTE_SDL_GPU_PREMULTIPLIED = 1, /**< Alpha is premultiplied. */
    MOTE_SDL_GPU_FLIPPED = 2,       /**< The bottom row is first. */
    MOTE_SDL_GPU_LINEAR = 4         /**< Sampling gives linear light, as it does from an sRGB format. */
} mote_sdl_gpu_texture_flags;

/** Supplies the game's own texture for a host texture. The game still owns the texture and the sampler, and
 * must remove the binding before it releases them.
 * @param name the name given to mote_texture_host(), or NAME in an effect file's "host:NAME"
 * @param texture a 2D texture with SDL_GPU_TEXTUREUSAGE_SAMPLER; NULL removes the binding
 * @param sampler NULL for trilinear filtering, clamped to the edge
 * @param flags any combination of mote_sdl_gpu_texture_flags */
MOTE_API bool mote_sdl_gpu_bind_texture(mote_sdl_gpu *gpu, const char *name, SDL_GPUTexture *texture,
                                        SDL_GPUSampler *sampler, unsigned int flags);

/** The game's own shading, compiled from the files that `tools/make-shaders --export --material` writes. */
typedef struct mote_sdl_gpu_material {
    /** Returns a new shader, which Mote then owns, or NULL with SDL's error set. It is called only within
     * mote_sdl_gpu_set_material(). `name` is an exported file's without its last suffix, such as "full_4.frag".
     * `info` has the stage and the counts of resources, and lacks the code, its format and its entry point. */
    SDL_GPUShader *(*create_shader)(SDL_GPUDevice *device, const char *name,
                                    const SDL_GPUShaderCreateInfo *info, void *context);
    /** Called before each of the material's draws, to push its uniforms from fragment slot 2 and to bind its
     * samplers from `first_sampler`. It must change nothing else. May be NULL if there are neither. */
    void (*bind)(SDL_GPUCommandBuffer *commands, SDL_GPURenderPass *pass, Uint32 first_sampler, void *context);
    Uint32 uniform_buffer_count; /**< The material's own uniform blocks, up to 2. */
    Uint32 sampler_count;        /**< Its own textures, up to 3. Equal to its MOTE_MATERIAL_SAMPLERS. */
    void *context;               /**< Passed to both functions. Keep it valid while the material is set. */
} mote_sdl_gpu_material;

/** Sets the shaders for the looks that have a given mote_look::material.
 * @param material the number that looks select it by
 * @param shaders is copied; NULL goes back to Mote's own shading
 * @return false on failure. Nothing has then changed. */
MOTE_API bool mote_sdl_gpu_set_material(mote_sdl_gpu *gpu, uint32_t material,
                                        const mote_sdl_gpu_material *shaders);

/** Counters for a debug display or a profiler. */
typedef struct mote_sdl_gpu_stats {
    size_t draw_calls;    /**< Draw calls of the latest mote_sdl_gpu_upload()'s list. */
    size_t quads;         /**< Quads and instances of meshes in that list. */
    size_t textures;      /**< Images that Mote holds on the GPU. Equal textures count once. */
    size_t texture_bytes; /**< Their GPU memory, including mip levels. */
    size_t field_bytes;   /**< GPU memory that holds the members of fields. */
    size_t meshes;        /**< Meshes that Mote holds on the GPU. Equal ones count once. */
    size_t mesh_bytes;    /**< Their GPU memory. */
    size_t pipelines;     /**< Graphics pipelines. If this grows in play, a target was not warmed up. */
} mote_sdl_gpu_stats;

/** Returns the back end's counters. */
MOTE_API mote_sdl_gpu_stats mote_sdl_gpu_get_stats(const mote_sdl_gpu *gpu);

/** @} */

#ifdef __cplusplus
}
#endif

#endif
