/* A stream's ribbon, and its particles' trails. */
#include "draw/subjects.h"

#include "draw/joints.h"
#include "effect/look.h"
#include "effect/curve.h"

/* Samples and paints the living among `rows`. Returns how many, and their places in the sample. */
static size_t sample_living(const mote_draft *draft, const mote_sampler *sampler, mote_rows rows,
                            uint16_t places[BLOCK])
{
    if (!draft_sample(draft, sampler, rows, false)) return 0;
    draft->kernels->paint(rows, sampler->stream->emitter->color_ramps, sampler->tint, draft->sample);
    return list_visible(draft->sample, rows.count, places);
}

/* ---- Ribbons ---- */

/* The image follows the particles' ages where those differ, since counting would make it jump at each birth and
 * death. */
static void join_particles(const mote_draft *draft, const mote_sampler *sampler, mote_joints *joints)
{
    const mote_pool *pool = &sampler->stream->pool;
    const mote_emitter_def *def = &sampler->stream->emitter->def;
    const mote_sample *sample = draft->sample;
    bool by_age = def->lifetime.max < MOTE_FOREVER && (def->rate > 0 || def->rate_over_distance > 0);
    float gap = def->look.gap > 0 ? def->look.gap * sampler->playing->transform.scale : INFINITY;
    float longest_life = (float)def->lifetime.max * sampler->stream->scales[MOTE_PROPERTY_LIFETIME];
    size_t newer = pool->live;
    for (size_t first = 0; first < pool->held; first += BLOCK) {
        mote_rows rows = pool_rows(pool, first);
        uint16_t places[BLOCK];
        for (size_t k = 0, count = sample_living(draft, sampler, rows, places); k < count; k++) {
            size_t i = places[k];
            newer--;
            float along =
                by_age ? sample_age(rows, sample, i) / longest_life : (float)newer / (float)(pool->live - 1);
            mote_vec3 position = sample_vector(sample->position, i);
            bool breaks = joints->count == 0 ||
                          vec_length(vec_sub(position, joint_position(joints, joints->count - 1))) > gap;
            joints_add(joints, breaks, position, sample->width[i], clamp_float(along, 0, 1),
                       sample->packed_color[i]);
        }
    }
}

bool mote_draw_ribbon(mote_draft *draft, const mote_sampler *sampler, float depth)
{
    const mote_playing *playing = sampler->playing;
    const mote_look *look = &sampler->stream->emitter->def.look;
    size_t count = sampler->stream->pool.live, offset = draft->list->records.size;
    if (count < 2) return true;
    mote_joints joints;
    if (!mote_joints_open(&joints, draft, count) ||
        !draft_use(draft, (mote_manner){look, look->texture, MOTE_GEOMETRY_STRIP, look_picks_images(look)}))
        return false;
    join_particles(draft, sampler, &joints);
    mote_facer facer = mote_draft_facer(draft, playing->transform.rotation, playing->effect->up);
    facer.pose = look_pose(look, to_seconds(playing->now), sampler->stream->key, 0);
    return mote_joints_write(&joints, draft, &facer, facer.normal) && mote_draft_add_run(draft, offset, depth);
}

/* ---- Trails ---- */

static uint32_t tinted(uint32_t packed, mote_color tint)
{
    const float factors[4] = {tint.r, tint.g, tint.b, tint.a};
    uint32_t result = 0;
    for (int i = 0; i < 4; i++)
        result |= (uint32_t)((float)(packed >> 8 * i & 255) * factors[i] + 0.5f) << 8 * i;
    return result;
}

enum { MOST_POINTS = MOTE_MAX_TRAIL_SEGMENTS + 2 };

static void join_trail(const mote_draft *draft, const mote_sampler *sampler, mote_rows rows, size_t i,
                       mote_joints *joints)
{
    const mote_emitter_def *def = &sampler->stream->emitter->def;
    const mote_trail *trail = &def->trail;
    const mote_sample *sample = draft->sample;
    mote_trail_point points[MOST_POINTS];
    size_t count = mote_sampler_trail(sampler, rows, sample, i, points);
    /* A young trail is short, and still tapers and fades to its end. */
    float reach = min_float(points[count - 1].share, sample_age(rows, sample, i) / (float)trail->time);
    float stretch = 1 / max_float(reach, 1e-6f);
    for (size_t k = count; k-- > 0;) {
        mote_vec3 position = points[k].position;
        float along = clamp_float(points[k].share * stretch, 0, 1), width = sample->width[i];
        if (def->look.facing == MOTE_FACING_POINT)
            width = mote_draft_point_side(draft, &def->look, position, width) *
                    vec_length(draft->lens.view.pixel_right);
        joints_add(joints, k + 1 == count, position, width * trail->width * curve_at(trail->width_along, along),
                   along, tinted(sample->packed_color[i], color_curve_at(trail->color_along, along)));
    }
}

bool mote_draw_trails(mote_draft *draft, const mote_sampler *sampler, float depth)
{
    const mote_stream *stream = sampler->stream;
    const mote_emitter_def *def = &stream->emitter->def;
    const mote_vec3 no_normal = {0, 0, 0};
    mote_joints joints;
    if (!mote_joints_open(&joints, draft, BLOCK + MOST_POINTS) ||
        !draft_use(draft, (mote_manner){&def->look, def->trail.texture, MOTE_GEOMETRY_STRIP, false}))
        return false;
    mote_facer facer =
        mote_draft_facer(draft, sampler->playing->transform.rotation, sampler->playing->effect->up);
    size_t offset = draft->list->records.size;
    for (size_t first = 0; first < stream->pool.held; first += BLOCK) {
        mote_rows rows = pool_rows(&stream->pool, first);
        uint16_t places[BLOCK];
        for (size_t k = 0, count = sample_living(draft, sampler, rows, places); k < count; k++) {
            join_trail(draft, sampler, rows, places[k], &joints);
            if (joints.count > BLOCK && !mote_joints_write(&joints, draft, &facer, no_normal)) return false;
        }
    }
    return mote_joints_write(&joints, draft, &facer, no_normal) && mote_draft_add_run(draft, offset, depth);
}
