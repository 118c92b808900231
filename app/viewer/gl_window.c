#include "viewer/gl_window.h"

static const double MAX_FRAME_SECONDS = 0.25, MIN_FRAME_SECONDS = 1.0 / 250, RATE_PERIOD = 0.5;

bool display_available(void)
{
#if !defined(_WIN32) && !defined(__APPLE__)
    /* If SDL searches for a display and finds none, libwayland prints an error. */
    if (!SDL_getenv("DISPLAY") && !SDL_getenv("WAYLAND_DISPLAY") && !SDL_getenv("SDL_VIDEODRIVER"))
        return false;
#endif
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0) return false;
    const char *driver = SDL_GetCurrentVideoDriver();
    bool real = strcmp(driver, "offscreen") != 0 && strcmp(driver, "dummy") != 0;
    if (!real) SDL_Quit();
    return real;
}

static bool create_window(gl_window *out, const char *title, extent size, Uint32 flags)
{
    *out = (gl_window){0};
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0) return REPORT_FALSE("cannot start SDL: %s", SDL_GetError());
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    out->sdl_window = SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.width,
                                       size.height, SDL_WINDOW_OPENGL | flags);
    if (out->sdl_window) out->context = SDL_GL_CreateContext(out->sdl_window);
    if (!out->context) return REPORT_FALSE("cannot start OpenGL 3.3: %s", SDL_GetError());
    if (!gl_functions_load(&out->gl, SDL_GL_GetProcAddress, report)) return false;
    out->gl.Disable(GL_DITHER);

    mote_error error;
    out->backend = mote_gl_create(SDL_GL_GetProcAddress, NULL, &error);
    return out->backend || REPORT_FALSE("%s", error.message);
}

bool gl_window_open(gl_window *out, const char *title, extent size)
{
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    if (!create_window(out, title, size, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI)) return false;
    SDL_GL_SetSwapInterval(1);
    SDL_GL_GetDrawableSize(out->sdl_window, &out->size.width, &out->size.height);
    return true;
}

bool gl_window_open_hidden(gl_window *out)
{
#if !defined(_WIN32) && !defined(__APPLE__)
    /* Use EGL directly, so that a stale DISPLAY cannot make this fail or hang. */
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_OVERRIDE);
#endif
    /* Nothing reads events here, so Ctrl+C must not be turned into one. */
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    return create_window(out, "mote", (extent){16, 16}, SDL_WINDOW_HIDDEN);
}

void gl_window_close(gl_window *old)
{
    mote_gl_destroy(old->backend);
    if (old->context) SDL_GL_DeleteContext(old->context);
    if (old->sdl_window) SDL_DestroyWindow(old->sdl_window);
    SDL_Quit();
}

void gl_window_begin_frame(gl_window *window)
{
    int points;
    SDL_GetWindowSize(window->sdl_window, &points, NULL);
    SDL_GL_GetDrawableSize(window->sdl_window, &window->size.width, &window->size.height);
    window->size = (extent){SDL_max(window->size.width, 1), SDL_max(window->size.height, 1)};
    /* X11 reports no pixel density, so a very tall window is also taken as high DPI. */
    int density = (int)lround((double)window->size.width / SDL_max(points, 1));
    window->scale = SDL_max(density, 1 + window->size.height / 1400);

    double now = clock_seconds();
    if (window->frame_start == 0) window->frame_start = window->rate_start = now;
    window->seconds = fmin(now - window->frame_start, MAX_FRAME_SECONDS);
    window->frame_start = now;
    window->rate_is_fresh = window->rate_frames == 0 || now - window->rate_start >= RATE_PERIOD;
    if (window->rate_is_fresh && window->rate_frames > 0) {
        window->frame_rate = window->rate_frames / (now - window->rate_start);
        window->rate_start = now;
        window->rate_frames = 0;
    }
    window->rate_frames++;
}

void gl_window_end_frame(gl_window *window)
{
    SDL_GL_SwapWindow(window->sdl_window);
    /* Limit the frame rate: vsync is off in a hidden window, and with some drivers. */
    double spare = MIN_FRAME_SECONDS - (clock_seconds() - window->frame_start);
    if (spare > 0) SDL_Delay((Uint32)(spare * 1000));
}

const mote_error *gl_window_draw(const gl_window *window, mote_world *world, const mote_camera *camera)
{
    const mote_draw_list *list = mote_world_draw_list(world, camera);
    if (!list) return mote_world_error(world);
    return mote_gl_draw(window->backend, list) ? NULL : mote_gl_error(window->backend);
}

float key_axis(SDL_Scancode negative, SDL_Scancode positive)
{
    const Uint8 *held = SDL_GetKeyboardState(NULL);
    return (float)(held[positive] - held[negative]);
}
