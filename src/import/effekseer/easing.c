#include "import/effekseer/easing.h"

enum { QUADRATIC = 1, QUINTIC = 4, BACK, BOUNCE };
enum { EASE_IN, EASE_OUT, EASE_IN_OUT };

/* A speed is the degrees by which the graph is steeper than a straight line. */
static double read_slope(importer *imp, const element *from, const char *name)
{
    const double degrees = clamp(mote_efk_number(imp, from, name, 0), -45, 40);
    return degrees == 0 ? 1 : tan((45 + degrees) * acos(-1) / 180);
}

efk_ease mote_efk_read_ease_as(importer *imp, const element *from, int type)
{
    efk_ease ease = {type, {read_slope(imp, from, "StartSpeed"), read_slope(imp, from, "EndSpeed")}};
    const bool is_named = type / 10 >= QUADRATIC && type / 10 <= BOUNCE && type % 10 <= EASE_IN_OUT;
    if (type == EFK_EASE_BY_SPEEDS ? ease.slopes[0] == 1 && ease.slopes[1] == 1 : !is_named)
        ease.type = EFK_EASE_LINEAR;
    return ease;
}

efk_ease mote_efk_read_ease(importer *imp, const element *from)
{
    return mote_efk_read_ease_as(imp, from, mote_efk_int(imp, from, "Type", EFK_EASE_BY_SPEEDS));
}

/* Three hops, each twice as long as the one before, and then half of a fourth that rises to 1. */
static double bounce_in(double t)
{
    const double elevenths = 11 * t;
    if (elevenths > 7) return 1 - pow((11 - elevenths) / 4, 2);
    const double start = elevenths > 3 ? 3 : elevenths > 1 ? 1 : 0, end = 2 * start + 1;
    return (elevenths - start) * (end - elevenths) * 8 / 121;
}

static double ease_in(int family, double t)
{
    const double overshoot = 1.8;
    if (family == BOUNCE) return bounce_in(t);
    return family == BACK ? t * t * (t + overshoot * (t - 1)) : pow(t, family + 1);
}

double mote_efk_ease_at(efk_ease ease, double t)
{
    if (ease.type == EFK_EASE_LINEAR) return t;
    if (ease.type == EFK_EASE_BY_SPEEDS)
        return t + t * (1 - t) * ((ease.slopes[0] - 1) * (1 - t) - (ease.slopes[1] - 1) * t);
    const int family = ease.type / 10, form = ease.type % 10;
    if (form == EASE_IN) return ease_in(family, t);
    if (form == EASE_OUT) return 1 - ease_in(family, 1 - t);
    return t < 0.5 ? ease_in(family, 2 * t) / 2 : 1 - ease_in(family, 2 - 2 * t) / 2;
}

const char *mote_efk_ease_name(efk_ease ease)
{
    static const char *const powers[QUINTIC][3] = {{"in_quad", "out_quad", "in_out_quad"},
                                                   {"in_cubic", "out_cubic", "in_out_cubic"},
                                                   {"in_quart", "out_quart", "in_out_quart"},
                                                   {"in_quint", "out_quint", "in_out_quint"}};
    const int family = ease.type / 10;
    if (ease.type == EFK_EASE_LINEAR) return "linear";
    return family >= QUADRATIC && family <= QUINTIC ? powers[family - QUADRATIC][ease.type % 10] : NULL;
}

/* A natural cubic spline through three evenly spaced points. */
void mote_efk_middle_weights(double t, double middle_at, double weights[3])
{
    const bool is_late = t > middle_at;
    /* From 0 at the nearer end to 1 at the middle. */
    const double u = clamp(is_late ? (1 - t) / fmax(1 - middle_at, 1e-6) : t / fmax(middle_at, 1e-6), 0, 1);
    const double bend = (u * u * u - u) / 4;
    weights[is_late ? 2 : 0] = 1 - u + bend;
    weights[1] = u - 2 * bend;
    weights[is_late ? 0 : 2] = bend;
}
