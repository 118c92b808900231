#include "effect/texture.h"

#include "art/art.h"
#include "base/maths.h"
#include "base/once.h"
#include "effect/mipmap.h"

struct mote_texture {
    mote_refcount owners;
    mote_refcount watchers; /* and one more for all the owners together */
    mote_allocator allocator;
    int width, height;
    uint8_t *pixels; /* every mip level, end to end */
    char *host_name;
    mote_texture *top_view;
    mote_once for_cutout; /* owned, unless it is this texture itself */
};

static mote_texture *new_texture(const mote_allocator *given, mote_error *error)
{
    mote_allocator allocator = mote_choose_allocator(given);
    mote_texture *texture = mote_allocate_zeroed(&allocator, sizeof *texture, error);
    if (!texture) return NULL;
    texture->allocator = allocator;
    refcount_add(&texture->owners, 1);
    refcount_add(&texture->watchers, 1);
    return texture;
}

static mote_texture *abandon(mote_texture *texture)
{
    mote_texture_release(texture);
    return NULL;
}

static mote_texture *new_image(int width, int height, const mote_allocator *allocator, mote_error *error)
{
    mote_texture *texture = new_texture(allocator, error);
    if (!texture) return NULL;
    texture->width = width;
    texture->height = height;
    texture->pixels = mote_allocate_zeroed(&texture->allocator, mote_mipmap_bytes(width, height), error);
    return texture->pixels ? texture : abandon(texture);
}

mote_texture *mote_texture_create(const void *rgba, int width, int height, const mote_allocator *allocator,
                                  mote_error *error)
{
    mote_clear_error(error);
    if (!rgba || width < 1 || height < 1) {
        mote_set_error(error, MOTE_ERROR_INVALID, "a texture needs pixels, and a size of 1 x 1 or more");
        return NULL;
    }
    if (width > MOTE_MAX_TEXTURE_SIDE || height > MOTE_MAX_TEXTURE_SIDE) {
        mote_set_error(error, MOTE_ERROR_LIMIT, "a texture of %d x %d is past the limit of %d pixels a side",
                       width, height, MOTE_MAX_TEXTURE_SIDE);
        return NULL;
    }
    mote_texture *texture = new_image(width, height, allocator, error);
    if (!texture) return NULL;
    memcpy(texture->pixels, rgba, (size_t)width * (size_t)height * 4);
    mote_mipmap_build(texture->pixels, width, height);
    return texture;
}

mote_texture *mote_texture_from_alpha(const uint8_t *alpha, int width, int height,
                                      const mote_allocator *allocator, mote_error *error)
{
    mote_texture *texture = new_image(width, height, allocator, error);
    if (texture) mote_mipmap_from_alpha(texture->pixels, alpha, width, height);
    return texture;
}

mote_texture *mote_texture_trace(const mote_texture *field, float contour, const mote_allocator *allocator,
                                 mote_error *error)
{
    mote_clear_error(error);
    if (!field || !field->pixels || !(contour > 0 && contour < 1)) {
        mote_set_error(error, MOTE_ERROR_INVALID,
                       "expected a texture with pixels, and a contour between 0 and 1");
        return NULL;
    }
    mote_texture *texture = new_image(field->width, field->height, allocator, error);
    if (!texture) return NULL;
    for (size_t at = 0; at < (size_t)field->width * (size_t)field->height * 4; at += 4) {
        float inside = ((float)field->pixels[at + 3] / 255 - contour) * MOTE_CONTOUR_TEXELS;
        memset(texture->pixels + at, 255, 3);
        texture->pixels[at + 3] = (uint8_t)(clamp_float(inside + 0.5f, 0, 1) * 255 + 0.5f);
    }
    mote_mipmap_build(texture->pixels, field->width, field->height);
    return texture;
}

static const mote_artwork *find_artwork(const char *name)
{
    for (size_t i = 0; name && mote_artwork_at(i); i++)
        if (strcmp(mote_artwork_at(i)->name, name) == 0) return mote_artwork_at(i);
    return NULL;
}

mote_texture *mote_texture_builtin(const char *name, const mote_allocator *allocator, mote_error *error)
{
    mote_clear_error(error);
    const mote_artwork *artwork = find_artwork(name);
    if (!artwork) {
        mote_set_error(error, MOTE_ERROR_INVALID, "there is no built-in texture \"%s\"", name ? name : "");
        return NULL;
    }
    mote_texture *texture = new_image(artwork->width, artwork->height, allocator, error);
    if (!texture) return NULL;
    if (!artwork->paint(texture->pixels, &texture->allocator, error)) return abandon(texture);
    mote_mipmap_build(texture->pixels, texture->width, texture->height);
    if (!artwork->top_view) return texture;
    texture->top_view = mote_texture_builtin(artwork->top_view, allocator, error);
    return texture->top_view ? texture : abandon(texture);
}

const char *mote_texture_builtin_name(size_t index)
{
    const mote_artwork *artwork = mote_artwork_at(index);
    return artwork ? artwork->name : NULL;
}

mote_texture *mote_texture_host(const char *name, const mote_allocator *allocator, mote_error *error)
{
    mote_clear_error(error);
    if (!name || !*name) {
        mote_set_error(error, MOTE_ERROR_INVALID, "a host texture needs a name");
        return NULL;
    }
    mote_texture *texture = new_texture(allocator, error);
    if (!texture) return NULL;
    size_t size = strlen(name) + 1;
    texture->host_name = mote_allocate(&texture->allocator, size, error);
    if (!texture->host_name) return abandon(texture);
    memcpy(texture->host_name, name, size);
    return texture;
}

mote_texture *mote_texture_for_cutout(mote_texture *texture, mote_error *error)
{
    mote_texture *known = texture->pixels ? once_get(&texture->for_cutout) : texture;
    if (known) return known;
    mote_texture *copy = new_image(texture->width, texture->height, &texture->allocator, error);
    if (!copy) return NULL;
    size_t bytes = mote_mipmap_bytes(copy->width, copy->height);
    memcpy(copy->pixels, texture->pixels, bytes);
    mote_mipmap_keep_coverage(copy->pixels, copy->width, copy->height);
    copy->top_view = mote_texture_retain(texture->top_view);
    once_set(&copy->for_cutout, copy);
    known = once_set(&texture->for_cutout, memcmp(copy->pixels, texture->pixels, bytes) == 0 ? texture : copy);
    if (known != copy) mote_texture_release(copy);
    return known;
}

float mote_texture_sample(const mote_texture *texture, mote_vec2 uv, int channel)
{
    if (!texture->pixels) return 1;
    int width = texture->width, height = texture->height;
    float x = clamp_float(uv.x * (float)width - 0.5f, 0, (float)(width - 1));
    float y = clamp_float(uv.y * (float)height - 0.5f, 0, (float)(height - 1));
    int column = (int)x, row = (int)y, right = column + 1 < width ? 4 : 0;
    const uint8_t *top = texture->pixels + 4 * (row * width + column) + channel;
    const uint8_t *bottom = row + 1 < height ? top + 4 * width : top;
    float above = (float)top[0] + (float)(top[right] - top[0]) * (x - (float)column);
    float below = (float)bottom[0] + (float)(bottom[right] - bottom[0]) * (x - (float)column);
    return (above + (below - above) * (y - (float)row)) / 255;
}

mote_texture *mote_texture_retain(mote_texture *texture)
{
    if (texture) refcount_add(&texture->owners, 1);
    return texture;
}

void mote_texture_release(mote_texture *texture)
{
    if (!texture || refcount_add(&texture->owners, -1) > 0) return;
    mote_texture *for_cutout = once_get(&texture->for_cutout);
    if (for_cutout != texture) mote_texture_release(for_cutout);
    mote_texture_release(texture->top_view);
    mote_free(&texture->allocator, texture->pixels, mote_mipmap_bytes(texture->width, texture->height));
    if (texture->host_name) mote_free(&texture->allocator, texture->host_name, strlen(texture->host_name) + 1);
    mote_texture_unwatch(texture);
}

void mote_texture_watch(mote_texture *texture)
{
    if (texture) refcount_add(&texture->watchers, 1);
}

bool mote_texture_is_gone(const mote_texture *texture)
{
    return !texture || refcount_is_zero(&texture->owners);
}

void mote_texture_unwatch(mote_texture *texture)
{
    if (texture && refcount_add(&texture->watchers, -1) == 0)
        mote_free(&texture->allocator, texture, sizeof *texture);
}

mote_texture *mote_texture_top_view(mote_texture *texture)
{
    return texture && texture->top_view ? texture->top_view : texture;
}

int mote_texture_level_count(const mote_texture *texture)
{
    if (!texture) return 0;
    int levels = 0;
    for (int sides = texture->width | texture->height; sides; sides >>= 1) levels++;
    return levels;
}

mote_image mote_texture_level(const mote_texture *texture, int level)
{
    if (level < 0 || level >= mote_texture_level_count(texture)) return (mote_image){NULL, 0, 0};
    mote_image image = {texture->pixels, texture->width, texture->height};
    while (level-- > 0) image = mote_mipmap_next(image);
    return image;
}

const char *mote_texture_host_name(const mote_texture *texture)
{
    return texture ? texture->host_name : NULL;
}
