/* The readers. Each adds to the job's emitters, and may cut up the text. */
#ifndef APP_IMPORT_FORMATS_H
#define APP_IMPORT_FORMATS_H

#include "import/job.h"

bool read_ogre(job *work, char *text);
bool read_designer(job *work, char *text); /* Cocos2d's .plist and Starling's .pex */
bool read_gdx(job *work, char *text);

#endif
