/* The kernels from positions to sprite records: size, frustum culling, colour, and writing the records. */
#include "kernel/simple_sprites.h"

FORCE_INLINE wide segment_at(mote_segment segment, wide life)
{
    return madd(sub(life, splat(segment.t)), splat(segment.slope), splat(segment.value));
}

/* value * ramp(t), for one vector. */
FORCE_INLINE wide times_ramp(wide value, const mote_ramp *ramp, wide t)
{
    if (ramp->count == 0) return value;
    t = clamp(t, ramp->segments[0].t, ramp->end);
    wide factor = segment_at(ramp->segments[0], t);
    for (size_t i = 1; i < ramp->count; i++) {
        const wide_mask earlier = cmp_lt(t, splat(ramp->segments[i].t));
        if (i % 4 == 0 && mask_bits(earlier) == (1u << LANES) - 1) break;
        factor = vselect(earlier, factor, segment_at(ramp->segments[i], t));
    }
    return mul(value, factor);
}

/* to = from * ramp(life) */
static void apply_ramp(const reader *from, const mote_ramp *ramp, const float *life, size_t count, float *to)
{
    const reader source = {from->values, from->mask, {{0}}};
    size_t segment_count = ramp ? ramp->count : 0;
    if (segment_count == 0) {
        EACH_WIDE(at, count) store(to + at, read_at(&source, at));
        return;
    }
    const mote_segment *segments = ramp->segments, first = segments[0];
    const float end = ramp->end;
    if (segment_count == 1) {
        EACH_WIDE(at, count)
            store(to + at, mul(read_at(&source, at), segment_at(first, clamp(load(life + at), first.t, end))));
        return;
    }
    /* Two vectors at a time, where a group has two, share the loads of each segment. */
    enum { AT_ONCE = GROUP / LANES > 1 ? 2 : 1 };
    size_t at = 0;
    for (; at + (AT_ONCE - 1) * LANES < count; at += AT_ONCE * LANES) {
        wide t[AT_ONCE], value[AT_ONCE];
        for (size_t k = 0; k < AT_ONCE; k++) {
            t[k] = clamp(load(life + at + k * LANES), first.t, end);
            value[k] = segment_at(first, t[k]);
        }
        for (size_t i = 1; i < segment_count; i++)
            for (size_t k = 0; k < AT_ONCE; k++)
                value[k] = vselect(cmp_lt(t[k], splat(segments[i].t)), value[k], segment_at(segments[i], t[k]));
        for (size_t k = 0; k < AT_ONCE; k++)
            store(to + at + k * LANES, mul(read_at(&source, at + k * LANES), value[k]));
    }
    if (at < count) store(to + at, times_ramp(read_at(&source, at), ramp, load(life + at)));
}

static void scale_floats(float *values, size_t count, float factor)
{
    if (factor != 1)
        EACH_WIDE(at, count) store(values + at, mul_by(load(values + at), factor));
}

FORCE_INLINE wide life_at(const reader *age, const reader *lifetime, const mote_sample *sample, size_t at)
{
    return divide(add(read_at(age, at), load(sample->elapsed + at)), vmax(read_at(lifetime, at), splat(1e-9f)));
}

/* Fills `to` with a width or height after growth, and points `side` at the result. */
static void grow_size(mote_rows rows, const reader *age, const mote_sample *sample, reader *side, float *to)
{
    reader growth;
    read_column(&growth, rows, COLUMN_GROWTH);
    EACH_WIDE(at, rows.count) {
        wide seconds = add(read_at(age, at), load(sample->elapsed + at));
        store(to + at, vmax(madd(read_at(&growth, at), seconds, read_at(side, at)), splat(0)));
    }
    read_floats(side, to);
}

/* Fills `life`, and the first `sides` of `width` and `height`. */
static void size_sides(mote_rows rows, const mote_compiled_emitter *emitter, float scale, int sides,
                       mote_sample *sample)
{
    reader age, lifetime, side;
    read_column(&age, rows, COLUMN_AGE);
    read_column(&lifetime, rows, COLUMN_LIFETIME);
    const mote_ramp *ramp = &emitter->size_ramp;
    const bool grows = !column_is_zero(rows.columns, COLUMN_GROWTH);
    if (sides == 1 && has_linear_size(rows.columns, emitter, scale)) {
        const mote_segment line = only_segment(ramp);
        const float end = ramp->end;
        read_column(&side, rows, COLUMN_WIDTH);
        EACH_WIDE(at, rows.count) {
            wide life = life_at(&age, &lifetime, sample, at);
            store(sample->life + at, life);
            store(sample->width + at, mul(read_at(&side, at), segment_at(line, clamp(life, line.t, end))));
        }
        return;
    }
    EACH_WIDE(at, rows.count) store(sample->life + at, life_at(&age, &lifetime, sample, at));
    for (int i = 0; i < sides; i++) {
        float *to = i ? sample->height : sample->width;
        read_column(&side, rows, COLUMN_WIDTH + i);
        if (grows) grow_size(rows, &age, sample, &side, to);
        apply_ramp(&side, ramp, sample->life, rows.count, to);
        read_floats(&side, to);
        if (emitter->side_ramps[i].count)
            apply_ramp(&side, &emitter->side_ramps[i], sample->life, rows.count, to);
        scale_floats(to, rows.count, scale);
    }
}

static void tint_rows(mote_rows rows, const mote_ramp *ramps, const float factors[4], mote_sample *sample)
{
    for (int channel = 0; channel < 4; channel++) {
        float *to = sample->color[channel];
        reader color, fade;
        read_column(&color, rows, COLUMN_RED + channel);
        if (!column_is_zero(rows.columns, COLUMN_FADE_RED + channel)) {
            read_column(&fade, rows, COLUMN_FADE_RED + channel);
            EACH_WIDE(at, rows.count) {
                wide faded = madd(read_at(&fade, at), load(sample->elapsed + at), read_at(&color, at));
                store(to + at, clamp(faded, 0, 1));
            }
            read_floats(&color, to);
        }
        apply_ramp(&color, ramps ? &ramps[channel] : NULL, sample->life, rows.count, to);
        if (factors) scale_floats(to, rows.count, factors[channel]);
        if (!ramps || !columns_have_parent_color(rows.columns)) continue;
        read_column(&color, rows, COLUMN_PARENT_COLOR);
        EACH_WIDE(at, rows.count) {
            const wide_int lacking =
                int_and(shift_right(as_int(read_at(&color, at)), 8 * channel), int_splat(255));
            store(to + at, mul(load(to + at), madd(to_float(lacking), splat(-1.0f / 255), splat(1))));
        }
    }
}

FORCE_INLINE wide distance_to(const mote_half_space *side, wide3 point)
{
    return add(dot3(splat3(side->normal), point), splat(side->offset));
}

/* The vector twin of mote_point_pixels. */
FORCE_INLINE wide point_pixels_at(const mote_look *look, const mote_frustum *frustum, wide3 position, wide size)
{
    const float *terms = look->point_scale;
    if (terms[0] != 0 || terms[1] != 0 || terms[2] != 0) {
        const wide3 from_eye = sub3(position, splat3(frustum->eye));
        const wide square = dot3(from_eye, from_eye);
        const wide sum = madd(square, splat(terms[2]), madd(vsqrt(square), splat(terms[1]), splat(terms[0])));
        size = divide(mul_by(size, frustum->viewport_height), vsqrt(vmax(sum, splat(1e-30f))));
    }
    return clamp(size, look->point_limits[0], look->point_limits[1]);
}

static void point_radii(mote_sample *sample, size_t count, const mote_frustum *frustum,
                        const mote_extent *extent)
{
    EACH_WIDE(at, count) {
        const wide3 position = load3(sample->position, at);
        const wide pixels = point_pixels_at(extent->point, frustum, position, load(sample->width + at));
        const wide radius = mul_by(pixels, frustum->pixel_radius * extent->per_width);
        store(sample->radius + at, mul(radius, distance_to(&frustum->clip_w, position)));
    }
}

static void quad_radii(mote_sample *sample, size_t count, const mote_extent *extent)
{
    const float *width = extent->by_largest ? sample->largest : sample->width;
    const float *height = extent->per_height > 0 ? sample->height : width;
    wide per_width = splat(extent->per_width), per_height = splat(extent->per_height);
    EACH_WIDE(at, count)
        store(sample->radius + at, madd(load(width + at), per_width, mul(load(height + at), per_height)));
}

/* A bounding box for each lane's particles, since most blocks are wholly inside most frustum planes. Reducing
 * the lanes to one box would take longer than testing them all at once. */
typedef struct wide_box {
    wide3 low, high;
} wide_box;

FORCE_INLINE wide_box empty_box(void)
{
    const wide highest = splat(INFINITY), lowest = splat(-INFINITY);
    return (wide_box){{highest, highest, highest}, {lowest, lowest, lowest}};
}

FORCE_INLINE wide_box grow_box(wide_box box, wide3 point)
{
    return (wide_box){{vmin(box.low.x, point.x), vmin(box.low.y, point.y), vmin(box.low.z, point.z)},
                      {vmax(box.high.x, point.x), vmax(box.high.y, point.y), vmax(box.high.z, point.z)}};
}

/* The distance inside a plane of each lane's outermost corner. `bounds` is the low XYZ, then the high. */
FORCE_INLINE wide corner_distance(float bounds[6][LANES], const mote_frustum *frustum, int side)
{
    const uint8_t *corner = frustum->outermost[side];
    return distance_to(&frustum->sides[side],
                       (wide3){load(bounds[corner[0]]), load(bounds[corner[1]]), load(bounds[corner[2]])});
}

/* A flag for each frustum plane that some lane's box is not wholly inside. */
FORCE_INLINE uint32_t planes_cutting_box(wide_box box, const mote_frustum *frustum)
{
    _Alignas(CACHE_LINE) float bounds[6][LANES];
    const wide each[6] = {box.low.x, box.low.y, box.low.z, box.high.x, box.high.y, box.high.z};
    for (int i = 0; i < 6; i++) store(bounds[i], each[i]);
    wide lowest = splat(0);
    for (int i = 0; i < frustum->side_count; i++) lowest = vmin(corner_distance(bounds, frustum, i), lowest);
    if (!mask_bits(cmp_lt(lowest, splat(0)))) return 0;
    uint32_t crossed = 0;
    for (int i = 0; i < frustum->side_count; i++)
        crossed |= (uint32_t)(mask_bits(cmp_lt(corner_distance(bounds, frustum, i), splat(0))) != 0) << i;
    return crossed;
}

/* Flags the planes that some particle's centre is outside. A box often sticks out where no particle does. */
FORCE_INLINE uint32_t planes_crossed(const mote_sample *sample, size_t count, const mote_frustum *frustum,
                                     wide_box box)
{
    uint32_t passed = 0;
    for (uint32_t left = planes_cutting_box(box, frustum); left; left &= left - 1) {
        const mote_half_space *side = &frustum->sides[lowest_bit(left)];
        wide lowest = splat(0);
        EACH_WIDE(at, count) lowest = vmin(distance_to(side, load3(sample->position, at)), lowest);
        if (mask_bits(cmp_lt(lowest, splat(0)))) passed |= 1u << lowest_bit(left);
    }
    return passed;
}

static bool cull_by_planes(mote_sample *sample, size_t count, const mote_frustum *frustum,
                           const mote_extent *extent, uint32_t crossed)
{
    if (crossed && extent->point) point_radii(sample, count, frustum, extent);
    if (crossed && !extent->point) quad_radii(sample, count, extent);
    for (; crossed; crossed &= crossed - 1) {
        const mote_half_space side = frustum->sides[lowest_bit(crossed)];
        for (size_t group = 0; group * GROUP < count; group++) {
            uint32_t outside = 0;
            for (size_t lane = 0, at = group * GROUP; lane < GROUP; lane += LANES, at += LANES) {
                /* A point behind the eye has a negative radius. */
                wide radius = vmax(load(sample->radius + at), splat(0));
                wide height = distance_to(&side, load3(sample->position, at));
                outside |= mask_bits(cmp_lt(add(height, radius), splat(0))) << lane;
            }
            sample->visible[group] &= (uint16_t)~outside;
        }
    }
    uint32_t any = 0;
    for (size_t group = 0; group * GROUP < count; group++) any |= sample->visible[group];
    return any != 0;
}

static bool cull_sample(mote_sample *sample, size_t count, const mote_frustum *frustum,
                        const mote_extent *extent)
{
    wide_box box = empty_box();
    EACH_WIDE(at, count) box = grow_box(box, load3(sample->position, at));
    return cull_by_planes(sample, count, frustum, extent, planes_crossed(sample, count, frustum, box));
}

/* Red is the first byte: Mote runs only on little-endian machines. The channels are in [0, 256). */
FORCE_INLINE wide_int pack_channels(const wide channels[4])
{
    wide_int low = int_xor(to_int(channels[0]), shift_left(to_int(channels[1]), 8));
    wide_int high = int_xor(shift_left(to_int(channels[2]), 16), shift_left(to_int(channels[3]), 24));
    return int_xor(low, high);
}

static void pack_colors(mote_rows rows, const mote_ramp *ramps, const float factors[4], mote_sample *sample)
{
    mote_color_line line;
    if (!columns_have_parent_color(rows.columns) && find_color_line(rows.columns, ramps, factors, &line)) {
        EACH_WIDE(at, rows.count) {
            wide t = sub(clamp(load(sample->life + at), line.start, line.end), splat(line.start)), channels[4];
            for (int i = 0; i < 4; i++) channels[i] = madd(t, splat(line.slope[i]), splat(line.first[i]));
            int_store(sample->packed_color + at, pack_channels(channels));
            prefetch_columns(&sample->prefetch, at);
        }
        return;
    }
    tint_rows(rows, ramps, factors, sample);
    EACH_WIDE(at, rows.count) {
        wide channels[4];
        for (int i = 0; i < 4; i++)
            channels[i] = madd(clamp(load(sample->color[i] + at), 0, 1), splat(255), splat(0.5f));
        int_store(sample->packed_color + at, pack_channels(channels));
        prefetch_columns(&sample->prefetch, at);
    }
}

static void tint_packed_colors(mote_sample *sample, size_t count, mote_color tint)
{
    const float factors[4] = {tint.r, tint.g, tint.b, tint.a};
    EACH_WIDE(at, count) {
        const wide_int color = int_load(sample->packed_color + at);
        wide channels[4];
        for (int i = 0; i < 4; i++) {
            const wide own = to_float(int_and(shift_right(color, 8 * i), int_splat(255)));
            channels[i] = add(clamp(mul_by(own, factors[i]), 0, 255), splat(0.5f));
        }
        int_store(sample->packed_color + at, pack_channels(channels));
    }
}

FORCE_INLINE char *write_flagged_sprites(const mote_sample *sample, const uint16_t *flags, size_t count,
                                         char *records)
{
    for (size_t group = 0; group * GROUP < count; group++) {
        /* As many cache lines as a group's records fill, one block ahead. */
        for (size_t line = 0; line < GROUP * SPRITE_BYTES / CACHE_LINE; line++)
            PREFETCH_BEYOND(records, BLOCK * SPRITE_BYTES + line * CACHE_LINE);
        records = compress_sprites(sample, group * GROUP, flags[group], records);
    }
    return records;
}

static char *write_sprites(const mote_sample *sample, size_t count, char *records)
{
    return write_flagged_sprites(sample, sample->visible, count, records);
}
