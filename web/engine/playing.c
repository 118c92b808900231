/* The world and its clock. */
#include "engine.h"

#include "scene/playing.h"

/* A typing mistake in `rate` must not take the tab's memory. Further births are counted as dropped. */
enum { MAX_PARTICLES = 2000000 };

static const double REPLAY_SECONDS = 3; /* how much of its motion a seek repeats */
static const double MOTION_STEP = 1.0 / 60;

engine_state engine;

bool engine_check(bool ok)
{
    if (!ok) engine.error = *mote_world_error(engine.world);
    return ok;
}

static void lay_out_scene(void)
{
    mote_preview preview = engine.preview;
    if (engine.circling) preview.motion = MOTE_MOTION_CIRCLE;
    engine.layout = scene_layout_create(engine.effect, &preview);
    if (engine.framed.is_known)
        scene_layout_fit(&engine.layout, engine.framed.eye, engine.framed.target, engine.framed.fov);
}

static mote_transform current_transform(void)
{
    return scene_effect_transform(&engine.layout, engine.time);
}

static bool start(double time)
{
    engine.time = time;
    engine.cue[0] = '\0';
    mote_play_def def = mote_default_play_def();
    def.seeded = def.essential = true;
    def.transform = current_transform();
    if (!engine_check(scene_reset_colliders(&engine.layout, engine.world, time))) return false;
    engine.instance = mote_play_with(engine.world, engine.effect, &def);
    if (!engine_check(!MOTE_IS_NULL(engine.instance) &&
                      scene_aim(&engine.layout, engine.world, engine.instance)))
        return false;
    /* It was pre-warmed with the file's parameters, so even a start at 0 is done again with others. */
    const bool has_parameters = engine_apply_parameters() || engine.layout.aim_point;
    return (time == 0 && !has_parameters) || engine_check(mote_seek(engine.world, engine.instance, time));
}

static bool open_world(mote_axis up)
{
    mote_world_def def = mote_default_world_def();
    def.up = up;
    def.max_particles = MAX_PARTICLES;
    def.profiler = engine_profiler();
    mote_world *world = mote_world_create(&def, &engine.error);
    if (!world) return false;
    mote_world_destroy(engine.world);
    engine.world = world;
    return true;
}

bool engine_play(mote_effect *effect, const mote_preview *preview)
{
    const bool same_world = engine.world && preview->axis == engine.preview.axis;
    if (same_world ? !engine_check(mote_world_swap_effect(engine.world, engine.effect, effect))
                   : !open_world(preview->axis)) {
        mote_effect_release(effect);
        return false;
    }
    mote_effect_release(engine.effect);
    engine.effect = effect;
    engine.preview = *preview;
    lay_out_scene();
    engine.dropped_before = mote_world_get_stats(engine.world).dropped;
    if (!same_world) return start(0);
    if (mote_is_playing(engine.world, engine.instance)) {
        scene_aim(&engine.layout, engine.world, engine.instance);
        engine_apply_parameters();
    }
    return engine_check(scene_reset_colliders(&engine.layout, engine.world, engine.time));
}

static bool update(double seconds)
{
    engine.time += seconds;
    if (!engine_check(scene_move(&engine.layout, engine.world, engine.instance, engine.time) &&
                      mote_world_update(engine.world, seconds)))
        return false;
    const mote_events events = mote_world_events(engine.world);
    for (size_t i = 0; i < events.count; i++)
        if (events.at[i].type == MOTE_EVENT_CUE) memcpy(engine.cue, events.at[i].cue, sizeof engine.cue);
    return true;
}

EXPORT(bool engine_advance(double seconds))
{
    const int updates = scene_moves(&engine.layout) ? (int)fmax(round(seconds / MOTION_STEP), 1) : 1;
    for (int i = 0; i < updates; i++)
        if (!update(seconds / updates)) return false;
    return true;
}

/* Plays it anew, and goes to any moment. mote_seek stands still, so the last of any motion is played. */
EXPORT(bool engine_seek(double time))
{
    mote_world_clear(engine.world);
    engine.dropped_before = mote_world_get_stats(engine.world).dropped;
    const double replayed = scene_moves(&engine.layout) ? fmin(time, REPLAY_SECONDS) : 0;
    const bool timing = engine.timing;
    engine.timing = false;
    const bool ok = start(time - replayed) && (replayed == 0 || engine_advance(replayed));
    engine.timing = timing;
    return ok;
}

/* Its position, its scale along each axis, and its rotation. */
EXPORT(const double *engine_instance_pose(void))
{
    const mote_transform t = current_transform();
    RETURN_NUMBERS(t.position.x, t.position.y, t.position.z, t.scale, t.scale, t.scale, t.rotation.x,
                   t.rotation.y, t.rotation.z, t.rotation.w);
}

EXPORT(const char *engine_latest_cue(void))
{
    return engine.cue;
}

EXPORT(bool engine_is_playing(void))
{
    return mote_is_playing(engine.world, engine.instance);
}

EXPORT(void engine_set_circling(bool circling))
{
    engine.circling = circling;
    lay_out_scene();
    mote_teleport(engine.world, engine.instance, current_transform());
}

/* The colliders follow at the next seek. A field of view of 0 forgets the camera. */
EXPORT(void engine_fit_scenery(float eye_x, float eye_y, float eye_z, float target_x, float target_y,
                               float target_z, float fov))
{
    engine.framed = (framing){fov > 0, {eye_x, eye_y, eye_z}, {target_x, target_y, target_z}, fov};
    lay_out_scene();
}
