/* Effekseer draws an effect's nodes one after another, by their priorities and then in the order of the tree.
 */
#ifndef MOTE_IMPORT_EFFEKSEER_DRAW_ORDER_H
#define MOTE_IMPORT_EFFEKSEER_DRAW_ORDER_H

#include "import/effect_json.h"

/* A look has its node's priority under this key, until the function below takes it out. */
#define EFK_PRIORITY_KEY "priority"

/* Puts the emitters in that order, and makes them a sorting group if the order can be seen. Call it once, when
 * they all have their looks and are in the order of the tree. */
void mote_efk_order_emitters(importer *imp);

#endif
