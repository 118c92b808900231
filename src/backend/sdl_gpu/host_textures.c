/* The game's own textures, bound by name. */
#include "backend/sdl_gpu/backend.h"

#include "base/name_table.h"

/* An entry of a name table. */
typedef struct host_texture {
    char *name;
    SDL_GPUTextureSamplerBinding binding;
    unsigned int flags;
} host_texture;

bool mote_sdl_gpu_bind_texture(mote_sdl_gpu *gpu, const char *name, SDL_GPUTexture *texture,
                               SDL_GPUSampler *sampler, unsigned int flags)
{
    if (!gpu) return false;
    if (!name) return FAIL(&gpu->error, MOTE_ERROR_INVALID, "the host texture's name is NULL");
    if (flags & ~(unsigned int)(MOTE_SDL_GPU_PREMULTIPLIED | MOTE_SDL_GPU_FLIPPED | MOTE_SDL_GPU_LINEAR))
        return FAIL(&gpu->error, MOTE_ERROR_INVALID,
                    "the flags for \"%s\", 0x%X, are not mote_sdl_gpu_texture_flags", name, flags);
    host_texture *bound = name_table_find(&gpu->host_textures, sizeof *bound, name);
    if (!texture) {
        if (bound) name_table_remove(&gpu->host_textures, sizeof *bound, bound, &gpu->allocator);
        return true;
    }
    if (!bound) bound = name_table_add(&gpu->host_textures, sizeof *bound, name, &gpu->allocator, &gpu->error);
    if (!bound) return false;
    bound->binding = (SDL_GPUTextureSamplerBinding){texture, sampler ? sampler : gpu->trilinear};
    bound->flags = flags;
    return true;
}

/* The handle points into the array, which stays put until mote_sdl_gpu_upload has resolved its draws. */
bool mote_sdl_gpu_find_host_texture(void *context, const char *name, mote_host_texture *found,
                                    mote_error *error)
{
    const mote_sdl_gpu *gpu = context;
    const host_texture *bound = name_table_find(&gpu->host_textures, sizeof *bound, name);
    if (!bound)
        return FAIL(error, MOTE_ERROR_INVALID,
                    "the host texture \"%s\" is not bound: call mote_sdl_gpu_bind_texture before uploading",
                    name);
    *found = (mote_host_texture){.texture = handle_of(&bound->binding),
                                 .premultiplied = bound->flags & MOTE_SDL_GPU_PREMULTIPLIED,
                                 .flipped = bound->flags & MOTE_SDL_GPU_FLIPPED,
                                 .linear = bound->flags & MOTE_SDL_GPU_LINEAR};
    return true;
}

void mote_sdl_gpu_free_host_textures(mote_sdl_gpu *gpu)
{
    name_table_free(&gpu->host_textures, sizeof(host_texture), &gpu->allocator);
}
