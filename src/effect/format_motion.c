/* The keys of what pushes particles and what stops them. */
#include "effect/format_rows.h"

static const char *const forces[] = {"attractor",  "radial", "tangential", "vortex",
                                     "turbulence", "drift",  "veer",       NULL};

enum {
    ALL_BUT_TURBULENCE = 0x7f & ~(1 << MOTE_FORCE_TURBULENCE),
    FORCES_WITH_AXIS =
        1 << MOTE_FORCE_TANGENTIAL | 1 << MOTE_FORCE_VORTEX | 1 << MOTE_FORCE_DRIFT | 1 << MOTE_FORCE_VEER
};

#define OWNER mote_force
static const mote_field force_fields[] = {
    {KEY("type", ENUM, type), .names = forces, .flags = FIELD_REQUIRED,
     .help = "`attractor` accelerates toward `position`, `radial` away from it, and `tangential` anticlockwise "
             "around the line "
             "through it along `axis`. `vortex` carries particles around that line. `turbulence` stirs them "
             "without bunching. `drift` carries them along `axis`, and `veer` makes them travel at an angle to "
             "their velocity, anticlockwise around `axis`; neither changes the velocity itself."},
    {KEY("strength", FLOAT, strength), ANY, .flags = FIELD_REQUIRED,
     .help = "In m/s^2, which for turbulence is the root mean square. For a vortex, in degrees a second; for a "
             "drift, in m/s; for a veer, in degrees."},
    {KEY("variance", FLOAT, variance), NOT_NEGATIVE, .only = ALL_BUT_TURBULENCE,
     .help = "Each particle has a strength of its own, up to this much more or less."},
    {KEY("over_life", CURVE, over_life), ANY, .only = ALL_BUT_TURBULENCE, .help = "Multiplies the strength."},
    {KEY("position", VECTOR, position), ANY, .unit = "m", .help = "Its centre, in the emitter's space."},
    {KEY("radius", FLOAT, radius), NOT_NEGATIVE, .unit = "m",
     .help = "It fades linearly to nothing this far from `position`, or from the line. With 0 it never fades."},
    {KEY("axis", VECTOR, axis), ANY, .only = FORCES_WITH_AXIS,
     .help = "Of any length. Zero is the effect's up."},
    {KEY("pull", FLOAT, pull), ANY, .unit = "m/s^2", ONLY(MOTE_FORCE_VORTEX), .help = "Toward the line."},
    {KEY("size", FLOAT, size), UP_TO_LIMIT(0.001, MOTE_MAX_VALUE), .unit = "m", ONLY(MOTE_FORCE_TURBULENCE),
     .help = "From one swirl to the next."},
    {KEY("change", FLOAT, change), NOT_NEGATIVE, .unit = "1/s", ONLY(MOTE_FORCE_TURBULENCE),
     .help = "How often the swirls turn over."},
    {KEY("octaves", INT, octaves), UP_TO_LIMIT(1, MOTE_MAX_OCTAVES), ONLY(MOTE_FORCE_TURBULENCE),
     .help = "Each further one adds swirls half as large and half as strong."},
};

DEFINE_START(init_force, mote_default_force(MOTE_FORCE_ATTRACTOR, 0));

const mote_object mote_format_force = {"force", "A push that depends on where a particle is.",
                                       FIELDS(force_fields), START(init_force)};
#undef OWNER

static const char *const colliders[] = {"plane", "sphere", "box", "height_field", NULL};

enum { BOXED_COLLIDERS = 1 << MOTE_COLLIDER_BOX | 1 << MOTE_COLLIDER_HEIGHT_FIELD };

#define OWNER mote_collider
static const mote_field collider_fields[] = {
    {KEY("type", ENUM, type), .names = colliders, .flags = FIELD_REQUIRED,
     .help = "A plane is solid behind its normal, and a height field below its surface."},
    {KEY("id", INT, id), BETWEEN(0, UINT32_MAX), .help = "Names the collider to the game, in events."},
    {KEY("position", VECTOR, position), ANY, .unit = "m",
     .help = "A point of a plane, or the centre of the others."},
    {KEY("normal", VECTOR, normal), ANY, ONLY(MOTE_COLLIDER_PLANE),
     .help = "Of any length. Zero is the effect's up."},
    {KEY("radius", FLOAT, radius), NOT_NEGATIVE, .unit = "m", ONLY(MOTE_COLLIDER_SPHERE),
     .help = "Around `position`."},
    {KEY("size", VECTOR, size), POSITIVE, .unit = "m", .only = BOXED_COLLIDERS,
     .help = "The whole extent. For a height field, the part along up multiplies the heights."},
    {KEY("rotation", VECTOR, rotation), ANY, .only = BOXED_COLLIDERS, .flags = FIELD_NOT_ZERO,
     .help = "A quaternion, `[x, y, z, w]`, of any length but 0."},
    {KEY("columns", INT, columns), UP_TO_LIMIT(0, MOTE_MAX_HEIGHTS), ONLY(MOTE_COLLIDER_HEIGHT_FIELD),
     .flags = FIELD_REQUIRED, .help = "The number of heights in a row: at least 2."},
    {ARRAY_KEY("heights", heights, height_count, 1, MOTE_MAX_HEIGHTS), ANY, ONLY(MOTE_COLLIDER_HEIGHT_FIELD),
     .flags = FIELD_REQUIRED,
     .help =
         "Two or more whole rows. Each runs along X, and they follow each other along the other level axis."},
};

DEFINE_START(init_collider, mote_default_collider(MOTE_COLLIDER_PLANE));

bool mote_check_grid(size_t columns, size_t count, const mote_path *path, mote_error *error)
{
    const mote_path at = {path, columns < 2 ? "columns" : "heights", 0};
    if (columns < 2) return FAIL_AT(error, MOTE_ERROR_INVALID, &at, "expected at least 2, not %zu", columns);
    return (count % columns == 0 && count / columns >= 2) ||
           FAIL_AT(error, MOTE_ERROR_INVALID, &at,
                   "expected 2 or more whole rows of %zu (columns), not %zu numbers", columns, count);
}

static bool check_collider(const void *value, const mote_path *path, mote_error *error)
{
    const mote_collider *collider = value;
    const mote_quat turn = collider->rotation;
    const mote_path at = {path, "rotation", 0};
    if (fabsf(turn.x) + fabsf(turn.y) + fabsf(turn.z) + fabsf(turn.w) < (float)LEAST_POSITIVE)
        return FAIL_AT(error, MOTE_ERROR_INVALID, &at,
                       "expected a rotation, not a quaternion that is nearly zero");
    return collider->type != MOTE_COLLIDER_HEIGHT_FIELD ||
           mote_check_grid(collider->columns, collider->height_count, path, error);
}

const mote_object mote_format_collider = {"collider", "A solid that particles hit.", FIELDS(collider_fields),
                                          START(init_collider), .check = check_collider};
#undef OWNER

static const char *const responses[] = {"none", "bounce", "stick", "die", NULL};

#define OWNER mote_collision
static const mote_field collision_fields[] = {
    {KEY("response", ENUM, response), .names = responses,
     .help = "What a particle does when it hits. `none` turns collisions off."},
    {KEY("bounce", FLOAT, bounce), BETWEEN(0, 1),
     .help = "The share of its speed into the surface that it keeps."},
    {KEY("friction", FLOAT, friction), NOT_NEGATIVE,
     .help = "Coulomb's coefficient: 0 slides for ever, and 1 stops quickly."},
    {KEY("radius", FLOAT, radius), NOT_NEGATIVE, .unit = "m",
     .help = "How far it keeps from colliders. The game's rays ignore this."},
    {KEY("world", BOOL, world),
     .help = "It also hits the world's colliders and what the game's rays find. Not in local space."},
    {LIST_KEY("colliders", colliders, collider_count, mote_format_collider, MOTE_MAX_COLLIDERS),
     .help = "In the emitter's space."},
};

static void init_collision(void *value)
{
    mote_collision *collision = value;
    *collision = mote_default_emitter_def().collision;
    collision->response = MOTE_RESPONSE_BOUNCE;
}

const mote_object mote_format_collision = {
    "collision", "The whole of each step's path is tested, so no speed takes a particle through a wall.",
    FIELDS(collision_fields), .init = init_collision};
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
    {KEY("follow_camera", BOOL, follow_camera), .help = "For weather: the box goes with the camera, not the "
                                                        "instance. Only with `wrap`, and not in local space."},
};

static bool check_bounds(const void *value, const mote_path *path, mote_error *error)
{
    const mote_bounds *bounds = value;
    const mote_path at = {path, "follow_camera", 0};
    return !bounds->follow_camera || bounds->outside == MOTE_OUTSIDE_WRAP ||
           FAIL_AT(error, MOTE_ERROR_INVALID, &at, "applies only where \"outside\" is \"wrap\"");
}

const mote_object mote_format_bounds = {
    "bounds",
    "A box in the emitter's space, whose faces are inside. A particle born outside dies, unless it wraps.",
    FIELDS(bounds_fields), .check = check_bounds};
#undef OWNER
