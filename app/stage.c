#include "stage.h"

#include "foreign.h"
#include "suggestion.h"

enum { TICKS_A_SECOND = 705600000, MOST_STEPS = 1000000 };
static const double LONGEST_ONE_SHOT = 20;
static const double LONGEST_UPDATE = 1; /* within the world's most steps, past which particles would coast */

/* The effect's own spelling of the parameter. NULL, with an error, if it has none of that name. */
static const char *find_parameter(const stage *playing, const setting *wanted, mote_error *error)
{
    suggestion nearest = {0};
    const char *name;
    for (size_t each = 0; (name = mote_effect_parameter(playing->effect, each).name) != NULL; each++) {
        if (strlen(name) == wanted->name_length && strncmp(name, wanted->name, wanted->name_length) == 0)
            return name;
        consider(&nearest, wanted->name, wanted->name_length, name);
    }
    char known[256] = "";
    for (size_t each = 0; (name = mote_effect_parameter(playing->effect, each).name) != NULL; each++) {
        if (each > 0) SDL_strlcat(known, ", ", sizeof known);
        SDL_strlcat(known, name, sizeof known);
    }
    *error = (mote_error){.code = MOTE_ERROR_INVALID};
    SDL_snprintf(error->message, sizeof error->message, "%s: no parameter \"%.*s\"%s; it has %s",
                 playing->asked->files[0], (int)wanted->name_length, wanted->name, nearest.text,
                 known[0] ? known : "none");
    return NULL;
}

static bool play(stage *playing, mote_error *error)
{
    const request *asked = playing->asked;
    mote_play_def def = mote_default_play_def();
    def.seeded = def.essential = true;
    def.seed = asked->seed;
    playing->instance = mote_play_with(playing->world, playing->effect, &def);
    bool going = !MOTE_IS_NULL(playing->instance);
    for (int each = 0; going && each < asked->setting_count; each++) {
        const char *name = find_parameter(playing, &asked->settings[each], error);
        if (!name) return false;
        going = mote_set_parameter(playing->world, playing->instance, name, asked->settings[each].value);
    }
    /* It pre-warmed with the file's values. */
    if (going && asked->setting_count > 0) going = mote_seek(playing->world, playing->instance, 0);
    if (!going) *error = *mote_world_error(playing->world);
    return going;
}

static bool view_from_preview(stage *playing, mote_error *error)
{
    const mote_preview *preview = &playing->preview;
    if (!preview->has_eye) return true;
    const mote_camera camera =
        mote_camera_look_at_up(preview->eye, preview->target, preview->up, preview->fov, 1, 1);
    if (mote_world_set_viewer(playing->world, &camera)) return true;
    *error = *mote_world_error(playing->world);
    return false;
}

bool stage_load(stage *made, const request *asked, mote_load_def load, mote_error *error)
{
    *made = (stage){.asked = asked};
    load.preview = &made->preview;
    made->effect = load_any(asked, asked->files[0], load, error);
    if (!made->effect) return false;

    mote_world_def def = mote_default_world_def();
    def.up = made->preview.axis;
    def.simd = asked->simd;
    def.swarm_from = asked->swarm_from;
    made->world = mote_world_create(&def, error);
    if (made->world && view_from_preview(made, error) && play(made, error)) return true;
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
    mote_error error;
    return play(playing, &error) || REPORT_FALSE("%s", error.message);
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

bool stage_seek(stage *playing, double time)
{
    if (!mote_is_playing(playing->world, playing->instance) && !stage_restart(playing)) return false;
    playing->time = fmin(fmax(time, 0), MOTE_MAX_SECONDS);
    return mote_seek(playing->world, playing->instance, playing->time) || report_world(playing->world);
}

bool stage_play_on(stage *playing, double seconds)
{
    const int updates = (int)ceil(seconds / LONGEST_UPDATE);
    for (int each = 0; each < updates; each++)
        if (!stage_advance(playing, seconds / updates)) return false;
    return true;
}

bool stage_set_viewer(stage *playing, const mote_camera *camera)
{
    return mote_world_set_viewer(playing->world, camera) || report_world(playing->world);
}

static bool run_until_end(stage *playing, double step)
{
    while (mote_is_playing(playing->world, playing->instance) && playing->time < LONGEST_ONE_SHOT)
        if (!stage_advance(playing, step)) return false;
    return true;
}

bool stage_find_end(stage *playing, double *end)
{
    *end = 0;
    if (!run_until_end(playing, LONGEST_UPDATE)) return false;
    if (!mote_is_playing(playing->world, playing->instance)) {
        if (!stage_seek(playing, playing->time - LONGEST_UPDATE) || !run_until_end(playing, 1.0 / 128))
            return false;
        *end = playing->time;
    }
    return stage_restart(playing);
}
