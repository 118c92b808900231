/* A program written against release 0.2, which calls every function of mote-d3d11. */
#include "scene.h"

#define COBJMACROS
#include <d3d11.h>
#include <mote/d3d11.h>

static ID3D11Device *device;
static ID3D11DeviceContext *context;

static ID3D11Resource *create_texture(D3D11_USAGE usage, UINT bind, UINT access)
{
    static const uint8_t zeros[SIDE * SIDE * 4];
    const D3D11_TEXTURE2D_DESC desc = {SIDE,   SIDE,  1,    1,      DXGI_FORMAT_R8G8B8A8_UNORM,
                                       {1, 0}, usage, bind, access, 0};
    const D3D11_SUBRESOURCE_DATA contents = {zeros, SIDE * 4, 0};
    ID3D11Texture2D *texture;
    EXPECT(SUCCEEDED(ID3D11Device_CreateTexture2D(device, &desc, &contents, &texture)));
    return (ID3D11Resource *)texture;
}

static void check(ID3D11Resource *target)
{
    ID3D11Resource *copy = create_texture(D3D11_USAGE_STAGING, 0, D3D11_CPU_ACCESS_READ);
    ID3D11DeviceContext_CopyResource(context, copy, target);
    D3D11_MAPPED_SUBRESOURCE mapped;
    EXPECT(SUCCEEDED(ID3D11DeviceContext_Map(context, copy, 0, D3D11_MAP_READ, 0, &mapped)));
    uint8_t rows[SIDE][SIDE * 4];
    for (size_t y = 0; y < SIDE; y++) memcpy(rows[y], (char *)mapped.pData + y * mapped.RowPitch, sizeof *rows);
    scene_check((const uint8_t *)rows);
    ID3D11DeviceContext_Unmap(context, copy, 0);
    ID3D11Resource_Release(copy);
}

int main(void)
{
    EXPECT(SUCCEEDED(D3D11CreateDevice(NULL, D3D_DRIVER_TYPE_HARDWARE, NULL, 0, NULL, 0, D3D11_SDK_VERSION,
                                       &device, NULL, &context)));
    ID3D11Resource *target = create_texture(D3D11_USAGE_DEFAULT, D3D11_BIND_RENDER_TARGET, 0);
    ID3D11RenderTargetView *view;
    EXPECT(SUCCEEDED(ID3D11Device_CreateRenderTargetView(device, target, NULL, &view)));
    ID3D11DeviceContext_OMSetRenderTargets(context, 1, &view, NULL);
    const D3D11_VIEWPORT viewport = {0, 0, SIDE, SIDE, 0, 1};
    ID3D11DeviceContext_RSSetViewports(context, 1, &viewport);

    mote_error error;
    const mote_d3d11_def def = mote_default_d3d11_def();
    mote_d3d11 *d3d = mote_d3d11_create(device, context, &def, &error);
    expect(d3d, error.message, __FILE__, __LINE__);
    EXPECT(mote_d3d11_bind_texture(d3d, "sky", NULL, NULL, MOTE_D3D11_FLIPPED));
    EXPECT(mote_d3d11_set_depth_texture(d3d, NULL, MOTE_D3D11_DEPTH_BUFFER));
    EXPECT(mote_d3d11_set_color_texture(d3d, NULL));
    EXPECT(mote_d3d11_set_material(
        d3d, 1,
        "float4 shade(MoteFragment f) { return f.texel * f.color * mote_texel(f.uv + f.quad) +"
        " float4(f.position, f.depth + f.gap) + float4(f.time + f.age, f.life, f.seed, f.value); }",
        NULL, NULL));
    EXPECT(mote_d3d11_set_material(d3d, 1, NULL, NULL, NULL));

    const scene shown = scene_create();
    EXPECT(mote_d3d11_prepare(d3d, shown.effect) && mote_d3d11_get_stats(d3d).textures == 1);
    EXPECT(mote_d3d11_draw(d3d, shown.list) && mote_d3d11_save_shaders(d3d, NULL, 0) > 0);
    check(target);
    EXPECT(!mote_d3d11_draw(d3d, NULL) && mote_d3d11_error(d3d)->code == MOTE_ERROR_INVALID);
    scene_destroy(shown);
    mote_d3d11_trim(d3d);
    EXPECT(mote_d3d11_get_stats(d3d).textures == 0);
    mote_d3d11_destroy(d3d);
    /* With a back end, this would compile shaders for many seconds. */
    EXPECT(!mote_d3d11_warm_up(NULL));

    ID3D11RenderTargetView_Release(view);
    ID3D11Resource_Release(target);
    ID3D11DeviceContext_Release(context);
    ID3D11Device_Release(device);
    return 0;
}
