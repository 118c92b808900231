/* The keys that say when and where particles are born, and how fast. */
#include "base/maths.h"
#include "effect/format_rows.h"

#define OWNER mote_burst
static const mote_field burst_fields[] = {
    {KEY("time", DOUBLE, time), SECONDS,
     .help = "From the start of each loop. A burst at or after `duration` never happens."},
    {KEY("count", INT, count), UP_TO_LIMIT(0, MOTE_MAX_PARTICLES), .flags = FIELD_REQUIRED,
     .help = "How many are born."},
    {KEY("repeats", INT, repeats), UP_TO_LIMIT(0, MOTE_MAX_BURSTS - 1),
     .help = "Further times that it happens."},
    {KEY("interval", DOUBLE, interval), SECONDS,
     .help = "From one time to the next. With `repeats`, it must be above 0."},
};

static bool check_burst(const void *value, const mote_path *path, mote_error *error)
{
    const mote_burst *burst = value;
    const mote_path at = {path, "repeats", 0};
    if (burst->repeats > 0 && burst->interval == 0)
        return FAIL_AT(error, MOTE_ERROR_INVALID, &at, "needs an \"interval\" above 0");
    double last = burst->time + burst->repeats * burst->interval;
    return last <= MOTE_MAX_SECONDS ||
           FAIL_AT(error, MOTE_ERROR_LIMIT, &at, "the last would be at %.0f s, and the limit is %d", ceil(last),
                   MOTE_MAX_SECONDS);
}

const mote_object mote_format_burst = {"burst", "Many births at one instant.", FIELDS(burst_fields),
                                       .check = check_burst};
#undef OWNER

static const char *const shapes[] = {"point", "box",  "sphere", "hemisphere", "disc",
                                     "ring",  "cone", "line",   "mesh",       NULL};

enum {
    SHAPES_WITH_AXIS =
        1 << MOTE_SHAPE_HEMISPHERE | 1 << MOTE_SHAPE_DISC | 1 << MOTE_SHAPE_RING | 1 << MOTE_SHAPE_CONE,
    FLAT_SHAPES = 1 << MOTE_SHAPE_DISC | 1 << MOTE_SHAPE_RING,
    ROUND_SHAPES = 1 << MOTE_SHAPE_SPHERE | SHAPES_WITH_AXIS
};

#define OWNER mote_shape
static const mote_field shape_fields[] = {
    {KEY("type", ENUM, type), .names = shapes, .help = "The kind of shape. A cone has its tip at the emitter."},
    {KEY("min", VECTOR, min), ANY, .unit = "m", ONLY(MOTE_SHAPE_BOX), .flags = FIELD_REQUIRED,
     .help = "The lowest corner."},
    {KEY("max", VECTOR, max), ANY, .unit = "m", ONLY(MOTE_SHAPE_BOX), .flags = FIELD_REQUIRED,
     .not_below = "min", .help = "The highest corner."},
    {KEY("inner_radius", FLOAT, inner_radius), NOT_NEGATIVE, .unit = "m", ONLY(MOTE_SHAPE_RING),
     .help = "Of the hole. At most `radius`."},
    {KEY("radius", FLOAT, radius), NOT_NEGATIVE, .unit = "m", .only = ROUND_SHAPES, .not_below = "inner_radius",
     .help = "Around the emitter's position, or of a cone's base."},
    {KEY("length", FLOAT, length), NOT_NEGATIVE, .unit = "m", ONLY(MOTE_SHAPE_CONE),
     .help = "From the tip to the base."},
    {KEY("axis", VECTOR, axis), ANY, .only = SHAPES_WITH_AXIS,
     .help = "The way that it faces, of any length. Zero is the effect's up."},
    {KEY("surface", BOOL, surface), .only = 1 << MOTE_SHAPE_BOX | ROUND_SHAPES,
     .help = "Births are on a box's faces, a curved skin, or a flat shape's rim, and not inside."},
    {KEY("thickness", FLOAT, thickness), NOT_NEGATIVE, .unit = "m", .only = FLAT_SHAPES,
     .help = "Along `axis`, half on each side. It makes a cylinder or a tube."},
    {KEY("arc", VECTOR, arc), ANY, .unit = "degrees", .only = FLAT_SHAPES | 1 << MOTE_SHAPE_CONE,
     .flags = FIELD_ORDERED,
     .help = "The part between two angles, anticlockwise around `axis` from +X, or from +Y where the axis is "
             "X. With both zero, all of it."},
    {KEY("scale", VECTOR, scale), ANY, .only = ROUND_SHAPES,
     .help = "Stretches it along X, Y and Z, as into an ellipsoid. With all zero, it stays as it is."},
    {KEY("rotation", VECTOR, rotation), ANY, .only = 1 << MOTE_SHAPE_BOX | ROUND_SHAPES,
     .help = "A quaternion, `[x, y, z, w]`, that turns it after `scale`. With all zero, it is not turned."},
    {KEY("from", VECTOR, from), ANY, .unit = "m", ONLY(MOTE_SHAPE_LINE), .flags = FIELD_REQUIRED,
     .help = "One end."},
    {KEY("to", VECTOR, to), ANY, .unit = "m", ONLY(MOTE_SHAPE_LINE), .flags = FIELD_REQUIRED,
     .help = "The other end."},
    {ARRAY_KEY("vertices", vertices, vertex_count, 3, MOTE_MAX_MESH_SIZE), ANY, .unit = "m",
     ONLY(MOTE_SHAPE_MESH), .flags = FIELD_REQUIRED, .help = "The corners of the triangles."},
    {ARRAY_KEY("triangles", triangles, triangle_count, 3, MOTE_MAX_MESH_SIZE),
     BETWEEN(0, MOTE_MAX_MESH_SIZE - 1), ONLY(MOTE_SHAPE_MESH), .flags = FIELD_REQUIRED | FIELD_INDICES,
     .help = "Indices of `vertices`, anticlockwise as seen from outside. Births are even over their area."},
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
    bool area = false;
    for (size_t i = 0; i < shape->triangle_count; i++) {
        const mote_triangle triangle = shape->triangles[i];
        const uint32_t corners[] = {triangle.a, triangle.b, triangle.c};
        for (size_t j = 0; j < COUNT_OF(corners); j++) {
            if (corners[j] < shape->vertex_count) continue;
            const mote_path item = {&list, NULL, i}, at = {&item, NULL, j};
            return FAIL_AT(error, MOTE_ERROR_INVALID, &at,
                           "expected an index below %zu, the number of vertices, not %zu; they count from 0",
                           shape->vertex_count, (size_t)corners[j]);
        }
        area = area ||
               has_area(shape->vertices[triangle.a], shape->vertices[triangle.b], shape->vertices[triangle.c]);
    }
    return area || shape->type != MOTE_SHAPE_MESH ||
           FAIL_AT(error, MOTE_ERROR_INVALID, &list,
                   "the mesh has no area; expected a triangle whose corners are not in line");
}

const mote_object mote_format_shape = {"shape", "Where particles are born. It is filled evenly.",
                                       FIELDS(shape_fields), .check = check_shape};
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
    {KEY("normal", VECTOR, normal), ANY,
     .help = "Makes the cone a flat fan: `direction` turned around this, by up to `spread` either way. "
             "`[0, 0, 1]` suits a 2D effect."},
    {KEY("speed", RANGE, speed), ANY, .unit = "m/s", .help = "Along the direction that was drawn."},
    {KEY("radial", RANGE, radial), ANY, .unit = "m/s",
     .help = "Away from the emitter's position, or from a mesh's face. From a point, it goes any way."},
    {KEY("inherit", FLOAT, inherit), ANY,
     .help =
         "The share that it takes of the instance's velocity, or of the parent particle's in a sub-emitter."},
};
const mote_object mote_format_velocity = {
    "velocity",
    "A particle's velocity at birth: between two vectors or even over a cone, plus `radial` and `inherit`.",
    FIELDS(velocity_fields)};
#undef OWNER
