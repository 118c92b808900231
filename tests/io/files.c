/* Where the bytes come from: the disk, memory and a pack, in the forms that people save. */
#include "io/pack.h"

#include <locale.h>
#include <stdio.h>

/* CMakeLists.txt writes it. */
#define FOLDER DISK_DIR "/雪 et fumée"

static void pack_sprite(pack *files, const char *path, const char *texture)
{
    text json = {0};
    append(&json, "{'mote': 1, 'emitters': [{'name': '%s', 'look': {'texture': '%s'}}]}", path, texture);
    pack_bytes(files, path, json);
}

static void note_file(const char *path, void *context)
{
    append(context, "%s;", path);
}

TEST(the_classic_effects_load)
{
    static const char *const emitters[][2] = {
        {"snow", "snow"}, {"firework", "sparks"}, {"fountain", "fountain"}, {"trees", "snow"}};
    for (size_t i = 0; i < LENGTH(emitters); i++) {
        char path[MOTE_MAX_PATH];
        snprintf(path, sizeof path, "%s/effects/classic/%s.json", SOURCE_DIR, emitters[i][0]);
        mote_error error;
        mote_effect *effect = mote_effect_load(path, &error);
        assert_string_equal(error.message, "");
        assert_int_equal(mote_effect_emitter_count(effect), 1);
        assert_string_equal(mote_effect_emitter_name(effect, 0), emitters[i][1]);
        assert_true(mote_texture_level_count(mote_effect_texture(effect, 0)) > 1);
        mote_effect_release(effect);
    }
}

TEST(paths_may_have_accents_chinese_spaces_capitals_and_backslashes)
{
    const char *const paths[] = {FOLDER "/Effet.JSON", FOLDER "\\Effet.JSON"};
    for (size_t i = 0; i < LENGTH(paths); i++) {
        mote_error error;
        mote_effect *effect = mote_effect_load(paths[i], &error);
        assert_string_equal(error.message, "");
        assert_string_equal(mote_effect_emitter_name(effect, 0), "火花 d'été");
        assert_int_equal(mote_texture_level(mote_effect_texture(effect, 0), 0).width, 13);
        mote_effect_release(effect);
    }
}

TEST(a_missing_file_and_a_folder_are_named)
{
    mote_error error;
    assert_null(mote_effect_load(FOLDER "/gone.json", &error));
    assert_int_equal(error.code, MOTE_ERROR_FILE);
    assert_contains(error.message, "fumée/gone.json: no such file");
    assert_null(mote_texture_load(FOLDER, &error));
    assert_contains(error.message, "fumée: expected a file, not a folder");
}

TEST(a_call_with_nothing_to_load_is_an_error)
{
    mote_error error;
    assert_null(mote_effect_load(NULL, NULL));
    assert_null(mote_texture_load("", &error));
    assert_contains(error.message, "nothing to load");
    assert_null(mote_effect_load_with(NULL, &error));
    assert_contains(error.message, "nothing to load");
    assert_null(mote_effect_load_with(&(mote_load_def){.path = "a.json"}, &error));
    assert_contains(error.message, "must start from mote_default_load_def()");
}

/* The field of view of a file in memory. */
static float fov_of(const char *json, size_t size)
{
    mote_preview preview = {0};
    mote_load_def def = mote_default_load_def();
    def.data = json;
    def.size = size;
    def.preview = &preview;
    mote_error error;
    mote_effect_release(mote_effect_load_with(&def, &error));
    assert_string_equal(error.message, "");
    return preview.fov;
}

TEST(marks_line_ends_tabs_and_terminators_change_nothing)
{
    static const char *const forms[] = {
        "{\"mote\": 1, \"preview\": {\"fov\": 33.5}}",
        "\xef\xbb\xbf{\"mote\": 1, \"preview\": {\"fov\": 33.5}}",
        "\r\n{\r\n\t\"preview\":\t{\"fov\": 3.35E+1},\r\n\t\"mote\": 1.0\r\n}\r\n\r\n",
        "{\"$schema\": \"s.json\", \"description\": \"[{\\\"\", \"mote\": 1, \"preview\": {\"f\\u006fv\": "
        "33.5}}",
    };
    for (size_t i = 0; i < LENGTH(forms); i++) {
        assert_near(fov_of(forms[i], strlen(forms[i])), 33.5, 0);
        assert_near(fov_of(forms[i], strlen(forms[i]) + 1), 33.5, 0);
    }
}

TEST(a_decimal_comma_in_the_hosts_locale_changes_nothing)
{
    if (!setlocale(LC_NUMERIC, "de_DE") && !setlocale(LC_NUMERIC, "German")) skip();
    assert_string_equal(localeconv()->decimal_point, ",");
    const char *json = "{\"mote\": 1, \"preview\": {\"fov\": 33.5}}";
    assert_near(fov_of(json, strlen(json)), 33.5, 0);
    assert_refused("{'mote': 1, 'preview': {'fov': 180.25}}", MOTE_ERROR_INVALID, "0.001 to 179.9, not 180.25");
    text schema = {0};
    assert_true(mote_write_schema(collect, &schema, NULL));
    assert_contains(schema.data, "179.9");
    free(schema.data);
    setlocale(LC_NUMERIC, "C");
}

TEST(a_file_in_memory_finds_the_others_by_its_path)
{
    pack files = {0};
    pack_bytes(&files, "fx/fire.tga", one_pixel_image(1, 70));
    const char *json = "{\"mote\": 1, \"billboards\": [{\"look\": {\"texture\": \"fire.tga\"}}]}";
    mote_load_def def = pack_def(&files, "fx/a.json");
    def.data = json;
    def.size = strlen(json);
    mote_effect *effect = mote_effect_load_with(&def, NULL);
    assert_int_equal(red_of(effect, 0), 70);
    mote_effect_release(effect);

    mote_error error;
    def.path = NULL;
    assert_null(mote_effect_load_with(&def, &error));
    assert_string_equal(error.message, "(memory): billboards[0].look.texture: fire.tga: no such file");
    close_pack(&files);
}

TEST(a_pack_is_asked_for_plain_paths)
{
    static const char *const cases[][2] = {
        {"art\\\\Fire.TGA", "fx/sub/art/Fire.TGA"},
        {"./a//b/../c.tga", "fx/sub/a/c.tga"},
        {"..\\\\..\\\\c.tga", "c.tga"},
        {"../../../../c.tga", "../../c.tga"},
        {"/art/../../c.tga", "/c.tga"},
        {"C:\\\\art\\\\c.tga", "C:/art/c.tga"},
        {"..a/.b.tga", "fx/sub/..a/.b.tga"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        pack files = {0};
        pack_sprite(&files, "fx/sub/a.json", cases[i][0]);
        pack_bytes(&files, cases[i][1], one_pixel_image(1, 70));
        mote_effect_release(load_pack(&files));
        assert_int_equal(files.files[1].opens, 1);
        close_pack(&files);
    }
}

TEST(two_images_of_one_name_do_not_collide)
{
    static const char *const paths[] = {"torch/a.json", "candle/a.json"};
    static const int reds[] = {200, 100};
    for (int first = 0; first < 2; first++) {
        pack files = {0};
        text both = {0};
        append(&both, "{'mote': 1, 'children': [{'file': '%s'}, {'file': '%s'}]}", paths[first], paths[!first]);
        pack_bytes(&files, "both.json", both);
        pack_bytes(&files, "torch/fire.png", one_pixel_image(1, reds[0]));
        pack_bytes(&files, "candle/fire.png", one_pixel_image(1, reds[1]));
        for (int i = 0; i < 2; i++) pack_sprite(&files, paths[i], "fire.png");

        mote_effect *together = load_pack(&files), *apart[2];
        for (int i = 0; i < 2; i++) {
            mote_load_def def = pack_def(&files, paths[first ^ i]);
            apart[i] = mote_effect_load_with(&def, NULL);
        }
        for (int i = 0; i < 2; i++) {
            assert_int_equal(red_of(together, i), reds[first ^ i]);
            assert_int_equal(red_of(apart[i], 0), reds[first ^ i]);
            mote_effect_release(apart[i]);
        }
        mote_effect_release(together);
        close_pack(&files);
    }
}

TEST(a_file_named_twice_is_read_and_reported_once)
{
    pack files = {0};
    pack_json(&files, "a.json",
              "{'mote': 1, 'emitters': [{'look': {'texture': 'sub/fire.tga'}}],"
              "'children': [{'file': 'sub/b.json'}, {'file': './sub/../sub/b.json'}]}");
    pack_sprite(&files, "sub/b.json", "fire.tga");
    pack_bytes(&files, "sub/fire.tga", one_pixel_image(1, 70));
    text watched = {0};
    mote_load_def def = pack_def(&files, "a.json");
    def.on_file = note_file;
    def.on_file_context = &watched;
    mote_effect *effect = mote_effect_load_with(&def, NULL);
    assert_int_equal(mote_effect_emitter_count(effect), 3);
    assert_int_equal(red_of(effect, 0), 70);
    assert_null(mote_effect_texture(effect, 1));
    for (size_t i = 0; i < files.count; i++) assert_int_equal(files.files[i].opens, 1);

    def.path = "gone.json";
    assert_null(mote_effect_load_with(&def, NULL));
    assert_string_equal(watched.data, "a.json;sub/fire.tga;sub/b.json;gone.json;");
    free(watched.data);
    mote_effect_release(effect);
    close_pack(&files);
}

TEST(a_host_texture_and_a_built_in_one_of_the_same_name_differ)
{
    pack files = {0};
    pack_json(
        &files, "a.json",
        "{'mote': 1, 'emitters': [{'look': {'texture': 'host:glow'}}, {'look': {'texture': 'builtin:glow'}}]}");
    mote_effect *effect = load_pack(&files);
    assert_string_equal(mote_texture_host_name(mote_effect_texture(effect, 0)), "glow");
    assert_true(mote_texture_level_count(mote_effect_texture(effect, 1)) > 1);
    mote_effect_release(effect);
    close_pack(&files);
}

/* `book` is that of the definition's allocator. */
static void fail_each_allocation(mote_load_def def, ledger *book)
{
    mote_preview preview = {.fov = -1};
    def.preview = &preview;
    for (size_t turn = 1;; turn++) {
        *book = (ledger){.fail_at = turn};
        mote_error error;
        mote_effect *effect = mote_effect_load_with(&def, &error);
        bool failed = book->allocations >= turn;
        assert_int_equal(error.code, failed ? MOTE_ERROR_MEMORY : MOTE_OK);
        assert_int_equal(!effect, failed);
        assert_near(preview.fov, failed ? -1 : 45, 0);
        mote_effect_release(effect);
        assert_int_equal(book->bytes, 0);
        if (failed) continue;
        assert_true(turn > 5);
        return;
    }
}

static mote_effect *load_with_rate(const char *path, int rate)
{
    char json[64];
    mote_load_def def = mote_default_load_def();
    def.path = path;
    def.data = json;
    def.size = (size_t)snprintf(json, sizeof json, "{\"mote\": 1, \"emitters\": [{\"rate\": %d}]}", rate);
    return mote_effect_load_with(&def, NULL);
}

TEST(a_snapshot_finds_an_edited_effect_by_its_file_name)
{
    mote_effect *fire = load_with_rate("fx\\big.fire.json", 5),
                *edited = load_with_rate("new/big.fire.JSON", 6),
                *smoke = load_with_rate("fx/big.smoke.json", 7);
    mote_world *world = mote_world_create(NULL, NULL);
    mote_play(world, fire, (mote_vec3){0, 0, 0});
    char snapshot[8192];
    const size_t size = mote_world_save(world, &fire, 1, snapshot, sizeof snapshot);
    assert_false(mote_world_restore(world, &smoke, 1, snapshot, size));
    assert_contains(mote_world_error(world)->message, "(\"big.fire\")");
    assert_true(mote_world_restore(world, (mote_effect *[]){smoke, edited}, 2, snapshot, size));
    assert_true(mote_world_save(world, &edited, 1, NULL, 0)); /* succeeds only with the effect that plays */
    mote_world_destroy(world);
    mote_effect_release(fire);
    mote_effect_release(edited);
    mote_effect_release(smoke);
}

TEST(each_allocation_may_fail)
{
    pack files = {0};
    text json = {0};
    append(&json, "{'mote': 1, 'children': [{'file': 'b.json'}, {'file': 'b.json'}], 'emitters': [");
    append_list(&json,
                "{'lifetime': 1, 'bursts': [{'count': 1}], 'size_over_life': [[0, 2], [1, 3]],"
                "'color_over_life': [[0, '#00000000']], 'look': {'texture': 'host:sky'}}",
                40);
    append(&json, "], 'billboards': [{'look': {'texture': 'builtin:glow'}}]}");
    pack_bytes(&files, "a.json", json);
    pack_sprite(&files, "b.json", "fire.tga");
    pack_bytes(&files, "fire.tga", one_pixel_image(1, 70));
    mote_load_def def = pack_def(&files, "a.json");
    fail_each_allocation(def, &files.book);

    def.files = (mote_files){0};
    def.path = FOLDER "/Effet.JSON";
    fail_each_allocation(def, &files.book);
    close_pack(&files);
}

/* An image file of 9 MiB, nearly all of which follows its one pixel. */
static void write_padded_image(const char *path, int side, int red)
{
    text image = one_pixel_image(side, red);
    FILE *file = fopen(path, "wb");
    require(file && fwrite(image.data, 1, image.size, file) == image.size);
    require(fseek(file, (9 << 20) - 1, SEEK_SET) == 0 && fputc(0, file) == 0 && fclose(file) == 0);
    free(image.data);
}

static void *allocate_within_20_mib(size_t size, void *context)
{
    return ((ledger *)context)->bytes + size < 20 << 20 ? ledger_allocate(size, context) : NULL;
}

TEST(large_image_files_are_not_all_held_at_once)
{
    static const char *const paths[] = {DISK_DIR "/a.tga", DISK_DIR "/b.tga", DISK_DIR "/c.tga"};
    static const char json[] = "{\"mote\": 1, \"emitters\": [{\"look\": {\"texture\": \"a.tga\"}},"
                               "{\"look\": {\"texture\": \"b.tga\"}}, {\"look\": {\"texture\": \"c.tga\"}}]}";
    ledger book = {0};
    mote_load_def def = mote_default_load_def();
    def.path = DISK_DIR "/large.json";
    def.data = json;
    def.size = strlen(json);
    def.allocator = (mote_allocator){allocate_within_20_mib, ledger_free, &book};
    mote_error error;
    for (size_t i = 0; i < LENGTH(paths); i++) write_padded_image(paths[i], MOTE_MAX_TEXTURE_SIDE, 0);
    assert_null(mote_effect_load_with(&def, &error));
    assert_contains(error.message, "c.tga: past the limit of 536870912 bytes of decoded images");

    for (size_t i = 0; i < LENGTH(paths); i++) write_padded_image(paths[i], 1, 10 + (int)i);
    mote_effect *effect = mote_effect_load_with(&def, &error);
    assert_string_equal(error.message, "");
    for (size_t i = 0; i < LENGTH(paths); i++) {
        assert_int_equal(red_of(effect, i), 10 + i);
        remove(paths[i]);
    }
    mote_effect_release(effect);
    assert_int_equal(book.bytes, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_classic_effects_load),
        cmocka_unit_test(paths_may_have_accents_chinese_spaces_capitals_and_backslashes),
        cmocka_unit_test(a_missing_file_and_a_folder_are_named),
        cmocka_unit_test(a_call_with_nothing_to_load_is_an_error),
        cmocka_unit_test(marks_line_ends_tabs_and_terminators_change_nothing),
        cmocka_unit_test(a_decimal_comma_in_the_hosts_locale_changes_nothing),
        cmocka_unit_test(a_file_in_memory_finds_the_others_by_its_path),
        cmocka_unit_test(a_pack_is_asked_for_plain_paths),
        cmocka_unit_test(two_images_of_one_name_do_not_collide),
        cmocka_unit_test(a_file_named_twice_is_read_and_reported_once),
        cmocka_unit_test(a_host_texture_and_a_built_in_one_of_the_same_name_differ),
        cmocka_unit_test(a_snapshot_finds_an_edited_effect_by_its_file_name),
        cmocka_unit_test(each_allocation_may_fail),
        cmocka_unit_test(large_image_files_are_not_all_held_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
