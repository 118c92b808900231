/* A node's textures: the main one, and those for its alpha, for distorting its UVs and for blending over it. */
#include "import/effekseer/approximations.h"
#include "import/effekseer/material.h"
#include "import/effekseer/uv.h"
#include "import/textures.h"

/* Its image is NULL if it is off, has no path or is missing. */
static efk_uv read_layer(const efk_look *look, const element *from)
{
    const char *path = mote_efk_text(from, "Texture", "");
    const image *pixels = path[0] ? mote_find_image(look->imp, path, "it is left out") : NULL;
    return mote_efk_read_uv(look->imp, pixels && !look->ignores_uv ? from : NULL, pixels, pixels);
}

static json_t *put_layer(const efk_look *look, const char *key, const efk_uv *uv)
{
    json_t *layer = mote_ensure_object(shading_of_look(look), key);
    mote_put_string(layer, "texture", mote_texture_name(look->imp, uv->cells.source));
    if (uv->mode == EFK_UV_FLIPBOOK)
        mote_import_warn(look->imp, "the flipbook of one of its further textures stays on its first frame");
    mote_efk_put_uv(look, uv, layer);
    return layer;
}

static void put_noise(const efk_look *look)
{
    const element *xml = find_enabled(look, "UVDistortionTextureParam");
    const double strength = clamp(mote_efk_number(look->imp, xml, "UVDistortionIntensity", 0.01), -100, 100);
    const efk_uv uv = read_layer(look, strength != 0 ? xml : NULL);
    if (!uv.cells.source) return;
    mote_put_number(put_layer(look, "noise", &uv), "strength", strength, 0.1);
    if (fabs(strength) >= 0.02 && json_object_get(shading_of_look(look), "mask"))
        mote_efk_approximate(look->imp, EFK_STILL_MASK);
}

static void put_overlay(const efk_look *look)
{
    static const char *const modes[] = {"mix", "add", "subtract", "multiply"};
    importer *imp = look->imp;
    const element *group =
        look->material == EFK_MATERIAL_DISTORTION ? NULL : find_enabled(look, "BlendTextureParams");
    const element *xml = mote_efk_find(group, "BlendTextureParam");
    const efk_uv uv = read_layer(look, xml);
    if (!uv.cells.source) return;
    mote_put_string(put_layer(look, "overlay", &uv), "mode", modes[read_choice(imp, xml, "BlendType", 0, 3)]);
    if (mote_efk_bool(imp, group, "EnableBlendAlphaTexture", false) &&
        mote_efk_text(group, "BlendAlphaTextureParam/Texture", "")[0])
        mote_import_warn(imp, "the alpha texture of its blend texture is left out");
    if (mote_efk_bool(imp, group, "EnableBlendUVDistortionTexture", false) &&
        mote_efk_text(group, "BlendUVDistortionTextureParam/Texture", "")[0])
        mote_import_warn(imp, "the UV distortion of its blend texture is left out");
}

/* Where the main texture slides under the tint, the tint's alpha is a mask and its colour an overlay. */
static void put_tint_layers(const efk_look *look)
{
    for (int is_alpha = 0; is_alpha < 2; is_alpha++) {
        efk_recipe recipe = plain_recipe(NULL);
        for (int i = 0; i < 36; i++) {
            const double value = (i % 4 == 3) == is_alpha ? look->tint.at[i / 12][i / 4 % 3].at[i % 4] : 1;
            recipe.tint.at[i / 12][i / 4 % 3].at[i % 4] = value;
            recipe.has_tint = recipe.has_tint || value < 0.998;
        }
        const char *key = is_alpha ? "mask" : "overlay";
        if (!recipe.has_tint) continue;
        if (json_object_get(shading_of_look(look), key)) {
            mote_import_warn(look->imp, "the %s at its edges or corners is left out",
                             is_alpha ? "opacity" : "colour");
            continue;
        }
        const efk_uv uv = mote_efk_read_uv(look->imp, NULL, mote_efk_bake_image(look->imp, &recipe), NULL);
        if (uv.cells.source) put_layer(look, key, &uv);
    }
}

static void put_mirror(const efk_look *look)
{
    const double chance =
        clamp(mote_efk_number(look->imp, look->common, "UVFlipHorizontalProbability", 0) / 100, 0, 1);
    const double across = look->flips[0] ? 1 - chance : chance;
    if (across > 0 || look->flips[1]) mote_put(look->json, "mirror", mote_new_pair(across, look->flips[1]));
}

/* A graph often takes its opacity from a picture that has none, and would otherwise show as a dark square. */
static bool is_own_mask(const efk_look *look, const image *source)
{
    return look->material == EFK_MATERIAL_GRAPH && look->blend == EFK_BLEND && source &&
           mote_efk_is_opaque(source) && !mote_efk_bool(look->imp, look->common, "ZWrite", false);
}

/* Whether the texture's rectangles can be cut out, so that it needs no `uv`. */
static bool is_cut(const efk_look *look, const efk_uv *uv)
{
    return mote_efk_can_cut(uv) && (uv->mode == EFK_UV_FLIPBOOK || !look->is_model);
}

/* Only the main texture has a flipbook, so a mask that is one must go into that. */
static bool can_bake_mask(const efk_look *look, const efk_uv *uv, const efk_uv *mask)
{
    return mask->mode == EFK_UV_FLIPBOOK && is_cut(look, uv) && !look->is_tiled &&
           (uv->mode != EFK_UV_FLIPBOOK || mote_efk_play_together(look->imp, uv, mask));
}

/* An overlay that multiplies white is the same as a main texture, unless its alpha matters apart from its
 * colour. */
static bool can_be_overlay(const efk_look *look, const efk_uv *uv)
{
    return uv->mode != EFK_UV_FLIPBOOK && !look->is_tiled && look->material != EFK_MATERIAL_DISTORTION &&
           !find_enabled(look, "BlendTextureParams") &&
           (look->blend == EFK_ADD || look->blend == EFK_SUBTRACT || mote_efk_is_opaque(uv->cells.source));
}

/* Returns its pixels. `mask` is one to bake in, or NULL. The tint is baked in if it can be, and then cleared.
 */
static const image *put_main_texture(efk_look *look, const efk_uv *uv, const efk_uv *mask)
{
    efk_recipe recipe = plain_recipe(uv->cells.source);
    recipe.has_hard_alpha = look->ignores_alpha;
    recipe.is_pixelated = mote_efk_int(look->imp, look->common, "Filter", 1) == 0;
    if (is_cut(look, uv)) recipe.color = uv->cells;
    if (mask) recipe.mask = mask->cells;
    if (is_own_mask(look, uv->cells.source)) recipe.mask = recipe.color;
    if (uv->mode == EFK_UV_FLIPBOOK || mask)
        mote_efk_put_flipbook(look, uv->mode == EFK_UV_FLIPBOOK ? uv : mask, &recipe);
    if (look->has_tint && is_cut(look, uv) && !look->is_tiled) {
        recipe.has_tint = true;
        recipe.tint = look->tint;
        look->has_tint = false;
    }
    const image *pixels = mote_efk_bake_image(look->imp, &recipe);
    if (pixels) mote_put_string(look->json, "texture", mote_texture_name(look->imp, pixels));
    if (!is_cut(look, uv)) mote_efk_put_uv(look, uv, shading_of_look(look));
    return pixels;
}

/* NULL if the node has no texture, or it is missing. Then `*stand_in` is a built-in texture to use, or NULL. */
static const image *find_main_image(const efk_look *look, const char *path, const char **stand_in)
{
    *stand_in = look->material == EFK_MATERIAL_DISTORTION ? "builtin:shock"
                : look->has_tint                          ? NULL
                                                          : look->stand_in;
    if (path[0])
        return mote_find_image(
            look->imp, path,
            mote_import_sprintf(look->imp, "%s stands in", *stand_in ? *stand_in : "plain white"));
    /* A graph with no texture draws a shape of its own. */
    if (look->material != EFK_MATERIAL_GRAPH) *stand_in = NULL;
    return NULL;
}

void mote_efk_put_textures(efk_look *look, const char *path)
{
    importer *imp = look->imp;
    const char *stand_in;
    const image *source = find_main_image(look, path, &stand_in);
    const int reference = mote_efk_int(imp, look->common, "UVTextureReferenceTarget", 1);
    const bool is_measured = look->material == EFK_MATERIAL_GRAPH ? reference != 0 : reference == 1;
    efk_uv uv = mote_efk_read_uv(imp, source && !look->ignores_uv ? look->common : NULL, source,
                                 is_measured ? source : NULL);
    const efk_uv mask = read_layer(look, find_enabled(look, "AlphaTextureParam"));
    if (mask.mode == EFK_UV_FLIPBOOK && !can_bake_mask(look, &uv, &mask) && source &&
        can_be_overlay(look, &uv)) {
        put_layer(look, "overlay", &uv);
        uv = mote_efk_read_uv(imp, NULL, NULL, NULL);
    }
    const bool bakes_mask = can_bake_mask(look, &uv, &mask);
    const image *pixels = put_main_texture(look, &uv, bakes_mask ? &mask : NULL);
    if (!pixels && stand_in) mote_put_string(look->json, "texture", stand_in);
    if (mask.cells.source && !bakes_mask) put_layer(look, "mask", &mask);
    if (pixels) put_noise(look);
    put_overlay(look);
    if (look->has_tint) put_tint_layers(look);
    if (pixels || json_object_size(shading_of_look(look))) put_mirror(look);
    look->is_solid = look->is_solid && mote_efk_bool(imp, look->common, "ZWrite", false) &&
                     (pixels || !stand_in) && !json_object_get(shading_of_look(look), "mask") &&
                     mote_efk_is_opaque(pixels);
}
