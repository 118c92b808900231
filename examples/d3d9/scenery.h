/* The game's own drawing, which Mote knows nothing of: a plain, hills and a sky, in vertex colours. */
#ifndef EXAMPLES_D3D9_SCENERY_H
#define EXAMPLES_D3D9_SCENERY_H

#define WIN32_LEAN_AND_MEAN
#include <d3d9.h>

typedef struct palette {
    D3DCOLOR ground, hills, horizon, zenith;
} palette;

extern const palette summer_day, winter_night;

/* The ground is at height 0. */
void draw_scenery(IDirect3DDevice9 *device, const palette *colors);

#endif
