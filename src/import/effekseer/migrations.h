/* Brings a project that an older Effekseer saved to the form of version 1.80. */
#ifndef MOTE_IMPORT_EFFEKSEER_MIGRATIONS_H
#define MOTE_IMPORT_EFFEKSEER_MIGRATIONS_H

#include "import/effekseer/element.h"

/* Warns of a version that is newer than that. */
void mote_efk_migrate(importer *imp, element *project);

#endif
