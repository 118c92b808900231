/* The keys of a look's material. */
#include "format/row_macros.h"

static const char *const wraps[] = {"repeat", "clamp", "mirror", NULL};

#define OWNER mote_uv
static const mote_row uv_rows[] = {
    {KEY("tiling", VECTOR, tiling), BETWEEN(-1e6, 1e6),
     .help = "How many times the texture fits. Try `[4, 1]` around a ring."},
    {KEY("offset", VECTOR, offset), BETWEEN(-1e6, 1e6),
     .help = "Added to the texture coordinates, which moves the picture the other way."},
    {KEY("scroll", VECTOR, scroll), BETWEEN(-1e6, 1e6), .unit = "1/s",
     .help = "Added to the texture coordinates each second. Try `[0, 1]` to make the picture flow upward."},
    {KEY("slide", VECTOR, slide), BETWEEN(-1e6, 1e6),
     .help =
         "Added to the texture coordinates over the particle's whole life, at the pace of `slide_over_life`. "
         "Try `[-2, 0]`, with an `offset` of `[1, 0]` and `clamp`, to wipe a slash across an arc."},
    {KEY("random_offset", VECTOR, random_offset), BETWEEN(-1e6, 1e6),
     .help = "Each particle adds up to this much more, so that no two look alike. Try `[1, 1]`."},
    {KEY("random_scroll", VECTOR, random_scroll), BETWEEN(-1e6, 1e6), .unit = "1/s",
     .help = "Each particle adds up to this much more to `scroll`."},
    {KEY("random_tiling", VECTOR, random_tiling), BETWEEN(-1e6, 1e6),
     .help = "Each particle adds up to this much more to `tiling`."},
    {KEY("wrap", ENUM, wrap), .names = wraps,
     .help = "What lies beyond the edge of the texture, along each axis that these keys change. It starts "
             "again with `repeat`, starts again flipped with `mirror`, and keeps its edge with `clamp`."},
};
static const mote_object uv = {
    "uv",
    "How a texture is laid over a quad, a strip or a mesh. Each pair is across the picture, and then down it.",
    ROWS(uv_rows)};
#undef OWNER

#define OWNER mote_uv_curves
static const mote_row uv_curve_rows[] = {
    {KEY("u", CURVE, u), BETWEEN(-1e6, 1e6), .help = "Added to the coordinate across the picture."},
    {KEY("v", CURVE, v), BETWEEN(-1e6, 1e6), .help = "Added to the coordinate down the picture."},
    {KEY("u_tiling", CURVE, u_tiling), BETWEEN(-1e6, 1e6), .help = "Multiplies the tiling across."},
    {KEY("v_tiling", CURVE, v_tiling), BETWEEN(-1e6, 1e6), .help = "Multiplies the tiling down."},
};
static const mote_object uv_curves = {
    "uv over life", "Curves that move and scale the look's texture as the particle ages, on top of `uv`.",
    ROWS(uv_curve_rows)};
#undef OWNER

static const char *const overlay_modes[] = {"multiply", "add", "subtract", "mix", NULL};

#define OWNER mote_overlay
static const mote_row overlay_rows[] = {
    {POINTER_KEY("texture", TEXTURE, texture), .help = "The second picture. Try `builtin:noise`."},
    {KEY("uv", OBJECT, uv), .object = &uv, .help = "How it is laid."},
    {KEY("mode", ENUM, mode), .names = overlay_modes,
     .help = "What its colour, times its alpha, does to the first picture's. With `mix`, it covers the first "
             "in proportion to its alpha."},
};
static const mote_object overlay = {
    "overlay", "A detail texture: a second colour texture over the first, which leaves the opacity alone.",
    ROWS(overlay_rows)};
#undef OWNER

#define OWNER mote_mask
static const mote_row mask_rows[] = {
    {POINTER_KEY("texture", TEXTURE, texture), .help = "The mask. Try `builtin:glow`."},
    {KEY("uv", OBJECT, uv), .object = &uv, .help = "How the mask is laid."},
};
static const mote_object mask = {"mask",
                                 "A second texture, which multiplies the opacity by its red times its alpha. A "
                                 "still mask over a scrolling texture keeps the outline in place.",
                                 ROWS(mask_rows)};
#undef OWNER

#define OWNER mote_uv_noise
static const mote_row noise_rows[] = {
    {POINTER_KEY("texture", TEXTURE, texture), .help = "Its red and green give the displacement across and "
                                                       "down, where one half is none. Try `builtin:noise`."},
    {KEY("uv", OBJECT, uv), .object = &uv,
     .help = "How the noise is laid. Scroll it to keep the ripples moving."},
    {KEY("strength", FLOAT, strength), BETWEEN(-1e6, 1e6),
     .help = "The largest displacement, as a share of the main texture. Try 0.1."},
    {KEY("over_life", CURVE, over_life), BETWEEN(-1e6, 1e6),
     .help = "Multiplies the strength as the particle ages."},
};
static const mote_object noise = {
    "noise", "UV noise: a texture that displaces the main one, to make it ripple.", ROWS(noise_rows)};
#undef OWNER

#define OWNER mote_erosion
static const mote_row erosion_rows[] = {
    {KEY("amount", CURVE, amount), BETWEEN(0, 1),
     .help = "How much has gone as the particle ages: nothing at 0, and all at 1. Try `[[0, 0], [1, 1]]`."},
    {POINTER_KEY("texture", TEXTURE, texture),
     .help = "The order in which pixels go: those with the least red times alpha first. If left out, the main "
             "texture's alpha. Try `builtin:noise`."},
    {KEY("uv", OBJECT, uv), .object = &uv, .help = "How that texture is laid."},
    {KEY("by_opacity", BOOL, by_opacity),
     .help = "An alpha cutoff: pixels go in the order of their whole opacity, with the particle's alpha and "
             "the mask, and `texture` is not read."},
    {KEY("softness", FLOAT, softness), BETWEEN(0, 1),
     .help = "How gradually a pixel fades out. 0 is a hard edge. Try 0.2."},
    {KEY("edge_width", FLOAT, edge_width), BETWEEN(0, 1),
     .help = "The width of a coloured edge, as on burning paper. 0 gives none. Try 0.1."},
    {KEY("edge_color", COLOR, edge_color),
     .help = "The edge's colour. Its opacity says how much it replaces the picture's."},
    {KEY("edge_brightness", FLOAT, edge_brightness), BETWEEN(0, 65504),
     .help = "Multiplies the edge's colour. Try 3 for embers."},
};
static const mote_object erosion = {
    "erosion", "Alpha erosion: the picture dissolves, from its darkest or thinnest parts first.",
    ROWS(erosion_rows)};
#undef OWNER

#define OWNER mote_rim
static const mote_row rim_rows[] = {
    {KEY("color", COLOR, color), .help = "The colour added at the rim. Its opacity is its strength."},
    {KEY("brightness", FLOAT, brightness), BETWEEN(-65504, 65504),
     .help = "Multiplies that colour, and `face_color`. Below 0, they are subtracted. Try 2."},
    {KEY("power", FLOAT, power), BETWEEN(0.01, 100), .help = "Higher values make a thinner rim. Try 3."},
    {KEY("opacity", VECTOR, opacity), BETWEEN(0, 1),
     .help = "Multiplies the opacity: by the first number where the surface faces the eye, and by the second "
             "at the rim. Try `[0.1, 1]` for a bubble, or `[1, 0]` to soften the outline of a cylinder."},
    {KEY("face_power", FLOAT, face_power), BETWEEN(0.01, 100), .help = "Higher values make a wider rim."},
    {KEY("face_color", COLOR, face_color),
     .help = "The colour added where the surface faces the eye. Its opacity is its strength."},
    {KEY("tint", COLOR, tint), .help = "Multiplies the picture's red, green and blue at the rim."},
    {KEY("face_tint", COLOR, face_tint), .help = "Multiplies them where the surface faces the eye."},
};
static const mote_object rim = {
    "rim", "Rim light, or a Fresnel effect: a surface changes where it turns away from the eye.",
    ROWS(rim_rows)};
#undef OWNER

#define OWNER mote_intersection
static const mote_row intersection_rows[] = {
    {KEY("distance", FLOAT, distance), NOT_NEGATIVE, .unit = "m",
     .help = "How far from the scene the glow reaches. 0 gives none. Try 0.2."},
    {KEY("color", COLOR, color), .help = "The colour of the glow. Its opacity is its strength."},
    {KEY("brightness", FLOAT, brightness), BETWEEN(0, 65504), .help = "Multiplies that colour. Try 2."},
};
static const mote_object intersection = {"intersection",
                                         "A glow where the surface meets the scene, as where a shield touches "
                                         "the ground. It needs the game's depth texture.",
                                         ROWS(intersection_rows)};
#undef OWNER

#define OWNER mote_distortion
static const mote_row distortion_rows[] = {
    {KEY("strength", FLOAT, strength), BETWEEN(-1e6, 1e6), .unit = "m",
     .help = "The largest displacement, at the picture's own distance. Try 0.05 for heat haze."},
    {KEY("over_life", CURVE, over_life), BETWEEN(-1e6, 1e6),
     .help = "Multiplies the strength as the particle ages."},
};
static const mote_object distortion = {"distortion", "How far the `distort` blend bends the scene behind it.",
                                       ROWS(distortion_rows)};
#undef OWNER

#define OWNER mote_shading
static const mote_row shading_rows[] = {
    {KEY("uv", OBJECT, uv), .object = &uv,
     .help = "Tiles and scrolls the look's texture, or each cell of its flipbook."},
    {KEY("slide_over_life", CURVE, slide_over_life), BETWEEN(-1e6, 1e6),
     .help = "The pace of every `slide` as the particle ages. If left out, evenly from 0 to 1."},
    {KEY("uv_over_life", OBJECT, uv_over_life), .object = &uv_curves,
     .help = "Curves that move and scale the look's texture."},
    {KEY("overlay", OBJECT, overlay), .object = &overlay, .help = "A second texture for the colour."},
    {KEY("mask", OBJECT, mask), .object = &mask, .help = "A second texture for the opacity."},
    {KEY("noise", OBJECT, noise), .object = &noise, .help = "Makes the texture ripple."},
    {KEY("erosion", OBJECT, erosion), .object = &erosion,
     .help = "Dissolves the picture as the particle ages."},
    {KEY("ramp", COLOR_CURVE, ramp), .help = "A gradient map, which colours a grey texture: from 0 for its "
                                             "black or clear parts, to 1 for its solid white."},
    {KEY("rim", OBJECT, rim), .object = &rim, .help = "Rim light."},
    {KEY("intersection", OBJECT, intersection), .object = &intersection,
     .help = "A glow where it meets the scene."},
    {KEY("distortion", OBJECT, distortion), .object = &distortion,
     .help = "The strength of the `distort` blend."},
};

/* A draw of meshes, cutouts or distortion binds four textures. */
static bool check_shading(const void *value, const mote_path *path, mote_error *error)
{
    const mote_shading *shading = value;
    return !(shading->overlay.texture && shading->mask.texture && shading->noise.texture &&
             shading->erosion.texture) ||
           INVALID_AT(path,
                      "expected at most three textures among \"overlay\", \"mask\", \"noise\" and \"erosion\"");
}

const mote_object mote_format_shading = {
    "shading",
    "A material: what happens to each pixel, with no shader to write. See [Materials](materials.md).",
    ROWS(shading_rows), .check = check_shading};
#undef OWNER

bool mote_look_has_shading(const mote_look *look)
{
    const mote_look defaults = mote_default_look();
    return look->blend == MOTE_BLEND_DISTORT ||
           !mote_is_default(&mote_format_shading, &look->shading, &defaults.shading);
}
