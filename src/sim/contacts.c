#include "sim/contacts.h"

#include "sim/bounds.h"
#include "sim/happenings.h"
#include "sim/solids.h"

/* Hits in one step. A particle wedged in a corner waits at the last of them. */
enum { MOST_HITS = 4 };

/* A block's paths, as they are tested again and again until none hits anything. */
typedef struct sweep {
    const mote_job *job;
    mote_rows rows;
    mote_ticks until;
    mote_paths *paths;
    uint16_t open[BLOCK_GROUPS], struck[BLOCK_GROUPS];
    mote_hit hits[BLOCK]; /* of those struck */
    float left[BLOCK];    /* seconds that the open ones' paths take */
} sweep;

static mote_vec3 vector_at(float arrays[3][BLOCK], size_t i)
{
    return (mote_vec3){arrays[0][i], arrays[1][i], arrays[2][i]};
}

static void put_vector(float arrays[3][BLOCK], size_t i, mote_vec3 v)
{
    for (int axis = 0; axis < 3; axis++) arrays[axis][i] = vec_axis(v, axis);
}

static void note_hit(sweep *all, size_t i, mote_hit hit)
{
    uint16_t *struck = &all->struck[i / GROUP], flag = (uint16_t)(1u << i % GROUP);
    if (!(hit.fraction < (*struck & flag ? all->hits[i].fraction : 1))) return;
    *struck |= flag;
    all->hits[i] = hit;
}

static void test_solids(sweep *all, const mote_solid *solids, size_t count, mote_frame frame)
{
    const mote_job *job = all->job;
    float margin = job->stream->emitter->def.collision.radius * job->to->scale;
    for (size_t k = 0; k < count; k++) {
        mote_solid solid = mote_solid_place(&solids[k], &frame);
        uint16_t close[BLOCK_GROUPS] = {0};
        mote_solid_flag(&solid, margin, job->sim->services.kernels, all->paths, all->rows.count, close);
        for (size_t group = 0; group < BLOCK_GROUPS; group++) close[group] &= all->open[group];
        EACH_FLAG(i, close, all->rows.count) {
            mote_vec3 from = vector_at(all->paths->from, i);
            mote_hit hit = mote_solid_hit(&solid, margin, from, vec_sub(vector_at(all->paths->to, i), from));
            hit.collider = solid.collider.id;
            note_hit(all, i, hit);
        }
    }
}

static void cast_rays(sweep *all)
{
    const mote_surroundings *surroundings = &all->job->sim->surroundings;
    mote_vec3 from[BLOCK], to[BLOCK];
    mote_ray_hit answers[BLOCK];
    uint16_t numbers[BLOCK];
    size_t count = 0;
    EACH_FLAG(i, all->open, all->rows.count) {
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
        note_hit(all, numbers[k],
                 (mote_hit){max_float(answers[k].fraction, 0), 0, normal, answers[k].collider});
    }
}

/* Coulomb friction: the speed along the surface falls by `loss`, but never reverses. */
static mote_vec3 rub(mote_vec3 velocity, mote_vec3 normal, float loss)
{
    mote_vec3 along = vec_flatten(velocity, normal);
    float speed = vec_length(along);
    return vec_along(velocity, along, speed > loss ? -loss / speed : -1);
}

/* Sets the end of the rest of the path, which takes `rest` seconds, and the velocity there. */
static void bounce(sweep *all, size_t i, const mote_impact *impact, mote_vec3 acceleration, float rest)
{
    const mote_collision *collision = &all->job->stream->emitter->def.collision;
    mote_pool *pool = &all->job->stream->pool;
    size_t row = all->rows.first + i;
    mote_vec3 normal = impact->normal;
    float push = (1 + collision->bounce) * max_float(-vec_dot(impact->velocity, normal), 0);
    mote_vec3 first = rub(vec_along(impact->velocity, normal, push), normal, collision->friction * push);
    mote_vec3 last = vec_along(first, acceleration, rest);
    if (vec_dot(vec_add(first, last), normal) < 0) {
        /* It would be back within this step, so it is sliding. */
        last = rub(vec_flatten(last, normal), normal, -collision->friction * vec_dot(last, normal));
        first = vec_flatten(first, normal);
    }
    put_vector(all->paths->first_velocity, i, first);
    mote_vec3 end = vec_along(impact->position, vec_add(first, last), rest / 2);
    mote_vec3 change = vec_sub(end, vec_at(&pool->columns, COLUMN_X, row));
    pool_put(pool, COLUMN_CHORD_X, row,
             vec_along(vec_at(&pool->columns, COLUMN_CHORD_X, row), change, 1 / all->paths->seconds[i]));
    pool_put(pool, COLUMN_X, row, end);
    pool_put(pool, COLUMN_VX, row, last);
    put_vector(all->paths->to, i, end);
    all->left[i] = rest;
}

static void halt(sweep *all, size_t i, const mote_impact *impact, mote_ticks time, float rest)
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

/* Returns whether it has a further path to test. */
static bool respond(sweep *all, size_t i, bool last_hit)
{
    const mote_job *job = all->job;
    const mote_emitter *emitter = job->stream->emitter;
    mote_pool *pool = &job->stream->pool;
    const mote_hit *hit = &all->hits[i];
    size_t row = all->rows.first + i;
    float rest = all->left[i] * (1 - hit->fraction);
    mote_ticks time = ticks_before(all->until, rest);
    if (pool_ending(pool, row).time < time) return false;

    mote_vec3 from = vector_at(all->paths->from, i), first = vector_at(all->paths->first_velocity, i);
    mote_vec3 change = vec_sub(vec_at(&pool->columns, COLUMN_VX, row), first);
    mote_vec3 acceleration = vec_scale(change, 1 / max_float(all->left[i], 1e-6f));
    mote_vec3 way = vec_scale(vec_sub(vector_at(all->paths->to, i), from), hit->fraction),
              place = vec_add(from, way);
    /* Clear of the surface by more than rounding. */
    float skin = 1e-4f + 1e-6f * (fabsf(place.x) + fabsf(place.y) + fabsf(place.z));
    mote_impact impact = {vec_along(place, hit->normal, hit->depth + skin),
                          vec_along(first, change, hit->fraction), hit->normal, hit->collider};

    /* One that rests is pressed in a little at every step, and that is no news. */
    bool bounces = emitter->def.collision.response == MOTE_RESPONSE_BOUNCE;
    float resting_speed = 0.01f + 2 * fabsf(vec_dot(acceleration, hit->normal)) * (float)to_seconds(job->step);
    bool strikes = !bounces || -vec_dot(impact.velocity, hit->normal) > resting_speed;
    if (strikes && emitter_tells(emitter, MOTE_TRIGGER_COLLISION)) mote_tell_impact(job, row, time, &impact);
    if (strikes && pool->columns.array[COLUMN_HEADING_X])
        pool_put(pool, COLUMN_HEADING_X, row, impact.velocity);
    if (pool->columns.array[COLUMN_NORMAL_X]) pool_put(pool, COLUMN_NORMAL_X, row, hit->normal);

    if (!bounces) {
        halt(all, i, &impact, time, rest);
        return false;
    }
    /* In a sharp corner, the place just off one wall may be behind the other. So the next path is tested from a
     * point of this one, which is known to be free. */
    float descent = -vec_dot(way, hit->normal);
    mote_vec3 free_place = hit->depth > 0   ? impact.position
                           : descent > skin ? vec_along(from, way, 1 - skin / descent)
                                            : from;
    if (last_hit) impact.position = free_place;
    bounce(all, i, &impact, acceleration, last_hit ? 0 : rest);
    put_vector(all->paths->from, i, free_place);
    return !last_hit;
}

static void collide(const mote_job *job, mote_rows rows, mote_ticks until)
{
    const mote_emitter *emitter = job->stream->emitter;
    const mote_surroundings *surroundings = &job->sim->surroundings;
    mote_frame world = {vec_between(job->stream->pool.origin, surroundings->solids_origin), {0, 0, 0, 1}, 1};
    sweep all;
    all.job = job;
    all.rows = rows;
    all.until = until;
    all.paths = &job->sim->paths;
    memcpy(all.open, all.paths->moved, sizeof all.open);
    memcpy(all.left, all.paths->seconds, rows.count * sizeof *all.left);
    for (int round = 1, any_open = true; any_open; round++) {
        memset(all.struck, 0, sizeof all.struck);
        test_solids(&all, emitter->solids, emitter->def.collision.collider_count, job_scene_frame(job));
        if (emitter->def.collision.world) {
            test_solids(&all, surroundings->solids.data, surroundings->solids.size / sizeof(mote_solid), world);
            if (surroundings->cast) cast_rays(&all);
        }
        memset(all.open, 0, sizeof all.open);
        any_open = false;
        EACH_FLAG(i, all.struck, rows.count) {
            if (!respond(&all, i, round == MOST_HITS)) continue;
            all.open[i / GROUP] |= (uint16_t)(1u << i % GROUP);
            any_open = true;
        }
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
