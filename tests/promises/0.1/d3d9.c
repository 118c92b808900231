/* A program written against release 0.1, which calls every function of mote-d3d9. */
#include "expect.h"

#include <d3d9.h>
#include <mote/d3d9.h>

int main(void)
{
    D3DPRESENT_PARAMETERS present = {
        .BackBufferWidth = 8, .BackBufferHeight = 8, .SwapEffect = D3DSWAPEFFECT_DISCARD, .Windowed = TRUE};
    HWND window = CreateWindowA("STATIC", "", WS_POPUP, 0, 0, 8, 8, NULL, NULL, NULL, NULL);
    IDirect3D9 *direct3d = Direct3DCreate9(D3D_SDK_VERSION);
    IDirect3DDevice9 *device = NULL;
    EXPECT(direct3d &&
           SUCCEEDED(IDirect3D9_CreateDevice(direct3d, D3DADAPTER_DEFAULT, D3DDEVTYPE_HAL, window,
                                             D3DCREATE_HARDWARE_VERTEXPROCESSING, &present, &device)));
    mote_error error;
    const mote_d3d9_def def = mote_default_d3d9_def();
    mote_d3d9 *d3d = mote_d3d9_create(device, &def, &error);
    mote_emitter_def glow = mote_default_emitter_def();
    glow.look.texture = mote_texture_builtin("glow", NULL, &error);
    mote_effect *effect = mote_effect_from_emitter(&glow, &error);
    mote_texture_release(glow.look.texture);
    EXPECT(d3d && mote_d3d9_prepare(d3d, effect) &&
           mote_d3d9_bind_texture(d3d, "sky", NULL, MOTE_D3D9_PREMULTIPLIED));
    mote_d3d9_before_reset(d3d);
    EXPECT(SUCCEEDED(IDirect3DDevice9_Reset(device, &present)) && mote_d3d9_fallback_name(MOTE_D3D9_NOT_SOFT));

    mote_world *world = mote_world_create(NULL, &error);
    EXPECT(mote_add_particles(world, mote_play(world, effect, (mote_vec3){4, 4, 0}), 0, 3, NULL, NULL) == 3);
    const mote_camera camera = mote_camera_pixels(8, 8);
    IDirect3DDevice9_BeginScene(device);
    EXPECT(mote_d3d9_draw(d3d, mote_world_draw_list(world, &camera)) && mote_d3d9_get_stats(d3d).quads == 3);
    EXPECT(!mote_d3d9_draw(d3d, NULL) && mote_d3d9_error(d3d)->code == MOTE_ERROR_INVALID);
    IDirect3DDevice9_EndScene(device);

    mote_world_destroy(world);
    mote_effect_release(effect);
    mote_d3d9_trim(d3d);
    EXPECT(mote_d3d9_get_stats(d3d).textures == 0);
    mote_d3d9_destroy(d3d);
    IDirect3DDevice9_Release(device);
    IDirect3D9_Release(direct3d);
    return 0;
}
