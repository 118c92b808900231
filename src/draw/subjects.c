#include "draw/subjects.h"

#include "billboard/facing.h"
#include "sim/sampling.h"

#define HALF_DIAGONAL 0.7072f

/* `plane_up` is the up of the owner's own space, which `rotation` turns into the world. */
static mote_facer make_facer(const mote_draft *draft, mote_quat rotation, mote_axis plane_up)
{
    float flip = draft->lens.y_down ? -1.0f : 1.0f;
    mote_facer facer = {
        .view = &draft->lens.view,
        .look = draft->styled_look,
        .vertical = vec_scale(axis_vector(draft->up), draft->up == MOTE_Y_UP ? flip : 1),
        .right = quat_rotate(rotation, (mote_vec3){1, 0, 0}),
        .up = quat_rotate(rotation, vec_scale(axis_vector(plane_up), plane_up == MOTE_Y_UP ? flip : 1)),
        .style = draft->style,
        .cap_style = draft->cap_style};
    mote_facer_prepare(&facer);
    return facer;
}

static bool is_centred(mote_vec2 pivot)
{
    return pivot.x == 0.5f && pivot.y == 0.5f;
}

/* A point's side where it stands, in pixels times clip w. */
static float point_side(const mote_draft *draft, mote_vec3 position, float size)
{
    float pixels =
        mote_point_pixels(&draft->list->shown, list_style_at(draft->list, draft->style), position, size);
    return pixels * max_float(height_over(draft->lens.frustum.clip_w, position), 0);
}

/* Moves a point's centre so that its pivot is where the centre was. The size formula then sees the new centre.
 */
static mote_vec3 shift_point(const mote_draft *draft, mote_vec3 position, float size, mote_vec2 pivot)
{
    float side = point_side(draft, position, size);
    position = vec_along(position, draft->lens.view.pixel_right, (0.5f - pivot.x) * side);
    return vec_along(position, draft->lens.view.pixel_up, (0.5f - pivot.y) * side);
}

static bool write_quads(mote_draft *draft, const mote_facer *facer, const mote_stance *stance)
{
    mote_record *quads = (mote_record *)draft_reserve(draft, MOST_QUADS * sizeof *quads);
    if (quads) draft->list->records.size += mote_face(facer, stance, quads) * sizeof *quads;
    return quads != NULL;
}

/* ---- Particles ---- */

static bool write_particle_quads(mote_draft *draft, const mote_facer *facer, const mote_motion *motion,
                                 mote_rows rows, mote_vec2 pivot)
{
    const mote_sample *sample = draft->sample;
    for (size_t group = 0; group * GROUP < rows.count; group++)
        for (uint32_t flags = sample->visible[group]; flags; flags &= flags - 1) {
            size_t i = group * GROUP + lowest_bit(flags);
            mote_stance stance = {.position = sample_vector(sample->position, i),
                                  .width = sample->width[i],
                                  .height = sample->height[i],
                                  .pivot = pivot};
            if (facer->look->facing == MOTE_FACING_VELOCITY)
                stance.direction = sample_heading(motion, rows, sample, i);
            memcpy(stance.color, &sample->packed_color[i], sizeof stance.color);
            if (!write_quads(draft, facer, &stance)) return false;
        }
    return true;
}

static bool write_particle_sprites(mote_draft *draft, size_t count)
{
    char *records = draft_reserve(draft, count * SPRITE_BYTES + SPRITE_SLACK);
    if (records)
        draft->list->records.size += (size_t)(draft->kernels->sprites(draft->sample, count, records) - records);
    return records != NULL;
}

static void shift_particle_points(const mote_draft *draft, size_t count, mote_vec2 pivot)
{
    mote_sample *sample = draft->sample;
    for (size_t i = 0; i < count; i++) {
        mote_vec3 position = {sample->position[0][i], sample->position[1][i], sample->position[2][i]};
        position = shift_point(draft, position, sample->width[i], pivot);
        for (int axis = 0; axis < 3; axis++) sample->position[axis][i] = vec_axis(position, axis);
    }
}

static bool copy_living(const mote_pool *pool, mote_rows rows, uint16_t *visible)
{
    uint32_t any = 0;
    for (size_t group = 0; group * GROUP < rows.count; group++)
        any |= visible[group] = pool->alive[rows.first / GROUP + group];
    return any != 0;
}

static mote_geometry particle_geometry(const mote_stream *stream)
{
    const mote_emitter_def *def = &stream->emitter->def;
    if (def->look.facing == MOTE_FACING_POINT) return MOTE_GEOMETRY_POINT;
    bool sprite = def->look.facing == MOTE_FACING_CAMERA && !stream_is_oblong(stream) && is_centred(def->pivot);
    return sprite ? MOTE_GEOMETRY_SPRITE : MOTE_GEOMETRY_QUAD;
}

static bool draw_stream(mote_draft *draft, const mote_playing *playing, const mote_stream *stream)
{
    const mote_kernels *kernels = draft->kernels;
    const mote_emitter_def *def = &stream->emitter->def;
    const mote_pool *pool = &stream->pool;
    mote_sample *sample = draft->sample;
    mote_geometry geometry = particle_geometry(stream);
    if (!mote_draft_use(draft, &def->look, geometry)) return false;

    mote_facer facer;
    mote_extent extent = {HALF_DIAGONAL, 0, NULL};
    if (geometry == MOTE_GEOMETRY_POINT) extent = (mote_extent){1, 0, &def->look};
    if (geometry == MOTE_GEOMETRY_QUAD) {
        mote_vec2 reach = mote_facing_reach(&def->look, def->pivot);
        extent = (mote_extent){reach.x, reach.y, NULL};
        facer = make_facer(draft, playing->transform.rotation, playing->effect->up);
    }
    mote_sampler sampler;
    mote_dvec3 eye = dvec_add(draft->origin, draft->lens.view.eye);
    mote_sampler_open(&sampler, playing, stream, draft->origin, &eye);
    sampler.motion.with_velocity = def->look.facing == MOTE_FACING_VELOCITY;

    size_t offset = draft->list->records.size;
    for (size_t first = 0; first < pool->held; first += BLOCK) {
        mote_rows rows = pool_rows(pool, first);
        if (!copy_living(pool, rows, sample->visible)) continue;
        kernels->move(rows, &sampler.motion, sample);
        kernels->size(rows, stream->emitter, sampler.size_scale, geometry == MOTE_GEOMETRY_QUAD, sample);
        if (geometry == MOTE_GEOMETRY_POINT && !is_centred(def->pivot))
            shift_particle_points(draft, rows.count, def->pivot);
        if (!kernels->cull(sample, rows.count, &draft->lens.frustum, &extent)) continue;
        kernels->paint(rows, stream->emitter->color_ramps, sampler.tint, sample);
        if (!(geometry == MOTE_GEOMETRY_QUAD
                  ? write_particle_quads(draft, &facer, &sampler.motion, rows, def->pivot)
                  : write_particle_sprites(draft, rows.count)))
            return false;
    }
    float depth =
        def->look.sort
            ? 0
            : draft_depth(draft, frame_from(&playing->transform, stream->position, draft->origin).position);
    return mote_draft_add_run(draft, offset, depth);
}

/* ---- Billboards ---- */

/* Billboards with one look and one owner, while they are being written. */
typedef struct troupe {
    mote_facer facer;
    mote_frame frame;
    size_t offset, count;
    double depth_sum; /* of the visible and the rest, so that turning the camera does not make the mean jump */
} troupe;

static bool begin_troupe(mote_draft *draft, troupe *all, const mote_look *look, mote_frame frame, mote_axis up)
{
    if (!mote_draft_use(draft, look,
                        look->facing == MOTE_FACING_POINT ? MOTE_GEOMETRY_POINT : MOTE_GEOMETRY_QUAD))
        return false;
    *all = (troupe){
        .facer = make_facer(draft, frame.rotation, up), .frame = frame, .offset = draft->list->records.size};
    return true;
}

static bool write_point(mote_draft *draft, const mote_stance *stance)
{
    mote_record point = {.position = shift_point(draft, stance->position, stance->width, stance->pivot),
                         .size = stance->width};
    float radius = point_side(draft, point.position, point.size) * draft->lens.frustum.pixel_radius;
    if (!frustum_touches(&draft->lens.frustum, point.position, radius)) return true;
    memcpy(point.color, stance->color, sizeof point.color);
    void *record = mote_buffer_push(&draft->list->records, SPRITE_BYTES, &draft->list->allocator, draft->error);
    if (record) memcpy(record, &point, SPRITE_BYTES);
    return record != NULL;
}

static bool write_billboard(mote_draft *draft, troupe *all, const mote_placement *placement)
{
    const mote_look *look = all->facer.look;
    mote_stance stance = {.position = frame_point(&all->frame, placement->position),
                          .width = placement->width * all->frame.scale,
                          .height = placement->height * all->frame.scale,
                          .yaw = placement->yaw,
                          .pivot = placement->pivot};
    all->count++;
    all->depth_sum += draft_depth(draft, stance.position);
    mote_vec2 reach = mote_facing_reach(look, stance.pivot);
    bool is_point = look->facing == MOTE_FACING_POINT;
    if (!is_point && !frustum_touches(&draft->lens.frustum, stance.position,
                                      stance.width * reach.x + stance.height * reach.y))
        return true;

    const float channels[4] = {placement->color.r, placement->color.g, placement->color.b, placement->color.a};
    for (int i = 0; i < 4; i++) stance.color[i] = (uint8_t)(clamp_float(channels[i], 0, 1) * 255 + 0.5f);
    stance.direction = quat_rotate(all->frame.rotation, placement->direction);
    return is_point ? write_point(draft, &stance) : write_quads(draft, &all->facer, &stance);
}

static bool end_troupe(mote_draft *draft, const troupe *all)
{
    return mote_draft_add_run(draft, all->offset, (float)(all->depth_sum / (double)all->count));
}

static bool draw_scenery(mote_draft *draft, const mote_playing *playing, const mote_scenery *scenery)
{
    troupe all;
    mote_frame frame = frame_from(&playing->transform, scenery->offset, draft->origin);
    if (!begin_troupe(draft, &all, scenery->look, frame, playing->effect->up)) return false;
    for (size_t i = 0; i < scenery->count; i++)
        if (!write_billboard(draft, &all, &scenery->placements[i])) return false;
    return end_troupe(draft, &all);
}

bool mote_draw_playing(mote_draft *draft, const mote_playing *playing)
{
    for (size_t i = 0; i < playing->effect->scenery_count; i++)
        if (!draw_scenery(draft, playing, &playing->effect->scenery[i])) return false;
    for (size_t i = 0; i < playing->stream_count; i++)
        if (playing->streams[i].pool.live && !draw_stream(draft, playing, &playing->streams[i])) return false;
    return true;
}

bool mote_draw_set(mote_draft *draft, const mote_set *set)
{
    if (set->count == 0) return true;
    troupe all;
    mote_frame frame = {vec_between(draft->origin, set->origin), {0, 0, 0, 1}, 1};
    if (!begin_troupe(draft, &all, &set->look, frame, draft->up)) return false;
    const mote_member *members = set->members.data;
    for (size_t i = 0; i < set_length(set); i++)
        if (members[i].slot != REMOVED && !write_billboard(draft, &all, &members[i].placement)) return false;
    return end_troupe(draft, &all);
}
