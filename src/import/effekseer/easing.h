/* Effekseer's easing functions, which go from 0 to 1 as `t` does. */
#ifndef MOTE_IMPORT_EFFEKSEER_EASING_H
#define MOTE_IMPORT_EFFEKSEER_EASING_H

#include "import/effekseer/element.h"

/* Effekseer's first two types. In the others, the tens give the family and the units give in, out or in-out. */
enum { EFK_EASE_BY_SPEEDS, EFK_EASE_LINEAR };

typedef struct efk_ease {
    int type;
    double slopes[2]; /* for EFK_EASE_BY_SPEEDS, a cubic: at the start and at the end */
} efk_ease;

/* Reads an element's Type, StartSpeed and EndSpeed. One with no Type, such as a colour's or a fade's, goes by
 * its speeds. The type is EFK_EASE_LINEAR whenever the function is. */
efk_ease mote_efk_read_ease(importer *imp, const element *from);

/* The same with the type given. */
efk_ease mote_efk_read_ease_as(importer *imp, const element *from, int type);

double mote_efk_ease_at(efk_ease ease, double t);

/* The name of Mote's easing that is the same function, or NULL if there is none. */
const char *mote_efk_ease_name(efk_ease ease);

/* The shares of the start, the middle and the end in a value that is eased through a middle point, which it
 * passes when the eased time `t` is `middle_at`. */
void mote_efk_middle_weights(double t, double middle_at, double weights[3]);

#endif
