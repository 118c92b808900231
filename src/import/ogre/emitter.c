/* Reads one of Ogre's emitters, and converts it. */
#include "base/maths.h"
#include "import/emission.h"
#include "import/ogre/ogre.h"

/* ---- Reading ---- */

void mote_ogre_read_color(ogre_scripts *scripts, const statement *from, color4 *to)
{
    if (mote_ogre_numbers(scripts, from, to->at, 3, 4) == 3) to->at[3] = 1;
}

/* "velocity" sets both ends, and "velocity_min" and "velocity_max" one each. */
static bool read_range(ogre_scripts *scripts, const statement *from, const char *key, mote_range *to)
{
    static const char *const endings[] = {"", "_min", "_max", NULL};
    const int ending =
        strncmp(from->key, key, strlen(key)) == 0 ? mote_index_of(endings, from->key + strlen(key)) : -1;
    double value;
    if (ending < 0 || !mote_ogre_numbers(scripts, from, &value, 1, 1)) return ending >= 0;
    if (ending != 2) to->min = value;
    if (ending != 1) to->max = value;
    return true;
}

/* The `up` that Ogre gives a direction. */
static void set_perpendicular(const double *to, double *up)
{
    const bool across_z = fabs(to[0]) > fabs(to[2]);
    up[0] = across_z ? -to[1] : 0;
    up[1] = across_z ? to[0] : -to[2];
    up[2] = across_z ? 0 : to[1];
}

static void read_key(const statement *each, bool first, void *context)
{
    ogre_emitter *to = context;
    ogre_scripts *scripts = to->scripts;
    const bool area = to->shape != OGRE_POINT,
               hollow = to->shape == OGRE_HOLLOW_ELLIPSOID || to->shape == OGRE_RING;
    const struct {
        const char *key;
        double *at;
        int count;
    } numbers[] = {{"angle", &to->angle, 1},
                   {"emission_rate", &to->rate, 1},
                   {"position", to->position, 3},
                   {"direction", to->direction, 3},
                   {"up", to->up, 3},
                   {"direction_position_reference", to->reference, 4},
                   {"width", &to->size[0], area},
                   {"height", &to->size[1], area},
                   {"depth", &to->size[2], area},
                   {"inner_width", &to->inner[0], hollow},
                   {"inner_height", &to->inner[1], hollow},
                   {"inner_depth", &to->inner[2], hollow}};
    (void)first;
    for (size_t at = 0; at < COUNT_OF(numbers); at++) {
        if (strcmp(each->key, numbers[at].key) != 0 || numbers[at].count == 0) continue;
        if (mote_ogre_numbers(scripts, each, numbers[at].at, numbers[at].count, numbers[at].count) &&
            numbers[at].at == to->direction)
            set_perpendicular(to->direction, to->up);
        return;
    }
    if (read_range(scripts, each, "velocity", &to->speed) ||
        read_range(scripts, each, "time_to_live", &to->life) ||
        read_range(scripts, each, "duration", &to->duration) ||
        read_range(scripts, each, "repeat_delay", &to->pause))
        return;
    static const char *const others[] = {
        "colour_range_start", "colour_range_end", "colour", "name", "emit_emitter", NULL};
    const int other = mote_index_of(others, each->key);
    if (other < 0)
        mote_import_warn(scripts->imp, "line %zu: this emitter has no %.60s, so it is ignored", each->line,
                         each->key);
    if (other >= 0 && other <= 2) mote_ogre_read_color(scripts, each, &to->colors[other == 1]);
    if (other == 2) to->colors[1] = to->colors[0];
    if (other >= 3) *(other == 3 ? &to->name : &to->emits) = mote_ogre_value(scripts, each->value);
}

void mote_ogre_read_emitter(ogre_scripts *scripts, const statement *block, ogre_emitter *to)
{
    static const char *const shapes[] = {"Point",    "Box",  "Ellipsoid", "HollowEllipsoid",
                                         "Cylinder", "Ring", NULL};
    const char *type = mote_ogre_word(scripts, block->value, NULL);
    const int shape = mote_index_of(shapes, type);
    if (shape < 0)
        mote_import_warn(scripts->imp,
                         "line %zu: the emitter type %.60s is not Ogre's own; Point takes its place",
                         block->line, type);
    const bool area = shape > OGRE_POINT;
    *to = (ogre_emitter){.scripts = scripts,
                         .shape = area ? (ogre_shape)shape : OGRE_POINT,
                         .name = "",
                         .emits = "",
                         .direction = {!area, 0, area},
                         .up = {0, 1, 0},
                         .size = {100, 100, 100},
                         .inner = {0.5, 0.5, 0.5},
                         .rate = 10,
                         .speed = {1, 1},
                         .life = {5, 5},
                         .colors = {WHITE, WHITE}};
    mote_ogre_visit(scripts, block, read_key, to);
    to->life = mote_clamp_range(range_scale(to->life, 1), 0, HUGE_VAL);
    to->rate = to->life.max > 0 ? fmax(to->rate, 0) : 0;
}

/* ---- Time ---- */

double mote_ogre_duration(const ogre_emitter *emitter)
{
    return emitter->duration.max == 0 ? HUGE_VAL : mote_round_to_frames(range_mean(emitter->duration));
}

double mote_ogre_repeat_delay(const ogre_emitter *emitter)
{
    return emitter->duration.max == 0 || emitter->pause.max == 0
               ? 0
               : mote_round_to_frames(range_mean(emitter->pause));
}

double mote_ogre_peak_count(const ogre_emitter *emitter, double life)
{
    const double run = mote_ogre_duration(emitter), pause = mote_ogre_repeat_delay(emitter);
    const double runs = pause > 0 ? ceil(life / (pause + run)) : 1;
    return emitter->rate * (is_ogre_burst(emitter) ? runs : fmin(life, run * runs));
}

void mote_ogre_put_emission(const ogre_emitter *from, json_t *to)
{
    importer *imp = from->scripts->imp;
    const double run = mote_ogre_duration(from), pause = mote_ogre_repeat_delay(from);
    if (from->rate == 0) return;
    if (from->duration.max > 0 && half_width(from->duration) != 0)
        mote_import_warn(imp, "duration_min and duration_max: their mean is used");
    if (pause > 0 && half_width(from->pause) != 0)
        mote_import_warn(imp, "repeat_delay_min and repeat_delay_max: their mean is used");
    if (!is_ogre_burst(from)) {
        mote_put_emission(to, from->rate, run, pause);
        return;
    }
    mote_append_burst(to, 0, floor(from->rate));
    if (pause == 0) return;
    mote_put_number(to, "duration", run + pause, 0);
    mote_put(to, "loop", json_true());
}

/* ---- Space ---- */

/* An area's width, height and depth lie along these. */
typedef struct area_axes {
    mote_vec3 at[3];
} area_axes;

mote_vec3 mote_ogre_normalize(const double *v)
{
    const double size = hypot(hypot(v[0], v[1]), v[2]);
    return size > 0 ? (mote_vec3){(float)(v[0] / size), (float)(v[1] / size), (float)(v[2] / size)}
                    : (mote_vec3){0, 0, 0};
}

static area_axes axes_of(const ogre_emitter *from)
{
    const mote_vec3 ahead = mote_ogre_normalize(from->direction),
                    left = vec_normalize(vec_cross(mote_ogre_normalize(from->up), ahead));
    if (vec_length(left) < 0.5f) return (area_axes){{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    return (area_axes){{left, vec_cross(ahead, left), ahead}};
}

/* Sets `along_xyz` to the sizes along X, Y and Z, if each axis is one of those. */
static bool is_axis_aligned(area_axes axes, const double *sizes, double *along_xyz)
{
    along_xyz[0] = along_xyz[1] = along_xyz[2] = 0;
    for (int i = 0; i < 3; i++) {
        const double along[3] = {fabsf(axes.at[i].x), fabsf(axes.at[i].y), fabsf(axes.at[i].z)};
        if (along[0] + along[1] + along[2] > 1.00001) return false;
        for (int axis = 0; axis < 3; axis++) along_xyz[axis] += round(along[axis]) * sizes[i];
    }
    return true;
}

/* The quaternion that takes X, Y and Z to the axes, from the row of its products that is largest. */
static json_t *rotation_to(area_axes axes)
{
    const mote_vec3 x = axes.at[0], y = axes.at[1], z = axes.at[2];
    const double rows[4][4] = {{1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y},
                               {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
                               {x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
                               {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}};
    int best = 0;
    for (int i = 1; i < 4; i++)
        if (rows[i][i] > rows[best][best]) best = i;
    json_t *list = json_array();
    for (int i = 0; i < 4; i++)
        json_array_append_new(list, mote_new_number(rows[best][i] / (2 * sqrt(rows[best][best]))));
    return list;
}

/* `centre` is its offset from the emitter. */
static void put_box(area_axes axes, const double *half, mote_vec3 centre, json_t *shape)
{
    double along_xyz[3];
    const bool axis_aligned = is_axis_aligned(axes, half, along_xyz);
    const double *extent = axis_aligned ? along_xyz : half;
    if (!axis_aligned)
        centre =
            (mote_vec3){vec_dot(centre, axes.at[0]), vec_dot(centre, axes.at[1]), vec_dot(centre, axes.at[2])};
    mote_put_string(shape, "type", "box");
    mote_put(shape, "min", mote_new_vector(centre.x - extent[0], centre.y - extent[1], centre.z - extent[2]));
    mote_put(shape, "max", mote_new_vector(centre.x + extent[0], centre.y + extent[1], centre.z + extent[2]));
    if (!axis_aligned) mote_put(shape, "rotation", rotation_to(axes));
}

static void put_ellipsoid(area_axes axes, const double *half, json_t *shape)
{
    const double radius = fmax(fmax(half[0], half[1]), half[2]);
    mote_put_string(shape, "type", "sphere");
    mote_put_number(shape, "radius", radius, 1);
    if (half[0] == half[1] && half[1] == half[2]) return;
    double along_xyz[3];
    const bool axis_aligned = is_axis_aligned(axes, half, along_xyz);
    const double *extent = axis_aligned ? along_xyz : half;
    mote_put_vector(shape, "scale", extent[0] / radius, extent[1] / radius, extent[2] / radius);
    if (!axis_aligned) mote_put(shape, "rotation", rotation_to(axes));
}

static void put_cylinder(area_axes axes, const double *half, double hole, json_t *shape)
{
    const double radius = fmax(half[0], half[1]);
    mote_put_string(shape, "type", hole > 0 ? "ring" : "disc");
    mote_put_number(shape, "inner_radius", radius * hole, 0);
    mote_put_number(shape, "radius", radius, 1);
    mote_put_number(shape, "thickness", 2 * half[2], 0);
    const mote_vec3 axis = half[0] == half[1] ? axes.at[2] : (mote_vec3){0, 0, 1};
    mote_put_vector(shape, "axis", axis.x, axis.y, axis.z);
    if (half[0] == half[1]) return;
    mote_put_vector(shape, "scale", half[0] / radius, half[1] / radius, 1);
    mote_put(shape, "rotation", rotation_to(axes));
}

/* Of a uniform random number between `inner` and 1. */
static double root_mean_square(double inner)
{
    return sqrt((inner * inner + inner + 1) / 3);
}

static void put_shape(const ogre_emitter *from, mote_vec3 centre, json_t *shape)
{
    importer *imp = from->scripts->imp;
    const area_axes axes = axes_of(from);
    double half[3], inner[3];
    for (int i = 0; i < 3; i++) {
        half[i] = fabs(from->size[i]) * imp->def.scale / 2;
        inner[i] = clamp(from->inner[i], 0, 1);
    }
    const double hole = (inner[0] + inner[1]) / 2;
    switch (from->shape) {
    case OGRE_POINT: break;
    case OGRE_BOX: put_box(axes, half, centre, shape); break;
    case OGRE_ELLIPSOID: put_ellipsoid(axes, half, shape); break;
    case OGRE_CYLINDER: put_cylinder(axes, half, 0, shape); break;
    case OGRE_RING:
        /* Ogre's births are uniform along the radius, and Mote's over the area. They get the same spread. */
        for (int i = 0; i < 2; i++)
            half[i] *= ring_scale(hole) * root_mean_square(inner[i]) / root_mean_square(hole);
        put_cylinder(axes, half, hole, shape);
        break;
    case OGRE_HOLLOW_ELLIPSOID:
        for (int i = 0; i < 3; i++) half[i] *= root_mean_square(inner[i]);
        put_ellipsoid(axes, half, shape);
        mote_put(shape, "surface", json_true());
        mote_import_warn(imp, "HollowEllipsoid: births are even over a skin in the middle of its wall");
        break;
    }
}

static bool has_length(const double *v)
{
    return hypot(hypot(v[0], v[1]), v[2]) > 1e-8;
}

void mote_ogre_put_spawn(const ogre_emitter *from, bool emitted, json_t *to)
{
    importer *imp = from->scripts->imp;
    const double scale = imp->def.scale;
    /* With no direction, an area's axes are all zero. */
    const bool point = from->shape == OGRE_POINT || !has_length(from->direction);
    const bool referred = from->reference[3] != 0;
    double outward[3], offset[3] = {0, 0, 0};
    for (int axis = 0; axis < 3; axis++) outward[axis] = from->position[axis] - from->reference[axis];
    /* Mote's radial speed is from the emitter's position, so that moves to the reference, and the box back. */
    const bool moved = referred && !point && !emitted && from->shape == OGRE_BOX;
    const double *position = moved ? from->reference : from->position;
    for (int axis = 0; axis < 3 && moved; axis++) offset[axis] = outward[axis] * scale;
    if (!emitted)
        mote_put_vector(to, "position", position[0] * scale, position[1] * scale, position[2] * scale);
    if (!point)
        put_shape(from, (mote_vec3){(float)offset[0], (float)offset[1], (float)offset[2]},
                  mote_ensure_object(to, "shape"));

    const mote_range speed = range_scale(from->speed, scale);
    const double *direction = referred ? outward : from->direction;
    if (is_zero(speed)) return;
    if (referred && (!point || emitted)) {
        mote_put_range(mote_ensure_object(to, "velocity"), "radial", speed, 0);
        if (from->angle != 0 || emitted || (!moved && has_length(outward)))
            mote_import_warn(imp, "direction_position_reference: births fly straight away from %s",
                             moved ? "it" : "the emitter's own position");
    } else if (has_length(direction)) {
        json_t *velocity = mote_ensure_object(to, "velocity");
        /* Ogre takes the angle's cosine, so 360 is as narrow as 0. */
        mote_put_vector(velocity, "direction", direction[0], direction[1], direction[2]);
        mote_put_number(velocity, "spread", fabs(remainder(from->angle, 360)), 0);
        mote_put_range(velocity, "speed", speed, 0);
    }
}
