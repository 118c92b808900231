/* An effect file, playing alone in a world of its own. */
#ifndef APP_STAGE_H
#define APP_STAGE_H

#include "command_line.h"

#include <mote/io.h>

typedef struct stage {
    mote_effect *effect;
    mote_preview preview;
    mote_world *world; /* has the file's axis up, so that numbers come out as they went in */
    mote_instance instance;
    uint32_t seed;
    double time; /* since the latest start */
} stage;

/* Loads the request's file through `load` and plays it. On failure `made` is left empty. */
bool stage_load(stage *made, const request *asked, mote_load_def load, mote_error *error);

/* The same from disk, reporting a failure. */
bool stage_open(stage *made, const request *asked);

/* Opens the stage and takes it to the request's time, in the request's steps. */
status stage_open_at_time(stage *made, const request *asked);

void stage_close(stage *old);

/* These report their failures. */
bool stage_restart(stage *playing);
bool stage_advance(stage *playing, double seconds);

/* Advances, first starting again if the effect has ended. */
bool stage_advance_looping(stage *playing, double seconds);

#endif
