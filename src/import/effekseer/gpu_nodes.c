/* Rewrites the settings of GPU particles as those of an ordinary node. */
#include "import/effekseer/gpu_particles.h"
#include "import/effekseer/motion.h"
#include "import/effekseer/tree_edit.h"

typedef struct rewrite {
    importer *imp;
    const element *from;
    element *to;
} rewrite;

/* The two elements then share their children, so neither may be edited further. */
static void share(rewrite r, const char *from_path, const char *to_path)
{
    const element *from = mote_efk_find(r.from, from_path);
    element *to = from ? mote_efk_ensure(r.imp, r.to, to_path) : NULL;
    if (!to) return;
    to->text = from->text;
    to->first_child = from->first_child;
}

static void set(rewrite r, const char *path, double value)
{
    mote_efk_set_number(r.imp, r.to, path, clamp(value, -MOTE_MAX_VALUE, MOTE_MAX_VALUE));
}

static void set_range(rewrite r, const char *path, mote_range range)
{
    r.to = mote_efk_ensure(r.imp, r.to, path);
    set(r, "Min", range.min);
    set(r, "Max", range.max);
}

static void rewrite_timing(rewrite r, double each_frame)
{
    set(r, "CommonValues/MaxGeneration/Value",
        mote_efk_bool(r.imp, r.from, "Basic/EmitCount/Infinite", false)
            ? MOTE_MAX_VALUE
            : mote_efk_number(r.imp, r.from, "Basic/EmitCount/Value", 1000));
    share(r, "Basic/LifeTime", "CommonValues/Life");
    /* A birth waits for the next whole frame, so each frame's are spread over the one before it. */
    const double first = ceil(fmax(mote_efk_number(r.imp, r.from, "Basic/EmitOffset", 0), 0));
    set_range(r, "CommonValues/Generation/GenerationTime", exactly(1 / each_frame));
    set_range(r, "CommonValues/Generation/GenerationTimeOffset", exactly(first - 1 + 0.5 / each_frame));
    set(r, "CommonValues/LocationEffectType", EFK_BIND_AT_BIRTH);
    set(r, "CommonValues/RotationEffectType", EFK_BIND_AT_BIRTH);
    set(r, "CommonValues/ScaleEffectType", EFK_BIND_AT_BIRTH);
}

static bool has_sides(rewrite r, const char *path)
{
    const element *sides = mote_efk_find(r.from, path);
    return sides && sides->first_child;
}

/* A scale is one number for all axes times one for each, and the two are eased separately. An ordinary node has
 * only one of them, so mote_efk_put_gpu_motion adds the first where there are both. */
static void rewrite_scale(rewrite r, bool is_trail)
{
    enum { GPU_EASING = 2 };
    enum { RATES = 1, EASING, SINGLE_RATES, SINGLE_EASING };
    static const char *const speeds[][3] = {
        {"Scale/Easing/StartSpeed", "Easing/StartSpeed", "SingleEasing/StartSpeed"},
        {"Scale/Easing/EndSpeed", "Easing/EndSpeed", "SingleEasing/EndSpeed"}};
    const double size = mote_efk_number(r.imp, r.from, "RenderShape/ShapeSize", 1);
    r.to = mote_efk_ensure(r.imp, r.to, "ScalingValues");
    if (is_trail) {
        set(r, "Type", SINGLE_RATES);
        set_range(r, "SinglePVA/Scale", exactly(size));
    } else if (mote_efk_int(r.imp, r.from, "Scale/Type", 0) != GPU_EASING) {
        set(r, "Type", has_sides(r, "Scale/Fixed/XYZScale") ? RATES : SINGLE_RATES);
        share(r, "Scale/Fixed/XYZScale", "PVA/Scale");
        set_range(r, "SinglePVA/Scale",
                  range_scale(mote_efk_range(r.imp, r.from, "Scale/Fixed/SingleScale", 1), size));
    } else {
        set(r, "Type",
            has_sides(r, "Scale/Easing/InitialXYZScale") || has_sides(r, "Scale/Easing/TerminalXYZScale")
                ? EASING
                : SINGLE_EASING);
        share(r, "Scale/Easing/InitialXYZScale", "Easing/Start");
        share(r, "Scale/Easing/TerminalXYZScale", "Easing/End");
        set_range(r, "SingleEasing/Start",
                  range_scale(mote_efk_range(r.imp, r.from, "Scale/Easing/InitialSingleScale", 1), size));
        set_range(r, "SingleEasing/End",
                  range_scale(mote_efk_range(r.imp, r.from, "Scale/Easing/TerminalSingleScale", 1), size));
        for (size_t i = 0; i < 4; i++) share(r, speeds[i / 2][0], speeds[i / 2][1 + i % 2]);
    }
}

static void rewrite_geometry(rewrite r)
{
    enum { GPU_SPRITE, GPU_MODEL, GPU_TRAIL };
    enum { MODEL = 5, ROTATION_RATES = 1 };
    enum { SCREEN, AXIAL, FIXED, ROLLED, DIRECTIONAL };
    static const int billboards[4] = {ROLLED, DIRECTIONAL, AXIAL, FIXED};
    const int shape = mote_efk_int(r.imp, r.from, "RenderShape/Shape", GPU_SPRITE);
    const int billboard =
        billboards[(int)clamp(mote_efk_int(r.imp, r.from, "RenderShape/SpriteBillboard", 0), 0, 3)];
    rewrite_scale(r, shape == GPU_TRAIL);
    set(r, "RotationValues/Type", ROTATION_RATES);
    share(r, "Rotation/InitialAngle", "RotationValues/PVA/Rotation");
    share(r, "Rotation/AngularVelocity", "RotationValues/PVA/Velocity");
    if (shape == GPU_MODEL) {
        set(r, "DrawingValues/Type", MODEL);
        share(r, "RenderShape/ModelPath", "DrawingValues/Model/Model");
    } else if (shape != GPU_TRAIL && (billboard != ROLLED || mote_efk_find(r.from, "Rotation"))) {
        set(r, "DrawingValues/Sprite/Billboard", billboard);
    }
}

static void rewrite_material(rewrite r)
{
    static const char *const same[][2] = {{"RenderBasic/BlendType", "AlphaBlend"},
                                          {"RenderBasic/ZWrite", "ZWrite"},
                                          {"RenderBasic/ZTest", "ZTest"},
                                          {"RenderColor/ColorInheritType", "ColorInheritType"},
                                          {"RenderColor/Emissive", "EmissiveScaling"},
                                          {"RenderColor/FadeIn", "FadeIn/Frame"},
                                          {"RenderColor/FadeOut", "FadeOut/Frame"},
                                          {"RenderMaterial/ColorTexture/Path", "ColorTexture"},
                                          {"RenderMaterial/ColorTexture/Filter", "Filter"},
                                          {"RenderMaterial/ColorTexture/Wrap", "Wrap"},
                                          {"RenderMaterial/NormalTexture/Path", "NormalTexture"}};
    enum { LIT = 7 };
    share(r, "RenderColor/ColorAll", "DrawingValues/ColorAll");
    r.to = mote_efk_ensure(r.imp, r.to, "RendererCommonValues");
    for (size_t i = 0; i < COUNT_OF(same); i++) share(r, same[i][0], same[i][1]);
    set(r, "FadeInType", mote_efk_number(r.imp, r.from, "RenderColor/FadeIn", 0) > 0);
    set(r, "FadeOutType", mote_efk_number(r.imp, r.from, "RenderColor/FadeOut", 0) > 0);
    if (mote_efk_int(r.imp, r.from, "RenderMaterial/Material", 0) == 1) set(r, "Material", LIT);
}

static void add_gpu_node(importer *imp, element *owner)
{
    const element *from = mote_efk_find(owner, "GpuParticles");
    if (!mote_efk_bool(imp, from, "Enabled", false) || !mote_efk_bool(imp, owner, "IsRendered", true)) return;
    const double each_frame = fmin(mote_efk_int(imp, from, "Basic/EmitPerFrame", 10), MOTE_MAX_PARTICLES);
    element *children = each_frame > 0 ? mote_efk_ensure(imp, owner, "Children") : NULL;
    const rewrite r = {imp, from, children ? mote_import_alloc(imp, sizeof(element)) : NULL};
    if (!r.to) return;
    *r.to = (element){.name = "Node", .text = ""};
    element **link = &children->first_child;
    while (*link) link = &(*link)->next;
    *link = r.to;
    mote_efk_set_text(imp, r.to, "Name",
                      mote_import_sprintf(imp, "%.80s GPU", mote_efk_text(owner, "Name", "Node")));
    share(r, "", EFK_GPU_SETTINGS);
    rewrite_timing(r, each_frame);
    rewrite_geometry(r);
    rewrite_material(r);
}

void mote_efk_add_gpu_nodes(importer *imp, element *parent)
{
    const element *children = mote_efk_find(parent, "Children");
    for (element *node = children ? children->first_child : NULL; node; node = node->next) {
        if (strcmp(node->name, "Node") != 0) continue;
        mote_efk_add_gpu_nodes(imp, node);
        add_gpu_node(imp, node);
    }
}
