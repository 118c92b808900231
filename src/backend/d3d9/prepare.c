/* Uploads an effect's textures before it is drawn, in the forms that its looks will need. */
#include "backend/d3d9/backend.h"

#include "effect/effect.h"
#include "effect/look.h"

static bool prepare_use(mote_d3d9 *d3d, mote_texture *texture, mote_texture_use use, bool sprites)
{
    return mote_d3d9_request_image(d3d, texture, (image_key){.grid = use.grid, .straight = use.cutout},
                                   sprites) != NULL;
}

/* A texture records the flipbook grids and cutouts that looks use it for. */
static bool prepare_texture(mote_d3d9 *d3d, mote_texture *texture)
{
    if (texture->use.grid.columns > 0) return prepare_use(d3d, texture, texture->use, false);
    bool has_cells = false;
    for (mote_texture_variant *each = once_get(&texture->variants); each; each = once_get(&each->next)) {
        if (each->texture != texture) continue;
        if (!prepare_use(d3d, texture, each->use, false)) return false;
        has_cells |= grid_has_cells(each->use.grid);
    }
    return has_cells || prepare_use(d3d, texture, (mote_texture_use){.grid = {1, 1}}, false);
}

static bool prepare_sprites(mote_d3d9 *d3d, const mote_look *look)
{
    const mote_texture_use use = {.grid = look_grid(look), .cutout = look->blend == MOTE_BLEND_CUTOUT};
    return look->facing != MOTE_FACING_POINT || d3d->def.sprites_as_quads || grid_has_cells(use.grid) ||
           mote_texture_id(look->texture) == 0 || prepare_use(d3d, look->texture, use, true);
}

/* One texture that an effect draws, as a list of that style alone. Its parts point at each other. */
typedef struct lone_style {
    const mote_look *look;
    mote_texture *texture;
    mote_style style;
    mote_draw_list list;
} lone_style;

/* Two for each emitter, of which the second is its trail, and then one for each group of billboards. */
static size_t style_count(const mote_effect *effect)
{
    return 2 * effect->emitter_count + effect->group_count;
}

/* Returns false for a style that draws nothing. */
static bool find_style(const mote_effect *effect, size_t number, lone_style *found)
{
    const mote_emitter_def *def =
        number / 2 < effect->emitter_count ? &effect->emitters[number / 2].compiled->def : NULL;
    const mote_look *look = def ? &def->look : effect->groups[number - 2 * effect->emitter_count].look;
    const bool trail = def && number % 2, mesh = !trail && look->mesh.model;
    const mote_grid grid = trail ? (mote_grid){1, 1} : look_grid(look);
    found->look = look;
    found->texture = trail ? def->trail.texture : look->texture;
    found->style = (mote_style){.geometry = mesh                           ? MOTE_GEOMETRY_MESH
                                            : trail || look_is_strip(look) ? MOTE_GEOMETRY_STRIP
                                                                           : MOTE_GEOMETRY_QUAD,
                                .blend = look->blend,
                                .texture = mote_texture_id(found->texture) ? 0 : MOTE_NO_TEXTURE,
                                .columns = grid.columns,
                                .rows = grid.rows,
                                .shading = look->shading.baked != NULL,
                                .mesh = mesh};
    found->list = (mote_draw_list){
        .textures = &found->texture, .shadings = look->shading.baked, .meshes = &look->mesh.model};
    return !trail || def->trail.time > 0;
}

static bool is_plain(const mote_d3d9 *d3d, const lone_style *each)
{
    return each->style.blend != MOTE_BLEND_DISTORT &&
           !mote_d3d9_plan_style(d3d, &each->list, &each->style).as_triangles;
}

/* False if only meshes and materials use the texture, which want other copies of it or none. */
static bool is_for_quads(const mote_d3d9 *d3d, const mote_effect *effect, const mote_texture *texture)
{
    bool has_other_use = false;
    for (size_t i = 0; i < style_count(effect); i++) {
        lone_style each;
        if (!find_style(effect, i, &each)) continue;
        const mote_shading *shading = &each.look->shading;
        if (texture == each.texture && is_plain(d3d, &each)) return true;
        has_other_use |= texture == each.texture || texture == shading->mask.texture ||
                         texture == shading->noise.texture || texture == shading->erosion.texture ||
                         texture == shading->overlay.texture;
    }
    return !has_other_use;
}

bool mote_d3d9_prepare(mote_d3d9 *d3d, const mote_effect *effect)
{
    if (!d3d) return false;
    if (!effect) return FAIL(&d3d->error, MOTE_ERROR_INVALID, "the effect is NULL");
    for (size_t i = 0; mote_effect_texture(effect, i); i++) {
        mote_texture *texture = mote_effect_texture(effect, i);
        if (!mote_texture_host_name(texture) && is_for_quads(d3d, effect, texture) &&
            !prepare_texture(d3d, texture))
            return false;
    }
    for (size_t i = 0; i < style_count(effect); i++) {
        lone_style each;
        if (!find_style(effect, i, &each)) continue;
        if (is_plain(d3d, &each) ? !prepare_sprites(d3d, each.look)
                                 : mote_d3d9_request_style(d3d, &each.list, &each.style).quads.missing)
            return false;
    }
    return mote_d3d9_commit_images(d3d);
}
