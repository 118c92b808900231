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

/* Fills the empty pixels of a line with the nearest that is not. */
static void spread_along(uint8_t *line, int count, size_t step)
{
    for (int filled = -1, at = 0; at <= count; at++) {
        if (at < count && line[(size_t)at * step + 3] == 0) continue;
        if (filled < 0 && at == count) return;
        for (int gap = filled + 1; gap < at; gap++) {
            const int nearest = filled >= 0 && (at == count || gap - filled <= at - gap) ? filled : at;
            memcpy(line + (size_t)gap * step, line + (size_t)nearest * step, 4);
        }
        filled = at;
    }
}

/* A shader looks up the depth beside the model, to find the part that has moved there. Seen from the side, most
 * of that movement is level. */
static void spread(const sheet *normals, int cell)
{
    const extent size = normals->cell;
    uint8_t *first = sheet_at(normals, cell, 0, 0);
    for (int y = 0; y < size.height; y++) spread_along(sheet_at(normals, cell, 0, y), size.width, 4);
    for (int x = 0; x < size.width; x++)
        spread_along(first + 4 * x, size.height, 4 * (size_t)normals->image.size.width);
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
    if (normals) spread(normals, cell);
    return any;
}
