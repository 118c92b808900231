/* The kernels that mitre the joints of strips, cull their segments and write them. */
#include "kernel/trails.h"

FORCE_INLINE wide3 load_joints(const mote_strip_builder *strip, ptrdiff_t at)
{
    return (wide3){load(strip->position[0] + at), load(strip->position[1] + at), load(strip->position[2] + at)};
}

FORCE_INLINE wide safe_length(wide3 v)
{
    return vmax(vsqrt(dot3(v, v)), splat(MIN_STRIP_LENGTH));
}

/* A segment of a strip, as seen from the strip's front. */
typedef struct strip_side {
    wide3 right; /* of length 1 */
    wide length;
} strip_side;

/* For the segment that takes `step` to or from `position`. */
FORCE_INLINE strip_side side_of(const mote_strip_rule *rule, wide3 position, wide3 step)
{
    const wide3 front = rule->to_eye ? sub3(splat3(rule->front), position) : splat3(rule->front);
    const wide3 across = cross3(step, front);
    const wide area = vsqrt(dot3(across, across));
    return (strip_side){scale3(across, divide(splat(rule->handedness), vmax(area, splat(1e-30f)))),
                        divide(area, safe_length(front))};
}

FORCE_INLINE strip_side select_side(wide_mask mask, strip_side yes, strip_side no)
{
    return (strip_side){select3(mask, yes.right, no.right), vselect(mask, yes.length, no.length)};
}

/* The edge of a joint between two segments. One that has no length is taken to continue the other. */
FORCE_INLINE wide3 mitre_edge(strip_side before, strip_side after, wide width)
{
    const wide one = splat(1), least = splat(MIN_STRIP_LENGTH);
    if (mask_bits(cmp_lt(vmin(before.length, after.length), least))) {
        before = select_side(cmp_lt(before.length, least), after, before);
        after = select_side(cmp_lt(after.length, least), before, after);
    }
    /* Long segments share the angle equally. One shorter than its width counts for more, as on the circle
     * through the three joints, so that a new segment can grow from nothing without folding. */
    const wide p = vmin(after.length, width), q = vmin(before.length, width);
    const wide3 edge = madd3(scale3(before.right, p), after.right, q);
    const wide cosine = dot3(before.right, after.right), length = safe_length(edge);
    /* The cosines between the edge and each side, times the edge's length. */
    const wide with_before = madd(q, cosine, p), with_after = madd(p, cosine, q);
    const wide kept = clamp(divide(vmin(with_before, with_after), mul_by(length, SHARP_COSINE)), 0, 1);
    const wide factor = divide(mul(add(width, width), kept), vmax(add(with_before, with_after), length));
    /* An edge that leans along a segment by more than half of the segment's length could cross the next edge.
     */
    const wide sine = vsqrt(vmax(sub(one, mul(cosine, cosine)), least)), span = vmax(width, least);
    const wide limit = divide(vmax(vmin(before.length, after.length), span), mul(span, sine));
    return scale3(edge, vmin(factor, limit));
}

/* A bit for each of `planes` that a joint is wholly outside. No edge is more than twice its joint's width. */
FORCE_INLINE wide_int planes_outside(const mote_frustum *frustum, uint32_t planes, wide3 position, wide width)
{
    wide outside = splat(0);
    for (; planes; planes &= planes - 1) {
        const uint32_t i = lowest_bit(planes);
        const wide_mask beyond = cmp_lt(add(distance_to(&frustum->sides[i], position), width), splat(0));
        outside = add(outside, vselect(beyond, splat((float)(1 << i)), splat(0)));
    }
    return to_int(outside);
}

static void write_strip_edges(const mote_strip_builder *strip, const mote_strip_rule *rule,
                              const mote_frustum *frustum)
{
    EACH_WIDE(lane, strip->count) {
        const ptrdiff_t at = (ptrdiff_t)lane;
        const wide3 position = load_joints(strip, at);
        const wide width = load(strip->width + at);
        const wide_int outside = planes_outside(frustum, (1u << frustum->side_count) - 1, position, width);
        int_store(strip->outside + at, outside);
        if (strip->has_edges) continue;
        const wide3 edge =
            mitre_edge(side_of(rule, position, sub3(position, load_joints(strip, at - 1))),
                       side_of(rule, position, sub3(load_joints(strip, at + 1), position)), width);
        store(strip->edge[0] + at, edge.x);
        store(strip->edge[1] + at, edge.y);
        store(strip->edge[2] + at, edge.z);
        const wide_mask narrowed = cmp_lt(dot3(edge, edge), mul_by(mul(width, width), 0.98f));
        int_store(strip->outside + at,
                  int_xor(outside, to_int(vselect(narrowed, splat(JOINT_NARROWED), splat(0)))));
    }
}

FORCE_INLINE wide3 load_edges(const mote_strip_builder *strip, ptrdiff_t at)
{
    return (wide3){load(strip->edge[0] + at), load(strip->edge[1] + at), load(strip->edge[2] + at)};
}

/* A flag for each joint from `at` on that ends a segment in view. */
FORCE_INLINE uint32_t visible_segments(const mote_strip_builder *strip, size_t at)
{
    const wide_int before = int_xor(int_and(int_load(strip->outside + at - 1), int_splat(FRUSTUM_PLANES)),
                                    int_splat(JOINT_STARTS_LINE));
    return mask_bits(int_cmp_lt(int_and(int_load(strip->outside + at), before), int_splat(1))) &
           ((1u << min_size(strip->count - at, LANES)) - 1);
}

static char *write_strip_segments(const mote_strip_builder *given, const mote_segment_rule *rule, char *records)
{
    const mote_strip_builder strip = *given;
    const uint32_t stride = rule->stride;
    uint32_t pose[2];
    memcpy(pose, &rule->pose, sizeof pose);
    const wide style = as_float(int_splat(rule->style)),
               poses[2] = {as_float(int_splat(pose[0])), as_float(int_splat(pose[1]))};
    const wide3 eye = splat3(rule->view->eye), forward = splat3(rule->view->forward);
    EACH_WIDE(lane, strip.count) {
        const ptrdiff_t at = (ptrdiff_t)lane;
        const uint32_t flags = visible_segments(&strip, lane);
        if (!flags) continue;
        uint32_t offsets[LANES];
        int_store(offsets, offsets_of_flags(flags, stride));
        const wide3 top = load_joints(&strip, at), tail = load_joints(&strip, at - 1),
                    right = load_edges(&strip, at), tail_right = load_edges(&strip, at - 1);
        const wide depth = dot3(sub3(scale3(add3(top, tail), splat(0.5f)), eye), forward);
        const wide_int top_uv = shift_left(to_unorm16(load(strip.along + at)), 16),
                       tail_uv = pack_halves(int_splat(UINT16_MAX), to_unorm16(load(strip.along + at - 1)));
        store_transposed((wide[4]){top.x, top.y, top.z, depth}, records, offsets);
        store_transposed((wide[4]){load(strip.color + at), style, poses[0], poses[1]}, records + 16, offsets);
        store_transposed((wide[4]){right.x, right.y, right.z, tail.x}, records + 32, offsets);
        store_transposed((wide[4]){tail.y, tail.z, as_float(top_uv), as_float(tail_uv)}, records + 48, offsets);
        store_transposed((wide[4]){tail_right.x, tail_right.y, tail_right.z, load(strip.color + at - 1)},
                         records + 64, offsets);
        records += count_bits(flags) * stride;
    }
    return records;
}

static char *write_strip_joints(const mote_strip_builder *given, const mote_view *view, mote_trail_keys *keys,
                                char *joints)
{
    const mote_strip_builder strip = *given;
    const wide3 eye = splat3(view->eye), forward = splat3(view->forward);
    uint32_t *next_key = keys->end;
    EACH_WIDE(lane, strip.count) {
        const ptrdiff_t at = (ptrdiff_t)lane;
        const uint32_t tops = visible_segments(&strip, lane), tails = visible_segments(&strip, lane + 1);
        if (!(tops | tails)) continue;
        uint32_t offsets[LANES], own_keys[LANES];
        int_store(offsets, offsets_of_flags(tops | tails, sizeof(mote_packed_joint)));
        const wide3 position = load_joints(&strip, at), edge = load_edges(&strip, at);
        const wide_int word = pack_halves(to_int(vselect(mask_of(tails), splat(0), splat(1))),
                                          to_unorm16(load(strip.along + at)));
        store_transposed((wide[4]){position.x, position.y, position.z, as_float(word)}, joints, offsets);
        store_transposed((wide[4]){edge.x, edge.y, edge.z, load(strip.color + at)}, joints + 16, offsets);
        joints += count_bits(tops | tails) * sizeof(mote_packed_joint);
        int_store(own_keys,
                  keys_of_depths(dot3(
                      sub3(scale3(add3(position, load_joints(&strip, at - 1)), splat(0.5f)), eye), forward)));
        for (int i = 0; i < LANES; i++) {
            *next_key = own_keys[i];
            next_key += tops >> i & 1;
        }
    }
    keys->range = key_range_union(keys->range, range_of_keys(keys->end, (size_t)(next_key - keys->end)));
    keys->end = next_key;
    return joints;
}
