/* What the files of the OpenGL back end share. It creates what a mote_renderer asks for, and replays its
 * commands. */
#ifndef MOTE_GL_BACKEND_H
#define MOTE_GL_BACKEND_H

#include "backend/gl/programs.h"
#include "backend/gl/state.h"
#include "base/memory.h"

typedef struct gl_material {
    uint32_t id;
    gl_programs programs;
    mote_gl_material_setter *set;
    void *context;
} gl_material;

/* A copy of the colour or the depth of the game's framebuffer. All zero until a frame needs it. */
typedef struct gl_scene_copy {
    GLuint texture, framebuffer;
    GLenum format;
    GLint width, height;
    bool attached;
} gl_scene_copy;

struct mote_gl {
    gl_api api;
    mote_gl_def def; /* with a chosen allocator */
    mote_error error;
    mote_renderer *renderer;
    gl_state state;           /* of the call that is using the renderer */
    size_t draw_calls, quads; /* of the latest draw */

    GLuint marker; /* a shader, never compiled, whose source names this back end */
    gl_programs programs;
    mote_buffer materials; /* gl_material */
    GLuint vertex_arrays[MOTE_INPUT_MESH + 1], quad_indices, ring_buffer;
    mote_ring ring; /* in bytes */

    mote_buffer bindings; /* the host's textures */
    GLuint depth_texture, color_texture, scene_sampler;
    gl_scene_copy scene_copy, depth_copy;
    mote_gl_depth depth_holds;
    int samples; /* as the game has said, for `no_queries` */
};

static inline gl_state new_state(const mote_gl *gl)
{
    return (gl_state){.api = &gl->api, .no_queries = gl->def.no_queries};
}

/* ---- ownership.c ---- */

/* Which of the back end's objects the current context has. Contexts never share vertex arrays or framebuffers.
 */
typedef enum gl_ownership { OWNS_NOTHING, OWNS_SHARED, OWNS_ALL } gl_ownership;

void mote_gl_create_marker(mote_gl *gl);
gl_ownership mote_gl_find_ownership(const mote_gl *gl);

/* Sets the error unless the current context has at least what is `needed`. */
bool mote_gl_check_ownership(mote_gl *gl, gl_ownership needed);

/* From now on, deleting an object that the current context does not have does nothing. */
void mote_gl_disown_lost_objects(mote_gl *gl);

/* ---- textures.c ---- */

/* The renderer may call it only while `gl->state` is in use. */
mote_device mote_gl_device(mote_gl *gl);

/* ---- host_textures.c ---- */

bool mote_gl_find_host_texture(void *context, const char *name, mote_host_texture *found, mote_error *error);
void mote_gl_free_bindings(mote_gl *gl);

/* ---- scene_copy.c ---- */

/* What to copy in one frame, and the host's state that copying changes. */
typedef struct gl_copy_source {
    GLuint framebuffer, host_read_framebuffer;
    GLenum buffer, host_read_buffer; /* the first is GL_NONE if there is nothing to copy */
    GLint edges[4];                  /* of the viewport: left, bottom, right and top */
    bool resolves, scissored;
} gl_copy_source;

/* Makes every query that copying needs, and readies `gl->scene_copy`. `gl->state` must be in use. */
bool mote_gl_begin_scene_copy(mote_gl *gl, bool linear, gl_copy_source *source);

/* Leaves the bindings of framebuffers as they were, but not that of SCENE_COLOR_UNIT. */
void mote_gl_copy_scene(mote_gl *gl, const gl_copy_source *source);

/* Fills in the framebuffers and the edges. Returns false if the viewport has no pixels. */
bool mote_gl_find_copy_source(const gl_api *api, gl_copy_source *source);

/* Queries an attachment of the draw framebuffer. */
GLint mote_gl_describe_attachment(const gl_api *api, GLenum attachment, GLenum name);

static inline bool copy_fits(const gl_scene_copy *copy, GLenum format, const GLint edges[4])
{
    return format == copy->format && edges[2] <= copy->width && edges[3] <= copy->height;
}

/* Replaces the copy's objects, and leaves its texture bound to `unit` for the caller to give it storage.
 * `gl->state` must be in use. */
void mote_gl_renew_copy(mote_gl *gl, gl_scene_copy *copy, GLuint unit, GLenum format, const GLint edges[4]);

void mote_gl_free_copy(mote_gl *gl, gl_scene_copy *copy);

/* ---- materials.c ---- */

/* NULL if the game has no shader of its own for it. */
gl_material *mote_gl_find_material(const mote_gl *gl, uint32_t id);

void mote_gl_destroy_materials(mote_gl *gl);

#endif
