/* The usual sprites, with all their passes but the last folded into one. That gives the same bits, saves the
 * set-up of each pass, which tells where instances are small, and lets memory and arithmetic overlap. */

typedef enum plain_kind {
    PLAIN_ALIKE, /* they start at one place with one size */
    PLAIN_VARIED,
    PLAIN_ON_CHORDS
} plain_kind;

typedef struct plain_source {
    reader places[3], lifetime, width;
    triple rates; /* velocities or chords */
    const mote_cell *anchor, *stepped;
    mote_vec3 offset, half_pull;
    float now, size_end;
    mote_segment size_line;
    color_line color;
} plain_source;

FORCE_INLINE wide_box sample_plainly(const plain_source *from, plain_kind kind, size_t first, size_t count,
                                     mote_sample *sample)
{
    const wide3 one_place = add3(read3(from->places, 0), splat3(from->offset));
    const wide one_width = read_at(&from->width, 0), now = splat(from->now), zero = splat(0);
    wide_box box = empty_box();
    EACH_WIDE(lane, count) {
        size_t at = first + lane;
        fetch_ahead(&sample->ahead, at);
        wide born = load(from->anchor + at), t = greater(sub(now, born), zero);
        wide3 place = kind == PLAIN_ALIKE ? one_place : add3(read3(from->places, at), splat3(from->offset)),
              rate = load_triple(from->rates, at);
        wide3 position =
            kind == PLAIN_ON_CHORDS
                ? along3(place, rate, lesser(sub(greater(now, born), load(from->stepped + at)), zero))
                : along3(place, along3(rate, splat3(from->half_pull), t), t);
        store3(sample->position, lane, position);
        box = box_around(box, position);
        wide life = divide(t, greater(read_at(&from->lifetime, at), splat(1e-9f)));
        store(sample->width + lane,
              mul(kind == PLAIN_ALIKE ? one_width : read_at(&from->width, at),
                  segment_at(from->size_line, clamp(life, from->size_line.t, from->size_end))));
        int_store(sample->packed_color + lane, color_on_line(&from->color, life));
    }
    return box;
}

static char *write_plain_sprites(mote_rows rows, const uint16_t *alive, const mote_plain_view *view,
                                 mote_sample *sample, char *records)
{
    const mote_columns *columns = rows.columns;
    const mote_motion *motion = view->motion;
    const mote_emitter *emitter = view->emitter;
    plain_source from;
    if (motion->wrap || motion->frame || !(motion->integrated || moves_freely(columns, motion)) ||
        !column_is_zero(columns, COLUMN_AGE) || !sizes_plainly(columns, emitter, view->size_scale) ||
        !find_color_line(columns, emitter->color_ramps, view->tint, &from.color))
        return NULL;
    for (int axis = 0; axis < 3; axis++) open_column(&from.places[axis], rows, COLUMN_X + axis);
    open_column(&from.lifetime, rows, COLUMN_LIFETIME);
    open_column(&from.width, rows, COLUMN_WIDTH);
    from.rates = triple_at(rows, motion->integrated ? COLUMN_CHORD_X : COLUMN_VX);
    from.anchor = columns->array[COLUMN_ANCHOR] + rows.first;
    from.stepped = motion->integrated ? columns->array[COLUMN_STEPPED] + rows.first : NULL;
    from.offset = motion->offset;
    from.half_pull = vec_scale(vec_at(columns, COLUMN_AX, 0), 0.5f);
    from.now = motion->now;
    from.size_line = only_segment(&emitter->size_ramp);
    from.size_end = emitter->size_ramp.end;
    const bool alike = arrays_among_three(columns, COLUMN_X) == 0 && !columns->array[COLUMN_WIDTH];

    for (size_t first = 0; first < rows.count; first += BLOCK) {
        size_t count = min_size(rows.count - first, BLOCK);
        const uint16_t *shown = alive + first / GROUP;
        wide_box box = from.stepped ? sample_plainly(&from, PLAIN_ON_CHORDS, first, count, sample)
                       : alike      ? sample_plainly(&from, PLAIN_ALIKE, first, count, sample)
                                    : sample_plainly(&from, PLAIN_VARIED, first, count, sample);
        uint32_t crossed = sides_passed(sample, count, view->frustum, box);
        if (crossed) {
            memcpy(sample->visible, shown, round_up(count, GROUP) / GROUP * sizeof *shown);
            shown = sample->visible;
            if (!cull_by_sides(sample, count, view->frustum, &view->extent, crossed)) continue;
        }
        records = write_flagged_sprites(sample, shown, count, records);
    }
    return records;
}
