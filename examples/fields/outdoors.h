/* What the examples of fields share: a window, a sky, level ground and the light of an afternoon. */
#ifndef EXAMPLES_OUTDOORS_H
#define EXAMPLES_OUTDOORS_H

#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <mote/gl.h>
#include <mote/mote.h>

enum { WIDTH = 960, HEIGHT = 540 };

typedef struct outdoors {
    SDL_Window *window;
    mote_gl *gl;
    mote_world *world;
    mote_draw_def daylight;
    double time;
    bool clicked; /* since the last frame */
    mote_vec2 mouse;
} outdoors;

/* Ends the program with the message, unless `ok`. */
void check(bool ok, const char *why_not);

outdoors outdoors_open(void);

/* Shows the last frame under that title, updates the world and clears the window. False once it is closed. */
bool outdoors_next_frame(outdoors *scene, const char *title);

void outdoors_close(outdoors *scene);

#endif
