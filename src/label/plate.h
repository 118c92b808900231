/* A label's definition, laid out. Lengths are in ems from its position, and Y is up. */
#ifndef MOTE_LABEL_PLATE_H
#define MOTE_LABEL_PLATE_H

#include "base/maths.h"

#include <mote/label.h>

typedef struct mote_area {
    float left, bottom, right, top;
} mote_area;

static inline mote_area area_moved(mote_area box, mote_vec2 by)
{
    return (mote_area){box.left + by.x, box.bottom + by.y, box.right + by.x, box.top + by.y};
}

static inline mote_area area_grown(mote_area box, float across, float up)
{
    return (mote_area){box.left - across, box.bottom - up, box.right + across, box.top + up};
}

static inline mote_area area_around(mote_area a, mote_area b)
{
    return (mote_area){min_float(a.left, b.left), min_float(a.bottom, b.bottom), max_float(a.right, b.right),
                       max_float(a.top, b.top)};
}

static inline bool areas_meet(mote_area a, mote_area b)
{
    return a.left < b.right && b.left < a.right && a.bottom < b.top && b.bottom < a.top;
}

/* A character that shows. */
typedef struct mote_letter {
    mote_font *font;
    uint32_t character;
    mote_vec2 corner; /* its picture's top left */
} mote_letter;

typedef struct mote_plate {
    mote_label_def def; /* its text and keys lie after the letters, and its fonts and icon are retained */
    mote_area bounds;   /* of all that it shows, and so of its background */
    mote_area icon, bar;
    mote_letter *letters;
    size_t letter_count;
} mote_plate;

/* For a valid definition: the memory that its plate needs beyond the struct. */
size_t mote_plate_extra_bytes(const mote_label_def *def);
void mote_plate_open(mote_plate *plate, const mote_label_def *def, void *extra);
void mote_plate_close(const mote_plate *plate);

/* How long after its start it ends. */
static inline mote_ticks plate_span(const mote_plate *plate)
{
    return ticks_after(to_ticks(plate->def.delay), to_ticks(plate->def.lifetime));
}

#endif
