/* The inputs and outputs of the kernels in quads.inl. */
#ifndef MOTE_KERNEL_QUADS_H
#define MOTE_KERNEL_QUADS_H

#include "billboard/facing.h"
#include "billboard/pose.h"
#include "kernel/kernels.h"

/* What a material reads of each particle, as in a mote_record. */
struct mote_details {
    float age[BLOCK], value[BLOCK];
    uint32_t lives[BLOCK]; /* `life` and `tail_life` */
    uint32_t seed[BLOCK];
};

/* What quad and mesh records need beyond a mote_sample. */
struct mote_shapes {
    _Alignas(CACHE_LINE) uint32_t pose[2][BLOCK]; /* the two words of a mote_pose */
    float right[3][BLOCK], up[3][BLOCK], front[3][BLOCK];
    float rotation[4][BLOCK];
    float roll[BLOCK]; /* with `has_roll`: degrees added to each particle's rotation */
    mote_details details;
    bool has_roll;
};

static inline mote_quat shapes_rotation(const mote_shapes *shapes, size_t i)
{
    return (mote_quat){shapes->rotation[0][i], shapes->rotation[1][i], shapes->rotation[2][i],
                       shapes->rotation[3][i]};
}

struct mote_orient_rule {
    const mote_compiled_emitter *emitter;
    mote_quat frame;    /* from the pool's axes to those of the results */
    bool ignores_space; /* `frame` replaces the rotation of each particle's space */
};

/* How each particle becomes one quad. */
struct mote_quad_rule {
    mote_vec3 right, up; /* of every quad; with `along_velocity`, the fallback for flight along the view */
    mote_vec2 pivot;
    bool along_velocity, orthographic;
    float handedness;
    mote_vec3 faced_eye, faced_forward;
    mote_vec3 eye, forward; /* for measuring depth */
    bool on_normals;        /* each quad lies on its particle's own normal, and the rest is for that */
    mote_quat normals_to_world;
    mote_vec3 vertical, level_right;
};

/* What a material reads at one joint of a strip. */
typedef struct mote_joint_details {
    float age, value, life;
    float seconds_ago; /* since the strip was laid here; for tiles by particle, the particles since */
    uint32_t seed;
} mote_joint_details;

/* The joints between strips' segments. Each array has a spare element before it and after its last group. */
struct mote_strip_builder {
    size_t count;
    float *position[3];
    float *edge[3]; /* from the strip's left to its right */
    float *width;
    float *along;    /* from 0 at the image's top to 1 at its bottom */
    float *distance; /* scratch, for the distance along a line */
    uint32_t *color;
    uint32_t *outside; /* a bit for each frustum plane that the joint's edge is outside */
    bool *starts_line;
    mote_joint_details *details;
    bool has_edges;    /* they are given, and not mitred */
    float pivot_shift; /* then: the share of its edge from a point to the middle of the strip */
};

/* Further bits of `outside`. */
enum {
    FRUSTUM_PLANES = 63,
    JOINT_NARROWED = 1 << 8, /* its mitre is narrower than the strip */
    JOINT_STARTS_LINE = 1 << 9
};

/* What all of a strip's records share. */
struct mote_segment_rule {
    const mote_view *view; /* for measuring depth */
    uint32_t style;
    mote_pose pose;
    uint32_t stride;
};

/* A shorter length counts as zero. */
#define MIN_STRIP_LENGTH 1e-12f

/* Where a segment meets its joint's edge at a cosine below this, the strip narrows, to nothing at a hairpin. */
#define SHARP_COSINE 0.35f

struct mote_strip_rule {
    mote_vec3 front; /* the direction that the strips face, or with `to_eye` the point */
    float handedness;
    bool to_eye;
};

static inline mote_vec3 joint_position(const mote_strip_builder *strip, size_t at)
{
    return (mote_vec3){strip->position[0][at], strip->position[1][at], strip->position[2][at]};
}

static inline mote_vec3 joint_edge(const mote_strip_builder *strip, size_t at)
{
    return (mote_vec3){strip->edge[0][at], strip->edge[1][at], strip->edge[2][at]};
}

static inline void set_joint_edge(const mote_strip_builder *strip, size_t at, mote_vec3 edge)
{
    for (int axis = 0; axis < 3; axis++) strip->edge[axis][at] = vec_axis(edge, axis);
}

/* Below a certain length, relative to its width or its distance from the origin, a segment's direction is
 * noise. */
FORCE_INLINE bool joint_is_distinct(mote_vec3 position, mote_vec3 previous, float width)
{
    const float least = width * 1e-3f + (fabsf(position.x) + fabsf(position.y) + fabsf(position.z)) * 1e-6f;
    const mote_vec3 step = vec_sub(position, previous);
    return vec_dot(step, step) > least * least;
}

/* A line runs from the bottom of its texture to the top. A joint that repeats the previous one is dropped,
 * and then the result is false. */
FORCE_INLINE bool strip_add_joint(mote_strip_builder *strip, bool starts_line, mote_vec3 position, float width,
                                  float along, uint32_t color)
{
    MOTE_ASSERT(starts_line || strip->count > 0);
    size_t at = strip->count;
    if (!starts_line && !strip->has_edges && !joint_is_distinct(position, joint_position(strip, at - 1), width))
        return false;
    for (int axis = 0; axis < 3; axis++) strip->position[axis][at] = vec_axis(position, axis);
    strip->width[at] = width;
    strip->along[at] = along;
    strip->color[at] = color;
    strip->starts_line[at] = starts_line;
    strip->count = at + 1;
    return true;
}

static inline bool columns_have_rotation(const mote_columns *columns)
{
    return !column_is_zero(columns, COLUMN_ROTATION) || !column_is_zero(columns, COLUMN_SPIN);
}

#endif
