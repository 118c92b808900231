#include "billboard/facing.h"

#include "effect/look.h"

mote_vec2 mote_way_of(uint16_t turn)
{
    static const mote_vec2 quarters[4] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    int nearest = (turn + 8192) >> 14;
    float x = (float)(turn - (nearest << 14)) * (float)(TAU / 65536), square = x * x;
    float sine = x * (1 + square * (-1 / 6.f + square * (1 / 120.f + square * (-1 / 5040.f))));
    float cosine = 1 + square * (-0.5f + square * (1 / 24.f + square * (-1 / 720.f + square * (1 / 40320.f))));
    mote_vec2 base = quarters[nearest % 4];
    return (mote_vec2){base.x * cosine - base.y * sine, base.y * cosine + base.x * sine};
}

/* The level direction to the right of `look`, or `otherwise` if that is straight up or down. */
static mote_vec3 right_of(const mote_facer *facer, mote_vec3 look, mote_vec3 otherwise)
{
    mote_vec3 right = vec_scale(vec_cross(vec_unit(look), facer->vertical), facer->handedness);
    return vec_length(right) > PARALLEL ? vec_unit(right) : otherwise;
}

void mote_facer_prepare(mote_facer *facer)
{
    const mote_view *view = facer->view;
    const mote_vec3 x_axis = {1, 0, 0};
    facer->handedness = vec_dot(vec_cross(view->forward, view->up), view->right) < 0 ? -1.0f : 1.0f;
    mote_vec3 level = vec_flatten(facer->right, facer->vertical);
    facer->level_right = vec_length(level) > PARALLEL ? vec_unit(level) : x_axis;
    if (look_turns_with_camera(facer->look)) facer->level_right = right_of(facer, view->forward, x_axis);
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

mote_vec3 mote_facing_yawed(const mote_facer *facer, float yaw)
{
    return turn_about(look_turns_with_camera(facer->look) ? (mote_vec3){1, 0, 0} : facer->level_right,
                      facer->vertical, yaw);
}

/* A part of a billboard, in shares of its width from the left and of its height from the foot. */
typedef struct patch {
    float left, right, bottom, top;
} patch;

static const patch whole_patch = {0, 1, 0, 1};

/* `right` and `up` have length 1. */
static mote_record make_quad(const mote_facer *facer, const mote_stance *stance, mote_vec3 right, mote_vec3 up,
                             patch part)
{
    float across = ((part.left + part.right) / 2 - stance->pivot.x) * stance->width;
    float above = ((part.bottom + part.top) / 2 - stance->pivot.y) * stance->height;
    mote_record quad = {
        .position = vec_along(vec_along(stance->position, right, across), up, above),
        .style = facer->style,
        .pose = stance->pose,
        .right = vec_scale(right, (part.right - part.left) * stance->width),
        .up = vec_scale(up, (part.top - part.bottom) * stance->height),
        .uv = {to_uv(part.left), to_uv(1 - part.top), to_uv(part.right), to_uv(1 - part.bottom)}};
    memcpy(quad.color, stance->color, sizeof quad.color);
    quad.size = view_depth(facer->seen_by, quad.position);
    return quad;
}

/* It stays put in the world even over planes that turn, or a forest would spin when seen from above. */
static mote_record make_cap(const mote_facer *facer, const mote_stance *stance)
{
    mote_vec3 right = mote_facing_yawed(facer, stance->yaw);
    mote_stance cap = *stance;
    cap.position = vec_along(stance->position, facer->vertical,
                             (facer->look->cap.height - stance->pivot.y) * stance->height);
    cap.height = stance->width;
    cap.pivot = (mote_vec2){0.5f, 0.5f};
    mote_vec3 ahead = vec_scale(vec_cross(facer->vertical, right), facer->handedness);
    mote_record quad = make_quad(facer, &cap, right, ahead, whole_patch);
    quad.style = facer->cap_style;
    quad.pose = (mote_pose){0};
    return quad;
}

/* A plane, or the half of one on one side of the axis. */
typedef struct vane {
    mote_vec3 right;
    float left_share, right_share;
    float nearness; /* how far it points toward the eye */
    size_t plane;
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
        vane half = i % 2 ? (vane){right, axis, 1, nearness, i / 2} : (vane){right, 0, axis, -nearness, i / 2};
        if (half.left_share == half.right_share) continue;
        size_t at = halves++;
        for (; at > 0 && vanes[at - 1].nearness > half.nearness; at--) vanes[at] = vanes[at - 1];
        vanes[at] = half;
    }
    return halves;
}

static mote_vec3 first_plane(const mote_facer *facer, const mote_stance *stance)
{
    if (!look_turns_with_camera(facer->look))
        return turn_about(facer->level_right, facer->vertical, stance->yaw);
    if (!facer->look->face_eye) return facer->level_right;
    return right_of(facer, vec_scale(toward_eye(facer->view, stance->position), -1), facer->level_right);
}

static size_t spread_planes(const mote_facer *facer, const mote_stance *stance, vane *vanes)
{
    const mote_look *look = facer->look;
    mote_vec3 to_eye = toward_eye(facer->seen_by, stance->position), first = first_plane(facer, stance);
    mote_vec3 square = vec_cross(facer->vertical, first);
    /* Pictures of one model must go round it in the same order under either hand. */
    if (look->flipbook.per_plane) square = vec_scale(square, facer->handedness);
    size_t count = (size_t)look->planes;
    for (size_t i = 0; i < count; i++)
        vanes[i] =
            (vane){vec_along(vec_scale(first, facer->planes[i].x), square, facer->planes[i].y), 0, 1, 0, i};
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
        bool from_above = vec_dot(toward_eye(facer->seen_by, cap.position), facer->vertical) > 0;
        float split = clamp_float(look->cap.height, 0, 1);
        storeys[!from_above] = (mote_vec2){0, split};
        storeys[from_above] = (mote_vec2){split, 1};
    }
    for (int storey = 0; storey < 2; storey++) {
        for (size_t i = 0; i < vane_count && storeys[storey].x < storeys[storey].y; i++) {
            patch part = {vanes[i].left_share, vanes[i].right_share, storeys[storey].x, storeys[storey].y};
            mote_record *quad = &quads[count++];
            *quad = make_quad(facer, stance, vanes[i].right, facer->vertical, part);
            shift_cells(&quad->pose, (int)vanes[i].plane * look_plane_step(look));
        }
        if (storey == 0 && look->cap.enabled) quads[count++] = cap;
    }

    /* The sort must keep this order. It keeps ties, so no quad may be farther than the one before it. */
    if (look->cap.enabled) quads[0].size = cap.size;
    for (size_t i = 1; i < count; i++)
        quads[i].size = look->cap.enabled ? cap.size : min_float(quads[i].size, quads[i - 1].size);
    return count;
}

static mote_axes along_velocity(const mote_facer *facer, const mote_stance *stance)
{
    const mote_view *view = facer->view;
    mote_vec3 look = vec_unit(vec_scale(toward_eye(view, stance->position), -1));
    mote_vec3 up = vec_unit(stance->direction);
    mote_vec3 right = vec_scale(vec_cross(look, up), facer->handedness);
    return vec_length(right) > PARALLEL ? (mote_axes){vec_unit(right), up} : (mote_axes){view->right, view->up};
}

/* On a wall or a slope the image's top points uphill. On level ground its right is the owner's. */
static mote_axes on_surface(const mote_facer *facer, const mote_stance *stance)
{
    const float level = 0.01f;
    mote_vec3 normal = vec_is_zero(stance->direction) ? facer->normal : vec_unit(stance->direction);
    if (vec_is_zero(normal)) normal = facer->up;
    mote_vec3 right = vec_scale(vec_cross(facer->vertical, normal), facer->handedness);
    right = vec_unit(vec_length(right) > level ? right : vec_flatten(facer->level_right, normal));
    return (mote_axes){right, vec_scale(vec_cross(normal, right), facer->handedness)};
}

mote_axes mote_facing_axes(const mote_facer *facer, const mote_stance *stance)
{
    switch (facer->look->facing) {
    case MOTE_FACING_CAMERA: return (mote_axes){facer->view->right, facer->view->up};
    case MOTE_FACING_FIXED: return (mote_axes){turn_about(facer->right, facer->up, stance->yaw), facer->up};
    case MOTE_FACING_VELOCITY: return along_velocity(facer, stance);
    case MOTE_FACING_SURFACE: return on_surface(facer, stance);
    default: return (mote_axes){first_plane(facer, stance), facer->vertical};
    }
}

size_t mote_face(const mote_facer *facer, const mote_stance *stance, char *records)
{
    if (look_is_one_quad(facer->look)) {
        mote_axes found = mote_facing_axes(facer, stance);
        turn_axes(&found.right, &found.up, to_turn(stance->rotation));
        mote_record quad = make_quad(facer, stance, found.right, found.up, whole_patch);
        memcpy(records, &quad, QUAD_BYTES);
        return 1;
    }
    /* Several quads have no one plane to rotate in. */
    mote_stance turned = *stance;
    turned.yaw += stance->rotation;
    mote_record quads[MOST_QUADS];
    size_t count = face_standing(facer, &turned, quads);
    for (size_t i = 0; i < count; i++) memcpy(records + i * QUAD_BYTES, &quads[i], QUAD_BYTES);
    return count;
}

mote_vec2 mote_facing_reach(const mote_look *look, mote_vec2 pivot)
{
    mote_vec2 reach = {fabsf(pivot.x - 0.5f) + 0.5f, fabsf(pivot.y - 0.5f) + 0.5f};
    if (!look->cap.enabled) return reach;
    const float half_diagonal = 0.7072f;
    return (mote_vec2){max_float(reach.x, half_diagonal),
                       max_float(reach.y, fabsf(look->cap.height - pivot.y))};
}
