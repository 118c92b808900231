/* An older project is read as Effekseer 1.80's editor would save it. */
#include "import/effekseer_reading.h"

static importer *imp;
static const element *node;

/* Builds the XML of a node from "Path/To/Value=text" words, and reads it as that version's. */
static void read_node(const char *version, int file_version, const char *values)
{
    char xml[4096] = "", open[16][64];
    size_t depth = 0;
    for (const char *at = values; *at; at += strspn(at, " ")) {
        size_t level = 0;
        for (char last = '/'; last == '/'; level++) {
            const size_t length = strcspn(at, "/=");
            if (level >= depth || strlen(open[level]) != length || strncmp(open[level], at, length) != 0) {
                while (depth > level) append_text(xml, text_from("</%s>", open[--depth]), sizeof xml);
                open[depth][0] = '\0';
                append_text(open[depth], at, length + 1);
                append_text(xml, text_from("<%s>", open[depth++]), sizeof xml);
            }
            last = at[length];
            at += length + 1;
        }
        append_text(xml, text_from("%.*s", (int)strcspn(at, " "), at), sizeof xml);
        at += strcspn(at, " ");
    }
    while (depth > 0) append_text(xml, text_from("</%s>", open[--depth]), sizeof xml);
    imp = open_importer();
    const element *project = read_project(
        imp, text_from("<Root><Children><Node><Children><Node>%s</Node></Children></Node></Children></Root>"
                       "<ToolVersion>%s</ToolVersion><Version>%d</Version>",
                       xml, version, file_version));
    node = mote_efk_find(project, "Root/Children/Node/Children/Node");
}

#define assert_number(path, expected) assert_near(mote_efk_number(imp, node, path, -999), expected, 1e-6)
#define assert_text(path, expected) assert_string_equal(mote_efk_text(node, path, "none"), expected)
#define GREEK_ALPHA "\xce\xb1"
#define GREEK_BETA "\xce\xb2"

TEST(numbers_are_read_as_any_locale_wrote_them)
{
    read_node("1.80", 3,
              "A=-2,5 B=\xe2\x88\x92"
              "1E-02 C=3.402823E+38 D=NaN E/Value=7 E/DynamicEquation=0 F/Max=-4 "
              "F/Center=9 G=2147483647 H=true I=1.2.3");
    assert_number("A", -2.5);
    assert_number("B", -0.01);
    assert_number("C", MOTE_MAX_VALUE);
    assert_number("D", -999);
    assert_contains(imp->warnings[0], "Node/D is NaN");
    assert_number("E", 7);
    const mote_range range = mote_efk_range(imp, node, "F", 1), bare = mote_efk_range(imp, node, "A", 1);
    assert_true(range.min == -4 && range.max == 1 && bare.min == -2.5 && bare.max == -2.5);
    assert_int_equal(mote_efk_int(imp, node, "G", 0), INT32_MAX);
    assert_true(mote_efk_bool(imp, node, "H", false));
    assert_false(has_failed(imp));
    mote_efk_number(imp, node, "I", 0);
    assert_contains(imp->error.message, "Node/I: expected a number, not \"1.2.3\"");
}

TEST(versions_sort_by_number_and_then_by_stage)
{
    /* Lighting became a material in 1.50 beta 3. */
    static const char *const before[] =
        {"", "0.7CTP1", "0.610", "1.43f", "1.50CTP1", "1.50" GREEK_ALPHA "10", "1.50" GREEK_BETA "2"},
                             *const after[] = {"1.50" GREEK_BETA "3", "1.50RC1", "1.50",
                                               "1.6" GREEK_ALPHA "1", "1.62e",   "1.80.5"};
    const char *model = "DrawingValues/Type=5 RendererCommonValues/Filter=0";
    for (size_t i = 0; i < LENGTH(before); i++) {
        read_node(before[i], 3, model);
        assert_number("RendererCommonValues/Material", 7);
    }
    for (size_t i = 0; i < LENGTH(after); i++) {
        read_node(after[i], 3, model);
        assert_text("RendererCommonValues/Material", "none");
        assert_int_equal(imp->result.warning_count, 0);
    }
    read_node("1.90" GREEK_BETA "1", 3, model);
    assert_contains(imp->warnings[0], "what is new since 1.80 is ignored");
}

TEST(the_earliest_forms_are_brought_up_to_date)
{
    read_node("", 0,
              "CommonValues/MaxGeneration=5 CommonValues/GenerationTime=2 DrawingValues/Type=3 "
              "DrawingValues/Stripe/ColorTexture=a.png DrawingValues/Stripe/AlphaBlend=2 "
              "RendererCommonValues/UVAnimation/FrameLength=3 SoundValues/Sound/Wave=../old.efkproj");
    assert_number("CommonValues/MaxGeneration/Value", 5);
    assert_number("CommonValues/Generation/GenerationTime/Min", 2);
    assert_number("CommonValues/Generation/GenerationTime/Max", 2);
    assert_text("RendererCommonValues/ColorTexture", "a.png");
    assert_number("RendererCommonValues/AlphaBlend", 2);
    assert_number("RendererCommonValues/UVAnimation/AnimationParams/FrameLength/Value", 3);
    assert_text("SoundValues/Sound/Wave", "none");
    assert_number("DrawingValues/TrailSmoothing", 0);
    assert_number("DrawingValues/TrailTimeSource", 0);
}

TEST(before_1_50_a_ring_had_a_viewing_angle_and_curves_ran_in_frames)
{
    read_node("1.43", 3,
              "DrawingValues/Type=4 DrawingValues/Ring/ViewingAngle=1 DrawingValues/Ring/ViewingAngle_Fixed=45 "
              "DrawingValues/Ring/ViewingAngle_Random/Min=100 RendererCommonValues/Distortion=True "
              "ScalingValues/FCurve/FCurve/Keys/X/Sampling=2 ScalingValues/FCurve/FCurve/Keys/Y/Key0/Frame=1");
    assert_number("RendererCommonValues/Material", 6);
    assert_number("ScalingValues/FCurve/FCurve/Keys/Timeline", 0);
    assert_number("ScalingValues/FCurve/FCurve/Keys/X/Sampling", 2);
    assert_number("ScalingValues/FCurve/FCurve/Keys/Y/Sampling", 5);
    node = mote_efk_find(node, "DrawingValues/Ring/RingShape");
    assert_number("Type", 1);
    assert_number("Crescent/EndingAngle", 1);
    assert_number("Crescent/StartingAngle_Fixed", 270 - 22.5);
    assert_number("Crescent/EndingAngle_Fixed", 270 + 22.5);
    assert_number("Crescent/StartingAngle_Random/Min", 270 - 180);
    assert_number("Crescent/StartingAngle_Random/Max", 270 - 50);
    assert_number("Crescent/EndingAngle_Easing/End/Min", 270 + 180);
}

TEST(before_1_60_forces_had_other_places_and_scales)
{
    read_node(
        "1.52", 3,
        "LocationAbsValues/Type=2 LocationAbsValues/AttractiveForce/Force=0,25 "
        "LocationAbsValues/AttractiveForce/Control=0.5 LocationAbsValues/LocalForceField1/Type=1 "
        "LocationAbsValues/LocalForceField1/Turbulence/Strength=0.3 LocationAbsValues/LocalForceField2/Type=4");
    node = mote_efk_find(node, "LocationAbsValues");
    assert_number("LocalForceField4/Type", 9);
    assert_number("LocalForceField4/Power", 0.25);
    assert_number("LocalForceField4/AttractiveForce/Control", 0.5);
    assert_number("LocalForceField1/Power", 3);
    assert_number("LocalForceField1/Turbulence/TurbulenceType", 1);
    assert_number("LocalForceField2/Power", 0.2);
    assert_number("LocalForceField2/Vortex/VortexType", 1);
}

TEST(the_alphas_of_1_60_had_other_switches_and_flat_procedural_models)
{
    read_node("1.6" GREEK_ALPHA "1", 3,
              "DrawingValues/EnableFalloff=True DrawingValues/FalloffParam/Pow=2 "
              "AdvancedRendererCommonValuesValues/SoftParticleDistance=3 "
              "AdvancedRendererCommonValuesValues/AlphaCutoffParam/Fixed/Threshold=0.5");
    node = mote_efk_find(node, "AdvancedRendererCommonValuesValues");
    assert_text("FalloffParam/Enabled", "True");
    assert_number("FalloffParam/Pow", 2);
    assert_text("SoftParticleParams/Enabled", "True");
    assert_number("SoftParticleParams/Distance", 3);
    assert_text("AlphaCutoffParam/Enabled", "True");

    node = mote_efk_item(
        read_project(imp,
                     "<Root/><ProcedualModel><List><A/><B><Radius>4</Radius><ColorLeft><R>9</R>"
                     "</ColorLeft></B></List></ProcedualModel><ToolVersion>1.6" GREEK_ALPHA "5</ToolVersion>"),
        "ProceduralModel/ProceduralModels", 1);
    assert_number("Shape/Radius", 4);
    assert_number("VertexColor/ColorUpperLeft/R", 9);
}

TEST(colours_were_grouped_in_1_70_and_removal_in_1_80)
{
    read_node("1.62", 3,
              "DrawingValues/Sprite/ColorAll=1 DrawingValues/Sprite/ColorAll_Random/G/Min=8 "
              "DrawingValues/Model/Color_Fixed/R=1");
    assert_number("DrawingValues/ColorAll/Type", 1);
    assert_number("DrawingValues/ColorAll/Random/G/Min", 8);
    assert_text("DrawingValues/ColorAll/Fixed", "none");
    read_node("1.70" GREEK_ALPHA "1", 3, "DrawingValues/Type=6 DrawingValues/Track/ColorLeftMiddle_Fixed/A=4");
    assert_number("DrawingValues/TrailColorLeftMiddle/Fixed/A", 4);
    assert_text("DrawingValues/TrailSmoothing", "none");
    read_node("1.80" GREEK_BETA "1", 3,
              "CommonValues/RemoveWhenParentIsRemoved=True CommonValues/TriggerParam/ToRemove=257");
    assert_text("CommonValues/Removal/WhenParentIsRemoved", "True");
    assert_number("CommonValues/Removal/TriggerToRemove", 257);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_are_read_as_any_locale_wrote_them),
        cmocka_unit_test(versions_sort_by_number_and_then_by_stage),
        cmocka_unit_test(the_earliest_forms_are_brought_up_to_date),
        cmocka_unit_test(before_1_50_a_ring_had_a_viewing_angle_and_curves_ran_in_frames),
        cmocka_unit_test(before_1_60_forces_had_other_places_and_scales),
        cmocka_unit_test(the_alphas_of_1_60_had_other_switches_and_flat_procedural_models),
        cmocka_unit_test(colours_were_grouped_in_1_70_and_removal_in_1_80),
    };
    return cmocka_run_group_tests(tests, NULL, close_importer);
}
