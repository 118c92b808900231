#include "sim/brood.h"

#include "sim/bounds.h"
#include "sim/sampling.h"

/* The columns that a rule sees are those before this one. */
enum { RULE_COLUMNS = COLUMN_SPIN + 1 };

/* Back to one value, if the particles agree on it. */
static void narrow_column(mote_block *block, int column)
{
    const mote_cell *cells = block->columns.array[column];
    if (!cells || memcmp(cells, cells + 1, (block->count - 1) * sizeof *cells) != 0) return;
    block->columns.uniform[column] = cells[0];
    block->columns.array[column] = NULL;
}

static float *widen_column(mote_block *block, int column)
{
    if (!block->columns.array[column])
        for (size_t i = 0; i < block->count; i++) block->storage[column][i] = block->columns.uniform[column];
    return &block_vary(block, column)->number;
}

uint64_t mote_required_columns(const mote_emitter *emitter)
{
    const uint64_t one = 1, three = 7;
    const mote_emitter_def *def = &emitter->def;
    uint64_t columns = one << COLUMN_ID | one << COLUMN_ANCHOR | one << COLUMN_END_HIGH | one << COLUMN_END_LOW;
    if (emitter_tells(emitter, MOTE_TRIGGER_ALONG)) columns |= one << COLUMN_SHED;
    if (emitter->integrated)
        columns |= three << COLUMN_X | three << COLUMN_VX | three << COLUMN_CHORD_X | one << COLUMN_STEPPED;
    if (def->collision.response == MOTE_RESPONSE_NONE) return columns;
    if (def->collision.response != MOTE_RESPONSE_BOUNCE) columns |= one << COLUMN_STUCK;
    if (def->collision.response == MOTE_RESPONSE_STICK) columns |= one << COLUMN_ROTATION | one << COLUMN_SPIN;
    if (def->look.facing == MOTE_FACING_VELOCITY) columns |= three << COLUMN_HEADING_X;
    if (def->look.facing == MOTE_FACING_SURFACE) columns |= three << COLUMN_NORMAL_X;
    return columns;
}

void mote_brood_number(mote_brood *brood, uint32_t first_id, size_t count)
{
    mote_block *block = &brood->block;
    block->count = count;
    block_fix(block, COLUMN_RESPAWNS, 0);
    block_fix(block, COLUMN_LINEAGE, 0);
    mote_cell *ids = block_vary(block, COLUMN_ID);
    for (uint32_t i = 0; i < count; i++) ids[i].word = first_id + i;
}

/* Whether distance spares this birth. The same ones go at the same distance, so moving the viewer reshuffles
 * nothing. */
static bool birth_is_kept(uint32_t key, uint32_t number, float detail)
{
    return (float)((key + number * GOLDEN) >> 8) * 0x1p-24f < detail;
}

void mote_brood_thin(const mote_job *job, float detail, uint32_t ordered)
{
    if (detail >= 1) return;
    mote_brood *brood = job->brood;
    mote_cell *ids = brood->block.storage[COLUMN_ID];
    size_t kept = 0;
    for (size_t i = 0; i < brood->block.count; i++) {
        ids[kept] = ids[i];
        brood->start[kept] = brood->start[i];
        kept += birth_is_kept(job->stream->key, ids[i].word - ordered, detail);
    }
    brood->block.count = kept;
}

static mote_spawner make_spawner(const mote_job *job)
{
    const mote_stream *stream = job->stream;
    const mote_emitter_def *def = &stream->emitter->def;
    mote_spawner spawner = {.emitter = stream->emitter,
                            .to = job_frame(job),
                            .travels = job->from != job->to,
                            .acceleration =
                                job_steady_vector(job, vec_along(def->acceleration, def->wind, def->drag)),
                            .speed_scale = stream->scales[MOTE_PROPERTY_SPEED],
                            .lifetime = def->lifetime};
    double life_scale = stream->scales[MOTE_PROPERTY_LIFETIME];
    if (life_scale != 1 && def->lifetime.max < MOTE_FOREVER)
        spawner.lifetime = (mote_range){fmin(def->lifetime.min * life_scale, MOTE_MAX_SECONDS),
                                        fmin(def->lifetime.max * life_scale, MOTE_MAX_SECONDS)};
    if (job->start == job->end && !stream_is_local(stream))
        spawner.drift = vec_scale(job->playing->velocity, def->velocity.inherit);
    if (!spawner.travels) return spawner;
    spawner.from = frame_from(job->from, stream->position, stream->pool.origin);
    /* A rotation has two quaternions. Blending from the nearer one takes the short way round. */
    if (quat_dot(spawner.from.rotation, spawner.to.rotation) < 0)
        spawner.from.rotation = quat_scale(spawner.from.rotation, -1);
    spawner.drift = vec_scale(vec_sub(spawner.to.position, spawner.from.position),
                              def->velocity.inherit / (float)to_seconds(job->end - job->start));
    return spawner;
}

static void put_vector(mote_block *block, int column, size_t row, mote_vec3 v)
{
    for (int axis = 0; axis < 3; axis++) widen_column(block, column + axis)[row] = vec_axis(v, axis);
}

/* Takes births that were drawn around the pool's origin to where their parents are. */
static void follow_orders(const mote_job *job, const mote_order *orders)
{
    mote_brood *brood = job->brood;
    mote_block *block = &brood->block;
    const mote_columns *columns = &block->columns;
    const mote_emitter_def *def = &job->stream->emitter->def;
    mote_transform space = stream_is_local(job->stream)
                               ? job->playing->target
                               : (mote_transform){job->stream->pool.origin, {0, 0, 0, 1}, 1};
    mote_quat into_pool = quat_inverse(space.rotation);
    mote_vec3 up = quat_rotate(job->to->rotation, axis_vector(job->playing->effect->up));
    for (size_t i = 0; i < block->count; i++) {
        const mote_order *order = &orders[brood->row[i]];
        mote_vec3 normal = quat_rotate(into_pool, order->normal);
        mote_quat turn = vec_is_zero(normal) ? (mote_quat){0, 0, 0, 1} : quat_between_units(up, normal);
        mote_vec3 position = quat_rotate(into_pool, vec_between(space.position, order->position)),
                  velocity = quat_rotate(into_pool, order->velocity);
        put_vector(block, COLUMN_X, i,
                   vec_along(quat_rotate(turn, vec_at(columns, COLUMN_X, i)), position, 1 / space.scale));
        put_vector(block, COLUMN_VX, i,
                   vec_along(quat_rotate(turn, vec_at(columns, COLUMN_VX, i)), velocity,
                             def->velocity.inherit / space.scale));
        if (def->look.facing == MOTE_FACING_SURFACE) put_vector(block, COLUMN_NORMAL_X, i, normal);
        mote_vec3 color = vec_at(columns, COLUMN_RED, i);
        if (order->color.x != 1 || order->color.y != 1 || order->color.z != 1)
            put_vector(
                block, COLUMN_RED, i,
                (mote_vec3){color.x * order->color.x, color.y * order->color.y, color.z * order->color.z});
    }
}

void mote_brood_bear(const mote_job *job, const mote_order *orders)
{
    mote_brood *brood = job->brood;
    mote_block *block = &brood->block;
    const mote_stream *stream = job->stream;
    const mote_emitter_def *def = &stream->emitter->def;
    mote_spawner spawner = make_spawner(job);
    if (orders) {
        spawner.to.position = quat_rotate(spawner.to.rotation, vec_scale(def->position, spawner.to.scale));
        spawner.drift = (mote_vec3){0, 0, 0};
        spawner.travels = false;
    }
    for (size_t i = 0; i < block->count && spawner.travels; i++)
        block->along[i] = (float)((double)(brood->start[i] - job->start) / (double)(job->end - job->start));
    job->sim->services.kernels->seed(block, stream->key);
    job->sim->services.kernels->spawn(block, &spawner);
    if (orders) follow_orders(job, orders);

    bool one_lifetime = spawner.lifetime.min == spawner.lifetime.max;
    mote_ticks lifetime = to_ticks(spawner.lifetime.min);
    for (size_t i = 0; i < block->count; i++) {
        brood->alive[i] = true;
        brood->life_end[i] = one_lifetime ? ticks_after(brood->start[i], lifetime) : UNKNOWN_END;
    }
    for (size_t i = 0; i < block->count && stream->emitter->integrated; i++)
        block_vary(block, COLUMN_STEPPED)[i].number = pool_seconds(&stream->pool, brood->start[i]);
    if (def->spawn) mote_brood_apply(job, def->spawn, def->rule_context, 0);
}

static void lift_floats(mote_block *block, int column, const float *values)
{
    memcpy(block_vary(block, column), values, block->count * sizeof *values);
}

static void lift_headings(mote_block *block, const mote_motion *motion, mote_rows rows,
                          const mote_sample *sample)
{
    for (size_t i = 0; i < block->count; i++) {
        mote_vec3 heading = sample_heading(motion, rows, sample, i);
        for (int axis = 0; axis < 3; axis++)
            block_vary(block, COLUMN_HEADING_X + axis)[i].number = vec_axis(heading, axis);
    }
}

void mote_brood_lift(const mote_job *job, size_t first, mote_ticks now)
{
    mote_brood *brood = job->brood;
    mote_block *block = &brood->block;
    mote_sample *sample = &job->sim->sample;
    const mote_kernels *kernels = job->sim->services.kernels;
    const mote_pool *pool = &job->stream->pool;
    mote_rows rows = pool_rows(pool, first);

    block->count = rows.count;
    for (int column = 0; column < COLUMN_COUNT; column++) {
        block->columns.array[column] = NULL;
        block->columns.uniform[column] = pool->columns.uniform[column];
        if (pool->columns.array[column])
            memcpy(block_vary(block, column), pool->columns.array[column] + first,
                   rows.count * sizeof(mote_cell));
    }
    kernels->seed(block, job->stream->key);

    mote_box box;
    mote_motion motion = mote_stream_motion(job->stream, job->to, now, &box);
    motion.with_velocity = true;
    kernels->move(rows, &motion, sample);
    kernels->tint(rows, NULL, NULL, sample);
    /* An integrated particle's motion has a time of its own, and stays as it is. */
    for (int axis = 0; axis < 3 && !motion.integrated; axis++) {
        lift_floats(block, COLUMN_X + axis, sample->position[axis]);
        lift_floats(block, COLUMN_VX + axis, sample->velocity[axis]);
    }
    for (size_t i = 0; i < rows.count && !column_is_zero(rows.columns, COLUMN_SPIN); i++) {
        float degrees = sample_rotation(rows, sample, i);
        block_vary(block, COLUMN_ROTATION)[i].number = degrees - 360 * floorf(degrees / 360);
    }
    for (int channel = 0; channel < 4; channel++)
        if (!column_is_zero(rows.columns, COLUMN_FADE_RED + channel))
            lift_floats(block, COLUMN_RED + channel, sample->color[channel]);
    if (job->stream->emitter->def.look.facing == MOTE_FACING_VELOCITY)
        lift_headings(block, &motion, rows, sample);

    float *age = widen_column(block, COLUMN_AGE);
    for (size_t i = 0; i < rows.count; i++) {
        mote_ending ending = pool_ending(pool, first + i);
        age[i] += sample->elapsed[i];
        brood->start[i] = now;
        brood->life_end[i] = ending.leaves || ending.time == NEVER ? UNKNOWN_END : ending.time;
        brood->alive[i] = true;
        brood->row[i] = (uint32_t)(first + i);
    }
}

/* Kills those with a value that could poison the arithmetic, and leaves a harmless one in their row. */
static void screen_column(mote_brood *brood, int column)
{
    mote_cell *cells = brood->block.storage[column];
    bool is_size = column == COLUMN_WIDTH || column == COLUMN_HEIGHT;
    for (size_t i = 0; i < brood->block.count; i++) {
        float value = cells[i].number;
        if (is_size && value < 0) cells[i].number = 0;
        if (within_limit(value) || (column == COLUMN_LIFETIME && value == INFINITY)) continue;
        cells[i].number = 0;
        brood->alive[i] = false;
    }
}

void mote_brood_apply(const mote_job *job, mote_rule *rule, void *context, float step)
{
    mote_brood *brood = job->brood;
    mote_block *block = &brood->block;
    mote_particles particles = {.count = block->count,
                                .step = step,
                                .origin = job->stream->pool.origin,
                                .user = job->playing->user,
                                .id = &block->storage[COLUMN_ID]->word,
                                .seed = block->seed,
                                .alive = brood->alive};
    float **const arrays[RULE_COLUMNS] = {
        &particles.x,        &particles.y,        &particles.z,      &particles.vx,     &particles.vy,
        &particles.vz,       &particles.ax,       &particles.ay,     &particles.az,     &particles.age,
        &particles.width,    &particles.height,   &particles.r,      &particles.g,      &particles.b,
        &particles.a,        &particles.fade_r,   &particles.fade_g, &particles.fade_b, &particles.fade_a,
        &particles.lifetime, &particles.rotation, &particles.spin};
    for (int column = 0; column < RULE_COLUMNS; column++) *arrays[column] = widen_column(block, column);

    float age[BLOCK], lifetime[BLOCK];
    memcpy(age, particles.age, block->count * sizeof *age);
    memcpy(lifetime, particles.lifetime, block->count * sizeof *lifetime);
    rule(&particles, context);
    for (size_t i = 0; i < block->count; i++)
        if (age[i] != particles.age[i] || lifetime[i] != particles.lifetime[i])
            brood->life_end[i] = UNKNOWN_END;

    for (int column = 0; column < RULE_COLUMNS; column++) {
        screen_column(brood, column);
        narrow_column(block, column);
    }
    /* A rule that gives a stuck particle a velocity frees it. */
    if (job->stream->emitter->def.collision.response != MOTE_RESPONSE_STICK) return;
    for (size_t i = 0; i < block->count; i++) {
        if (cell_at(&block->columns, COLUMN_STUCK, i).number == 0 ||
            vec_is_zero(vec_at(&block->columns, COLUMN_VX, i)))
            continue;
        widen_column(block, COLUMN_STUCK)[i] = 0;
        widen_column(block, COLUMN_STEPPED)[i] = pool_seconds(&job->stream->pool, brood->start[i]);
    }
}

/* Fills `ending` as if there were no bounds. */
static void plan_lives(mote_brood *brood)
{
    const mote_columns *columns = &brood->block.columns;
    const mote_cell *lifetimes = columns->array[COLUMN_LIFETIME], *ages = columns->array[COLUMN_AGE];
    const float one_lifetime = columns->uniform[COLUMN_LIFETIME].number,
                one_age = columns->uniform[COLUMN_AGE].number;
    for (size_t i = 0, count = brood->block.count; i < count; i++) {
        mote_ticks end = brood->life_end[i];
        if (end == UNKNOWN_END) {
            double left =
                (double)(lifetimes ? lifetimes[i].number : one_lifetime) - (ages ? ages[i].number : one_age);
            if (left < 0) brood->alive[i] = false;
            /* An end that is too far off for its columns is planned when the pool is next refreshed. */
            end = left > 2 * MOTE_MAX_SECONDS ? NEVER : brood->start[i] + to_ticks(left > 0 ? left : 0);
        }
        brood->ending[i].time = end;
        brood->ending[i].leaves = false;
    }
}

static void plan_exits(const mote_job *job, bool newborn)
{
    mote_brood *brood = job->brood;
    const mote_columns *columns = &brood->block.columns;
    const mote_emitter_def *def = &job->stream->emitter->def;
    mote_box box = mote_box_in_frame(&def->bounds, job_frame(job));
    for (size_t i = 0; i < brood->block.count; i++) {
        mote_flight flight = {vec_at(columns, COLUMN_X, i), vec_at(columns, COLUMN_VX, i),
                              vec_at(columns, COLUMN_AX, i), def->drag};
        double horizon = fmin(to_seconds(brood->ending[i].time - brood->start[i]), 2 * MOTE_MAX_SECONDS);
        /* Each step of an integrated particle is tested as it is taken. */
        if (job->stream->emitter->integrated) horizon = 0;
        double seconds = mote_box_exit(&box, &flight, horizon);
        if (seconds < 0 && (newborn || def->bounds.outside == MOTE_OUTSIDE_KILL)) brood->alive[i] = false;
        if (seconds < horizon)
            brood->ending[i] = (mote_ending){brood->start[i] + to_ticks(fmax(seconds, 0)), true};
    }
}

void mote_brood_plan(const mote_job *job, bool newborn)
{
    mote_brood *brood = job->brood;
    const mote_pool *pool = &job->stream->pool;
    plan_lives(brood);
    if (emitter_is_fenced(job->stream->emitter)) plan_exits(job, newborn);

    mote_cell *anchors = block_vary(&brood->block, COLUMN_ANCHOR);
    mote_cell *highs = block_vary(&brood->block, COLUMN_END_HIGH),
              *lows = block_vary(&brood->block, COLUMN_END_LOW);
    mote_ticks soonest = NEVER;
    const mote_ticks epoch = pool->epoch;
    for (size_t i = 0, count = brood->block.count; i < count; i++) {
        const mote_ending ending = brood->ending[i];
        anchors[i].number = seconds_from_epoch(epoch, brood->start[i]);
        highs[i].word = (uint32_t)ending_high(ending.time, epoch);
        lows[i].word = (uint32_t)ending_low(ending);
        soonest = min_ticks(soonest, ending.time);
    }
    brood->soonest = soonest;
    if (!job->stream->emitter->integrated && !job->stream->emitter->triggers) return;
    for (uint64_t left = mote_required_columns(job->stream->emitter); left; left &= left - 1)
        widen_column(&brood->block, (int)lowest_bit(left));
}

void mote_brood_sift(mote_brood *brood)
{
    mote_block *block = &brood->block;
    const bool *first_dead = memchr(brood->alive, false, block->count);
    if (!first_dead) return;
    size_t kept = (size_t)(first_dead - brood->alive);
    for (size_t i = kept; i < block->count; i++) {
        if (!brood->alive[i]) continue;
        for (int column = 0; column < COLUMN_COUNT; column++)
            if (block->columns.array[column]) block->storage[column][kept] = block->storage[column][i];
        brood->ending[kept] = brood->ending[i];
        brood->start[kept] = brood->start[i];
        brood->alive[kept++] = true;
    }
    block->count = kept;
}
