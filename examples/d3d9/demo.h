/* What a game has before it meets Mote: a window, a Direct3D 9 device, a camera and a frame loop. */
#ifndef EXAMPLES_D3D9_DEMO_H
#define EXAMPLES_D3D9_DEMO_H

#include "scenery.h"

#include <mote/d3d9.h>

typedef struct demo_def {
    const char *title;
    const palette *scenery;
    mote_vec3 eye; /* looking along +Z */
    float pitch;   /* degrees above the horizon */
} demo_def;

typedef struct demo {
    mote_world *world;
    mote_camera camera; /* of the latest frame */
    int clicks;         /* of the left mouse button, during that frame */

    /* The rest is demo.c's own. */
    demo_def def;
    float yaw; /* degrees from +Z toward +X */
    HWND window;
    IDirect3DDevice9 *device;
    D3DPRESENT_PARAMETERS presentation;
    mote_d3d9 *d3d;
    LARGE_INTEGER last_frame;
} demo;

void demo_open(demo *app, demo_def def);

/* Takes input, updates the world and draws it. False once the window is closed. */
bool demo_frame(demo *app);

void demo_close(demo *app);

/* Shows the message, and ends the program. */
_Noreturn void demo_fail(const char *message);

#endif
