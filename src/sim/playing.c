#include "sim/playing.h"

#include "base/random.h"
#include "sim/stream.h"

static size_t playing_size(size_t stream_count)
{
    return sizeof(mote_playing) + stream_count * sizeof(mote_stream);
}

mote_playing *mote_playing_create(mote_sim *sim, mote_effect *effect, const mote_play_def *def,
                                  mote_axis world_up)
{
    size_t size = playing_size(effect->emitter_count);
    mote_playing *playing = mote_recycler_take(&sim->services.recycler, size, &sim->services.error);
    if (!playing) return NULL;
    memset(playing, 0, size);
    playing->effect = mote_effect_retain(effect);
    playing->keep = def->keep;
    playing->user = def->user;
    for (int i = 0; i < PROPERTY_COUNT; i++) playing->scales[i] = 1;
    playing->basis = (mote_quat){0, 0, 0, 1};
    if (effect->up != world_up)
        playing->basis = mote_quat_turn((mote_vec3){1, 0, 0}, world_up == MOTE_Z_UP ? 90 : -90);
    mote_playing_place(playing, def->transform, true);

    playing->stream_count = effect->emitter_count;
    for (size_t i = 0; i < effect->emitter_count; i++) {
        mote_stream *stream = &playing->streams[i];
        stream->emitter = stream->schedule.emitter = effect->emitters[i].emitter;
        stream->position = effect->emitters[i].position;
        stream->key = hash_pair(def->seed, (uint32_t)i);
        memcpy(stream->scales, playing->scales, sizeof stream->scales);
        stream->long_lived = stream->emitter->long_lived;
        stream->schedule.rate = stream->emitter->def.rate;
    }
    return playing;
}

void mote_playing_destroy(mote_playing *playing, mote_sim *sim)
{
    for (size_t i = 0; i < playing->stream_count; i++) mote_stream_drop_particles(&playing->streams[i], sim);
    mote_effect_release(playing->effect);
    mote_recycler_keep(&sim->services.recycler, playing, playing_size(playing->stream_count));
}

void mote_playing_update(mote_playing *playing, mote_sim *sim, mote_ticks ticks)
{
    /* With no time to travel in, the journey waits for the next update. */
    if (ticks == 0) return;
    const mote_transform *from = playing->travels ? &playing->transform : &playing->target;
    mote_job job = {sim, playing, NULL, from, &playing->target, playing->now, playing->now + ticks};
    for (size_t i = 0; i < playing->stream_count; i++) {
        job.stream = &playing->streams[i];
        mote_stream_update(&job);
    }
    playing->now = job.end;
    if (playing->travels) playing->transform = playing->target;
    playing->travels = playing->displaced = false;
}

bool mote_playing_is_finished(const mote_playing *playing)
{
    if (!playing->stopped && (playing->keep || playing->effect->billboard_count > 0)) return false;
    for (size_t i = 0; i < playing->stream_count; i++) {
        const mote_stream *stream = &playing->streams[i];
        if (stream->pool.live > 0) return false;
        if (playing->stopped) continue;
        if (stream->emitter->manual || !mote_schedule_is_over(&stream->schedule, playing->now)) return false;
    }
    return true;
}

static bool same_transform(const mote_transform *a, const mote_transform *b)
{
    return a->position.x == b->position.x && a->position.y == b->position.y && a->position.z == b->position.z &&
           a->rotation.x == b->rotation.x && a->rotation.y == b->rotation.y && a->rotation.z == b->rotation.z &&
           a->rotation.w == b->rotation.w && a->scale == b->scale;
}

void mote_playing_place(mote_playing *playing, mote_transform transform, bool at_once)
{
    transform.rotation = mote_quat_multiply(transform.rotation, playing->basis);
    playing->displaced = playing->displaced || !same_transform(&transform, &playing->target);
    playing->target = transform;
    if (at_once) playing->transform = transform;
    playing->travels = !same_transform(&playing->transform, &playing->target);
}

void mote_playing_reset(mote_playing *playing, mote_sim *sim)
{
    playing->stopped = false;
    for (size_t i = 0; i < playing->stream_count; i++) {
        mote_job job = job_now(sim, playing, i, &playing->target);
        size_t held = job.stream->pool.held;
        mote_stream_drop_particles(job.stream, sim);
        mote_schedule_start(&job.stream->schedule, playing->now);
        if (job.stream->emitter->manual) mote_stream_add(&job, held, NULL, NULL);
    }
}
