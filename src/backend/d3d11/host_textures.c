/* The game's own textures: those bound by name, and the scene's depth and colour. */
#include "backend/d3d11/backend.h"

#include "base/name_table.h"

/* An entry of a name table. */
typedef struct binding {
    char *name;
    d3d11_texture texture;
    unsigned int flags;
} binding;

/* ---- The game's views ---- */

/* Asks both, since a debugging layer may give the game a wrapper in place of the device. */
static bool share_device(ID3D11DeviceChild *a, ID3D11DeviceChild *b)
{
    ID3D11Device *first, *second;
    ID3D11DeviceChild_GetDevice(a, &first);
    ID3D11DeviceChild_GetDevice(b, &second);
    const bool same = first == second;
    RELEASE(first);
    RELEASE(second);
    return same;
}

static bool is_srgb(ID3D11ShaderResourceView *view)
{
    D3D11_SHADER_RESOURCE_VIEW_DESC desc;
    ID3D11ShaderResourceView_GetDesc(view, &desc);
    const DXGI_FORMAT format = desc.Format;
    return format == DXGI_FORMAT_R8G8B8A8_UNORM_SRGB || format == DXGI_FORMAT_B8G8R8A8_UNORM_SRGB ||
           format == DXGI_FORMAT_B8G8R8X8_UNORM_SRGB || format == DXGI_FORMAT_BC1_UNORM_SRGB ||
           format == DXGI_FORMAT_BC2_UNORM_SRGB || format == DXGI_FORMAT_BC3_UNORM_SRGB ||
           format == DXGI_FORMAT_BC7_UNORM_SRGB;
}

/* Takes references to a view, which may be NULL, and to its texture. */
static bool hold_view(mote_d3d11 *d3d, ID3D11ShaderResourceView *view, const char *name, d3d11_texture *held)
{
    *held = (d3d11_texture){0};
    if (!view) return true;
    if (!share_device((ID3D11DeviceChild *)view, (ID3D11DeviceChild *)d3d->ring_buffer))
        return FAIL(&d3d->error, MOTE_ERROR_INVALID, "the view given for %s belongs to another device", name);
    D3D11_SHADER_RESOURCE_VIEW_DESC desc;
    ID3D11ShaderResourceView_GetDesc(view, &desc);
    if (desc.ViewDimension != D3D11_SRV_DIMENSION_TEXTURE2D)
        return FAIL(
            &d3d->error, MOTE_ERROR_INVALID,
            "the view given for %s must be of dimension TEXTURE2D: not multisampled, an array or a cube", name);
    D3D11_TEXTURE2D_DESC texture = {0};
    ID3D11ShaderResourceView_AddRef(view);
    held->view = view;
    ID3D11ShaderResourceView_GetResource(view, &held->resource);
    mote_d3d11_describe_texture(held->resource, &texture);
    held->first_level = desc.Texture2D.MostDetailedMip;
    held->levels = (UINT)min_size(desc.Texture2D.MipLevels, texture.MipLevels - held->first_level);
    held->width = level_side(texture.Width, held->first_level);
    held->height = level_side(texture.Height, held->first_level);
    return true;
}

static bool replace_view(mote_d3d11 *d3d, ID3D11ShaderResourceView *view, const char *name, d3d11_texture *kept)
{
    d3d11_texture held;
    if (!hold_view(d3d, view, name, &held)) return false;
    release_texture(kept);
    *kept = held;
    return true;
}

bool mote_d3d11_set_depth_texture(mote_d3d11 *d3d, ID3D11ShaderResourceView *view, mote_d3d11_depth holds)
{
    if (!d3d) return false;
    if ((unsigned int)holds > MOTE_D3D11_DEPTH_METRES)
        return FAIL(&d3d->error, MOTE_ERROR_INVALID, "%d is not a mote_d3d11_depth", (int)holds);
    if (!replace_view(d3d, view, "the scene's depth", &d3d->scene_depth)) return false;
    d3d->depth_holds = holds;
    return true;
}

bool mote_d3d11_set_color_texture(mote_d3d11 *d3d, ID3D11ShaderResourceView *view)
{
    return d3d && replace_view(d3d, view, "the scene's colour", &d3d->scene_color);
}

/* ---- Bindings by name ---- */

static void remove_binding(mote_d3d11 *d3d, binding *removed)
{
    release_texture(&removed->texture);
    name_table_remove(&d3d->bindings, sizeof *removed, removed, &d3d->def.allocator);
}

static bool check_sampling(mote_d3d11 *d3d, const char *name, ID3D11ShaderResourceView *view,
                           ID3D11SamplerState *sampler)
{
    if (sampler && !share_device((ID3D11DeviceChild *)sampler, (ID3D11DeviceChild *)d3d->trilinear))
        return FAIL(&d3d->error, MOTE_ERROR_INVALID, "the sampler given for %s belongs to another device",
                    name);
    D3D11_SHADER_RESOURCE_VIEW_DESC desc;
    ID3D11ShaderResourceView_GetDesc(view, &desc);
    UINT support = 0;
    ID3D11Device_CheckFormatSupport(d3d->device, desc.Format, &support);
    return (support & D3D11_FORMAT_SUPPORT_SHADER_SAMPLE) ||
           FAIL(&d3d->error, MOTE_ERROR_UNSUPPORTED, "the device cannot sample DXGI format %d, given for %s",
                (int)desc.Format, name);
}

bool mote_d3d11_bind_texture(mote_d3d11 *d3d, const char *name, ID3D11ShaderResourceView *view,
                             ID3D11SamplerState *sampler, unsigned int flags)
{
    if (!d3d) return false;
    if (!name) return FAIL(&d3d->error, MOTE_ERROR_INVALID, "the host texture's name is NULL");
    if (flags & ~(unsigned int)(MOTE_D3D11_PREMULTIPLIED | MOTE_D3D11_FLIPPED | MOTE_D3D11_LINEAR))
        return FAIL(&d3d->error, MOTE_ERROR_INVALID,
                    "the flags for \"%s\", 0x%X, are not mote_d3d11_texture_flags", name, flags);
    binding *bound = name_table_find(&d3d->bindings, sizeof *bound, name);
    if (!view) {
        if (bound) remove_binding(d3d, bound);
        return true;
    }
    d3d11_texture held;
    if (!check_sampling(d3d, name, view, sampler) || !hold_view(d3d, view, name, &held)) return false;
    if (!bound) bound = name_table_add(&d3d->bindings, sizeof *bound, name, &d3d->def.allocator, &d3d->error);
    if (!bound) {
        release_texture(&held);
        return false;
    }
    if (sampler) ID3D11SamplerState_AddRef(sampler);
    held.sampler = sampler;
    release_texture(&bound->texture);
    bound->texture = held;
    bound->flags = flags | (is_srgb(view) ? MOTE_D3D11_LINEAR : 0u);
    return true;
}

bool mote_d3d11_find_host_texture(void *context, const char *name, mote_host_texture *found, mote_error *error)
{
    const mote_d3d11 *d3d = context;
    const binding *bound = name_table_find(&d3d->bindings, sizeof *bound, name);
    if (!bound)
        return FAIL(error, MOTE_ERROR_INVALID,
                    "the host texture \"%s\" is not bound: call mote_d3d11_bind_texture before drawing", name);
    if (mote_d3d11_is_target(&d3d->target, &bound->texture))
        return FAIL(error, MOTE_ERROR_INVALID, "the host texture \"%s\" is also the target of this draw", name);
    *found = (mote_host_texture){.texture = handle_of(&bound->texture),
                                 .premultiplied = bound->flags & MOTE_D3D11_PREMULTIPLIED,
                                 .flipped = bound->flags & MOTE_D3D11_FLIPPED,
                                 .linear = bound->flags & MOTE_D3D11_LINEAR};
    return true;
}

void mote_d3d11_free_host_textures(mote_d3d11 *d3d)
{
    binding *bindings = d3d->bindings.data;
    for (size_t i = 0; i < d3d->bindings.size / sizeof *bindings; i++) release_texture(&bindings[i].texture);
    name_table_free(&d3d->bindings, sizeof *bindings, &d3d->def.allocator);
    release_texture(&d3d->scene_depth);
    release_texture(&d3d->scene_color);
}
