/* Copies the game's framebuffer into a texture, for distortion to read. */
#include "backend/gl/backend.h"

/* OpenGL ES copies, and any OpenGL resolves samples, only between equal formats. */
static const struct color_format {
    GLenum storage, type;
    GLint bits[4];
    bool srgb;
} color_formats[] = {{GL_RGBA8, GL_UNSIGNED_NORMALIZED, {8, 8, 8, 8}, false},
                     {GL_RGB8, GL_UNSIGNED_NORMALIZED, {8, 8, 8, 0}, false},
                     {GL_SRGB8_ALPHA8, GL_UNSIGNED_NORMALIZED, {8, 8, 8, 8}, true},
                     {GL_SRGB8, GL_UNSIGNED_NORMALIZED, {8, 8, 8, 0}, true},
                     {GL_RGB565, GL_UNSIGNED_NORMALIZED, {5, 6, 5, 0}, false},
                     {GL_RGBA4, GL_UNSIGNED_NORMALIZED, {4, 4, 4, 4}, false},
                     {GL_RGB5_A1, GL_UNSIGNED_NORMALIZED, {5, 5, 5, 1}, false},
                     {GL_RGB10_A2, GL_UNSIGNED_NORMALIZED, {10, 10, 10, 2}, false},
                     {GL_RGB10, GL_UNSIGNED_NORMALIZED, {10, 10, 10, 0}, false},
                     {GL_RGBA16, GL_UNSIGNED_NORMALIZED, {16, 16, 16, 16}, false},
                     {GL_RGB16, GL_UNSIGNED_NORMALIZED, {16, 16, 16, 0}, false},
                     {GL_R11F_G11F_B10F, GL_FLOAT, {11, 11, 10, 0}, false},
                     {GL_RGBA16F, GL_FLOAT, {16, 16, 16, 16}, false},
                     {GL_RGB16F, GL_FLOAT, {16, 16, 16, 0}, false},
                     {GL_RGBA32F, GL_FLOAT, {32, 32, 32, 32}, false},
                     {GL_RGB32F, GL_FLOAT, {32, 32, 32, 0}, false}};

static GLint get(const gl_api *api, GLenum name)
{
    GLint value = 0;
    api->GetIntegerv(name, &value);
    return value;
}

GLint mote_gl_describe_attachment(const gl_api *api, GLenum attachment, GLenum name)
{
    GLint value = 0;
    api->GetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, attachment, name, &value);
    return value;
}

/* A buffer that has the draw buffer's format, or GL_NONE. All of a window's have the same, and a
 * single-buffered one has only a front buffer. */
static GLenum find_attachment(const gl_api *api, GLuint framebuffer, GLenum draw_buffer)
{
    const bool desktop_window = !framebuffer && api->has[GL_DESKTOP];
    const GLenum attachment = desktop_window ? GL_BACK_LEFT : draw_buffer;
    if (mote_gl_describe_attachment(api, attachment, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) != GL_NONE)
        return attachment;
    return desktop_window ? GL_FRONT_LEFT : GL_NONE;
}

/* Sampling the copy must give what a shader would write. Desktop OpenGL encodes sRGB only for a linear list.
 * Its drivers misreport a window's encoding, so a window of 8 bits that takes linear light counts as sRGB. */
static bool is_encoded(const gl_api *api, GLenum attachment, bool linear, GLint bits)
{
    if (api->has[GL_DESKTOP] && !linear) return false;
    if (attachment == GL_BACK_LEFT || attachment == GL_FRONT_LEFT) return bits == 8;
    return mote_gl_describe_attachment(api, attachment, GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) == GL_SRGB;
}

static bool find_format(mote_gl *gl, GLenum attachment, bool linear, GLenum *storage)
{
    const gl_api *api = &gl->api;
    GLint bits[4];
    for (GLenum i = 0; i < 4; i++)
        bits[i] = mote_gl_describe_attachment(api, attachment, GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE + i);
    const GLenum type =
        (GLenum)mote_gl_describe_attachment(api, attachment, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE);
    const bool srgb = is_encoded(api, attachment, linear, bits[0]);
    for (const struct color_format *format = color_formats; format < color_formats + COUNT_OF(color_formats);
         format++) {
        *storage = format->storage;
        if (format->type == type && format->srgb == srgb && memcmp(format->bits, bits, sizeof bits) == 0)
            return true;
    }
    return FAIL(
        &gl->error, MOTE_ERROR_UNSUPPORTED,
        "distortion cannot copy a target with %d, %d, %d and %d bits of red, green, blue and alpha: give "
        "mote_gl_set_color_texture a copy",
        bits[0], bits[1], bits[2], bits[3]);
}

void mote_gl_free_copy(mote_gl *gl, gl_scene_copy *copy)
{
    gl->api.DeleteFramebuffers(1, &copy->framebuffer);
    gl->api.DeleteTextures(1, &copy->texture);
    *copy = (gl_scene_copy){0};
}

/* Only grows, so that the views of a split screen share one texture. */
void mote_gl_renew_copy(mote_gl *gl, gl_scene_copy *copy, GLuint unit, GLenum format, const GLint edges[4])
{
    const gl_api *api = &gl->api;
    const gl_scene_copy old = *copy;
    mote_gl_free_copy(gl, copy);
    *copy = (gl_scene_copy){.format = format,
                            .width = edges[2] > old.width ? edges[2] : old.width,
                            .height = edges[3] > old.height ? edges[3] : old.height};
    mote_gl_take_error(api);
    api->GenTextures(1, &copy->texture);
    api->GenFramebuffers(1, &copy->framebuffer);
    mote_gl_use_texture(&gl->state, unit, copy->texture);
    mote_gl_reset_unpacking(&gl->state);
    api->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
}

static bool reserve_texture(mote_gl *gl, GLenum format, const GLint edges[4])
{
    const gl_api *api = &gl->api;
    gl_scene_copy *copy = &gl->scene_copy;
    if (copy_fits(copy, format, edges)) return true;
    mote_gl_renew_copy(gl, copy, SCENE_COLOR_UNIT, format, edges);
    if (api->has[GL_EMBEDDED])
        api->TexStorage2D(GL_TEXTURE_2D, 1, format, copy->width, copy->height);
    else
        api->TexImage2D(GL_TEXTURE_2D, 0, (GLint)format, copy->width, copy->height, 0, GL_RGBA, GL_FLOAT, NULL);
    if (mote_gl_check(api, "creating the copy of the scene", &gl->error)) return true;
    mote_gl_free_copy(gl, copy);
    return false;
}

bool mote_gl_find_copy_source(const gl_api *api, gl_copy_source *source)
{
    GLint viewport[4] = {0};
    api->GetIntegerv(GL_VIEWPORT, viewport);
    *source = (gl_copy_source){.framebuffer = (GLuint)get(api, GL_DRAW_FRAMEBUFFER_BINDING),
                               .host_read_framebuffer = (GLuint)get(api, GL_READ_FRAMEBUFFER_BINDING)};
    GLint *edges = source->edges;
    for (int i = 0; i < 4; i++) {
        const GLint edge = viewport[i] + (i < 2 ? 0 : viewport[i - 2]);
        edges[i] = edge < 0 ? 0 : edge < api->max_texture_side ? edge : api->max_texture_side;
    }
    return edges[0] != edges[2] && edges[1] != edges[3];
}

bool mote_gl_begin_scene_copy(mote_gl *gl, bool linear, gl_copy_source *source)
{
    const gl_api *api = &gl->api;
    *source = (gl_copy_source){0};
    gl_copy_source found;
    if (!mote_gl_find_copy_source(api, &found)) return true;
    found.scissored = gl->def.keep_scissor && api->IsEnabled(GL_SCISSOR_TEST);
    found.buffer = (GLenum)get(api, GL_DRAW_BUFFER0);
    const GLenum attachment = found.buffer ? find_attachment(api, found.framebuffer, found.buffer) : GL_NONE;
    if (!attachment) return true;
    found.resolves = found.framebuffer && get(api, GL_SAMPLES) > 0;
    GLenum format;
    if (!find_format(gl, attachment, linear, &format) || !reserve_texture(gl, format, found.edges))
        return false;
    mote_gl_reset_unpacking(&gl->state); /* the compatibility profile's pixel transfer applies to copies too */
    api->BindFramebuffer(GL_READ_FRAMEBUFFER, found.framebuffer);
    found.host_read_buffer = (GLenum)get(api, GL_READ_BUFFER);
    api->BindFramebuffer(GL_READ_FRAMEBUFFER, found.host_read_framebuffer);
    *source = found;
    return true;
}

/* A window's samples are resolved by any read, but those of a framebuffer object only by a blit. */
void mote_gl_copy_scene(mote_gl *gl, const gl_copy_source *source)
{
    const gl_api *api = &gl->api;
    const GLint *edges = source->edges;
    api->BindFramebuffer(GL_READ_FRAMEBUFFER, source->framebuffer);
    if (source->buffer != source->host_read_buffer) api->ReadBuffer(source->buffer);
    mote_gl_allow_copies(&gl->state, source->scissored, true);
    if (source->resolves) {
        api->BindFramebuffer(GL_DRAW_FRAMEBUFFER, gl->scene_copy.framebuffer);
        if (!gl->scene_copy.attached)
            api->FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                                      gl->scene_copy.texture, 0);
        gl->scene_copy.attached = true;
        api->BlitFramebuffer(edges[0], edges[1], edges[2], edges[3], edges[0], edges[1], edges[2], edges[3],
                             GL_COLOR_BUFFER_BIT, GL_NEAREST);
        api->BindFramebuffer(GL_DRAW_FRAMEBUFFER, source->framebuffer);
    } else {
        mote_gl_use_texture(&gl->state, SCENE_COLOR_UNIT, gl->scene_copy.texture);
        api->CopyTexSubImage2D(GL_TEXTURE_2D, 0, edges[0], edges[1], edges[0], edges[1], edges[2] - edges[0],
                               edges[3] - edges[1]);
    }
    mote_gl_allow_copies(&gl->state, source->scissored, false);
    if (source->buffer != source->host_read_buffer) api->ReadBuffer(source->host_read_buffer);
    api->BindFramebuffer(GL_READ_FRAMEBUFFER, source->host_read_framebuffer);
}
