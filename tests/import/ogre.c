/* Ogre's scripts as people write them, and its materials. */
#include "import/played.h"

static played *system_with(const char *body, const char *after)
{
    return import("ogre/a.particle", text_from("particle_system A\n{\nquota 1000\n%s\n}\n%s", body, after));
}

static played *with_pass(const char *pass)
{
    return import(
        "ogre/a.particle",
        text_from("A {\nmaterial M\nemitter Point { colour 1 1 1 0.5 }\n}\nmaterial M { technique { pass {\n"
                  "lighting off\n%s\ntexture_unit { texture dot.png 2d }\n} } }",
                  pass));
}

static mote_particle oldest_at(played *effect, double time)
{
    size_t count;
    const mote_particle *all = particles_at(effect, time, &count);
    require(count > 0);
    return all[0];
}

TEST(the_defaults_are_ogres)
{
    played *effect = import("ogre/a.particle", "Old/Name\n{\nemitter Point\n{\n}\n}");
    assert_int_equal(census_at(effect, 0.55).count, 6);
    assert_int_equal(census_at(effect, 4).count, 10);
    const mote_particle first = oldest_at(effect, 4);
    assert_near(first.position.x, 4, 1e-4);
    assert_near(first.lifetime, 5, 0);
    assert_near(first.width, 100, 0);
    assert_contains(effect->made.text, "Old/Name, imported from a.particle.");
}

TEST(the_later_of_two_keys_stands_and_numbers_may_have_signs_and_commas)
{
    played *effect = system_with("emitter Point {\nvelocity_min 1\nvelocity_max 2\nvelocity +7.0f // fast\n"
                                 "direction 0,1,0\ncolour 0.5, .25, 1\ntime_to_live 2,5\n}",
                                 "");
    const mote_particle first = oldest_at(effect, 1);
    assert_near(first.position.y, 7, 1e-4);
    assert_near(first.color.g, 0.25, 1e-3);
    assert_near(first.color.a, 1, 0);
    assert_contains(effect->warnings,
                    "line 10: time_to_live \"2,5\" is ignored; a number needs a decimal point");
}

TEST(what_is_not_taken_is_named)
{
    const played *effect =
        system_with("qouta 3\naffector Rotator\naffector Vortex { speed 1 }\nemitter Spiral { angel 3 }\n"
                    "affector Scaler { rat 1 }\nrenderer entity\nmaterial Lost",
                    "}");
    const char *const named[] = {
        "qouta",         "Rotator has no braces",
        "Vortex",        "Spiral",
        "angel",         "Scaler has no rat",
        "entity",        "material Lost is in no .material file nearby; builtin:glow stands in",
        "closes nothing"};
    for (size_t each = 0; each < LENGTH(named); each++) assert_contains(effect->warnings, named[each]);
}

TEST(a_negative_duration_is_a_burst_which_may_repeat)
{
    played *effect = system_with("emitter Point {\nduration -1\nemission_rate 30\nrepeat_delay 2\n}", "");
    assert_int_equal(census_at(effect, 1.9).count, 30);
    assert_int_equal(census_at(effect, 2.1).count, 60);
}

TEST(a_system_that_emits_nothing_says_so)
{
    assert_contains(system_with("", "")->warnings, "it emits nothing, by design: it has no emitter");
    assert_contains(system_with("emitter Point { emission_rate 0 }", "")->warnings,
                    "it emits nothing, by design");
}

TEST(a_name_picks_a_system_and_the_others_are_listed)
{
    assert_contains(import("ogre/peer.particle", NULL)->warnings,
                    "this is Fountain; --name picks one of the others: SlantedRain, Pulses");
    assert_string_equal(try_import("ogre/peer.particle", NULL, "Halo", 1)->warnings, "");
    assert_contains(try_import("ogre/peer.particle", NULL, "Hallo", 1)->error.message,
                    "(did you mean Halo?); it has Fountain");
}

TEST(scale_multiplies_every_length)
{
    const census whole = census_at(try_import("ogre/peer.particle", NULL, "Bounces", 1), 2);
    const census small = census_at(try_import("ogre/peer.particle", NULL, "Bounces", 0.1), 2);
    for (int each = X; each <= SIZE; each++) assert_near(small.mean[each] * 10, whole.mean[each], 0.1);
}

TEST(inheritance_variables_and_emitted_emitters)
{
    played *effect = import("ogre/rockets.particle", NULL);
    /* Two rockets, and a second's worth of exhaust from each. */
    assert_near(census_at(effect, 2).count, 2 + 2 * 20, 2);
    assert_true(oldest_at(effect, 2).velocity.y > 40);
    assert_contains(effect->made.text, "\"depth_test\": false");
    assert_contains(effect->made.text, "\"flipbook\": {\"columns\": 2, \"rows\": 2}");
    assert_contains(effect->made.text, "\"pivot\": [0.5, 0]");
    assert_int_equal(texel_of(effect, 0, 0), 0xc86432ff);
}

TEST(an_heir_overrides_its_parents_pass_and_texture)
{
    const played *effect = system_with(
        "material B\nemitter Point {}",
        "material A { technique { pass {\nscene_blend add\ntexture_unit Skin { texture gone.png } } } }\n"
        "material B: A {\nset_texture_alias Skin DOT.png\ntechnique { pass { scene_blend alpha_blend } pass { "
        "} } }");
    assert_int_equal(texel_of(effect, 0, 0), 0xc8643280);
    assert_contains(effect->warnings, "material B: only its first pass is used");
    assert_contains(effect->warnings, "lighting is on");
}

/* Adding takes no notice of either alpha, where Mote's additive blend does. */
TEST(blends_keep_their_meaning)
{
    static const struct {
        const char *pass, *blend;
        uint32_t texel;
        double alpha;
    } cases[] = {{"scene_blend add", "additive", 0xc86432ff, 1},
                 {"scene_blend src_alpha one", "additive", 0xc8643280, 0.5},
                 {"scene_blend modulate", "multiply", 0xc86432ff, 1},
                 {"scene_blend dest_colour zero", "multiply", 0xc86432ff, 1},
                 {"scene_blend one one_minus_src_alpha", "", 0xffc76480, 0.5},
                 {"alpha_rejection greater 128", "cutout", 0xc8643280, 0.5},
                 {"", "cutout", 0xc86432ff, 1}};
    for (size_t each = 0; each < LENGTH(cases); each++) {
        played *effect = with_pass(cases[each].pass);
        assert_string_equal(effect->warnings, "");
        assert_contains(effect->made.text, cases[each].blend);
        assert_int_equal(texel_of(effect, 1, 1), cases[each].texel);
        assert_near(oldest_at(effect, 0.1).color.a, cases[each].alpha, 1e-3);
    }
    assert_contains(with_pass("scene_blend colour_blend")->warnings,
                    "no blend (SRC_COLOR, ONE_MINUS_SRC_COLOR)");
}

TEST(cycles_are_refused)
{
    assert_refused("ogre/a.particle", "particle_system A : B {}\nparticle_system B : A {}", MOTE_ERROR_LIMIT,
                   "inherits in a cycle");
    assert_refused(
        "ogre/a.particle",
        "A { emitter Point {\nname a\nemit_emitter b\n}\nemitter Point {\nname b\nemit_emitter a\n} }",
        MOTE_ERROR_INVALID, "cannot form a cycle");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_defaults_are_ogres),
        cmocka_unit_test(the_later_of_two_keys_stands_and_numbers_may_have_signs_and_commas),
        cmocka_unit_test(what_is_not_taken_is_named),
        cmocka_unit_test(a_negative_duration_is_a_burst_which_may_repeat),
        cmocka_unit_test(a_system_that_emits_nothing_says_so),
        cmocka_unit_test(a_name_picks_a_system_and_the_others_are_listed),
        cmocka_unit_test(scale_multiplies_every_length),
        cmocka_unit_test(inheritance_variables_and_emitted_emitters),
        cmocka_unit_test(an_heir_overrides_its_parents_pass_and_texture),
        cmocka_unit_test(blends_keep_their_meaning),
        cmocka_unit_test(cycles_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, close_import);
}
