/* Which device texture stands for each of a list's: a copy of Mote's own, or one that the host has bound. */
#include "d3d9/backend.h"

typedef struct binding {
    char *name;
    IDirect3DTexture9 *texture; /* holds a reference */
    bool premultiplied, default_pool;
} binding;

static void drop_copies(mote_d3d9 *d3d, bool all)
{
    texture_copy *copies = d3d->copies.data;
    for (size_t i = d3d->stats.textures; i-- > 0;) {
        if (!all && !mote_texture_is_gone(copies[i].source)) continue;
        RELEASE(copies[i].surface.texture);
        mote_texture_unwatch(copies[i].source);
        d3d->stats.texture_bytes -= copies[i].bytes;
        d3d->copies.size -= sizeof *copies;
        copies[i] = copies[--d3d->stats.textures];
    }
}

void mote_d3d9_trim(mote_d3d9 *d3d)
{
    if (d3d) drop_copies(d3d, false);
}

static const texture_copy *find_or_upload(mote_d3d9 *d3d, mote_texture *source, bool straight, float contour)
{
    const texture_copy *copies = d3d->copies.data;
    for (size_t i = 0; i < d3d->stats.textures; i++)
        if (copies[i].source == source && copies[i].straight == straight && copies[i].contour == contour)
            return &copies[i];

    texture_copy *copy = mote_buffer_reserve(&d3d->copies, sizeof *copy, &d3d->def.allocator, &d3d->error);
    if (!copy) return NULL;
    *copy = (texture_copy){.source = source, .straight = straight, .contour = contour};
    if (!mote_d3d9_upload(d3d, copy)) return NULL;
    mote_texture_watch(source);
    d3d->copies.size += sizeof *copy;
    d3d->stats.textures++;
    d3d->stats.texture_bytes += copy->bytes;
    return copy;
}

/* An effect does not tell how each texture is blended, so both forms are made. */
bool mote_d3d9_prepare(mote_d3d9 *d3d, const mote_effect *effect)
{
    if (!d3d) return false;
    if (!effect) return FAIL(&d3d->error, MOTE_ERROR_INVALID, "the effect is NULL");
    for (size_t i = 0;; i++) {
        mote_texture *texture = mote_effect_texture(effect, i);
        if (!texture) return true;
        if (mote_texture_host_name(texture)) continue;
        if (!find_or_upload(d3d, texture, false, 0) || !find_or_upload(d3d, texture, true, 0)) return false;
    }
}

static binding *find_binding(const mote_d3d9 *d3d, const char *name)
{
    binding *bindings = d3d->bindings.data;
    for (size_t i = 0; i < d3d->bindings.size / sizeof *bindings; i++)
        if (strcmp(bindings[i].name, name) == 0) return &bindings[i];
    return NULL;
}

static binding *add_binding(mote_d3d9 *d3d, const char *name)
{
    size_t name_size = strlen(name) + 1;
    binding *added = mote_buffer_reserve(&d3d->bindings, sizeof *added, &d3d->def.allocator, &d3d->error);
    if (!added) return NULL;
    *added = (binding){.name = mote_allocate(&d3d->def.allocator, name_size, &d3d->error)};
    if (!added->name) return NULL;
    memcpy(added->name, name, name_size);
    d3d->bindings.size += sizeof *added;
    return added;
}

/* The last binding takes its place. */
static void remove_binding(mote_d3d9 *d3d, binding *removed)
{
    RELEASE(removed->texture);
    mote_free(&d3d->def.allocator, removed->name, strlen(removed->name) + 1);
    d3d->bindings.size -= sizeof *removed;
    *removed = ((binding *)d3d->bindings.data)[d3d->bindings.size / sizeof *removed];
}

bool mote_d3d9_bind_texture(mote_d3d9 *d3d, const char *name, IDirect3DTexture9 *texture, unsigned int flags)
{
    if (!d3d) return false;
    if (!name) return FAIL(&d3d->error, MOTE_ERROR_INVALID, "the host texture's name is NULL");
    if (flags & ~(unsigned int)MOTE_D3D9_PREMULTIPLIED)
        return FAIL(&d3d->error, MOTE_ERROR_INVALID, "0x%x is not a set of mote_d3d9_texture_flags", flags);
    binding *bound = find_binding(d3d, name);
    if (!texture) {
        if (bound) remove_binding(d3d, bound);
        return true;
    }

    D3DSURFACE_DESC desc;
    if (!CALL(d3d, texture, GetLevelDesc, 0, &desc)) return false;
    if (desc.Pool == D3DPOOL_SYSTEMMEM || desc.Pool == D3DPOOL_SCRATCH)
        return FAIL(&d3d->error, MOTE_ERROR_INVALID,
                    "the host texture \"%s\" must be in the default or the managed pool", name);
    if (!bound) bound = add_binding(d3d, name);
    if (!bound) return false;
    IDirect3DTexture9_AddRef(texture);
    RELEASE(bound->texture);
    *bound = (binding){bound->name, texture, flags & MOTE_D3D9_PREMULTIPLIED, desc.Pool == D3DPOOL_DEFAULT};
    return true;
}

void mote_d3d9_drop_textures(mote_d3d9 *d3d, bool all)
{
    drop_copies(d3d, true);
    binding *bindings = d3d->bindings.data;
    for (size_t i = d3d->bindings.size / sizeof *bindings; i-- > 0;)
        if (all || bindings[i].default_pool) remove_binding(d3d, &bindings[i]);
}

static surface find_surface(mote_d3d9 *d3d, mote_texture *texture, const mote_style *style)
{
    bool cutout = style->blend == MOTE_BLEND_CUTOUT;
    const char *name = mote_texture_host_name(texture);
    if (!name) {
        const texture_copy *copy = find_or_upload(d3d, texture, cutout, style->contour);
        return copy ? copy->surface : (surface){.missing = true};
    }
    const binding *bound = find_binding(d3d, name);
    if (!bound) {
        mote_set_error(&d3d->error, MOTE_ERROR_INVALID,
                       "the host texture \"%s\" is not bound: call mote_d3d9_bind_texture", name);
        return (surface){.missing = true};
    }
    return (surface){.texture = bound->texture,
                     .premultiply = !bound->premultiplied && !cutout,
                     .fallbacks = bound->premultiplied && cutout ? 1u << MOTE_D3D9_DARK_CUTOUT : 0};
}

bool mote_d3d9_find_surfaces(mote_d3d9 *d3d, const mote_draw_list *list)
{
    d3d->surfaces.size = 0;
    surface *surfaces = mote_buffer_push(&d3d->surfaces, list->style_count * sizeof *surfaces,
                                         &d3d->def.allocator, &d3d->error);
    if (!surfaces) return false;
    bool complete = true;
    for (size_t i = 0; i < list->style_count; i++) {
        const mote_style *style = &list->styles[i];
        surfaces[i] = style->texture == MOTE_NO_TEXTURE
                          ? (surface){0}
                          : find_surface(d3d, list->textures[style->texture], style);
        surfaces[i].fallbacks |= mote_d3d9_look_fallbacks(d3d, list, style);
        if (surfaces[i].missing) complete = false;
    }
    return complete;
}
