/* Imported scripts against Ogre itself. */
#define _POSIX_C_SOURCE 200809L
#include "import/played.h"

#include <stdio.h>

enum { SECONDS = 3 };

static census read_census(FILE *from)
{
    census found = {0};
    size_t count;
    require(fscanf(from, "%zu", &count) == 1);
    while (count-- > 0) {
        double measures[MEASURES];
        for (int each = 0; each < MEASURES; each++) require(fscanf(from, "%lf", &measures[each]) == 1);
        census_add(&found, measures);
    }
    census_finish(&found);
    return found;
}

TEST(count_centre_spread_size_and_colour_are_within_five_percent_of_ogres)
{
    char names[] = "Fountain SlantedRain Pulses Pipes Halo Bounces Nova";
    FILE *ogre = popen(
        text_from("xvfb-run -a '" OGRE_PEER "' '" FILES "ogre/peer.particle' %d %s", SECONDS, names), "r");
    require(ogre);
    for (const char *name = strtok(names, " "); name; name = strtok(NULL, " ")) {
        played *effect = try_import("ogre/peer.particle", NULL, name, 1);
        assert_string_equal(effect->error.message, "");
        for (int half = 1; half <= 2 * SECONDS; half++) {
            const census expected = read_census(ogre);
            assert_true(expected.count > 2000);
            assert_agree(census_at(effect, half / 2.0), expected, name, half / 2.0);
        }
    }
    assert_int_equal(pclose(ogre), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(count_centre_spread_size_and_colour_are_within_five_percent_of_ogres),
    };
    return cmocka_run_group_tests(tests, NULL, close_import);
}
