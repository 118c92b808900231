#include "effect/emitter.h"

#include "effect/look.h"

#include <stdlib.h>

/* How far back births are made when nothing says how long they live. */
#define UNKNOWN_LIFE_SECONDS 60.0

static bool compile_ramp(mote_ramp *ramp, const mote_key *keys, size_t count, mote_arena *arena,
                         mote_error *error)
{
    bool all_ones = true;
    for (size_t i = 0; i < count; i++) all_ones = all_ones && keys[i].value == 1;
    if (all_ones) return true;

    mote_segment *segments = mote_arena_take(arena, count * sizeof *segments, error);
    if (!segments) return false;
    bool ends_in_step = true;
    for (size_t i = 0; i < count; i++) {
        segments[i] = (mote_segment){keys[i].t, keys[i].value, 0};
        if (i == 0) continue;
        float span = keys[i].t - keys[i - 1].t;
        ends_in_step = span < 1e-9f;
        if (!ends_in_step) segments[i - 1].slope = (keys[i].value - keys[i - 1].value) / span;
    }
    /* Unless it is a step, the last key is only where the segment before it ends. */
    *ramp = (mote_ramp){segments, ends_in_step ? count : count - 1, keys[count - 1].t};
    return true;
}

static bool compile_curves(mote_emitter *emitter, const mote_emitter_def *def, mote_arena *arena,
                           mote_error *error)
{
    for (int channel = 0; channel < 4; channel++) {
        mote_key keys[MOTE_MAX_CURVE_KEYS];
        for (size_t i = 0; i < def->color_over_life.count; i++) {
            mote_color_key key = def->color_over_life.keys[i];
            const float channels[4] = {key.value.r, key.value.g, key.value.b, key.value.a};
            keys[i] = (mote_key){key.t, channels[channel]};
        }
        if (!compile_ramp(&emitter->color_ramps[channel], keys, def->color_over_life.count, arena, error))
            return false;
    }
    return compile_ramp(&emitter->size_ramp, def->size_over_life.keys, def->size_over_life.count, arena, error);
}

static int compare_bursts(const void *a, const void *b)
{
    mote_ticks first = ((const mote_timed_burst *)a)->time, second = ((const mote_timed_burst *)b)->time;
    return (first > second) - (first < second);
}

static bool compile_schedule(mote_emitter *emitter, const mote_emitter_def *def, mote_arena *arena,
                             mote_error *error)
{
    emitter->duration = to_ticks(def->duration);
    emitter->loops = def->loop && emitter->duration != NEVER && emitter->duration > 0;
    emitter->manual = def->rate == 0 && def->burst_count == 0;

    mote_timed_burst *bursts = mote_arena_take(arena, def->burst_count * sizeof *bursts, error);
    if (!bursts) return false;
    for (size_t i = 0; i < def->burst_count; i++) {
        mote_timed_burst burst = {to_ticks(def->bursts[i].time), def->bursts[i].count};
        if (burst.count == 0 || burst.time >= emitter->duration) continue;
        bursts[emitter->burst_count++] = burst;
        emitter->burst_total += burst.count;
    }
    qsort(bursts, emitter->burst_count, sizeof *bursts, compare_bursts);
    emitter->bursts = bursts;
    return true;
}

static void estimate_lives(mote_emitter *emitter)
{
    const mote_emitter_def *def = &emitter->def;
    bool mortal = def->lifetime.max < MOTE_FOREVER;
    bool may_outlive = def->spawn || def->update || def->bounds.outside == MOTE_OUTSIDE_RESPAWN;
    bool may_die_early = def->spawn || def->update || def->bounds.outside == MOTE_OUTSIDE_KILL;
    bool endless = def->rate > 0 || emitter->loops;

    /* The margin covers a lifetime that was rounded up to a float. */
    double longest = def->lifetime.max * (1 + 1e-6);
    if (mortal && !may_outlive)
        emitter->look_back = to_ticks(longest);
    else if (endless && (mortal || may_die_early))
        emitter->look_back = to_ticks(UNKNOWN_LIFE_SECONDS + (mortal ? longest : 0));
    else
        emitter->look_back = NEVER;
    emitter->long_lived = longest > UNKNOWN_LIFE_SECONDS || may_outlive;

    double mean_life = mortal ? (def->lifetime.min + def->lifetime.max) / 2 : 1;
    double emitting = emitter->loops || mean_life < def->duration ? mean_life : def->duration;
    double loops_alive = emitter->loops ? floor(mean_life / def->duration) + 1 : 1;
    double count = def->rate * emitting + (double)emitter->burst_total * loops_alive;
    emitter->expected_count = count < def->max_particles ? (size_t)count : def->max_particles;
}

bool mote_emitter_compile(mote_emitter *emitter, const mote_emitter_def *def, mote_arena *arena,
                          mote_error *error)
{
    *emitter = (mote_emitter){.def = *def};
    mote_look_settle(&emitter->def.look);
    emitter->def.bursts = NULL;
    emitter->def.size_over_life.keys = NULL;
    emitter->def.color_over_life.keys = NULL;
    const char *name = def->name ? def->name : "";
    emitter->def.name = mote_arena_copy(arena, name, strlen(name) + 1, error);

    mote_vec3 along = vec_unit(def->velocity.direction), across = vec_square_to(along);
    emitter->cone_axes[0] = across;
    emitter->cone_axes[1] = vec_cross(along, across);
    emitter->cone_axes[2] = along;
    emitter->cone_depth = (float)(1 - mote_angle_of(def->velocity.spread).cos);

    if (!emitter->def.name || !compile_schedule(emitter, def, arena, error)) return false;
    estimate_lives(emitter);
    return compile_curves(emitter, def, arena, error);
}
