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

/* The left, the centre and the right at both ends, and then the same in the middle. */
enum { TRACK_COLORS = 6 };

/* A track's shares cannot change over a particle's life. It overwrites `colors`. */
void mote_efk_put_track_colors(efk_look *look, efk_color colors[TRACK_COLORS], color4 shares[TRACK_COLORS]);

/* Sets the look's tint to a blend between four colours: the top left, the top right, and the same below. */
void mote_efk_tint_corners(efk_look *look, const color4 corners[4]);

#endif
