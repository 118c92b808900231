/* The usual sprites, with all their passes but the last folded into one. That gives the same bits, saves the
 * set-up of each pass, which tells where instances are small, and lets memory and arithmetic overlap. */

FORCE_INLINE void open_plain(reader *from, const mote_plain *plain, int column, size_t first)
{
    read_constant(from, plain->uniform[column]);
    if (plain->varying >> column & 1) read_floats(from, &plain->cells[column][first].number);
}

FORCE_INLINE void fetch_plain(const mote_plain *plain, mote_plain_kind kind, size_t row)
{
    const int end = kind == PLAIN_ON_CHORDS ? PLAIN_COLUMNS : PLAIN_STEPPED;
    for (int column = kind == PLAIN_ALIKE ? PLAIN_LIFETIME : 0; column < end; column++)
        PREFETCH_BEYOND(plain->cells[column], row * sizeof(mote_cell));
}

FORCE_INLINE wide_box sample_plainly(const mote_plain *plain, mote_plain_kind kind, const mote_plain_view *view,
                                     size_t first, size_t count, bool is_last, mote_sample *sample)
{
    const mote_plain from = *plain, *ahead = is_last ? view->next : plain;
    const size_t rows_ahead = is_last ? 0 : first + BLOCK;
    reader places[3], width, lifetime;
    for (int axis = 0; axis < 3 && kind != PLAIN_ALIKE; axis++)
        open_plain(&places[axis], plain, PLAIN_X + axis, first);
    if (kind != PLAIN_ALIKE) open_plain(&width, plain, PLAIN_WIDTH, first);
    open_plain(&lifetime, plain, PLAIN_LIFETIME, first);
    const mote_cell *anchor = from.cells[PLAIN_ANCHOR] + first, *stepped = from.cells[PLAIN_STEPPED] + first,
                    *rates[3] = {from.cells[PLAIN_RATE_X] + first, from.cells[PLAIN_RATE_X + 1] + first,
                                 from.cells[PLAIN_RATE_X + 2] + first};
    const wide3 offset = splat3(view->offset),
                one_place =
                    add3(splat3((mote_vec3){from.uniform[0], from.uniform[1], from.uniform[2]}), offset);
    const wide now = splat(view->now), zero = splat(0);
    wide_box box = empty_box();
    EACH_WIDE(at, count) {
        wide born = load(anchor + at), t = greater(sub(now, born), zero);
        store(sample->life + at, divide(t, greater(read_at(&lifetime, at), splat(1e-9f))));
        wide3 place = kind == PLAIN_ALIKE ? one_place : add3(read3(places, at), offset),
              rate = {load(rates[0] + at), load(rates[1] + at), load(rates[2] + at)};
        wide3 position = kind == PLAIN_ON_CHORDS
                             ? along3(place, rate, lesser(sub(greater(now, born), load(stepped + at)), zero))
                             : along3(place, along3(rate, splat3(from.half_pull), t), t);
        store3(sample->position, at, position);
        box = box_around(box, position);
    }
    EACH_WIDE(at, count) {
        if (at % GROUP == 0) fetch_plain(ahead, kind, rows_ahead + at);
        wide life = load(sample->life + at);
        store(sample->width + at,
              mul(kind == PLAIN_ALIKE ? splat(from.uniform[PLAIN_WIDTH]) : read_at(&width, at),
                  segment_at(from.size_line, clamp(life, from.size_line.t, from.size_end))));
        int_store(sample->packed_color + at, color_on_line(&from.color, life));
    }
    return box;
}

static char *write_plain_sprites(const mote_plain *plain, const uint16_t *alive, size_t first, size_t end,
                                 size_t held, const mote_plain_view *view, mote_sample *sample, char *records)
{
    static const mote_extent extent = {HALF_DIAGONAL, 0, NULL};
    for (; first < end; first += BLOCK) {
        const size_t count = min_size(end - first, BLOCK);
        const bool is_last = first + BLOCK >= held;
        const uint16_t *shown = alive + first / GROUP;
        wide_box box = plain->kind == PLAIN_ALIKE
                           ? sample_plainly(plain, PLAIN_ALIKE, view, first, count, is_last, sample)
                       : plain->kind == PLAIN_VARIED
                           ? sample_plainly(plain, PLAIN_VARIED, view, first, count, is_last, sample)
                           : sample_plainly(plain, PLAIN_ON_CHORDS, view, first, count, is_last, sample);
        uint32_t crossed = sides_passed(sample, count, view->frustum, box);
        if (crossed) {
            memcpy(sample->visible, shown, round_up(count, GROUP) / GROUP * sizeof *shown);
            shown = sample->visible;
            if (!cull_by_sides(sample, count, view->frustum, &extent, crossed)) continue;
        }
        records = write_flagged_sprites(sample, shown, count, records);
    }
    return records;
}
