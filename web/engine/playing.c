/* The world and its clock. */
#include "engine.h"

#include "viewer/preview_motion.h"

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

static void summarize_look(look_summary *all, const mote_look *look)
{
    all->distort |= look->blend == MOTE_BLEND_DISTORT;
    all->intersect |= look->shading.intersection.distance > 0;
    all->sweep |= look->facing == MOTE_FACING_SWEEP;
    all->need_sun |=
        look->lit > 0 && (look->mesh.type != MOTE_MESH_NONE || look->facing == MOTE_FACING_ORIENTED);
}

static look_summary summarize_looks(const mote_effect *effect)
{
    look_summary all = {0};
    for (size_t i = 0; i < mote_effect_emitter_count(effect); i++)
        summarize_look(&all, mote_effect_emitter_look(effect, i));
    mote_look look;
    for (size_t i = 0; mote_effect_billboard(effect, i, &look, NULL); i++) summarize_look(&all, &look);
    return all;
}

static mote_preview_motion chosen_motion(void)
{
    if (engine.circling) return MOTE_MOTION_CIRCLE;
    if (engine.preview.motion != MOTE_MOTION_AUTO) return engine.preview.motion;
    return engine.looks.sweep ? MOTE_MOTION_SWING : MOTE_MOTION_NONE;
}

static mote_transform current_transform(void)
{
    return preview_motion_at(chosen_motion(), engine.preview.axis, engine.time);
}

static bool start(double time)
{
    engine.time = time;
    engine.cue[0] = '\0';
    mote_play_def def = mote_default_play_def();
    def.seeded = def.essential = true;
    def.transform = current_transform();
    engine.instance = mote_play_with(engine.world, engine.effect, &def);
    if (!engine_check(!MOTE_IS_NULL(engine.instance))) return false;
    /* It was pre-warmed with the file's parameters, so even a start at 0 is done again with others. */
    const bool has_parameters = engine_apply_parameters();
    return (time == 0 && !has_parameters) || engine_check(mote_seek(engine.world, engine.instance, time));
}

static bool open_world(mote_axis up)
{
    mote_world_def def = mote_default_world_def();
    def.up = up;
    def.max_particles = MAX_PARTICLES;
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
    engine.looks = summarize_looks(effect);
    engine.dropped_before = mote_world_get_stats(engine.world).dropped;
    return same_world || start(0);
}

static bool update(double seconds)
{
    engine.time += seconds;
    mote_move(engine.world, engine.instance, current_transform());
    if (!engine_check(mote_world_update(engine.world, seconds))) return false;
    const mote_events events = mote_world_events(engine.world);
    for (size_t i = 0; i < events.count; i++)
        if (events.at[i].type == MOTE_EVENT_CUE) memcpy(engine.cue, events.at[i].cue, sizeof engine.cue);
    return true;
}

EXPORT(bool engine_advance(double seconds))
{
    const int updates = chosen_motion() == MOTE_MOTION_NONE ? 1 : (int)fmax(round(seconds / MOTION_STEP), 1);
    for (int i = 0; i < updates; i++)
        if (!update(seconds / updates)) return false;
    return true;
}

/* Plays it anew, and goes to any moment. mote_seek stands still, so the last of any motion is played. */
EXPORT(bool engine_seek(double time))
{
    mote_world_clear(engine.world);
    engine.dropped_before = mote_world_get_stats(engine.world).dropped;
    const double replayed = chosen_motion() == MOTE_MOTION_NONE ? 0 : fmin(time, REPLAY_SECONDS);
    return start(time - replayed) && (replayed == 0 || engine_advance(replayed));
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
    mote_teleport(engine.world, engine.instance, current_transform());
}
