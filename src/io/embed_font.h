/* A font as C source that needs only the core: the glyphs that the effects' labels use, and those of numbers.
 */
#ifndef MOTE_IO_EMBED_FONT_H
#define MOTE_IO_EMBED_FONT_H

#include "io/statements.h"

/* Writes `mote_font *NAME_part_INDEX(mote_allocator, mote_error *)`. */
void mote_write_font(mote_output *output, const char *name, const mote_part *parts, size_t count, size_t index);

#endif
