/* Font files, and labels in effect files. The fonts are Debian's fonts-dejavu-core and fonts-wqy-microhei. */
#include "io/pack.h"

#include <stdio.h>

#define DEJAVU "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"
#define MICRO_HEI "/usr/share/fonts/truetype/wqy/wqy-microhei.ttc"

static text font_file(const char *path)
{
    FILE *file = fopen(path, "rb");
    if (!file) {
        print_message("%s is not installed\n", path);
        skip();
        abort();
    }
    text bytes = {0};
    char piece[1 << 16];
    for (size_t size; (size = fread(piece, 1, sizeof piece, file)) > 0;) append_bytes(&bytes, piece, size);
    fclose(file);
    return bytes;
}

static mote_font *load_bytes(const void *data, size_t size, mote_error *error)
{
    mote_load_def def = mote_default_load_def();
    def.path = "a.ttf";
    def.data = data;
    def.size = size;
    return mote_font_load_with(&def, error);
}

/* In square ems. */
static double ink_of(const mote_font *font, uint32_t character)
{
    static uint8_t coverage[MOTE_MAX_GLYPH_SIDE * MOTE_MAX_GLYPH_SIDE];
    mote_glyph glyph;
    assert_true(mote_font_measure(font, character, &glyph));
    mote_font_draw(font, character, coverage);
    double sum = 0;
    for (int i = 0; i < glyph.width * glyph.height; i++) sum += coverage[i];
    return sum / 255 / MOTE_GLYPH_EM / MOTE_GLYPH_EM;
}

static double ems_across(mote_font *font, const char *words)
{
    mote_world *world = mote_world_create(NULL, NULL);
    mote_label_def def = mote_default_label_def();
    def.font = font;
    def.text = words;
    def.size = 100;
    def.outline = 0;
    mote_label label = mote_label_add(world, &def, (mote_dvec3){0, 100, 0});
    const mote_camera camera = mote_camera_pixels(640, 480);
    mote_rect rect;
    require(mote_world_draw_list(world, &camera) && mote_label_get_rect(world, label, &rect));
    mote_world_destroy(world);
    return (rect.right - rect.left) / 100;
}

/* The expected values are fontTools', in the font's units of 1/2048 em. */
TEST(a_truetype_font_has_its_shapes_advances_and_kerning)
{
    free(font_file(DEJAVU).data);
    mote_font *font = mote_font_load(DEJAVU, NULL);
    require(font);
    assert_near(ink_of(font, 'O'), 785710.0 / 2048 / 2048, 0.002);
    assert_near(ems_across(font, "HTon"), (1540 + 1251 + 1253 + 1298 - 348.0) / 2048, 0.001);
    assert_false(mote_font_measure(font, 0x9f8d, NULL));
    mote_font_release(font);
}

TEST(a_collection_gives_chinese)
{
    text file = font_file(MICRO_HEI);
    mote_font *font = load_bytes(file.data, file.size, NULL);
    free(file.data);
    require(font);
    assert_near(ink_of(font, 0x9f8d), 1739307.0 / 2048 / 2048, 0.002);
    assert_near(ems_across(font, "张三丰"), 3, 0.001);
    mote_font_release(font);
}

static void assert_font_refused(const void *data, size_t size, const char *part)
{
    mote_error error;
    assert_null(load_bytes(data, size, &error));
    assert_contains(error.message, "a.ttf: ");
    assert_contains(error.message, part);
}

TEST(what_is_not_a_whole_font_is_refused)
{
    assert_font_refused("", 0, "not a TrueType");
    assert_font_refused("<html>Not found</html>", 22, "not a TrueType");
    assert_font_refused("wOF2\0\1\0\0", 8, "WOFF");
    assert_font_refused("\0\1\0\0\0\0\0\0\0\0\0\0", 12, "no Unicode table");
    text file = font_file(DEJAVU);
    for (size_t size = 4; size < file.size - 4; size += 1 + size / 4)
        assert_font_refused(file.data, size, "cut short");
    file.data[file.size / 2] ^= 1;
    assert_font_refused(file.data, file.size, "\"glyf\" table fails its checksum");
    free(file.data);
}

/* In both files, C is put together from other glyphs. In the second, one of those is C. */
TEST(a_glyph_that_contains_itself_is_missing)
{
    const char *const paths[] = {SOURCE_DIR "/tests/fuzz/fonts/seed.ttf",
                                 SOURCE_DIR "/tests/fuzz/fonts/cycle.ttf"};
    for (size_t i = 0; i < LENGTH(paths); i++) {
        mote_font *font = mote_font_load(paths[i], NULL);
        require(font);
        assert_true(ink_of(font, 'B') > 0.01);
        assert_int_equal(mote_font_measure(font, 'C', NULL), i == 0);
        mote_font_release(font);
    }
}

static const char plates[] =
    "{'mote': 1, 'labels': ["
    "{'text': 'To \\u00e9', 'font': 'fonts/a.ttf', 'size': 0.3, 'unit': 'metres', 'bar': {'value': 0.25}},"
    "{'fallback': 'fonts/../fonts/a.ttf', 'icon': {'texture': 'builtin:star', 'size': 2}, 'spread': true}]}";

TEST(labels_in_a_file_share_a_font)
{
    pack files = {0};
    text font = font_file(DEJAVU);
    pack_json(&files, "a.json", plates);
    pack_bytes(&files, "fonts/a.ttf", font);
    mote_effect *effect = load_pack(&files);
    const mote_label_def *first = mote_effect_label(effect, 0), *second = mote_effect_label(effect, 1);
    assert_string_equal(first->text, "To é");
    assert_true(first->unit == MOTE_LABEL_METRES && first->bar.enabled && first->bar.value == 0.25f);
    assert_true(first->font && first->font == second->fallback && files.files[1].opens == 1);
    assert_true(!second->bar.enabled && second->spread && second->icon.height == 2);
    assert_ptr_equal(mote_effect_texture(effect, 0), second->icon.texture);
    mote_effect_release(effect);
    close_pack(&files);
}

TEST(a_labels_mistakes_are_named)
{
    assert_refused("{'mote': 1, 'labels': [{'font': 'gone.ttf'}]}", MOTE_ERROR_FILE,
                   "labels[0].font: gone.ttf");
    assert_refused("{'mote': 1, 'labels': [{'unit': 'meters'}]}", MOTE_ERROR_INVALID,
                   "did you mean \"metres\"");
    assert_refused("{'mote': 1, 'labels': [{'bar': {'value': 70}}]}", MOTE_ERROR_INVALID,
                   "labels[0].bar.value");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_truetype_font_has_its_shapes_advances_and_kerning),
        cmocka_unit_test(a_collection_gives_chinese),
        cmocka_unit_test(what_is_not_a_whole_font_is_refused),
        cmocka_unit_test(a_glyph_that_contains_itself_is_missing),
        cmocka_unit_test(labels_in_a_file_share_a_font),
        cmocka_unit_test(a_labels_mistakes_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
