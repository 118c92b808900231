/* A back end for SDL_Renderer. Any renderer of textured triangles can be fed in the same way. */
#ifndef BRICKS_RENDERER_H
#define BRICKS_RENDERER_H

#include <SDL.h>
#include <mote/mote.h>

enum { MOST_TEXTURES = 16 };

/* Set `sdl`, and zero the rest. */
typedef struct renderer {
    SDL_Renderer *sdl;
    mote_texture *known[MOST_TEXTURES];
    SDL_Texture *copies[MOST_TEXTURES];
} renderer;

/* For a list made with mote_camera_pixels. On failure SDL_GetError says why. */
bool renderer_draw(renderer *to, const mote_draw_list *list);
void renderer_close(renderer *to);

#endif
