/* The names that tie emitters to each other and to parameters, and an effect's own controls. */
#include "io/pack.h"

#include <stdio.h>

static void expect_loaded(text json)
{
    pack files = {0};
    pack_bytes(&files, "a.json", json);
    mote_effect_release(load_pack(&files));
    close_pack(&files);
}

static void expect_refused(text json, mote_error_code code, const char *message)
{
    pack files = {0};
    pack_bytes(&files, "a.json", json);
    assert_pack_refused(&files, code, message);
}

static text file_with(const char *keys)
{
    text json = {0};
    append(&json, "{'mote': 1, %s}", keys);
    return json;
}

#define INVALID(keys, message) expect_refused(file_with(keys), MOTE_ERROR_INVALID, message)
#define LEADS_TO(name) "'sub_emitters': [{'on': 'death', 'emitter': '" name "'}]"

TEST(a_sub_emitter_names_exactly_one_emitter)
{
    INVALID("'emitters': [{'name': 'sparks'}, {" LEADS_TO("sprks") "}]",
            "a.json: emitters[1].sub_emitters[0].emitter: none of this effect's own emitters is named "
            "\"sprks\"; did you mean \"sparks\"?");
    INVALID("'emitters': [{" LEADS_TO("\\u001b") "}]", "is named \"\\u001b\"");
    INVALID("'emitters': [{'name': 'puff\\n'}, {" LEADS_TO("puff") "}]", "did you mean \"puff\\u000a\"?");
    INVALID("'emitters': [{'name': 'a'}, {" LEADS_TO("a") "}, {'name': 'a'}]",
            "more than one emitter is named \"a\"");
    INVALID("'emitters': [{'name': 'a'}, {'name': 'a'}, {'name': 'b', " LEADS_TO("a") "}]", "more than one");
    expect_loaded(file_with("'emitters': [{'name': 'a'}, {'name': 'a', " LEADS_TO("b") "}, {'name': 'b'}]"));
}

TEST(sub_emitters_form_no_cycle)
{
    INVALID("'emitters': [{'name': 'a', " LEADS_TO("a") "}]", "\"a\" leads back to this emitter");
    INVALID(
        "'emitters': [{" LEADS_TO("a") "}, {'name': 'a', " LEADS_TO("b") "}, {'name': 'b', " LEADS_TO("a") "}]",
        "emitters[2].sub_emitters[0].emitter: \"a\" leads back to this emitter");
}

/* Each emitter leads to 16 of the next layer. A `step` of -1 lists the deepest layer first. */
static text layers(int count, int width, int step)
{
    text json = {0};
    append(&json, "{'mote': 1, 'emitters': [");
    for (int i = 0; i < count * width; i++) {
        int layer = i / width, next = layer + step;
        append(&json, "%s{'name': '%d.%d', 'sub_emitters': [", i ? "," : "", layer, i % width);
        for (int j = 0; j < 16 && next >= 0 && next < count; j++)
            append(&json, "%s{'on': 'birth', 'emitter': '%d.%d'}", j ? "," : "", next, (i + j) % width);
        append(&json, "]}");
    }
    append(&json, "]}");
    return json;
}

TEST(chains_of_sub_emitters_are_limited_in_any_order)
{
    enum { MOST = MOTE_MAX_SUB_EMITTER_DEPTH + 1 };
    for (int step = -1; step <= 1; step += 2) {
        expect_loaded(layers(MOST, 1, step));
        expect_refused(layers(MOST + 1, 1, step), MOTE_ERROR_LIMIT, "chained past the limit of 16 levels");
    }
    /* There are 16^8 ways down from each emitter of the first layer. */
    expect_loaded(layers(MOST, MOTE_MAX_EMITTERS / MOST, 1));
}

TEST(parameters_and_bindings)
{
    INVALID("'parameters': [{'name': 'a'}, {'name': 'b'}, {'name': 'a'}]",
            "parameters[2].name: an earlier parameter is named \"a\" too");
    INVALID("'parameters': [{'name': ''}]", "parameters[0].name: expected a name");
    INVALID("'parameters': [{'name': 'heat'}], 'emitters': [{'bindings': [{'parameter': 'Heat', 'scales': "
            "'red'}]}]",
            "emitters[0].bindings[0].parameter: none of this effect's \"parameters\" is named \"Heat\"; did "
            "you mean \"heat\"?");
}

TEST(a_childs_names_are_out_of_reach)
{
    const char *const parents[] = {
        "{'mote': 1, 'children': [{'file': 'b.json'}], 'emitters': [{" LEADS_TO("b") "}]}",
        "{'mote': 1, 'children': [{'file': 'b.json'}], 'emitters': [{'bindings': [{'parameter': 'b', 'scales': "
        "'red'}]}]}"};
    for (size_t i = 0; i < LENGTH(parents); i++) {
        pack files = {0};
        pack_json(&files, "a.json", parents[i]);
        pack_json(&files, "b.json", "{'mote': 1, 'parameters': [{'name': 'b'}], 'emitters': [{'name': 'b'}]}");
        assert_pack_refused(&files, MOTE_ERROR_INVALID, "none of this effect's");
    }
}

TEST(thinning_ends_beyond_its_start)
{
    INVALID("'detail': {'thin_from': 5}", "detail.thin_to: expected more than 5 (thin_from), not 0");
    INVALID("'detail': {'thin_from': 5, 'thin_to': 5}", "detail.thin_to: expected more than 5");
    expect_loaded(file_with("'detail': {'thin_to': 5}"));
    expect_loaded(file_with("'detail': {'radius': 5}"));
}

TEST(an_impostor_may_have_host_textures_only_in_pairs)
{
    for (int mixed = 0; mixed < 2; mixed++) {
        char file[256];
        mote_load_def def = mote_default_load_def();
        def.data = file;
        def.size = (size_t)snprintf(
            file, sizeof file,
            "{\"mote\": 1, \"billboards\": [{\"look\": {\"facing\": \"impostor\", \"blend\": \"cutout\", "
            "\"texture\": \"host:oak\", \"impostor\": {\"normals\": \"%s\"}}}]}",
            mixed ? "builtin:glow" : "host:oak_normals");
        mote_error error;
        mote_effect_release(mote_effect_load_with(&def, &error));
        assert_int_equal(error.code, mixed ? MOTE_ERROR_INVALID : MOTE_OK);
        assert_contains(error.message, mixed ? "both of its textures to be the host's, or neither" : "");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sub_emitter_names_exactly_one_emitter),
        cmocka_unit_test(sub_emitters_form_no_cycle),
        cmocka_unit_test(chains_of_sub_emitters_are_limited_in_any_order),
        cmocka_unit_test(parameters_and_bindings),
        cmocka_unit_test(a_childs_names_are_out_of_reach),
        cmocka_unit_test(thinning_ends_beyond_its_start),
        cmocka_unit_test(an_impostor_may_have_host_textures_only_in_pairs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
