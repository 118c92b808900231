/* Places label boxes on the screen one after another, so that none overlap. Lengths are in pixels, and Y is up.
 * A box leaves the position that it was last given only for a much better one. So while nothing moves, no box
 * does.
 *
 * A uniform grid lists the placed boxes. A k-d tree over its cells remembers where searches have failed, so
 * that later ones skip the full parts of the screen. */
#ifndef MOTE_LABEL_DECLUTTER_H
#define MOTE_LABEL_DECLUTTER_H

#include "base/memory.h"
#include "label/layout.h"

/* Eight for each doubling, from 1 pixel to 4096. */
enum { HEIGHT_CLASSES = 8 * 12 };

/* A placed box, in one cell's list. */
typedef struct mote_placed_box {
    mote_area box;
    struct mote_placed_box *next;
    bool leftmost, lowest; /* the cell is in the box's first column, and in its first row */
} mote_placed_box;

/* Boxes of nearly one height search as if they were the tallest of them, so that one's failure holds for all.
 */
typedef struct mote_height_class {
    float height;    /* 0 for a class with no boxes */
    float *too_wide; /* for each node of the tree: no box this wide has room for its lower left corner there */
} mote_height_class;

/* Starts as zero, except for `screen`. */
typedef struct mote_declutter {
    mote_area screen;
    size_t count;
    double total_width, total_height, total_area;
    mote_height_class classes[HEIGHT_CLASSES];

    int columns, rows;
    mote_vec2 cell_size, cells_per_pixel;
    mote_placed_box **cells, *spare;
    mote_area *obstacles; /* scratch, with room for `count` */
} mote_declutter;

/* Call this for every box, before mote_declutter_begin. */
void mote_declutter_measure(mote_declutter *declutter, mote_area home);

/* Sets up the grid in `memory`, for at least one box. False if there is no memory. */
bool mote_declutter_begin(mote_declutter *declutter, mote_buffer *memory, const mote_allocator *allocator,
                          mote_error *error);

/* `step` is the box's last offset from `home`, or zero, and gets the new one. False if there is no room. */
bool mote_declutter_place(mote_declutter *declutter, mote_area home, mote_vec2 *step);

#endif
