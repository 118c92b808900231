/* A program written against release 0.2, which calls the functions that it added to mote-gl. */
#include "gl/context.h"
#include "scene.h"

#include <mote/gl.h>

#define GL(name, ...) ((void (*)(__VA_ARGS__))context_find("gl" #name))

enum { FRAMEBUFFER = 0x8d40, RENDERBUFFER = 0x8d41, RGBA = 0x1908, UNSIGNED_BYTE = 0x1401 };
enum { RGBA8 = 0x8058, COLOR_ATTACHMENT = 0x8ce0, DEPTH24 = 0x81a6, DEPTH_ATTACHMENT = 0x8d00 };
enum { COLOR_AND_DEPTH_BITS = 0x4100 };

static void attach(unsigned int attachment, unsigned int format)
{
    unsigned int buffer;
    GL(GenRenderbuffers, int, unsigned int *)(1, &buffer);
    GL(BindRenderbuffer, unsigned int, unsigned int)(RENDERBUFFER, buffer);
    GL(RenderbufferStorage, unsigned int, unsigned int, int, int)(RENDERBUFFER, format, SIDE, SIDE);
    GL(FramebufferRenderbuffer, unsigned int, unsigned int, unsigned int, unsigned int)
    (FRAMEBUFFER, attachment, RENDERBUFFER, buffer);
}

int main(void)
{
    context *current = context_create(CONTEXT_CORE);
    EXPECT(current);
    unsigned int framebuffer;
    GL(GenFramebuffers, int, unsigned int *)(1, &framebuffer);
    GL(BindFramebuffer, unsigned int, unsigned int)(FRAMEBUFFER, framebuffer);
    attach(COLOR_ATTACHMENT, RGBA8);
    attach(DEPTH_ATTACHMENT, DEPTH24);
    GL(Viewport, int, int, int, int)(0, 0, SIDE, SIDE);
    GL(Clear, unsigned int)(COLOR_AND_DEPTH_BITS);

    mote_gl_def def = mote_default_gl_def();
    def.no_queries = true;
    mote_gl *gl = mote_gl_create_from_procs(context_find, &def, NULL);
    EXPECT(gl && mote_gl_set_color_texture(gl, 0) && mote_gl_copy_depth(gl, MOTE_GL_DEPTH_BUFFER));
    mote_gl_set_samples(gl, 1);
    const scene shown = scene_create();
    EXPECT(mote_gl_draw(gl, shown.list) && mote_gl_get_stats(gl).meshes == 0);
    uint8_t pixels[SIDE * SIDE * 4];
    GL(ReadPixels, int, int, int, int, unsigned int, unsigned int, void *)
    (0, 0, SIDE, SIDE, RGBA, UNSIGNED_BYTE, pixels);
    scene_check(pixels);
    scene_destroy(shown);
    mote_gl_destroy(gl);
    context_destroy(current);
    return 0;
}
