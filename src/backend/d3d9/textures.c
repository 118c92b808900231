/* Finds the device texture for each of a list's: a copy of Mote's own, or one that the host has bound. */
#include "backend/d3d9/backend.h"

#include "base/name_table.h"

/* An entry of a name table. */
typedef struct binding {
    char *name;
    IDirect3DTexture9 *texture; /* holds a reference */
    bool premultiplied, default_pool;
    extent size;
} binding;

void mote_d3d9_trim(mote_d3d9 *d3d)
{
    if (!d3d) return;
    mote_d3d9_drop_images(d3d, false);
    mote_d3d9_commit_images(d3d); /* if a smaller page cannot be made, the large one stays */
}

static device_image *find_image(mote_d3d9 *d3d, mote_texture *texture, image_key key)
{
    key.id = mote_texture_id(texture);
    return mote_d3d9_find_image(d3d, texture, key);
}

device_image *mote_d3d9_request_image(mote_d3d9 *d3d, mote_texture *texture, image_key key, bool own)
{
    device_image *image = find_image(d3d, texture, key);
    if (!image) return NULL;
    if (image->slot.tier_count > 0 && image->format == D3DFMT_A8R8G8B8) request_place(d3d, &image->wants_page);
    if (own || !image->wants_page) request_place(d3d, &image->wants_own);
    return image;
}

/* A sampler can only repeat a whole texture, and a mesh has no one size on the screen to pick a page's tier by.
 */
static device_image *request_outside_pages(mote_d3d9 *d3d, mote_texture *texture, image_key key)
{
    device_image *image = find_image(d3d, texture, key);
    if (image) request_place(d3d, &image->wants_own);
    return image;
}

/* ---- The host's textures ---- */

static void remove_binding(mote_d3d9 *d3d, binding *removed)
{
    RELEASE(removed->texture);
    name_table_remove(&d3d->bindings, sizeof *removed, removed, &d3d->def.allocator);
}

bool mote_d3d9_bind_texture(mote_d3d9 *d3d, const char *name, IDirect3DTexture9 *texture, unsigned int flags)
{
    if (!d3d) return false;
    if (!name) return FAIL(&d3d->error, MOTE_ERROR_INVALID, "the host texture's name is NULL");
    if (flags & ~(unsigned int)MOTE_D3D9_PREMULTIPLIED)
        return FAIL(&d3d->error, MOTE_ERROR_INVALID, "0x%x is not a set of mote_d3d9_texture_flags", flags);
    binding *bound = name_table_find(&d3d->bindings, sizeof *bound, name);
    if (!texture) {
        if (bound) remove_binding(d3d, bound);
        return true;
    }

    D3DSURFACE_DESC desc;
    if (!CALL(d3d, texture, GetLevelDesc, 0, &desc)) return false;
    if (desc.Pool == D3DPOOL_SYSTEMMEM || desc.Pool == D3DPOOL_SCRATCH)
        return FAIL(&d3d->error, MOTE_ERROR_INVALID,
                    "the host texture \"%s\" must be in the default or the managed pool", name);
    if (!bound) bound = name_table_add(&d3d->bindings, sizeof *bound, name, &d3d->def.allocator, &d3d->error);
    if (!bound) return false;
    IDirect3DTexture9_AddRef(texture);
    RELEASE(bound->texture);
    *bound = (binding){bound->name,
                       texture,
                       flags & MOTE_D3D9_PREMULTIPLIED,
                       desc.Pool == D3DPOOL_DEFAULT,
                       {(int)desc.Width, (int)desc.Height}};
    return true;
}

void mote_d3d9_drop_textures(mote_d3d9 *d3d, bool all)
{
    mote_d3d9_drop_images(d3d, true);
    binding *bindings = d3d->bindings.data;
    for (size_t i = d3d->bindings.size / sizeof *bindings; i-- > 0;)
        if (all || bindings[i].default_pool) remove_binding(d3d, &bindings[i]);
}

static device_texture resolve_host_texture(mote_d3d9 *d3d, const char *name, bool cutout)
{
    const binding *bound = name_table_find(&d3d->bindings, sizeof *bound, name);
    if (!bound) {
        mote_set_error(&d3d->error, MOTE_ERROR_INVALID,
                       "the host texture \"%s\" is not bound: call mote_d3d9_bind_texture", name);
        return (device_texture){.missing = true};
    }
    return (device_texture){.texture = bound->texture,
                            .host_size = bound->size,
                            .premultiply = !bound->premultiplied && !cutout,
                            .fallbacks = bound->premultiplied && cutout ? 1u << MOTE_D3D9_DARK_CUTOUT : 0};
}

/* ---- A list's textures ---- */

style_texture mote_d3d9_request_style(mote_d3d9 *d3d, const mote_draw_list *list, const mote_style *style)
{
    if (style->blend == MOTE_BLEND_DISTORT) return (style_texture){0};
    style_texture found = {.plan = mote_d3d9_plan_style(d3d, list, style)};
    mote_texture *texture = style->texture == MOTE_NO_TEXTURE ? NULL : list->textures[style->texture];
    const image_key key = {
        .grid = style_grid(style), .contour = style->contour, .straight = style->blend == MOTE_BLEND_CUTOUT};
    if (texture && mote_texture_host_name(texture)) {
        found.quads = resolve_host_texture(d3d, mote_texture_host_name(texture), key.straight);
    } else if (texture) {
        found.image = found.plan.as_triangles
                          ? request_outside_pages(d3d, texture, key)
                          : mote_d3d9_request_image(d3d, texture, key, may_be_device_sprites(d3d, list, style));
        found.quads.missing = !found.image;
    }
    if (found.plan.second_texture) {
        found.second_image = request_outside_pages(
            d3d, found.plan.second_texture, (image_key){.grid = {1, 1}, .content = found.plan.second_content});
        found.quads.missing |= !found.second_image;
    }
    return found;
}

static bool could_join_a_page(const style_texture *style)
{
    return style->image && !style->plan.as_triangles && !style->image->wants_page &&
           style->image->slot.tier_count > 0;
}

/* Blocks cannot be given gutters. So a compressed image is decoded into a page once a list's compressed images
 * would cost it too many draw calls. */
static void page_interleaved_images(mote_d3d9 *d3d, const mote_draw_list *list, style_texture *styles)
{
    enum { MAX_COMPRESSED_RUNS = 64 };
    size_t total = 0;
    for (const mote_batch *batch = list->batches; batch < list->batches + list->batch_count; batch++) {
        const device_image *last = NULL;
        for (size_t i = 0; batch->style == MOTE_MIXED_STYLES && i < batch->count; i++) {
            style_texture *each = &styles[style_at(batch, i)];
            if (each->image != last && could_join_a_page(each)) each->runs++, total++;
            last = each->image;
        }
    }
    for (size_t i = 0; total > MAX_COMPRESSED_RUNS && i < list->style_count; i++) {
        if (styles[i].runs < 2) continue;
        styles[i].image->wants_own = false; /* until a style asks for it again */
        request_place(d3d, &styles[i].image->wants_page);
    }
    for (size_t i = 0; i < list->style_count; i++)
        if (styles[i].image &&
            (styles[i].plan.as_triangles || may_be_device_sprites(d3d, list, &list->styles[i])))
            request_place(d3d, &styles[i].image->wants_own);
}

/* Quads with no texture read the white corner of `white`, so that they too share its draw calls. */
static void finish_style(style_texture *found, const mote_style *style, const atlas_page *white)
{
    if (found->image) {
        found->quads = found->image->own;
        found->quads.missing = !found->quads.texture;
        found->page = found->image->slot.page;
    } else if (style->texture == MOTE_NO_TEXTURE && style->blend != MOTE_BLEND_CUTOUT) {
        found->page = white;
    }
    if (found->plan.as_triangles) found->page = NULL;
    if (found->plan.second_texture && !(found->second_image && found->second_image->own.texture))
        found->quads.missing = true;
    found->sprites = found->quads;
    if (found->page) found->quads = (device_texture){.texture = found->page->texture};
}

bool mote_d3d9_resolve_textures(mote_d3d9 *d3d, const mote_draw_list *list)
{
    d3d->style_textures.size = 0;
    style_texture *styles = mote_buffer_push(&d3d->style_textures, list->style_count * sizeof *styles,
                                             &d3d->def.allocator, &d3d->error);
    if (!styles) return false;
    d3d->has_triangles = false;
    bool complete = true, any_compressed = false;
    for (size_t i = 0; i < list->style_count; i++) {
        styles[i] = mote_d3d9_request_style(d3d, list, &list->styles[i]);
        d3d->has_triangles |= styles[i].plan.as_triangles;
        if (styles[i].quads.missing) complete = false;
        any_compressed |= could_join_a_page(&styles[i]);
    }
    if (any_compressed) page_interleaved_images(d3d, list, styles);
    if (!mote_d3d9_commit_images(d3d)) complete = false;

    const atlas_page *white = NULL;
    for (size_t i = 0; i < list->style_count && !white; i++)
        if (styles[i].image) white = styles[i].image->slot.page;
    for (size_t i = 0; i < list->style_count; i++) finish_style(&styles[i], &list->styles[i], white);
    return complete;
}
