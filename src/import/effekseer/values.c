#include "import/effekseer/values.h"

static const char *const AXES[3] = {"X", "Y", "Z"};

efk_box mote_efk_vector(const efk_node *node, const element *from, const char *path, double default_value)
{
    const element *own = mote_efk_find(from, path);
    double low[4] = {0}, high[4] = {0};
    for (int i = 0; i < 3; i++) low[i] = high[i] = mote_efk_number(node->imp, own, AXES[i], default_value);
    mote_efk_apply_equation(node, own, "DynamicEquation", 0, low);
    mote_efk_apply_equation(node, own, "DynamicEquation", 1, high);
    return (efk_box){{range_of(low[0], high[0]), range_of(low[1], high[1]), range_of(low[2], high[2])}};
}

static void apply_to_ranges(const efk_node *node, const element *from, mote_range *ranges, int count)
{
    double low[4] = {0}, high[4] = {0};
    for (int i = 0; i < count; i++) {
        low[i] = ranges[i].min;
        high[i] = ranges[i].max;
    }
    mote_efk_apply_equation(node, from, "DynamicEquationMin", 0, low);
    mote_efk_apply_equation(node, from, "DynamicEquationMax", 1, high);
    for (int i = 0; i < count; i++) ranges[i] = range_of(low[i], high[i]);
}

efk_box mote_efk_random_vector(const efk_node *node, const element *from, const char *path,
                               double default_value)
{
    const element *own = mote_efk_find(from, path);
    efk_box box;
    for (int i = 0; i < 3; i++) box.at[i] = mote_efk_range(node->imp, own, AXES[i], default_value);
    apply_to_ranges(node, own, box.at, 3);
    return box;
}

mote_range mote_efk_random_number(const efk_node *node, const element *from, const char *path,
                                  double default_value)
{
    mote_range range = mote_efk_range(node->imp, from, path, default_value);
    apply_to_ranges(node, mote_efk_find(from, path), &range, 1);
    return range;
}

void mote_efk_put_vector(json_t *object, const char *key, efk_vector vector)
{
    if (vector_length(vector) > 1e-9) mote_put_vector(object, key, vector.at[0], vector.at[1], vector.at[2]);
}

void mote_efk_put_box(json_t *object, const char *key, const char *variance_key, efk_box box)
{
    mote_efk_put_vector(object, key, box_middle(box));
    mote_efk_put_vector(object, variance_key, box_half_widths(box));
}

efk_vector mote_efk_rotate(efk_vector degrees, efk_vector vector)
{
    for (int step = 0; step < 3; step++) {
        const int axis = (step + 2) % 3, first = (axis + 1) % 3, second = (axis + 2) % 3;
        const double angle = degrees.at[axis] * RADIANS_PER_DEGREE, a = vector.at[first], b = vector.at[second];
        vector.at[first] = a * cos(angle) - b * sin(angle);
        vector.at[second] = a * sin(angle) + b * cos(angle);
    }
    return vector;
}
