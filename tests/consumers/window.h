/* An OpenGL context for a consumer, which needs no display. */
#ifndef TESTS_CONSUMERS_WINDOW_H
#define TESTS_CONSUMERS_WINDOW_H

#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <SDL_opengl.h>
#include <stdbool.h>

enum { WINDOW_SIDE = 128 };

static inline bool open_window(void)
{
    SDL_SetHint(SDL_HINT_VIDEODRIVER, "offscreen");
    SDL_Init(SDL_INIT_VIDEO);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    if (!SDL_GL_CreateContext(SDL_CreateWindow("", 0, 0, WINDOW_SIDE, WINDOW_SIDE, SDL_WINDOW_OPENGL)))
        return false;
    void (*clear)(GLbitfield);
    *(void **)&clear = SDL_GL_GetProcAddress("glClear");
    clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    return true;
}

static inline bool something_was_drawn(void)
{
    static uint32_t pixels[WINDOW_SIDE * WINDOW_SIDE];
    void (*read)(GLint, GLint, GLsizei, GLsizei, GLenum, GLenum, void *);
    *(void **)&read = SDL_GL_GetProcAddress("glReadPixels");
    read(0, 0, WINDOW_SIDE, WINDOW_SIDE, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    return memcmp(pixels, pixels + 1, sizeof pixels - sizeof *pixels) != 0;
}

#endif
