#include "sim/playing.h"

#include "base/random.h"
#include "effect/obstacles.h"
#include "sim/births.h"
#include "sim/brood.h"
#include "sim/plain.h"
#include "sim/stream.h"
#include "sim/swarm.h"

#define DOZE_TICKS (TICKS_PER_SECOND / 4)
#define LONGEST_UPDATE ((mote_ticks)MOTE_MAX_SECONDS * TICKS_PER_SECOND)

/* A seek takes fixed steps over at most this much of the past. Before that, particles coast. */
#define LONGEST_REPLAY ((mote_ticks)MOTE_MAX_PREWARM * TICKS_PER_SECOND)

enum { STEPS_IN_A_DOZING_STEP = 4, STEPS_A_REPLAYED_UPDATE = 16 };

static size_t playing_size(const mote_effect *effect)
{
    return sizeof(mote_playing) + effect->emitter_count * sizeof(mote_stream) +
           effect->parameter_count * sizeof(float);
}

mote_playing *mote_playing_create(mote_sim *sim, mote_effect *effect, const mote_play_def *def,
                                  mote_axis world_up)
{
    mote_playing *playing =
        mote_recycler_take(sim->services.recycler, playing_size(effect), &sim->services.error);
    if (!playing) return NULL;
    memset(playing, 0, playing_size(effect));
    playing->effect = mote_effect_retain(effect);
    playing->keep = def->keep;
    playing->essential = def->essential || effect->essential;
    playing->priority = (int64_t)def->priority + effect->priority;
    playing->seed = def->seed;
    playing->user = def->user;
    playing->time_scale = playing->detail = 1;
    for (int i = 0; i < PROPERTY_COUNT; i++) playing->scales[i] = 1;
    playing->basis = (mote_quat){0, 0, 0, 1};
    if (effect->up != world_up)
        playing->basis = mote_quat_turn((mote_vec3){1, 0, 0}, world_up == MOTE_Z_UP ? 90 : -90);
    mote_playing_place(playing, def->transform, true);
    if (playing->priority < sim->lowest_priority) sim->lowest_priority = playing->priority;

    playing->stream_count = effect->emitter_count;
    playing->parameters = (float *)(playing->streams + playing->stream_count);
    for (size_t i = 0; i < effect->parameter_count; i++) playing->parameters[i] = effect->parameters[i].value;
    for (size_t i = 0; i < effect->emitter_count; i++) {
        mote_stream *stream = &playing->streams[i];
        stream->emitter = stream->schedule.emitter = effect->emitters[i].emitter;
        stream->position = effect->emitters[i].position;
        stream->key = hash_pair(def->seed, (uint32_t)i);
        stream->long_lived = stream->emitter->long_lived;
        stream->weather_centre = def->transform.position;
        stream->swarm.allowed = sim->swarm_from && stream->emitter->expected_count >= sim->swarm_from &&
                                !mote_emitter_obstacle(stream->emitter);
        if (stream->emitter->trail_interval)
            stream->pool.trail_columns = 3 * ((size_t)stream->emitter->def.trail.segments + 1);
    }
    mote_playing_rescale(playing);
    return playing;
}

void mote_playing_destroy(mote_playing *playing, mote_sim *sim)
{
    for (size_t i = 0; i < playing->stream_count; i++) mote_stream_drop_particles(&playing->streams[i], sim);
    size_t size = playing_size(playing->effect);
    mote_effect_release(playing->effect);
    mote_recycler_keep(sim->services.recycler, playing, size);
}

void mote_playing_rescale(mote_playing *playing)
{
    playing->life_scale = 1;
    for (mote_stream *stream = playing->streams; stream < playing->streams + playing->stream_count; stream++) {
        const mote_emitter_def *def = &stream->emitter->def;
        pool_forget_plans(&stream->pool);
        memcpy(stream->scales, playing->scales, sizeof stream->scales);
        for (size_t i = 0; i < def->binding_count; i++) {
            const mote_binding *binding = &def->bindings[i];
            float value = playing->parameters[mote_effect_find_parameter(playing->effect, binding->parameter)];
            float factor = binding->factor[0] + (binding->factor[1] - binding->factor[0]) * value;
            stream->scales[binding->scales] =
                clamp_float(stream->scales[binding->scales] * factor, 0, LARGEST_SCALE);
        }
        playing->life_scale = max_float(playing->life_scale, stream->scales[MOTE_PROPERTY_LIFETIME]);
        stream->long_lived = stream->long_lived || stream->scales[MOTE_PROPERTY_LIFETIME] > 1;
        mote_schedule_scale(&stream->schedule, stream->scales[MOTE_PROPERTY_RATE], playing->now);
    }
}

/* Narrows a job for the whole instance to its stream, which may be attached to `elsewhere` in place of it. */
FORCE_INLINE void attach(mote_job *job, mote_transform *elsewhere)
{
    mote_stream *stream = job->stream;
    if (stream_is_local(stream)) {
        *elsewhere = mote_transform_at((mote_vec3){0, 0, 0});
        job->from = job->to = elsewhere;
    } else if (stream->emitter->def.bounds.follow_camera) {
        *elsewhere = *job->to;
        if (job->sim->surroundings.has_viewer) elsewhere->position = job->sim->surroundings.viewer;
        stream->weather_centre = elsewhere->position;
        job->from = job->to = elsewhere;
    }
    if (job->playing->displaced && !stream_is_local(stream)) pool_forget_plans(&stream->pool);
    if (job->playing->displaced || job->to == elsewhere) mote_pool_follow(&stream->pool, job->to->position);
}

static void run_stream(const mote_playing *playing, mote_stream *stream, mote_sim *sim, mote_ticks end,
                       uint32_t max_steps)
{
    const mote_transform *from = playing->travels ? &playing->transform : &playing->target;
    mote_ticks step = playing->dozing ? STEPS_IN_A_DOZING_STEP * sim->step : sim->step;
    mote_job job = {sim,          playing, stream, from,      &playing->target,
                    playing->now, end,     step,   max_steps, &sim->brood};
    mote_transform elsewhere;
    attach(&job, &elsewhere);
    mote_stream_update(&job);
}

/* Parents go before the emitters that they give orders to. */
FORCE_INLINE void run(mote_playing *playing, mote_sim *sim, mote_ticks ticks, uint32_t max_steps)
{
    const mote_ticks end = playing->now + ticks;
    const bool moved = playing->travels || playing->displaced;
    playing->velocity = playing->travels
                            ? vec_scale(vec_between(playing->transform.position, playing->target.position),
                                        1 / (float)to_seconds(ticks))
                            : (mote_vec3){0, 0, 0};
    for (int generation = 0; generation < playing->effect->generations; generation++)
        for (mote_stream *stream = playing->streams; stream < playing->streams + playing->stream_count;
             stream++) {
            if (stream->emitter->generation != generation) continue;
            if (moved || !stream_rests(playing, stream, end)) run_stream(playing, stream, sim, end, max_steps);
            if (stream->pool.plain.kind == PLAIN_UNKNOWN) mote_plan_plain(stream);
        }
    sim->orders.size = 0;
    playing->now = end;
    if (playing->travels) playing->transform = playing->target;
    playing->travels = playing->displaced = false;
}

void mote_playing_update(mote_playing *playing, mote_sim *sim, mote_ticks ticks)
{
    if (playing->paused || playing->time_scale == 0) {
        playing->transform = playing->target;
        playing->travels = false;
        return;
    }
    if (playing->time_scale != 1) ticks = (mote_ticks)((double)ticks * playing->time_scale + 0.5);
    playing->owed = min_ticks(playing->owed + ticks, min_ticks(LONGEST_UPDATE, LAST_TICK - playing->now));
    /* With no time to travel in, a journey waits for the next update. */
    if (playing->owed < (playing->dozing ? DOZE_TICKS : 1)) return;
    run(playing, sim, playing->owed, sim->max_steps);
    playing->owed = 0;
}

void mote_playing_catch_up(mote_playing *playing, mote_sim *sim)
{
    if (playing->owed == 0) return;
    /* The game may be reading the events. */
    sim->muted = true;
    run(playing, sim, playing->owed, sim->max_steps);
    sim->muted = false;
    playing->owed = 0;
}

void mote_playing_seek(mote_playing *playing, mote_sim *sim, mote_ticks time)
{
    /* A whole number of steps, so that steps and frames that coincide without pre-warming do so with it. */
    playing->played_at = (playing->effect->prewarm + sim->step - 1) / sim->step * sim->step;
    playing->now = playing->owed = 0;
    playing->transform = playing->target;
    playing->stopped = playing->travels = playing->dozing = false;
    playing->displaced = true;
    for (mote_stream *stream = playing->streams; stream < playing->streams + playing->stream_count; stream++) {
        mote_stream_drop_particles(stream, sim);
        stream->pool.epoch = 0;
        stream->stride_left = 0;
        stream->schedule.next_id = stream->ordered = 0;
        mote_schedule_start(&stream->schedule,
                            playing->played_at - stream->emitter->prewarm + stream->emitter->delay);
    }
    mote_ticks end = playing->played_at + time;
    mote_ticks replay = min_ticks(playing_look_back(playing, playing->effect->look_back), LONGEST_REPLAY);
    bool steps = false;
    for (size_t i = 0; i < playing->stream_count; i++)
        steps = steps || emitter_steps(playing->streams[i].emitter);
    sim->muted = true;
    mote_ticks jump = steps ? (end - replay) / sim->step * sim->step - sim->step : end;
    if (jump > 0) run(playing, sim, jump, 1);
    while (playing->now < end)
        run(playing, sim, min_ticks(end - playing->now, STEPS_A_REPLAYED_UPDATE * sim->step),
            STEPS_A_REPLAYED_UPDATE);
    sim->muted = false;
}

bool mote_playing_is_finished(const mote_playing *playing)
{
    if (!playing->stopped && (playing->keep || playing->effect->billboard_count > 0)) return false;
    if (!playing->stopped && playing->now < playing->effect->labels_end) return false;
    for (size_t i = 0; i < playing->stream_count; i++) {
        const mote_stream *stream = &playing->streams[i];
        if (stream_population(stream) > 0) return false;
        if (playing->stopped) continue;
        if (stream->emitter->manual || !mote_schedule_is_over(&stream->schedule, playing->now)) return false;
    }
    return true;
}

void mote_playing_place(mote_playing *playing, mote_transform transform, bool at_once)
{
    transform.rotation = mote_quat_multiply(transform.rotation, playing->basis);
    playing->displaced = playing->displaced || !same_transform(&transform, &playing->target);
    playing->target = transform;
    if (at_once) playing->transform = transform;
    playing->travels = !same_transform(&playing->transform, &playing->target);
}

/* For work between updates, which makes no events. */
static mote_job job_now(mote_playing *playing, mote_sim *sim, size_t stream, const mote_transform *transform,
                        mote_transform *elsewhere)
{
    sim->muted = true;
    mote_job job = {
        sim, playing,    &playing->streams[stream], transform, transform, playing->now, playing->now, sim->step,
        1,   &sim->brood};
    attach(&job, elsewhere);
    return job;
}

/* Fills the orders that such work has placed. */
static void finish_now(mote_playing *playing, mote_sim *sim)
{
    for (int generation = 1; generation < playing->effect->generations && sim->orders.size; generation++)
        for (size_t i = 0; i < playing->stream_count; i++) {
            if (playing->streams[i].emitter->generation != generation) continue;
            mote_transform elsewhere;
            mote_job job = job_now(playing, sim, i, &playing->target, &elsewhere);
            mote_emit(&job, job.end, job.end);
        }
    sim->orders.size = 0;
    sim->muted = false;
}

size_t mote_playing_add(mote_playing *playing, mote_sim *sim, size_t stream, size_t count, mote_rule *rule,
                        void *context)
{
    /* A game that moves a gun and fires it expects the shot where it has just put the gun. */
    mote_transform elsewhere;
    mote_job job = job_now(playing, sim, stream, &playing->target, &elsewhere);
    mote_swarm_disband(&job, job.end);
    job.stream->long_lived = job.stream->long_lived || rule;
    size_t added = mote_emit_now(&job, count, rule, context);
    finish_now(playing, sim);
    return added;
}

void mote_playing_edit(mote_playing *playing, mote_sim *sim, size_t stream, mote_rule *rule, void *context)
{
    mote_transform elsewhere;
    mote_job job = job_now(playing, sim, stream, &playing->transform, &elsewhere);
    mote_stream_edit(&job, rule, context);
    finish_now(playing, sim);
}

void mote_playing_reset(mote_playing *playing, mote_sim *sim)
{
    playing->stopped = false;
    for (mote_stream *stream = playing->streams; stream < playing->streams + playing->stream_count; stream++) {
        mote_schedule_start(&stream->schedule, playing->now + stream->emitter->delay);
        if (!stream->emitter->manual) mote_stream_drop_particles(stream, sim);
    }
    for (size_t i = 0; i < playing->stream_count; i++) {
        if (!playing->streams[i].emitter->manual) continue;
        size_t held = playing->streams[i].pool.held;
        mote_stream_drop_particles(&playing->streams[i], sim);
        mote_playing_add(playing, sim, i, held, NULL, NULL);
    }
}

static bool holds_alike(const mote_stream *a, const mote_stream *b)
{
    return mote_required_columns(a->emitter) == mote_required_columns(b->emitter) &&
           a->emitter->def.space == b->emitter->def.space &&
           a->emitter->trail_interval == b->emitter->trail_interval &&
           a->pool.trail_columns == b->pool.trail_columns;
}

/* Where names repeat, as they do among children, the first that is not yet taken. A taken one has no schedule.
 */
static mote_stream *find_forebear(mote_playing *old, const mote_stream *stream, size_t index)
{
    const char *name = stream->emitter->def.name;
    for (size_t i = 0; i < old->stream_count; i++) {
        mote_stream *forebear = &old->streams[i];
        if (forebear->schedule.emitter && (name[0] || i == index) &&
            strcmp(forebear->emitter->def.name, name) == 0)
            return holds_alike(forebear, stream) ? forebear : NULL;
    }
    return NULL;
}

void mote_playing_inherit(mote_playing *heir, mote_playing *old, mote_sim *sim)
{
    const mote_playing fresh = *heir;
    *heir = *old;
    heir->effect = fresh.effect;
    heir->basis = fresh.basis;
    heir->parameters = fresh.parameters;
    heir->stream_count = fresh.stream_count;
    heir->priority += (int64_t)heir->effect->priority - old->effect->priority;
    heir->essential = heir->effect->essential || (old->essential && !old->effect->essential);
    heir->displaced = true;
    if (heir->effect->up != old->effect->up) {
        mote_quat change = mote_quat_multiply(quat_inverse(old->basis), heir->basis);
        heir->transform.rotation = mote_quat_multiply(old->transform.rotation, change);
        heir->target.rotation = mote_quat_multiply(old->target.rotation, change);
    }
    /* A parameter that still has the old effect's value takes the new one's. */
    for (size_t i = 0; i < old->effect->parameter_count; i++) {
        size_t index = mote_effect_find_parameter(heir->effect, old->effect->parameters[i].name);
        if (index < heir->effect->parameter_count && old->parameters[i] != old->effect->parameters[i].value)
            heir->parameters[index] = old->parameters[i];
    }
    mote_playing_rescale(heir);
    for (size_t i = 0; i < heir->stream_count; i++) {
        mote_stream *stream = &heir->streams[i], *forebear = find_forebear(old, stream, i);
        mote_schedule_start(&stream->schedule,
                            forebear ? forebear->schedule.first_start : heir->now + stream->emitter->delay);
        pool_enter_epoch(&stream->pool, heir->now);
        if (!forebear) continue;
        mote_schedule_skip(&stream->schedule, heir->now);
        stream->schedule.next_id = forebear->schedule.next_id;
        stream->ordered = forebear->ordered;
        stream->stride_left = forebear->stride_left;
        stream->weather_centre = forebear->weather_centre;
        stream->long_lived = stream->long_lived || forebear->long_lived;
        mote_swarm_bequeath(&(mote_job){.sim = sim, .playing = old, .stream = forebear, .brood = &sim->brood},
                            stream);
        stream->pool = forebear->pool;
        pool_forget_plans(&stream->pool);
        forebear->pool = (mote_pool){0};
        forebear->schedule.emitter = NULL;
    }
}
