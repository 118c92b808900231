/* Runs an instance's emitters through updates, seeks, edits and swaps. */
#include "sim/effect_instance.h"

#include "sim/collision.h"
#include "sim/emission_mesh.h"
#include "sim/emitter_instance.h"
#include "sim/events.h"
#include "sim/placement.h"
#include "sim/eviction.h"
#include "sim/sampling.h"
#include "sim/spawning.h"
#include "sim/swarm.h"
#include "sim/zones.h"
#include "sim/uneven_births.h"

#define SLEEP_TICKS (TICKS_PER_SECOND / 4)
#define MAX_UPDATE ((mote_ticks)MOTE_MAX_SECONDS * TICKS_PER_SECOND)

/* A seek takes fixed steps over at most this much of the past. Before that, particles coast. */
#define MAX_REPLAY ((mote_ticks)MOTE_MAX_PREWARM * TICKS_PER_SECOND)

/* The work allowed for one seek, in force-free particle steps: a few tenths of a second. See replay. */
#define REPLAY_BUDGET 2e8

enum { SLEEP_STRIDE = 4, REPLAY_STEPS = 16, EMITTER_COST = 64 };

mote_effect_instance *mote_instance_create(mote_sim *sim, mote_effect *effect, const mote_play_def *def,
                                           mote_axis world_up)
{
    mote_effect_instance *instance =
        mote_block_alloc(sim->services.block_cache, instance_size(effect), &sim->services.error);
    if (!instance) return NULL;
    memset(instance, 0, instance_size(effect));
    instance->effect = mote_effect_retain(effect);
    instance->keep = def->keep;
    instance->mirrored = def->mirrored;
    instance->transient = def->transient;
    instance->reports = effect->cue_count > 0;
    instance->essential = def->essential || effect->essential;
    instance->priority = (int64_t)def->priority + effect->priority;
    instance->serial = sim->instances_created++;
    instance->seed = def->seed;
    instance->user = def->user;
    instance->time_scale = instance->detail = 1;
    for (int i = 0; i < PROPERTY_COUNT; i++) instance->scales[i] = 1;
    instance->basis = (mote_quat){0, 0, 0, 1};
    if (effect->up != world_up)
        instance->basis = mote_quat_turn((mote_vec3){1, 0, 0}, world_up == MOTE_Z_UP ? 90 : -90);
    instance->target = def->transform;
    instance->target.rotation = mote_quat_multiply(def->transform.rotation, instance->basis);
    instance->transform = instance->tracked_from = instance->target;
    instance->tracker = tracker_at_rest(sim->now);
    if (instance->priority < sim->lowest_priority) sim->lowest_priority = instance->priority;

    instance->emitter_count = effect->emitter_count;
    instance->parameters = (mote_parameter_value *)(instance->emitters + instance->emitter_count);
    for (size_t i = 0; i < effect->parameter_count; i++)
        instance->parameters[i] =
            (mote_parameter_value){.number = effect->parameters[i].value, .color = effect->parameters[i].color};
    for (size_t i = 0; i < effect->emitter_count; i++) {
        mote_emitter_instance *emitter = &instance->emitters[i];
        const mote_placed_emitter *placed = emitter->placed = &effect->emitters[i];
        emitter->compiled = emitter->schedule.compiled =
            def->mirrored ? placed->compiled->mirror_image : placed->compiled;
        emitter->transform = &instance->transform;
        emitter->target = &instance->target;
        emitter->position = emitter->compiled->def.position;
        if (!placed->has_own_transforms)
            emitter->position =
                vec_add(emitter->position, instance_child_frame(instance, &placed->place).position);
        emitter->pool.attached = emitter->compiled->attached;
        emitter->key = emitter->schedule.key = hash_pair(def->seed, (uint32_t)i);
        emitter->long_lived = emitter->compiled->long_lived;
        instance->reports = instance->reports || emitter->compiled->leads_to_events;
        instance->hits_world = instance->hits_world || emitter->compiled->def.collision.world;
        instance->needs_eye =
            instance->needs_eye || (emitter->compiled->def.bounds.follow_camera &&
                                    emitter->compiled->def.collision.response != MOTE_RESPONSE_NONE);
        emitter->weather_centre = def->transform.position;
        emitter->swarm.allowed = sim->swarm_from && emitter->compiled->expected_count >= sim->swarm_from &&
                                 !emitter->compiled->swarm_obstacle && !placed->has_own_transforms;
        if (emitter->compiled->trail_interval)
            emitter->pool.trail_columns = 3 * ((size_t)emitter->compiled->def.trail.segments + 1);
    }
    mote_place_emitters(instance);
    mote_instance_rescale(instance);
    return instance;
}

void mote_instance_destroy(mote_effect_instance *instance, mote_sim *sim)
{
    mote_eviction_remove(sim, instance);
    EACH_EMITTER(emitter, instance) {
        mote_emitter_drop_particles(emitter, sim);
        if (emitter->mesh) mote_set_emitter_mesh(emitter, NULL, &sim->services);
    }
    size_t size = instance_size(instance->effect);
    mote_effect_release(instance->effect);
    mote_block_recycle(sim->services.block_cache, instance, size);
}

void mote_instance_rescale(mote_effect_instance *instance)
{
    instance->life_scale = 1;
    EACH_EMITTER(emitter, instance) {
        const mote_emitter_def *def = &emitter->compiled->def;
        const float old_rate = emitter->scales[MOTE_PROPERTY_RATE];
        pool_invalidate_caches(&emitter->pool);
        memcpy(emitter->scales, instance->scales, sizeof emitter->scales);
        for (size_t i = 0; i < def->binding_count; i++) {
            const mote_binding *binding = &def->bindings[i];
            float value =
                instance->parameters[mote_effect_find_parameter(instance->effect, binding->parameter)].number;
            float factor = binding->factor[0] + (binding->factor[1] - binding->factor[0]) * value;
            emitter->scales[binding->scales] =
                clamp_float(emitter->scales[binding->scales] * factor, 0, MAX_SCALE);
        }
        if (emitter->placed->color != NO_PARAMETER) {
            const mote_color color = instance->parameters[emitter->placed->color].color;
            const float channels[4] = {color.r, color.g, color.b, color.a};
            for (int i = 0; i < 4; i++) emitter->scales[MOTE_PROPERTY_RED + i] *= channels[i];
        }
        emitter->rate_stops += old_rate > 0 && emitter->scales[MOTE_PROPERTY_RATE] == 0;
        instance->life_scale = max_float(instance->life_scale, emitter->scales[MOTE_PROPERTY_LIFETIME]);
        emitter->long_lived = emitter->long_lived || emitter->scales[MOTE_PROPERTY_LIFETIME] > 1;
        mote_schedule_scale(&emitter->schedule, emitter->scales[MOTE_PROPERTY_RATE], instance->now);
    }
}

/* Sets what the emitter is attached to. Local-space emitters and weather use `attachment`, not the instance. */
FORCE_INLINE void attach(mote_step_context *ctx, mote_transform *attachment)
{
    mote_emitter_instance *emitter = ctx->emitter;
    if (emitter_is_carried(emitter)) {
        if (!emitter_is_local(emitter)) mote_pool_rebase(&emitter->pool, ctx->to->position);
        *attachment = emitter_attachment(emitter, ctx->to);
        ctx->from = ctx->to = attachment;
    } else if (emitter->compiled->def.bounds.follow_camera) {
        *attachment = *ctx->to;
        const mote_dvec3 *viewer = instance_viewer(ctx->instance, ctx->sim);
        if (viewer) attachment->position = *viewer;
        emitter->weather_centre = attachment->position;
        ctx->from = ctx->to = attachment;
    }
    if (ctx->instance->bounds_moved && !emitter_is_local(emitter)) pool_invalidate_caches(&emitter->pool);
    if (ctx->instance->bounds_moved || ctx->to == attachment)
        mote_pool_rebase(&emitter->pool, ctx->to->position);
}

static mote_step_context make_context(const mote_effect_instance *instance, mote_emitter_instance *emitter,
                                      mote_sim *sim, mote_ticks end, mote_ticks step, uint32_t max_steps)
{
    const mote_transform *from = instance->moving ? emitter->transform : emitter->target;
    sim->parent_history = &sim->own_parent_history;
    return (mote_step_context){sim, instance, emitter,   from,          emitter->target, instance->now,
                               end, step,     max_steps, &sim->staging, false,           NULL};
}

/* Charges the emitter with the births that were dropped since the simulation's count was `before`. */
static void count_dropped(const mote_step_context *ctx, uint64_t before)
{
    if (ctx->sim->dropped != before) ctx->emitter->dropped += ctx->sim->dropped - before;
}

static void update_emitter(mote_step_context ctx)
{
    const uint64_t dropped = ctx.sim->dropped;
    mote_transform attachment;
    attach(&ctx, &attachment);
    mote_emitter_update(&ctx);
    count_dropped(&ctx, dropped);
}

static void update_emitter_profiled(mote_step_context ctx)
{
    const mote_profiler *profiler = ctx.sim->profiler;
    const mote_zone zone = emitter_zone(ctx.instance, ctx.emitter, "Mote emitter update");
    const uint64_t begun = profiler->begin(&zone, profiler->context);
    update_emitter(ctx);
    profiler->end(&zone, begun, profiler->context);
}

FORCE_INLINE void clear_requests(mote_effect_instance *instance, mote_sim *sim)
{
    const mote_spawn_request *requests = sim->requests.data;
    for (; sim->requests_queued; sim->requests_queued--) {
        mote_emitter_instance *target = &instance->emitters[requests[sim->requests_queued - 1].target];
        target->first_request = target->last_request = 0;
    }
    sim->requests.size = 0;
    mote_parent_history *history = &sim->own_parent_history;
    if (history->keys.count) mote_hash_set_reset(&history->keys);
    if (history->step_keys.count) mote_hash_set_reset(&history->step_keys);
    history->rows.size = history->steps.size = 0;
}

/* Emitters run by generation, so that parents go before the targets of their sub-emitters. */
FORCE_INLINE void simulate(mote_effect_instance *instance, mote_sim *sim, mote_ticks ticks, mote_ticks step,
                           uint32_t max_steps)
{
    const mote_ticks end = instance->now + ticks;
    for (int generation = 0; generation < instance->effect->generations; generation++)
        EACH_EMITTER(emitter, instance) {
            if (emitter->compiled->generation != generation) continue;
            if (generation > 0) emitter->had_requests = emitter->first_request != 0;
            if (!emitter_is_idle(instance, emitter, end)) {
                (sim->profiles_emitters ? update_emitter_profiled : update_emitter)(
                    make_context(instance, emitter, sim, end, step, max_steps));
                if (emitter->compiled->triggers) mote_queue_requests(sim, instance->emitters);
            }
            if (emitter->pool.simple.kind == SIMPLE_UNKNOWN) mote_plan_simple_sprites(emitter);
        }
    clear_requests(instance, sim);
    if (instance->reports && !instance->stopped && !sim->events_muted) mote_emit_timed_cues(instance, sim, end);
    instance->now = end;
    if (instance->moving) mote_finish_move(instance);
    instance->bounds_moved = false;
}

static void simulate_pending(mote_effect_instance *instance, mote_sim *sim)
{
    simulate(instance, sim, instance->pending, instance->sleeping ? SLEEP_STRIDE * sim->step : sim->step,
             sim->max_steps);
    instance->pending = 0;
}

static bool emitters_move(const mote_effect_instance *instance)
{
    for (size_t point = 0; point < instance->effect->parameter_count; point++) {
        const mote_parameter_value *value = &instance->parameters[point];
        for (size_t i = 0;
             i < instance->emitter_count && !vec_is_zero(vec_between(value->point, value->next_point)); i++)
            if (emitter_is_placed_by(&instance->emitters[i], point)) return true;
    }
    return !same_transform(&instance->transform, &instance->target);
}

/* Moves the instance to its target in zero time. With `jumps`, nothing on the way is touched or spawned. */
static void arrive(mote_effect_instance *instance, mote_sim *sim, bool jumps)
{
    for (int generation = 0; generation < instance->effect->generations; generation++)
        EACH_EMITTER(emitter, instance) {
            if (emitter->compiled->generation != generation) continue;
            mote_step_context ctx = make_context(instance, emitter, sim, instance->now, sim->step, 1);
            mote_transform attachment;
            attach(&ctx, &attachment);
            const uint64_t dropped = sim->dropped;
            mote_emitter_arrive(&ctx, jumps);
            count_dropped(&ctx, dropped);
        }
    clear_requests(instance, sim);
    instance->teleports += jumps && instance->moving && emitters_move(instance);
    mote_finish_move(instance);
}

static void track_motion(mote_effect_instance *instance, const mote_sim *sim)
{
    mote_move_report report = {.calls = instance->move_calls, .moves = instance->moves};
    if (report.moves) report.back = displacement_between(&instance->target, &instance->tracked_from);
    mote_tracker_update(&instance->tracker, &report, sim->now, sim->elapsed);
    instance->move_calls = instance->moves = 0;
    instance->tracked = !tracker_is_idle(&instance->tracker);
    /* Prespawned particles inherited no velocity. */
    for (size_t i = 0; instance->tracker.span > 0 && i < instance->emitter_count; i++)
        if (instance->emitters[i].compiled->def.velocity.inherit != 0)
            pool_invalidate_caches(&instance->emitters[i].pool);
}

mote_ticks mote_instance_advance(const mote_effect_instance *instance, mote_ticks ticks)
{
    if (instance->paused) return 0;
    return instance->time_scale == 1 ? ticks : (mote_ticks)((double)ticks * instance->time_scale + 0.5);
}

void mote_instance_update(mote_effect_instance *instance, mote_sim *sim, mote_ticks ticks)
{
    const bool colliders_move = instance->hits_world && sim->environment.colliders.moving_count;
    if (instance->tracked) track_motion(instance, sim);
    for (size_t i = 0; colliders_move && i < instance->emitter_count; i++)
        mote_carry_stuck(
            &(mote_step_context){.sim = sim, .instance = instance, .emitter = &instance->emitters[i]}, false);
    if (instance->paused || instance->time_scale == 0) {
        if (instance->moving) arrive(instance, sim, true);
        return;
    }
    instance->pending = min_ticks(instance->pending + mote_instance_advance(instance, ticks),
                                  min_ticks(MAX_UPDATE, LAST_TICK - instance->now));
    if (instance->pending >= (instance->sleeping ? SLEEP_TICKS : 1))
        simulate_pending(instance, sim);
    else if (instance->pending == 0 && (instance->moving || colliders_move))
        arrive(instance, sim, false);
}

void mote_instance_catch_up(mote_effect_instance *instance, mote_sim *sim)
{
    if (instance->pending == 0) return;
    /* The game may be reading the events. */
    sim->events_muted = true;
    simulate_pending(instance, sim);
    sim->events_muted = false;
}

/* The cost of one fixed step, in the units of REPLAY_BUDGET. */
static double step_cost(const mote_effect_instance *instance, const mote_sim *sim)
{
    double cost = 0;
    for (size_t k = 0; k < instance->emitter_count; k++) {
        const mote_emitter_instance *emitter = &instance->emitters[k];
        const mote_emitter_def *def = &emitter->compiled->def;
        double each =
            1 + (double)(def->collision.collider_count + def->sub_emitter_count) + (def->update ? 16 : 0);
        if (def->collision.world) each += (double)collider_count(&sim->environment.colliders) / 4;
        for (size_t i = 0; i < def->force_count; i++)
            each += def->forces[i].type == MOTE_FORCE_TURBULENCE ? 2 * def->forces[i].octaves : 1;
        if (!emitter_steps(emitter->compiled)) each /= REPLAY_STEPS;
        cost += each * (double)(max_size(emitter->pool.live, emitter->compiled->expected_count) + EMITTER_COST);
    }
    return cost;
}

/* Takes fixed steps to `end`. If the budget would not last, early steps are 2, 4 or more times as long. */
static void replay(mote_effect_instance *instance, mote_sim *sim, mote_ticks end)
{
    for (double budget = REPLAY_BUDGET; instance->now < end;) {
        const double cost = step_cost(instance, sim);
        const mote_ticks left = end - instance->now;
        mote_ticks step = sim->step;
        for (mote_ticks due = left / step; cost * (double)due > budget && due > REPLAY_STEPS; due /= 2)
            step *= 2;
        const mote_ticks steps = step == sim->step ? REPLAY_STEPS : min_ticks(left / step / 2, REPLAY_STEPS);
        const mote_ticks until = min_ticks((instance->now / step + steps) * step, end);
        simulate(instance, sim, until - instance->now, step, REPLAY_STEPS);
        budget -= cost * (double)steps;
    }
}

static mote_ticks emitter_delay(const mote_emitter_instance *emitter)
{
    const mote_emitter_def *def = &emitter->compiled->def;
    const double more = def->random_delay > 0
                            ? next_frame(def->random_delay * birth_random(emitter->key, 0), def->spawn_fps)
                            : 0;
    return emitter->compiled->delay + emitter->placed->place.delay + to_ticks(fmin(more, MOTE_MAX_SECONDS));
}

void mote_instance_seek(mote_effect_instance *instance, mote_sim *sim, mote_ticks time)
{
    /* A whole number of steps, so that steps and frames that coincide without pre-warming do so with it. */
    instance->played_at = step_end(instance->effect->prewarm, sim->step);
    instance->now = instance->pending = 0;
    instance->started_at = instance->played_at;
    mote_finish_move(instance);
    instance->stopped = instance->sleeping = false;
    instance->bounds_moved = true;
    EACH_EMITTER(emitter, instance) {
        mote_emitter_drop_particles(emitter, sim);
        emitter->pool.epoch = 0;
        emitter->distance_left = 0;
        emitter->schedule.next_id = emitter->requested = 0;
        mote_schedule_start(&emitter->schedule,
                            instance->played_at -
                                (emitter->placed->place.delay ? 0 : emitter->compiled->prewarm) +
                                emitter_delay(emitter));
    }
    mote_ticks end = instance->played_at + time;
    mote_ticks replayed = min_ticks(instance_look_back(instance, instance->effect->look_back), MAX_REPLAY);
    bool steps = false;
    EACH_EMITTER(emitter, instance) steps = steps || emitter_steps(emitter->compiled);
    sim->events_muted = true;
    sim->replay_end = end;
    mote_ticks jump = steps ? (end - replayed) / sim->step * sim->step - sim->step : end;
    if (jump > 0) simulate(instance, sim, jump, sim->step, 1);
    replay(instance, sim, end);
    sim->replay_end = 0;
    sim->events_muted = false;
}

bool mote_instance_is_finished(const mote_effect_instance *instance)
{
    if (!instance->stopped && (instance->keep || instance->effect->billboard_count > 0)) return false;
    if (!instance->stopped && instance->now < instance->effect->labels_end) return false;
    if (!instance->stopped && instance->reports &&
        instance->now < instance->started_at + instance->effect->cues_end)
        return false;
    for (size_t k = 0; k < instance->emitter_count; k++) {
        const mote_emitter_instance *emitter = &instance->emitters[k];
        if (emitter_has_content(emitter)) return false;
        if (instance->stopped) continue;
        if (emitter->compiled->manual || !mote_schedule_is_over(&emitter->schedule, instance->now))
            return false;
    }
    return true;
}

void mote_instance_place(mote_effect_instance *instance, mote_sim *sim, mote_transform transform, bool at_once)
{
    transform.rotation = mote_quat_multiply(transform.rotation, instance->basis);
    const bool changes = !same_transform(&transform, &instance->target);
    if (at_once) {
        instance->tracker.velocity = (mote_displacement){0};
        instance->tracker.span = 0;
        instance->move_calls = instance->moves = 0;
    } else {
        if (!instance->moves) instance->tracked_from = instance->target;
        instance->move_calls++;
        instance->moves += changes;
        instance->tracked = true;
    }
    instance->bounds_moved = instance->bounds_moved || changes;
    instance->target = transform;
    instance->moving = instance->points_move || !same_transform(&instance->transform, &instance->target);
    mote_place_emitters(instance);
    if (at_once && instance->moving) arrive(instance, sim, true);
}

/* A context for work between updates, which reports no events. */
static mote_step_context begin_edit(mote_effect_instance *instance, mote_sim *sim, size_t index, bool at_target,
                                    mote_transform *attachment)
{
    MOTE_ASSERT(index < instance->emitter_count);
    sim->events_muted = true;
    mote_step_context ctx =
        make_context(instance, &instance->emitters[index], sim, instance->now, sim->step, 1);
    ctx.from = ctx.to = at_target ? ctx.emitter->target : ctx.emitter->transform;
    attach(&ctx, attachment);
    return ctx;
}

/* Serves the spawn requests that the work has made. */
static void finish_edit(mote_effect_instance *instance, mote_sim *sim)
{
    for (int generation = 1; generation < instance->effect->generations && sim->requests.size; generation++)
        for (size_t i = 0; i < instance->emitter_count; i++) {
            if (instance->emitters[i].compiled->generation != generation) continue;
            mote_transform attachment;
            mote_step_context ctx = begin_edit(instance, sim, i, true, &attachment);
            const uint64_t dropped = sim->dropped;
            mote_spawn_due(&ctx, ctx.end, ctx.end);
            count_dropped(&ctx, dropped);
        }
    clear_requests(instance, sim);
    sim->events_muted = false;
}

size_t mote_instance_add(mote_effect_instance *instance, mote_sim *sim, size_t index, size_t count,
                         mote_rule *rule, void *context)
{
    /* A game that moves a gun and fires it expects the shot where it has just put the gun. */
    mote_transform attachment;
    mote_step_context ctx = begin_edit(instance, sim, index, true, &attachment);
    const uint64_t dropped = sim->dropped;
    mote_swarm_to_pool(&ctx, ctx.end);
    ctx.emitter->long_lived = ctx.emitter->long_lived || rule;
    size_t added = mote_spawn_now(&ctx, count, rule, context);
    count_dropped(&ctx, dropped);
    finish_edit(instance, sim);
    return added;
}

void mote_instance_leave_swarm(mote_effect_instance *instance, mote_sim *sim, size_t index)
{
    mote_transform attachment;
    const mote_step_context ctx = begin_edit(instance, sim, index, false, &attachment);
    const uint64_t dropped = sim->dropped;
    mote_swarm_to_pool(&ctx, ctx.end);
    count_dropped(&ctx, dropped);
    finish_edit(instance, sim);
}

void mote_instance_edit(mote_effect_instance *instance, mote_sim *sim, size_t index, mote_rule *rule,
                        void *context)
{
    mote_transform attachment;
    mote_step_context ctx = begin_edit(instance, sim, index, false, &attachment);
    const uint64_t dropped = sim->dropped;
    mote_emitter_edit(&ctx, rule, context);
    count_dropped(&ctx, dropped);
    finish_edit(instance, sim);
}

void mote_instance_stop(mote_effect_instance *instance, mote_sim *sim)
{
    for (size_t i = 0; !instance->stopped && i < instance->emitter_count; i++) {
        float seconds = instance->emitters[i].compiled->def.fade_on_stop;
        if (seconds > 0) mote_instance_edit(instance, sim, i, mote_fade_out_rule, &seconds);
    }
    instance->stopped = true;
}

void mote_instance_reset(mote_effect_instance *instance, mote_sim *sim)
{
    instance->stopped = false;
    instance->started_at = instance->now;
    EACH_EMITTER(emitter, instance) {
        mote_schedule_start(&emitter->schedule, instance->now + emitter_delay(emitter));
        if (!emitter->compiled->manual) mote_emitter_drop_particles(emitter, sim);
    }
    for (size_t i = 0; i < instance->emitter_count; i++) {
        if (!instance->emitters[i].compiled->manual) continue;
        size_t row_count = instance->emitters[i].pool.count;
        mote_emitter_drop_particles(&instance->emitters[i], sim);
        mote_instance_add(instance, sim, i, row_count, NULL, NULL);
    }
}

void mote_instance_take_over(mote_effect_instance *next, mote_effect_instance *old, const size_t *sources,
                             mote_sim *sim)
{
    const mote_effect_instance fresh = *next;
    mote_eviction_remove(sim, old);
    *next = *old;
    next->effect = fresh.effect;
    next->basis = fresh.basis;
    next->parameters = fresh.parameters;
    next->emitter_count = fresh.emitter_count;
    next->reports = fresh.reports;
    next->hits_world = fresh.hits_world;
    next->needs_eye = fresh.needs_eye;
    next->has_drawn_eye = old->has_drawn_eye && fresh.needs_eye;
    next->priority += (int64_t)next->effect->priority - old->effect->priority;
    next->essential = next->effect->essential || (old->essential && !old->effect->essential);
    next->bounds_moved = true;
    if (next->effect->up != old->effect->up) {
        mote_quat change = mote_quat_multiply(quat_inverse(old->basis), next->basis);
        next->transform.rotation = mote_quat_multiply(old->transform.rotation, change);
        next->target.rotation = mote_quat_multiply(old->target.rotation, change);
        next->tracked_from.rotation = mote_quat_multiply(old->tracked_from.rotation, change);
    }
    /* A parameter that still has the old effect's default takes the new effect's. */
    for (size_t i = 0; i < old->effect->parameter_count; i++) {
        size_t index = mote_effect_find_parameter(next->effect, old->effect->parameters[i].name);
        const mote_parameter *usual = &old->effect->parameters[i];
        const mote_parameter_value *own = &old->parameters[i];
        const bool changed = own->is_set || own->number != usual->value || own->color.r != usual->color.r ||
                             own->color.g != usual->color.g || own->color.b != usual->color.b ||
                             own->color.a != usual->color.a;
        if (changed && index < next->effect->parameter_count &&
            next->effect->parameters[index].type == usual->type)
            next->parameters[index] = *own;
    }
    mote_place_emitters(next);
    mote_instance_rescale(next);
    for (size_t i = 0; i < next->emitter_count; i++) {
        mote_emitter_instance *emitter = &next->emitters[i],
                              *source = sources[i] == SIZE_MAX ? NULL : &old->emitters[sources[i]];
        mote_schedule_start(&emitter->schedule,
                            source ? source->schedule.first_start : next->now + emitter_delay(emitter));
        pool_enter_epoch(&emitter->pool, next->now);
        if (!source) continue;
        mote_schedule_skip(&emitter->schedule, next->now);
        emitter->schedule.next_id = source->schedule.next_id;
        emitter->requested = source->requested;
        emitter->distance_left = source->distance_left;
        emitter->weather_centre = source->weather_centre;
        emitter->long_lived = emitter->long_lived || source->long_lived;
        if (source->mesh) emitter->swarm.allowed = false;
        emitter->mesh = source->mesh;
        source->mesh = NULL;
        const mote_step_context ctx = {
            .sim = sim, .instance = old, .emitter = source, .staging = &sim->staging};
        const uint64_t dropped = sim->dropped;
        mote_swarm_transfer(&ctx, emitter);
        count_dropped(&ctx, dropped);
        emitter->rate_stops = source->rate_stops;
        emitter->dead_trails = source->dead_trails;
        source->dead_trails = (mote_dead_trails){0};
        emitter->pool = source->pool;
        pool_invalidate_caches(&emitter->pool);
        source->pool = (mote_pool){0};
    }
}
