/* Every key of the effect format. Defaults are not here: they come from the mote_default_ functions. */
#include "effect/format_rows.h"

/* ---- Emitters ---- */

#define OWNER mote_color_range
static const mote_field color_range_fields[] = {
    {KEY("min", COLOR, min), .flags = FIELD_REQUIRED, .help = "One end of each channel's range."},
    {KEY("max", COLOR, max), .flags = FIELD_REQUIRED, .help = "The other end."},
};
const mote_object mote_format_color_range = {"colour range", "Each channel is drawn on its own.",
                                             FIELDS(color_range_fields)};
#undef OWNER

#define OWNER mote_burst
static const mote_field burst_fields[] = {
    {KEY("time", DOUBLE, time), SECONDS,
     .help = "From the start of each loop. A burst at or after `duration` never happens."},
    {KEY("count", INT, count), UP_TO_LIMIT(0, MOTE_MAX_PARTICLES), .flags = FIELD_REQUIRED,
     .help = "How many are born."},
};
static const mote_object burst = {"burst", "Many births at one instant.", FIELDS(burst_fields)};
#undef OWNER

static const char *const shapes[] = {"point", "box", "sphere", NULL};

#define OWNER mote_shape
static const mote_field shape_fields[] = {
    {KEY("type", ENUM, type), .names = shapes, .help = "The kind of shape."},
    {KEY("min", VECTOR, min), ANY, .unit = "m", ONLY(MOTE_SHAPE_BOX), .flags = FIELD_REQUIRED,
     .help = "The lowest corner."},
    {KEY("max", VECTOR, max), ANY, .unit = "m", ONLY(MOTE_SHAPE_BOX), .flags = FIELD_REQUIRED,
     .not_below = "min", .help = "The highest corner."},
    {KEY("radius", FLOAT, radius), NOT_NEGATIVE, .unit = "m", ONLY(MOTE_SHAPE_SPHERE),
     .help = "Around the emitter's position."},
};
static const mote_object shape = {"shape", "Where particles are born. It is filled evenly.",
                                  FIELDS(shape_fields)};
#undef OWNER

#define OWNER mote_velocity
static const mote_field velocity_fields[] = {
    {KEY("min", VECTOR, min), ANY, .unit = "m/s", .needs = "max", .excludes = {"direction", "spread", "speed"},
     .help = "The least of each component, which is drawn on its own."},
    {KEY("max", VECTOR, max), ANY, .unit = "m/s", .needs = "min", .excludes = {"direction", "spread", "speed"},
     .not_below = "min", .help = "The greatest of each component."},
    {KEY("direction", VECTOR, direction), ANY, .flags = FIELD_NOT_ZERO,
     .help = "The cone's axis, of any length but 0."},
    {KEY("spread", FLOAT, spread), BETWEEN(0, 180), .unit = "degrees",
     .help = "The cone's half-angle. 180 is every direction."},
    {KEY("speed", RANGE, speed), ANY, .unit = "m/s", .help = "Along the direction that was drawn."},
};
static const mote_object velocity = {
    "velocity", "A particle's velocity at birth: between two vectors, or even over a cone.",
    FIELDS(velocity_fields)};
#undef OWNER

static const char *const outsides[] = {"ignore", "respawn", "kill", "wrap", NULL};

#define OWNER mote_bounds
static const mote_field bounds_fields[] = {
    {KEY("min", VECTOR, min), ANY, .unit = "m", .flags = FIELD_REQUIRED, .help = "The lowest corner."},
    {KEY("max", VECTOR, max), ANY, .unit = "m", .flags = FIELD_REQUIRED, .not_below = "min",
     .help = "The highest corner."},
    {KEY("outside", ENUM, outside), .names = outsides, .flags = FIELD_REQUIRED,
     .help = "What happens to a particle that leaves. A respawn happens at the instant of crossing, keeps the "
             "particle's id and draws new values."},
};
static const mote_object bounds = {
    "bounds",
    "A box in the emitter's space, whose faces are inside. A particle born outside dies, unless it wraps.",
    FIELDS(bounds_fields)};
#undef OWNER

#define OWNER mote_emitter_def
static const mote_field emitter_fields[] = {
    {POINTER_KEY("name", STRING, name), .help = "Names the emitter to the game and in the command's output."},
    {KEY("position", VECTOR, position), ANY, .unit = "m", .help = "In the effect's space."},
    {KEY("rate", DOUBLE, rate), NOT_NEGATIVE, .unit = "1/s",
     .help = "Births a second. The first is at time 0."},
    {LIST_KEY("bursts", bursts, burst, MOTE_MAX_BURSTS), .help = "Births on top of `rate`."},
    {KEY("duration", DOUBLE, duration), SECONDS, .flags = FIELD_FOREVER,
     .help = "Emits from time 0 until just before this."},
    {KEY("loop", BOOL, loop), .help = "Starts again after `duration`, which must then be at least 0.001."},
    {KEY("max_particles", INT, max_particles), UP_TO_LIMIT(0, MOTE_MAX_PARTICLES),
     .help = "The most that are alive at once. Further births are dropped and counted."},
    {KEY("lifetime", RANGE, lifetime), SECONDS, .flags = FIELD_FOREVER, .help = "How long a particle lives."},
    {KEY("shape", OBJECT, shape), .object = &shape,
     .help = "Where particles are born. Without it, at a point."},
    {KEY("velocity", OBJECT, velocity), .object = &velocity, .help = "At birth. Without it, at rest."},
    {KEY("acceleration", VECTOR, acceleration), ANY, .unit = "m/s^2",
     .help = "Does not turn with the instance, so gravity stays down."},
    {KEY("drag", FLOAT, drag), NOT_NEGATIVE, .unit = "1/s", .help = "`dv/dt = acceleration - drag * v`."},
    {KEY("bounds", OBJECT, bounds), .object = &bounds, .help = "Keeps the particles in a box."},
    {KEY("size", RANGE, size), NOT_NEGATIVE, .unit = "m", .excludes = {"width", "height"},
     .help = "The side of a square quad."},
    {KEY("width", RANGE, width), NOT_NEGATIVE, .unit = "m", .help = "Of the quad."},
    {KEY("height", RANGE, height), NOT_NEGATIVE, .unit = "m", .help = "Of the quad."},
    {KEY("size_over_life", CURVE, size_over_life), NOT_NEGATIVE, .needs = "lifetime",
     .help = "Multiplies the size."},
    {KEY("color", COLOR_RANGE, color), .help = "At birth. Multiplies the texture."},
    {KEY("color_fade", VECTOR, color_fade), ANY, .unit = "1/s", .flags = FIELD_LAST_OPTIONAL,
     .help = "Added to red, green, blue and alpha each second. The sum is clamped to 0..1 before the curve."},
    {KEY("color_over_life", COLOR_CURVE, color_over_life), .needs = "lifetime",
     .help = "Multiplies the colour."},
    {KEY("pivot", VECTOR, pivot), ANY,
     .help =
         "The point of the quad that sits at the particle: `[0.5, 0.5]` is its centre, `[0.5, 0]` its foot."},
    {KEY("look", OBJECT, look), .object = &mote_format_look, .help = "How the particles are drawn."},
    {KEY("trail", OBJECT, trail), .object = &mote_format_trail, .help = "A strip behind each particle."},
};

static void init_emitter(void *value)
{
    *(mote_emitter_def *)value = mote_default_emitter_def();
}

/* How many particles are sure to be alive at once, where nothing but age ends them. */
static double certain_crowd(const mote_emitter_def *def)
{
    double span = (def->lifetime.min + def->lifetime.max) / 2;
    if (!def->loop && def->duration < span) span = def->duration;
    /* An endless stream of immortal particles fills any cap in the end, so it is judged by its first second. */
    double streamed = def->rate * (span < MOTE_FOREVER ? span : 1);

    double first = MOTE_FOREVER, last = 0, together = 0;
    for (size_t i = 0; i < def->burst_count; i++) {
        mote_burst each = def->bursts[i];
        if (each.time >= def->duration) continue;
        first = fmin(first, each.time);
        last = fmax(last, each.time);
        together += each.count;
    }
    return last - first < def->lifetime.min ? fmax(streamed, together) : streamed;
}

/* A slip of a few zeros would otherwise take a gigabyte. An emitter with a cap of its own means it. */
static bool check_crowd(const mote_emitter_def *def, const mote_path *path, mote_error *error)
{
    if (def->max_particles < MOTE_MAX_PARTICLES || def->bounds.outside == MOTE_OUTSIDE_KILL || def->spawn ||
        def->update)
        return true;
    double crowd = certain_crowd(def);
    return crowd <= MOTE_MAX_PARTICLES ||
           FAIL_AT(error, MOTE_ERROR_LIMIT, path,
                   "would have %.0f particles alive at once, and the limit is %d; "
                   "emit fewer, or set a lower \"max_particles\"",
                   crowd, MOTE_MAX_PARTICLES);
}

static bool check_emitter(const void *value, const mote_path *path, mote_error *error)
{
    const mote_emitter_def *def = value;
    if (!def->loop || def->duration >= 0.001) return check_crowd(def, path, error);
    mote_phrase found = {""};
    mote_say_number(&found, def->duration);
    const mote_path at = {path, "duration", 0};
    return FAIL_AT(error, MOTE_ERROR_INVALID, &at, "expected at least 0.001 with \"loop\", not %s", found.text);
}

const mote_object mote_format_emitter = {"emitter", "A source of particles.", FIELDS(emitter_fields),
                                         .init = init_emitter, .check = check_emitter};
#undef OWNER

/* ---- The file ---- */

#define OWNER mote_child
static const mote_field child_fields[] = {
    {POINTER_KEY("file", EFFECT, effect), .flags = FIELD_REQUIRED, .help = "The effect to play."},
    {KEY("position", VECTOR, position), ANY, .unit = "m", .help = "In this effect's space."},
};
const mote_object mote_format_child = {"child", "Another effect that plays as part of this one.",
                                       FIELDS(child_fields)};
#undef OWNER

#define OWNER mote_preview
static const mote_field preview_fields[] = {
    {KEY("eye", VECTOR, eye), ANY, .unit = "m", SETS(has_eye),
     .help = "Where the camera is. Without it, tools frame the effect."},
    {KEY("target", VECTOR, target), ANY, .unit = "m", SETS(has_target), .help = "The point that it looks at."},
    {KEY("up", VECTOR, up), ANY, .flags = FIELD_NOT_ZERO, SETS(has_up),
     .help = "The way to the picture's top."},
    {KEY("fov", FLOAT, fov), BETWEEN(0.001, 179.9), .unit = "degrees", SETS(has_fov),
     .help = "The vertical field of view. Without it, 45."},
    {KEY("background", COLOR, background), SETS(has_background),
     .help = "Behind everything. Without it, black."},
};

static bool check_preview(const void *value, const mote_path *path, mote_error *error)
{
    const mote_preview *view = value;
    if (!view->has_eye || !view->has_target) return true;
    if (view->eye.x != view->target.x || view->eye.y != view->target.y || view->eye.z != view->target.z)
        return true;
    const mote_path at = {path, "target", 0};
    return FAIL_AT(error, MOTE_ERROR_INVALID, &at, "expected a point other than \"eye\"");
}

static const mote_object preview = {"preview", "How tools show the effect. It changes nothing in a game.",
                                    FIELDS(preview_fields), .check = check_preview};
#undef OWNER

static const char *const axes[] = {"y", "z", NULL};

#define OWNER mote_effect_file
static const mote_field file_fields[] = {
    {POINTER_KEY("$schema", STRING, schema),
     .help = "Tells a text editor where the JSON Schema is. Mote ignores it."},
    {KEY("mote", INT, version), BETWEEN(1, MOTE_FORMAT_VERSION), .flags = FIELD_REQUIRED,
     .help = "The format's version."},
    {POINTER_KEY("description", STRING, description), .help = "A note for people."},
    {KEY("up", ENUM, def.up), .names = axes,
     .help =
         "The axis that is up. Children must have the same. A world with the other axis up turns the effect."},
    {LIST_KEY("emitters", def.emitters, mote_format_emitter, MOTE_MAX_EMITTERS),
     .help = "Sources of particles."},
    {LIST_KEY("billboards", def.billboards, mote_format_billboard, MOTE_MAX_BILLBOARDS),
     .help = "Quads that stay put."},
    {LIST_KEY("children", def.children, mote_format_child, MOTE_MAX_CHILDREN), .help = "Other effects."},
    {KEY("preview", OBJECT, preview), .object = &preview, .help = "The camera and background for tools."},
};

static void init_file(void *value)
{
    *(mote_effect_file *)value = (mote_effect_file){
        .version = MOTE_FORMAT_VERSION,
        .def = mote_default_effect_def(),
        .preview = {.eye = {0, 0, 10}, .up = {0, 1, 0}, .fov = 45, .background = {0, 0, 0, 1}}};
}

const mote_object mote_format_file = {"effect", "A Mote effect: anything from a single spark to a whole scene.",
                                      FIELDS(file_fields), .init = init_file};
#undef OWNER
