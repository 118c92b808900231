/* A device in a hidden window, a back end and a world, and the picture that they last drew. */
#ifndef TESTS_D3D9_RIG_H
#define TESTS_D3D9_RIG_H

#include "support/check.h"

#include <mote/d3d9.h>

#define WIN32_LEAN_AND_MEAN
#include <d3d9.h>

enum { WIDTH = 640, HEIGHT = 480, PIXELS = WIDTH * HEIGHT };

#define BLACK 0xff000000u
#define WHITE 0xffffffffu
#define RED 0xffff0000u
#define GREEN 0xff00ff00u
#define BLUE 0xff0000ffu

#define assert_ok(result) assert_int_equal(result, D3D_OK)

#define assert_color(actual, expected, tolerance) \
    assert_in_range(color_distance(actual, expected), 0, tolerance)

typedef enum device_kind { DEVICE_PLAIN, DEVICE_PURE, DEVICE_MIXED, DEVICE_SOFTWARE, DEVICE_EX } device_kind;

/* 0xAARRGGBB, the top row first. */
typedef struct picture {
    uint32_t at[HEIGHT][WIDTH];
} picture;

typedef struct rig {
    HWND window;
    IDirect3D9 *direct3d;
    IDirect3DDevice9 *device;
    ledger book; /* of the back end */
    mote_d3d9 *d3d;
    mote_world *world;
    picture drawn, kept;
} rig;

rig *rig_open(device_kind kind);

/* Fails the test if the back end has leaked memory or a reference to the device. */
void rig_close(rig *test);

/* For cmocka: a plain device that a group of tests shares. */
int rig_setup(void **state);
int rig_teardown(void **state);

/* Empties the world, and makes a new back end. `def` may be NULL. */
rig *rig_restart(rig *test, const mote_d3d9_def *def);

HRESULT rig_reset(rig *test);

/* Clears to `background` and the farthest depth, and draws the world. Returns what mote_d3d9_draw did. */
bool rig_try_draw(rig *test, const mote_camera *camera, uint32_t background);

/* The same, which must succeed, and then fills `drawn`. */
mote_d3d9_stats rig_draw(rig *test, const mote_camera *camera, uint32_t background);
mote_d3d9_stats rig_draw_list(rig *test, const mote_draw_list *list, uint32_t background);

void rig_read(rig *test);

/* A 1 x 1 texture of the host's. */
IDirect3DTexture9 *rig_host_texture(rig *test, uint32_t color, D3DPOOL pool);

/* The largest difference in any channel. */
int color_distance(uint32_t a, uint32_t b);

/* Between `drawn` and `kept`, over the more than `fewest` pixels that either has drawn, since empty sky would
 * flatter the mean. */
double mean_difference(const rig *test, uint32_t background, size_t fewest);

/* The smallest rectangle around the pixels that are not `background`; all zero if there are none. */
RECT covered(const picture *image, uint32_t background);
RECT covered_within(const picture *image, uint32_t background, RECT area);

#endif
