/* The SIMD versions of billboard/'s poses and commonest facings, and the kernel that writes their records. */
#include "kernel/quads.h"

FORCE_INLINE wide_int pack_halves(wide_int low, wide_int high)
{
    return int_xor(int_and(low, int_splat(0xffff)), shift_left(high, 16));
}

FORCE_INLINE wide_int to_unorm16(wide fraction)
{
    return to_int(madd(clamp(fraction, 0, 1), splat(65535), splat(0.5f)));
}

/* In turns, from 0 to 1. */
static void find_rotations(mote_rows rows, const mote_sample *sample, const mote_shapes *shapes, float *turns)
{
    reader rotation, spin;
    read_column(&rotation, rows, COLUMN_ROTATION);
    read_column(&spin, rows, COLUMN_SPIN);
    EACH_WIDE(at, rows.count) {
        wide all = madd(read_at(&spin, at), load(sample->elapsed + at), read_at(&rotation, at));
        all = divide(shapes->has_roll ? add(all, load(shapes->roll + at)) : all, splat(360));
        store(turns + at, clamp(sub(all, vfloor(all)), 0, 1));
    }
}

FORCE_INLINE wide_int flag_below(wide_int bits, float chance, uint32_t flag)
{
    wide draw = to_float(int_and(bits, int_splat(255)));
    return to_int(vselect(cmp_lt(draw, splat(chance * 256)), splat((float)flag), splat(0)));
}

static void pose_rows(mote_rows rows, const mote_sample *sample, const mote_look *look, uint32_t key,
                      bool with_rotation, mote_shapes *shapes)
{
    const mote_flipbook flipbook = look->flipbook;
    const float frames = (float)flipbook.frames, last = frames - 1;
    const float per_second = flipbook.still ? 0 : flipbook.fps,
                per_life = flipbook.still || flipbook.fps > 0 ? 0 : frames;
    const bool wraps = flipbook_wraps(&flipbook), seeded = look_needs_seed(look);
    float turns[BLOCK];
    if (with_rotation) find_rotations(rows, sample, shapes, turns);
    uint32_t seeds[BLOCK];
    if (seeded) seed_rows(rows, rows.columns->array[COLUMN_ID] + rows.first, key, seeds);
    reader age;
    read_column(&age, rows, COLUMN_AGE);
    EACH_WIDE(at, rows.count) {
        wide played = madd(add(read_at(&age, at), load(sample->elapsed + at)), splat(per_second),
                           mul_by(clamp(load(sample->life + at), 0, 1), per_life));
        played = clamp(played, 0, 0x1p30f);
        wide frame = to_float(to_int(played));
        wide_int blend = to_int(madd(sub(played, frame), splat(flipbook.blend ? 255 : 0), splat(0.5f)));
        if (seeded) {
            wide_int bits = hash_bits(int_xor(int_load(seeds + at), int_splat(GOLDEN)));
            wide_int choices = int_splat(flipbook_choices(&flipbook));
            frame = add(frame, to_float(shift_right(int_mul(shift_right(bits, 16), choices), 16)));
            wide_int mirror = int_xor(flag_below(bits, look->mirror[0], MOTE_MIRROR_X),
                                      flag_below(shift_right(bits, 8), look->mirror[1], MOTE_MIRROR_Y));
            blend = int_xor(blend, shift_left(mirror, 8));
        }
        if (wraps) frame = sub(frame, mul_by(to_float(to_int(divide(frame, splat(frames)))), frames));
        frame = clamp(frame, 0, last);
        wide next = vselect(cmp_lt(frame, splat(last)), add(frame, splat(1)), splat(wraps ? 0 : last));
        wide_int first = int_splat((uint32_t)flipbook.first);
        wide_int turn =
            with_rotation ? to_int(madd(load(turns + at), splat(65536), splat(0.5f))) : int_splat(0);
        int_store(shapes->pose[0] + at, pack_halves(turn, int_add(to_int(frame), first)));
        int_store(shapes->pose[1] + at, pack_halves(int_add(to_int(next), first), blend));
    }
}

FORCE_INLINE wide3 normalize_by(wide3 v, wide square)
{
    return scale3(v, divide(splat(1), vsqrt(vmax(square, splat(1e-30f)))));
}

static bool stretch_heights(mote_sample *sample, size_t count, float seconds)
{
    uint32_t degenerate = 0;
    EACH_WIDE(at, count) {
        const wide3 velocity = load3(sample->velocity, at);
        const wide square = dot3(velocity, velocity);
        if (seconds > 0)
            store(sample->height + at, madd(splat(seconds), vsqrt(square), load(sample->height + at)));
        degenerate |= lane_flags(sample->visible, at) &
                      ~(mask_bits(cmp_lt(splat(1e-20f), square)) & mask_bits(cmp_lt(square, splat(1e30f))));
    }
    return degenerate != 0;
}

/* The SIMD version of on_surface in billboard/facing.c. A lane with no normal keeps the axes it is given. */
FORCE_INLINE void lie_on_surface(const mote_quad_rule *rule, wide3 normal, wide3 *right, wide3 *up)
{
    const mote_quat turn = rule->normals_to_world;
    const wide handedness = splat(rule->handedness), square = dot3(normal, normal);
    const wide_mask has_normal = cmp_lt(splat(1e-20f), square);
    normal = rotate3(splat3((mote_vec3){turn.x, turn.y, turn.z}), splat(turn.w), normalize_by(normal, square));
    const wide3 level = splat3(rule->level_right),
                across = scale3(cross3(splat3(rule->vertical), normal), handedness);
    const wide3 side = select3(cmp_lt(splat(MIN_SURFACE_SLOPE * MIN_SURFACE_SLOPE), dot3(across, across)),
                               across, sub3(level, scale3(normal, dot3(level, normal))));
    *right = select3(has_normal, normalize_by(side, dot3(side, side)), *right);
    *up = select3(has_normal, scale3(cross3(normal, *right), handedness), *up);
}

static void face_rows(mote_rows rows, mote_sample *sample, const mote_quad_rule *given, mote_shapes *shapes)
{
    const mote_quad_rule rule = *given;
    const bool turned = columns_have_rotation(rows.columns) || shapes->has_roll;
    float turns[BLOCK];
    if (turned) find_rotations(rows, sample, shapes, turns);
    reader normals[3];
    for (int axis = 0; axis < 3; axis++) read_column(&normals[axis], rows, COLUMN_NORMAL_X + axis);
    EACH_WIDE(at, rows.count) {
        wide3 position = load3(sample->position, at), right = splat3(rule.right), up = splat3(rule.up);
        if (rule.on_normals) lie_on_surface(&rule, read3(normals, at), &right, &up);
        if (rule.along_velocity) {
            wide3 look =
                rule.orthographic ? splat3(rule.faced_forward) : sub3(position, splat3(rule.faced_eye));
            wide3 velocity = load3(sample->velocity, at);
            wide3 heading = normalize_by(velocity, dot3(velocity, velocity)), across = cross3(look, heading);
            wide square = dot3(across, across);
            wide_mask distinct = cmp_lt(mul_by(dot3(look, look), PARALLEL * PARALLEL), square);
            right = select3(distinct, scale3(normalize_by(across, square), splat(rule.handedness)), right);
            up = select3(distinct, heading, up);
        }
        if (turned) {
            wide_angle angle = cos_sin_turns(load(turns + at));
            wide3 new_right = madd3(scale3(right, angle.cos), up, angle.sin);
            up = sub3(scale3(up, angle.cos), scale3(right, angle.sin));
            right = new_right;
        }
        right = scale3(right, load(sample->width + at));
        up = scale3(up, load(sample->height + at));
        position = madd3(madd3(position, right, splat(0.5f - rule.pivot.x)), up, splat(0.5f - rule.pivot.y));
        store3(sample->position, at, position);
        store(sample->width + at, dot3(sub3(position, splat3(rule.eye)), splat3(rule.forward)));
        store3(shapes->right, at, right);
        store3(shapes->up, at, up);
    }
}

/* For each lane, `stride` times the number of flags below its own. */
FORCE_INLINE wide_int offsets_of_flags(uint32_t flags, uint32_t stride)
{
    static const uint32_t lower[GROUP] = {0,   1,   3,    7,    15,   31,   63,    127,
                                          255, 511, 1023, 2047, 4095, 8191, 16383, 32767};
    static const uint32_t fields[] = {0x5555, 0x3333, 0x0f0f, 0x00ff};
    wide_int sums = int_and(int_splat(flags), int_load(lower));
    for (int i = 0; 1 << i < LANES; i++)
        sums = int_add(int_and(sums, int_splat(fields[i])),
                       int_and(shift_right(sums, 1 << i), int_splat(fields[i])));
    return int_mul(sums, int_splat(stride));
}

/* A lane that is not visible is written too, and then overwritten by the next one that is. */
FORCE_INLINE char *write_layout(const mote_sample *sample, size_t count, const mote_shapes *shapes,
                                mote_record_rule rule, uint32_t stride, char *records)
{
    const wide zero = splat(0), style = as_float(int_splat(rule.style)),
               far_corner = as_float(int_splat(UINT32_MAX));
    const wide3 none = {zero, zero, zero};
    const bool detailed = stride == sizeof(mote_record),
               has_axes = !detailed || rule.geometry >= MOTE_GEOMETRY_QUAD;
    EACH_WIDE(at, count) {
        const uint32_t flags = lane_flags(sample->visible, at);
        if (!flags) continue;
        uint32_t offsets[LANES];
        int_store(offsets, offsets_of_flags(flags, stride));
        const wide3 position = load3(sample->position, at);
        store_transposed((wide[4]){position.x, position.y, position.z, load(sample->width + at)}, records,
                         offsets);
        store_transposed((wide[4]){load(sample->packed_color + at), style,
                                   rule.posed ? load(shapes->pose[0] + at) : zero,
                                   rule.posed ? load(shapes->pose[1] + at) : zero},
                         records + 16, offsets);
        if (stride >= QUAD_BYTES) {
            const wide3 right = has_axes ? load3(shapes->right, at) : none,
                        up = has_axes ? load3(shapes->up, at) : none;
            store_transposed((wide[4]){right.x, right.y, right.z, up.x}, records + 32, offsets);
            store_transposed((wide[4]){up.y, up.z, zero, far_corner}, records + 48, offsets);
        }
        if (stride >= STRIP_BYTES) {
            const wide3 front = rule.geometry == MOTE_GEOMETRY_MESH ? load3(shapes->front, at) : none;
            store_transposed((wide[4]){front.x, front.y, front.z, zero}, records + 64, offsets);
        }
        if (detailed) {
            const mote_details *details = &shapes->details;
            store_transposed((wide[4]){load(details->age + at), load(details->value + at), zero, zero},
                             records + 80, offsets);
            store_transposed((wide[4]){zero, zero, load(details->lives + at), load(details->seed + at)},
                             records + 88, offsets);
        }
        records += count_bits(flags) * stride;
    }
    return records;
}

static char *write_records(const mote_sample *sample, size_t count, const mote_shapes *shapes,
                           mote_record_rule rule, char *records)
{
    switch (rule.layout) {
    case MOTE_LAYOUT_POSED:
        return write_layout(sample, count, shapes, rule, offsetof(mote_record, right), records);
    case MOTE_LAYOUT_QUAD: return write_layout(sample, count, shapes, rule, QUAD_BYTES, records);
    case MOTE_LAYOUT_STRIP: return write_layout(sample, count, shapes, rule, STRIP_BYTES, records);
    default: return write_layout(sample, count, shapes, rule, sizeof(mote_record), records);
    }
}
