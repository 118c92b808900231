#include "draw/subjects.h"

#include "draw/swarms.h"
#include "sim/swarm.h"

mote_facer mote_draft_facer(const mote_draft *draft, mote_quat rotation, mote_axis plane_up)
{
    float flip = draft->lens.y_down ? -1.0f : 1.0f;
    mote_facer facer = {
        .view = &draft->faced,
        .seen_by = &draft->lens.view,
        .look = draft->manner.look,
        .vertical = vec_scale(axis_vector(draft->up), draft->up == MOTE_Y_UP ? flip : 1),
        .right = quat_rotate(rotation, (mote_vec3){1, 0, 0}),
        .up = quat_rotate(rotation, vec_scale(axis_vector(plane_up), plane_up == MOTE_Y_UP ? flip : 1)),
        .style = draft->style,
        .cap_style = draft->cap_style};
    if (!vec_is_zero(facer.look->normal)) facer.normal = quat_rotate(rotation, vec_unit(facer.look->normal));
    mote_facer_prepare(&facer);
    return facer;
}

bool mote_draft_quads(mote_draft *draft, const mote_facer *facer, const mote_stance *stance)
{
    char *records = draft_reserve(draft, MOST_QUADS * QUAD_BYTES);
    if (records) draft->list->records.size += mote_face(facer, stance, records) * QUAD_BYTES;
    return records != NULL;
}

float mote_draft_point_side(const mote_draft *draft, const mote_look *look, mote_vec3 position, float size)
{
    float pixels = point_pixels(&draft->list->shown, look->point_scale, look->point_limits, position, size);
    return pixels * max_float(height_over(draft->lens.frustum.clip_w, position), 0);
}

mote_vec3 mote_draft_shift_point(const mote_draft *draft, mote_vec3 position, float size, mote_vec2 pivot)
{
    float side = mote_draft_point_side(draft, draft->manner.look, position, size);
    position = vec_along(position, draft->lens.view.pixel_right, (0.5f - pivot.x) * side);
    return vec_along(position, draft->lens.view.pixel_up, (0.5f - pivot.y) * side);
}

/* Where a look that does not sort is drawn. */
static float whole_depth(const mote_draft *draft, const mote_playing *playing, const mote_stream *stream)
{
    if (stream->emitter->def.look.sort) return 0;
    return draft_depth(draft, frame_from(&playing->transform, stream->position, draft->origin).position);
}

static bool draw_stream(mote_draft *draft, const mote_playing *playing, const mote_stream *stream)
{
    const mote_emitter_def *def = &stream->emitter->def;
    mote_sampler sampler;
    draft_open_sampler(draft, &sampler, playing, stream);
    if (stream->swarm.births) return mote_draw_swarm(draft, &sampler);
    float depth = whole_depth(draft, playing, stream);
    if (def->trail.time > 0) {
        if (!mote_draw_trails(draft, &sampler, depth)) return false;
        if (!def->trail.head) return true;
    }
    return def->look.facing == MOTE_FACING_RIBBON ? mote_draw_ribbon(draft, &sampler, depth)
                                                  : mote_draw_particles(draft, &sampler, depth);
}

static bool draw_unfolded(mote_draft *draft, const mote_playing *playing, const mote_stream *stream)
{
    mote_stream twin;
    bool drawn = mote_swarm_unfold(draft->sim, playing, stream, &twin) && draw_stream(draft, playing, &twin) &&
                 draft_settle(draft);
    mote_pool_release(&twin.pool, draft->sim->services.recycler);
    return drawn;
}

bool mote_draw_playing(mote_draft *draft, const mote_playing *playing)
{
    for (size_t i = 0; i < playing->effect->scenery_count; i++)
        if (!mote_draw_scenery(draft, playing, &playing->effect->scenery[i])) return false;
    for (size_t i = 0; i < playing->effect->stand_count; i++) {
        mote_site site = site_of(draft, playing, &playing->effect->stands[i]);
        if (!mote_draw_site(draft, &site)) return false;
    }
    for (const mote_stream *stream = playing->streams; stream < playing->streams + playing->stream_count;
         stream++) {
        if (stream_population(stream) == 0 || !draft_wants(draft, &stream->emitter->def.look)) continue;
        if (stream->pool.live && pool_is_plain(&stream->pool)) {
            if (!mote_draw_plain(draft, playing, stream, whole_depth(draft, playing, stream))) return false;
            continue;
        }
        /* A snapshot can bring a swarm into a world that has none. */
        bool unfolds = stream->swarm.births && (draft->records_only || !stream->swarm.allowed);
        if (!(unfolds ? draw_unfolded : draw_stream)(draft, playing, stream)) return false;
    }
    return true;
}
