/* Swarms and timing on the GPU, from the command. */
#include "app/shell.h"

static const char MIXED[] = "{'mote': 1, 'preview': {'eye': [0, 0, 9], 'background': '#000000'}, 'emitters': ["
                            "{'name': 'dust', 'bursts': [{'time': 0, 'count': 20000}], 'size': 0.01,"
                            " 'shape': {'type': 'sphere', 'radius': 3}, 'look': {'blend': 'additive'}},"
                            "{'name': 'fog', 'bursts': [{'time': 30, 'count': 30000}]},"
                            "{'rate': 5, 'lifetime': 1, 'size': 0, 'look': {'sort': false}}]}";

TEST(check_says_which_emitters_the_gpu_computes_and_why_not_the_others)
{
    write_json("a.json", MIXED);
    const char *said = RUN_OK("mote check a.json").err;
    assert_contains(said, "emitter \"dust\": on the GPU, about 20000 particles");
    assert_contains(said, "emitter \"fog\": on the CPU, because its particles are sorted");
    assert_null(strstr(said, "emitter 2"));
    assert_contains(RUN_OK("mote check --gpu a.json").err, "emitter 2: qualifies for the GPU, but its 5");
    assert_contains(RUN_OK("mote check --swarm-from 5 a.json").err, "emitter 2: on the GPU");
    assert_contains(expect_status(run("mote check --swarm-from -1 a.json"), 2).err, "a whole number");
}

TEST(a_swarm_is_framed_drawn_and_counted_as_the_cpus_particles_are)
{
    write_json("a.json",
               "{'mote': 1, 'preview': {'background': '#000000'}, 'emitters': [{'position': [50, 0, 0],"
               " 'bursts': [{'time': 0, 'count': 20000}], 'size': 0.01,"
               " 'shape': {'type': 'sphere', 'radius': 3}, 'look': {'blend': 'additive'}}]}");
    for (int overdraw = 0; overdraw < 2; overdraw++) {
        int dark[2];
        for (int swarms = 0; swarms < 2; swarms++) {
            RUN_OK("mote render a.json -o a.png --size 200x200 %s %s", swarms ? "" : "--swarm-from 0",
                   overdraw ? "--overdraw" : "");
            dark[swarms] = count_pixels(read_png("a.png"), 0);
        }
        assert_true(dark[0] < 200 * 200 - 500);
        assert_near(dark[1], dark[0], 10);
    }
}

static double figure_after(const char *text, const char *word)
{
    const char *found = strstr(text, word);
    require(found);
    return strtod(found + strlen(word), NULL);
}

TEST(bench_times_the_drawing_and_counts_its_pixels)
{
    /* Three points of 40 x 40 pixels, at the centre of the orbit. */
    write_json("a.json",
               "{'mote': 1, 'preview': {'eye': [0, 0, 9]}, 'emitters': [{'bursts': [{'time': 0, 'count': 3}],"
               " 'size': 40, 'look': {'facing': 'point', 'blend': 'additive'}}]}");
    const char *said = RUN_OK("mote bench --gpu a.json --size 100x80 --swarm-from 3").out;
    assert_contains(said, "emitter 0: on the GPU");
    assert_contains(said, "calls 1.0, quads 3, pixels 4800, which is 0.60 screens");
    assert_true(figure_after(said, "\ndrawing ") >= 0);
    assert_int_equal(strstr(said, "software") != NULL, strstr(said, "llvmpipe") != NULL);
    assert_null(strstr(RUN_OK("mote bench a.json").out, "drawing"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(check_says_which_emitters_the_gpu_computes_and_why_not_the_others),
        cmocka_unit_test(a_swarm_is_framed_drawn_and_counted_as_the_cpus_particles_are),
        cmocka_unit_test(bench_times_the_drawing_and_counts_its_pixels),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
