/* A common idiom in Effekseer is an unseen node whose particles each make one child, at once. One emitter can
 * often do the work of both, without the parents' pool, their spawn requests and their attachment. */
#ifndef MOTE_IMPORT_EFFEKSEER_FOLDING_H
#define MOTE_IMPORT_EFFEKSEER_FOLDING_H

#include "import/effect_json.h"

/* Folds each such parent into its child, if the child's particles then have the same distribution however the
 * instance moves. Call it when the emitters are complete, and in the order of the tree. */
void mote_efk_fold_parents(importer *imp);

#endif
