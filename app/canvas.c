#include "canvas.h"

#include "output.h"

#include <stb_image_write.h>
#include <stdlib.h>

bool canvas_fit(canvas *target, const opengl *gl, extent size)
{
    if (target->size.width == size.width && target->size.height == size.height) return true;
    if (!target->framebuffer) {
        gl->GenFramebuffers(1, &target->framebuffer);
        gl->GenTextures(1, &target->texture);
        gl->GenRenderbuffers(1, &target->depth);
    }
    target->size = size;
    gl->BindTexture(GL_TEXTURE_2D, target->texture);
    gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.width, size.height, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    gl->BindTexture(GL_TEXTURE_2D, 0);
    gl->BindRenderbuffer(GL_RENDERBUFFER, target->depth);
    gl->RenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT24, size.width, size.height);
    gl->BindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    gl->FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target->texture, 0);
    gl->FramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, target->depth);
    return (gl->GetError() == GL_NO_ERROR &&
            gl->CheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE) ||
           REPORT_FALSE("this OpenGL cannot make a picture of %dx%d", size.width, size.height);
}

typedef struct png_file {
    const char *path;
    bool written;
} png_file;

/* stb hands over a PNG in one piece. */
static void write_png(void *context, void *bytes, int size)
{
    png_file *file = context;
    file->written = write_whole_file(file->path, bytes, (size_t)size);
}

bool canvas_save(const canvas *source, const opengl *gl, const char *path)
{
    const int width = source->size.width, height = source->size.height;
    uint8_t *rgb = allocate((size_t)width * (size_t)height, 3);
    if (!rgb) return false;
    gl->BindFramebuffer(GL_FRAMEBUFFER, source->framebuffer);
    gl->PixelStorei(GL_PACK_ALIGNMENT, 1);
    gl->ReadPixels(0, 0, width, height, GL_RGB, GL_UNSIGNED_BYTE, rgb);

    png_file file = {path, false};
    stbi_flip_vertically_on_write(1);
    if (gl->GetError() != GL_NO_ERROR)
        report("OpenGL could not hand back the picture");
    else if (!stbi_write_png_to_func(write_png, &file, width, height, 3, rgb, 3 * width))
        report("out of memory");
    free(rgb);
    return file.written;
}
