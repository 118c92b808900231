/* The animations of `mote render`, read back through libwebp's decoder and stb_image. */
#include "app/shell.h"

#include <stdio.h>
#include <unistd.h>
#include <webp/demux.h>

#define STBI_ONLY_GIF
#ifndef __clang_analyzer__
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#endif
#include <stb_image.h>

enum { SIDE = 100, FRAME_BYTES = 4 * SIDE * SIDE, MOST_FRAMES = 16, ORANGE = 0xff8000, NAVY = 0x102030 };

/* A square of 10 pixels that moves right by 40 pixels a second, for one second. */
static const char SLIDING[] =
    "{'mote': 1, 'emitters': [{'bursts': [{'count': 1}], 'lifetime': 1, 'color': '#ff8000',"
    "'velocity': {'direction': [1, 0, 0], 'speed': 4}}],"
    "'preview': {'eye': [0, 0, 5], 'fov': 90, 'background': '#102030'}}";

static struct {
    uint8_t rgba[MOST_FRAMES][FRAME_BYTES];
    int frames, milliseconds;
} film;

static void decode_webp(const uint8_t *bytes, size_t size)
{
    WebPAnimDecoder *decoder = WebPAnimDecoderNew(&(WebPData){bytes, size}, NULL);
    require(decoder);
    for (film.frames = 0; WebPAnimDecoderHasMoreFrames(decoder); film.frames++) {
        uint8_t *pixels;
        require(film.frames < MOST_FRAMES && WebPAnimDecoderGetNext(decoder, &pixels, &film.milliseconds));
        memcpy(film.rgba[film.frames], pixels, FRAME_BYTES);
    }
    WebPAnimDecoderDelete(decoder);
}

static void decode_gif(const uint8_t *bytes, size_t size)
{
    int *delays, width, height, channels;
    uint8_t *pixels =
        stbi_load_gif_from_memory(bytes, (int)size, &delays, &width, &height, &film.frames, &channels, 4);
    require(pixels && width == SIDE && height == SIDE && film.frames <= MOST_FRAMES);
    memcpy(film.rgba, pixels, (size_t)film.frames * FRAME_BYTES);
    film.milliseconds = 0;
    for (int i = 0; i < film.frames; i++) film.milliseconds += delays[i];
    stbi_image_free(pixels);
    stbi_image_free(delays);
}

static void render(const char *path, const char *options)
{
    static uint8_t bytes[1 << 18];
    assert_string_equal(RUN_OK("mote render a.json --size 100x100 -o %s %s", path, options).err, "");
    FILE *file = fopen(path, "rb");
    require(file);
    const size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    (strstr(path, ".gif") ? decode_gif : decode_webp)(bytes, size);
}

static mote_image frame(int number)
{
    return (mote_image){film.rgba[number], SIDE, SIDE};
}

static void assert_square_at(mote_image image, int middle)
{
    assert_int_equal(count_pixels(image, ORANGE), 100);
    assert_int_equal(pixel_at(image, middle - 5, 45), ORANGE);
    assert_int_equal(pixel_at(image, middle + 4, 54), ORANGE);
    assert_int_equal(count_pixels(image, NAVY), SIDE * SIDE - 100);
}

static const char *const formats[][2] = {{"a.gif", ""}, {"a.webp", "--quality 100"}};

TEST(an_animation_spans_a_one_shot_and_each_frame_shows_its_moment)
{
    write_json("a.json", SLIDING);
    for (size_t i = 0; i < LENGTH(formats); i++) {
        char options[64];
        snprintf(options, sizeof options, "--fps 8 %s",
                 formats[i][1]); /* not a whole number of a GIF's ticks */
        render(formats[i][0], options);
        assert_int_equal(film.frames, 8);
        assert_int_equal(film.milliseconds, 1000);
        for (int number = 1; number < 8; number++) assert_square_at(frame(number), 50 + 5 * number);
    }
}

TEST(numbered_frames_start_at_the_time_and_last_the_duration)
{
    write_json("a.json", SLIDING);
    assert_string_equal(
        RUN_OK("mkdir 'no#1' && mote render a.json -o 'no#1/%%s_##.png' --size 100x100 --time 0.2 "
               "--duration 0.3 --fps 10 && ls -A 'no#1'")
            .out,
        "%s_00.png\n%s_01.png\n%s_02.png\n");
    assert_square_at(read_png("no#1/%s_00.png"), 58);
    assert_square_at(read_png("no#1/%s_02.png"), 66);
}

TEST(a_lasting_effect_gets_three_seconds_once_it_has_settled)
{
    write_json("a.json",
               "{'mote': 1, 'emitters': [{'rate': 5, 'lifetime': 2, 'delay': 1, 'velocity': {'radial': 2}}]}");
    render("a.webp", "--fps 4");
    assert_int_equal(film.milliseconds, 3000);
    assert_true(count_pixels(frame(0), 0) < SIDE * SIDE - 100);
}

TEST(transparent_frames_leave_nothing_of_those_before)
{
    write_json("a.json", SLIDING);
    render("a.webp", "--fps 4 --transparent");
    int opaque = 0;
    for (int i = 3; i < FRAME_BYTES; i += 4) opaque += film.rgba[3][i] > 0;
    assert_int_equal(opaque, 100);
    assert_int_equal(film.rgba[3][4 * (50 * SIDE + 80) + 3], 255);
}

TEST(a_gif_keeps_faint_light_as_a_pattern)
{
    write_json("a.json",
               "{'mote': 1, 'billboards': [{'size': 8, 'color': '#402000', 'look': {'blend': 'additive'}}],"
               "'preview': {'eye': [0, 0, 5], 'fov': 90}}");
    render("a.gif", "--duration 0.04 --transparent");
    int opaque = 0;
    for (int i = 3; i < FRAME_BYTES; i += 4) opaque += film.rgba[0][i] > 0;
    assert_int_equal(opaque, 80 * 80 / 4);
    assert_int_equal(count_pixels(frame(0), ORANGE), opaque);
}

TEST(thousands_of_colours_stay_near_the_original)
{
    write_json("a.json",
               "{'mote': 1, 'emitters': [{'bursts': [{'count': 30}], 'shape': {'type': 'sphere'}, 'size': 2,"
               "'color': {'min': '#000000', 'max': '#ffffff'}, 'look': {'texture': 'builtin:glow'}}],"
               "'preview': {'eye': [0, 0, 3]}}");
    RUN_OK("mote render a.json -o a.png --size 100x100");
    const mote_image original = read_png("a.png");
    for (size_t i = 0; i < LENGTH(formats); i++) {
        render(formats[i][0], "--time 1 --duration 0.04");
        double apart = 0;
        for (int k = 0; k < FRAME_BYTES; k++) apart += abs(film.rgba[0][k] - original.rgba[k]);
        assert_near(apart / (3 * SIDE * SIDE), 0, 5); /* a fixed palette of 6 x 7 x 6 is out by about 12 */
    }
}

TEST(a_slow_change_is_not_skipped_in_a_lossy_webp)
{
    write_json("a.json", "{'mote': 1, 'emitters': [{'bursts': [{'count': 1}], 'size': 20, 'color': '#646464',"
                         "'color_fade': [0.2, 0.2, 0.2]}],"
                         "'preview': {'eye': [0, 0, 5]}}");
    render("a.webp", "--time 0.1 --duration 0.8 --fps 10 --quality 50");
    assert_int_equal(film.frames, 8);
    for (int i = 0; i < 8; i++) assert_near(film.rgba[i][1], 100 + 255 * 0.02 * (i + 1), 3);
}

TEST(a_failure_part_way_leaves_the_old_files_and_no_litter)
{
    write_json("a.json",
               "{'mote': 1, 'emitters': [{'delay': 0.5, 'rate': 5, 'look': {'texture': 'host:late'}}]}");
    RUN_OK("mkdir -p out/f_3.png && cd out && echo old | tee a.gif a.webp f_0.png && cp -r . ../before");
    static const char *const cases[][2] = {
        {"out/a.gif --time 0", "late"},
        {"out/a.webp --time 0", "late"},
        {"out/g_#.png --time 0", "late"},
        {"out/f_#.png --time 0", "cannot write out/f_3.png"},
        {"gone/a.webp", "cannot write gone/a.webp"},
        {"out/a.gif --duration 600", "more than 10000 frames"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++)
        assert_contains(expect_status(run("mote render a.json --size 8x8 -o %s", cases[i][0]), 1).err,
                        cases[i][1]);
    RUN_OK("diff -r out before");
}

TEST(an_interruption_leaves_nothing)
{
    write_json("a.json", SLIDING);
    const outcome result = run("mkdir cut; mote render a.json -o cut/f_#.png --duration 400 & "
                               "while kill -0 $! && [ $(ls -A cut | wc -l) -lt 2 ]; do sleep 0.05; done; "
                               "kill $!; wait $!");
    assert_contains(expect_status(result, 1).err, "interrupted");
    assert_string_equal(RUN_OK("ls -A cut").out, "");
}

#ifdef __linux__
TEST(a_terminal_gets_a_progress_bar)
{
    if (access("/dev/pts/ptmx", F_OK) != 0) skip(); /* a bare chroot has no terminals */
    write_json("a.json", SLIDING);
    assert_contains(
        RUN_OK("script -qec 'mote render a.json -o a.gif --size 8x8 --fps 4' /dev/null </dev/null").out,
        "\rrendering [###############               ] 2/4");
}
#endif

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_animation_spans_a_one_shot_and_each_frame_shows_its_moment),
        cmocka_unit_test(numbered_frames_start_at_the_time_and_last_the_duration),
        cmocka_unit_test(a_lasting_effect_gets_three_seconds_once_it_has_settled),
        cmocka_unit_test(transparent_frames_leave_nothing_of_those_before),
        cmocka_unit_test(a_gif_keeps_faint_light_as_a_pattern),
        cmocka_unit_test(thousands_of_colours_stay_near_the_original),
        cmocka_unit_test(a_slow_change_is_not_skipped_in_a_lossy_webp),
        cmocka_unit_test(a_failure_part_way_leaves_the_old_files_and_no_litter),
        cmocka_unit_test(an_interruption_leaves_nothing),
#ifdef __linux__
        cmocka_unit_test(a_terminal_gets_a_progress_bar),
#endif
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
