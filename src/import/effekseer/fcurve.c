#include "import/effekseer/fcurve.h"

#include <stdlib.h>

typedef struct point {
    double time, value;
} point;

typedef struct efk_fcurve_key {
    point at, left, right; /* the key, and its two handles */
    bool is_linear;        /* from here to the next key */
} key;

static int compare_keys(const void *a, const void *b)
{
    const point first = ((const key *)a)->at, second = ((const key *)b)->at;
    const double difference = first.time != second.time ? first.time - second.time : first.value - second.value;
    return (difference > 0) - (difference < 0);
}

static point read_point(importer *imp, const element *from, const char *time, const char *value)
{
    return (point){mote_efk_number(imp, from, time, 0), mote_efk_number(imp, from, value, 0)};
}

static bool is_key(const element *item)
{
    return strncmp(item->name, "Key", 3) == 0;
}

static efk_edge read_edge(importer *imp, const element *from, const char *name)
{
    const int edge = mote_efk_int(imp, from, name, EFK_EDGE_CONSTANT);
    return edge == EFK_EDGE_LOOP || edge == EFK_EDGE_REVERSED_LOOP ? (efk_edge)edge : EFK_EDGE_CONSTANT;
}

efk_fcurve mote_efk_read_fcurve(importer *imp, const element *from, const char *channel, double default_value)
{
    const element *own = mote_efk_find(mote_efk_find(from, "Keys"), channel);
    efk_fcurve fcurve = {.in_percent = mote_efk_int(imp, from, "Keys/Timeline", 1) == 1,
                         .step = fmax(mote_efk_int(imp, own, "Sampling", 10), 1),
                         .before = read_edge(imp, own, "StartType"),
                         .after = read_edge(imp, own, "EndType"),
                         .offset = range_of(mote_efk_number(imp, own, "OffsetMin", 0),
                                            mote_efk_number(imp, own, "OffsetMax", 0)),
                         .default_value = default_value};
    size_t count = 0;
    for (const element *item = own ? own->first_child : NULL; item; item = item->next) count += is_key(item);
    key *keys = count ? mote_import_alloc(imp, count * sizeof *keys) : NULL;
    if (!keys) return fcurve;
    for (const element *item = own->first_child; item; item = item->next)
        if (is_key(item))
            keys[fcurve.count++] =
                (key){read_point(imp, item, "Frame", "Value"), read_point(imp, item, "LeftX", "LeftY"),
                      read_point(imp, item, "RightX", "RightY"),
                      mote_efk_int(imp, item, "InterpolationType", 0) == 1};
    qsort(keys, count, sizeof *keys, compare_keys);
    fcurve.keys = keys;
    fcurve.first = keys[0].at.time;
    fcurve.length = keys[count - 1].at.time - fcurve.first;
    return fcurve;
}

static point mix(point a, point b, double t)
{
    return (point){a.time + (b.time - a.time) * t, a.value + (b.value - a.value) * t};
}

/* De Casteljau's algorithm. */
static point bezier_at(const point p[4], double t)
{
    const point middle = mix(p[1], p[2], t);
    return mix(mix(mix(p[0], p[1], t), middle, t), mix(middle, mix(p[2], p[3], t), t), t);
}

static double between_keys(const key *from, const key *to, double time)
{
    const double span = to->at.time - from->at.time;
    if (from->is_linear || time == from->at.time)
        return mix(from->at, to->at, (time - from->at.time) / span).value;
    /* Handles that overlap are shortened, so that time only runs forward. */
    const double reach = fabs(from->right.time - from->at.time) + fabs(to->left.time - to->at.time);
    const double share = span / fmax(reach, span);
    const point controls[4] = {from->at, mix(from->at, from->right, share), mix(to->at, to->left, share),
                               to->at};
    double low = 0, high = 1;
    while (high - low > 1e-7)
        *(bezier_at(controls, (low + high) / 2).time < time ? &low : &high) = (low + high) / 2;
    return bezier_at(controls, (low + high) / 2).value;
}

/* `time` counts from the first key. */
static double sample_at(const efk_fcurve *fcurve, double time)
{
    const key *keys = fcurve->keys;
    size_t low = 0, high = fcurve->count - 1;
    time += fcurve->first;
    if (time >= keys[high].at.time) {
        /* The editor takes the last sample of a loop from its start. */
        return keys[fcurve->after == EFK_EDGE_LOOP ? 0 : high].at.value;
    }
    if (time <= fcurve->first) return keys[fcurve->before == EFK_EDGE_REVERSED_LOOP ? high : 0].at.value;
    while (high - low > 1) *(keys[(low + high) / 2].at.time <= time ? &low : &high) = (low + high) / 2;
    return between_keys(&keys[low], &keys[high], time);
}

double mote_efk_fcurve_at(const efk_fcurve *fcurve, double age, double life)
{
    if (fcurve->count == 0) return fcurve->default_value;
    const double length = fcurve->length;
    if (length == 0) return fcurve->keys[0].at.value;
    double time = (fcurve->in_percent ? 100 * age / life : age) - fcurve->first;
    if (time < 0 || time > length) {
        const efk_edge edge = time < 0 ? fcurve->before : fcurve->after;
        const double looped = time - length * floor(time / length);
        time = edge == EFK_EDGE_CONSTANT ? clamp(time, 0, length)
               : edge == EFK_EDGE_LOOP   ? looped
                                         : length - looped;
    }
    const double start = floor(time / fcurve->step) * fcurve->step, end = fmin(start + fcurve->step, length);
    const double value = sample_at(fcurve, start);
    return time > start ? value + (sample_at(fcurve, end) - value) * (time - start) / (end - start) : value;
}
