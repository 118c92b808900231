/* One fixed step. Forces are taken at the middle of the path and held for its length, which is the leapfrog
 * method: second order, and an orbit neither gains nor loses energy. Acceleration and drag keep their closed
 * form. */

/* Shorter steps than this are left to the next one, since a chord over them would be all rounding. */
#define SHORTEST_STEP 1e-5f

FORCE_INLINE wide per_second_of(wide seconds)
{
    return divide(splat(1), greater(seconds, splat(SHORTEST_STEP)));
}

/* Where a particle is, as a force sees it. */
typedef struct bearing {
    wide3 outward; /* of length 1, or zero on the centre itself */
    wide share;    /* of the force that reaches it */
} bearing;

FORCE_INLINE bearing bearing_from(const mote_placed_force *force, wide3 position, bool from_line)
{
    wide3 offset = sub3(position, splat3(force->centre)), axis = splat3(force->axis);
    if (from_line) offset = sub3(offset, scale3(axis, dot3(offset, axis)));
    wide distance = root(dot3(offset, offset));
    return (bearing){scale3(offset, divide(splat(1), greater(distance, splat(1e-6f)))),
                     greater(sub(splat(1), times(distance, force->inverse_radius)), splat(0))};
}

/* Two parabolas in place of a sine: as smooth as motion needs, and a quarter of the work. Its peaks are at
 * 1/16. */
FORCE_INLINE wide ripple(wide turns)
{
    const wide rounder = splat(0x1.8p23f);
    wide x = sub(turns, sub(add(turns, rounder), rounder));
    /* Where a float is too coarse to hold a fraction, x is beyond a half, and the ripple is flat. */
    return mul(x, greater(sub(splat(0.5f), magnitude(x)), splat(0)));
}

static void add_turbulence(const mote_placed_force *force, const mote_paths *paths, size_t count, void *sums)
{
    EACH_WIDE(at, count) {
        fetch_ahead(&paths->ahead, at);
        wide3 position = load3(paths->to, at), push = splat3((mote_vec3){0, 0, 0});
        for (const mote_wave *octave = force->waves; octave < force->waves + force->wave_count;
             octave += WAVES_AN_OCTAVE)
            for (const mote_wave *wave = octave; wave < octave + WAVES_AN_OCTAVE; wave++)
                push = along3(push, splat3(wave->push),
                              ripple(add(dot3(position, splat3(wave->across)), splat(wave->phase))));
        wide share = force->inverse_radius > 0 ? bearing_from(force, position, false).share : splat(1);
        store3(sums, at, along3(load3(sums, at), push, times(share, 16)));
    }
}

/* Multiplies `factor` by the curve, at the middle of each particle's step. */
static void follow_life(mote_rows rows, const mote_stepper *stepper, const mote_paths *paths,
                        const mote_ramp *ramp, reader *factor, float *storage)
{
    if (ramp->count == 0) return;
    reader age, anchor, lifetime;
    open_column(&age, rows, COLUMN_AGE);
    open_column(&anchor, rows, COLUMN_ANCHOR);
    open_column(&lifetime, rows, COLUMN_LIFETIME);
    _Alignas(CACHE_LINE) float life[BLOCK];
    EACH_WIDE(at, rows.count) {
        wide elapsed =
            sub(sub(splat(stepper->until), read_at(&anchor, at)), times(load(paths->seconds + at), 0.5f));
        store(life + at,
              divide(add(read_at(&age, at), elapsed), greater(read_at(&lifetime, at), splat(1e-9f))));
    }
    apply_ramp(factor, ramp, life, rows.count, storage);
    read_floats(factor, storage);
}

/* Each particle's own strength of a force. */
typedef struct strengths {
    _Alignas(CACHE_LINE) float storage[BLOCK];
    reader each;
} strengths;

static void find_strengths(mote_rows rows, const mote_stepper *stepper, const mote_placed_force *force,
                           const mote_paths *paths, strengths *found)
{
    read_constant(&found->each, force->strength);
    if (force->variance != 0) {
        _Alignas(CACHE_LINE) uint32_t seeds[BLOCK];
        seed_rows(rows, rows.columns->array[COLUMN_ID] + rows.first, stepper->key, seeds);
        const uint32_t purpose = FOR_FORCE + (uint32_t)(force - stepper->forces);
        const mote_range range = {force->strength - force->variance, force->strength + force->variance};
        EACH_WIDE(at, rows.count) store(found->storage + at, random_in(int_load(seeds + at), purpose, range));
        read_floats(&found->each, found->storage);
    }
    follow_life(rows, stepper, paths, force->over_life, &found->each, found->storage);
}

static void add_force(mote_rows rows, const mote_stepper *stepper, const mote_placed_force *force,
                      const mote_paths *paths, void *sums)
{
    const void *middles = paths->to;
    if (force->type == MOTE_FORCE_TURBULENCE) add_turbulence(force, paths, rows.count, sums);
    if (force->type > MOTE_FORCE_VORTEX || (force->type == MOTE_FORCE_VORTEX && force->pull == 0)) return;
    bool from_line = force->type == MOTE_FORCE_TANGENTIAL || force->type == MOTE_FORCE_VORTEX;
    float sign = force->type == MOTE_FORCE_VORTEX || force->type == MOTE_FORCE_ATTRACTOR ? -1.0f : 1.0f;
    strengths strength;
    if (force->type == MOTE_FORCE_VORTEX)
        read_constant(&strength.each, force->pull);
    else
        find_strengths(rows, stepper, force, paths, &strength);
    EACH_WIDE(at, rows.count) {
        bearing seen = bearing_from(force, load3(middles, at), from_line);
        wide3 way =
            force->type == MOTE_FORCE_TANGENTIAL ? cross3(splat3(force->axis), seen.outward) : seen.outward;
        store3(sums, at,
               along3(load3(sums, at), way, mul(seen.share, times(read_at(&strength.each, at), sign))));
    }
}

/* Fills `seconds` and `moved`. */
static bool time_steps(mote_rows rows, const uint16_t *alive, float until, mote_paths *paths)
{
    const mote_cell *stepped = rows.columns->array[COLUMN_STEPPED] + rows.first;
    reader stuck;
    open_column(&stuck, rows, COLUMN_STUCK);
    uint32_t any = 0;
    for (size_t group = 0; group * GROUP < rows.count; group++) {
        uint32_t flags = 0;
        for (size_t lane = 0, at = group * GROUP; lane < GROUP; lane += LANES, at += LANES) {
            wide seconds = mul(sub(splat(until), load(stepped + at)), sub(splat(1), read_at(&stuck, at)));
            wide_mask moves = below(splat(SHORTEST_STEP), seconds);
            store(paths->seconds + at, pick(moves, seconds, splat(0)));
            flags |= mask_bits(moves) << lane;
        }
        any |= paths->moved[group] = (uint16_t)(flags & alive[group]);
    }
    return any != 0;
}

FORCE_INLINE wide3 limit_length(wide3 v, float limit)
{
    return scale3(v, divide(splat(limit), greater(root(dot3(v, v)), splat(limit))));
}

/* The columns that a step ends by writing. */
typedef struct step_ends {
    triple positions, chords;
    mote_cell *stepped;
    float until;
} step_ends;

FORCE_INLINE void end_step(step_ends ends, mote_paths *paths, size_t at, wide t, wide3 chord)
{
    const float limit = 1e3f * (float)MOTE_MAX_VALUE;
    wide_mask moves = below(splat(0), t);
    wide3 to = along3(load3(paths->from, at), chord, t);
    to = (wide3){clamp(to.x, -limit, limit), clamp(to.y, -limit, limit), clamp(to.z, -limit, limit)};
    store3(paths->to, at, to);
    store_triple(ends.positions, at, to);
    store_triple(ends.chords, at, pick3(moves, chord, load_triple(ends.chords, at)));
    store(ends.stepped + at, pick(moves, splat(ends.until), load(ends.stepped + at)));
}

/* Leaves the last velocities in their columns. Fills `chords`, or if that is NULL ends the step with them. */
FORCE_INLINE void accelerate(mote_rows rows, const mote_stepper *stepper, const void *forces, mote_paths *paths,
                             step_ends ends, void *chords)
{
    const float drag = stepper->drag, speed_limit = stepper->speed_limit, step = stepper->step;
    const bool forced = stepper->force_count > 0;
    motion_factors factors;
    if (drag > 0) drag_factors(paths->seconds, rows.count, drag, &factors);
    reader pulls[3];
    for (int axis = 0; axis < 3; axis++) open_column(&pulls[axis], rows, COLUMN_AX + axis);
    const triple velocities = triple_at(rows, COLUMN_VX);
    const wide3 gust = splat3(stepper->gust);
    EACH_WIDE(at, rows.count) {
        wide t = load(paths->seconds + at);
        wide3 v = load3(paths->first_velocity, at), a = add3(read3(pulls, at), gust), chord, last;
        if (forced) {
            wide3 force = load3(forces, at);
            if (mask_bits(below(splat(step * 1.0005f), t)))
                force = scale3(force, lesser(times(per_second_of(t), step * 1.001f), splat(1)));
            a = add3(a, force);
        }
        if (drag > 0) {
            wide coast = load(factors.coast + at);
            chord = scale3(along3(scale3(v, coast), a, load(factors.fall + at)), per_second_of(t));
            last = along3(scale3(v, load(factors.kept + at)), a, coast);
            last = (wide3){settle_to_zero(last.x), settle_to_zero(last.y), settle_to_zero(last.z)};
        } else {
            chord = along3(v, a, times(t, 0.5f));
            last = along3(v, a, t);
        }
        if (speed_limit > 0) {
            chord = limit_length(chord, speed_limit);
            last = pick3(below(splat(0), t), limit_length(last, speed_limit), v);
        }
        store_triple(velocities, at, last);
        if (chords)
            store3(chords, at, chord);
        else
            end_step(ends, paths, at, t, chord);
    }
}

/* Turns positions and velocities as a whole, so that nothing is flung outward. */
static void swirl(mote_rows rows, const mote_placed_force *force, const reader *strength,
                  const mote_paths *paths, void *chords)
{
    triple velocities = triple_at(rows, COLUMN_VX);
    EACH_WIDE(at, rows.count) {
        wide t = load(paths->seconds + at);
        wide3 chord = load3(chords, at), end = along3(load3(paths->from, at), chord, t),
              offset = sub3(end, splat3(force->centre));
        wide_angle half = angle_of_turns(
            mul(mul(bearing_from(force, end, true).share, t), divide(read_at(strength, at), splat(720))));
        wide3 axis = scale3(splat3(force->axis), half.sin), twice = scale3(cross3(axis, offset), splat(2));
        wide3 carried = add3(scale3(twice, half.cos), cross3(axis, twice));
        store3(chords, at, along3(chord, carried, per_second_of(t)));
        store_triple(velocities, at, rotate3(axis, half.cos, load_triple(velocities, at)));
    }
}

static void veer(mote_rows rows, const mote_placed_force *force, const reader *strength,
                 const mote_paths *paths, void *chords)
{
    EACH_WIDE(at, rows.count) {
        wide share = bearing_from(force, load3(paths->to, at), false).share;
        wide_angle half = angle_of_turns(mul(share, times(read_at(strength, at), 1.0f / 720)));
        store3(chords, at, rotate3(scale3(splat3(force->axis), half.sin), half.cos, load3(chords, at)));
    }
}

static void drift(mote_rows rows, const mote_placed_force *force, const reader *strength,
                  const mote_paths *paths, void *chords)
{
    EACH_WIDE(at, rows.count) {
        wide share = bearing_from(force, load3(paths->to, at), false).share;
        store3(chords, at, along3(load3(chords, at), splat3(force->axis), mul(share, read_at(strength, at))));
    }
}

static bool is_carried(const mote_stepper *stepper)
{
    for (const mote_placed_force *force = stepper->forces; force < stepper->forces + stepper->force_count;
         force++)
        if (force->type == MOTE_FORCE_VEER || force->type == MOTE_FORCE_DRIFT ||
            force->type == MOTE_FORCE_VORTEX)
            return true;
    return stepper->speed_over_life->count > 0;
}

/* All that changes a step's path without being an acceleration. What acts on a particle's own travel comes
 * first, so that it leaves alone what carries the particle. */
static void carry(mote_rows rows, const mote_stepper *stepper, const mote_paths *paths, void *chords)
{
    strengths strength;
    if (stepper->speed_over_life->count) {
        read_constant(&strength.each, 1);
        follow_life(rows, stepper, paths, stepper->speed_over_life, &strength.each, strength.storage);
        EACH_WIDE(at, rows.count) store3(chords, at, scale3(load3(chords, at), read_at(&strength.each, at)));
    }
    static const mote_force_type order[] = {MOTE_FORCE_VEER, MOTE_FORCE_DRIFT, MOTE_FORCE_VORTEX};
    for (const mote_force_type *type = order; type < order + COUNT_OF(order); type++)
        for (const mote_placed_force *force = stepper->forces; force < stepper->forces + stepper->force_count;
             force++) {
            if (force->type != *type) continue;
            find_strengths(rows, stepper, force, paths, &strength);
            (*type == MOTE_FORCE_VEER    ? veer
             : *type == MOTE_FORCE_DRIFT ? drift
                                         : swirl)(rows, force, &strength.each, paths, chords);
        }
}

static bool step_rows(mote_rows rows, const uint16_t *alive, const mote_stepper *stepper, mote_paths *paths)
{
    if (!time_steps(rows, alive, stepper->until, paths)) return false;
    triple positions = triple_at(rows, COLUMN_X), velocities = triple_at(rows, COLUMN_VX),
           chords = triple_at(rows, COLUMN_CHORD_X);
    _Alignas(CACHE_LINE) float sums[3][BLOCK], new_chords[3][BLOCK];
    triple starts = positions;
    if (stepper->wrap) {
        EACH_WIDE(at, rows.count) store3(paths->from, at, load_triple(positions, at));
        wrap_positions(stepper->wrap, (mote_vec3){0, 0, 0}, rows.count, paths->from);
        starts =
            (triple){(mote_cell *)paths->from[0], (mote_cell *)paths->from[1], (mote_cell *)paths->from[2]};
    }
    const mote_placed_force *forces = stepper->forces, *end = forces + stepper->force_count;
    EACH_WIDE(at, rows.count) {
        wide3 from = load_triple(starts, at), velocity = load_triple(velocities, at);
        store3(paths->from, at, from);
        store3(paths->first_velocity, at, velocity);
        if (forces == end) continue;
        store3(paths->to, at, along3(from, velocity, times(load(paths->seconds + at), 0.5f)));
        store3(sums, at, splat3((mote_vec3){0, 0, 0}));
    }
    for (const mote_placed_force *force = forces; force < end; force++)
        add_force(rows, stepper, force, paths, sums);

    const step_ends ends = {positions, chords, rows.columns->array[COLUMN_STEPPED] + rows.first,
                            stepper->until};
    if (!is_carried(stepper)) {
        accelerate(rows, stepper, sums, paths, ends, NULL);
        return true;
    }
    accelerate(rows, stepper, sums, paths, ends, new_chords);
    carry(rows, stepper, paths, new_chords);
    EACH_WIDE(at, rows.count) end_step(ends, paths, at, load(paths->seconds + at), load3(new_chords, at));
    return true;
}
