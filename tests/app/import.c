/* mote import, and the other commands on other engines' files. */
#include "app/shell.h"

#define FILES "\"$SOURCE\"/tests/import/"

TEST(an_imported_file_plays_as_the_original_does)
{
    const char *const samples[] = {"ogre/rockets.particle", "cocos/sparks.plist", "starling/whirl.pex",
                                   "gdx/new.p"};
    for (size_t each = 0; each < LENGTH(samples); each++) {
        RUN_OK("rm -rf out && mkdir out && mote import " FILES
               "%s -o out/a.json --scale 0.5 && mote check out/a.json " FILES "%s",
               samples[each], samples[each]);
        assert_string_equal(RUN_OK("ls -A out").out, "a.json\na_texture.png\n");
        RUN_OK("mote dump out/a.json >a.csv && mote dump " FILES
               "%s --scale=0.5 | cmp - a.csv && test $(wc -l <a.csv) -gt 9",
               samples[each]);
    }
    RUN_OK("mote render " FILES "cocos/whirl.plist --size 64x48 -o whirl.png");
    assert_in_range(count_pixels(read_png("whirl.png"), 0), 500, 64 * 48 - 50);
}

TEST(an_effekseer_project_brings_its_textures_and_meshes)
{
    RUN_OK("mkdir efk && mote import " FILES
           "effekseer/comet.efkefc -o efk/a.json && mote check efk/a.json " FILES "effekseer/old.efkproj");
    assert_string_equal(RUN_OK("LC_ALL=C ls -A efk").out, "a.json\na_mesh.obj\na_mesh2.obj\na_texture.png\n");
    RUN_OK("cmp efk/a_texture.png " FILES
           "effekseer/Texture/spot.png && mote dump efk/a.json --time 0.2 >a.csv && "
           "mote dump " FILES "effekseer/comet.efkproj --time 0.2 | cmp - a.csv && grep -q ,mesh, a.csv");
    RUN_OK("mote render " FILES "effekseer/comet.efkefc --size 64x48 -o comet.png");
    assert_in_range(count_pixels(read_png("comet.png"), 0), 100, 64 * 48 - 100);
}

TEST(a_name_picks_a_system)
{
    assert_contains(RUN_OK("mote check " FILES "ogre/peer.particle").err,
                    "warning: this is Fountain; --name picks");
    assert_contains(RUN_OK("mote import " FILES "ogre/peer.particle --name Halo -o a.json && cat a.json").out,
                    "\"ring\"");
    assert_contains(expect_status(run("mote check a.json --scale 2"), 1).err, "only for another tool");
    expect_status(run("mote import " FILES "gdx/new.p -o a.json --scale 0"), 2);
}

TEST(materials_and_textures_are_found_in_folders_of_any_name_and_case)
{
    RUN_OK("mkdir -p '雪 é/particle' '雪 é/Materials/scripts' '雪 é/Materials/textures' && cd '雪 é' && "
           "cp " FILES "ogre/dot.png 'Materials/textures/火 É.PNG' && "
           "printf 'A {\\nmaterial M\\nemitter Point {}\\n}' >particle/A.PARTICLE && "
           "printf 'material M : N {}' >Materials/scripts/m.material && "
           "printf 'material N { technique { pass {\\nlighting off\\nscene_blend alpha_blend\\n"
           "texture_unit { texture \"art\\\\火 É.png\" } } } }' >Materials/N.MATERIAL");
    assert_string_equal(RUN_OK("cd '雪 é' && mote import particle/A.PARTICLE -o '出 é.JSON'").err, "");
    RUN_OK("cd '雪 é' && cmp '出 é_texture.png' " FILES
           "ogre/dot.png && mote check '出 é.JSON' particle/A.PARTICLE");
}

TEST(nothing_is_written_over_an_input_or_outside_the_folder)
{
    RUN_OK("mkdir -p in/deep && cp " FILES "cocos/dot.png in/b_texture.png && "
           "sed s/dot.png/b_texture.png/ " FILES "cocos/whirl.plist >in/b.plist && cp in/b.plist in/c.json && "
           "sed 's|sparks.png|../../escaped.png|' " FILES "cocos/sparks.plist >in/deep/d.plist");
    assert_contains(expect_status(run("mote import in/b.plist -o in/b.json"), 1).err,
                    "b_texture.png is one of the inputs");
    assert_contains(expect_status(run("mote import in/c.json -o in/deep/../c.json"), 1).err,
                    "is one of the inputs");
    RUN_OK(
        "mote import in/deep/d.plist -o in/deep/d.json && cmp in/b.plist in/c.json && ! test -e escaped.png");
    assert_string_equal(
        RUN_OK("find in -type f | LC_ALL=C sort | xargs").out,
        "in/b.plist in/b_texture.png in/c.json in/deep/d.json in/deep/d.plist in/deep/d_texture.png\n");
}

TEST(a_failure_leaves_what_was_there)
{
    RUN_OK("mkdir -p kept/a_texture.png && echo old >kept/a.json && head -c 300 " FILES
           "cocos/sparks.plist >cut.plist");
    expect_status(run("mote import cut.plist -o kept/a.json"), 1);
    assert_contains(expect_status(run("mote import " FILES "cocos/sparks.plist -o kept/a.json"), 1).err,
                    "cannot write");
    assert_string_equal(RUN_OK("cat kept/a.json && ls -A kept").out, "old\na.json\na_texture.png\n");
}

TEST(importing_again_replaces_only_what_has_not_been_edited)
{
#define AGAIN "mote import " FILES "effekseer/comet.efkefc -o again/c.json"
    static const char *const edits[] = {"sed -i 's/\"size\"/\"width\"/; s/\"lifetime\": /&1/' c.json",
                                        "echo >>c_texture.png", "echo v 0 0 0 >>c_mesh.obj",
                                        "sed -i 's/ Checksum [0-9a-f]*\\.//' c.json",
                                        "echo '{\"mote\": 1}' >c.json"};
    RUN_OK("mkdir again && " AGAIN " --scale 2 && " AGAIN " && cp -r again fresh");
    for (size_t i = 0; i < LENGTH(edits); i++) {
        RUN_OK("cd again && %s && rm -rf ../edited && cp -r . ../edited", edits[i]);
        assert_contains(expect_status(run(AGAIN), 1).err, "add --force");
        RUN_OK("diff -r again edited && " AGAIN " --force && diff -r again fresh");
    }
    write_json("empty.efkproj", "<EffekseerProject><Root/><ToolVersion>1.70</ToolVersion></EffekseerProject>");
    RUN_OK("mote import empty.efkproj -o empty.json && mote import empty.efkproj -o empty.json");
    /* As a checkout on Windows has them, and with a byte-order mark. */
    RUN_OK("sed -i 's/$/\\r/' again/c.json again/c_mesh.obj && sed -i '1s/^/\\xef\\xbb\\xbf/' again/c.json");
    RUN_OK("! cmp -s again/c.json fresh/c.json && " AGAIN " && diff -r again fresh");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_imported_file_plays_as_the_original_does),
        cmocka_unit_test(an_effekseer_project_brings_its_textures_and_meshes),
        cmocka_unit_test(a_name_picks_a_system),
        cmocka_unit_test(materials_and_textures_are_found_in_folders_of_any_name_and_case),
        cmocka_unit_test(nothing_is_written_over_an_input_or_outside_the_folder),
        cmocka_unit_test(a_failure_leaves_what_was_there),
        cmocka_unit_test(importing_again_replaces_only_what_has_not_been_edited),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
