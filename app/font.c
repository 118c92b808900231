#include "font.h"

#include "vector.h"

#include <stdlib.h>

/* Each glyph is the path of a round pen: points "x,y", with ";" to lift the pen. A point marked "~" is a corner
 * that the pen rounds off, and between two of those it passes through their middle. The baseline is at 0, small
 * letters reach 7, capitals 10, and tails -3. Whole numbers fall on pixel centres, which keeps stems sharp. */
static const char *const strokes[FONT_GLYPHS] = {
    /*   */ "",
    /* ! */ "0,10 0,3; 0,.3 0,0",
    /* " */ "0,10 0,7; 2,10 2,7",
    /* # */ "1,0 3,10; 4,0 6,10; 0,3 6.5,3; .5,7 7,7",
    /* $ */ "6,8 ~5,9 3,9 ~0,9 ~0,5.5 3,5 ~6,4.5 ~6,1 3,1 ~1,1 0,2; 3,11 3,-1",
    /* % */ "0,8 ~0,10 ~3,10 ~3,6 ~0,6 0,8; 6,2 ~6,4 ~9,4 ~9,0 ~6,0 6,2; 1.5,0 7.5,10",
    /* & */ "7,0 2,6.3 ~1,7.5 ~1,10 ~5,10 ~5,7 2.5,5.6 ~0,4.3 ~0,0 3,0 ~6.5,0 7,5",
    /* ' */ "0,10 0,7",
    /* ( */ "2.5,11 ~0,8 ~0,1 2.5,-2",
    /* ) */ "0,11 ~2.5,8 ~2.5,1 0,-2",
    /* * */ "2,10 2,5; 0,8.8 4,6.2; 0,6.2 4,8.8",
    /* + */ "0,4 6,4; 3,7 3,1",
    /* , */ "1,.6 0,-2",
    /* - */ "0,4 4,4",
    /* . */ "0,.4 0,0 .3,0",
    /* / */ "0,-1 4,10",
    /* 0 */ "0,6 ~0,10 ~5,10 5,6 5,4 ~5,0 ~0,0 0,4 0,6",
    /* 1 */ "0,8 3,10 3,0; 0,0 5,0",
    /* 2 */ "0,8.3 ~.6,10 2.5,10 ~5,10 5,7.5 ~5,6 3,3.8 0,.3 0,0 5,0",
    /* 3 */ "0,9 ~.8,10 2.5,10 ~5,10 ~5,5.3 2,5.3 ~5,5.3 ~5,0 2.4,0 ~.7,0 0,1",
    /* 4 */ "4,0 4,10 -.3,3 5.3,3",
    /* 5 */ "5,10 .8,10 .3,5.5 ~1,6 2.3,6 ~5,6 ~5,0 2.3,0 ~.7,0 0,1",
    /* 6 */ "4.3,10 ~0,10 0,4 ~0,0 ~5,0 ~5,6 2.6,6 ~.8,6 0,4",
    /* 7 */ "0,10 5,10 1.5,0",
    /* 8 */ "2.5,5.4 ~.2,5.8 ~.2,10 ~4.8,10 ~4.8,5.8 2.5,5.4 ~0,5 ~0,0 ~5,0 ~5,5 2.5,5.4",
    /* 9 */ ".7,0 ~5,0 5,6 ~5,10 ~0,10 ~0,4 2.4,4 ~4.2,4 5,6",
    /* : */ "0,.4 0,0 .3,0; 0,6.4 0,6 .3,6",
    /* ; */ "1,.6 0,-2; 1,6.4 1,6 1.3,6",
    /* < */ "5,7 0,4 5,1",
    /* = */ "0,6 6,6; 0,3 6,3",
    /* > */ "0,7 5,4 0,1",
    /* ? */ "0,9 ~.8,10 2.5,10 ~5,10 ~5,6.5 3.5,5.6 ~2,4.8 2,3; 2,.3 2,0",
    /* @ */ "7,4 ~7,7 ~3,7 ~3,2 ~7,2 7,4; 7,7 7,3.5 ~7,2 ~10,2 10,5 ~10,10 ~0,10 ~0,-1 5,-1 7,-1",
    /* A */ "0,0 4,10 8,0; 1.3,3 6.7,3",
    /* B */ "3,5 0,5; 0,0 0,10 3,10 ~5.6,10 ~5.6,5 3,5 ~6,5 ~6,0 3,0 0,0",
    /* C */ "7,8.7 ~6,10 4.2,10 ~0,10 ~0,0 4.2,0 ~6,0 7,1.3",
    /* D */ "0,0 0,10 2.5,10 ~7,10 ~7,0 2.5,0 0,0",
    /* E */ "5,10 0,10 0,0 5,0; 0,5 4.5,5",
    /* F */ "5,10 0,10 0,0; 0,5 4.5,5",
    /* G */ "7,8.7 ~6,10 4.2,10 ~0,10 ~0,0 4.2,0 ~6,0 7,1 7,5 4,5",
    /* H */ "0,0 0,10; 7,0 7,10; 0,5 7,5",
    /* I */ "1,0 1,10; 0,0 2,0; 0,10 2,10",
    /* J */ "4,10 4,3 ~4,0 1.7,0 ~.5,0 0,1",
    /* K */ "0,0 0,10; 6,10 0,3.7; 2,5.7 6,0",
    /* L */ "0,10 0,0 5,0",
    /* M */ "0,0 0,10 4.5,1.5 9,10 9,0",
    /* N */ "0,0 0,10 7,0 7,10",
    /* O */ "0,5 ~0,10 ~8,10 ~8,0 ~0,0 0,5",
    /* P */ "0,0 0,10 3,10 ~6,10 ~6,4 3,4 0,4",
    /* Q */ "0,5 ~0,10 ~8,10 ~8,0 ~0,0 0,5; 5,2.5 8,-1",
    /* R */ "0,0 0,10 3,10 ~6,10 ~6,5 3,5 0,5; 3,5 6,0",
    /* S */ "5.8,9 ~4.8,10 3,10 ~0,10 ~0,6 3,5.1 ~6,4.2 ~6,0 3,0 ~1,0 0,1.2",
    /* T */ "0,10 6,10; 3,10 3,0",
    /* U */ "0,10 0,3.5 ~0,0 ~7,0 7,3.5 7,10",
    /* V */ "0,10 3.5,0 7,10",
    /* W */ "0,10 2.5,0 5.5,9 8.5,0 11,10",
    /* X */ "0,0 7,10; 0,10 7,0",
    /* Y */ "0,10 3,4.5 6,10; 3,4.5 3,0",
    /* Z */ "0,10 6,10 0,0 6,0",
    /* [ */ "2,11 0,11 0,-2 2,-2",
    /* \ */ "0,10 4,-1",
    /* ] */ "0,11 2,11 2,-2 0,-2",
    /* ^ */ "0,6 2.5,10 5,6",
    /* _ */ "0,-2 6,-2",
    /* ` */ "0,10.5 1.6,8.5",
    /* a */ ".5,6.3 ~1.3,7 2.7,7 ~5,7 5,4.6 5,0; 5,4 2.7,4 ~0,4 ~0,0 2,0 ~4,0 5,2",
    /* b */ "0,10 0,0; 0,5 ~1,7 2.6,7 ~5,7 ~5,0 2.6,0 ~1,0 0,2",
    /* c */ "4.7,6.2 ~4,7 2.8,7 ~0,7 ~0,0 2.8,0 ~4,0 4.7,.8",
    /* d */ "5,10 5,0; 5,5 ~4,7 2.4,7 ~0,7 ~0,0 2.4,0 ~4,0 5,2",
    /* e */ "0,4 5,4 ~5,7 ~0,7 ~0,0 2.8,0 ~4,0 4.8,.7",
    /* f */ "1,0 1,8 ~1,10 3,10 3.6,10; -.3,7 3.3,7",
    /* g */ "5,7 5,-.3 ~5,-3 2.4,-3 ~1.2,-3 .4,-2.4; 5,5 ~4,7 2.4,7 ~0,7 ~0,0 2.4,0 ~4,0 5,2",
    /* h */ "0,10 0,0; 0,5 ~1,7 2.8,7 ~5,7 5,4.6 5,0",
    /* i */ "0,0 0,7; 0,9.8 0,10.2",
    /* j */ "1,7 1,-1.4 ~1,-3 -.6,-3; 1,9.8 1,10.2",
    /* k */ "0,0 0,10; 4.4,7 0,2.6; 1.7,4.2 4.7,0",
    /* l */ "0,10 0,1.4 ~0,0 1.3,0",
    /* m */ "0,0 0,7; 0,5 ~.8,7 2.2,7 ~4,7 4,5 4,0; 4,5 ~4.8,7 6.2,7 ~8,7 8,5 8,0",
    /* n */ "0,7 0,0; 0,5 ~1,7 2.8,7 ~5,7 5,4.6 5,0",
    /* o */ "0,3.5 ~0,7 ~5,7 ~5,0 ~0,0 0,3.5",
    /* p */ "0,7 0,-3; 0,5 ~1,7 2.6,7 ~5,7 ~5,0 2.6,0 ~1,0 0,2",
    /* q */ "5,7 5,-3; 5,5 ~4,7 2.4,7 ~0,7 ~0,0 2.4,0 ~4,0 5,2",
    /* r */ "0,0 0,7; 0,4.5 ~.8,7 3.3,7",
    /* s */ "4.5,6.4 ~3.7,7 2.4,7 ~0,7 ~0,4.1 2.4,3.6 ~4.8,3.1 ~4.8,0 2.3,0 ~.8,0 0,.8",
    /* t */ "1,9.3 1,1.8 ~1,0 2.7,0 3.4,0; -.3,7 3.4,7",
    /* u */ "5,0 5,7; 5,2 ~4,0 2.2,0 ~0,0 0,2.4 0,7",
    /* v */ "0,7 2.5,0 5,7",
    /* w */ "0,7 2,0 4.5,6.6 7,0 9,7",
    /* x */ "0,0 5,7; 0,7 5,0",
    /* y */ "0,7 2.6,0; 5,7 2.2,-1.3 ~1.6,-3 0,-3",
    /* z */ "0,7 5,7 0,0 5,0",
    /* { */ "3,11 ~1,11 1,9 1,6.3 ~1,4.5 -.4,4.5 ~1,4.5 1,2.7 1,0 ~1,-2 3,-2",
    /* | */ "0,11 0,-3",
    /* } */ "0,11 ~2,11 2,9 2,6.3 ~2,4.5 3.4,4.5 ~2,4.5 2,2.7 2,0 ~2,-2 0,-2",
    /* ~ */ "0,4 ~1.3,6.5 3,4.6 ~4.7,2.7 6,5.2",
};

enum { LEFT_MARGIN = 1, BASELINE_ROW = 13, CURVE_SEGMENTS = 8 };
static const float PEN_RADIUS = 0.6f;

typedef struct pen {
    uint8_t *cell;
    int scale;
    mote_vec3 at;
} pen;

/* A pixel's coverage follows from its distance to the nearest stroke. */
static void line_to(pen *drawing, mote_vec3 end)
{
    const int width = FONT_CELL_WIDTH * drawing->scale, height = FONT_LINE_HEIGHT * drawing->scale;
    const float scale = (float)drawing->scale;
    mote_vec3 along = minus(end, drawing->at);
    for (int row = 0; row < height; row++)
        for (int column = 0; column < width; column++) {
            mote_vec3 pixel = {((float)column + 0.5f) / scale - (LEFT_MARGIN + 0.5f),
                               BASELINE_ROW + 0.5f - ((float)row + 0.5f) / scale, 0};
            mote_vec3 offset = minus(pixel, drawing->at);
            float share = clamp(dot(offset, along) / fmaxf(dot(along, along), 1e-6f), 0, 1);
            float inside = (PEN_RADIUS - length(moved(offset, along, -share))) * scale;
            uint8_t coverage = (uint8_t)(255 * clamp(inside + 0.5f, 0, 1));
            uint8_t *stored = &drawing->cell[row * width + column];
            *stored = SDL_max(*stored, coverage);
        }
    drawing->at = end;
}

/* A conic arc, a little squarer than a quarter of an ellipse. */
static void curve_to(pen *drawing, mote_vec3 corner, mote_vec3 end)
{
    const mote_vec3 start = drawing->at;
    for (int segment = 1; segment <= CURVE_SEGMENTS; segment++) {
        float t = (float)segment / CURVE_SEGMENTS;
        float first = (1 - t) * (1 - t), middle = 1.65f * t * (1 - t), last = t * t;
        mote_vec3 sum = moved(moved(scaled(start, first), corner, middle), end, last);
        line_to(drawing, scaled(sum, 1 / (first + middle + last)));
    }
}

/* Returns the glyph's width in units. */
static float draw_glyph(pen *drawing, const char *path)
{
    bool lifted = true, rounding = false;
    mote_vec3 corner = {0, 0, 0};
    float width = 0;
    while (*path) {
        bool is_corner = *path == '~';
        char *end;
        mote_vec3 point = {strtof(path + is_corner, &end), 0, 0};
        point.y = strtof(end + 1, &end);
        width = fmaxf(width, point.x);

        if (lifted)
            drawing->at = point;
        else if (rounding)
            curve_to(drawing, corner, is_corner ? scaled(plus(corner, point), 0.5f) : point);
        else if (!is_corner)
            line_to(drawing, point);
        corner = point;
        rounding = is_corner;
        lifted = *end == ';';
        path = end + strspn(end, "; ");
    }
    return width;
}

static size_t cell_bytes(int scale)
{
    return (size_t)FONT_CELL_WIDTH * FONT_LINE_HEIGHT * (size_t)scale * (size_t)scale;
}

bool font_create(font *made, int scale)
{
    made->scale = scale;
    made->coverage = allocate(FONT_GLYPHS, cell_bytes(scale));
    if (!made->coverage) return false;
    for (size_t glyph = 0; glyph < FONT_GLYPHS; glyph++) {
        pen drawing = {made->coverage + glyph * cell_bytes(scale), scale, {0, 0, 0}};
        float width = draw_glyph(&drawing, strokes[glyph]);
        made->advance[glyph] = (strokes[glyph][0] ? (int)(width + 0.35f) + 3 : 4) * scale;
    }
    return true;
}

void font_destroy(font *old)
{
    free(old->coverage);
    *old = (font){0};
}

static size_t glyph_of(char character)
{
    return (size_t)(character >= ' ' && character <= '~' ? character : '?') - ' ';
}

int font_advance(const font *face, char character)
{
    return face->advance[glyph_of(character)];
}

const uint8_t *font_cell(const font *face, char character)
{
    return face->coverage + glyph_of(character) * cell_bytes(face->scale);
}
