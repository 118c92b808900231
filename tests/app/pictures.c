/* The PNGs of `mote render` and `mote demo`. */
#include "app/shell.h"

enum { RED = 0xff0000, WHITE = 0xffffff, NAVY = 0x102030 };

TEST(a_quad_lands_where_the_projection_says_and_nothing_else_is_drawn)
{
    write_json("a.json",
               "{'mote': 1, 'billboards': [{'position': [2, 1, 0], 'size': 2, 'color': '#ff0000'}],"
               "'preview': {'eye': [0, 0, 5], 'target': [0, 0, 0], 'fov': 90, 'background': '#102030'}}");
    assert_string_equal(RUN_OK("mote render a.json -o a.png --size 202x100").err, "");
    mote_image image = read_png("a.png");
    require(image.width == 202 && image.height == 100);
    /* The picture is 10 m high at the quad, so a metre is 10 pixels. */
    for (int y = 0; y < 100; y++)
        for (int x = 0; x < 202; x++)
            assert_int_equal(pixel_at(image, x, y), x >= 111 && x < 131 && y >= 30 && y < 50 ? RED : NAVY);
}

TEST(time_picks_the_moment)
{
    write_json("a.json", "{'mote': 1, 'emitters': [{'bursts': [{'count': 1}], 'acceleration': [0, -2, 0]}],"
                         "'preview': {'eye': [0, 0, 5], 'fov': 90}}");
    RUN_OK("mote render a.json -o a.png --size 100x100 --time 2");
    mote_image image = read_png("a.png");
    assert_int_equal(pixel_at(image, 50, 90), WHITE); /* it has fallen 4 m */
    assert_int_equal(count_pixels(image, WHITE), 100);
}

TEST(with_no_camera_the_effect_is_framed_whatever_its_size_and_place)
{
    static const char *const files[] = {
        "{'mote': 1, 'billboards': [{'position': [900, -40, 7], 'size': 300}]}",
        "{'mote': 1, 'up': 'z', 'emitters': [{'position': [0, 5, 1], 'bursts': [{'count': 1}], 'size': 0.3}]}"};
    for (size_t i = 0; i < LENGTH(files); i++) {
        write_json("a.json", files[i]);
        RUN_OK("mote render a.json -o a.png --size 64x64");
        mote_image image = read_png("a.png");
        assert_in_range(count_pixels(image, WHITE), 24 * 24, 62 * 62);
        for (int along = 0; along < 64; along++)
            assert_false(pixel_at(image, along, 0) | pixel_at(image, along, 63) | pixel_at(image, 0, along) |
                         pixel_at(image, 63, along));
    }
}

TEST(an_empty_effect_can_be_drawn_whatever_its_target)
{
    write_json("a.json", "{'mote': 1, 'preview': {'target': [0, 0, 10]}}"); /* which is the default eye */
    RUN_OK("mote render a.json -o a.png --size 8x8");
}

TEST(a_transparent_picture_keeps_cover_light_and_shadow)
{
    write_json("a.json", "{'mote': 1, 'billboards': [{'position': [-2, 0, 0], 'color': '#00ff0080'},"
                         "{'color': '#c06000', 'look': {'blend': 'additive'}},"
                         "{'position': [2, 0, 0], 'color': '#404040', 'look': {'blend': 'multiply'}}],"
                         "'preview': {'eye': [0, 0, 5], 'fov': 90, 'background': '#102030'}}");
    RUN_OK("mote render a.json -o a.png --size 100x100 --transparent");
    const mote_image image = read_png("a.png"); /* premultiplied, and so as it looks over black */
    static const struct {
        int x;
        uint8_t rgba[4];
    } expected[] = {{5, {0}}, {30, {0, 0x80, 0, 0x80}}, {50, {0xc0, 0x60, 0, 0xc0}}, {70, {0, 0, 0, 0xbf}}};
    for (size_t i = 0; i < LENGTH(expected); i++)
        for (int channel = 0; channel < 4; channel++)
            assert_near(image.rgba[4 * (50 * 100 + expected[i].x) + channel], expected[i].rgba[channel], 1);
}

TEST(overdraw_counts_every_quad_whatever_its_look)
{
    write_json("a.json", "{'mote': 1, 'billboards': [{'size': 4, 'look': {'texture': 'builtin:ring'}},"
                         "{'size': 2, 'look': {'blend': 'cutout'}}, {'look': {'blend': 'multiply'}}],"
                         "'preview': {'eye': [0, 0, 5], 'fov': 90, 'background': '#102030'}}");
    /* 1,600 + 400 + 100 layers over 1,600 pixels */
    assert_contains(RUN_OK("mote render a.json -o a.png --size 100x100 --overdraw").err,
                    "overdraw: mean 1.31, worst 3, 0.21 screens in all");
    const mote_image image = read_png("a.png");
    const int covered[] = {100 * 100, 40 * 40, 20 * 20, 10 * 10, 0};
    for (uint32_t quads = 0; quads <= 3; quads++)
        assert_int_equal(count_pixels(image, quads * 0x401004), covered[quads] - covered[quads + 1]);
}

TEST(every_classic_effect_shows_on_its_background)
{
    glob_t files = classic_effects();
    for (size_t i = 0; i < files.gl_pathc; i++) {
        RUN_OK("mote render '%s' -o a.png --size 320x240 --time 0.6", files.gl_pathv[i]);
        int drawn = 320 * 240 - count_pixels(read_png("a.png"), background_of(files.gl_pathv[i]));
        assert_in_range(drawn, 100, 320 * 240 / 2);
    }
    globfree(&files);
}

TEST(a_failure_leaves_the_old_picture_and_no_litter)
{
    write_json("a.json", "{'mote': 1, 'billboards': [{'look': {'texture': 'host:badge'}}]}");
    RUN_OK("mkdir -p out/folder.png && echo old >out/a.png");
    assert_contains(expect_status(run("mote render a.json -o out/a.png --size 8x8"), 1).err, "badge");
    write_json("a.json", "{'mote': 1}");
    assert_contains(expect_status(run("mote render a.json -o out/folder.png --size 8x8"), 1).err,
                    "cannot write out/folder.png");
    assert_contains(expect_status(run("mote render a.json -o gone/a.png --size 8x8"), 1).err,
                    "cannot write gone/a.png");
    assert_string_equal(RUN_OK("cat out/a.png; ls -A out").out, "old\na.png\nfolder.png\n");
}

TEST(the_contact_sheet_has_every_built_in_texture)
{
    for (size_t i = 0; mote_texture_builtin_name(i); i++) {
        const char *name = mote_texture_builtin_name(i);
        outcome result =
            run("cd \"$SOURCE/docs\" && grep '\"builtin:%s\"' images/textures.json && grep '`%s`' textures.md",
                name, name);
        if (result.status != 0) fail_msg("docs/textures.md or its sheet lacks %s", name);
    }
}

/* The scratch folder holds none of the showcase's files, so this also shows that it needs none. */
TEST(demo_with_no_display_writes_a_picture_and_says_where)
{
    outcome result =
        RUN_OK("unset DISPLAY WAYLAND_DISPLAY SDL_VIDEODRIVER; MOTE_SIMD=scalar mote demo --size 192x108");
    assert_contains(result.err, "mote: there is no display, so the showcase is in /");
    assert_contains(result.err, "/showcase.png (vector path scalar)\n");
    mote_image image = read_png("showcase.png");
    require(image.width == 192 && image.height == 108);
    int night = 0, fireworks = 0, campfire = 0;
    for (int y = 0; y < image.height; y++)
        for (int x = 0; x < image.width; x++) {
            const uint32_t color = pixel_at(image, x, y), red = color >> 16, blue = color & 255;
            night += blue > red;
            if (red > 128 && red > blue + 30) ++*(y < image.height / 2 ? &fireworks : &campfire);
        }
    assert_true(night > 192 * 108 / 2 && fireworks > 50 && campfire > 50);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_quad_lands_where_the_projection_says_and_nothing_else_is_drawn),
        cmocka_unit_test(time_picks_the_moment),
        cmocka_unit_test(with_no_camera_the_effect_is_framed_whatever_its_size_and_place),
        cmocka_unit_test(an_empty_effect_can_be_drawn_whatever_its_target),
        cmocka_unit_test(a_transparent_picture_keeps_cover_light_and_shadow),
        cmocka_unit_test(overdraw_counts_every_quad_whatever_its_look),
        cmocka_unit_test(every_classic_effect_shows_on_its_background),
        cmocka_unit_test(a_failure_leaves_the_old_picture_and_no_litter),
        cmocka_unit_test(the_contact_sheet_has_every_built_in_texture),
        cmocka_unit_test(demo_with_no_display_writes_a_picture_and_says_where),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
