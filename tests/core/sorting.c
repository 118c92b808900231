/* The one sort, layers and batches. */
#include "core/scene.h"

/* A cloud whose red is its tag. */
static mote_emitter_def cloud(uint32_t count, float nearest, float farthest, int tag)
{
    mote_emitter_def def = burst_of(count);
    def.shape = (mote_shape){.type = MOTE_SHAPE_BOX, .min = {0, 0, -farthest}, .max = {0, 0, -nearest}};
    def.color.min.r = def.color.max.r = (float)tag / 255;
    return def;
}

static const mote_draw_list *draw(mote_world *world)
{
    mote_world_update(world, 0.01);
    return draw_from(world, V(0, 0, 0), V(0, 0, -1));
}

/* The tags in the order drawn, with repeats left out. */
static void assert_tags(const mote_draw_list *list, const char *expected)
{
    char tags[64] = "";
    for (size_t i = 0, length = 0; i < list->quad_count && length + 1 < sizeof tags; i++) {
        char tag = (char)record_at(list, i).color[0];
        if (length == 0 || tags[length - 1] != tag) tags[length++] = tag;
    }
    assert_string_equal(tags, expected);
}

TEST(all_effects_and_billboards_share_one_order)
{
    const uint32_t counts[] = {3, 40, 1500, 30000};
    const float spans[][2] = {{10, 10.5f}, {5, 90}, {0.2f, 1e8f}};
    for (size_t kind = 0; kind < 2 * LENGTH(counts) * LENGTH(spans); kind++) {
        bool orthographic = kind % 2;
        uint32_t count = counts[kind / 2 % LENGTH(counts)];
        const float *span = spans[kind / 2 / LENGTH(counts)];
        mote_world *world = new_world();
        for (int tag = 0; tag < 3; tag++) {
            mote_emitter_def def = cloud(count, span[0], tag ? span[1] : span[0] + 0.4f, tag);
            def.look.facing = tag == 1 ? MOTE_FACING_POINT : MOTE_FACING_CAMERA;
            play(world, &def);
        }
        mote_billboard_add(world, new_set(world, mote_default_look()), mote_place(V(0, 0, -10.2f), 1, 2));
        mote_world_update(world, 0.01);
        mote_camera camera = mote_camera_look_at(V(0, 0, 0), V(0, 0, -1), 60, 640, 480);
        if (orthographic)
            memcpy(camera.projection, (float[16]){[0] = 1, [5] = 1, [10] = -5e-9f, [15] = 1},
                   sizeof camera.projection);
        const mote_draw_list *list = draw_with(world, camera);
        assert_int_equal(list->quad_count, 3 * count + 1);
        assert_int_equal(list->batch_count, 1);
        double nearest = INFINITY;
        size_t tagged[256] = {0};
        for (size_t i = 0; i < list->quad_count; i++) {
            double depth = -record_at(list, i).position.z;
            assert_true(depth - nearest <= (orthographic ? 0 : 0.001 * nearest));
            nearest = fmin(nearest, depth);
            tagged[record_at(list, i).color[0]]++;
        }
        assert_true(tagged[0] == count && tagged[1] == count && tagged[2] == count);
        mote_world_destroy(world);
    }
}

static void size_by_id(const mote_particles *p, void *context)
{
    for (size_t i = 0; i < p->count; i++) {
        p->width[i] = p->height[i] = (float)p->id[i];
        p->z[i] = p->id[i] % 2 ? -5.0f : -7.0f;
    }
}

TEST(ties_go_by_emitter_and_then_by_birth)
{
    for (uint32_t count = 4; count < 50000; count *= 10) {
        mote_world *world = new_world();
        for (int tag = 'a'; tag <= 'b'; tag++) {
            mote_emitter_def def = cloud(count, 0, 0, tag);
            def.spawn = size_by_id;
            play(world, &def);
        }
        const mote_draw_list *list = draw(world);
        assert_tags(list, "abab");
        for (size_t i = 0; i < list->quad_count; i++)
            assert_int_equal((size_t)record_at(list, i).size, i % (count / 2) * 2 + i / count);
        mote_world_destroy(world);
    }
}

TEST(cutout_and_additive_skip_the_sort_unless_among_the_blended)
{
    mote_world *world = new_world();
    mote_emitter_def def = cloud(2000, 2, 3, 'n');
    def.look.blend = MOTE_BLEND_ADDITIVE;
    play(world, &def);
    def = cloud(2000, 30, 40, 'f');
    def.look.blend = MOTE_BLEND_ADDITIVE;
    play(world, &def);
    def = cloud(2000, 1, 50, 'c');
    def.look.blend = MOTE_BLEND_CUTOUT;
    play(world, &def);
    assert_int_equal(draw(world)->sorted_count, 0);

    def = cloud(2000, 10, 20, 'a');
    play(world, &def);
    const mote_draw_list *list = draw(world);
    assert_tags(list, "cfan");
    assert_int_equal(list->sorted_count, 2000);
    assert_true(list->batches[0].cutout && !list->batches[1].cutout);

    def = cloud(10, 15, 15, 'm');
    def.look.blend = MOTE_BLEND_ADDITIVE;
    play(world, &def);
    assert_tags(draw(world), "cfaman");
    mote_world_destroy(world);
}

TEST(higher_layers_draw_later_whatever_their_depth)
{
    const int layers[] = {5, -1000, 0, 5, 1000};
    mote_world *world = new_world();
    for (int i = 0; i < 40; i++) {
        mote_emitter_def def = cloud(3, 10 + (float)(i % 5), 10 + (float)(i % 5), 'a' + i % 5);
        def.look.layer = layers[i % 5];
        play(world, &def);
    }
    assert_tags(draw(world), "bcdae");
    mote_world_destroy(world);
}

TEST(an_unsorted_emitter_is_one_item_at_its_own_depth)
{
    mote_world *world = new_world();
    mote_emitter_def def = cloud(100, -5, 5, 'w');
    def.look.sort = false;
    mote_instance whole = play_at(world, &def, mote_transform_at(V(0, 0, -10)));
    def = cloud(100, 8, 12, 's');
    play(world, &def);
    const mote_draw_list *list = draw(world);
    assert_tags(list, "sws");
    crowd all = look_at(world, whole);
    for (size_t i = 0, next = 0; i < list->quad_count; i++)
        if (record_at(list, i).color[0] == 'w')
            assert_near(record_at(list, i).position.z, all.at[next++].position.z, 0);
    mote_world_destroy(world);
}

TEST(a_batch_ends_where_the_depth_test_changes)
{
    mote_world *world = new_world();
    for (int i = 0; i < 3; i++) {
        mote_emitter_def def = cloud(50, 10 + (float)i, 10.5f + (float)i, 'a' + i);
        def.look.depth_test = i != 1;
        play(world, &def);
    }
    const mote_draw_list *list = draw(world);
    assert_tags(list, "cba");
    assert_int_equal(list->batch_count, 3);
    for (size_t i = 0; i < 3; i++)
        assert_true(list->batches[i].count == 50 && list->batches[i].depth_test == (i != 1));
    mote_world_destroy(world);
}

TEST(many_small_effects_make_one_batch)
{
    mote_world *world = new_world();
    mote_texture *textures[2] = {mote_texture_host("a", NULL, NULL), mote_texture_host("b", NULL, NULL)};
    for (int i = 0; i < 300; i++) {
        mote_emitter_def def = cloud(5, 10, 20, i % 2);
        def.look.blend = MOTE_BLEND_ADDITIVE;
        def.look.texture = textures[i % 2];
        play(world, &def);
    }
    const mote_draw_list *list = draw(world);
    assert_true(list->batch_count == 1 && list->style_count == 2 && list->quad_count == 1500);
    assert_int_equal(mote_batch_run(list->batches, 6), 4);
    for (size_t i = 0; i < list->quad_count; i++)
        assert_ptr_equal(list->textures[list->styles[record_at(list, i).style].texture],
                         textures[record_at(list, i).color[0]]);
    mote_texture_release(textures[0]);
    mote_texture_release(textures[1]);
    mote_world_destroy(world);
}

TEST(a_sorting_group_is_drawn_in_the_order_of_its_emitters_at_its_effects_depth)
{
    mote_world *world = new_world();
    for (int i = 0; i < 2; i++) {
        mote_emitter_def emitters[] = {cloud(9, 0, 1, 'a' + 3 * i), cloud(9, 20, 30, 'b' + 3 * i),
                                       cloud(9, 5, 9, 'c' + 3 * i)};
        emitters[1].look.blend = MOTE_BLEND_ADDITIVE;
        emitters[2].position.z = -40;
        emitters[2].look.blend = MOTE_BLEND_CUTOUT;
        for (int k = 0; k < 3; k++) emitters[k].look.sort_group = true;
        play_effect(world, effect_of(emitters, 3), V(0, 0, i ? -12.0f : -10.0f));
    }
    assert_tags(draw(world), "defabc");
    mote_world_destroy(world);
}

TEST(an_emitter_that_is_sorted_as_one_draws_its_particles_in_its_order)
{
    for (mote_draw_order order = MOTE_ORDER_OLDEST_FIRST; order <= MOTE_ORDER_FARTHEST_FIRST; order++) {
        mote_world *world = new_world();
        mote_emitter_def def = cloud(50, 5, 50, 0);
        def.look.sort = false;
        def.look.draw_order = order;
        const mote_instance instance = play(world, &def);
        const mote_draw_list *list = draw(world);
        const crowd all = look_at(world, instance);
        assert_int_equal(list->quad_count, 50);
        for (size_t i = 1; i < 50; i++)
            if (order == MOTE_ORDER_FARTHEST_FIRST)
                assert_true(record_at(list, i).position.z >= record_at(list, i - 1).position.z);
            else
                assert_near(record_at(list, i).position.z,
                            all.at[order == MOTE_ORDER_OLDEST_FIRST ? i : 49 - i].position.z, 1e-4);
        mote_world_destroy(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sorting_group_is_drawn_in_the_order_of_its_emitters_at_its_effects_depth),
        cmocka_unit_test(an_emitter_that_is_sorted_as_one_draws_its_particles_in_its_order),
        cmocka_unit_test(all_effects_and_billboards_share_one_order),
        cmocka_unit_test(ties_go_by_emitter_and_then_by_birth),
        cmocka_unit_test(cutout_and_additive_skip_the_sort_unless_among_the_blended),
        cmocka_unit_test(higher_layers_draw_later_whatever_their_depth),
        cmocka_unit_test(an_unsorted_emitter_is_one_item_at_its_own_depth),
        cmocka_unit_test(a_batch_ends_where_the_depth_test_changes),
        cmocka_unit_test(many_small_effects_make_one_batch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
