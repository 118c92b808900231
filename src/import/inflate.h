/* Unpacks zlib and gzip data within a limit. */
#ifndef MOTE_IMPORT_INFLATE_H
#define MOTE_IMPORT_INFLATE_H

#include "import/importer.h"

/* Charges the unpacked size to `budget` before it allocates. False if the data is damaged or cut short; only a
 * limit or a lack of memory fails the import. */
bool mote_inflate(importer *imp, bytes compressed, mote_budget *budget, bytes *plain);

#endif
