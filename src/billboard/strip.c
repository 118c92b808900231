#include "billboard/strip.h"

/* A piece shorter than this share of its width, or of its distance from the origin, has no direction to trust.
 */
#define SHORTEST_BY_WIDTH 1e-3f
#define SHORTEST_BY_PLACE 1e-6f

/* Where a piece meets its joint's edge at a cosine below this, the strip narrows, to nothing at a hairpin. */
#define SHARP 0.35f

/* A length below this is none. */
#define UNSEEN 1e-12f

static size_t drop_repeats(mote_joint *joints, size_t count)
{
    size_t kept = min_size(count, 1);
    for (size_t i = 1; i < count; i++) {
        mote_vec3 position = joints[i].position, step = vec_sub(position, joints[kept - 1].position);
        float least = joints[i].width * SHORTEST_BY_WIDTH +
                      (fabsf(position.x) + fabsf(position.y) + fabsf(position.z)) * SHORTEST_BY_PLACE;
        if (!(vec_dot(step, step) > least * least)) continue;
        if (kept != i) joints[kept] = joints[i];
        kept++;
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
FORCE_INLINE mote_vec3 mitre(mote_vec3 before, mote_vec3 after, float width)
{
    float first = vec_length(before), second = vec_length(after);
    if (first < UNSEEN || second < UNSEEN) return vec_scale(vec_unit(first < second ? after : before), width);
    before = vec_scale(before, 1 / first);
    after = vec_scale(after, 1 / second);
    /* Long pieces meet halfway. One that is shorter than it is wide is favoured, as the circle through the
     * three joints would have it, so that a new piece can grow from nothing without folding. */
    mote_vec3 edge = vec_along(vec_scale(before, min_float(second, width)), after, min_float(first, width));
    edge = vec_scale(edge, 1 / max_float(vec_length(edge), UNSEEN));
    float cos_before = vec_dot(edge, before), cos_after = vec_dot(edge, after);
    float sharpest = min_float(cos_before, cos_after);
    if (!(sharpest > 0)) return (mote_vec3){0, 0, 0};
    width *= 2 / max_float(cos_before + cos_after, 1) * min_float(sharpest / SHARP, 1);
    return vec_scale(edge, without_folding(without_folding(width, first, cos_before), second, cos_after));
}

/* Of length 1 toward the side that the strip is seen from, in a right-handed sense. */
FORCE_INLINE mote_vec3 front_at(const mote_facer *facer, mote_vec3 normal, mote_vec3 position)
{
    mote_vec3 front = vec_is_zero(normal) ? toward_eye(facer->view, position) : normal;
    return vec_scale(front, facer->handedness / max_float(vec_length(front), UNSEEN));
}

/* `piece` is as for a mitre. An end narrows with the bend at the `inner` joint next to it, or it would flare.
 */
FORCE_INLINE mote_vec3 square_end(mote_vec3 piece, float width, const mote_joint *inner)
{
    float length = max_float(vec_length(piece), UNSEEN), inner_width = inner ? vec_length(inner->edge) : 0;
    if (inner_width > UNSEEN)
        width = without_folding(width, length, vec_dot(piece, inner->edge) / (length * inner_width));
    return vec_scale(piece, width / length);
}

static void find_edges(const mote_facer *facer, mote_vec3 normal, mote_joint *joints, size_t count)
{
    mote_joint *last = joints + count - 1;
    for (mote_joint *joint = joints + 1; joint < last; joint++) {
        mote_vec3 position = joint->position, front = front_at(facer, normal, position);
        joint->edge = mitre(vec_cross(vec_sub(joint[-1].position, position), front),
                            vec_cross(vec_sub(position, joint[1].position), front), joint->width);
    }
    for (int at_tail = 0; at_tail < 2; at_tail++) {
        mote_joint *end = at_tail ? last : joints, *inner = at_tail ? last - 1 : joints + 1;
        const mote_joint *top = at_tail ? inner : end;
        mote_vec3 piece =
            vec_cross(vec_sub(top->position, top[1].position), front_at(facer, normal, end->position));
        end->edge = square_end(piece, end->width, count > 2 ? inner : NULL);
    }
}

size_t mote_strip_join(const mote_facer *facer, mote_vec3 normal, mote_joint *joints, size_t count)
{
    count = drop_repeats(joints, count);
    if (count >= 2) find_edges(facer, normal, joints, count);
    return count;
}
