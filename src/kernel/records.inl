/* From positions to draw records: size, culling, colour, and the records themselves. */
#include "kernel/plain.h"

FORCE_INLINE wide segment_at(mote_segment segment, wide life)
{
    return mul_add(sub(life, splat(segment.t)), splat(segment.slope), splat(segment.value));
}

/* to = from * ramp(life) */
static void apply_ramp(const reader *from, const mote_ramp *ramp, const float *life, size_t count, float *to)
{
    const reader source = {from->cells, from->mask, {{0}}};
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
    EACH_WIDE(at, count) {
        wide t = clamp(load(life + at), first.t, end), value = segment_at(first, t);
        for (size_t i = 1; i < segment_count; i++)
            value = pick(below(t, splat(segments[i].t)), value, segment_at(segments[i], t));
        store(to + at, mul(read_at(&source, at), value));
    }
}

static void scale_floats(float *values, size_t count, float factor)
{
    if (factor != 1)
        EACH_WIDE(at, count) store(values + at, times(load(values + at), factor));
}

FORCE_INLINE wide life_at(const reader *age, const reader *lifetime, const mote_sample *sample, size_t at)
{
    return divide(add(read_at(age, at), load(sample->elapsed + at)),
                  greater(read_at(lifetime, at), splat(1e-9f)));
}

/* Fills `to` with a side as it has grown by now, and makes `side` read that. */
static void grow_side(mote_rows rows, const reader *age, const mote_sample *sample, reader *side, float *to)
{
    reader growth;
    open_column(&growth, rows, COLUMN_GROWTH);
    EACH_WIDE(at, rows.count) {
        wide seconds = add(read_at(age, at), load(sample->elapsed + at));
        store(to + at, greater(mul_add(read_at(&growth, at), seconds, read_at(side, at)), splat(0)));
    }
    read_floats(side, to);
}

static void size_rows(mote_rows rows, const mote_emitter *emitter, float scale, bool with_height,
                      mote_sample *sample)
{
    reader age, lifetime, side;
    open_column(&age, rows, COLUMN_AGE);
    open_column(&lifetime, rows, COLUMN_LIFETIME);
    const mote_ramp *ramp = &emitter->size_ramp;
    const bool grows = !column_is_zero(rows.columns, COLUMN_GROWTH);
    if (!with_height && sizes_plainly(rows.columns, emitter, scale)) {
        const mote_segment line = only_segment(ramp);
        const float end = ramp->end;
        open_column(&side, rows, COLUMN_WIDTH);
        EACH_WIDE(at, rows.count) {
            wide life = life_at(&age, &lifetime, sample, at);
            store(sample->life + at, life);
            store(sample->width + at, mul(read_at(&side, at), segment_at(line, clamp(life, line.t, end))));
        }
        return;
    }
    EACH_WIDE(at, rows.count) store(sample->life + at, life_at(&age, &lifetime, sample, at));
    for (int i = 0; i <= with_height; i++) {
        float *to = i ? sample->height : sample->width;
        open_column(&side, rows, COLUMN_WIDTH + i);
        if (grows) grow_side(rows, &age, sample, &side, to);
        apply_ramp(&side, ramp, sample->life, rows.count, to);
        if (emitter->side_ramps[i].count)
            apply_ramp(&(reader){(const mote_cell *)to, SIZE_MAX, {{0}}}, &emitter->side_ramps[i], sample->life,
                       rows.count, to);
        scale_floats(to, rows.count, scale);
    }
}

static void tint_rows(mote_rows rows, const mote_ramp *ramps, const float factors[4], mote_sample *sample)
{
    for (int channel = 0; channel < 4; channel++) {
        float *to = sample->color[channel];
        reader color, fade;
        open_column(&color, rows, COLUMN_RED + channel);
        if (!column_is_zero(rows.columns, COLUMN_FADE_RED + channel)) {
            open_column(&fade, rows, COLUMN_FADE_RED + channel);
            EACH_WIDE(at, rows.count) {
                wide faded = mul_add(read_at(&fade, at), load(sample->elapsed + at), read_at(&color, at));
                store(to + at, clamp(faded, 0, 1));
            }
            color.cells = (const mote_cell *)to;
            color.mask = SIZE_MAX;
        }
        apply_ramp(&color, ramps ? &ramps[channel] : NULL, sample->life, rows.count, to);
        if (factors) scale_floats(to, rows.count, factors[channel]);
    }
}

FORCE_INLINE wide height_above(const mote_half_space *side, wide3 point)
{
    return add(dot3(splat3(side->normal), point), splat(side->offset));
}

static void measure_points(mote_sample *sample, size_t count, const mote_frustum *frustum,
                           const mote_extent *extent)
{
    const float *terms = extent->point->point_scale, *limits = extent->point->point_limits;
    bool scaled = terms[0] != 0 || terms[1] != 0 || terms[2] != 0;
    EACH_WIDE(at, count) {
        wide3 position = load3(sample->position, at), from_eye = sub3(position, splat3(frustum->eye));
        wide pixels = load(sample->width + at);
        if (scaled) {
            wide square = dot3(from_eye, from_eye);
            wide sum =
                mul_add(square, splat(terms[2]), mul_add(root(square), splat(terms[1]), splat(terms[0])));
            pixels = divide(times(pixels, frustum->viewport_height), root(greater(sum, splat(1e-30f))));
        }
        wide radius = times(clamp(pixels, limits[0], limits[1]), frustum->pixel_radius * extent->per_width);
        store(sample->radius + at, mul(radius, height_above(&frustum->clip_w, position)));
    }
}

static void measure_quads(mote_sample *sample, size_t count, const mote_extent *extent)
{
    const float *height = extent->per_height > 0 ? sample->height : sample->width;
    wide per_width = splat(extent->per_width), per_height = splat(extent->per_height);
    EACH_WIDE(at, count)
        store(sample->radius + at,
              mul_add(load(sample->width + at), per_width, mul(load(height + at), per_height)));
}

/* Most blocks are wholly inside most sides. A box around each lane's particles shows that, and is not reduced
 * to one box because that would take longer than testing all the lanes at once. */
typedef struct wide_box {
    wide3 low, high;
} wide_box;

FORCE_INLINE wide_box empty_box(void)
{
    const wide most = splat(INFINITY), least = splat(-INFINITY);
    return (wide_box){{most, most, most}, {least, least, least}};
}

FORCE_INLINE wide_box box_around(wide_box box, wide3 point)
{
    return (wide_box){
        {lesser(box.low.x, point.x), lesser(box.low.y, point.y), lesser(box.low.z, point.z)},
        {greater(box.high.x, point.x), greater(box.high.y, point.y), greater(box.high.z, point.z)}};
}

/* How far inside a side the outermost corner of each lane's box is. `bounds` is the low X, Y and Z, then the
 * high. */
FORCE_INLINE wide corner_height(float bounds[6][LANES], const mote_frustum *frustum, int side)
{
    const uint8_t *corner = frustum->outermost[side];
    return height_above(&frustum->sides[side],
                        (wide3){load(bounds[corner[0]]), load(bounds[corner[1]]), load(bounds[corner[2]])});
}

/* A flag for each side that a box is not wholly inside. */
FORCE_INLINE uint32_t sides_crossed(wide_box box, const mote_frustum *frustum)
{
    _Alignas(CACHE_LINE) float bounds[6][LANES];
    const wide each[6] = {box.low.x, box.low.y, box.low.z, box.high.x, box.high.y, box.high.z};
    for (int i = 0; i < 6; i++) store(bounds[i], each[i]);
    wide lowest = splat(0);
    for (int i = 0; i < frustum->side_count; i++) lowest = lesser(corner_height(bounds, frustum, i), lowest);
    if (!mask_bits(below(lowest, splat(0)))) return 0;
    uint32_t crossed = 0;
    for (int i = 0; i < frustum->side_count; i++)
        crossed |= (uint32_t)(mask_bits(below(corner_height(bounds, frustum, i), splat(0))) != 0) << i;
    return crossed;
}

/* A box's corners often stick out where none of its particles does. Returns the sides that some centre is
 * beyond. */
FORCE_INLINE uint32_t sides_passed(const mote_sample *sample, size_t count, const mote_frustum *frustum,
                                   wide_box box)
{
    uint32_t passed = 0;
    for (uint32_t left = sides_crossed(box, frustum); left; left &= left - 1) {
        const mote_half_space *side = &frustum->sides[lowest_bit(left)];
        wide lowest = splat(0);
        EACH_WIDE(at, count) lowest = lesser(height_above(side, load3(sample->position, at)), lowest);
        if (mask_bits(below(lowest, splat(0)))) passed |= 1u << lowest_bit(left);
    }
    return passed;
}

static bool cull_by_sides(mote_sample *sample, size_t count, const mote_frustum *frustum,
                          const mote_extent *extent, uint32_t crossed)
{
    if (crossed && extent->point) measure_points(sample, count, frustum, extent);
    if (crossed && !extent->point) measure_quads(sample, count, extent);
    for (; crossed; crossed &= crossed - 1) {
        const mote_half_space side = frustum->sides[lowest_bit(crossed)];
        for (size_t group = 0; group * GROUP < count; group++) {
            uint32_t outside = 0;
            for (size_t lane = 0, at = group * GROUP; lane < GROUP; lane += LANES, at += LANES) {
                /* A point behind the eye has a negative radius. */
                wide radius = greater(load(sample->radius + at), splat(0));
                wide height = height_above(&side, load3(sample->position, at));
                outside |= mask_bits(below(add(height, radius), splat(0))) << lane;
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
    EACH_WIDE(at, count) box = box_around(box, load3(sample->position, at));
    return cull_by_sides(sample, count, frustum, extent, sides_passed(sample, count, frustum, box));
}

/* Red is the first byte: every machine that Mote runs on is little-endian. The channels are from 0 to below
 * 256. */
FORCE_INLINE wide_int pack_channels(const wide channels[4])
{
    wide_int low = int_xor(to_int(channels[0]), shift_left(to_int(channels[1]), 8));
    wide_int high = int_xor(shift_left(to_int(channels[2]), 16), shift_left(to_int(channels[3]), 24));
    return int_xor(low, high);
}

FORCE_INLINE wide_int color_on_line(const mote_color_line *line, wide life)
{
    wide t = sub(clamp(life, line->start, line->end), splat(line->start)), channels[4];
    for (int i = 0; i < 4; i++) channels[i] = mul_add(t, splat(line->slope[i]), splat(line->first[i]));
    return pack_channels(channels);
}

FORCE_INLINE wide to_byte_range(const float *channel)
{
    return mul_add(clamp(load(channel), 0, 1), splat(255), splat(0.5f));
}

static void paint_rows(mote_rows rows, const mote_ramp *ramps, const float factors[4], mote_sample *sample)
{
    mote_color_line line;
    if (find_color_line(rows.columns, ramps, factors, &line)) {
        EACH_WIDE(at, rows.count) {
            int_store(sample->packed_color + at, color_on_line(&line, load(sample->life + at)));
            fetch_ahead(&sample->ahead, at);
        }
        return;
    }
    tint_rows(rows, ramps, factors, sample);
    EACH_WIDE(at, rows.count) {
        const wide channels[4] = {to_byte_range(sample->color[0] + at), to_byte_range(sample->color[1] + at),
                                  to_byte_range(sample->color[2] + at), to_byte_range(sample->color[3] + at)};
        int_store(sample->packed_color + at, pack_channels(channels));
        fetch_ahead(&sample->ahead, at);
    }
}

/* As many lines as a group fills, a block ahead. */
FORCE_INLINE void fetch_records_ahead(const char *records)
{
    for (size_t line = 0; line < GROUP * SPRITE_BYTES / CACHE_LINE; line++)
        PREFETCH_BEYOND(records, BLOCK * SPRITE_BYTES + line * CACHE_LINE);
}

FORCE_INLINE char *write_flagged_sprites(const mote_sample *sample, const uint16_t *flags, size_t count,
                                         char *records)
{
    for (size_t group = 0; group * GROUP < count; group++) {
        fetch_records_ahead(records);
        records = store_flagged_sprites(sample, group * GROUP, flags[group], records);
    }
    return records;
}

static char *write_sprites(const mote_sample *sample, size_t count, char *records)
{
    return write_flagged_sprites(sample, sample->visible, count, records);
}
