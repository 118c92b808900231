/* Writing the visible records of each thing in a world. */
#ifndef MOTE_DRAW_SUBJECTS_H
#define MOTE_DRAW_SUBJECTS_H

#include "billboard/set.h"
#include "draw/picking.h"
#include "effect/look.h"
#include "sim/sampling.h"

bool mote_draw_playing(mote_draft *draft, const mote_playing *playing);
bool mote_draw_set(mote_draft *draft, const mote_set *set);

bool mote_pick_playing(mote_picker *picker, const mote_playing *playing);
bool mote_pick_set(mote_picker *picker, const mote_set *set);

/* ---- The parts of those, and what they share ---- */

static inline bool draft_wants(const mote_draft *draft, const mote_look *look)
{
    return !draft->list->shown.depth_only || look_is_opaque(look);
}

/* Something at `offset` in an instance, with no stand. */
static inline mote_site site_in(const mote_draft *draft, const mote_playing *playing, mote_vec3 offset)
{
    const float *scales = playing->scales;
    return (mote_site){.frame = frame_from(&playing->transform, offset, draft->origin),
                       .size_scale = scales[MOTE_PROPERTY_SIZE],
                       .tint = {scales[MOTE_PROPERTY_RED], scales[MOTE_PROPERTY_GREEN],
                                scales[MOTE_PROPERTY_BLUE], scales[MOTE_PROPERTY_ALPHA]},
                       .time = to_seconds(playing->now)};
}

static inline mote_site site_of(const mote_draft *draft, const mote_playing *playing,
                                const mote_placed_stand *placed)
{
    mote_site site = site_in(draft, playing, placed->offset);
    site.stand = placed->stand;
    site.instance = playing->handle;
    site.number = placed->number;
    return site;
}

/* Something in the world's own axes and time. */
static inline mote_site site_at(const mote_draft *draft, mote_dvec3 origin, const mote_stand *stand)
{
    return (mote_site){.stand = stand,
                       .frame = {vec_between(draft->origin, origin), {0, 0, 0, 1}, 1},
                       .size_scale = 1,
                       .tint = {1, 1, 1, 1},
                       .time = draft->time};
}

bool mote_draw_scenery(mote_draft *draft, const mote_playing *playing, const mote_scenery *scenery);

/* Each of these makes one run of a stream. `depth` is for a look that does not sort. */
bool mote_draw_particles(mote_draft *draft, mote_sampler *sampler, float depth);
bool mote_draw_plain(mote_draft *draft, const mote_playing *playing, const mote_stream *stream, float depth);
bool mote_draw_ribbon(mote_draft *draft, const mote_sampler *sampler, float depth);
bool mote_draw_trails(mote_draft *draft, const mote_sampler *sampler, float depth);

/* The records of some of a stream's rows, in the manner last used. `first` is a multiple of BLOCK. */
bool mote_write_particles(mote_draft *draft, mote_sampler *sampler, size_t first, size_t end);

/* The same, by the short way if they are plain. */
bool mote_write_rows(mote_draft *draft, const mote_playing *playing, const mote_stream *stream, size_t first,
                     size_t end);

static inline void draft_open_sampler(const mote_draft *draft, mote_sampler *sampler,
                                      const mote_playing *playing, const mote_stream *stream)
{
    mote_dvec3 eye = dvec_add(draft->origin, draft->faced.eye);
    mote_sampler_open(sampler, playing, stream, draft->origin, &eye);
}

/* The columns that drawing reads, where they are stored. */
static inline uint64_t drawn_columns(const mote_stream *stream)
{
    const uint64_t three = 7, floats = (UINT64_C(1) << COLUMN_ID) - 1;
    return stream->pool.stored & floats & ~(stream->emitter->integrated ? three << COLUMN_VX : 0);
}

/* Has the memory of `next`, and of an instance after it, fetched. */
FORCE_INLINE void prefetch_for_drawing(mote_draft *draft, const mote_playing *playing, const mote_playing *next)
{
    const uintptr_t later = playing->foreseen ? playing->foreseen : (uintptr_t)next;
    prefetch_span(later, 0, offsetof(mote_playing, owed));
    prefetch_span(later, sizeof(mote_playing), IN_FIRST_STREAM(schedule));
    prefetch_span(later, IN_FIRST_STREAM(pool), IN_FIRST_STREAM(pool.soonest));
    mote_ahead *ahead = &draft->sample->ahead;
    ahead->count = 0;
    draft->next_plain = NULL;
    if (next->stream_count == 0 || next->streams[0].pool.held == 0) return;
    const mote_pool *pool = &next->streams[0].pool;
    PREFETCH(pool->alive);
    if (pool_is_plain(pool)) {
        draft->next_plain = &pool->plain;
        return;
    }
    list_ahead(ahead, pool, 0, drawn_columns(next->streams));
    prefetch_span(later, 0, sizeof(mote_playing) + sizeof(mote_stream));
}

/* For the manner last used. `plane_up` is the up of the owner's own space, which `rotation` turns into the
 * world. */
mote_facer mote_draft_facer(const mote_draft *draft, mote_quat rotation, mote_axis plane_up);

bool mote_draft_quads(mote_draft *draft, const mote_facer *facer, const mote_stance *stance);

/* A point's side where it stands, in pixels times clip w. */
float mote_draft_point_side(const mote_draft *draft, const mote_look *look, mote_vec3 position, float size);

/* Moves a point's centre so that its pivot is where the centre was. The size formula then sees the new centre.
 */
mote_vec3 mote_draft_shift_point(const mote_draft *draft, mote_vec3 position, float size, mote_vec2 pivot);

/* Flags the living among `rows` as visible, and moves and sizes them. False if there are none. */
FORCE_INLINE bool draft_sample(const mote_draft *draft, const mote_sampler *sampler, mote_rows rows,
                               bool with_height)
{
    const mote_stream *stream = sampler->stream;
    uint32_t any = 0;
    for (size_t group = 0; group * GROUP < rows.count; group++)
        any |= draft->sample->visible[group] = stream->pool.alive[rows.first / GROUP + group];
    if (!any) return false;
    draft->kernels->move(rows, &sampler->motion, draft->sample);
    draft->kernels->size(rows, stream->emitter, sampler->size_scale, with_height, draft->sample);
    return true;
}

/* The places in the sample of those that are flagged as visible. Returns how many. */
static inline size_t list_visible(const mote_sample *sample, size_t count, uint16_t places[BLOCK])
{
    size_t found = 0;
    for (size_t group = 0; group * GROUP < count; group++)
        for (uint32_t flags = sample->visible[group]; flags; flags &= flags - 1)
            places[found++] = (uint16_t)(group * GROUP + lowest_bit(flags));
    return found;
}

static inline float sample_age(mote_rows rows, const mote_sample *sample, size_t i)
{
    return cell_at(rows.columns, COLUMN_AGE, rows.first + i).number + sample->elapsed[i];
}

#endif
