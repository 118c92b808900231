/* Builds an emitter's ribbons: one strip through the particles that share a key, and on to their source. */
#include "gather/sources.h"
#include "gather/spline.h"

#include "base/sort.h"
#include "sim/ribbon_keys.h"

/* A particle, or the source of a ribbon: the emitter, or a parent particle. */
typedef struct ribbon_point {
    mote_strip_point joint;
    uint32_t row; /* SOURCE_ROW for a source */
} ribbon_point;

#define SOURCE_ROW UINT32_MAX
#define SMOOTH_TOLERANCE 0.002f /* metres */

/* Particles oldest first, and then sources. A stable sort by key leaves each ribbon's points in that order. */
typedef struct ribbon_points {
    mote_sort_item *items;
    ribbon_point *points;
    size_t count;
    bool continuous; /* particles spawn over time, so ages differ along a ribbon */
} ribbon_points;

static void add_point(ribbon_points *ribbons, uint32_t key, ribbon_point point)
{
    ribbons->items[ribbons->count] = (mote_sort_item){key, ribbons->count};
    ribbons->points[ribbons->count++] = point;
}

static void add_particles(const mote_gather *gather, const mote_sampler *sampler, ribbon_points *ribbons)
{
    const mote_pool *pool = &sampler->emitter->pool;
    const mote_compiled_emitter *compiled = sampler->emitter->compiled;
    const bool oriented = compiled->def.strip.oriented && !emitter_sweeps(compiled);
    const mote_sample *sample = gather->sample;
    for (size_t first = 0; first < pool->count; first += BLOCK) {
        mote_rows rows = pool_rows(pool, first);
        uint16_t indices[BLOCK];
        const size_t count = gather_sample_live(gather, sampler, rows, indices);
        if (count && oriented)
            gather_orient(gather, &(mote_orient_rule){compiled, sampler_rotation(sampler), false}, rows);
        for (size_t k = 0; k < count; k++) {
            const size_t i = indices[k];
            mote_strip_point joint = strip_point_of(sampler->emitter, rows, sample, i);
            if (oriented) joint.edge = sample_vector(gather->shapes->right, i);
            if (emitter_sweeps(compiled))
                joint.edge = vec_scale(vec_at(rows.columns, COLUMN_NORMAL_X, first + i), joint.width);
            add_point(ribbons, value_at(rows.columns, COLUMN_RIBBON, first + i).word,
                      (ribbon_point){joint, (uint32_t)(first + i)});
        }
    }
}

/* ---- Sources ---- */

static bool feeds(const mote_emitter_instance *parent, size_t sub_index, const mote_emitter_instance *emitter)
{
    return parent->compiled->def.sub_emitters[sub_index].on == MOTE_TRIGGER_ALONG &&
           parent + parent->compiled->targets[sub_index] == emitter;
}

static bool is_even(const mote_compiled_emitter *compiled)
{
    return compiled->def.strip.even && !emitter_sweeps(compiled);
}

static size_t max_sources(const mote_emitter_instance *emitter)
{
    size_t count = 1;
    if (is_even(emitter->compiled)) return count;
    const mote_emitter_instance *sources = emitter + emitter->compiled->first_source;
    for (int i = 0; i < emitter->compiled->source_count; i++)
        for (size_t sub = 0; sub < sources[i].compiled->def.sub_emitter_count; sub++)
            if (feeds(&sources[i], sub, emitter)) count += sources[i].pool.live;
    return count;
}

static void add_parents(const mote_gather *gather, const mote_effect_instance *instance,
                        const mote_emitter_instance *parent, size_t sub_index, mote_vec3 offset,
                        ribbon_points *ribbons)
{
    const mote_sample *sample = gather->sample;
    mote_sampler sampler;
    gather_open_sampler(gather, &sampler, instance, parent);
    for (size_t first = 0; first < parent->pool.count; first += BLOCK) {
        const mote_rows rows = pool_rows(&parent->pool, first);
        gather->out.kernels->move(rows, &sampler.motion, gather->sample);
        EACH_FLAG(i, parent->pool.alive + first / GROUP, rows.count)
            add_point(ribbons, mote_child_ribbon_key(instance, parent, sub_index, first + i, 0),
                      (ribbon_point){.joint.position = vec_add(sample_vector(sample->position, i), offset),
                                     .row = SOURCE_ROW});
    }
}

static mote_vec3 emitter_vector(const mote_emitter_instance *emitter, mote_vec3 v)
{
    return quat_rotate(emitter->transform->rotation, vec_scale(v, emitter->transform->scale));
}

static void add_sources(const mote_gather *gather, const mote_sampler *sampler, ribbon_points *ribbons)
{
    const mote_effect_instance *instance = sampler->instance;
    const mote_emitter_instance *emitter = sampler->emitter;
    const mote_emitter_def *def = &emitter->compiled->def;
    /* With any of these, a new particle's position is unknown until it spawns. */
    const bool predictable = !def->spawn && def->start_age.max == 0 && !def->bounds.follow_camera &&
                             !def->shape.steps && !def->shape.to_target && !emitter->mesh &&
                             !emitter_takes_parent_pose(emitter->compiled) &&
                             !emitter_sweeps(emitter->compiled);
    ribbons->continuous = def->rate > 0 || def->rate_over_distance > 0 || emitter_sweeps(emitter->compiled);
    if (predictable && ribbons->continuous && !instance->stopped &&
        mote_schedule_is_running(&emitter->schedule, instance->now))
        add_point(ribbons, mote_ribbon_key(instance, emitter, instance->now),
                  (ribbon_point){.joint.position =
                                     frame_from(emitter->transform, emitter->position, gather->origin).position,
                                 .row = SOURCE_ROW});
    const mote_emitter_instance *sources = emitter + emitter->compiled->first_source;
    for (int i = 0; i < emitter->compiled->source_count; i++)
        for (size_t sub = 0; sub < sources[i].compiled->def.sub_emitter_count; sub++) {
            if (!feeds(&sources[i], sub, emitter)) continue;
            ribbons->continuous = true;
            if (predictable)
                add_parents(gather, instance, &sources[i], sub, emitter_vector(emitter, def->position),
                            ribbons);
        }
}

/* The newest particle, as it would be if it spawned from `source` now. */
static mote_strip_point head_of(const mote_gather *gather, const mote_sampler *sampler,
                                const ribbon_point *newest, const ribbon_point *source)
{
    const mote_emitter_instance *emitter = sampler->emitter;
    mote_sample *sample = gather->sample;
    mote_single_row one;
    const mote_rows rows = mote_isolate_row(&one, &emitter->pool, newest->row);
    one.columns.uniform[COLUMN_AGE].number = 0;
    memset(sample->elapsed, 0, GROUP * sizeof *sample->elapsed);
    gather->out.kernels->size(rows, emitter->compiled, sampler->size_scale, false, sample);
    gather->out.kernels->pack_color(rows, emitter->compiled->color_ramps, sampler->tint, sample);
    const mote_vec3 offset =
        emitter_vector(emitter, mote_birth_offset(gather->out.kernels, gather->block, emitter, newest->row));
    return (mote_strip_point){.position = vec_add(source->joint.position, offset),
                              .width = sample->width[0],
                              .color = sample->packed_color[0],
                              .details.value = newest->joint.details.value};
}

/* ---- Strips ---- */

/* Whether two neighbours are farther apart than the look's `gap`, or on opposite sides of wrapping bounds. */
static bool is_gap(const mote_sampler *sampler, mote_vec3 step)
{
    const mote_transform *transform = sampler->emitter->transform;
    const mote_compiled_emitter *compiled = sampler->emitter->compiled;
    if (compiled->def.look.gap > 0 && vec_length(step) > compiled->def.look.gap * transform->scale) return true;
    if (compiled->wrap_size.x == INFINITY) return false;
    const mote_vec3 local = quat_rotate(quat_inverse(transform->rotation), step);
    for (int axis = 0; axis < 3; axis++) {
        const float side = vec_axis(compiled->wrap_size, axis) * transform->scale;
        if (side > 0 && fabsf(vec_axis(local, axis)) > side / 2) return true;
    }
    return false;
}

static bool is_smooth(const mote_compiled_emitter *compiled)
{
    return compiled->def.strip.smooth || emitter_sweeps(compiled);
}

static void add_line(const mote_sampler *sampler, const mote_strip_point *points, size_t count,
                     mote_strip_builder *strip)
{
    const mote_compiled_emitter *compiled = sampler->emitter->compiled;
    if (is_smooth(compiled))
        mote_add_spline(strip, &compiled->def.strip, points, count,
                        SMOOTH_TOLERANCE * sampler->emitter->transform->scale);
    else
        for (size_t i = 0; i < count; i++)
            mote_strip_add_point(strip, &compiled->def.strip, i == 0, &points[i]);
}

static bool is_tinted(const mote_strip *def)
{
    const mote_color low = def->color.min, high = def->color.max;
    return low.r * low.g * low.b * low.a != 1 || high.r * high.g * high.b * high.a != 1;
}

/* Either end may be the greater. */
static float random_channel(uint32_t seed, uint32_t index, float from, float to)
{
    return mote_random_float(seed, index, min_float(from, to), max_float(from, to));
}

static mote_color ribbon_color(mote_color_range range, uint32_t seed)
{
    return (mote_color){
        random_channel(seed, 0, range.min.r, range.max.r), random_channel(seed, 1, range.min.g, range.max.g),
        random_channel(seed, 2, range.min.b, range.max.b), random_channel(seed, 3, range.min.a, range.max.a)};
}

/* The texture coordinate follows the particles' ages where those differ. Using their indices would make it jump
 * whenever one spawns or dies. `line` is scratch for `count` points. */
static void add_ribbon_joints(const mote_gather *gather, const mote_sampler *sampler,
                              const ribbon_points *ribbons, const mote_sort_item *items, size_t count,
                              mote_strip_point *line, mote_strip_builder *strip)
{
    const mote_emitter_instance *emitter = sampler->emitter;
    const bool by_age = ribbons->continuous && emitter->compiled->max_lifetime < MOTE_FOREVER;
    const float longest_life =
        max_float((float)emitter->compiled->max_lifetime * emitter->scales[MOTE_PROPERTY_LIFETIME], 1e-9f);
    const mote_strip *def = &emitter->compiled->def.strip;
    const mote_joint_details oldest = ribbons->points[items->index].joint.details;
    const float age = def->own_clock ? oldest.age : (float)to_seconds(sampler->instance->now);
    const uint32_t seed = hash_pair(emitter->key, (uint32_t)items->key);
    while (count > 1 && ribbons->points[items[count - 2].index].row == SOURCE_ROW) count--;
    if (count < 2) return;
    const mote_color tint = is_tinted(def) ? ribbon_color(def->color, seed) : def->color.min;
    size_t first = 0;
    for (size_t i = 0; i < count; i++) {
        const ribbon_point *point = &ribbons->points[items[i].index];
        line[i] = point->row == SOURCE_ROW
                      ? head_of(gather, sampler, &ribbons->points[items[i - 1].index], point)
                      : point->joint;
        line[i].along =
            by_age ? line[i].details.age / longest_life : (float)(count - 1 - i) / (float)(count - 1);
        /* Only a sweep keeps points past its tail. */
        if (!emitter_sweeps(emitter->compiled)) line[i].along = min_float(line[i].along, 1);
        line[i].details.age = age;
        line[i].details.seed = seed;
        if (is_tinted(def)) line[i].color = tint_packed_color(line[i].color, tint);
        if (def->own_clock) line[i].details.life = oldest.life;
        if (def->tiling == MOTE_TILE_BY_PARTICLE) line[i].details.seconds_ago = (float)(count - 1 - i);
        if (i == 0 || !is_gap(sampler, vec_sub(line[i].position, line[i - 1].position))) continue;
        add_line(sampler, line + first, i - first, strip);
        first = i;
    }
    add_line(sampler, line + first, count - first, strip);
}

/* ---- Plain ribbons ---- */

/* Whether its joints are its particles just as they are sampled, with nothing added and nothing between. */
static bool is_plain(const mote_gather *gather, const mote_emitter_instance *emitter)
{
    const mote_compiled_emitter *compiled = emitter->compiled;
    const mote_strip *def = &compiled->def.strip;
    return is_even(compiled) && !def->smooth && !def->oriented && !def->own_clock && !def->width_along.count &&
           !def->color_along.count && compiled->def.look.gap == 0 && compiled->wrap_size.x == INFINITY &&
           gather->out.run.layout != MOTE_LAYOUT_DETAILED;
}

static bool is_one_ribbon(const mote_pool *pool)
{
    const mote_scalar *keys = pool->columns.array[COLUMN_RIBBON];
    uint32_t differences = 0;
    for (size_t row = 0; keys && row < pool->count; row++) differences |= keys[row].word ^ keys[0].word;
    return differences == 0;
}

/* Whether the rows after `first` and before `end` can each follow the one before as a joint. */
static bool are_distinct(const mote_sample *sample, size_t first, size_t end)
{
    int all = 1;
    for (size_t i = first + 1; i < end; i++)
        all &= joint_is_distinct(sample_vector(sample->position, i), sample_vector(sample->position, i - 1),
                                 sample->width[i]);
    return all;
}

/* Adds a whole line. `along` falls evenly from 1 to 0. */
static void copy_line(mote_strip_builder *strip, const mote_sample *sample, size_t first, size_t count)
{
    for (int axis = 0; axis < 3; axis++)
        memcpy(strip->position[axis], sample->position[axis] + first, count * sizeof(float));
    memcpy(strip->width, sample->width + first, count * sizeof(float));
    memcpy(strip->color, sample->packed_color + first, count * sizeof(uint32_t));
    for (int i = 0, last = (int)count - 1; i <= last; i++) strip->along[i] = (float)(last - i) / (float)last;
    memset(strip->starts_line, false, count);
    strip->starts_line[0] = true;
    strip->count = count;
}

/* One such ribbon needs no sort, so it goes straight from the samples to the builder. */
static void add_plain_ribbon(const mote_gather *gather, const mote_sampler *sampler, mote_strip_builder *strip)
{
    const mote_pool *pool = &sampler->emitter->pool;
    const mote_strip *def = &sampler->emitter->compiled->def.strip;
    mote_sample *sample = gather->sample;
    const uint32_t seed = hash_pair(sampler->emitter->key, value_at(&pool->columns, COLUMN_RIBBON, 0).word);
    const mote_color tint = is_tinted(def) ? ribbon_color(def->color, seed) : def->color.min;
    const float last = (float)pool->live - 1;
    float left = last;
    for (size_t first = 0; first < pool->count && pool->live > 1; first += BLOCK) {
        const mote_rows rows = pool_rows(pool, first);
        if (!gather_sample(gather, sampler, rows, false)) continue;
        gather->out.kernels->pack_color(rows, sampler->emitter->compiled->color_ramps, sampler->tint, sample);
        if (is_tinted(def)) gather->out.kernels->tint_packed(sample, rows.count, tint);
        const size_t oldest = next_flag(sample->visible, 0, rows.count);
        if (pool->count <= BLOCK && oldest + pool->live == rows.count &&
            are_distinct(sample, oldest, rows.count)) {
            copy_line(strip, sample, oldest, pool->live);
            return;
        }
        EACH_FLAG(i, sample->visible, rows.count)
            strip_add_joint(strip, strip->count == 0, sample_vector(sample->position, i), sample->width[i],
                            left-- / last, sample->packed_color[i]);
    }
}

/* ---- Tasks ---- */

static size_t max_joints(const mote_emitter_instance *emitter, size_t points)
{
    return points * (is_smooth(emitter->compiled) ? MAX_SUBDIVISIONS : 1);
}

mote_task_size mote_ribbons_size(const mote_emitter_instance *emitter)
{
    const size_t points = emitter->pool.live + max_sources(emitter), joints = max_joints(emitter, points);
    return (mote_task_size){
        joints, points * (2 * sizeof(mote_sort_item) + sizeof(ribbon_point) + sizeof(mote_strip_point)) +
                    strip_bytes(joints)};
}

void mote_write_ribbons(mote_gather *gather, mote_sampler *sampler)
{
    const mote_effect_instance *instance = sampler->instance;
    const mote_emitter_instance *emitter = sampler->emitter;
    const mote_emitter_def *def = &emitter->compiled->def;
    const size_t max_points = emitter->pool.live + max_sources(emitter);
    ribbon_points ribbons = {gather->task_scratch, NULL, 0, false};
    ribbons.points = (ribbon_point *)(ribbons.items + 2 * max_points);
    mote_strip_point *line = (mote_strip_point *)(ribbons.points + max_points);
    mote_strip_builder strip;
    mote_strip_begin(&strip, line + max_points, max_joints(emitter, max_points));
    strip.has_edges = def->strip.oriented || emitter_sweeps(emitter->compiled);
    strip.pivot_shift = 0.5f - def->pivot.x;
    sampler->motion.with_velocity = orients_by_velocity(def);
    if (is_plain(gather, emitter) && is_one_ribbon(&emitter->pool))
        add_plain_ribbon(gather, sampler, &strip);
    else
        add_particles(gather, sampler, &ribbons);
    if (!is_even(emitter->compiled)) add_sources(gather, sampler, &ribbons);
    MOTE_ASSERT(ribbons.count <= max_points);
    mote_stable_sort(ribbons.items, ribbons.count);
    mote_facing_context facing = mote_gather_facing(gather, emitter->transform->rotation, instance->effect->up);
    facing.pose = look_pose(&def->look, to_seconds(instance->now), emitter->key, 0);
    const bool own_poses = def->strip.own_clock && look_varies_cells(&def->look);
    for (size_t first = 0, end = 0; first < ribbons.count; first = end) {
        while (end < ribbons.count && ribbons.items[end].key == ribbons.items[first].key) end++;
        add_ribbon_joints(gather, sampler, &ribbons, ribbons.items + first, end - first, line, &strip);
        if (!own_poses || strip.count == 0) continue;
        facing.pose = look_pose(&def->look, max_float(line->details.age, 0), line->details.seed, 0);
        mote_strip_flush(&strip, gather, &facing, facing.normal, sampler);
    }
    mote_strip_flush(&strip, gather, &facing, facing.normal, sampler);
}
