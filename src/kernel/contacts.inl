/* Paths that meet a surface, and what is left of their steps. */

/* A bit for each group that has a flag. */
FORCE_INLINE uint32_t flagged_groups(const uint16_t *flags, size_t count)
{
    uint32_t groups = 0;
    for (uint32_t group = 0; group < BLOCK_GROUPS; group++) groups |= flags[group] ? 1u << group : 0;
    return groups & ((1u << round_up(count, GROUP) / GROUP) - 1);
}

/* Over the vectors that have a flag. They are listed first, since a branch for each could not be foreseen. */
#define EACH_FLAGGED_WIDE(at, flags, count)                                                        \
    for (uint32_t at##_left = flagged_groups(flags, count); at##_left; at##_left &= at##_left - 1) \
        for (size_t at = lowest_bit(at##_left) * GROUP, at##_end = (at) + GROUP; (at) < at##_end;  \
             (at) += LANES)                                                                        \
            if (lane_flags(flags, at))

FORCE_INLINE uint32_t lane_flags(const uint16_t *flags, size_t at)
{
    return (uint32_t)flags[at / GROUP] >> at % GROUP & ((1u << LANES) - 1);
}

FORCE_INLINE wide_mask mask_of(uint32_t flags)
{
    static const uint32_t bits[GROUP] = {1,   2,   4,    8,    16,   32,   64,    128,
                                         256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    return int_below(int_splat(0), int_and(int_splat(flags), int_load(bits)));
}

FORCE_INLINE void store_where(wide_mask mask, void *to, wide value)
{
    store(to, pick(mask, value, load(to)));
}

FORCE_INLINE void store3_where(wide_mask mask, void *arrays, size_t at, wide3 value)
{
    store3(arrays, at, pick3(mask, value, load3(arrays, at)));
}

FORCE_INLINE wide negative(wide value)
{
    return sub(splat(0), value);
}

static void flag_outside(const mote_paths *paths, size_t count, mote_half_space side, uint16_t *flags)
{
    EACH_WIDE(at, count) {
        wide lowest =
            lesser(height_above(&side, load3(paths->from, at)), height_above(&side, load3(paths->to, at)));
        flags[at / GROUP] |= (uint16_t)(mask_bits(below(lowest, splat(0))) << at % GROUP);
    }
}

static void flag_near(const mote_paths *paths, size_t count, mote_vec3 centre, float radius, uint16_t *flags)
{
    EACH_WIDE(at, count) {
        wide3 from = load3(paths->from, at), path = sub3(load3(paths->to, at), from),
              offset = sub3(from, splat3(centre));
        /* No less than the square of the radius plus the path's length, and needs no root. */
        wide reach = times(add(dot3(path, path), splat(radius * radius)), 2);
        flags[at / GROUP] |= (uint16_t)(mask_bits(below(dot3(offset, offset), reach)) << at % GROUP);
    }
}

static void meet_plane(const mote_paths *paths, size_t count, const mote_plane *plane, float margin,
                       mote_hits *hits)
{
    const wide3 normal = splat3(plane->normal), point = splat3(plane->position);
    const wide zero = splat(0), id = as_float(int_splat(plane->id));
    _Alignas(CACHE_LINE) float heights[BLOCK], descents[BLOCK];
    uint16_t met[BLOCK_GROUPS] = {0};
    EACH_FLAGGED_WIDE(at, hits->open, count)
    {
        wide3 from = load3(paths->from, at);
        wide height = sub(dot3(sub3(from, point), normal), splat(margin)),
             descent = dot3(sub3(from, load3(paths->to, at)), normal);
        store(heights + at, height);
        store(descents + at, descent);
        met[at / GROUP] |=
            (uint16_t)((mask_bits(below(greater(height, zero), descent)) & lane_flags(hits->open, at))
                       << at % GROUP);
    }
    EACH_FLAGGED_WIDE(at, met, count)
    {
        wide height = load(heights + at), descent = load(descents + at), above = greater(height, zero);
        uint32_t flags = lane_flags(met, at);
        wide fraction = divide(above, pick(mask_of(flags), descent, splat(1)));
        flags &= mask_bits(below(fraction, load(hits->fraction + at))) | ~lane_flags(hits->struck, at);
        wide_mask nearest = mask_of(flags);
        store_where(nearest, hits->fraction + at, fraction);
        store_where(nearest, hits->depth + at, sub(above, height));
        store_where(nearest, hits->collider + at, id);
        store3_where(nearest, hits->normal, at, normal);
        hits->struck[at / GROUP] |= (uint16_t)(flags << at % GROUP);
    }
}

FORCE_INLINE wide3 flatten3(wide3 v, wide3 normal)
{
    return sub3(v, scale3(normal, dot3(v, normal)));
}

/* Coulomb friction: the speed along the surface falls by `loss`, but never reverses. */
FORCE_INLINE wide3 rub3(wide3 velocity, wide3 normal, wide loss)
{
    wide3 along = flatten3(velocity, normal);
    wide speed = greater(root(dot3(along, along)), splat(1e-20f));
    return sub3(velocity, scale3(along, divide(lesser(loss, speed), speed)));
}

/* A vector of paths at their hits. */
typedef struct impacts {
    wide3 position, velocity, normal, acceleration;
    wide3 free_place; /* where the next path is tested from */
    wide rest;        /* seconds of the step that are left */
} impacts;

FORCE_INLINE impacts find_impacts(triple velocities, const mote_paths *paths, const mote_hits *hits, size_t at)
{
    wide fraction = load(hits->fraction + at), left = load(hits->left + at), depth = load(hits->depth + at);
    wide3 from = load3(paths->from, at), first = load3(paths->first_velocity, at),
          normal = load3(hits->normal, at);
    wide3 change = sub3(load_triple(velocities, at), first),
          way = scale3(sub3(load3(paths->to, at), from), fraction), place = add3(from, way);
    /* Clear of the surface by more than rounding. */
    wide skin = mul_add(add(add(magnitude(place.x), magnitude(place.y)), magnitude(place.z)), splat(1e-6f),
                        splat(1e-4f));
    wide3 position = along3(place, normal, add(depth, skin));
    /* In a sharp corner, the place just off one wall may be behind the other. So the next path is tested from a
     * point of this one, which is known to be free. */
    wide3 short_of_it =
        along3(from, way, sub(splat(1), divide(skin, greater(negative(dot3(way, normal)), skin))));
    return (impacts){position,
                     along3(first, change, fraction),
                     normal,
                     scale3(change, divide(splat(1), greater(left, splat(1e-6f)))),
                     pick3(below(splat(0), depth), position, short_of_it),
                     mul(left, sub(splat(1), fraction))};
}

static void measure_impacts(mote_rows rows, const mote_paths *paths, float step, mote_hits *hits)
{
    const triple velocities = triple_at(rows, COLUMN_VX);
    memset(hits->hard, 0, sizeof hits->hard);
    EACH_FLAGGED_WIDE(at, hits->struck, rows.count)
    {
        impacts met = find_impacts(velocities, paths, hits, at);
        store3(hits->position, at, met.position);
        store3(hits->velocity, at, met.velocity);
        store(hits->rest + at, met.rest);
        wide resting_speed =
            mul_add(magnitude(dot3(met.acceleration, met.normal)), splat(2 * step), splat(0.01f));
        hits->hard[at / GROUP] |=
            (uint16_t)(mask_bits(below(resting_speed, negative(dot3(met.velocity, met.normal)))) << at % GROUP);
    }
}

static void bounce_rows(mote_rows rows, const mote_collision *collision, bool last_hit, mote_paths *paths,
                        mote_hits *hits)
{
    const triple positions = triple_at(rows, COLUMN_X), velocities = triple_at(rows, COLUMN_VX),
                 chords = triple_at(rows, COLUMN_CHORD_X);
    const float springiness = 1 + collision->bounce, friction = collision->friction;
    EACH_FLAGGED_WIDE(at, hits->struck, rows.count)
    {
        wide_mask struck = mask_of(lane_flags(hits->struck, at));
        impacts met = find_impacts(velocities, paths, hits, at);
        if (last_hit) met.position = met.free_place, met.rest = splat(0);
        wide push = times(greater(negative(dot3(met.velocity, met.normal)), splat(0)), springiness);
        wide3 first = along3(met.velocity, met.normal, push);
        if (friction > 0) first = rub3(first, met.normal, times(push, friction));
        wide3 last = along3(first, met.acceleration, met.rest), slid = flatten3(last, met.normal);
        if (friction > 0) slid = rub3(slid, met.normal, times(magnitude(dot3(last, met.normal)), friction));
        /* One that would be back within this step is sliding. */
        wide_mask slides = below(dot3(add3(first, last), met.normal), splat(0));
        first = pick3(slides, flatten3(first, met.normal), first);
        last = pick3(slides, slid, last);

        wide3 old_end = load3(paths->to, at), chord = load_triple(chords, at),
              end = pick3(struck, along3(met.position, add3(first, last), times(met.rest, 0.5f)), old_end);
        wide per_second = per_second_of(load(paths->seconds + at));
        store_triple(chords, at, pick3(struck, along3(chord, sub3(end, old_end), per_second), chord));
        store_triple(positions, at, end);
        store_triple(velocities, at, pick3(struck, last, load_triple(velocities, at)));
        store3(paths->to, at, end);
        store3_where(struck, paths->from, at, met.free_place);
        /* Those that were not struck have no further path, so what they get here is never used. */
        store3(paths->first_velocity, at, first);
        store(hits->left + at, met.rest);
    }
}
