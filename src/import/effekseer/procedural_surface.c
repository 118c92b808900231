#include "import/effekseer/procedural_surface.h"

#include "import/effekseer/noise.h"

static const double TURN = 6.283185307179586;
static const char TOO_FINE[] = "it has more vertices than a mesh can hold";

/* ---- The profile ---- */

enum { SPHERE, CONE, CYLINDER, SPLINE };

typedef struct profile_point {
    double radius, height;
} profile_point;

typedef struct profile {
    int type;
    double radius, latitudes[2]; /* of a sphere */
    profile_point points[4],
        bends[4];     /* two for a cone or a cylinder; a spline's, with its second derivatives */
    double chords[3]; /* the distances between a spline's points */
} profile;

static profile_point mix_points(profile_point a, double a_weight, profile_point b, double b_weight)
{
    return (profile_point){a.radius * a_weight + b.radius * b_weight,
                           a.height * a_weight + b.height * b_weight};
}

/* A natural cubic spline, with one unit of its parameter between points. */
static void read_spline(importer *imp, const element *shape, profile *to)
{
    static const char *const names[] = {"Point1", "Point2", "Point3", "Point4"};
    static const float heights[] = {0, 0.5f, 1, 2};
    profile_point *p = to->points;
    for (int i = 0; i < 4; i++) {
        const mote_vec3 point = procedural_vector(imp, shape, names[i], (mote_vec3){1, heights[i], 0});
        p[i] = (profile_point){point.x, point.y};
        if (i > 0) to->chords[i - 1] = hypot(p[i].radius - p[i - 1].radius, p[i].height - p[i - 1].height);
    }
    const profile_point first = mix_points(mix_points(p[0], 1, p[2], 1), 1, p[1], -2),
                        second = mix_points(mix_points(p[1], 1, p[3], 1), 1, p[2], -2);
    to->bends[1] = mix_points(first, 1.6, second, -0.4);
    to->bends[2] = mix_points(first, -0.4, second, 1.6);
}

static profile read_profile(importer *imp, const element *shape)
{
    profile made = {.type = mote_efk_int(imp, shape, "PrimitiveType", SPHERE)};
    made.radius = mote_efk_number(imp, shape, "Radius", 1);
    const double depth = mote_efk_number(imp, shape, "Depth", 1);
    if (made.type == CONE) {
        made.points[1] = (profile_point){made.radius, depth};
    } else if (made.type == CYLINDER) {
        made.points[0] = (profile_point){made.radius, 0};
        made.points[1] = (profile_point){mote_efk_number(imp, shape, "Radius2", 1), depth};
    } else if (made.type == SPLINE) {
        read_spline(imp, shape, &made);
    } else if (made.radius != 0) {
        made.latitudes[0] = asin(clamp(mote_efk_number(imp, shape, "DepthMin", -1) / fabs(made.radius), -1, 1));
        made.latitudes[1] = asin(clamp(mote_efk_number(imp, shape, "DepthMax", 1) / fabs(made.radius), -1, 1));
    }
    return made;
}

/* Each piece takes a share of `t` in proportion to its chord. */
static profile_point spline_at(const profile *of, double t)
{
    double distance = t * (of->chords[0] + of->chords[1] + of->chords[2]);
    int i = 0;
    for (; i < 2 && distance > of->chords[i]; i++) distance -= of->chords[i];
    const double b = of->chords[i] > 0 ? fmin(distance / of->chords[i], 1) : 0, a = 1 - b;
    return mix_points(mix_points(of->points[i], a, of->points[i + 1], b), 1,
                      mix_points(of->bends[i], a * a * a - a, of->bends[i + 1], b * b * b - b), 1.0 / 6);
}

/* `t` runs from 0 at the bottom to 1 at the top. */
static profile_point profile_at(const profile *of, double t)
{
    if (of->type == SPLINE) return spline_at(of, t);
    if (of->type == CONE || of->type == CYLINDER) return mix_points(of->points[0], 1 - t, of->points[1], t);
    const double latitude = of->latitudes[0] * (1 - t) + of->latitudes[1] * t;
    return (profile_point){of->radius * cos(latitude), of->radius * sin(latitude)};
}

/* The angle starts at +Z, and goes towards +X. */
static mote_vec3 revolved(profile_point point, double angle)
{
    return (mote_vec3){(float)(point.radius * sin(angle)), (float)point.height,
                       (float)(point.radius * cos(angle))};
}

/* Two triangles between `corner`, the vertex after it, and the two that are a row further on. */
static void add_quad(model_arrays *model, size_t corner, size_t row_length)
{
    const uint32_t low = (uint32_t)corner, high = (uint32_t)(corner + row_length);
    model->triangles[model->triangle_count++] = (mote_triangle){low, low + 1, high + 1};
    model->triangles[model->triangle_count++] = (mote_triangle){low, high + 1, high};
}

/* ---- A whole surface ---- */

static const char *make_surface(importer *imp, const element *mesh, const profile *outline, model_arrays *model)
{
    const mote_vec3 degrees = procedural_vector(imp, mesh, "AngleBeginEnd", (mote_vec3){0, 360, 0}),
                    divisions = procedural_vector(imp, mesh, "Divisions", (mote_vec3){10, 10, 0});
    const double twist = mote_efk_number(imp, mesh, "Rotate", 0), arc = (double)degrees.y - degrees.x;
    const size_t columns = (size_t)fmaxf(divisions.x, 2), rows = (size_t)fmaxf(divisions.y, 2);
    if ((double)columns * (double)rows > MOTE_MAX_MESH_VERTICES) return TOO_FINE;
    const char *cause = allocate_model(imp, columns * rows, 2 * (columns - 1) * (rows - 1), model);
    if (cause) return cause;
    model->triangle_count = 0;
    for (size_t i = 0; i < columns * rows; i++) {
        const size_t column = i % columns, row = i / columns;
        const double u = (double)column / (double)(columns - 1), t = (double)row / (double)(rows - 1);
        const bool closes = column == columns - 1 && fmod(arc, 360) == 0;
        model->positions[i] =
            closes ? model->positions[i - column]
                   : revolved(profile_at(outline, t), TURN * ((degrees.x + arc * u) / 360 + twist * t));
        model->uvs[i] = (mote_vec2){(float)u, (float)(1 - t)};
        if (column < columns - 1 && row < rows - 1) add_quad(model, i, columns);
    }
    return NULL;
}

/* ---- Ribbons ---- */

enum { PLANE, CROSS, POINT };

typedef struct ribbon_set {
    const profile *outline;
    size_t row_length; /* vertices in the cross section: three for each plane, or one */
    size_t steps, count;
    double turns;
    mote_vec3 widths, degrees,
        jitter; /* X at the start and Y at the end; for `jitter`, of the angle and the ends */
} ribbon_set;

/* One cross section. `share` is how far along its ribbon it is. */
static void add_ribbon_row(const ribbon_set *set, double t, double angle, float share, model_arrays *model)
{
    const double step = 1e-4, below = clamp(t, 0, 1 - step);
    const profile_point point = profile_at(set->outline, t),
                        slope = mix_points(profile_at(set->outline, below + step), 1 / step,
                                           profile_at(set->outline, below), -1 / step);
    const mote_vec3 up = revolved(slope, angle), around = revolved((profile_point){1, 0}, angle + TURN / 4);
    const mote_vec3 normal = vec_scale(vec_normalize(vec_cross(around, up)), point.radius < -1e-6 ? -1 : 1),
                    ahead = vec_mul_add(up, around, (float)(point.radius * set->turns * TURN)),
                    side = vec_normalize(vec_cross(normal, ahead));
    const float width = lerp_float(set->widths.x, set->widths.y, share);
    for (size_t i = 0; i < set->row_length; i++) {
        /* The second plane of a cross is the first, turned a quarter back. */
        const double roll =
            TURN * (lerp_float(set->degrees.x, set->degrees.y, share) / 360 - (i < 3 ? 0 : 0.25));
        const mote_vec3 across = vec_mul_add(vec_scale(side, (float)cos(roll)), normal, (float)sin(roll));
        const float u = (float)(i % 3) / 2;
        model->positions[model->vertex_count] =
            vec_mul_add(revolved(point, angle), across, set->row_length > 1 ? (0.5f - u) * width : 0);
        model->uvs[model->vertex_count++] = (mote_vec2){u, 1 - share};
    }
}

static void add_ribbon(const ribbon_set *set, size_t index, uint32_t *random, model_arrays *model)
{
    const float start = set->jitter.y / 2 * mote_efk_random(random);
    const float end = 1 - set->jitter.y / 2 * mote_efk_random(random), step = (end - start) / (float)set->steps;
    const double phase = (double)index / (double)set->count + set->jitter.x * (mote_efk_random(random) - 0.5);

    /* Effekseer sums the steps as floats, so rounding decides whether a ribbon has a row at its very end. */
    float reached = start;
    for (size_t i = 0; i < set->steps; i++) reached += step;
    const size_t rows = set->steps + (reached < end);
    for (size_t row = 0; row < rows; row++) {
        for (size_t i = 0; row + 1 < rows && i + 1 < set->row_length; i++)
            if (i != 2) add_quad(model, model->vertex_count + i, set->row_length);
        const double along = (double)row * step;
        add_ribbon_row(set, fmin(start + along, 1), TURN * (phase + set->turns * along),
                       (float)row / (float)(rows - 1), model);
    }
}

static const char *make_ribbons(importer *imp, const element *ribbon, const profile *outline,
                                model_arrays *model)
{
    const int section = mote_efk_int(imp, ribbon, "CrossSection", PLANE);
    ribbon_set set = {.outline = outline, .row_length = section == POINT ? 1 : section == CROSS ? 6 : 3};
    set.steps = (size_t)fmax(mote_efk_int(imp, ribbon, "Vertices", 10), 2);
    set.count = (size_t)fmax(mote_efk_int(imp, ribbon, "Count", 2), 1);
    set.turns = mote_efk_number(imp, ribbon, "Rotate", 1);
    set.widths = procedural_vector(imp, ribbon, "RibbonScales", (mote_vec3){0.2f, 0.2f, 0});
    set.degrees = procedural_vector(imp, ribbon, "RibbonAngles", (mote_vec3){0, 0, 0});
    set.jitter = procedural_vector(imp, ribbon, "RibbonNoises", (mote_vec3){0, 0, 0});
    set.jitter = vec_min(vec_max(set.jitter, (mote_vec3){0, 0, 0}), (mote_vec3){1, 1, 1});
    if ((double)set.count * (double)(set.steps + 1) * (double)set.row_length > MOTE_MAX_MESH_VERTICES)
        return TOO_FINE;
    const char *cause = allocate_model(imp, set.count * (set.steps + 1) * set.row_length,
                                       set.count * set.steps * (set.row_length / 3) * 4, model);
    if (cause) return cause;
    model->vertex_count = model->triangle_count = 0;
    uint32_t random = 0;
    for (size_t i = 0; i < set.count; i++) add_ribbon(&set, i, &random, model);
    return NULL;
}

const char *mote_efk_revolve(importer *imp, const element *parameters, model_arrays *model)
{
    const profile outline = read_profile(imp, mote_efk_find(parameters, "Shape"));
    return mote_efk_int(imp, parameters, "Type", 0) == 1
               ? make_ribbons(imp, mote_efk_find(parameters, "Ribbon"), &outline, model)
               : make_surface(imp, mote_efk_find(parameters, "Mesh"), &outline, model);
}
