/* Which billboard a ray hits. */
#include "core/forest.h"

enum { SIDE = 256 };

/* Opaque but for its top right quarter. */
static mote_texture *notched(void)
{
    static uint8_t rgba[SIDE][SIDE][4];
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) memset(rgba[y][x], x >= SIDE / 2 && y < SIDE / 2 ? 0 : 255, 4);
    return mote_texture_create(rgba, SIDE, SIDE, NULL, NULL);
}

typedef struct verdict {
    const tree *hit;
    double distance, u, v;
    bool close_call; /* the ray grazes an edge */
} verdict;

/* A plane of a cross that stands on its foot. At a yaw of 0 its right is +X. */
static void try_plane(const tree *one, double yaw, mote_ray ray, verdict *nearest)
{
    mote_placement place = one->placement;
    double right_x = cos(yaw), right_z = -sin(yaw);
    double x = ray.origin.x - place.position.x, y = ray.origin.y - place.position.y,
           z = ray.origin.z - place.position.z;
    double distance = (x * right_z - z * right_x) / (ray.direction.z * right_x - ray.direction.x * right_z);
    double u = 0.5 + ((x + distance * ray.direction.x) * right_x + (z + distance * ray.direction.z) * right_z) /
                         place.width;
    double v = 1 - (y + distance * ray.direction.y) / place.height;
    if (!(distance > 0 && fabs(u - 0.5) < 0.503 && fabs(v - 0.5) < 0.503)) return;
    if (fabs(remainder(u, 0.5)) < 0.003 || fabs(remainder(v, 0.5)) < 0.003) nearest->close_call = true;
    if ((u < 0.5 || v > 0.5) && distance < nearest->distance)
        *nearest = (verdict){one, distance, u, v, nearest->close_call};
}

TEST(fields_and_sets_are_picked_as_a_brute_force_pass_would)
{
    mote_world *world = new_world(), *twin = new_world();
    mote_species species = mote_default_species();
    species.look.texture = notched();
    species.placement.width = 2;
    species.placement.height = 4;
    species.vary.scale.max = 2;
    species.vary.yaw.max = 360;
    species.foliage.edge_fade = false;
    mote_field field = new_field(world, &species, 1, 10);
    const mote_scatter scatter = over_square(500, 100);
    assert_true(mote_field_scatter(world, field, &scatter, NULL));
    forest all = survey(world, field);
    mote_billboard_set set = new_set(twin, species.look);
    mote_billboard in_set[500];
    for (size_t i = 0; i < all.count; i++) in_set[i] = mote_billboard_add(twin, set, all.at[i].placement);
    mote_texture_release(species.look.texture);

    int hits = 0, misses = 0;
    for (uint32_t i = 0; i < 600; i++) {
        mote_camera camera =
            mote_camera_look_at(mote_random_vec3(5, i, V(-120, 0, -120), V(120, 12, 120)),
                                mote_random_vec3(6, i, V(-60, 0, -60), V(60, 3, 60)), 20, 100, 100);
        mote_ray ray =
            mote_camera_ray(&camera, mote_random_float(7, i, 0, 100), mote_random_float(8, i, 45, 55));
        float reach = i % 3 ? INFINITY : 50;
        verdict nearest = {.distance = reach};
        for (size_t k = 0; k < 2 * all.count; k++)
            try_plane(&all.at[k / 2], (all.at[k / 2].placement.yaw + (k % 2 ? 90.0 : 0)) * PI / 180, ray,
                      &nearest);
        if (nearest.close_call) continue;
        mote_pick picks[2];
        assert_true(mote_world_pick(world, &camera, ray, reach, &picks[0]));
        assert_true(mote_world_pick(twin, &camera, ray, reach, &picks[1]));
        assert_true(picks[0].hit == (nearest.hit != NULL) && picks[1].hit == picks[0].hit);
        hits += picks[0].hit;
        misses += !picks[0].hit;
        if (!nearest.hit) continue;
        assert_memory_equal(&picks[0].member, &nearest.hit->handle, sizeof(mote_field_member));
        assert_memory_equal(&picks[1].billboard, &in_set[nearest.hit - all.at], sizeof(mote_billboard));
        for (int k = 0; k < 2; k++) {
            assert_near(picks[k].distance, nearest.distance, 0.01);
            assert_near(picks[k].position.x, ray.origin.x + ray.direction.x * nearest.distance, 0.01);
            assert_near(picks[k].uv.x, nearest.u, 0.003);
            assert_near(picks[k].uv.y, nearest.v, 0.003);
        }
    }
    assert_true(hits > 150 && misses > 100);
    mote_world_destroy(world);
    mote_world_destroy(twin);
}

static mote_pick pick_at(mote_world *world, float x, float y)
{
    const mote_camera camera = mote_camera_pixels(400, 100);
    mote_pick pick;
    assert_true(mote_world_pick(world, &camera, mote_camera_ray(&camera, x, y), INFINITY, &pick));
    return pick;
}

TEST(an_effects_billboards_are_known_by_number_and_only_where_they_show)
{
    mote_billboard_def billboards[4];
    mote_texture *texture = notched();
    for (int i = 0; i < 4; i++) {
        billboards[i] = mote_default_billboard_def();
        billboards[i].placement = mote_place(V(50 + 100.0f * (float)i, 50, 0), 40, 40);
        billboards[i].look.texture = texture;
    }
    billboards[1].placement.flip_x = true;
    billboards[2].look.blend = MOTE_BLEND_CUTOUT;
    billboards[2].scatter.count = 1;
    billboards[3].placement.color.a = 0.4f;
    mote_effect_def def = mote_default_effect_def();
    def.billboards = billboards;
    def.billboard_count = 4;
    mote_world *world = new_world();
    mote_instance instance = play_effect(world, def, V(0, 0, 0));
    mote_texture_release(texture);
    for (int i = 0; i < 3; i++) {
        float middle = 50 + 100.0f * (float)i, solid = i == 1 ? 10 : -10;
        mote_pick pick = pick_at(world, middle + solid, 40);
        assert_true(pick.hit && MOTE_IS_NULL(pick.member) && MOTE_IS_NULL(pick.billboard));
        assert_memory_equal(&pick.instance, &instance, sizeof instance);
        assert_int_equal(pick.number, i);
        assert_false(pick_at(world, middle - solid, 40).hit);
    }
    assert_false(pick_at(world, 340, 60).hit);

    const mote_camera camera = mote_camera_pixels(400, 100);
    mote_pick pick;
    assert_false(mote_world_pick(world, &camera, (mote_ray){{0, 0, 0}, {0, 0, 0}}, 1, &pick));
    assert_contains(mote_world_error(world)->message, "direction");
    mote_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fields_and_sets_are_picked_as_a_brute_force_pass_would),
        cmocka_unit_test(an_effects_billboards_are_known_by_number_and_only_where_they_show),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
