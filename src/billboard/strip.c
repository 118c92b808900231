#include "billboard/strip.h"

/* A piece shorter than this share of its width, or of its distance from the origin, has no direction to trust.
 */
#define SHORTEST_BY_WIDTH 1e-3f
#define SHORTEST_BY_PLACE 1e-6f

/* Where a piece meets its joint's edge at a cosine below this, the strip narrows, to nothing at a hairpin. */
#define SHARP 0.35f

static size_t drop_repeats(mote_joint *joints, size_t count)
{
    size_t kept = min_size(count, 1);
    for (size_t i = 1; i < count; i++) {
        mote_vec3 position = joints[i].position, step = vec_sub(position, joints[kept - 1].position);
        float least = joints[i].width * SHORTEST_BY_WIDTH +
                      (fabsf(position.x) + fabsf(position.y) + fabsf(position.z)) * SHORTEST_BY_PLACE;
        if (vec_dot(step, step) > least * least) joints[kept++] = joints[i];
    }
    return kept;
}

/* An edge that leans along a piece by more than half of that piece's length could cross the next edge. */
static float without_folding(float width, float length, float cosine)
{
    float lean_squared = width * width * (1 - cosine * cosine);
    return lean_squared > length * length ? width * length / sqrtf(lean_squared) : width;
}

/* The edge at a joint. `before` and `after` point to the right of its two pieces, and are as long as those
 * look.
 */
static mote_vec3 mitre(mote_vec3 before, mote_vec3 after, float width)
{
    const float unseen = 1e-12f;
    float first = vec_length(before), second = vec_length(after);
    if (first < unseen || second < unseen) return vec_scale(vec_unit(first < second ? after : before), width);
    before = vec_scale(before, 1 / first);
    after = vec_scale(after, 1 / second);
    /* Long pieces meet halfway. One that is shorter than it is wide is favoured, as the circle through the
     * three joints would have it, so that a new piece can grow from nothing without folding. */
    mote_vec3 edge = vec_along(vec_scale(before, min_float(second, width)), after, min_float(first, width));
    edge = vec_scale(edge, 1 / max_float(vec_length(edge), unseen));
    float cos_before = vec_dot(edge, before), cos_after = vec_dot(edge, after);
    float sharpest = min_float(cos_before, cos_after);
    if (!(sharpest > 0)) return (mote_vec3){0, 0, 0};
    width *= 2 / max_float(cos_before + cos_after, 1) * min_float(sharpest / SHARP, 1);
    return vec_scale(edge, without_folding(without_folding(width, first, cos_before), second, cos_after));
}

static mote_vec3 edge_at(const mote_facer *facer, mote_vec3 normal, const mote_joint *joints, size_t count,
                         size_t i)
{
    mote_vec3 position = joints[i].position;
    mote_vec3 front = vec_is_zero(normal) ? toward_eye(facer->view, position) : normal;
    front = vec_scale(front, facer->handedness / max_float(vec_length(front), 1e-12f));
    mote_vec3 before = vec_sub(joints[i ? i - 1 : 0].position, position);
    mote_vec3 after = vec_sub(position, joints[i + 1 < count ? i + 1 : i].position);
    mote_vec3 edge = mitre(vec_cross(before, front), vec_cross(after, front), joints[i].width);
    if (count == 2 || (i > 0 && i + 1 < count)) return edge;

    /* An end narrows with the bend next to it, or it would flare. */
    mote_vec3 inner = edge_at(facer, normal, joints, count, i ? i - 1 : 1);
    float width = vec_length(edge), widths = width * vec_length(inner);
    if (!(widths > 0)) return edge;
    float length = vec_length(vec_cross(i ? before : after, front));
    return vec_scale(edge, without_folding(width, length, vec_dot(edge, inner) / widths) / width);
}

size_t mote_strip(const mote_facer *facer, mote_vec3 normal, mote_joint *joints, size_t count,
                  mote_record *records)
{
    count = drop_repeats(joints, count);
    if (count < 2) return 0;
    mote_vec3 tail_right = edge_at(facer, normal, joints, count, count - 1);
    for (size_t i = count - 1; i-- > 0; records++) {
        const mote_joint *top = &joints[i], *tail = top + 1;
        *records = (mote_record){
            .position = top->position,
            .size = view_depth(facer->seen_by, vec_scale(vec_add(top->position, tail->position), 0.5f)),
            .style = facer->style,
            .pose = facer->pose,
            .right = edge_at(facer, normal, joints, count, i),
            .tail = tail->position,
            .uv = {0, to_uv(top->along), UINT16_MAX, to_uv(tail->along)},
            .tail_right = tail_right};
        memcpy(records->color, top->color, sizeof top->color);
        memcpy(records->tail_color, tail->color, sizeof tail->color);
        tail_right = records->right;
    }
    return count - 1;
}
