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

static size_t expand_member(const mote_draw_list *list, const mote_field_batch *field,
                            const mote_cell_member *member, mote_record *quads)
{
    mote_vec3 position = field->origin;
    for (int i = 0; i < 3; i++) position = vec_along(position, field->axes[i], vec_axis(member->position, i));
    float end = field->thin_from +
                (field->range - field->thin_from) * ((float)(luck_at(member->position) >> 8) * 0x1p-24f);
    if (end - vec_length(vec_sub(position, field->viewer)) < field->fade / 2) return 0;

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
    const float tint[4] = {field->tint.r, field->tint.g, field->tint.b, field->tint.a};
    for (int i = 0; i < 4; i++) quad.color[i] = to_byte((float)member->color[i] / 255 * tint[i]);

    size_t count = 0;
    for (int plane = 0; plane < field->planes; plane++) {
        mote_vec3 right = turned(first, field->up, (uint16_t)(32768 * plane / field->planes));
        quad.right = vec_scale(right, width);
        quad.position = vec_along(vec_along(foot, rise, 0.5f), quad.right, 0.5f - field->pivot.x);
        if (!is_edge_on(list, field, quad.position, vec_cross(right, field->up), PLANE_EDGE))
            quads[count++] = quad;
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
