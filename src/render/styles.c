#include "render/styles.h"

#include "render/shadings.h"

enum {
    TABLE_WIDTH = MOTE_STYLES_PER_ROW * MOTE_STYLE_TEXELS,
    REPEATS = MOTE_STYLE_REPEAT_U | MOTE_STYLE_REPEAT_V
};

/* One of a list's textures. With neither an image nor a host's texture, it is unavailable. */
typedef struct list_texture {
    mote_resident_image *image;
    mote_host_texture host;
} list_texture;

/* ---- Textures ---- */

static bool find_texture(mote_texture_cache *cache, mote_texture *texture, list_texture *found)
{
    const mote_device *device = &cache->context->device;
    const char *name = mote_texture_host_name(texture);
    *found = (list_texture){.image = name ? NULL : mote_texture_cache_find(cache, texture)};
    if (!name) return found->image != NULL;
    if (!device->find_host_texture)
        return FAIL(&cache->context->error, MOTE_ERROR_UNSUPPORTED,
                    "this back end has no host textures, such as \"%s\"", name);
    if (device->find_host_texture(device->context, name, &found->host, &cache->context->error)) return true;
    found->host.texture = 0;
    return false;
}

static void use_texture(mote_style_table *styles, uint32_t index, mote_image_use use)
{
    const list_texture *textures = styles->list_textures.data;
    if (index != MOTE_NO_TEXTURE && textures[index].image)
        texture_cache_use(styles->cache, textures[index].image, use);
}

/* Cutouts are drawn in any order, so they never interleave. A page of glyphs is replaced too often to be
 * merged. */
static bool is_drawn_alone(const mote_style *style)
{
    return style->blend == MOTE_BLEND_CUTOUT || style->impostor || style->swarm || style->contour > 0;
}

/* Returns whether every texture is on the GPU. */
static bool upload_textures(mote_style_table *styles, const mote_draw_list *list)
{
    bool complete = true;
    for (size_t i = 0; i < list->texture_count; i++)
        complete &=
            find_texture(styles->cache, list->textures[i], (list_texture *)styles->list_textures.data + i);
    for (size_t i = 0; i < list->style_count; i++) {
        const mote_style *style = &list->styles[i];
        use_texture(styles, style->texture, is_drawn_alone(style) ? IMAGE_ALONE : IMAGE_SHARED);
        if (style->impostor) use_texture(styles, style->normals, IMAGE_ALONE);
        for (int layer = MOTE_LAYER_MAIN + 1; style->shading && layer < MOTE_LAYER_COUNT; layer++)
            use_texture(styles, mote_layer_texture(list, style, layer), IMAGE_SHARED);
    }
    for (size_t i = 0; i < list->field_count; i++) {
        use_texture(styles, list->styles[list->fields[i].style].texture, IMAGE_ALONE);
        if (list->fields[i].cap)
            use_texture(styles, list->styles[list->fields[i].cap_style].texture, IMAGE_ALONE);
    }
    return mote_texture_cache_commit(styles->cache) && complete;
}

static mote_gpu_texture whole_texture(const list_texture *texture)
{
    return texture->image ? texture->image->own : texture->host.texture;
}

static bool has_straight_alpha(const list_texture *texture)
{
    return texture->image ? texture->image->straight_alpha : !texture->host.premultiplied;
}

/* ---- Packing ---- */

static bool has_cells(const mote_style *style)
{
    return grid_has_cells((mote_grid){style->columns, style->rows});
}

static mote_packed_style pack_values(const mote_style *style)
{
    return (mote_packed_style){
        .point_scale = {style->point_scale[0], style->point_scale[1], style->point_scale[2]},
        .geometry = (float)style->geometry,
        .point_limits = {style->point_limits[0], style->point_limits[1]},
        .texture_key = -1,
        .grid = {(float)style->columns, (float)style->rows},
        .inset = {style->inset[0], style->inset[1]},
        .brightness = style->brightness,
        .lit = style->lit,
        .soft = style->soft,
        .blend_frames = style->blend_frames,
        .near_fade = {style->near_fade[0], style->near_fade[1]},
        .depth_bias = style->depth_bias,
        .depth_bias_share = style->depth_bias_share,
        .contour = style->contour,
        .hole = style->hole,
        .block_side = 1,
        .image_size = {1, 1}};
}

static unsigned int flags_of(const mote_style *style)
{
    const bool covers = style->blend == MOTE_BLEND_ALPHA || style->blend == MOTE_BLEND_CUTOUT;
    return (style->blend == MOTE_BLEND_ADDITIVE ? MOTE_STYLE_ADDITIVE : 0u) |
           (covers ? 0u : MOTE_STYLE_FOG_FADES) | (style->shading ? MOTE_STYLE_DETAILED : 0u) |
           (style->posed ? MOTE_STYLE_POSED : 0u) | (style->rounded ? MOTE_STYLE_ROUNDED : 0u) |
           (style->fog ? MOTE_STYLE_FOG : 0u) |
           (style->geometry == MOTE_GEOMETRY_STRIP ? MOTE_STYLE_STRIP : 0u) |
           (has_cells(style) ? MOTE_STYLE_CELLS : 0u);
}

/* Where a shader finds one of a style's images. */
typedef struct image_place {
    unsigned int flags;
    uint32_t key;
    mote_vec2 page_corner, size, page_texel;
    float block_side, last_level;
} image_place;

static image_place place_in_page(const mote_resident_image *image, bool alone)
{
    image_place place = {.size = {(float)image->width, (float)image->height},
                         .block_side = 1,
                         .last_level = (float)(image->levels - 1)};
    if (!image->page || alone) return place;
    place.flags = MOTE_STYLE_PAGED;
    place.block_side = (float)block_side(image->format);
    place.page_corner = (mote_vec2){(float)image->x, (float)image->y};
    place.page_texel = (mote_vec2){1 / (float)image->page->width, 1 / (float)image->page->height};
    return place;
}

/* For a layer that has a texture. */
static bool place_image(mote_style_table *styles, const mote_draw_list *list, const mote_style *style,
                        int layer, image_place *place)
{
    mote_render_context *context = styles->cache->context;
    const list_texture *texture =
        (const list_texture *)styles->list_textures.data + mote_layer_texture(list, style, layer);
    if (texture->image)
        *place = place_in_page(texture->image, layer == MOTE_LAYER_MAIN && is_drawn_alone(style));
    else
        *place = (image_place){.flags = MOTE_STYLE_HOST | (texture->host.flipped ? MOTE_STYLE_FLIPPED : 0u) |
                                        (texture->host.linear ? MOTE_STYLE_LINEAR : 0u),
                               .size = {1, 1},
                               .block_side = 1};
    if (has_straight_alpha(texture)) place->flags |= MOTE_STYLE_STRAIGHT;
    place->flags |= mote_layer_wrap_flags(list, style, layer);
    /* Mote's sampler only clamps, and the game's may do anything. */
    if (place->flags & REPEATS || (!texture->image && shading_of(list, style)))
        place->flags |= MOTE_STYLE_CELLS;
    place->key = NO_TEXTURE_KEY;
    const mote_gpu_texture read = texture->image && place->flags & MOTE_STYLE_PAGED
                                      ? texture->image->page->texture
                                      : whole_texture(texture);
    if (!read) place->flags |= MOTE_STYLE_HIDDEN;
    return !read || mote_hash_set_add(&styles->gpu_textures, &read, sizeof read, &place->key,
                                      &context->allocator, &context->error);
}

static float packed_key(uint32_t key)
{
    return key == NO_TEXTURE_KEY ? -1 : (float)key;
}

/* The others may show more than the texel under each pixel, or have no rectangle to trim. */
static bool may_trim(const mote_render_context *context, const mote_draw_list *list, const mote_style *style)
{
    return style->geometry < MOTE_GEOMETRY_STRIP && style->contour == 0 && !style->impostor &&
           !shading_of(list, style) && !device_has_material(context, style->material);
}

/* Adds to `flags` those that describe the style's own image. */
static bool pack_image(mote_style_table *styles, const mote_draw_list *list, const mote_style *style,
                       mote_packed_style *packed, mote_style_binding *binding, unsigned int *flags)
{
    const list_texture *texture = (const list_texture *)styles->list_textures.data + style->texture;
    const mote_resident_image *image = texture->image;
    image_place place;
    if (!place_image(styles, list, style, MOTE_LAYER_MAIN, &place)) return false;
    *flags |= place.flags;
    binding->keys[MOTE_LAYER_MAIN] = place.key;
    binding->alone = whole_texture(texture);
    packed->texture_key = packed_key(place.key);
    packed->page_corner = place.page_corner;
    packed->image_size = place.size;
    packed->page_texel = place.page_texel;
    packed->block_side = place.block_side;
    packed->last_level = place.last_level;
    /* The tiles of a cell meet at its very edges. */
    if (place.flags & (MOTE_STYLE_REPEAT_U | MOTE_STYLE_MIRROR_U)) packed->inset.x = 0;
    if (place.flags & (MOTE_STYLE_REPEAT_U | MOTE_STYLE_MIRROR_U) << 1) packed->inset.y = 0;
    if (!image) return true;
    const int cell_levels = style->cell_levels - image->first_level;
    if (has_cells(style)) packed->last_level = (float)(cell_levels > 1 ? cell_levels - 1 : 0);
    if (style->contour > 0)
        packed->contour_slopes =
            (mote_vec2){(float)(image->width << image->first_level) / MOTE_CONTOUR_TEXELS,
                        (float)(image->height << image->first_level) / MOTE_CONTOUR_TEXELS};
    if (may_trim(styles->cache->context, list, style) && mote_alpha_bounds_apply(image->bounds, packed))
        *flags |= MOTE_STYLE_TRIMMED;
    return true;
}

/* Appends a shading to the table, within one row, and returns its column and its row in `at`. */
static bool append_shading(mote_style_table *styles, const mote_packed_shading *shading, mote_vec2 *at)
{
    const size_t row_bytes = (size_t)TABLE_WIDTH * TABLE_TEXEL_BYTES;
    const size_t left = row_bytes - styles->packed.size % row_bytes, gap = left < sizeof *shading ? left : 0;
    const size_t texel = (styles->packed.size + gap) / TABLE_TEXEL_BYTES, row = texel / TABLE_WIDTH;
    char *added = context_push(styles->cache->context, &styles->packed, gap + sizeof *shading);
    if (!added) return false;
    memset(added, 0, gap);
    memcpy(added + gap, shading, sizeof *shading);
    *at = (mote_vec2){(float)(texel % TABLE_WIDTH), (float)row};
    return true;
}

/* For a style that has a shading. */
static bool pack_shading(mote_style_table *styles, const mote_draw_list *list, const mote_style *style,
                         mote_packed_style *packed, mote_style_binding *binding, unsigned int *flags)
{
    mote_packed_shading shading;
    mote_pack_shading(list, style, &shading);
    for (int i = MOTE_LAYER_MAIN + 1; i < MOTE_LAYER_COUNT; i++) {
        if (mote_layer_texture(list, style, i) == MOTE_NO_TEXTURE) continue;
        image_place place;
        if (!place_image(styles, list, style, i, &place)) return false;
        binding->keys[i] = place.key;
        *flags |= place.flags & MOTE_STYLE_HIDDEN;
        mote_packed_layer *layer = &shading.layers[i];
        layer->flags = (float)place.flags;
        layer->texture_key = packed_key(place.key);
        layer->page_corner = place.page_corner;
        layer->image_size = place.size;
        layer->page_texel = place.page_texel;
        layer->block_side = place.block_side;
        layer->last_level = place.last_level;
    }
    /* A ramp and distortion read the image as numbers, which are not sRGB. */
    const bool holds_numbers = shading_of(list, style)->has_ramp || style->blend == MOTE_BLEND_DISTORT;
    *flags |= MOTE_STYLE_SHADING | (holds_numbers ? MOTE_STYLE_LINEAR : 0u);
    return append_shading(styles, &shading, &packed->shading);
}

static bool pack_style(mote_style_table *styles, const mote_draw_list *list, const mote_style *style,
                       mote_packed_style *packed, mote_style_binding *binding)
{
    const list_texture *textures = styles->list_textures.data;
    unsigned int flags = flags_of(style);
    *packed = pack_values(style);
    *binding = (mote_style_binding){
        .keys = {NO_TEXTURE_KEY, NO_TEXTURE_KEY, NO_TEXTURE_KEY, NO_TEXTURE_KEY, NO_TEXTURE_KEY}};
    if ((style->texture != MOTE_NO_TEXTURE && !pack_image(styles, list, style, packed, binding, &flags)) ||
        (shading_of(list, style) && !pack_shading(styles, list, style, packed, binding, &flags)))
        return false;
    if (style->impostor) {
        binding->normals = whole_texture(&textures[style->normals]);
        if (!binding->normals) flags |= MOTE_STYLE_HIDDEN;
        if (has_straight_alpha(&textures[style->normals])) flags |= MOTE_STYLE_STRAIGHT_NORMALS;
    }
    packed->flags = (float)flags;
    binding->needs = (flags & MOTE_STYLE_PAGED ? NEEDS_PAGES : 0u) |
                     (flags & MOTE_STYLE_HOST ? NEEDS_HOST : 0u) | (style->impostor ? NEEDS_IMPOSTOR : 0u) |
                     (flags & (MOTE_STYLE_SHADING | REPEATS) ? NEEDS_SHADING | NEEDS_FULL : 0u);
    return true;
}

static bool needs_full_shader(const mote_draw_list *list, const mote_style *style, bool has_scene_depth)
{
    return mote_style_is_shaded(list, style) || style->geometry == MOTE_GEOMETRY_STRIP || has_cells(style) ||
           style->contour > 0 || (style->soft > 0 && has_scene_depth);
}

/* ---- The table ---- */

/* The table only grows, so that an ordinary frame creates nothing. */
static bool reserve_rows(mote_style_table *styles, size_t texels)
{
    mote_render_context *context = styles->cache->context;
    const size_t rows = round_up(texels, TABLE_WIDTH) / TABLE_WIDTH;
    const size_t max_rows = (size_t)context->device.max_texture_side;
    if (rows <= styles->table.height) return true;
    if (rows > max_rows)
        return FAIL(&context->error, MOTE_ERROR_LIMIT,
                    "the list's styles take %zu rows of a table, and this GPU's has %zu", rows, max_rows);
    styles->uploaded.size = 0;
    return table_resize(context, &styles->table, TABLE_WIDTH, min_size(rows + rows / 2, max_rows),
                        "the table of styles");
}

bool mote_style_table_init(mote_style_table *styles, mote_texture_cache *cache)
{
    *styles = (mote_style_table){.cache = cache};
    return reserve_rows(styles, 1);
}

static bool upload_table(mote_style_table *styles)
{
    mote_render_context *context = styles->cache->context;
    const mote_buffer *packed = &styles->packed;
    if (packed->size == styles->uploaded.size && memcmp(packed->data, styles->uploaded.data, packed->size) == 0)
        return true;
    const size_t texels = packed->size / TABLE_TEXEL_BYTES;
    styles->uploaded.size = 0;
    if (!mote_buffer_reserve(&styles->uploaded, packed->size, &context->allocator, &context->error) ||
        !reserve_rows(styles, texels) || !table_write(context, &styles->table, 0, packed->data, texels))
        return false;
    memcpy(styles->uploaded.data, packed->data, packed->size);
    styles->uploaded.size = packed->size;
    return true;
}

bool mote_style_table_update(mote_style_table *styles, const mote_draw_list *list, bool has_scene_depth,
                             bool *complete)
{
    mote_render_context *context = styles->cache->context;
    const size_t count = list->style_count, packed_bytes = count * sizeof(mote_packed_style);
    MOTE_ASSERT(count > 0);
    styles->list_textures.size = styles->bindings.size = styles->packed.size = styles->marks.size =
        styles->all_needs = 0;
    mote_hash_set_reset(&styles->gpu_textures);
    if (!context_push(context, &styles->list_textures, (list->texture_count + 1) * sizeof(list_texture)) ||
        !context_push(context, &styles->bindings, count * sizeof(mote_style_binding)) ||
        !context_push(context, &styles->packed, packed_bytes) ||
        !context_push(context, &styles->marks, count * sizeof(void *)))
        return false;
    memset(styles->marks.data, 0, styles->marks.size);
    *complete &= upload_textures(styles, list);

    for (size_t i = 0; i < count; i++) {
        mote_style_binding *binding = (mote_style_binding *)styles->bindings.data + i;
        mote_packed_style packed;
        if (!pack_style(styles, list, &list->styles[i], &packed, binding)) return false;
        if (needs_full_shader(list, &list->styles[i], has_scene_depth)) binding->needs |= NEEDS_FULL;
        if (list->styles[i].lit > 0 && list->lighting.light_count > 0) binding->needs |= NEEDS_LIGHTS;
        styles->all_needs |= binding->needs;
        ((mote_packed_style *)styles->packed.data)[i] = packed;
    }
    return upload_table(styles);
}

void mote_style_table_free(mote_style_table *styles)
{
    mote_render_context *context = styles->cache->context;
    table_destroy(context, &styles->table);
    mote_buffer_free(&styles->packed, &context->allocator);
    mote_buffer_free(&styles->uploaded, &context->allocator);
    mote_buffer_free(&styles->marks, &context->allocator);
    mote_buffer_free(&styles->bindings, &context->allocator);
    mote_buffer_free(&styles->list_textures, &context->allocator);
    mote_hash_set_free(&styles->gpu_textures, &context->allocator);
}
