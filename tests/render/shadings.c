/* The draws that materials, distortion and lights take, and what they cost the looks that have none. */
#include "render/fixture.h"

#include "../../shaders/interface.h"

static mote_look scrolling(float speed)
{
    mote_look look = look_of(MOTE_BLEND_ALPHA, NULL, 0);
    look.shading.uv.scroll[0] = speed;
    return look;
}

/* Adds quads in front of all those so far. */
static void stack(mote_look look, size_t count)
{
    static float z = -900;
    mote_billboard_set_def def = mote_default_billboard_set_def();
    def.look = look;
    const mote_billboard_set set = mote_billboard_set_create(world, &def);
    for (size_t i = 0; i < count; i++) mote_billboard_add(world, set, mote_place((mote_vec3){0, 0, z}, 1, 1));
    z += 1.5f;
    mote_texture_release(look.texture);
    mote_texture_release(look.shading.mask.texture);
}

static void assert_draw(const mote_commands *commands, size_t index, mote_shader shader, uint32_t count)
{
    require(index < commands->draw_count);
    assert_int_equal(commands->draws[index].pipeline.shader, shader);
    assert_int_equal(commands->draws[index].instance_count, count);
}

TEST(a_long_run_of_plain_quads_keeps_its_short_shader_and_short_runs_share_a_draw)
{
    stack(scrolling(0), 400);
    for (int i = 0; i < 10; i++) stack(scrolling((float)(1 - i % 2)), i < 9 ? 20 : 500);
    stack(scrolling(1), 1);
    stack(scrolling(0), 100);
    const mote_commands commands = build();
    assert_int_equal(commands.draw_count, 4);
    assert_draw(&commands, 0, MOTE_SHADER_SIMPLE, 400);
    assert_draw(&commands, 1, MOTE_SHADER_SHADING_4, 180);
    assert_draw(&commands, 2, MOTE_SHADER_SIMPLE, 500);
    assert_draw(&commands, 3, MOTE_SHADER_SHADING_4, 101);
}

TEST(many_plain_runs_do_not_multiply_the_draws)
{
    for (int i = 0; i < 40; i++) stack(scrolling((float)(i % 2)), i % 2 ? 1 : 200);
    assert_int_equal(build().draw_count, 1);
}

TEST(hundreds_of_materials_with_their_own_masks_are_one_draw_and_each_is_within_a_row)
{
    enum { COUNT = 200 };
    for (int i = 0; i < COUNT; i++) {
        mote_look look = scrolling((float)i + 1);
        look.shading.mask.texture = numbered_texture(i, 4, 4);
        stack(look, 1);
    }
    const mote_draw_list *list = current_list();
    const mote_commands commands = build_for(list, NULL);
    assert_int_equal(commands.draw_count, 1);
    const recorded_texture *table = &device.textures[commands.shadings];
    for (size_t i = 0; i < COUNT; i++) {
        mote_packed_style style;
        mote_packed_shading shading;
        memcpy(&style, table->texels + mote_batch_record(list->batches, i).style * sizeof style, sizeof style);
        assert_true((size_t)style.shading.x + sizeof shading / 16 <= (size_t)table->def.width);
        memcpy(&shading,
               table->texels + 16 * (size_t)(style.shading.y * (float)table->def.width + style.shading.x),
               sizeof shading);
        assert_near(shading.layers[MOTE_LAYER_MAIN].scroll.x, (double)i + 1, 0);
    }
}

TEST(a_draw_ends_where_a_materials_textures_no_longer_fit)
{
    /* Images this wide stay out of atlas pages. */
    for (int i = 0; i < 5; i++) {
        mote_look look = look_of(MOTE_BLEND_ALPHA, numbered_texture(i, 1100, 1), 0);
        look.shading.mask.texture = numbered_texture(10 + i, 1100, 1);
        stack(look, 1);
    }
    const mote_commands commands = build();
    assert_draw(&commands, 0, MOTE_SHADER_SHADING_8, 4);
    assert_draw(&commands, 1, MOTE_SHADER_SHADING_4, 1);
}

TEST(a_games_material_alone_needs_no_shading_shader)
{
    mote_look look = look_of(MOTE_BLEND_ALPHA, numbered_texture(1, 4, 4), 0);
    look.material = GAME_MATERIAL;
    put(look);
    const mote_commands commands = build();
    assert_draw(&commands, 0, MOTE_SHADER_FULL, 1);
}

TEST(the_scene_is_copied_before_each_layers_distortion_which_is_left_out_with_no_copy)
{
    for (int layer = 0; layer < 2; layer++) {
        mote_look ring = look_of(MOTE_BLEND_DISTORT, NULL, layer);
        put(ring);
        put(look_of(MOTE_BLEND_ALPHA, NULL, layer));
        ring.mesh.type = MOTE_MESH_RING;
        play(burst_of(ring, 1));
    }
    const mote_commands commands = build_for(current_list(), &(mote_render_target){.scene_color = SCENE_COLOR});
    require(commands.draw_count == 6);
    assert_int_equal(commands.scene_color, SCENE_COLOR);
    for (size_t i = 0; i < 6; i++) {
        assert_int_equal(commands.draws[i].copy_scene, i % 3 == 0);
        assert_int_equal(commands.draws[i].pipeline.blend == MOTE_STATE_DISTORT, i % 3 < 2);
    }
    assert_int_equal(build().draw_count, 2);
}

TEST(a_higher_layer_bends_a_lower_layers_distortion_with_nothing_between_them)
{
    for (int layer = 0; layer < 2; layer++) put(look_of(MOTE_BLEND_DISTORT, NULL, layer));
    const mote_commands commands = build_for(current_list(), &(mote_render_target){.scene_color = SCENE_COLOR});
    require(commands.draw_count == 2);
    assert_true(commands.draws[0].copy_scene && commands.draws[1].copy_scene);
}

TEST(the_shaders_for_point_lights_are_only_for_lit_looks_when_there_are_some)
{
    mote_look look = look_of(MOTE_BLEND_CUTOUT, NULL, 0);
    plant(look);
    look.lit = 1;
    plant(look);
    look.blend = MOTE_BLEND_ALPHA;
    put(look);
    mote_commands commands = build();
    assert_draw(&commands, 0, MOTE_SHADER_FIELD, 1);
    assert_draw(&commands, 1, MOTE_SHADER_FIELD_LIGHTS, 1);
    assert_draw(&commands, 2, MOTE_SHADER_LIGHTS_4, 1);
    const mote_camera camera = current_list()->camera;
    commands = build_for(mote_world_draw_list(world, &camera), NULL);
    assert_draw(&commands, 1, MOTE_SHADER_FIELD, 1);
    assert_draw(&commands, 2, MOTE_SHADER_FULL, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(a_long_run_of_plain_quads_keeps_its_short_shader_and_short_runs_share_a_draw),
        CASE(many_plain_runs_do_not_multiply_the_draws),
        CASE(hundreds_of_materials_with_their_own_masks_are_one_draw_and_each_is_within_a_row),
        CASE(a_draw_ends_where_a_materials_textures_no_longer_fit),
        CASE(a_games_material_alone_needs_no_shading_shader),
        CASE(the_scene_is_copied_before_each_layers_distortion_which_is_left_out_with_no_copy),
        CASE(a_higher_layer_bends_a_lower_layers_distortion_with_nothing_between_them),
        CASE(the_shaders_for_point_lights_are_only_for_lit_looks_when_there_are_some),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
