/* Robert Penner's easing functions. Each `out` and `in_out` form is made from its family's `in` form. */

enum {
    EASE_SINE,
    EASE_QUAD,
    EASE_CUBIC,
    EASE_QUART,
    EASE_QUINT,
    EASE_EXPO,
    EASE_CIRC,
    EASE_BACK,
    EASE_ELASTIC
};

/* 2 to the power 10 t - 10, but 0 at 0. */
FORCE_INLINE wide ease_exponential(wide t)
{
    return vselect(cmp_lt(splat(0), t), exp_neg(mul_by(sub(splat(1), t), 6.9314718f)), splat(0));
}

/* Four parabolas, each touching 0 at its ends. */
FORCE_INLINE wide ease_bounce(wide t)
{
    static const float starts[] = {1, 2, 2.5f}, centres[] = {1.5f, 2.25f, 2.625f},
                       heights[] = {0.25f, 0.0625f, 0.015625f};
    const wide x = mul_by(sub(splat(1), t), 2.75f);
    wide value = sub(splat(1), mul(x, x));
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        const wide offset = sub(x, splat(centres[i]));
        value = vselect(cmp_lt(x, splat(starts[i])), value, sub(splat(heights[i]), mul(offset, offset)));
    }
    return value;
}

/* The two families that overshoot have other constants for their `in_out` forms. */
static wide ease_in(int family, bool is_half, wide t)
{
    const wide one = splat(1);
    if (family == EASE_SINE) return sub(one, cos_sin_turns(mul_by(t, 0.25f)).cos);
    if (family == EASE_EXPO) return ease_exponential(t);
    if (family == EASE_CIRC) return sub(one, vsqrt(vmax(sub(one, mul(t, t)), splat(0))));
    if (family == EASE_BACK) {
        const float overshoot = is_half ? 1.70158f * 1.525f : 1.70158f;
        return mul(mul(t, t), madd(sub(t, one), splat(overshoot), t));
    }
    if (family == EASE_ELASTIC)
        return mul(ease_exponential(t), cos_sin_turns(mul_by(sub(one, t), is_half ? 1 / 0.45f : 1 / 0.3f)).cos);
    if (family > EASE_ELASTIC) return ease_bounce(t);
    wide power = t;
    for (int i = 0; i < family; i++) power = mul(power, t);
    return power;
}

/* The cubic Hermite curve from 0 to 1 that has these slopes at its ends. */
FORCE_INLINE wide ease_by_slopes(const float slopes[2], wide t)
{
    const float start = slopes[0], end = slopes[1];
    return mul(madd(madd(t, splat(start + end - 2), splat(3 - 2 * start - end)), t, splat(start)), t);
}

/* `t` is from 0 to 1. */
FORCE_INLINE wide ease_at(mote_ease ease, wide t)
{
    if (ease == MOTE_EASE_LINEAR) return t;
    const int family = ((int)ease - 1) / 3, form = ((int)ease - 1) % 3;
    const wide one = splat(1), rest = sub(one, t);
    if (form == 0) return ease_in(family, false, t);
    if (form == 1) return sub(one, ease_in(family, false, rest));
    const wide half = mul_by(ease_in(family, true, mul_by(vmin(t, rest), 2)), 0.5f);
    return vselect(cmp_lt(t, splat(0.5f)), half, sub(one, half));
}
