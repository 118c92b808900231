#include "import/curve.h"

void add_color_key(curve *to, double t, rgba value)
{
    if (to->count == MOST_CURVE_KEYS) return;
    to->t[to->count] = within(t, to->count ? to->t[to->count - 1] : 0, 1);
    to->value[to->count++] = value;
}

void add_key(curve *to, double t, double value)
{
    add_color_key(to, t, (rgba){{value}});
}

static double gap_between(rgba a, rgba b)
{
    double gap = 0;
    for (int each = 0; each < 4; each++) gap = fmax(gap, fabs(a.at[each] - b.at[each]));
    return gap;
}

/* How far a key is from the straight line between two others. */
static double stray(const curve *of, size_t before, size_t key, size_t after)
{
    const double span = of->t[after] - of->t[before];
    if (span == 0) return 0;
    rgba line = of->value[before];
    for (int each = 0; each < 4; each++)
        line.at[each] += (of->value[after].at[each] - line.at[each]) * (of->t[key] - of->t[before]) / span;
    return gap_between(line, of->value[key]);
}

/* Starts from the two ends, and adds the key that strays farthest until none does by more than `tolerance`. */
static size_t choose_keys(const curve *of, double tolerance, size_t chosen[MOTE_MAX_CURVE_KEYS])
{
    size_t count = 2;
    chosen[0] = 0;
    chosen[1] = of->count - 1;
    for (; count < MOTE_MAX_CURVE_KEYS; count++) {
        double worst = tolerance;
        size_t key = 0, place = 0;
        for (size_t after = 1; after < count; after++)
            for (size_t each = chosen[after - 1] + 1; each < chosen[after]; each++) {
                const double gap = stray(of, chosen[after - 1], each, chosen[after]);
                if (gap <= worst) continue;
                worst = gap;
                key = each;
                place = after;
            }
        if (place == 0) break;
        memmove(chosen + place + 1, chosen + place, (count - place) * sizeof *chosen);
        chosen[place] = key;
    }
    /* A curve is level beyond its last key. */
    return count - (gap_between(of->value[chosen[count - 2]], of->value[chosen[count - 1]]) <= tolerance);
}

void put_curve(json_t *object, const char *key, const curve *from)
{
    if (from->count == 0) return;
    size_t chosen[MOTE_MAX_CURVE_KEYS] = {0};
    const size_t count = choose_keys(from, 1e-4, chosen);
    if (count == 1 && fabs(from->value[0].at[0] - 1) < 1e-6) return;
    json_t *keys = json_array();
    for (const size_t *each = chosen; each < chosen + count; each++)
        json_array_append_new(keys,
                              json_pack("[oo]", number(from->t[*each]), number(from->value[*each].at[0])));
    put(object, key, keys);
}

void put_color_curve(json_t *emitter, const curve *from)
{
    if (from->count == 0) return;
    size_t chosen[MOTE_MAX_CURVE_KEYS] = {0};
    const size_t count = choose_keys(from, 1.0 / 255, chosen);
    if (count == 1 && !json_object_get(emitter, "color")) {
        put_colors(emitter, "color", from->value[0], from->value[0]);
        return;
    }
    json_t *keys = json_array();
    for (const size_t *each = chosen; each < chosen + count; each++)
        json_array_append_new(keys, json_pack("[oo]", number(from->t[*each]), color_of(from->value[*each])));
    put(emitter, "color_over_life", keys);
}
