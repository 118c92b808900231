/* A vertex's colour: lighting, fog, the camera fade, and what a vertex can show of a material. The shaders have
 * the same formulas. */
#include "draw/expand_shading.h"

#include "draw/expand_material.h"
#include "billboard/facing.h"

bool mote_style_is_shaded(const mote_draw_list *list, const mote_style *style)
{
    return list->linear || style->fog || style->brightness != 1 || style->lit > 0 || style->near_fade[1] > 0 ||
           style->depth_bias != 0 || style->depth_bias_share != 0;
}

float mote_from_srgb(float value)
{
    if (value <= 0.04045f) return value / 12.92f;
    return value < 1 ? (float)mote_exp_neg(-2.4 * mote_log(((double)value + 0.055) / 1.055)) : 1;
}

/* Wrap lighting, which suits smoke and leaves: only a normal that faces straight away gets no light. */
static float wrap_diffuse(mote_vec3 normal, mote_vec3 to_light)
{
    return 0.5f + 0.5f * vec_dot(normal, to_light);
}

static mote_vec3 light_at(const mote_lighting *lighting, mote_vec3 position, mote_vec3 normal)
{
    mote_vec3 sum = vec_mul_add(lighting->ambient, lighting->sun_color,
                                wrap_diffuse(normal, vec_scale(lighting->sun_direction, -1)));
    for (const mote_light *light = lighting->lights; light < lighting->lights + lighting->light_count;
         light++) {
        mote_vec3 to_light = vec_sub(light->position, position);
        float falloff = 1 - vec_dot(to_light, to_light) / (light->radius * light->radius);
        if (falloff > 0)
            sum = vec_mul_add(sum, light->color,
                              falloff * falloff * wrap_diffuse(normal, vec_normalize(to_light)));
    }
    return sum;
}

static float fog_transmittance(const mote_fog *fog, float distance)
{
    float inside = max_float(distance - fog->start, 0), thickness = inside * fog->density;
    if (fog->type == MOTE_FOG_LINEAR) return max_float(1 - inside / (fog->end - fog->start), 0);
    return (float)mote_exp_neg(fog->type == MOTE_FOG_EXPONENTIAL ? thickness : (double)thickness * thickness);
}

static mote_vec3 decode_color(const mote_draw_list *list, mote_color color)
{
    return list->linear ? (mote_vec3){mote_from_srgb(color.r), mote_from_srgb(color.g), mote_from_srgb(color.b)}
                        : (mote_vec3){color.r, color.g, color.b};
}

/* A tint cannot remap texels. This is the ramp's mean colour, in which the bright texels that show most count
 * most. With no texture, every texel is at the ramp's end. */
static mote_color ramp_tint(const mote_style *style, const mote_color ramp[MOTE_SHADING_SAMPLES])
{
    if (style->texture == MOTE_NO_TEXTURE) return ramp[MOTE_SHADING_SAMPLES - 1];
    mote_vec3 sum = {0, 0, 0};
    float opaque = 0, all = 0;
    for (int i = 1; i < MOTE_SHADING_SAMPLES; i++) {
        sum = vec_mul_add(sum, (mote_vec3){ramp[i].r, ramp[i].g, ramp[i].b}, (float)i * ramp[i].a);
        opaque += (float)i * ramp[i].a;
        all += (float)i;
    }
    sum = vec_scale(sum, opaque > 0 ? 1 / opaque : 0);
    return (mote_color){sum.x, sum.y, sum.z, opaque / all};
}

mote_vertex_shader mote_vertex_shader_for(const mote_draw_list *list, const mote_style *style,
                                          bool fades_erosion)
{
    const mote_baked_shading *material = style_material(list, style);
    mote_vertex_shader shader = {.list = list, .style = style, .tint = {1, 1, 1}, .opacity = 1};
    if (!material) return shader;
    if (material_has_rim(material)) shader.rim = &material->values.rim;
    if (material->erodes && fades_erosion) shader.erosion = material->erosion;
    if (material->has_ramp) {
        const mote_color tint = ramp_tint(style, material->ramp);
        shader.tint = decode_color(list, tint);
        shader.opacity = style->blend == MOTE_BLEND_CUTOUT ? 1 : tint.a;
    }
    return shader;
}

/* A cutout is cut at one half, so it fades only that far until it has gone. */
static float erosion_fade(const mote_vertex_shader *shader, float life)
{
    const float amount = clamp_float(sample_over_life(shader->erosion, life), 0, 1);
    return shader->style->blend == MOTE_BLEND_CUTOUT && amount < 1 ? 1 - amount / 2 : 1 - amount;
}

static float power_of(float base, float exponent)
{
    return base <= 0                    ? 0
           : base >= 1 || exponent == 1 ? base
                                        : (float)mote_exp_neg(-(double)exponent * mote_log(base));
}

static float rim_amount(const mote_vertex_shader *shader, const mote_surface_point *point)
{
    const mote_vec3 to_eye = vec_normalize(toward_eye(&shader->list->view, point->position));
    return power_of(1 - power_of(fabsf(vec_dot(point->normal, to_eye)), shader->rim->face_power),
                    shader->rim->power);
}

mote_vertex mote_shade_vertex(const mote_vertex_shader *shader, const mote_surface_point *point)
{
    const mote_draw_list *list = shader->list;
    const mote_style *style = shader->style;
    const mote_view *view = &list->view;
    mote_vec3 position = point->position, light = {1, 1, 1}, rim = {0, 0, 0}, tint = shader->tint;
    float depth = view_depth(view, position), alpha = point->color.a * shader->opacity, transmittance = 1;
    const float *near_fade = style->near_fade;
    if (near_fade[1] > 0)
        alpha *= clamp_float((depth - near_fade[0]) / max_float(near_fade[1] - near_fade[0], 1e-6f), 0, 1);
    if (shader->erosion) alpha *= erosion_fade(shader, point->life);
    if (shader->rim) {
        const float amount = rim_amount(shader, point);
        alpha *= lerp_float(shader->rim->opacity[0], shader->rim->opacity[1], amount);
        rim = vec_scale(decode_color(list, shader->rim->color),
                        amount * shader->rim->color.a * shader->rim->brightness);
        rim = vec_mul_add(rim, decode_color(list, shader->rim->face_color),
                          (1 - amount) * shader->rim->face_color.a * shader->rim->brightness);
        const mote_vec3 face_tint = decode_color(list, shader->rim->face_tint);
        tint = vec_multiply(
            tint, vec_mul_add(face_tint, vec_sub(decode_color(list, shader->rim->tint), face_tint), amount));
    }
    /* A strip is lit as if it faced the camera, so that its segments do not show. */
    const mote_vec3 normal =
        style->geometry == MOTE_GEOMETRY_STRIP ? vec_scale(view->forward, -1) : point->normal;
    if (style->lit > 0)
        light = vec_mul_add(light, vec_sub(light_at(&list->lighting, position, normal), light), style->lit);
    if (style->fog)
        transmittance =
            fog_transmittance(&list->fog, list->fog.by_depth ? depth : vec_length(toward_eye(view, position)));
    if (!style_takes_fog_color(style)) {
        alpha *= transmittance;
        transmittance = 1;
    }

    const float coverage = style->blend == MOTE_BLEND_CUTOUT ? 1 : alpha;
    const mote_vec3 lit = vec_multiply(vec_multiply(decode_color(list, point->color), tint), light);
    const mote_vec3 color = vec_mul_add(vec_scale(lit, style->brightness * transmittance * coverage), rim,
                                        transmittance * coverage);
    mote_vertex vertex = {.position = position};
    for (int i = 0; i < 3; i++) {
        vertex.color[i] = to_byte(vec_axis(color, i));
        vertex.haze[i] = to_byte(vec_axis(list->fog.color, i) * (1 - transmittance));
    }
    vertex.color[3] = style->blend == MOTE_BLEND_ADDITIVE ? 0 : to_byte(alpha);
    return vertex;
}

mote_vec3 mote_apply_depth_bias(const mote_view *view, const mote_style *style, mote_vec3 position, float depth)
{
    const float share = depth > 0 ? min_float(style->depth_bias / depth + style->depth_bias_share, 0.5f) : 0;
    return vec_mul_add(position, toward_eye(view, position),
                       view->orthographic
                           ? style->depth_bias + style->depth_bias_share * fabsf(view_depth(view, position))
                           : share);
}
