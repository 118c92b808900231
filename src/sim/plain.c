#include "sim/plain.h"

#include "effect/look.h"
#include "kernel/looks.h"
#include "sim/sampling.h"

static bool is_plain(const mote_stream *stream)
{
    const mote_emitter *emitter = stream->emitter;
    const mote_emitter_def *def = &emitter->def;
    const mote_columns *columns = &stream->pool.columns;
    return stream->pool.capacity && stream_is_sprites(stream) && !look_picks_images(&def->look) &&
           !rows_are_turned(columns) && !(def->trail.time > 0) && def->bounds.outside != MOTE_OUTSIDE_WRAP &&
           !stream_is_local(stream) && (emitter->integrated || falls_freely(columns, def->drag)) &&
           column_is_zero(columns, COLUMN_AGE) &&
           sizes_plainly(columns, emitter, stream->scales[MOTE_PROPERTY_SIZE]);
}

static bool find_lines(const mote_stream *stream, mote_plain *plain)
{
    const mote_ramp *ramp = &stream->emitter->size_ramp;
    const mote_segment size = only_segment(ramp);
    mote_color_line color;
    if (!find_color_line(&stream->pool.columns, stream->emitter->color_ramps,
                         &stream->scales[MOTE_PROPERTY_RED], &color))
        return false;
    memcpy(plain->starts, color.first, sizeof color.first);
    memcpy(plain->slopes, color.slope, sizeof color.slope);
    plain->starts[PLAIN_SIZE_LINE] = size.value;
    plain->slopes[PLAIN_SIZE_LINE] = size.slope;
    return color.start == 0 && color.end == 1 && (size.slope == 0 || (size.t == 0 && ramp->end == 1));
}

void mote_plan_plain(mote_stream *stream)
{
    const mote_emitter *emitter = stream->emitter;
    const mote_columns *columns = &stream->pool.columns;
    mote_plain *plain = &stream->pool.plain;
    plain->kind = PLAIN_NOT;
    if (!is_plain(stream) || !find_lines(stream, plain)) return;
    const int rate = emitter->integrated ? COLUMN_CHORD_X : COLUMN_VX;
    const int sources[PLAIN_COLUMNS] = {COLUMN_X,      COLUMN_Y, COLUMN_Z, COLUMN_WIDTH, COLUMN_LIFETIME,
                                        COLUMN_ANCHOR, rate,     rate + 1, rate + 2,     COLUMN_STEPPED};
    plain->varying = 0;
    for (int i = 0; i < PLAIN_COLUMNS; i++) {
        const mote_cell *array = columns->array[sources[i]];
        plain->cells[i] = array ? array : columns->array[COLUMN_ANCHOR];
        plain->varying |= (uint32_t)(array != NULL) << i;
        if (i < PLAIN_ANCHOR) plain->uniform[i] = columns->uniform[sources[i]].number;
    }
    plain->half_pull = vec_scale(vec_at(columns, COLUMN_AX, 0), 0.5f);
    plain->kind = emitter->integrated                             ? PLAIN_ON_CHORDS
                  : plain->varying & ((1u << PLAIN_LIFETIME) - 1) ? PLAIN_VARIED
                                                                  : PLAIN_ALIKE;
}
