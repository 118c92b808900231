#include "effect/validate.h"

#include "effect/format.h"

const mote_limits mote_unit_limits = {0, 1, false};

/* A float is held to the float nearest each limit, as 0.001f is not 0.001. */
static bool float_is_within(float value, mote_limits limits)
{
    return value >= (float)limits.min && value <= (float)limits.max;
}

static bool refuse_number(double value, mote_limits limits, bool whole, const mote_path *path,
                          mote_error *error)
{
    mote_phrase cause = {""};
    mote_say(&cause, "expected a %snumber", whole ? "whole " : "");
    mote_say_limits(&cause, limits);
    mote_say(&cause, ", not ");
    mote_say_number(&cause, value);
    bool past_limit = limits.stated && isfinite(value) && (limits.min < 0 ? fabs(value) : value) > limits.max;
    return FAIL_AT(error, past_limit ? MOTE_ERROR_LIMIT : MOTE_ERROR_INVALID, path, "%s", cause.text);
}

bool mote_check_number(double value, mote_limits limits, bool whole, const mote_path *path, mote_error *error)
{
    if (value >= limits.min && value <= limits.max && (!whole || value == (double)(int64_t)value)) return true;
    return refuse_number(value, limits, whole, path, error);
}

bool mote_check_length(const mote_field *field, size_t count, const mote_path *path, mote_error *error)
{
    bool list = field->kind == KIND_LIST || field->kind == KIND_ARRAY;
    size_t most = mote_longest(field);
    if (count <= most) return true;
    return FAIL_AT(error, MOTE_ERROR_LIMIT, path, "expected at most %zu %s, not %zu", most,
                   list ? "items" : "keys", count);
}

static float float_at(const void *floats, size_t index)
{
    float value;
    memcpy(&value, (const char *)floats + index * sizeof value, sizeof value);
    return value;
}

static bool check_float(float value, mote_limits limits, const mote_path *path, mote_error *error)
{
    return float_is_within(value, limits) || refuse_number((double)value, limits, false, path, error);
}

static bool check_floats(const void *floats, size_t count, mote_limits limits, const mote_path *path,
                         mote_error *error)
{
    for (size_t i = 0; i < count; i++) {
        float value = float_at(floats, i);
        if (!float_is_within(value, limits))
            return refuse_number((double)value, limits, false, &(mote_path){path, NULL, i}, error);
    }
    return true;
}

static bool check_color(const void *color, const mote_path *path, mote_error *error)
{
    return check_floats(color, 4, mote_unit_limits, path, error);
}

/* `low_name` says where `low` comes from. */
static bool check_order(double low, double high, const char *low_name, const mote_path *path, mote_error *error)
{
    if (low <= high) return true;
    mote_phrase cause = {""};
    mote_say(&cause, "expected at least ");
    mote_say_number(&cause, low);
    mote_say(&cause, " (%s), not ", low_name);
    mote_say_number(&cause, high);
    return FAIL_AT(error, MOTE_ERROR_INVALID, path, "%s", cause.text);
}

static bool check_pair(double min, double max, const mote_path *path, mote_error *error)
{
    if (min <= max) return true;
    mote_phrase found = {""};
    mote_say_number(&found, min);
    mote_say(&found, ", ");
    mote_say_number(&found, max);
    return FAIL_AT(error, MOTE_ERROR_INVALID, path,
                   "expected [min, max] with min no greater than max, not [%s]", found.text);
}

static bool is_forever(const mote_field *field, double value)
{
    return (field->flags & FIELD_FOREVER) && value == MOTE_FOREVER;
}

bool mote_check_range(const mote_field *field, const mote_range *range, const mote_path *path,
                      mote_error *error)
{
    if (is_forever(field, range->min) != is_forever(field, range->max))
        return FAIL_AT(error, MOTE_ERROR_INVALID, path,
                       "expected min and max both MOTE_FOREVER, or both finite");
    if (is_forever(field, range->min)) return true;
    return mote_check_number(range->min, field->limits, false, path, error) &&
           mote_check_number(range->max, field->limits, false, path, error) &&
           check_pair(range->min, range->max, path, error);
}

static bool check_vector(const mote_field *field, const void *vector, const mote_path *path, mote_error *error)
{
    size_t count = field->size / sizeof(float);
    if (!check_floats(vector, count, field->limits, path, error)) return false;
    if (field->flags & FIELD_ORDERED)
        return check_pair((double)float_at(vector, 0), (double)float_at(vector, 1), path, error);
    if (!(field->flags & FIELD_NOT_ZERO)) return true;
    for (size_t i = 0; i < count; i++)
        if (float_at(vector, i) != 0) return true;
    return FAIL_AT(error, MOTE_ERROR_INVALID, path, "expected a %s, not all zeros",
                   field->size == sizeof(mote_quat) ? "rotation" : "direction");
}

/* A key is its t, followed by one float or by a colour. */
static bool check_key(const mote_field *field, const void *keys, size_t index, const mote_path *path,
                      mote_error *error)
{
    size_t stride = mote_item_size(field);
    const char *key = (const char *)keys + index * stride;
    const mote_path t_path = {path, NULL, 0}, value_path = {path, NULL, 1};
    float t = float_at(key, 0), before = index ? float_at(key - stride, 0) : 0;
    if (!check_float(t, mote_unit_limits, &t_path, error)) return false;
    if (!check_order((double)before, (double)t, "the t of the key before", &t_path, error)) return false;
    return field->kind == KIND_CURVE ? check_float(float_at(key, 1), field->limits, &value_path, error)
                                     : check_color(key + sizeof t, &value_path, error);
}

static bool check_array(const mote_field *field, mote_span span, const mote_path *path, mote_error *error)
{
    if (field->flags & FIELD_INDICES) return true;
    if (field->width == 1) return check_floats(span.items, span.count, field->limits, path, error);
    size_t stride = mote_item_size(field);
    for (size_t i = 0; i < span.count; i++)
        if (!check_floats((const char *)span.items + i * stride, field->width, field->limits,
                          &(mote_path){path, NULL, i}, error))
            return false;
    return true;
}

static bool check_span(const mote_field *field, const void *member, const mote_path *path, mote_error *error)
{
    mote_span span;
    memcpy(&span, member, sizeof span);
    if (!mote_check_length(field, span.count, path, error)) return false;
    if (span.count && !span.items)
        return FAIL_AT(error, MOTE_ERROR_INVALID, path, "the array is NULL, but its count is %zu", span.count);
    if (field->kind == KIND_ARRAY) return check_array(field, span, path, error);
    for (size_t i = 0; i < span.count; i++) {
        const mote_path at = {path, NULL, i};
        bool good = field->kind == KIND_LIST
                        ? mote_check_object(field->object, (const char *)span.items + i * field->object->size,
                                            &at, error)
                        : check_key(field, span.items, i, &at, error);
        if (!good) return false;
    }
    return true;
}

static bool check_enum(const mote_field *field, int value, const mote_path *path, mote_error *error)
{
    if (value >= 0 && (size_t)value < mote_name_count(field)) return true;
    mote_phrase names = {""};
    mote_say_names(&names, field, 0, "\"");
    return FAIL_AT(error, MOTE_ERROR_INVALID, path, "expected %s, not %d", names.text, value);
}

static bool check_given(const mote_field *field, const void *member, const mote_path *path, mote_error *error)
{
    const void *pointer;
    memcpy(&pointer, member, sizeof pointer);
    if (!(field->flags & FIELD_REQUIRED)) return true;
    if (pointer)
        return field->kind != KIND_STRING || *(const char *)pointer ||
               FAIL_AT(error, MOTE_ERROR_INVALID, path, "expected a name, not \"\"");
    return FAIL_AT(error, MOTE_ERROR_INVALID, path, "expected %s, not NULL",
                   field->kind == KIND_EFFECT    ? "an effect"
                   : field->kind == KIND_TEXTURE ? "a texture"
                                                 : "a name");
}

static bool check_member(const mote_field *field, const void *member, const mote_path *path, mote_error *error)
{
    switch (field->kind) {
    case KIND_BOOL: return true;
    case KIND_INT: return mote_check_number(mote_whole_at(field, member), field->limits, true, path, error);
    case KIND_FLOAT: return check_float(float_at(member, 0), field->limits, path, error);
    case KIND_DOUBLE:
        return is_forever(field, *(const double *)member) ||
               mote_check_number(*(const double *)member, field->limits, false, path, error);
    case KIND_VECTOR: return check_vector(field, member, path, error);
    case KIND_RANGE: return mote_check_range(field, member, path, error);
    case KIND_COLOR: return check_color(member, path, error);
    case KIND_COLOR_RANGE: return mote_check_object(&mote_format_color_range, member, path, error);
    case KIND_CURVE:
    case KIND_COLOR_CURVE:
    case KIND_ARRAY:
    case KIND_LIST: return check_span(field, member, path, error);
    case KIND_ENUM: return check_enum(field, *(const int *)member, path, error);
    case KIND_STRING:
    case KIND_TEXTURE:
    case KIND_FONT:
    case KIND_EFFECT: return check_given(field, member, path, error);
    case KIND_OBJECT: return mote_check_object(field->object, member, path, error);
    }
    return true;
}

/* For a float or a vector. */
static bool check_not_below(const mote_field *field, const mote_field *low, const char *value,
                            const mote_path *path, mote_error *error)
{
    for (size_t i = 0; i < field->size / sizeof(float); i++) {
        const mote_path item = {path, NULL, i};
        if (!check_order((double)float_at(value + low->offset, i), (double)float_at(value + field->offset, i),
                         low->key, field->kind == KIND_VECTOR ? &item : path, error))
            return false;
    }
    return true;
}

/* A struct has no way to leave a key out, but for a curve with no keys and a time with no end. */
static bool check_needs(const mote_field *field, const mote_field *needed, const char *value,
                        const mote_path *path, mote_error *error)
{
    if ((field->kind != KIND_CURVE && field->kind != KIND_COLOR_CURVE) || !(needed->flags & FIELD_FOREVER))
        return true;
    mote_span keys;
    double time;
    memcpy(&keys, value + field->offset, sizeof keys);
    memcpy(&time, value + needed->offset, sizeof time);
    if (keys.count == 0 || time != MOTE_FOREVER) return true;
    return FAIL_AT(error, MOTE_ERROR_INVALID, path, "needs a \"%s\" that is not MOTE_FOREVER", needed->key);
}

bool mote_check_object(const mote_object *object, const void *value, const mote_path *path, mote_error *error)
{
    for (const mote_field *field = object->fields; field < object->fields + object->field_count; field++) {
        if (field->flags & FIELD_SHORTHAND) continue;
        /* A key for another type need not be given, and need not be in order, but must be a good value. */
        bool applies = !field->only || mote_field_applies(object, field, value);
        if (!applies &&
            (field->kind == KIND_EFFECT || field->kind == KIND_TEXTURE || field->kind == KIND_STRING))
            continue;
        const mote_path at = {path, field->key, 0};
        if (!check_member(field, (const char *)value + field->offset, &at, error)) return false;
        if (applies && field->not_below &&
            !check_not_below(field, mote_find_field(object, field->not_below), value, &at, error))
            return false;
        if (applies && field->needs &&
            !check_needs(field, mote_find_field(object, field->needs), value, &at, error))
            return false;
    }
    return !object->check || object->check(value, path, error);
}

bool mote_validate_emitter(const mote_emitter_def *def, const char *path, mote_error *error)
{
    return mote_check_object(&mote_format_emitter, def, &(mote_path){NULL, path, 0}, error);
}

bool mote_validate_placement(const mote_placement *placement, const char *path, mote_error *error)
{
    mote_billboard_def def; /* the rest of it is never read */
    def.placement = *placement;
    return mote_check_object(&mote_format_placement, &def, &(mote_path){NULL, path, 0}, error);
}

bool mote_validate_look(const mote_look *look, const char *path, mote_error *error)
{
    const mote_path at = {NULL, path, 0};
    if (look->facing == MOTE_FACING_RIBBON)
        return FAIL_AT(error, MOTE_ERROR_INVALID, &(mote_path){&at, "facing", 0},
                       "\"ribbon\" joins an emitter's particles, so a billboard cannot have it");
    return mote_check_object(&mote_format_look, look, &at, error);
}

bool mote_validate_billboard(const mote_billboard_def *def, const char *path, mote_error *error)
{
    return mote_check_object(&mote_format_billboard, def, &(mote_path){NULL, path, 0}, error);
}

bool mote_validate_scatter(const mote_scatter *scatter, const char *path, mote_error *error)
{
    return mote_check_object(&mote_format_scatter, scatter, &(mote_path){NULL, path, 0}, error);
}

bool mote_validate_label(const mote_label_def *def, const char *path, mote_error *error)
{
    return mote_check_object(&mote_format_label, def, &(mote_path){NULL, path, 0}, error);
}

bool mote_validate_child(const mote_child *child, const char *path, mote_error *error)
{
    return mote_check_object(&mote_format_child, child, &(mote_path){NULL, path, 0}, error);
}

bool mote_validate_collider(const mote_collider *collider, const char *path, mote_error *error)
{
    return mote_check_object(&mote_format_collider, collider, &(mote_path){NULL, path, 0}, error);
}

bool mote_validate_links(const mote_effect_def *def, mote_error *error)
{
    static const char *const keys[] = {"parameters", "detail", "priority"};
    const mote_effect_file file = {.def = *def};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const mote_field *field = mote_find_field(&mote_format_file, keys[i]);
        if (!check_member(field, (const char *)&file + field->offset, &(mote_path){NULL, keys[i], 0}, error))
            return false;
    }
    return mote_check_links(def, error);
}
