#include "import/curve.h"

void mote_add_color_key(curve *to, double t, color4 value)
{
    if (to->count == MAX_CURVE_KEYS) return;
    to->t[to->count] = clamp(t, to->count ? to->t[to->count - 1] : 0, 1);
    to->value[to->count++] = value;
}

void mote_add_key(curve *to, double t, double value)
{
    mote_add_color_key(to, t, (color4){{value}});
}

/* Adds a key wherever a channel crosses `level`, while there is room. */
static void split_at(curve *keys, double level)
{
    for (int channel = 0; channel < 4; channel++)
        for (size_t at = 1; at < keys->count && keys->count < MAX_CURVE_KEYS; at++) {
            const color4 before = keys->value[at - 1], after = keys->value[at];
            if (!((before.at[channel] - level) * (after.at[channel] - level) < 0)) continue;
            const double fraction = (level - before.at[channel]) / (after.at[channel] - before.at[channel]);
            memmove(keys->t + at + 1, keys->t + at, (keys->count - at) * sizeof *keys->t);
            memmove(keys->value + at + 1, keys->value + at, (keys->count++ - at) * sizeof *keys->value);
            keys->t[at] = keys->t[at - 1] + (keys->t[at] - keys->t[at - 1]) * fraction;
            for (int i = 0; i < 4; i++)
                keys->value[at].at[i] = before.at[i] + (after.at[i] - before.at[i]) * fraction;
            keys->value[at].at[channel] = level;
        }
}

void mote_clamp_curve(curve *keys, double min, double max)
{
    split_at(keys, min);
    split_at(keys, max);
    for (size_t at = 0; at < keys->count; at++)
        for (int i = 0; i < 4; i++) keys->value[at].at[i] = clamp(keys->value[at].at[i], min, max);
}

void mote_abs_curve(curve *keys)
{
    split_at(keys, 0);
    for (size_t at = 0; at < keys->count; at++) keys->value[at].at[0] = fabs(keys->value[at].at[0]);
}

static double color_distance(color4 a, color4 b)
{
    double distance = 0;
    for (int i = 0; i < 4; i++) distance = fmax(distance, fabs(a.at[i] - b.at[i]));
    return distance;
}

static double key_error(const void *context, size_t before, size_t key, size_t after)
{
    const curve *keys = context;
    const double span = keys->t[after] - keys->t[before];
    if (span == 0) return 0;
    color4 line = keys->value[before];
    for (int i = 0; i < 4; i++)
        line.at[i] += (keys->value[after].at[i] - line.at[i]) * (keys->t[key] - keys->t[before]) / span;
    return color_distance(line, keys->value[key]);
}

size_t mote_choose_keys(const sampled_curve *from, double tolerance, size_t *chosen, size_t capacity)
{
    size_t count = 2;
    chosen[0] = 0;
    chosen[1] = from->count - 1;
    for (; count < capacity; count++) {
        double worst = tolerance;
        size_t key = 0, slot = 0;
        for (size_t after = 1; after < count; after++)
            for (size_t i = chosen[after - 1] + 1; i < chosen[after]; i++) {
                const double distance = from->error(from->context, chosen[after - 1], i, chosen[after]);
                if (distance <= worst) continue;
                worst = distance;
                key = i;
                slot = after;
            }
        if (slot == 0) break;
        memmove(chosen + slot + 1, chosen + slot, (count - slot) * sizeof *chosen);
        chosen[slot] = key;
    }
    return count;
}

static size_t simplify(const curve *keys, double tolerance, size_t chosen[MOTE_MAX_CURVE_KEYS])
{
    const size_t count = mote_choose_keys(&(sampled_curve){keys->count, key_error, keys}, tolerance, chosen,
                                          MOTE_MAX_CURVE_KEYS);
    /* A curve is constant beyond its last key. */
    return count -
           (color_distance(keys->value[chosen[count - 2]], keys->value[chosen[count - 1]]) <= tolerance);
}

void mote_put_curve(json_t *object, const char *key, const curve *from)
{
    if (from->count == 0) return;
    size_t chosen[MOTE_MAX_CURVE_KEYS] = {0};
    const size_t count = simplify(from, 1e-4, chosen);
    if (count == 1 && fabs(from->value[0].at[0] - 1) < 1e-6) return;
    json_t *keys = json_array();
    for (const size_t *each = chosen; each < chosen + count; each++)
        json_array_append_new(keys, mote_new_pair(from->t[*each], from->value[*each].at[0]));
    mote_put(object, key, keys);
}

void mote_put_gradient(json_t *object, const char *key, const curve *from)
{
    size_t chosen[MOTE_MAX_CURVE_KEYS] = {0};
    const size_t count = simplify(from, 1.0 / 255, chosen);
    json_t *keys = json_array();
    for (const size_t *each = chosen; each < chosen + count; each++)
        json_array_append_new(
            keys, json_pack("[oo]", mote_new_number(from->t[*each]), mote_new_color(from->value[*each])));
    mote_put(object, key, keys);
}

void mote_put_color_curve(json_t *emitter, curve *from)
{
    if (from->count == 0) return;
    mote_clamp_curve(from, 0, 1);
    size_t chosen[MOTE_MAX_CURVE_KEYS] = {0};
    const size_t count = simplify(from, 1.0 / 255, chosen);
    if (count == 1 && color_distance(from->value[0], WHITE) < 1.0 / 255) return;
    if (count == 1 && !json_object_get(emitter, "color") && !json_object_get(emitter, "end_color")) {
        mote_put_colors(emitter, "color", from->value[0], from->value[0]);
        return;
    }
    mote_put_gradient(emitter, "color_over_life", from);
}
