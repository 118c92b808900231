#include "import/effekseer/colors.h"

#include "import/curve.h"

/* The mean error in a premultiplied channel up to which steady shares pass for changing ones. */
#define UNSEEN_ERROR 0.02
#define TOLERATED_ERROR 0.12

/* ---- The emitter's keys ---- */

static bool is_random(const efk_color *color)
{
    return color->half_width.at[0] + color->half_width.at[1] + color->half_width.at[2] +
               color->half_width.at[3] >
           0.004;
}

/* A distortion has no colour, and some blends have no opacity. */
static color4 as_drawn(const efk_look *look, color4 color)
{
    for (int i = 0; i < 4; i++) color.at[i] *= look->graph_color.at[i];
    if (look->material == EFK_MATERIAL_DISTORTION) color = (color4){{1, 1, 1, color.at[3]}};
    if (look->ignores_alpha) color.at[3] = color.at[3] > 0 || look->timeline.count > 1;
    return color;
}

static void put_linear_color(const efk_look *look, const efk_color *color)
{
    json_t *emitter = look->node->emitter;
    mote_put_colors(emitter, "color", as_drawn(look, color->start.low), as_drawn(look, color->start.high));
    mote_put_colors(emitter, "end_color", as_drawn(look, color->end.low), as_drawn(look, color->end.high));
    curve fades = {0};
    for (size_t i = 0; i < look->timeline.count; i++)
        mote_add_color_key(&fades, look->timeline.t[i],
                           (color4){{1, 1, 1, look->ignores_alpha ? 1 : look->timeline.fade[i]}});
    mote_put_color_curve(emitter, &fades);
}

static void note_summary(efk_look *look, const efk_color *color)
{
    double weights = 1e-9, red = 0;
    look->is_solid = color->half_width.at[3] == 0;
    for (size_t i = 0; i < look->timeline.count; i++) {
        const double alpha = color->mean[i][3] * look->timeline.fade[i];
        /* Effekseer shows a fade-in of one frame only at its two ends, as a cutout does. */
        look->is_solid =
            look->is_solid && (alpha > 0.99 || (look->timeline.fade[0] == 0 && look->timeline.age[i] < 1));
        weights += alpha;
        red += alpha * color->mean[i][0];
    }
    look->mean_red = red / weights;
}

static bool keeps_channel(const efk_look *look, const efk_color *color, int channel)
{
    for (size_t i = 1; i < look->timeline.count; i++)
        if (fabsf(color->mean[i][channel] - color->mean[0][channel]) > 1e-3f) return false;
    return true;
}

/* A random factor at birth times a curve over life. A channel that never changes is all in the first. */
static void put_particle_color(efk_look *look, const efk_color *color)
{
    const efk_timeline *timeline = &look->timeline;
    const efk_node *node = look->node;
    note_summary(look, color);
    if (color->is_linear && is_random(color) && range_mean(node->life) == range_mean(node->lifetime)) {
        put_linear_color(look, color);
        return;
    }
    color4 low, high;
    bool is_steady[4];
    for (int i = 0; i < 4; i++) {
        const double share = color->half_width.at[i];
        is_steady[i] = keeps_channel(look, color, i);
        high.at[i] = is_steady[i] ? fmin(color->mean[0][i] * (1 + share), 1) : 1;
        low.at[i] = high.at[i] * (1 - share) / (1 + share);
    }
    mote_put_colors(node->emitter, "color", as_drawn(look, low), as_drawn(look, high));
    curve over_life = {0};
    for (size_t sample = 0; sample < timeline->count; sample++) {
        color4 value;
        for (int i = 0; i < 4; i++)
            value.at[i] = is_steady[i] || (i < 3 && look->material == EFK_MATERIAL_DISTORTION)
                              ? 1
                              : color->mean[sample][i] * (1 + color->half_width.at[i]);
        value.at[3] = look->ignores_alpha ? 1 : value.at[3] * timeline->fade[sample];
        mote_add_color_key(&over_life, timeline->t[sample], value);
    }
    mote_put_color_curve(node->emitter, &over_life);
}

void mote_efk_put_color(efk_look *look, const element *from, const char *name)
{
    efk_color color;
    mote_efk_read_color_with_palette(look, from, name, &color);
    put_particle_color(look, &color);
}

/* ---- Several colours ---- */

static double total_opacity(const efk_look *look, const efk_color *color)
{
    double sum = 0;
    for (size_t i = 0; i < look->timeline.count; i++) sum += color->mean[i][3] * look->timeline.fade[i];
    return sum;
}

/* The greatest of each channel, as random as the most opaque colour. That randomness applies to all the
 * colours, so this lowers any that it would take past 1. */
static void find_envelope(const efk_look *look, efk_color *colors, size_t count, bool with_clear,
                          efk_color *envelope)
{
    *envelope = (efk_color){0};
    double most = -1;
    for (const efk_color *color = colors; color < colors + count; color++) {
        const double opacity = total_opacity(look, color);
        if (opacity > most || (opacity == most && is_random(color))) envelope->half_width = color->half_width;
        most = fmax(most, opacity);
    }
    for (efk_color *color = colors; color < colors + count; color++) {
        const bool counts = with_clear || total_opacity(look, color) > 0;
        for (size_t sample = 0; sample < look->timeline.count && counts; sample++)
            for (int i = 0; i < 4; i++) {
                color->mean[sample][i] =
                    fminf(color->mean[sample][i], (float)(1 / (1 + envelope->half_width.at[i])));
                envelope->mean[sample][i] = fmaxf(envelope->mean[sample][i], color->mean[sample][i]);
            }
    }
}

/* Where the envelope is 0 any share will do, and that of a neighbouring sample takes the fewest keys. */
static void divide_channel(const efk_look *look, efk_color *color, const efk_color *envelope, int channel)
{
    const size_t count = look->timeline.count;
    size_t first = 0;
    while (first < count && envelope->mean[first][channel] < 1e-4f) first++;
    float share = first < count ? color->mean[first][channel] / envelope->mean[first][channel] : 1;
    for (size_t i = 0; i < count; i++) {
        if (envelope->mean[i][channel] >= 1e-4f) share = color->mean[i][channel] / envelope->mean[i][channel];
        color->mean[i][channel] = fminf(share, 1);
    }
}

static bool passes_color_on(const efk_look *look)
{
    const element *children = mote_efk_find(look->node->xml, "Children");
    for (const element *child = children ? children->first_child : NULL; child; child = child->next)
        if (mote_efk_int(look->imp, child, "RendererCommonValues/ColorInheritType", 0) != 0) return true;
    return false;
}

void mote_efk_put_changing_colors(efk_look *look, efk_color *colors, size_t count,
                                  double opacity[MAX_LIFE_SAMPLES])
{
    efk_color envelope;
    /* Children inherit the particle's colour, which a clear white edge would make white. */
    find_envelope(look, colors, count, !passes_color_on(look), &envelope);
    put_particle_color(look, &envelope);
    for (size_t i = 0; i < look->timeline.count; i++)
        opacity[i] = look->ignores_alpha ? 1 : envelope.mean[i][3] * look->timeline.fade[i];
    for (efk_color *color = colors; color < colors + count; color++) {
        for (int i = 0; i < 4; i++) divide_channel(look, color, &envelope, i);
        for (size_t i = 0; i < look->timeline.count; i++) {
            look->is_solid = look->is_solid && color->mean[i][3] > 0.99f;
            if (look->ignores_alpha) color->mean[i][3] = 1;
        }
    }
}

/* Fits each share by least squares, and returns the worst colour's mean error. */
static double fit_shares(const efk_look *look, const efk_color *colors, size_t count, const efk_color *envelope,
                         color4 *shares)
{
    const efk_timeline *timeline = &look->timeline;
    double worst = 0;
    for (size_t k = 0; k < count; k++)
        for (int i = 3; i >= 0; i--) {
            double products = 1e-9, squares = 1e-9, error = 0;
            for (size_t at = 0; at < timeline->count; at++) {
                const double weight = timeline->fade[at] * (i == 3 ? 1 : 1e-3 + colors[k].mean[at][3]);
                products += weight * colors[k].mean[at][i] * envelope->mean[at][i];
                squares += weight * envelope->mean[at][i] * envelope->mean[at][i];
            }
            shares[k].at[i] = fmin(products / squares, 1);
            for (size_t at = 0; at < timeline->count; at++)
                error += timeline->fade[at] * (i == 3 ? 1 : colors[k].mean[at][3]) *
                         fabs(colors[k].mean[at][i] - shares[k].at[i] * envelope->mean[at][i]);
            worst = fmax(worst, error / (double)timeline->count);
        }
    return worst;
}

/* Toward a clear edge a colour blends into the edge's, and so a third of what is seen of that half is the
 * edge's. This puts that much into the centre, and gives the edge the centre's hue. */
static void absorb_clear_edges(const efk_look *look, efk_color *centre, efk_color *first, efk_color *second)
{
    efk_color *const edges[2] = {first, second};
    const bool is_clear[2] = {total_opacity(look, first) == 0, total_opacity(look, second) == 0};
    for (size_t sample = 0; sample < look->timeline.count; sample++)
        for (int i = 0; i < 3; i++) {
            const float own = centre->mean[sample][i];
            for (size_t side = 0; side < 2; side++)
                if (is_clear[side]) centre->mean[sample][i] += (edges[side]->mean[sample][i] - own) / 6;
            for (size_t side = 0; side < 2; side++)
                if (is_clear[side]) edges[side]->mean[sample][i] = centre->mean[sample][i];
        }
}

/* A track draws its random colours once for the whole strip. */
static void put_strip_color(const efk_look *look, efk_color *envelope)
{
    color4 low;
    for (int i = 0; i < 4; i++) {
        const double share = envelope->half_width.at[i];
        low.at[i] = (1 - share) / (1 + share);
        for (size_t sample = 0; sample < look->timeline.count; sample++)
            envelope->mean[sample][i] = fminf(envelope->mean[sample][i] * (float)(1 + share), 1);
    }
    if (is_random(envelope) && look->material != EFK_MATERIAL_DISTORTION)
        mote_put_colors(mote_ensure_object(look->node->emitter, "strip"), "color", low, WHITE);
    envelope->half_width = (color4){{0}};
}

void mote_efk_put_track_colors(efk_look *look, efk_color colors[TRACK_COLORS], color4 shares[TRACK_COLORS])
{
    efk_color envelope;
    /* Children inherit the colour at the centre of the middle. */
    const bool is_inherited = passes_color_on(look);
    find_envelope(look, is_inherited ? colors + 4 : colors, is_inherited ? 1 : TRACK_COLORS, true, &envelope);
    double error = fit_shares(look, colors, TRACK_COLORS, &envelope, shares);
    if (error > UNSEEN_ERROR && !is_inherited) {
        /* A clear white edge would keep the particle white, while its centre changes colour. */
        for (efk_color *row = colors; row < colors + TRACK_COLORS; row += 3)
            absorb_clear_edges(look, row + 1, row, row + 2);
        for (efk_color *end = colors; end < colors + 3; end++) absorb_clear_edges(look, end + 3, end, end);
        find_envelope(look, colors, TRACK_COLORS, false, &envelope);
        error = fit_shares(look, colors, TRACK_COLORS, &envelope, shares);
    }
    if (error > TOLERATED_ERROR && look->node->is_drawn)
        mote_import_warn(look->imp, "its colours change at different paces, and are given one pace");
    put_strip_color(look, &envelope);
    put_particle_color(look, &envelope);
}

void mote_efk_tint_corners(efk_look *look, const color4 corners[4])
{
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            for (int i = 0; i < 4; i++) {
                const double top = corners[0].at[i] * (2 - column) + corners[1].at[i] * column,
                             bottom = corners[2].at[i] * (2 - column) + corners[3].at[i] * column;
                look->tint.at[row][column].at[i] = (top * (2 - row) + bottom * row) / 4;
                look->has_tint = look->has_tint || look->tint.at[row][column].at[i] < 0.998;
            }
}
