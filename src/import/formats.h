/* The two functions that each format gives to the table in import.c. */
#ifndef MOTE_IMPORT_FORMATS_H
#define MOTE_IMPORT_FORMATS_H

#include "import/importer.h"

/* `recognize` says whether a file's contents show it to be of the format. `convert` adds the effect's emitters
 * to the importer, or fails it, and may overwrite the bytes. A text format starts with mote_import_text. */

bool mote_ogre_recognize(bytes file);
void mote_ogre_convert(importer *imp, bytes file);

bool mote_gdx_recognize(bytes file);
void mote_gdx_convert(importer *imp, bytes file);

/* Particle Designer writes both Cocos2d's .plist and Starling's .pex. */
bool mote_designer_recognize(bytes file);
void mote_designer_convert(importer *imp, bytes file);

/* Effekseer's .efkefc and .efkproj. */
bool mote_efk_recognize(bytes file);
void mote_efk_convert(importer *imp, bytes file);

#endif
