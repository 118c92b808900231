/* Moves particles along a NURBS curve from an .efkcurve file. */
#include "import/effekseer/animation.h"
#include "import/effekseer/byte_reader.h"
#include "import/effekseer/motion.h"
#include "import/file_search.h"

enum { MAX_DEGREE = 8 };

typedef struct nurbs {
    bytes points, knots; /* X, Y, Z and a weight for each point; all are doubles */
    size_t count, degree;
    double scale, frames; /* from one end to the other */
} nurbs;

static double double_at(bytes list, size_t index)
{
    byte_reader reader = {{list.data + 8 * index, 8}, false};
    const uint64_t low = read_unsigned(&reader, 4), bits = low | (uint64_t)read_unsigned(&reader, 4) << 32;
    double value;
    memcpy(&value, &bits, sizeof value);
    return isnan(value) ? 0 : clamp(value, -MOTE_MAX_VALUE, MOTE_MAX_VALUE);
}

/* Effekseer adds a knot after the last. */
static double knot_at(const nurbs *curve, size_t index)
{
    const size_t count = curve->knots.size / 8;
    return index < count ? double_at(curve->knots, index) : double_at(curve->knots, count - 1) + 1;
}

/* The Cox-de Boor recurrence. */
static double basis(const nurbs *curve, size_t point, double t)
{
    double weights[MAX_DEGREE + 1];
    for (size_t i = 0; i <= curve->degree; i++)
        weights[i] = knot_at(curve, point + i) <= t && t < knot_at(curve, point + i + 1);
    for (size_t degree = 1; degree <= curve->degree; degree++)
        for (size_t i = 0; i + degree <= curve->degree; i++) {
            const double a = knot_at(curve, point + i), b = knot_at(curve, point + i + 1),
                         c = knot_at(curve, point + i + degree), d = knot_at(curve, point + i + degree + 1);
            weights[i] =
                (c > a ? weights[i] * (t - a) / (c - a) : 0) + (d > b ? weights[i + 1] * (d - t) / (d - b) : 0);
        }
    return weights[0];
}

static double position_at(const void *context, int axis, double age)
{
    const nurbs *curve = context;
    const size_t knots = curve->knots.size / 8;
    const double t = clamp(age / curve->frames, 0, 1 - 1e-9) * double_at(curve->knots, knots - 1);
    size_t low = 0;
    for (size_t high = knots; high - low > 1;)
        *(knot_at(curve, (low + high) / 2) <= t ? &low : &high) = (low + high) / 2;
    double sum = 0, total = 0;
    for (size_t i = low - min_size(low, curve->degree);
         i <= low && i < curve->count && i + curve->degree < knots; i++) {
        const double weight = basis(curve, i, t) * double_at(curve->points, 4 * i + 3);
        sum += weight * double_at(curve->points, 4 * i + (size_t)axis);
        total += weight;
    }
    return curve->scale * (fabs(total) > 1e-300 ? sum / total : double_at(curve->points, (size_t)axis));
}

/* Returns NULL on success, and otherwise the cause. */
static const char *read_curve(importer *imp, const char *name, nurbs *curve)
{
    const char *path = mote_find_nearby_file(imp, name);
    if (!path) return "no such file nearby";
    byte_reader file = {0};
    const char *cause = mote_import_read_file(imp, path, &imp->model_bytes, &file.rest);
    if (cause) return cause;
    read_unsigned(&file, 4); /* the version */
    curve->count = read_unsigned(&file, 4);
    curve->points = read_bytes(&file, curve->count, 32);
    const size_t knots = read_unsigned(&file, 4);
    curve->knots = read_bytes(&file, knots, 8);
    curve->degree = read_unsigned(&file, 4);
    return file.is_cut || curve->count == 0 || knots == 0 || curve->degree > MAX_DEGREE ? "it is damaged"
                                                                                        : NULL;
}

efk_box mote_efk_follow_nurbs(efk_node *node, const element *from)
{
    importer *imp = node->imp;
    const char *source = mote_efk_text(from, "FilePath", ""), *dot = strrchr(mote_file_name(source), '.');
    efk_vector rest = {{0}};
    if (!source[0]) return box_at(rest);
    const char *name = mote_import_sprintf(
        imp, "%.*s.efkcurve", (int)min_size(dot ? (size_t)(dot - source) : strlen(source), 600), source);
    nurbs curve = {.scale = mote_efk_number(imp, from, "Scale", 1)};
    const char *cause = read_curve(imp, name, &curve);
    if (cause) {
        mote_import_warn(imp, "it does not move, since %s cannot be read: %s", mote_file_name(name), cause);
        return box_at(rest);
    }
    /* The speed is along the lines between the control points. */
    double length = 0;
    for (size_t i = 4; i < 4 * curve.count; i += 4) {
        efk_vector leg;
        for (size_t k = 0; k < 3; k++)
            leg.at[k] = double_at(curve.points, i + k) - double_at(curve.points, i + k - 4);
        length += vector_length(leg);
    }
    curve.frames =
        clamp(length * fabs(curve.scale) / fmax(mote_efk_number(imp, from, "MoveSpeed", 1), 1e-9), 1e-3, 1e7);
    efk_property position = {node, "position", .factor = node->length};
    for (int axis = 0; axis < 3; axis++)
        rest.at[axis] = mote_efk_animate_samples(&position, axis, position_at, &curve, 0, curve.frames,
                                                 mote_efk_int(imp, from, "LoopType", 0) == 0);
    return box_at(rest);
}
