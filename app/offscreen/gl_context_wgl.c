/* The offscreen context on Windows, from WGL. */
#include "offscreen/gl_context.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <GL/glcorearb.h>
#include <GL/wglext.h>
#include <stdio.h>
#include <stdlib.h>

struct context {
    HWND window; /* never shown */
    HDC surface;
    HGLRC handle;
};

static bool choose_format(HDC surface)
{
    const PIXELFORMATDESCRIPTOR wanted = {.nSize = sizeof wanted,
                                          .nVersion = 1,
                                          .dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL,
                                          .iPixelType = PFD_TYPE_RGBA,
                                          .cColorBits = 24};
    return SetPixelFormat(surface, ChoosePixelFormat(surface, &wanted), &wanted);
}

/* The function that makes a versioned context can only be found through an unversioned one. */
static HGLRC create_handle(HDC surface, context_kind kind)
{
    int profile =
        kind == CONTEXT_CORE ? WGL_CONTEXT_CORE_PROFILE_BIT_ARB : WGL_CONTEXT_COMPATIBILITY_PROFILE_BIT_ARB;
    const int attributes[] = {WGL_CONTEXT_MAJOR_VERSION_ARB,
                              3,
                              WGL_CONTEXT_MINOR_VERSION_ARB,
                              3,
                              WGL_CONTEXT_PROFILE_MASK_ARB,
                              profile,
                              0};
    HGLRC first = wglCreateContext(surface), handle = NULL;
    if (!first) return NULL;
    if (wglMakeCurrent(surface, first)) {
        PFNWGLCREATECONTEXTATTRIBSARBPROC create =
            (PFNWGLCREATECONTEXTATTRIBSARBPROC)context_find("wglCreateContextAttribsARB");
        if (create) handle = create(surface, NULL, attributes);
    }
    wglDeleteContext(first);
    return handle;
}

context *context_create(context_kind kind)
{
    context *made = calloc(1, sizeof *made);
    if (!made) return NULL;
    made->window = CreateWindowA("STATIC", "Mote", WS_POPUP, 0, 0, 16, 16, NULL, NULL, NULL, NULL);
    if (made->window) made->surface = GetDC(made->window);
    if (made->surface && choose_format(made->surface)) made->handle = create_handle(made->surface, kind);
    if (made->handle && wglMakeCurrent(made->surface, made->handle)) return made;
    fprintf(stderr, "WGL gave no OpenGL 3.3 context: error 0x%lX\n", GetLastError());
    context_destroy(made);
    return NULL;
}

void context_destroy(context *made)
{
    if (made->handle) wglDeleteContext(made->handle);
    if (made->surface) ReleaseDC(made->window, made->surface);
    if (made->window) DestroyWindow(made->window);
    free(made);
}

/* wglGetProcAddress knows nothing of OpenGL 1.1, whose functions the library exports. */
/* A hidden window owns none of its pixels. */
bool context_add_window(context *made, int width, int height, int samples, bool srgb)
{
    return false;
}

mote_gl_proc context_find(const char *name)
{
    PROC exported = GetProcAddress(GetModuleHandleA("opengl32.dll"), name);
    return (mote_gl_proc)(exported ? exported : wglGetProcAddress(name));
}
