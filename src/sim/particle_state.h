/* One particle at any instant of the current update. For one that follows a parent, that means finding the
 * parent at that instant too, even if it has since died. */
#ifndef MOTE_SIM_PARTICLE_STATE_H
#define MOTE_SIM_PARTICLE_STATE_H

#include "sim/sampling.h"

/* Samples a particle into `sim->sample`: its position and velocity in the pool's space, and with
 * `with_look` its size and colour. Returns its index there. */
size_t mote_sample_row(const mote_step_context *ctx, size_t row, mote_ticks time, bool with_look);

/* What a particle hands down to its children. */
typedef struct mote_parent_pose {
    mote_vec3 position;
    mote_quat rotation;
    mote_vec3 scale; /* along the effect's axes */
    uint32_t color;  /* packed */
    mote_vec3 velocity;
    bool has_axes; /* false: it has no rotation and a scale of 1, in any space */
} mote_parent_pose;

/* The emitter's scales from its bindings and its colour parameter, which children inherit. The instance's own
 * reach them anyway. */
void mote_find_own_scales(const mote_effect_instance *instance, const mote_emitter_instance *emitter,
                          float scales[PROPERTY_COUNT]);

/* The parts of a pose, beyond its position, that a child needs. The others are not worked out. */
enum { POSE_VELOCITY = 1, POSE_AXES = 2 /* the rotation and the scale */, POSE_COLOR = 4 };

static inline unsigned pose_needs_at_birth(const mote_compiled_emitter *child)
{
    const mote_inherit *inherit = &child->def.inherit;
    return (child->def.velocity.inherit != 0 ? POSE_VELOCITY : 0u) |
           (inherit->rotation || inherit->scale ? POSE_AXES : 0u) | (inherit->color ? POSE_COLOR : 0u);
}

static inline unsigned pose_needs_always(const mote_compiled_emitter *child)
{
    const mote_inherit *inherit = &child->def.inherit;
    return (inherit->position == MOTE_INHERIT_ALWAYS ? POSE_VELOCITY : 0u) |
           (inherit->rotation == MOTE_INHERIT_ALWAYS || inherit->scale == MOTE_INHERIT_ALWAYS ? POSE_AXES
                                                                                              : 0u) |
           (inherit->color == MOTE_INHERIT_ALWAYS ? POSE_COLOR : 0u);
}

/* As the time to sample at: each particle's own birth. */
#define AT_BIRTH INT64_C(-1)

/* Fills `poses` for the `rows`, in their own pool's space. */
void mote_sample_poses(const mote_step_context *ctx, const mote_emitter_instance *emitter, mote_rows rows,
                       mote_ticks time, unsigned needs, mote_parent_pose *poses);

/* Takes a pose into another pool's space. */
void mote_transform_pose(mote_parent_pose *pose, const mote_frame *frame);

/* The pose of the particle at `row`, in its own pool's space. */
mote_parent_pose mote_pose_of_row(const mote_step_context *ctx, size_t row, mote_ticks time, unsigned needs);

/* Writes what the emitter inherits always into `row` of `columns`, as arrays or as single values. */
void mote_apply_parent_pose(const mote_compiled_emitter *emitter, const mote_parent_pose *pose,
                            mote_columns *columns, size_t row);

/* Where the parent of one of an emitter's particles is. With neither, it died before this update. */
typedef struct mote_parent_ref {
    size_t row; /* in the parent emitter's pool, or SIZE_MAX */
    const mote_ended_parent *ended;
} mote_parent_ref;

/* `parent_id` is from COLUMN_PARENT_ID. */
mote_parent_ref mote_find_parent(const mote_step_context *ctx, const mote_emitter_instance *child,
                                 uint32_t parent_id);

/* The pose of a parent that has been found, at `time` or at its death, in the space of `child`'s pool. */
mote_parent_pose mote_pose_of_parent(const mote_step_context *ctx, const mote_emitter_instance *child,
                                     mote_parent_ref parent, mote_ticks time, unsigned needs);

/* Keeps a particle that has followers, and ends at `time`, until the end of the instance's update. */
void mote_keep_ended_parent(const mote_step_context *ctx, size_t row, mote_ticks time);

/* Keeps the motion of an integrated emitter's particles in the step that ends at `now`, for as long. Their
 * followers update afterwards, and so would otherwise see only the last step. */
void mote_keep_parent_steps(const mote_step_context *ctx, mote_ticks now);

#endif
