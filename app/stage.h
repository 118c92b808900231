/* An effect file, playing alone in a world of its own, always in full detail. */
#ifndef APP_STAGE_H
#define APP_STAGE_H

#include "command_line.h"

#include <mote/io.h>

typedef struct stage {
    const request *asked;
    mote_effect *effect;
    mote_preview preview;
    mote_world *world; /* has the file's axis up, so that numbers come out as they went in */
    mote_instance instance;
    double time; /* since the latest start */
} stage;

/* Loads the request's effect through `load` and plays it, with weather around the preview's eye if it has one.
 * On failure `made` is left empty. */
bool stage_load(stage *made, const request *asked, mote_load_def load, mote_error *error);

/* The same from disk, reporting a failure. */
bool stage_open(stage *made, const request *asked);

/* Opens the stage and takes it to the request's time, in the request's steps. */
status stage_open_at_time(stage *made, const request *asked);

void stage_close(stage *old);

/* The rest report their failures. */
bool stage_restart(stage *playing);
bool stage_advance(stage *playing, double seconds);

/* Advances, first starting again if the effect has ended. */
bool stage_advance_looping(stage *playing, double seconds);

/* Advances in as many updates as it takes to miss no fixed step. */
bool stage_play_on(stage *playing, double seconds);

/* Goes to any moment, earlier or later, even if the effect has ended. */
bool stage_seek(stage *playing, double time);

/* Weather falls around this camera from now on. */
bool stage_set_viewer(stage *playing, const mote_camera *camera);

/* Finds when the effect ends, or 0 for a lasting one: one that still plays after 20 s. It leaves the stage at
 * its start. */
bool stage_find_end(stage *playing, double *end);

#endif
