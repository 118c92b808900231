#include "stage.h"

enum { TICKS_A_SECOND = 705600000, MOST_STEPS = 1000000 };

static bool play(stage *playing)
{
    mote_play_def def = mote_default_play_def();
    def.seeded = true;
    def.seed = playing->seed;
    playing->instance = mote_play_with(playing->world, playing->effect, &def);
    return !MOTE_IS_NULL(playing->instance);
}

bool stage_load(stage *made, const request *asked, mote_load_def load, mote_error *error)
{
    *made = (stage){.seed = asked->seed};
    load.path = asked->files[0];
    load.preview = &made->preview;
    made->effect = mote_effect_load_with(&load, error);
    if (!made->effect) return false;

    mote_world_def def = mote_default_world_def();
    def.up = made->preview.axis;
    def.simd = asked->simd;
    made->world = mote_world_create(&def, error);
    if (made->world && play(made)) return true;
    if (made->world) *error = *mote_world_error(made->world);
    stage_close(made);
    return false;
}

bool stage_open(stage *made, const request *asked)
{
    mote_error error;
    return stage_load(made, asked, mote_default_load_def(), &error) || REPORT_FALSE("%s", error.message);
}

status stage_open_at_time(stage *made, const request *asked)
{
    if (asked->time * asked->fps > MOST_STEPS) {
        report("--time %.9g at --fps %.9g takes more than %d steps; lower one of them", asked->time, asked->fps,
               MOST_STEPS);
        return STATUS_BAD_COMMAND_LINE;
    }
    if (!stage_open(made, asked)) return STATUS_BAD_INPUT;

    /* An update rounds to a tick of the world's clock. Stepping from one whole tick to another keeps those
     * roundings from adding up. */
    const double end = round(asked->time * TICKS_A_SECOND);
    double now = 0;
    for (int step = 1; now < end; step++) {
        double next = fmin(round((double)step * TICKS_A_SECOND / asked->fps), end);
        if (!stage_advance(made, (next - now) / TICKS_A_SECOND)) {
            stage_close(made);
            return STATUS_BAD_INPUT;
        }
        now = next;
    }
    return STATUS_OK;
}

void stage_close(stage *old)
{
    mote_world_destroy(old->world);
    mote_effect_release(old->effect);
    *old = (stage){0};
}

bool stage_restart(stage *playing)
{
    if (mote_is_playing(playing->world, playing->instance)) mote_kill(playing->world, playing->instance);
    playing->time = 0;
    return play(playing) || report_world(playing->world);
}

bool stage_advance(stage *playing, double seconds)
{
    playing->time += seconds;
    return mote_world_update(playing->world, seconds) || report_world(playing->world);
}

bool stage_advance_looping(stage *playing, double seconds)
{
    return (mote_is_playing(playing->world, playing->instance) || stage_restart(playing)) &&
           stage_advance(playing, seconds);
}
