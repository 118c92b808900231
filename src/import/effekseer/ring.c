/* Rings: their shape and colours are sampled over life, and become the keys of a keyed ring. */
#include "import/curve.h"
#include "import/effekseer/approximations.h"
#include "import/effekseer/colors.h"
#include "import/effekseer/geometry.h"
#include "import/effekseer/timeline.h"

enum { INNER_RADIUS, INNER_Z, OUTER_RADIUS, OUTER_Z, MIDDLE, START_ANGLE, END_ANGLE, RING_VALUES };

enum { RING_COLORS = 3, MAX_RING_KEYS = 32, RING_SHAPES = 8 };

/* How far a sample may be from the line between two keys. The first is a share of the ring's extent. */
#define PLACE_TOLERANCE 0.004
#define COLOR_TOLERANCE 0.02
#define ANGLE_TOLERANCE 1.0
#define HALF_ANGLE_STEP 10.0 /* vertices cut the corner between two keys, so a turn needs many */

typedef struct ring_samples {
    const efk_timeline *timeline;
    float mean[RING_VALUES][MAX_LIFE_SAMPLES], variance[RING_VALUES][MAX_LIFE_SAMPLES];
    efk_color colors[RING_COLORS];
    double opacity[MAX_LIFE_SAMPLES];
    double extent;
    bool changes; /* some value is eased or has a velocity */
    bool moves;   /* an edge has a velocity or an acceleration */
} ring_samples;

/* ---- Sampling ---- */

static void set_sample(ring_samples *ring, int value, size_t sample, mote_range range)
{
    const double limit = value == MIDDLE ? 1 : 1e6;
    ring->mean[value][sample] = (float)clamp(range_mean(range), value == MIDDLE ? 0 : -limit, limit);
    ring->variance[value][sample] = (float)fmin(half_width(range), limit);
}

static void sample_number(importer *imp, const element *from, const char *name, double default_value,
                          ring_samples *ring, int value)
{
    enum { FIXED, RANDOM, EASED };
    const int mode = read_choice(imp, from, name, FIXED, EASED);
    const efk_eased eased =
        mote_efk_read_eased(imp, mode == EASED ? find_mode(from, name, "_Easing") : NULL, "", default_value);
    ring->changes = ring->changes || mode == EASED;
    const mote_range steady =
        mode == RANDOM
            ? mote_efk_range(imp, find_mode(from, name, "_Random"), "", default_value)
            : range_around(mote_efk_number(imp, find_mode(from, name, "_Fixed"), "", default_value), 0);
    for (size_t i = 0; i < ring->timeline->count; i++)
        set_sample(ring, value, i,
                   mode == EASED ? mote_efk_eased_at(&eased, life_share(ring->timeline, i)) : steady);
}

/* An edge's radius is its X, and its height its Y. */
static void sample_edge(importer *imp, const element *from, const char *name, const char *axis,
                        double default_value, ring_samples *ring, int value)
{
    enum { FIXED, ACCELERATED, EASED };
    const int mode = read_choice(imp, from, name, FIXED, EASED);
    const element *moving = mode == ACCELERATED ? find_mode(from, name, "_PVA") : NULL;
    const efk_eased eased =
        mote_efk_read_eased(imp, mode == EASED ? find_mode(from, name, "_Easing") : NULL, axis, 0);
    const mote_range start =
        mode == ACCELERATED
            ? mote_efk_range(imp, mote_efk_find(moving, "Location"), axis, default_value)
            : range_around(mote_efk_number(imp, mote_efk_find(find_mode(from, name, "_Fixed"), "Location"),
                                           axis, default_value),
                           0);
    const mote_range velocity = mote_efk_range(imp, mote_efk_find(moving, "Velocity"), axis, 0),
                     acceleration = mote_efk_range(imp, mote_efk_find(moving, "Acceleration"), axis, 0);
    ring->moves = ring->moves || !is_zero(velocity) || !is_zero(acceleration);
    ring->changes = ring->changes || mode == EASED || ring->moves;
    for (size_t i = 0; i < ring->timeline->count; i++) {
        const double age = ring->timeline->age[i];
        const mote_range range = mode == EASED
                                     ? mote_efk_eased_at(&eased, life_share(ring->timeline, i))
                                     : range_sum(start, range_sum(range_scale(velocity, age),
                                                                  range_scale(acceleration, age * age / 2)));
        set_sample(ring, value, i, range);
        ring->extent = fmax(ring->extent, fmax(fabs(range.min), fabs(range.max)));
    }
}

/* By a tenth of the ring's extent, or of a half turn. */
static bool varies_visibly(const ring_samples *ring)
{
    for (int value = 0; value < RING_VALUES; value++) {
        const double whole = value >= START_ANGLE ? 180 : value == MIDDLE ? 1 : ring->extent;
        for (size_t i = 0; i < ring->timeline->count; i++)
            if (ring->variance[value][i] > whole / 10) return true;
    }
    return false;
}

/* ---- Choosing keys ---- */

/* How far sample `at` is from the line between two others, in tolerances. */
static double key_error(const void *context, size_t before, size_t at, size_t after)
{
    const ring_samples *ring = context;
    const double *t = ring->timeline->t, share = (t[at] - t[before]) / (t[after] - t[before]);
    double worst = 0;
    for (int value = 0; value < RING_VALUES; value++) {
        const double tolerance = value >= START_ANGLE ? ANGLE_TOLERANCE
                                 : value == MIDDLE    ? 0.01
                                                      : PLACE_TOLERANCE * ring->extent;
        const float *mean = ring->mean[value], *variance = ring->variance[value];
        worst = fmax(worst, fabs(mean[before] + (mean[after] - mean[before]) * share - mean[at]) / tolerance);
        /* A variance is an estimate, and need not be followed closely. */
        worst =
            fmax(worst, fabs(variance[before] + (variance[after] - variance[before]) * share - variance[at]) /
                            (10 * tolerance));
        if (value >= START_ANGLE)
            worst = fmax(worst, fminf(fabsf(mean[at] - mean[before]) + fabsf(variance[at] - variance[before]),
                                      fabsf(mean[after] - mean[at]) + fabsf(variance[after] - variance[at])) /
                                    HALF_ANGLE_STEP);
    }
    for (const efk_color *color = ring->colors; color < ring->colors + RING_COLORS; color++)
        for (int i = 0; i < 4; i++) {
            const double line =
                color->mean[before][i] + (color->mean[after][i] - color->mean[before][i]) * share;
            worst = fmax(worst, fabs(line - color->mean[at][i]) * ring->opacity[at] / COLOR_TOLERANCE);
        }
    return worst;
}

static bool are_alike(const ring_samples *ring, size_t a, size_t b)
{
    double difference = 0;
    for (int value = 0; value < RING_VALUES; value++)
        difference += fabsf(ring->mean[value][a] - ring->mean[value][b]) +
                      fabsf(ring->variance[value][a] - ring->variance[value][b]);
    for (const efk_color *color = ring->colors; color < ring->colors + RING_COLORS; color++)
        for (int i = 0; i < 4; i++) difference += fabsf(color->mean[a][i] - color->mean[b][i]);
    return difference < 1e-4;
}

/* Returns how many samples it chose. */
static size_t choose_keys(const ring_samples *ring, size_t chosen[MAX_RING_KEYS])
{
    const size_t count =
        mote_choose_keys(&(sampled_curve){ring->timeline->count, key_error, ring}, 1, chosen, MAX_RING_KEYS);
    return count - are_alike(ring, chosen[count - 2], chosen[count - 1]);
}

/* ---- Writing ---- */

static double rounded(float value)
{
    return round(value * 1e4) / 1e4;
}

static void put_pair(json_t *key, const char *name, const float (*values)[MAX_LIFE_SAMPLES], size_t at,
                     double first_default, double second_default)
{
    if (rounded(values[0][at]) != first_default || rounded(values[1][at]) != second_default)
        mote_put(key, name, mote_new_pair(rounded(values[0][at]), rounded(values[1][at])));
}

static void put_key(json_t *key, const ring_samples *ring, size_t at)
{
    static const char *const color_keys[RING_COLORS] = {"inner_color", "middle_color", "outer_color"};
    mote_put_number(key, "t", ring->timeline->t[at], 0);
    put_pair(key, "inner", &ring->mean[INNER_RADIUS], at, NAN, NAN);
    put_pair(key, "outer", &ring->mean[OUTER_RADIUS], at, NAN, NAN);
    mote_put_number(key, "middle", rounded(ring->mean[MIDDLE][at]), 0.5);
    put_pair(key, "angles", &ring->mean[START_ANGLE], at, 0, 360);
    put_pair(key, "inner_variance", &ring->variance[INNER_RADIUS], at, 0, 0);
    put_pair(key, "outer_variance", &ring->variance[OUTER_RADIUS], at, 0, 0);
    mote_put_number(key, "middle_variance", rounded(ring->variance[MIDDLE][at]), 0);
    put_pair(key, "angles_variance", &ring->variance[START_ANGLE], at, 0, 0);
    for (int i = 0; i < RING_COLORS; i++) {
        const float *share = ring->colors[i].mean[at];
        if (share[0] * share[1] * share[2] * share[3] < 0.999f)
            mote_put(key, color_keys[i], mote_new_color((color4){{share[0], share[1], share[2], share[3]}}));
    }
}

bool mote_efk_convert_ring(efk_look *look)
{
    static const char *const color_names[RING_COLORS] = {"InnerColor", "CenterColor", "OuterColor"};
    importer *imp = look->imp;
    const element *xml = mote_efk_find(look->drawing, "Ring");
    const element *crescent =
        mote_efk_int(imp, xml, "RingShape/Type", 0) == 1 ? mote_efk_find(xml, "RingShape/Crescent") : NULL;
    ring_samples ring = {.timeline = &look->timeline, .extent = 1e-9};
    sample_edge(imp, xml, "Inner", "X", 1, &ring, INNER_RADIUS);
    sample_edge(imp, xml, "Inner", "Y", 0, &ring, INNER_Z);
    sample_edge(imp, xml, "Outer", "X", 2, &ring, OUTER_RADIUS);
    sample_edge(imp, xml, "Outer", "Y", 0, &ring, OUTER_Z);
    sample_number(imp, xml, "CenterRatio", 0.5, &ring, MIDDLE);
    sample_number(imp, crescent, "StartingAngle", 0, &ring, START_ANGLE);
    sample_number(imp, crescent, "EndingAngle", 360, &ring, END_ANGLE);
    if (ring.changes) mote_efk_expect_lifetime(look);
    if (ring.moves) mote_efk_expect_equal_lives(look, HUGE_VAL);
    if (look->node->is_drawn && look->node->population > RING_SHAPES && varies_visibly(&ring))
        mote_efk_approximate(imp, EFK_RING_SHAPES);
    for (int i = 0; i < RING_COLORS; i++)
        mote_efk_read_color(look, xml, color_names[i], i == 1, &ring.colors[i]);
    mote_efk_put_changing_colors(look, ring.colors, RING_COLORS, ring.opacity);

    json_t *mesh = mote_ensure_object(look->json, "mesh");
    mote_put_string(mesh, "type", "keyed_ring");
    mote_put_count(mesh, "segments", clamp(mote_efk_int(imp, xml, "VertexCount", 16), 3, 256));
    const double fades[2] = {clamp(mote_efk_number(imp, crescent, "StartingFade", 0), 0, 360),
                             clamp(mote_efk_number(imp, crescent, "EndingFade", 0), 0, 360)};
    if (fades[0] > 0 || fades[1] > 0) {
        mote_put(mesh, "arc_fade", mote_new_pair(fades[0], fades[1]));
        look->is_solid = false;
    }
    size_t chosen[MAX_RING_KEYS];
    for (size_t i = 0, count = choose_keys(&ring, chosen); i < count; i++)
        put_key(mote_append_object(mesh, "keys"), &ring, chosen[i]);
    put_billboard(look, read_billboard(imp, xml, EFK_BILLBOARD_FIXED));
    return true;
}
