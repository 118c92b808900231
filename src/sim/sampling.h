/* Reading a stream's particles as they are now, without changing them. */
#ifndef MOTE_SIM_SAMPLING_H
#define MOTE_SIM_SAMPLING_H

#include "sim/sim.h"

/* For positions relative to the pool's origin. The result may point to `box`, which this fills. */
mote_motion mote_stream_motion(const mote_stream *stream, const mote_transform *transform, mote_ticks now,
                               mote_box *box);

/* The arguments with which the kernels show a stream as it is now. It points into itself, so it is never
 * copied. */
typedef struct mote_sampler {
    const mote_playing *playing;
    const mote_stream *stream;
    mote_motion motion; /* for `move`; set `with_velocity` as needed */
    float size_scale;   /* for `size` */
    const float *tint;  /* for `tint` and `paint` */
    mote_box box;
    mote_frame frame;
} mote_sampler;

/* Positions will be relative to `origin`. `eye` is for weather that follows the camera, and may be NULL. */
void mote_sampler_open(mote_sampler *sampler, const mote_playing *playing, const mote_stream *stream,
                       mote_dvec3 origin, const mote_dvec3 *eye);

/* A direction from the pool's columns, in the world's axes. */
static inline mote_vec3 sampler_turn(const mote_sampler *sampler, mote_vec3 direction)
{
    return sampler->motion.frame ? quat_rotate(sampler->frame.rotation, direction) : direction;
}

/* Whether any of its quads may be other than square. */
static inline bool stream_is_oblong(const mote_stream *stream)
{
    return stream->pool.oblong || stream->emitter->side_ramps[0].count || stream->emitter->side_ramps[1].count;
}

static inline bool pivot_is_centred(mote_vec2 pivot)
{
    return pivot.x == 0.5f && pivot.y == 0.5f;
}

/* Whether a position and a size describe each of its quads. */
static inline bool stream_is_sprites(const mote_stream *stream)
{
    const mote_emitter_def *def = &stream->emitter->def;
    return def->look.facing == MOTE_FACING_CAMERA && !stream_is_oblong(stream) && pivot_is_centred(def->pivot);
}

/* In degrees, for the particle at `i` of a block that `move` has run on. */
static inline float sample_rotation(mote_rows rows, const mote_sample *sample, size_t i)
{
    return cell_at(rows.columns, COLUMN_ROTATION, rows.first + i).number +
           cell_at(rows.columns, COLUMN_SPIN, rows.first + i).number * sample->elapsed[i];
}

/* A number of the particle's own that lasts for its life, for choices such as a random frame. */
uint32_t mote_stream_seed(const mote_stream *stream, size_t row);

typedef struct mote_trail_point {
    mote_vec3 position;
    float share; /* how long ago the particle was there, over the trail's time: 0 at the particle, at most 1 */
} mote_trail_point;

/* The trail of the particle at `i` of a block that `move` has run on, from the particle backward. It moves
 * smoothly at both ends. Returns how many points it has: at least 1. */
size_t mote_sampler_trail(const mote_sampler *sampler, mote_rows rows, const mote_sample *sample, size_t i,
                          mote_trail_point points[MOTE_MAX_TRAIL_SEGMENTS + 2]);

static inline mote_vec3 sample_vector(const float arrays[3][BLOCK], size_t i)
{
    return (mote_vec3){arrays[0][i], arrays[1][i], arrays[2][i]};
}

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

/* Calls `visit` for the first `limit` of the living, oldest first. */
void mote_stream_visit(const mote_kernels *kernels, const mote_playing *playing, const mote_stream *stream,
                       size_t limit, mote_particle_visitor *visit, void *context);

#endif
