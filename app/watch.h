/* Notices when the files of an effect change on disk. */
#ifndef APP_WATCH_H
#define APP_WATCH_H

#include "common.h"

/* It starts as zeros. */
typedef struct watch {
    struct watched_file *files;
    double next_look; /* by clock_seconds */
    bool unsettled;   /* something had changed at the latest look */
} watch;

/* Fits mote_load_def's `on_file`, with the watch as its context. The file need not exist. */
void watch_add(const char *path, void *context);
void watch_clear(watch *files);

/* True once after a change, when the files have stopped changing. Cheap enough to call every frame. */
bool watch_changed(watch *files);

#endif
