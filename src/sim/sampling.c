#include "sim/sampling.h"

#include "base/random.h"
#include "sim/bounds.h"

mote_motion mote_stream_motion(const mote_stream *stream, const mote_transform *transform, mote_ticks now,
                               mote_box *box)
{
    const mote_emitter_def *def = &stream->emitter->def;
    mote_motion motion = {
        .now = pool_seconds(&stream->pool, now), .drag = def->drag, .integrated = stream->emitter->integrated};
    if (def->bounds.outside == MOTE_OUTSIDE_WRAP) {
        *box = mote_box_in_frame(&def->bounds, frame_from(transform, stream->position, stream->pool.origin));
        motion.wrap = box;
    }
    return motion;
}

void mote_sampler_open(mote_sampler *sampler, const mote_playing *playing, const mote_stream *stream,
                       mote_dvec3 origin, const mote_dvec3 *eye)
{
    bool local = stream_is_local(stream);
    mote_transform attachment = local ? mote_transform_at((mote_vec3){0, 0, 0}) : playing->transform;
    if (stream->emitter->def.bounds.follow_camera) attachment.position = eye ? *eye : stream->weather_centre;
    sampler->playing = playing;
    sampler->stream = stream;
    sampler->motion = mote_stream_motion(stream, &attachment, playing->now, &sampler->box);
    sampler->motion.as_drawn = true;
    sampler->size_scale = stream->scales[MOTE_PROPERTY_SIZE];
    sampler->tint = &stream->scales[MOTE_PROPERTY_RED];
    if (local) {
        sampler->frame = frame_from(&playing->transform, (mote_vec3){0, 0, 0}, origin);
        sampler->motion.frame = &sampler->frame;
        sampler->size_scale *= sampler->frame.scale;
    } else {
        sampler->motion.offset = vec_between(origin, stream->pool.origin);
    }
}

/* The shortest way that is the same as `step` but for laps of the box. */
static mote_vec3 without_laps(const mote_sampler *sampler, mote_vec3 step)
{
    const mote_box *box = &sampler->box;
    for (int i = 0; i < 3; i++) {
        mote_vec3 axis = sampler_turn(sampler, box->axes[i]);
        float side = (box->high[i] - box->low[i]) * (sampler->motion.frame ? sampler->frame.scale : 1),
              along = vec_dot(step, axis);
        step = vec_along(step, axis, side > 1e-9f ? -side * floorf(along / side + 0.5f) : -along);
    }
    return step;
}

size_t mote_sampler_trail(const mote_sampler *sampler, mote_rows rows, const mote_sample *sample, size_t i,
                          mote_trail_point points[MOTE_MAX_TRAIL_SEGMENTS + 2])
{
    const mote_pool *pool = &sampler->stream->pool;
    mote_ticks interval = sampler->stream->emitter->trail_interval, now = sampler->playing->now;
    mote_ticks places = (mote_ticks)pool->trail_columns / 3;
    points[0] = (mote_trail_point){sample_vector(sample->position, i), 0};
    if (interval == 0) return 1;
    double time = (double)(interval * (places - 1));
    float born = (float)((cell_at(rows.columns, COLUMN_AGE, rows.first + i).number + sample->elapsed[i]) *
                         (double)TICKS_PER_SECOND / time);
    size_t count = 1;
    for (mote_ticks mark = now / interval;
         points[count - 1].share < min_float(born, 1) && mark > now / interval - places; mark--) {
        if (mark * interval == now) continue;
        size_t column = (size_t)((mark + places) % places) * 3, row = rows.first + i;
        mote_vec3 place = {pool_trail_column(pool, column)[row].number,
                           pool_trail_column(pool, column + 1)[row].number,
                           pool_trail_column(pool, column + 2)[row].number};
        place = sampler->motion.frame ? frame_point(&sampler->frame, place)
                                      : vec_add(place, sampler->motion.offset);
        /* Marks from before its birth hold the place of its birth. */
        mote_trail_point last = points[count - 1];
        float share = min_float((float)((double)(now - mark * interval) / time), born);
        mote_vec3 step = vec_sub(place, last.position);
        if (sampler->motion.wrap) step = without_laps(sampler, step);
        points[count++] = (mote_trail_point){
            vec_along(last.position, step, share > 1 ? (1 - last.share) / (share - last.share) : 1),
            min_float(share, 1)};
    }
    return count;
}

uint32_t mote_stream_seed(const mote_stream *stream, size_t row)
{
    const mote_columns *columns = &stream->pool.columns;
    uint32_t number = cell_at(columns, COLUMN_ID, row).word ^ cell_at(columns, COLUMN_LINEAGE, row).word;
    return mix_bits(mix_bits(number) + stream->key + cell_at(columns, COLUMN_RESPAWNS, row).word * GOLDEN);
}

static mote_particle particle_at(const mote_sampler *sampler, mote_dvec3 origin, mote_rows rows,
                                 const mote_sample *sample, size_t i)
{
    const mote_columns *columns = rows.columns;
    size_t row = rows.first + i;
    mote_vec3 fade = vec_at(columns, COLUMN_FADE_RED, row);
    return (mote_particle){
        .position = dvec_add(origin, sample_vector(sample->position, i)),
        .velocity = sample_vector(sample->velocity, i),
        .acceleration = vec_scale(sampler_turn(sampler, vec_at(columns, COLUMN_AX, row)),
                                  sampler->motion.frame ? sampler->frame.scale : 1),
        .rotation = sample_rotation(rows, sample, i),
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
    mote_dvec3 origin = stream_is_local(stream) ? playing->transform.position : pool->origin;
    mote_sample sample;
    mote_sampler sampler;
    mote_sampler_open(&sampler, playing, stream, origin, NULL);
    sampler.motion.with_velocity = true;
    sampler.motion.as_drawn = false;
    for (size_t first = 0; first < pool->held && limit > 0; first += BLOCK) {
        mote_rows rows = pool_rows(pool, first);
        kernels->move(rows, &sampler.motion, &sample);
        kernels->size(rows, stream->emitter, sampler.size_scale, true, &sample);
        kernels->tint(rows, stream->emitter->color_ramps, sampler.tint, &sample);
        for (size_t i = 0; i < rows.count && limit > 0; i++) {
            if (!pool_is_alive(pool, first + i)) continue;
            mote_particle particle = particle_at(&sampler, origin, rows, &sample, i);
            visit(&particle, context);
            limit--;
        }
    }
}
