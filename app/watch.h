/* Notices when the files of an effect change on disk. */
#ifndef APP_WATCH_H
#define APP_WATCH_H

#include "common.h"

#include <mote/io.h>

/* It starts as zeros. */
typedef struct watch {
    struct watched_file *files;
    double next_look; /* by clock_seconds */
    bool unsettled;   /* something had changed at the latest look */
} watch;

/* A load through this adds each of its files to the watch, even those that are missing. */
mote_load_def watch_load_def(watch *files);
void watch_clear(watch *files);

/* Whether `path` leads to one of the files, by whatever way. */
bool watch_holds(const watch *files, const char *path);

/* True once after a change, when the files have stopped changing. Cheap enough to call every frame. */
bool watch_changed(watch *files);

#endif
