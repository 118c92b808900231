#include "billboard/facing.h"

#include "draw/shading.h"

bool mote_style_is_shaded(const mote_draw_list *list, const mote_style *style)
{
    return list->linear || style->fog || style->brightness != 1 || style->lit > 0 || style->near_fade[1] > 0 ||
           style->depth_bias != 0 || style->depth_bias_share != 0;
}

static float from_srgb(float value)
{
    if (value <= 0.04045f) return value / 12.92f;
    return value < 1 ? (float)mote_decay(-2.4 * mote_log(((double)value + 0.055) / 1.055)) : 1;
}

static mote_vec3 normal_at(const mote_view *view, const mote_style *style, const mote_record *record,
                           mote_vec3 corner)
{
    if (style->geometry == MOTE_GEOMETRY_STRIP) return vec_scale(view->forward, -1);
    mote_vec3 front = vec_unit(vec_cross(record->right, record->up));
    if (vec_dot(front, toward_eye(view, record->position)) < 0) front = vec_scale(front, -1);
    return style->rounded ? vec_unit(vec_add(front, vec_unit(vec_sub(corner, record->position)))) : front;
}

/* Light wraps around smoke and leaves, so only the side that faces straight away gets none. */
static float wrapped(mote_vec3 normal, mote_vec3 to_light)
{
    return 0.5f + 0.5f * vec_dot(normal, to_light);
}

static mote_vec3 light_at(const mote_lighting *lighting, mote_vec3 position, mote_vec3 normal)
{
    mote_vec3 sum = vec_along(lighting->ambient, lighting->sun_color,
                              wrapped(normal, vec_scale(lighting->sun_direction, -1)));
    for (const mote_light *light = lighting->lights; light < lighting->lights + lighting->light_count;
         light++) {
        mote_vec3 to_light = vec_sub(light->position, position);
        float reach = 1 - vec_dot(to_light, to_light) / (light->radius * light->radius);
        if (reach > 0) sum = vec_along(sum, light->color, reach * reach * wrapped(normal, vec_unit(to_light)));
    }
    return sum;
}

static float share_through_fog(const mote_fog *fog, float distance)
{
    float inside = max_float(distance - fog->start, 0), thickness = inside * fog->density;
    if (fog->type == MOTE_FOG_LINEAR) return max_float(1 - inside / (fog->end - fog->start), 0);
    return (float)mote_decay(fog->type == MOTE_FOG_EXPONENTIAL ? thickness : (double)thickness * thickness);
}

/* Along the ray from the eye, so that only its depth changes. It goes at most half of the way. */
static mote_vec3 biased(const mote_view *view, const mote_style *style, mote_vec3 position, float depth)
{
    float bias = style->depth_bias + style->depth_bias_share * fabsf(depth);
    if (view->orthographic) return vec_along(position, view->forward, -bias);
    return depth > 0 ? vec_along(position, toward_eye(view, position), min_float(bias / depth, 0.5f))
                     : position;
}

void mote_shade(const mote_draw_list *list, const mote_record *record, mote_vertex *vertex)
{
    const mote_style *style = &list->styles[record->style];
    const mote_view *view = &list->view;
    mote_vec3 position = vertex->position, light = {1, 1, 1};
    float depth = view_depth(view, position), alpha = (float)vertex->color[3] / 255, shown = 1;
    const float *near_fade = style->near_fade;
    if (near_fade[1] > 0)
        alpha *= clamp_float((depth - near_fade[0]) / max_float(near_fade[1] - near_fade[0], 1e-6f), 0, 1);
    if (style->lit > 0) {
        mote_vec3 full = light_at(&list->lighting, position, normal_at(view, style, record, position));
        light = vec_along(light, vec_sub(full, light), style->lit);
    }
    if (style->fog)
        shown =
            share_through_fog(&list->fog, list->fog.by_depth ? depth : vec_length(toward_eye(view, position)));
    if (style->blend == MOTE_BLEND_MULTIPLY || style->blend == MOTE_BLEND_ADDITIVE) {
        alpha *= shown;
        shown = 1;
    }

    float weight = style->brightness * shown * (style->blend == MOTE_BLEND_CUTOUT ? 1 : alpha);
    for (int i = 0; i < 3; i++) {
        float own = (float)vertex->color[i] / 255;
        vertex->color[i] = to_byte((list->linear ? from_srgb(own) : own) * vec_axis(light, i) * weight);
        vertex->haze[i] = to_byte(vec_axis(list->fog.color, i) * (1 - shown));
    }
    vertex->color[3] = style->blend == MOTE_BLEND_ADDITIVE ? 0 : to_byte(alpha);
    vertex->position = biased(view, style, position, depth);
}
