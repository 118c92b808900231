#include "sim/happenings.h"

#include "base/random.h"
#include "sim/sampling.h"

/* One particle at an instant of the current step, in the pool's space. */
static mote_impact probe(const mote_job *job, size_t row, mote_ticks time, mote_vec3 *color)
{
    const mote_stream *stream = job->stream;
    const mote_kernels *kernels = job->sim->services.kernels;
    mote_sample *sample = &job->sim->sample;
    mote_columns one = {0};
    for (int column = 0; column < COLUMN_COUNT; column++)
        one.uniform[column] = cell_at(&stream->pool.columns, column, row);
    mote_cell anchors[GROUP] = {one.uniform[COLUMN_ANCHOR]};
    one.array[COLUMN_ANCHOR] = anchors;

    mote_rows rows = {&one, 0, 1};
    mote_box box;
    mote_motion motion = mote_stream_motion(stream, job->to, time, &box);
    motion.with_velocity = true;
    kernels->move(rows, &motion, sample);
    if (color) {
        kernels->size(rows, stream->emitter, 1, false, sample);
        kernels->tint(rows, stream->emitter->color_ramps, NULL, sample);
        *color = (mote_vec3){sample->color[0][0], sample->color[1][0], sample->color[2][0]};
    }
    return (mote_impact){.position = {sample->position[0][0], sample->position[1][0], sample->position[2][0]},
                         .velocity = {sample->velocity[0][0], sample->velocity[1][0], sample->velocity[2][0]}};
}

static mote_order in_world(const mote_job *job, mote_ticks time, const mote_impact *impact)
{
    mote_order order = {
        .time = time, .velocity = impact->velocity, .normal = impact->normal, .color = {1, 1, 1}};
    order.position = dvec_add(job->stream->pool.origin, impact->position);
    if (!stream_is_local(job->stream)) return order;
    const mote_transform *from = &job->playing->transform, *to = &job->playing->target;
    mote_vec3 back = vec_sub(frame_from(from, impact->position, to->position).position,
                             frame_from(to, impact->position, to->position).position);
    float early = time < job->end && job->start < job->end
                      ? min_float((float)((double)(job->end - time) / (double)(job->end - job->start)), 1)
                      : 0;
    order.position =
        dvec_add(to->position, vec_along(frame_from(to, impact->position, to->position).position, back, early));
    order.velocity = quat_rotate(to->rotation, vec_scale(impact->velocity, to->scale));
    order.normal = quat_rotate(to->rotation, impact->normal);
    return order;
}

static bool has_room_for_order(const mote_sim *sim)
{
    return sim->orders.size < MOST_ORDERS * sizeof(mote_order) && !sim->starved;
}

/* `occasion` tells one of the particle's uses of the sub-emitter from the others. `impact` may be NULL. */
static void place_order(const mote_job *job, size_t sub_index, size_t row, mote_ticks time, uint32_t occasion,
                        const mote_impact *impact)
{
    mote_sim *sim = job->sim;
    const mote_stream *stream = job->stream;
    const mote_sub_emitter *sub = &stream->emitter->def.sub_emitters[sub_index];
    uint32_t seed = hash_pair(hash_pair(mote_stream_seed(stream, row), (uint32_t)sub_index), occasion);
    if (sub->count == 0 || (float)(mix_bits(seed) >> 8) * 0x1p-24f >= sub->chance) return;
    mote_order *order = has_room_for_order(sim) ? sim_push(sim, &sim->orders, sizeof *order) : NULL;
    if (!order) {
        sim->dropped += sub->count;
        return;
    }
    mote_vec3 color = {1, 1, 1};
    mote_impact probed = {0};
    if (!impact || sub->inherit_color) probed = probe(job, row, time, sub->inherit_color ? &color : NULL);
    *order = in_world(job, time, impact ? impact : &probed);
    order->color = color;
    order->stream = (uint32_t)(stream - job->playing->streams + stream->emitter->targets[sub_index]);
    order->count = sub->count;
    order->seed = seed;
}

static void place_orders(const mote_job *job, mote_trigger trigger, size_t row, mote_ticks time,
                         const mote_impact *impact)
{
    const mote_emitter_def *def = &job->stream->emitter->def;
    uint32_t occasion = impact ? (uint32_t)(time / job->sim->step) : 0;
    for (size_t i = 0; i < def->sub_emitter_count; i++)
        if (def->sub_emitters[i].on == trigger) place_order(job, i, row, time, occasion, impact);
}

/* A death has no `impact`. */
static void report(const mote_job *job, size_t row, mote_ticks time, const mote_impact *impact)
{
    mote_sim *sim = job->sim;
    if (sim->muted) return;
    mote_event *event =
        sim->events.size / sizeof *event < sim->max_events ? sim_push(sim, &sim->events, sizeof *event) : NULL;
    if (!event) {
        sim->events_lost++;
        return;
    }
    mote_impact state = impact ? *impact : probe(job, row, time, NULL);
    mote_order seen = in_world(job, time, &state);
    *event = (mote_event){.type = impact ? MOTE_EVENT_COLLISION : MOTE_EVENT_DEATH,
                          .emitter = (uint32_t)(job->stream - job->playing->streams),
                          .particle = cell_at(&job->stream->pool.columns, COLUMN_ID, row).word,
                          .collider = state.collider,
                          .instance = job->playing->handle,
                          .user = job->playing->user,
                          .position = seen.position,
                          .velocity = seen.velocity,
                          .normal = seen.normal};
}

void mote_tell(const mote_job *job, mote_trigger trigger, size_t row, mote_ticks time)
{
    place_orders(job, trigger, row, time, NULL);
    if (trigger == MOTE_TRIGGER_DEATH && job->stream->emitter->def.report_deaths) report(job, row, time, NULL);
}

void mote_tell_impact(const mote_job *job, size_t row, mote_ticks time, const mote_impact *impact)
{
    place_orders(job, MOTE_TRIGGER_COLLISION, row, time, impact);
    if (job->stream->emitter->def.report_collisions) report(job, row, time, impact);
}

/* The particle goes from age `from` to age `to`, which it reaches at `time`. */
static void shed(const mote_job *job, size_t sub_index, size_t row, double from, double to, mote_ticks time)
{
    const mote_emitter *emitter = job->stream->emitter;
    double rate = emitter->def.sub_emitters[sub_index].rate;
    from = fmax(
        from, to - to_seconds(playing_look_back(job->playing, emitter[emitter->targets[sub_index]].look_back)));
    from = fmax(from, to - MOST_ORDERS / rate);
    uint64_t number = (uint64_t)ceil(from * rate), end = (uint64_t)ceil(to * rate);
    for (; number < end && has_room_for_order(job->sim); number++)
        place_order(job, sub_index, row, ticks_before(time, to - (double)number / rate), (uint32_t)number,
                    NULL);
    if (number < end) job->sim->dropped += (end - number) * emitter->def.sub_emitters[sub_index].count;
}

void mote_tell_along(const mote_job *job, mote_ticks now)
{
    const mote_emitter_def *def = &job->stream->emitter->def;
    mote_pool *pool = &job->stream->pool;
    for (size_t row = 0; row < pool->held; row++) {
        if (!pool_is_alive(pool, row)) continue;
        mote_ticks time = min_ticks(now, pool_ending(pool, row).time);
        float elapsed = pool_seconds(pool, time) - cell_at(&pool->columns, COLUMN_ANCHOR, row).number;
        float age =
            clamp_float(cell_at(&pool->columns, COLUMN_AGE, row).number + elapsed, 0, (float)MOTE_MAX_VALUE);
        /* Rounding must not squeeze in one more at the very end of a life. */
        age = min_float(age, cell_at(&pool->columns, COLUMN_LIFETIME, row).number * (1 - 1e-6f));
        float *done = &pool->columns.array[COLUMN_SHED][row].number;
        if (!(age > *done && *done >= 0)) continue;
        for (size_t i = 0; i < def->sub_emitter_count; i++)
            if (def->sub_emitters[i].on == MOTE_TRIGGER_ALONG) shed(job, i, row, *done, age, time);
        *done = age;
    }
}
