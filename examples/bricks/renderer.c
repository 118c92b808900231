#include "renderer.h"

enum { QUADS_AT_ONCE = 256 };

/* Mote's colours are premultiplied, so this one mode serves alpha and additive quads alike. */
static SDL_BlendMode premultiplied(void)
{
    const SDL_BlendFactor one = SDL_BLENDFACTOR_ONE, rest = SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA;
    return SDL_ComposeCustomBlendMode(one, rest, SDL_BLENDOPERATION_ADD, one, rest, SDL_BLENDOPERATION_ADD);
}

static void forget(renderer *to, int slot)
{
    if (to->copies[slot]) SDL_DestroyTexture(to->copies[slot]);
    mote_texture_unwatch(to->known[slot]);
    to->copies[slot] = NULL;
    to->known[slot] = NULL;
}

/* Copies are found by the texture's address, which is not reused while it is watched. */
static SDL_Texture *copy_of(renderer *to, mote_texture *texture)
{
    int slot = -1;
    for (int i = 0; i < MOST_TEXTURES; i++) {
        if (to->known[i] == texture) return to->copies[i];
        if (mote_texture_is_gone(to->known[i])) slot = i;
    }
    if (slot < 0) return SDL_SetError("more than %d textures", MOST_TEXTURES), NULL;
    forget(to, slot);
    mote_texture_watch(to->known[slot] = texture);

    const mote_image image = mote_texture_level(texture, 0);
    SDL_Texture *copy =
        SDL_CreateTexture(to->sdl, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, image.width, image.height);
    SDL_UpdateTexture(copy, NULL, image.rgba, 4 * image.width);
    SDL_SetTextureScaleMode(copy, SDL_ScaleModeLinear);
    SDL_SetTextureBlendMode(copy, premultiplied());
    return to->copies[slot] = copy;
}

bool renderer_draw(renderer *to, const mote_draw_list *list)
{
    if (SDL_SetRenderDrawBlendMode(to->sdl, premultiplied()) != 0) return false;
    for (const mote_batch *batch = list->batches; batch < list->batches + list->batch_count; batch++) {
        for (size_t first = 0, count; first < batch->count; first += count) {
            count = mote_batch_run(batch, first); /* these share a texture */
            if (count > QUADS_AT_ONCE) count = QUADS_AT_ONCE;
            const uint32_t texture = list->styles[mote_batch_record(batch, first).style].texture;
            SDL_Texture *copy = texture == MOTE_NO_TEXTURE ? NULL : copy_of(to, list->textures[texture]);
            if (!copy && texture != MOTE_NO_TEXTURE) return false;

            mote_vertex corners[6 * QUADS_AT_ONCE];
            const int stride = sizeof *corners;
            mote_expand_triangles(list, batch, first, count, corners);
            if (SDL_RenderGeometryRaw(to->sdl, copy, &corners->position.x, stride, (SDL_Color *)corners->color,
                                      stride, &corners->u, stride, 6 * (int)count, NULL, 0, 0) != 0)
                return false;
        }
    }
    return true;
}

void renderer_close(renderer *to)
{
    for (int slot = 0; slot < MOST_TEXTURES; slot++) forget(to, slot);
}
