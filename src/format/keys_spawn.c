/* The keys of bursts, spawn shapes and initial velocities. */
#include "base/maths.h"
#include "format/row_macros.h"

#define OWNER mote_burst
static const mote_row burst_rows[] = {
    {KEY("time", DOUBLE, time), SECONDS, .fast = FAST_ALL,
     .help = "When the burst happens, counted from the start of each loop. A burst at or after the emitter's "
             "`duration` never happens."},
    {KEY("count", INT, count), UP_TO_LIMIT(0, MOTE_MAX_PARTICLES), .flags = KEY_REQUIRED, .fast = FAST_ALL,
     .help = "How many particles the burst makes. Try 50."},
    {KEY("repeats", INT, repeats), UP_TO_LIMIT(0, MOTE_MAX_BURSTS - 1), .fast = FAST_ALL,
     .help = "How many more times the burst happens after the first, `interval` apart. Try 2, for three bursts "
             "in all."},
    {KEY("interval", DOUBLE, interval), SECONDS, .fast = FAST_ALL,
     .help = "The time between repeats. It must be above 0 if there are `repeats`. Try 0.1."},
};

static bool check_burst(const void *value, const mote_path *path, mote_error *error)
{
    const mote_burst *burst = value;
    const mote_path at = {path, "repeats", 0};
    if (burst->repeats > 0 && burst->interval == 0) return INVALID_AT(&at, "needs an \"interval\" above 0");
    double last = burst->time + burst->repeats * burst->interval;
    return last <= MOTE_MAX_SECONDS ||
           FAIL_AT(error, MOTE_ERROR_LIMIT, &at, "the last would be at %.0f s, and the limit is %d", ceil(last),
                   MOTE_MAX_SECONDS);
}

const mote_object mote_format_burst = {"burst", "Many particles born at one instant.", ROWS(burst_rows),
                                       .check = check_burst};
#undef OWNER

static const char *const shapes[] = {"point", "box",  "sphere", "hemisphere", "disc",   "ring",
                                     "cone",  "line", "mesh",   "polar",      "points", NULL};

enum {
    SHAPES_WITH_AXIS =
        1 << MOTE_SHAPE_HEMISPHERE | 1 << MOTE_SHAPE_DISC | 1 << MOTE_SHAPE_RING | 1 << MOTE_SHAPE_CONE,
    FLAT_SHAPES = 1 << MOTE_SHAPE_DISC | 1 << MOTE_SHAPE_RING,
    ROUND_SHAPES = 1 << MOTE_SHAPE_SPHERE | SHAPES_WITH_AXIS,
    SHAPES_WITH_ANGLES = 1 << MOTE_SHAPE_POLAR | 1 << MOTE_SHAPE_POINTS,
    SHAPES_WITH_STEPS = FLAT_SHAPES | 1 << MOTE_SHAPE_CONE | 1 << MOTE_SHAPE_LINE | SHAPES_WITH_ANGLES,
    NOT_FOR_SWARMS = FAST_SIMPLE | FAST_PRESPAWN
};

#define OWNER mote_shape
static const mote_row shape_rows[] = {
    {KEY("type", ENUM, type), .names = shapes,
     FAST_VALUES(THROUGH(MOTE_SHAPE_LINE), THROUGH(MOTE_SHAPE_POINTS), THROUGH(MOTE_SHAPE_POINTS)),
     .help = "The kind of shape. A `cone` has its tip at the emitter, a `ring` is a disc with a hole, and a "
             "`mesh` emits from its surface. A `polar` shape is given by angles and a distance, and `points` "
             "by a list."},
    {KEY("min", VECTOR, min), ANY, .unit = "m", ONLY(MOTE_SHAPE_BOX), .flags = KEY_REQUIRED, .fast = FAST_ALL,
     .help = "The corner of the box with the lowest X, Y and Z. Try `[-1, 0, -1]`."},
    {KEY("max", VECTOR, max), ANY, .unit = "m", ONLY(MOTE_SHAPE_BOX), .flags = KEY_REQUIRED, .not_below = "min",
     .fast = FAST_ALL, .help = "The corner of the box with the highest X, Y and Z. Try `[1, 2, 1]`."},
    {KEY("inner_radius", FLOAT, inner_radius), NOT_NEGATIVE, .unit = "m", ONLY(MOTE_SHAPE_RING),
     .fast = FAST_ALL, .help = "The radius of the hole in the ring. At most `radius`. Try 0.8."},
    {KEY("radius", FLOAT, radius), NOT_NEGATIVE, .unit = "m", .only = ROUND_SHAPES, .not_below = "inner_radius",
     .fast = FAST_ALL,
     .help = "The radius of the shape, around the emitter's position. For a cone, the radius of its base. Try "
             "0.3."},
    {KEY("length", FLOAT, length), NOT_NEGATIVE, .unit = "m", ONLY(MOTE_SHAPE_CONE), .fast = FAST_ALL,
     .help = "The length of the cone, from its tip to its base. Try 2."},
    {KEY("axis", VECTOR, axis), ANY, .only = SHAPES_WITH_AXIS | 1 << MOTE_SHAPE_POLAR, .fast = FAST_ALL,
     .help = "The direction that the shape faces or points in, of any length. All zero means up. Try `[0, 0, "
             "1]` to stand a ring on its edge."},
    {KEY("surface", BOOL, surface), .only = 1 << MOTE_SHAPE_BOX | ROUND_SHAPES, .fast = FAST_ALL,
     .help = "Emits only from the outside of the shape: a box's faces, the curved skin of a sphere, a "
             "hemisphere or a cone, or the rim of a disc or a ring."},
    {KEY("thickness", FLOAT, thickness), NOT_NEGATIVE, .unit = "m", .only = FLAT_SHAPES, .fast = FAST_ALL,
     .help = "The height of the shape along `axis`, half on each side. It turns a disc into a cylinder, and a "
             "ring into a tube. Try 1."},
    {KEY("arc", VECTOR, arc), ANY, .unit = "degrees", .only = FLAT_SHAPES | 1 << MOTE_SHAPE_CONE,
     .flags = KEY_ORDERED, .fast = FAST_ALL,
     .help = "Emits only from the slice between two angles. They run anticlockwise around `axis`, from +X, or "
             "from +Y if the axis is X. With both at 0, the whole circle. Try `[0, 180]`."},
    {KEY("scale", VECTOR, scale), ANY, .only = ROUND_SHAPES, .fast = FAST_ALL,
     .help =
         "Stretches the shape along X, Y and Z. All zero means no stretching. Try `[2, 1, 1]` for an oval."},
    {KEY("rotation", VECTOR, rotation), ANY, .only = 1 << MOTE_SHAPE_BOX | ROUND_SHAPES, .fast = FAST_ALL,
     .help = "Rotates the shape, after `scale`, by the quaternion `[x, y, z, w]`. All zero means no rotation. "
             "`[0, 0.383, 0, 0.924]` is 45 degrees about Y."},
    {KEY("from", VECTOR, from), ANY, .unit = "m", ONLY(MOTE_SHAPE_LINE), .flags = KEY_REQUIRED,
     .fast = FAST_ALL, .help = "One end of the line. Try `[-1, 0, 0]`."},
    {KEY("to", VECTOR, to), ANY, .unit = "m", ONLY(MOTE_SHAPE_LINE), .flags = KEY_REQUIRED, .fast = FAST_ALL,
     .help = "The other end of the line. Try `[1, 0, 0]`."},
    {ARRAY_KEY("vertices", vertices, vertex_count, 3, MOTE_MAX_MESH_SIZE), ANY, .unit = "m",
     .only = 1 << MOTE_SHAPE_MESH | 1 << MOTE_SHAPE_POINTS, .flags = KEY_REQUIRED, .fast = FAST_ALL,
     .help = "The positions of the mesh's vertices, or of the points."},
    {ARRAY_KEY("triangles", triangles, triangle_count, 3, MOTE_MAX_MESH_SIZE),
     BETWEEN(0, MOTE_MAX_MESH_SIZE - 1), ONLY(MOTE_SHAPE_MESH), .flags = KEY_REQUIRED | KEY_INDICES,
     .fast = NOT_FOR_SWARMS, .obstacle = OBSTACLE_MESH,
     .help = "The mesh's triangles. Each is three indices into `vertices`, counted from 0, in anticlockwise "
             "order as seen from outside. Particles are spread evenly over their area."},
    {KEY("steps", INT, steps), UP_TO_LIMIT(0, MOTE_MAX_PARTICLES), .only = SHAPES_WITH_STEPS,
     .fast = NOT_FOR_SWARMS,
     .help = "Births go in order through this many evenly spaced places, around the circle or along the line, "
             "or through this many of the points, "
             "and then start again. With 0 they are random. Try 8 with a burst of 8."},
    {KEY("random_steps", BOOL, random_steps), .only = SHAPES_WITH_STEPS, .fast = NOT_FOR_SWARMS,
     .help = "Each birth takes one of the `steps` at random, and not the next."},
    {KEY("to_target", BOOL, to_target), ONLY(MOTE_SHAPE_LINE), .fast = FAST_SIMPLE,
     .help = "Ends the line at the emitter's `target`, in place of `to`, which may then be any point."},
    {KEY("distance", RANGE, distance), ANY, .unit = "m", ONLY(MOTE_SHAPE_POLAR), .fast = NOT_FOR_SWARMS,
     .help = "How far along `axis` each birth is, before the angles rotate it. Try `[0.5, 1]`."},
    {KEY("from_angles", VECTOR, from_angles), BETWEEN(-1e6, 1e6), .unit = "degrees", ONLY(MOTE_SHAPE_POLAR),
     .fast = NOT_FOR_SWARMS,
     .help = "Each birth is rotated about X, Y and Z by random angles between these and `to_angles`, in the "
             "order Z, X, Y. With `steps`, these are the first step's."},
    {KEY("to_angles", VECTOR, to_angles), BETWEEN(-1e6, 1e6), .unit = "degrees", ONLY(MOTE_SHAPE_POLAR),
     .fast = NOT_FOR_SWARMS,
     .help = "The other end of the angles, or the last step's. Try `[30, 360, 0]` for a cap around up."},
    {KEY("angles_variance", VECTOR, angles_variance), BETWEEN(0, 1e6), .unit = "degrees",
     ONLY(MOTE_SHAPE_POLAR), .fast = NOT_FOR_SWARMS,
     .help = "Each birth's angles are up to this much more or less, which loosens the `steps`."},
    {ARRAY_KEY("vertex_angles", vertex_angles, vertex_angle_count, 3, MOTE_MAX_MESH_SIZE), BETWEEN(-1e6, 1e6),
     .unit = "degrees", ONLY(MOTE_SHAPE_POINTS), .fast = NOT_FOR_SWARMS,
     .help = "The rotation about X, Y and Z at each point, for `rotates_velocity` and for a particle that is "
             "aligned to "
             "the shape. A shorter list repeats."},
    {KEY("rotates_velocity", BOOL, rotates_velocity), .only = SHAPES_WITH_ANGLES, .fast = NOT_FOR_SWARMS,
     .help = "Each birth's angles also rotate its `offset` and its `velocity`, so that a velocity along "
             "`axis` points outward."},
    {KEY("offset", VECTOR, offset), ANY, .unit = "m", .fast = NOT_FOR_SWARMS,
     .help = "Added to each birth's position."},
    {KEY("offset_variance", VECTOR, offset_variance), NOT_NEGATIVE, .unit = "m", .fast = NOT_FOR_SWARMS,
     .help =
         "Each birth's offset is up to this much more or less, which blurs the shape. Try `[0.1, 0.1, 0.1]`."},
};

/* Slivers whose area a float would lose do not count. */
static bool has_area(mote_vec3 a, mote_vec3 b, mote_vec3 c)
{
    const float least = 1e-12f;
    mote_vec3 normal = vec_cross(vec_sub(b, a), vec_sub(c, a));
    return fabsf(normal.x) > least || fabsf(normal.y) > least || fabsf(normal.z) > least;
}

static bool check_shape(const void *value, const mote_path *path, mote_error *error)
{
    const mote_shape *shape = value;
    const mote_path list = {path, "triangles", 0};
    if (shape->type == MOTE_SHAPE_POINTS && shape->vertex_count == 0)
        return INVALID_KEY(path, "vertices", "expected at least one point");
    bool area = false;
    for (size_t i = 0; i < shape->triangle_count; i++) {
        const mote_triangle triangle = shape->triangles[i];
        const uint32_t corners[] = {triangle.a, triangle.b, triangle.c};
        for (size_t j = 0; j < COUNT_OF(corners); j++) {
            if (corners[j] < shape->vertex_count) continue;
            const mote_path item = {&list, NULL, i}, at = {&item, NULL, j};
            return INVALID_AT(&at,
                              "expected an index below %zu, the number of vertices, not %zu; they count from 0",
                              shape->vertex_count, (size_t)corners[j]);
        }
        area = area ||
               has_area(shape->vertices[triangle.a], shape->vertices[triangle.b], shape->vertices[triangle.c]);
    }
    return area || shape->type != MOTE_SHAPE_MESH ||
           INVALID_AT(&list, "the mesh has no area; expected a triangle whose corners are not in line");
}

const mote_object mote_format_shape = {
    "shape", "The region in which particles are born. They are spread evenly through it.", ROWS(shape_rows),
    .check = check_shape};
#undef OWNER

#define OWNER mote_velocity
static const mote_row velocity_rows[] = {
    {KEY("min", VECTOR, min), ANY, .unit = "m/s", .needs = "max", .excludes = {"direction", "spread", "speed"},
     .fast = FAST_ALL,
     .help = "The lowest velocity along X, Y and Z. Each particle gets a random value between `min` and `max` "
             "on each axis. Try `[-1, 2, -1]`."},
    {KEY("max", VECTOR, max), ANY, .unit = "m/s", .needs = "min", .excludes = {"direction", "spread", "speed"},
     .not_below = "min", .fast = FAST_ALL, .help = "The highest velocity along X, Y and Z. Try `[1, 4, 1]`."},
    {KEY("direction", VECTOR, direction), ANY, .flags = KEY_NOT_ZERO, .fast = FAST_ALL,
     .help =
         "The direction in which particles are launched, which is the middle of the cone. Any length but 0."},
    {KEY("spread", FLOAT, spread), BETWEEN(0, 180), .unit = "degrees", .fast = FAST_ALL,
     .help = "How far particles may stray from `direction`: half the cone's angle. 0 is a straight line, and "
             "180 is every direction. Try 20."},
    {KEY("normal", VECTOR, normal), ANY, .fast = FAST_ALL,
     .help = "Flattens the cone into a fan, in the plane at right angles to this vector: `direction` is "
             "rotated about it by up to `spread` either way. Try `[0, 0, 1]` for a 2D effect."},
    {KEY("speed", RANGE, speed), ANY, .unit = "m/s", .fast = FAST_ALL,
     .help = "The launch speed, along each particle's direction in the cone. Try `[2, 4]`."},
    {KEY("radial", RANGE, radial), ANY, .unit = "m/s", .fast = FAST_ALL,
     .help = "Extra speed outward from the emitter's position, or from a mesh's face. From a `point` shape, "
             "the direction is random. Negative values move inward. Try `[3, 6]` for an explosion."},
    {KEY("inherit", FLOAT, inherit), ANY, .fast = FAST_ALL,
     .help = "The share of the effect's own velocity that new particles take with them, or of the parent "
             "particle's for a sub-emitter. 0 is none and 1 is all. Try 0.5."},
    {KEY("world", VECTOR, world), ANY, .unit = "m/s", .fast = NOT_FOR_SWARMS,
     .help = "Extra velocity along the world's axes, or the effect's in local space. No shape or parent "
             "rotates it. "
             "Try `[0, 2, 0]` to toss everything upward."},
    {KEY("acceleration", VECTOR, acceleration), ANY, .unit = "m/s^2", .fast = NOT_FOR_SWARMS,
     .help = "Each particle's own acceleration, like a thrust. It is turned and scaled as the velocity is at "
             "birth, and adds to the emitter's `acceleration`."},
    {KEY("acceleration_variance", VECTOR, acceleration_variance), NOT_NEGATIVE, .unit = "m/s^2",
     .fast = NOT_FOR_SWARMS,
     .help = "Each particle's own acceleration is up to this much more or less. Try `[1, 0, 1]`."},
};
const mote_object mote_format_velocity = {
    "velocity",
    "How fast, and which way, a particle moves at birth. Give either a cone (`direction`, `spread` and "
    "`speed`) or a range for each axis (`min` and `max`). `radial` and `inherit` add to either.",
    ROWS(velocity_rows)};
#undef OWNER
