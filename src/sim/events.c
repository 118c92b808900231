/* Turns births, collisions and deaths into spawn requests and events. */
#include "sim/events.h"

#include "effect/look.h"
#include "sim/particle_state.h"
#include "sim/placement.h"
#include "sim/ribbon_keys.h"
#include "sim/trails.h"
#include "sim/uneven_births.h"

/* One particle at an instant of the current step, in the pool's space. */
static mote_impact state_at(const mote_step_context *ctx, size_t row, mote_ticks time, mote_vec3 *color)
{
    const mote_sample *sample = &ctx->sim->sample;
    const size_t i = mote_sample_row(ctx, row, time, color != NULL);
    if (color) {
        float scales[PROPERTY_COUNT];
        mote_find_own_scales(ctx->instance, ctx->emitter, scales);
        const float *tint = scales + MOTE_PROPERTY_RED;
        *color = vec_multiply(sample_vector(sample->color, i), (mote_vec3){tint[0], tint[1], tint[2]});
    }
    return (mote_impact){.position = sample_vector(sample->position, i),
                         .velocity = sample_vector(sample->velocity, i)};
}

static mote_spawn_request to_world_space(const mote_step_context *ctx, mote_ticks time,
                                         const mote_impact *impact)
{
    mote_spawn_request request = {
        .time = time, .velocity = impact->velocity, .normal = impact->normal, .color = {1, 1, 1}};
    request.position = dvec_add(ctx->emitter->pool.origin, impact->position);
    if (!emitter_is_local(ctx->emitter)) return request;
    const mote_transform *from = ctx->emitter->transform, *to = ctx->emitter->target;
    mote_vec3 back = vec_sub(frame_from(from, impact->position, to->position).position,
                             frame_from(to, impact->position, to->position).position);
    float early = time < ctx->end && ctx->start < ctx->end
                      ? min_float((float)((double)(ctx->end - time) / (double)(ctx->end - ctx->start)), 1)
                      : 0;
    request.position = dvec_add(
        to->position, vec_mul_add(frame_from(to, impact->position, to->position).position, back, early));
    request.velocity = quat_rotate(to->rotation, vec_scale(impact->velocity, to->scale));
    request.normal = quat_rotate(to->rotation, impact->normal);
    return request;
}

/* The particle that triggers some sub-emitters, and its latest pose, which they may share. */
typedef struct trigger_source {
    size_t row;
    bool has_pose;
    unsigned needs;
    mote_ticks time;
    mote_parent_pose pose;
} trigger_source;

/* For a target that takes its parent's pose. `impact` may be NULL. */
static mote_spawn_request to_target_space(const mote_step_context *ctx, trigger_source *source, mote_ticks time,
                                          const mote_impact *impact, const mote_emitter_instance *target)
{
    const unsigned needs = pose_needs_at_birth(target->compiled);
    if (!source->has_pose || source->time != time || (needs & ~source->needs))
        *source =
            (trigger_source){source->row, true, needs, time, mote_pose_of_row(ctx, source->row, time, needs)};
    mote_parent_pose pose = source->pose;
    if (impact) {
        pose.position = impact->position;
        pose.velocity = impact->velocity;
    }
    const mote_frame frame = mote_frame_between_pools(ctx, ctx->emitter, target, time);
    mote_transform_pose(&pose, &frame);
    return (mote_spawn_request){
        .time = time,
        .position = dvec_add(target->pool.origin, pose.position),
        .velocity = pose.velocity,
        .normal = impact ? quat_rotate(frame.rotation, impact->normal) : (mote_vec3){0, 0, 0},
        .rotation = pose.rotation,
        .scale = pose.scale,
        .parent_color = pose.color,
        .parent_id = value_at(&ctx->emitter->pool.columns, COLUMN_ID, source->row).word};
}

static bool can_request(const mote_sim *sim)
{
    return sim->requests.size < MAX_SPAWN_REQUESTS * sizeof(mote_spawn_request) && !sim->out_of_memory;
}

/* `occasion` distinguishes the particle's uses of the sub-emitter. `impact` may be NULL. Returns the request,
 * or NULL if none is made. */
static mote_spawn_request *request_spawn(const mote_step_context *ctx, size_t sub_index, trigger_source *source,
                                         mote_ticks time, uint32_t occasion, const mote_impact *impact)
{
    mote_sim *sim = ctx->sim;
    const mote_emitter_instance *emitter = ctx->emitter;
    const mote_sub_emitter *sub = &emitter->compiled->def.sub_emitters[sub_index];
    const size_t row = source->row;
    uint32_t seed = hash_pair(hash_pair(mote_emitter_seed(emitter, row), (uint32_t)sub_index), occasion);
    if (sub->count == 0 || (float)(mix_bits(seed) >> 8) * 0x1p-24f >= sub->chance) return NULL;
    mote_spawn_request *request = can_request(sim) ? sim_push(sim, &sim->requests, sizeof *request) : NULL;
    if (!request) {
        sim->dropped += sub->count;
        return NULL;
    }
    const mote_emitter_instance *target = emitter + emitter->compiled->targets[sub_index];
    const bool posed = emitter_takes_parent_pose(target->compiled);
    mote_vec3 color = {1, 1, 1};
    mote_impact probed = {0};
    if ((!impact && !posed) || sub->inherit_color)
        probed = state_at(ctx, row, time, sub->inherit_color ? &color : NULL);
    *request = posed ? to_target_space(ctx, source, time, impact, target)
                     : to_world_space(ctx, time, impact ? impact : &probed);
    request->color = color;
    request->target = (uint32_t)(target - ctx->instance->emitters);
    request->count = sub->count;
    request->seed = seed;
    request->first_order = sub->on == MOTE_TRIGGER_ALONG ? occasion * sub->count : 0;
    if (look_is_ribbon(&target->compiled->def.look))
        request->ribbon = mote_child_ribbon_key(ctx->instance, emitter, sub_index, row, seed);
    return request;
}

static void request_spawns(const mote_step_context *ctx, mote_trigger trigger, trigger_source *source,
                           mote_ticks time, const mote_impact *impact)
{
    const mote_emitter_def *def = &ctx->emitter->compiled->def;
    uint32_t occasion = impact ? (uint32_t)(time / ctx->sim->step) : 0;
    for (size_t i = 0; i < def->sub_emitter_count; i++)
        if (def->sub_emitters[i].on == trigger) request_spawn(ctx, i, source, time, occasion, impact);
}

mote_event *mote_add_event(mote_sim *sim)
{
    mote_event *event =
        sim->events.size / sizeof *event < sim->max_events ? sim_push(sim, &sim->events, sizeof *event) : NULL;
    if (!event) sim->events_lost++;
    return event;
}

static void name_cue(mote_event *event, const char *name)
{
    event->type = MOTE_EVENT_CUE;
    memcpy(event->cue, name, strlen(name));
}

/* Only a collision has an `impact`, and only a cue has a `name`. */
static void report_event(const mote_step_context *ctx, size_t row, mote_ticks time, const mote_impact *impact,
                         const char *name)
{
    mote_sim *sim = ctx->sim;
    if (sim->events_muted && !(name && sim->holds_cues)) return;
    mote_event *event = mote_add_event(sim);
    if (!event) return;
    mote_impact state = impact ? *impact : state_at(ctx, row, time, NULL);
    mote_spawn_request seen = to_world_space(ctx, time, &state);
    *event = (mote_event){.type = impact ? MOTE_EVENT_COLLISION : MOTE_EVENT_DEATH,
                          .emitter = (uint32_t)(ctx->emitter - ctx->instance->emitters),
                          .particle = value_at(&ctx->emitter->pool.columns, COLUMN_ID, row).word,
                          .collider = state.collider,
                          .instance = ctx->instance->handle,
                          .user = ctx->instance->user,
                          .position = seen.position,
                          .velocity = seen.velocity,
                          .normal = seen.normal,
                          .time = time > ctx->end || sim->events_muted
                                      ? -to_seconds(time)
                                      : world_time(sim, ctx->instance, ctx->end - time)};
    if (name) name_cue(event, name);
}

static void report_cues(const mote_step_context *ctx, mote_trigger trigger, size_t row, mote_ticks time,
                        const mote_impact *impact)
{
    const mote_emitter_def *def = &ctx->emitter->compiled->def;
    for (size_t i = 0; i < def->cue_count; i++)
        if (cue_trigger(&def->cues[i]) == trigger) report_event(ctx, row, time, impact, def->cues[i].name);
}

void mote_emit_timed_cues(const mote_effect_instance *instance, mote_sim *sim, mote_ticks end)
{
    const mote_effect *effect = instance->effect;
    for (const mote_timed_cue *cue = effect->cues; cue < effect->cues + effect->cue_count; cue++) {
        mote_ticks time = instance->started_at + cue->time;
        if (time < instance->now && cue->interval) time += step_end(instance->now - time, cue->interval);
        for (; time >= instance->now && time < end; time = cue->interval ? time + cue->interval : end) {
            mote_event *event = mote_add_event(sim);
            if (!event) {
                if (cue->interval) sim->events_lost += (uint64_t)((end - 1 - time) / cue->interval);
                break;
            }
            const mote_vec3 local = instance->mirrored ? vec_mirror(cue->position) : cue->position;
            const mote_dvec3 origin = instance->target.position;
            const mote_vec3 from = frame_from(&instance->transform, local, origin).position,
                            to = frame_from(&instance->target, local, origin).position;
            const float fraction = (float)((double)(time - instance->now) / (double)(end - instance->now));
            *event = (mote_event){.emitter = UINT32_MAX,
                                  .particle = UINT32_MAX,
                                  .instance = instance->handle,
                                  .user = instance->user,
                                  .position = dvec_add(origin, vec_mul_add(from, vec_sub(to, from), fraction)),
                                  .time = world_time(sim, instance, end - time)};
            name_cue(event, cue->name);
        }
    }
}

/* What the targets of the emitter's births need of their parents' poses. False if none takes a pose. */
static bool find_birth_needs(const mote_compiled_emitter *compiled, unsigned *needs)
{
    bool any = false;
    for (size_t i = 0; i < compiled->def.sub_emitter_count; i++) {
        const mote_compiled_emitter *target = compiled + compiled->targets[i];
        if (compiled->def.sub_emitters[i].on != MOTE_TRIGGER_BIRTH || !emitter_takes_parent_pose(target))
            continue;
        *needs |= pose_needs_at_birth(target);
        any = true;
    }
    return any;
}

void mote_emit_births(const mote_step_context *ctx, size_t count, const mote_ticks *times)
{
    const mote_compiled_emitter *compiled = ctx->emitter->compiled;
    const mote_pool *pool = &ctx->emitter->pool;
    const size_t oldest = pool->count - count;
    /* A group is sampled at once, unless each pose depends on where something else is at its own time. */
    unsigned needs = 0;
    const bool together = count > 1 && !compiled->follows &&
                          !emitter_animates(compiled, MOTE_ANIMATE_TO_TARGET) &&
                          find_birth_needs(compiled, &needs);
    mote_parent_pose poses[GROUP];
    for (size_t row = oldest; row < pool->count; row++) {
        const size_t first = row - row % GROUP;
        if (together && (row == oldest || row == first))
            mote_sample_poses(ctx, ctx->emitter,
                              (mote_rows){&pool->columns, first, min_size(pool->count - first, GROUP)},
                              AT_BIRTH, needs, poses);
        const mote_ticks time = times[row - oldest];
        trigger_source source = {.row = row, .has_pose = together, .needs = needs, .time = time};
        if (together) source.pose = poses[row - first];
        request_spawns(ctx, MOTE_TRIGGER_BIRTH, &source, time, NULL);
        report_cues(ctx, MOTE_TRIGGER_BIRTH, row, time, NULL);
    }
}

void mote_emit_death(const mote_step_context *ctx, size_t row, mote_ticks time)
{
    const mote_compiled_emitter *compiled = ctx->emitter->compiled;
    request_spawns(ctx, MOTE_TRIGGER_DEATH, &(trigger_source){.row = row}, time, NULL);
    report_cues(ctx, MOTE_TRIGGER_DEATH, row, time, NULL);
    if (compiled->def.report_deaths) report_event(ctx, row, time, NULL, NULL);
    if (compiled->trail_interval) mote_add_dead_trail(ctx, row, time);
    if (compiled->has_followers) mote_keep_ended_parent(ctx, row, time);
}

/* An attached particle collides in its own space. */
static mote_impact impact_in_pool(const mote_columns *columns, size_t row, mote_impact impact)
{
    const mote_quat turn = quat_at(columns, COLUMN_SPACE_TURN, row);
    const mote_vec3 scale = vec_at(columns, COLUMN_SPACE_SCALE, row);
    impact.position =
        vec_add(vec_at(columns, COLUMN_SPACE_X, row), quat_rotate(turn, vec_multiply(impact.position, scale)));
    impact.velocity = quat_rotate(turn, vec_multiply(impact.velocity, scale));
    impact.normal = quat_rotate(turn, impact.normal);
    return impact;
}

void mote_emit_collision(const mote_step_context *ctx, size_t row, mote_ticks time, const mote_impact *given)
{
    const mote_impact impact =
        ctx->emitter->compiled->attached ? impact_in_pool(&ctx->emitter->pool.columns, row, *given) : *given;
    request_spawns(ctx, MOTE_TRIGGER_COLLISION, &(trigger_source){.row = row}, time, &impact);
    report_cues(ctx, MOTE_TRIGGER_COLLISION, row, time, &impact);
    if (ctx->emitter->compiled->def.report_collisions) report_event(ctx, row, time, &impact, NULL);
}

/* One particle's triggers of a sub-emitter that are not evenly spaced. */
typedef struct uneven_triggers {
    const mote_sub_emitter *sub;
    uint32_t seed;
    double delay;
} uneven_triggers;

static uint64_t count_triggers_before(const uneven_triggers *all, double age)
{
    const mote_sub_emitter *sub = all->sub;
    const double intervals = (last_before_frame(age, sub->spawn_fps) - all->delay) * sub->rate;
    if (age <= 0 || intervals < 0) return 0;
    /* No jitter moves a trigger by more than half an interval, so only the nearest is in doubt. */
    const uint64_t nearest = (uint64_t)(intervals + 0.5),
                   count = nearest + (jittered(nearest, sub->rate_jitter, all->seed) <= intervals);
    return sub->limit && count > sub->limit ? sub->limit : count;
}

/* As emit_along_path. */
static void emit_unevenly(const mote_step_context *ctx, size_t sub_index, trigger_source *source, double from,
                          double to, mote_ticks time)
{
    const mote_compiled_emitter *compiled = ctx->emitter->compiled;
    const mote_sub_emitter *sub = &compiled->def.sub_emitters[sub_index];
    const uint32_t seed = hash_pair(mote_emitter_seed(ctx->emitter, source->row), (uint32_t)sub_index);
    const uneven_triggers all = {sub, seed, sub->delay + sub->random_delay * birth_random(seed, 0)};
    from = fmax(from, to - to_seconds(instance_look_back(ctx->instance,
                                                         compiled[compiled->targets[sub_index]].look_back)));
    uint64_t number = count_triggers_before(&all, from);
    const uint64_t end = count_triggers_before(&all, to);
    for (; number < end && can_request(ctx->sim); number++) {
        const double due = fmax(all.delay + jittered(number, sub->rate_jitter, seed) / sub->rate, 0);
        const mote_ticks born = ticks_before(time, to - fmax(next_frame(due, sub->spawn_fps), from));
        mote_spawn_request *request =
            request_spawn(ctx, sub_index, source, sub->interpolate ? ticks_before(time, to - due) : born,
                          (uint32_t)number, NULL);
        if (request) request->time = born;
    }
    if (number < end) ctx->sim->dropped += (end - number) * sub->count;
}

/* The particle ages from `from` to `to`, which it reaches at `time`. */
static void emit_along_path(const mote_step_context *ctx, size_t sub_index, trigger_source *source, double from,
                            double to, mote_ticks time)
{
    const mote_compiled_emitter *compiled = ctx->emitter->compiled;
    const mote_sub_emitter *sub = &compiled->def.sub_emitters[sub_index];
    if (sub->rate_jitter > 0 || sub->random_delay > 0 || sub->spawn_fps > 0 || sub->delay < 0) {
        emit_unevenly(ctx, sub_index, source, from, to, time);
        return;
    }
    const double rate = sub->rate;
    from = from > sub->delay ? from - sub->delay : 0;
    to -= sub->delay;
    /* In most steps, no spawn falls due. */
    if (to <= 0 || (double)(int64_t)(to * rate) < from * rate) return;
    from = fmax(from, to - to_seconds(instance_look_back(ctx->instance,
                                                         compiled[compiled->targets[sub_index]].look_back)));
    from = fmax(from, to - MAX_SPAWN_REQUESTS / rate);
    uint64_t number = (uint64_t)ceil(from * rate), end = (uint64_t)ceil(to * rate);
    if (sub->limit && end > sub->limit) end = sub->limit;
    for (; number < end && can_request(ctx->sim); number++)
        request_spawn(ctx, sub_index, source, ticks_before(time, to - (double)number / rate), (uint32_t)number,
                      NULL);
    if (number < end) ctx->sim->dropped += (end - number) * sub->count;
}

/* An age after which no `along` sub-emitter triggers. */
static float last_trigger_age(const mote_emitter_def *def)
{
    float last = 0;
    for (const mote_sub_emitter *sub = def->sub_emitters; sub < def->sub_emitters + def->sub_emitter_count;
         sub++) {
        if (sub->on != MOTE_TRIGGER_ALONG) continue;
        if (sub->limit == 0) return INFINITY;
        const float wait = sub->spawn_fps > 0 ? 1 / sub->spawn_fps : 0;
        last = max_float(last,
                         (max_float(sub->delay, 0) + sub->random_delay + (float)sub->limit / sub->rate + wait) *
                             1.001f);
    }
    return last;
}

void mote_emit_along_paths(const mote_step_context *ctx, mote_ticks now)
{
    const mote_emitter_def *def = &ctx->emitter->compiled->def;
    mote_pool *pool = &ctx->emitter->pool;
    const float last_age = last_trigger_age(def);
    EACH_FLAG(row, pool->alive, pool->count) {
        float *done = &pool->columns.array[COLUMN_EMITTED_AGE][row].number;
        mote_ticks time = min_ticks(now, pool_end_time(pool, row).time);
        float elapsed = pool_seconds(pool, time) - value_at(&pool->columns, COLUMN_ANCHOR, row).number;
        float age =
            clamp_float(value_at(&pool->columns, COLUMN_AGE, row).number + elapsed, 0, (float)MOTE_MAX_VALUE);
        /* Rounding must not add one more spawn at the very end of a life. */
        age = min_float(age, value_at(&pool->columns, COLUMN_LIFETIME, row).number * (1 - 1e-6f));
        if (!(age > *done && *done >= 0)) continue;
        trigger_source source = {.row = row};
        for (size_t i = 0; i < def->sub_emitter_count && *done <= last_age; i++)
            if (def->sub_emitters[i].on == MOTE_TRIGGER_ALONG)
                emit_along_path(ctx, i, &source, *done, age, time);
        *done = age;
    }
}
