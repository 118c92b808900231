/* Images near the limit on pixels: past it, an import is refused from their headers. */
#include "import/fixture.h"

/* Every path that ends in ".tga" is this red image, and the rest are `text`. */
typedef struct folder {
    const char *text;
    uint8_t *image;
    size_t image_size;
} folder;

/* Run-length encoded, so that the file is small. `side` is a multiple of 128. */
static folder folder_with(const char *text, size_t side)
{
    const uint8_t header[18] = {
        0, 0, 10, [12] = (uint8_t)side, (uint8_t)(side >> 8), (uint8_t)side, (uint8_t)(side >> 8), 24};
    const uint8_t run[4] = {0xff, 0, 0, 255};
    const size_t size = sizeof header + side * side / 128 * sizeof run;
    uint8_t *image = malloc(size);
    require(image);
    memcpy(image, header, sizeof header);
    for (size_t at = sizeof header; at < size; at += sizeof run) memcpy(image + at, run, sizeof run);
    return (folder){text, image, size};
}

static const void *open_in_folder(const char *path, size_t *size, void *context)
{
    const folder *files = context;
    const bool is_image = strstr(path, ".tga") != NULL;
    *size = is_image ? files->image_size : strlen(files->text);
    return is_image ? (const void *)files->image : files->text;
}

static mote_import_def def_for(const char *path, folder *files)
{
    mote_import_def def = mote_default_import_def();
    def.path = path;
    def.files = (mote_files){open_in_folder, NULL, files};
    return def;
}

static void *allocate_within_24_mib(size_t size, void *context)
{
    return ((ledger *)context)->bytes + size < 24 << 20 ? ledger_allocate(size, context) : NULL;
}

#define NODE(common) "<Node><RendererCommonValues>" common "</RendererCommonValues></Node>"
#define TEXTURE(name) "<ColorTexture>" name ".tga</ColorTexture>"
#define PROJECT(nodes)                         \
    "<EffekseerProject><Root><Children>" nodes \
    "</Children></Root><ToolVersion>1.80</ToolVersion><Version>3</Version></EffekseerProject>"
#define CORNER "<UV>1</UV><UVFixed><Size><X>8</X><Y>4</Y></Size></UVFixed>"
#define OGRE(unit, affector)                                              \
    "material M { technique { pass { texture_unit {\n" unit "\n} } } }\n" \
    "particle_system A {\nmaterial M\nemitter Point {}\n" affector "\n}\n"

TEST(too_many_pixels_are_refused_before_they_are_decoded)
{
    static const struct {
        const char *path, *text;
        size_t side;
        const char *cause;
    } cases[] = {
        {"a.efkproj", PROJECT(NODE(TEXTURE("a")) NODE(TEXTURE("b"))), 8192, "67108864 pixels"},
        {"a.efkproj",
         PROJECT(NODE(TEXTURE("a") CORNER) NODE(TEXTURE("b") "<AlphaBlend>0</AlphaBlend>") NODE(TEXTURE("c"))),
         5120, "67108864 pixels"},
        {"a.particle", OGRE("texture a.tga", "affector ColourImage {\nimage b.tga\n}"), 4096,
         "16777216 pixels"},
        /* The four frames reach the limit, and their sprite sheet passes it. */
        {"a.particle", OGRE("anim_texture a.tga 4 1", ""), 2048, "16777216 pixels"}};
    for (size_t i = 0; i < LENGTH(cases); i++) {
        folder files = folder_with(cases[i].text, cases[i].side);
        ledger book = {0};
        mote_import_def def = def_for(cases[i].path, &files);
        def.allocator = (mote_allocator){allocate_within_24_mib, ledger_free, &book};
        mote_error error;
        assert_null(mote_import(&def, &error));
        assert_contains(error.message, cases[i].cause);
        assert_int_equal(book.bytes, 0);
        free(files.image);
    }
}

TEST(a_large_image_within_the_limit_is_decoded)
{
    folder files = folder_with(PROJECT(NODE(TEXTURE("a") CORNER)), 2176);
    const mote_import_def def = def_for("a.efkproj", &files);
    mote_import_result *result = mote_import(&def, NULL);
    require(result && result->file_count == 1);
    assert_int_equal(result->warning_count, 0);
    assert_int_equal(texel_of(&(imported){.result = result}, 7, 3), 0xff0000ff);
    mote_import_result_destroy(result);
    free(files.image);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(too_many_pixels_are_refused_before_they_are_decoded),
        cmocka_unit_test(a_large_image_within_the_limit_is_decoded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
