/* The kernel that takes one fixed step. Forces are sampled at the path's midpoint, which is leapfrog
 * integration: second order, and orbits keep their energy. Acceleration and drag keep their closed form. */

/* A shorter step is added to the next one, since its mean velocity would be all rounding error. */
#define MIN_STEP 1e-5f

FORCE_INLINE wide safe_inverse(wide seconds)
{
    return divide(splat(1), vmax(seconds, splat(MIN_STEP)));
}

typedef struct force_sample {
    wide3 outward; /* unit length, or zero at the force's centre */
    wide weight;   /* the falloff with distance, from 1 to 0 */
    wide distance;
} force_sample;

FORCE_INLINE force_sample sample_force(const mote_placed_force *force, wide3 position, bool from_line)
{
    wide3 offset = sub3(position, splat3(force->centre)), axis = splat3(force->axis);
    if (from_line) offset = sub3(offset, scale3(axis, dot3(offset, axis)));
    wide distance = vsqrt(dot3(offset, offset));
    const wide share = mul_by(distance, force->inverse_radius);
    return (force_sample){scale3(offset, divide(splat(1), vmax(distance, splat(1e-6f)))),
                          force->falloff ? times_ramp(splat(1), force->falloff, share)
                                         : vmax(sub(splat(1), share), splat(0)),
                          distance};
}

/* Two parabolas in place of a sine: smooth enough for motion, at a quarter of the cost. The peaks are 1/16. */
FORCE_INLINE wide fast_sine(wide turns)
{
    const wide rounder = splat(0x1.8p23f);
    wide x = sub(turns, sub(add(turns, rounder), rounder));
    /* Where a float is too coarse to hold a fraction, |x| exceeds a half, and the result is 0. */
    return mul(x, vmax(sub(splat(0.5f), vabs(x)), splat(0)));
}

static void add_turbulence(const mote_placed_force *force, const mote_paths *paths, size_t count, void *sums)
{
    EACH_WIDE(at, count) {
        prefetch_columns(&paths->prefetch, at);
        wide3 position = load3(paths->to, at), sum = splat3((mote_vec3){0, 0, 0});
        for (const mote_wave *octave = force->waves; octave < force->waves + force->wave_count;
             octave += WAVES_PER_OCTAVE)
            for (const mote_wave *wave = octave; wave < octave + WAVES_PER_OCTAVE; wave++)
                sum = madd3(sum, splat3(wave->amplitude),
                            fast_sine(add(dot3(position, splat3(wave->wave_vector)), splat(wave->phase))));
        wide weight = force->inverse_radius > 0 ? sample_force(force, position, false).weight : splat(1);
        store3(sums, at, madd3(load3(sums, at), sum, mul_by(weight, 16)));
    }
}

/* Multiplies `factor` by the curve, at the middle of each particle's step. */
static void apply_life_curve(mote_rows rows, const mote_stepper *stepper, const mote_paths *paths,
                             const mote_ramp *ramp, reader *factor, float *storage)
{
    if (ramp->count == 0) return;
    reader age, anchor, lifetime;
    read_column(&age, rows, COLUMN_AGE);
    read_column(&anchor, rows, COLUMN_ANCHOR);
    read_column(&lifetime, rows, COLUMN_LIFETIME);
    _Alignas(CACHE_LINE) float life[BLOCK];
    EACH_WIDE(at, rows.count) {
        wide elapsed =
            sub(sub(splat(stepper->until), read_at(&anchor, at)), mul_by(load(paths->seconds + at), 0.5f));
        store(life + at, divide(add(read_at(&age, at), elapsed), vmax(read_at(&lifetime, at), splat(1e-9f))));
    }
    apply_ramp(factor, ramp, life, rows.count, storage);
    read_floats(factor, storage);
}

/* A force's strength for each particle. */
typedef struct force_strengths {
    _Alignas(CACHE_LINE) float storage[BLOCK];
    reader each;
} force_strengths;

static void find_strengths(mote_rows rows, const mote_stepper *stepper, const mote_placed_force *force,
                           const mote_paths *paths, force_strengths *found)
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
    apply_life_curve(rows, stepper, paths, force->over_life, &found->each, found->storage);
}

/* A directional force, or drag, which never takes more than the whole velocity in a step. */
static void add_push(mote_rows rows, const mote_stepper *stepper, const mote_placed_force *force,
                     const mote_paths *paths, void *sums)
{
    force_strengths strength;
    find_strengths(rows, stepper, force, paths, &strength);
    EACH_WIDE(at, rows.count) {
        const wide own =
            mul(sample_force(force, load3(paths->to, at), false).weight, read_at(&strength.each, at));
        store3(sums, at,
               force->type == MOTE_FORCE_DIRECTIONAL ? madd3(load3(sums, at), splat3(force->axis), own)
                                                     : madd3(load3(sums, at), load3(paths->first_velocity, at),
                                                             mul_by(clamp(own, 0, 1 / stepper->step), -1)));
    }
}

static void add_force(mote_rows rows, const mote_stepper *stepper, const mote_placed_force *force,
                      const mote_paths *paths, void *sums)
{
    const void *middles = paths->to;
    if (force->type == MOTE_FORCE_TURBULENCE) add_turbulence(force, paths, rows.count, sums);
    if (force->type >= MOTE_FORCE_DIRECTIONAL) add_push(rows, stepper, force, paths, sums);
    if (force->type > MOTE_FORCE_VORTEX || (force->type == MOTE_FORCE_VORTEX && force->pull == 0)) return;
    bool from_line = force->type == MOTE_FORCE_TANGENTIAL || force->type == MOTE_FORCE_VORTEX;
    float sign = force->type == MOTE_FORCE_VORTEX || force->type == MOTE_FORCE_ATTRACTOR ? -1.0f : 1.0f;
    force_strengths strength;
    if (force->type == MOTE_FORCE_VORTEX)
        read_constant(&strength.each, force->pull);
    else
        find_strengths(rows, stepper, force, paths, &strength);
    EACH_WIDE(at, rows.count) {
        force_sample seen = sample_force(force, load3(middles, at), from_line);
        wide3 direction =
            force->type == MOTE_FORCE_TANGENTIAL ? cross3(splat3(force->axis), seen.outward) : seen.outward;
        store3(sums, at,
               madd3(load3(sums, at), direction, mul(seen.weight, mul_by(read_at(&strength.each, at), sign))));
    }
}

static size_t find_first_behind(const mote_scalar *stepped, const uint16_t *alive, size_t count, float until)
{
    EACH_WIDE(at, count)
        if (mask_bits(cmp_lt(splat(MIN_STEP), sub(splat(until), load(stepped + at)))) & lane_flags(alive, at))
            return at / GROUP * GROUP;
    return count;
}

/* Fills `seconds` and `moved`. */
static bool find_step_times(mote_rows rows, const uint16_t *alive, float until, mote_paths *paths)
{
    const mote_scalar *stepped = rows.columns->array[COLUMN_STEPPED] + rows.first;
    reader stuck;
    read_column(&stuck, rows, COLUMN_STUCK);
    uint32_t any = 0;
    for (size_t group = 0; group * GROUP < rows.count; group++) {
        uint32_t flags = 0;
        for (size_t lane = 0, at = group * GROUP; lane < GROUP; lane += LANES, at += LANES) {
            wide seconds = mul(sub(splat(until), load(stepped + at)), sub(splat(1), read_at(&stuck, at)));
            wide_mask moves = cmp_lt(splat(MIN_STEP), seconds);
            store(paths->seconds + at, vselect(moves, seconds, splat(0)));
            flags |= mask_bits(moves) << lane;
        }
        any |= paths->moved[group] = (uint16_t)(flags & alive[group]);
    }
    return any != 0;
}

FORCE_INLINE wide3 limit_length(wide3 v, float limit)
{
    return scale3(v, divide(splat(limit), vmax(vsqrt(dot3(v, v)), splat(limit))));
}

typedef struct step_outputs {
    column3 positions, chords;
    mote_scalar *stepped;
    float until;
} step_outputs;

FORCE_INLINE void end_step(step_outputs ends, mote_paths *paths, size_t at, wide t, wide3 chord)
{
    const float limit = 1e3f * (float)MOTE_MAX_VALUE;
    wide_mask moves = cmp_lt(splat(0), t);
    wide3 to = madd3(load3(paths->from, at), chord, t);
    to = (wide3){clamp(to.x, -limit, limit), clamp(to.y, -limit, limit), clamp(to.z, -limit, limit)};
    store3(paths->to, at, to);
    store_column3(ends.positions, at, to);
    store_column3(ends.chords, at, select3(moves, chord, load_column3(ends.chords, at)));
    store(ends.stepped + at, vselect(moves, splat(ends.until), load(ends.stepped + at)));
}

/* Writes the final velocities to their columns. Fills `chords`, or if that is NULL ends the step. */
FORCE_INLINE void accelerate(mote_rows rows, const mote_stepper *stepper, const void *forces, mote_paths *paths,
                             step_outputs ends, void *chords)
{
    const float drag = stepper->drag, speed_limit = stepper->speed_limit, step = stepper->step;
    const bool forced = stepper->force_count > 0;
    motion_factors factors;
    if (drag > 0) drag_factors(paths->seconds, rows.count, drag, &factors);
    reader accelerations[3];
    for (int axis = 0; axis < 3; axis++) read_column(&accelerations[axis], rows, COLUMN_AX + axis);
    const column3 velocities = column3_at(rows, COLUMN_VX);
    const wide3 wind = splat3(stepper->wind);
    EACH_WIDE(at, rows.count) {
        wide t = load(paths->seconds + at);
        wide3 v = load3(paths->first_velocity, at), a = add3(read3(accelerations, at), wind), chord, last;
        if (forced) {
            wide3 force = load3(forces, at);
            if (mask_bits(cmp_lt(splat(step * 1.0005f), t)))
                force = scale3(force, vmin(mul_by(safe_inverse(t), step * 1.001f), splat(1)));
            a = add3(a, force);
        }
        if (drag > 0) {
            wide coast = load(factors.coast + at);
            chord = scale3(madd3(scale3(v, coast), a, load(factors.fall + at)), safe_inverse(t));
            last = madd3(scale3(v, load(factors.kept + at)), a, coast);
            last = (wide3){flush_to_zero(last.x), flush_to_zero(last.y), flush_to_zero(last.z)};
        } else {
            chord = madd3(v, a, mul_by(t, 0.5f));
            last = madd3(v, a, t);
        }
        if (speed_limit > 0) {
            chord = limit_length(chord, speed_limit);
            last = select3(cmp_lt(splat(0), t), limit_length(last, speed_limit), v);
        }
        store_column3(velocities, at, last);
        if (chords)
            store3(chords, at, chord);
        else
            end_step(ends, paths, at, t, chord);
    }
}

/* Rotates positions and velocities rigidly, so that nothing is flung outward. */
static void apply_vortex(mote_rows rows, const mote_placed_force *force, const reader *strength,
                         const mote_paths *paths, void *chords)
{
    column3 velocities = column3_at(rows, COLUMN_VX);
    EACH_WIDE(at, rows.count) {
        wide t = load(paths->seconds + at);
        wide3 chord = load3(chords, at), end = madd3(load3(paths->from, at), chord, t),
              offset = sub3(end, splat3(force->centre));
        wide_angle half = cos_sin_turns(
            mul(mul(sample_force(force, end, true).weight, t), divide(read_at(strength, at), splat(720))));
        wide3 axis = scale3(splat3(force->axis), half.sin), twice = scale3(cross3(axis, offset), splat(2));
        wide3 carried = add3(scale3(twice, half.cos), cross3(axis, twice));
        store3(chords, at, madd3(chord, carried, safe_inverse(t)));
        store_column3(velocities, at, rotate3(axis, half.cos, load_column3(velocities, at)));
    }
}

static void apply_veer(mote_rows rows, const mote_placed_force *force, const reader *strength,
                       const mote_paths *paths, void *chords)
{
    EACH_WIDE(at, rows.count) {
        wide weight = sample_force(force, load3(paths->to, at), false).weight;
        wide_angle half = cos_sin_turns(mul(weight, mul_by(read_at(strength, at), 1.0f / 720)));
        store3(chords, at, rotate3(scale3(splat3(force->axis), half.sin), half.cos, load3(chords, at)));
    }
}

static void apply_drift(mote_rows rows, const mote_placed_force *force, const reader *strength,
                        const mote_paths *paths, void *chords)
{
    EACH_WIDE(at, rows.count) {
        wide weight = sample_force(force, load3(paths->to, at), false).weight;
        store3(chords, at, madd3(load3(chords, at), splat3(force->axis), mul(weight, read_at(strength, at))));
    }
}

/* Carries particles around the force's line at a speed, along the arc so that they stay on their circles. */
static void carry_around(mote_rows rows, const mote_placed_force *force, const reader *strength,
                         const mote_paths *paths, void *chords)
{
    EACH_WIDE(at, rows.count) {
        const wide t = load(paths->seconds + at);
        const wide3 chord = load3(chords, at);
        const force_sample seen = sample_force(force, madd3(load3(paths->from, at), chord, t), true);
        const wide arc = mul(mul(seen.weight, read_at(strength, at)), t);
        const wide_angle half = cos_sin_turns(
            clamp(divide(arc, mul_by(vmax(seen.distance, splat(1e-6f)), (float)(2 * TAU))), -0.25f, 0.25f));
        const wide3 across =
            sub3(scale3(cross3(splat3(force->axis), seen.outward), half.cos), scale3(seen.outward, half.sin));
        store3(chords, at, madd3(chord, across, mul(mul(mul_by(seen.distance, 2), half.sin), safe_inverse(t))));
    }
}

/* Turns velocities toward the force's centre, before the step. */
static void apply_homing(mote_rows rows, const mote_stepper *stepper, const mote_placed_force *force,
                         const mote_paths *paths)
{
    force_strengths strength;
    find_strengths(rows, stepper, force, paths, &strength);
    const column3 positions = column3_at(rows, COLUMN_X), velocities = column3_at(rows, COLUMN_VX);
    const wide zero = splat(0);
    EACH_WIDE(at, rows.count) {
        const wide3 velocity = load_column3(velocities, at),
                    offset = sub3(splat3(force->centre), load_column3(positions, at));
        const wide speed = safe_length(velocity), distance = safe_length(offset),
                   seconds = load(paths->seconds + at);
        const wide3 heading = scale3(velocity, divide(splat(1), speed)),
                    wanted = scale3(offset, divide(splat(1), distance));
        const wide cosine = dot3(heading, wanted);
        wide3 aside = sub3(wanted, scale3(heading, cosine));
        const wide sine = safe_length(aside);
        /* Flying straight away, any side will do. */
        aside = select3(cmp_lt(splat(1e-4f), sine), aside,
                        cross3(heading, splat3((mote_vec3){0.36f, 0.48f, 0.8f})));
        aside = normalize_by(aside, dot3(aside, aside));
        /* Both are in turns a second. The circle through the target has a curvature of 2 sine / distance, and a
         * tenth more makes up for the steps. */
        const wide own = mul(mul_by(read_at(&strength.each, at), 1.0f / 360),
                             vmax(sub(splat(1), mul_by(distance, force->inverse_radius)), zero));
        const wide needed = divide(mul_by(mul(speed, sine), (float)(2.2 / TAU)), distance);
        const wide_mask seeks = cmp_lt(zero, own);
        const wide_angle turn =
            cos_sin_turns(clamp(mul(vselect(seeks, vmax(own, needed), own), seconds), -0.5f, 0.5f));
        const wide3 turned = select3(cmp_lt(vselect(seeks, turn.cos, splat(2)), cosine), wanted,
                                     madd3(scale3(heading, turn.cos), aside, turn.sin));
        store_column3(velocities, at,
                      select3(cmp_lt(zero, mul(vabs(own), seconds)),
                              scale3(turned, vsqrt(dot3(velocity, velocity))), velocity));
    }
}

static bool has_kinematic_forces(const mote_stepper *stepper)
{
    for (size_t i = 0; i < stepper->force_count; i++) {
        const mote_force_type type = stepper->forces[i].type;
        if (type == MOTE_FORCE_VEER || type == MOTE_FORCE_DRIFT || type == MOTE_FORCE_VORTEX ||
            stepper->forces[i].advects)
            return true;
    }
    return stepper->speed_over_life->count > 0;
}

/* Applies whatever changes a path without being an acceleration. The speed curve and veer act on a particle's
 * own travel, so they come before drift and vortices, which carry the particle. */
static void apply_kinematic_forces(mote_rows rows, const mote_stepper *stepper, const mote_paths *paths,
                                   void *chords)
{
    force_strengths strength;
    if (stepper->speed_over_life->count) {
        read_constant(&strength.each, 1);
        apply_life_curve(rows, stepper, paths, stepper->speed_over_life, &strength.each, strength.storage);
        EACH_WIDE(at, rows.count) store3(chords, at, scale3(load3(chords, at), read_at(&strength.each, at)));
    }
    static const mote_force_type order[] = {MOTE_FORCE_VEER, MOTE_FORCE_DRIFT, MOTE_FORCE_VORTEX};
    for (const mote_force_type *type = order; type < order + COUNT_OF(order); type++)
        for (size_t i = 0; i < stepper->force_count; i++) {
            const mote_placed_force *force = &stepper->forces[i];
            if (force->type != *type) continue;
            find_strengths(rows, stepper, force, paths, &strength);
            if (*type == MOTE_FORCE_VEER) apply_veer(rows, force, &strength.each, paths, chords);
            if (*type == MOTE_FORCE_DRIFT) apply_drift(rows, force, &strength.each, paths, chords);
            if (*type == MOTE_FORCE_VORTEX) apply_vortex(rows, force, &strength.each, paths, chords);
        }
    for (const mote_placed_force *force = stepper->forces; force < stepper->forces + stepper->force_count;
         force++) {
        if (!force->advects) continue;
        if (force->type != MOTE_FORCE_TANGENTIAL) {
            add_force(rows, stepper, force, paths, chords);
            continue;
        }
        find_strengths(rows, stepper, force, paths, &strength);
        carry_around(rows, force, &strength.each, paths, chords);
    }
}

static bool step_rows(mote_rows rows, const uint16_t *alive, const mote_stepper *stepper, mote_paths *paths)
{
    if (!find_step_times(rows, alive, stepper->until, paths)) return false;
    column3 positions = column3_at(rows, COLUMN_X), velocities = column3_at(rows, COLUMN_VX),
            chords = column3_at(rows, COLUMN_CHORD_X);
    _Alignas(CACHE_LINE) float sums[3][BLOCK], new_chords[3][BLOCK];
    for (size_t i = 0; i < stepper->force_count; i++)
        if (stepper->forces[i].type == MOTE_FORCE_HOMING)
            apply_homing(rows, stepper, &stepper->forces[i], paths);
    column3 starts = positions;
    if (stepper->wrap) {
        EACH_WIDE(at, rows.count) store3(paths->from, at, load_column3(positions, at));
        wrap_positions(stepper->wrap, (mote_vec3){0, 0, 0}, rows.count, paths->from);
        /* A particle that takes no step keeps its bits, whichever others share its block. */
        EACH_WIDE(at, rows.count)
            store3(paths->from, at,
                   select3(cmp_lt(splat(0), load(paths->seconds + at)), load3(paths->from, at),
                           load_column3(positions, at)));
        starts = (column3){(mote_scalar *)paths->from[0], (mote_scalar *)paths->from[1],
                           (mote_scalar *)paths->from[2]};
    }
    const size_t force_count = stepper->force_count;
    EACH_WIDE(at, rows.count) {
        wide3 from = load_column3(starts, at), velocity = load_column3(velocities, at);
        store3(paths->from, at, from);
        store3(paths->first_velocity, at, velocity);
        if (force_count == 0) continue;
        store3(paths->to, at, madd3(from, velocity, mul_by(load(paths->seconds + at), 0.5f)));
        store3(sums, at, splat3((mote_vec3){0, 0, 0}));
    }
    for (size_t i = 0; i < force_count; i++)
        if (!stepper->forces[i].advects) add_force(rows, stepper, &stepper->forces[i], paths, sums);

    const step_outputs ends = {positions, chords, rows.columns->array[COLUMN_STEPPED] + rows.first,
                               stepper->until};
    if (!has_kinematic_forces(stepper)) {
        accelerate(rows, stepper, sums, paths, ends, NULL);
        return true;
    }
    accelerate(rows, stepper, sums, paths, ends, new_chords);
    apply_kinematic_forces(rows, stepper, paths, new_chords);
    EACH_WIDE(at, rows.count) end_step(ends, paths, at, load(paths->seconds + at), load3(new_chords, at));
    return true;
}
