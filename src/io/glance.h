/* What can be told of an effect file without parsing it, which for a huge one takes seconds. */
#ifndef MOTE_IO_GLANCE_H
#define MOTE_IO_GLANCE_H

#include "io/json.h"
#include "io/read.h"

typedef struct mote_glance {
    size_t emitters, billboards, labels;
} mote_glance;

/* Counts those, follows each reference with a NULL `member`, and checks the chains of sub-emitters. The text
 * has been scanned. */
bool mote_glance_at(mote_bytes file, const mote_reader *reader, mote_glance *found);

#endif
