/* Fields: their members, their culling and their memory. */
#include "core/forest.h"

static bool is_in_view(const mote_draw_list *list, double x, double y, double z)
{
    const float *m = list->view.view_projection;
    double clip[4];
    for (int i = 0; i < 4; i++) clip[i] = m[i] * x + m[4 + i] * y + m[8 + i] * z + m[12 + i];
    return fabs(clip[0]) <= clip[3] && fabs(clip[1]) <= clip[3] && fabs(clip[2]) <= clip[3];
}

/* Whether any point of a grid over a level box around the tree's foot is in view. */
static bool box_is_in_view(const mote_draw_list *list, mote_vec3 foot, double half, double low, double high)
{
    for (int i = 0; i < 27; i++) {
        int x = i % 3 - 1, y = i / 3 % 3, z = i / 9 - 1;
        if (is_in_view(list, foot.x + half * x, foot.y + low + (high - low) * y / 2, foot.z + half * z))
            return true;
    }
    return false;
}

static void flag_listed(const mote_draw_list *list, uint8_t *flags)
{
    for (const mote_field_batch *field = list->fields; field < list->fields + list->field_count; field++)
        for (size_t cell = 0; cell < field->cell_count; cell++)
            for (size_t i = 0; i < mote_cell_count(field->cells[cell]); i++)
                flags[mote_cell_members(field->cells[cell])[i].serial]++;
}

TEST(culling_keeps_all_that_a_brute_force_pass_sees_and_little_else)
{
    enum { COUNT = 6000, CELL = 8, RANGE = 120 };
    mote_world *world = new_world();
    mote_species species[2] = {mote_default_species(), mote_default_species()};
    species[0].placement.height = 12;
    species[1].placement.width = 9;
    species[0].foliage.range = species[1].foliage.range = RANGE;
    mote_field field = new_field(world, species, 2, CELL);
    mote_scatter scatter = over_square(COUNT, 150);
    scatter.max.y = 5;
    assert_true(mote_field_scatter(world, field, &scatter, NULL));
    forest all = survey(world, field);
    size_t needed = 0, listed = 0;
    for (uint32_t view = 0; view < 40; view++) {
        mote_vec3 eye = mote_random_vec3(1, view, V(-170, 0, -170), V(170, 60, 170));
        const mote_draw_list *list =
            draw_from(world, eye, mote_random_vec3(2, view, V(-90, 0, -90), V(90, 30, 90)));
        uint8_t flags[COUNT + 1] = {0};
        flag_listed(list, flags);
        for (const tree *one = all.at; one < all.at + all.count; one++) {
            mote_placement place = one->placement;
            double away =
                length_of(place.position.x - eye.x, place.position.y - eye.y, place.position.z - eye.z);
            /* That box lies inside the cylinder that the cross spans. */
            bool seen = away <= RANGE && box_is_in_view(list, place.position, place.width / 3, 0, place.height);
            assert_in_range(flags[one->handle.generation], seen, away <= RANGE + 2 * CELL);
            needed += seen;
        }
        listed += listed_members(list);
    }
    assert_in_range(listed, needed, needed * 3 / 2);
    assert_true(needed > 10000);
    mote_world_destroy(world);
}

static mote_billboard_def crosses(uint32_t count, float half_side)
{
    mote_billboard_def def = mote_default_billboard_def();
    def.look = mote_default_species().look;
    def.scatter = over_square(count, half_side);
    return def;
}

static mote_effect *effect_with(const mote_billboard_def *billboard)
{
    mote_effect_def def = mote_default_effect_def();
    def.billboards = billboard;
    def.billboard_count = 1;
    return create(def);
}

TEST(a_field_in_an_effect_is_culled_where_its_instance_puts_it)
{
    const mote_billboard_def def = crosses(5000, 50);
    mote_effect *effect = effect_with(&def);
    mote_world *world = new_world();
    mote_play_def play = mote_default_play_def();
    play.transform = (mote_transform){{100000, 5, 0}, mote_quat_turn(V(0, 1, 0), 90), 2};
    mote_play_with(world, effect, &play);
    mote_camera camera = mote_camera_look_at(V(0, 400, 0), V(0, 0, 0), 60, 640, 480);
    assert_int_equal(draw_with(world, camera)->field_count, 0);
    camera.origin.x = 100000;
    const mote_draw_list *list = draw_with(world, camera);
    assert_int_equal(listed_members(list), 5000);
    assert_int_equal(list->quad_count, 0);

    /* A quarter turn about Y takes X to -Z. */
    mote_vec3 own = mote_cell_members(list->fields[0].cells[0])->position;
    mote_record quads[MOTE_MAX_MEMBER_QUADS];
    mote_expand_field(list, &list->fields[0], &(mote_field_cursor){0}, quads, LENGTH(quads));
    assert_vec(quads[0].position, 2 * own.z, 5, -2 * own.x, 1e-3);
    assert_vec(quads[0].up, 0, 2, 0, 1e-6);
    mote_effect_release(effect);
    mote_world_destroy(world);
}

TEST(two_lists_that_meet_at_a_depth_hold_each_member_once_and_the_far_one_all_that_is_beyond_it)
{
    enum { COUNT = 3000 };
    mote_world *world = new_world();
    const mote_species species = mote_default_species();
    mote_field field = new_field(world, &species, 1, 4);
    const mote_scatter scatter = over_square(COUNT, 30);
    assert_true(mote_field_scatter(world, field, &scatter, NULL));
    const mote_camera camera = mote_camera_look_at(V(0, 0, 100), V(0, 0, 0), 60, 640, 480);
    mote_draw_def near = mote_default_draw_def(), far = near;
    near.depth_to = far.depth_from = 100;
    uint8_t in_near[COUNT + 1] = {0}, in_far[COUNT + 1] = {0};
    flag_listed(mote_world_draw_list_with(world, &camera, &near), in_near);
    flag_listed(mote_world_draw_list_with(world, &camera, &far), in_far);
    forest all = survey(world, field);
    for (const tree *one = all.at; one < all.at + all.count; one++) {
        uint32_t serial = one->handle.generation;
        assert_int_equal(in_near[serial] + in_far[serial], 1);
        if (one->placement.position.z < 0.5f) assert_true(in_far[serial]);
        if (one->placement.position.z > 8) assert_true(in_near[serial]);
    }
    mote_world_destroy(world);
}

TEST(felling_a_tree_changes_its_cell_alone_and_no_list_that_the_game_holds)
{
    mote_world *world = new_world();
    const mote_species species = mote_default_species();
    mote_field field = new_field(world, &species, 1, 10);
    const mote_scatter scatter = over_square(2000, 40);
    assert_true(mote_field_scatter(world, field, &scatter, NULL));
    const mote_camera camera = mote_camera_look_at(V(0, 200, 0), V(0, 0, 0), 60, 640, 480);
    mote_draw_list *before = mote_draw_list_create(NULL, NULL);
    assert_true(mote_world_fill_draw_list(world, &camera, before));

    mote_field_member felled = survey(world, field).at[777].handle;
    assert_true(mote_field_remove(world, felled));
    assert_false(mote_field_get(world, felled, NULL, NULL));
    assert_false(mote_field_remove(world, felled));
    assert_int_equal(mote_world_error(world)->code, MOTE_ERROR_STALE);
    const mote_draw_list *after = draw_with(world, camera);
    assert_int_equal(listed_members(after), 1999);
    size_t changed = 0;
    for (size_t i = 0; i < after->fields[0].cell_count; i++)
        changed += after->fields[0].cells[i] != before->fields[0].cells[i];
    assert_int_equal(changed, 1);

    mote_world_destroy(world);
    uint8_t flags[2001] = {0};
    flag_listed(before, flags);
    for (size_t serial = 1; serial < LENGTH(flags); serial++) assert_int_equal(flags[serial], 1);
    mote_draw_list_destroy(before);
}

TEST(members_that_come_and_go_keep_their_handles_and_values)
{
    mote_world *world = new_world();
    mote_species species[2] = {mote_default_species(), mote_default_species()};
    mote_field field = new_field(world, species, 2, 20);
    tree model[200] = {0};
    for (uint32_t step = 0; step < 3000; step++) {
        tree *one = &model[(int)mote_random_float(3, step, 0, 199.9f)];
        if (!MOTE_IS_NULL(one->handle)) {
            tree found;
            assert_true(mote_field_get(world, one->handle, &found.species, &found.placement));
            assert_int_equal(found.species, one->species);
            assert_memory_equal(&found.placement.position, &one->placement.position, sizeof(mote_vec3));
            assert_near(found.placement.height, one->placement.height, one->placement.height / 2048);
            assert_near(found.placement.yaw, one->placement.yaw, 0.003);
            assert_true(mote_field_remove(world, one->handle));
            *one = (tree){0};
            continue;
        }
        one->species = step % 2;
        one->placement =
            mote_place(mote_random_vec3(4, step, V(-50, -5, -50), V(50, 5, 50)), 1, 0.01f * (float)(step + 1));
        one->placement.yaw = (float)(step % 360);
        one->handle = mote_field_add(world, field, one->species, one->placement);
    }
    size_t alive = 0;
    for (size_t i = 0; i < LENGTH(model); i++) alive += !MOTE_IS_NULL(model[i].handle);
    assert_int_equal(survey(world, field).count, alive);
    mote_world_destroy(world);
}

TEST(a_tree_takes_at_most_32_bytes_and_a_warm_frame_allocates_nothing)
{
    enum { COUNT = 1000000 };
    ledger book = {0};
    mote_world_def def = mote_default_world_def();
    def.allocator = ledger_allocator(&book);
    mote_world *world = mote_world_create(&def, NULL);
    size_t empty = book.bytes;
    const mote_species kind = mote_default_species(), species[4] = {kind, kind, kind, kind};
    mote_field field = new_field(world, species, 4, 0);
    const mote_scatter scatter = over_square(COUNT, 2500);
    assert_true(mote_field_scatter(world, field, &scatter, NULL));
    assert_int_equal(listed_members(draw_from(world, V(0, 9000, 0), V(0, 0, 0))), COUNT);
    assert_in_range(book.bytes - empty, 24 * COUNT, 32 * COUNT);
    assert_int_equal(mote_world_get_stats(world).bytes, book.bytes);
    size_t warm = book.allocations;
    for (int i = 0; i < 10; i++) draw_from(world, V(100.0f * (float)i, 2, 0), V(0, 0, 900));
    assert_int_equal(book.allocations, warm);
    mote_world_clear(world);
    assert_int_equal(book.bytes, empty);
    mote_world_destroy(world);
}

TEST(each_allocation_can_fail_and_a_failed_scatter_adds_none)
{
    uint8_t pixels[8 * 8 * 4] = {0};
    memset(pixels, 255, 4 * 11);
    for (size_t fail_at = 1;; fail_at++) {
        ledger book = {.fail_at = fail_at};
        mote_world_def world_def = mote_default_world_def();
        world_def.allocator = ledger_allocator(&book);
        mote_world *world = mote_world_create(&world_def, NULL);
        mote_species species = mote_default_species();
        species.look.texture = mote_texture_create(pixels, 8, 8, &world_def.allocator, NULL);
        mote_field_def def = mote_default_field_def();
        def.species = &species;
        def.species_count = 1;
        def.cell_size = 10;
        mote_field field = mote_field_create(world, &def);
        mote_texture_release(species.look.texture);
        mote_scatter scatter = over_square(30, 12);
        scatter.spacing = 0.1f;
        size_t count = !MOTE_IS_NULL(mote_field_add(world, field, 0, species.placement));
        const mote_camera camera = mote_camera_look_at(V(0, 90, 0), V(0, 0, 0), 60, 640, 480);
        mote_world_draw_list(world, &camera);
        count += mote_field_scatter(world, field, &scatter, NULL) ? 30 : 0;
        assert_int_equal(survey(world, field).count, count);
        const mote_draw_list *list = mote_world_draw_list(world, &camera);
        if (list) assert_int_equal(listed_members(list), count);
        mote_world_destroy(world);
        assert_int_equal(book.bytes, 0);
        if (book.allocations < fail_at) break;
    }
}

TEST(what_a_field_cannot_hold_is_refused_by_name)
{
    mote_world *world = new_world();
    mote_species species = mote_default_species();
    mote_field field = new_field(world, &species, 1, 0);
    assert_true(MOTE_IS_NULL(mote_field_add(world, field, 1, species.placement)));
    assert_contains(mote_world_error(world)->message, "species");
    assert_true(MOTE_IS_NULL(mote_field_add(world, field, 0, mote_place(V(NAN, 0, 0), 1, 1))));
    assert_contains(mote_world_error(world)->message, "position");
    assert_true(MOTE_IS_NULL(mote_field_add(world, field, 0, mote_place(V(0, 0, 0), 1e5f, 1))));
    assert_contains(mote_world_error(world)->message, "65000");
    mote_scatter scatter = over_square(MOTE_MAX_MEMBERS + 1, 1);
    assert_false(mote_field_scatter(world, field, &scatter, NULL));
    assert_int_equal(mote_world_error(world)->code, MOTE_ERROR_LIMIT);
    scatter.count = 1;
    assert_false(mote_field_scatter(world, field, &scatter, (const float[]){0}));
    assert_contains(mote_world_error(world)->message, "shares");
    assert_true(mote_field_destroy(world, field));
    assert_false(mote_field_scatter(world, field, &scatter, NULL));
    assert_int_equal(mote_world_error(world)->code, MOTE_ERROR_STALE);

    species.look.blend = MOTE_BLEND_ALPHA;
    mote_field_def def = mote_default_field_def();
    def.species = &species;
    def.species_count = 1;
    assert_true(MOTE_IS_NULL(mote_field_create(world, &def)));
    assert_contains(mote_world_error(world)->message, "species[0]: in a field, look.blend must be cutout");
    mote_world_destroy(world);
}

TEST(a_blended_scatter_is_sorted_with_the_rest_and_casts_no_shadow)
{
    mote_billboard_def def = crosses(50, 5);
    def.look = mote_default_look();
    mote_effect *effect = effect_with(&def);
    mote_world *world = new_world();
    mote_play(world, effect, V(0, 0, 0));
    const mote_camera camera = mote_camera_look_at(V(0, 0, 40), V(0, 0, 0), 60, 640, 480);
    assert_int_equal(draw_with(world, camera)->sorted_count, 50);
    mote_draw_def shadow = mote_default_draw_def();
    shadow.depth_only = true;
    assert_int_equal(mote_world_draw_list_with(world, &camera, &shadow)->quad_count, 0);
    mote_effect_release(effect);
    mote_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(culling_keeps_all_that_a_brute_force_pass_sees_and_little_else),
        cmocka_unit_test(a_field_in_an_effect_is_culled_where_its_instance_puts_it),
        cmocka_unit_test(
            two_lists_that_meet_at_a_depth_hold_each_member_once_and_the_far_one_all_that_is_beyond_it),
        cmocka_unit_test(felling_a_tree_changes_its_cell_alone_and_no_list_that_the_game_holds),
        cmocka_unit_test(members_that_come_and_go_keep_their_handles_and_values),
        cmocka_unit_test(a_tree_takes_at_most_32_bytes_and_a_warm_frame_allocates_nothing),
        cmocka_unit_test(each_allocation_can_fail_and_a_failed_scatter_adds_none),
        cmocka_unit_test(what_a_field_cannot_hold_is_refused_by_name),
        cmocka_unit_test(a_blended_scatter_is_sorted_with_the_rest_and_casts_no_shadow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
