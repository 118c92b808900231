/* Writes when a node's particles are born. Effekseer has each birth wait for the next whole frame. */
#include "import/effekseer/approximations.h"
#include "import/effekseer/motion.h"
#include "import/effekseer/timing.h"

/* Mote shows a particle only after the instant of its birth. So everything starts this many seconds early, and
 * lasts as much longer, and each frame of Effekseer's then has the same particles. */
#define HEAD_START 0.0002

#define MAX_FRAMES (MOTE_MAX_SECONDS * ENGINE_FPS / 2)
#define SHORTEST_INTERVAL (ENGINE_FPS / 10000) /* in frames, at a sub-emitter's highest rate */

/* A game gives Effekseer a limit too, and endless births would otherwise have none. */
enum { MAX_POPULATION = 50000 };

static void put_seconds(json_t *object, const char *key, double frames)
{
    mote_put_number(object, key, frames_to_seconds(clamp(frames, -MAX_FRAMES, MAX_FRAMES)), 0);
}

/* How many are born by the end of a frame. */
static double births_by(const efk_schedule *schedule, double frame)
{
    const double count = floor((frame - schedule->delay.min) / range_mean(schedule->interval) + 1e-6) + 1;
    return clamp(count, 0, schedule->count);
}

/* The jitter that gives the gaps between births the same variance as the intervals have. */
static void put_jitter(json_t *object, const efk_schedule *schedule)
{
    const double jitter = sqrt(2) * half_width(schedule->interval) / range_mean(schedule->interval);
    if (schedule->count > 1) mote_put_number(object, "rate_jitter", round(fmin(jitter, 1) * 100) / 100, 0);
}

static bool is_on_frames(const efk_schedule *schedule)
{
    const mote_range delay = schedule->delay, interval = schedule->interval;
    return is_exact(delay) && delay.min == floor(delay.min) &&
           (schedule->count == 1 || (is_exact(interval) && interval.min == floor(interval.min)));
}

static void append_burst(json_t *emitter, double frame, double count)
{
    if (count < 1) return;
    json_t *burst = mote_append_object(emitter, "bursts");
    put_seconds(burst, "time", frame);
    mote_put_count(burst, "count", fmin(count, MAX_POPULATION));
}

/* Returns the delay. */
static double put_rate(json_t *emitter, const efk_schedule *schedule)
{
    const double interval = fmax(range_mean(schedule->interval), SHORTEST_INTERVAL / 10);
    /* A negative delay leaves several for the first frame, of which the rate makes the last. */
    const double overdue = fmax(births_by(schedule, 0) - 1, 0);
    append_burst(emitter, 0, overdue);
    mote_put_number(emitter, "rate", ENGINE_FPS / interval, 0);
    if (schedule->count < HUGE_VAL)
        put_seconds(emitter, "duration", (schedule->count - overdue - 0.5) * interval);
    put_jitter(emitter, schedule);
    return fmax(schedule->delay.min, 0);
}

static void put_own_schedule(const efk_node *node, efk_schedule schedule)
{
    json_t *emitter = node->emitter;
    if (schedule.delay.min < 0 && schedule.count > 1) schedule.delay = exactly(range_mean(schedule.delay));
    if (schedule.count == 1) schedule.delay = mote_clamp_range(schedule.delay, 0, HUGE_VAL);
    double delay = birth_frame(schedule.delay.min);
    const bool has_rate = schedule.count > 1 && births_by(&schedule, delay + 1) < schedule.count;
    if (has_rate) {
        delay = put_rate(emitter, &schedule);
    } else {
        /* A random delay is hardly ever a whole frame, which alone leaves the first by itself. */
        const double at_first = is_exact(schedule.delay) ? births_by(&schedule, delay) : schedule.count;
        append_burst(emitter, 0, at_first);
        append_burst(emitter, 1, schedule.count - at_first);
    }
    put_seconds(emitter, "delay", node->above->birth + delay);
    put_seconds(emitter, "random_delay", is_exact(schedule.delay) ? 0 : fmax(schedule.delay.max - delay, 0));
    if (!is_exact(schedule.delay) || (has_rate && !is_on_frames(&schedule)))
        mote_put_number(emitter, "spawn_fps", ENGINE_FPS, 0);
    mote_put_number(emitter, "prewarm", HEAD_START, 0);
    node->imp->note = "The tiny prewarm and the last digits of each lifetime give each particle the same first "
                      "and last frame as in Effekseer.";
}

static json_t *append_sub_emitter(const efk_node *node, const char *trigger, double count)
{
    json_t *sub = mote_append_object(node->parent->emitter, "sub_emitters");
    mote_put_string(sub, "on", trigger);
    json_object_set(sub, "emitter", json_object_get(node->emitter, "name"));
    mote_put_number(sub, "count", fmin(count, MAX_POPULATION), 1);
    return sub;
}

/* Whether it matters that Effekseer leaves a birth where the parent was when it was due, between two frames. */
static bool interpolates(const efk_node *node, const efk_schedule *schedule)
{
    const efk_pose *parent = &node->parent->pose;
    const element *common = mote_efk_find(node->xml, "CommonValues");
    return !is_on_frames(schedule) && ((parent->moves && mote_efk_int(node->imp, common, "LocationEffectType",
                                                                      EFK_BIND_ALWAYS) == EFK_BIND_AT_BIRTH) ||
                                       (parent->turns && mote_efk_int(node->imp, common, "RotationEffectType",
                                                                      EFK_BIND_ALWAYS) == EFK_BIND_AT_BIRTH));
}

/* One trigger costs less than many. Returns false unless all can be born together, and then writes that. */
static bool put_one_trigger(const efk_node *node, const efk_schedule *schedule)
{
    const double count = schedule->count, first = birth_frame(schedule->delay.min),
                 at_first = births_by(schedule, first);
    /* A few in one frame join the many in the next. */
    const bool waits = at_first < count && at_first <= count / 10 && births_by(schedule, first + 1) == count;
    if (!is_exact(schedule->delay) || !(at_first == count || waits)) return false;
    const double frame = first + waits, length = (count - 1) * range_mean(schedule->interval);
    const bool between = frame > 0 && interpolates(node, schedule);
    if (between && length > 0.1) return false;
    json_t *sub = append_sub_emitter(node, frame == 0 ? "birth" : "along", count);
    if (frame == 0) return true;
    put_seconds(sub, "delay", between ? fmax(schedule->delay.min, frame - 0.95) : frame);
    mote_put_count(sub, "limit", 1);
    if (between) mote_put_number(sub, "spawn_fps", ENGINE_FPS, 0);
    if (between) mote_put(sub, "interpolate", json_true());
    return true;
}

static void put_sub_emitter(const efk_node *node, const efk_schedule *schedule)
{
    if (put_one_trigger(node, schedule)) return;
    /* Past the highest rate, each trigger makes several, unless they all fit in a frame even so. */
    const double count = schedule->count, interval = range_mean(schedule->interval),
                 each = count * SHORTEST_INTERVAL <= 1 ? 1 : fmin(ceil(SHORTEST_INTERVAL / interval), count);
    json_t *sub = append_sub_emitter(node, "along", each);
    if (count > 1)
        mote_put_number(sub, "rate", fmin(ENGINE_FPS / (interval * each), ENGINE_FPS / SHORTEST_INTERVAL), 0);
    /* With a little more, rounding cannot move a birth that is due at age 0 into the next frame. */
    put_seconds(sub, "delay", schedule->delay.min - (schedule->delay.min < 0 ? fmin(interval, 1) / 500 : 0));
    put_seconds(sub, "random_delay", schedule->delay.max - schedule->delay.min);
    if (count < MOTE_MAX_VALUE) mote_put_count(sub, "limit", round(count / each));
    put_jitter(sub, schedule);
    if (!is_on_frames(schedule)) mote_put_number(sub, "spawn_fps", ENGINE_FPS, 0);
    if (interpolates(node, schedule)) mote_put(sub, "interpolate", json_true());
}

static void put_triggered(const efk_node *node, const efk_schedule *schedule)
{
    importer *imp = node->imp;
    const bool bursts = mote_efk_int(imp, node->xml, "CommonValues/Generation/Timing", 0) == 1;
    if (schedule->trigger == EFK_GAME_TRIGGER) {
        mote_import_warn(imp,
                         "it waits for a trigger from the game, so it emits only through mote_add_particles");
    } else if (schedule->trigger == EFK_PARENT_REMOVED) {
        append_sub_emitter(node, "death", schedule->count);
    } else {
        append_sub_emitter(node, "collision", bursts ? schedule->count : fmin(schedule->count, 100));
        if (!bursts && schedule->count > 1)
            mote_import_warn(imp, "its births all come at once, each time that its parent hits something");
    }
}

static void put_lifetime(efk_node *node, const efk_schedule *schedule)
{
    const double interval = range_mean(schedule->interval), parent_life = node->above->lifetime.max;
    const double each =
        fmin(schedule->count,
             (fmin(node->lifetime.max, parent_life) + fmax(-schedule->delay.min, 0)) / interval + 1);
    node->population = node->above->population * (schedule->trigger ? schedule->count : each);
    /* The children of parents that have gone count too. */
    if (node->parent && node->lifetime.max > parent_life && node->parent->population > 1)
        node->population *= node->lifetime.max / fmax(parent_life, 1);
    if (node->population > MAX_POPULATION) {
        /* Particles that never end reach any limit in time, but few effects play for over a minute. */
        const double in_a_minute = node->above->population * fmin(each, 60 * ENGINE_FPS / interval);
        if (node->is_drawn && in_a_minute > MAX_POPULATION) mote_efk_approximate(node->imp, EFK_POPULATION);
        node->population = MAX_POPULATION;
        mote_put_count(node->emitter, "max_particles", MAX_POPULATION);
    }
    if (node->lifetime.max == HUGE_VAL) return;
    /* Half of the head start is enough for the last frame's children, and too little to be shown in it. */
    const double margin = HEAD_START * (node->has_last_frame && is_exact(node->lifetime) ? 0.5 : 2);
    mote_put_range(node->emitter, "lifetime",
                   (mote_range){frames_to_seconds(fmin(node->lifetime.min, MAX_FRAMES)) + margin,
                                frames_to_seconds(fmin(node->lifetime.max, MAX_FRAMES)) + margin},
                   0);
}

void mote_efk_put_schedule(efk_node *node, efk_schedule schedule)
{
    if (schedule.trigger)
        put_triggered(node, &schedule);
    else if (node->parent)
        put_sub_emitter(node, &schedule);
    else
        put_own_schedule(node, schedule);
    put_lifetime(node, &schedule);
}
