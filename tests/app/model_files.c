/* `mote bake` reads glTF and OBJ as their specifications say. The model is one square of 2 m, and its texture
 * is red and green over blue and yellow. */
#include "app/shell.h"

#include <jansson.h>
#include <stdio.h>
#include <webp/encode.h>

enum { SIDE = 64 };

static const struct {
    float positions[12], uvs[8], translations[6];
    uint16_t indices[6], strip[4], short_uvs[8];
    int16_t short_positions[16];
    uint16_t moved_vertices[2];
    float movements[6];
    uint8_t weights[16], colors[16];
} BUFFER = {{-1, 0, 0, 1, 0, 0, 1, 2, 0, -1, 2, 0},
            {0, 1, 1, 1, 1, 0, 0, 0},
            {-3, 0, 0, 3, 0, 0},
            {0, 1, 2, 0, 2, 3},
            {0, 1, 3, 2},
            {0, 65535, 65535, 65535, 65535, 0, 0, 0},
            {-1000, 0, 0, 0, 1000, 0, 0, 0, 1000, 2000, 0, 0, -1000, 2000, 0, 0},
            {1, 2},
            {4, 0, 0, 4, 0, 0},
            {255, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0},
            {0, 255, 255, 0, 0, 255, 255, 0, 0, 255, 255, 0, 0, 255, 255, 0}};

#define MESH(attributes, more) \
    "'meshes': [{'primitives': [{'material': 0, 'attributes': {" attributes "}" more "}]}]"
#define TEXTURED "'POSITION': 0, 'TEXCOORD_0': 1"
#define INDEXED ", 'indices': 3"
#define MATERIAL(texture, more) \
    "'materials': [{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0" texture "}}" more "}]"
#define TRANSFORM(keys) MATERIAL(", 'extensions': {'KHR_texture_transform': {" keys "}}", "")
#define REQUIRES(name) "'extensionsUsed': ['" name "'], 'extensionsRequired': ['" name "'], "

/* The accessors follow BUFFER. Number 7 is a sparse morph target, and 8 is joint 0 for every vertex. */
static const char SQUARE[] =
    "{'asset': {'version': '2.0'}, 'scene': 0, 'scenes': [{'nodes': [0]}], 'nodes': [{'mesh': 0}],"
    " 'textures': [{'source': 0}], 'images': [{'uri': 'four%20colours.tga'}],"
    " 'buffers': [{'uri': 'square.bin', 'byteLength': 232}],"
    " 'bufferViews': [{'buffer': 0, 'byteLength': 232},"
    " {'buffer': 0, 'byteOffset': 140, 'byteLength': 32, 'byteStride': 8}], 'accessors': ["
    "{'bufferView': 0, 'componentType': 5126, 'type': 'VEC3', 'count': 4},"
    "{'bufferView': 0, 'byteOffset': 48, 'componentType': 5126, 'type': 'VEC2', 'count': 4},"
    "{'bufferView': 0, 'byteOffset': 80, 'componentType': 5126, 'type': 'VEC3', 'count': 2},"
    "{'bufferView': 0, 'byteOffset': 104, 'componentType': 5123, 'type': 'SCALAR', 'count': 6},"
    "{'bufferView': 0, 'byteOffset': 116, 'componentType': 5123, 'type': 'SCALAR', 'count': 4},"
    "{'bufferView': 0, 'byteOffset': 124, 'componentType': 5123, 'type': 'VEC2', 'count': 4, 'normalized': "
    "true},"
    "{'bufferView': 1, 'componentType': 5122, 'type': 'VEC3', 'count': 4},"
    "{'componentType': 5126, 'type': 'VEC3', 'count': 4, 'sparse': {'count': 2,"
    " 'indices': {'bufferView': 0, 'byteOffset': 172, 'componentType': 5123},"
    " 'values': {'bufferView': 0, 'byteOffset': 176}}},"
    "{'componentType': 5121, 'type': 'VEC4', 'count': 4},"
    "{'bufferView': 0, 'byteOffset': 200, 'componentType': 5121, 'type': 'VEC4', 'count': 4, 'normalized': "
    "true},"
    "{'bufferView': 0, 'byteOffset': 216, 'componentType': 5121, 'type': 'VEC4', 'count': 4, 'normalized': "
    "true}]," MESH(TEXTURED, INDEXED) "," MATERIAL("", "") "}";

/* The square as Draco's own draco_transcoder compresses it. */
static const char DRACO[] = REQUIRES(
    "KHR_draco_mesh_compression") "'buffers': [{'byteLength': 132, 'uri': "
                                  "'data:application/octet-stream;base64,"
                                  "RFJBQ08CAgEBAAAABAIBAgAAAR//ARH/AREC/"
                                  "wAAAAAAAQAJAwAAAgEDCQIAAQIBAQEAAwMBMAEQAwAogpgAAAAA"
                                  "AP8HAAAAAIC/"
                                  "AAAAAAAAAAAAAABACwUBAQADAwEwARADACSCJgACAAAAAQEgAAAAAP8DAAAAAAAAAAAAAAAAgD8K"
                                  "'}],"
                                  " 'bufferViews': [{'buffer': 0, 'byteLength': 132}], 'accessors': "
                                  "[{'componentType': 5126, 'type': 'VEC3', 'count': 4},"
                                  " {'componentType': 5126, 'type': 'VEC2', 'count': 4}, {'componentType': "
                                  "5121, 'type': 'SCALAR', 'count': 6}]," MESH(
                                      TEXTURED, ", 'indices': 2, 'extensions': {'KHR_draco_mesh_compression': "
                                                "{'bufferView': 0, 'attributes': {" TEXTURED "}}}");

static void write_bytes(const char *path, const char *mode, const void *bytes, size_t size)
{
    FILE *file = fopen(path, mode);
    require(file && fwrite(bytes, size, 1, file) == 1 && fclose(file) == 0);
}

static void write_tga(const char *path, const uint8_t *bgra)
{
    write_bytes(path, "wb", (const uint8_t[18]){0, 0, 2, [12] = SIDE, [14] = SIDE, [16] = 32, 0x28}, 18);
    write_bytes(path, "ab", bgra, 4 * SIDE * SIDE);
}

static int write_assets(void **state)
{
    static const uint8_t quarters[4][4] = {
        {0, 0, 255, 255}, {0, 255, 0, 255}, {255, 0, 0, 255}, {0, 255, 255, 255}};
    static uint8_t bgra[SIDE * SIDE][4];
    if (enter_scratch_folder(state)) return 1;
    write_bytes("square.bin", "wb", &BUFFER, sizeof BUFFER);
    for (int i = 0; i < SIDE * SIDE; i++)
        memcpy(bgra[i], quarters[2 * (2 * i / SIDE / SIDE) + 2 * (i % SIDE) / SIDE], 4);
    write_tga("four colours.tga", bgra[0]);
    uint8_t *webp = NULL;
    const size_t size = WebPEncodeLosslessBGRA(bgra[0], SIDE, SIDE, 4 * SIDE, &webp);
    write_bytes("colours.webp", "wb", webp, size);
    WebPFree(webp);
    for (int i = 0; i < SIDE * SIDE / 2; i++) bgra[i][3] = 0;
    write_tga("clear_top.tga", bgra[0]);
    return 0;
}

/* Writes m.gltf: SQUARE, with some of its top-level keys replaced. */
static void write_gltf(const char *replacements)
{
    char text[2048];
    snprintf(text, sizeof text, "{%s}", replacements);
    write_json("m.gltf", SQUARE);
    write_json("changes.json", text);
    json_t *file = json_load_file("m.gltf", 0, NULL);
    require(json_object_update_new(file, json_load_file("changes.json", 0, NULL)) == 0);
    require(json_dump_file(file, "m.gltf", 0) == 0);
    json_decref(file);
}

#define BAKE "mote bake --cross --size 128x64 --occlusion 0 -o out.json "

/* A letter for the colour of each quarter of the front view, and "-" where it is clear. */
static void assert_quarters(const char *model, const char *expected, const char *what)
{
    RUN_OK(BAKE "%s", model);
    const mote_image sheet = read_png("out.png");
    char seen[5] = "";
    for (int i = 0; i < 4; i++) {
        const uint8_t *pixel = sheet.rgba + 4 * ((12 + 40 * (i / 2)) * sheet.width + 12 + 40 * (i % 2));
        seen[i] = "-rgybmcw"[(pixel[0] > 127) + 2 * (pixel[1] > 127) + 4 * (pixel[2] > 127)];
    }
    if (strcmp(seen, expected) != 0) fail_msg("%s, where %s was expected, with: %s", seen, expected, what);
}

TEST(a_gltf_has_the_colours_that_the_specification_gives)
{
    static const char *const cases[][2] = {
        {"", "rgby"},
        {TRANSFORM("'scale': [0.5, 0.5]"), "rrrr"},
        {TRANSFORM("'scale': [0.5, 0.5], 'offset': [0.5, 0]"), "gggg"},
        {TRANSFORM("'scale': [0.5, 0.5], 'offset': [0, 0.5]"), "bbbb"},
        /* A quarter turn takes (u, v) to (v, -u). */
        {TRANSFORM("'rotation': 1.5707963"), "bryg"},
        {TRANSFORM(
             "'offset': [1, 0]") ", 'samplers': [{'wrapS': 33648}], 'textures': [{'source': 0, 'sampler': 0}]",
         "gryb"},
        {TRANSFORM("'texCoord': 1") "," MESH("'POSITION': 0, 'TEXCOORD_1': 1", INDEXED), "rgby"},
        {REQUIRES("EXT_texture_webp") "'images': [{'uri': 'colours.webp'}], 'textures': [{'extensions': "
                                      "{'EXT_texture_webp': {'source': 0}}}]",
         "rgby"},
        {MESH("'POSITION': 0, 'TEXCOORD_0': 5", INDEXED), "rgby"},
        {REQUIRES("KHR_mesh_quantization") "'nodes': [{'mesh': 0, 'scale': [0.001, 0.001, 0.001]}]," MESH(
             "'POSITION': 6, 'TEXCOORD_0': 1", INDEXED),
         "rgby"},
        {MESH(TEXTURED, ", 'indices': 4, 'mode': 5"), "rgby"},
        {MESH(TEXTURED, ", 'mode': 6"), "rgby"},
        {"'nodes': [{'children': [1], 'rotation': [0, 0, 1, 0]}, {'mesh': 0, 'scale': [-1, 1, 1]}]", "byrg"},
        {DRACO, "rgby"},
        /* An OPAQUE material ignores the alpha of its texture and of its vertices. */
        {"'images': [{'uri': 'clear_top.tga'}]", "rgby"},
        {MESH("'POSITION': 0, 'COLOR_0': 10", INDEXED) ", 'materials': [{}]", "cccc"},
        {"'images': [{'uri': 'clear_top.tga'}]," MATERIAL("", ", 'alphaMode': 'MASK'"), "--by"},
        {"'images': [{'uri': 'clear_top.tga'}]," MATERIAL("", ", 'alphaMode': 'MASK', 'alphaCutoff': 0"),
         "rgby"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        write_gltf(cases[i][0]);
        assert_quarters("m.gltf", cases[i][1], cases[i][0]);
    }
}

#define INSTANCED "'extensions': {'EXT_mesh_gpu_instancing': {'attributes': {'TRANSLATION': 2}}}"
#define POSED MESH(TEXTURED ", 'JOINTS_0': 8, 'WEIGHTS_0': 9", INDEXED ", 'targets': [{'POSITION': 7}]")

/* The billboard is centred on the origin, so its width is twice the furthest X. */
TEST(instances_morph_targets_and_skins_place_the_vertices)
{
    static const struct {
        const char *keys;
        double furthest_x;
    } cases[] = {
        {REQUIRES("EXT_mesh_gpu_instancing") "'nodes': [{'mesh': 0, " INSTANCED "}]", 3 + 1},
        {"'nodes': [{'mesh': 0, 'scale': [2, 1, 1], " INSTANCED "}]", 2 * (3 + 1)},
        {POSED ", 'nodes': [{'mesh': 0, 'weights': [0.5]}]", 1 + 0.5 * 4},
        /* A skinned mesh follows its joints, and not its own node. */
        {POSED ", 'skins': [{'joints': [1]}], 'nodes': [{'mesh': 0, 'skin': 0, 'scale': [9, 1, 1]}, {'scale': "
               "[5, 1, 1]}]",
         5},
        {"'nodes': [{'mesh': 0}, {'mesh': 0, 'translation': [6, 0, 0]}]",
         1}, /* the second is not in the scene */
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        write_gltf(cases[i].keys);
        const double width = strtod(RUN_OK(BAKE "m.gltf && sed -n 's/.*\"width\"://p' out.json").out, NULL);
        assert_near(width / (2 * cases[i].furthest_x), 1.03, 0.03); /* with the margin */
    }
}

TEST(a_gltf_that_cannot_be_baked_is_refused_with_the_cause)
{
    static const char *const cases[][2] = {
        {REQUIRES("EXT_meshopt_compression") "'scene': 0", "requires the extension EXT_meshopt_compression"},
        {"'textures': [{'extensions': {'KHR_texture_basisu': {'source': 0}}}]", "KHR_texture_basisu"},
        {"'asset': {'version': '1.0'}", "expected glTF 2.0"},
        {"'buffers': [{'uri': 'gone.bin'}]", "gone.bin"},
        {"'images': [{'uri': 'square.bin'}]", "square.bin"},
        {"'nodes': [{'mesh': 0, 'children': [0]}]", "its own ancestor"},
        {"'nodes': [{'mesh': 0, 'translation': [1, null, 0]}]",
         "nodes[0]: \"translation\" must be a list of 3"},
        {"'nodes': [{'mesh': 0, 'rotation': [0, 90, 0]}]", "\"rotation\" must be a list of 4 numbers"},
        {"'materials': [{'pbrMetallicRoughness': {'baseColorTexture': {'extensions': {'KHR_texture_transform':"
         " {'rotation': '1.5'}}}}}]",
         "materials[0]: \"rotation\" must be a number"},
        {"'nodes': [{'mesh': 3}]", "meshes[3], which does not exist"},
        {"'bufferViews': [{'buffer': 0, 'byteLength': 233}]", "past the end of its buffer"},
        {"'bufferViews': [{'buffer': 0, 'byteLength': 47}]", "past the end of its bufferView"},
        {MESH("'POSITION': 2", INDEXED), "has the index 2, and its primitive has 2 vertices"},
        {"'accessors': [{'componentType': 5126, 'type': 'VEC3', 'count': 3000000}], 'nodes': [{'mesh': 0,"
         " 'extensions': {'EXT_mesh_gpu_instancing': {'attributes': {'SCALE': 0}}}}]," MESH("'POSITION': 0",
                                                                                            ""),
         "3000000000000 triangles is past the limit"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        write_gltf(cases[i][0]);
        assert_contains(expect_status(run(BAKE "m.gltf"), 1).err, cases[i][1]);
    }
}

TEST(no_wrong_number_in_a_gltf_crashes_the_command)
{
    write_gltf(POSED ", 'skins': [{'joints': [0]}], 'nodes': [{'mesh': 0, 'skin': 0, 'weights': [1], " INSTANCED
                     "}]");
    char *text = strdup(RUN_OK(BAKE "m.gltf && cat m.gltf").out);
    require(text);
    for (const char *at = text + 1; *at; at++) {
        const size_t digits = strspn(at, "0123456789");
        if (digits == 0 || !strchr(" [", at[-1])) continue;
        FILE *file = fopen("m.gltf", "w");
        require(file);
        fprintf(file, "%.*s%s%s", (int)(at - text), text, (at - text) % 2 ? "4294967294" : "231", at + digits);
        fclose(file);
        const outcome result = run(BAKE "m.gltf");
        expect_status(result, result.status != 0);
    }
    free(text);
}

TEST(an_obj_has_the_colours_that_its_material_gives)
{
    static const char *const cases[][2] = {{"map_Kd four colours.tga", "rgby"},
                                           {"map_Kd colours.webp", "rgby"},
                                           {"map_Kd -s 0.5 0.5 1 -o 0.5 0 0 colours.webp", "yyyy"},
                                           {"map_Kd clear_top.tga", "--by"},
                                           {"map_Kd colours.webp\nmap_d clear_top.tga", "--by"}};
    write_json("m.obj", "mtllib m.mtl\nv -1 0 0\nv 1 0 0\nv 1 2 0\nv -1 2 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
                        "usemtl a\nf 1/1 2/2 3/3 4/4\n");
    for (size_t i = 0; i < LENGTH(cases); i++) {
        RUN_OK("echo 'newmtl a\n%s' >m.mtl", cases[i][0]);
        assert_quarters("m.obj", cases[i][1], cases[i][0]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_gltf_has_the_colours_that_the_specification_gives),
        cmocka_unit_test(instances_morph_targets_and_skins_place_the_vertices),
        cmocka_unit_test(a_gltf_that_cannot_be_baked_is_refused_with_the_cause),
        cmocka_unit_test(no_wrong_number_in_a_gltf_crashes_the_command),
        cmocka_unit_test(an_obj_has_the_colours_that_its_material_gives),
    };
    return cmocka_run_group_tests(tests, write_assets, leave_scratch_folder);
}
