/* An emitter's definition, with everything that can be computed before it plays. */
#ifndef MOTE_EFFECT_COMPILED_EMITTER_H
#define MOTE_EFFECT_COMPILED_EMITTER_H

#include "effect/curve.h"
#include "format/fast_paths.h"
#include "format/validate.h"

/* From `t` until the next segment's, a curve is value + slope * (life - t). */
typedef struct mote_segment {
    float t, value, slope;
} mote_segment;

/* One channel of a curve, as linear segments. With no segments it is 1 everywhere. */
typedef struct mote_ramp {
    const mote_segment *segments;
    size_t count;
    float end; /* the value is constant past this t */
} mote_ramp;

typedef struct mote_compiled_collider {
    mote_collider collider; /* with its normal and rotation normalised */
    mote_axis up;
    float top; /* a height field's highest point, above its position */
} mote_compiled_collider;

/* `collider` is valid. Its heights are not copied. */
mote_compiled_collider mote_compile_collider(const mote_collider *collider, mote_axis up);

typedef struct mote_timed_burst {
    mote_ticks time;
    uint32_t count;
} mote_timed_burst;

/* The triangles that particles are born on. */
typedef struct mote_spawn_mesh {
    const mote_vec3 *vertices;
    const mote_triangle *triangles;
    const float *cdf; /* the fraction of the area up to the end of each triangle */
    size_t vertex_count, triangle_count;
} mote_spawn_mesh;

/* Fills `cdf`, and points the mesh at it. False if the mesh has no area. */
bool mote_spawn_mesh_measure(mote_spawn_mesh *mesh, float *cdf);

typedef struct mote_compiled_emitter {
    mote_emitter_def def; /* its curves over life, bursts and colliders dangle: use the copies below */

    const mote_timed_burst *bursts; /* with repeats expanded, in order of time */
    size_t burst_count;
    uint64_t burst_total;
    mote_ticks duration, delay, prewarm;
    mote_rate_integral rate_integral;
    bool loops;
    bool manual; /* it spawns only when the game adds particles */

    double max_lifetime; /* seconds, at the peak of `lifetime_over_time`; may be MOTE_FOREVER */
    /* After a long pause, spawns older than this are skipped: they and their offspring would have died. */
    mote_ticks look_back;
    mote_ticks longest_life; /* the same, without offspring and trails */
    bool exact_births;       /* older spawns are made too: `look_back` is a guess, or they lead to events */
    bool long_lived;         /* its particles may live for minutes */
    size_t expected_count;   /* alive at once, as a guess for the first allocation */

    mote_vec3 cone_axes[3]; /* two perpendicular to the cone's direction, then the direction */
    mote_vec3 shape_axes[3];
    mote_vec3 reshaped_axes[3]; /* where the shape's scale and rotation take X, Y and Z */
    bool reshaped;
    mote_spawn_mesh mesh;
    float cone_depth; /* 1 - cos(spread) */

    mote_ramp size_ramp, side_ramps[3], color_ramps[4], speed_ramp;
    const mote_ramp *force_ramps, *falloff_ramps;
    bool integrated; /* forces or collisions rule out the closed form */
    const mote_compiled_collider *colliders;
    mote_ramp trail_width_ramp, trail_color_ramps[4];
    mote_ticks trail_interval; /* between the positions that a trail records; 0 with no trail */

    /* The index of each sub-emitter's target, relative to this emitter, so that it holds in a parent effect. */
    int targets[MOTE_MAX_SUB_EMITTERS];
    /* The emitters that trigger it `along` their paths are among these, which are relative too. */
    int first_source, source_count;
    uint32_t triggers;    /* a bit for each mote_trigger that a sub-emitter, an event or a trail depends on */
    int generation;       /* the length of the longest chain of sub-emitters that leads to it */
    bool leads_to_events; /* it, or a sub-emitter's target, reports events */
    bool falls_from_sky;  /* it is weather, which the level's roofs keep out */
    mote_vec3 wrap_size;  /* of the smallest box that it or a parent wraps in; infinite for none */
    bool always_updates;  /* it needs updates even when it is empty and no spawn is due */
    bool updates_alive;   /* its particles need updates between their births and their deaths */
    unsigned fast_paths;  /* FAST_ bits: those that its definition allows */
    const char *swarm_obstacle; /* why FAST_SWARM is not among them, as a clause for the user; else NULL */

    mote_axis up;
    bool has_transform; /* its particles have a space, a depth and an orientation: see kernel/transforms.inl */
    bool attached, follows; /* as emitter_is_attached and emitter_follows_parent, for a sub-emitter's target */
    bool has_followers;     /* some target of its sub-emitters follows */
    bool keeps_steps;       /* it is integrated, and a follower needs to know where it was within an update */
    bool slows_axis_spin;   /* as emitter_slows_axis_spin */
    bool mirrored;          /* it is another's mirror image */
    bool serves_game;       /* it lists lights, or the game's own meshes */
    bool morphs;            /* its mesh does */
    unsigned animated;      /* a bit for each mote_animation_type that it has */
    int parent;             /* if it follows: the index of its parent emitter, relative to its own */
    const mote_ramp *animation_ramps;
    mote_ramp palette_ramps[4];
    mote_ramp morph_ramp; /* from the life to the progress of a keyed ring's morph, in its first variant */
    uint32_t ring_variants;
    float variant_step;     /* the progress from one variant to the next */
    mote_quat tilt;         /* its orientation's `angles` */
    mote_vec3 spin_axes[3]; /* as `cone_axes` and `cone_depth`, for its orientation's axis */
    float spin_cap_depth;
    const struct mote_compiled_emitter *mirror_image;
} mote_compiled_emitter;

/* A sweep's particles outlast their lifetime by this, so that the end of its strip can move smoothly. */
#define SWEEP_LINGER 0.125 /* seconds */

/* `def` is valid. Its arrays are copied into `arena`. */
bool mote_emitter_compile(mote_compiled_emitter *emitter, const mote_emitter_def *def, mote_axis up,
                          mote_arena *arena, mote_error *error);

/* Resolves the sub-emitters among an effect's own emitters, whose links are valid. */
void mote_emitters_link(mote_compiled_emitter *emitters, size_t count);

/* Derives again all that depends on the callbacks, for linked emitters whose callbacks have changed. */
void mote_emitters_relink(mote_compiled_emitter *emitters, size_t count);

/* Fills `image` from an emitter that is complete (mirror.c). */
bool mote_emitter_mirror(mote_compiled_emitter *image, const mote_compiled_emitter *emitter, mote_arena *arena,
                         mote_error *error);

/* Sets `fast_paths` and `swarm_obstacle` of a linked emitter, whose definition's arrays must still exist.
 * `keys` is the emitter's table, mote_format_emitter. */
bool mote_find_fast_paths(mote_compiled_emitter *emitter, const mote_object *keys, mote_arena *arena,
                          mote_error *error);

/* Updates those two for an emitter that has since been given callbacks. */
void mote_rule_out_for_callbacks(mote_compiled_emitter *emitter);

static inline mote_trigger cue_trigger(const mote_particle_cue *cue)
{
    return cue->on == MOTE_CUE_ON_BIRTH       ? MOTE_TRIGGER_BIRTH
           : cue->on == MOTE_CUE_ON_COLLISION ? MOTE_TRIGGER_COLLISION
                                              : MOTE_TRIGGER_DEATH;
}

/* Its length is twice the triangle's area. */
static inline mote_vec3 triangle_normal(const mote_spawn_mesh *mesh, size_t triangle)
{
    mote_triangle corners = mesh->triangles[triangle];
    mote_vec3 first = mesh->vertices[corners.a];
    return vec_cross(vec_sub(mesh->vertices[corners.b], first), vec_sub(mesh->vertices[corners.c], first));
}

static inline bool shape_is_arc(const mote_shape *shape)
{
    return shape->arc[0] != 0 || shape->arc[1] != 0;
}

/* Whether each birth has a rotation that the shape gives it. */
static inline bool shape_has_angles(mote_shape_type type)
{
    return type == MOTE_SHAPE_POLAR || type == MOTE_SHAPE_POINTS;
}

static inline bool has_own_acceleration(const mote_velocity *velocity)
{
    return !vec_is_zero(velocity->acceleration) || !vec_is_zero(velocity->acceleration_variance);
}

static inline bool emitter_has_trigger(const mote_compiled_emitter *emitter, mote_trigger trigger)
{
    return emitter->triggers >> trigger & 1;
}

static inline bool emitter_animates(const mote_compiled_emitter *emitter, mote_animation_type type)
{
    return emitter->animated >> type & 1;
}

static inline bool emitter_sweeps(const mote_compiled_emitter *emitter)
{
    return emitter->def.look.facing == MOTE_FACING_SWEEP;
}

/* Whether its particles are placed from more of their parents than a position. */
static inline bool emitter_takes_parent_pose(const mote_compiled_emitter *emitter)
{
    return emitter->has_transform || emitter->follows || emitter->def.inherit.position == MOTE_INHERIT_NEVER ||
           emitter->def.inherit.color != MOTE_INHERIT_NEVER;
}

/* Whether particles die or respawn when they leave the bounds. */
static inline bool emitter_ends_at_bounds(const mote_compiled_emitter *emitter)
{
    return emitter->def.bounds.outside == MOTE_OUTSIDE_KILL ||
           emitter->def.bounds.outside == MOTE_OUTSIDE_RESPAWN;
}

static inline bool emitter_steps(const mote_compiled_emitter *emitter)
{
    return emitter->integrated || emitter->def.update;
}

#endif
