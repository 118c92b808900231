/* The offscreen context, from EGL. */
#include "offscreen/gl_context.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <stdio.h>
#include <stdlib.h>

struct context {
    EGLDisplay display;
    EGLContext handle;
    EGLSurface surface;
};

static EGLContext create_handle(EGLDisplay display, context_kind kind)
{
    static const EGLint es[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    EGLint profile = kind == CONTEXT_CORE ? EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT
                                          : EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT;
    const EGLint desktop[] = {EGL_CONTEXT_MAJOR_VERSION,
                              3,
                              EGL_CONTEXT_MINOR_VERSION,
                              3,
                              EGL_CONTEXT_OPENGL_PROFILE_MASK,
                              profile,
                              EGL_NONE};
    if (!eglBindAPI(kind == CONTEXT_ES ? EGL_OPENGL_ES_API : EGL_OPENGL_API)) return EGL_NO_CONTEXT;
    return eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, kind == CONTEXT_ES ? es : desktop);
}

context *context_create(context_kind kind)
{
    context *made = calloc(1, sizeof *made);
    if (!made) return NULL;
    made->display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
    if (eglInitialize(made->display, NULL, NULL)) made->handle = create_handle(made->display, kind);
    if (made->handle && eglMakeCurrent(made->display, EGL_NO_SURFACE, EGL_NO_SURFACE, made->handle))
        return made;
    fprintf(stderr, "EGL gave no surfaceless context: error 0x%X\n", (unsigned int)eglGetError());
    context_destroy(made);
    return NULL;
}

bool context_add_window(context *made, int width, int height, int samples, bool srgb)
{
    const EGLint wanted[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                             EGL_OPENGL_BIT,   EGL_RED_SIZE,    8,
                             EGL_SAMPLES,      samples,         EGL_NONE};
    /* The deepest come first, and only 8 bits can be sRGB. */
    EGLConfig configs[256];
    EGLint count = 0, bits = 0;
    EGLConfig config = NULL;
    eglChooseConfig(made->display, wanted, configs, 256, &count);
    for (EGLint i = 0; i < count && bits != 8; i++)
        eglGetConfigAttrib(made->display, config = configs[i], EGL_RED_SIZE, &bits);
    made->surface = eglCreatePbufferSurface(
        made->display, config,
        (const EGLint[]){EGL_WIDTH, width, EGL_HEIGHT, height, EGL_GL_COLORSPACE,
                         srgb ? EGL_GL_COLORSPACE_SRGB : EGL_GL_COLORSPACE_LINEAR, EGL_NONE});
    return made->surface && eglMakeCurrent(made->display, made->surface, made->surface, made->handle);
}

/* The display stays initialised: ending it unloads the driver, whose globals then look like leaks. */
void context_destroy(context *made)
{
    eglMakeCurrent(made->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    if (made->handle) eglDestroyContext(made->display, made->handle);
    if (made->surface) eglDestroySurface(made->display, made->surface);
    free(made);
}

mote_gl_proc context_find(const char *name)
{
    return eglGetProcAddress(name);
}
