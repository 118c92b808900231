#include "effect/emitter.h"

#include "effect/look.h"

#include <stdlib.h>

/* How far back births are made when nothing says how long they live. */
#define UNKNOWN_LIFE_SECONDS 60.0

static bool compile_ramp(mote_ramp *ramp, const mote_key *keys, size_t count, mote_arena *arena,
                         mote_error *error)
{
    bool all_ones = true;
    for (size_t i = 0; i < count; i++) all_ones = all_ones && keys[i].value == 1;
    if (all_ones) return true;

    mote_segment *segments = mote_arena_take(arena, count * sizeof *segments, error);
    if (!segments) return false;
    bool ends_in_step = true;
    for (size_t i = 0; i < count; i++) {
        segments[i] = (mote_segment){keys[i].t, keys[i].value, 0};
        if (i == 0) continue;
        float span = keys[i].t - keys[i - 1].t;
        ends_in_step = span < 1e-9f;
        if (!ends_in_step) segments[i - 1].slope = (keys[i].value - keys[i - 1].value) / span;
    }
    /* Unless it is a step, the last key is only where the segment before it ends. */
    *ramp = (mote_ramp){segments, ends_in_step ? count : count - 1, keys[count - 1].t};
    return true;
}

static bool compile_curves(mote_emitter *emitter, const mote_emitter_def *def, mote_arena *arena,
                           mote_error *error)
{
    for (int channel = 0; channel < 4; channel++) {
        mote_key keys[MOTE_MAX_CURVE_KEYS];
        for (size_t i = 0; i < def->color_over_life.count; i++) {
            mote_color_key key = def->color_over_life.keys[i];
            const float channels[4] = {key.value.r, key.value.g, key.value.b, key.value.a};
            keys[i] = (mote_key){key.t, channels[channel]};
        }
        if (!compile_ramp(&emitter->color_ramps[channel], keys, def->color_over_life.count, arena, error))
            return false;
    }
    return compile_ramp(&emitter->speed_ramp, def->speed_over_life.keys, def->speed_over_life.count, arena,
                        error) &&
           compile_ramp(&emitter->size_ramp, def->size_over_life.keys, def->size_over_life.count, arena,
                        error) &&
           compile_ramp(&emitter->side_ramps[0], def->width_over_life.keys, def->width_over_life.count, arena,
                        error) &&
           compile_ramp(&emitter->side_ramps[1], def->height_over_life.keys, def->height_over_life.count, arena,
                        error);
}

static int compare_bursts(const void *a, const void *b)
{
    mote_ticks first = ((const mote_timed_burst *)a)->time, second = ((const mote_timed_burst *)b)->time;
    return (first > second) - (first < second);
}

static bool compile_schedule(mote_emitter *emitter, const mote_emitter_def *def, mote_arena *arena,
                             mote_error *error)
{
    emitter->duration = to_ticks(def->duration);
    emitter->loops = def->loop && emitter->duration != NEVER && emitter->duration > 0;
    emitter->delay = to_ticks(def->delay);
    emitter->prewarm = to_ticks(def->prewarm);
    emitter->manual = def->rate == 0 && def->rate_over_distance == 0 && def->burst_count == 0;
    if (!mote_pacing_compile(&emitter->pacing, def->rate_over_time, def->duration, arena, error)) return false;
    if (mote_paced_time(&emitter->pacing, def->duration) == 0) emitter->def.rate = 0;

    size_t most = 0;
    for (size_t i = 0; i < def->burst_count; i++) most += 1 + (size_t)def->bursts[i].repeats;
    mote_timed_burst *bursts = mote_arena_take(arena, most * sizeof *bursts, error);
    if (!bursts) return false;
    for (size_t i = 0; i < def->burst_count; i++)
        for (uint32_t repeat = 0; repeat <= def->bursts[i].repeats; repeat++) {
            const mote_burst *each = &def->bursts[i];
            mote_timed_burst burst = {to_ticks(each->time + repeat * each->interval), each->count};
            if (burst.count == 0 || burst.time >= emitter->duration) break;
            bursts[emitter->burst_count++] = burst;
            emitter->burst_total += burst.count;
        }
    qsort(bursts, emitter->burst_count, sizeof *bursts, compare_bursts);
    emitter->bursts = bursts;
    return true;
}

static void estimate_lives(mote_emitter *emitter)
{
    const mote_emitter_def *def = &emitter->def;
    bool mortal = def->lifetime.max < MOTE_FOREVER;
    bool may_outlive = def->spawn || def->update || def->bounds.outside == MOTE_OUTSIDE_RESPAWN;
    bool may_die_early = def->spawn || def->update || def->bounds.outside == MOTE_OUTSIDE_KILL ||
                         def->collision.response == MOTE_RESPONSE_DIE;
    bool endless = def->rate > 0 || emitter->loops;

    /* The margin covers a lifetime that was rounded up to a float. */
    double longest = def->lifetime.max * (1 + 1e-6);
    if (mortal && !may_outlive)
        emitter->look_back = to_ticks(longest);
    else if (endless && (mortal || may_die_early))
        emitter->look_back = to_ticks(UNKNOWN_LIFE_SECONDS + (mortal ? longest : 0));
    else
        emitter->look_back = NEVER;
    emitter->longest_life = emitter->look_back;
    emitter->long_lived = longest > UNKNOWN_LIFE_SECONDS || may_outlive;

    double mean_life = mortal ? (def->lifetime.min + def->lifetime.max) / 2 : 1;
    double emitting = emitter->loops || mean_life < def->duration ? mean_life : def->duration;
    double loops_alive = emitter->loops ? floor(mean_life / def->duration) + 1 : 1;
    double count = def->rate * emitting + (double)emitter->burst_total * loops_alive;
    emitter->expected_count = count < def->max_particles ? (size_t)count : def->max_particles;
}

/* The first axis is `first`, which is square to `along`, or any if that has no length. */
static void make_axes(mote_vec3 axes[3], mote_vec3 along, mote_vec3 first)
{
    axes[0] = vec_length(first) > 1e-4f ? vec_unit(first) : vec_square_to(along);
    axes[1] = vec_cross(along, axes[0]);
    axes[2] = along;
}

static void compile_axes(mote_emitter *emitter, mote_axis up)
{
    const mote_velocity *velocity = &emitter->def.velocity;
    const mote_vec3 none = {0, 0, 0}, direction = vec_unit(velocity->direction);
    make_axes(emitter->cone_axes, direction,
              vec_is_zero(velocity->normal) ? none : vec_cross(vec_unit(velocity->normal), direction));
    emitter->cone_depth = (float)(1 - mote_angle_of(velocity->spread).cos);

    const mote_shape *shape = &emitter->def.shape;
    const mote_vec3 axis = direction_or_up(shape->axis, up), x = {1, 0, 0}, y = {0, 1, 0}, z = {0, 0, 1};
    const mote_vec3 start = fabsf(axis.x) > 0.9999f ? y : x;
    make_axes(emitter->shape_axes, axis,
              shape_is_arc(shape) ? vec_along(start, axis, -vec_dot(start, axis)) : none);

    const mote_vec3 scale = vec_is_zero(shape->scale) ? (mote_vec3){1, 1, 1} : shape->scale, own[3] = {x, y, z};
    const float square = quat_dot(shape->rotation, shape->rotation);
    const bool turned = square > 1e-30f;
    const mote_quat turn = turned ? quat_scale(shape->rotation, 1 / sqrtf(square)) : (mote_quat){0, 0, 0, 1};
    for (int i = 0; i < 3; i++)
        emitter->reshaped_axes[i] = quat_rotate(turn, vec_scale(own[i], vec_axis(scale, i)));
    emitter->reshaped = turned || !vec_is_zero(shape->scale);
}

static bool compile_mesh(mote_emitter *emitter, mote_arena *arena, mote_error *error)
{
    mote_shape *mesh = &emitter->def.shape;
    if (mesh->type != MOTE_SHAPE_MESH) return true;
    mesh->vertices = mote_arena_copy(arena, mesh->vertices, mesh->vertex_count * sizeof *mesh->vertices, error);
    mesh->triangles =
        mote_arena_copy(arena, mesh->triangles, mesh->triangle_count * sizeof *mesh->triangles, error);
    float *shares = mote_arena_take(arena, mesh->triangle_count * sizeof *shares, error);
    if (!mesh->vertices || !mesh->triangles || !shares) return false;
    double total = 0;
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        mote_vec3 normal = triangle_normal(mesh, i);
        total += vec_dot(normal, vec_unit(normal));
        shares[i] = (float)total;
    }
    for (size_t i = 0; i < mesh->triangle_count; i++) shares[i] /= (float)total;
    emitter->mesh_shares = shares;
    return true;
}

static bool compile_motion(mote_emitter *emitter, mote_axis up, mote_arena *arena, mote_error *error)
{
    mote_emitter_def *def = &emitter->def;
    if (def->collision.response == MOTE_RESPONSE_NONE) def->collision.collider_count = 0;
    mote_force *forces = mote_arena_copy(arena, def->forces, def->force_count * sizeof *forces, error);
    mote_solid *solids = mote_arena_take(arena, def->collision.collider_count * sizeof *solids, error);
    mote_ramp *ramps = mote_arena_take(arena, def->force_count * sizeof *ramps, error);
    if (!forces || !solids || !ramps) return false;
    for (size_t i = 0; i < def->force_count; i++) {
        forces[i].axis = direction_or_up(forces[i].axis, up);
        ramps[i] = (mote_ramp){0};
        if (!compile_ramp(&ramps[i], forces[i].over_life.keys, forces[i].over_life.count, arena, error))
            return false;
    }
    emitter->force_ramps = ramps;
    for (size_t i = 0; i < def->collision.collider_count; i++) {
        solids[i] = mote_solid_from(&def->collision.colliders[i], up);
        mote_collider *own = &solids[i].collider;
        if (own->type != MOTE_COLLIDER_HEIGHT_FIELD) continue;
        own->heights = mote_arena_copy(arena, own->heights, own->height_count * sizeof *own->heights, error);
        if (!own->heights) return false;
    }
    def->forces = forces;
    emitter->solids = solids;
    emitter->integrated = def->force_count || emitter->speed_ramp.count || def->speed_limit > 0 ||
                          (def->world_wind != 0 && def->drag > 0) ||
                          def->collision.response != MOTE_RESPONSE_NONE;
    if (def->trail.time > 0)
        emitter->trail_interval = to_ticks(fmax(def->trail.time / def->trail.segments, 1e-6));
    return true;
}

static bool copy_name(const char **name, mote_arena *arena, mote_error *error)
{
    const char *text = *name ? *name : "";
    *name = mote_arena_copy(arena, text, strlen(text) + 1, error);
    return *name != NULL;
}

static bool compile_links(mote_emitter *emitter, mote_arena *arena, mote_error *error)
{
    mote_emitter_def *def = &emitter->def;
    mote_sub_emitter *subs =
        mote_arena_copy(arena, def->sub_emitters, def->sub_emitter_count * sizeof *subs, error);
    mote_binding *bindings =
        mote_arena_copy(arena, def->bindings, def->binding_count * sizeof *bindings, error);
    if (!subs || !bindings || !copy_name(&def->name, arena, error)) return false;
    def->sub_emitters = subs;
    def->bindings = bindings;
    emitter->triggers = (uint32_t)def->report_collisions << MOTE_TRIGGER_COLLISION |
                        (uint32_t)def->report_deaths << MOTE_TRIGGER_DEATH;
    for (size_t i = 0; i < def->sub_emitter_count; i++) {
        emitter->triggers |= 1u << subs[i].on;
        if (!copy_name(&subs[i].emitter, arena, error)) return false;
    }
    for (size_t i = 0; i < def->binding_count; i++)
        if (!copy_name(&bindings[i].parameter, arena, error)) return false;
    return true;
}

bool mote_emitter_compile(mote_emitter *emitter, const mote_emitter_def *def, mote_axis up, mote_arena *arena,
                          mote_error *error)
{
    *emitter = (mote_emitter){.def = *def};
    mote_look_settle(&emitter->def.look);
    compile_axes(emitter, up);
    if (!compile_schedule(emitter, def, arena, error) || !compile_curves(emitter, def, arena, error) ||
        !compile_mesh(emitter, arena, error) || !compile_motion(emitter, up, arena, error) ||
        !compile_links(emitter, arena, error))
        return false;
    estimate_lives(emitter);
    return true;
}

/* Raises the generations of an emitter's targets, and makes it look back over their lives too. */
static void pass_links(mote_emitter *emitter)
{
    for (size_t i = 0; i < emitter->def.sub_emitter_count; i++) {
        mote_emitter *target = emitter + emitter->targets[i];
        target->manual = false;
        if (target->generation <= emitter->generation) target->generation = emitter->generation + 1;
        mote_ticks both =
            emitter->longest_life == NEVER ? NEVER : ticks_after(emitter->longest_life, target->look_back);
        if (both > emitter->look_back) emitter->look_back = both;
    }
}

void mote_emitters_link(mote_emitter *emitters, size_t count)
{
    for (mote_emitter *emitter = emitters; emitter < emitters + count; emitter++)
        for (size_t i = 0; i < emitter->def.sub_emitter_count; i++) {
            const mote_emitter *target = emitters;
            while (strcmp(target->def.name, emitter->def.sub_emitters[i].emitter) != 0) target++;
            emitter->targets[i] = (int)(target - emitter);
        }
    for (int pass = 0; pass < MOTE_MAX_SUB_EMITTER_DEPTH; pass++)
        for (size_t i = 0; i < count; i++) pass_links(&emitters[i]);
    for (mote_emitter *emitter = emitters; emitter < emitters + count; emitter++)
        emitter->restless = emitter_steps(emitter) || emitter->trail_interval || emitter->generation > 0 ||
                            emitter_tells(emitter, MOTE_TRIGGER_ALONG) || emitter->def.bounds.follow_camera;
}
