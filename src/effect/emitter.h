/* An emitter's definition, with all that can be worked out before it plays. */
#ifndef MOTE_EFFECT_EMITTER_H
#define MOTE_EFFECT_EMITTER_H

#include "effect/pacing.h"
#include "effect/solid.h"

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
    mote_emitter_def def; /* its curves, bursts and colliders dangle, and are replaced below */

    const mote_timed_burst *bursts; /* those that happen, in order of time */
    size_t burst_count;
    uint64_t burst_total;
    mote_ticks duration, delay, prewarm;
    mote_pacing pacing;
    bool loops;
    bool manual; /* nothing but the game makes it give birth */

    /* After a long pause, births further back than this are not made: they and their offspring would be dead.
     */
    mote_ticks look_back;
    mote_ticks longest_life; /* the same, without the offspring */
    bool long_lived;         /* its particles may live for minutes */
    size_t expected_count;   /* alive at once, as a guess for the first allocation */

    mote_vec3 cone_axes[3]; /* across, across and along */
    mote_vec3 shape_axes[3];
    mote_vec3 reshaped_axes[3]; /* where the shape's scale and rotation take X, Y and Z */
    bool reshaped;
    const float *mesh_shares; /* of the area, up to the end of each triangle */
    float cone_depth;         /* 1 - cos(spread) */

    mote_ramp size_ramp, side_ramps[2], color_ramps[4], speed_ramp;
    const mote_ramp *force_ramps;
    bool integrated; /* forces or collisions rule out the closed form */
    const mote_solid *solids;
    mote_ticks trail_interval; /* between the places that a trail remembers; 0 with no trail */

    /* How many emitters further on each sub-emitter's target is, which holds in any parent effect too. */
    int targets[MOTE_MAX_SUB_EMITTERS];
    uint32_t triggers; /* a bit for each mote_trigger that a sub-emitter or an event depends on */
    int generation;    /* the longest chain of sub-emitters that leads to it */
    bool restless;     /* an update has work for it even when no birth and no end is due */
} mote_emitter;

/* `def` is valid. The arrays go into `arena`. */
bool mote_emitter_compile(mote_emitter *emitter, const mote_emitter_def *def, mote_axis up, mote_arena *arena,
                          mote_error *error);

/* Resolves the sub-emitters among an effect's own emitters, whose links are valid. */
void mote_emitters_link(mote_emitter *emitters, size_t count);

/* Twice as long as the triangle's area. */
static inline mote_vec3 triangle_normal(const mote_shape *mesh, size_t triangle)
{
    mote_triangle corners = mesh->triangles[triangle];
    mote_vec3 first = mesh->vertices[corners.a];
    return vec_cross(vec_sub(mesh->vertices[corners.b], first), vec_sub(mesh->vertices[corners.c], first));
}

static inline bool shape_is_arc(const mote_shape *shape)
{
    return shape->arc[0] != 0 || shape->arc[1] != 0;
}

static inline bool emitter_tells(const mote_emitter *emitter, mote_trigger trigger)
{
    return emitter->triggers >> trigger & 1;
}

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
