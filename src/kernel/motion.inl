/* The closed form of dv/dt = a - drag * v. After a time t from the anchor,
 *
 *   v = v0 * kept + a * coast        kept = e^(-drag * t)
 *   x = x0 + v0 * coast + a * fall   coast = (1 - kept) / drag, fall = (t - coast) / drag
 *
 * With no drag, kept is 1, coast is t and fall is t * t / 2. */
#include "kernel/plain.h"

typedef struct motion_factors {
    _Alignas(CACHE_LINE) float kept[BLOCK], coast[BLOCK], fall[BLOCK];
} motion_factors;

static void drag_factors(const float *elapsed, size_t count, float drag, motion_factors *factors)
{
    /* The quotients cancel badly where drag * t is small, so there fall / t^2 comes from its series. */
    static const float series[] = {-1 / 362880.f, 1 / 40320.f, -1 / 5040.f, 1 / 720.f,
                                   -1 / 120.f,    1 / 24.f,    -1 / 6.f,    0.5f};
    float inverse = 1 / max_float(drag, 1e-12f);
    EACH_WIDE(at, count) {
        wide t = load(elapsed + at), x = times(t, drag), kept = decay(x);
        wide_mask small = below(x, splat(0.5f));
        wide fall = mul(polynomial(lesser(x, splat(0.5f)), series, COUNT_OF(series)), mul(t, t));
        wide coast = pick(small, sub(t, times(fall, drag)), times(sub(splat(1), kept), inverse));
        store(factors->kept + at, kept);
        store(factors->coast + at, coast);
        store(factors->fall + at, pick(small, fall, times(sub(t, coast), inverse)));
    }
}

static void move_axis(mote_rows rows, int axis, const mote_motion *motion, const motion_factors *dragged,
                      mote_sample *sample)
{
    reader start, velocity, acceleration;
    open_column(&start, rows, COLUMN_X + axis);
    open_column(&velocity, rows, COLUMN_VX + axis);
    open_column(&acceleration, rows, COLUMN_AX + axis);
    wide offset = splat(vec_axis(motion->offset, axis));
    float *position = sample->position[axis];
    if (dragged) {
        EACH_WIDE(at, rows.count) {
            wide fallen = mul(read_at(&acceleration, at), load(dragged->fall + at));
            wide moved = mul_add(read_at(&velocity, at), load(dragged->coast + at), fallen);
            store(position + at, add(add(read_at(&start, at), offset), moved));
        }
    } else {
        EACH_WIDE(at, rows.count) {
            wide t = load(sample->elapsed + at);
            wide mean_velocity = mul_add(times(read_at(&acceleration, at), 0.5f), t, read_at(&velocity, at));
            store(position + at, mul_add(mean_velocity, t, add(read_at(&start, at), offset)));
        }
    }
    if (!motion->with_velocity) return;
    const float *coast = dragged ? dragged->coast : sample->elapsed;
    EACH_WIDE(at, rows.count) {
        wide kept = dragged ? settle_to_zero(mul(read_at(&velocity, at), load(dragged->kept + at)))
                            : read_at(&velocity, at);
        store(sample->velocity[axis] + at, mul_add(read_at(&acceleration, at), load(coast + at), kept));
    }
}

static void wrap_positions(const mote_box *box, mote_vec3 offset, size_t count, void *positions)
{
    wide3 origin = splat3(vec_add(box->origin, offset));
    EACH_WIDE(at, count) {
        wide3 from_origin = sub3(load3(positions, at), origin), wrapped = origin;
        for (int axis = 0; axis < 3; axis++) {
            float low = box->low[axis], high = box->high[axis], side = high - low;
            wide local = dot3(from_origin, splat3(box->axes[axis]));
            wide laps = round_down(times(sub(local, splat(low)), side > 1e-12f ? 1 / side : 0));
            /* The far face is inside too. */
            laps = pick(below(splat(high), local), laps, lesser(laps, splat(0)));
            wrapped = along3(wrapped, splat3(box->axes[axis]), clamp(sub(local, times(laps, side)), low, high));
        }
        store3(positions, at, wrapped);
    }
}

/* The usual case, in one pass: no drag, one acceleration for all, and no need for the velocity. */
FORCE_INLINE void move_freely(mote_rows rows, const mote_motion *motion, bool one_start, mote_sample *sample)
{
    const mote_columns *columns = rows.columns;
    const mote_cell *anchor = columns->array[COLUMN_ANCHOR] + rows.first;
    reader starts[3];
    const mote_cell *velocities[3];
    wide offsets[3], half_pulls[3], now = splat(motion->now);
    for (int axis = 0; axis < 3; axis++) {
        float offset = vec_axis(motion->offset, axis);
        if (!one_start) open_column(&starts[axis], rows, COLUMN_X + axis);
        velocities[axis] = columns->array[COLUMN_VX + axis] + rows.first;
        offsets[axis] = splat(one_start ? columns->uniform[COLUMN_X + axis].number + offset : offset);
        half_pulls[axis] = splat(columns->uniform[COLUMN_AX + axis].number * 0.5f);
    }
    EACH_WIDE(at, rows.count) {
        wide t = greater(sub(now, load(anchor + at)), splat(0));
        store(sample->elapsed + at, t);
        for (int axis = 0; axis < 3; axis++) {
            wide start = one_start ? offsets[axis] : add(read_at(&starts[axis], at), offsets[axis]);
            store(sample->position[axis] + at,
                  mul_add(mul_add(half_pulls[axis], t, load(velocities[axis] + at)), t, start));
        }
    }
}

static void move_on_chords(mote_rows rows, const mote_motion *motion, mote_sample *sample)
{
    const mote_cell *anchor = rows.columns->array[COLUMN_ANCHOR] + rows.first;
    reader stepped, stuck, ends[3], chords[3], velocities[3];
    open_column(&stepped, rows, COLUMN_STEPPED);
    open_column(&stuck, rows, COLUMN_STUCK);
    for (int axis = 0; axis < 3; axis++) {
        open_column(&ends[axis], rows, COLUMN_X + axis);
        open_column(&chords[axis], rows, COLUMN_CHORD_X + axis);
        open_column(&velocities[axis], rows, (motion->as_drawn ? COLUMN_CHORD_X : COLUMN_VX) + axis);
    }
    wide3 offset = splat3(motion->offset);
    wide now = splat(motion->now), zero = splat(0);
    EACH_WIDE(at, rows.count) {
        wide born = load(anchor + at), back = lesser(sub(greater(now, born), read_at(&stepped, at)), zero);
        store(sample->elapsed + at, greater(sub(now, born), zero));
        store3(sample->position, at, along3(add3(read3(ends, at), offset), read3(chords, at), back));
        if (!motion->with_velocity) continue;
        wide free =
            motion->as_drawn ? pick(below(back, zero), splat(1), sub(splat(1), read_at(&stuck, at))) : splat(1);
        store3(sample->velocity, at, scale3(read3(velocities, at), free));
    }
}

static void leave_local_space(const mote_motion *motion, size_t count, mote_sample *sample)
{
    const mote_frame *frame = motion->frame;
    wide3 axis = splat3((mote_vec3){frame->rotation.x, frame->rotation.y, frame->rotation.z}),
          position = splat3(frame->position);
    wide w = splat(frame->rotation.w), scale = splat(frame->scale);
    EACH_WIDE(at, count) {
        store3(sample->position, at, along3(position, rotate3(axis, w, load3(sample->position, at)), scale));
        if (motion->with_velocity)
            store3(sample->velocity, at, scale3(rotate3(axis, w, load3(sample->velocity, at)), scale));
    }
}

static void move_rows(mote_rows rows, const mote_motion *motion, mote_sample *sample)
{
    bool is_free = !motion->with_velocity && falls_freely(rows.columns, motion->drag);
    if (motion->integrated) {
        move_on_chords(rows, motion, sample);
    } else if (is_free && arrays_among_three(rows.columns, COLUMN_X) == 0) {
        move_freely(rows, motion, true, sample);
    } else if (is_free) {
        move_freely(rows, motion, false, sample);
    } else {
        const mote_cell *anchor = rows.columns->array[COLUMN_ANCHOR] + rows.first;
        wide now = splat(motion->now);
        EACH_WIDE(at, rows.count) store(sample->elapsed + at, greater(sub(now, load(anchor + at)), splat(0)));
        motion_factors factors;
        if (motion->drag > 0) drag_factors(sample->elapsed, rows.count, motion->drag, &factors);
        for (int axis = 0; axis < 3; axis++)
            move_axis(rows, axis, motion, motion->drag > 0 ? &factors : NULL, sample);
    }
    if (motion->wrap) wrap_positions(motion->wrap, motion->offset, rows.count, sample->position);
    if (motion->frame) leave_local_space(motion, rows.count, sample);
}
