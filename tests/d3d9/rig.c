#include "d3d9/rig.h"

static D3DPRESENT_PARAMETERS presentation(void)
{
    return (D3DPRESENT_PARAMETERS){.BackBufferWidth = WIDTH,
                                   .BackBufferHeight = HEIGHT,
                                   .BackBufferFormat = D3DFMT_A8R8G8B8,
                                   .SwapEffect = D3DSWAPEFFECT_DISCARD,
                                   .Windowed = TRUE,
                                   .EnableAutoDepthStencil = TRUE,
                                   .AutoDepthStencilFormat = D3DFMT_D24S8};
}

rig *rig_open(device_kind kind)
{
    static const DWORD behaviours[] = {
        [DEVICE_PLAIN] = D3DCREATE_HARDWARE_VERTEXPROCESSING,
        [DEVICE_PURE] = D3DCREATE_HARDWARE_VERTEXPROCESSING | D3DCREATE_PUREDEVICE,
        [DEVICE_MIXED] = D3DCREATE_MIXED_VERTEXPROCESSING,
        [DEVICE_SOFTWARE] = D3DCREATE_SOFTWARE_VERTEXPROCESSING,
        [DEVICE_EX] = D3DCREATE_HARDWARE_VERTEXPROCESSING,
    };
    rig *test = calloc(1, sizeof *test);
    require(test);
    test->window = CreateWindowA("STATIC", "Mote", WS_POPUP, 0, 0, WIDTH, HEIGHT, NULL, NULL, NULL, NULL);
    if (kind == DEVICE_EX) {
        IDirect3D9Ex *extended = NULL;
        assert_ok(Direct3DCreate9Ex(D3D_SDK_VERSION, &extended));
        test->direct3d = (IDirect3D9 *)extended; /* whose CreateDevice makes a 9Ex device */
    } else {
        test->direct3d = Direct3DCreate9(D3D_SDK_VERSION);
    }
    require(test->window && test->direct3d);
    D3DPRESENT_PARAMETERS parameters = presentation();
    assert_ok(IDirect3D9_CreateDevice(test->direct3d, D3DADAPTER_DEFAULT, D3DDEVTYPE_HAL, test->window,
                                      behaviours[kind], &parameters, &test->device));
    return rig_restart(test, NULL);
}

static void stop(rig *test)
{
    mote_world_destroy(test->world);
    mote_d3d9_destroy(test->d3d);
    test->world = NULL;
    test->d3d = NULL;
    assert_int_equal(test->book.bytes, 0);
}

void rig_close(rig *test)
{
    stop(test);
    /* Every buffer, texture and state block holds a reference to its device. */
    assert_int_equal(IDirect3DDevice9_Release(test->device), 0);
    IDirect3D9_Release(test->direct3d);
    DestroyWindow(test->window);
    free(test);
}

int rig_setup(void **state)
{
    *state = rig_open(DEVICE_PLAIN);
    return 0;
}

int rig_teardown(void **state)
{
    rig_close(*state);
    return 0;
}

rig *rig_restart(rig *test, const mote_d3d9_def *def)
{
    stop(test);
    mote_d3d9_def counted = def ? *def : mote_default_d3d9_def();
    counted.allocator = ledger_allocator(&test->book);
    mote_error error;
    test->d3d = mote_d3d9_create(test->device, &counted, &error);
    assert_string_equal(error.message, "");
    test->world = mote_world_create(NULL, NULL);
    require(test->d3d && test->world);
    return test;
}

HRESULT rig_reset(rig *test)
{
    D3DPRESENT_PARAMETERS parameters = presentation();
    return IDirect3DDevice9_Reset(test->device, &parameters);
}

static bool try_draw_list(rig *test, const mote_draw_list *list, uint32_t background)
{
    require(list);
    assert_ok(IDirect3DDevice9_Clear(test->device, 0, NULL,
                                     D3DCLEAR_TARGET | D3DCLEAR_ZBUFFER | D3DCLEAR_STENCIL, background,
                                     list->view.reversed_depth ? 0.0f : 1.0f, 0));
    assert_ok(IDirect3DDevice9_BeginScene(test->device));
    bool drawn = mote_d3d9_draw(test->d3d, list);
    assert_ok(IDirect3DDevice9_EndScene(test->device));
    return drawn;
}

bool rig_try_draw(rig *test, const mote_camera *camera, uint32_t background)
{
    return try_draw_list(test, mote_world_draw_list(test->world, camera), background);
}

mote_d3d9_stats rig_draw(rig *test, const mote_camera *camera, uint32_t background)
{
    return rig_draw_list(test, mote_world_draw_list(test->world, camera), background);
}

mote_d3d9_stats rig_draw_list(rig *test, const mote_draw_list *list, uint32_t background)
{
    if (!try_draw_list(test, list, background)) fail_msg("%s", mote_d3d9_error(test->d3d)->message);
    rig_read(test);
    return mote_d3d9_get_stats(test->d3d);
}

void rig_read(rig *test)
{
    IDirect3DSurface9 *target, *copy;
    D3DLOCKED_RECT rect;
    assert_ok(IDirect3DDevice9_GetRenderTarget(test->device, 0, &target));
    assert_ok(IDirect3DDevice9_CreateOffscreenPlainSurface(test->device, WIDTH, HEIGHT, D3DFMT_A8R8G8B8,
                                                           D3DPOOL_SYSTEMMEM, &copy, NULL));
    assert_ok(IDirect3DDevice9_GetRenderTargetData(test->device, target, copy));
    assert_ok(IDirect3DSurface9_LockRect(copy, &rect, NULL, D3DLOCK_READONLY));
    for (ptrdiff_t y = 0; y < HEIGHT; y++)
        memcpy(test->drawn.at[y], (char *)rect.pBits + y * rect.Pitch, sizeof test->drawn.at[y]);
    IDirect3DSurface9_UnlockRect(copy);
    IDirect3DSurface9_Release(copy);
    IDirect3DSurface9_Release(target);
}

IDirect3DTexture9 *rig_host_texture(rig *test, uint32_t color, D3DPOOL pool)
{
    IDirect3DTexture9 *texture;
    D3DLOCKED_RECT rect;
    DWORD usage = pool == D3DPOOL_DEFAULT ? D3DUSAGE_DYNAMIC : 0;
    assert_ok(
        IDirect3DDevice9_CreateTexture(test->device, 1, 1, 1, usage, D3DFMT_A8R8G8B8, pool, &texture, NULL));
    assert_ok(IDirect3DTexture9_LockRect(texture, 0, &rect, NULL, 0));
    memcpy(rect.pBits, &color, sizeof color);
    assert_ok(IDirect3DTexture9_UnlockRect(texture, 0));
    return texture;
}

static int channel_distance(uint32_t a, uint32_t b, int channel)
{
    return abs((int)(a >> channel * 8 & 255) - (int)(b >> channel * 8 & 255));
}

int color_distance(uint32_t a, uint32_t b)
{
    int largest = 0;
    for (int channel = 0; channel < 4; channel++) largest = max(largest, channel_distance(a, b, channel));
    return largest;
}

RECT covered_within(const picture *image, uint32_t background, RECT area)
{
    RECT box = {WIDTH, HEIGHT, 0, 0};
    for (LONG y = area.top; y < area.bottom; y++)
        for (LONG x = area.left; x < area.right; x++)
            if (image->at[y][x] != background)
                box = (RECT){min(box.left, x), min(box.top, y), max(box.right, x + 1), max(box.bottom, y + 1)};
    return box.right ? box : (RECT){0};
}

RECT covered(const picture *image, uint32_t background)
{
    return covered_within(image, background, (RECT){0, 0, WIDTH, HEIGHT});
}

double mean_difference(const rig *test, uint32_t background, size_t fewest)
{
    double sum = 0;
    size_t count = 0;
    for (int at = 0; at < PIXELS; at++) {
        uint32_t a = test->drawn.at[at / WIDTH][at % WIDTH], b = test->kept.at[at / WIDTH][at % WIDTH];
        if (a == background && b == background) continue;
        for (uint32_t mask = 0xff; mask <= 0xff0000; mask <<= 8) sum += color_distance(a & mask, b & mask);
        count++;
    }
    assert_true(count > fewest);
    return sum / (3.0 * (double)count);
}
