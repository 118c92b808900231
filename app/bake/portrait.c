#include "bake/portrait.h"

bool portrait_raster_create(raster *made, const model *shape, extent cell)
{
    const int fineness = 2048 / SDL_max(cell.width, cell.height);
    return raster_create(made, shape, cell, SDL_clamp(fineness, 1, 3));
}

static void store(uint8_t *pixel, mote_vec3 color, float alpha)
{
    const float channels[4] = {color.x, color.y, color.z, alpha};
    for (int i = 0; i < 4; i++) pixel[i] = (uint8_t)(clamp(channels[i], 0, 1) * 255 + 0.5f);
}

/* `normal_pixel` may be NULL. Returns whether anything is there. */
static bool paint_pixel(const raster *canvas, const sky *above, int x, int y, uint8_t *color_pixel,
                        uint8_t *normal_pixel)
{
    const int fineness = canvas->fineness;
    mote_vec3 color = {0}, normal = {0};
    corner nearest = {0};
    float count = 0, depth_sum = 0, nearest_depth = -INFINITY;
    for (int i = 0; i < fineness * fineness; i++) {
        const int column = x * fineness + i % fineness, row = y * fineness + i / fineness;
        const float depth = raster_at(canvas, column, row)->depth;
        if (depth == -INFINITY) continue;
        const corner seen = raster_surface(canvas, column, row);
        color = plus(color, vec3(seen.color.r, seen.color.g, seen.color.b));
        normal = plus(normal, seen.normal);
        depth_sum += depth;
        count++;
        if (depth > nearest_depth) nearest = seen;
        if (depth > nearest_depth) nearest_depth = depth;
    }
    if (count == 0) return false;
    store(color_pixel, scaled(color, sky_shade(above, nearest.position, nearest.normal) / count),
          count / (float)(fineness * fineness));
    if (normal_pixel)
        store(normal_pixel, moved(vec3(0.5f, 0.5f, 0.5f), unit(normal), 0.5f),
              0.75f + clamp(depth_sum / count, -0.5f, 0.5f) / 2);
    return true;
}

/* The square of the distance between two pixels, given by their numbers in a cell. */
static int squared_gap(int from, int to, int width)
{
    const int x = from % width - to % width, y = from / width - to / width;
    return x * x + y * y;
}

/* Gives each empty pixel the nearest that is not, in a sweep down the cell and one back up. A shader looks up
 * the depth beside the model, to find the part that has moved there. */
static void spread(const sheet *normals, int cell, int *sources)
{
    static const int behind[4][2] = {{-1, 0}, {-1, -1}, {0, -1}, {1, -1}};
    const int width = normals->cell.width, height = normals->cell.height, count = width * height;
    for (int at = 0; at < count; at++)
        sources[at] = sheet_at(normals, cell, at % width, at / width)[3] ? at : -1;
    for (int step = 0; step < 2 * count; step++) {
        const int way = step < count ? 1 : -1, at = step < count ? step : 2 * count - 1 - step;
        for (size_t i = 0; sources[at] != at && i < LENGTH(behind); i++) {
            const int x = at % width + way * behind[i][0], y = at / width + way * behind[i][1];
            const int offered = x >= 0 && x < width && y >= 0 && y < height ? sources[y * width + x] : -1;
            if (offered < 0 || offered == sources[at]) continue;
            if (sources[at] < 0 || squared_gap(at, offered, width) < squared_gap(at, sources[at], width))
                sources[at] = offered;
        }
    }
    for (int at = 0; at < count; at++)
        if (sources[at] >= 0)
            memmove(sheet_at(normals, cell, at % width, at / width),
                    sheet_at(normals, cell, sources[at] % width, sources[at] / width), 4);
}

bool portrait_paint(raster *canvas, const projection *view, const sky *above, const sheet *colors,
                    const sheet *normals, int cell)
{
    bool any = false;
    raster_draw(canvas, view);
    for (int y = 0; y < colors->cell.height; y++)
        for (int x = 0; x < colors->cell.width; x++)
            any |= paint_pixel(canvas, above, x, y, sheet_at(colors, cell, x, y),
                               normals ? sheet_at(normals, cell, x, y) : NULL);
    /* The raster is spent, and has room for a number a pixel. */
    if (normals) spread(normals, cell, (int *)canvas->samples);
    return any;
}
