#include "label/typeset.h"

#include "label/font.h"
#include "label/utf8.h"

/* The same for every font, so that lines that mix them are even. */
#define ASCENT 0.94f
#define DESCENT 0.26f

/* A place in the text, and on its line. */
typedef struct cursor {
    const mote_label_def *def;
    const char *next;
    float pen;          /* after the latest character */
    mote_letter letter; /* that one, as if its line began at (0, 0) */
    mote_glyph glyph;
} cursor;

static float to_ems(float pixels)
{
    return pixels / MOTE_GLYPH_EM;
}

/* Controls, the soft hyphen, joiners, direction marks, variation selectors and the byte-order mark. */
static bool is_ignored(uint32_t character)
{
    return character < ' ' || (character >= 0x7f && character < 0xa0) || character == 0xad ||
           (character >= 0x200b && character <= 0x200f) || (character >= 0xfe00 && character <= 0xfe0f) ||
           character == 0xfeff;
}

/* Chinese and Japanese have no spaces, and break between any two characters. */
static bool stands_alone(uint32_t character)
{
    return (character >= 0x2e80 && character <= 0x9fff) || (character >= 0xf900 && character <= 0xfaff) ||
           (character >= 0xff00 && character <= 0xffef) || character >= 0x20000;
}

static bool is_among(uint32_t character, const uint16_t *set)
{
    while (*set && *set != character) set++;
    return *set != 0;
}

static bool may_break_between(uint32_t left, uint32_t right)
{
    static const uint16_t opening[] = {'(', 0x201c, 0x3008, 0x300a, 0x300c, 0x300e, 0x3010, 0xff08, 0};
    static const uint16_t closing[] = {',',    '.',    '!',    '?',    ':',    ';',    ')',    0x201d,
                                       0x2026, 0x3001, 0x3002, 0x3009, 0x300b, 0x300d, 0x300f, 0x3011,
                                       0xff01, 0xff09, 0xff0c, 0xff0e, 0xff1a, 0xff1b, 0xff1f, 0};
    if (right == ' ' || is_among(left, opening) || is_among(right, closing)) return false;
    return left == ' ' || stands_alone(left) || stands_alone(right);
}

static mote_letter find_letter(const mote_label_def *def, uint32_t character, mote_glyph *glyph)
{
    mote_font *const fonts[] = {def->font, def->fallback, NULL};
    for (size_t i = 0; i < COUNT_OF(fonts); i++)
        if (mote_font_measure(fonts[i], character, glyph))
            return (mote_letter){.font = fonts[i], .character = character};
    mote_font_measure(NULL, MISSING_CHARACTER, glyph);
    return (mote_letter){.character = MISSING_CHARACTER};
}

/* Takes the next character before `end`. False if there is none. */
static bool advance(cursor *at, const char *end)
{
    uint32_t character;
    do {
        if (at->next >= end) return false;
        character = utf8_next(&at->next);
        if (character == '\t') character = ' ';
    } while (is_ignored(character));
    mote_letter before = at->letter;
    at->letter = find_letter(at->def, character, &at->glyph);
    if (before.character && before.font == at->letter.font)
        at->pen += to_ems(mote_font_kern(before.font, before.character, at->letter.character));
    at->letter.corner = (mote_vec2){at->pen + to_ems((float)at->glyph.left), to_ems((float)at->glyph.top)};
    at->pen += to_ems(at->glyph.advance);
    return true;
}

/* Where the line from `start` ends. A word that is wider than the line is broken. */
static const char *end_of_line(const mote_label_def *def, const char *start)
{
    const char *end = start + strcspn(start, "\n"), *before = start, *last_break = NULL;
    cursor at = {.def = def, .next = start};
    for (uint32_t left = 0; def->wrap > 0 && advance(&at, end); left = at.letter.character, before = at.next) {
        if (!left) continue;
        if (may_break_between(left, at.letter.character)) last_break = before;
        if (at.pen > def->wrap && at.glyph.width > 0 && at.glyph.advance > 0)
            return last_break ? last_break : before;
    }
    return end;
}

static void set_line(mote_paragraph *all, cursor at, const char *end, float baseline, mote_letter *letters)
{
    size_t first = all->letter_count;
    float outline = at.def->outline_color.a > 0 ? at.def->outline : 0;
    mote_area line = {0, -DESCENT, 0, ASCENT};
    float width = 0;
    while (advance(&at, end)) {
        if (at.glyph.width == 0) continue;
        width = at.pen;
        mote_area ink = {0, -to_ems((float)at.glyph.height), to_ems((float)at.glyph.width), 0};
        line = area_around(line, area_grown(area_moved(ink, at.letter.corner), outline, outline));
        line.right = max_float(line.right, width);
        letters[all->letter_count++] = at.letter;
    }
    mote_vec2 shift = {-width * (float)at.def->align / MOTE_ALIGN_RIGHT, baseline};
    for (size_t i = first; i < all->letter_count; i++)
        letters[i].corner = (mote_vec2){letters[i].corner.x + shift.x, letters[i].corner.y + shift.y};
    all->box = area_around(all->box, area_moved(line, shift));
}

mote_paragraph mote_typeset(const mote_label_def *def, mote_letter *letters)
{
    mote_paragraph all = {0};
    const char *start = def->text;
    for (int line = 0; *start; line++) {
        const char *end = end_of_line(def, start);
        set_line(&all, (cursor){.def = def, .next = start}, end, -(float)line * (ASCENT + DESCENT), letters);
        start = end + (*end == '\n');
    }
    return all;
}
