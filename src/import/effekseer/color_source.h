/* One of Effekseer's colours: fixed, random, eased, an F-curve or a gradient, in RGB or HSV. */
#ifndef MOTE_IMPORT_EFFEKSEER_COLOR_SOURCE_H
#define MOTE_IMPORT_EFFEKSEER_COLOR_SOURCE_H

#include "import/effekseer/look.h"

/* Each channel of a particle's colour is random between these. */
typedef struct efk_color_range {
    color4 low, high;
} efk_color_range;

typedef struct efk_color {
    float mean[MAX_LIFE_SAMPLES][4]; /* at each sample of the timeline, before any fade */
    color4 half_width;               /* of the random range, as a share of the mean */
    bool is_linear;                  /* it goes evenly from a random `start` to a random `end` */
    efk_color_range start, end;
} efk_color;

/* Reads a colour whose mode is in `name` and whose settings are beside that, in "name_Fixed" and so on. With a
 * `name` of "", they are Type, Fixed and so on. `default_alpha` is from 0 to 1. */
void mote_efk_read_color(const efk_look *look, const element *from, const char *name, double default_alpha,
                         efk_color *color);

/* The same for a node's only colour. If its hue is random, this writes the emitter's `palette`, and gives what
 * multiplies that. */
void mote_efk_read_color_with_palette(const efk_look *look, const element *from, const char *name,
                                      efk_color *color);

/* Reads a plain colour, whose channels are from 0 to 255 in the file. */
color4 mote_efk_read_fixed_color(importer *imp, const element *from, color4 default_value);

/* A gradient's colour at `t`. `from` holds its markers, and may be NULL. */
color4 mote_efk_gradient_at(importer *imp, const element *from, double t);

#endif
