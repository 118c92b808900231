/* Where a scatter puts things, and how they differ. */
#include "core/forest.h"

static forest sow_species(const mote_species *species, size_t count, mote_scatter scatter, const float *shares)
{
    mote_world *world = new_world();
    mote_field field = new_field(world, species, count, 0);
    assert_true(mote_field_scatter(world, field, &scatter, shares));
    forest all = survey(world, field);
    mote_world_destroy(world);
    return all;
}

static forest sow(mote_scatter scatter)
{
    const mote_species species = mote_default_species();
    return sow_species(&species, 1, scatter, NULL);
}

TEST(a_box_is_filled_evenly_and_the_seed_decides_how)
{
    mote_scatter scatter = {.count = 16000, .min = {10, 1, -40}, .max = {50, 2, 0}};
    forest all = sow(scatter);
    assert_int_equal(all.count, 16000);
    int squares[4][4] = {{0}};
    for (size_t i = 0; i < all.count; i++) {
        mote_vec3 place = all.at[i].placement.position;
        require(place.x >= 10 && place.x < 50 && place.y >= 1 && place.y <= 2 && place.z >= -40 && place.z < 0);
        squares[(int)(place.x - 10) / 10][(int)(place.z + 40) / 10]++;
    }
    for (int x = 0; x < 4; x++)
        for (int z = 0; z < 4; z++) assert_near(squares[x][z], 1000, 4 * sqrt(1000));
    float first = all.at[0].placement.position.x;
    assert_true(sow(scatter).at[0].placement.position.x == first);
    scatter.seed = 1;
    assert_true(sow(scatter).at[0].placement.position.x != first);
}

TEST(no_two_are_nearer_than_the_spacing_and_a_full_box_takes_fewer)
{
    mote_scatter scatter = over_square(5000, 20);
    scatter.spacing = 1;
    forest all = sow(scatter);
    /* Discs that are dropped at random jam when they cover 54.7% of the ground. */
    assert_near(all.count * PI / 4 / (40 * 40), 0.52, 0.05);
    for (size_t i = 0; i < all.count; i++)
        for (size_t k = 0; k < i; k++) {
            mote_vec3 a = all.at[i].placement.position, b = all.at[k].placement.position;
            require(length_of(a.x - b.x, 0, a.z - b.z) > 0.99999);
        }
}

TEST(the_density_image_has_its_top_left_at_the_least_corner)
{
    uint8_t rgba[64][64][4];
    for (int y = 0; y < 64; y++)
        for (int x = 0; x < 64; x++)
            memcpy(rgba[y][x], (const uint8_t[]){y >= 32 ? 0 : x < 32 ? 255 : 85, 255, 255, 255}, 4);
    mote_scatter scatter = over_square(8000, 32);
    scatter.density = mote_texture_create(rgba, 64, 64, NULL, NULL);
    forest all = sow(scatter);
    assert_int_equal(all.count, 8000);
    size_t left = 0;
    for (size_t i = 0; i < all.count; i++) {
        assert_true(all.at[i].placement.position.z < 0.5f);
        left += all.at[i].placement.position.x < 0;
    }
    assert_near(left, 6000, 160);
    mote_texture_release(scatter.density);
}

static float hill_by_a_lake(float x, float z, void *context)
{
    return x < 0 ? NAN : *(const float *)context * x * z;
}

TEST(they_stand_on_a_grid_of_heights_and_on_the_games_ground)
{
    float steepness = 0.1f;
    mote_scatter scatter = over_square(500, 10);
    scatter.heights = (const float[]){0, 1, 2, 10, 11, 12};
    scatter.height_count = 6;
    scatter.columns = 3;
    scatter.height_at = hill_by_a_lake;
    scatter.context = &steepness;
    forest all = sow(scatter);
    assert_int_equal(all.count, 500);
    for (size_t i = 0; i < all.count; i++) {
        mote_vec3 place = all.at[i].placement.position;
        assert_true(place.x >= 0);
        assert_near(place.y, (place.x + 10) / 10 + (place.z + 10) / 2 + 0.1 * place.x * place.z, 1e-4);
    }
}

TEST(species_come_by_their_shares_and_vary_within_their_bounds)
{
    mote_species species[3] = {mote_default_species(), mote_default_species(), mote_default_species()};
    species[2].placement.height = 4;
    species[2].vary = (mote_variety){
        .scale = {1, 2}, .width = {3, 3}, .height = {1, 1}, .yaw = {10, 50}, .tint = {0.5f, 1, 0, 1}};
    forest all = sow_species(species, 3, over_square(8000, 50), (const float[]){1, 0, 3});
    size_t counts[3] = {0};
    double heights = 0, yaws = 0, blues = 0;
    for (size_t i = 0; i < all.count; i++) {
        mote_placement place = all.at[i].placement;
        counts[all.at[i].species]++;
        if (all.at[i].species != 2) continue;
        assert_near(place.height, 6, 2);
        assert_near(place.width, place.height * 0.75, 0.01);
        assert_near(place.yaw, 30, 20.01);
        assert_near(place.color.r, 0.5 + place.color.b / 2, 0.005);
        heights += place.height;
        yaws += place.yaw;
        blues += place.color.b;
    }
    assert_near(counts[2], 6000, 160);
    assert_int_equal(counts[1], 0);
    assert_near(heights / (double)counts[2], 6, 0.06);
    assert_near(yaws / (double)counts[2], 30, 0.6);
    assert_near(blues / (double)counts[2], 0.5, 0.02);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_box_is_filled_evenly_and_the_seed_decides_how),
        cmocka_unit_test(no_two_are_nearer_than_the_spacing_and_a_full_box_takes_fewer),
        cmocka_unit_test(the_density_image_has_its_top_left_at_the_least_corner),
        cmocka_unit_test(they_stand_on_a_grid_of_heights_and_on_the_games_ground),
        cmocka_unit_test(species_come_by_their_shares_and_vary_within_their_bounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
