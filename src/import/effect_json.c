#include "import/effect_json.h"

#include <stdio.h>
#include <stdlib.h>

mote_range mote_clamp_range(mote_range range, double min, double max)
{
    const double low = clamp(range.min, min, max), high = clamp(range.max, min, max);
    if (low == high || (low == range.min && high == range.max)) return (mote_range){low, high};
    const double width = range.max - range.min, below = (low - range.min) / width,
                 above = (range.max - high) / width, inside = 1 - below - above;
    const double mean = below * low + above * high + inside * (low + high) / 2;
    const double square =
        below * low * low + above * high * high + inside * (low * low + low * high + high * high) / 3;
    const double extent = fmin(sqrt(3 * fmax(square - mean * mean, 0)), fmin(mean - min, max - mean));
    return (mote_range){fmax(mean - extent, min), fmin(mean + extent, max)};
}

/* ---- Keys ---- */

json_t *mote_new_number(double value)
{
    /* A value that is too large stays so, and validation then names its key. The digits are written and read in
     * the same locale. */
    char digits[32];
    (void)snprintf(digits, sizeof digits, "%.6g", fabs(value) < 1e-9 ? 0 : clamp(value, -1e15, 1e15));
    const double rounded = strtod(digits, NULL);
    return rounded == floor(rounded) ? json_integer((json_int_t)rounded) : json_real(rounded);
}

json_t *mote_new_pair(double first, double second)
{
    return json_pack("[oo]", mote_new_number(first), mote_new_number(second));
}

json_t *mote_new_cutoff_curve(double t)
{
    return json_pack("[oo]", mote_new_pair(t, 1), mote_new_pair(t, 0));
}

json_t *mote_new_vector(double x, double y, double z)
{
    return json_pack("[ooo]", mote_new_number(x), mote_new_number(y), mote_new_number(z));
}

json_t *mote_new_color(color4 color)
{
    json_t *list = json_array();
    for (int i = 0; i < (color.at[3] < 1 ? 4 : 3); i++)
        json_array_append_new(list, mote_new_number(round(clamp(color.at[i], 0, 1) * 1000) / 1000));
    return list;
}

void mote_put(json_t *object, const char *key, json_t *value)
{
    json_object_set_new(object, key, value);
}

void mote_put_string(json_t *object, const char *key, const char *text)
{
    mote_put(object, key, json_string(text));
}

void mote_put_number(json_t *object, const char *key, double value, double default_value)
{
    if (value != default_value) mote_put(object, key, mote_new_number(value));
}

void mote_put_count(json_t *object, const char *key, double count)
{
    mote_put(object, key, json_integer((json_int_t)round(clamp(count, 0, 1e15))));
}

void mote_put_range(json_t *object, const char *key, mote_range range, double default_value)
{
    if (range.min == range.max)
        mote_put_number(object, key, range.min, default_value);
    else
        mote_put(object, key, mote_new_pair(range.min, range.max));
}

void mote_put_vector(json_t *object, const char *key, double x, double y, double z)
{
    if (x != 0 || y != 0 || z != 0) mote_put(object, key, mote_new_vector(x, y, z));
}

void mote_put_colors(json_t *object, const char *key, color4 a, color4 b)
{
    color4 low, high;
    bool varies = false, white = true;
    for (int i = 0; i < 4; i++) {
        low.at[i] = fmin(a.at[i], b.at[i]);
        high.at[i] = fmax(a.at[i], b.at[i]);
        varies |= low.at[i] != high.at[i];
        white &= low.at[i] >= 1;
    }
    if (white && strcmp(key, "color") == 0) return;
    mote_put(object, key,
             varies ? json_pack("{so so}", "min", mote_new_color(low), "max", mote_new_color(high))
                    : mote_new_color(low));
}

double mote_number_at(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    return json_number_value(json_is_array(value) ? json_array_get(value, 1) : value);
}

json_t *mote_ensure_object(json_t *object, const char *key)
{
    if (!json_object_get(object, key)) mote_put(object, key, json_object());
    return json_object_get(object, key);
}

json_t *mote_append_object(json_t *object, const char *key)
{
    if (!json_object_get(object, key)) mote_put(object, key, json_array());
    json_t *item = json_object();
    return json_array_append_new(json_object_get(object, key), item) == 0 ? item : NULL;
}

/* ---- Emitters ---- */

static bool is_taken(const importer *imp, const char *name)
{
    for (size_t i = 0; i < json_array_size(imp->emitters); i++) {
        const char *other = json_string_value(json_object_get(json_array_get(imp->emitters, i), "name"));
        if (other && strcmp(other, name) == 0) return true;
    }
    return false;
}

/* How many emitters have the name, alone or with a number after it. */
static size_t count_namesakes(const importer *imp, const char *name)
{
    const size_t length = strlen(name);
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(imp->emitters); i++) {
        const char *other = json_string_value(json_object_get(json_array_get(imp->emitters, i), "name"));
        if (!other || strncmp(other, name, length) != 0) continue;
        const char *rest = other + length;
        count += !rest[0] || (rest[0] == ' ' && !rest[1 + strspn(rest + 1, "0123456789")]);
    }
    return count;
}

const char *mote_unique_emitter_name(importer *imp, const char *name)
{
    const char *unique = mote_import_sprintf(imp, "%.100s", name);
    size_t count = count_namesakes(imp, unique);
    while (unique[0] && is_taken(imp, unique)) unique = mote_import_sprintf(imp, "%.100s %zu", name, ++count);
    return unique;
}

json_t *mote_append_emitter(importer *imp, const char *name)
{
    if (json_array_size(imp->emitters) == imp->max_emitters) {
        mote_import_fail(imp, MOTE_ERROR_LIMIT, 0, "past the limit of %zu emitters in one import",
                         imp->max_emitters);
        return NULL;
    }
    const char *unique = mote_unique_emitter_name(imp, name);
    json_t *emitter = json_object();
    if (unique[0]) mote_put_string(emitter, "name", unique);
    return json_array_append_new(imp->emitters, emitter) == 0 ? emitter : NULL;
}

static double position_of(const json_t *object, size_t axis)
{
    return json_number_value(json_array_get(json_object_get(object, "position"), axis));
}

void mote_shift_colliders(json_t *emitter, const json_t *by, double sign)
{
    const json_t *colliders = json_object_get(json_object_get(emitter, "collision"), "colliders");
    for (size_t i = 0; i < json_array_size(colliders); i++) {
        json_t *collider = json_array_get(colliders, i);
        double position[3];
        for (size_t axis = 0; axis < 3; axis++)
            position[axis] = position_of(collider, axis) + sign * position_of(by, axis);
        json_object_del(collider, "position");
        mote_put_vector(collider, "position", position[0], position[1], position[2]);
    }
}

json_t *mote_append_force(json_t *emitter, const char *type, mote_range strength)
{
    if (is_zero(strength)) return NULL;
    json_t *force = mote_append_object(emitter, "forces");
    mote_put_string(force, "type", type);
    mote_put(force, "strength", mote_new_number(range_mean(strength)));
    mote_put_number(force, "variance", half_width(strength), 0);
    return force;
}

void mote_put_velocity_2d(json_t *emitter, mote_range degrees, mote_range speed)
{
    if (is_zero(speed)) return;
    json_t *velocity = mote_ensure_object(emitter, "velocity");
    const double angle = fmod(range_mean(degrees), 360) * acos(-1) / 180;
    mote_put_vector(velocity, "direction", cos(angle), sin(angle), 0);
    mote_put_number(velocity, "spread", fmin(half_width(degrees), 180), 0);
    if (half_width(degrees) > 0) mote_put_vector(velocity, "normal", 0, 0, 1);
    mote_put_range(velocity, "speed", speed, 0);
}

void mote_put_rectangle(json_t *emitter, double half_x, double half_y)
{
    const double x = fabs(half_x), y = fabs(half_y);
    if (x == 0 && y == 0) return;
    mote_put(emitter, "shape",
             json_pack("{ss so so}", "type", "box", "min", mote_new_vector(-x, -y, 0), "max",
                       mote_new_vector(x, y, 0)));
}
