/* From positions to draw records: size, culling, colour, and the records themselves. */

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
    /* The usual case, in one pass: squares, with at most one straight piece of curve. */
    if (!with_height && !grows && ramp->count <= 1 && !emitter->side_ramps[0].count && scale == 1) {
        const mote_segment line = ramp->count ? ramp->segments[0] : (mote_segment){0, 1, 0};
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

static bool cull_sample(mote_sample *sample, size_t count, const mote_frustum *frustum,
                        const mote_extent *extent)
{
    /* Most blocks are wholly inside most sides. A box around each lane's particles shows that, and is not
     * reduced to one box because that would take longer than testing all the lanes at once. */
    wide3 low = load3(sample->position, 0), high = low;
    EACH_WIDE(at, count) {
        wide3 position = load3(sample->position, at);
        low = (wide3){lesser(low.x, position.x), lesser(low.y, position.y), lesser(low.z, position.z)};
        high = (wide3){greater(high.x, position.x), greater(high.y, position.y), greater(high.z, position.z)};
    }
    bool measured = false;
    for (int i = 0; i < frustum->side_count; i++) {
        const mote_half_space side = frustum->sides[i];
        wide3 outermost = {side.normal.x < 0 ? high.x : low.x, side.normal.y < 0 ? high.y : low.y,
                           side.normal.z < 0 ? high.z : low.z};
        if (!mask_bits(below(height_above(&side, outermost), splat(0)))) continue;
        if (!measured && extent->point) measure_points(sample, count, frustum, extent);
        if (!measured && !extent->point) measure_quads(sample, count, extent);
        measured = true;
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

/* Red is the first byte: every machine that Mote runs on is little-endian. The channels are from 0 to below
 * 256. */
FORCE_INLINE wide_int pack_channels(const wide channels[4])
{
    wide_int low = int_xor(to_int(channels[0]), shift_left(to_int(channels[1]), 8));
    wide_int high = int_xor(shift_left(to_int(channels[2]), 16), shift_left(to_int(channels[3]), 24));
    return int_xor(low, high);
}

/* The usual case: one colour for all, through at most one straight piece of curve. Each byte is then a straight
 * line in the particle's life, and needs no clamping. */
static void paint_line(mote_rows rows, const mote_ramp *ramps, const float bases[4], mote_sample *sample)
{
    float start = 0, end = 1;
    wide first[4], slope[4];
    for (int i = 0; i < 4; i++) {
        float base = bases[i] * 255;
        mote_segment line = ramps[i].count ? ramps[i].segments[0] : (mote_segment){0, 1, 0};
        if (ramps[i].count) start = line.t, end = ramps[i].end;
        first[i] = splat(base * line.value + 0.5f);
        slope[i] = splat(base * line.slope);
    }
    EACH_WIDE(at, rows.count) {
        wide t = sub(clamp(load(sample->life + at), start, end), splat(start));
        const wide channels[4] = {mul_add(t, slope[0], first[0]), mul_add(t, slope[1], first[1]),
                                  mul_add(t, slope[2], first[2]), mul_add(t, slope[3], first[3])};
        int_store(sample->packed_color + at, pack_channels(channels));
        fetch_ahead(&sample->ahead, at);
    }
}

FORCE_INLINE wide to_byte_range(const float *channel)
{
    return mul_add(clamp(load(channel), 0, 1), splat(255), splat(0.5f));
}

static void paint_rows(mote_rows rows, const mote_ramp *ramps, const float factors[4], mote_sample *sample)
{
    float bases[4];
    bool straight = true;
    for (int i = 0; i < 4; i++) {
        bases[i] = rows.columns->uniform[COLUMN_RED + i].number * factors[i];
        straight = straight && !rows.columns->array[COLUMN_RED + i] && ramps[i].count <= 1 && bases[i] >= 0 &&
                   bases[i] <= 1 && column_is_zero(rows.columns, COLUMN_FADE_RED + i);
    }
    if (straight) {
        paint_line(rows, ramps, bases, sample);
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

static char *write_sprites(const mote_sample *sample, size_t count, char *records)
{
    for (size_t group = 0; group * GROUP < count; group++) {
        for (size_t line = 0; line < GROUP * SPRITE_BYTES / CACHE_LINE; line++)
            PREFETCH_FAR((const char *)((uintptr_t)records + BLOCK * SPRITE_BYTES + line * CACHE_LINE));
        records = store_flagged_sprites(sample, group * GROUP, sample->visible[group], records);
    }
    return records;
}

/* Left to the compiler, since only some instruction sets have the least of unsigned numbers. */
static mote_key_range range_of_keys(const uint32_t *keys, size_t count)
{
    uint32_t low = UINT32_MAX, high = 0;
    for (size_t i = 0; i < count; i++) {
        low = keys[i] < low ? keys[i] : low;
        high = keys[i] > high ? keys[i] : high;
    }
    return (mote_key_range){low, high};
}
