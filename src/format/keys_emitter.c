/* The keys of an emitter, and the rules between them. */
#include "format/row_macros.h"

static const char *const spaces[] = {"world", "local", NULL};

#define OWNER mote_particle_light
static const mote_row light_rows[] = {
    {KEY("radius", FLOAT, radius), NOT_NEGATIVE, .unit = "m",
     .help = "How far the light reaches. 0 gives no light. Try 5."},
    {KEY("intensity", FLOAT, intensity), BETWEEN(0, 65504), .help = "Multiplies the light's colour. Try 2."},
    {KEY("flicker", FLOAT, flicker), BETWEEN(0, 1),
     .help = "The share of the light that comes and goes at random. Try 0.3 for a fire."},
    {KEY("flicker_rate", FLOAT, flicker_rate), BETWEEN(0, 1000), .unit = "1/s",
     .help = "How often the flicker changes."},
};
static const mote_object light_object = {
    "light",
    "Makes each particle a point light, of its colour times its opacity. It lights `lit` looks, and the game "
    "can light its scene with it. Keep to a few such particles.",
    ROWS(light_rows)};
#undef OWNER

#define OWNER mote_emitter_def
static const mote_row emitter_rows[] = {
    {POINTER_KEY("name", STRING, name), .fast = FAST_ALL,
     .help = "The emitter's name. Sub-emitters and the game refer to the emitter by it, and tools show it."},
    {KEY("position", VECTOR, position), ANY, .unit = "m", .fast = FAST_ALL,
     .help = "Where the emitter is, relative to the effect."},
    {POINTER_KEY("at", STRING, at), .help = "The `name` of a point parameter. The emitter then follows that "
                                            "point, and `position` is relative to it."},
    {KEY("space", ENUM, space), .names = spaces,
     FAST_VALUES(THROUGH(MOTE_SPACE_LOCAL), THROUGH(MOTE_SPACE_WORLD), THROUGH(MOTE_SPACE_LOCAL)),
     .help = "The simulation space. In `world`, particles stay behind when the effect moves, as smoke does. In "
             "`local`, they move, rotate and scale with the effect, as a shield does."},
    {KEY("rate", DOUBLE, rate), NOT_NEGATIVE, .unit = "1/s", .fast = FAST_ALL,
     .help = "Particles emitted each second. The first comes at time 0. Try 50."},
    {KEY("rate_over_time", CURVE, rate_over_time), NOT_NEGATIVE, .needs = "duration", .fast = FAST_ALL,
     .help = "Multiplies `rate` as the emitter runs. The curve spans `duration`, which must be at least 0.001. "
             "Try `[[0, 1], [1, 0]]` to die down."},
    {KEY("rate_over_distance", DOUBLE, rate_over_distance), NOT_NEGATIVE, .unit = "1/m",
     .fast = FAST_SIMPLE | FAST_PRESPAWN, .obstacle = OBSTACLE_DISTANCE,
     .help = "Particles emitted for each metre that the emitter moves, for tracks and exhaust. Try 10."},
    {LIST_KEY("bursts", bursts, burst_count, mote_format_burst, MOTE_MAX_BURSTS), .fast = FAST_ALL,
     .help = "Groups of particles that are born at once, in addition to `rate`. Each repeat counts toward the "
             "limit on bursts."},
    {KEY("duration", DOUBLE, duration), SECONDS, .flags = KEY_FOREVER, .fast = FAST_ALL,
     .help = "How long the emitter emits: from time 0 until just before this. Particles that are alive then "
             "finish their lives. Try 2."},
    {KEY("loop", BOOL, loop), .fast = FAST_ALL,
     .help = "Starts emitting again each time `duration` ends. `duration` must then be at least 0.001."},
    {KEY("delay", DOUBLE, delay), SECONDS, .fast = FAST_ALL,
     .help = "A wait before the emitter starts. It happens once, not in each loop. Try 0.2."},
    {KEY("random_delay", DOUBLE, random_delay), SECONDS, .fast = FAST_ALL,
     .help = "Each instance waits up to this much longer than `delay`. Try 0.5."},
    {KEY("rate_jitter", FLOAT, rate_jitter), BETWEEN(0, 1), .fast = FAST_SIMPLE | FAST_PRESPAWN,
     .help = "Makes the births of `rate` uneven: each but the first moves at random, by up to half this share "
             "of the interval between two. Try 1 for a crackle."},
    {KEY("spawn_fps", FLOAT, spawn_fps), UP_TO_LIMIT(0, 10000), .unit = "1/s",
     .fast = FAST_SIMPLE | FAST_PRESPAWN,
     .help = "Each birth of `rate`, and the random delay, waits for the next of this many frames a second, as "
             "in an engine with a fixed frame rate. With 0, births come at their exact times."},
    {KEY("prewarm", DOUBLE, prewarm), UP_TO_LIMIT(0, MOTE_MAX_PREWARM), .unit = "s", .fast = FAST_ALL,
     .help = "Starts the emitter as if it had already run this long, so that a fire is burning when it "
             "appears. Try the particles' `lifetime`. A very long pre-warm of many particles is simulated in "
             "coarser steps."},
    {KEY("max_particles", INT, max_particles), UP_TO_LIMIT(0, MOTE_MAX_PARTICLES), .fast = FAST_ALL,
     .help = "The most particles that this emitter may have alive at once. Further births are dropped, and "
             "counted in the world's statistics."},
    {KEY("lifetime", RANGE, lifetime), SECONDS, .flags = KEY_FOREVER, .fast = FAST_ALL,
     .help = "How long each particle lives. Try `[1, 2]`."},
    {KEY("lifetime_over_time", CURVE, lifetime_over_time), BETWEEN(0, 1000), .needs = "duration",
     .fast = FAST_SIMPLE | FAST_PRESPAWN, .obstacle = OBSTACLE_LIFETIME_CURVE,
     .help = "Multiplies the lifetime of new particles as the emitter runs. The curve spans `duration`, which "
             "must be at least 0.001. Try `[[0, 1], [1, 0.3]]`."},
    {KEY("fade_on_stop", FLOAT, fade_on_stop), SECONDS, .excludes = {"lifetime"},
     .fast = FAST_SIMPLE | FAST_PRESPAWN,
     .help = "For particles with no `lifetime`, such as a shield or a beam: when the game stops the effect, "
             "they fade out "
             "over this time, and die. 0 leaves them as they are. Try 0.2."},
    {KEY("start_age", RANGE, start_age), SECONDS, .fast = FAST_SIMPLE | FAST_PRESPAWN,
     .obstacle = OBSTACLE_START_AGE,
     .help = "The age at which a particle is born. It starts as far along as its velocity, acceleration and "
             "drag would have taken it, and has at least a millisecond left to live. Try `[0, 0.5]`."},
    {KEY("shape", OBJECT, shape), .object = &mote_format_shape,
     .help = "The region in which particles are born. If left out, a single point."},
    {KEY("velocity", OBJECT, velocity), .object = &mote_format_velocity,
     .help = "How fast, and which way, particles move at birth. If left out, they start at rest."},
    {KEY("acceleration", VECTOR, acceleration), ANY, .unit = "m/s^2", .fast = FAST_ALL,
     .help = "A constant acceleration, such as gravity. In `world` space it does not rotate with the effect, "
             "so gravity stays down. Try `[0, -9.8, 0]`."},
    {KEY("drag", FLOAT, drag), NOT_NEGATIVE, .unit = "1/s", .fast = FAST_ALL,
     .help = "Air resistance: slows particles toward the speed of the `wind`. The formula is `dv/dt = "
             "acceleration - drag * (v - wind)`. Try 0.5 for sparks and 3 for smoke."},
    {KEY("wind", VECTOR, wind), ANY, .unit = "m/s", .fast = FAST_ALL,
     .help = "The velocity of the air. It moves particles only if `drag` is above 0, and does not rotate with "
             "the effect. Try `[2, 0, 0]`."},
    {KEY("world_wind", FLOAT, world_wind), NOT_NEGATIVE, .fast = FAST_ALL,
     .help = "The share of the game's wind that is added to `wind`. 0 is none and 1 is all. It moves particles "
             "only if `drag` is above 0."},
    {KEY("speed_limit", FLOAT, speed_limit), NOT_NEGATIVE, .unit = "m/s", .fast = FAST_SIMPLE,
     .obstacle = OBSTACLE_SPEED,
     .help = "The highest speed that a particle can reach. 0 means no limit. Try 10."},
    {KEY("speed_over_life", CURVE, speed_over_life), ANY, .needs = "lifetime", .fast = FAST_SIMPLE,
     .obstacle = OBSTACLE_SPEED,
     .help = "Multiplies how fast a particle travels as it ages, without changing the velocity that it holds. "
             "Try `[[0, 1], [1, 0]]` to glide to a stop."},
    {LIST_KEY("forces", forces, force_count, mote_format_force, MOTE_MAX_FORCES), .fast = FAST_SIMPLE,
     .obstacle = OBSTACLE_FORCES, .help = "Force fields, such as attractors, vortices and turbulence."},
    {KEY("target", OBJECT, target), .object = &mote_format_target,
     .help = "The point that beams, lines and homing aim at."},
    {KEY("collision", OBJECT, collision), .object = &mote_format_collision,
     .help =
         "Makes particles bounce off, stick to or die on surfaces. If left out, they pass through everything."},
    {KEY("bounds", OBJECT, bounds), .object = &mote_format_bounds,
     .help = "A box that keeps particles in: one that leaves is killed, respawns or wraps around."},
    {KEY("size", RANGE, size), NOT_NEGATIVE, .unit = "m", .excludes = {"width", "height"}, .fast = FAST_ALL,
     .help = "The width and height of a square particle at birth. Try `[0.1, 0.3]`."},
    {KEY("width", RANGE, width), NOT_NEGATIVE, .unit = "m", .fast = FAST_ALL,
     .help = "The width of a particle at birth, for one that is not square. Try 0.05."},
    {KEY("height", RANGE, height), NOT_NEGATIVE, .unit = "m", .fast = FAST_ALL,
     .help = "The height of a particle at birth, for one that is not square. Try 0.4."},
    {KEY("depth", RANGE, depth), .fast = FAST_PRESPAWN, NOT_NEGATIVE, .unit = "m",
     .help = "The size of a mesh from back to front. It is multiplied by `size`."},
    {KEY("growth", RANGE, growth), ANY, .unit = "m/s", .fast = FAST_ALL,
     .help = "Added to the width and the height each second, before the size curves apply. Negative values "
             "shrink, but never below 0. Try 0.5 for smoke."},
    {KEY("end_size", RANGE, end_size), NOT_NEGATIVE, .unit = "m", SETS(has_end_size), .needs = "lifetime",
     .excludes = {"width", "height", "growth"}, .fast = FAST_ALL,
     .help = "The size at death. Each particle gets its own from the range, and changes to it at a steady "
             "rate. Try `[0.5, 1]`."},
    {KEY("size_over_life", CURVE, size_over_life), NOT_NEGATIVE, .needs = "lifetime", .fast = FAST_ALL,
     .help =
         "Multiplies the size as a particle ages. Try `[[0, 0], [0.1, 1], [1, 0]]` to pop in and shrink away."},
    {KEY("width_over_life", CURVE, width_over_life), NOT_NEGATIVE, .needs = "lifetime", .fast = FAST_ALL,
     .help = "Multiplies only the width as a particle ages. Try `[[0, 1], [1, 0]]`."},
    {KEY("height_over_life", CURVE, height_over_life), NOT_NEGATIVE, .needs = "lifetime", .fast = FAST_ALL,
     .help = "Multiplies only the height as a particle ages. Try `[[0, 1], [1, 3]]`."},
    {KEY("depth_over_life", CURVE, depth_over_life), .fast = FAST_PRESPAWN, NOT_NEGATIVE, .needs = "lifetime",
     .help = "Multiplies only the depth as the particle ages."},
    {KEY("rotation", RANGE, rotation), ANY, .unit = "degrees", .fast = FAST_ALL,
     .help = "The angle of a particle at birth, anticlockwise in its own plane. Try `[0, 360]` so that no two "
             "look alike."},
    {KEY("spin", RANGE, spin), ANY, .unit = "degrees/s", .fast = FAST_ALL,
     .help = "How fast a particle rotates, anticlockwise. Try `[-45, 45]`."},
    {KEY("end_rotation", RANGE, end_rotation), ANY, .unit = "degrees", SETS(has_end_rotation),
     .needs = "lifetime", .excludes = {"spin"}, .fast = FAST_ALL,
     .help = "The angle at death. Each particle gets its own from the range, and rotates to it at a steady "
             "rate. Try `[-180, 180]`."},
    {KEY("orientation", OBJECT, orientation), .fast_throughout = FAST_PRESPAWN,
     .object = &mote_format_orientation, .help = "The particle's rotation in three dimensions."},
    {LIST_KEY("animations", animations, animation_count, mote_format_animation, MOTE_MAX_ANIMATIONS),
     .fast_throughout = FAST_PRESPAWN,
     .help = "Eased changes of position, rotation and scale as the particle ages."},
    {KEY("color", COLOR_RANGE, color), .fast = FAST_ALL,
     .help = "The colour and opacity at birth, which multiply the texture. "
             "Give two colours for a random one between them."},
    {POINTER_KEY("color_parameter", STRING, color_parameter), .fast = FAST_ALL,
     .help = "The `name` of a colour parameter, such as a team's. It replaces the red, green and blue of "
             "`color`, and multiplies the opacity."},
    {KEY("color_fade", VECTOR, color_fade), ANY, .unit = "1/s", .flags = KEY_LAST_OPTIONAL, .fast = FAST_ALL,
     .help = "Added to red, green, blue and alpha each second. The result is kept between 0 and 1, before "
             "`color_over_life` applies. Try `[0, 0, 0, -0.5]` to fade out in 2 seconds."},
    {KEY("end_color", COLOR_RANGE, end_color), SETS(has_end_color), .needs = "lifetime",
     .excludes = {"color_fade"}, .fast = FAST_ALL,
     .help =
         "The colour at death. Each particle gets its own from the range, and fades to it at a steady rate."},
    {KEY("palette", COLOR_CURVE, palette), .fast = FAST_SIMPLE | FAST_PRESPAWN,
     .help = "A gradient from which each particle picks one colour at random, to multiply `color`. Try a "
             "rainbow for confetti."},
    {KEY("color_over_life", COLOR_CURVE, color_over_life), .needs = "lifetime", .fast = FAST_ALL,
     .help = "A gradient that multiplies the colour and opacity as a particle ages. End it with a transparent "
             "colour to fade out."},
    {KEY("pivot", VECTOR, pivot), ANY, .fast = FAST_SWARM | FAST_PRESPAWN,
     .help = "The point of the picture or the mesh that sits at the particle's position, and about which it "
             "rotates. "
             "`[0.5, 0.5]` is the centre, and `[0.5, 0]` is the middle of the bottom edge."},
    {KEY("look", OBJECT, look), .fast_throughout = FAST_PRESPAWN, .object = &mote_format_look,
     .help = "How the particles are drawn: texture, blending, facing and shading."},
    {KEY("trail", OBJECT, trail), .object = &mote_format_trail,
     .help = "Draws a streak behind each particle, along its path."},
    {KEY("strip", OBJECT, strip), .fast_throughout = FAST_PRESPAWN, .object = &mote_format_strip,
     .help = "The settings of ribbons, sweeps and beams, and the tiling of trails."},
    {KEY("light", OBJECT, light), .fast_throughout = FAST_PRESPAWN, .object = &light_object,
     .help = "Makes each particle a light."},
    {KEY("value", RANGE, value), ANY, .fast = FAST_PRESPAWN,
     .help = "A number for each particle, which only the game's own shader or mesh reads."},
    {LIST_KEY("sub_emitters", sub_emitters, sub_emitter_count, mote_format_sub_emitter, MOTE_MAX_SUB_EMITTERS),
     .fast_throughout = FAST_PRESPAWN, .fast = FAST_SIMPLE, .obstacle = OBSTACLE_EVENTS,
     .help = "Makes other emitters emit where these particles are: at birth, along the way, on impact or at "
             "death."},
    {KEY("inherit", OBJECT, inherit), .object = &mote_format_inherit,
     .help = "For an emitter that a sub-emitter triggers: what its particles take from their parents."},
    {LIST_KEY("cues", cues, cue_count, mote_format_particle_cue, MOTE_MAX_CUES), .fast = FAST_SIMPLE,
     .obstacle = OBSTACLE_EVENTS, .help = "Named events that each particle sends to the game."},
    {LIST_KEY("bindings", bindings, binding_count, mote_format_binding, MOTE_MAX_BINDINGS), .fast = FAST_ALL,
     .help = "Lets the effect's `parameters` control this emitter's rate, size, speed, lifetime, forces or "
             "colour."},
    {KEY("report_collisions", BOOL, report_collisions), .fast = FAST_SIMPLE, .obstacle = OBSTACLE_EVENTS,
     .help = "Sends the game an event for each collision, as for damage or sound. The emitter then keeps full "
             "detail at any distance."},
    {KEY("report_deaths", BOOL, report_deaths), .fast = FAST_SIMPLE, .obstacle = OBSTACLE_EVENTS,
     .help = "Sends the game an event when each particle dies. The "
             "emitter then keeps full detail at any distance."},
};

DEFINE_START(init_emitter, mote_default_emitter_def());

static bool check_schedule(const mote_emitter_def *def, const mote_path *path, mote_error *error)
{
    const char *timed = def->loop                       ? "loop"
                        : def->rate_over_time.count     ? "rate_over_time"
                        : def->lifetime_over_time.count ? "lifetime_over_time"
                                                        : NULL;
    if (timed && def->duration < 0.001)
        return INVALID_KEY(path, "duration", "expected at least 0.001 with \"%s\", not %s", timed,
                           NUMBER_TEXT(def->duration));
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
    return INVALID_KEY(path, def->collision.world ? "collision.world" : "bounds.follow_camera",
                       "applies only where the emitter's \"space\" is \"world\"");
}

static bool check_spin(const mote_emitter_def *def, const mote_path *path, mote_error *error)
{
    const bool rolls = def->spin.min != 0 || def->spin.max != 0 || def->rotation.min != 0 ||
                       def->rotation.max != 0 || def->has_end_rotation;
    return !rolls || !emitter_slows_axis_spin(def) ||
           INVALID_KEY(path, "orientation.spin",
                       "particles that bounce or stick turn about only one axis, so leave out this or the "
                       "emitter's own rotation and spin");
}

static bool check_particle_look(const mote_emitter_def *def, const mote_path *path, mote_error *error)
{
    const mote_path look = {path, "look", 0};
    if (def->look.facing == MOTE_FACING_IMPOSTOR)
        return INVALID_KEY(&look, "facing", "\"impostor\" is only for billboards");
    return def->look.hand_over == 0 || INVALID_KEY(&look, "hand_over", "applies only to billboards");
}

static bool check_sweep(const mote_emitter_def *def, const mote_path *path, mote_error *error)
{
    const char *needed = def->shape.type != MOTE_SHAPE_LINE
                             ? "a \"shape\" of type \"line\", from one end of the blade to the other"
                         : def->lifetime.max == MOTE_FOREVER || def->lifetime.min != def->lifetime.max
                             ? "one \"lifetime\", which is how long it lasts"
                         : def->rate > 0 || def->rate_over_distance > 0 || def->burst_count
                             ? "no rate and no bursts, since it records its line in each update"
                         : def->space != MOTE_SPACE_WORLD || emitter_is_attached(def)
                             ? "to be in world space, and not attached to a parent"
                             : NULL;
    return def->look.facing != MOTE_FACING_SWEEP || !needed ||
           INVALID_KEY(path, "look.facing", "a sweep needs %s", needed);
}

static bool check_attachment(const mote_emitter_def *def, const mote_path *path, mote_error *error)
{
    const char *key = def->collision.world        ? "collision.world"
                      : def->bounds.follow_camera ? "bounds.follow_camera"
                      : def->target.radius > 0    ? "target.radius"
                      : def->shape.to_target      ? "shape.to_target"
                                                  : NULL;
    for (size_t i = 0; i < def->force_count; i++)
        if (def->forces[i].type == MOTE_FORCE_HOMING) key = "forces";
    return !key || !emitter_is_attached(def) ||
           INVALID_KEY(path, key,
                       "cannot reach the world or a target from a particle that is attached to its parent; "
                       "inherit at \"birth\" instead");
}

static bool check_animations(const mote_emitter_def *def, const mote_path *path, mote_error *error)
{
    const mote_path list = {path, "animations", 0};
    for (size_t i = 0; i < def->animation_count; i++) {
        const mote_path item = {&list, NULL, i};
        if (def->animations[i].duration == 0 && def->lifetime.max == MOTE_FOREVER)
            return INVALID_AT(&item, "needs a \"duration\", since the particles have no \"lifetime\"");
    }
    return true;
}

static bool check_emitter(const void *value, const mote_path *path, mote_error *error)
{
    return check_particle_look(value, path, error) && check_schedule(value, path, error) &&
           check_space(value, path, error) && check_sweep(value, path, error) &&
           check_spin(value, path, error) && check_attachment(value, path, error) &&
           check_animations(value, path, error) && mote_check_particle_limit(value, path, error);
}

const mote_object mote_format_emitter = {
    "emitter", "An emitter makes one kind of particle, and says how those move and look.", ROWS(emitter_rows),
    START(init_emitter), .check = check_emitter};
#undef OWNER
