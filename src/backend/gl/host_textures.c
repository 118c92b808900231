/* The game's own textures: those bound by name, and the scene's depth and colour. */
#include "backend/gl/backend.h"

#include "base/name_table.h"

/* An entry of a name table. */
typedef struct binding {
    char *host_name;
    GLuint name;
    unsigned int flags;
} binding;

/* Only binding a texture reveals its target. */
static bool is_2d_texture(const mote_gl *gl, GLuint name)
{
    const gl_api *api = &gl->api;
    if (!api->IsTexture(name)) return false;
    gl_state state = new_state(gl);
    mote_gl_take_error(api);
    mote_gl_use_texture(&state, TABLE_UNIT, name);
    mote_gl_restore(&state);
    return mote_gl_take_error(api) == GL_NO_ERROR;
}

bool mote_gl_bind_texture(mote_gl *gl, const char *name, unsigned int texture, unsigned int flags)
{
    if (!gl) return false;
    if (!name) return FAIL(&gl->error, MOTE_ERROR_INVALID, "the host texture's name is NULL");
    if (flags & ~(unsigned int)(MOTE_GL_PREMULTIPLIED | MOTE_GL_FLIPPED | MOTE_GL_LINEAR))
        return FAIL(&gl->error, MOTE_ERROR_INVALID, "the flags for \"%s\", 0x%X, are not mote_gl_texture_flags",
                    name, flags);
    binding *bound = name_table_find(&gl->bindings, sizeof *bound, name);
    if (texture == 0) {
        if (bound) name_table_remove(&gl->bindings, sizeof *bound, bound, &gl->def.allocator);
        return true;
    }
    if (!is_2d_texture(gl, texture))
        return FAIL(&gl->error, MOTE_ERROR_INVALID,
                    "%u, given for \"%s\", is not a GL_TEXTURE_2D of this context", texture, name);
    if (!bound) bound = name_table_add(&gl->bindings, sizeof *bound, name, &gl->def.allocator, &gl->error);
    if (!bound) return false;
    bound->name = texture;
    bound->flags = flags;
    return true;
}

bool mote_gl_set_depth_texture(mote_gl *gl, unsigned int texture, mote_gl_depth holds)
{
    if (!gl) return false;
    if ((unsigned int)holds > MOTE_GL_DEPTH_METRES)
        return FAIL(&gl->error, MOTE_ERROR_INVALID, "%d is not a mote_gl_depth", (int)holds);
    if (texture && texture != gl->depth_texture && !is_2d_texture(gl, texture))
        return FAIL(&gl->error, MOTE_ERROR_INVALID,
                    "%u, given for the depth, is not a GL_TEXTURE_2D of this context", texture);
    gl->depth_texture = texture;
    gl->depth_holds = holds;
    return true;
}

bool mote_gl_set_color_texture(mote_gl *gl, unsigned int texture)
{
    if (!gl) return false;
    if (texture && texture != gl->color_texture && !is_2d_texture(gl, texture))
        return FAIL(&gl->error, MOTE_ERROR_INVALID,
                    "%u, given for the scene's colour, is not a GL_TEXTURE_2D of this context", texture);
    gl->color_texture = texture;
    return true;
}

bool mote_gl_find_host_texture(void *context, const char *name, mote_host_texture *found, mote_error *error)
{
    const mote_gl *gl = context;
    const binding *bound = name_table_find(&gl->bindings, sizeof *bound, name);
    if (!bound)
        return FAIL(error, MOTE_ERROR_INVALID,
                    "the host texture \"%s\" is not bound: call mote_gl_bind_texture before drawing", name);
    if (!gl->def.no_queries && !gl->api.IsTexture(bound->name))
        return FAIL(error, MOTE_ERROR_STALE, "the host texture \"%s\" is bound to %u, which was deleted", name,
                    bound->name);
    *found = (mote_host_texture){.texture = bound->name,
                                 .premultiplied = bound->flags & MOTE_GL_PREMULTIPLIED,
                                 .flipped = bound->flags & MOTE_GL_FLIPPED,
                                 .linear = bound->flags & MOTE_GL_LINEAR};
    return true;
}

void mote_gl_free_bindings(mote_gl *gl)
{
    name_table_free(&gl->bindings, sizeof(binding), &gl->def.allocator);
}
