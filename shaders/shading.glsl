// Applies a mote_shading, by the formulas of include/mote/look.h. A quad that has none takes one branch past it.
#ifndef MOTE_MATERIAL_SAMPLERS
#define MOTE_MATERIAL_SAMPLERS 0
#endif
// It has no sampler, so SDL3 GPU wants it after all that have one.
layout(set = 2, binding = MOTE_MATERIAL_BINDING + MOTE_MATERIAL_SAMPLERS) uniform utexture2D mote_shadings;

// What a shading does to one pixel, apart from choosing its texel.
struct mote_shaded {
    float opacity;
    vec4 edge; // the colour that replaces the pixel's, and how much of it does
    vec3 factor, added; // multiplies the pixel's colour, and is added to it, before the edge
    vec3 rim, glow;
    vec2 displacement; // in metres, along the image's U and V, at full opacity
};

vec4 mote_shading_texel(const int number)
{
    return uintBitsToFloat(texelFetch(mote_shadings, ivec2(mote_lookup.xy) + ivec2(number, 0), 0));
}

vec4 mote_curve_at(const int first, const float t)
{
    float at = clamp(t, 0.0, 1.0) * float(GLSL_SHADING_SAMPLES - 1);
    float before = min(floor(at), float(GLSL_SHADING_SAMPLES - 2));
    return mix(mote_shading_texel(first + int(before)), mote_shading_texel(first + int(before) + 1), at - before);
}

// The tiling of one layer, and then the sum of its offsets.
vec4 mote_layer_transform(const int layer, const float slide)
{
    int first = layer * MOTE_LAYER_TEXELS;
    vec4 still = mote_shading_texel(first), moving = mote_shading_texel(first + 1);
    vec2 random = mote_shading_texel(first + 2).xy * mote_particle.zw;
    vec4 varied = mote_shading_texel(first + 5) * mote_particle.wzwz;
    return vec4(still.xy + varied.xy, still.zw + (moving.xy + varied.zw) * mote_particle.x + moving.zw * slide + random);
}

vec2 mote_wrap(const vec2 at, const int flags)
{
    vec2 repeated = mix(clamp(at, 0.0, 1.0), fract(at), mote_has_bits(flags, MOTE_STYLE_REPEAT_U));
    return mix(repeated, 1.0 - abs(mod(at, 2.0) - 1.0), mote_has_bits(flags, MOTE_STYLE_MIRROR_U));
}

// The premultiplied texel of any layer but the main one, with sRGB not decoded.
vec4 mote_read_layer(const int layer, const vec2 quad, const vec2 dx, const vec2 dy, const float slide)
{
    int first = layer * MOTE_LAYER_TEXELS;
    vec2 flags_and_key = mote_shading_texel(first + 2).zw;
    vec4 page = mote_shading_texel(first + 4), transform = mote_layer_transform(layer, slide);
    int flags = int(flags_and_key.x);
    mote_source source = mote_source(flags, vec3(1.0, 1.0, page.w), mote_shading_texel(first + 3),
                                     vec4(page.xyz, mote_find_slot(flags_and_key.y)));
    vec2 at = mote_wrap(quad * transform.xy + transform.zw, flags);
    // A mirrored particle mirrors all its layers.
    bool upside_down = (mote_cell.w < 0.0) != STYLE_HAS(MOTE_STYLE_FLIPPED);
    at = mix(at, 1.0 - at, bvec2(mote_cell.z < 0.0, upside_down != ((flags & MOTE_STYLE_FLIPPED) != 0)));
    vec4 texel = mote_sample_levels(source, at, vec2(0.5), dx * transform.xy, dy * transform.xy);
    return vec4(texel.rgb * ((flags & MOTE_STYLE_STRAIGHT) != 0 ? texel.a : 1.0), texel.a);
}

void mote_erode(const float height, const float amount, const vec2 softness_and_edge, const bool is_cutoff,
                inout mote_shaded shaded)
{
    float softness = softness_and_edge.x, edge_width = softness_and_edge.y;
    // How far the height is above that from which the pixel is whole.
    float above = height + edge_width - amount * (1.0 + softness + edge_width);
    shaded.opacity *= amount >= 1.0 ? 0.0 : clamp(1.0 + above / max(softness, 1e-6), 0.0, 1.0);
#if CUTOUT
    // An alpha cutoff replaces the cutout's own test, so what it keeps is made opaque.
    if (is_cutoff && above > 0.0) shaded.opacity *= 1e6;
#endif
    if (edge_width <= 0.0) return;
    shaded.edge = mote_shading_texel(MOTE_SHADING_EDGE);
    shaded.edge.a *= is_cutoff ? step(above, edge_width) : clamp(1.0 - above / edge_width, 0.0, 1.0);
}

void mote_add_overlay(vec4 texel, inout mote_shaded shaded)
{
    vec4 weights = mote_shading_texel(MOTE_SHADING_OVERLAY);
    if (VIEW_HAS(MOTE_VIEW_LINEAR)) texel.rgb = mote_from_srgb(texel.rgb / max(texel.a, 1e-6)) * texel.a;
    shaded.factor = weights.x + weights.y * texel.a + weights.z * texel.rgb;
    shaded.added = weights.w * texel.rgb;
}

void mote_add_rim(inout mote_shaded shaded)
{
    vec4 rim = mote_shading_texel(MOTE_SHADING_RIM);
    vec3 opacity = mote_shading_texel(MOTE_SHADING_RIM_OPACITY).xyz; // and `face_power`
    float facing = abs(dot(mote_normalize(mote_normal.xyz), mote_normalize(mote_toward_eye(mote_position))));
    float amount = pow(max(1.0 - pow(max(facing, 1e-30), opacity.z), 1e-30), rim.w);
    vec3 tint = mix(mote_shading_texel(MOTE_SHADING_RIM_TINTS).rgb, mote_shading_texel(MOTE_SHADING_RIM_TINTS + 1).rgb,
                    amount);
    shaded.factor *= tint;
    shaded.added *= tint;
    shaded.rim = mix(mote_shading_texel(MOTE_SHADING_RIM_FACE).rgb, rim.rgb, amount);
    shaded.opacity *= mix(opacity.x, opacity.y, amount);
}

// Returns the look's premultiplied texel, and sets `uv` to its place in the texture.
vec4 mote_apply_shading(const vec2 quad, const float gap, out vec2 uv, out mote_shaded shaded)
{
    // Derivatives must be taken outside the branches, and before anything wraps.
    vec2 at = vec2(quad.x, STYLE_HAS(MOTE_STYLE_TILED) ? mote_extra.z : quad.y);
    vec2 quad_dx = dFdx(quad), quad_dy = dFdy(quad), dx = dFdx(at), dy = dFdy(at);
    shaded = mote_shaded(1.0, vec4(0.0), vec3(1.0), vec3(0.0), vec3(0.0), vec3(0.0), vec2(0.0));
    vec4 head = vec4(0.0), curves = vec4(0.0);
    float height = 0.0;
    if (STYLE_HAS(MOTE_STYLE_SHADING)) {
        head = mote_shading_texel(MOTE_SHADING_HEAD);
        curves = mote_curve_at(MOTE_SHADING_CURVES, mote_extra.y);
        vec4 transform = mote_layer_transform(MOTE_LAYER_MAIN, curves.x);
        if ((int(head.x) & MOTE_SHADING_ANIMATES_UV) != 0) {
            vec4 animated = mote_curve_at(MOTE_SHADING_UV_CURVES, mote_extra.y);
            transform = vec4(transform.xy * animated.xy, transform.zw + animated.zw);
        }
        at = at * transform.xy + transform.zw;
        dx *= transform.xy;
        dy *= transform.xy;
        // One loop, so that the shader holds one copy of the sampling code.
        for (int left = int(head.x) & MOTE_SHADING_LAYERS; left != 0; left &= left - 1) {
            int layer = (left & 1 << MOTE_LAYER_NOISE) != 0     ? MOTE_LAYER_NOISE
                        : (left & 1 << MOTE_LAYER_MASK) != 0    ? MOTE_LAYER_MASK
                        : (left & 1 << MOTE_LAYER_EROSION) != 0 ? MOTE_LAYER_EROSION
                                                                : MOTE_LAYER_OVERLAY;
            vec4 value = mote_read_layer(layer, quad, quad_dx, quad_dy, curves.x);
            if (layer == MOTE_LAYER_NOISE) at += (2.0 * value.rg - value.a) * curves.y;
            if (layer == MOTE_LAYER_MASK) shaded.opacity = value.r;
            if (layer == MOTE_LAYER_EROSION) height = value.r;
            if (layer == MOTE_LAYER_OVERLAY) mote_add_overlay(value, shaded);
        }
    }
    if (STYLE_HAS(MOTE_STYLE_SHADING | MOTE_STYLE_REPEAT_U | MOTE_STYLE_REPEAT_V)) at = mote_wrap(at, mote_flags);
    uv = mote_cell.xy + mote_cell.zw * at;
    vec4 texel = mote_texel_in(uv, mote_cell.xy + 0.5 * mote_cell.zw, dx * mote_cell.zw, dy * mote_cell.zw);

    int features = int(head.x);
    if ((features & MOTE_SHADING_HAS_RIM) != 0) mote_add_rim(shaded);
    if ((features & 1 << MOTE_LAYER_EROSION) == 0) height = texel.a;
    bool is_cutoff = (features & MOTE_SHADING_BY_OPACITY) != 0;
    if (is_cutoff) height *= mote_tint.a * shaded.opacity;
    if ((features & MOTE_SHADING_ERODES) != 0) mote_erode(height, curves.z, head.yz, is_cutoff, shaded);
    if (head.w > 0.0) shaded.glow = mote_shading_texel(MOTE_SHADING_GLOW).rgb * max(1.0 - abs(gap) / head.w, 0.0);
    float red = texel.r;
#if DISTORT
    vec2 axes = sign(mote_cell.zw) * vec2(1.0, STYLE_HAS(MOTE_STYLE_FLIPPED) ? 1.0 : -1.0);
    shaded.displacement = (2.0 * texel.rg / max(texel.a, 1e-6) - 1.0) * axes * curves.w;
    texel = vec4(texel.a);
#endif
    if ((features & MOTE_SHADING_HAS_RAMP) != 0) {
        vec4 ramp = mote_curve_at(MOTE_SHADING_RAMP, red);
        texel = vec4(VIEW_HAS(MOTE_VIEW_LINEAR) ? mote_from_srgb(ramp.rgb) : ramp.rgb, 1.0) * (ramp.a * texel.a);
    }
    return texel;
}

// `color` is premultiplied, and `shown` is how much of it the fog leaves.
vec4 mote_finish_shading(const vec4 color, const float shown, const mote_shaded shaded)
{
    float weight = color.a * shown;
    vec3 rgb = color.rgb * shaded.factor + shaded.added * weight;
    rgb = max(mix(rgb, shaded.edge.rgb * weight, shaded.edge.a) + shaded.rim * weight, 0.0);
    return vec4(rgb, color.a) * min(shaded.opacity, 1.0 / max(color.a, 1e-6));
}
