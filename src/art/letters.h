/* The shapes of the built-in font. */
#ifndef MOTE_ART_LETTERS_H
#define MOTE_ART_LETTERS_H

#include "base/platform.h"

/* A path is that of a round pen: points "x,y", with ";" to lift the pen. A point marked "~" is a corner that
 * the pen rounds off, and between two of those it passes through their middle. The baseline is at 0, small
 * letters reach 7, capitals 10, and tails -3. An em is 16. */
typedef struct mote_strokes {
    const char *path;
    const char *mark;  /* an accent, or "" */
    float mark_across; /* where the mark's x of 0 is, as a share of the letter's width */
    float mark_lift;
} mote_strokes;

bool mote_find_strokes(uint32_t character, mote_strokes *strokes);

/* What to add between two characters. */
float mote_strokes_kern(uint32_t left, uint32_t right);

#endif
