/* Poses and quads for a block of particles, which are the vector twins of billboard/pose.h and of the commonest
 * facings, and the edges of strips. */
#include "kernel/looks.h"

FORCE_INLINE wide_int pack_halves(wide_int low, wide_int high)
{
    return int_xor(int_and(low, int_splat(0xffff)), shift_left(high, 16));
}

/* In whole turns, from 0 to 1. */
static void find_turns(mote_rows rows, const mote_sample *sample, float *turns)
{
    reader rotation, spin;
    open_column(&rotation, rows, COLUMN_ROTATION);
    open_column(&spin, rows, COLUMN_SPIN);
    EACH_WIDE(at, rows.count) {
        wide all =
            divide(mul_add(read_at(&spin, at), load(sample->elapsed + at), read_at(&rotation, at)), splat(360));
        store(turns + at, clamp(sub(all, round_down(all)), 0, 1));
    }
}

FORCE_INLINE wide_int flag_below(wide_int bits, float chance, uint32_t flag)
{
    wide draw = to_float(int_and(bits, int_splat(255)));
    return to_int(pick(below(draw, splat(chance * 256)), splat((float)flag), splat(0)));
}

static void pose_rows(mote_rows rows, const mote_sample *sample, const mote_look *look, bool with_turn,
                      mote_shapes *shapes)
{
    const mote_flipbook book = look->flipbook;
    const float frames = (float)book.frames, last = frames - 1;
    const float per_second = book.still ? 0 : book.fps, per_life = book.still || book.fps > 0 ? 0 : frames;
    const bool wraps = flipbook_wraps(&book), seeded = look_needs_seed(look);
    float turns[BLOCK];
    if (with_turn) find_turns(rows, sample, turns);
    reader age;
    open_column(&age, rows, COLUMN_AGE);
    EACH_WIDE(at, rows.count) {
        wide played = mul_add(add(read_at(&age, at), load(sample->elapsed + at)), splat(per_second),
                              times(clamp(load(sample->life + at), 0, 1), per_life));
        played = clamp(played, 0, 0x1p30f);
        wide frame = to_float(to_int(played));
        wide_int share = to_int(mul_add(sub(played, frame), splat(book.blend ? 255 : 0), splat(0.5f)));
        if (seeded) {
            wide_int bits = mix(int_xor(int_load(shapes->seed + at), int_splat(GOLDEN)));
            wide_int choices = int_splat(book.random_start ? (uint32_t)book.frames : 0);
            frame = add(frame, to_float(shift_right(int_mul(shift_right(bits, 16), choices), 16)));
            wide_int mirror = int_xor(flag_below(bits, look->mirror[0], MOTE_MIRROR_X),
                                      flag_below(shift_right(bits, 8), look->mirror[1], MOTE_MIRROR_Y));
            share = int_xor(share, shift_left(mirror, 8));
        }
        if (wraps) frame = sub(frame, times(to_float(to_int(divide(frame, splat(frames)))), frames));
        frame = clamp(frame, 0, last);
        wide next = pick(below(frame, splat(last)), add(frame, splat(1)), splat(wraps ? 0 : last));
        wide_int first = int_splat((uint32_t)book.first);
        wide_int turn = with_turn ? to_int(mul_add(load(turns + at), splat(65536), splat(0.5f))) : int_splat(0);
        int_store(shapes->pose[0] + at, pack_halves(turn, int_add(to_int(frame), first)));
        int_store(shapes->pose[1] + at, pack_halves(int_add(to_int(next), first), share));
    }
}

FORCE_INLINE wide3 over_length(wide3 v, wide square)
{
    return scale3(v, divide(splat(1), root(greater(square, splat(1e-30f)))));
}

static void face_rows(mote_rows rows, mote_sample *sample, const mote_quad_rule *given, mote_shapes *shapes)
{
    const mote_quad_rule rule = *given;
    const bool turned = rows_are_turned(rows.columns);
    float turns[BLOCK];
    if (turned) find_turns(rows, sample, turns);
    EACH_WIDE(at, rows.count) {
        wide3 position = load3(sample->position, at), right = splat3(rule.right), up = splat3(rule.up);
        if (rule.along_velocity) {
            wide3 look =
                rule.orthographic ? splat3(rule.faced_forward) : sub3(position, splat3(rule.faced_eye));
            wide3 velocity = load3(sample->velocity, at);
            wide3 heading = over_length(velocity, dot3(velocity, velocity)), across = cross3(look, heading);
            wide square = dot3(across, across);
            wide_mask distinct = below(times(dot3(look, look), PARALLEL * PARALLEL), square);
            right = pick3(distinct, scale3(over_length(across, square), splat(rule.handedness)), right);
            up = pick3(distinct, heading, up);
        }
        if (turned) {
            wide_angle angle = angle_of_turns(load(turns + at));
            wide3 new_right = along3(scale3(right, angle.cos), up, angle.sin);
            up = sub3(scale3(up, angle.cos), scale3(right, angle.sin));
            right = new_right;
        }
        right = scale3(right, load(sample->width + at));
        up = scale3(up, load(sample->height + at));
        position = along3(along3(position, right, splat(0.5f - rule.pivot.x)), up, splat(0.5f - rule.pivot.y));
        store3(sample->position, at, position);
        store(sample->width + at, dot3(sub3(position, splat3(rule.eye)), splat3(rule.forward)));
        store3(shapes->right, at, right);
        store3(shapes->up, at, up);
    }
}

/* Where a piece meets its joint's edge at a cosine below this, the strip narrows, to nothing at a hairpin. */
#define SHARP 0.35f

FORCE_INLINE wide3 load_joints(const mote_joints *joints, ptrdiff_t at)
{
    return (wide3){load(joints->position[0] + at), load(joints->position[1] + at),
                   load(joints->position[2] + at)};
}

FORCE_INLINE wide length_of(wide3 v)
{
    return greater(root(dot3(v, v)), splat(UNSEEN));
}

/* An edge that leans along a piece by more than half of that piece's length could cross the next edge. */
FORCE_INLINE wide widest_edge(wide length, wide cosine)
{
    return divide(length, root(greater(sub(splat(1), mul(cosine, cosine)), splat(UNSEEN))));
}

/* The edge at a joint. `before` and `after` point to the right of its two pieces, and are as long as those
 * look. */
FORCE_INLINE wide3 mitre(wide3 before, wide3 after, wide width)
{
    const wide one = splat(1), visible = splat(2 * UNSEEN);
    before = pick3(below(length_of(before), visible), after, before);
    after = pick3(below(length_of(after), visible), before, after);
    wide first = length_of(before), second = length_of(after);
    before = scale3(before, divide(one, first));
    after = scale3(after, divide(one, second));
    /* Long pieces meet halfway. One that is shorter than it is wide is favoured, as the circle through the
     * three joints would have it, so that a new piece can grow from nothing without folding. */
    wide3 edge = along3(scale3(before, lesser(second, width)), after, lesser(first, width));
    edge = scale3(edge, divide(one, length_of(edge)));
    wide cos_before = dot3(edge, before), cos_after = dot3(edge, after);
    wide kept = clamp(times(lesser(cos_before, cos_after), 1 / SHARP), 0, 1);
    width = divide(times(mul(width, kept), 2), greater(add(cos_before, cos_after), one));
    return scale3(edge, lesser(width, lesser(widest_edge(first, cos_before), widest_edge(second, cos_after))));
}

static void join_strips(const mote_joints *joints, const mote_strip_rule *rule, const mote_frustum *frustum)
{
    EACH_WIDE(lane, joints->count) {
        ptrdiff_t at = (ptrdiff_t)lane;
        wide3 position = load_joints(joints, at), front = splat3(rule->front);
        if (rule->to_eye) front = sub3(front, position);
        front = scale3(front, divide(splat(rule->handedness), length_of(front)));
        wide width = load(joints->width + at), outside = splat(0);
        wide3 edge = mitre(cross3(sub3(position, load_joints(joints, at - 1)), front),
                           cross3(sub3(load_joints(joints, at + 1), position), front), width);
        store(joints->edge[0] + at, edge.x);
        store(joints->edge[1] + at, edge.y);
        store(joints->edge[2] + at, edge.z);
        /* No edge is more than twice its joint's width. */
        for (int i = 0; i < frustum->side_count; i++) {
            wide_mask beyond = below(add(height_above(&frustum->sides[i], position), width), splat(0));
            outside = add(outside, pick(beyond, splat((float)(1 << i)), splat(0)));
        }
        int_store(joints->outside + at, to_int(outside));
    }
}
