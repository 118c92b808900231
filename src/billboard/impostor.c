/* The OpenGL shaders have the same formulas. */
#include "billboard/impostor.h"

#include <stdlib.h>

mote_impostor_view mote_impostor_view_at(int views, int column, int row)
{
    /* In whole numbers, so that the view from straight above is exactly that. */
    int x = column - row, z = column + row - (views - 1), y = views - 1 - abs(x) - abs(z);
    mote_impostor_view view = {.right = {1, 0, 0},
                               .front = vec_unit((mote_vec3){(float)x, (float)y, (float)z})};
    if (x || z) view.right = vec_unit((mote_vec3){(float)z, 0, (float)-x});
    view.up = vec_cross(view.front, view.right);
    return view;
}

mote_body mote_body_of(const mote_facer *facer, const mote_stance *stance)
{
    mote_axes way = {mote_facing_yawed(facer, stance->yaw + stance->rotation), facer->vertical};
    return body_at(stance->position, way, facer->handedness, (mote_vec2){stance->width, stance->height},
                   stance->pose.mirror & MOTE_MIRROR_X);
}

static mote_vec3 out_of(const mote_body *body, mote_vec3 v)
{
    return vec_along(vec_along(vec_scale(body->axes[0], v.x), body->axes[1], v.y), body->axes[2], v.z);
}

/* A direction in the body's own axes, of any length. */
static mote_vec3 into(const mote_body *body, mote_vec3 v)
{
    const mote_vec3 *axes = body->axes;
    mote_vec3 first = vec_cross(axes[1], axes[2]);
    mote_vec3 own = {vec_dot(v, first), vec_dot(v, vec_cross(axes[2], axes[0])),
                     vec_dot(v, vec_cross(axes[0], axes[1]))};
    return vec_scale(own, vec_dot(axes[0], first) < 0 ? -1.0f : 1.0f);
}

static int nearest_line(float place, int views)
{
    return (int)(clamp_float(place * 0.5f + 0.5f, 0, 1) * (float)(views - 1) + 0.5f);
}

mote_record mote_impostor_quad(const mote_body *body, mote_vec2 pivot, int views, const mote_view *seen_by)
{
    mote_vec3 centre = vec_add(body->position, out_of(body, (mote_vec3){0.5f - pivot.x, 0.5f - pivot.y, 0}));
    mote_vec3 way = into(body, vec_unit(toward_eye(seen_by, centre)));
    float sum = fabsf(way.x) + max_float(way.y, 0) + fabsf(way.z);
    float x = sum > 0 ? way.x / sum : 0, z = sum > 0 ? way.z / sum : 1;
    int column = nearest_line(z + x, views), row = nearest_line(z - x, views);
    mote_impostor_view view = mote_impostor_view_at(views, column, row);
    uint16_t cell = (uint16_t)(row * views + column);
    return (mote_record){.position = centre,
                         .size = view_depth(seen_by, centre),
                         .pose = {.cell = cell, .next_cell = cell},
                         .right = out_of(body, view.right),
                         .up = out_of(body, view.up),
                         .front = out_of(body, view.front),
                         .uv = {0, 0, UINT16_MAX, UINT16_MAX}};
}
