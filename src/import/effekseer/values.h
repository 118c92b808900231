/* A node's numbers and vectors, with any dynamic equation applied. `path` is as in element.h. */
#ifndef MOTE_IMPORT_EFFEKSEER_VALUES_H
#define MOTE_IMPORT_EFFEKSEER_VALUES_H

#include "import/effekseer/node.h"

/* A random vector. */
typedef struct efk_box {
    mote_range at[3];
} efk_box;

/* Reads X, Y and Z, as a box of one point. */
efk_box mote_efk_vector(const efk_node *node, const element *from, const char *path, double default_value);
efk_box mote_efk_random_vector(const efk_node *node, const element *from, const char *path,
                               double default_value);
mote_range mote_efk_random_number(const efk_node *node, const element *from, const char *path,
                                  double default_value);

/* Replaces `values` with the result of the equation whose number is under `key`, if there is one. The inputs
 * are at the project's values, the time is 0, and rand() gives `random` (equation.c). */
void mote_efk_apply_equation(const efk_node *node, const element *from, const char *key, double random,
                             double values[4]);

/* These two leave out a vector that is zero. The second writes the box's middle and its half widths. */
void mote_efk_put_vector(json_t *object, const char *key, efk_vector vector);
void mote_efk_put_box(json_t *object, const char *key, const char *variance_key, efk_box box);

/* Turns a vector by degrees about Z, then X, then Y. */
efk_vector mote_efk_rotate(efk_vector degrees, efk_vector vector);

#define RADIANS_PER_DEGREE (3.141592653589793 / 180)

static inline mote_range exactly(double value)
{
    return (mote_range){value, value};
}

static inline bool is_exact(mote_range range)
{
    return range.min == range.max;
}

static inline efk_vector vector_scale(efk_vector v, double factor)
{
    return (efk_vector){{v.at[0] * factor, v.at[1] * factor, v.at[2] * factor}};
}

/* `a` plus `factor` times `b`. */
static inline efk_vector vector_mul_add(efk_vector a, efk_vector b, double factor)
{
    return (efk_vector){{a.at[0] + b.at[0] * factor, a.at[1] + b.at[1] * factor, a.at[2] + b.at[2] * factor}};
}

static inline double vector_length(efk_vector v)
{
    return sqrt(v.at[0] * v.at[0] + v.at[1] * v.at[1] + v.at[2] * v.at[2]);
}

static inline efk_box box_of(mote_range each)
{
    return (efk_box){{each, each, each}};
}

static inline efk_box box_at(efk_vector point)
{
    return (efk_box){{exactly(point.at[0]), exactly(point.at[1]), exactly(point.at[2])}};
}

static inline efk_vector box_middle(efk_box box)
{
    return (efk_vector){{range_mean(box.at[0]), range_mean(box.at[1]), range_mean(box.at[2])}};
}

static inline efk_vector box_half_widths(efk_box box)
{
    return (efk_vector){{half_width(box.at[0]), half_width(box.at[1]), half_width(box.at[2])}};
}

static inline efk_box box_scale(efk_box box, double factor)
{
    return (efk_box){
        {range_scale(box.at[0], factor), range_scale(box.at[1], factor), range_scale(box.at[2], factor)}};
}

/* As range_sum. */
static inline efk_box box_sum(efk_box a, efk_box b)
{
    return (efk_box){{range_sum(a.at[0], b.at[0]), range_sum(a.at[1], b.at[1]), range_sum(a.at[2], b.at[2])}};
}

/* These three read a key that has been written. */
static inline bool has_value(const json_t *object, const char *key, const char *value)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text && strcmp(text, value) == 0;
}

static inline efk_vector vector_at(const json_t *object, const char *key)
{
    efk_vector vector;
    for (size_t i = 0; i < 3; i++)
        vector.at[i] = json_number_value(json_array_get(json_object_get(object, key), i));
    return vector;
}

static inline mote_range range_at(const json_t *object, const char *key, double default_value)
{
    const json_t *value = json_object_get(object, key);
    if (!value) return exactly(default_value);
    return (mote_range){json_number_value(json_is_array(value) ? json_array_get(value, 0) : value),
                        mote_number_at(object, key)};
}

/* Of a shape that has been written. */
static inline efk_vector axis_of_shape(const json_t *shape)
{
    return json_object_get(shape, "axis") ? vector_at(shape, "axis") : (efk_vector){{0, 1, 0}};
}

static inline bool box_is_zero(efk_box box)
{
    return is_zero(box.at[0]) && is_zero(box.at[1]) && is_zero(box.at[2]);
}

static inline bool box_is_point(efk_box box)
{
    return is_exact(box.at[0]) && is_exact(box.at[1]) && is_exact(box.at[2]);
}

#endif
