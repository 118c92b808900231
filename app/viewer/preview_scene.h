/* One effect, playing in a world of its own, always in full detail. */
#ifndef APP_VIEWER_PREVIEW_SCENE_H
#define APP_VIEWER_PREVIEW_SCENE_H

#include "cli/command_line.h"
#include "cli/input_files.h"
#include "scene/layout.h"

typedef struct preview_scene {
    const arguments *args;
    input_files inputs; /* filled by preview_scene_open */
    mote_effect *effect;
    mote_preview preview;
    mote_world *world; /* uses the file's up axis, so coordinates are not converted */
    mote_instance instance;
    double time;         /* seconds since the effect last started */
    scene_layout layout; /* bare, until preview_scene_add_scenery */
} preview_scene;

/* Loads the command line's effect through `load`, and plays it. The preview's camera, if any, becomes the
 * world's viewer. On failure `out` is left empty. */
bool preview_scene_load(preview_scene *out, const arguments *args, mote_load_def load, mote_error *error);

/* Loads from disk, records the input files, and reports a failure. */
bool preview_scene_open(preview_scene *out, const arguments *args);

/* Opens the scene, and advances it to --time in steps of 1 / --fps. */
status preview_scene_open_at_time(preview_scene *out, const arguments *args);

/* Opens it with the preview's scenery. For a still, it advances to --time, or else to the preview's time, or
 * to a third of the way through an effect that is over by then. */
status preview_scene_open_in_scenery(preview_scene *out, const arguments *args, bool is_still);

void preview_scene_close(preview_scene *old);

/* Restarts the effect with the preview's scenery, figure, bloom and motion. After a failure, which it reports,
 * the scene is closed. */
bool preview_scene_add_scenery(preview_scene *scene);

/* The functions below report their failures. */
bool preview_scene_restart(preview_scene *scene);
bool preview_scene_advance(preview_scene *scene, double seconds);

/* Advances from time 0, in steps of 1 / --fps. */
bool preview_scene_step_to(preview_scene *scene, double time);

/* Restarts the effect if it has ended, and then advances. */
bool preview_scene_advance_looping(preview_scene *scene, double seconds);

/* Advances in updates short enough that no fixed step is skipped. */
bool preview_scene_advance_in_steps(preview_scene *scene, double seconds);

/* Jumps to any time, earlier or later, even if the effect has ended. */
bool preview_scene_seek(preview_scene *scene, double time);

/* Sets the world's viewer: the camera around which weather falls. */
bool preview_scene_set_viewer(preview_scene *scene, const mote_camera *camera);

/* Sets `end` to the time at which the effect ends, or to 0 if it is endless: still playing after 20 s. Leaves
 * the scene at time 0. */
bool preview_scene_find_end(preview_scene *scene, double *end);

#endif
