/* libGDX's values: a random range that a timeline scales. */
#include "import/libgdx/libgdx.h"

gdx_segment mote_gdx_find(const gdx_value *value, double t)
{
    for (size_t next = 1; next < value->count; next++) {
        const double from = value->timeline[next - 1], to = value->timeline[next];
        if (to > t) return (gdx_segment){next - 1, next, to > from ? (t - from) / (to - from) : 0};
    }
    const size_t last = value->count ? value->count - 1 : 0;
    return (gdx_segment){last, last, 0};
}

double mote_gdx_scaling(const gdx_value *value, double t)
{
    const gdx_segment at = mote_gdx_find(value, t);
    return value->scaling[at.key] + (value->scaling[at.next] - value->scaling[at.key]) * at.fraction;
}

mote_range mote_gdx_mix(const gdx_value *value, double scaling)
{
    return range_sum(range_scale(value->low, value->relative ? 1 : 1 - scaling),
                     range_scale(value->high, scaling));
}

mote_range mote_gdx_at(const gdx_value *value, double t)
{
    return mote_gdx_mix(value, mote_gdx_scaling(value, t));
}

bool mote_gdx_is_constant(const gdx_value *value)
{
    const bool fixed = half_width(value->low) == 0 && half_width(value->high) == 0;
    if (value->relative ? is_zero(value->high) : fixed && value->low.min == value->high.min) return true;
    for (size_t i = 1; i < value->count; i++)
        if (value->scaling[i] != value->scaling[0]) return false;
    return true;
}

bool mote_gdx_is_linear(const gdx_value *value)
{
    const double first = mote_gdx_scaling(value, 0), last = mote_gdx_scaling(value, 1);
    for (size_t i = 0; i < value->count; i++)
        if (fabs(value->scaling[i] - first - (last - first) * value->timeline[i]) > 0.02) return false;
    return true;
}

void mote_gdx_curve(const gdx_value *value, double offset, double factor, curve *to)
{
    to->count = 0;
    mote_add_key(to, 0, offset + factor * mote_gdx_scaling(value, 0));
    for (size_t i = 1; i < value->count && value->timeline[i] <= 1; i++)
        mote_add_key(to, value->timeline[i], offset + factor * value->scaling[i]);
    mote_add_key(to, 1, offset + factor * mote_gdx_scaling(value, 1));
}

void mote_gdx_factorize(const gdx_value *value, gdx_factors *to)
{
    to->over_time.count = 0;
    to->exact = true;
    to->range = mote_gdx_at(value, 0);
    if (mote_gdx_is_constant(value)) return;
    if (is_zero(value->low) || (is_zero(value->high) && !value->relative)) {
        const bool rises = is_zero(value->low);
        to->range = range_scale(rises ? value->high : value->low, 1);
        mote_gdx_curve(value, !rises, rises ? 1 : -1, &to->over_time);
        return;
    }
    /* The draw is the one at the key where the mean is greatest. */
    for (size_t i = 1; i < value->count; i++) {
        const mote_range there = mote_gdx_mix(value, value->scaling[i]);
        if (fabs(range_mean(there)) > fabs(range_mean(to->range))) to->range = there;
    }
    to->exact = half_width(value->low) == 0 && half_width(value->high) == 0;
    const double peak = range_mean(to->range), low = range_mean(value->low);
    if (peak != 0)
        mote_gdx_curve(value, low / peak, (range_mean(value->high) - (value->relative ? 0 : low)) / peak,
                       &to->over_time);
}
