/* The usual sprites, from their columns to their records in one pass, so that memory and arithmetic overlap. It
 * gives the bits of the separate passes. */

typedef struct plain_source {
    reader places[3], rates[3]; /* the start and the velocity, or the end and the chord */
    reader anchor, stepped, age, lifetime, width;
    wide3 offset, half_pull;
    wide now;
    mote_segment size_line;
    float size_end;
    color_line color;
} plain_source;

/* Leaves a vector of particles in the sample, at `lane`. Returns their positions. */
FORCE_INLINE wide3 sample_plainly(const plain_source *from, bool on_chords, size_t at, mote_sample *sample,
                                  size_t lane)
{
    wide born = read_at(&from->anchor, at), t = greater(sub(from->now, born), splat(0));
    wide3 place = add3(read3(from->places, at), from->offset), rate = read3(from->rates, at);
    wide3 position =
        on_chords
            ? along3(place, rate, lesser(sub(greater(from->now, born), read_at(&from->stepped, at)), splat(0)))
            : along3(place, along3(rate, from->half_pull, t), t);
    wide life = divide(add(read_at(&from->age, at), t), greater(read_at(&from->lifetime, at), splat(1e-9f)));
    store3(sample->position, lane, position);
    store(sample->width + lane, mul(read_at(&from->width, at),
                                    segment_at(from->size_line, clamp(life, from->size_line.t, from->size_end))));
    int_store(sample->packed_color + lane, color_on_line(&from->color, life));
    return position;
}

FORCE_INLINE size_t write_blocks(const plain_source *from, bool on_chords, size_t count, const uint16_t *alive,
                                 const mote_frustum *frustum, mote_sample *sample, char **records)
{
    const mote_ahead *ahead = &sample->ahead;
    for (size_t first = 0; first < count; first += BLOCK) {
        char *to = *records;
        wide_box box = empty_box();
        for (size_t at = first, end = min_size(first + BLOCK, count); at < end; at += GROUP) {
            fetch_ahead(ahead, at);
            fetch_records_ahead(to);
            for (size_t lane = 0; lane < GROUP; lane += LANES)
                box = box_around(box, sample_plainly(from, on_chords, at + lane, sample, lane));
            to = store_flagged_sprites(sample, 0, alive[at / GROUP], to);
        }
        if (sides_crossed(box, frustum)) return first;
        *records = to;
    }
    return count;
}

static size_t write_plain_sprites(mote_rows rows, const uint16_t *alive, const mote_plain_view *view,
                                  mote_sample *sample, char **records)
{
    const mote_motion *motion = view->motion;
    const mote_emitter *emitter = view->emitter;
    plain_source from;
    if (motion->wrap || motion->frame || !(motion->integrated || moves_freely(rows.columns, motion)) ||
        !sizes_plainly(rows.columns, emitter, view->size_scale) ||
        !find_color_line(rows.columns, emitter->color_ramps, view->tint, &from.color))
        return 0;
    for (int axis = 0; axis < 3; axis++) {
        open_column(&from.places[axis], rows, COLUMN_X + axis);
        open_array(&from.rates[axis], rows, (motion->integrated ? COLUMN_CHORD_X : COLUMN_VX) + axis);
    }
    open_array(&from.anchor, rows, COLUMN_ANCHOR);
    open_column(&from.age, rows, COLUMN_AGE);
    open_column(&from.lifetime, rows, COLUMN_LIFETIME);
    open_column(&from.width, rows, COLUMN_WIDTH);
    from.offset = splat3(motion->offset);
    from.now = splat(motion->now);
    from.size_line = only_segment(&emitter->size_ramp);
    from.size_end = emitter->size_ramp.end;
    if (motion->integrated) {
        open_array(&from.stepped, rows, COLUMN_STEPPED);
        return write_blocks(&from, true, rows.count, alive, view->frustum, sample, records);
    }
    from.half_pull = splat3(vec_scale(vec_at(rows.columns, COLUMN_AX, 0), 0.5f));
    return write_blocks(&from, false, rows.count, alive, view->frustum, sample, records);
}
