#include "bake/likeness.h"

#include "bake/portrait.h"
#include "progress.h"

/* Pixels kept clear round the model, so that cells do not bleed into each other. */
static const float MARGIN = 1.5f;

/* Something round the model that is as wide both ways, about an upright axis. */
typedef struct hull {
    mote_vec3 centre;
    float width, height;
} hull;

/* A box. Its axis goes through the model's origin, which is where a game would plant and turn it. */
static hull box_around(const model *shape, const char *path)
{
    mote_vec3 low = shape->corners[0].position, high = low;
    for (size_t i = 0; i < shape->corner_count; i++) {
        const mote_vec3 at = shape->corners[i].position;
        low = vec3(fminf(low.x, at.x), fminf(low.y, at.y), fminf(low.z, at.z));
        high = vec3(fmaxf(high.x, at.x), fmaxf(high.y, at.y), fmaxf(high.z, at.z));
    }
    mote_vec3 centre = scaled(plus(low, high), 0.5f);
    if (hypotf(centre.x, centre.z) > hypotf(high.x - low.x, high.z - low.z))
        report("%s: the model stands well away from its origin, so its billboard is centred at x = %g, z = %g",
               path, centre.x, centre.z);
    else
        centre.x = centre.z = 0;
    const float width =
        2 * fmaxf(fmaxf(high.x - centre.x, centre.x - low.x), fmaxf(high.z - centre.z, centre.z - low.z));
    /* A flat model still needs a picture from the side. */
    return (hull){centre, fmaxf(width, (high.y - low.y) / 16), fmaxf(high.y - low.y, width / 16)};
}

/* The smallest ellipsoid of the box's proportions, among a few heights for its centre. */
static hull ellipsoid_around(const model *shape, hull box)
{
    hull best = {.width = INFINITY};
    for (int step = -8; step <= 8; step++) {
        const mote_vec3 centre = moved(box.centre, vec3(0, box.height, 0), (float)step / 32);
        float scale = 0;
        for (size_t i = 0; i < shape->corner_count; i++) {
            const mote_vec3 from = minus(shape->corners[i].position, centre);
            scale = fmaxf(scale, 2 * length(vec3(from.x / box.width, from.y / box.height, from.z / box.width)));
        }
        if (scale * box.width < best.width) best = (hull){centre, scale * box.width, scale * box.height};
    }
    return best;
}

static hull with_margin(hull snug, extent cell)
{
    snug.width /= 1 - 2 * MARGIN / (float)cell.width;
    snug.height /= 1 - 2 * MARGIN / (float)cell.height;
    return snug;
}

static mote_vec3 shrunk(mote_vec3 axis, const hull *bounds)
{
    return vec3(axis.x / bounds->width, axis.y / bounds->height, axis.z / bounds->width);
}

static projection projection_of(mote_impostor_view view, const hull *bounds)
{
    return (projection){bounds->centre, shrunk(view.right, bounds), shrunk(view.up, bounds),
                        shrunk(view.front, bounds)};
}

static void set_quad(likeness *made, const hull *bounds)
{
    made->quad = mote_place(vec3(bounds->centre.x, 0, bounds->centre.z), bounds->width, bounds->height);
    made->quad.pivot.y = 0.5f - bounds->centre.y / bounds->height;
}

static bool report_nothing(const request *asked)
{
    return REPORT_FALSE("%s: nothing of it shows; are its materials transparent?", asked->files[0]);
}

static bool shoot_impostor(likeness *made, const model *shape, hull box, const sky *above, const request *asked)
{
    const int views = asked->views, side = SDL_min(asked->size.width, asked->size.height) / views;
    if (side < SMALLEST_CELL)
        return REPORT_FALSE("%d views a side do not fit in %dx%d; raise --size or lower --views", views,
                            asked->size.width, asked->size.height);
    made->colors = made->second = (sheet){.columns = views, .rows = views, .cell = {side, side}};
    const hull bounds = with_margin(ellipsoid_around(shape, box), made->colors.cell);
    set_quad(made, &bounds);
    raster canvas;
    bool any = false, ready = portrait_raster_create(&canvas, shape, made->colors.cell) &&
                              picture_create(&made->colors.image, (extent){views * side, views * side}) &&
                              picture_create(&made->second.image, made->colors.image.size);
    for (int cell = 0; ready && cell < views * views; cell++) {
        const projection view =
            projection_of(mote_impostor_view_at(views, cell % views, cell / views), &bounds);
        any |= portrait_paint(&canvas, &view, above, &made->colors, &made->second, cell);
        ready = progress("baking", cell + 1, views * views);
    }
    raster_free(&canvas);
    return ready && (any || report_nothing(asked));
}

/* The mean height of what shows from above, as a share of the hull's. */
static float height_seen(const raster *from_above)
{
    double sum = 0, count = 0;
    for (int y = 0; y < from_above->size.height; y++)
        for (int x = 0; x < from_above->size.width; x++) {
            const float depth = raster_at(from_above, x, y)->depth;
            if (depth > -INFINITY) sum += depth;
            if (depth > -INFINITY) count++;
        }
    return clamp(0.5f + (float)(sum / fmax(count, 1)), 0, 1);
}

static bool shoot_cross(likeness *made, const model *shape, hull box, const sky *above, const request *asked)
{
    static const mote_impostor_view sides[2] = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
                                                {{0, 0, -1}, {0, 1, 0}, {1, 0, 0}}};
    static const mote_impostor_view top = {{1, 0, 0}, {0, 0, -1}, {0, 1, 0}};
    const float scale = MOTE_MAX_TEXTURE_SIDE / fmaxf(box.width, box.height);
    if (!sheet_create(&made->colors, 2, (extent){(int)(box.width * scale), (int)(box.height * scale)},
                      asked->size))
        return false;
    const extent cell = made->colors.cell, square = {cell.width, cell.width};
    const hull bounds = with_margin(box, cell);
    set_quad(made, &bounds);
    raster side_canvas = {0}, top_canvas = {0};
    bool any = false, ready = sheet_create(&made->second, 1, square, asked->size) &&
                              portrait_raster_create(&side_canvas, shape, cell) &&
                              portrait_raster_create(&top_canvas, shape, made->second.cell);
    for (int i = 0; ready && i < 3; i++) {
        const projection view = projection_of(i < 2 ? sides[i] : top, &bounds);
        any |= portrait_paint(i < 2 ? &side_canvas : &top_canvas, &view, above,
                              i < 2 ? &made->colors : &made->second, NULL, i % 2);
    }
    if (ready) made->cap_height = height_seen(&top_canvas);
    raster_free(&side_canvas);
    raster_free(&top_canvas);
    return ready && (any || report_nothing(asked));
}

bool likeness_shoot(likeness *made, const model *shape, const request *asked)
{
    const hull box = box_around(shape, asked->files[0]);
    if (!(box.width > 1e-6f)) return report_nothing(asked);
    sky above = {0};
    made->is_cross = asked->given & OPTION_CROSS;
    const bool shot = sky_create(&above, shape, box.centre, length(vec3(box.width, box.height, box.width)),
                                 (float)asked->occlusion) &&
                      (made->is_cross ? shoot_cross : shoot_impostor)(made, shape, box, &above, asked);
    sky_free(&above);
    return shot;
}
