#include "import/effekseer/color_source.h"

#include "import/curve.h"
#include "import/effekseer/approximations.h"
#include "import/effekseer/fcurve.h"
#include "import/effekseer/timeline.h"

enum { COLOR_FIXED, COLOR_RANDOM, COLOR_EASED, COLOR_FCURVE, COLOR_GRADIENT };

enum { HUE_SECTOR = 42, MAX_MARKERS = 8 }; /* a hue goes around from 0 to 252 */

static const char *const CHANNELS[4] = {"R", "G", "B", "A"};

color4 mote_efk_read_fixed_color(importer *imp, const element *from, color4 default_value)
{
    color4 color;
    for (int i = 0; i < 4; i++)
        color.at[i] = clamp(mote_efk_number(imp, from, CHANNELS[i], 255 * default_value.at[i]) / 255, 0, 1);
    return color;
}

static efk_color_range read_random_color(importer *imp, const element *from, double default_alpha)
{
    efk_color_range color;
    for (int i = 0; i < 4; i++) {
        const mote_range range = mote_efk_range(imp, from, CHANNELS[i], i == 3 ? 255 * default_alpha : 255);
        color.low.at[i] = clamp(range.min / 255, 0, 1);
        color.high.at[i] = clamp(range.max / 255, 0, 1);
    }
    return color;
}

static mote_range channel_range(efk_color_range color, int channel)
{
    return (mote_range){color.low.at[channel], color.high.at[channel]};
}

static void set_channel(efk_color_range *color, int channel, mote_range range)
{
    color->low.at[channel] = range.min;
    color->high.at[channel] = range.max;
}

static double channel_of_hsv(const double hsv[3], int channel)
{
    const double sector = fmod(5 - 2 * channel + clamp(hsv[0] * 255 / HUE_SECTOR, 0, 6), 6);
    return hsv[2] * (1 - hsv[1] * clamp(fmin(sector, 4 - sector), 0, 1));
}

/* The ranges of red, green and blue with the same means and variances as a range of hue, saturation and value
 * gives. */
static efk_color_range rgb_of_hsv(efk_color_range hsv)
{
    enum { HUES = 12, POINTS = HUES * 4 };
    efk_color_range rgb = hsv;
    for (int channel = 0; channel < 3; channel++) {
        double sum = 0, squares = 0;
        for (int i = 0; i < POINTS; i++) {
            /* Gauss-Legendre points for the two in which the colour is linear. */
            const int hue_step = i / 4;
            const double places[3] = {(hue_step + 0.5) / HUES, i & 1 ? 0.2113 : 0.7887,
                                      i & 2 ? 0.2113 : 0.7887};
            double at[3];
            for (int k = 0; k < 3; k++) at[k] = hsv.low.at[k] + (hsv.high.at[k] - hsv.low.at[k]) * places[k];
            const double value = channel_of_hsv(at, channel);
            sum += value / POINTS;
            squares += value * value / POINTS;
        }
        const double deviation = sqrt(3 * fmax(squares - sum * sum - 1e-9, 0));
        set_channel(&rgb, channel, range_around(sum, fmin(deviation, fmin(sum, 1 - sum))));
    }
    return rgb;
}

/* ---- Gradients ---- */

/* `key` names the value. Markers are in order of position. */
static double marker_value_at(importer *imp, const element *markers, const char *key, double t)
{
    double position = 0, value = 1;
    int count = 0;
    for (const element *each = markers ? markers->first_child : NULL; each && count < MAX_MARKERS;
         each = each->next, count++) {
        const double next_position = mote_efk_number(imp, each, "Position", 0),
                     next = mote_efk_number(imp, each, key, 1);
        if (t < next_position)
            return count && next_position > position
                       ? value + (next - value) * (t - position) / (next_position - position)
                       : next;
        position = next_position;
        value = next;
    }
    return value;
}

color4 mote_efk_gradient_at(importer *imp, const element *from, double t)
{
    static const char *const keys[3] = {"ColorR", "ColorG", "ColorB"};
    const element *markers = mote_efk_find(from, "ColorMarkers");
    const double intensity = marker_value_at(imp, markers, "Intensity", t);
    color4 color = {
        {0, 0, 0, clamp(marker_value_at(imp, mote_efk_find(from, "AlphaMarkers"), "Alpha", t), 0, 1)}};
    for (int i = 0; i < 3; i++)
        color.at[i] = clamp(marker_value_at(imp, markers, keys[i], t) * intensity, 0, 1);
    return color;
}

/* ---- Any colour ---- */

typedef struct color_settings {
    int mode;
    bool is_hsv;
    efk_color_range start, end;
    efk_ease ease;
    efk_fcurve fcurves[4];
    const element *gradient;
} color_settings;

static color_settings read_settings(importer *imp, const element *from, const char *name, double default_alpha)
{
    static const char *const modes[] = {"_Fixed", "_Random", "_Easing", "_FCurve", "_Gradient"};
    color_settings read = {.mode =
                               read_choice(imp, from, name[0] ? name : "Type", COLOR_FIXED, COLOR_GRADIENT)};
    const element *own = find_mode(from, name, modes[read.mode] + !name[0]);
    if (read.mode == COLOR_FIXED) {
        read.start.low = read.start.high =
            mote_efk_read_fixed_color(imp, own, (color4){{1, 1, 1, default_alpha}});
    } else if (read.mode == COLOR_RANDOM) {
        read.start = read_random_color(imp, own, default_alpha);
        read.is_hsv = mote_efk_int(imp, own, "ColorSpace", 0) == 1;
    } else if (read.mode == COLOR_EASED) {
        read.start = read_random_color(imp, mote_efk_find(own, "Start"), 1);
        read.end = read_random_color(imp, mote_efk_find(own, "End"), 1);
        read.is_hsv = mote_efk_int(imp, own, "Start/ColorSpace", 0) == 1;
        read.ease = mote_efk_read_ease(imp, own);
    }
    for (int i = 0; i < 4 && read.mode == COLOR_FCURVE; i++)
        read.fcurves[i] = mote_efk_read_fcurve(imp, mote_efk_find(own, "FCurve"), CHANNELS[i], 255);
    read.gradient = own;
    return read;
}

static efk_color_range color_at(const efk_look *look, const color_settings *settings, size_t sample)
{
    const efk_timeline *timeline = &look->timeline;
    efk_color_range color = settings->start;
    if (settings->mode == COLOR_GRADIENT)
        color.low = color.high =
            mote_efk_gradient_at(look->imp, settings->gradient, life_share(timeline, sample));
    for (int i = 0; i < 4; i++) {
        if (settings->mode == COLOR_EASED) {
            const efk_eased eased = {
                {channel_range(settings->start, i), {0, 0}, channel_range(settings->end, i)},
                false,
                settings->ease};
            set_channel(&color, i,
                        mote_clamp_range(mote_efk_eased_at(&eased, life_share(timeline, sample)), 0, 1));
        } else if (settings->mode == COLOR_FCURVE) {
            const efk_fcurve *fcurve = &settings->fcurves[i];
            const double value = mote_efk_fcurve_at(fcurve, timeline->age[sample], timeline->life);
            const mote_range range = {(value + fcurve->offset.min) / 255, (value + fcurve->offset.max) / 255};
            set_channel(&color, i, mote_clamp_range(range, 0, 1));
        }
    }
    return settings->is_hsv ? rgb_of_hsv(color) : color;
}

static void sample_color(const efk_look *look, const color_settings *settings, efk_color *color)
{
    const efk_timeline *timeline = &look->timeline;
    if (settings->mode >= COLOR_EASED) mote_efk_expect_lifetime(look);
    for (int i = 0; i < 4; i++) mote_efk_expect_equal_lives_for(look, &settings->fcurves[i]);
    color4 sums = {{0}};
    color->half_width = sums;
    efk_color_range range = settings->start;
    for (size_t sample = 0; sample < timeline->count; sample++) {
        if (sample == 0 || settings->mode >= COLOR_EASED) range = color_at(look, settings, sample);
        const double weight = 1e-6 + range.high.at[3] * timeline->fade[sample];
        for (int i = 0; i < 4; i++) {
            color->mean[sample][i] = (float)range_mean(channel_range(range, i));
            color->half_width.at[i] += weight * half_width(channel_range(range, i));
            sums.at[i] += weight * range_mean(channel_range(range, i));
        }
    }
    for (int i = 0; i < 4; i++)
        color->half_width.at[i] = sums.at[i] > 0 ? color->half_width.at[i] / sums.at[i] : 0;
    color->is_linear =
        settings->mode == COLOR_EASED && !settings->is_hsv && settings->ease.type == EFK_EASE_LINEAR;
    color->start = settings->start;
    color->end = settings->end;
}

/* The hue and the saturation at the middle of what is seen of a particle's life. */
static efk_color_range typical_hsv(const color_settings *settings)
{
    efk_color_range hsv = settings->start;
    for (int i = 0; i < 2 && settings->mode == COLOR_EASED; i++) {
        const double start = range_mean(channel_range(settings->start, 3)) + 0.1,
                     end = range_mean(channel_range(settings->end, 3)) + 0.1;
        const double share = (start + 2 * end) / (3 * (start + end));
        hsv.low.at[i] += (settings->end.low.at[i] - hsv.low.at[i]) * share;
        hsv.high.at[i] += (settings->end.high.at[i] - hsv.high.at[i]) * share;
    }
    return hsv;
}

/* Within less, ranges of red, green and blue give much the same colours. */
static bool has_wide_hue(const color_settings *settings)
{
    const efk_color_range hsv = typical_hsv(settings);
    return settings->is_hsv && hsv.high.at[1] > 0.2 && half_width(channel_range(hsv, 0)) * 255 > HUE_SECTOR;
}

void mote_efk_read_color(const efk_look *look, const element *from, const char *name, double default_alpha,
                         efk_color *color)
{
    const color_settings settings = read_settings(look->imp, from, name, default_alpha);
    if (has_wide_hue(&settings))
        mote_import_warn(look->imp,
                         "a wide random range of hue becomes ranges of red, green and blue, which are paler");
    sample_color(look, &settings, color);
}

void mote_efk_read_color_with_palette(const efk_look *look, const element *from, const char *name,
                                      efk_color *color)
{
    color_settings settings = read_settings(look->imp, from, name, 1);
    if (has_wide_hue(&settings) && look->material != EFK_MATERIAL_DISTORTION) {
        const efk_color_range hsv = typical_hsv(&settings);
        const double first = hsv.low.at[0], last = hsv.high.at[0];
        curve palette = {0};
        /* The channels bend only where a sector ends. */
        for (int sector = 0; sector <= 7; sector++) {
            const double at[3] = {clamp(sector * HUE_SECTOR / 255.0, first, last),
                                  range_mean(channel_range(hsv, 1)), 1};
            mote_add_color_key(
                &palette, (at[0] - first) / (last - first),
                (color4){{channel_of_hsv(at, 0), channel_of_hsv(at, 1), channel_of_hsv(at, 2), 1}});
        }
        mote_put_gradient(look->node->emitter, "palette", &palette);
        if (settings.mode == COLOR_EASED && look->node->is_drawn)
            mote_efk_approximate(look->imp, EFK_STEADY_HUE);
        set_channel(&settings.start, 1, (mote_range){0, 0});
        set_channel(&settings.end, 1, (mote_range){0, 0});
    }
    sample_color(look, &settings, color);
}
