/* An emitter's definition, with all that can be worked out before it plays. */
#ifndef MOTE_EFFECT_EMITTER_H
#define MOTE_EFFECT_EMITTER_H

#include "base/arena.h"
#include "base/maths.h"

/* From `t` until the next segment's, a curve is value + slope * (life - t). */
typedef struct mote_segment {
    float t, value, slope;
} mote_segment;

/* One channel of a curve. With no segments it is 1 everywhere. */
typedef struct mote_ramp {
    const mote_segment *segments;
    size_t count;
    float end; /* it is level past this t */
} mote_ramp;

typedef struct mote_timed_burst {
    mote_ticks time;
    uint32_t count;
} mote_timed_burst;

typedef struct mote_emitter {
    mote_emitter_def def; /* of the arrays that it pointed to, only the name is kept */

    const mote_timed_burst *bursts; /* those that happen, in order of time */
    size_t burst_count;
    uint64_t burst_total;
    mote_ticks duration;
    bool loops;
    bool manual; /* it has no births of its own */

    /* After a long pause, births further back than this are not made: they would be dead by now. */
    mote_ticks look_back;
    bool long_lived;       /* its particles may live for minutes */
    size_t expected_count; /* alive at once, as a guess for the first allocation */

    mote_vec3 cone_axes[3]; /* across, across and along */
    float cone_depth;       /* 1 - cos(spread) */

    mote_ramp size_ramp, side_ramps[2], color_ramps[4];
    bool integrated; /* forces or collisions rule out the closed form */
} mote_emitter;

/* `def` is valid. The arrays go into `arena`. */
bool mote_emitter_compile(mote_emitter *emitter, const mote_emitter_def *def, mote_arena *arena,
                          mote_error *error);

/* Its particles end or respawn when they leave its bounds. */
static inline bool emitter_is_fenced(const mote_emitter *emitter)
{
    return emitter->def.bounds.outside == MOTE_OUTSIDE_KILL ||
           emitter->def.bounds.outside == MOTE_OUTSIDE_RESPAWN;
}

static inline bool emitter_steps(const mote_emitter *emitter)
{
    return emitter->integrated || emitter->def.update;
}

#endif
