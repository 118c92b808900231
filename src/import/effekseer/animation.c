#include "import/effekseer/animation.h"

#include "import/curve.h"
#include "import/effekseer/approximations.h"
#include "import/effekseer/easing.h"
#include "import/effekseer/fcurve.h"

#define MAX_ANIMATED_VALUE 1e6
#define ENDLESS_FRAMES (3600 * ENGINE_FPS) /* how long a particle with no lifetime keeps changing */

enum { EASE_SAMPLES = 44, MAX_SAMPLES = 500 };

static json_t *new_end(efk_vector v)
{
    const double most = MAX_ANIMATED_VALUE;
    return mote_new_vector(clamp(v.at[0], -most, most), clamp(v.at[1], -most, most),
                           clamp(v.at[2], -most, most));
}

json_t *mote_efk_append_term(efk_property *property, efk_term term)
{
    const bool adds = property->is_scale && (property->begun & term.axes);
    const mote_range neutral = exactly(property->is_scale && !adds ? 1 : 0);
    for (int i = 0; i < 3; i++) {
        const bool is_used = term.axes >> i & 1;
        term.from.at[i] = is_used ? range_scale(term.from.at[i], property->factor) : neutral;
        term.to.at[i] = is_used ? range_scale(term.to.at[i], property->factor) : neutral;
    }
    property->begun |= term.axes;
    property->changes = true;
    json_t *animation = mote_append_object(property->node->emitter, "animations");
    mote_put_string(animation, "type", property->type);
    mote_put(animation, "from", new_end(box_middle(term.from)));
    mote_put(animation, "to", new_end(box_middle(term.to)));
    if (!box_is_point(term.from)) mote_put(animation, "from_variance", new_end(box_half_widths(term.from)));
    if (!box_is_point(term.to)) mote_put(animation, "to_variance", new_end(box_half_widths(term.to)));
    if ((term.uniform || property->is_single) && (term.axes & (term.axes - 1)) &&
        !(box_is_point(term.from) && box_is_point(term.to)))
        mote_put(animation, "uniform", json_true());
    if (adds) mote_put(animation, "additive", json_true());
    mote_put_number(animation, "duration", fmin(frames_to_seconds(term.frames), MOTE_MAX_SECONDS), 0);
    return animation;
}

/* The duration of an animation that takes Effekseer's whole life. */
static double whole_life(const efk_node *node)
{
    return node->spans_life ? 0 : range_mean(node->life);
}

/* For a change that is timed by the life, of which the emitter may know only the mean. */
static void note_mean_life(const efk_node *node)
{
    if (!node->spans_life && stretch_shows(node->life, node->lifetime.max))
        mote_efk_approximate(node->imp, EFK_MEAN_LIFE);
}

void mote_efk_append_constant(efk_property *property, efk_box value, unsigned axes)
{
    const bool changes = property->changes;
    json_t *animation = mote_efk_append_term(
        property, (efk_term){value, box_at(box_middle(value)), axes, false, whole_life(property->node)});
    if (!box_is_point(value)) mote_put(animation, "curve", json_pack("[o]", mote_new_pair(0, 0)));
    property->changes = changes;
}

efk_box mote_efk_read_property(const efk_property *property, const element *from, const char *path,
                               double default_value)
{
    return property->is_single ? box_of(mote_efk_random_number(property->node, from, path, default_value))
                               : mote_efk_random_vector(property->node, from, path, default_value);
}

/* What the plain keys still need, once `axes` are animated. */
static efk_box rest_of(const efk_property *property, efk_box value, unsigned axes)
{
    for (int i = 0; i < 3; i++)
        if (axes >> i & 1) value.at[i] = exactly(property->is_scale ? 1 : 0);
    return value;
}

/* A spin has only X. */
static unsigned usable_axes(const efk_property *property)
{
    return property->is_single && !property->is_scale ? 1 : ALL_AXES;
}

/* ---- Sampled functions ---- */

/* There are `count` gaps between the values. Returns the rest of the value. */
static double append_samples(efk_property *property, int axis, const double *values, int count, double frames,
                             bool loops)
{
    double low = values[0], high = values[0];
    for (int i = 1; i <= count; i++) {
        low = fmin(low, values[i]);
        high = fmax(high, values[i]);
    }
    if (high - low < 1e-9) return low;
    curve keys = {0};
    for (int i = 0; i <= count; i++) mote_add_key(&keys, (double)i / count, (values[i] - low) / (high - low));
    json_t *animation = mote_efk_append_term(
        property, (efk_term){box_of(exactly(low)), box_of(exactly(high)),
                             property->is_single ? usable_axes(property) : 1u << axis, false, frames});
    mote_put_curve(animation, "curve", &keys);
    if (loops) mote_put(animation, "loop", json_true());
    return property->is_scale ? 1 : 0;
}

double mote_efk_animate_samples(efk_property *property, int axis, efk_function *function, const void *context,
                                double start, double frames, bool loops)
{
    const double span = frames > 0 ? frames : range_mean(property->node->life);
    /* Whole frames, or whole percentages, are where F-curves bend. */
    const int count = frames > 0 && frames == floor(frames) ? (int)fmin(frames, MAX_SAMPLES) : 100;
    double values[MAX_SAMPLES + 1] = {0};
    for (int i = 0; i <= count; i++) values[i] = function(context, axis, start + span * i / count);
    return append_samples(property, axis, values, count, frames, loops);
}

/* ---- Easings ---- */

typedef struct easing {
    efk_box points[3]; /* the start, the middle and the end */
    bool has_middle;
    double middle_at;
    efk_ease eases[3];
    int groups[3]; /* axes of one group share their random numbers */
} easing;

static easing read_easing(const efk_property *property, const element *from)
{
    static const char *const points[3] = {"Start", "Middle", "End"},
                             *const types[3] = {"TypeX", "TypeY", "TypeZ"},
                             *const groups[3] = {"RandomGroupX", "RandomGroupY", "RandomGroupZ"};
    importer *imp = property->node->imp;
    easing read = {.has_middle = mote_efk_bool(imp, from, "IsMiddleEnabled", false)};
    const bool has_types = !property->is_single && mote_efk_bool(imp, from, "IsIndividualTypeEnabled", false),
               has_groups = mote_efk_bool(imp, from, "IsRandomGroupEnabled", false);
    for (int i = 0; i < 3; i++) {
        if (i != 1 || read.has_middle)
            read.points[i] = mote_efk_read_property(property, from, points[i], property->is_scale ? 1 : 0);
        read.eases[i] =
            has_types ? mote_efk_read_ease_as(imp, from, mote_efk_int(imp, from, types[i], EFK_EASE_LINEAR))
                      : mote_efk_read_ease(imp, from);
        read.groups[i] = property->is_single ? 0 : has_groups ? mote_efk_int(imp, from, groups[i], i) : i;
    }
    /* Effekseer passes the middle after its share of the whole distance, which is taken here as a mean. */
    double legs[2];
    for (int leg = 0; leg < 2; leg++) {
        const efk_box a = read.points[leg], b = read.points[leg + 1];
        legs[leg] =
            hypot(vector_length(vector_mul_add(box_middle(a), box_middle(b), -1)),
                  hypot(vector_length(box_half_widths(a)), vector_length(box_half_widths(b))) / sqrt(3));
    }
    read.middle_at = legs[0] / fmax(legs[0] + legs[1], 1e-9);
    return read;
}

static void put_ease(json_t *animation, efk_ease ease)
{
    const char *name = mote_efk_ease_name(ease);
    if (ease.type == EFK_EASE_LINEAR) return;
    if (name) {
        mote_put_string(animation, "ease", name);
    } else if (ease.type == EFK_EASE_BY_SPEEDS) {
        mote_put(animation, "slopes", mote_new_pair(ease.slopes[0], ease.slopes[1]));
    } else {
        curve keys = {0};
        for (int i = 0; i <= EASE_SAMPLES; i++)
            mote_add_key(&keys, (double)i / EASE_SAMPLES, mote_efk_ease_at(ease, (double)i / EASE_SAMPLES));
        mote_put_curve(animation, "curve", &keys);
    }
}

static bool same_range(mote_range a, mote_range b)
{
    return a.min == b.min && a.max == b.max;
}

/* The value is a weighted sum of the three points, so each is a term with its weight as a curve. */
static void append_through_middle(efk_property *property, const easing *read, efk_term term, efk_ease ease)
{
    enum { SAMPLES = 24 };
    for (int point = 0; point < 3; point++) {
        term.from = box_of(exactly(0));
        term.to = read->points[point];
        if (point > 0 && box_is_zero(term.to)) continue;
        curve keys = {0};
        for (int i = 0; i <= SAMPLES; i++) {
            double weights[3];
            mote_efk_middle_weights(mote_efk_ease_at(ease, (double)i / SAMPLES), read->middle_at, weights);
            mote_add_key(&keys, (double)i / SAMPLES, weights[point]);
        }
        mote_put_curve(mote_efk_append_term(property, term), "curve", &keys);
    }
}

static double through_middle(const void *context, int axis, double t)
{
    const easing *read = context;
    double weights[3], sum = 0;
    mote_efk_middle_weights(mote_efk_ease_at(read->eases[axis], t), read->middle_at, weights);
    for (int point = 0; point < 3; point++) sum += weights[point] * read->points[point].at[axis].min;
    return sum;
}

static bool shares_group(const easing *read, int axis)
{
    return read->groups[axis] == read->groups[(axis + 1) % 3] ||
           read->groups[axis] == read->groups[(axis + 2) % 3];
}

static bool is_fixed_path(const easing *read)
{
    return box_is_point(read->points[0]) && box_is_point(read->points[1]) && box_is_point(read->points[2]);
}

efk_box mote_efk_animate_easing(efk_property *property, const element *from)
{
    easing read = read_easing(property, from);
    const efk_box start = read.points[0], end = read.points[2];
    const double frames = whole_life(property->node);
    unsigned left = 0;
    for (int i = 0; i < 3; i++)
        if (!is_exact(start.at[i]) || !same_range(start.at[i], end.at[i]) ||
            (read.has_middle && !same_range(start.at[i], read.points[1].at[i])))
            left |= 1u << i;
    const efk_box rest = rest_of(property, start, left);
    left &= usable_axes(property);
    if (left) note_mean_life(property->node);
    for (int axis = 0; axis < 3; axis++) {
        if (!(left >> axis & 1)) continue;
        efk_term term = {start, end, 0, shares_group(&read, axis), frames};
        for (int other = axis; other < 3; other++)
            if (read.eases[other].type == read.eases[axis].type &&
                (term.uniform ? read.groups[other] == read.groups[axis] : !shares_group(&read, other)))
                term.axes |= left & 1u << other;
        if (read.has_middle && is_fixed_path(&read)) {
            double values[EASE_SAMPLES + 1];
            for (int i = 0; i <= EASE_SAMPLES; i++)
                values[i] = through_middle(&read, axis, (double)i / EASE_SAMPLES);
            append_samples(property, axis, values, EASE_SAMPLES, frames, false);
            term.axes = property->is_single ? ALL_AXES : 1u << axis;
        } else if (read.has_middle) {
            append_through_middle(property, &read, term, read.eases[axis]);
        } else {
            put_ease(mote_efk_append_term(property, term), read.eases[axis]);
        }
        left &= ~term.axes;
    }
    return rest;
}

/* ---- F-curves ---- */

typedef struct timed_fcurve {
    efk_fcurve fcurve;
    double life;
} timed_fcurve;

static double fcurve_at_age(const void *context, int axis, double age)
{
    const timed_fcurve *timed = context;
    (void)axis;
    return mote_efk_fcurve_at(&timed->fcurve, age, timed->life);
}

static double animate_fcurve(efk_property *property, int axis, const efk_fcurve *fcurve)
{
    enum { MAX_WRITTEN_LOOPS = 4 };
    const efk_node *node = property->node;
    const timed_fcurve timed = {*fcurve, range_mean(node->life)};
    const double unit = fcurve->in_percent ? timed.life / 100 : 1;
    const double first = fcurve->first * unit, period = fcurve->length * unit,
                 longest = ceil(node->lifetime.max);
    double frames = fcurve->after == EFK_EDGE_CONSTANT ? fmax(fmin(longest, first + period), 1) : longest;
    if (period == 0) return fcurve_at_age(&timed, axis, 0);
    if (fcurve->in_percent) note_mean_life(node);
    if (fcurve->after != EFK_EDGE_CONSTANT && longest > fmax(first, 0) + MAX_WRITTEN_LOOPS * period)
        return mote_efk_animate_samples(property, axis, fcurve_at_age, &timed,
                                        period * ceil((first + period) / period), period, true);
    if (fcurve->in_percent && node->spans_life) frames = 0;
    return mote_efk_animate_samples(property, axis, fcurve_at_age, &timed, 0, frames, false);
}

efk_box mote_efk_animate_fcurves(efk_property *property, const element *from)
{
    static const char *const channels[3] = {"X", "Y", "Z"};
    efk_box rest, offsets = box_of(exactly(0));
    unsigned offset_axes = 0;
    for (int axis = 0; axis < (property->is_single ? 1 : 3); axis++) {
        const efk_fcurve fcurve = mote_efk_read_fcurve(
            property->node->imp, from, property->is_single ? "S" : channels[axis], property->is_scale ? 1 : 0);
        rest.at[axis] = exactly(animate_fcurve(property, axis, &fcurve));
        if (!property->is_scale || !(property->begun >> axis & 1)) {
            rest.at[axis] = range_sum(rest.at[axis], fcurve.offset);
        } else if (!is_zero(fcurve.offset)) {
            offsets.at[axis] = fcurve.offset;
            offset_axes |= property->is_single ? ALL_AXES : 1u << axis;
        }
    }
    if (offset_axes)
        mote_efk_append_constant(property, property->is_single ? box_of(offsets.at[0]) : offsets, offset_axes);
    return property->is_single ? box_of(rest.at[0]) : rest;
}

/* ---- Velocities and accelerations ---- */

double mote_efk_animation_span(const efk_node *node, double velocity, double acceleration)
{
    const double room = MAX_ANIMATED_VALUE / 2;
    return fmax(fmin(fmin(ceil(node->lifetime.max), ENDLESS_FRAMES),
                     floor(fmin(room / fmax(velocity, 1e-9), sqrt(2 * room / fmax(acceleration, 1e-9))))),
                1);
}

static double largest_in(efk_box box)
{
    double largest = 0;
    for (int i = 0; i < 3; i++) largest = fmax(largest, fmax(-box.at[i].min, box.at[i].max));
    return largest;
}

static unsigned nonzero_axes(efk_box box)
{
    unsigned axes = 0;
    for (int i = 0; i < 3; i++) axes |= is_zero(box.at[i]) ? 0 : 1u << i;
    return axes;
}

efk_box mote_efk_animate_rates(efk_property *property, efk_box start, efk_box velocity, efk_box acceleration)
{
    const unsigned moving = nonzero_axes(velocity) & usable_axes(property),
                   speeding = nonzero_axes(acceleration) & usable_axes(property), axes = moving | speeding;
    const double frames = mote_efk_animation_span(property->node, largest_in(velocity) * property->factor,
                                                  largest_in(acceleration) * property->factor);
    const efk_box zero = box_of(exactly(0)), travel = box_scale(velocity, frames);
    /* A scale's animations multiply the plain keys, so the start must be one of them. */
    const bool takes_start = property->is_scale && axes;
    if (takes_start && box_is_point(rest_of(property, start, ALL_AXES & ~axes)) && moving) {
        mote_efk_append_term(property, (efk_term){start, box_sum(start, travel), axes, false, frames});
    } else {
        if (takes_start) mote_efk_append_constant(property, start, axes);
        if (moving) mote_efk_append_term(property, (efk_term){zero, travel, moving, false, frames});
    }
    if (speeding)
        mote_put_string(
            mote_efk_append_term(property, (efk_term){zero, box_scale(acceleration, frames * frames / 2),
                                                      speeding, false, frames}),
            "ease", "in_quad");
    return takes_start ? rest_of(property, start, axes) : start;
}
