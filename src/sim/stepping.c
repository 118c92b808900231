#include "sim/stepping.h"

#include "base/random.h"
#include "sim/contacts.h"
#include "sim/hands.h"
#include "sim/sampling.h"

/* Spread over the sphere, with lengths from 0.7 to 1.3 and no simple ratio between them, so that no pattern
 * repeats. Each push is square to its direction, and has length 1. The last number is how fast the phase runs.
 */
static const mote_wave wave_shapes[WAVES_AN_OCTAVE] = {
    {{0.00209f, 0.36675f, 0.60794f}, {0.01029f, -0.85622f, 0.51651f}, 0.90f},
    {{-0.10983f, -0.43340f, 0.69928f}, {-0.53109f, -0.68033f, -0.50507f}, -1.13f},
    {{0.55354f, 0.79561f, 0.03879f}, {0.75983f, -0.50892f, -0.40455f}, 0.77f},
    {{-0.53615f, 0.91858f, 0.11682f}, {-0.82776f, -0.43864f, -0.34987f}, -0.83f},
    {{1.03484f, 0.12986f, 0.57301f}, {0.49188f, -0.10722f, -0.86403f}, 1.21f},
    {{1.13754f, 0.06729f, -0.64620f}, {0.38835f, -0.68906f, 0.61187f}, -1.03f},
};

/* For a ripple whose peaks are at 1. */
#define RIPPLE_MEAN_SQUARE (8.0 / 15)

static mote_vec3 cycle_axes(mote_vec3 v, int times)
{
    return (mote_vec3){vec_axis(v, times % 3), vec_axis(v, (times + 1) % 3), vec_axis(v, (times + 2) % 3)};
}

/* The waves stand still in the world, wherever the instance and the origin go. */
static void place_waves(const mote_job *job, const mote_force *force, uint32_t seed, double seconds,
                        mote_placed_force *placed)
{
    mote_dvec3 origin = job->stream->pool.origin,
               shifted = stream_is_local(job->stream) ? (mote_dvec3){0} : job->sim->surroundings.shifted;
    double all_octaves = (1 - ldexp(1, -2 * force->octaves)) * 4 / 3;
    float push = placed->strength / (float)sqrt(WAVES_AN_OCTAVE * RIPPLE_MEAN_SQUARE * all_octaves);
    placed->wave_count = force->octaves * WAVES_AN_OCTAVE;
    for (int i = 0; i < placed->wave_count; i++) {
        int octave = i / WAVES_AN_OCTAVE;
        const mote_wave *shape = &wave_shapes[i % WAVES_AN_OCTAVE];
        float fineness = (float)(1 << octave);
        mote_vec3 across =
            vec_scale(cycle_axes(shape->across, octave), fineness / (2 * force->size * job->to->scale));
        double phase = hash_pair(seed, (uint32_t)i) * 0x1p-32 + seconds * force->change * shape->phase +
                       across.x * (origin.x + shifted.x) + across.y * (origin.y + shifted.y) +
                       across.z * (origin.z + shifted.z);
        placed->waves[i] = (mote_wave){across, vec_scale(cycle_axes(shape->push, octave), push / fineness),
                                       (float)(phase - floor(phase))};
    }
}

static void place_forces(const mote_job *job, mote_ticks until, mote_stepper *stepper)
{
    const mote_stream *stream = job->stream;
    const mote_emitter_def *def = &stream->emitter->def;
    mote_frame frame = job_scene_frame(job);
    float scale = stream->scales[MOTE_PROPERTY_FORCES];
    stepper->force_count = def->force_count;
    for (size_t i = 0; i < def->force_count; i++) {
        const mote_force *force = &def->forces[i];
        mote_placed_force *placed = &stepper->forces[i];
        placed->type = force->type;
        const bool in_degrees = force->type == MOTE_FORCE_VORTEX || force->type == MOTE_FORCE_VEER;
        placed->strength = force->strength * scale * (in_degrees ? 1 : frame.scale);
        placed->variance = force->variance * scale * (in_degrees ? 1 : frame.scale);
        placed->over_life = &stream->emitter->force_ramps[i];
        placed->pull = force->pull * scale * frame.scale;
        placed->inverse_radius = force->radius > 0 ? 1 / max_float(force->radius * frame.scale, 1e-9f) : 0;
        placed->centre = frame_point(&frame, force->position);
        placed->axis = quat_rotate(frame.rotation, force->axis);
        /* The instance's seed and not the stream's, so that a fire's flames, embers and smoke share their air.
         */
        if (force->type == MOTE_FORCE_TURBULENCE)
            place_waves(job, force, job->playing->seed + (uint32_t)i, to_seconds(until), placed);
    }
}

typedef struct one_step {
    const mote_stepper *stepper;
    mote_ticks until;
} one_step;

static void step_some(const mote_job *job, size_t first, size_t end, const void *context)
{
    const one_step *step = context;
    const mote_pool *pool = &job->stream->pool;
    const uint64_t stepped_columns = UINT64_C(077) << COLUMN_X | UINT64_C(017) << COLUMN_STEPPED;
    for (; first < end; first += BLOCK) {
        mote_rows rows = pool_rows(pool, first);
        look_ahead(&job->sim->paths.ahead, pool, rows, stepped_columns);
        if (job->sim->services.kernels->step(rows, pool->alive + first / GROUP, step->stepper,
                                             &job->sim->paths))
            mote_resolve_contacts(job, rows, step->until);
    }
}

void mote_step_stream(const mote_job *job, mote_ticks until)
{
    const mote_stream *stream = job->stream;
    const mote_emitter_def *def = &stream->emitter->def;
    mote_pool *pool = &job->stream->pool;
    if (pool->live == 0) return;
    mote_vec3 wind = job->sim->surroundings.wind;
    const mote_transform *instance = &job->playing->target;
    if (stream_is_local(stream))
        wind = vec_scale(quat_rotate(quat_inverse(instance->rotation), wind), 1 / instance->scale);

    mote_box box;
    mote_stepper stepper;
    stepper.until = pool_seconds(pool, until);
    pool->latest_step = max_float(pool->latest_step, stepper.until);
    stepper.step = (float)to_seconds(job->step);
    stepper.drag = def->drag;
    stepper.speed_limit = def->speed_limit * job->to->scale;
    stepper.speed_over_life = &stream->emitter->speed_ramp;
    stepper.key = stream->key;
    stepper.gust = vec_scale(wind, def->world_wind * def->drag);
    stepper.wrap = mote_stream_motion(stream, job->to, until, &box).wrap;
    place_forces(job, until, &stepper);
    share_rows(job, PARTICLES_A_PART / 4, step_some, &(one_step){&stepper, until});
    if (def->collision.response == MOTE_RESPONSE_DIE || emitter_is_fenced(stream->emitter))
        pool->safe_until = 0;
}
