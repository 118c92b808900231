/* stb_truetype believes every offset and count in a file. Those of 16 bits cannot take it farther than
 * FONT_PADDING, so that many zeros follow the file. These functions check the rest. */
#ifndef MOTE_IO_FONT_BOUNDS_H
#define MOTE_IO_FONT_BOUNDS_H

#include "io/file.h"

/* The farthest way is through four offsets in GPOS, to the last of 65,535 ranges of 6 bytes. */
enum { FONT_PADDING = 11 << 16, MOST_GLYPH_POINTS = 4096 };

/* Places are from the start of the file, and 0 for a table that it lacks. */
typedef struct mote_font_tables {
    const unsigned char *file;
    size_t size; /* without the padding */
    size_t character_map, positioning, locations, outlines;
    int glyph_count;
    bool long_locations;
} mote_font_tables;

bool mote_character_map_is_sound(const mote_font_tables *font);
bool mote_positioning_is_sound(const mote_font_tables *font);

/* Of a TrueType outline, with those that it is put together from. */
bool mote_outline_is_sound(const mote_font_tables *font, int glyph);

#endif
