/* A sprite, a point or some quads for each of a stream's particles. */
#include "draw/subjects.h"

#include "billboard/pose.h"
#include "effect/look.h"

#define HALF_DIAGONAL 0.7072f

static bool is_centred(mote_vec2 pivot)
{
    return pivot.x == 0.5f && pivot.y == 0.5f;
}

static mote_pose pose_at(const mote_stream *stream, mote_rows rows, const mote_sample *sample, size_t i)
{
    const mote_look *look = &stream->emitter->def.look;
    uint32_t seed = look_needs_seed(look) ? mote_stream_seed(stream, rows.first + i) : 0;
    return look_pose(look, sample_age(rows, sample, i), sample->life[i], seed, 0);
}

static bool write_quads(mote_draft *draft, const mote_facer *facer, const mote_sampler *sampler, mote_rows rows)
{
    const mote_sample *sample = draft->sample;
    mote_facing facing = facer->look->facing;
    bool on_collision = facing == MOTE_FACING_SURFACE && vec_is_zero(facer->normal);
    uint16_t places[BLOCK];
    for (size_t k = 0, count = list_visible(sample, rows.count, places); k < count; k++) {
        size_t i = places[k];
        mote_stance stance = {.position = sample_vector(sample->position, i),
                              .width = sample->width[i],
                              .height = sample->height[i],
                              .rotation = sample_rotation(rows, sample, i),
                              .pivot = sampler->stream->emitter->def.pivot};
        if (facing == MOTE_FACING_VELOCITY)
            stance.direction = sample_heading(&sampler->motion, rows, sample, i);
        if (on_collision)
            stance.direction = sampler_turn(sampler, vec_at(rows.columns, COLUMN_NORMAL_X, rows.first + i));
        if (draft->manner.posed) stance.pose = pose_at(sampler->stream, rows, sample, i);
        memcpy(stance.color, &sample->packed_color[i], sizeof stance.color);
        if (!mote_draft_quads(draft, facer, &stance)) return false;
    }
    return true;
}

static bool write_posed_sprites(mote_draft *draft, const mote_stream *stream, mote_rows rows)
{
    const mote_sample *sample = draft->sample;
    const size_t stride = layout_stride(MOTE_LAYOUT_POSED);
    uint16_t places[BLOCK];
    size_t count = list_visible(sample, rows.count, places);
    char *records =
        mote_buffer_push(&draft->list->records, count * stride, &draft->list->allocator, draft->error);
    if (!records) return false;
    bool picks = look_picks_images(draft->manner.look);
    for (size_t k = 0; k < count; k++) {
        size_t i = places[k];
        mote_record sprite = {
            .position = sample_vector(sample->position, i), .size = sample->width[i], .style = draft->style};
        memcpy(sprite.color, &sample->packed_color[i], sizeof sprite.color);
        if (picks) sprite.pose = pose_at(stream, rows, sample, i);
        sprite.pose.turn = to_turn(sample_rotation(rows, sample, i));
        memcpy(records + k * stride, &sprite, stride);
    }
    return true;
}

static bool write_sprites(mote_draft *draft, size_t count)
{
    char *records = draft_reserve(draft, count * SPRITE_BYTES + SPRITE_SLACK);
    if (records)
        draft->list->records.size += (size_t)(draft->kernels->sprites(draft->sample, count, records) - records);
    return records != NULL;
}

static void shift_points(const mote_draft *draft, size_t count, mote_vec2 pivot)
{
    mote_sample *sample = draft->sample;
    for (size_t i = 0; i < count; i++) {
        mote_vec3 position = {sample->position[0][i], sample->position[1][i], sample->position[2][i]};
        position = mote_draft_shift_point(draft, position, sample->width[i], pivot);
        for (int axis = 0; axis < 3; axis++) sample->position[axis][i] = vec_axis(position, axis);
    }
}

static void stretch_heights(mote_sample *sample, size_t count, float seconds)
{
    for (size_t i = 0; i < count; i++) {
        mote_vec3 velocity = {sample->velocity[0][i], sample->velocity[1][i], sample->velocity[2][i]};
        sample->height[i] += seconds * vec_length(velocity);
    }
}

static mote_manner choose_manner(const mote_stream *stream)
{
    const mote_emitter_def *def = &stream->emitter->def;
    const mote_columns *columns = &stream->pool.columns;
    mote_manner manner = {&def->look, def->look.texture, MOTE_GEOMETRY_QUAD, look_picks_images(&def->look)};
    if (def->look.facing == MOTE_FACING_POINT)
        manner.geometry = MOTE_GEOMETRY_POINT;
    else if (def->look.facing == MOTE_FACING_CAMERA && !stream_is_oblong(stream) && is_centred(def->pivot))
        manner.geometry = MOTE_GEOMETRY_SPRITE;
    else
        return manner;
    if (!column_is_zero(columns, COLUMN_ROTATION) || !column_is_zero(columns, COLUMN_SPIN)) manner.posed = true;
    return manner;
}

bool mote_draw_particles(mote_draft *draft, mote_sampler *sampler, float depth)
{
    const mote_stream *stream = sampler->stream;
    const mote_emitter_def *def = &stream->emitter->def;
    mote_sample *sample = draft->sample;
    mote_manner manner = choose_manner(stream);
    if (!mote_draft_use(draft, manner)) return false;

    bool quads = manner.geometry == MOTE_GEOMETRY_QUAD, points = manner.geometry == MOTE_GEOMETRY_POINT;
    mote_facer facer;
    mote_extent extent = {HALF_DIAGONAL, 0, NULL};
    if (points) extent = (mote_extent){1, 0, &def->look};
    if (quads) {
        mote_vec2 reach = mote_facing_reach(&def->look, def->pivot);
        extent = (mote_extent){reach.x, reach.y, NULL};
        facer = mote_draft_facer(draft, sampler->playing->transform.rotation, sampler->playing->effect->up);
    }
    sampler->motion.with_velocity = def->look.facing == MOTE_FACING_VELOCITY;

    size_t offset = draft->list->records.size;
    for (size_t first = 0; first < stream->pool.held; first += BLOCK) {
        mote_rows rows = pool_rows(&stream->pool, first);
        if (!mote_draft_sample(draft, sampler, rows, quads)) continue;
        if (def->look.stretch > 0) stretch_heights(sample, rows.count, def->look.stretch);
        if (points && !is_centred(def->pivot)) shift_points(draft, rows.count, def->pivot);
        if (!draft->kernels->cull(sample, rows.count, &draft->lens.frustum, &extent)) continue;
        draft->kernels->paint(rows, stream->emitter->color_ramps, sampler->tint, sample);
        if (!(quads          ? write_quads(draft, &facer, sampler, rows)
              : manner.posed ? write_posed_sprites(draft, stream, rows)
                             : write_sprites(draft, rows.count)))
            return false;
    }
    return mote_draft_add_run(draft, offset, depth);
}
