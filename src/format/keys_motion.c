/* The keys of forces, colliders, collisions and bounds. */
#include "format/row_macros.h"

static const char *const forces[] = {"attractor", "radial", "tangential",  "vortex", "turbulence", "drift",
                                     "veer",      "homing", "directional", "drag",   NULL};

enum {
    ALL_BUT_TURBULENCE = THROUGH(MOTE_FORCE_DRAG) & ~(1u << MOTE_FORCE_TURBULENCE),
    FORCES_THAT_ADVECT = THROUGH(MOTE_FORCE_TANGENTIAL) | 1 << MOTE_FORCE_TURBULENCE,
    FORCES_WITH_AXIS = 1 << MOTE_FORCE_TANGENTIAL | 1 << MOTE_FORCE_VORTEX | 1 << MOTE_FORCE_DRIFT |
                       1 << MOTE_FORCE_VEER | 1 << MOTE_FORCE_DIRECTIONAL
};

#define OWNER mote_force
static const mote_row force_rows[] = {
    {KEY("type", ENUM, type), .names = forces, .flags = KEY_REQUIRED,
     FAST_VALUES(0, THROUGH(MOTE_FORCE_DRAG), 0),
     .help = "The kind of force. `attractor` pulls toward `position`, and `radial` pushes away from it. "
             "`tangential` pushes anticlockwise around the line through `position` along `axis`, and `vortex` "
             "carries particles around that line. `turbulence` stirs them without bunching them. `drift` "
             "carries them along `axis`, and `veer` makes them travel at an angle to their velocity, "
             "anticlockwise around `axis`; neither changes the velocity itself. `homing` steers toward the "
             "emitter's `target`, by `strength` degrees a second. `directional` pushes along `axis`, and "
             "`drag` slows particles."},
    {KEY("strength", FLOAT, strength), ANY, .flags = KEY_REQUIRED, .fast = FAST_SIMPLE,
     .help = "How strong the force is. For a `vortex`, in degrees a second: try 180. For a `drift`, in m/s. "
             "For a `veer`, in degrees. For a `drag`, in 1/s. For the others it is an acceleration in m/s^2, "
             "which for `turbulence` "
             "is the root mean square: try 3."},
    {KEY("variance", FLOAT, variance), NOT_NEGATIVE, .only = ALL_BUT_TURBULENCE, .fast = FAST_SIMPLE,
     .help = "Gives each particle its own strength, up to this much above or below `strength`. Try a quarter "
             "of the strength."},
    {KEY("over_life", CURVE, over_life), ANY, .only = ALL_BUT_TURBULENCE, .fast = FAST_SIMPLE,
     .help = "Multiplies the strength as a particle ages. Try `[[0, 0], [1, 1]]` to build up."},
    {KEY("position", VECTOR, position), ANY, .unit = "m", .fast = FAST_SIMPLE,
     .help = "The centre of the force, relative to the emitter."},
    {KEY("radius", FLOAT, radius), NOT_NEGATIVE, .unit = "m", .fast = FAST_SIMPLE,
     .help = "The reach of the force: it fades evenly to nothing at this distance from `position`, or from the "
             "line of a `tangential` force or a `vortex`. With 0 it never fades. Try 5."},
    {KEY("falloff", CURVE, falloff), BETWEEN(-1000, 1000),
     .only = THROUGH(MOTE_FORCE_DRAG) & ~(1u << MOTE_FORCE_HOMING), .needs = "radius", .fast = FAST_SIMPLE,
     .help = "Replaces the even fade: it multiplies the strength, from the centre at 0 to `radius` at 1, and "
             "holds its last value beyond. Try `[[1, 1], [1, 0]]` for a sharp edge."},
    {KEY("advects", BOOL, advects), .only = FORCES_THAT_ADVECT, .fast = FAST_SIMPLE,
     .help = "Makes `strength` a speed in m/s, at which the force carries particles as a current would, "
             "without changing their velocity."},
    {KEY("axis", VECTOR, axis), ANY, .only = FORCES_WITH_AXIS, .fast = FAST_SIMPLE,
     .help = "The direction of the force's axis, of any length. All zero means up."},
    {KEY("pull", FLOAT, pull), ANY, .unit = "m/s^2", ONLY(MOTE_FORCE_VORTEX), .fast = FAST_SIMPLE,
     .help = "Pulls particles in toward the vortex's axis. Negative values push them out. Try 2."},
    {KEY("size", FLOAT, size), UP_TO_LIMIT(0.001, MOTE_MAX_VALUE), .unit = "m", ONLY(MOTE_FORCE_TURBULENCE),
     .fast = FAST_SIMPLE,
     .help =
         "The size of the swirls: the distance from one to the next. Try 0.5 for a candle and 5 for a storm."},
    {KEY("change", FLOAT, change), NOT_NEGATIVE, .unit = "1/s", ONLY(MOTE_FORCE_TURBULENCE),
     .fast = FAST_SIMPLE,
     .help = "How many times a second the pattern of swirls changes. 0 freezes the pattern. Try 1."},
    {KEY("octaves", INT, octaves), UP_TO_LIMIT(1, MOTE_MAX_OCTAVES), ONLY(MOTE_FORCE_TURBULENCE),
     .fast = FAST_SIMPLE,
     .help =
         "Layers of detail. Each further one adds swirls that are half as large and half as strong. Try 2."},
};

DEFINE_START(init_force, mote_default_force(MOTE_FORCE_ATTRACTOR, 0));

const mote_object mote_format_force = {"force",
                                       "A force field, which pushes particles according to where they are.",
                                       ROWS(force_rows), START(init_force)};
#undef OWNER

#define OWNER mote_target
static const mote_row target_rows[] = {
    {POINTER_KEY("parameter", STRING, parameter), .fast = FAST_SIMPLE,
     .help = "The `name` of a point parameter, which the game sets."},
    {KEY("position", VECTOR, position), ANY, .unit = "m", .fast = FAST_SIMPLE,
     .help = "With no `parameter`: the point, relative to the emitter. Try `[0, 0, 5]`."},
    {KEY("radius", FLOAT, radius), NOT_NEGATIVE, .unit = "m", .fast = FAST_SIMPLE,
     .help = "A particle that comes this close has arrived, and dies there. With 0, particles pass through. "
             "Try 0.3."},
};
const mote_object mote_format_target = {
    "target",
    "A point that the emitter aims at: the end of its beams or its line, and what its particles home on.",
    ROWS(target_rows)};
#undef OWNER

static const char *const colliders[] = {"plane", "sphere", "box", "height_field", NULL};

enum { BOXED_COLLIDERS = 1 << MOTE_COLLIDER_BOX | 1 << MOTE_COLLIDER_HEIGHT_FIELD };

#define OWNER mote_collider
static const mote_row collider_rows[] = {
    {KEY("type", ENUM, type), .names = colliders, .flags = KEY_REQUIRED,
     FAST_VALUES(0, THROUGH(MOTE_COLLIDER_HEIGHT_FIELD), 0),
     .help = "The shape. A `plane` is endless, and solid behind its normal. A `height_field` is terrain, and "
             "solid below its surface."},
    {KEY("id", INT, id), BETWEEN(0, UINT32_MAX), .fast = FAST_SIMPLE,
     .help = "A number by which the game knows this collider in collision events."},
    {KEY("position", VECTOR, position), ANY, .unit = "m", .fast = FAST_SIMPLE,
     .help = "The centre of the collider, or any point on a plane, relative to the emitter."},
    {KEY("normal", VECTOR, normal), ANY, ONLY(MOTE_COLLIDER_PLANE), .fast = FAST_SIMPLE,
     .help = "The direction that the plane faces, of any length. All zero means up, which makes a floor."},
    {KEY("one_sided", BOOL, one_sided), ONLY(MOTE_COLLIDER_PLANE), .fast = FAST_SIMPLE,
     .help =
         "Stops only particles that cross the plane from the front. Those on it or behind it are left alone."},
    {KEY("radius", FLOAT, radius), NOT_NEGATIVE, .unit = "m", ONLY(MOTE_COLLIDER_SPHERE), .fast = FAST_SIMPLE,
     .help = "The radius of the sphere. Try 0.5."},
    {KEY("size", VECTOR, size), POSITIVE, .unit = "m", .only = BOXED_COLLIDERS, .fast = FAST_SIMPLE,
     .help = "The full size along X, Y and Z. For a height field, the vertical number multiplies the "
             "`heights`. Try `[2, 1, 2]`."},
    {KEY("rotation", VECTOR, rotation), ANY, .only = BOXED_COLLIDERS, .flags = KEY_NOT_ZERO,
     .fast = FAST_SIMPLE,
     .help = "Rotates the collider by the quaternion `[x, y, z, w]`, of any length but 0. `[0, 0.383, 0, "
             "0.924]` is 45 degrees about Y."},
    {KEY("columns", INT, columns), UP_TO_LIMIT(0, MOTE_MAX_HEIGHTS), ONLY(MOTE_COLLIDER_HEIGHT_FIELD),
     .flags = KEY_REQUIRED, .fast = FAST_SIMPLE,
     .help = "How many `heights` make one row of the grid. At least 2."},
    {ARRAY_KEY("heights", heights, height_count, 1, MOTE_MAX_HEIGHTS), ANY, ONLY(MOTE_COLLIDER_HEIGHT_FIELD),
     .flags = KEY_REQUIRED, .fast = FAST_SIMPLE,
     .help = "The grid of heights, as two or more whole rows. Each row runs along X, and the rows follow each "
             "other along the other horizontal axis."},
};

DEFINE_START(init_collider, mote_default_collider(MOTE_COLLIDER_PLANE));

bool mote_check_grid(size_t columns, size_t count, const mote_path *path, mote_error *error)
{
    if (columns < 2) return INVALID_KEY(path, "columns", "expected at least 2, not %zu", columns);
    return (count % columns == 0 && count / columns >= 2) ||
           INVALID_KEY(path, "heights", "expected 2 or more whole rows of %zu (columns), not %zu numbers",
                       columns, count);
}

static bool check_collider(const void *value, const mote_path *path, mote_error *error)
{
    const mote_collider *collider = value;
    const mote_quat turn = collider->rotation;
    if (fabsf(turn.x) + fabsf(turn.y) + fabsf(turn.z) + fabsf(turn.w) < (float)MIN_POSITIVE)
        return INVALID_KEY(path, "rotation", "expected a rotation, not a quaternion that is nearly zero");
    return collider->type != MOTE_COLLIDER_HEIGHT_FIELD ||
           mote_check_grid(collider->columns, collider->height_count, path, error);
}

const mote_object mote_format_collider = {
    "collider",
    "A solid shape that particles hit. It moves with the effect, and pushes particles that are in its way; a "
    "plane pushes only along its normal.",
    ROWS(collider_rows), START(init_collider), .check = check_collider};
#undef OWNER

static const char *const responses[] = {"none", "bounce", "stick", "die", NULL};

#define OWNER mote_collision
static const mote_row collision_rows[] = {
    {KEY("response", ENUM, response), .names = responses, FAST_VALUES(0, THROUGH(MOTE_RESPONSE_DIE), 0),
     .obstacle = OBSTACLE_COLLISION,
     .help = "What a particle does when it hits: `bounce` off, `stick` to the surface, or `die`. `none` turns "
             "collisions off."},
    {KEY("bounce", FLOAT, bounce), BETWEEN(0, 1), .fast = FAST_ALL,
     .help = "Bounciness: the share of its speed into the surface that a particle keeps. 0 does not bounce, "
             "and 1 loses nothing. Try 0.3."},
    {KEY("friction", FLOAT, friction), NOT_NEGATIVE, .fast = FAST_ALL,
     .help = "Slows particles that slide or spin on a surface, as Coulomb's coefficient of friction. 0 slides "
             "and spins for ever, and 1 stops quickly. Try 0.5."},
    {KEY("dampen", FLOAT, dampen), BETWEEN(0, 1), .fast = FAST_ALL,
     .help = "The share of its speed along the surface that a particle loses at each bounce, before friction. "
             "Try 0.2."},
    {KEY("radius", FLOAT, radius), NOT_NEGATIVE, .unit = "m", .fast = FAST_ALL,
     .help = "The particle's radius for collisions: how far its centre stays from colliders. The game's ray "
             "casts ignore it. Try half the particle's size."},
    {KEY("world", BOOL, world), .fast = FAST_ALL,
     .help = "Also collides with the game's level: the colliders that the game "
             "sets, and what its ray casts hit. Not in `local` space."},
    {LIST_KEY("colliders", colliders, collider_count, mote_format_collider, MOTE_MAX_COLLIDERS),
     .fast = FAST_SIMPLE,
     .help = "Shapes to collide with that belong to this emitter, such as a ground plane. They are placed "
             "relative to the emitter."},
};

static void init_collision(void *value)
{
    mote_collision *collision = value;
    *collision = mote_default_emitter_def().collision;
    collision->response = MOTE_RESPONSE_BOUNCE;
}

const mote_object mote_format_collision = {"collision",
                                           "How particles hit surfaces. The whole path of each step is tested, "
                                           "so a fast particle cannot pass through a wall.",
                                           ROWS(collision_rows), .init = init_collision};
#undef OWNER

static const char *const outsides[] = {"ignore", "respawn", "kill", "wrap", NULL};

enum { RESPAWNS = 1 << MOTE_OUTSIDE_RESPAWN, KILLS = 1 << MOTE_OUTSIDE_KILL, WRAPS = 1 << MOTE_OUTSIDE_WRAP };

#define OWNER mote_bounds
static const mote_row bounds_rows[] = {
    {KEY("min", VECTOR, min), ANY, .unit = "m", .flags = KEY_REQUIRED, .fast = FAST_ALL,
     .help = "The corner of the box with the lowest X, Y and Z. Try `[-10, 0, -10]`."},
    {KEY("max", VECTOR, max), ANY, .unit = "m", .flags = KEY_REQUIRED, .not_below = "min", .fast = FAST_ALL,
     .help = "The corner of the box with the highest X, Y and Z. Try `[10, 10, 10]`."},
    {KEY("outside", ENUM, outside), .names = outsides, .flags = KEY_REQUIRED,
     FAST_VALUES(KILLS | WRAPS, KILLS | RESPAWNS, WRAPS), .obstacle = OBSTACLE_RESPAWN,
     .help = "What happens to a particle that leaves the box. `kill` ends it. `wrap` brings it in on the "
             "opposite side. `respawn` starts it again at that instant, with new random values and the same "
             "id. `ignore` turns the bounds off."},
    {KEY("follow_camera", BOOL, follow_camera), .fast = FAST_SWARM,
     .help = "For rain and snow: the box moves with the camera, not with the effect, so the player never "
             "outruns the weather. Only with `wrap`, and not in `local` space."},
    {KEY("indoors", BOOL, indoors), .fast = FAST_ALL,
     .help = "With `follow_camera`: lets particles appear under roofs, as dust should. Otherwise, falling "
             "particles that have `collision.world` are kept from under any part of the level up to 1000 m "
             "above them."},
};

static bool check_bounds(const void *value, const mote_path *path, mote_error *error)
{
    const mote_bounds *bounds = value;
    if (bounds->indoors && !bounds->follow_camera)
        return INVALID_KEY(path, "indoors", "applies only with \"follow_camera\"");
    return !bounds->follow_camera || bounds->outside == MOTE_OUTSIDE_WRAP ||
           INVALID_KEY(path, "follow_camera", "applies only where \"outside\" is \"wrap\"");
}

const mote_object mote_format_bounds = {
    "bounds",
    "A box, relative to the emitter, that keeps particles in. A point on a face counts as inside. A particle "
    "that is born outside dies, unless it wraps.",
    ROWS(bounds_rows), .check = check_bounds};
#undef OWNER
