/* Prepares a block of particles for a pool: initial values, callbacks and end times. */
#include "sim/spawning.h"

#include "effect/curve.h"
#include "effect/look.h"
#include "sim/attachment.h"
#include "sim/birth_pose.h"
#include "sim/bounds_exit.h"
#include "sim/placement.h"
#include "sim/ribbon_keys.h"
#include "sim/sampling.h"

/* The columns that a rule sees are those before this one. */
enum { RULE_COLUMNS = COLUMN_SPIN + 1 };

/* Makes a column uniform if all its values are equal. */
static void try_make_uniform(mote_block *block, int column)
{
    MOTE_ASSERT(block->count > 0);
    const mote_scalar *values = block->columns.array[column];
    if (!values || memcmp(values, values + 1, (block->count - 1) * sizeof *values) != 0) return;
    block->columns.uniform[column] = values[0];
    block->columns.array[column] = NULL;
}

uint64_t mote_required_columns(const mote_compiled_emitter *compiled)
{
    const uint64_t one = 1, three = 7;
    const mote_emitter_def *def = &compiled->def;
    uint64_t columns = one << COLUMN_ID | one << COLUMN_ANCHOR | one << COLUMN_END_HIGH | one << COLUMN_END_LOW;
    if (emitter_has_trigger(compiled, MOTE_TRIGGER_ALONG)) columns |= one << COLUMN_EMITTED_AGE;
    if (compiled->follows) columns |= followed_columns(compiled);
    if (compiled->integrated)
        columns |= three << COLUMN_X | three << COLUMN_VX | three << COLUMN_CHORD_X | one << COLUMN_STEPPED;
    if (def->collision.response == MOTE_RESPONSE_NONE) return columns;
    if (def->collision.response != MOTE_RESPONSE_BOUNCE) columns |= one << COLUMN_STUCK;
    if (def->collision.response == MOTE_RESPONSE_STICK)
        columns |= one << COLUMN_ROTATION | one << COLUMN_SPIN | one << COLUMN_COLLIDER;
    if (def->look.facing == MOTE_FACING_VELOCITY) columns |= three << COLUMN_HEADING_X;
    if (def->look.facing == MOTE_FACING_SURFACE) columns |= three << COLUMN_NORMAL_X;
    return columns;
}

uint64_t mote_friction_columns(const mote_compiled_emitter *compiled, bool spins)
{
    const mote_collision *collision = &compiled->def.collision;
    const bool slows = spins && collision->response == MOTE_RESPONSE_BOUNCE && collision->friction > 0;
    return slows ? UINT64_C(1) << COLUMN_ROTATION | UINT64_C(1) << COLUMN_SPIN : 0;
}

void mote_staging_assign_ids(mote_staging_block *staging, uint32_t first_id, size_t count)
{
    MOTE_ASSERT(count <= BLOCK);
    mote_block *block = &staging->block;
    block->count = count;
    block_uniform(block, COLUMN_RESPAWNS, 0);
    block_uniform(block, COLUMN_PARENT_SEED, 0);
    mote_scalar *ids = block_array(block, COLUMN_ID);
    for (uint32_t i = 0; i < count; i++) ids[i].word = first_id + i;
}

void mote_staging_thin(const mote_step_context *ctx, float detail, uint32_t requested)
{
    if (detail >= 1) return;
    mote_staging_block *staging = ctx->staging;
    mote_scalar *ids = staging->block.storage[COLUMN_ID];
    size_t kept = 0;
    for (size_t i = 0; i < staging->block.count; i++) {
        ids[kept] = ids[i];
        staging->start[kept] = staging->start[i];
        staging->block.along[kept] = staging->block.along[i];
        /* The choice is stable, so moving the viewer reshuffles nothing. */
        kept += (float)((ctx->emitter->key + (ids[i].word - requested) * GOLDEN) >> 8) * 0x1p-24f < detail;
    }
    staging->block.count = kept;
}

static mote_spawner make_spawner(const mote_step_context *ctx)
{
    const mote_emitter_instance *emitter = ctx->emitter;
    const mote_emitter_def *def = &emitter->compiled->def;
    mote_spawner spawner = {.emitter = emitter->compiled,
                            .to = step_frame(ctx),
                            .moving = ctx->from != ctx->to,
                            .acceleration = step_acceleration(ctx),
                            .speed_scale = emitter->scales[MOTE_PROPERTY_SPEED],
                            .lifetime = def->lifetime};
    double life_scale = emitter->scales[MOTE_PROPERTY_LIFETIME];
    if (life_scale != 1 && def->lifetime.max < MOTE_FOREVER)
        spawner.lifetime = (mote_range){fmin(def->lifetime.min * life_scale, MOTE_MAX_SECONDS),
                                        fmin(def->lifetime.max * life_scale, MOTE_MAX_SECONDS)};
    spawner.drift = ctx->drift ? *ctx->drift : step_inherited_velocity(ctx);
    if (emitter->mesh) spawner.mesh = &emitter->mesh->mesh;
    if (def->shape.to_target) {
        const mote_frame inward = frame_inverse(&spawner.to);
        spawner.target = frame_point(&inward, mote_emitter_aim(ctx->instance, emitter, true));
    }
    if (!spawner.moving) return spawner;
    spawner.from = frame_from(ctx->from, emitter->position, emitter->pool.origin);
    /* A rotation has two quaternions. Blending from the nearer one takes the shortest arc. */
    if (quat_dot(spawner.from.rotation, spawner.to.rotation) < 0)
        spawner.from.rotation = quat_scale(spawner.from.rotation, -1);
    return spawner;
}

static void put_floats(mote_block *block, int column, const float *values)
{
    memcpy(block_array(block, column), values, block->count * sizeof *values);
}

/* `move` and `tint` have run on `rows`, which may be the block's own. */
static void set_rotation_and_color(mote_block *block, mote_rows rows, const mote_sample *sample)
{
    if (!column_is_zero(rows.columns, COLUMN_SPIN)) {
        float *rotation = block_make_array(block, COLUMN_ROTATION);
        for (size_t i = 0; i < rows.count; i++) {
            float degrees = sample_rotation(rows, sample, i);
            rotation[i] = degrees - 360 * floorf(degrees / 360);
        }
    }
    for (int channel = 0; channel < 4; channel++)
        if (!column_is_zero(rows.columns, COLUMN_FADE_RED + channel))
            put_floats(block, COLUMN_RED + channel, sample->color[channel]);
}

/* Advances new particles by their start age, in closed form. */
static void apply_start_age(const mote_step_context *ctx)
{
    const float min_life_left = 1e-3f;
    mote_block *block = &ctx->staging->block;
    mote_sample *sample = &ctx->sim->sample;
    const mote_rows rows = {&block->columns, 0, block->count};
    float *age = block_make_array(block, COLUMN_AGE);
    mote_scalar *anchors = block_array(block, COLUMN_ANCHOR);
    for (size_t i = 0; i < block->count; i++) {
        const float lifetime = value_at(rows.columns, COLUMN_LIFETIME, i).number;
        age[i] = max_float(min_float(age[i], lifetime - min_life_left), 0);
        anchors[i].number = -age[i];
    }
    const mote_motion motion = {.drag = ctx->emitter->compiled->def.drag, .with_velocity = true};
    ctx->sim->services.kernels->move(rows, &motion, sample);
    ctx->sim->services.kernels->tint(rows, NULL, NULL, sample);
    for (int axis = 0; axis < 3; axis++) {
        put_floats(block, COLUMN_X + axis, sample->position[axis]);
        put_floats(block, COLUMN_VX + axis, sample->velocity[axis]);
    }
    set_rotation_and_color(block, rows, sample);
    if (emitter_has_trigger(ctx->emitter->compiled, MOTE_TRIGGER_ALONG))
        put_floats(block, COLUMN_EMITTED_AGE, age);
}

static void assign_ribbons(const mote_step_context *ctx, const mote_spawn_request *requests)
{
    mote_staging_block *staging = ctx->staging;
    mote_block *block = &staging->block;
    mote_scalar *keys = block_array(block, COLUMN_RIBBON);
    /* A particle that respawns leaves its ribbon, and joins those that have respawned as often. */
    for (size_t i = 0; i < block->count; i++)
        keys[i].word = requests ? requests[staging->row[i]].ribbon
                                : mote_ribbon_key(ctx->instance, ctx->emitter, staging->start[i]) +
                                      value_at(&block->columns, COLUMN_RESPAWNS, i).word * GOLDEN;
}

void mote_fade_out_rule(const mote_particles *particles, void *context)
{
    const float seconds = max_float(*(const float *)context, 1e-6f);
    for (size_t i = 0; i < particles->count; i++) {
        particles->a[i] = clamp_float(particles->a[i], 0, 1);
        particles->fade_a[i] = min_float(particles->fade_a[i], -particles->a[i] / seconds);
        particles->lifetime[i] = min_float(particles->lifetime[i], particles->age[i] + seconds);
    }
}

void mote_staging_spawn(const mote_step_context *ctx, const mote_spawn_request *requests)
{
    mote_staging_block *staging = ctx->staging;
    mote_block *block = &staging->block;
    const mote_emitter_instance *emitter = ctx->emitter;
    const mote_emitter_def *def = &emitter->compiled->def;
    mote_spawner spawner = make_spawner(ctx);
    if (requests) {
        spawner.to.position = quat_rotate(spawner.to.rotation, vec_scale(def->position, spawner.to.scale));
        spawner.drift = (mote_vec3){0, 0, 0};
        spawner.moving = false;
    }
    for (size_t i = 0; i < block->count && spawner.moving && ctx->start < ctx->end; i++)
        block->along[i] = (float)((double)(staging->start[i] - ctx->start) / (double)(ctx->end - ctx->start));
    float life_factors[BLOCK];
    if (def->lifetime_over_time.count) {
        for (size_t i = 0; i < round_up(block->count, GROUP); i++) {
            const mote_ticks born = staging->start[min_size(i, block->count - 1)];
            life_factors[i] =
                curve_at(def->lifetime_over_time, mote_schedule_progress(&emitter->schedule, born));
        }
        spawner.life_factors = life_factors;
    }
    for (size_t i = 0; def->shape.steps && i < block->count; i++)
        if (!requests)
            block->order[i] =
                block->storage[COLUMN_ID][i].word ^ value_at(&block->columns, COLUMN_PARENT_SEED, i).word;
    ctx->sim->services.kernels->seed(block, emitter->key);
    ctx->sim->services.kernels->spawn(block, &spawner);
    if (def->orientation.align == MOTE_ALIGN_TO_SHAPE && (emitter->mesh || !shape_has_angles(def->shape.type)))
        mote_align_to_shape(ctx);
    if (emitter->compiled->attached) mote_start_spaces(ctx);
    if (requests) mote_place_requested(ctx, requests);
    if (!vec_is_zero(def->velocity.world)) mote_add_world_velocity(ctx);
    if (emitter_sweeps(emitter->compiled)) mote_record_sweep_lines(ctx);
    if (look_is_ribbon(&def->look)) assign_ribbons(ctx, requests);
    if (def->start_age.max > 0) apply_start_age(ctx);

    bool one_lifetime =
        spawner.lifetime.min == spawner.lifetime.max && !spawner.life_factors && def->start_age.max == 0;
    mote_ticks lifetime =
        to_ticks(spawner.lifetime.min + (emitter_sweeps(emitter->compiled) ? SWEEP_LINGER : 0));
    for (size_t i = 0; i < block->count; i++) {
        staging->alive[i] = true;
        staging->life_end[i] = one_lifetime ? ticks_after(staging->start[i], lifetime) : UNKNOWN_END;
    }
    for (size_t i = 0; i < block->count && emitter->compiled->integrated; i++)
        block_array(block, COLUMN_STEPPED)[i].number = pool_seconds(&emitter->pool, staging->start[i]);
    if (def->spawn) mote_staging_apply_rule(ctx, def->spawn, def->rule_context, 0);
    if (def->fade_on_stop > 0 && ctx->instance->stopped)
        mote_staging_apply_rule(ctx, mote_fade_out_rule, &(float){def->fade_on_stop}, 0);
}

void mote_staging_load(const mote_step_context *ctx, size_t first, mote_ticks now)
{
    mote_staging_block *staging = ctx->staging;
    mote_block *block = &staging->block;
    mote_sample *sample = &ctx->sim->sample;
    const mote_kernels *kernels = ctx->sim->services.kernels;
    const mote_pool *pool = &ctx->emitter->pool;
    mote_rows rows = pool_rows(pool, first);

    block->count = rows.count;
    for (int column = 0; column < COLUMN_COUNT; column++) {
        block->columns.array[column] = NULL;
        block->columns.uniform[column] = pool->columns.uniform[column];
        if (pool->columns.array[column])
            memcpy(block_array(block, column), pool->columns.array[column] + first,
                   rows.count * sizeof(mote_scalar));
    }
    kernels->seed(block, ctx->emitter->key);

    mote_box box;
    mote_motion motion = mote_emitter_motion(ctx->emitter, ctx->to, now, &box);
    motion.with_velocity = true;
    kernels->move(rows, &motion, sample);
    kernels->tint(rows, NULL, NULL, sample);
    /* An integrated particle's motion holds at COLUMN_STEPPED, and stays as it is. */
    for (int axis = 0; axis < 3 && !motion.integrated; axis++) {
        put_floats(block, COLUMN_X + axis, sample->position[axis]);
        put_floats(block, COLUMN_VX + axis, sample->velocity[axis]);
    }
    set_rotation_and_color(block, rows, sample);
    const bool has_heading =
        ctx->emitter->compiled->def.look.facing == MOTE_FACING_VELOCITY && !ctx->emitter->compiled->attached;
    for (size_t i = 0; i < rows.count && has_heading; i++)
        block_put_vector(block, COLUMN_HEADING_X, i, sample_heading(&motion, rows, sample, i));

    float *age = block_make_array(block, COLUMN_AGE);
    for (size_t i = 0; i < rows.count; i++) {
        mote_end_time end_time = pool_end_time(pool, first + i);
        age[i] += sample->elapsed[i];
        staging->start[i] = now;
        staging->life_end[i] = end_time.leaves || end_time.time == NEVER ? UNKNOWN_END : end_time.time;
        staging->alive[i] = true;
        staging->row[i] = (uint32_t)(first + i);
    }
}

/* Kills particles with a NaN or out-of-range value, and leaves a harmless value in their row. */
static void sanitize_column(mote_staging_block *staging, int column)
{
    mote_scalar *values = staging->block.storage[column];
    bool is_size = column == COLUMN_WIDTH || column == COLUMN_HEIGHT;
    for (size_t i = 0; i < staging->block.count; i++) {
        float value = values[i].number;
        if (is_size && value < 0) values[i].number = 0;
        if (within_limit(value) || (column == COLUMN_LIFETIME && value == INFINITY)) continue;
        values[i].number = 0;
        staging->alive[i] = false;
    }
}

void mote_staging_apply_rule(const mote_step_context *ctx, mote_rule *rule, void *context, float step)
{
    mote_staging_block *staging = ctx->staging;
    mote_block *block = &staging->block;
    mote_particles particles = {.count = block->count,
                                .step = step,
                                .origin = ctx->emitter->pool.origin,
                                .user = ctx->instance->user,
                                .id = &block->storage[COLUMN_ID]->word,
                                .seed = block->seed,
                                .alive = staging->alive};
    float **const arrays[RULE_COLUMNS] = {
        &particles.x,        &particles.y,        &particles.z,      &particles.vx,     &particles.vy,
        &particles.vz,       &particles.ax,       &particles.ay,     &particles.az,     &particles.age,
        &particles.width,    &particles.height,   &particles.r,      &particles.g,      &particles.b,
        &particles.a,        &particles.fade_r,   &particles.fade_g, &particles.fade_b, &particles.fade_a,
        &particles.lifetime, &particles.rotation, &particles.spin};
    for (int column = 0; column < RULE_COLUMNS; column++) *arrays[column] = block_make_array(block, column);
    particles.value = block_make_array(block, COLUMN_VALUE);

    float age[BLOCK], lifetime[BLOCK];
    memcpy(age, particles.age, block->count * sizeof *age);
    memcpy(lifetime, particles.lifetime, block->count * sizeof *lifetime);
    rule(&particles, context);
    for (size_t i = 0; i < block->count; i++)
        if (age[i] != particles.age[i] || lifetime[i] != particles.lifetime[i])
            staging->life_end[i] = UNKNOWN_END;

    for (int column = 0; column < RULE_COLUMNS; column++) {
        sanitize_column(staging, column);
        try_make_uniform(block, column);
    }
    sanitize_column(staging, COLUMN_VALUE);
    try_make_uniform(block, COLUMN_VALUE);
    /* A rule that gives a stuck particle a velocity frees it. */
    if (ctx->emitter->compiled->def.collision.response != MOTE_RESPONSE_STICK) return;
    for (size_t i = 0; i < block->count; i++) {
        if (value_at(&block->columns, COLUMN_STUCK, i).number == 0 ||
            vec_is_zero(vec_at(&block->columns, COLUMN_VX, i)))
            continue;
        block_make_array(block, COLUMN_STUCK)[i] = 0;
        block_make_array(block, COLUMN_STEPPED)[i] = pool_seconds(&ctx->emitter->pool, staging->start[i]);
    }
}

void mote_staging_apply_rule_now(const mote_step_context *ctx, mote_rule *rule, void *context)
{
    mote_block *block = &ctx->staging->block;
    const mote_sample *sample = &ctx->sim->sample;
    const float now = pool_seconds(&ctx->emitter->pool, ctx->end);
    float ahead[6][BLOCK], shown[6][BLOCK]; /* position and velocity */
    for (int k = 0; k < 6; k++) {
        float *column = block_make_array(block, COLUMN_X + k);
        memcpy(ahead[k], column, block->count * sizeof *column);
        memcpy(shown[k], k < 3 ? sample->position[k] : sample->velocity[k - 3], block->count * sizeof *column);
        memcpy(column, shown[k], block->count * sizeof *column);
    }
    mote_staging_apply_rule(ctx, rule, context, 0);
    float *stepped = block_make_array(block, COLUMN_STEPPED), *columns[6];
    for (int k = 0; k < 6; k++) columns[k] = block_make_array(block, COLUMN_X + k);
    for (size_t i = 0; i < block->count; i++) {
        bool changed = false;
        for (int k = 0; k < 6; k++) changed = changed || columns[k][i] != shown[k][i];
        if (changed) stepped[i] = min_float(stepped[i], now);
        for (int k = 0; k < 6 && !changed; k++) columns[k][i] = ahead[k][i];
    }
}

/* Fills `end` as if there were no bounds. */
static void solve_lifetimes(mote_staging_block *staging)
{
    const mote_columns *columns = &staging->block.columns;
    const mote_scalar *lifetimes = columns->array[COLUMN_LIFETIME], *ages = columns->array[COLUMN_AGE];
    const float one_lifetime = columns->uniform[COLUMN_LIFETIME].number,
                one_age = columns->uniform[COLUMN_AGE].number;
    for (size_t i = 0, count = staging->block.count; i < count; i++) {
        mote_ticks end = staging->life_end[i];
        if (end == UNKNOWN_END) {
            double left =
                (double)(lifetimes ? lifetimes[i].number : one_lifetime) - (ages ? ages[i].number : one_age);
            if (left < 0) staging->alive[i] = false;
            /* An end that is too far off for its columns is solved when the pool is next re-anchored. */
            end = left > 2 * MOTE_MAX_SECONDS ? NEVER : staging->start[i] + to_ticks(left > 0 ? left : 0);
        }
        staging->end[i].time = end;
        staging->end[i].leaves = false;
    }
}

static void solve_exits(const mote_step_context *ctx, bool newborn)
{
    mote_staging_block *staging = ctx->staging;
    const mote_columns *columns = &staging->block.columns;
    const mote_emitter_def *def = &ctx->emitter->compiled->def;
    mote_box box = mote_box_in_frame(&def->bounds, step_frame(ctx));
    for (size_t i = 0; i < staging->block.count; i++) {
        mote_trajectory path = {vec_at(columns, COLUMN_X, i), vec_at(columns, COLUMN_VX, i),
                                vec_at(columns, COLUMN_AX, i), def->drag};
        double horizon = fmin(to_seconds(staging->end[i].time - staging->start[i]), 2 * MOTE_MAX_SECONDS);
        /* Each step of an integrated particle is tested as it is taken. */
        if (ctx->emitter->compiled->integrated) horizon = 0;
        double seconds = mote_box_exit(&box, &path, horizon);
        if (seconds < 0 && (newborn || def->bounds.outside == MOTE_OUTSIDE_KILL)) staging->alive[i] = false;
        if (seconds < horizon)
            staging->end[i] = (mote_end_time){staging->start[i] + to_ticks(fmax(seconds, 0)), true};
    }
}

void mote_staging_solve_ends(const mote_step_context *ctx, bool newborn)
{
    mote_staging_block *staging = ctx->staging;
    const mote_pool *pool = &ctx->emitter->pool;
    solve_lifetimes(staging);
    if (emitter_ends_at_bounds(ctx->emitter->compiled)) solve_exits(ctx, newborn);

    mote_scalar *anchors = block_array(&staging->block, COLUMN_ANCHOR);
    mote_scalar *highs = block_array(&staging->block, COLUMN_END_HIGH),
                *lows = block_array(&staging->block, COLUMN_END_LOW);
    mote_ticks soonest = NEVER;
    const mote_ticks epoch = pool->epoch;
    for (size_t i = 0, count = staging->block.count; i < count; i++) {
        const mote_end_time end_time = staging->end[i];
        anchors[i].number = seconds_from_epoch(epoch, staging->start[i]);
        highs[i].word = (uint32_t)end_time_high(end_time.time, epoch);
        lows[i].word = (uint32_t)end_time_low(end_time);
        soonest = min_ticks(soonest, end_time.time);
    }
    staging->soonest = soonest;
    const mote_compiled_emitter *compiled = ctx->emitter->compiled;
    if (!compiled->integrated && !compiled->triggers && !compiled->follows) return;
    const bool spins = !column_is_zero(&staging->block.columns, COLUMN_SPIN);
    for (uint64_t left = mote_required_columns(compiled) | mote_friction_columns(compiled, spins); left;
         left &= left - 1)
        block_make_array(&staging->block, (int)lowest_bit(left));
}

void mote_staging_compact(mote_staging_block *staging)
{
    mote_block *block = &staging->block;
    const bool *first_dead = memchr(staging->alive, false, block->count);
    if (!first_dead) return;
    size_t kept = (size_t)(first_dead - staging->alive);
    for (size_t i = kept; i < block->count; i++) {
        if (!staging->alive[i]) continue;
        for (int column = 0; column < COLUMN_COUNT; column++)
            if (block->columns.array[column]) block->storage[column][kept] = block->storage[column][i];
        staging->end[kept] = staging->end[i];
        staging->start[kept] = staging->start[i];
        staging->alive[kept++] = true;
    }
    block->count = kept;
}
