#include "sim/sampling.h"

#include "base/random.h"
#include "sim/bounds.h"

mote_motion mote_stream_motion(const mote_stream *stream, const mote_transform *transform, mote_ticks now,
                               mote_box *box)
{
    const mote_emitter_def *def = &stream->emitter->def;
    mote_motion motion = {.now = pool_seconds(&stream->pool, now), .drag = def->drag};
    if (def->bounds.outside == MOTE_OUTSIDE_WRAP) {
        *box = mote_box_in_frame(&def->bounds, frame_from(transform, stream->position, stream->pool.origin));
        motion.wrap = box;
    }
    return motion;
}

void mote_sampler_open(mote_sampler *sampler, const mote_playing *playing, const mote_stream *stream,
                       mote_dvec3 origin, const mote_dvec3 *eye)
{
    mote_transform transform = playing->transform;
    if (eye && stream->emitter->def.bounds.follow_camera) transform.position = *eye;
    sampler->playing = playing;
    sampler->stream = stream;
    sampler->motion = mote_stream_motion(stream, &transform, playing->now, &sampler->box);
    sampler->motion.offset = vec_between(origin, stream->pool.origin);
    sampler->size_scale = stream->scales[MOTE_PROPERTY_SIZE];
    sampler->tint = &stream->scales[MOTE_PROPERTY_RED];
}

uint32_t mote_stream_seed(const mote_stream *stream, size_t row)
{
    const mote_columns *columns = &stream->pool.columns;
    uint32_t number = cell_at(columns, COLUMN_ID, row).word ^ cell_at(columns, COLUMN_LINEAGE, row).word;
    return mix_bits(mix_bits(number) + stream->key + cell_at(columns, COLUMN_RESPAWNS, row).word * GOLDEN);
}

static mote_particle particle_at(const mote_pool *pool, const mote_sample *sample, size_t row)
{
    const mote_columns *columns = &pool->columns;
    size_t i = row % BLOCK;
    mote_vec3 fade = vec_at(columns, COLUMN_FADE_RED, row);
    return (mote_particle){
        .position = dvec_add(pool->origin, sample_vector(sample->position, i)),
        .velocity = sample_vector(sample->velocity, i),
        .acceleration = vec_at(columns, COLUMN_AX, row),
        .id = cell_at(columns, COLUMN_ID, row).word,
        .age = cell_at(columns, COLUMN_AGE, row).number + sample->elapsed[i],
        .lifetime = cell_at(columns, COLUMN_LIFETIME, row).number,
        .width = sample->width[i],
        .height = sample->height[i],
        .color = {sample->color[0][i], sample->color[1][i], sample->color[2][i], sample->color[3][i]},
        .color_fade = {fade.x, fade.y, fade.z, cell_at(columns, COLUMN_FADE_ALPHA, row).number}};
}

void mote_stream_visit(const mote_kernels *kernels, const mote_playing *playing, const mote_stream *stream,
                       size_t limit, mote_particle_visitor *visit, void *context)
{
    const mote_pool *pool = &stream->pool;
    mote_box box;
    mote_sample sample;
    mote_motion motion = mote_stream_motion(stream, &playing->transform, playing->now, &box);
    motion.with_velocity = true;
    for (size_t first = 0; first < pool->held && limit > 0; first += BLOCK) {
        mote_rows rows = pool_rows(pool, first);
        kernels->move(rows, &motion, &sample);
        kernels->size(rows, stream->emitter, 1, true, &sample);
        kernels->tint(rows, stream->emitter->color_ramps, NULL, &sample);
        for (size_t row = first; row < first + rows.count && limit > 0; row++) {
            if (!pool_is_alive(pool, row)) continue;
            mote_particle particle = particle_at(pool, &sample, row);
            visit(&particle, context);
            limit--;
        }
    }
}
