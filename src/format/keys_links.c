/* The keys of sub-emitters, bindings and parameters, and the check that the names in them exist. */
#include "format/row_macros.h"

#include <stdlib.h>

/* Both bound the work that one particle can cause in one step. */
enum { MAX_SUB_EMITTER_COUNT = 65536, MAX_SUB_EMITTER_RATE = 10000 };

static const char *const triggers[] = {"birth", "along", "collision", "death", NULL};

#define OWNER mote_sub_emitter
static const mote_row sub_emitter_rows[] = {
    {KEY("on", ENUM, on), .names = triggers, .flags = KEY_REQUIRED,
     FAST_VALUES(0, THROUGH(MOTE_TRIGGER_DEATH), 0),
     .help = "What triggers it: the particle's `birth`, regular times `along` its way, a `collision`, or its "
             "`death`. After a collision, the other emitter's up points away from the surface."},
    {POINTER_KEY("emitter", STRING, emitter), .flags = KEY_REQUIRED, .fast = FAST_SIMPLE,
     .help = "The `name` of the emitter that emits. It must be another emitter in this file."},
    {KEY("count", INT, count), UP_TO_LIMIT(0, MAX_SUB_EMITTER_COUNT), .fast = FAST_SIMPLE,
     .help = "How many particles are emitted each time. Try 20."},
    {KEY("chance", FLOAT, chance), BETWEEN(0, 1), .fast = FAST_SIMPLE,
     .help = "The probability of emitting each time: 0 is never and 1 is always. Try 0.3."},
    {KEY("rate", FLOAT, rate), UP_TO_LIMIT(0, MAX_SUB_EMITTER_RATE), .unit = "1/s", ONLY(MOTE_TRIGGER_ALONG),
     .fast = FAST_SIMPLE,
     .help = "How many times a second it triggers, from the particle's birth. It must be above 0. Try 30 for a "
             "smoke trail."},
    {KEY("inherit_color", BOOL, inherit_color), .fast = FAST_SIMPLE,
     .help =
         "Tints the new particles with the colour of the particle that made them. Opacity is not inherited."},
    {KEY("delay", FLOAT, delay), UP_TO_LIMIT(-MOTE_MAX_SECONDS, MOTE_MAX_SECONDS), .unit = "s",
     ONLY(MOTE_TRIGGER_ALONG), .fast = FAST_SIMPLE,
     .help = "The particle's age at the first trigger. Triggers that a negative delay puts before its birth "
             "all happen at its birth."},
    {KEY("random_delay", FLOAT, random_delay), SECONDS, ONLY(MOTE_TRIGGER_ALONG), .fast = FAST_SIMPLE,
     .help = "Each particle's delay is up to this much longer."},
    {KEY("rate_jitter", FLOAT, rate_jitter), BETWEEN(0, 1), ONLY(MOTE_TRIGGER_ALONG), .fast = FAST_SIMPLE,
     .help = "Makes the triggers uneven: each but the first moves at random, by up to half this share of the "
             "interval between two."},
    {KEY("spawn_fps", FLOAT, spawn_fps), UP_TO_LIMIT(0, MAX_SUB_EMITTER_RATE), .unit = "1/s",
     ONLY(MOTE_TRIGGER_ALONG), .fast = FAST_SIMPLE,
     .help = "Each trigger waits for the next of this many frames a second, counted from the particle's birth. "
             "With 0, triggers come at their exact times."},
    {KEY("interpolate", BOOL, interpolate), ONLY(MOTE_TRIGGER_ALONG), .fast = FAST_SIMPLE,
     .help = "With a `spawn_fps`: places each birth where the particle was at the trigger's exact time, so "
             "that those of one frame make an even trail."},
    {KEY("limit", INT, limit), NOT_NEGATIVE, ONLY(MOTE_TRIGGER_ALONG), .fast = FAST_SIMPLE,
     .help = "The most triggers for one particle. 0 sets no limit. Try 1, with a `delay`, to emit once at a "
             "given age."},
};

DEFINE_START(init_sub_emitter, mote_default_sub_emitter(MOTE_TRIGGER_BIRTH, NULL));

static bool check_sub_emitter(const void *value, const mote_path *path, mote_error *error)
{
    const mote_sub_emitter *sub = value;
    const mote_path at = {path, "rate", 0};
    const mote_limits rates = {(double)(float)MIN_POSITIVE, MAX_SUB_EMITTER_RATE, true};
    return sub->on != MOTE_TRIGGER_ALONG || mote_check_number((double)sub->rate, rates, false, &at, error);
}

const mote_object mote_format_sub_emitter = {
    "sub-emitter",
    "Makes another emitter emit where a particle is, as when a rocket bursts. Give that other emitter no rate "
    "and no bursts if it should emit only in this way.",
    ROWS(sub_emitter_rows),
    START(init_sub_emitter),
    .check = check_sub_emitter,
    .type_key = "on"};
#undef OWNER

static bool check_cue_name(const char *name, const mote_path *path, mote_error *error)
{
    const mote_path at = {path, "name", 0};
    return strlen(name) <= MOTE_MAX_CUE_NAME ||
           FAIL_AT(error, MOTE_ERROR_LIMIT, &at, "expected at most %d bytes, not %zu", MOTE_MAX_CUE_NAME,
                   strlen(name));
}

static const char *const cue_triggers[] = {"birth", "collision", "death", NULL};

#define OWNER mote_particle_cue
static const mote_row particle_cue_rows[] = {
    {POINTER_KEY("name", STRING, name), .flags = KEY_REQUIRED, .fast = FAST_SIMPLE,
     .help = "The name that the game receives, of at most 31 bytes."},
    {KEY("on", ENUM, on), .names = cue_triggers, FAST_VALUES(0, THROUGH(MOTE_CUE_ON_DEATH), 0),
     .help = "When it is sent: at the particle's `birth`, at a `collision`, or at its `death`."},
};

static bool check_particle_cue(const void *value, const mote_path *path, mote_error *error)
{
    const mote_particle_cue *cue = value;
    return check_cue_name(cue->name, path, error);
}

const mote_object mote_format_particle_cue = {
    "particle cue", "A named event that each particle sends to the game, such as for a sound.",
    ROWS(particle_cue_rows), .check = check_particle_cue};
#undef OWNER

#define OWNER mote_cue
static const mote_row cue_rows[] = {
    {POINTER_KEY("name", STRING, name), .flags = KEY_REQUIRED,
     .help = "The name that the game receives, of at most 31 bytes."},
    {KEY("time", DOUBLE, time), SECONDS, .help = "When it is sent, after the effect starts."},
    {KEY("interval", DOUBLE, interval), SECONDS,
     .help = "Sends it again at this interval, for as long as the effect lasts. 0 sends it once."},
    {KEY("position", VECTOR, position), ANY, .unit = "m", .help = "Where it happens, relative to the effect."},
};

static bool check_cue(const void *value, const mote_path *path, mote_error *error)
{
    const mote_cue *cue = value;
    if (cue->interval > 0 && cue->interval < 0.001)
        return INVALID_KEY(path, "interval", "expected 0, or at least 0.001, not %s",
                           NUMBER_TEXT(cue->interval));
    return check_cue_name(cue->name, path, error);
}

const mote_object mote_format_cue = {
    "cue",
    "A named event that the effect sends to the game at a set time, such as for a sound or a camera shake.",
    ROWS(cue_rows), .check = check_cue};
#undef OWNER

static const char *const properties[] = {"rate", "size",  "speed", "lifetime", "forces",
                                         "red",  "green", "blue",  "alpha",    NULL};

#define OWNER mote_binding
static const mote_row binding_rows[] = {
    {POINTER_KEY("parameter", STRING, parameter), .flags = KEY_REQUIRED, .fast = FAST_ALL,
     .help = "The `name` of a parameter in this file."},
    {KEY("scales", ENUM, scales), .names = properties, .flags = KEY_REQUIRED, FAST_THROUGH(MOTE_PROPERTY_ALPHA),
     .help = "The property that the parameter multiplies. Size and colour change on living particles at once. "
             "The others affect what happens from then on."},
    {KEY("factor", VECTOR, factor), ANY, .fast = FAST_ALL,
     .help = "The multiplier when the parameter is 0, and the multiplier when it is 1. Other values follow the "
             "same straight line, but the multiplier is never below 0. Try `[0.2, 1]`."},
};

DEFINE_START(init_binding, mote_default_binding(NULL, MOTE_PROPERTY_RATE));

const mote_object mote_format_binding = {
    "binding", "Lets one of the effect's parameters multiply a property of the emitter.", ROWS(binding_rows),
    START(init_binding)};
#undef OWNER

static const char *const parameter_types[] = {"number", "point", "color", NULL};

#define OWNER mote_parameter
static const mote_row parameter_rows[] = {
    {POINTER_KEY("name", STRING, name), .flags = KEY_REQUIRED,
     .help = "The name by which the game and bindings refer to the parameter. It must be unique in this file. "
             "A child effect's parameter of the same name is the same parameter."},
    {KEY("type", ENUM, type), .names = parameter_types,
     .help = "What it holds: a `number` for bindings, a `point` for an emitter's `at` or `target`, or a "
             "`color` for an emitter's `color_parameter`."},
    {KEY("value", FLOAT, value), ANY, ONLY(MOTE_PARAMETER_NUMBER),
     .help = "The number until the game sets it. Try 1."},
    {KEY("point", VECTOR, point), ANY, .unit = "m", ONLY(MOTE_PARAMETER_POINT),
     .help = "The point until the game sets it, relative to the effect."},
    {KEY("color", COLOR, color), ONLY(MOTE_PARAMETER_COLOR), .flags = KEY_REQUIRED,
     .help = "The colour until the game sets it."},
};
const mote_object mote_format_parameter = {
    "parameter",
    "A named value that the game can set for each playing copy of the effect, and that emitters follow.",
    ROWS(parameter_rows)};
#undef OWNER

/* ---- Resolving the names ---- */

static const mote_path emitters_path = {NULL, "emitters", 0};

/* The message is `before`, the name in quotes, `after`, and the nearest name if there is one. */
static bool fail_name(const char *before, const mote_suggestion *name, const char *after, const mote_path *path,
                      mote_error *error)
{
    mote_message cause = {""};
    mote_append(&cause, "%s\"", before);
    mote_append_text(&cause, name->wrong, 60);
    mote_append(&cause, "\"%s", after);
    mote_append_suggestion(&cause, name);
    return INVALID_AT(path, "%s", cause.text);
}

/* The index of the first parameter of that name, or `parameter_count`. */
static size_t find_parameter(const mote_effect_def *def, const char *name)
{
    size_t i = 0;
    while (i < def->parameter_count && strcmp(def->parameters[i].name, name) != 0) i++;
    return i;
}

static bool check_parameters(const mote_effect_def *def, mote_error *error)
{
    for (size_t i = 0; i < def->parameter_count; i++) {
        const mote_suggestion name = {.wrong = def->parameters[i].name};
        const mote_path list = {NULL, "parameters", 0}, item = {&list, NULL, i}, at = {&item, "name", 0};
        if (find_parameter(def, name.wrong) < i)
            return fail_name("an earlier parameter is named ", &name, " too", &at, error);
    }
    return true;
}

/* `wanted` may be NULL or empty. */
static bool check_parameter_name(const mote_effect_def *def, const char *wanted, mote_parameter_type type,
                                 const mote_path *path, mote_error *error)
{
    if (!wanted || !wanted[0]) return true;
    mote_suggestion name = {.wrong = wanted};
    const size_t found = find_parameter(def, wanted);
    if (found < def->parameter_count) {
        mote_message after = {""};
        mote_append(&after, " is a %s, and a %s is needed here", parameter_types[def->parameters[found].type],
                    parameter_types[type]);
        return def->parameters[found].type == type ||
               fail_name("the parameter ", &name, after.text, path, error);
    }
    for (size_t i = 0; i < def->parameter_count; i++) mote_suggestion_consider(&name, def->parameters[i].name);
    return fail_name("none of this effect's \"parameters\" is named ", &name, "", path, error);
}

static bool check_parameter_names(const mote_effect_def *def, size_t index, mote_error *error)
{
    const mote_emitter_def *emitter = &def->emitters[index];
    const mote_path owner = {&emitters_path, NULL, index}, list = {&owner, "bindings", 0};
    for (size_t i = 0; i < emitter->binding_count; i++) {
        const mote_path item = {&list, NULL, i}, at = {&item, "parameter", 0};
        if (!check_parameter_name(def, emitter->bindings[i].parameter, MOTE_PARAMETER_NUMBER, &at, error))
            return false;
    }
    return check_parameter_name(def, emitter->at, MOTE_PARAMETER_POINT, &(mote_path){&owner, "at", 0}, error) &&
           check_parameter_name(def, emitter->target.parameter, MOTE_PARAMETER_POINT,
                                &(mote_path){&owner, "target.parameter", 0}, error) &&
           check_parameter_name(def, emitter->color_parameter, MOTE_PARAMETER_COLOR,
                                &(mote_path){&owner, "color_parameter", 0}, error);
}

typedef enum visit { UNSEEN, ENTERED, DONE } visit;

/* A depth-first search for cycles and over-long chains, which visits each emitter once. */
typedef struct link_walk {
    const mote_effect_def *def;
    mote_error *error;
    size_t named_count;
    const char *const *names[MOTE_MAX_EMITTERS]; /* the `name` members that are not NULL, in order */
    uint8_t visits[MOTE_MAX_EMITTERS];
    uint16_t parents[MOTE_MAX_EMITTERS]; /* an index plus 1, or 0 */
    uint8_t depths[MOTE_MAX_EMITTERS];   /* the longest chain of sub-emitters from each */
} link_walk;

static int compare_names(const void *a, const void *b)
{
    return strcmp(**(const char *const *const *)a, **(const char *const *const *)b);
}

static bool find_emitter(const link_walk *walk, const char *wanted, size_t *index, const mote_path *path)
{
    const char *const *key = &wanted;
    const char *const *const *found = bsearch(&key, walk->names, walk->named_count, sizeof key, compare_names);
    mote_suggestion name = {.wrong = wanted};
    if (!found) {
        for (size_t i = 0; i < walk->named_count; i++) mote_suggestion_consider(&name, *walk->names[i]);
        return fail_name("none of this effect's own emitters is named ", &name, "", path, walk->error);
    }
    if ((found > walk->names && compare_names(found - 1, found) == 0) ||
        (found + 1 < walk->names + walk->named_count && compare_names(found + 1, found) == 0))
        return fail_name("more than one emitter is named ", &name, "", path, walk->error);
    *index = (size_t)((const char *)*found - (const char *)walk->def->emitters) / sizeof(mote_emitter_def);
    return true;
}

/* `above` is the length of the chain of sub-emitters that led here. */
static bool walk_from(link_walk *walk, size_t index, int above)
{
    if (walk->visits[index] == DONE) return true;
    walk->visits[index] = ENTERED;
    const mote_emitter_def *emitter = &walk->def->emitters[index];
    for (size_t i = 0; i < emitter->sub_emitter_count; i++) {
        const mote_path owner = {&emitters_path, NULL, index}, list = {&owner, "sub_emitters", 0},
                        item = {&list, NULL, i}, at = {&item, "emitter", 0};
        const mote_suggestion name = {.wrong = emitter->sub_emitters[i].emitter};
        size_t next = 0;
        if (!find_emitter(walk, name.wrong, &next, &at)) return false;
        if (walk->parents[next] && walk->parents[next] != index + 1 &&
            emitter_follows_parent(&walk->def->emitters[next]))
            return fail_name("", &name, " follows its parent, so only one emitter can make its particles", &at,
                             walk->error);
        walk->parents[next] = (uint16_t)(index + 1);
        if (walk->visits[next] == ENTERED)
            return fail_name("", &name, " leads back to this emitter, and sub-emitters cannot form a cycle",
                             &at, walk->error);
        if (above + 1 + walk->depths[next] > MOTE_MAX_SUB_EMITTER_DEPTH)
            return FAIL_AT(walk->error, MOTE_ERROR_LIMIT, &at,
                           "sub-emitters are chained past the limit of %d levels", MOTE_MAX_SUB_EMITTER_DEPTH);
        if (!walk_from(walk, next, above + 1)) return false;
        if (walk->depths[index] <= walk->depths[next]) walk->depths[index] = (uint8_t)(walk->depths[next] + 1);
    }
    walk->visits[index] = DONE;
    return true;
}

static bool check_sub_emitters(const mote_effect_def *def, mote_error *error)
{
    link_walk walk = {.def = def, .error = error};
    for (size_t i = 0; i < def->emitter_count; i++)
        if (def->emitters[i].name) walk.names[walk.named_count++] = &def->emitters[i].name;
    qsort(walk.names, walk.named_count, sizeof walk.names[0], compare_names);
    for (size_t i = 0; i < def->emitter_count; i++)
        if (!walk_from(&walk, i, 0)) return false;
    return true;
}

bool mote_check_links(const mote_effect_def *def, mote_error *error)
{
    if (!check_parameters(def, error)) return false;
    bool linked = false;
    for (size_t i = 0; i < def->emitter_count; i++) {
        if (!check_parameter_names(def, i, error)) return false;
        linked = linked || def->emitters[i].sub_emitter_count > 0;
    }
    return !linked || check_sub_emitters(def, error);
}
