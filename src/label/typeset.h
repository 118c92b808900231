/* Text into lines of letters. */
#ifndef MOTE_LABEL_TYPESET_H
#define MOTE_LABEL_TYPESET_H

#include "label/plate.h"

typedef struct mote_paragraph {
    size_t letter_count;
    mote_area box; /* around its lines, and around its letters with their outlines */
} mote_paragraph;

/* `letters` has room for one to each byte of the text, which is valid. */
mote_paragraph mote_typeset(const mote_label_def *def, mote_letter *letters);

#endif
