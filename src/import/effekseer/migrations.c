/* Each step has the effect of what Effekseer 1.80's editor does as it opens an older file: it moves values that
 * have a new place, and writes out the old default of those whose default has changed. */
#include "import/effekseer/migrations.h"

#include "import/effekseer/tree_edit.h"

#include <stdio.h>

/* The values of DrawingValues/Type. */
enum { SPRITE = 2, RIBBON = 3, RING = 4, MODEL = 5, TRACK = 6 };

typedef struct relocation {
    const char *old_path, *new_path;
} relocation;

static void move_all(importer *imp, element *from, const relocation *moves, size_t count)
{
    for (size_t i = 0; i < count; i++) mote_efk_move(imp, from, moves[i].old_path, moves[i].new_path);
}

/* A path made of two parts, which lasts as long as the struct. */
typedef struct joined_path {
    char text[96];
} joined_path;

static const char *join(joined_path *to, const char *first, const char *second)
{
    (void)snprintf(to->text, sizeof to->text, "%s%s", first, second);
    return to->text;
}

#define JOIN(first, second) join(&(joined_path){""}, first, second)

static int drawing_type(importer *imp, const element *node)
{
    return mote_efk_int(imp, node, "DrawingValues/Type", SPRITE);
}

/* ---- The earliest versions ---- */

/* A file does not say whether it has these old forms, so they are looked for in all. */
static void update_unversioned_forms(importer *imp, element *node)
{
    mote_efk_move(imp, node, "DrawingValues/Stripe", "DrawingValues/Ribbon");
    static const char *const counts[] = {"CommonValues/MaxGeneration",
                                         "RendererCommonValues/UVAnimation/FrameLength"};
    for (size_t i = 0; i < COUNT_OF(counts); i++) /* which could not yet be infinite */
        if (mote_efk_text(node, counts[i], "")[0])
            mote_efk_move(imp, node, counts[i], JOIN(counts[i], "/Value"));
    static const char *const times[] = {"CommonValues/GenerationTime", "CommonValues/GenerationTimeOffset"};
    for (size_t i = 0; i < COUNT_OF(times); i++) {
        const char *time = mote_efk_text(node, times[i], "");
        if (!time[0]) continue;
        mote_efk_remove(node, times[i]);
        mote_efk_set_text(imp, node, JOIN(times[i], "/Min"), time);
        mote_efk_set_text(imp, node, JOIN(times[i], "/Max"), time);
    }
}

/* Before the file's Version 3, each kind of drawing had its own texture and blend. */
static void share_texture_and_blend(importer *imp, element *node)
{
    const int type = drawing_type(imp, node);
    if (type != SPRITE && type != RIBBON && type != RING) return;
    const char *drawing = type == SPRITE   ? "DrawingValues/Sprite"
                          : type == RIBBON ? "DrawingValues/Ribbon"
                                           : "DrawingValues/Ring";
    static const char *const names[] = {"/ColorTexture", "/AlphaBlend"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        mote_efk_remove(node, JOIN("RendererCommonValues", names[i]));
        mote_efk_move(imp, node, JOIN(drawing, names[i]), JOIN("RendererCommonValues", names[i]));
    }
}

/* Old versions saved the path of no file as that of the project, or of a folder. */
static void clear_empty_paths(importer *imp, element *node)
{
    static const char *const paths[] = {"RendererCommonValues/ColorTexture",
                                        "RendererCommonValues/NormalTexture", "DrawingValues/Model/Model",
                                        "SoundValues/Sound/Wave"};
    (void)imp;
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        const char *name = mote_file_name(mote_efk_text(node, paths[i], ""));
        if (!name[0] || mote_has_extension(name, ".efkproj")) mote_efk_remove(node, paths[i]);
    }
}

/* ---- 1.50 ---- */

/* Lighting and distortion were flags, and a model was lit by default. */
static void choose_material(importer *imp, element *node)
{
    static const char distortion[] = "6", lighting[] = "7";
    element *common = find_to_edit(node, "RendererCommonValues");
    if (common && drawing_type(imp, node) == MODEL) {
        if (mote_efk_bool(imp, node, "DrawingValues/Model/Lighting", true))
            mote_efk_set_text(imp, common, "Material", lighting);
        if (mote_efk_find(node, "DrawingValues/Model/NormalTexture")) {
            mote_efk_move(imp, node, "DrawingValues/Model/NormalTexture", "RendererCommonValues/NormalTexture");
            mote_efk_set_text(imp, common, "Filter2", mote_efk_text(common, "Filter", ""));
            mote_efk_set_text(imp, common, "Wrap2", mote_efk_text(common, "Wrap", ""));
        }
    }
    if (mote_efk_bool(imp, common, "Distortion", false)) mote_efk_set_text(imp, common, "Material", distortion);
}

/* A ring's viewing angle was an arc that is centred on 270 degrees. */
static void put_arc_ends(importer *imp, element *ring, const char *suffix, bool is_random)
{
    const char *old_path = JOIN("ViewingAngle", suffix);
    const double fixed = is_random ? 0 : mote_efk_number(imp, ring, old_path, 360);
    const mote_range arc = is_random ? mote_efk_range(imp, ring, old_path, 360) : (mote_range){fixed, fixed};
    const mote_range half = {clamp(arc.min, 0, 360) / 2, clamp(arc.max, 0, 360) / 2};
    for (int sign = -1; sign <= 1; sign += 2) {
        const mote_range end = range_of(270 + sign * half.min, 270 + sign * half.max);
        element *to = mote_efk_ensure(
            imp, ring,
            JOIN(sign < 0 ? "RingShape/Crescent/StartingAngle" : "RingShape/Crescent/EndingAngle", suffix));
        mote_efk_set_number(imp, to, is_random ? "Min" : "", end.min);
        if (is_random) mote_efk_set_number(imp, to, "Max", end.max);
    }
}

static void make_crescent(importer *imp, element *node)
{
    element *ring = drawing_type(imp, node) == RING ? find_to_edit(node, "DrawingValues/Ring") : NULL;
    const int mode = mote_efk_int(imp, ring, "ViewingAngle", 0);
    if (mode == 0 && mote_efk_number(imp, ring, "ViewingAngle_Fixed", 360) >= 360) return;
    mote_efk_set_text(imp, ring, "RingShape/Type", "1");
    mote_efk_set_number(imp, ring, "RingShape/Crescent/StartingAngle", mode);
    mote_efk_set_number(imp, ring, "RingShape/Crescent/EndingAngle", mode);
    put_arc_ends(imp, ring, "_Fixed", false);
    put_arc_ends(imp, ring, "_Random", true);
    put_arc_ends(imp, ring, "_Easing/Start", true);
    put_arc_ends(imp, ring, "_Easing/End", true);
}

/* F-curves ran over frames, not over a percentage of the life, and were sampled every 5. The editor leaves
 * those of a drawing's colour at today's defaults. */
static void time_curves_in_frames(importer *imp, element *node)
{
    static const char *const curves[] = {"LocationValues/LocationFCurve/FCurve/Keys",
                                         "RotationValues/RotationFCurve/FCurve/Keys",
                                         "ScalingValues/FCurve/FCurve/Keys",
                                         "RendererCommonValues/UVFCurve/Start/Keys",
                                         "RendererCommonValues/UVFCurve/Size/Keys",
                                         "RendererCommonValues/CustomData1/FCurve/Keys",
                                         "RendererCommonValues/CustomData1/FCurveColor/Keys",
                                         "RendererCommonValues/CustomData2/FCurve/Keys",
                                         "RendererCommonValues/CustomData2/FCurveColor/Keys"};
    for (size_t i = 0; i < COUNT_OF(curves); i++) {
        element *keys = find_to_edit(node, curves[i]);
        if (!keys) continue;
        mote_efk_remove(keys, "Timeline");
        for (element *axis = keys->first_child; axis; axis = axis->next)
            if (axis->first_child && !mote_efk_find(axis, "Sampling"))
                mote_efk_set_text(imp, axis, "Sampling", "5");
        mote_efk_set_text(imp, keys, "Timeline", "0");
    }
}

/* ---- 1.60 ---- */

static void nest_uv_animation(importer *imp, element *node)
{
    if (!mote_efk_find(node, "RendererCommonValues/UVAnimation/AnimationParams"))
        mote_efk_move(imp, node, "RendererCommonValues/UVAnimation",
                      "RendererCommonValues/UVAnimation/AnimationParams");
}

/* Turbulence and the vortex each had one kind, which is not today's default, and another scale of power. */
static void update_force_field(importer *imp, element *field)
{
    enum { TURBULENCE = 1, VORTEX = 4 };
    const int type = mote_efk_int(imp, field, "Type", 0);
    if (type == TURBULENCE) {
        const double strength = mote_efk_number(imp, field, "Turbulence/Strength", 0.1);
        mote_efk_set_number(imp, field, "Power", 10 * mote_efk_number(imp, field, "Power", strength));
        mote_efk_set_text(imp, field, "Turbulence/TurbulenceType", "1");
    } else if (type == VORTEX) {
        mote_efk_set_number(imp, field, "Power", mote_efk_number(imp, field, "Power", 1) / 5);
        mote_efk_set_text(imp, field, "Vortex/VortexType", "1");
    }
}

/* Gravity or an attraction stood beside three force fields, and is now the fourth. */
static void update_forces(importer *imp, element *node)
{
    static const relocation moves[] = {{"AttractiveForce/Force", "LocalForceField4/Power"},
                                       {"AttractiveForce", "LocalForceField4/AttractiveForce"},
                                       {"Gravity", "LocalForceField4/Gravity"}};
    static const char gravity[] = "8", attraction[] = "9";
    element *forces = find_to_edit(node, "LocationAbsValues");
    const int type = mote_efk_int(imp, forces, "Type", 0);
    if (type == 1 || type == 2) {
        mote_efk_set_text(imp, forces, "LocalForceField4/Type", type == 1 ? gravity : attraction);
        move_all(imp, forces, moves, COUNT_OF(moves));
    }
    update_force_field(imp, find_to_edit(forces, "LocalForceField1"));
    update_force_field(imp, find_to_edit(forces, "LocalForceField2"));
    update_force_field(imp, find_to_edit(forces, "LocalForceField3"));
}

#define ADVANCED "AdvancedRendererCommonValuesValues"

static void move_falloff(importer *imp, element *node)
{
    mote_efk_move(imp, node, "DrawingValues/EnableFalloff", ADVANCED "/EnableFalloff");
    mote_efk_move(imp, node, "DrawingValues/FalloffParam", ADVANCED "/FalloffParam");
}

/* Each advanced feature now holds its own Enabled. Two had none, and were on wherever they had a value. */
static void nest_advanced_switches(importer *imp, element *node)
{
    static const relocation moves[] = {
        {"EnableAlphaTexture", "AlphaTextureParam/Enabled"},
        {"EnableFalloff", "FalloffParam/Enabled"},
        {"SoftParticleDistance", "SoftParticleParams/Distance"},
        {"SoftParticleDistanceNear", "SoftParticleParams/DistanceNear"},
        {"SoftParticleDistanceNearOffset", "SoftParticleParams/DistanceNearOffset"}};
    element *advanced = find_to_edit(node, ADVANCED);
    if (mote_efk_number(imp, advanced, "SoftParticleDistance", 0) != 0)
        mote_efk_set_text(imp, advanced, "SoftParticleParams/Enabled", "True");
    move_all(imp, advanced, moves, COUNT_OF(moves));
    element *cutoff = find_to_edit(advanced, "AlphaCutoffParam");
    if (!mote_efk_find(cutoff, "Enabled") &&
        (mote_efk_int(imp, cutoff, "Type", 0) != 0 || mote_efk_number(imp, cutoff, "Fixed/Threshold", 0) != 0))
        mote_efk_set_text(imp, cutoff, "Enabled", "True");
    mote_efk_move(imp, node, "AdvancedRendererCommonValues2Values/BlendTextureParams",
                  ADVANCED "/BlendTextureParams");
    mote_efk_move(imp, node, "AdvancedRendererCommonValues2Values/EnableBlendTexture",
                  ADVANCED "/BlendTextureParams/Enabled");
}

/* The list's name was misspelt, and a model's values were not in groups. */
static void group_procedural_values(importer *imp, element *project)
{
    static const struct {
        const char *group, *names[12];
    } groups[] = {
        {"Mesh/", {"AngleBeginEnd", "Divisions"}},
        {"Ribbon/",
         {"CrossSection", "Rotate", "Vertices", "RibbonScales", "RibbonAngles", "RibbonNoises", "Count"}},
        {"Shape/",
         {"PrimitiveType", "Radius", "Radius2", "Depth", "DepthMin", "DepthMax", "Point1", "Point2", "Point3",
          "Point4", "AxisType"}},
        {"ShapeNoise/",
         {"TiltNoiseFrequency", "TiltNoiseOffset", "TiltNoisePower", "WaveNoiseFrequency", "WaveNoiseOffset",
          "WaveNoisePower", "CurlNoiseFrequency", "CurlNoiseOffset", "CurlNoisePower"}},
        {"VertexColor/", {"ColorCenterArea"}}};
    static const relocation colors[] = {{"ColorLeft", "VertexColor/ColorUpperLeft"},
                                        {"ColorCenter", "VertexColor/ColorUpperCenter"},
                                        {"ColorRight", "VertexColor/ColorUpperRight"},
                                        {"ColorLeftMiddle", "VertexColor/ColorMiddleLeft"},
                                        {"ColorCenterMiddle", "VertexColor/ColorMiddleCenter"},
                                        {"ColorRightMiddle", "VertexColor/ColorMiddleRight"}};
    const element *old = mote_efk_remove(project, "ProcedualModel");
    element *list =
        old && old->first_child ? mote_efk_ensure(imp, project, "ProceduralModel/ProceduralModels") : NULL;
    if (!list) return;
    list->first_child = old->first_child->first_child;
    for (element *model = list->first_child; model; model = model->next) {
        for (size_t i = 0; i < COUNT_OF(groups); i++)
            for (const char *const *name = groups[i].names; *name; name++)
                mote_efk_move(imp, model, *name, JOIN(groups[i].group, *name));
        move_all(imp, model, colors, COUNT_OF(colors));
    }
}

/* ---- 1.70 ---- */

/* A colour's mode and its value for each mode were siblings, and are now the children of one element. */
static void group_color(importer *imp, element *drawing, const char *old_path, const char *new_path)
{
    static const relocation parts[] = {{"", "/Type"},
                                       {"_Fixed", "/Fixed"},
                                       {"_Random", "/Random"},
                                       {"_Easing", "/Easing"},
                                       {"_FCurve", "/FCurve"}};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        mote_efk_move(imp, drawing, JOIN(old_path, parts[i].old_path), JOIN(new_path, parts[i].new_path));
}

static void update_drawing(importer *imp, element *node)
{
    element *drawing = find_to_edit(node, "DrawingValues");
    const int type = drawing_type(imp, node);
    if (type == SPRITE) group_color(imp, drawing, "Sprite/ColorAll", "ColorAll");
    if (type == MODEL) group_color(imp, drawing, "Model/Color", "ColorAll");
    if (type != RIBBON && type != TRACK) return;
    mote_efk_set_text(imp, drawing, "TrailSmoothing", "0");
    mote_efk_set_text(imp, drawing, "TrailTimeSource", "0");
}

static void group_track_colors(importer *imp, element *node)
{
    static const char *const places[] = {"Left",         "LeftMiddle", "Center",
                                         "CenterMiddle", "Right",      "RightMiddle"};
    if (drawing_type(imp, node) != TRACK) return;
    for (size_t i = 0; i < COUNT_OF(places); i++)
        group_color(imp, find_to_edit(node, "DrawingValues"), JOIN("Track/Color", places[i]),
                    JOIN("TrailColor", places[i]));
}

/* ---- 1.80 ---- */

static void group_generation_and_removal(importer *imp, element *node)
{
    static const relocation moves[] = {
        {"GenerationTime", "Generation/GenerationTime"},
        {"GenerationTimeOffset", "Generation/GenerationTimeOffset"},
        {"TriggerParam/ToStartGeneration", "Generation/ToStartGeneration"},
        {"TriggerParam/ToStopGeneration", "Generation/ToStopGeneration"},
        {"TriggerParam/ToRemove", "Removal/TriggerToRemove"},
        {"RemoveWhenLifeIsExtinct", "Removal/WhenLifeIsExtinct"},
        {"RemoveWhenParentIsRemoved", "Removal/WhenParentIsRemoved"},
        {"RemoveWhenAllChildrenAreRemoved", "Removal/WhenAllChildrenAreRemoved"}};
    move_all(imp, find_to_edit(node, "CommonValues"), moves, COUNT_OF(moves));
}

/* ---- Versions ---- */

/* A version as one number that sorts: 1.60 alpha 2 is VERSION(160, ALPHA + 2). */
enum { ALPHA = 0, BETA = 20, CANDIDATE = 40, RELEASE = 60 };
#define VERSION(hundredths, stage) ((hundredths)*100 + (stage))

enum { NEWEST_KNOWN = VERSION(180, RELEASE) };

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static int read_digits(const char **text)
{
    int value = 0;
    for (int i = 0; i < 4 && is_digit(**text); i++) value = 10 * value + *(*text)++ - '0';
    return value;
}

/* Such as "1.7", "1.62a", "1.80.5", "1.50CTP1", "1.50RC1", or one with a Greek alpha or beta in place of the
 * RC. A patch never changed the form. No text at all is the oldest version. */
static int parse_version(const char *text)
{
    static const struct {
        const char *mark;
        int stage;
    } stages[] = {{"CTP", ALPHA}, {"\xce\xb1", ALPHA}, {"\xce\xb2", BETA}, {"RC", CANDIDATE}};
    int hundredths = 100 * read_digits(&text);
    text += *text == '.';
    for (int weight = 10; weight > 0 && is_digit(*text); weight /= 10) hundredths += weight * (*text++ - '0');
    for (size_t i = 0; i < COUNT_OF(stages); i++) {
        const char *number = strstr(text, stages[i].mark);
        if (!number) continue;
        number += strlen(stages[i].mark);
        return VERSION(hundredths, stages[i].stage + (int)fmin(read_digits(&number), BETA - 1));
    }
    return VERSION(hundredths, RELEASE);
}

typedef void node_step(importer *imp, element *node);

static const struct {
    int version; /* the first that needs no such step */
    node_step *apply;
} STEPS[] = {
    {VERSION(150, BETA + 3), choose_material},         {VERSION(150, RELEASE), make_crescent},
    {VERSION(150, RELEASE), time_curves_in_frames},    {VERSION(160, ALPHA + 1), nest_uv_animation},
    {VERSION(160, ALPHA + 3), update_forces},          {VERSION(160, ALPHA + 3), move_falloff},
    {VERSION(160, ALPHA + 6), nest_advanced_switches}, {VERSION(170, ALPHA + 1), update_drawing},
    {VERSION(170, ALPHA + 2), group_track_colors},     {VERSION(180, BETA + 2), group_generation_and_removal}};

static void apply_below(importer *imp, element *parent, node_step *apply)
{
    const element *children = mote_efk_find(parent, "Children");
    for (element *node = children ? children->first_child : NULL; node; node = node->next) {
        if (strcmp(node->name, "Node") != 0) continue;
        apply(imp, node);
        apply_below(imp, node, apply);
    }
}

void mote_efk_migrate(importer *imp, element *project)
{
    const char *written = mote_efk_text(project, "ToolVersion", "");
    const int version = parse_version(written);
    if (version > NEWEST_KNOWN)
        mote_import_warn(imp, "it was saved by Effekseer %.40s; what is new since 1.80 is ignored", written);
    element *root = find_to_edit(project, "Root");
    apply_below(imp, root, update_unversioned_forms);
    if (mote_efk_int(imp, project, "Version", 0) < 3) apply_below(imp, root, share_texture_and_blend);
    for (size_t i = 0; i < COUNT_OF(STEPS); i++)
        if (version < STEPS[i].version) apply_below(imp, root, STEPS[i].apply);
    apply_below(imp, root, clear_empty_paths);
    if (version < VERSION(160, ALPHA + 9)) group_procedural_values(imp, project);
}
