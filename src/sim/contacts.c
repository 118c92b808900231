#include "sim/contacts.h"

#include "sim/bounds.h"
#include "sim/happenings.h"
#include "sim/solids.h"

/* Hits in one step. A particle wedged in a corner waits at the last of them. */
enum { MOST_HITS = 4 };

typedef struct sweep {
    const mote_job *job;
    mote_rows rows;
    mote_ticks until;
    mote_paths *paths;
    mote_hits *hits;
} sweep;

static mote_vec3 vector_at(float arrays[3][BLOCK], size_t i)
{
    return (mote_vec3){arrays[0][i], arrays[1][i], arrays[2][i]};
}

static void note_hit(mote_hits *hits, size_t i, mote_hit hit)
{
    uint16_t *struck = &hits->struck[i / GROUP], flag = (uint16_t)(1u << i % GROUP);
    if (!(hit.fraction < (*struck & flag ? hits->fraction[i] : 1))) return;
    *struck |= flag;
    hits->fraction[i] = hit.fraction;
    hits->depth[i] = hit.depth;
    hits->collider[i] = hit.collider;
    for (int axis = 0; axis < 3; axis++) hits->normal[axis][i] = vec_axis(hit.normal, axis);
}

static void test_solids(const sweep *all, const mote_solid *solids, size_t count, const mote_frame *frame)
{
    const mote_job *job = all->job;
    const mote_kernels *kernels = job->sim->services.kernels;
    float margin = job->stream->emitter->def.collision.radius * job->to->scale;
    for (size_t k = 0; k < count; k++) {
        const mote_collider *given = &solids[k].collider;
        if (given->type == MOTE_COLLIDER_PLANE) {
            const mote_plane plane = {frame_point(frame, given->position),
                                      quat_rotate(frame->rotation, given->normal), given->id};
            kernels->meet_plane(all->paths, all->rows.count, &plane, margin, all->hits);
            continue;
        }
        mote_solid solid = mote_solid_place(&solids[k], frame);
        uint16_t close[BLOCK_GROUPS] = {0};
        mote_solid_flag(&solid, margin, kernels, all->paths, all->rows.count, close);
        for (size_t group = 0; group < BLOCK_GROUPS; group++) close[group] &= all->hits->open[group];
        EACH_FLAG(i, close, all->rows.count) {
            mote_vec3 from = vector_at(all->paths->from, i);
            mote_hit hit = mote_solid_hit(&solid, margin, from, vec_sub(vector_at(all->paths->to, i), from));
            hit.collider = solid.collider.id;
            note_hit(all->hits, i, hit);
        }
    }
}

static void cast_rays(const sweep *all)
{
    const mote_surroundings *surroundings = &all->job->sim->surroundings;
    mote_vec3 from[BLOCK], to[BLOCK];
    mote_ray_hit answers[BLOCK];
    uint16_t numbers[BLOCK];
    size_t count = 0;
    EACH_FLAG(i, all->hits->open, all->rows.count) {
        from[count] = vector_at(all->paths->from, i);
        to[count] = vector_at(all->paths->to, i);
        answers[count] = (mote_ray_hit){.fraction = 1};
        numbers[count] = (uint16_t)i;
        count += !vec_is_zero(vec_sub(to[count], from[count]));
    }
    if (count == 0) return;
    mote_ray_batch batch = {count, all->job->stream->pool.origin, all->job->playing->user, from, to, answers};
    surroundings->cast(&batch, surroundings->cast_context);
    for (size_t k = 0; k < count; k++) {
        if (!(answers[k].fraction < 1)) continue;
        mote_vec3 back = vec_sub(from[k], to[k]), normal = answers[k].normal;
        if (!vec_within_limit(normal) || vec_is_zero(normal)) normal = back;
        normal = vec_scale(vec_unit(normal), vec_dot(normal, back) < 0 ? -1.0f : 1.0f);
        note_hit(all->hits, numbers[k],
                 (mote_hit){max_float(answers[k].fraction, 0), 0, normal, answers[k].collider});
    }
}

static void halt(const sweep *all, size_t i, const mote_impact *impact, mote_ticks time, float rest)
{
    mote_pool *pool = &all->job->stream->pool;
    mote_cell *const *arrays = pool->columns.array;
    size_t row = all->rows.first + i;
    bool dies = all->job->stream->emitter->def.collision.response == MOTE_RESPONSE_DIE;
    pool_put(pool, COLUMN_X, row, impact->position);
    pool_put(pool, COLUMN_VX, row, dies ? impact->velocity : (mote_vec3){0, 0, 0});
    arrays[COLUMN_STUCK][row].number = 1;
    arrays[COLUMN_STEPPED][row].number -= rest;
    all->paths->moved[i / GROUP] &= (uint16_t) ~(1u << i % GROUP);
    if (dies) pool_end_by(pool, row, (mote_ending){time, false});
    if (dies || !arrays[COLUMN_SPIN]) return;
    arrays[COLUMN_ROTATION][row].number +=
        arrays[COLUMN_SPIN][row].number *
        (arrays[COLUMN_STEPPED][row].number - arrays[COLUMN_ANCHOR][row].number);
    arrays[COLUMN_SPIN][row].number = 0;
}

/* All that a hit does but bounce. */
static void mark_hit(const sweep *all, size_t i)
{
    const mote_job *job = all->job;
    const mote_emitter *emitter = job->stream->emitter;
    mote_pool *pool = &job->stream->pool;
    mote_hits *hits = all->hits;
    size_t row = all->rows.first + i;
    mote_ticks time = ticks_before(all->until, hits->rest[i]);
    if (pool_ending(pool, row).time < time) return;
    const mote_impact impact = {vector_at(hits->position, i), vector_at(hits->velocity, i),
                                vector_at(hits->normal, i), hits->collider[i]};
    bool bounces = emitter->def.collision.response == MOTE_RESPONSE_BOUNCE;
    bool is_news = !bounces || hits->hard[i / GROUP] >> i % GROUP & 1;
    if (is_news && emitter_tells(emitter, MOTE_TRIGGER_COLLISION)) mote_tell_impact(job, row, time, &impact);
    if (is_news) pool_put(pool, COLUMN_HEADING_X, row, impact.velocity);
    pool_put(pool, COLUMN_NORMAL_X, row, impact.normal);
    if (!bounces) halt(all, i, &impact, time, hits->rest[i]);
}

static void collide(const mote_job *job, mote_rows rows, mote_ticks until)
{
    const mote_emitter *emitter = job->stream->emitter;
    const mote_collision *collision = &emitter->def.collision;
    const mote_surroundings *surroundings = &job->sim->surroundings;
    const mote_kernels *kernels = job->sim->services.kernels;
    const mote_frame world = {vec_between(job->stream->pool.origin, surroundings->solids_origin),
                              {0, 0, 0, 1},
                              1},
                     scene = job_scene_frame(job);
    mote_paths *paths = &job->sim->paths;
    mote_hits *hits = &job->sim->hits;
    const sweep all = {job, rows, until, paths, hits};
    bool bounces = collision->response == MOTE_RESPONSE_BOUNCE;
    bool marks = !bounces || emitter_tells(emitter, MOTE_TRIGGER_COLLISION) ||
                 rows.columns->array[COLUMN_HEADING_X] || rows.columns->array[COLUMN_NORMAL_X];
    memcpy(hits->open, paths->moved, sizeof hits->open);
    memcpy(hits->left, paths->seconds, round_up(rows.count, GROUP) * sizeof *hits->left);
    for (int round = 1; round <= MOST_HITS; round++) {
        memset(hits->struck, 0, sizeof hits->struck);
        test_solids(&all, emitter->solids, collision->collider_count, &scene);
        if (collision->world) {
            test_solids(&all, surroundings->solids.data, surroundings->solids.size / sizeof(mote_solid),
                        &world);
            if (surroundings->cast) cast_rays(&all);
        }
        if (next_flag(hits->struck, 0, rows.count) >= rows.count) return;
        if (marks) {
            kernels->impacts(rows, paths, (float)to_seconds(job->step), hits);
            EACH_FLAG(i, hits->struck, rows.count) mark_hit(&all, i);
        }
        if (!bounces) return;
        kernels->bounce(rows, collision, round == MOST_HITS, paths, hits);
        memcpy(hits->open, hits->struck, sizeof hits->open);
    }
}

static void find_leavers(const mote_job *job, mote_rows rows, mote_ticks until)
{
    const mote_paths *paths = &job->sim->paths;
    mote_pool *pool = &job->stream->pool;
    mote_box box = mote_box_in_frame(&job->stream->emitter->def.bounds, job_frame(job));
    uint16_t outside[BLOCK_GROUPS] = {0};
    for (int axis = 0; axis < 3; axis++) {
        float middle = vec_dot(box.axes[axis], box.origin);
        const mote_half_space faces[2] = {{box.axes[axis], -middle - box.low[axis]},
                                          {vec_scale(box.axes[axis], -1), middle + box.high[axis]}};
        for (int i = 0; i < 2; i++)
            job->sim->services.kernels->flag_outside(paths, rows.count, faces[i], outside);
    }
    for (size_t group = 0; group < BLOCK_GROUPS; group++) outside[group] &= paths->moved[group];
    EACH_FLAG(i, outside, rows.count) {
        size_t row = rows.first + i;
        float seconds = paths->seconds[i];
        mote_flight flight = {.velocity = vec_at(rows.columns, COLUMN_CHORD_X, row)};
        flight.position = vec_along(vec_at(rows.columns, COLUMN_X, row), flight.velocity, -seconds);
        double exit = mote_box_exit(&box, &flight, seconds);
        /* Worked back from its end, a path from a face may seem to start outside. Then the end decides. */
        if (exit < 0 &&
            mote_box_exit(&box, &(mote_flight){.position = vec_at(rows.columns, COLUMN_X, row)}, 0) >= 0)
            continue;
        if (exit < seconds)
            pool_end_by(pool, row, (mote_ending){ticks_before(until, seconds - fmax(exit, 0)), true});
    }
}

void mote_resolve_contacts(const mote_job *job, mote_rows rows, mote_ticks until)
{
    if (job->stream->emitter->def.collision.response != MOTE_RESPONSE_NONE) collide(job, rows, until);
    if (emitter_is_fenced(job->stream->emitter)) find_leavers(job, rows, until);
}
