#include "label/pen.h"

#include "art/letters.h"
#include "base/maths.h"

/* Pixels in one of the strokes' units, and then lengths in those units. */
#define UNIT (MOTE_GLYPH_EM / 16.0f)
#define LETTER_PEN 0.76f
#define MARK_PEN 0.6f
#define BEARING 1.5f
#define TRACKING 0.3f

enum { CURVE_SEGMENTS = 12 };

/* It finds the box around the strokes' middles, and draws them too if it has `coverage`. */
typedef struct pen {
    const mote_glyph *glyph;
    uint8_t *coverage;
    float radius;
    mote_vec3 shift, at, min, max;
} pen;

static int pixel_within(float at, int count)
{
    return (int)clamp_float(at, 0, (float)count);
}

/* A pixel's coverage follows from its distance to the nearest stroke. */
static void ink(const pen *tip, mote_vec3 start, mote_vec3 end)
{
    const mote_glyph *glyph = tip->glyph;
    const mote_vec3 ends[2] = {start, end};
    mote_vec3 pixels[2];
    for (int i = 0; i < 2; i++)
        pixels[i] = (mote_vec3){(ends[i].x + BEARING) * UNIT - (float)glyph->left,
                                (float)glyph->top - (ends[i].y + 0.5f) * UNIT, 0};
    mote_vec3 along = vec_sub(pixels[1], pixels[0]);
    mote_vec3 min = vec_min(pixels[0], pixels[1]), max = vec_max(pixels[0], pixels[1]);
    float radius = tip->radius * UNIT, squared = max_float(vec_dot(along, along), 1e-6f);
    int left = pixel_within(min.x - radius - 1, glyph->width);
    int right = pixel_within(max.x + radius + 2, glyph->width);
    int bottom = pixel_within(max.y + radius + 2, glyph->height);
    for (int row = pixel_within(min.y - radius - 1, glyph->height); row < bottom; row++)
        for (int column = left; column < right; column++) {
            mote_vec3 offset = vec_sub((mote_vec3){(float)column + 0.5f, (float)row + 0.5f, 0}, pixels[0]);
            float share = clamp_float(vec_dot(offset, along) / squared, 0, 1);
            float inside = radius - vec_length(vec_along(offset, along, -share));
            uint8_t *stored = &tip->coverage[row * glyph->width + column];
            *stored = (uint8_t)max_float(*stored, 255 * clamp_float(inside + 0.5f, 0, 1));
        }
}

static void line_to(pen *tip, mote_vec3 end)
{
    if (tip->coverage) ink(tip, tip->at, end);
    tip->min = vec_min(tip->min, end);
    tip->max = vec_max(tip->max, end);
    tip->at = end;
}

/* A conic arc, a little squarer than a quarter of an ellipse. Its ends are its extremes. */
static void curve_to(pen *tip, mote_vec3 corner, mote_vec3 end)
{
    const mote_vec3 start = tip->at;
    for (int segment = 1; tip->coverage && segment < CURVE_SEGMENTS; segment++) {
        float t = (float)segment / CURVE_SEGMENTS;
        float first = (1 - t) * (1 - t), middle = 1.65f * t * (1 - t), last = t * t;
        mote_vec3 sum = vec_along(vec_along(vec_scale(start, first), corner, middle), end, last);
        line_to(tip, vec_scale(sum, 1 / (first + middle + last)));
    }
    line_to(tip, end);
}

/* The C library's would follow the locale. There is at most one digit after the point. */
static float read_number(const char **text)
{
    bool negative = **text == '-';
    int tenths = 0;
    for (*text += negative; **text >= '0' && **text <= '9'; ++*text) tenths = 10 * (tenths + **text - '0');
    if (**text == '.') {
        tenths += (*text)[1] - '0';
        *text += 2;
    }
    return (float)(negative ? -tenths : tenths) / 10;
}

static void follow(pen *tip, const char *path)
{
    bool lifted = true, rounding = false;
    mote_vec3 corner = {0};
    while (*path) {
        bool is_corner = *path == '~';
        mote_vec3 point = tip->shift;
        path += is_corner;
        point.x += read_number(&path);
        path++;
        point.y += read_number(&path);
        if (lifted) tip->at = point;
        if (rounding)
            curve_to(tip, corner, is_corner ? vec_scale(vec_add(corner, point), 0.5f) : point);
        else if (!is_corner)
            line_to(tip, point);
        corner = point;
        rounding = is_corner;
        lifted = *path == ';';
        path += strspn(path, "; ");
    }
}

/* Returns the advance, in units. */
static float write_letter(pen *tip, const mote_strokes *letter)
{
    tip->radius = LETTER_PEN;
    follow(tip, letter->path);
    float width = tip->max.x;
    tip->radius = MARK_PEN;
    tip->shift = (mote_vec3){width * letter->mark_across, letter->mark_lift, 0};
    follow(tip, letter->mark);
    return (*letter->path ? floorf(width + 0.35f) + 2 * BEARING : 4) + TRACKING;
}

bool mote_pen_measure(uint32_t character, mote_glyph *glyph)
{
    mote_strokes letter;
    if (!mote_find_strokes(character, &letter)) return false;
    pen tip = {.min = {0, INFINITY, 0}, .max = {0, -INFINITY, 0}};
    glyph->advance = write_letter(&tip, &letter) * UNIT;
    if (!*letter.path) return true;
    glyph->left = (int)floorf((tip.min.x + BEARING - LETTER_PEN) * UNIT) - 1;
    glyph->top = (int)ceilf((tip.max.y + 0.5f + LETTER_PEN) * UNIT) + 1;
    glyph->width = (int)ceilf((tip.max.x + BEARING + LETTER_PEN) * UNIT) + 1 - glyph->left;
    glyph->height = glyph->top + 1 - (int)floorf((tip.min.y + 0.5f - LETTER_PEN) * UNIT);
    return true;
}

void mote_pen_draw(uint32_t character, const mote_glyph *glyph, uint8_t *coverage)
{
    mote_strokes letter;
    if (mote_find_strokes(character, &letter))
        write_letter(&(pen){.glyph = glyph, .coverage = coverage}, &letter);
}

float mote_pen_kern(uint32_t left, uint32_t right)
{
    return mote_strokes_kern(left, right) * UNIT;
}
