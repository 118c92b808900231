#include "viewer/preview_scene.h"

#include "cli/effect_loader.h"
#include "scene/playing.h"

enum { TICKS_PER_SECOND = 705600000, MAX_STEPS = 1000000 };
static const double MAX_FINITE_SECONDS = 20;
static const double MAX_UPDATE_SECONDS = 1; /* within max_steps, so no fixed step is skipped */
static const double MAX_MOVE_SECONDS =
    1.0 / 50;                           /* short enough to follow a swing, and longer than a usual frame */
static const double REPLAY_SECONDS = 5; /* how much of its motion a seek repeats */

static bool play(preview_scene *scene, mote_error *error)
{
    const arguments *args = scene->args;
    mote_play_def def = mote_default_play_def();
    def.seeded = def.essential = true;
    def.seed = args->seed;
    def.transform = scene_effect_transform(&scene->layout, 0);
    bool ok = scene_reset_colliders(&scene->layout, scene->world, 0);
    if (ok) scene->instance = mote_play_with(scene->world, scene->effect, &def);
    ok = ok && !MOTE_IS_NULL(scene->instance) && scene_aim(&scene->layout, scene->world, scene->instance);
    for (int i = 0; ok && i < args->parameter_count; i++)
        if (!parameter_value_apply(&args->parameters[i], scene->world, scene->instance, scene->effect,
                                   args->files[0], error))
            return false;
    /* The instance was pre-warmed with the file's parameter values, so redo that with the new ones. */
    if (ok && (args->parameter_count > 0 || scene->layout.aim_point))
        ok = mote_seek(scene->world, scene->instance, 0);
    if (!ok) *error = *mote_world_error(scene->world);
    return ok;
}

static bool view_from_preview(preview_scene *scene, mote_error *error)
{
    const mote_preview *preview = &scene->preview;
    if (!preview->has_eye) return true;
    const mote_camera camera =
        mote_camera_look_at_up(preview->eye, preview->target, preview->up, preview->fov, 1, 1);
    if (mote_world_set_viewer(scene->world, &camera)) return true;
    *error = *mote_world_error(scene->world);
    return false;
}

bool preview_scene_load(preview_scene *out, const arguments *args, mote_load_def load, mote_error *error)
{
    *out = (preview_scene){.args = args};
    load.preview = &out->preview;
    out->effect = load_any_effect(args, args->files[0], load, error);
    if (!out->effect) return false;
    out->layout = scene_layout_bare(scene_layout_create(out->effect, &out->preview));

    mote_world_def def = mote_default_world_def();
    def.up = out->preview.axis;
    def.simd = args->simd;
    def.swarm_from = args->swarm_from;
    out->world = mote_world_create(&def, error);
    if (out->world && view_from_preview(out, error) && play(out, error)) return true;
    preview_scene_close(out);
    return false;
}

bool preview_scene_open(preview_scene *out, const arguments *args)
{
    mote_error error;
    input_files inputs = {0};
    if (preview_scene_load(out, args, input_files_load_def(&inputs), &error)) {
        out->inputs = inputs;
        return true;
    }
    input_files_clear(&inputs);
    return REPORT_FALSE("%s", error.message);
}

bool preview_scene_add_scenery(preview_scene *scene)
{
    scene->layout = scene_layout_create(scene->effect, &scene->preview);
    if (preview_scene_restart(scene)) return true;
    preview_scene_close(scene);
    return false;
}

bool preview_scene_step_to(preview_scene *scene, double time)
{
    /* Each update is rounded to a tick of the world's clock. Stepping between whole ticks keeps the rounding
     * errors from adding up. */
    const double end = round(time * TICKS_PER_SECOND);
    double now = 0;
    for (int step = 1; now < end; step++) {
        double next = fmin(round((double)step * TICKS_PER_SECOND / scene->args->fps), end);
        if (!preview_scene_advance(scene, (next - now) / TICKS_PER_SECOND)) return false;
        now = next;
    }
    return true;
}

/* Closes the scene if it fails. */
static status advance_from_start(preview_scene *out, const arguments *args, double time)
{
    if (time * args->fps > MAX_STEPS) {
        report("--time %.9g at --fps %.9g takes more than %d steps; lower one of them", time, args->fps,
               MAX_STEPS);
        preview_scene_close(out);
        return STATUS_BAD_COMMAND_LINE;
    }
    if (preview_scene_step_to(out, time)) return STATUS_OK;
    preview_scene_close(out);
    return STATUS_BAD_INPUT;
}

status preview_scene_open_at_time(preview_scene *out, const arguments *args)
{
    return preview_scene_open(out, args) ? advance_from_start(out, args, args->time) : STATUS_BAD_INPUT;
}

/* A hit or a flash is over before the default time, at which its picture would be empty. */
static status advance_to_preview_time(preview_scene *out, const arguments *args)
{
    const status advanced = advance_from_start(out, args, out->preview.time);
    if (advanced != STATUS_OK || mote_is_playing(out->world, out->instance) ||
        mote_effect_emitter_count(out->effect) == 0)
        return advanced;
    double end;
    if (!preview_scene_restart(out) || !preview_scene_find_end(out, &end)) {
        preview_scene_close(out);
        return STATUS_BAD_INPUT;
    }
    report("the effect is over after %.2f s, so the picture is at %.2f s; --time picks another moment", end,
           end / 3);
    return advance_from_start(out, args, end / 3);
}

status preview_scene_open_in_scenery(preview_scene *out, const arguments *args, bool is_still)
{
    if (!preview_scene_open(out, args) || !preview_scene_add_scenery(out)) return STATUS_BAD_INPUT;
    if (!is_still) return STATUS_OK;
    return args->given & OPTION_TIME ? advance_from_start(out, args, args->time)
                                     : advance_to_preview_time(out, args);
}

void preview_scene_close(preview_scene *old)
{
    mote_world_destroy(old->world);
    mote_effect_release(old->effect);
    input_files_clear(&old->inputs);
    *old = (preview_scene){0};
}

bool preview_scene_restart(preview_scene *scene)
{
    if (mote_is_playing(scene->world, scene->instance)) mote_kill(scene->world, scene->instance);
    scene->time = 0;
    mote_error error;
    return play(scene, &error) || REPORT_FALSE("%s", error.message);
}

bool preview_scene_advance(preview_scene *scene, double seconds)
{
    const double start = scene->time;
    const int updates = scene_moves(&scene->layout) ? (int)fmax(ceil(seconds / MAX_MOVE_SECONDS), 1) : 1;
    for (int i = 1; i <= updates; i++) {
        scene->time = start + seconds * i / updates;
        const bool moved = scene_move(&scene->layout, scene->world, scene->instance, scene->time);
        if (!moved || !mote_world_update(scene->world, seconds / updates)) return report_world(scene->world);
    }
    return true;
}

bool preview_scene_advance_looping(preview_scene *scene, double seconds)
{
    return (mote_is_playing(scene->world, scene->instance) || preview_scene_restart(scene)) &&
           preview_scene_advance(scene, seconds);
}

bool preview_scene_seek(preview_scene *scene, double time)
{
    if (!mote_is_playing(scene->world, scene->instance) && !preview_scene_restart(scene)) return false;
    time = fmin(fmax(time, 0), MOTE_MAX_SECONDS);
    /* mote_seek knows nothing of where the instance has been, so the last of the motion is played again. */
    const scene_layout *layout = &scene->layout;
    scene->time = scene_moves(layout) ? fmax(time - REPLAY_SECONDS, 0) : time;
    if (!scene_reset_colliders(layout, scene->world, scene->time) ||
        !mote_teleport(scene->world, scene->instance, scene_effect_transform(layout, scene->time)) ||
        !mote_seek(scene->world, scene->instance, scene->time))
        return report_world(scene->world);
    return scene->time == time || preview_scene_advance(scene, time - scene->time);
}

bool preview_scene_advance_in_steps(preview_scene *scene, double seconds)
{
    const int updates = (int)ceil(seconds / MAX_UPDATE_SECONDS);
    for (int i = 0; i < updates; i++)
        if (!preview_scene_advance(scene, seconds / updates)) return false;
    return true;
}

bool preview_scene_set_viewer(preview_scene *scene, const mote_camera *camera)
{
    return mote_world_set_viewer(scene->world, camera) || report_world(scene->world);
}

static bool run_until_end(preview_scene *scene, double step)
{
    while (mote_is_playing(scene->world, scene->instance) && scene->time < MAX_FINITE_SECONDS)
        if (!preview_scene_advance(scene, step)) return false;
    return true;
}

bool preview_scene_find_end(preview_scene *scene, double *end)
{
    *end = 0;
    if (!run_until_end(scene, MAX_UPDATE_SECONDS)) return false;
    if (!mote_is_playing(scene->world, scene->instance)) {
        if (!preview_scene_seek(scene, scene->time - MAX_UPDATE_SECONDS) || !run_until_end(scene, 1.0 / 128))
            return false;
        *end = scene->time;
    }
    return preview_scene_restart(scene);
}
