#include "gl/ink.h"

#include "base/maths.h"
#include "base/memory.h"

#define LEAST_SAVING 0.05f

/* One direction of a texture. */
typedef struct ink_axis {
    int texels;
    bool *inked; /* for each line across it */
    /* The latest answer: where the ink of all its cells starts and ends, as shares of a cell. */
    int cells;
    float from, to;
} ink_axis;

struct gl_ink {
    ink_axis axes[2];
    bool flags[];
};

gl_ink *mote_gl_find_ink(mote_image image, const mote_allocator *allocator, mote_error *error)
{
    gl_ink *ink = mote_allocate_zeroed(allocator, sizeof *ink + (size_t)(image.width + image.height), error);
    if (!ink) return NULL;
    bool *columns = ink->flags, *rows = columns + image.width;
    ink->axes[0] = (ink_axis){.texels = image.width, .inked = columns};
    ink->axes[1] = (ink_axis){.texels = image.height, .inked = rows};
    const uint8_t *alpha = image.rgba + 3;
    for (int y = 0; y < image.height; y++) {
        bool any = false;
        for (int x = 0; x < image.width; x++, alpha += 4) {
            columns[x] |= *alpha != 0;
            any |= *alpha != 0;
        }
        rows[y] = any;
    }
    return ink;
}

void mote_gl_free_ink(gl_ink *ink, const mote_allocator *allocator)
{
    if (ink) mote_free(allocator, ink, sizeof *ink + (size_t)(ink->axes[0].texels + ink->axes[1].texels));
}

/* Filtering spreads each texel by half of its width. */
static void measure(ink_axis *axis, int cells)
{
    int from = axis->texels, to = 0; /* in steps of which a cell has `texels`, and a texel `cells` */
    for (int i = 0; i < axis->texels; i++) {
        int start = i * cells % axis->texels, end = start + cells;
        if (!axis->inked[i]) continue;
        if (end > axis->texels) start = 0; /* it reaches into the next cell */
        if (start < from) from = start;
        if (end > to) to = end;
    }
    axis->cells = cells;
    axis->from = ((float)(from < to ? from : to) - (float)cells / 2) / (float)axis->texels;
    axis->to = ((float)to + (float)cells / 2) / (float)axis->texels;
}

void mote_gl_trim_style(gl_style *style, gl_ink *ink)
{
    float kept = 1;
    for (int i = 0; i < 2; i++) {
        ink_axis *axis = &ink->axes[i];
        float inset = style->inset[i], shown = max_float(1 - 2 * inset, 1e-6f);
        if (axis->cells != (int)style->grid[i]) measure(axis, (int)style->grid[i]);
        style->trim[i] = clamp_float((axis->from - inset) / shown, 0, 1);
        style->trim[i + 2] = clamp_float((axis->to - inset) / shown, 0, 1);
        style->cell_texels[i] = (float)axis->texels / style->grid[i];
        kept *= style->trim[i + 2] - style->trim[i];
    }
    if (kept <= 1 - LEAST_SAVING) style->flags += STYLE_TRIMMED;
}

/* A small quad is drawn from a small mip level, whose blur reaches past the ink by up to two pixels. */
const char mote_gl_trimming[] =
    "// Moves a corner in to the ink. `part` is what the quad shows of its cell, and `mirror` is below 0 "
    "along\n"
    "// an axis that is flipped.\n"
    "vec2 trim_corner(vec2 corner, mat2x3 axes, vec4 part, vec2 mirror, float clip_w) {\n"
    "    vec3 center = record_position_size.xyz, front = cross(axes[0], axes[1]);\n"
    "    vec3 w_row = vec3(mote_view_projection[0].w, mote_view_projection[1].w, mote_view_projection[2].w);\n"
    "    vec2 sides = vec2(length(axes[0]), length(axes[1])), span = part.zw - part.xy;\n"
    "    // Its area as the eye sees it and the size of a pixel, each at its worst.\n"
    "    vec3 ray = w_row == vec3(0.0) ? cross(mote_pixel_right, mote_pixel_up) : center - mote_eye;\n"
    "    float reach = w_row == vec3(0.0) ? 0.0 : 0.5 * (sides.x + sides.y);\n"
    "    float area = abs(dot(front, ray)) / max(length(ray) + reach, 1e-30);\n"
    "    float pixel = max(length(mote_pixel_right), length(mote_pixel_up)) *\n"
    "                  (abs(clip_w) + dot(abs(w_row * axes), vec2(0.5)));\n"
    "    vec2 texels = style_row(MOTE_STYLE_TEXELS - 1).xy, across = texels * abs(span) * sides.yx;\n"
    "    vec2 blur = 2.0 * pixel * max(across.x, across.y) / max(area * texels, 1e-20);\n"
    "    vec4 ink = style_row(MOTE_STYLE_TEXELS - 2);\n"
    "    ink = mix(ink, 1.0 - ink.zwxy, lessThan(mirror.xyxy, vec4(0.0))) + vec4(-blur, blur);\n"
    "    vec2 image = part.xy + span * corner;\n"
    "    return corner + (clamp(image, ink.xy, ink.zw) - image) / (span + vec2(equal(span, vec2(0.0))));\n"
    "}\n";
