#include "import/effekseer/timeline.h"

#include "import/effekseer/approximations.h"

#include <stdlib.h>

enum { EVEN_STEPS = 80, EASING_STEPS = 48, FADE_STEPS = 16, FIRST_FRAMES = 64 };

enum { FADE_OUT_NONE, FADE_OUT_WITHIN_LIFE, FADE_OUT_AFTER_REMOVAL };

typedef struct fade {
    double start, length; /* a length of 0 is no fade */
    efk_ease ease;
} fade;

static fade read_fade(importer *imp, const element *from, bool is_used)
{
    return (fade){0, is_used ? fmax(mote_efk_number(imp, from, "Frame", 1), 0) : 0,
                  mote_efk_read_ease(imp, from)};
}

static double fade_progress(fade of, double age)
{
    return mote_efk_ease_at(of.ease, clamp((age - of.start) / of.length, 0, 1));
}

static void add_steps(efk_timeline *timeline, double start, double length, int steps, double end)
{
    for (int i = 0; i <= steps && length > 0; i++)
        timeline->age[timeline->count++] = clamp(start + length * i / steps, 0, end);
}

static int compare_ages(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

void mote_efk_expect_lifetime(const efk_look *look)
{
    if (look->node->lifetime.max == HUGE_VAL && look->node->is_drawn)
        mote_import_warn(look->imp, "it lives for ever, so its look is from the start what it would become");
}

void mote_efk_expect_equal_lives(const efk_look *look, double frames)
{
    if (look->node->is_drawn && stretch_shows(look->node->lifetime, frames))
        mote_efk_approximate(look->imp, EFK_FRAMES_AS_SHARES);
}

void mote_efk_expect_equal_lives_for(const efk_look *look, const efk_fcurve *fcurve)
{
    if (fcurve->count > 1 && !fcurve->in_percent)
        mote_efk_expect_equal_lives(look, fcurve->after == EFK_EDGE_CONSTANT ? fcurve->first + fcurve->length
                                                                             : HUGE_VAL);
}

void mote_efk_sample_life(efk_look *look)
{
    importer *imp = look->imp;
    efk_timeline *timeline = &look->timeline;
    const int fade_out_type =
        read_choice(imp, look->common, "FadeOutType", FADE_OUT_NONE, FADE_OUT_AFTER_REMOVAL);
    const fade in = read_fade(imp, mote_efk_find(look->common, "FadeIn"),
                              mote_efk_int(imp, look->common, "FadeInType", 0) == 1);
    fade out = read_fade(imp, mote_efk_find(look->common, "FadeOut"), fade_out_type != FADE_OUT_NONE);
    const double span = fmax(range_mean(look->node->lifetime), 1e-3);
    timeline->life = fmax(range_mean(look->node->life), 1e-3);
    if (span == HUGE_VAL) {
        /* With no lifetime, curves over life stay at their start. That is given what lasts. */
        timeline->count = 1;
        timeline->age[0] = fmax(timeline->life, in.length);
        timeline->fade[0] = 1;
        if (in.length > 1) mote_efk_expect_lifetime(look);
        if (fade_out_type == FADE_OUT_WITHIN_LIFE && look->node->is_drawn)
            mote_import_warn(imp, "it lives for ever, so it does not fade out");
        return;
    }
    if (!look->ignores_alpha) mote_efk_expect_equal_lives(look, fmax(in.length, out.length));
    out.start = (fade_out_type == FADE_OUT_AFTER_REMOVAL ? span : timeline->life) - out.length;
    add_steps(timeline, 0, span, EVEN_STEPS, span);
    add_steps(timeline, 0, timeline->life, EASING_STEPS, span);
    add_steps(timeline, 0, FIRST_FRAMES, FIRST_FRAMES, span);
    add_steps(timeline, in.start, in.length, FADE_STEPS, span);
    add_steps(timeline, out.start, out.length, FADE_STEPS, span);
    qsort(timeline->age, timeline->count, sizeof *timeline->age, compare_ages);
    size_t kept = 0;
    for (size_t i = 0; i < timeline->count; i++) {
        const double age = timeline->age[i];
        if (kept && age - timeline->age[kept - 1] < 1e-6) continue;
        timeline->age[kept] = age;
        timeline->t[kept] = age / span;
        timeline->fade[kept++] = clamp((in.length > 0 ? fade_progress(in, age) : 1) *
                                           (out.length > 0 ? 1 - fade_progress(out, age) : 1),
                                       0, 1);
    }
    timeline->count = kept;
}

efk_eased mote_efk_read_eased(importer *imp, const element *from, const char *axis, double default_value)
{
    static const char *const names[] = {"Start", "Middle", "End"};
    efk_eased eased = {
        .has_middle = mote_efk_bool(imp, from, "IsMiddleEnabled", false),
        .ease = mote_efk_bool(imp, from, "IsIndividualTypeEnabled", false)
                    ? mote_efk_read_ease_as(imp, from, mote_efk_int(imp, from, "Type_A", EFK_EASE_LINEAR))
                    : mote_efk_read_ease(imp, from)};
    for (int i = 0; i < 3; i++)
        eased.points[i] = mote_efk_range(imp, mote_efk_find(from, names[i]), axis, default_value);
    return eased;
}

mote_range mote_efk_eased_at(const efk_eased *eased, double t)
{
    const mote_range *points = eased->points;
    const double progress = mote_efk_ease_at(eased->ease, t);
    double weights[3] = {1 - progress, 0, progress};
    if (eased->has_middle) {
        const double before = fabs(range_mean(points[1]) - range_mean(points[0])),
                     after = fabs(range_mean(points[2]) - range_mean(points[1]));
        mote_efk_middle_weights(progress, before + after > 0 ? before / (before + after) : 0.5, weights);
    }
    mote_range sum = {0, 0};
    for (int i = 0; i < 3; i++) sum = range_sum(sum, range_scale(points[i], weights[i]));
    return sum;
}
