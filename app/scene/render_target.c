#include "scene/render_target.h"

static void attach_texture(const gl_functions *gl, GLenum attachment, GLuint texture, GLint filter)
{
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    gl->BindTexture(GL_TEXTURE_2D, 0);
    gl->FramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, texture, 0);
}

bool render_target_resize_as(render_target *target, const gl_functions *gl, extent size, target_format format)
{
    if (target->size.width == size.width && target->size.height == size.height) return true;
    const bool floats = format != TARGET_BYTES_AND_DEPTH;
    if (!target->framebuffer) {
        gl->GenFramebuffers(1, &target->framebuffer);
        gl->GenTextures(1, &target->texture);
        if (format != TARGET_FLOAT) gl->GenTextures(1, &target->depth);
    }
    gl->BindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    gl->BindTexture(GL_TEXTURE_2D, target->texture);
    gl->TexImage2D(GL_TEXTURE_2D, 0, floats ? GL_RGBA16F : GL_RGBA8, size.width, size.height, 0, GL_RGBA,
                   floats ? GL_HALF_FLOAT : GL_UNSIGNED_BYTE, NULL);
    attach_texture(gl, GL_COLOR_ATTACHMENT0, target->texture, GL_LINEAR);
    if (target->depth) {
        gl->BindTexture(GL_TEXTURE_2D, target->depth);
        gl->TexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, size.width, size.height, 0, GL_DEPTH_COMPONENT,
                       GL_UNSIGNED_INT, NULL);
        attach_texture(gl, GL_DEPTH_ATTACHMENT, target->depth, GL_NEAREST);
    }
    const bool complete =
        gl->GetError() == GL_NO_ERROR && gl->CheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
    target->size = complete ? size : (extent){0, 0};
    return complete || GL_REPORT_FALSE(gl, "OpenGL cannot create a %dx%d %sframebuffer", size.width,
                                       size.height, floats ? "floating-point " : "");
}

void gl_clear(const gl_functions *gl, GLuint framebuffer, extent size, mote_color color)
{
    gl->BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    gl->Viewport(0, 0, size.width, size.height);
    gl->ClearColor(color.r, color.g, color.b, color.a);
    gl->Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}
