/* Gives the emitter its colour. A particle has one, so a node with several, such as a ring, has the greatest of
 * them, and its mesh or its texture has each one's share of that. */
#ifndef MOTE_IMPORT_EFFEKSEER_COLORS_H
#define MOTE_IMPORT_EFFEKSEER_COLORS_H

#include "import/effekseer/color_source.h"

/* For a node with one colour, named as for mote_efk_read_color. */
void mote_efk_put_color(efk_look *look, const element *from, const char *name);

/* Replaces each colour's `mean` with its share, and fills `opacity` with the particle's at each sample. */
void mote_efk_put_changing_colors(efk_look *look, efk_color *colors, size_t count,
                                  double opacity[MAX_LIFE_SAMPLES]);

/* For shares that cannot change over a particle's life. */
void mote_efk_put_steady_colors(efk_look *look, const efk_color *colors, size_t count, color4 *shares);

/* Sets the look's tint to a blend between four colours: the top left, the top right, and the same below. */
void mote_efk_tint_corners(efk_look *look, const color4 corners[4]);

#endif
