/* The showcase's effect files and shaders, which the build compiles into the command. */
#ifndef APP_SHOWCASE_ASSETS_H
#define APP_SHOWCASE_ASSETS_H

#include <mote/mote.h>

typedef struct asset {
    const char *name, *text;
} asset;

/* Ends with an entry whose name is NULL. */
extern const asset assets[];

/* NULL if there is none of that name. */
const char *asset_text(const char *name);

/* NULL after a report. */
mote_effect *asset_effect(const char *name);

#endif
