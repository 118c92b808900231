/* A back end written against release 0.2, which calls every function of mote/render.h. */
#include "scene.h"

#include <mote/render.h>

typedef struct counts {
    uint64_t created, destroyed, uploaded;
} counts;

static mote_gpu_texture create_texture(void *context, const mote_gpu_texture_def *def, mote_error *error)
{
    (void)error;
    EXPECT(def->width > 0 && def->height > 0 && def->levels > 0 && def->label);
    return ++((counts *)context)->created;
}

static bool upload(void *context, const mote_gpu_upload *upload, mote_error *error)
{
    (void)error;
    counts *device = context;
    EXPECT(upload->texture <= device->created && upload->data);
    device->uploaded += upload->size;
    return true;
}

static void destroy_texture(void *context, mote_gpu_texture texture)
{
    EXPECT(texture != 0);
    ((counts *)context)->destroyed++;
}

static bool is_listed(mote_pipeline wanted)
{
    mote_pipeline each;
    for (size_t i = 0; mote_pipeline_at(i, &each); i++)
        if (each.shader == wanted.shader && each.layout == wanted.layout && each.blend == wanted.blend &&
            each.depth_test == wanted.depth_test)
            return true;
    return false;
}

int main(void)
{
    uint16_t indices[MOTE_QUAD_INDEX_COUNT];
    mote_write_quad_indices(indices);
    EXPECT(indices[6] == indices[0] + 4);

    counts device = {0};
    mote_error error;
    mote_renderer_def def = mote_default_renderer_def();
    def.device.create_texture = create_texture;
    def.device.upload = upload;
    def.device.destroy_texture = destroy_texture;
    def.device.context = &device;
    mote_renderer *renderer = mote_renderer_create(&def, &error);
    mote_commands commands;
    EXPECT(renderer && mote_renderer_warm_up(renderer, &commands, &error));
    EXPECT(commands.draw_count == MOTE_SHADER_COUNT);

    const scene shown = scene_create();
    EXPECT(mote_renderer_prepare(renderer, shown.effect, &error) &&
           mote_renderer_get_stats(renderer).images == 1);
    const mote_render_target target = {.zero_to_one_depth = true};
    EXPECT(mote_renderer_build(renderer, shown.list, &target, &commands, &error) && commands.draw_count == 1);
    const mote_draw_command *draw = commands.draws;
    EXPECT(draw->instance_count == 1 && draw->vertex_count == 4 && draw->images[0] && draw->uniforms[0].size);
    EXPECT(draw->pipeline.blend == MOTE_STATE_PREMULTIPLIED && is_listed(draw->pipeline));
    EXPECT(mote_get_shader_info(draw->pipeline.shader).input == MOTE_INPUT_RECORDS);
    EXPECT(mote_get_vertex_input(draw->pipeline).stride == draw->instances.size);

    scene_destroy(shown);
    mote_renderer_trim(renderer);
    EXPECT(mote_renderer_get_stats(renderer).images == 0);
    mote_renderer_destroy(renderer);
    EXPECT(device.uploaded > 0 && device.destroyed == device.created);
    return 0;
}
