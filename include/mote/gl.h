/* The OpenGL back end, for OpenGL 3.3, OpenGL ES 3.0 and WebGL 2. It needs no GL header or GL library.
 *
 * The context that was current at creation must be current for every call, mote_gl_destroy included. Each call
 * leaves its state as it found it. Only a call that makes or binds something new calls glGetError. */
#ifndef MOTE_GL_H
#define MOTE_GL_H

#include "field.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct mote_gl mote_gl;

typedef struct mote_gl_def {
    uint32_t struct_size;
    bool keep_scissor;  /* the host's scissor test clips effects too, as for a split screen or a panel */
    bool keep_stencil;  /* the host's stencil test and operations apply to effects too, as for a portal */
    bool reset_state;   /* a draw leaves GL's defaults for blending, depth, colour masks and the program, and
                         * trusts the framebuffer. In a browser, asking about each of them stalls the frame */
    size_t ring_bytes;  /* of the buffer that records stream through; from one mote_record to 1 GiB */
    size_t batch_limit; /* most quads in one draw call, fields apart */
    mote_allocator allocator;
} mote_gl_def;

static inline mote_gl_def mote_default_gl_def(void)
{
    mote_gl_def def;
    memset(&def, 0, sizeof def);
    def.struct_size = (uint32_t)sizeof def;
    def.ring_bytes = (size_t)8 << 20;
    def.batch_limit = 32768;
    return def;
}

/* Finds a GL function by name, as SDL 2's SDL_GL_GetProcAddress and emscripten_webgl_get_proc_address do. */
typedef void *mote_gl_loader(const char *name);

/* Compiles every shader that it will need. A NULL `def` is the default one. */
MOTE_API mote_gl *mote_gl_create(mote_gl_loader *loader, const mote_gl_def *def, mote_error *error);

/* The same for a loader that returns a function pointer: those of GLFW, EGL and SDL 3. */
typedef void (*mote_gl_proc)(void);
typedef mote_gl_proc mote_gl_proc_loader(const char *name);
MOTE_API mote_gl *mote_gl_create_from_procs(mote_gl_proc_loader *loader, const mote_gl_def *def,
                                            mote_error *error);

MOTE_API void mote_gl_destroy(mote_gl *gl);

/* Draws into the framebuffer and viewport that are bound, against the depth that is there. False for a NULL
 * list, or when a texture could not be had: quads with that texture are left out, and the rest are drawn. */
MOTE_API bool mote_gl_draw(mote_gl *gl, const mote_draw_list *list);

/* Why the latest failing call failed. Calls that succeed leave it alone. */
MOTE_API const mote_error *mote_gl_error(const mote_gl *gl);

/* Uploads an effect's textures now, so that the first frame that shows it does not have to. */
MOTE_API bool mote_gl_prepare(mote_gl *gl, const mote_effect *effect);

/* Draws nothing with each shader, materials' included, into the framebuffer that is bound. Most drivers finish
 * a shader only at its first draw, which would otherwise come in the middle of play. */
MOTE_API bool mote_gl_warm_up(mote_gl *gl);

/* Frees the GPU's copies of textures and fields that are gone. Drawing does this too. */
MOTE_API void mote_gl_trim(mote_gl *gl);

/* How a texture of the host's is stored. With none, it has straight alpha, sRGB colour and its top row first.
 */
typedef enum mote_gl_texture_flags {
    MOTE_GL_PREMULTIPLIED = 1,
    MOTE_GL_FLIPPED = 2, /* the bottom row first, as in a texture that was rendered to */
    MOTE_GL_LINEAR = 4   /* sampling it gives linear light, so a linear list does not decode it */
} mote_gl_texture_flags;

/* Shows the GL_TEXTURE_2D `texture` wherever an effect asks for mote_texture_host(name), or "host:NAME" in a
 * file. It is sampled with its own filters and wrap modes, and stays the host's. Texture 0 undoes the binding.
 */
MOTE_API bool mote_gl_bind_texture(mote_gl *gl, const char *name, unsigned int texture, unsigned int flags);

/* What the first channel of the host's depth texture holds. */
typedef enum mote_gl_depth {
    MOTE_GL_DEPTH_BUFFER,      /* what the depth buffer does */
    MOTE_GL_DEPTH_ZERO_TO_ONE, /* the same, under glClipControl's GL_ZERO_TO_ONE */
    MOTE_GL_DEPTH_METRES       /* the distance along the view */
} mote_gl_depth;

/* The scene's depth, in front of which `soft` looks fade. It is a GL_TEXTURE_2D with a texel for each pixel of
 * the framebuffer, is not attached to that, and stays the host's. With texture 0, as at first, they have hard
 * edges. */
MOTE_API bool mote_gl_set_depth_texture(mote_gl *gl, unsigned int texture, mote_gl_depth holds);

/* Texture units from this one on are the host's, for its materials. */
enum { MOTE_GL_FIRST_HOST_UNIT = 14 };

/* Called during a draw, each time that one of the material's programs has become current, to set its uniforms.
 * It must change no other state. */
typedef void mote_gl_material_setter(unsigned int program, void *context);

/* Compiles the game's own fragment shading for the looks with this `material`. `source` is GLSL with no version
 * line, which may declare uniforms, and defines
 *
 *     vec4 shade(MoteFragment fragment)
 *
 * to return a premultiplied colour. Mote's own is `fragment.texel * fragment.color`. The other fields are `uv`,
 * in the texture; `quad`, from (0, 0) at the image's top left to (1, 1); `position`; `depth`; and `gap`, to the
 * scene behind. `mote_texel(uv)` samples elsewhere. Softness, fog and the blend apply to the result.
 *
 * A NULL `source` goes back to Mote's own shading, and `set` may be NULL. On failure nothing has changed, and
 * the error holds the compiler's message. */
MOTE_API bool mote_gl_set_material(mote_gl *gl, uint32_t material, const char *source,
                                   mote_gl_material_setter *set, void *context);

typedef struct mote_gl_stats {
    size_t draw_calls, quads;       /* of the latest mote_gl_draw */
    size_t textures, texture_bytes; /* that the GPU holds for Mote, with their mip levels */
    size_t field_bytes;             /* that it holds for the members of fields */
    uint32_t reserved[22];
} mote_gl_stats;

MOTE_API mote_gl_stats mote_gl_get_stats(const mote_gl *gl);

#ifdef __cplusplus
}
#endif

#endif
