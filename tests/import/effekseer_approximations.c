/* An approximation that shows gets one warning, and its exact or unseen neighbour gets none. */
#include "import/fixture.h"

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are string literals that are joined. */
#define TAG(name, inside) "<" #name ">" inside "</" #name ">"
#define IS(name, value) TAG(name, #value)
#define SPAN(name, min, max) TAG(name, IS(Min, min) IS(Max, max))
#define NODE(inside) TAG(Node, inside)
#define NAMED(name, inside) NODE(IS(Name, name) inside)
#define LIFE(min, max) TAG(CommonValues, SPAN(Life, min, max))
#define AT_ONCE(count) \
    TAG(CommonValues,  \
        TAG(MaxGeneration, IS(Value, count)) TAG(Generation, SPAN(GenerationTime, 0.0001, 0.0001)))
#define FIELD(inside) TAG(LocationAbsValues, TAG(LocalForceField1, inside))
#define COMMON(inside) TAG(RendererCommonValues, inside)
#define ADVANCED(name, inside) TAG(AdvancedRendererCommonValuesValues, TAG(name, IS(Enabled, True) inside))
#define RAMPS "Texture/ramps.png"
#define FADE(frames) COMMON(IS(FadeOutType, 1) TAG(FadeOut, IS(Frame, frames)))
#define RING(inside) TAG(DrawingValues, IS(Type, 4) TAG(Ring, inside))
#define RANDOM_RING RING(IS(CenterRatio, 1) SPAN(CenterRatio_Random, 0.1, 0.9))
#define GROWING_RING RING(IS(Outer, 1) TAG(Outer_PVA, TAG(Velocity, SPAN(X, 1, 1))))
#define HUES IS(ColorSpace, 1) SPAN(R, 0, 200)
#define COLOR(inside) TAG(DrawingValues, TAG(ColorAll, inside))
#define UNTIL_CHILD(min, max)                                                 \
    NODE(TAG(CommonValues, TAG(Removal, IS(WhenAllChildrenAreRemoved, True))) \
             TAG(Children, NODE(LIFE(min, max))))
#define EASED_FOR_EVER(min, max)                                                            \
    NODE(TAG(CommonValues, SPAN(Life, min, max) TAG(Removal, IS(WhenLifeIsExtinct, False))) \
             TAG(LocationValues, IS(Type, 2) TAG(Easing, TAG(End, SPAN(X, 5, 5)))))
#define CUTOFF(min, max) NODE(ADVANCED(AlphaCutoffParam, IS(Type, 2) TAG(Easing, SPAN(End, min, max))))
#define NOISE_AND(more)                              \
    NODE(COMMON(TAG(ColorTexture, RAMPS))            \
             TAG(AdvancedRendererCommonValuesValues, \
                 more TAG(UVDistortionTextureParam,  \
                          IS(Enabled, True) TAG(Texture, RAMPS) IS(UVDistortionIntensity, 0.1))))
#define DISTORTING NODE(COMMON(IS(Material, 6) TAG(ColorTexture, RAMPS)))
#define FRAMES(count, filter)                                              \
    NODE(COMMON(TAG(ColorTexture, RAMPS) IS(Filter, filter) IS(UV, 2) TAG( \
        UVAnimation, TAG(AnimationParams, TAG(Size, IS(X, 80) IS(Y, 80)) IS(FrameCountX, count)))))
#define ON_MODEL                  \
    TAG(GenerationLocationValues, \
        IS(Type, 2) IS(EffectsRotation, True) TAG(Model, IS(ModelReference, 1) IS(Reference, 0)))
#define MODELS TAG(ProceduralModel, TAG(ProceduralModels, TAG(ProceduralModelParameter, IS(Type, 0))))
/* NOLINTEND(bugprone-macro-parentheses) */

TEST(each_approximation_is_named_only_where_it_shows)
{
    static const struct {
        const char *shows, *does_not, *warning;
    } cases[] = {{NODE(FIELD(IS(Type, 1))), NODE(FIELD(IS(Type, 1) IS(Power, 0))), "turbulence"},
                 {NODE(FIELD(IS(Type, 4) TAG(Falloff, IS(Type, 1)))), NODE(FIELD(IS(Type, 4))),
                  "the falloff of a vortex"},
                 {NODE(LIFE(20, 60) FADE(15)), NODE(LIFE(38, 42) FADE(15)), "a fade"},
                 {NODE(LIFE(20, 60) FADE(15)), NODE(LIFE(20, 60) FADE(2)), "a fade"},
                 {NODE(LIFE(20, 60) GROWING_RING), NODE(LIFE(40, 40) GROWING_RING), "a fade or another change"},
                 {EASED_FOR_EVER(20, 60), EASED_FOR_EVER(40, 40), "an easing"},
                 {UNTIL_CHILD(10, 50), UNTIL_CHILD(50, 50), "each particle lasts as long as its children"},
                 {NODE(AT_ONCE(50001)), NODE(AT_ONCE(100)), "births pause"},
                 {NODE(AT_ONCE(2000) ON_MODEL), NODE(AT_ONCE(100) ON_MODEL), "births on the model"},
                 {NODE(AT_ONCE(9) RANDOM_RING), NODE(AT_ONCE(8) RANDOM_RING), "rings of random sizes"},
                 {NODE(COLOR(IS(Type, 2) TAG(Easing, TAG(Start, HUES) TAG(End, HUES)))),
                  NODE(COLOR(IS(Type, 1) TAG(Random, HUES))), "each particle keeps one random hue"},
                 {CUTOFF(0.2, 0.8), CUTOFF(0.5, 0.5), "every particle has the mean"},
                 {FRAMES(2, 0), FRAMES(2, 1), "a texture of more than 64 pixels"},
                 {FRAMES(8, 1), FRAMES(2, 1), "the texture that is cut to fit"},
                 {NOISE_AND(TAG(AlphaTextureParam, IS(Enabled, True) TAG(Texture, RAMPS))), NOISE_AND(""),
                  "UV distortion"},
                 {NODE(TAG(DepthValues, IS(DepthOffset, 3))),
                  NODE(TAG(DepthValues, IS(DepthOffset, 3) IS(IsScaleChangedDependingOnDepthOffset, True))),
                  "the depth offset"},
                 {NODE("") DISTORTING, DISTORTING NODE(""), "distortion bends the scene"}};
    for (size_t i = 0; i < LENGTH(cases); i++) {
        const imported *effect = import_effekseer(cases[i].shows, MODELS);
        assert_contains(effect->warnings, text_from(": approximated: %s", cases[i].warning));
        assert_int_equal(effect->result->warning_count, 1);
        assert_string_equal(import_effekseer(cases[i].does_not, MODELS)->warnings, "");
    }
}

TEST(nodes_that_share_an_approximation_share_its_warning)
{
#define FADING(name) NAMED(name, LIFE(20, 60) FADE(15) GROWING_RING)
    const imported *effect =
        import_effekseer(FADING(a) NAMED(exact, "") FADING(b) FADING(b) FADING(c) FADING(d), "");
    assert_int_equal(effect->result->warning_count, 1);
    assert_contains(effect->warnings, "a, b, b 2 and 2 more: approximated: a fade");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_approximation_is_named_only_where_it_shows),
        cmocka_unit_test(nodes_that_share_an_approximation_share_its_warning),
    };
    return cmocka_run_group_tests(tests, NULL, close_import);
}
