/* Light, fog and the like at one corner, for plain triangles. The OpenGL vertex shader has the same formulas.
 */
#ifndef MOTE_DRAW_SHADING_H
#define MOTE_DRAW_SHADING_H

#include <mote/draw.h>

/* `vertex` comes with the record's own straight colour. Unless it is a strip, the record has its axes filled
 * in. */
void mote_shade(const mote_draw_list *list, const mote_record *record, mote_vertex *vertex);

#endif
