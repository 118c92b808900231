/* Reading an emitter's particles as they are now, without changing them. */
#ifndef MOTE_SIM_SAMPLING_H
#define MOTE_SIM_SAMPLING_H

#include "sim/sim.h"

/* For positions relative to the pool's origin. The result may point to `box`, which this fills. */
mote_motion mote_emitter_motion(const mote_emitter_instance *emitter, const mote_transform *transform,
                                mote_ticks now, mote_box *box);

/* Adds the emitter's animations and attachment, with its target as it is now or at the end of the update. */
void mote_add_transform(mote_motion *motion, const mote_effect_instance *instance,
                        const mote_emitter_instance *emitter, bool at_end);

/* The kernels' arguments for sampling an emitter now. It points into itself, so never copy it. */
typedef struct mote_sampler {
    const mote_effect_instance *instance;
    const mote_emitter_instance *emitter;
    mote_motion motion; /* for `move`; set `with_velocity` as needed */
    float size_scale;   /* for `size` */
    const float *tint;  /* for `tint` and `pack_color` */
    mote_box box;
    mote_frame frame;
} mote_sampler;

/* Positions will be relative to `origin`. `eye` is for weather that follows the camera, and may be NULL. */
void mote_sampler_init(mote_sampler *sampler, const mote_effect_instance *instance,
                       const mote_emitter_instance *emitter, mote_dvec3 origin, const mote_dvec3 *eye);

/* Rotates a direction from the pool's space into the world's. */
static inline mote_vec3 sampler_to_world(const mote_sampler *sampler, mote_vec3 direction)
{
    return sampler->motion.frame ? quat_rotate(sampler->frame.rotation, direction) : direction;
}

static inline mote_quat sampler_rotation(const mote_sampler *sampler)
{
    return sampler->motion.frame ? sampler->frame.rotation : (mote_quat){0, 0, 0, 1};
}

/* From the pool's space to that of the samples. */
static inline mote_vec3 sampler_point(const mote_sampler *sampler, mote_vec3 point)
{
    return sampler->motion.frame ? frame_point(&sampler->frame, point) : vec_add(point, sampler->motion.offset);
}

/* Whether any quad may be other than square. */
static inline bool emitter_is_oblong(const mote_emitter_instance *emitter)
{
    const mote_compiled_emitter *compiled = emitter->compiled;
    return emitter->pool.has_height || compiled->side_ramps[0].count || compiled->side_ramps[1].count ||
           (compiled->has_transform &&
            (emitter_animates(compiled, MOTE_ANIMATE_SCALE) || compiled->def.inherit.scale));
}

static inline bool pivot_is_centred(mote_vec2 pivot)
{
    return pivot.x == 0.5f && pivot.y == 0.5f;
}

/* Whether a position and a size describe each quad. */
static inline bool emitter_is_sprites(const mote_emitter_instance *emitter)
{
    const mote_emitter_def *def = &emitter->compiled->def;
    return def->look.facing == MOTE_FACING_CAMERA && !def->look.face_eye && !emitter_is_oblong(emitter) &&
           pivot_is_centred(def->pivot);
}

/* In degrees, for the particle at `i` of a block that `move` has run on. */
static inline float sample_rotation(mote_rows rows, const mote_sample *sample, size_t i)
{
    return value_at(rows.columns, COLUMN_ROTATION, rows.first + i).number +
           value_at(rows.columns, COLUMN_SPIN, rows.first + i).number * sample->elapsed[i];
}

/* A particle's seed, constant over its life, for choices such as a random frame. */
uint32_t mote_emitter_seed(const mote_emitter_instance *emitter, size_t row);

/* A copy of one particle, for the kernels to run on. It points into itself. */
typedef struct mote_single_row {
    mote_columns columns;
    mote_scalar anchors[GROUP], ids[GROUP];
} mote_single_row;

mote_rows mote_isolate_row(mote_single_row *one, const mote_pool *pool, size_t row);

mote_rows mote_make_single_row(mote_single_row *one, const mote_scalar values[COLUMN_COUNT]);

/* Element `i` of three arrays. A macro, since C17 does not convert a pointer to arrays into one to const. */
#define sample_vector(arrays, i) ((mote_vec3){(arrays)[0][i], (arrays)[1][i], (arrays)[2][i]})

/* The velocity, or the last one that was not zero. */
static inline mote_vec3 sample_heading(const mote_motion *motion, mote_rows rows, const mote_sample *sample,
                                       size_t i)
{
    mote_vec3 heading = sample_vector(sample->velocity, i);
    if (!vec_is_zero(heading)) return heading;
    heading = vec_at(rows.columns, COLUMN_VX, rows.first + i);
    if (vec_is_zero(heading)) heading = vec_at(rows.columns, COLUMN_HEADING_X, rows.first + i);
    return motion->frame ? quat_rotate(motion->frame->rotation, heading) : heading;
}

typedef void mote_particle_visitor(const mote_particle *particle, void *context);

/* Calls `visit` for the first `limit` live particles, oldest first. */
void mote_emitter_visit(const mote_kernels *kernels, const mote_effect_instance *instance,
                        const mote_emitter_instance *emitter, size_t limit, mote_particle_visitor *visit,
                        void *context);

/* Decides whether the pool is simple sprites, and fills its `simple` cache. */
void mote_plan_simple_sprites(mote_emitter_instance *emitter);

/* That decision alone. */
bool mote_would_be_simple(const mote_emitter_instance *emitter);

/* Wraps `point` into the box. False if it was already inside. */
static inline bool wrap_point(const mote_box *box, mote_vec3 *point)
{
    const mote_vec3 offset = vec_sub(*point, box->origin);
    bool wrapped = false;
    for (int i = 0; i < 3; i++) {
        const float along = vec_dot(offset, box->axes[i]), side = box->high[i] - box->low[i];
        if ((along >= box->low[i] && along <= box->high[i]) || !(side > 1e-9f)) continue;
        *point = vec_mul_add(*point, box->axes[i], -side * floorf((along - box->low[i]) / side));
        wrapped = true;
    }
    return wrapped;
}

#endif
