/* The short way for a stream of the commonest sprites. */
#include "draw/subjects.h"

#include "draw/errands.h"

enum { ROWS_AT_ONCE = 8 * BLOCK };

/* Returns the row that it has reached, which is `end` unless the room might not hold the rest. */
FORCE_INLINE size_t write_plain(mote_draft *draft, const mote_playing *playing, const mote_pool *pool,
                                size_t first, size_t end)
{
    mote_buffer *records = &draft->list->records;
    const float now = pool_seconds(pool, playing->now);
    const mote_plain_view view = {pool->alive,
                                  pool->held,
                                  draft->sample,
                                  now,
                                  vec_between(draft->origin, pool->origin),
                                  pool->latest_step <= now,
                                  &draft->lens.frustum,
                                  draft->next_plain ? draft->next_plain : &pool->plain};
    while (first < end) {
        const size_t count = min_size(end - first, ROWS_AT_ONCE);
        if (count * SPRITE_BYTES + SPRITE_SLACK > records->capacity - records->size) break;
        char *start = records->data, *after = draft->kernels->plain_sprites(
                                         &pool->plain, &view, first, first + count, start + records->size);
        records->size = (size_t)(after - start);
        first += count;
    }
    return first;
}

static bool write_the_long_way(mote_draft *draft, const mote_playing *playing, const mote_stream *stream,
                               size_t first, size_t end)
{
    mote_sampler sampler;
    draft_open_sampler(draft, &sampler, playing, stream);
    return mote_write_particles(draft, &sampler, first, end);
}

bool mote_write_rows(mote_draft *draft, const mote_playing *playing, const mote_stream *stream, size_t first,
                     size_t end)
{
    if (pool_is_plain(&stream->pool)) first = write_plain(draft, playing, &stream->pool, first, end);
    return first == end || write_the_long_way(draft, playing, stream, first, end);
}

bool mote_draw_plain(mote_draft *draft, const mote_playing *playing, const mote_stream *stream, float depth)
{
    const mote_look *look = &stream->emitter->def.look;
    if (!draft_adopt(draft, (mote_manner){look, look->texture, MOTE_GEOMETRY_SPRITE, false})) return false;
    if (draft->crew) return mote_draft_add_errands(draft, playing, stream, depth);
    size_t offset = draft->list->records.size, held = stream->pool.held,
           reached = write_plain(draft, playing, &stream->pool, 0, held);
    return (reached == held || write_the_long_way(draft, playing, stream, reached, held)) &&
           mote_draft_add_run(draft, offset, depth);
}
