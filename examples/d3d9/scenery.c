#include "scenery.h"

#include <mote/base.h>

const palette summer_day = {.ground = 0x5a7a38, .hills = 0x7c9ca4, .horizon = 0xd4e2ea, .zenith = 0x4f8ad2};
const palette winter_night = {.ground = 0x56688c, .hills = 0x18223c, .horizon = 0x2a3a60, .zenith = 0x050818};

enum { SEGMENTS = 180 };

typedef struct vertex {
    mote_vec3 position;
    D3DCOLOR color;
} vertex;

/* A circle about the vertical axis. */
typedef struct hoop {
    float radius, height;
    D3DCOLOR color;
    float peaks; /* how far it rises and falls */
} hoop;

static vertex point_on(hoop circle, int segment)
{
    float angle = 6.2831853f * (float)(segment % SEGMENTS) / SEGMENTS;
    float ridge = sinf(5 * angle) + 0.6f * sinf(13 * angle + 1) + 0.25f * sinf(31 * angle);
    return (vertex){
        {circle.radius * cosf(angle), circle.height + circle.peaks * ridge, circle.radius * sinf(angle)},
        circle.color};
}

static void draw_band(IDirect3DDevice9 *device, hoop inner, hoop outer)
{
    vertex strip[2 * (SEGMENTS + 1)];
    for (int i = 0; i < 2 * (SEGMENTS + 1); i++) strip[i] = point_on(i % 2 ? outer : inner, i / 2);
    IDirect3DDevice9_DrawPrimitiveUP(device, D3DPT_TRIANGLESTRIP, 2 * SEGMENTS, strip, sizeof(vertex));
}

void draw_scenery(IDirect3DDevice9 *device, const palette *colors)
{
    IDirect3DDevice9_SetFVF(device, D3DFVF_XYZ | D3DFVF_DIFFUSE);
    IDirect3DDevice9_SetRenderState(device, D3DRS_LIGHTING, FALSE);
    IDirect3DDevice9_SetRenderState(device, D3DRS_CULLMODE, D3DCULL_NONE);

    const hoop plain = {400, 0, colors->hills, 0}, clouds = {900, 450, colors->zenith, 0};
    draw_band(device, (hoop){0, 0, colors->ground, 0}, plain);
    draw_band(device, plain, (hoop){700, 24, colors->hills, 11});
    draw_band(device, (hoop){1000, -20, colors->horizon, 0}, clouds);
    draw_band(device, clouds, (hoop){0, 900, colors->zenith, 0});
}
