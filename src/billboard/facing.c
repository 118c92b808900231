#include "billboard/facing.h"

#include "effect/look.h"

/* Below this sine of an angle, two directions are taken to be one. */
#define PARALLEL 1e-4f

/* The level direction to the right of `look`, or `otherwise` if that is straight up or down. */
static mote_vec3 right_of(const mote_facer *facer, mote_vec3 look, mote_vec3 otherwise)
{
    mote_vec3 right = vec_scale(vec_cross(vec_unit(look), facer->vertical), facer->handedness);
    return vec_length(right) > PARALLEL ? vec_unit(right) : otherwise;
}

static bool turns_with_camera(const mote_look *look)
{
    return look->facing == MOTE_FACING_UPRIGHT || look->turn;
}

void mote_facer_prepare(mote_facer *facer)
{
    const mote_view *view = facer->view;
    const mote_vec3 x_axis = {1, 0, 0};
    facer->handedness = vec_dot(vec_cross(view->forward, view->up), view->right) < 0 ? -1.0f : 1.0f;
    mote_vec3 level = vec_flatten(facer->right, facer->vertical);
    facer->level_right = vec_length(level) > PARALLEL ? vec_unit(level) : x_axis;
    if (turns_with_camera(facer->look)) facer->level_right = right_of(facer, view->forward, x_axis);
    facer->planes[0] = (mote_vec2){1, 0};
    for (int i = 1; i < facer->look->planes; i++) {
        mote_angle angle = mote_angle_of(180.0 * i / facer->look->planes);
        facer->planes[i] = (mote_vec2){(float)angle.cos, (float)angle.sin};
    }
}

static mote_vec3 turn_about(mote_vec3 v, mote_vec3 axis, float degrees)
{
    return degrees == 0 ? v : quat_rotate(mote_quat_turn(axis, degrees), v);
}

static mote_vec3 toward_eye(const mote_view *view, mote_vec3 position)
{
    return view->orthographic ? vec_scale(view->forward, -1) : vec_sub(view->eye, position);
}

static float depth_of(const mote_view *view, mote_vec3 position)
{
    return vec_dot(vec_sub(position, view->eye), view->forward);
}

/* A part of a billboard, in shares of its width from the left and of its height from the foot. */
typedef struct patch {
    float left, right, bottom, top;
} patch;

static const patch whole_patch = {0, 1, 0, 1};

static uint16_t to_uv(float share)
{
    return (uint16_t)(share * 65535 + 0.5f);
}

/* `right` and `up` have length 1. */
static mote_record make_quad(const mote_facer *facer, const mote_stance *stance, mote_vec3 right, mote_vec3 up,
                             patch part)
{
    float across = ((part.left + part.right) / 2 - stance->pivot.x) * stance->width;
    float above = ((part.bottom + part.top) / 2 - stance->pivot.y) * stance->height;
    mote_record quad = {
        .position = vec_along(vec_along(stance->position, right, across), up, above),
        .style = facer->style,
        .right = vec_scale(right, (part.right - part.left) * stance->width),
        .up = vec_scale(up, (part.top - part.bottom) * stance->height),
        .uv = {to_uv(part.left), to_uv(1 - part.top), to_uv(part.right), to_uv(1 - part.bottom)}};
    memcpy(quad.color, stance->color, sizeof quad.color);
    quad.size = depth_of(facer->view, quad.position);
    return quad;
}

static mote_record face_along_velocity(const mote_facer *facer, const mote_stance *stance)
{
    const mote_view *view = facer->view;
    mote_vec3 look = vec_unit(vec_scale(toward_eye(view, stance->position), -1));
    mote_vec3 up = vec_unit(stance->direction);
    mote_vec3 right = vec_scale(vec_cross(look, up), facer->handedness);
    if (vec_length(right) <= PARALLEL) return make_quad(facer, stance, view->right, view->up, whole_patch);
    return make_quad(facer, stance, vec_unit(right), up, whole_patch);
}

/* It stays put in the world even over planes that turn, or a forest would spin when seen from above. */
static mote_record make_cap(const mote_facer *facer, const mote_stance *stance)
{
    mote_vec3 right = turns_with_camera(facer->look) ? (mote_vec3){1, 0, 0} : facer->level_right;
    right = turn_about(right, facer->vertical, stance->yaw);
    mote_stance cap = *stance;
    cap.position = vec_along(stance->position, facer->vertical,
                             (facer->look->cap.height - stance->pivot.y) * stance->height);
    cap.height = stance->width;
    cap.pivot = (mote_vec2){0.5f, 0.5f};
    mote_vec3 ahead = vec_scale(vec_cross(facer->vertical, right), facer->handedness);
    mote_record quad = make_quad(facer, &cap, right, ahead, whole_patch);
    quad.style = facer->cap_style;
    return quad;
}

/* A plane, or the half of one on one side of the axis. */
typedef struct vane {
    mote_vec3 right;
    float left_share, right_share;
    float nearness; /* how far it points toward the eye */
} vane;

/* Halves that meet only at the axis cannot cross, and any ray meets them in the order of their angles from the
 * eye. So the one that points most away from the eye comes first. */
static size_t split_planes(const mote_stance *stance, mote_vec3 to_eye, vane *vanes, size_t count)
{
    vane planes[MOTE_MAX_PLANES];
    memcpy(planes, vanes, count * sizeof *vanes);
    float axis = clamp_float(stance->pivot.x, 0, 1);
    size_t halves = 0;
    for (size_t i = 0; i < 2 * count; i++) {
        mote_vec3 right = planes[i / 2].right;
        float nearness = vec_dot(right, to_eye);
        vane half = i % 2 ? (vane){right, axis, 1, nearness} : (vane){right, 0, axis, -nearness};
        if (half.left_share == half.right_share) continue;
        size_t at = halves++;
        for (; at > 0 && vanes[at - 1].nearness > half.nearness; at--) vanes[at] = vanes[at - 1];
        vanes[at] = half;
    }
    return halves;
}

static size_t spread_planes(const mote_facer *facer, const mote_stance *stance, vane *vanes)
{
    const mote_look *look = facer->look;
    mote_vec3 to_eye = toward_eye(facer->view, stance->position), first = facer->level_right;
    if (!turns_with_camera(look))
        first = turn_about(first, facer->vertical, stance->yaw);
    else if (look->face_eye)
        first = right_of(facer, vec_scale(to_eye, -1), first);
    mote_vec3 square = vec_cross(facer->vertical, first);
    size_t count = (size_t)look->planes;
    for (size_t i = 0; i < count; i++)
        vanes[i] = (vane){vec_along(vec_scale(first, facer->planes[i].x), square, facer->planes[i].y), 0, 1, 0};
    return count > 1 && look_needs_order(look) ? split_planes(stance, to_eye, vanes, count) : count;
}

static size_t face_standing(const mote_facer *facer, const mote_stance *stance, mote_record *quads)
{
    const mote_look *look = facer->look;
    vane vanes[2 * MOTE_MAX_PLANES];
    size_t vane_count = spread_planes(facer, stance, vanes), count = 0;

    /* A blended cap goes between the storey beyond it and the storey on the eye's side. */
    mote_record cap = {0};
    mote_vec2 storeys[2] = {{0, 1}, {0, 0}};
    if (look->cap.enabled) cap = make_cap(facer, stance);
    if (look->cap.enabled && look_needs_order(look)) {
        bool from_above = vec_dot(toward_eye(facer->view, cap.position), facer->vertical) > 0;
        float split = clamp_float(look->cap.height, 0, 1);
        storeys[!from_above] = (mote_vec2){0, split};
        storeys[from_above] = (mote_vec2){split, 1};
    }
    for (int storey = 0; storey < 2; storey++) {
        for (size_t i = 0; i < vane_count && storeys[storey].x < storeys[storey].y; i++) {
            patch part = {vanes[i].left_share, vanes[i].right_share, storeys[storey].x, storeys[storey].y};
            quads[count++] = make_quad(facer, stance, vanes[i].right, facer->vertical, part);
        }
        if (storey == 0 && look->cap.enabled) quads[count++] = cap;
    }

    /* The sort must keep this order. It keeps ties, so no quad may be farther than the one before it. */
    if (look->cap.enabled) quads[0].size = cap.size;
    for (size_t i = 1; i < count; i++)
        quads[i].size = look->cap.enabled ? cap.size : min_float(quads[i].size, quads[i - 1].size);
    return count;
}

size_t mote_face(const mote_facer *facer, const mote_stance *stance, mote_record *quads)
{
    switch (facer->look->facing) {
    case MOTE_FACING_UPRIGHT:
    case MOTE_FACING_CROSS:
    case MOTE_FACING_CROSS_CAP: return face_standing(facer, stance, quads);
    case MOTE_FACING_FIXED:
        *quads =
            make_quad(facer, stance, turn_about(facer->right, facer->up, stance->yaw), facer->up, whole_patch);
        break;
    case MOTE_FACING_VELOCITY: *quads = face_along_velocity(facer, stance); break;
    default: *quads = make_quad(facer, stance, facer->view->right, facer->view->up, whole_patch); break;
    }
    return 1;
}

mote_vec2 mote_facing_reach(const mote_look *look, mote_vec2 pivot)
{
    mote_vec2 reach = {fabsf(pivot.x - 0.5f) + 0.5f, fabsf(pivot.y - 0.5f) + 0.5f};
    if (!look->cap.enabled) return reach;
    const float half_diagonal = 0.7072f;
    return (mote_vec2){max_float(reach.x, half_diagonal),
                       max_float(reach.y, fabsf(look->cap.height - pivot.y))};
}
