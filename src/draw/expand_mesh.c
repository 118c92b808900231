#include "draw/expand_mesh.h"

#include "billboard/facing.h"

uint32_t mote_mesh_instance_init(mote_mesh_instance *instance, const mote_draw_list *list,
                                 const mote_record *record, bool fades_erosion)
{
    const mote_style *style = &list->styles[record->style];
    const mote_vec3 axes[3] = {record->right, record->up, record->front};
    instance->shader = mote_vertex_shader_for(list, style, fades_erosion);
    instance->mesh = mote_mesh_get_data(list->meshes[style->mesh - 1]);
    instance->position = record->position;
    instance->winding = vec_dot(vec_cross(axes[0], axes[1]), axes[2]) < 0 ? -1.0f : 1.0f;
    for (int i = 0; i < 3; i++) {
        instance->axes[i] = axes[i];
        instance->normal_axes[i] =
            vec_scale(vec_cross(axes[(i + 1) % 3], axes[(i + 2) % 3]), instance->winding);
    }
    instance->color = color_of_bytes(record->color);
    const size_t steps = instance->mesh.morph_count;
    const float progress = style->posed ? (float)record->pose.turn / UINT16_MAX * (float)steps : 0;
    const size_t step = min_size((size_t)progress, steps - 1);
    instance->morph = progress - (float)step;
    instance->mesh.vertices += step * (instance->mesh.vertex_count / steps);
    instance->life = (float)record->life / UINT16_MAX;
    instance->depth = view_depth(&list->view, record->position);
    instance->back_first =
        style->sides == MOTE_SIDES_BOTH &&
        (style->blend == MOTE_BLEND_ALPHA || (style->blend == MOTE_BLEND_CUTOUT && !style->depth_test));
    memset(instance->cached_keys, 0, sizeof instance->cached_keys);
    return (uint32_t)(instance->mesh.index_count / 3) << instance->back_first;
}

static mote_vec3 along_axes(const mote_vec3 axes[3], mote_vec3 v)
{
    return vec_mul_add(vec_mul_add(vec_scale(axes[0], v.x), axes[1], v.y), axes[2], v.z);
}

static mote_color morphed_color(const mote_mesh_instance *instance, const mote_mesh_vertex *vertex)
{
    const mote_color start = color_of_bytes(vertex->color), end = color_of_bytes(vertex->end_color),
                     own = instance->color;
    const float t = instance->morph;
    return (mote_color){own.r * lerp_float(start.r, end.r, t), own.g * lerp_float(start.g, end.g, t),
                        own.b * lerp_float(start.b, end.b, t), own.a * lerp_float(start.a, end.a, t)};
}

static mote_vertex shade_mesh_vertex(const mote_mesh_instance *instance, const mote_mesh_vertex *source,
                                     mote_vec3 position, bool front)
{
    const mote_vertex_shader *shader = &instance->shader;
    mote_surface_point point = {
        .position = position, .color = morphed_color(instance, source), .life = instance->life};
    if (shader_needs_normals(shader))
        point.normal =
            vec_scale(vec_normalize(along_axes(instance->normal_axes, source->normal)), front ? 1.0f : -1.0f);
    mote_vertex vertex = mote_shade_vertex(shader, &point);
    if (style_has_depth_bias(shader->style))
        vertex.position = mote_apply_depth_bias(&shader->list->view, shader->style, position, instance->depth);
    vertex.u = source->uv.x;
    vertex.v = source->uv.y;
    return vertex;
}

bool mote_mesh_instance_triangle(mote_mesh_instance *instance, uint32_t number, mote_vertex vertices[3])
{
    const size_t first = 3 * (size_t)number, index_count = instance->mesh.index_count;
    const bool second_pass = first >= index_count;
    const uint16_t *indices = instance->mesh.indices + (second_pass ? first - index_count : first);
    /* Relative to the instance, so that a small, distant triangle keeps its direction. */
    mote_vec3 offsets[3];
    for (int i = 0; i < 3; i++) {
        const mote_mesh_vertex *source = &instance->mesh.vertices[indices[i]];
        offsets[i] = along_axes(
            instance->axes,
            vec_mul_add(source->position, vec_sub(source->end_position, source->position), instance->morph));
    }
    const mote_vec3 normal = vec_cross(vec_sub(offsets[1], offsets[0]), vec_sub(offsets[2], offsets[0]));
    const mote_vec3 to_eye = toward_eye(&instance->shader.list->view, vec_add(instance->position, offsets[0]));
    const bool front = vec_dot(normal, to_eye) * instance->winding > 0;
    const mote_sides sides = instance->shader.style->sides;
    if (instance->back_first ? front != second_pass : sides == (front ? MOTE_SIDES_BACK : MOTE_SIDES_FRONT))
        return false;

    for (int i = 0; i < 3; i++) {
        const uint32_t key = 2 * (indices[i] + 1u) + front, slot = indices[i] % MESH_CACHE_SIZE;
        if (instance->cached_keys[slot] != key)
            instance->cached[slot] = shade_mesh_vertex(instance, &instance->mesh.vertices[indices[i]],
                                                       vec_add(instance->position, offsets[i]), front);
        instance->cached_keys[slot] = key;
        vertices[i] = instance->cached[slot];
    }
    return true;
}
