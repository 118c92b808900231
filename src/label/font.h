#ifndef MOTE_LABEL_FONT_H
#define MOTE_LABEL_FONT_H

#include "base/refcount.h"

#include <mote/label.h>

struct mote_font {
    mote_refcount owners;
    mote_font_def def;
};

/* The built-in font has it, and it stands for whatever no font has. */
enum { MISSING_CHARACTER = 0xfffd };

/* In pixels, as a glyph is. */
float mote_font_kern(const mote_font *font, uint32_t left, uint32_t right);

#endif
