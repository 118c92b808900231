/* The skaters' picture, painted by code: a row for each outfit, and a column for each moment of a stride. They
 * face right, and their blades are on the cell's bottom edge. */
#ifndef APP_SHOWCASE_FIGURES_H
#define APP_SHOWCASE_FIGURES_H

#include "common.h"

enum { OUTFITS = 6, STRIDE_FRAMES = 12 };
#define FIGURE_METRES 2.0f /* the side of a cell */

/* NULL after a report. */
mote_texture *figures_paint(void);

#endif
