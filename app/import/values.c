#include "import/values.h"

#include <stdio.h>
#include <stdlib.h>

mote_range clamped(mote_range range, double least, double most)
{
    const double low = within(range.min, least, most), high = within(range.max, least, most);
    if (low == high || (low == range.min && high == range.max)) return (mote_range){low, high};
    const double width = range.max - range.min, below = (low - range.min) / width,
                 above = (range.max - high) / width, inside = 1 - below - above;
    const double mean = below * low + above * high + inside * (low + high) / 2;
    const double square =
        below * low * low + above * high * high + inside * (low * low + low * high + high * high) / 3;
    const double reach = fmin(sqrt(3 * fmax(square - mean * mean, 0)), fmin(mean - least, most - mean));
    return (mote_range){fmax(mean - reach, least), fmin(mean + reach, most)};
}

/* ---- Keys ---- */

json_t *number(double value)
{
    /* What is too large stays so, for the loader to refuse by name. */
    char digits[32];
    snprintf(digits, sizeof digits, "%.6g", fabs(value) < 1e-9 ? 0 : within(value, -1e15, 1e15));
    const double rounded = strtod(digits, NULL);
    return rounded == floor(rounded) ? json_integer((json_int_t)rounded) : json_real(rounded);
}

json_t *vector_of(double x, double y, double z)
{
    return json_pack("[ooo]", number(x), number(y), number(z));
}

json_t *color_of(rgba color)
{
    json_t *list = json_array();
    for (int each = 0; each < (color.at[3] < 1 ? 4 : 3); each++)
        json_array_append_new(list, number(round(within(color.at[each], 0, 1) * 1000) / 1000));
    return list;
}

void put(json_t *object, const char *key, json_t *value)
{
    json_object_set_new(object, key, value);
}

void put_text(json_t *object, const char *key, const char *text)
{
    put(object, key, json_string(text));
}

void put_number(json_t *object, const char *key, double value, double usual)
{
    if (value != usual) put(object, key, number(value));
}

void put_count(json_t *object, const char *key, double count)
{
    put(object, key, json_integer((json_int_t)round(within(count, 0, 1e15))));
}

void put_range(json_t *object, const char *key, mote_range range, double usual)
{
    if (range.min == range.max)
        put_number(object, key, range.min, usual);
    else
        put(object, key, json_pack("[oo]", number(range.min), number(range.max)));
}

void put_vector(json_t *object, const char *key, double x, double y, double z)
{
    if (x != 0 || y != 0 || z != 0) put(object, key, vector_of(x, y, z));
}

void put_colors(json_t *object, const char *key, rgba a, rgba b)
{
    rgba low, high;
    bool varies = false, white = true;
    for (int each = 0; each < 4; each++) {
        low.at[each] = fmin(a.at[each], b.at[each]);
        high.at[each] = fmax(a.at[each], b.at[each]);
        varies |= low.at[each] != high.at[each];
        white &= low.at[each] >= 1;
    }
    if (white && strcmp(key, "color") == 0) return;
    put(object, key,
        varies ? json_pack("{so so}", "min", color_of(low), "max", color_of(high)) : color_of(low));
}

json_t *part(json_t *object, const char *key)
{
    if (!json_object_get(object, key)) put(object, key, json_object());
    return json_object_get(object, key);
}

json_t *add_item(json_t *object, const char *key)
{
    if (!json_object_get(object, key)) put(object, key, json_array());
    json_t *item = json_object();
    return json_array_append_new(json_object_get(object, key), item) == 0 ? item : NULL;
}

/* ---- Emitters ---- */

static bool is_taken(const job *work, const char *name)
{
    for (size_t each = 0; each < json_array_size(work->emitters); each++) {
        const char *other = json_string_value(json_object_get(json_array_get(work->emitters, each), "name"));
        if (other && strcmp(other, name) == 0) return true;
    }
    return false;
}

json_t *add_emitter(job *work, const char *name)
{
    size_t count = json_array_size(work->emitters);
    if (count == MOST_EMITTERS) {
        set_refusal(work, MOTE_ERROR_LIMIT, 0, "past the limit of %d emitters in one import", MOST_EMITTERS);
        return NULL;
    }
    const char *own = phrase(work, "%.100s", name);
    while (own[0] && is_taken(work, own)) own = phrase(work, "%.100s %zu", name, ++count);
    json_t *emitter = json_object();
    if (own[0]) put_text(emitter, "name", own);
    return json_array_append_new(work->emitters, emitter) == 0 ? emitter : NULL;
}

void add_burst(json_t *emitter, double count)
{
    if (count >= 0.5) put_count(add_item(emitter, "bursts"), "count", count);
}

json_t *add_force(json_t *emitter, const char *type, mote_range strength)
{
    if (is_zero(strength)) return NULL;
    json_t *force = add_item(emitter, "forces");
    put_text(force, "type", type);
    put(force, "strength", number(middle_of(strength)));
    put_number(force, "variance", reach_of(strength), 0);
    return force;
}

void put_fan(json_t *emitter, mote_range degrees, mote_range speed)
{
    if (is_zero(speed)) return;
    json_t *velocity = part(emitter, "velocity");
    const double angle = fmod(middle_of(degrees), 360) * acos(-1) / 180;
    put_vector(velocity, "direction", cos(angle), sin(angle), 0);
    put_number(velocity, "spread", fmin(reach_of(degrees), 180), 0);
    if (reach_of(degrees) > 0) put_vector(velocity, "normal", 0, 0, 1);
    put_range(velocity, "speed", speed, 0);
}

void put_rectangle(json_t *emitter, double half_width, double half_height)
{
    const double x = fabs(half_width), y = fabs(half_height);
    if (x == 0 && y == 0) return;
    put(emitter, "shape",
        json_pack("{ss so so}", "type", "box", "min", vector_of(-x, -y, 0), "max", vector_of(x, y, 0)));
}
