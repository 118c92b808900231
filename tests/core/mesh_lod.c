/* Near billboards that are handed to the game, and impostors as the core sees them. */
#include "core/forest.h"

static float distance_between(mote_vec3 a, mote_vec3 b)
{
    return sqrtf((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) + (a.z - b.z) * (a.z - b.z));
}

static size_t count_field_quads(const mote_draw_list *list)
{
    static mote_record records[256];
    size_t count = 0;
    for (size_t i = 0; i < list->field_count; i++)
        for (mote_field_cursor cursor = {0}; cursor.cell < list->fields[i].cell_count;)
            count += mote_expand_field(list, &list->fields[i], &cursor, records, LENGTH(records)).count;
    return count;
}

TEST(a_field_hands_over_those_near_the_viewer_and_draws_the_rest)
{
    mote_world *world = mote_world_create(NULL, NULL);
    mote_species species = mote_default_species();
    species.look.facing = MOTE_FACING_FIXED;
    species.look.hand_over = 20;
    species.look.material = 7;
    const mote_field field = new_field(world, &species, 1, 8);
    const mote_scatter scatter = over_square(4000, 50);
    assert_true(mote_field_scatter(world, field, &scatter, NULL));
    const forest trees = survey(world, field);

    /* As for a shadow map, a camera that sees them all draws for a viewer who stands among them. */
    const mote_vec3 eye = {11, 2, -7};
    const mote_camera viewer = mote_camera_look_at(eye, V(40, 2, -7), 40, 64, 64);
    const mote_camera sun = mote_camera_look_at(V(0, 200, 1), V(0, 0, 0), 60, 64, 64);
    mote_draw_def def = mote_default_draw_def();
    def.facing = &viewer;
    const mote_draw_list *list = mote_world_draw_list_with(world, &sun, &def);
    size_t within = 0, on_the_rim = 0;
    for (const tree *each = trees.at; each < trees.at + trees.count; each++) {
        const float distance = distance_between(each->placement.position, eye);
        size_t times = 0;
        for (const mote_handed *handed = list->handed; handed < list->handed + list->handed_count; handed++) {
            if (handed->member.generation != each->handle.generation) continue;
            assert_true(mote_field_get(world, handed->member, NULL, NULL) && handed->material == 7);
            assert_near(distance_between(handed->position, each->placement.position), 0, 1e-4);
            assert_near(handed->distance, distance, 1e-4);
            times++;
        }
        assert_int_equal(times, distance < 20);
        within += times;
        on_the_rim += times && distance >= 19.98f;
    }
    assert_true(within > 400 && within == list->handed_count);
    assert_int_equal(count_field_quads(list), trees.count - within + on_the_rim);

    /* The viewer's own list has only those in its view. */
    assert_in_range(mote_world_draw_list(world, &viewer)->handed_count, within / 12, within / 4);
    mote_world_destroy(world);
}

static void assert_vector(mote_vec3 got, mote_vec3 wanted)
{
    assert_near(distance_between(got, wanted), 0, 1e-3);
}

TEST(sets_and_effects_hand_over_with_their_handles_and_axes_and_can_still_be_picked)
{
    mote_world *world = mote_world_create(NULL, NULL);
    mote_billboard_set_def def = mote_default_billboard_set_def();
    def.look.facing = MOTE_FACING_UPRIGHT;
    def.look.hand_over = 10;
    const mote_billboard_set set = mote_billboard_set_create(world, &def);
    mote_placement place = mote_place(V(0, 0, -5), 2, 3);
    place.yaw = 90;
    mote_billboard_add(world, set, mote_place(V(0, 0, -15), 1, 1));
    const mote_billboard close = mote_billboard_add(world, set, place);
    const mote_camera camera = mote_camera_look_at(V(0, 0, 0), V(0, 0, -1), 60, 64, 64);
    const mote_draw_list *list = mote_world_draw_list(world, &camera);
    require(list->quad_count == 1 && list->handed_count == 1);
    assert_memory_equal(&list->handed->billboard, &close, sizeof close);
    assert_vector(list->handed->axes[0], V(0, 0, -2));
    assert_vector(list->handed->axes[1], V(0, 3, 0));
    assert_vector(list->handed->axes[2], V(2, 0, 0));
    mote_pick pick;
    assert_true(mote_world_pick(world, &camera, mote_camera_ray(&camera, 32, 32), INFINITY, &pick));
    assert_memory_equal(&pick.billboard, &close, sizeof close);
    mote_billboard_set_destroy(world, set);

    mote_billboard_def billboards[3] = {mote_default_billboard_def(), mote_default_billboard_def(),
                                        mote_default_billboard_def()};
    billboards[1].look = billboards[2].look = def.look;
    billboards[2].look.blend = MOTE_BLEND_CUTOUT;
    billboards[2].scatter = over_square(1, 0);
    mote_effect_def whole = mote_default_effect_def();
    whole.billboards = billboards;
    whole.billboard_count = LENGTH(billboards);
    mote_effect *effect = mote_effect_create(&whole, NULL);
    const mote_instance playing = mote_play(world, effect, V(0, 0, -5));
    list = mote_world_draw_list(world, &camera);
    require(list->quad_count == 1 && list->handed_count == 2 && count_field_quads(list) == 0);
    for (size_t i = 0; i < 2; i++) {
        assert_memory_equal(&list->handed[i].instance, &playing, sizeof playing);
        assert_int_equal(list->handed[i].number, i + 1);
    }
    mote_look look;
    assert_true(mote_effect_billboard(effect, 1, &look, NULL) && look.blend == MOTE_BLEND_ALPHA &&
                look.hand_over == 10);
    assert_true(mote_effect_billboard(effect, 2, &look, NULL) && look.blend == MOTE_BLEND_CUTOUT);
    assert_false(mote_effect_billboard(effect, 3, &look, NULL));
    mote_effect_release(effect);
    mote_world_destroy(world);
}

TEST(billboards_are_read_back_by_number_across_looks_fields_and_children)
{
    mote_billboard_def billboards[7];
    for (size_t i = 0; i < 7; i++) {
        billboards[i] = mote_default_billboard_def();
        billboards[i].placement.width = (float)(i + 1);
        billboards[i].look.blend = i % 3 ? MOTE_BLEND_ALPHA : MOTE_BLEND_CUTOUT;
    }
    billboards[0].scatter = billboards[4].scatter = over_square(3, 5);
    mote_effect_def def = mote_default_effect_def();
    def.billboards = billboards;
    def.billboard_count = 7;
    mote_effect *child = mote_effect_create(&def, NULL);
    const mote_child children[] = {{.effect = child}, {.effect = child}};
    def.children = children;
    def.child_count = 2;
    mote_effect *effect = mote_effect_create(&def, NULL);
    mote_placement placement;
    for (size_t i = 0; i < 21; i++) {
        require(mote_effect_billboard(effect, i, NULL, &placement));
        assert_near(placement.width, i % 7 + 1, 0);
    }
    assert_false(mote_effect_billboard(effect, 21, NULL, NULL));
    mote_effect_release(child);
    mote_effect_release(effect);
}

static mote_look impostor_look(mote_texture *texture)
{
    mote_look look = mote_default_look();
    look.facing = MOTE_FACING_IMPOSTOR;
    look.blend = MOTE_BLEND_CUTOUT;
    look.texture = look.impostor.normals = texture;
    return look;
}

TEST(an_impostors_record_is_a_plain_quad_of_the_view_that_was_baked_from_there)
{
    mote_world *world = mote_world_create(NULL, NULL);
    mote_billboard_set_def def = mote_default_billboard_set_def();
    def.look = impostor_look(mote_texture_create((uint8_t[4]){255, 255, 255, 255}, 1, 1, NULL, NULL));
    def.look.impostor.views = 7;
    mote_billboard_add(world, mote_billboard_set_create(world, &def), mote_place(V(0, 0, 0), 2, 6));
    for (int cell = 0; cell < 7 * 7; cell++) {
        const mote_impostor_view view = mote_impostor_view_at(7, cell % 7, cell / 7);
        const mote_vec3 eye = {20 * view.front.x, 60 * view.front.y, 20 * view.front.z};
        const mote_camera camera = mote_camera_look_at(eye, V(0, 0, 0), 60, 64, 64);
        const mote_record record = mote_batch_record(mote_world_draw_list(world, &camera)->batches, 0);
        assert_int_equal(record.pose.cell, cell);
        assert_vector(record.up, V(2 * view.up.x, 6 * view.up.y, 2 * view.up.z));
        assert_near(record.right.x * eye.x + record.right.y + record.right.z * eye.z, 0, 1e-3);
        /* The grid's rim is the horizon, and its middle the top. */
        assert_int_equal(view.front.y == 0, cell % 7 % 6 == 0 || cell / 7 % 6 == 0);
        assert_int_equal(view.front.y == 1, cell == 24);
    }
    mote_texture_release(def.look.texture);
    mote_world_destroy(world);
}

static void assert_refused(mote_look look, bool for_particles, const char *message)
{
    mote_error error;
    mote_emitter_def emitter = mote_default_emitter_def();
    mote_billboard_def billboard = mote_default_billboard_def();
    emitter.look = billboard.look = look;
    mote_effect_def def = mote_default_effect_def();
    def.emitters = &emitter;
    def.emitter_count = for_particles;
    def.billboards = &billboard;
    def.billboard_count = !for_particles;
    assert_null(mote_effect_create(&def, &error));
    assert_contains(error.message, message);
}

TEST(looks_that_cannot_work_are_refused_by_name)
{
    mote_texture *texture = mote_texture_host("tree", NULL, NULL);
    mote_look look = impostor_look(texture);
    assert_refused(look, true, "look.facing: \"impostor\" is only for billboards");
    look.blend = MOTE_BLEND_ALPHA;
    assert_refused(look, false, "needs \"blend\" to be \"cutout\"");
    look.facing = MOTE_FACING_CAMERA;
    assert_refused(look, false, "look.impostor: applies only");
    assert_refused(impostor_look(NULL), false, "\"impostor.normals\"");
    look = mote_default_look();
    look.hand_over = 1;
    assert_refused(look, true, "look.hand_over: applies only to billboards");
    look.facing = MOTE_FACING_CROSS;
    look.flipbook.per_plane = true;
    assert_refused(look, false, "2 planes need 2 cells");
    mote_texture_release(texture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_field_hands_over_those_near_the_viewer_and_draws_the_rest),
        cmocka_unit_test(sets_and_effects_hand_over_with_their_handles_and_axes_and_can_still_be_picked),
        cmocka_unit_test(billboards_are_read_back_by_number_across_looks_fields_and_children),
        cmocka_unit_test(an_impostors_record_is_a_plain_quad_of_the_view_that_was_baked_from_there),
        cmocka_unit_test(looks_that_cannot_work_are_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
