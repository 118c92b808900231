/* The kernels for particles that have a transform: animations, attachment, and orientation. Most of what
 * is constant over a particle's life is hashed from its seed each time, which costs less than the memory to
 * store it.
 *
 * A particle's space is the rotation and the scale that it was born with, or that it inherits. Its position is
 *
 *   simulated + space(alignment(animation))             or, if it is attached,
 *   space's position + space(simulated + alignment(animation)) */
#include "kernel/quads.h"

/* More purposes for random numbers. */
enum { FOR_ANGLES = 40, FOR_RING_VARIANT = 63, FOR_ANIMATION = 64 /* 6 for each */ };

typedef struct wide_quat {
    wide3 axis;
    wide w;
} wide_quat;

FORCE_INLINE wide_quat splat_quat(mote_quat q)
{
    return (wide_quat){splat3((mote_vec3){q.x, q.y, q.z}), splat(q.w)};
}

FORCE_INLINE wide_quat multiply_quats(wide_quat second, wide_quat first)
{
    return (wide_quat){
        add3(madd3(scale3(first.axis, second.w), second.axis, first.w), cross3(second.axis, first.axis)),
        sub(mul(second.w, first.w), dot3(second.axis, first.axis))};
}

/* The cosine and the sine of half the angle, or the negatives of both, which give the same rotation. That
 * freedom saves finding the quadrant. */
FORCE_INLINE wide_angle half_angle(wide degrees)
{
    static const float sine_terms[] = {2.6019031e-6f, -1.9807418e-4f, 8.3330251e-3f, -0.16666657f, 1};
    static const float cosine_terms[] = {2.3153931e-5f, -1.3853704e-3f, 4.1663584e-2f, -0.49999905f, 1};
    const wide turns = mul_by(degrees, 1.0f / 360);
    const wide x = mul_by(sub(turns, vfloor(add(turns, splat(0.5f)))), (float)(TAU / 2)), square = mul(x, x);
    return (wide_angle){polynomial(square, cosine_terms, COUNT_OF(cosine_terms)),
                        mul(x, polynomial(square, sine_terms, COUNT_OF(sine_terms)))};
}

FORCE_INLINE wide_quat turn_about(wide3 axis, wide degrees)
{
    const wide_angle half = half_angle(degrees);
    return (wide_quat){scale3(axis, half.sin), half.cos};
}

FORCE_INLINE wide3 multiply3(wide3 a, wide3 b)
{
    return (wide3){mul(a.x, b.x), mul(a.y, b.y), mul(a.z, b.z)};
}

FORCE_INLINE wide3 abs3(wide3 v)
{
    return (wide3){vabs(v.x), vabs(v.y), vabs(v.z)};
}

FORCE_INLINE void read_columns(reader *readers, mote_rows rows, int first, int count)
{
    for (int i = 0; i < count; i++) read_column(&readers[i], rows, first + i);
}

FORCE_INLINE wide_quat read_quat(const reader from[4], size_t at)
{
    return (wide_quat){read3(from, at), read_at(&from[3], at)};
}

/* ---- Animations ---- */

/* `middle`, plus or minus up to `variance`. */
FORCE_INLINE wide3 random_around(const uint32_t *seeds, uint32_t purpose, mote_vec3 middle, mote_vec3 variance,
                                 bool uniform)
{
    if (vec_is_zero(variance)) return splat3(middle);
    const wide_int seed = int_load(seeds);
    const wide x = uniform || variance.x != 0 ? random_unit(seed, purpose) : splat(0);
    const wide3 units = {x, uniform || variance.y == 0 ? x : random_unit(seed, purpose + 1),
                         uniform || variance.z == 0 ? x : random_unit(seed, purpose + 2)};
    return add3(splat3(vec_sub(middle, variance)), multiply3(units, splat3(vec_scale(variance, 2))));
}

/* Combines the emitter's animations of one type, `ahead` seconds from now. For those to a target, X is the
 * share of the way that is left. */
static void animate(mote_rows rows, const mote_compiled_emitter *emitter, mote_animation_type type, float ahead,
                    const mote_sample *sample, float values[3][BLOCK])
{
    const bool multiplies = type == MOTE_ANIMATE_SCALE || type == MOTE_ANIMATE_TO_TARGET;
    const wide start = splat(multiplies ? 1 : 0);
    EACH_WIDE(at, rows.count) store3(values, at, (wide3){start, start, start});
    reader ages, lifetimes;
    read_column(&ages, rows, COLUMN_AGE);
    read_column(&lifetimes, rows, COLUMN_LIFETIME);
    for (uint32_t i = 0; i < emitter->def.animation_count; i++) {
        if (emitter->def.animations[i].type != type) continue;
        const mote_animation own = emitter->def.animations[i];
        EACH_WIDE(at, rows.count) {
            const wide age =
                vmax(add(add(read_at(&ages, at), load(sample->elapsed + at)), splat(ahead)), splat(0));
            wide t = divide(
                age, vmax(own.duration > 0 ? splat(own.duration) : read_at(&lifetimes, at), splat(1e-9f)));
            if (own.loop && own.duration > 0) t = sub(t, vfloor(t));
            t = ease_at(own.ease, clamp(t, 0, 1));
            if (own.has_slopes) t = ease_by_slopes(own.slopes, t);
            if (own.curve.count) t = times_ramp(splat(1), &emitter->animation_ramps[i], t);
            wide3 value = {sub(splat(1), t), t, t};
            if (type != MOTE_ANIMATE_TO_TARGET) {
                const wide3 from = random_around(sample->seed + at, FOR_ANIMATION + 6 * i, own.from,
                                                 own.from_variance, own.uniform);
                value = madd3(from,
                              sub3(random_around(sample->seed + at, FOR_ANIMATION + 6 * i + 3, own.to,
                                                 own.to_variance, own.uniform),
                                   from),
                              t);
            }
            value = multiplies && !(own.additive && type == MOTE_ANIMATE_SCALE)
                        ? multiply3(load3(values, at), value)
                        : add3(load3(values, at), value);
            store3(
                values, at,
                (wide3){clamp(value.x, -1e9f, 1e9f), clamp(value.y, -1e9f, 1e9f), clamp(value.z, -1e9f, 1e9f)});
        }
    }
}

/* ---- Positions ---- */

/* Where the simulated particles of `sample` are `ahead` seconds from now, in the pool's space. */
static void place_rows(mote_rows rows, const mote_motion *motion, float ahead, const mote_sample *sample,
                       float placed[3][BLOCK])
{
    const mote_compiled_emitter *emitter = motion->transformed;
    const bool offset = emitter_animates(emitter, MOTE_ANIMATE_POSITION),
               homes = emitter_animates(emitter, MOTE_ANIMATE_TO_TARGET);
    const bool aligned = emitter->def.orientation.align == MOTE_ALIGN_TO_SHAPE, attached = emitter->attached;
    const bool drifts = emitter_animates(emitter, MOTE_ANIMATE_WORLD_POSITION);
    _Alignas(CACHE_LINE) float offsets[3][BLOCK], left[3][BLOCK], drift[3][BLOCK];
    if (drifts) animate(rows, emitter, MOTE_ANIMATE_WORLD_POSITION, ahead, sample, drift);
    if (offset) animate(rows, emitter, MOTE_ANIMATE_POSITION, ahead, sample, offsets);
    if (homes) animate(rows, emitter, MOTE_ANIMATE_TO_TARGET, ahead, sample, left);
    reader alignments[4], origins[3], turns[4], scales[3];
    read_columns(alignments, rows, COLUMN_ALIGNMENT, 4);
    read_columns(origins, rows, COLUMN_SPACE_X, 3);
    read_columns(turns, rows, COLUMN_SPACE_TURN, 4);
    read_columns(scales, rows, COLUMN_SPACE_SCALE, 3);
    const wide3 target = splat3(motion->target);
    EACH_WIDE(at, rows.count) {
        wide3 position = load3(sample->position, at), local = splat3((mote_vec3){0, 0, 0});
        if (ahead != 0) position = madd3(position, load3(sample->velocity, at), splat(ahead));
        if (offset) local = load3(offsets, at);
        if (emitter->mirrored) local.x = sub(splat(0), local.x);
        if (offset && aligned) local = rotate3(read3(alignments, at), read_at(&alignments[3], at), local);
        if (attached) {
            local = add3(local, position);
            position = read3(origins, at);
        }
        if (attached || offset)
            position = add3(position, rotate3(read3(turns, at), read_at(&turns[3], at),
                                              multiply3(local, read3(scales, at))));
        if (drifts) {
            const wide_quat turn = splat_quat(motion->world.rotation);
            const float scale = motion->world.scale;
            position =
                add3(position,
                     rotate3(turn.axis, turn.w,
                             multiply3(load3(drift, at),
                                       splat3((mote_vec3){emitter->mirrored ? -scale : scale, scale, scale}))));
        }
        if (homes) position = madd3(target, sub3(position, target), load(left[0] + at));
        store3(placed, at, position);
    }
}

/* A particle with an axis of its own draws its speed of spin from that. */
static bool draws_from_seeds(const mote_emitter_def *def)
{
    const mote_orientation *turn = &def->orientation;
    return def->animation_count || !vec_is_zero(turn->angles_variance) ||
           (!spin_axis_varies(turn) && turn->spin.min != turn->spin.max);
}

static void move_rows(mote_rows rows, const mote_motion *motion, mote_sample *sample)
{
    const mote_compiled_emitter *emitter = motion->transformed;
    if (emitter && draws_from_seeds(&emitter->def))
        seed_rows(rows, rows.columns->array[COLUMN_ID] + rows.first, motion->key, sample->seed);
    if (!emitter || !(emitter->attached || emitter_animates(emitter, MOTE_ANIMATE_POSITION) ||
                      emitter_animates(emitter, MOTE_ANIMATE_WORLD_POSITION) ||
                      emitter_animates(emitter, MOTE_ANIMATE_TO_TARGET))) {
        simulate_rows(rows, motion, sample);
        return;
    }
    mote_motion simulated = *motion;
    simulated.offset = (mote_vec3){0, 0, 0};
    simulated.frame = NULL;
    simulate_rows(rows, &simulated, sample);
    _Alignas(CACHE_LINE) float now[3][BLOCK], before[3][BLOCK], after[3][BLOCK];
    place_rows(rows, motion, 0, sample, now);
    if (motion->with_velocity) {
        /* A central difference, over a span that is short for a frame and long for a float. */
        const float span = 1.0f / 256;
        place_rows(rows, motion, -span / 2, sample, before);
        place_rows(rows, motion, span / 2, sample, after);
        reader carried[3];
        read_columns(carried, rows, COLUMN_SPACE_VELOCITY, 3);
        const wide share =
            splat(emitter->attached && emitter->def.inherit.position == MOTE_INHERIT_ALWAYS ? 1 : 0);
        EACH_WIDE(at, rows.count)
            store3(sample->velocity, at,
                   madd3(scale3(sub3(load3(after, at), load3(before, at)), splat(1 / span)), read3(carried, at),
                         share));
    }
    EACH_WIDE(at, rows.count) store3(sample->position, at, add3(load3(now, at), splat3(motion->offset)));
    if (motion->frame) local_to_world(motion, rows.count, sample);
}

/* ---- Sizes ---- */

static void size_rows(mote_rows rows, const mote_compiled_emitter *emitter, float scale, bool with_height,
                      mote_sample *sample)
{
    if (!emitter->has_transform) {
        size_sides(rows, emitter, scale, 1 + with_height, sample);
        return;
    }
    static const int columns[3] = {COLUMN_WIDTH, COLUMN_HEIGHT, COLUMN_DEPTH};
    float *const arrays[3] = {sample->width, sample->height, sample->depth};
    reader age, lifetime, sides[3], factor;
    read_column(&age, rows, COLUMN_AGE);
    read_column(&lifetime, rows, COLUMN_LIFETIME);
    EACH_WIDE(at, rows.count) store(sample->life + at, life_at(&age, &lifetime, sample, at));
    read_constant(&factor, scale);
    if (emitter->size_ramp.count) {
        apply_ramp(&factor, &emitter->size_ramp, sample->life, rows.count, sample->largest);
        read_floats(&factor, sample->largest);
    }
    for (int i = 0; i < 3; i++) {
        read_column(&sides[i], rows, columns[i]);
        if (!column_is_zero(rows.columns, COLUMN_GROWTH)) grow_size(rows, &age, sample, &sides[i], arrays[i]);
        if (emitter->side_ramps[i].count == 0) continue;
        apply_ramp(&sides[i], &emitter->side_ramps[i], sample->life, rows.count, arrays[i]);
        read_floats(&sides[i], arrays[i]);
    }
    const bool scaled = emitter_animates(emitter, MOTE_ANIMATE_SCALE), z_up = emitter->up == MOTE_Z_UP;
    if (scaled) animate(rows, emitter, MOTE_ANIMATE_SCALE, 0, sample, sample->own_size);
    reader scales[3];
    read_columns(scales, rows, COLUMN_SPACE_SCALE, 3);
    const wide zero = splat(0);
    EACH_WIDE(at, rows.count) {
        const wide3 size = scale3(read3(sides, at), read_at(&factor, at));
        wide3 own = {size.x, z_up ? size.z : size.y, z_up ? size.y : size.z};
        own = (wide3){vmax(own.x, zero), vmax(own.y, zero), vmax(own.z, zero)};
        if (scaled) own = multiply3(own, load3(sample->own_size, at));
        store3(sample->own_size, at, own);
        own = abs3(own);
        const wide3 space = abs3(read3(scales, at)), whole = multiply3(own, space);
        store(sample->width + at, whole.x);
        store(sample->height + at, z_up ? whole.z : whole.y);
        store(sample->depth + at, z_up ? whole.y : whole.z);
        store(sample->largest + at,
              mul(vmax(vmax(own.x, own.y), own.z), vmax(vmax(space.x, space.y), space.z)));
    }
}

/* ---- Orientations ---- */

static void roll_rows(mote_rows rows, const mote_compiled_emitter *emitter, const mote_sample *sample,
                      mote_shapes *shapes)
{
    animate(rows, emitter, MOTE_ANIMATE_ROTATION, 0, sample, shapes->front);
    const bool z_up = emitter->up == MOTE_Z_UP;
    EACH_WIDE(at, rows.count)
        store(shapes->roll + at,
              mul_by(load(shapes->front[z_up ? 1 : 2] + at), z_up != emitter->mirrored ? -1.0f : 1.0f));
}

/* About Z, then X, then Y. */
FORCE_INLINE wide_quat quat_of_angles(wide3 degrees)
{
    const wide_angle x = half_angle(degrees.x), y = half_angle(degrees.y), z = half_angle(degrees.z);
    const wide a = mul(y.cos, x.sin), b = mul(y.sin, x.cos), c = mul(y.sin, x.sin), d = mul(y.cos, x.cos);
    return (wide_quat){
        {madd(a, z.cos, mul(b, z.sin)), sub(mul(b, z.cos), mul(a, z.sin)), sub(mul(d, z.sin), mul(c, z.cos))},
        madd(d, z.cos, mul(c, z.sin))};
}

FORCE_INLINE wide_quat load_rotation(const mote_shapes *shapes, size_t at)
{
    return (wide_quat){load3(shapes->rotation, at), load(shapes->rotation[3] + at)};
}

FORCE_INLINE void store_rotation(mote_shapes *shapes, size_t at, wide_quat q)
{
    store3(shapes->rotation, at, q.axis);
    store(shapes->rotation[3] + at, q.w);
}

/* The added 1 makes a word of 0 no rotation. */
FORCE_INLINE wide_quat unpack_rotation(wide_int word)
{
    const wide3 axis = {unpack_signed(word, 0, 8), unpack_signed(word, 8, 8), unpack_signed(word, 16, 8)};
    const wide w = add(unpack_signed(word, 24, 8), splat(1)),
               factor = divide(splat(1), vsqrt(madd(w, w, dot3(axis, axis))));
    return (wide_quat){scale3(axis, factor), mul(w, factor)};
}

static void find_spin_angles(mote_rows rows, const mote_compiled_emitter *emitter, const mote_sample *sample,
                             float *angles)
{
    if (emitter->slows_axis_spin) {
        reader stored[2];
        read_columns(stored, rows, COLUMN_ROTATION, 2);
        EACH_WIDE(at, rows.count)
            store(angles + at,
                  madd(read_at(&stored[1], at), load(sample->elapsed + at), read_at(&stored[0], at)));
        return;
    }
    const mote_range spin = emitter->def.orientation.spin;
    reader ages, axes;
    read_column(&ages, rows, COLUMN_AGE);
    read_column(&axes, rows, COLUMN_SPIN_AXIS);
    const wide slowest = splat((float)spin.min), step = splat((float)(spin.max - spin.min) * 0x1p-24f);
    reader seeds;
    read_floats(&seeds, (const float *)sample->seed);
    const reader *bits = !spin_axis_varies(&emitter->def.orientation) && spin.min != spin.max ? &seeds : &axes;
    EACH_WIDE(at, rows.count) {
        /* The bits are random already, so one multiplication parts this from their other uses. */
        const wide draw = to_float(shift_right(int_mul(as_int(read_at(bits, at)), int_splat(MIX_SECOND)), 8));
        store(angles + at, mul(madd(draw, step, slowest), add(read_at(&ages, at), load(sample->elapsed + at))));
    }
}

/* Fills `rotation` with the spin about each particle's axis. */
static void find_spins(mote_rows rows, const mote_compiled_emitter *emitter, const mote_sample *sample,
                       mote_shapes *shapes)
{
    reader axes;
    read_column(&axes, rows, COLUMN_SPIN_AXIS);
    float *angles = shapes->rotation[0], *cosines = shapes->rotation[3];
    find_spin_angles(rows, emitter, sample, angles);
    if (emitter_animates(emitter, MOTE_ANIMATE_SPIN)) {
        animate(rows, emitter, MOTE_ANIMATE_SPIN, 0, sample, shapes->front);
        EACH_WIDE(at, rows.count) store(angles + at, add(load(angles + at), load(shapes->front[0] + at)));
    }
    EACH_WIDE(at, rows.count) {
        const wide_angle half = half_angle(load(angles + at));
        store(angles + at, half.sin);
        store(cosines + at, half.cos);
    }
    if (!spin_axis_varies(&emitter->def.orientation)) {
        const wide3 axis = splat3(emitter->spin_axes[2]);
        EACH_WIDE(at, rows.count) store3(shapes->rotation, at, scale3(axis, load(angles + at)));
        return;
    }
    EACH_WIDE(at, rows.count) {
        const wide_int word = as_int(read_at(&axes, at));
        const wide3 axis = {unpack_signed(word, 0, 11), unpack_signed(word, 11, 11),
                            add(unpack_signed(word, 22, 10), splat(1))};
        store3(shapes->rotation, at, scale3(axis, divide(load(angles + at), vsqrt(dot3(axis, axis)))));
    }
}

/* Fills `rotation` with each particle's own, within its space. Each step has a loop of its own: one long chain
 * of dependent operations would run at a third of the speed. */
static void find_own_rotations(mote_rows rows, const mote_compiled_emitter *emitter, const mote_sample *sample,
                               mote_shapes *shapes)
{
    const mote_orientation def = emitter->def.orientation;
    const bool animated = emitter_animates(emitter, MOTE_ANIMATE_ROTATION);
    reader from[4];
    if (def.spin.min != 0 || def.spin.max != 0 || emitter_animates(emitter, MOTE_ANIMATE_SPIN))
        find_spins(rows, emitter, sample, shapes);
    else
        EACH_WIDE(at, rows.count) store_rotation(shapes, at, splat_quat((mote_quat){0, 0, 0, 1}));
    if (def.random) {
        read_column(from, rows, COLUMN_RANDOM_TURN);
        EACH_WIDE(at, rows.count)
            store_rotation(
                shapes, at,
                multiply_quats(load_rotation(shapes, at), unpack_rotation(as_int(read_at(from, at)))));
    }
    if (animated || !vec_is_zero(def.angles_variance)) {
        if (animated) animate(rows, emitter, MOTE_ANIMATE_ROTATION, 0, sample, shapes->front);
        EACH_WIDE(at, rows.count) {
            const wide3 angles =
                random_around(sample->seed + at, FOR_ANGLES, def.angles, def.angles_variance, false);
            store_rotation(
                shapes, at,
                multiply_quats(quat_of_angles(animated ? add3(angles, load3(shapes->front, at)) : angles),
                               load_rotation(shapes, at)));
        }
    } else if (!vec_is_zero(def.angles)) {
        const wide_quat tilt = splat_quat(emitter->tilt);
        EACH_WIDE(at, rows.count) store_rotation(shapes, at, multiply_quats(tilt, load_rotation(shapes, at)));
    }
    if (emitter->mirrored)
        EACH_WIDE(at, rows.count)
            store3(shapes->rotation, at,
                   multiply3(load3(shapes->rotation, at), splat3((mote_vec3){1, -1, -1})));
    if (columns_have_rotation(rows.columns) && !emitter->slows_axis_spin) {
        const wide3 front = splat3(emitter->up == MOTE_Z_UP ? (mote_vec3){0, -1, 0} : (mote_vec3){0, 0, 1});
        read_columns(from, rows, COLUMN_ROTATION, 2);
        EACH_WIDE(at, rows.count) {
            const wide roll = madd(read_at(&from[1], at), load(sample->elapsed + at), read_at(&from[0], at));
            store_rotation(shapes, at, multiply_quats(load_rotation(shapes, at), turn_about(front, roll)));
        }
    }
    if (def.align != MOTE_ALIGN_TO_SHAPE) return;
    read_columns(from, rows, COLUMN_ALIGNMENT, 4);
    EACH_WIDE(at, rows.count)
        store_rotation(shapes, at, multiply_quats(read_quat(from, at), load_rotation(shapes, at)));
}

/* Turns `space` by the shortest arc that points its `up` along `velocity`. With no velocity it stays. */
FORCE_INLINE wide_quat aim_along(wide_quat space, mote_vec3 up, wide3 velocity)
{
    velocity = rotate3(scale3(space.axis, splat(-1)), space.w, velocity);
    const wide speed = vsqrt(dot3(velocity, velocity));
    const wide3 heading = select3(cmp_lt(splat(1e-9f), speed),
                                  scale3(velocity, divide(splat(1), vmax(speed, splat(1e-9f)))), splat3(up));
    wide3 half = add3(heading, splat3(up));
    half = select3(cmp_lt(splat(1e-8f), dot3(half, half)), half, splat3((mote_vec3){1, 0, 0}));
    half = normalize_by(half, dot3(half, half));
    return multiply_quats(space, (wide_quat){cross3(splat3(up), half), dot3(splat3(up), half)});
}

/* The images of X, Y and Z. */
FORCE_INLINE void axes_of_quat(wide_quat q, wide3 axes[3])
{
    const wide3 v = q.axis, twice = add3(v, v), squares = multiply3(v, twice), by_w = scale3(twice, q.w);
    const wide xy = mul(v.x, twice.y), xz = mul(v.x, twice.z), yz = mul(v.y, twice.z), one = splat(1);
    axes[0] = (wide3){sub(one, add(squares.y, squares.z)), add(xy, by_w.z), sub(xz, by_w.y)};
    axes[1] = (wide3){sub(xy, by_w.z), sub(one, add(squares.x, squares.z)), add(yz, by_w.x)};
    axes[2] = (wide3){add(xz, by_w.y), sub(yz, by_w.x), sub(one, add(squares.x, squares.y))};
}

static bool spaces_turn(mote_rows rows, const mote_orient_rule *rule)
{
    bool turn = rule->frame.w != 1 || rule->emitter->def.orientation.align == MOTE_ALIGN_TO_VELOCITY;
    for (int i = 0; i < 3; i++) turn = turn || !column_is_zero(rows.columns, COLUMN_SPACE_TURN + i);
    return turn || rows.columns->array[COLUMN_SPACE_TURN + 3] ||
           rows.columns->uniform[COLUMN_SPACE_TURN + 3].number != 1;
}

/* Fills `spaces` with the rotation of each particle's space. */
static void find_spaces(mote_rows rows, const mote_orient_rule *rule, const mote_sample *sample,
                        float spaces[4][BLOCK])
{
    reader turns[4];
    read_columns(turns, rows, COLUMN_SPACE_TURN, 4);
    const bool aims = rule->emitter->def.orientation.align == MOTE_ALIGN_TO_VELOCITY,
               ignored = rule->ignores_space, framed = rule->frame.w != 1;
    const wide_quat frame = splat_quat(rule->frame);
    const mote_vec3 up = axis_vector(rule->emitter->up);
    EACH_WIDE(at, rows.count) {
        wide_quat space = ignored ? frame : read_quat(turns, at);
        if (framed && !ignored) space = multiply_quats(frame, space);
        if (aims) space = aim_along(space, up, load3(sample->velocity, at));
        store3(spaces, at, space.axis);
        store(spaces[3] + at, space.w);
    }
}

/* `axes` are the images of X, Y and Z. */
FORCE_INLINE void store_axes(mote_shapes *shapes, size_t at, const wide3 axes[3], wide3 size, bool z_up)
{
    store3(shapes->right, at, scale3(axes[0], size.x));
    store3(shapes->up, at, z_up ? scale3(axes[2], size.z) : scale3(axes[1], size.y));
    store3(shapes->front, at, z_up ? scale3(axes[1], sub(splat(0), size.y)) : scale3(axes[2], size.z));
}

static void orient_rows(mote_rows rows, const mote_orient_rule *rule, const mote_sample *sample,
                        mote_shapes *shapes)
{
    const mote_compiled_emitter *emitter = rule->emitter;
    const bool shears = emitter->def.inherit.scale != MOTE_INHERIT_NEVER, z_up = emitter->up == MOTE_Z_UP;
    const wide handedness = splat(emitter->mirrored ? -1 : 1);
    reader scales[3];
    read_columns(scales, rows, COLUMN_SPACE_SCALE, 3);
    find_own_rotations(rows, emitter, sample, shapes);
    if (shears || spaces_turn(rows, rule)) {
        _Alignas(CACHE_LINE) float spaces[4][BLOCK];
        find_spaces(rows, rule, sample, spaces);
        EACH_WIDE(at, rows.count) {
            const wide_quat space = {load3(spaces, at), load(spaces[3] + at)}, own = load_rotation(shapes, at);
            store_rotation(shapes, at, multiply_quats(space, own));
            if (!shears) continue;
            wide3 axes[3], size = load3(sample->own_size, at);
            axes_of_quat(own, axes);
            for (int i = 0; i < 3; i++)
                axes[i] = rotate3(space.axis, space.w, multiply3(axes[i], read3(scales, at)));
            store_axes(shapes, at, axes, (wide3){mul(size.x, handedness), size.y, size.z}, z_up);
        }
        if (shears) return;
    }
    EACH_WIDE(at, rows.count) {
        const wide3 size = scale3(load3(sample->own_size, at), read_at(scales, at));
        wide3 axes[3];
        axes_of_quat(load_rotation(shapes, at), axes);
        store_axes(shapes, at, axes, (wide3){mul(size.x, handedness), size.y, size.z}, z_up);
    }
}

/* ---- Records ---- */

static void centre_rows(size_t count, mote_vec2 pivot, const mote_view *view, const mote_shapes *shapes,
                        mote_sample *sample)
{
    const wide3 eye = splat3(view->eye), forward = splat3(view->forward);
    EACH_WIDE(at, count) {
        wide3 position = load3(sample->position, at);
        if (pivot.x != 0.5f || pivot.y != 0.5f) {
            position = madd3(madd3(position, load3(shapes->right, at), splat(0.5f - pivot.x)),
                             load3(shapes->up, at), splat(0.5f - pivot.y));
            store3(sample->position, at, position);
        }
        store(sample->width + at, dot3(sub3(position, eye), forward));
    }
}

static void morph_rows(mote_rows rows, uint32_t key, const mote_compiled_emitter *emitter,
                       const mote_sample *sample, mote_shapes *shapes)
{
    uint32_t seeds[BLOCK];
    if (emitter->ring_variants > 1) seed_rows(rows, rows.columns->array[COLUMN_ID] + rows.first, key, seeds);
    EACH_WIDE(at, rows.count) {
        wide t = ease_at(emitter->def.look.mesh.ease, clamp(load(sample->life + at), 0, 1));
        if (emitter->morph_ramp.count) t = times_ramp(splat(1), &emitter->morph_ramp, t);
        if (emitter->ring_variants > 1)
            t = madd(vfloor(mul_by(random_unit(int_load(seeds + at), FOR_RING_VARIANT),
                                   (float)emitter->ring_variants)),
                     splat(emitter->variant_step), t);
        int_store(shapes->pose[0] + at, int_xor(int_load(shapes->pose[0] + at), to_unorm16(t)));
    }
}

static void detail_rows(mote_rows rows, uint32_t key, const mote_sample *sample, mote_details *details)
{
    seed_rows(rows, rows.columns->array[COLUMN_ID] + rows.first, key, details->seed);
    reader ages, values;
    read_column(&ages, rows, COLUMN_AGE);
    read_column(&values, rows, COLUMN_VALUE);
    EACH_WIDE(at, rows.count) {
        const wide_int life = to_unorm16(load(sample->life + at));
        store(details->age + at, add(read_at(&ages, at), load(sample->elapsed + at)));
        store(details->value + at, read_at(&values, at));
        int_store(details->lives + at, pack_halves(life, life));
    }
}
