/* PNG, JPEG, TGA and BMP. images/make-images says what each file holds. */
#include "io/pack.h"

#include <stdio.h>

enum { WIDTH = 13, HEIGHT = 7 };

static const char *const names[] = {"alpha.png",
                                    "alpha-16-bit.png",
                                    "alpha-interlaced.png",
                                    "opaque.png",
                                    "opaque-palette.png",
                                    "grey.png",
                                    "opaque.jpg",
                                    "opaque-progressive.jpg",
                                    "alpha.tga",
                                    "alpha-packed-bottom-up.tga",
                                    "opaque.tga",
                                    "alpha.bmp",
                                    "opaque.bmp",
                                    "opaque-palette.bmp"};

static text image_file(const char *name)
{
    char path[100];
    snprintf(path, sizeof path, "tests/io/images/%s", name);
    return read_source_file(path);
}

/* Under a name that gives no hint of the format. Takes over `bytes`. */
static mote_texture *decode(text bytes, mote_error *error)
{
    pack files = {0};
    pack_bytes(&files, "picture", bytes);
    mote_load_def def = pack_def(&files, "picture");
    def.allocator = (mote_allocator){0};
    mote_texture *texture = mote_texture_load_with(&def, error);
    close_pack(&files);
    return texture;
}

static void check_picture(const mote_texture *texture, const char *name)
{
    mote_image image = mote_texture_level(texture, 0);
    require(image.width == WIDTH && image.height == HEIGHT);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        int x = i % WIDTH, y = i / WIDTH, alpha = strstr(name, "alpha") ? 255 - 30 * y : 255;
        const int straight[] = {20 * x, 40 * y, 255 - 10 * x};
        assert_int_equal(image.rgba[4 * i + 3], alpha);
        for (int channel = 0; channel < 3; channel++)
            assert_near(image.rgba[4 * i + channel],
                        straight[strstr(name, "grey") ? 0 : channel] * alpha / 255.0,
                        strstr(name, ".jpg") ? 3 : 0.51);
    }
}

TEST(every_format_gives_the_same_picture)
{
    for (size_t i = 0; i < LENGTH(names); i++) {
        mote_error error;
        mote_texture *texture = decode(image_file(names[i]), &error);
        assert_string_equal(error.message, "");
        check_picture(texture, names[i]);
        mote_texture_release(texture);
    }
}

TEST(a_texture_loads_from_the_disk)
{
    mote_texture *texture = mote_texture_load(SOURCE_DIR "/tests/io/images/alpha.png", NULL);
    check_picture(texture, "alpha.png");
    mote_texture_release(texture);
}

TEST(an_image_cut_anywhere_is_refused_or_whole)
{
    for (size_t i = 0; i < LENGTH(names); i++) {
        text whole = image_file(names[i]);
        for (size_t size = 0; size < whole.size; size++) {
            text cut = {0};
            append_bytes(&cut, whole.data, size);
            mote_error error;
            mote_texture *texture = decode(cut, &error);
            if (texture) /* all that it lost was padding */
                check_picture(texture, names[i]);
            else
                assert_true(error.code == MOTE_ERROR_SYNTAX || error.code == MOTE_ERROR_UNSUPPORTED);
            mote_texture_release(texture);
        }
        free(whole.data);
    }
}

static void refuse_image(text bytes, mote_error_code code, const char *message)
{
    mote_error error;
    assert_null(decode(bytes, &error));
    assert_contains(error.message, message);
    assert_int_equal(error.code, code);
}

TEST(a_bad_image_is_named_with_its_cause)
{
    enum { PNG_WIDTH = 16, PNG_DEPTH = 24 };
    text gif = {0};
    append(&gif, "GIF89a and so on, for some more bytes");
    refuse_image(gif, MOTE_ERROR_UNSUPPORTED, "picture: expected a PNG, JPEG, TGA or BMP image");
    refuse_image((text){0}, MOTE_ERROR_SYNTAX, "picture: the file is empty");
    refuse_image(one_pixel_image(2, 0), MOTE_ERROR_SYNTAX, "picture: the image is cut short");

    text png = image_file("alpha.png");
    png.data[PNG_DEPTH] = 7;
    refuse_image(png, MOTE_ERROR_SYNTAX, "picture: the image is damaged");
    png = image_file("alpha.png");
    png.data[PNG_WIDTH] = 0x40;
    refuse_image(png, MOTE_ERROR_LIMIT, "picture: the image is 1073741837 x 7, and the limit is 8192");
}

TEST(a_jpeg_cannot_have_more_huffman_codes_than_there_are_bytes)
{
    text whole = image_file("opaque-progressive.jpg");
    int tables = 0;
    for (size_t at = 0; at + 21 < whole.size; at++) {
        if (memcmp(whole.data + at, "\xff\xc4", 2) != 0) continue;
        text damaged = {0};
        append_bytes(&damaged, whole.data, whole.size);
        memset(damaged.data + at + 5, 0xfe, 16);
        refuse_image(damaged, MOTE_ERROR_SYNTAX, "picture: the image is damaged (a bad Huffman table)");
        tables++;
    }
    assert_true(tables > 2); /* so some come after a scan's data */
    free(whole.data);
}

TEST(a_png_cannot_inflate_far_past_its_stated_size)
{
    refuse_image(image_file("overfull.png"), MOTE_ERROR_SYNTAX, "far more data than its size needs");
}

TEST(a_png_whose_first_data_is_empty_is_refused)
{
    static const char png[] = "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1\0\0\0\1\10\6\0\0\0crc!\0\0\0\0IDATcrc!";
    int width, height;
    uint8_t pixel[4];
    mote_error error;
    assert_int_equal(mote_image_decode(png, sizeof png, &width, &height, pixel, sizeof pixel, &error), 0);
    assert_contains(error.message, "its first chunk of data is empty");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_gives_the_same_picture),
        cmocka_unit_test(a_texture_loads_from_the_disk),
        cmocka_unit_test(an_image_cut_anywhere_is_refused_or_whole),
        cmocka_unit_test(a_bad_image_is_named_with_its_cause),
        cmocka_unit_test(a_jpeg_cannot_have_more_huffman_codes_than_there_are_bytes),
        cmocka_unit_test(a_png_cannot_inflate_far_past_its_stated_size),
        cmocka_unit_test(a_png_whose_first_data_is_empty_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
