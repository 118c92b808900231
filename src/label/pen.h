/* The built-in font: the strokes of art/letters.h, drawn with a round pen. */
#ifndef MOTE_LABEL_PEN_H
#define MOTE_LABEL_PEN_H

#include <mote/label.h>

/* As in mote_font_def. */
bool mote_pen_measure(uint32_t character, mote_glyph *glyph);
void mote_pen_draw(uint32_t character, const mote_glyph *glyph, uint8_t *coverage);
float mote_pen_kern(uint32_t left, uint32_t right);

#endif
