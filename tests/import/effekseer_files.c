/* Effekseer's two kinds of project file: as people save them, damaged, and past the limits. */
#include "import/fixture.h"

#include <stdio.h>
#include <zlib.h>

typedef struct buffer {
    uint8_t *data;
    size_t size;
} buffer;

static void put_bytes(buffer *to, const void *data, size_t size, size_t times)
{
    to->data = realloc(to->data, to->size + size * times + 1);
    require(to->data);
    for (; times > 0; times--, to->size += size) memcpy(to->data + to->size, data, size);
}

static void put_text(buffer *to, const char *text, size_t times)
{
    put_bytes(to, text, strlen(text), times);
}

static void put_unsigned(buffer *to, size_t value, size_t size)
{
    for (size_t i = 0; i < size; i++) put_bytes(to, &(uint8_t){(uint8_t)(value >> 8 * i)}, 1, 1);
}

/* Frees the file. MOTE_OK for `code` takes any error. */
static void assert_file_refused(buffer file, mote_error_code code, const char *cause)
{
    ledger book = {0};
    mote_import_def def = mote_default_import_def();
    def.path = "a.efkefc";
    def.data = file.data;
    def.size = file.size;
    def.allocator = ledger_allocator(&book);
    mote_error error;
    assert_null(mote_import(&def, &error));
    assert_contains(error.message, cause);
    if (code != MOTE_OK) assert_int_equal(error.code, code);
    assert_int_equal(book.bytes, 0);
    free(file.data);
}

/* ---- Good files ---- */

static const char *after_description(const imported *effect)
{
    const char *emitters = strstr(effect->result->json, "\"emitters\"");
    require(emitters);
    return emitters;
}

TEST(the_container_and_the_xml_give_the_same_effect)
{
    static char expected[1 << 15];
    append_text(expected, after_description(import("effekseer/comet.efkproj", NULL)), sizeof expected);
    assert_string_equal(after_description(import("effekseer/comet.efkefc", NULL)), expected);

    char *text = edited_file("effekseer/comet.efkproj", "Texture/spot.png", "..\\gone\\SPOT.PNG");
    buffer saved = {0};
    put_text(&saved, "\xef\xbb\xbf", 1);
    for (const char *c = text; *c; c++)
        put_text(&saved, *c == '\n' ? "\r\n" : *c == '.' && c[-1] == '0' ? "," : (char[]){*c, '\0'}, 1);
    saved.data[saved.size] = '\0';
    assert_string_equal(after_description(import("effekseer/comet.efkproj", (char *)saved.data)), expected);
    free(saved.data);
    free(text);
}

/* ---- Damaged files ---- */

static buffer read_whole(const char *path)
{
    uint8_t data[8192];
    FILE *file = fopen(path, "rb");
    require(file);
    buffer whole = {0};
    put_bytes(&whole, data, fread(data, 1, sizeof data, file), 1);
    fclose(file);
    return whole;
}

static buffer start_of(buffer whole, size_t size)
{
    buffer part = {0};
    put_bytes(&part, whole.data, size, 1);
    return part;
}

/* Frees `edit`. */
static buffer container_of(buffer edit)
{
    uLongf size = compressBound((uLong)edit.size);
    uint8_t *packed = malloc(size);
    require(packed && compress2(packed, &size, edit.data, (uLong)edit.size, Z_BEST_SPEED) == Z_OK);
    buffer file = {0};
    put_bytes(&file, "EFKE\0\0\0\0EDIT", 12, 1);
    put_unsigned(&file, size, 4);
    put_bytes(&file, packed, size, 1);
    free(packed);
    free(edit.data);
    return file;
}

TEST(a_file_that_is_cut_anywhere_is_refused)
{
    enum { LAST_CHUNK_BYTES = 12 }; /* without it, what is left is a whole file */
    const buffer container = read_whole(FILES "effekseer/comet.efkefc"),
                 xml = read_whole(FILES "effekseer/old.efkproj"),
                 edit = read_whole(SOURCE_DIR "/tests/fuzz/edit_chunks/comet.bin");
    for (size_t size = 4; size < container.size; size++)
        if (size != container.size - LAST_CHUNK_BYTES)
            assert_file_refused(start_of(container, size), MOTE_OK, "cut short");
    for (size_t size = 1; size < xml.size - 2; size += 7)
        assert_file_refused(start_of(xml, size), MOTE_ERROR_SYNTAX, "ends too soon");
    for (size_t size = 0; size < edit.size; size += 7)
        assert_file_refused(container_of(start_of(edit, size)), MOTE_ERROR_SYNTAX, "ends too soon");
    container.data[container.size / 2] ^= 1;
    assert_file_refused(container, MOTE_ERROR_SYNTAX, "the EDIT chunk is damaged");
    free(xml.data);
    free(edit.data);
}

TEST(another_kind_of_file_is_named)
{
    assert_refused("a.efk", "SKFE....", MOTE_ERROR_UNSUPPORTED, "import the .efkefc or the .efkproj");
    assert_refused("a.efkpkg", "PK\3\4....", MOTE_ERROR_UNSUPPORTED, "Import from package");
    assert_refused("a.efkefc", "EFKE....", MOTE_ERROR_UNSUPPORTED, "no EDIT chunk");
    assert_refused("a.efkefc", "version https://git-lfs", MOTE_ERROR_SYNTAX, "does not start with \"EFKE\"");
    assert_refused("a.efkproj", "\n<html/>", MOTE_ERROR_UNSUPPORTED,
                   "a.efkproj:2: expected <EffekseerProject>");
    assert_refused("a.efkproj", "<EffekseerProject/>", MOTE_ERROR_INVALID, "no <Root>");
    assert_refused("a.efkproj", "<!DOCTYPE a [<!ENTITY b 'c'>]><EffekseerProject/>", MOTE_ERROR_UNSUPPORTED,
                   "entities");
}

/* ---- Limits ---- */

TEST(xml_past_a_limit_is_refused)
{
    static const struct {
        const char *item;
        size_t count;
        const char *cause;
    } cases[] = {{"<Node/>", 1025, "1024 nodes"},
                 {"<Children><Node>", 33, "nodes are nested more than 32 deep"},
                 {"<a>", 96, "elements are nested more than 96 deep"},
                 {"<a/>", 4097, "4096 elements directly inside"},
                 {"a", 65536, "65535 bytes in a value"},
                 {"                ", 1 << 20, "16777216 bytes of text"}};
    for (size_t i = 0; i < LENGTH(cases); i++) {
        buffer file = {0};
        put_text(&file, "<EffekseerProject><Root>", 1);
        put_text(&file, cases[i].item, cases[i].count);
        assert_file_refused(file, MOTE_ERROR_LIMIT, cases[i].cause);
    }
}

/* The tables, with one value of `value_size` bytes, and a top element that has `count` children to come. */
static buffer start_edit_chunk(size_t value_size, size_t count)
{
    buffer edit = {0};
    put_bytes(&edit, "\2\0\x10\0EffekseerProject\0\0\1\0a\1\0\1\0", 29, 1);
    put_unsigned(&edit, value_size, 2);
    put_text(&edit, "v", value_size);
    put_bytes(&edit, "\0\0\1\0\0\0\0\0\0\0\1\0\0\0", 14, 1);
    put_unsigned(&edit, count, 2);
    return edit;
}

TEST(a_chunk_that_grows_too_far_is_refused)
{
    static const char with_value[] = "\1\0\1\0\0\0\0\0\0\0\0\0", with_children[] = "\1\0\0\0\0\0\1\0\0\0\1\0";
    assert_file_refused(container_of((buffer){calloc(1, (16 << 20) + 1), (16 << 20) + 1}), MOTE_ERROR_LIMIT,
                        "16777216 inflated bytes of the EDIT chunk");

    buffer edit = start_edit_chunk(65535, 600);
    put_bytes(&edit, with_value, 12, 600);
    assert_file_refused(container_of(edit), MOTE_ERROR_LIMIT, "bytes of names and values");

    edit = start_edit_chunk(1, 1);
    put_bytes(&edit, with_children, 12, 10000);
    assert_file_refused(container_of(edit), MOTE_ERROR_LIMIT, "nested more than 96 deep");

    edit = start_edit_chunk(1, 64);
    for (int i = 0; i < 64; i++) {
        put_bytes(&edit, with_children, 10, 1);
        put_unsigned(&edit, 4096, 2);
        put_bytes(&edit, with_value, 12, 4096);
    }
    assert_file_refused(container_of(edit), MOTE_ERROR_LIMIT, "262144 lines or elements");

    edit = start_edit_chunk(1, 1);
    put_unsigned(&edit, 2, 2);
    assert_file_refused(container_of(edit), MOTE_ERROR_SYNTAX, "not in its table");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_container_and_the_xml_give_the_same_effect),
        cmocka_unit_test(a_file_that_is_cut_anywhere_is_refused),
        cmocka_unit_test(another_kind_of_file_is_named),
        cmocka_unit_test(xml_past_a_limit_is_refused),
        cmocka_unit_test(a_chunk_that_grows_too_far_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, close_import);
}
