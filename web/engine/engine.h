/* The editor's one effect, playing in a world of its own. src/engine/module.d.ts declares the exported calls
 * for the page. Each instance of the module has its own copy of this state. */
#ifndef ENGINE_H
#define ENGINE_H

#include "common/page.h"
#include "scene/layout.h"

#include <mote/gl.h>
#include <mote/io.h>
#include <mote/mote.h>

/* The camera that frames an effect with no eye in its preview, which sets the scenery's size. */
typedef struct framing {
    bool is_known;
    mote_vec3 eye, target;
    float fov;
} framing;

typedef struct engine_state {
    mote_effect *effect;
    mote_preview preview;
    framing framed;
    scene_layout layout;
    mote_world *world;
    mote_instance instance;
    double time;                     /* seconds since the instance started */
    bool circling;                   /* whatever the preview's motion is */
    bool timing;                     /* the profiler's zones are added up */
    char cue[MOTE_MAX_CUE_NAME + 1]; /* the latest since the last seek */
    uint64_t dropped_before;         /* the world's count when this effect last started or changed */
    mote_gl *gl;
    mote_error error; /* of the latest call that returned false or NULL */
} engine_state;

extern engine_state engine;

/* Takes over the effect. It goes on from the last one, with the particles that are alive, where it can. */
bool engine_play(mote_effect *effect, const mote_preview *preview);

/* Gives a new instance the values that the page has set. Returns whether there are any. */
bool engine_apply_parameters(void);

mote_profiler engine_profiler(void);

/* Returns `ok`, and keeps the world's error if it is false. */
bool engine_check(bool ok);

/* Hands numbers to the page, which copies them before its next call. */
#define RETURN_NUMBERS(...)                             \
    do {                                                \
        const double made[] = {__VA_ARGS__};            \
        static double kept[sizeof made / sizeof *made]; \
        return memcpy(kept, made, sizeof made);         \
    } while (0)

#endif
