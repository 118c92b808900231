/* The keys of an emitter, and the rules between them. */
#include "effect/format_rows.h"

#define OWNER mote_color_range
static const mote_field color_range_fields[] = {
    {KEY("min", COLOR, min), .flags = FIELD_REQUIRED, .help = "One end of each channel's range."},
    {KEY("max", COLOR, max), .flags = FIELD_REQUIRED, .help = "The other end."},
};
const mote_object mote_format_color_range = {"colour range", "Each channel is drawn on its own.",
                                             FIELDS(color_range_fields)};
#undef OWNER

static const char *const spaces[] = {"world", "local", NULL};

#define OWNER mote_emitter_def
static const mote_field emitter_fields[] = {
    {POINTER_KEY("name", STRING, name),
     .help = "Names the emitter to sub-emitters, to the game and in the command's output."},
    {KEY("position", VECTOR, position), ANY, .unit = "m", .help = "In the effect's space."},
    {KEY("space", ENUM, space), .names = spaces,
     .help = "In `world`, particles stay behind when the instance moves. In `local`, they move, turn and scale "
             "with it."},
    {KEY("rate", DOUBLE, rate), NOT_NEGATIVE, .unit = "1/s",
     .help = "Births a second. The first is at time 0."},
    {KEY("rate_over_time", CURVE, rate_over_time), NOT_NEGATIVE, .needs = "duration",
     .help = "Multiplies `rate`. Its t runs over `duration`, which must be at least 0.001."},
    {KEY("rate_over_distance", DOUBLE, rate_over_distance), NOT_NEGATIVE, .unit = "1/m",
     .help = "Births for each metre that the emitter travels."},
    {LIST_KEY("bursts", bursts, burst_count, mote_format_burst, MOTE_MAX_BURSTS),
     .help = "Births on top of `rate`. Their repeats count toward the limit."},
    {KEY("duration", DOUBLE, duration), SECONDS, .flags = FIELD_FOREVER,
     .help = "Emits from time 0 until just before this."},
    {KEY("loop", BOOL, loop), .help = "Starts again after `duration`, which must then be at least 0.001."},
    {KEY("delay", DOUBLE, delay), SECONDS, .help = "Before its time 0, once."},
    {KEY("prewarm", DOUBLE, prewarm), UP_TO_LIMIT(0, MOTE_MAX_PREWARM), .unit = "s",
     .help = "It has already run this long when the effect is played."},
    {KEY("max_particles", INT, max_particles), UP_TO_LIMIT(0, MOTE_MAX_PARTICLES),
     .help = "The most that are alive at once. Further births are dropped and counted."},
    {KEY("lifetime", RANGE, lifetime), SECONDS, .flags = FIELD_FOREVER, .help = "How long a particle lives."},
    {KEY("shape", OBJECT, shape), .object = &mote_format_shape,
     .help = "Where particles are born. Without it, at a point."},
    {KEY("velocity", OBJECT, velocity), .object = &mote_format_velocity,
     .help = "At birth. Without it, at rest."},
    {KEY("acceleration", VECTOR, acceleration), ANY, .unit = "m/s^2",
     .help = "In world space it does not turn with the instance, so gravity stays down."},
    {KEY("drag", FLOAT, drag), NOT_NEGATIVE, .unit = "1/s",
     .help = "`dv/dt = acceleration - drag * (v - wind)`."},
    {KEY("wind", VECTOR, wind), ANY, .unit = "m/s",
     .help = "The air's velocity. It acts through `drag`, and does not turn with the instance."},
    {KEY("world_wind", FLOAT, world_wind), NOT_NEGATIVE,
     .help = "The share of the world's wind that is added to `wind`."},
    {KEY("speed_limit", FLOAT, speed_limit), NOT_NEGATIVE, .unit = "m/s", .help = "With 0, there is none."},
    {KEY("speed_over_life", CURVE, speed_over_life), ANY, .needs = "lifetime",
     .help = "Multiplies how far its velocity takes a particle."},
    {LIST_KEY("forces", forces, force_count, mote_format_force, MOTE_MAX_FORCES),
     .help = "Attractors, vortices and turbulence."},
    {KEY("collision", OBJECT, collision), .object = &mote_format_collision,
     .help = "Without it, particles pass through everything."},
    {KEY("bounds", OBJECT, bounds), .object = &mote_format_bounds, .help = "Keeps the particles in a box."},
    {KEY("size", RANGE, size), NOT_NEGATIVE, .unit = "m", .excludes = {"width", "height"},
     .help = "The side of a square quad."},
    {KEY("width", RANGE, width), NOT_NEGATIVE, .unit = "m", .help = "Of the quad."},
    {KEY("height", RANGE, height), NOT_NEGATIVE, .unit = "m", .help = "Of the quad."},
    {KEY("growth", RANGE, growth), ANY, .unit = "m/s",
     .help = "Added to the width and the height each second, before the curves. Neither goes below 0."},
    {KEY("end_size", RANGE, end_size), NOT_NEGATIVE, .unit = "m", SETS(has_end_size), .needs = "lifetime",
     .excludes = {"width", "height", "growth"},
     .help = "Each particle draws its own, and grows evenly to it over its life."},
    {KEY("size_over_life", CURVE, size_over_life), NOT_NEGATIVE, .needs = "lifetime",
     .help = "Multiplies the size."},
    {KEY("width_over_life", CURVE, width_over_life), NOT_NEGATIVE, .needs = "lifetime",
     .help = "Multiplies the width."},
    {KEY("height_over_life", CURVE, height_over_life), NOT_NEGATIVE, .needs = "lifetime",
     .help = "Multiplies the height."},
    {KEY("rotation", RANGE, rotation), ANY, .unit = "degrees",
     .help = "At birth, anticlockwise in the quad's own plane."},
    {KEY("spin", RANGE, spin), ANY, .unit = "degrees/s", .help = "Added to the rotation each second."},
    {KEY("end_rotation", RANGE, end_rotation), ANY, .unit = "degrees", SETS(has_end_rotation),
     .needs = "lifetime", .excludes = {"spin"},
     .help = "Each particle draws its own, and turns evenly to it over its life."},
    {KEY("color", COLOR_RANGE, color), .help = "At birth. Multiplies the texture."},
    {KEY("color_fade", VECTOR, color_fade), ANY, .unit = "1/s", .flags = FIELD_LAST_OPTIONAL,
     .help = "Added to red, green, blue and alpha each second. The sum is clamped to 0..1 before the curve."},
    {KEY("end_color", COLOR_RANGE, end_color), SETS(has_end_color), .needs = "lifetime",
     .excludes = {"color_fade"}, .help = "Each particle draws its own, and fades evenly to it over its life."},
    {KEY("color_over_life", COLOR_CURVE, color_over_life), .needs = "lifetime",
     .help = "Multiplies the colour."},
    {KEY("pivot", VECTOR, pivot), ANY,
     .help =
         "The point of the quad that sits at the particle: `[0.5, 0.5]` is its centre, `[0.5, 0]` its foot."},
    {KEY("look", OBJECT, look), .object = &mote_format_look, .help = "How the particles are drawn."},
    {KEY("trail", OBJECT, trail), .object = &mote_format_trail, .help = "A strip behind each particle."},
    {LIST_KEY("sub_emitters", sub_emitters, sub_emitter_count, mote_format_sub_emitter, MOTE_MAX_SUB_EMITTERS),
     .help = "Births in other emitters, where these particles are."},
    {LIST_KEY("bindings", bindings, binding_count, mote_format_binding, MOTE_MAX_BINDINGS),
     .help = "What the effect's parameters do to this emitter."},
    {KEY("report_collisions", BOOL, report_collisions), .help = "Each collision is an event for the game."},
    {KEY("report_deaths", BOOL, report_deaths), .help = "Each death is an event for the game."},
};

DEFINE_START(init_emitter, mote_default_emitter_def());

static bool check_schedule(const mote_emitter_def *def, const mote_path *path, mote_error *error)
{
    if ((def->loop || def->rate_over_time.count) && def->duration < 0.001) {
        mote_phrase found = {""};
        mote_say_number(&found, def->duration);
        const mote_path at = {path, "duration", 0};
        return FAIL_AT(error, MOTE_ERROR_INVALID, &at, "expected at least 0.001 with \"%s\", not %s",
                       def->loop ? "loop" : "rate_over_time", found.text);
    }
    size_t bursts = def->burst_count;
    for (size_t i = 0; i < def->burst_count; i++) bursts += def->bursts[i].repeats;
    const mote_path at = {path, "bursts", 0};
    return bursts <= MOTE_MAX_BURSTS ||
           FAIL_AT(error, MOTE_ERROR_LIMIT, &at, "expected at most %d with their repeats, not %zu",
                   MOTE_MAX_BURSTS, bursts);
}

static bool check_space(const mote_emitter_def *def, const mote_path *path, mote_error *error)
{
    if (def->space == MOTE_SPACE_WORLD || (!def->bounds.follow_camera && !def->collision.world)) return true;
    const mote_path at = {path, def->collision.world ? "collision.world" : "bounds.follow_camera", 0};
    return FAIL_AT(error, MOTE_ERROR_INVALID, &at, "applies only where the emitter's \"space\" is \"world\"");
}

static bool check_particle_look(const mote_emitter_def *def, const mote_path *path, mote_error *error)
{
    const mote_path look = {path, "look", 0};
    if (def->look.facing == MOTE_FACING_IMPOSTOR)
        return FAIL_AT(error, MOTE_ERROR_INVALID, &(mote_path){&look, "facing", 0},
                       "\"impostor\" is only for billboards");
    return def->look.hand_over == 0 || FAIL_AT(error, MOTE_ERROR_INVALID, &(mote_path){&look, "hand_over", 0},
                                               "applies only to billboards");
}

static bool check_emitter(const void *value, const mote_path *path, mote_error *error)
{
    return check_particle_look(value, path, error) && check_schedule(value, path, error) &&
           check_space(value, path, error) && mote_check_crowd(value, path, error);
}

const mote_object mote_format_emitter = {"emitter", "A source of particles.", FIELDS(emitter_fields),
                                         START(init_emitter), .check = check_emitter};
#undef OWNER
