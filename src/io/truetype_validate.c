/* Checks a font's tables before stb_truetype, which trusts them, reads any. */
#include "io/truetype.h"

enum { MAX_SUBTABLES = 1 << 14, MAX_COMPONENT_DEPTH = 8 };

static size_t short_at(const mote_font_tables *font, size_t at)
{
    return (size_t)font->file[at] << 8 | font->file[at + 1];
}

static uint64_t long_at(const mote_font_tables *font, size_t at)
{
    return (uint64_t)short_at(font, at) << 16 | short_at(font, at + 2);
}

bool mote_cmap_is_valid(const mote_font_tables *font)
{
    const size_t map = font->cmap;
    if (map > font->size) return false;
    const size_t format = short_at(font, map);
    return (format != 12 && format != 13) || long_at(font, map + 12) * 12 <= font->size - map;
}

/* A pair adjustment by classes has a cell for each pair of them. */
bool mote_gpos_is_valid(const mote_font_tables *font)
{
    enum { PAIR_ADJUSTMENT = 2, BY_CLASSES = 2, X_ADVANCE = 4 };
    if (!font->gpos) return true;
    const size_t list = font->gpos + short_at(font, font->gpos + 8);
    size_t subtables = 0;
    for (size_t each = 0; each < short_at(font, list); each++) {
        const size_t lookup = list + short_at(font, list + 2 + 2 * each);
        const size_t count = short_at(font, lookup) == PAIR_ADJUSTMENT ? short_at(font, lookup + 4) : 0;
        subtables += count;
        if (subtables > MAX_SUBTABLES) return false;
        for (size_t i = 0; i < count; i++) {
            const size_t table = lookup + short_at(font, lookup + 6 + 2 * i);
            const uint64_t cells = (uint64_t)short_at(font, table + 12) * short_at(font, table + 14);
            if (short_at(font, table) == BY_CLASSES && short_at(font, table + 4) == X_ADVANCE &&
                table + 2 * cells > font->size)
                return false;
        }
    }
    return true;
}

static uint64_t location_of(const mote_font_tables *font, size_t glyph)
{
    return font->glyf + (font->long_loca ? long_at(font, font->loca + 4 * glyph)
                                         : 2 * short_at(font, font->loca + 2 * glyph));
}

/* Each point and each component counts against `*budget`. */
static bool check_outline(const mote_font_tables *font, size_t glyph, int depth, int *budget)
{
    enum { WORDS = 1, OFFSETS = 2, SCALE = 8, MORE = 0x20, TWO_SCALES = 0x40, MATRIX = 0x80 };
    if (--*budget < 0 || depth > MAX_COMPONENT_DEPTH) return false;
    if (glyph >= (size_t)font->glyph_count || location_of(font, glyph) == location_of(font, glyph + 1))
        return true;
    if (location_of(font, glyph) > font->size) return false;
    const size_t start = (size_t)location_of(font, glyph), contours = short_at(font, start);
    if (contours <= INT16_MAX) {
        size_t points = 0;
        for (size_t each = 0; each < contours; each++) {
            if (short_at(font, start + 10 + 2 * each) < points) return false;
            points = short_at(font, start + 10 + 2 * each) + 1;
        }
        *budget -= (int)points;
        return *budget >= 0;
    }
    for (size_t at = start + 10, flags = MORE; flags & MORE;) {
        flags = short_at(font, at);
        if (!(flags & OFFSETS) || !check_outline(font, short_at(font, at + 2), depth + 1, budget)) return false;
        at += (flags & WORDS ? 8u : 6u) + (flags & SCALE        ? 2u
                                           : flags & TWO_SCALES ? 4u
                                           : flags & MATRIX     ? 8u
                                                                : 0u);
    }
    return true;
}

bool mote_outline_is_valid(const mote_font_tables *font, int glyph)
{
    int budget = MAX_GLYPH_POINTS;
    return check_outline(font, (size_t)glyph, 0, &budget);
}
