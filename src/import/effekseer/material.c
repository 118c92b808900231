#include "import/effekseer/material.h"

#include "import/curve.h"
#include "import/effekseer/approximations.h"
#include "import/effekseer/color_source.h"
#include "import/effekseer/fcurve.h"
#include "import/effekseer/timeline.h"

#define MAX_BRIGHTNESS 65504

/* ---- Alpha cutoff ---- */

/* The threshold goes from its first value to its second, to its third shortly before the end, and to its last.
 */
static mote_range four_points_at(importer *imp, const element *from, double age, double life)
{
    static const char *const names[4] = {"BeginThreshold", "No2Threshold", "No3Threshold", "EndThreshold"};
    const double times[4] = {0, range_mean(mote_efk_range(imp, from, "TransitionFrameNum", 0)),
                             life - range_mean(mote_efk_range(imp, from, "TransitionFrameNum2", 0)), life};
    int next = 1;
    while (next < 3 && (times[next] <= 0 || age > times[next])) next++;
    const double share = clamp((age - times[next - 1]) / fmax(times[next] - times[next - 1], 1e-6), 0, 1);
    return range_sum(range_scale(mote_efk_range(imp, from, names[next - 1], 0), 1 - share),
                     range_scale(mote_efk_range(imp, from, names[next], 0), share));
}

static void sample_thresholds(const efk_look *look, const element *cutoff, curve *thresholds)
{
    enum { FIXED, FOUR_POINTS, EASED, FCURVE };
    importer *imp = look->imp;
    const efk_timeline *timeline = &look->timeline;
    const int mode = read_choice(imp, cutoff, "Type", FIXED, FCURVE);
    if (mode != FIXED) mote_efk_expect_lifetime(look);
    const efk_eased eased =
        mode == EASED ? mote_efk_read_eased(imp, mote_efk_find(cutoff, "Easing"), "", 0)
                      : constant_eased(range_around(mote_efk_number(imp, cutoff, "Fixed/Threshold", 0), 0));
    const efk_fcurve fcurve =
        mote_efk_read_fcurve(imp, mode == FCURVE ? mote_efk_find(cutoff, "FCurve") : NULL, "S", 0);
    const element *points = mode == FOUR_POINTS ? mote_efk_find(cutoff, "FourPointInterpolation") : NULL;
    mote_efk_expect_equal_lives_for(look, &fcurve);
    mote_efk_expect_equal_lives(look, fmax(mote_efk_range(imp, points, "TransitionFrameNum", 0).max,
                                           mote_efk_range(imp, points, "TransitionFrameNum2", 0).max));
    for (size_t i = 0; i < timeline->count; i++) {
        const double age = timeline->age[i];
        const mote_range threshold =
            mode == FOUR_POINTS ? four_points_at(imp, points, age, timeline->life)
            : mode == FCURVE
                ? range_scale(range_sum(fcurve.offset,
                                        range_around(mote_efk_fcurve_at(&fcurve, age, timeline->life), 0)),
                              0.01)
                : mote_efk_eased_at(&eased, life_share(timeline, i));
        if (half_width(threshold) > 0.05) mote_efk_approximate(imp, EFK_MEAN_CUTOFF);
        mote_add_key(thresholds, timeline->t[i], clamp(range_mean(threshold), 0, 1));
    }
}

static void put_cutoff(const efk_look *look, const element *cutoff)
{
    importer *imp = look->imp;
    const double edge = clamp(mote_efk_number(imp, cutoff, "EdgeParam/EdgeThreshold", 0), 0, 1);
    curve amounts = {0};
    sample_thresholds(look, cutoff, &amounts);
    double highest = 0;
    for (size_t i = 0; i < amounts.count; i++) {
        highest = fmax(highest, amounts.value[i].at[0]);
        amounts.value[i].at[0] = (amounts.value[i].at[0] + edge) / (1 + edge);
    }
    if (highest == 0 && edge == 0) return;
    json_t *erosion = mote_ensure_object(shading_of_look(look), "erosion");
    mote_put(erosion, "amount", json_pack("[[ii]]", 0, 1)); /* which mote_put_curve would leave out */
    mote_put_curve(erosion, "amount", &amounts);
    mote_put(erosion, "by_opacity", json_true());
    mote_put_number(erosion, "softness", 0, 0.1);
    if (edge == 0) return;
    color4 color = mote_efk_read_fixed_color(imp, mote_efk_find(cutoff, "EdgeParam/EdgeColor"), WHITE);
    color.at[3] = 1;
    mote_put_number(erosion, "edge_width", edge, 0);
    mote_put(erosion, "edge_color", mote_new_color(color));
    mote_put_number(erosion, "edge_brightness",
                    clamp(mote_efk_number(imp, cutoff, "EdgeParam/EdgeColorScaling", 1), 0, MAX_BRIGHTNESS), 1);
}

/* ---- The rest ---- */

static void put_falloff(const efk_look *look, const element *falloff, double brightness)
{
    enum { ADDS, SUBTRACTS, MULTIPLIES };
    importer *imp = look->imp;
    const int mode = read_choice(imp, falloff, "ColorBlendType", ADDS, MULTIPLIES);
    color4 face = mote_efk_read_fixed_color(imp, mote_efk_find(falloff, "BeginColor"), (color4){{0, 0, 0, 1}}),
           edge = mote_efk_read_fixed_color(imp, mote_efk_find(falloff, "EndColor"), WHITE);
    json_t *rim = mote_ensure_object(shading_of_look(look), "rim");
    mote_put_number(rim, "power", 1, 2);
    mote_put_number(rim, "face_power", clamp(mote_efk_number(imp, falloff, "Pow", 1), 0.01, 100), 1);
    if (face.at[3] < 1 || edge.at[3] < 1) mote_put(rim, "opacity", mote_new_pair(face.at[3], edge.at[3]));
    face.at[3] = edge.at[3] = 1;
    mote_put(rim, mode == MULTIPLIES ? "tint" : "color", mote_new_color(edge));
    mote_put(rim, mode == MULTIPLIES ? "face_tint" : "face_color", mote_new_color(face));
    if (mode != MULTIPLIES) mote_put_number(rim, "brightness", mode == ADDS ? brightness : -brightness, 1);
}

static void put_soft_edges(const efk_look *look, const element *soft)
{
    const double unit = look->node->unit,
                 hidden = fmax(mote_efk_number(look->imp, soft, "DistanceNearOffset", 0), 0) * unit;
    const double shown = hidden + fmax(mote_efk_number(look->imp, soft, "DistanceNear", 0), 0) * unit;
    mote_put_number(look->json, "soft", fmax(mote_efk_number(look->imp, soft, "Distance", 0), 0) * unit, 0);
    if (shown > 0) mote_put(look->json, "near_fade", mote_new_pair(hidden, shown));
}

static void put_distortion(const efk_look *look)
{
    /* Effekseer's texture says where to look, and Mote's where the scene goes. */
    const double strength =
        -mote_efk_number(look->imp, look->common, "DistortionIntensity", 1) * look->mean_red * look->node->unit;
    mote_put_number(mote_ensure_object(shading_of_look(look), "distortion"), "strength",
                    clamp(strength, -1e6, 1e6), 0.1);
    /* Adding the scene to itself doubles it, and subtracting it leaves nothing. */
    mote_put_number(look->json, "brightness",
                    look->blend == EFK_ADD        ? 2
                    : look->blend == EFK_SUBTRACT ? 0
                                                  : 1,
                    1);
    if (look->blend == EFK_MULTIPLY)
        mote_import_warn(look->imp, "its distortion bends the scene, but does not multiply it by itself");
}

void mote_efk_put_material(efk_look *look)
{
    importer *imp = look->imp;
    const element *cutoff = find_enabled(look, "AlphaCutoffParam"),
                  *falloff = find_enabled(look, "FalloffParam");
    const double brightness =
        clamp(mote_efk_number(imp, look->common, "EmissiveScaling", 1), 0, MAX_BRIGHTNESS);
    if (cutoff) put_cutoff(look, cutoff);
    put_soft_edges(look, find_enabled(look, "SoftParticleParams"));
    if (look->material == EFK_MATERIAL_DISTORTION) put_distortion(look);
    if (look->material != EFK_MATERIAL_UNLIT && look->material != EFK_MATERIAL_LIT) return;
    mote_put_number(look->json, "brightness", brightness, 1);
    /* Effekseer gives only a model's falloff to its shader. */
    if (falloff && look->is_model) put_falloff(look, falloff, brightness);
    if (look->material != EFK_MATERIAL_LIT) return;
    mote_put_number(look->json, "lit", 1, 0);
    if (mote_efk_text(look->common, "NormalTexture", "")[0])
        mote_import_warn(imp, "its normal map is left out");
}
