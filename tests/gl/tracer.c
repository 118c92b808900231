#include "gl/tracer.h"

enum { CHART_SIDE = 4 };

static mote_color chart_color(chart which, int column, int row)
{
    if (which == NO_CHART) return WHITE;
    return RGBA((column + 2) / 5.0, (row + 2) / 5.0, which == SIDE_CHART ? 1 : 0.2, 1);
}

mote_texture *chart_texture(chart which)
{
    const char *name = which == SIDE_CHART ? "side" : "top";
    uint8_t rgba[CHART_SIDE * CHART_SIDE][4];
    for (int i = 0; i < CHART_SIDE * CHART_SIDE; i++) {
        mote_color color = chart_color(which, i % CHART_SIDE, i / CHART_SIDE);
        const float channels[] = {color.r, color.g, color.b, color.a};
        for (int c = 0; c < 4; c++) rgba[i][c] = (uint8_t)lroundf(channels[c] * 255);
    }
    assert_true(mote_gl_bind_texture(rig.backend, name, upload_unfiltered(rgba, CHART_SIDE, CHART_SIDE), 0));
    return mote_texture_host(name, NULL, NULL);
}

typedef struct hit {
    float depth;
    mote_color color;
    mote_blend blend;
} hit;

static bool intersect(const surface *quad, mote_vec3 from, mote_vec3 along, hit *found)
{
    mote_vec3 normal = cross(quad->right, quad->up);
    float depth = dot(minus(quad->center, from), normal) / dot(along, normal);
    mote_vec3 offset = minus(plus(from, times(along, depth)), quad->center);
    float u = 0.5f + dot(offset, quad->right) / dot(quad->right, quad->right);
    float v = 0.5f - dot(offset, quad->up) / dot(quad->up, quad->up);
    if (!(depth > 0 && u >= 0 && u < 1 && v >= 0 && v < 1)) return false;
    mote_color texel = chart_color(quad->chart, (int)(u * CHART_SIDE), (int)(v * CHART_SIDE)),
               tint = quad->color;
    *found = (hit){depth, {texel.r * tint.r, texel.g * tint.g, texel.b * tint.b, tint.a}, quad->blend};
    return true;
}

static mote_color blend_over(mote_color under, const hit *over)
{
    mote_color color = over->color;
    float share = over->blend == MOTE_BLEND_CUTOUT ? (float)(color.a >= 0.5f) : color.a;
    float left = over->blend == MOTE_BLEND_ADDITIVE ? 1 : 1 - share;
    return RGBA(fminf(color.r * share + under.r * left, 1), fminf(color.g * share + under.g * left, 1),
                fminf(color.b * share + under.b * left, 1), 1);
}

static mote_color trace(const viewer *seer, const surface *surfaces, size_t count, float x, float y)
{
    float step = 2 * seer->half_height / (float)seer->height;
    mote_vec3 aside = plus(times(seer->right, (x - (float)seer->width / 2) * step),
                           times(seer->up, ((float)seer->height / 2 - y) * step));
    mote_vec3 from = seer->convention.orthographic ? plus(seer->eye, aside) : seer->eye;
    mote_vec3 along = seer->convention.orthographic ? seer->forward : plus(seer->forward, aside);

    hit hits[MAX_SURFACES], found; /* the farthest first */
    size_t hit_count = 0;
    for (size_t i = 0; i < count; i++) {
        if (!intersect(&surfaces[i], from, along, &found)) continue;
        size_t at = hit_count++;
        for (; at > 0 && hits[at - 1].depth < found.depth; at--) hits[at] = hits[at - 1];
        hits[at] = found;
    }
    mote_color color = rig.background;
    for (size_t i = 0; i < hit_count; i++) color = blend_over(color, &hits[i]);
    return color;
}

static bool same_color(mote_color a, mote_color b)
{
    return a.r == b.r && a.g == b.g && a.b == b.b;
}

/* A rasteriser snaps corners to as little as a sixteenth of a pixel, so beside an edge either side is right. */
static bool is_at_edge(const viewer *seer, const surface *surfaces, size_t count, float x, float y)
{
    const float reach = 1.0f / 16, offsets[][2] = {{reach, 0}, {-reach, 0}, {0, reach}, {0, -reach}};
    mote_color middle = trace(seer, surfaces, count, x, y);
    for (size_t i = 0; i < LENGTH(offsets); i++)
        if (!same_color(middle, trace(seer, surfaces, count, x + offsets[i][0], y + offsets[i][1])))
            return true;
    return false;
}

int check_traced(const viewer *seer, const surface *surfaces, size_t count, const char *file, int line)
{
    require(count <= MAX_SURFACES);
    render(camera_of(seer));
    int shown = 0;
    for (int y = 0; y < seer->height; y++)
        for (int x = 0; x < seer->width; x++) {
            mote_color color = trace(seer, surfaces, count, (float)x + 0.5f, (float)y + 0.5f);
            if (pixel_is(x, y, color)) {
                shown += !same_color(color, rig.background);
            } else if (!is_at_edge(seer, surfaces, count, (float)x + 0.5f, (float)y + 0.5f)) {
                print_error(
                    "from (%.2f, %.2f, %.2f), with up (%.2f, %.2f, %.2f), %s-handed, %s, depth range %d:\n",
                    seer->eye.x, seer->eye.y, seer->eye.z, seer->up.x, seer->up.y, seer->up.z,
                    seer->convention.left_handed ? "left" : "right",
                    seer->convention.orthographic ? "orthographic" : "perspective",
                    seer->convention.depth_range);
                check_pixel(x, y, color, file, line);
            }
        }
    return shown;
}
