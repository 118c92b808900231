/* An SDL window with an OpenGL 3.3 context and Mote's back end. A hidden one needs no display. */
#ifndef APP_VIEWER_GL_WINDOW_H
#define APP_VIEWER_GL_WINDOW_H

#include "cli/common.h"
#include "scene/render_target.h"

#include <mote/gl.h>

typedef struct gl_window {
    SDL_Window *sdl_window;
    SDL_GLContext context;
    gl_functions gl;
    mote_gl *backend;

    /* Set by gl_window_begin_frame. */
    extent size;        /* in pixels */
    int scale;          /* the UI scale: pixels per point */
    double seconds;     /* since the previous frame, clamped after a stall */
    double frame_rate;  /* the mean over the latest half second */
    bool rate_is_fresh; /* frame_rate was updated in this frame */
    double frame_start, rate_start;
    int rate_frames;
} gl_window;

/* Whether there is a screen to open a window on. */
bool display_available(void);

/* Both report their failures. Close the window even after a failure. */
bool gl_window_open(gl_window *out, const char *title, extent size);
bool gl_window_open_hidden(gl_window *out);
void gl_window_close(gl_window *old);

void gl_window_begin_frame(gl_window *window);
void gl_window_end_frame(gl_window *window);

/* Draws a world through Mote's back end. Returns NULL on success, or else the error. */
const mote_error *gl_window_draw(const gl_window *window, mote_world *world, const mote_camera *camera);

/* Returns -1, 0 or 1, by which of the two keys are held. Scancodes are positions on a US keyboard. */
float key_axis(SDL_Scancode negative, SDL_Scancode positive);

#endif
