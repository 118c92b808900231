/* A program written against release 0.2, which calls every function of mote-sdl-gpu. */
#include "scene.h"

#include <SDL3/SDL.h>
#include <mote/sdl_gpu.h>

static const mote_sdl_gpu_target target = {.color_format = SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM};

static void submit_and_check(SDL_GPUDevice *device, SDL_GPUCommandBuffer *commands, SDL_GPUTexture *texture)
{
    const SDL_GPUTransferBufferCreateInfo info = {.usage = SDL_GPU_TRANSFERBUFFERUSAGE_DOWNLOAD,
                                                  .size = SIDE * SIDE * 4};
    SDL_GPUTransferBuffer *pixels = SDL_CreateGPUTransferBuffer(device, &info);
    SDL_GPUCopyPass *copy = SDL_BeginGPUCopyPass(commands);
    SDL_DownloadFromGPUTexture(copy, &(SDL_GPUTextureRegion){.texture = texture, .w = SIDE, .h = SIDE, .d = 1},
                               &(SDL_GPUTextureTransferInfo){.transfer_buffer = pixels});
    SDL_EndGPUCopyPass(copy);
    EXPECT(SDL_SubmitGPUCommandBuffer(commands) && SDL_WaitForGPUIdle(device));
    scene_check(SDL_MapGPUTransferBuffer(device, pixels, false));
    SDL_UnmapGPUTransferBuffer(device, pixels);
    SDL_ReleaseGPUTransferBuffer(device, pixels);
}

static void draw_both_ways(SDL_GPUDevice *device, mote_sdl_gpu *gpu, const scene *shown)
{
    const SDL_GPUTextureCreateInfo info = {.format = target.color_format,
                                           .usage = SDL_GPU_TEXTUREUSAGE_COLOR_TARGET,
                                           .width = SIDE,
                                           .height = SIDE,
                                           .layer_count_or_depth = 1,
                                           .num_levels = 1};
    const SDL_GPUColorTargetInfo color = {.texture = SDL_CreateGPUTexture(device, &info),
                                          .load_op = SDL_GPU_LOADOP_CLEAR};
    SDL_GPUCommandBuffer *commands = SDL_AcquireGPUCommandBuffer(device);
    EXPECT(mote_sdl_gpu_prepare(gpu, commands, shown->effect) && mote_sdl_gpu_get_stats(gpu).textures == 1);
    EXPECT(mote_sdl_gpu_upload(gpu, commands, shown->list, &target));
    SDL_GPURenderPass *pass = SDL_BeginGPURenderPass(commands, &color, 1, NULL);
    EXPECT(mote_sdl_gpu_draw(gpu, commands, pass) && mote_sdl_gpu_get_stats(gpu).quads == 1);
    SDL_EndGPURenderPass(pass);
    submit_and_check(device, commands, color.texture);

    commands = SDL_AcquireGPUCommandBuffer(device);
    EXPECT(mote_sdl_gpu_upload(gpu, commands, shown->list, &target));
    EXPECT(mote_sdl_gpu_draw_passes(gpu, commands, &color, NULL));
    submit_and_check(device, commands, color.texture);
    SDL_ReleaseGPUTexture(device, color.texture);
}

int main(void)
{
    SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "offscreen", SDL_HINT_OVERRIDE);
    EXPECT(SDL_Init(SDL_INIT_VIDEO));
    SDL_GPUDevice *device = SDL_CreateGPUDevice(mote_sdl_gpu_shader_formats(), false, NULL);
    expect(device, SDL_GetError(), __FILE__, __LINE__);
    mote_error error;
    const mote_sdl_gpu_def def = mote_default_sdl_gpu_def();
    mote_sdl_gpu *gpu = mote_sdl_gpu_create(device, &def, &error);
    expect(gpu, error.message, __FILE__, __LINE__);
    EXPECT(mote_sdl_gpu_bind_texture(gpu, "sky", NULL, NULL, MOTE_SDL_GPU_FLIPPED));
    EXPECT(mote_sdl_gpu_set_material(gpu, 1, NULL));
    const mote_sdl_gpu_target shadow_map = {.depth_format = SDL_GPU_TEXTUREFORMAT_D16_UNORM};
    EXPECT(mote_sdl_gpu_warm_up(gpu, &shadow_map, MOTE_SDL_GPU_DEPTH_ONLY));
    EXPECT(mote_sdl_gpu_get_stats(gpu).pipelines > 0);

    const scene shown = scene_create();
    draw_both_ways(device, gpu, &shown);
    scene_destroy(shown);
    SDL_GPUCommandBuffer *commands = SDL_AcquireGPUCommandBuffer(device);
    EXPECT(!mote_sdl_gpu_upload(gpu, commands, NULL, &target) &&
           mote_sdl_gpu_error(gpu)->code == MOTE_ERROR_INVALID);
    mote_sdl_gpu_trim(gpu, commands);
    EXPECT(SDL_SubmitGPUCommandBuffer(commands) && mote_sdl_gpu_get_stats(gpu).textures == 0);
    mote_sdl_gpu_destroy(gpu);
    SDL_DestroyGPUDevice(device);
    SDL_Quit();
    return 0;
}
