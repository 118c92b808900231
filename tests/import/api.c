/* mote/import.h as a game uses it: with its own files, allocator and locale. */
#include "import/fixture.h"

#include <locale.h>
#include <stdio.h>

/* ---- Files in memory ---- */

static const uint8_t RED_TGA[21] = {0, 0, 2, [12] = 1, 0, 1, 0, 24, 0, 0, 0, 255};

static const struct {
    const char *path, *text; /* with no text, it is the image */
} PACK[] = {{"fx/fire/a.particle", "A {\nmaterial M\nemitter Point {}\n}\nB {\n}\n"},
            {"fx/fire/b.pex", "<particleEmitterConfig><maxParticles value='9'/><particleLifeSpan value='1'/>"
                              "<duration value='-1'/><texture name='gone\\Red.tga'/></particleEmitterConfig>"},
            {"fx/fire/Red.tga", NULL},
            {"fx/materials/m.material",
             "material M { technique { pass {\nlighting off\ntexture_unit { texture DOT.tga } } } }"},
            {"fx/textures/dot.tga", NULL}};

static const void *open_packed(const char *path, size_t *size, void *context)
{
    for (size_t i = 0; i < LENGTH(PACK); i++) {
        if (strcmp(PACK[i].path, path) != 0) continue;
        ++*(int *)context;
        *size = PACK[i].text ? strlen(PACK[i].text) : sizeof RED_TGA;
        return PACK[i].text ? (const void *)PACK[i].text : RED_TGA;
    }
    return NULL;
}

static void close_packed(const void *data, size_t size, void *context)
{
    --*(int *)context;
}

static void list_packed(const char *folder, mote_folder_visitor *visit, void *visit_context, void *context)
{
    char name[64], previous[64] = "";
    for (size_t i = 0; i < LENGTH(PACK); i++) {
        if (strncmp(PACK[i].path, folder, strlen(folder)) != 0) continue;
        const char *rest = PACK[i].path + strlen(folder);
        snprintf(name, sizeof name, "%.*s", (int)strcspn(rest, "/"), rest);
        if (strcmp(name, previous) != 0 && !visit(name, strchr(rest, '/') != NULL, visit_context)) return;
        memcpy(previous, name, sizeof name);
    }
}

static mote_import_def packed_def(const char *path, int *open_count)
{
    mote_import_def def = mote_default_import_def();
    def.path = path;
    def.files = (mote_files){open_packed, close_packed, open_count};
    return def;
}

static void assert_has_red_texture(const mote_import_def *def, const char *name)
{
    mote_import_result *result = mote_import(def, NULL);
    require(result && result->file_count == 1);
    assert_int_equal(result->warning_count, 0);
    assert_string_equal(result->files[0].name, name);
    assert_contains(result->json, name);
    assert_int_equal(texel_of(&(imported){.result = result}, 0, 0), 0xff0000ff);
    mote_import_result_destroy(result);
}

TEST(materials_and_textures_are_searched_for_among_the_games_files)
{
    int open_count = 0;
    mote_import_def def = packed_def("fx\\.\\fire\\a.particle", &open_count);
    def.list_folder = list_packed;
    def.file_prefix = "fire";
    assert_has_red_texture(&def, "fire_texture.png");
    assert_int_equal(open_count, 0);
}

TEST(with_no_listing_a_texture_is_found_beside_the_effect)
{
    int open_count = 0;
    mote_import_def def = packed_def("fx/fire/b.pex", &open_count);
    assert_has_red_texture(&def, "imported_texture.png");
    assert_int_equal(open_count, 0);

    mote_error error;
    def.path = FILES "gdx/new.p";
    assert_null(mote_import(&def, &error));
    assert_contains(error.message, "new.p: no such file");
}

/* ---- The rest of the definition ---- */

TEST(formats_are_listed_and_known_by_extension_or_by_contents)
{
    size_t count = 0;
    for (const mote_import_format *format; (format = mote_import_format_at(count)); count++)
        assert_ptr_equal(mote_import_format_of(text_from("a.b/c%s", format->extension)), format);
    assert_int_equal(count, 6);
    assert_string_equal(mote_import_format_of("A.PEX")->name, "Starling");
    assert_null(mote_import_format_of("a.pex/b.json"));

    mote_import_def def = mote_default_import_def();
    def.data = PACK[1].text;
    def.size = strlen(PACK[1].text);
    mote_import_result *result = mote_import(&def, NULL);
    require(result);
    assert_contains(result->json, "\"max_particles\": 9");
    mote_import_result_destroy(result);
}

static void assert_def_refused(const mote_import_def *def, const char *part)
{
    mote_error error;
    assert_null(mote_import(def, &error));
    assert_int_equal(error.code, MOTE_ERROR_INVALID);
    assert_contains(error.message, part);
}

TEST(a_bad_definition_names_the_cause)
{
    mote_import_def def = mote_default_import_def();
    assert_def_refused(NULL, "no path and no data");
    assert_def_refused(&def, "no path and no data");
    assert_def_refused(&(mote_import_def){.path = "a.p"}, "mote_default_import_def");
    def.path = FILES "gdx/new.p";
    def.effect_name = "Arc";
    assert_def_refused(&def, "it holds one effect");
    def.file_prefix = "host:a";
    assert_def_refused(&def, "file_prefix");
    def.scale = NAN;
    assert_def_refused(&def, "scale");
    assert_null(mote_import_create_effect(NULL, NULL, NULL));
    mote_import_result_destroy(NULL);
}

static const char *const SAMPLES[] = {"ogre/rockets.particle",  "cocos/sparks.plist",
                                      "starling/whirl.pex",     "gdx/new.p",
                                      "effekseer/comet.efkefc", "effekseer/old.efkproj"};

TEST(each_failed_allocation_gives_an_error_and_leaks_nothing)
{
    for (size_t i = 0; i < LENGTH(SAMPLES); i++) {
        const char *expected = import(SAMPLES[i], NULL)->result->json;
        mote_import_def def = mote_default_import_def();
        def.path = text_from(FILES "%s", SAMPLES[i]);
        mote_import_result *result = NULL;
        for (size_t failing = 1; !result; failing++) {
            ledger book = {.fail_at = failing};
            def.allocator = ledger_allocator(&book);
            mote_error error;
            result = mote_import(&def, &error);
            assert_int_equal(error.code, result ? MOTE_OK : MOTE_ERROR_MEMORY);
            if (result) assert_string_equal(result->json, expected);
            if (result) assert_true(book.allocations < failing);
            mote_import_result_destroy(result);
            assert_int_equal(book.bytes, 0);
        }
    }
}

TEST(a_locale_with_a_decimal_comma_changes_nothing)
{
    for (size_t i = 0; i < LENGTH(SAMPLES); i++) {
        char expected[1 << 14] = "";
        append_text(expected, import(SAMPLES[i], NULL)->result->json, sizeof expected);
        if (!setlocale(LC_NUMERIC, "de_DE") && !setlocale(LC_NUMERIC, "German")) skip();
        const imported *effect = import(SAMPLES[i], NULL);
        setlocale(LC_NUMERIC, "C");
        assert_string_equal(effect->result->json, expected);
    }
}

TEST(numbers_may_have_a_sign_an_exponent_or_a_bare_point)
{
    const char *const forms[] = {"0.25", "+.25", "25e-2", "0.025E+1", "25.e-2", " 000.2500 "};
    for (size_t i = 0; i < LENGTH(forms); i++)
        assert_contains(import("a.pex", text_from("<particleEmitterConfig><maxParticles value='9'/>"
                                                  "<particleLifeSpan value='%s'/></particleEmitterConfig>",
                                                  forms[i]))
                            ->result->json,
                        "\"lifetime\": 0.25,");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(materials_and_textures_are_searched_for_among_the_games_files),
        cmocka_unit_test(with_no_listing_a_texture_is_found_beside_the_effect),
        cmocka_unit_test(formats_are_listed_and_known_by_extension_or_by_contents),
        cmocka_unit_test(a_bad_definition_names_the_cause),
        cmocka_unit_test(each_failed_allocation_gives_an_error_and_leaks_nothing),
        cmocka_unit_test(a_locale_with_a_decimal_comma_changes_nothing),
        cmocka_unit_test(numbers_may_have_a_sign_an_exponent_or_a_bare_point),
    };
    return cmocka_run_group_tests(tests, NULL, close_import);
}
