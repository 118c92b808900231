#include "d3d9/twin.h"

#include "gl/rig.h"

int run_with_twin(const struct CMUnitTest *tests, size_t count)
{
    return run_on(CONTEXT_CORE, tests, count);
}

static float channel(uint32_t color, int shift)
{
    return (float)(color >> shift & 255) / 255;
}

void twin_draw(const mote_draw_list *list, uint32_t background, uint32_t *pixels)
{
    rig.background = (mote_color){channel(background, 16), channel(background, 8), channel(background, 0),
                                  channel(background, 24)};
    clear_for(&list->camera);
    draw(list);
    read_pixels();
    for (int y = 0; y < rig.height; y++)
        for (int x = 0; x < rig.width; x++) {
            const uint8_t *rgba = pixel(x, y);
            *pixels++ = (uint32_t)rgba[3] << 24 | (uint32_t)rgba[0] << 16 | (uint32_t)rgba[1] << 8 | rgba[2];
        }
}
