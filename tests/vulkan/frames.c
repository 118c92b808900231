/* Frames in flight, several views in a frame, and what a warm frame may not do. */
#include "vulkan/rig.h"

#include "backends/scenes.h"

#include <mote/io.h>
#include <stdio.h>

static mote_world *world_with(filler *fill)
{
    mote_world *world = create_world();
    fill(world, mote_default_look());
    assert_true(mote_world_update(world, 0.3));
    return world;
}

/* Uploads a list for each column of the canvas, and only then draws them. */
static void record_split_screen(canvas *on, mote_world *const *worlds, int count)
{
    mote_vulkan_view views[4];
    const mote_camera camera = mote_camera_look_at(VEC(0, 0, 4), VEC(0, 0, 0), 90, SIDE, SIDE);
    for (int i = 0; i < count; i++) {
        mote_vulkan_target target = on->target;
        target.viewport = (VkViewport){.x = (float)(i * SIDE), .width = SIDE, .height = SIDE};
        assert_done(mote_vulkan_upload(rig.vulkan, rig.commands, mote_world_draw_list(worlds[i], &camera),
                                       &target, &views[i]));
    }
    begin_pass(on);
    for (int i = 0; i < count; i++) assert_done(mote_vulkan_draw(rig.vulkan, rig.commands, views[i]));
    end_pass(on);
}

TEST(the_layers_report_a_missing_barrier)
{
    if (!rig.validates) skip();
    host_buffer buffer = host_buffer_create(&rig.host, 16);
    rig.expected = "WRITE_AFTER_WRITE";
    begin_frame();
    for (int i = 0; i < 2; i++) VK(CmdFillBuffer)(rig.commands, buffer.handle, 0, 16, 0);
    end_frame();
    finish_frames();
    host_buffer_destroy(&rig.host, &buffer);
    assert_true(rig.expected_reports > 0);
}

static void replace_effect(mote_effect **effect, const char *name, bool prepares)
{
    char path[1024];
    snprintf(path, sizeof path, "%s/effects/gallery/%s.json", SOURCE_DIR, name);
    mote_effect_release(*effect);
    *effect = mote_effect_load(path, NULL);
    require(*effect);
    if (prepares) assert_done(mote_vulkan_prepare(rig.vulkan, *effect));
    mote_world_clear(rig.world);
    mote_play(rig.world, *effect, VEC(0, -1, 0));
}

TEST(nothing_is_reported_in_600_frames_while_effects_are_loaded_and_released)
{
    canvas on;
    canvas_open(&on, (canvas_def){.width = 2 * SIDE});
    mote_world *worlds[] = {rig.world, NULL};
    mote_effect *effect = NULL;
    size_t drawing_frames = 0, most_allocations = 0;
    for (int frame = 0; frame < 600; frame++) {
        /* The long shaders are seldom drawn, since they are slow on lavapipe. */
        const bool turn = frame / 20 % 2, is_long = frame % 200 == 0;
        const char *name = turn ? "sparks" : is_long ? "campfire" : "torch";
        if (frame % 20 == 0) replace_effect(&effect, name, turn);
        if (frame % 20 == 0 || frame == 297) {
            mote_world_destroy(worlds[1]);
            filler *const usual = turn ? put_compressed : put_three_images;
            worlds[1] = world_with(frame == 297 ? put_everything : is_long ? put_swarm : usual);
        }
        if (frame % 50 == 49) mote_vulkan_trim(rig.vulkan);
        for (int i = 0; i < 2; i++) assert_true(mote_world_update(worlds[i], 0.03));
        begin_frame();
        record_split_screen(&on, worlds, 2);
        if (frame == 595) {
            mote_vulkan_destroy_pass(rig.vulkan, on.target.pass);
            canvas_attach(&on);
        }
        end_frame();
        const mote_vulkan_stats stats = mote_vulkan_get_stats(rig.vulkan);
        drawing_frames += stats.draw_calls > 0;
        if (stats.memory_allocations > most_allocations) most_allocations = stats.memory_allocations;
    }
    assert_int_equal(drawing_frames, 600);
    assert_in_range(most_allocations, 1, 16);

    mote_world_destroy(worlds[1]);
    mote_world_destroy(rig.world);
    mote_effect_release(effect);
    rig.world = create_world();
    mote_vulkan_trim(rig.vulkan);
    assert_int_equal(mote_vulkan_get_stats(rig.vulkan).textures, 0);
    canvas_destroy(&on);
}

/* Each world has its own styles and swarms, which share one table with the others'. */
TEST(views_that_are_all_uploaded_before_any_is_drawn_look_as_they_do_alone)
{
    mote_world *worlds[] = {world_with(put_swarm), world_with(put_flipbooks), world_with(put_swarm),
                            world_with(put_three_images)};
    assert_true(mote_world_update(worlds[2], 0.6));
    canvas wide, alone;
    canvas_open(&wide, (canvas_def){.width = 4 * SIDE});
    canvas_create(&alone, (canvas_def){0});
    alone.target.pass = wide.target.pass;
    for (int frame = 0; frame < 2; frame++) {
        begin_frame();
        record_split_screen(&wide, worlds, 4);
        end_frame();
        for (int i = 0; i < 4; i++) {
            assert_done(render(&alone, list_for(&alone, worlds[i])));
            assert_true(count_drawn(&alone) > 300);
            assert_in_range(count_differences(&alone, &wide, i * SIDE), 0,
                            20); /* edges may round the other way */
        }
    }
    for (int i = 0; i < 4; i++) mote_world_destroy(worlds[i]);
    canvas_destroy(&alone);
    canvas_destroy(&wide);
}

/* The layers cannot see a write to mapped memory. Here the GPU starts only when all three are recorded. */
TEST(a_frame_keeps_its_data_and_its_textures_until_it_has_run)
{
    canvas on[FRAMES];
    for (int i = 0; i < FRAMES; i++) canvas_open(&on[i], (canvas_def){0});
    for (int round = 0; round < 3; round++) {
        for (int i = 0; i < FRAMES; i++) {
            const uint8_t texel[] = {(uint8_t)(80 * i), (uint8_t)(80 * round), 255, 255};
            mote_look look = mote_default_look();
            look.texture = mote_texture_create(texel, 1, 1, NULL, NULL);
            mote_world *world = create_world();
            put_square(world, look, VEC(2 * i - 2, 0, 0), 1, (mote_color){1, 1, 1, 1});
            mote_texture_release(look.texture);
            begin_frame();
            record_split_screen(&on[i], &world, 1);
            mote_world_destroy(world);
            mote_vulkan_trim(rig.vulkan);
        }
        rig.frame -= FRAMES;
        for (int i = 0; i < FRAMES; i++) {
            rig.commands = rig.frame_commands[++rig.frame % FRAMES];
            end_frame();
        }
        finish_frames();
        for (int i = 0; i < FRAMES; i++) assert_pixel(&on[i], 12 + 12 * i, 24, 80 * i, 80 * round, 255);
    }
    for (int i = 0; i < FRAMES; i++) canvas_destroy(&on[i]);
}

TEST(a_prepared_texture_waits_any_number_of_frames_for_its_transfer)
{
    const uint8_t texel[] = {200, 100, 50, 255};
    mote_emitter_def def = mote_default_emitter_def();
    def.look.texture = mote_texture_create(texel, 1, 1, NULL, NULL);
    mote_effect *effect = mote_effect_from_emitter(&def, NULL);
    assert_done(mote_vulkan_prepare(rig.vulkan, effect));
    assert_int_equal(mote_vulkan_get_stats(rig.vulkan).textures, 1);
    for (int frame = 0; frame < 200; frame++) {
        mote_vulkan_begin_frame(rig.vulkan);
        mote_vulkan_trim(rig.vulkan);
    }
    canvas on;
    canvas_open(&on, (canvas_def){0});
    put_square(rig.world, def.look, VEC(0, 0, 0), 2, (mote_color){1, 1, 1, 1});
    assert_done(render(&on, list_for(&on, rig.world)));
    assert_pixel(&on, 24, 24, 200, 100, 50);
    mote_texture_release(def.look.texture);
    mote_effect_release(effect);
    canvas_destroy(&on);
}

TEST(a_warm_frame_creates_and_allocates_nothing)
{
    canvas on;
    canvas_create(&on, (canvas_def){.width = 2 * SIDE});
    on.def.on_demand = false;
    canvas_attach(&on);
    const size_t pipelines = spy.pipelines_made;
    mote_world *worlds[] = {world_with(put_three_images), world_with(put_swarm)};
    size_t objects = 0, allocations = 0;
    for (int frame = 0; frame < 30; frame++) {
        if (frame == 2 * FRAMES) {
            objects = spy.objects_made;
            allocations = rig.book.allocations;
        }
        for (int i = 0; i < 2; i++) assert_true(mote_world_update(worlds[i], 0.01));
        begin_frame();
        record_split_screen(&on, worlds, 2);
        end_frame();
    }
    assert_int_equal(spy.pipelines_made, pipelines);
    assert_int_equal(spy.objects_made, objects);
    assert_int_equal(rig.book.allocations, allocations);
    for (int i = 0; i < 2; i++) mote_world_destroy(worlds[i]);
    canvas_destroy(&on);
}

TEST(no_scene_needs_a_pipeline_that_its_pass_did_not_create)
{
    spy.stubs_shaders = true;
    host_image banner =
        host_image_create(&rig.host, VK_FORMAT_R8G8B8A8_UNORM, (VkExtent2D){1, 1}, VK_SAMPLE_COUNT_1_BIT);
    assert_done(mote_vulkan_bind_texture(rig.vulkan, HOST_TEXTURE_NAME,
                                         &(mote_vulkan_texture){.image.view = banner.view}));
    for (size_t i = 0; strcmp(scene_name(i), "blizzard") != 0; i++) { /* the gallery's first */
        scene *shown = scene_create(i);
        canvas on;
        canvas_create(&on, (canvas_def){.multisampled = shown->frame.samples > 1});
        on.def.on_demand = false;
        on.def.reversed_depth = !rig.is_dynamic && shown->frame.list->view.reversed_depth;
        on.target.scene_depth.view = shown->frame.soft ? banner.view : VK_NULL_HANDLE;
        spy.pipelines_made = 0;
        canvas_attach(&on);
        if (i == 0) print_message("a pass has %zu pipelines\n", spy.pipelines_made);
        assert_in_range(spy.pipelines_made, MOTE_SHADER_COUNT, rig.is_dynamic ? 100 : 600);
        spy.pipelines_made = 0;
        mote_vulkan_view view;
        begin_frame();
        assert_done(mote_vulkan_upload(rig.vulkan, rig.commands, shown->frame.list, &on.target, &view));
        end_frame();
        assert_int_equal(spy.pipelines_made, 0);
        canvas_destroy(&on);
        scene_destroy(shown);
    }
    host_image_destroy(&rig.host, &banner);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_1_0(the_layers_report_a_missing_barrier),
        ON_BOTH(nothing_is_reported_in_600_frames_while_effects_are_loaded_and_released),
        ON_1_0(views_that_are_all_uploaded_before_any_is_drawn_look_as_they_do_alone),
        ON_1_3(a_frame_keeps_its_data_and_its_textures_until_it_has_run),
        ON_1_3(a_prepared_texture_waits_any_number_of_frames_for_its_transfer),
        ON_1_3(a_warm_frame_creates_and_allocates_nothing),
        ON_BOTH(no_scene_needs_a_pipeline_that_its_pass_did_not_create)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
