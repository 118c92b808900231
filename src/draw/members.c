/* A field's members as quads. The OpenGL vertex shader has the same formulas. */
#include "draw/fields.h"

/* The sine of the angle at which a plane, and a cap, has half faded. */
#define PLANE_EDGE 0.1f
#define CAP_EDGE 0.25f

static mote_vec3 turned(mote_vec3 right, mote_vec3 up, uint16_t turn)
{
    mote_vec2 way = mote_way_of(turn);
    return vec_along(vec_scale(right, way.x), vec_cross(up, right), way.y);
}

static mote_vec3 first_plane(const mote_field_batch *field, mote_vec3 position, uint16_t yaw)
{
    if (field->turning == MOTE_TURNING_YAW) return turned(field->right, field->up, yaw);
    if (field->turning == MOTE_TURNING_NONE) return field->right;
    mote_vec3 right = vec_cross(vec_unit(vec_sub(position, field->viewer)), field->up);
    return vec_length(right) > PARALLEL ? vec_scale(vec_unit(right), field->handedness) : field->right;
}

/* Gusts cross the field as waves, and each member is a little out of step. */
static float gust_at(const mote_field_batch *field, const mote_cell_member *member)
{
    float turns = field->phase - vec_dot(member->position, (mote_vec3){0.043f, 0.031f, 0.031f}) +
                  (float)(luck_at(member->position) & 255) / 1024;
    return 0.6f + 0.4f * mote_way_of(to_turn((turns - floorf(turns)) * 360)).y;
}

static bool is_edge_on(const mote_draw_list *list, const mote_field_batch *field, mote_vec3 centre,
                       mote_vec3 normal, float edge)
{
    return field->edge_fade && fabsf(vec_dot(normal, vec_unit(toward_eye(&list->view, centre)))) < edge;
}

mote_vec3 mote_member_position(const mote_field_batch *field, const mote_cell_member *member)
{
    mote_vec3 position = field->origin;
    for (int i = 0; i < 3; i++) position = vec_along(position, field->axes[i], vec_axis(member->position, i));
    return position;
}

mote_body mote_member_body(const mote_field_batch *field, const mote_cell_member *member)
{
    mote_vec2 size = {from_half(member->width) * field->size_scale,
                      from_half(member->height) * field->size_scale};
    mote_axes way = {turned(field->cap_right, field->up, member->yaw), field->up};
    mote_body body = body_at(mote_member_position(field, member), way, field->handedness, size,
                             member->image & MOTE_MIRROR_X);
    body.axes[1] = vec_along(body.axes[1], field->lean, gust_at(field, member) * size.y);
    return body;
}

void mote_member_color(const mote_field_batch *field, const mote_cell_member *member, uint8_t color[4])
{
    const float tint[4] = {field->tint.r, field->tint.g, field->tint.b, field->tint.a};
    for (int i = 0; i < 4; i++) color[i] = to_byte((float)member->color[i] / 255 * tint[i]);
}

static bool is_at_a_drawn_distance(const mote_field_batch *field, const mote_cell_member *member,
                                   mote_vec3 position)
{
    float share = (float)(luck_at(member->position) >> 8) * 0x1p-24f;
    float end = field->thin_from + (field->range - field->thin_from) * share;
    float distance = vec_length(vec_sub(position, field->viewer));
    return distance >= field->near_limit && end - distance >= field->fade / 2;
}

static size_t expand_impostor(const mote_draw_list *list, const mote_field_batch *field,
                              const mote_cell_member *member, mote_record *quad)
{
    const mote_body body = mote_member_body(field, member);
    *quad = mote_impostor_quad(&body, field->pivot, list->styles[field->style].columns, &list->view);
    quad->style = field->style;
    mote_member_color(field, member, quad->color);
    return 1;
}

static size_t expand_member(const mote_draw_list *list, const mote_field_batch *field,
                            const mote_cell_member *member, mote_record *quads)
{
    mote_vec3 position = mote_member_position(field, member);
    if (!is_at_a_drawn_distance(field, member, position)) return 0;
    if (list->styles[field->style].impostor) return expand_impostor(list, field, member, quads);

    float width = from_half(member->width) * field->size_scale,
          height = from_half(member->height) * field->size_scale;
    mote_vec3 foot = vec_along(position, field->up, -field->pivot.y * height);
    mote_vec3 rise = vec_scale(vec_along(field->up, field->lean, gust_at(field, member)), height);
    mote_vec3 first = first_plane(field, position, member->yaw);
    uint16_t image = member->image >> 2;
    mote_record quad = {.style = field->style,
                        .pose = {.cell = image, .next_cell = image, .mirror = member->image & 3},
                        .up = rise,
                        .uv = {0, 0, UINT16_MAX, UINT16_MAX}};
    mote_member_color(field, member, quad.color);

    size_t count = 0;
    int half_turn = field->plane_step && field->handedness < 0 ? -32768 : 32768;
    for (int plane = 0; plane < field->planes; plane++) {
        mote_vec3 right = turned(first, field->up, (uint16_t)(half_turn * plane / field->planes));
        quad.right = vec_scale(right, width);
        quad.position = vec_along(vec_along(foot, rise, 0.5f), quad.right, 0.5f - field->pivot.x);
        if (!is_edge_on(list, field, quad.position, vec_cross(right, field->up), PLANE_EDGE))
            quads[count++] = quad;
        shift_cells(&quad.pose, field->plane_step);
    }
    quad.position = vec_along(foot, rise, field->cap_height);
    if (!field->cap || is_edge_on(list, field, quad.position, field->up, CAP_EDGE)) return count;
    quad.style = field->cap_style;
    quad.pose = (mote_pose){0};
    quad.right = vec_scale(turned(field->cap_right, field->up, member->yaw), width);
    quad.up = vec_scale(vec_cross(field->up, quad.right), field->handedness);
    quads[count++] = quad;
    return count;
}

static mote_batch batch_of(const mote_draw_list *list, const mote_field_batch *field,
                           const mote_record *records, size_t written)
{
    return (mote_batch){.records = records,
                        .count = written,
                        .stride = sizeof *records,
                        .layout = MOTE_LAYOUT_STRIP,
                        .style = field->cap ? MOTE_MIXED_STYLES : field->style,
                        .cutout = true,
                        .depth_test = true,
                        .material = list->styles[field->style].material};
}

mote_batch mote_expand_member(const mote_draw_list *list, const mote_field_batch *field,
                              const mote_cell_member *member, mote_record records[MOTE_MAX_MEMBER_QUADS])
{
    return batch_of(list, field, records, expand_member(list, field, member, records));
}

/* So that a renderer changes texture once. */
static void put_caps_last(const mote_field_batch *field, mote_record *records, size_t count)
{
    for (size_t i = 0, planes = 0; i < count; i++) {
        if (records[i].style != field->style) continue;
        mote_record plane = records[i];
        records[i] = records[planes];
        records[planes++] = plane;
    }
}

mote_batch mote_expand_field(const mote_draw_list *list, const mote_field_batch *field,
                             mote_field_cursor *cursor, mote_record *records, size_t capacity)
{
    size_t written = 0, most = (size_t)field->planes + field->cap;
    while (cursor->cell < field->cell_count && written + most <= capacity) {
        const mote_field_cell *cell = field->cells[cursor->cell];
        written += expand_member(list, field, &cell->members[cursor->member], records + written);
        if (++cursor->member == cell->count) *cursor = (mote_field_cursor){cursor->cell + 1, 0};
    }
    if (field->cap) put_caps_last(field, records, written);
    return batch_of(list, field, records, written);
}
