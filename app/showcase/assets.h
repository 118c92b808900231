/* The showcase's effect files, which the build compiles into the command. */
#ifndef APP_SHOWCASE_ASSETS_H
#define APP_SHOWCASE_ASSETS_H

#include <mote/mote.h>

/* NULL after a report. */
mote_effect *asset_effect(const char *name);

#endif
