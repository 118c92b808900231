#include "display.h"

static const double LONGEST_FRAME = 0.25, SHORTEST_FRAME = 1.0 / 250, RATE_PERIOD = 0.5;

bool display_available(void)
{
#if !defined(_WIN32) && !defined(__APPLE__)
    /* Left to look for one, SDL has Wayland's library print an error of its own. */
    if (!SDL_getenv("DISPLAY") && !SDL_getenv("WAYLAND_DISPLAY") && !SDL_getenv("SDL_VIDEODRIVER"))
        return false;
#endif
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0) return false;
    const char *driver = SDL_GetCurrentVideoDriver();
    bool real = strcmp(driver, "offscreen") != 0 && strcmp(driver, "dummy") != 0;
    if (!real) SDL_Quit();
    return real;
}

static bool find_function(void *slot, const char *name)
{
    void *address = SDL_GL_GetProcAddress(name);
    memcpy(slot, &address, sizeof address);
    return address || REPORT_FALSE("this OpenGL has no %s", name);
}

static bool find_functions(opengl *gl)
{
#define FIND(result, name, parameters) find_function(&gl->name, "gl" #name) &&
    return OPENGL_FUNCTIONS(FIND) true;
#undef FIND
}

static bool open_display(display *made, const char *title, extent size, Uint32 flags)
{
    *made = (display){0};
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0) return REPORT_FALSE("cannot start SDL: %s", SDL_GetError());
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    made->window = SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.width,
                                    size.height, SDL_WINDOW_OPENGL | flags);
    if (made->window) made->context = SDL_GL_CreateContext(made->window);
    if (!made->context) return REPORT_FALSE("cannot start OpenGL 3.3: %s", SDL_GetError());
    if (!find_functions(&made->gl)) return false;
    made->gl.Disable(GL_DITHER);

    mote_error error;
    made->quads = mote_gl_create(SDL_GL_GetProcAddress, NULL, &error);
    return made->quads || REPORT_FALSE("%s", error.message);
}

bool display_open_window(display *made, const char *title, extent size)
{
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    if (!open_display(made, title, size, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI)) return false;
    SDL_GL_SetSwapInterval(1);
    SDL_GL_GetDrawableSize(made->window, &made->size.width, &made->size.height);
    return true;
}

bool display_open_hidden(display *made)
{
#if !defined(_WIN32) && !defined(__APPLE__)
    /* Straight to EGL, so that no display is asked, not even a dead one. */
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_OVERRIDE);
#endif
    /* Nothing reads events here, so Ctrl+C must not be turned into one. */
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    return open_display(made, "mote", (extent){16, 16}, SDL_WINDOW_HIDDEN);
}

void display_close(display *old)
{
    mote_gl_destroy(old->quads);
    if (old->context) SDL_GL_DeleteContext(old->context);
    if (old->window) SDL_DestroyWindow(old->window);
    SDL_Quit();
}

void display_begin_frame(display *screen)
{
    int points;
    SDL_GetWindowSize(screen->window, &points, NULL);
    SDL_GL_GetDrawableSize(screen->window, &screen->size.width, &screen->size.height);
    screen->size = (extent){SDL_max(screen->size.width, 1), SDL_max(screen->size.height, 1)};
    /* Where points are pixels whatever the screen, as on X11, only the window's height tells that they are
     * small. */
    int density = (int)lround((double)screen->size.width / SDL_max(points, 1));
    screen->scale = SDL_max(density, 1 + screen->size.height / 1400);

    double now = clock_seconds();
    if (screen->frame_start == 0) screen->frame_start = screen->rate_start = now;
    screen->seconds = fmin(now - screen->frame_start, LONGEST_FRAME);
    screen->frame_start = now;
    screen->rate_is_fresh = screen->rate_frames == 0 || now - screen->rate_start >= RATE_PERIOD;
    if (screen->rate_is_fresh && screen->rate_frames > 0) {
        screen->frame_rate = screen->rate_frames / (now - screen->rate_start);
        screen->rate_start = now;
        screen->rate_frames = 0;
    }
    screen->rate_frames++;
}

void display_end_frame(display *screen)
{
    SDL_GL_SwapWindow(screen->window);
    /* A swap does not wait in a hidden window, nor with every driver. */
    double spare = SHORTEST_FRAME - (clock_seconds() - screen->frame_start);
    if (spare > 0) SDL_Delay((Uint32)(spare * 1000));
}

void display_clear(const display *screen, GLuint framebuffer, extent size, mote_color color)
{
    screen->gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    screen->gl.Viewport(0, 0, size.width, size.height);
    screen->gl.ClearColor(color.r, color.g, color.b, color.a);
    screen->gl.Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

const mote_error *display_draw(const display *screen, mote_world *world, const mote_camera *camera)
{
    const mote_draw_list *list = mote_world_draw_list(world, camera);
    if (!list) return mote_world_error(world);
    return mote_gl_draw(screen->quads, list) ? NULL : mote_gl_error(screen->quads);
}

float key_axis(SDL_Scancode negative, SDL_Scancode positive)
{
    const Uint8 *held = SDL_GetKeyboardState(NULL);
    return (float)(held[positive] - held[negative]);
}
