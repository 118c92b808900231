#include "import/gdx_value.h"

gdx_place gdx_find(const gdx_value *value, double t)
{
    for (size_t next = 1; next < value->count; next++) {
        const double from = value->timeline[next - 1], to = value->timeline[next];
        if (to > t) return (gdx_place){next - 1, next, to > from ? (t - from) / (to - from) : 0};
    }
    const size_t last = value->count ? value->count - 1 : 0;
    return (gdx_place){last, last, 0};
}

double gdx_scaling(const gdx_value *value, double t)
{
    const gdx_place at = gdx_find(value, t);
    return value->scaling[at.key] + (value->scaling[at.next] - value->scaling[at.key]) * at.share;
}

static mote_range mixed(const gdx_value *value, double scaling)
{
    return sum_of(times(value->low, value->relative ? 1 : 1 - scaling), times(value->high, scaling));
}

mote_range gdx_at(const gdx_value *value, double t)
{
    return mixed(value, gdx_scaling(value, t));
}

mote_range gdx_overall(const gdx_value *value)
{
    enum { SAMPLES = 200 };
    if (gdx_is_level(value)) return gdx_at(value, 0);
    double mean = 0, square = 0;
    for (int each = 0; each < SAMPLES; each++) {
        const mote_range range = gdx_at(value, (each + 0.5) / SAMPLES);
        mean += middle_of(range) / SAMPLES;
        square += (pow(middle_of(range), 2) + pow(reach_of(range), 2) / 3) / SAMPLES;
    }
    return around(mean, sqrt(3 * fmax(square - mean * mean, 0)));
}

bool gdx_is_level(const gdx_value *value)
{
    const bool fixed = reach_of(value->low) == 0 && reach_of(value->high) == 0;
    if (value->relative ? is_zero(value->high) : fixed && value->low.min == value->high.min) return true;
    for (size_t each = 1; each < value->count; each++)
        if (value->scaling[each] != value->scaling[0]) return false;
    return true;
}

bool gdx_is_straight(const gdx_value *value)
{
    const double first = gdx_scaling(value, 0), last = gdx_scaling(value, 1);
    for (size_t each = 0; each < value->count; each++)
        if (fabs(value->scaling[each] - first - (last - first) * value->timeline[each]) > 0.02) return false;
    return true;
}

void gdx_curve(const gdx_value *value, double offset, double factor, curve *to)
{
    to->count = 0;
    add_key(to, 0, offset + factor * gdx_scaling(value, 0));
    for (size_t each = 1; each < value->count && value->timeline[each] <= 1; each++)
        add_key(to, value->timeline[each], offset + factor * value->scaling[each]);
    add_key(to, 1, offset + factor * gdx_scaling(value, 1));
}

void gdx_product(const gdx_value *value, product *to)
{
    to->over_time.count = 0;
    to->exact = true;
    to->draw = gdx_at(value, 0);
    if (gdx_is_level(value)) return;
    if (is_zero(value->low) || (is_zero(value->high) && !value->relative)) {
        const bool rises = is_zero(value->low);
        to->draw = times(rises ? value->high : value->low, 1);
        gdx_curve(value, !rises, rises ? 1 : -1, &to->over_time);
        return;
    }
    /* The draw is the one at the key where the mean is greatest. */
    for (size_t each = 1; each < value->count; each++) {
        const mote_range there = mixed(value, value->scaling[each]);
        if (fabs(middle_of(there)) > fabs(middle_of(to->draw))) to->draw = there;
    }
    to->exact = reach_of(value->low) == 0 && reach_of(value->high) == 0;
    const double peak = middle_of(to->draw), low = middle_of(value->low);
    if (peak != 0)
        gdx_curve(value, low / peak, (middle_of(value->high) - (value->relative ? 0 : low)) / peak,
                  &to->over_time);
}
