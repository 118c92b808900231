/* Labels' layout, sizes, lives and glyphs. Lines are 1.2 ems apart, with 0.26 of that under the baseline. */
#include "core/scene.h"
#include "support/shape_font.h"

#define assert_rect(rect, l, t, r, b)                                                                         \
    (assert_near((rect).left, l, 0.02), assert_near((rect).top, t, 0.02), assert_near((rect).right, r, 0.02), \
     assert_near((rect).bottom, b, 0.02))

static mote_world *world;
static mote_font *font;
static int glyphs_drawn;

static int begin(void **state)
{
    world = new_world();
    glyphs_drawn = 0;
    font = shape_font(&glyphs_drawn, NULL);
    return 0;
}

static int end(void **state)
{
    mote_world_destroy(world);
    mote_font_release(font);
    return 0;
}

static const mote_draw_list *draw_flat(void)
{
    return draw_with(world, mote_camera_pixels(640, 480));
}

static mote_rect flat_rect(mote_label_def def)
{
    mote_label label = label_at(world, def, 300, 400, 0);
    draw_flat();
    mote_rect rect = rect_of(world, label);
    assert_true(mote_label_remove(world, label));
    return rect;
}

TEST(letters_follow_their_advances_and_kerning)
{
    mote_label label = label_at(world, text_in(font, "AV B", 20), 300, 400, 0);
    const mote_draw_list *list = draw_flat();
    const double width = 4 + AV_KERNING, left = 300 - 10 * width,
                 middles[] = {0.5, 1.5 + AV_KERNING, width - 0.5};
    assert_rect(rect_of(world, label), left, 376, 300 + 10 * width, 400);
    assert_int_equal(list->quad_count, 3);
    for (size_t i = 0; i < 3; i++)
        assert_vec(record_at(list, i).position, left + 20 * middles[i], 400 - 20 * (0.26 + SHAPE_SIDE / 2), 0,
                   0.01);
}

TEST(lines_are_aligned_with_each_other)
{
    for (mote_align align = MOTE_ALIGN_LEFT; align <= MOTE_ALIGN_RIGHT; align++) {
        mote_label_def def = text_in(font,
                                     "\xef\xbb\xbf"
                                     "BBB\r\nB",
                                     10);
        def.align = align;
        def.pivot = (mote_vec2){0, 1};
        def.offset = (mote_vec2){1, 2};
        mote_label label = label_at(world, def, 100, 100, 0);
        const mote_draw_list *list = draw_flat();
        assert_rect(rect_of(world, label), 110, 80, 140, 104);
        assert_int_equal(list->quad_count, 4);
        assert_near(record_at(list, 3).position.x, 115 + 10 * (int)align, 0.01);
        assert_near(record_at(list, 3).position.y - record_at(list, 0).position.y, 12, 0.01);
        mote_label_remove(world, label);
    }
}

TEST(text_wraps_at_spaces_and_between_chinese_characters)
{
    static const struct {
        const char *text;
        int widest, lines;
    } cases[] = {{"aa bb cc", 5, 2},       {"aaaa bbb cc", 4, 3},  {"aaaaaaaaaaa", 5, 3},
                 {"aaaaa   b", 5, 2},      {"一二三四五六", 5, 2}, {"一二三四五。六", 4, 2},
                 {"一二三四「五」", 4, 2}, {"a\n\nb", 1, 3}};
    for (size_t i = 0; i < LENGTH(cases); i++) {
        mote_label_def def = text_in(font, cases[i].text, 10);
        def.wrap = 5;
        assert_rect(flat_rect(def), 300 - 5 * cases[i].widest, 400 - 12 * cases[i].lines,
                    300 + 5 * cases[i].widest, 400);
    }
}

static double width_of(mote_label_def def)
{
    mote_rect rect = flat_rect(def);
    return rect.right - rect.left;
}

TEST(a_missing_character_comes_from_the_fallback_then_the_built_in_font_then_is_a_box)
{
    assert_near(width_of(text_in(font, "x", 50)), width_of(text_in(NULL, "x", 50)), 0);
    assert_near(width_of(text_in(NULL, "中", 50)), width_of(text_in(NULL, "\xef\xbf\xbd", 50)), 0);
    assert_int_equal(glyphs_drawn, 0);
    mote_label_def def = text_in(NULL, "中", 50);
    def.fallback = font;
    assert_near(width_of(def), 50, 0.01);
}

TEST(the_built_in_font_has_latin_letters_that_fit_their_pictures)
{
    static uint8_t coverage[MOTE_MAX_GLYPH_SIDE * MOTE_MAX_GLYPH_SIDE];
    int count = 0;
    for (uint32_t character = '!'; character < 0x2300; character++) {
        mote_glyph glyph;
        bool has = mote_font_measure(NULL, character, &glyph);
        assert_true(has || !(character <= '~' || (character >= 0xc0 && character <= 0x131)));
        if (!has || character == 0xa0) continue;
        count++;
        mote_font_draw(NULL, character, coverage);
        int solid = 0;
        for (int y = 0; y < glyph.height; y++)
            for (int x = 0; x < glyph.width; x++) {
                solid += coverage[y * glyph.width + x] == 255;
                if (x == 0 || y == 0 || x == glyph.width - 1 || y == glyph.height - 1)
                    assert_in_range(coverage[y * glyph.width + x], 0, 127);
            }
        assert_true(solid > 40);
    }
    assert_true(count > 290);
}

TEST(a_size_is_in_pixels_or_in_metres_within_limits)
{
    const double pixels_a_metre = 240 / tan(PI / 6);
    for (int step = 0; step < 9; step++) {
        const double distance = 1 << step;
        mote_label_def def = text_in(font, "B", 0.5f);
        def.unit = MOTE_LABEL_METRES;
        mote_label metres = label_at(world, def, 0, 0, -distance);
        def.pixel_limits[0] = 10;
        def.pixel_limits[1] = 40;
        mote_label limited = label_at(world, def, 0, 0, -distance);
        mote_label pixels = label_at(world, text_in(font, "B", 18), 0, 0, -distance);
        for (int scale = 1; scale <= 2; scale++) {
            const mote_camera camera = mote_camera_look_at(V(0, 0, 0), V(0, 0, -1), 60, 640, 480);
            mote_draw_def draw = mote_default_draw_def();
            draw.label_scale = (float)scale;
            require(mote_world_draw_list_with(world, &camera, &draw));
            const double em = 0.5 * pixels_a_metre / distance, held = fmin(fmax(em, 10 * scale), 40 * scale);
            assert_rect(rect_of(world, metres), 320 - em / 2, 240 - 1.2 * em, 320 + em / 2, 240);
            assert_rect(rect_of(world, limited), 320 - held / 2, 240 - 1.2 * held, 320 + held / 2, 240);
            assert_near(rect_of(world, pixels).right, 320 + 9 * scale, 0.02);
        }
    }
}

TEST(what_is_behind_beside_or_out_of_range_is_not_listed)
{
    mote_label_def def = text_in(font, "B", 16);
    mote_label behind = label_at(world, def, 0, 0, 5);
    label_at(world, def, 50, 0, -5);
    def.range = 10;
    label_at(world, def, 0, 0, -10.1);
    assert_int_equal(draw_from(world, V(0, 0, 0), V(0, 0, -1))->quad_count, 0);
    assert_false(mote_label_get_rect(world, behind, NULL));
    label_at(world, def, 0, 0, -9);
    assert_near(record_at(draw_from(world, V(0, 0, 0), V(0, 0, -1)), 0).color[3], 127.5, 1);

    const mote_camera camera = mote_camera_look_at(V(0, 0, 0), V(0, 0, -1), 60, 640, 480);
    mote_draw_def draws[3] = {mote_default_draw_def(), mote_default_draw_def(), mote_default_draw_def()};
    draws[0].no_labels = draws[1].depth_only = true;
    draws[2].depth_to = 8;
    for (size_t i = 0; i < LENGTH(draws); i++)
        assert_int_equal(mote_world_draw_list_with(world, &camera, &draws[i])->quad_count, 0);
}

TEST(a_label_is_one_item_in_the_sort)
{
    enum { LABELS = 40 };
    mote_emitter_def smoke = burst_of(5000);
    smoke.shape = (mote_shape){.type = MOTE_SHAPE_BOX, .min = {-1, -1, -12}, .max = {1, 1, -8}};
    play(world, &smoke);
    run(world, 0.1, 60);
    for (int i = 0; i < LABELS; i++) {
        mote_label_def def = text_in(font, "BBBBBBBB", 16);
        def.outline = 0.1f;
        def.bar.enabled = true;
        def.background.a = 1;
        def.color.r = def.outline_color.r = def.background.r = def.bar.color.r = def.bar.background.r =
            (float)i / 255;
        label_at(world, def, 0, 0, -8 - mote_random_float(1, (uint32_t)i / 2, 0, 4));
    }
    const mote_vec3 eye = {3, 2, 0};
    const mote_draw_list *list = draw_from(world, eye, V(0, 0, -10));
    assert_int_equal(list->batch_count, 1);
    int stretches = 0, last_red = 255;
    double last_depth = INFINITY;
    for (size_t i = 0; i < list->quad_count; i++) {
        mote_record record = record_at(list, i);
        mote_vec3 at = record.position;
        double depth = (-3 * (at.x - eye.x) - 2 * (at.y - eye.y) - 10 * at.z) / length_of(3, 2, 10);
        assert_true(depth <= last_depth * 1.0011);
        stretches += record.color[0] != last_red && record.color[0] != 255;
        last_red = record.color[0];
        last_depth = depth;
    }
    assert_int_equal(stretches, LABELS);
}

TEST(a_number_floats_fades_and_ends)
{
    static const mote_key growth[] = {{0, 1}, {1, 3}};
    mote_label_def def = text_in(font, "7", 10);
    def.delay = 1;
    def.lifetime = 3;
    def.velocity = (mote_vec2){1, 4};
    def.acceleration.y = -2;
    def.size_over_life = (mote_curve){growth, 2};
    mote_label label = label_at(world, def, 300, 400, 0);
    run(world, 0.9, 60);
    assert_int_equal(draw_flat()->quad_count, 0);
    run(world, 2.6, 60);
    assert_near(record_at(draw_flat(), 0).color[3], 127.5, 1);
    const double t = 2.5, em = 10 * (1 + 2 * t / 3), x = 300 + 10 * t, y = 400 - 10 * (4 * t - t * t);
    assert_rect(rect_of(world, label), x - em / 2, y - 1.2 * em, x + em / 2, y);
    run(world, 0.5, 60);
    assert_null(mote_label_get(world, label));
    assert_false(mote_label_set_text(world, label, "8"));
    assert_int_equal(mote_world_error(world)->code, MOTE_ERROR_STALE);
}

TEST(a_follower_goes_with_its_leader_and_stays_where_that_ends)
{
    mote_label_def def = text_in(font, "B", 10);
    mote_label first = label_at(world, def, 0, 0, 0), second = label_at(world, def, 0, 0, 0);
    def.position.x = 50;
    mote_label third = label_at(world, def, 0, 0, 0);
    assert_true(mote_label_follow(world, second, first) && mote_label_follow(world, third, second));
    assert_false(mote_label_follow(world, first, third));
    assert_true(mote_label_remove(world, second) && mote_label_move(world, first, (mote_dvec3){100, 200, 0}));
    draw_flat();
    assert_rect(rect_of(world, third), 145, 188, 155, 200);
    assert_true(mote_label_move(world, first, (mote_dvec3){1e9 + 200, 300, 0}) &&
                mote_label_remove(world, first));
    assert_true(mote_world_shift_origin(world, (mote_dvec3){1e9, 0, 0}));
    draw_flat();
    assert_rect(rect_of(world, third), 245, 288, 255, 300);
}

TEST(an_effects_labels_follow_its_instance_and_keep_it_alive)
{
    mote_label_def label = text_in(font, "B", 10);
    label.position.x = 10;
    label.lifetime = 2;
    mote_effect_def inner = mote_default_effect_def(), outer = inner;
    inner.labels = &label;
    inner.label_count = outer.child_count = 1;
    const mote_child child = {.effect = create(inner), .position = {20, 0, 0}};
    outer.children = &child;
    mote_effect *effect = create(outer);
    mote_effect_release(child.effect);
    assert_string_equal(mote_effect_label(effect, 0)->text, "B");
    assert_null(mote_effect_label(effect, 1));
    mote_instance instance = mote_play(world, effect, V(0, 0, 0));
    mote_effect_release(effect);
    assert_true(mote_move(world, instance, mote_transform_at(V(100, 200, 0))));
    assert_true(mote_set_tint(world, instance, (mote_color){1, 0, 1, 1}));
    run(world, 1.9, 60);
    mote_record letter = record_at(draw_flat(), 0);
    assert_near(letter.position.x, 130, 0.01);
    assert_int_equal(letter.color[1], 0);
    run(world, 0.2, 60);
    assert_false(mote_is_playing(world, instance));
}

TEST(bad_values_are_named_and_change_nothing)
{
    mote_label label = label_at(world, text_in(font, "good", 10), 0, 0, 0);
    static const char *const bad[] = {"ab\xff",         "ab\xe4\xb8",         "ab\xc0\xaf",
                                      "ab\xed\xa0\x80", "ab\xf4\x90\x80\x80", "ab\x80"};
    for (size_t i = 0; i < LENGTH(bad); i++) {
        assert_false(mote_label_set_text(world, label, bad[i]));
        assert_string_equal(mote_world_error(world)->message, "label.text: not UTF-8 at byte 2");
    }
    static char long_text[MOTE_MAX_TEXT + 2];
    assert_false(mote_label_set_text(world, label, memset(long_text, 'a', MOTE_MAX_TEXT + 1)));
    assert_int_equal(mote_world_error(world)->code, MOTE_ERROR_LIMIT);
    mote_label_def def = *mote_label_get(world, label);
    def.outline = 1;
    assert_false(mote_label_set(world, label, &def));
    assert_contains(mote_world_error(world)->message, "label.outline: expected a number from 0 to 0.15");
    assert_false(mote_label_set_bar(world, label, NAN) ||
                 mote_label_move(world, label, (mote_dvec3){NAN, 0, 0}));
    assert_string_equal(mote_label_get(world, label)->text, "good");
    assert_true(mote_label_set_text(world, label, mote_label_get(world, label)->text + 2));
    assert_string_equal(mote_label_get(world, label)->text, "od");
}

/* One of 20,000 characters. */
static const char *chinese(int number)
{
    static char text[4];
    const int character = 0x4e00 + number;
    text[0] = (char)(0xe0 | character >> 12);
    text[1] = (char)(0x80 | (character >> 6 & 63));
    text[2] = (char)(0x80 | (character & 63));
    return text;
}

/* The field at the middle of a quad's image. */
static int middle_of(const mote_draw_list *list, size_t index)
{
    mote_record record = record_at(list, index);
    mote_image page = mote_texture_level(list->textures[list->styles[record.style].texture], 0);
    int x = (record.uv[0] + record.uv[2]) / 2 * page.width / 65535;
    int y = (record.uv[1] + record.uv[3]) / 2 * page.height / 65535;
    return page.rgba[4 * (y * page.width + x) + 3];
}

TEST(glyphs_are_made_once_and_a_list_keeps_its_own)
{
    assert_true(mote_prepare_text(world, font, "abc"));
    label_at(world, text_in(font, "cab", 10), 100, 100, 0);
    const mote_camera camera = mote_camera_pixels(640, 480);
    mote_draw_list *kept = mote_draw_list_create(NULL, NULL);
    assert_true(mote_world_fill_draw_list(world, &camera, kept));
    assert_int_equal(glyphs_drawn, 3);
    assert_ptr_equal(draw_flat()->textures[0], kept->textures[0]);
    label_at(world, text_in(font, "d", 10), 100, 100, 0);
    assert_ptr_not_equal(draw_flat()->textures[0], kept->textures[0]);
    mote_world_destroy(world);
    world = NULL;
    assert_int_equal(middle_of(kept, 2), 255);
    mote_draw_list_destroy(kept);
}

TEST(endless_new_characters_take_bounded_memory)
{
    mote_label old = label_at(world, text_in(font, "B", 10), -100, 0, 0);
    size_t bytes[2];
    for (int half = 0; half < 2; half++) {
        for (int i = 0; i < (half ? 1500 : 6500); i++) {
            assert_true(mote_prepare_text(world, font, chinese(6500 * half + i)));
            if (i % 100 == 0) draw_flat();
        }
        bytes[half] = mote_world_get_stats(world).bytes;
    }
    assert_true(bytes[1] < bytes[0] * 1.05);
    glyphs_drawn = 0;
    mote_label_move(world, old, (mote_dvec3){100, 100, 0});
    assert_int_equal(middle_of(draw_flat(), 0), 255);
    assert_int_equal(glyphs_drawn, 1);
}

TEST(a_font_goes_once_nothing_uses_it)
{
    ledger book = {0};
    mote_font *own = shape_font(NULL, &book);
    mote_label label = label_at(world, text_in(own, "B", 10), 100, 100, 0);
    mote_font_release(own);
    assert_int_equal(draw_flat()->quad_count, 1);
    mote_label_remove(world, label);
    draw_flat();
    assert_int_equal(book.bytes, 0);
}

/* A hit on a name plate. False if a call fails. */
static bool run_frame(mote_world *own, mote_label plate, int frame)
{
    mote_label_def def = text_in(font, frame % 2 ? "12" : "345", 12);
    def.lifetime = 0.1;
    def.spread = true;
    const mote_camera camera = mote_camera_pixels(640, 480);
    return mote_label_follow(own, mote_label_add(own, &def, (mote_dvec3){0, 0, 0}), plate) &&
           mote_label_set_text(own, plate, frame % 2 ? "Ann" : "Bo") && mote_world_update(own, 1.0 / 60) &&
           mote_world_draw_list(own, &camera);
}

TEST(any_allocation_may_fail_and_a_warm_frame_makes_none)
{
    for (size_t fail_at = 1, failed = 1; failed; fail_at++) {
        ledger book = {.fail_at = fail_at};
        mote_world_def def = mote_default_world_def();
        def.allocator = ledger_allocator(&book);
        mote_world *own = mote_world_create(&def, NULL);
        if (!own) continue;
        const mote_label_def plate_def = mote_default_label_def();
        mote_label plate = mote_label_add(own, &plate_def, (mote_dvec3){300, 300, 0});
        if (MOTE_IS_NULL(plate)) plate = label_at(own, plate_def, 300, 300, 0);
        int failures = 0;
        for (int frame = 0; frame < 20; frame++) failures += !run_frame(own, plate, frame);
        assert_in_range(failures, 0, 1);
        failed = book.allocations >= fail_at;
        book.fail_at = 0;
        const size_t allocations = book.allocations;
        for (int frame = 0; frame < 20; frame++) assert_true(run_frame(own, plate, frame));
        assert_int_equal(book.allocations, allocations);
        mote_world_destroy(own);
        assert_int_equal(book.bytes, 0);
    }
}

#define CASE(name) cmocka_unit_test_setup_teardown(name, begin, end)

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(letters_follow_their_advances_and_kerning),
        CASE(lines_are_aligned_with_each_other),
        CASE(text_wraps_at_spaces_and_between_chinese_characters),
        CASE(a_missing_character_comes_from_the_fallback_then_the_built_in_font_then_is_a_box),
        CASE(the_built_in_font_has_latin_letters_that_fit_their_pictures),
        CASE(a_size_is_in_pixels_or_in_metres_within_limits),
        CASE(what_is_behind_beside_or_out_of_range_is_not_listed),
        CASE(a_label_is_one_item_in_the_sort),
        CASE(a_number_floats_fades_and_ends),
        CASE(a_follower_goes_with_its_leader_and_stays_where_that_ends),
        CASE(an_effects_labels_follow_its_instance_and_keep_it_alive),
        CASE(bad_values_are_named_and_change_nothing),
        CASE(glyphs_are_made_once_and_a_list_keeps_its_own),
        CASE(endless_new_characters_take_bounded_memory),
        CASE(a_font_goes_once_nothing_uses_it),
        CASE(any_allocation_may_fail_and_a_warm_frame_makes_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
