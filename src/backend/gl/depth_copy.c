/* Copies the depth of the game's framebuffer into a texture, for soft particles to read. */
#include "backend/gl/backend.h"

/* Depth is blitted only between equal formats, so a copy has the stencil bits that it never reads. */
static const struct depth_format {
    GLenum storage, component, transfer_type;
    GLint depth_bits, stencil_bits;
} depth_formats[] = {{GL_DEPTH_COMPONENT16, GL_UNSIGNED_NORMALIZED, GL_UNSIGNED_INT, 16, 0},
                     {GL_DEPTH_COMPONENT24, GL_UNSIGNED_NORMALIZED, GL_UNSIGNED_INT, 24, 0},
                     {GL_DEPTH_COMPONENT32, GL_UNSIGNED_NORMALIZED, GL_UNSIGNED_INT, 32, 0},
                     {GL_DEPTH_COMPONENT32F, GL_FLOAT, GL_FLOAT, 32, 0},
                     {GL_DEPTH24_STENCIL8, GL_UNSIGNED_NORMALIZED, GL_UNSIGNED_INT_24_8, 24, 8},
                     {GL_DEPTH32F_STENCIL8, GL_FLOAT, GL_FLOAT_32_UNSIGNED_INT_24_8_REV, 32, 8}};

/* 0 if nothing is attached there. */
static GLint describe_attached(const gl_api *api, GLenum attachment, GLenum name)
{
    const bool attached = mote_gl_describe_attachment(api, attachment, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE);
    return attached ? mote_gl_describe_attachment(api, attachment, name) : 0;
}

static const struct depth_format *find_depth_format(mote_gl *gl, GLuint framebuffer)
{
    const gl_api *api = &gl->api;
    const GLenum depth = framebuffer ? GL_DEPTH_ATTACHMENT : GL_DEPTH;
    const GLint depth_bits = describe_attached(api, depth, GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE),
                stencil_bits = describe_attached(api, framebuffer ? depth : GL_STENCIL,
                                                 GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE);
    const GLenum component = (GLenum)describe_attached(api, depth, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE);
    for (const struct depth_format *format = depth_formats; format < depth_formats + COUNT_OF(depth_formats);
         format++)
        if (format->component == component && format->depth_bits == depth_bits &&
            format->stencil_bits == stencil_bits)
            return format;
    mote_set_error(&gl->error, MOTE_ERROR_UNSUPPORTED,
                   "the bound framebuffer's depth cannot be copied: it has %d bits of depth and %d of stencil",
                   depth_bits, stencil_bits);
    return NULL;
}

/* Changes the bindings of both framebuffers. */
static void create_depth_copy(mote_gl *gl, const struct depth_format *format, const GLint edges[4])
{
    const gl_api *api = &gl->api;
    gl_scene_copy *copy = &gl->depth_copy;
    mote_gl_renew_copy(gl, copy, DEPTH_UNIT, format->storage, edges);
    if (api->has[GL_EMBEDDED])
        api->TexStorage2D(GL_TEXTURE_2D, 1, format->storage, copy->width, copy->height);
    else
        api->TexImage2D(GL_TEXTURE_2D, 0, (GLint)format->storage, copy->width, copy->height, 0,
                        format->stencil_bits ? GL_DEPTH_STENCIL : GL_DEPTH_COMPONENT, format->transfer_type,
                        NULL);
    mote_gl_restore(&gl->state);
    api->BindFramebuffer(GL_FRAMEBUFFER, copy->framebuffer);
    api->FramebufferTexture2D(GL_FRAMEBUFFER,
                              format->stencil_bits ? GL_DEPTH_STENCIL_ATTACHMENT : GL_DEPTH_ATTACHMENT,
                              GL_TEXTURE_2D, copy->texture, 0);
    /* Before OpenGL 4.1, a framebuffer that names a colour buffer and has none is incomplete. */
    api->DrawBuffers(1, &(GLenum){GL_NONE});
    api->ReadBuffer(GL_NONE);
}

bool mote_gl_copy_depth(mote_gl *gl, mote_gl_depth holds)
{
    if (!gl) return false;
    if (holds != MOTE_GL_DEPTH_BUFFER && holds != MOTE_GL_DEPTH_ZERO_TO_ONE)
        return FAIL(&gl->error, MOTE_ERROR_INVALID,
                    "a depth buffer holds MOTE_GL_DEPTH_BUFFER or MOTE_GL_DEPTH_ZERO_TO_ONE, and not %d",
                    (int)holds);
    gl->depth_texture = 0;
    if (!mote_gl_check_ownership(gl, OWNS_ALL)) return false;
    const gl_api *api = &gl->api;
    gl_copy_source source;
    if (!mote_gl_find_copy_source(api, &source)) return true;
    const struct depth_format *format = find_depth_format(gl, source.framebuffer);
    if (!format) return false;

    const GLint *edges = source.edges;
    gl->state = new_state(gl);
    const bool is_new = !copy_fits(&gl->depth_copy, format->storage, edges);
    if (is_new) create_depth_copy(gl, format, edges);
    const bool scissored = api->IsEnabled(GL_SCISSOR_TEST);
    mote_gl_allow_copies(&gl->state, scissored, true);
    api->BindFramebuffer(GL_READ_FRAMEBUFFER, source.framebuffer);
    api->BindFramebuffer(GL_DRAW_FRAMEBUFFER, gl->depth_copy.framebuffer);
    api->BlitFramebuffer(edges[0], edges[1], edges[2], edges[3], edges[0], edges[1], edges[2], edges[3],
                         GL_DEPTH_BUFFER_BIT, GL_NEAREST);
    api->BindFramebuffer(GL_DRAW_FRAMEBUFFER, source.framebuffer);
    api->BindFramebuffer(GL_READ_FRAMEBUFFER, source.host_read_framebuffer);
    mote_gl_allow_copies(&gl->state, scissored, false);
    if (is_new && !mote_gl_check(api, "copying the scene's depth", &gl->error)) {
        mote_gl_free_copy(gl, &gl->depth_copy);
        return false;
    }
    gl->depth_texture = gl->depth_copy.texture;
    gl->depth_holds = holds;
    return true;
}
