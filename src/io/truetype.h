/* TrueType and OpenType fonts. An error gives the cause alone, without the file's name. */
#ifndef MOTE_IO_TRUETYPE_H
#define MOTE_IO_TRUETYPE_H

#include "io/file.h"

/* The font has a copy of the bytes. Of a collection, it is the first. */
mote_font *mote_decode_font(mote_bytes file, const mote_allocator *allocator, mote_error *error);

#endif
