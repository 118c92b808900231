/* Copies a texture to the device, in a size that the device takes.
 *
 * Copies live in the default pool, which 9 and 9Ex both have. The core keeps the pixels, so the managed pool
 * would only hold them a second time. */
#include "d3d9/backend.h"

typedef struct extent {
    int width, height;
} extent;

typedef struct texel {
    uint32_t rgba[4];
} texel;

static int at_least_one(int side)
{
    return side > 1 ? side : 1;
}

static int power_of_two_from(int side)
{
    int power = 1;
    while (power < side) power *= 2;
    return power;
}

static extent halved(extent size)
{
    return (extent){at_least_one(size.width / 2), at_least_one(size.height / 2)};
}

/* Conditional support for other sizes excludes mip levels, so it counts as none. */
static extent fit_size(const D3DCAPS9 *caps, extent size)
{
    if (caps->TextureCaps & D3DPTEXTURECAPS_POW2)
        size = (extent){power_of_two_from(size.width), power_of_two_from(size.height)};
    if (caps->TextureCaps & D3DPTEXTURECAPS_SQUAREONLY)
        size.width = size.height = size.width > size.height ? size.width : size.height;
    while ((DWORD)size.width > caps->MaxTextureWidth || (DWORD)size.height > caps->MaxTextureHeight)
        size = halved(size);
    uint64_t ratio = caps->MaxTextureAspectRatio; /* 0 for any */
    while (ratio && (uint64_t)size.width > (uint64_t)size.height * ratio) size.height *= 2;
    while (ratio && (uint64_t)size.height > (uint64_t)size.width * ratio) size.width *= 2;
    return size;
}

/* The largest level that is less than twice the size, so that bilinear sampling skips none of its texels. */
static mote_image level_for(const mote_texture *texture, extent size)
{
    for (int level = 0;; level++) {
        mote_image image = mote_texture_level(texture, level);
        if (image.width < 2 * size.width && image.height < 2 * size.height) return image;
    }
}

static int clamp_index(int index, int count)
{
    return index < 0 ? 0 : index < count ? index : count - 1;
}

static texel texel_at(const mote_image *image, int x, int y)
{
    size_t row = (size_t)clamp_index(y, image->height), column = (size_t)clamp_index(x, image->width);
    const uint8_t *rgba = image->rgba + (row * (size_t)image->width + column) * 4;
    return (texel){{rgba[0], rgba[1], rgba[2], rgba[3]}};
}

/* A texel of the image as stretched to `size`. */
static texel sample(const mote_image *image, extent size, int x, int y)
{
    if (image->width == size.width && image->height == size.height) return texel_at(image, x, y);
    float u = ((float)x + 0.5f) * (float)image->width / (float)size.width - 0.5f;
    float v = ((float)y + 0.5f) * (float)image->height / (float)size.height - 0.5f;
    float left = floorf(u), top = floorf(v);
    float sum[4] = {0.5f, 0.5f, 0.5f, 0.5f};
    for (int down = 0; down < 2; down++)
        for (int across = 0; across < 2; across++) {
            float weight = (across ? u - left : 1 - (u - left)) * (down ? v - top : 1 - (v - top));
            texel corner = texel_at(image, (int)left + across, (int)top + down);
            for (int c = 0; c < 4; c++) sum[c] += weight * (float)corner.rgba[c];
        }
    return (texel){{(uint32_t)sum[0], (uint32_t)sum[1], (uint32_t)sum[2], (uint32_t)sum[3]}};
}

/* The same with straight alpha. Filtering mixes the colour of texels that are cut away into the edge, so each
 * of those takes the colour around it, or failing that `mean`. */
static texel sample_straight(const mote_image *image, extent size, int x, int y, texel mean)
{
    texel own = sample(image, size, x, y), color = own;
    if (own.rgba[3] < 128) {
        for (int i = 0; i < 9; i++) {
            texel neighbour = sample(image, size, x + i % 3 - 1, y + i / 3 - 1);
            for (int c = 0; c < 4; c++) color.rgba[c] += neighbour.rgba[c];
        }
        if (color.rgba[3] == 0) color = mean;
    }
    uint32_t alpha = color.rgba[3];
    for (int c = 0; c < 3; c++)
        own.rgba[c] = alpha ? (uint32_t)min_size((color.rgba[c] * 255 + alpha / 2) / alpha, 255) : 0;
    return own;
}

static void write_level(const texture_copy *copy, extent size, D3DLOCKED_RECT rect)
{
    mote_image image = level_for(copy->source, size), smallest = level_for(copy->source, (extent){1, 1});
    texel mean = texel_at(&smallest, 0, 0);
    for (int y = 0; y < size.height; y++) {
        D3DCOLOR *row = (D3DCOLOR *)((char *)rect.pBits + (ptrdiff_t)y * rect.Pitch);
        for (int x = 0; x < size.width; x++) {
            texel found =
                copy->straight ? sample_straight(&image, size, x, y, mean) : sample(&image, size, x, y);
            row[x] = pack_color(found.rgba[0], found.rgba[1], found.rgba[2], found.rgba[3]);
        }
    }
}

static bool write_levels(mote_d3d9 *d3d, texture_copy *copy, IDirect3DTexture9 *staging, extent size)
{
    UINT count = IDirect3DTexture9_GetLevelCount(staging);
    for (UINT level = 0; level < count; level++, size = halved(size)) {
        D3DLOCKED_RECT rect;
        if (!CALL(d3d, staging, LockRect, level, &rect, NULL, 0)) return false;
        write_level(copy, size, rect);
        if (!CALL(d3d, staging, UnlockRect, level)) return false;
        copy->bytes += (size_t)size.width * (size_t)size.height * sizeof(D3DCOLOR);
    }
    return true;
}

static bool create_texture(mote_d3d9 *d3d, extent size, UINT levels, D3DPOOL pool, IDirect3DTexture9 **texture)
{
    return CALL(d3d, d3d->device, CreateTexture, (UINT)size.width, (UINT)size.height, levels, 0,
                D3DFMT_A8R8G8B8, pool, texture, NULL);
}

static bool upload_source(mote_d3d9 *d3d, texture_copy *copy)
{
    mote_image full = mote_texture_level(copy->source, 0);
    extent size = fit_size(&d3d->caps, (extent){full.width, full.height});
    if (size.width != full.width || size.height != full.height)
        copy->surface.fallbacks |= 1u << MOTE_D3D9_TEXTURE_RESIZED;
    UINT levels = d3d->caps.TextureCaps & D3DPTEXTURECAPS_MIPMAP ? 0 : 1; /* 0 is all of them */
    if (levels == 1) copy->surface.fallbacks |= 1u << MOTE_D3D9_NO_MIP_LEVELS;

    IDirect3DTexture9 *staging = NULL, *texture = NULL;
    bool ok = create_texture(d3d, size, levels, D3DPOOL_DEFAULT, &texture) &&
              create_texture(d3d, size, levels, D3DPOOL_SYSTEMMEM, &staging) &&
              write_levels(d3d, copy, staging, size) &&
              CALL(d3d, d3d->device, UpdateTexture, (IDirect3DBaseTexture9 *)staging,
                   (IDirect3DBaseTexture9 *)texture);
    RELEASE(staging);
    if (!ok) RELEASE(texture);
    copy->surface.texture = texture;
    return ok;
}

bool mote_d3d9_upload(mote_d3d9 *d3d, texture_copy *copy)
{
    if (copy->contour == 0) return upload_source(d3d, copy);
    mote_error error;
    mote_texture *field = copy->source,
                 *traced = mote_texture_trace(field, copy->contour, &d3d->def.allocator, &error);
    if (!traced) return FAIL(&d3d->error, error.code, "%s", error.message);
    copy->source = traced;
    copy->surface.fallbacks = 1u << MOTE_D3D9_TRACED_GLYPHS;
    bool uploaded = upload_source(d3d, copy);
    copy->source = field;
    mote_texture_release(traced);
    return uploaded;
}
