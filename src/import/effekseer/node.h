/* The conversion of one node of Effekseer's tree into an emitter. */
#ifndef MOTE_IMPORT_EFFEKSEER_NODE_H
#define MOTE_IMPORT_EFFEKSEER_NODE_H

#include "import/effekseer/element.h"

typedef struct efk_node {
    importer *imp;
    const element *project;
    const element *xml;      /* the Node element */
    struct efk_node *parent; /* NULL for a child of the root */
    json_t *emitter;
    mote_range life; /* in frames */
    double unit;     /* metres for each of Effekseer's units */
} efk_node;

/* Adds the look and the colour, once the emitter has its timing and its motion. */
void mote_efk_convert_look(efk_node *node);

#endif
