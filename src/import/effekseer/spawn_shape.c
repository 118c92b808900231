/* Converts where a node's particles are born: at a point, on a line, a circle, a sphere or a model. */
#include "import/effekseer/approximations.h"
#include "import/effekseer/model.h"
#include "import/effekseer/motion.h"

enum { POINT, SPHERE, MODEL, CIRCLE, LINE };
enum { AT_RANDOM, IN_ORDER, IN_REVERSE };
enum { ON_SURFACE, VERTICES_IN_ORDER, RANDOM_VERTICES, FACES_IN_ORDER, RANDOM_FACES };
enum { MODEL_FILE, PROCEDURAL_MODEL };

/* Of a shape that lists its points, and of a random choice among many. */
enum { MAX_POINTS = 16384, SAMPLED_POINTS = 1024 };

static json_t *begin_shape(const efk_node *node, const char *type)
{
    json_t *shape = mote_ensure_object(node->emitter, "shape");
    mote_put_string(shape, "type", type);
    return shape;
}

static json_t *new_vector(efk_vector v)
{
    return mote_new_vector(v.at[0], v.at[1], v.at[2]);
}

static double read_steps(importer *imp, const element *from)
{
    return clamp(mote_efk_int(imp, from, "Division", 8), 1, MOTE_MAX_PARTICLES);
}

static void put_steps(json_t *shape, double steps, bool at_random)
{
    mote_put_count(shape, "steps", steps);
    if (at_random) mote_put(shape, "random_steps", json_true());
}

/* The half width of the uniform range that varies as much as a random place between two random ends does. */
static double blur_between(mote_range from, mote_range to, double steps)
{
    return steps > 1 ? hypot(half_width(from), half_width(to)) / sqrt(3) : half_width(from);
}

static mote_range read_angle(importer *imp, const element *from, const char *name, double default_value)
{
    const mote_range read = mote_efk_range(imp, from, name, default_value);
    return (mote_range){clamp(read.min, -4e5, 4e5), clamp(read.max, -4e5, 4e5)};
}

/* NULL if every birth would be the same as at a point. */
static json_t *begin_polar_shape(efk_node *node, const element *from, bool turns)
{
    const mote_range radius = mote_efk_range(node->imp, from, "Radius", 0);
    if (is_zero(radius) && !turns) return NULL;
    json_t *shape = begin_shape(node, "polar");
    mote_put_range(shape, "distance", range_scale(radius, node->length), 0);
    node->shape_turns = turns;
    return shape;
}

static void put_sphere(efk_node *node, const element *from, bool turns)
{
    const mote_range x = read_angle(node->imp, from, "RotationX", 0),
                     y = read_angle(node->imp, from, "RotationY", 0);
    json_t *shape = begin_polar_shape(node, from, turns && !(is_zero(x) && is_zero(y)));
    if (!shape) return;
    mote_put_vector(shape, "from_angles", x.min, y.min, 0);
    mote_put_vector(shape, "to_angles", x.max, y.max, 0);
}

static void put_about(json_t *shape, const char *key, int axis, double degrees)
{
    efk_vector angles = {{0}};
    angles.at[axis] = degrees;
    mote_efk_put_vector(shape, key, angles);
}

static void put_circle(efk_node *node, const element *from, bool turns)
{
    importer *imp = node->imp;
    json_t *shape = begin_polar_shape(node, from, turns);
    if (!shape) return;
    const int axis = (int)clamp(mote_efk_int(imp, from, "AxisDirection", 2), 0, 2),
              order = mote_efk_int(imp, from, "Type", AT_RANDOM);
    const mote_range start = read_angle(imp, from, "AngleStart", 0),
                     end = read_angle(imp, from, "AngleEnd", 360),
                     noise = read_angle(imp, from, "AngleNoize", 0);
    /* The end itself is not one of the steps. */
    const double steps = read_steps(imp, from), first = range_mean(start) + range_mean(noise),
                 last = first + (range_mean(end) - range_mean(start)) * (steps - 1) / steps;
    if (axis != 2) put_about(shape, "axis", (axis + 2) % 3, 1);
    put_about(shape, "from_angles", axis, order == IN_REVERSE ? last : first);
    put_about(shape, "to_angles", axis, order == IN_REVERSE ? first : last);
    put_about(shape, "angles_variance", axis, hypot(half_width(noise), blur_between(start, end, steps)));
    put_steps(shape, steps, order == AT_RANDOM);
}

/* ---- Lines ---- */

/* The angles that turn X along a line, with Y at right angles to Z. */
static efk_vector angles_of_line(efk_vector along)
{
    const double x = along.at[0], y = along.at[1], z = along.at[2], flat = hypot(x, y);
    if (flat < 1e-6) return (efk_vector){{0, z > 0 ? -90 : 90, 0}};
    /* The turned Y is (-y, x, 0) / flat, and the turned Z is (-x z, -y z, flat^2) / flat. */
    const efk_vector radians = {
        {asin(clamp(y * z / flat, -1, 1)), atan2(-x * z, flat * flat), atan2(y * flat, x)}};
    return vector_scale(radians, 1 / RADIANS_PER_DEGREE);
}

/* Returns the randomness around the line. */
static efk_box put_line(efk_node *node, const element *from, bool turns)
{
    importer *imp = node->imp;
    const efk_box start = mote_efk_random_vector(node, from, "PositionStart", 0),
                  end = mote_efk_random_vector(node, from, "PositionEnd", 0);
    const mote_range noise = mote_efk_range(imp, from, "PositionNoize", 0);
    const double steps = fmin(read_steps(imp, from), MAX_POINTS);
    const efk_vector span = vector_mul_add(box_middle(end), box_middle(start), -1);
    efk_box blur;
    for (int i = 0; i < 3; i++) blur.at[i] = range_around(0, blur_between(start.at[i], end.at[i], steps));
    /* Effekseer ignores a line with no length, wherever that is. */
    if (vector_length(span) == 0) return box_is_zero(blur) ? blur : box_sum(box_at(box_middle(start)), blur);

    const efk_vector along = vector_scale(span, 1 / vector_length(span)), angles = angles_of_line(along),
                     first = vector_mul_add(box_middle(start), along, range_mean(noise));
    node->shape_turns = turns && vector_length(angles) > 0;
    json_t *shape = begin_shape(node, node->shape_turns ? "points" : "line");
    if (node->shape_turns) {
        json_t *points = json_array();
        for (int i = 0; i < (int)steps; i++)
            json_array_append_new(
                points,
                new_vector(vector_scale(vector_mul_add(first, span, i / fmax(steps - 1, 1)), node->length)));
        mote_put(shape, "vertices", points);
        mote_put(shape, "vertex_angles", json_pack("[o]", new_vector(angles)));
        blur = box_of(range_around(0, vector_length(box_half_widths(blur)) / sqrt(3)));
    } else {
        mote_put(shape, "from", new_vector(vector_scale(first, node->length)));
        mote_put(shape, "to", new_vector(vector_scale(vector_mul_add(first, span, 1), node->length)));
    }
    put_steps(shape, steps, mote_efk_int(imp, from, "Type", AT_RANDOM) != IN_ORDER);
    for (int i = 0; i < 3; i++)
        blur.at[i] = range_sum(blur.at[i],
                               range_around(0, half_width(noise) * (node->shape_turns ? i == 0 : along.at[i])));
    return blur;
}

/* ---- Models ---- */

static const mote_mesh_def *read_model(const efk_node *node, const element *from)
{
    importer *imp = node->imp;
    const int source = mote_efk_int(imp, from, "ModelReference", MODEL_FILE);
    if (source == MODEL_FILE) {
        const char *path = mote_efk_text(from, "Model", "");
        return path[0] ? mote_efk_model_arrays(imp, path) : NULL;
    }
    if (source != PROCEDURAL_MODEL) {
        mote_import_warn(imp, "it emits from a model of the game's, which mote_set_emission_mesh must supply");
        return NULL;
    }
    const element *parameters = mote_efk_item(node->project, "ProceduralModel/ProceduralModels",
                                              mote_efk_int(imp, from, "Reference", -1));
    return parameters ? mote_efk_procedural_arrays(imp, parameters) : NULL;
}

static efk_vector blend_corners(const mote_vec3 *values, mote_triangle corners, double b, double c)
{
    const mote_vec3 x = values[corners.a], y = values[corners.b], z = values[corners.c];
    const double a = 1 - b - c;
    return (efk_vector){
        {a * x.x + b * y.x + c * z.x, a * x.y + b * y.y + c * z.y, a * x.z + b * y.z + c * z.z}};
}

/* The angles that turn Z along a normal. */
static efk_vector angles_of_normal(efk_vector normal)
{
    const efk_vector radians = {
        {atan2(-normal.at[1], hypot(normal.at[0], normal.at[2])), atan2(normal.at[0], normal.at[2]), 0}};
    return vector_scale(radians, 1 / RADIANS_PER_DEGREE);
}

static double triangle_area(const mote_mesh_def *model, size_t index)
{
    const mote_triangle corners = model->triangles[index];
    const efk_vector a = blend_corners(model->positions, corners, 0, 0),
                     u = vector_mul_add(blend_corners(model->positions, corners, 1, 0), a, -1),
                     v = vector_mul_add(blend_corners(model->positions, corners, 0, 1), a, -1);
    return vector_length(
               (efk_vector){{u.at[1] * v.at[2] - u.at[2] * v.at[1], u.at[2] * v.at[0] - u.at[0] * v.at[2],
                             u.at[0] * v.at[1] - u.at[1] * v.at[0]}}) /
           2;
}

static mote_range range_of_areas(const mote_mesh_def *model)
{
    mote_range areas = {HUGE_VAL, 0};
    for (size_t i = 0; i < model->triangle_count; i++) {
        const double area = triangle_area(model, i);
        areas = (mote_range){fmin(areas.min, area), fmax(areas.max, area)};
    }
    return areas;
}

void mote_efk_put_mesh_shape(const efk_node *node, const mote_mesh_def *model, double length)
{
    if (!mote_import_charge(node->imp, &node->imp->vertices,
                            2 * (model->vertex_count + model->triangle_count)) ||
        range_of_areas(model).max * length * length < 1e-12)
        return;
    json_t *shape = begin_shape(node, "mesh"), *vertices = json_array(), *triangles = json_array();
    for (size_t i = 0; i < model->vertex_count; i++) {
        const mote_vec3 at = model->positions[i];
        json_array_append_new(vertices, mote_new_vector(at.x * length, at.y * length, at.z * length));
    }
    for (size_t i = 0; i < model->triangle_count; i++) {
        const mote_triangle corners = model->triangles[i];
        json_array_append_new(triangles, json_pack("[iii]", (int)corners.a, (int)corners.b, (int)corners.c));
    }
    mote_put(shape, "vertices", vertices);
    mote_put(shape, "triangles", triangles);
}

/* Effekseer chooses among triangles whatever their areas, and a `mesh` shape by them. */
static bool suits_mesh_shape(const mote_mesh_def *model)
{
    if (model->vertex_count + model->triangle_count > SAMPLED_POINTS) return false;
    const mote_range areas = range_of_areas(model);
    return areas.min > 0 && areas.max <= 1.25 * areas.min;
}

static void put_model(efk_node *node, const element *from, bool turns)
{
    importer *imp = node->imp;
    const mote_mesh_def *model = read_model(node, from);
    if (!model || model->vertex_count == 0) return;
    const int mode = mote_efk_int(imp, from, "Type", ON_SURFACE);
    const bool in_order = mode == VERTICES_IN_ORDER || mode == FACES_IN_ORDER,
               at_vertices = mode == VERTICES_IN_ORDER || mode == RANDOM_VERTICES || model->triangle_count == 0,
               anywhere = mode == ON_SURFACE && !at_vertices;
    if (anywhere && !turns && suits_mesh_shape(model)) {
        mote_efk_put_mesh_shape(node, model, node->length);
        return;
    }
    /* In order, it never reaches the last face. */
    const size_t choices = at_vertices ? model->vertex_count
                                       : model->triangle_count - (in_order && model->triangle_count > 1),
                 count = anywhere ? SAMPLED_POINTS : min_size(choices, in_order ? MAX_POINTS : SAMPLED_POINTS);
    if (!mote_import_charge(imp, &imp->vertices, 4 * count)) return;
    if (in_order && count < choices)
        mote_import_warn(imp, "it emits from only the first %zu places of its model", count);
    if (!in_order && (anywhere || count < choices) && node->population > SAMPLED_POINTS / 2.0)
        mote_efk_approximate(imp, EFK_SAMPLED_SURFACE);
    json_t *shape = begin_shape(node, "points"), *points = json_array(), *angles = json_array();
    for (size_t i = 0; i < count; i++) {
        const uint32_t index = (uint32_t)(in_order ? i : (uint64_t)i * choices / count);
        const mote_triangle corners =
            at_vertices ? (mote_triangle){index, index, index} : model->triangles[index];
        /* Martin Roberts's R2 sequence, with the far half of the square folded back onto the triangle. */
        double b = anywhere ? fmod(0.5 + 0.7548776662 * (double)i, 1) : 1.0 / 3,
               c = anywhere ? fmod(0.5 + 0.5698402910 * (double)i, 1) : 1.0 / 3;
        if (b + c > 1) {
            b = 1 - b;
            c = 1 - c;
        }
        json_array_append_new(
            points, new_vector(vector_scale(blend_corners(model->positions, corners, b, c), node->length)));
        if (turns)
            json_array_append_new(angles,
                                  new_vector(angles_of_normal(blend_corners(model->normals, corners, b, c))));
    }
    mote_put(shape, "vertices", points);
    if (turns) json_object_set(shape, "vertex_angles", angles);
    json_decref(angles);
    if (in_order) put_steps(shape, (double)count, false);
    node->shape_turns = turns;
}

efk_box mote_efk_put_shape(efk_node *node)
{
    const element *from = mote_efk_find(node->xml, "GenerationLocationValues");
    const bool turns = mote_efk_bool(node->imp, from, "EffectsRotation", false);
    efk_box point = box_of(exactly(0));
    switch (mote_efk_int(node->imp, from, "Type", POINT)) {
    case POINT: point = mote_efk_random_vector(node, from, "Point/Location", 0); break;
    case SPHERE: put_sphere(node, mote_efk_find(from, "Sphere"), turns); break;
    case MODEL: put_model(node, mote_efk_find(from, "Model"), turns); break;
    case CIRCLE: put_circle(node, mote_efk_find(from, "Circle"), turns); break;
    case LINE: point = put_line(node, mote_efk_find(from, "Line"), turns); break;
    default: break;
    }
    if (node->shape_turns) mote_put(json_object_get(node->emitter, "shape"), "rotates_velocity", json_true());
    return point;
}

void mote_efk_put_position(efk_node *node, efk_box point, efk_box offset)
{
    const efk_vector middle = node->shape_turns ? (efk_vector){{0}} : box_middle(box_sum(point, offset));
    node->position = vector_mul_add(node->position, middle, node->length);
    mote_efk_put_vector(node->emitter, "position", node->position);
    json_t *shape = mote_ensure_object(node->emitter, "shape");
    efk_box *const box = box_is_point(point) ? &offset : &point;
    if (json_object_size(shape) == 0 && !box_is_point(*box)) {
        const efk_vector corner = vector_scale(box_half_widths(*box), node->length);
        mote_put_string(shape, "type", "box");
        mote_put(shape, "min", new_vector(vector_scale(corner, -1)));
        mote_put(shape, "max", new_vector(corner));
        *box = box_at(box_middle(*box));
    }
    const efk_box rest = box_sum(box_sum(point, offset), box_at(vector_scale(middle, -1)));
    mote_efk_put_box(shape, "offset", "offset_variance", box_scale(rest, node->length));
}
