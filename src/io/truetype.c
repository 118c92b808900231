#include "io/truetype.h"

#include <stdlib.h>

/* All static, so that it cannot clash with the game's own stb_truetype. */
#ifndef __clang_analyzer__
#define STBTT_STATIC
#define STB_TRUETYPE_IMPLEMENTATION
#endif
#define STBTT_assert(condition) ((void)0)
#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wunused-function"
#endif
#include <stb_truetype.h>

typedef struct typeface {
    mote_allocator allocator;
    size_t size; /* of this struct and the file */
    stbtt_fontinfo info;
    float scale;
    unsigned char file[];
} typeface;

/* ---- stb_truetype believes every offset in a file, so the file is first held to its own checksums ---- */

enum { HEADER_BYTES = 12, ENTRY_BYTES = 16 };

/* Big-endian, and as if zeros followed the end. */
static uint32_t word_at(mote_bytes bytes, size_t offset)
{
    uint32_t word = 0;
    for (size_t at = offset; at < offset + 4; at++)
        word = word << 8 | (at < bytes.size ? ((const unsigned char *)bytes.data)[at] : 0u);
    return word;
}

static bool has_tag(mote_bytes bytes, size_t offset, const char tag[4])
{
    return offset + 4 <= bytes.size && memcmp((const char *)bytes.data + offset, tag, 4) == 0;
}

static bool refuse_short(mote_error *error)
{
    return FAIL(error, MOTE_ERROR_SYNTAX, "the font is cut short");
}

static bool check_table(mote_bytes file, size_t entry, mote_error *error)
{
    /* Those that stb_truetype follows offsets in. Tools often leave the sums of others out of date. */
    static const char *const followed[] = {"cmap", "hhea", "maxp", "loca", "glyf", "CFF ", "GPOS", "kern"};
    size_t start = word_at(file, entry + 8), size = word_at(file, entry + 12);
    if (start > file.size || size > file.size - start) return refuse_short(error);
    for (size_t i = 0; i < COUNT_OF(followed); i++) {
        if (!has_tag(file, entry, followed[i])) continue;
        const mote_bytes table = {(const char *)file.data + start, size, false};
        uint32_t sum = 0, stated = word_at(file, entry + 4);
        for (size_t at = 0; at < size; at += 4) sum += word_at(table, at);
        if (sum != stated)
            return FAIL(error, MOTE_ERROR_SYNTAX, "the font is damaged: its \"%s\" table fails its checksum",
                        followed[i]);
    }
    return true;
}

static bool check_file(mote_bytes file, size_t *start, mote_error *error)
{
    if (has_tag(file, 0, "wOFF") || has_tag(file, 0, "wOF2"))
        return FAIL(error, MOTE_ERROR_UNSUPPORTED,
                    "a WOFF font must first be converted to TrueType or OpenType");
    *start = has_tag(file, 0, "ttcf") ? word_at(file, HEADER_BYTES) : 0;
    if (*start > file.size) return refuse_short(error);
    if (!has_tag(file, *start, "\0\1\0\0") && !has_tag(file, *start, "true") && !has_tag(file, *start, "OTTO"))
        return FAIL(error, MOTE_ERROR_SYNTAX, "not a TrueType or OpenType font");
    size_t tables = word_at(file, *start + 4) >> 16;
    if (HEADER_BYTES + tables * ENTRY_BYTES > file.size - *start) return refuse_short(error);
    for (size_t i = 0; i < tables; i++)
        if (!check_table(file, *start + HEADER_BYTES + i * ENTRY_BYTES, error)) return false;
    return true;
}

/* ---- The font's functions ---- */

static int index_of(const typeface *face, uint32_t character)
{
    return character <= 0x10ffff ? stbtt_FindGlyphIndex(&face->info, (int)character) : 0;
}

static bool measure(uint32_t character, mote_glyph *glyph, void *context)
{
    const typeface *face = context;
    int index = index_of(face, character), advance, left, top, right, bottom;
    if (index == 0 || index >= face->info.numGlyphs) return false;
    stbtt_GetGlyphHMetrics(&face->info, index, &advance, NULL);
    stbtt_GetGlyphBitmapBox(&face->info, index, face->scale, face->scale, &left, &top, &right, &bottom);
    *glyph = (mote_glyph){(float)advance * face->scale, left, -top, right - left, bottom - top, {0}};
    return true;
}

static void draw(uint32_t character, const mote_glyph *glyph, uint8_t *coverage, void *context)
{
    const typeface *face = context;
    stbtt_MakeGlyphBitmap(&face->info, coverage, glyph->width, glyph->height, glyph->width, face->scale,
                          face->scale, index_of(face, character));
}

static float kern(uint32_t left, uint32_t right, void *context)
{
    const typeface *face = context;
    return (float)stbtt_GetGlyphKernAdvance(&face->info, index_of(face, left), index_of(face, right)) *
           face->scale;
}

static void close_face(void *context)
{
    typeface *face = context;
    mote_free(&face->allocator, face, face->size);
}

static mote_font *open_face(typeface *face, size_t start, mote_error *error)
{
    if (!stbtt_InitFont(&face->info, face->file, (int)start)) {
        mote_set_error(error, MOTE_ERROR_UNSUPPORTED,
                       "the font has no Unicode table, or no outlines of the TrueType or the CFF kind");
        return NULL;
    }
    face->scale = stbtt_ScaleForMappingEmToPixels(&face->info, MOTE_GLYPH_EM);
    if (!isfinite(face->scale)) {
        mote_set_error(error, MOTE_ERROR_SYNTAX, "the font is damaged: its em has no size");
        return NULL;
    }
    const mote_font_def def = {sizeof def, measure, draw, kern, close_face, face, face->allocator};
    return mote_font_create(&def, error);
}

mote_font *mote_decode_font(mote_bytes file, const mote_allocator *allocator, mote_error *error)
{
    size_t start;
    if (!check_file(file, &start, error)) return NULL;
    typeface *face = mote_allocate(allocator, sizeof *face + file.size, error);
    if (!face) return NULL;
    *face = (typeface){.allocator = *allocator, .size = sizeof *face + file.size};
    memcpy(face->file, file.data, file.size);
    mote_font *font = open_face(face, start, error);
    if (!font) close_face(face);
    return font;
}
