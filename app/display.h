/* An OpenGL context with Mote's back end on it: in a window, or with no display at all. */
#ifndef APP_DISPLAY_H
#define APP_DISPLAY_H

#include "command_line.h"
#include "opengl.h"

#include <mote/gl.h>

typedef struct display {
    SDL_Window *window;
    SDL_GLContext context;
    opengl gl;
    mote_gl *quads;

    /* Of a window's current frame. */
    extent size;        /* in pixels */
    int scale;          /* pixels in one of the desktop's points */
    double seconds;     /* since the frame before; a stall counts as a short frame */
    double frame_rate;  /* the mean over the latest half second */
    bool rate_is_fresh; /* it was measured at this frame: the time to refresh statistics */
    double frame_start, rate_start;
    int rate_frames;
} display;

/* Whether there is a screen to open a window on. */
bool display_available(void);

/* Both report their failures. Close the display whether or not they succeed. */
bool display_open_window(display *made, const char *title, extent size);
bool display_open_hidden(display *made);
void display_close(display *old);

void display_begin_frame(display *screen);
void display_end_frame(display *screen);

/* Makes `framebuffer` the one to draw in, all of it, and clears its colour and depth. */
void display_clear(const display *screen, GLuint framebuffer, extent size, mote_color color);

/* Draws a world through Mote's back end. NULL on success, else the reason. */
const mote_error *display_draw(const display *screen, mote_world *world, const mote_camera *camera);

/* From -1 to 1, by which of the two keys are held. They are named by their places on a US keyboard. */
float key_axis(SDL_Scancode negative, SDL_Scancode positive);

#endif
