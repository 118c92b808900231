/* Fixed steps, for emitters with forces or collisions. Particles are stepped to the end of the current step,
 * and drawn part of the way there, so drawing neither lags nor shows a particle inside a wall. */
#include "sim/emitter_instance.h"

#include "sim/collision.h"
#include "sim/placement.h"
#include "sim/sampling.h"
#include "sim/workers.h"

/* Wave vectors spread over the sphere, with incommensurate lengths from 0.7 to 1.3 so that no pattern repeats.
 * Each is followed by a perpendicular unit amplitude, and by the speed of its phase. */
static const mote_wave wave_shapes[WAVES_PER_OCTAVE] = {
    {{0.00209f, 0.36675f, 0.60794f}, {0.01029f, -0.85622f, 0.51651f}, 0.90f},
    {{-0.10983f, -0.43340f, 0.69928f}, {-0.53109f, -0.68033f, -0.50507f}, -1.13f},
    {{0.55354f, 0.79561f, 0.03879f}, {0.75983f, -0.50892f, -0.40455f}, 0.77f},
    {{-0.53615f, 0.91858f, 0.11682f}, {-0.82776f, -0.43864f, -0.34987f}, -0.83f},
    {{1.03484f, 0.12986f, 0.57301f}, {0.49188f, -0.10722f, -0.86403f}, 1.21f},
    {{1.13754f, 0.06729f, -0.64620f}, {0.38835f, -0.68906f, 0.61187f}, -1.03f},
};

/* Of the kernels' fast_sine, scaled to peak at 1. */
#define SINE_MEAN_SQUARE (8.0 / 15)

static mote_vec3 cycle_axes(mote_vec3 v, int times)
{
    return times % 3 == 0 ? v : times % 3 == 1 ? (mote_vec3){v.y, v.z, v.x} : (mote_vec3){v.z, v.x, v.y};
}

/* The waves are fixed in the world, wherever the instance and the origin go. */
static void prepare_waves(const mote_step_context *ctx, const mote_force *force, uint32_t seed, double seconds,
                          mote_placed_force *placed)
{
    const bool carried = emitter_is_carried(ctx->emitter);
    const mote_dvec3 origin = carried ? (mote_dvec3){0} : ctx->emitter->pool.origin,
                     shifted = carried ? (mote_dvec3){0} : ctx->sim->environment.shifted;
    double all_octaves = (1 - 1.0 / (1 << 2 * force->octaves)) * 4 / 3;
    float amplitude = placed->strength / (float)sqrt(WAVES_PER_OCTAVE * SINE_MEAN_SQUARE * all_octaves);
    placed->wave_count = force->octaves * WAVES_PER_OCTAVE;
    for (int octave = 0; octave < force->octaves; octave++) {
        const float frequency = (float)(1 << octave), own_amplitude = amplitude / frequency;
        const float per_metre = frequency / (2 * force->size * ctx->to->scale);
        for (int k = 0, i = octave * WAVES_PER_OCTAVE; k < WAVES_PER_OCTAVE; k++, i++) {
            const mote_wave *shape = &wave_shapes[k];
            const mote_vec3 wave_vector = vec_scale(cycle_axes(shape->wave_vector, octave), per_metre);
            double phase = hash_pair(seed, (uint32_t)i) * 0x1p-32 + seconds * force->change * shape->phase +
                           wave_vector.x * (origin.x + shifted.x) + wave_vector.y * (origin.y + shifted.y) +
                           wave_vector.z * (origin.z + shifted.z);
            placed->waves[i] =
                (mote_wave){wave_vector, vec_scale(cycle_axes(shape->amplitude, octave), own_amplitude),
                            (float)(phase - floor(phase))};
        }
    }
}

static void prepare_forces(const mote_step_context *ctx, mote_ticks until, mote_stepper *stepper)
{
    const mote_emitter_instance *emitter = ctx->emitter;
    const mote_emitter_def *def = &emitter->compiled->def;
    mote_frame frame = step_scene_frame(ctx);
    float scale = emitter->scales[MOTE_PROPERTY_FORCES];
    stepper->force_count = def->force_count;
    for (size_t i = 0; i < def->force_count; i++) {
        const mote_force *force = &def->forces[i];
        mote_placed_force *placed = &stepper->forces[i];
        placed->type = force->type;
        const bool unscaled = force->type == MOTE_FORCE_DRAG || force->type == MOTE_FORCE_VORTEX ||
                              force->type == MOTE_FORCE_VEER || force->type == MOTE_FORCE_HOMING;
        placed->strength = force->strength * scale * (unscaled ? 1 : frame.scale);
        placed->variance = force->variance * scale * (unscaled ? 1 : frame.scale);
        placed->over_life = &emitter->compiled->force_ramps[i];
        placed->falloff =
            force->falloff.count && force->radius > 0 ? &emitter->compiled->falloff_ramps[i] : NULL;
        placed->advects =
            force->advects && (force->type <= MOTE_FORCE_TANGENTIAL || force->type == MOTE_FORCE_TURBULENCE);
        placed->pull = force->pull * scale * frame.scale;
        placed->inverse_radius = force->radius > 0 ? 1 / max_float(force->radius * frame.scale, 1e-9f) : 0;
        placed->centre = force->type == MOTE_FORCE_HOMING ? mote_emitter_aim(ctx->instance, emitter, true)
                                                          : frame_point(&frame, force->position);
        placed->axis = quat_rotate(frame.rotation, force->axis);
        /* The instance's seed, so that a fire's flames, embers and smoke feel the same turbulence. */
        if (force->type == MOTE_FORCE_TURBULENCE)
            prepare_waves(ctx, force, ctx->instance->seed + (uint32_t)i, to_seconds(until), placed);
    }
}

/* Particles coast through skipped steps. One in orbit would leave it for good, so it waits instead. */
static void hold_orbits(const mote_step_context *ctx, mote_ticks until)
{
    const mote_emitter_def *def = &ctx->emitter->compiled->def;
    bool orbits = false;
    for (size_t i = 0; i < def->force_count; i++) {
        const mote_force *force = &def->forces[i];
        orbits = orbits || force->type == MOTE_FORCE_ATTRACTOR || force->type == MOTE_FORCE_HOMING ||
                 force->pull != 0 || (force->type == MOTE_FORCE_RADIAL && force->strength < 0);
    }
    const mote_pool *pool = &ctx->emitter->pool;
    const float start = pool_seconds(pool, until) - (float)to_seconds(ctx->step);
    mote_scalar *stepped = pool->columns.array[COLUMN_STEPPED];
    for (size_t row = 0; orbits && row < pool->count; row++)
        stepped[row].number = max_float(stepped[row].number, start);
}

/* Ends the life of each particle whose step has taken it within reach of the target, at the instant that it
 * did. */
static void find_arrivals(const mote_step_context *ctx, mote_rows rows, mote_ticks until)
{
    const mote_paths *paths = &ctx->sim->paths;
    const mote_vec3 target = mote_emitter_aim(ctx->instance, ctx->emitter, true);
    const float radius = ctx->emitter->compiled->def.target.radius * ctx->to->scale;
    uint16_t close[BLOCK_GROUPS] = {0};
    ctx->sim->services.kernels->flag_near(paths, rows.count, target, radius, close);
    for (size_t group = 0; group * GROUP < rows.count; group++) close[group] &= paths->moved[group];
    EACH_FLAG(i, close, rows.count) {
        const mote_vec3 from = vec_sub(sample_vector(paths->from, i), target),
                        step = vec_sub(sample_vector(paths->to, i), sample_vector(paths->from, i));
        const double gap = vec_dot(from, from) - radius * radius, closing = -vec_dot(from, step),
                     square = closing * closing - vec_dot(step, step) * gap;
        if (gap > 0 && !(closing > 0 && square >= 0)) continue;
        const double fraction = gap > 0 ? gap / (closing + sqrt(square)) : 0;
        if (fraction <= 1)
            pool_shorten_life(&ctx->emitter->pool, rows.first + i,
                              (mote_end_time){ticks_before(until, paths->seconds[i] * (1 - fraction)), false});
    }
}

typedef struct step_job {
    const mote_stepper *stepper;
    mote_ticks until;
    size_t first; /* no earlier row has a step to take */
    bool colliders_move;
} step_job;

static void step_range(const mote_step_context *ctx, size_t first, size_t end, const void *context)
{
    const step_job *job = context;
    const mote_pool *pool = &ctx->emitter->pool;
    for (; first < end; first += BLOCK) {
        mote_rows rows = pool_rows(pool, first);
        if (first + rows.count <= job->first) continue;
        prefetch_next_block(&ctx->sim->paths.prefetch, pool, rows, STEPPED_COLUMNS);
        if (first < job->first) rows = (mote_rows){rows.columns, job->first, first + rows.count - job->first};
        if (!ctx->sim->services.kernels->step(rows, pool->alive + rows.first / GROUP, job->stepper,
                                              &ctx->sim->paths))
            continue;
        if (ctx->emitter->compiled->def.target.radius > 0) find_arrivals(ctx, rows, job->until);
        mote_resolve_contacts(ctx, rows, job->until, job->colliders_move);
    }
}

void mote_integrate(const mote_step_context *ctx, mote_ticks until)
{
    MOTE_ASSERT(ctx->emitter->compiled->integrated);
    const mote_emitter_instance *emitter = ctx->emitter;
    const mote_emitter_def *def = &emitter->compiled->def;
    mote_pool *pool = &ctx->emitter->pool;
    if (pool->live == 0) return;
    if (ctx->skips_steps) hold_orbits(ctx, until);
    /* An update that ends a step finds that only the newest particles, if any, are not there already. */
    const size_t first = ctx->sim->services.kernels->first_behind(
        pool->columns.array[COLUMN_STEPPED], pool->alive, pool->count, pool_seconds(pool, until));
    if (first >= pool->count) return;
    mote_vec3 wind = ctx->sim->environment.wind;
    const mote_transform *transform = emitter->target;
    if (emitter_is_carried(emitter))
        wind = vec_scale(quat_rotate(quat_inverse(transform->rotation), wind), 1 / transform->scale);

    mote_box box;
    mote_stepper stepper;
    stepper.until = pool_seconds(pool, until);
    pool->latest_step = max_float(pool->latest_step, stepper.until);
    stepper.step = (float)to_seconds(ctx->step);
    stepper.drag = def->drag;
    stepper.speed_limit = def->speed_limit * ctx->to->scale;
    stepper.speed_over_life = &emitter->compiled->speed_ramp;
    stepper.key = emitter->key;
    stepper.wind = vec_scale(wind, def->world_wind * def->drag);
    stepper.wrap = mote_emitter_motion(emitter, ctx->to, until, &box).wrap;
    prepare_forces(ctx, until, &stepper);
    const bool colliders_move = def->collision.response != MOTE_RESPONSE_NONE && mote_sweep_has_motion(ctx);
    parallel_rows(ctx, PARTICLES_PER_CHUNK / 4, step_range,
                  &(step_job){&stepper, until, first, colliders_move});
    if (def->collision.response == MOTE_RESPONSE_DIE || def->target.radius > 0 ||
        emitter_ends_at_bounds(emitter->compiled))
        pool->safe_until = 0;
}
