/* A stream's ribbon, and its particles' trails. */
#include "draw/subjects.h"

#include "billboard/pose.h"
#include "billboard/strip.h"
#include "effect/look.h"

/* A bit for each side of the frustum that the joint's edge is wholly outside. */
static uint32_t sides_outside(const mote_frustum *frustum, const mote_joint *joint)
{
    uint32_t outside = 0;
    for (int i = 0; i < frustum->side_count; i++) {
        float height = height_over(frustum->sides[i], joint->position);
        if (height < 0 && height + fabsf(vec_dot(frustum->sides[i].normal, joint->edge)) / 2 < 0)
            outside |= 1u << i;
    }
    return outside;
}

static void write_piece(const mote_facer *facer, const mote_joint *top, const mote_joint *tail,
                        mote_record *piece)
{
    piece->position = top->position;
    piece->size = view_depth(facer->seen_by, vec_scale(vec_add(top->position, tail->position), 0.5f));
    memcpy(piece->color, top->color, sizeof top->color);
    piece->style = facer->style;
    piece->pose = facer->pose;
    piece->right = top->edge;
    piece->tail = tail->position;
    piece->uv[0] = 0;
    piece->uv[1] = to_uv(top->along);
    piece->uv[2] = UINT16_MAX;
    piece->uv[3] = to_uv(tail->along);
    piece->tail_right = tail->edge;
    memcpy(piece->tail_color, tail->color, sizeof tail->color);
}

/* From the last joint to the first, so that the newest piece is on top. */
static bool write_strip(mote_draft *draft, const mote_facer *facer, mote_vec3 normal, mote_joint *joints,
                        size_t count)
{
    count = mote_strip_join(facer, normal, joints, count);
    if (count < 2) return true;
    mote_record *pieces = (mote_record *)draft_reserve(draft, count * sizeof *pieces);
    if (!pieces) return false;
    size_t written = 0;
    uint32_t tail_outside = sides_outside(&draft->lens.frustum, &joints[count - 1]);
    for (size_t i = count - 1; i-- > 0;) {
        uint32_t outside = sides_outside(&draft->lens.frustum, &joints[i]);
        if (!(outside & tail_outside)) write_piece(facer, &joints[i], &joints[i + 1], &pieces[written++]);
        tail_outside = outside;
    }
    draft->list->records.size += written * sizeof *pieces;
    return true;
}

/* Samples and paints the living among `rows`. Returns how many, and their places in the sample. */
static size_t sample_living(const mote_draft *draft, const mote_sampler *sampler, mote_rows rows,
                            uint16_t places[BLOCK])
{
    if (!draft_sample(draft, sampler, rows, false)) return 0;
    draft->kernels->paint(rows, sampler->stream->emitter->color_ramps, sampler->tint, draft->sample);
    return list_visible(draft->sample, rows.count, places);
}

/* ---- Ribbons ---- */

/* One for each living particle, the newest first. The image follows their ages where those differ, since
 * counting would make it jump at each birth and death. */
static void find_joints(const mote_draft *draft, const mote_sampler *sampler, mote_joint *joints)
{
    const mote_stream *stream = sampler->stream;
    const mote_emitter_def *def = &stream->emitter->def;
    const mote_sample *sample = draft->sample;
    bool by_age = def->lifetime.max < MOTE_FOREVER && (def->rate > 0 || def->rate_over_distance > 0);
    size_t left = stream->pool.live;
    for (size_t first = 0; first < stream->pool.held; first += BLOCK) {
        mote_rows rows = pool_rows(&stream->pool, first);
        uint16_t places[BLOCK];
        for (size_t k = 0, count = sample_living(draft, sampler, rows, places); k < count; k++) {
            size_t i = places[k];
            mote_joint *joint = &joints[--left];
            float age = sample_age(rows, sample, i);
            float along =
                by_age ? age / (float)def->lifetime.max : (float)left / (float)(stream->pool.live - 1);
            *joint = (mote_joint){.position = sample_vector(sample->position, i),
                                  .width = sample->width[i],
                                  .along = clamp_float(along, 0, 1)};
            memcpy(joint->color, &sample->packed_color[i], sizeof joint->color);
        }
    }
}

bool mote_draw_ribbon(mote_draft *draft, const mote_sampler *sampler, float depth)
{
    const mote_playing *playing = sampler->playing;
    const mote_look *look = &sampler->stream->emitter->def.look;
    size_t count = sampler->stream->pool.live, offset = draft->list->records.size;
    if (count < 2) return true;
    mote_joint *joints =
        mote_buffer_reserve(&draft->scratch->ribbon, count * sizeof *joints, draft->allocator, draft->error);
    if (!joints ||
        !draft_use(draft, (mote_manner){look, look->texture, MOTE_GEOMETRY_STRIP, look_picks_images(look)}))
        return false;
    find_joints(draft, sampler, joints);
    mote_facer facer = mote_draft_facer(draft, playing->transform.rotation, playing->effect->up);
    facer.pose = look_pose(look, to_seconds(playing->now), sampler->stream->key, 0);

    float gap = look->gap > 0 ? look->gap * playing->transform.scale : INFINITY;
    for (size_t end = count, first; end > 0; end = first) {
        first = end - 1;
        while (first > 0 && vec_length(vec_sub(joints[first].position, joints[first - 1].position)) <= gap)
            first--;
        if (!write_strip(draft, &facer, facer.normal, joints + first, end - first)) return false;
    }
    return mote_draft_add_run(draft, offset, depth);
}

/* ---- Trails ---- */

static float mix_floats(float from, float to, float share)
{
    return from + (to - from) * share;
}

static float value_at(mote_curve curve, float t)
{
    if (curve.count == 0) return 1;
    const mote_key *key = curve.keys, *last = key + curve.count - 1;
    while (key < last && key[1].t <= t) key++;
    if (key == last || t <= key->t) return key->value;
    return mix_floats(key->value, key[1].value, (t - key->t) / (key[1].t - key->t));
}

/* The curve has keys. */
static mote_color color_at(mote_color_curve curve, float t)
{
    const mote_color_key *key = curve.keys, *last = key + curve.count - 1;
    while (key < last && key[1].t <= t) key++;
    if (key == last || t <= key->t) return key->value;
    mote_color from = key->value, to = key[1].value;
    float share = (t - key->t) / (key[1].t - key->t);
    return (mote_color){mix_floats(from.r, to.r, share), mix_floats(from.g, to.g, share),
                        mix_floats(from.b, to.b, share), mix_floats(from.a, to.a, share)};
}

static bool write_trail(mote_draft *draft, const mote_facer *facer, const mote_sampler *sampler, mote_rows rows,
                        size_t i)
{
    const mote_trail *trail = &sampler->stream->emitter->def.trail;
    const mote_sample *sample = draft->sample;
    mote_trail_point points[MOTE_MAX_TRAIL_SEGMENTS + 2];
    mote_joint joints[COUNT_OF(points)];
    size_t count = mote_sampler_trail(sampler, rows, sample, i, points);
    /* A young trail is short, and still tapers and fades to its end. */
    float stretch = 1 / max_float(points[count - 1].share, 1e-6f);
    uint8_t own[4];
    memcpy(own, &sample->packed_color[i], sizeof own);
    for (size_t k = 0; k < count; k++) {
        mote_vec3 position = points[k].position;
        float along = clamp_float(points[k].share * stretch, 0, 1), width = sample->width[i];
        if (facer->look->facing == MOTE_FACING_POINT)
            width = mote_draft_point_side(draft, facer->look, position, width) *
                    vec_length(draft->lens.view.pixel_right);
        joints[k] = (mote_joint){.position = position,
                                 .width = width * trail->width * value_at(trail->width_along, along),
                                 .along = along};
        mote_color color = color_at(trail->color_along, along);
        const float factors[4] = {color.r, color.g, color.b, color.a};
        for (int c = 0; c < 4; c++) joints[k].color[c] = (uint8_t)((float)own[c] * factors[c] + 0.5f);
    }
    return write_strip(draft, facer, (mote_vec3){0, 0, 0}, joints, count);
}

bool mote_draw_trails(mote_draft *draft, const mote_sampler *sampler, float depth)
{
    const mote_stream *stream = sampler->stream;
    const mote_emitter_def *def = &stream->emitter->def;
    if (!draft_use(draft, (mote_manner){&def->look, def->trail.texture, MOTE_GEOMETRY_STRIP, false}))
        return false;
    mote_facer facer =
        mote_draft_facer(draft, sampler->playing->transform.rotation, sampler->playing->effect->up);
    size_t offset = draft->list->records.size;
    for (size_t first = 0; first < stream->pool.held; first += BLOCK) {
        mote_rows rows = pool_rows(&stream->pool, first);
        uint16_t places[BLOCK];
        for (size_t k = 0, count = sample_living(draft, sampler, rows, places); k < count; k++)
            if (!write_trail(draft, &facer, sampler, rows, places[k])) return false;
    }
    return mote_draft_add_run(draft, offset, depth);
}
