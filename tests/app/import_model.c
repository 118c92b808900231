/* `mote import` on glTF and OBJ models, and the other commands on the effect that it writes. */
#include "app/shell.h"

#include <mote/io.h>
#include <stdio.h>

/* One triangle, with a corner at the origin and at 1 m along X and Y. Its UVs are its X and Y. */
static void write_gltf(const char *nodes, const char *material, const char *more)
{
    static const float buffer[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1};
    FILE *file = fopen("m.bin", "wb");
    require(file && fwrite(buffer, sizeof buffer, 1, file) == 1 && fclose(file) == 0);
    char text[2048];
    snprintf(
        text, sizeof text,
        "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0]}], 'nodes': [%s], 'materials': [{%s}],"
        " 'meshes': [{'primitives': [{'material': 0, 'attributes': {'POSITION': 0, 'TEXCOORD_0': 1}}]}],"
        " 'textures': [{'source': 0}], 'images': [{'uri': 'skin.png'}],"
        " 'buffers': [{'uri': 'm.bin', 'byteLength': 60}], 'bufferViews': [{'buffer': 0, 'byteLength': 60}],"
        " 'accessors': [{'bufferView': 0, 'componentType': 5126, 'type': 'VEC3', 'count': 3},"
        " {'bufferView': 0, 'byteOffset': 36, 'componentType': 5126, 'type': 'VEC2', 'count': 3}]%s}",
        nodes, material, more);
    write_json("m.gltf", text);
    RUN_OK("cp \"$SOURCE\"/tests/io/images/alpha.png skin.png");
}

#define TEXTURED "'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}"

/* It lasts until the next call. */
static const mote_effect *load_output(void)
{
    static mote_effect *last;
    mote_effect_release(last);
    mote_error error;
    last = mote_effect_load("out.json", &error);
    if (!last) fail_msg("%s", error.message);
    return last;
}

static mote_mesh_data mesh_of(const mote_effect *effect, size_t emitter)
{
    return mote_mesh_get_data(mote_effect_emitter_look(effect, emitter)->mesh.model);
}

TEST(the_nodes_transforms_the_scale_and_the_colour_go_into_the_mesh)
{
    /* A quarter turn about Y takes +X to -Z, and +Z to +X. */
    write_gltf("{'translation': [1, 2, 3], 'rotation': [0, 0.70710678, 0, 0.70710678], 'children': [1]},"
               "{'mesh': 0, 'scale': [4, 6, 1]}",
               "'pbrMetallicRoughness': {'baseColorFactor': [1, 0.2158605, 0, 0.1]}", "");
    assert_string_equal(RUN_OK("mote import m.gltf -o out.json --scale 0.5").err, "");
    const mote_effect *effect = load_output();
    const mote_mesh_data mesh = mesh_of(effect, 0);
    assert_int_equal(mesh.index_count, 3);
    const mote_vec3 positions[] = {{0.5f, 1, 1.5f}, {0.5f, 1, -0.5f}, {0.5f, 4, 1.5f}};
    for (size_t i = 0; i < 3; i++) {
        const mote_mesh_vertex *vertex = &mesh.vertices[mesh.indices[i]];
        assert_near(vertex->position.x, positions[i].x, 1e-5);
        assert_near(vertex->position.y, positions[i].y, 1e-5);
        assert_near(vertex->position.z, positions[i].z, 1e-5);
        assert_near(vertex->normal.x, 1, 1e-5);
        assert_near(vertex->uv.x, i == 1, 1e-6);
        assert_near(vertex->uv.y, i == 2, 1e-6);
        /* The factor is linear, and an opaque material ignores its alpha. */
        assert_memory_equal(vertex->color, ((uint8_t[]){255, 128, 0, 255}), 4);
    }
    assert_int_equal(mote_effect_emitter_look(effect, 0)->mesh.sides, MOTE_SIDES_FRONT);
    assert_contains(RUN_OK("mote dump out.json --time 100 --fps 1").out, ",mesh,0,0,0,1,1,1,1,");
}

TEST(the_alpha_mode_decides_the_blend_and_the_textures_alpha)
{
    static const struct {
        const char *material;
        mote_blend blend;
        int threshold; /* the least alpha that is drawn, or -1 if alpha blends */
    } cases[] = {{TEXTURED, MOTE_BLEND_CUTOUT, 0},
                 {TEXTURED ", 'alphaMode': 'MASK', 'alphaCutoff': 0.25", MOTE_BLEND_CUTOUT, 64},
                 {TEXTURED ", 'alphaMode': 'MASK', 'alphaCutoff': 0.9", MOTE_BLEND_CUTOUT, 230},
                 {TEXTURED ", 'alphaMode': 'BLEND'", MOTE_BLEND_ALPHA, -1}};
    mote_texture *source = mote_texture_load(SOURCE_DIR "/tests/io/images/alpha.png", NULL);
    const mote_image before = mote_texture_level(source, 0);
    for (size_t i = 0; i < LENGTH(cases); i++) {
        write_gltf("{'mesh': 0}", cases[i].material, "");
        RUN_OK("mote import m.gltf -o out.json");
        assert_int_equal(mote_effect_emitter_look(load_output(), 0)->blend, cases[i].blend);
        const mote_image after = read_png("out_texture.png");
        assert_true(after.width == before.width && after.height == before.height);
        const size_t size = 4 * (size_t)before.width * (size_t)before.height;
        if (cases[i].threshold < 0) assert_memory_equal(after.rgba, before.rgba, size);
        for (size_t at = 3; at < size && cases[i].threshold >= 0; at += 4)
            assert_int_equal(after.rgba[at] >= 128, before.rgba[at] >= cases[i].threshold);
    }
    mote_texture_release(source);
}

TEST(what_is_lost_is_named)
{
    write_gltf(
        "{'mesh': 0}",
        "'normalTexture': {'index': 0}, 'emissiveFactor': [1, 0, 0], 'extensions': {'KHR_materials_sheen': {}}",
        ", 'animations': [{}], 'extensions': {'KHR_lights_punctual': {}}");
    const char *warnings = RUN_OK("mote import m.gltf -o out.json").err;
    static const char *const lost[] = {"m.gltf: warning: its animations", "its normal,", "its emission",
                                       "its materials' extensions", "its lights"};
    for (size_t i = 0; i < LENGTH(lost); i++) assert_contains(warnings, lost[i]);
    warnings = RUN_OK("mote import \"$SOURCE\"/tests/io/meshes/wedge.obj -o out.json").err;
    assert_contains(warnings, "wedge.mtl is missing");
    assert_contains(warnings, "its points, lines and curves are left out");
}

static void write_two_textures(void)
{
    RUN_OK("mkdir -p art && cd \"$SOURCE\"/tests/io/images && cp opaque.png grey.png \"$SCRATCH\"/art");
    write_json("art/m.mtl", "newmtl a\nmap_Kd -bm 1 opaque.png\nnewmtl red\nKd 1 0 0\nnewmtl blue\nKd 0 0 1\n"
                            "newmtl b\nmap_Kd art\\grey.png\nnewmtl again\nmap_Kd opaque.png\n");
    write_json("m.obj",
               "mtllib art/m.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nusemtl a\nf 1 2 3\nusemtl red\nf 1 3 4\n"
               "usemtl b\nf 1 4 2\nusemtl blue\nf 2 4 3\nusemtl again\nf 3 2 1\n");
}

TEST(each_texture_makes_a_part_that_follows_the_first)
{
    write_two_textures();
    assert_string_equal(
        RUN_OK("rm -f out* && mote import m.obj -o out.json && LC_ALL=C ls out*").out,
        "out.json\nout_mesh.obj\nout_mesh2.obj\nout_mesh3.obj\nout_texture.png\nout_texture3.png\n");
    const mote_effect *effect = load_output();
    for (size_t i = 0; i < 3; i++) assert_int_equal(mesh_of(effect, i).index_count, i < 2 ? 6 : 3);
    const mote_mesh_data plain = mesh_of(effect, 1);
    assert_memory_equal(plain.vertices[plain.indices[0]].color, ((uint8_t[]){255, 0, 0, 255}), 4);
    assert_memory_equal(plain.vertices[plain.indices[3]].color, ((uint8_t[]){0, 0, 255, 255}), 4);

    /* After 1 s it has fallen 1 m. */
    RUN_OK("sed -i.old 's/\"size\": 1/\"size\": 3, \"acceleration\": [0, -2, 0], \"lifetime\": 2/' out.json");
    assert_string_equal(RUN_OK("mote dump out.json | tail -n +2 | cut -d, -f1,6,21").out,
                        "model,-1,3\npart2,-1,3\npart3,-1,3\n");
    assert_string_equal(RUN_OK("mote dump out.json --time 3 | tail -n +2").out, "");
}

static void assert_framed(const char *scale)
{
    RUN_OK("mote import far.obj -o far.json --scale %s && mote render far.json -o far.png --size 64x64", scale);
    const mote_image image = read_png("far.png");
    const uint32_t background = pixel_at(image, 0, 0);
    assert_in_range(count_pixels(image, background), 64 * 64 / 2, 64 * 64 * 4 / 5);
    for (int i = 0; i < 64; i++)
        for (int edge = 0; edge < 64; edge += 63)
            assert_true(pixel_at(image, i, edge) == background && pixel_at(image, edge, i) == background);
}

TEST(the_preview_frames_the_model)
{
    write_json("far.obj", "v 100 50 0\nv 104 50 0\nv 104 54 0\nv 100 54 0\nf 1 2 3 4\n");
    assert_framed("0.002");
    assert_framed("1");
    assert_framed("1000");
}

static void assert_fails(const char *command, const char *message)
{
    assert_contains(expect_status(run("%s", command), 1).err, message);
}

TEST(no_mesh_is_overwritten_but_an_earlier_imports)
{
    write_json("rock_mesh.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    RUN_OK("cp rock_mesh.obj kept.obj");
    assert_fails("mote import rock_mesh.obj -o rock.json --force", "is one of the inputs");
    assert_fails("mote import kept.obj -o rock.json", "rock_mesh.obj already exists");
    RUN_OK("cmp rock_mesh.obj kept.obj && test ! -e rock.json");

    RUN_OK("mote import kept.obj -o b.json && mote import kept.obj -o b.json --scale 2 && grep -q 'v 2 0 0' "
           "b_mesh.obj");
    assert_fails("ln -s b_mesh.obj x.png && mote render b.json --size 8x8 -o x.png", "is one of the inputs");
    assert_fails("ln -s b_mesh.obj x.c && mote embed b.json -o x.c", "is one of the inputs");
}

TEST(a_model_that_cannot_be_imported_is_refused_with_the_cause)
{
    write_json("bad.obj", "v 0 0 0\nf 1 2 3\n");
    assert_fails("mote import bad.obj -o none.json", "bad.obj:2: a face uses vertex 2, and the file has 1");
    assert_fails("(echo v 0 0 0; yes f 1 1 1 | head -n 70000) >big.obj; mote import big.obj -o none.json",
                 "big.obj: the mesh has 70000 triangles, and the limit is 65535");
    assert_fails(
        "seq 90000 | sed 's/.*/v & 0 0/' >big.obj; seq 90000 | paste -d' ' - - - | sed 's/^/f /' >>big.obj;"
        "mote import big.obj -o none.json",
        "big.obj: the mesh passes the limit of 65535 vertices");
    assert_fails("mote check bad.obj", "expected an effect, not a model; make one with mote import");
    expect_status(run("mote import bad.obj -o none.json --name a"), 2);
    assert_string_equal(RUN_OK("find . -name 'none*'").out, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_nodes_transforms_the_scale_and_the_colour_go_into_the_mesh),
        cmocka_unit_test(the_alpha_mode_decides_the_blend_and_the_textures_alpha),
        cmocka_unit_test(what_is_lost_is_named),
        cmocka_unit_test(each_texture_makes_a_part_that_follows_the_first),
        cmocka_unit_test(the_preview_frames_the_model),
        cmocka_unit_test(no_mesh_is_overwritten_but_an_earlier_imports),
        cmocka_unit_test(a_model_that_cannot_be_imported_is_refused_with_the_cause),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
