/* Effekseer's F-curves. Its editor samples their Bézier keys at a fixed step, and its runtime joins the samples
 * with straight lines. */
#ifndef MOTE_IMPORT_EFFEKSEER_FCURVE_H
#define MOTE_IMPORT_EFFEKSEER_FCURVE_H

#include "import/effekseer/element.h"

/* What lies before the first key, or after the last. */
typedef enum efk_edge { EFK_EDGE_CONSTANT, EFK_EDGE_LOOP, EFK_EDGE_REVERSED_LOOP } efk_edge;

typedef struct efk_fcurve {
    const struct efk_fcurve_key *keys; /* in order of time */
    size_t count;
    bool in_percent; /* times are hundredths of the particle's life, and not frames */
    double first, length, step;
    efk_edge before, after;
    mote_range offset; /* each particle adds a random value from this */
    double default_value;
} efk_fcurve;

/* `from` is the element that holds Keys, and may be NULL. `channel` is a name such as "X", "S" or "R". A curve
 * with no keys is `default_value` everywhere. */
efk_fcurve mote_efk_read_fcurve(importer *imp, const element *from, const char *channel, double default_value);

/* The value without its offset. `age` and `life` are in frames. */
double mote_efk_fcurve_at(const efk_fcurve *fcurve, double age, double life);

#endif
