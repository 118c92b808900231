/* The usual sprites, in fewer and shorter passes. That gives the same bits, and saves the set-up of each pass,
 * which tells where instances are small. */

FORCE_INLINE void open_plain(reader *from, const mote_plain *plain, int column, size_t first)
{
    read_constant(from, plain->uniform[column]);
    if (plain->varying >> column & 1) read_floats(from, &plain->cells[column][first].number);
}

/* The rows that come next, in a block or in another instance. Each pass asks for some of their columns, since
 * asking for many lines at once waits for them. */
typedef struct plain_ahead {
    const mote_cell *cells[PLAIN_COLUMNS];
} plain_ahead;

FORCE_INLINE plain_ahead plain_rows_from(const mote_plain *plain, size_t row)
{
    plain_ahead ahead;
    for (int column = 0; column < PLAIN_COLUMNS; column++) ahead.cells[column] = plain->cells[column] + row;
    return ahead;
}

FORCE_INLINE void fetch_plain(const plain_ahead *ahead, int first_column, int end_column, size_t at)
{
    for (int column = first_column; column < end_column && at % GROUP == 0; column++)
        PREFETCH_BEYOND(ahead->cells[column], at * sizeof(mote_cell));
}

/* Fills `position` and `life`. */
FORCE_INLINE wide_box place_plainly(const mote_plain *plain, mote_plain_kind kind, const mote_plain_view *view,
                                    size_t first, size_t count, const plain_ahead *ahead, mote_sample *sample)
{
    reader places[3], lifetime;
    for (int axis = 0; axis < 3 && kind != PLAIN_ALIKE; axis++)
        open_plain(&places[axis], plain, PLAIN_X + axis, first);
    open_plain(&lifetime, plain, PLAIN_LIFETIME, first);
    const mote_cell *anchor = plain->cells[PLAIN_ANCHOR] + first,
                    *stepped = plain->cells[PLAIN_STEPPED] + first,
                    *rates[3] = {plain->cells[PLAIN_RATE_X] + first, plain->cells[PLAIN_RATE_X + 1] + first,
                                 plain->cells[PLAIN_RATE_X + 2] + first};
    const wide3 offset = splat3(view->offset), half_pull = splat3(plain->half_pull),
                one_place =
                    add3(splat3((mote_vec3){plain->uniform[0], plain->uniform[1], plain->uniform[2]}), offset);
    const wide now = splat(view->now), zero = splat(0);
    wide_box box = empty_box();
    EACH_WIDE(at, count) {
        if (kind == PLAIN_STEP_ENDED)
            fetch_plain(ahead, PLAIN_X, PLAIN_WIDTH, at);
        else
            fetch_plain(ahead, PLAIN_RATE_X, kind == PLAIN_ON_CHORDS ? PLAIN_COLUMNS : PLAIN_STEPPED, at);
        wide born = load(anchor + at), t = greater(sub(now, born), zero);
        store(sample->life + at, divide(t, greater(read_at(&lifetime, at), splat(1e-9f))));
        wide3 place = kind == PLAIN_ALIKE ? one_place : add3(read3(places, at), offset),
              rate = {load(rates[0] + at), load(rates[1] + at), load(rates[2] + at)};
        wide3 position = kind == PLAIN_STEP_ENDED ? place
                         : kind == PLAIN_ON_CHORDS
                             ? along3(place, rate, lesser(sub(greater(now, born), load(stepped + at)), zero))
                             : along3(place, along3(rate, half_pull, t), t);
        store3(sample->position, at, position);
        box = box_around(box, position);
    }
    return box;
}

/* Fills `width` and `packed_color`. */
FORCE_INLINE void dress_plainly(const mote_plain *plain, mote_plain_kind kind, size_t first, size_t count,
                                const plain_ahead *ahead, mote_sample *sample)
{
    reader width;
    if (kind != PLAIN_ALIKE) open_plain(&width, plain, PLAIN_WIDTH, first);
    const wide one_width = splat(plain->uniform[PLAIN_WIDTH]);
    wide starts[PLAIN_LINES], slopes[PLAIN_LINES];
    for (int i = 0; i < PLAIN_LINES; i++)
        starts[i] = splat(plain->starts[i]), slopes[i] = splat(plain->slopes[i]);
    EACH_WIDE(at, count) {
        fetch_plain(ahead,
                    kind == PLAIN_ALIKE        ? PLAIN_LIFETIME
                    : kind == PLAIN_STEP_ENDED ? PLAIN_WIDTH
                                               : PLAIN_X,
                    PLAIN_RATE_X, at);
        wide life = lesser(load(sample->life + at), splat(1)), values[PLAIN_LINES];
        for (int i = 0; i < PLAIN_LINES; i++) values[i] = mul_add(life, slopes[i], starts[i]);
        store(sample->width + at,
              mul(kind == PLAIN_ALIKE ? one_width : read_at(&width, at), values[PLAIN_SIZE_LINE]));
        int_store(sample->packed_color + at, pack_channels(values));
    }
}

FORCE_INLINE char *write_plain_kind(const mote_plain *plain, mote_plain_kind kind, const mote_plain_view *view,
                                    size_t first, size_t end, char *records)
{
    static const mote_extent extent = {HALF_DIAGONAL, 0, NULL};
    mote_sample *sample = view->sample;
    for (; first < end; first += BLOCK) {
        const size_t count = min_size(end - first, BLOCK);
        const plain_ahead ahead =
            first + BLOCK < view->held ? plain_rows_from(plain, first + BLOCK) : plain_rows_from(view->next, 0);
        const uint16_t *shown = view->alive + first / GROUP;
        wide_box box = place_plainly(plain, kind, view, first, count, &ahead, sample);
        uint32_t crossed = sides_passed(sample, count, view->frustum, box);
        dress_plainly(plain, kind, first, count, &ahead, sample);
        if (crossed) {
            memcpy(sample->visible, shown, round_up(count, GROUP) / GROUP * sizeof *shown);
            shown = sample->visible;
            if (!cull_by_sides(sample, count, view->frustum, &extent, crossed)) continue;
        }
        records = write_flagged_sprites(sample, shown, count, records);
    }
    return records;
}

static char *write_plain_sprites(const mote_plain *plain, const mote_plain_view *view, size_t first, size_t end,
                                 char *records)
{
    if (plain->kind == PLAIN_ALIKE) return write_plain_kind(plain, PLAIN_ALIKE, view, first, end, records);
    if (plain->kind == PLAIN_VARIED) return write_plain_kind(plain, PLAIN_VARIED, view, first, end, records);
    if (view->step_ended) return write_plain_kind(plain, PLAIN_STEP_ENDED, view, first, end, records);
    return write_plain_kind(plain, PLAIN_ON_CHORDS, view, first, end, records);
}
