#include "effect/compiled_emitter.h"

#include "effect/keyed_ring.h"
#include "effect/look.h"

#include <stdlib.h>

/* How far back to spawn after a pause, when nothing says how long particles live. */
#define UNKNOWN_LIFE_SECONDS 60.0

static bool compile_ramp(mote_ramp *ramp, mote_curve curve, mote_arena *arena, mote_error *error)
{
    const mote_key *keys = curve.keys;
    const size_t count = curve.count;
    bool all_ones = true;
    for (size_t i = 0; i < count; i++) all_ones = all_ones && keys[i].value == 1;
    if (all_ones) return true;

    mote_segment *segments = mote_arena_alloc(arena, count * sizeof *segments, error);
    if (!segments) return false;
    bool ends_in_step = true;
    for (size_t i = 0; i < count; i++) {
        segments[i] = (mote_segment){keys[i].t, keys[i].value, 0};
        if (i == 0) continue;
        float span = keys[i].t - keys[i - 1].t;
        ends_in_step = span < 1e-9f;
        if (!ends_in_step) segments[i - 1].slope = (keys[i].value - keys[i - 1].value) / span;
    }
    /* A kernel clamps `t` to the first segment's, which must then lie before a jump at the first key. */
    if (count > 1 && keys[0].t > 0 && keys[1].t - keys[0].t < 1e-9f) segments[0].t = 0;
    /* The last key needs a segment of its own only if the curve jumps there. */
    *ramp = (mote_ramp){segments, ends_in_step ? count : count - 1, keys[count - 1].t};
    return true;
}

static bool compile_color_ramps(mote_ramp ramps[4], mote_color_curve curve, mote_arena *arena,
                                mote_error *error)
{
    for (int channel = 0; channel < 4; channel++) {
        mote_key keys[MOTE_MAX_CURVE_KEYS];
        for (size_t i = 0; i < curve.count; i++) {
            const mote_color color = curve.keys[i].value;
            const float channels[4] = {color.r, color.g, color.b, color.a};
            keys[i] = (mote_key){curve.keys[i].t, channels[channel]};
        }
        if (!compile_ramp(&ramps[channel], (mote_curve){keys, curve.count}, arena, error)) return false;
    }
    return true;
}

/* A keyed ring's morph has a step for each key, however those are spaced. */
static bool compile_ring_morph(mote_compiled_emitter *emitter, mote_arena *arena, mote_error *error)
{
    const mote_look_mesh *mesh = &emitter->def.look.mesh;
    if (mesh->type != MOTE_MESH_KEYED_RING) return true;
    emitter->ring_variants = (uint32_t)mote_count_ring_variants(mesh);
    const float steps = max_float((float)(emitter->ring_variants * mesh->key_count - 1), 1);
    emitter->variant_step = (float)mesh->key_count / steps;
    mote_key keys[MOTE_MAX_CURVE_KEYS];
    for (size_t i = 0; i < mesh->key_count; i++) keys[i] = (mote_key){mesh->keys[i].t, (float)i / steps};
    return compile_ramp(&emitter->morph_ramp, (mote_curve){keys, mesh->key_count}, arena, error);
}

static bool compile_curves(mote_compiled_emitter *emitter, const mote_emitter_def *def, mote_arena *arena,
                           mote_error *error)
{
    static const mote_color_key fading[] = {{0, {1, 1, 1, 1}}, {1, {1, 1, 1, 0}}};
    const mote_color_curve trail_colors =
        def->trail.color_along.count ? def->trail.color_along : (mote_color_curve){fading, COUNT_OF(fading)};
    return compile_color_ramps(emitter->color_ramps, def->color_over_life, arena, error) &&
           compile_color_ramps(emitter->trail_color_ramps, trail_colors, arena, error) &&
           compile_ramp(&emitter->trail_width_ramp, def->trail.width_along, arena, error) &&
           compile_color_ramps(emitter->palette_ramps, def->palette, arena, error) &&
           compile_ring_morph(emitter, arena, error) &&
           compile_ramp(&emitter->speed_ramp, def->speed_over_life, arena, error) &&
           compile_ramp(&emitter->size_ramp, def->size_over_life, arena, error) &&
           compile_ramp(&emitter->side_ramps[0], def->width_over_life, arena, error) &&
           compile_ramp(&emitter->side_ramps[1], def->height_over_life, arena, error) &&
           compile_ramp(&emitter->side_ramps[2], def->depth_over_life, arena, error);
}

static int compare_bursts(const void *a, const void *b)
{
    mote_ticks first = ((const mote_timed_burst *)a)->time, second = ((const mote_timed_burst *)b)->time;
    return (first > second) - (first < second);
}

static bool compile_schedule(mote_compiled_emitter *emitter, const mote_emitter_def *def, mote_arena *arena,
                             mote_error *error)
{
    emitter->duration = to_ticks(def->duration);
    emitter->loops = def->loop && emitter->duration != NEVER && emitter->duration > 0;
    emitter->delay = to_ticks(def->delay);
    emitter->prewarm = to_ticks(def->prewarm);
    emitter->manual =
        def->rate == 0 && def->rate_over_distance == 0 && def->burst_count == 0 && !emitter_sweeps(emitter);
    if (!mote_rate_integral_compile(&emitter->rate_integral, def->rate_over_time, def->duration, arena, error))
        return false;
    if (mote_rate_integral_at(&emitter->rate_integral, def->duration) == 0) emitter->def.rate = 0;

    size_t capacity = 0;
    for (size_t i = 0; i < def->burst_count; i++) capacity += 1 + (size_t)def->bursts[i].repeats;
    mote_timed_burst *bursts = mote_arena_alloc(arena, capacity * sizeof *bursts, error);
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
    /* The last births may wait for a frame that comes after the duration. */
    if (def->spawn_fps > 0 && !emitter->loops && emitter->duration != NEVER)
        emitter->duration += to_ticks(fmin(1 / (double)def->spawn_fps, MOTE_MAX_SECONDS));
    return true;
}

static bool compile_lifetime(mote_compiled_emitter *emitter, mote_arena *arena, mote_error *error)
{
    mote_curve *curve = &emitter->def.lifetime_over_time;
    emitter->max_lifetime = emitter->def.lifetime.max;
    if (emitter->max_lifetime == MOTE_FOREVER) curve->count = 0;
    if (curve->count == 0) return true;
    float peak = 0;
    for (size_t i = 0; i < curve->count; i++) peak = max_float(peak, curve->keys[i].value);
    emitter->max_lifetime = fmin(emitter->max_lifetime * peak, MOTE_MAX_SECONDS);
    return ARENA_KEEP(arena, curve->keys, curve->count, error);
}

static void estimate_lifetimes(mote_compiled_emitter *emitter)
{
    const mote_emitter_def *def = &emitter->def;
    bool mortal = def->lifetime.max < MOTE_FOREVER;
    bool may_outlive = def->spawn || def->update || def->bounds.outside == MOTE_OUTSIDE_RESPAWN;
    bool may_die_early = def->spawn || def->update || def->bounds.outside == MOTE_OUTSIDE_KILL ||
                         def->collision.response == MOTE_RESPONSE_DIE || def->target.radius > 0;
    bool endless = def->rate > 0 || emitter->loops;

    /* The margin covers a lifetime that was rounded up to a float. */
    double longest = emitter->max_lifetime * (1 + 1e-6) + (emitter_sweeps(emitter) ? SWEEP_LINGER : 0);
    if (mortal && !may_outlive)
        emitter->look_back = to_ticks(longest);
    else if (endless && (mortal || may_die_early))
        emitter->look_back = to_ticks(UNKNOWN_LIFE_SECONDS + (mortal ? longest : 0));
    else
        emitter->look_back = NEVER;
    emitter->exact_births = !mortal || def->spawn || def->update;
    emitter->longest_life = emitter->look_back;
    if (emitter->look_back != NEVER) emitter->look_back += to_ticks(def->trail.time);
    emitter->long_lived = longest > UNKNOWN_LIFE_SECONDS || may_outlive;

    double mean_life = mortal ? (def->lifetime.min + def->lifetime.max) / 2 : 1;
    double emitting = emitter->loops || mean_life < def->duration ? mean_life : def->duration;
    double loops_alive = emitter->loops ? floor(mean_life / def->duration) + 1 : 1;
    double count = def->rate * emitting + (double)emitter->burst_total * loops_alive;
    emitter->expected_count = count < def->max_particles ? (size_t)count : def->max_particles;
}

/* An orthonormal basis whose last axis is `along`. `first` is perpendicular to that, or zero for any axis. */
static void make_axes(mote_vec3 axes[3], mote_vec3 along, mote_vec3 first)
{
    axes[0] = vec_length(first) > 1e-4f ? vec_normalize(first) : vec_perpendicular(along);
    axes[1] = vec_cross(along, axes[0]);
    axes[2] = along;
}

static void compile_axes(mote_compiled_emitter *emitter, mote_axis up)
{
    const mote_velocity *velocity = &emitter->def.velocity;
    const mote_vec3 none = {0, 0, 0}, direction = vec_normalize(velocity->direction);
    make_axes(emitter->cone_axes, direction,
              vec_is_zero(velocity->normal) ? none : vec_cross(vec_normalize(velocity->normal), direction));
    emitter->cone_depth = (float)(1 - mote_cos_sin(velocity->spread).cos);

    const mote_shape *shape = &emitter->def.shape;
    const mote_vec3 axis = direction_or_up(shape->axis, up), x = {1, 0, 0}, y = {0, 1, 0}, z = {0, 0, 1};
    const mote_vec3 start = fabsf(axis.x) > 0.9999f ? y : x;
    make_axes(emitter->shape_axes, axis, shape_is_arc(shape) ? vec_reject(start, axis) : none);

    const mote_vec3 scale = vec_is_zero(shape->scale) ? (mote_vec3){1, 1, 1} : shape->scale, own[3] = {x, y, z};
    const float length_squared = quat_dot(shape->rotation, shape->rotation);
    const bool rotated = length_squared > 1e-30f;
    const mote_quat rotation =
        rotated ? quat_scale(shape->rotation, 1 / sqrtf(length_squared)) : (mote_quat){0, 0, 0, 1};
    for (int i = 0; i < 3; i++)
        emitter->reshaped_axes[i] = quat_rotate(rotation, vec_scale(own[i], vec_axis(scale, i)));
    emitter->reshaped = rotated || !vec_is_zero(shape->scale);
}

bool mote_spawn_mesh_measure(mote_spawn_mesh *mesh, float *cdf)
{
    double total = 0;
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        mote_vec3 normal = triangle_normal(mesh, i);
        total += vec_dot(normal, vec_normalize(normal));
        cdf[i] = (float)total;
    }
    for (size_t i = 0; total > 0 && i < mesh->triangle_count; i++) cdf[i] /= (float)total;
    mesh->cdf = cdf;
    return total > 0;
}

static bool compile_mesh(mote_compiled_emitter *emitter, mote_arena *arena, mote_error *error)
{
    mote_shape *shape = &emitter->def.shape;
    if (shape->type == MOTE_SHAPE_POINTS)
        return ARENA_KEEP(arena, shape->vertices, shape->vertex_count, error) &&
               ARENA_KEEP(arena, shape->vertex_angles, shape->vertex_angle_count, error);
    if (shape->type != MOTE_SHAPE_MESH) return true;
    float *cdf = mote_arena_alloc(arena, shape->triangle_count * sizeof *cdf, error);
    if (!cdf || !ARENA_KEEP(arena, shape->vertices, shape->vertex_count, error) ||
        !ARENA_KEEP(arena, shape->triangles, shape->triangle_count, error))
        return false;
    emitter->mesh =
        (mote_spawn_mesh){shape->vertices, shape->triangles, NULL, shape->vertex_count, shape->triangle_count};
    mote_spawn_mesh_measure(&emitter->mesh, cdf);
    return true;
}

static bool compile_transform(mote_compiled_emitter *emitter, mote_arena *arena, mote_error *error)
{
    mote_emitter_def *def = &emitter->def;
    mote_ramp *ramps = mote_arena_alloc(arena, def->animation_count * sizeof *ramps, error);
    if (!ramps || !ARENA_KEEP(arena, def->animations, def->animation_count, error)) return false;
    for (size_t i = 0; i < def->animation_count; i++) {
        emitter->animated |= 1u << def->animations[i].type;
        if (!compile_ramp(&ramps[i], def->animations[i].curve, arena, error)) return false;
    }
    emitter->animation_ramps = ramps;
    emitter->serves_game = def->light.radius > 0 || def->look.mesh.type == MOTE_MESH_HOST;
    emitter->tilt = mote_quat_of_angles(def->orientation.angles);
    make_axes(emitter->spin_axes, direction_or_up(def->orientation.axis, emitter->up), (mote_vec3){0, 0, 0});
    emitter->spin_cap_depth = (float)(1 - mote_cos_sin(def->orientation.spread).cos);
    emitter->slows_axis_spin = emitter_slows_axis_spin(&emitter->def);
    emitter->has_transform =
        emitter->animated || look_is_oriented(&def->look) ||
        (def->strip.oriented && def->look.facing == MOTE_FACING_RIBBON) ||
        !mote_is_default(&mote_format_orientation, &def->orientation, &(mote_orientation){0});
    return ARENA_KEEP(arena, def->strip.width_along.keys, def->strip.width_along.count, error) &&
           ARENA_KEEP(arena, def->strip.color_along.keys, def->strip.color_along.count, error);
}

static void compile_weather(mote_compiled_emitter *emitter, mote_axis up)
{
    const mote_emitter_def *def = &emitter->def;
    const mote_velocity *velocity = &def->velocity;
    const mote_vec3 mean_velocity =
        vec_mul_add(vec_scale(vec_add(velocity->min, velocity->max), 0.5f), emitter->cone_axes[2],
                    velocity->spread < 180 ? (float)(velocity->speed.min + velocity->speed.max) / 2 : 0);
    const mote_vec3 pull = vec_mul_add(def->acceleration, def->wind, def->drag);
    emitter->falls_from_sky =
        def->bounds.follow_camera && !def->bounds.indoors && def->collision.world &&
        def->collision.response != MOTE_RESPONSE_NONE &&
        (vec_dot(mean_velocity, axis_vector(up)) < 0 || vec_dot(pull, axis_vector(up)) < 0);
    emitter->wrap_size = def->bounds.outside == MOTE_OUTSIDE_WRAP ? vec_sub(def->bounds.max, def->bounds.min)
                                                                  : (mote_vec3){INFINITY, INFINITY, INFINITY};
}

mote_compiled_collider mote_compile_collider(const mote_collider *collider, mote_axis up)
{
    mote_compiled_collider compiled = {*collider, up, -INFINITY};
    compiled.collider.normal = direction_or_up(collider->normal, up);
    compiled.collider.rotation =
        quat_scale(collider->rotation, 1 / sqrtf(quat_dot(collider->rotation, collider->rotation)));
    if (collider->type != MOTE_COLLIDER_HEIGHT_FIELD) return compiled;
    for (size_t i = 0; i < collider->height_count; i++)
        compiled.top = max_float(compiled.top, collider->heights[i]);
    compiled.top *= vec_dot(collider->size, axis_vector(up));
    return compiled;
}

static bool compile_motion(mote_compiled_emitter *emitter, mote_axis up, mote_arena *arena, mote_error *error)
{
    mote_emitter_def *def = &emitter->def;
    if (def->collision.response == MOTE_RESPONSE_NONE) def->collision.collider_count = 0;
    mote_force *forces = mote_arena_copy(arena, def->forces, def->force_count * sizeof *forces, error);
    mote_compiled_collider *colliders =
        mote_arena_alloc(arena, def->collision.collider_count * sizeof *colliders, error);
    mote_ramp *ramps = mote_arena_alloc(arena, 2 * def->force_count * sizeof *ramps, error);
    if (!forces || !colliders || !ramps) return false;
    for (size_t i = 0; i < def->force_count; i++) {
        forces[i].axis = direction_or_up(forces[i].axis, up);
        if (!compile_ramp(&ramps[i], forces[i].over_life, arena, error) ||
            !compile_ramp(&ramps[def->force_count + i], forces[i].falloff, arena, error))
            return false;
    }
    emitter->force_ramps = ramps;
    emitter->falloff_ramps = ramps + def->force_count;
    for (size_t i = 0; i < def->collision.collider_count; i++) {
        colliders[i] = mote_compile_collider(&def->collision.colliders[i], up);
        mote_collider *own = &colliders[i].collider;
        if (own->type == MOTE_COLLIDER_HEIGHT_FIELD &&
            !ARENA_KEEP(arena, own->heights, own->height_count, error))
            return false;
    }
    if (emitter->speed_ramp.count == 0) def->speed_over_life.count = 0; /* all ones, so it does nothing */
    def->forces = forces;
    emitter->colliders = colliders;
    emitter->integrated = def->force_count || emitter->speed_ramp.count || def->speed_limit > 0 ||
                          def->target.radius > 0 || (def->world_wind != 0 && def->drag > 0) ||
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

static bool compile_links(mote_compiled_emitter *emitter, mote_arena *arena, mote_error *error)
{
    mote_emitter_def *def = &emitter->def;
    mote_sub_emitter *subs =
        mote_arena_copy(arena, def->sub_emitters, def->sub_emitter_count * sizeof *subs, error);
    mote_binding *bindings =
        mote_arena_copy(arena, def->bindings, def->binding_count * sizeof *bindings, error);
    mote_particle_cue *cues = mote_arena_copy(arena, def->cues, def->cue_count * sizeof *cues, error);
    if (!subs || !bindings || !cues || !copy_name(&def->name, arena, error)) return false;
    const char **const parameters[] = {&def->at, &def->target.parameter, &def->color_parameter};
    for (size_t i = 0; i < COUNT_OF(parameters); i++) {
        if (*parameters[i] && !**parameters[i]) *parameters[i] = NULL;
        if (*parameters[i] && !copy_name(parameters[i], arena, error)) return false;
    }
    def->cues = cues;
    def->sub_emitters = subs;
    def->bindings = bindings;
    emitter->triggers = (uint32_t)def->report_collisions << MOTE_TRIGGER_COLLISION |
                        (uint32_t)(def->report_deaths || def->trail.time > 0) << MOTE_TRIGGER_DEATH;
    emitter->leads_to_events = def->report_collisions || def->report_deaths || def->cue_count;
    for (size_t i = 0; i < def->cue_count; i++) {
        emitter->triggers |= 1u << cue_trigger(&cues[i]);
        if (!copy_name(&cues[i].name, arena, error)) return false;
    }
    for (size_t i = 0; i < def->sub_emitter_count; i++) {
        emitter->triggers |= 1u << subs[i].on;
        if (!copy_name(&subs[i].emitter, arena, error)) return false;
    }
    for (size_t i = 0; i < def->binding_count; i++)
        if (!copy_name(&bindings[i].parameter, arena, error)) return false;
    return true;
}

/* The parameter multiplies a white particle, and so replaces its colour. */
static void whiten(mote_emitter_def *def)
{
    mote_color *const colors[] = {&def->color.min, &def->color.max, &def->end_color.min, &def->end_color.max};
    for (size_t i = 0; i < COUNT_OF(colors); i++) *colors[i] = (mote_color){1, 1, 1, colors[i]->a};
}

bool mote_emitter_compile(mote_compiled_emitter *emitter, const mote_emitter_def *def, mote_axis up,
                          mote_arena *arena, mote_error *error)
{
    *emitter = (mote_compiled_emitter){.def = *def, .up = up};
    mote_look_resolve(&emitter->def.look);
    compile_axes(emitter, up);
    compile_weather(emitter, up);
    if (!compile_schedule(emitter, def, arena, error) || !compile_curves(emitter, def, arena, error) ||
        !compile_mesh(emitter, arena, error) || !compile_motion(emitter, up, arena, error) ||
        !compile_links(emitter, arena, error) || !compile_lifetime(emitter, arena, error) ||
        !compile_transform(emitter, arena, error))
        return false;
    if (!emitter->def.color_parameter) return true;
    whiten(&emitter->def);
    for (int i = 0; i < 3; i++) emitter->palette_ramps[i].count = 0;
    return true;
}

static void bound_by_parent(mote_compiled_emitter *emitter)
{
    if (!emitter->follows || !emitter->def.inherit.death || emitter->longest_life != NEVER ||
        emitter[emitter->parent].longest_life == NEVER)
        return;
    emitter->longest_life = emitter[emitter->parent].longest_life;
    emitter->look_back = emitter->longest_life + to_ticks(emitter->def.trail.time);
    emitter->exact_births = emitter->def.spawn || emitter->def.update;
}

/* Raises the generations of an emitter's targets, and extends its `look_back` over their lifetimes. */
static void propagate_links(mote_compiled_emitter *emitter)
{
    for (size_t i = 0; i < emitter->def.sub_emitter_count; i++) {
        mote_compiled_emitter *target = emitter + emitter->targets[i];
        target->manual = false;
        target->wrap_size = vec_min(target->wrap_size, emitter->wrap_size);
        emitter->leads_to_events = emitter->leads_to_events || target->leads_to_events;
        if (target->generation <= emitter->generation) target->generation = emitter->generation + 1;
        mote_ticks both =
            emitter->longest_life == NEVER ? NEVER : ticks_after(emitter->longest_life, target->look_back);
        if (both > emitter->look_back) emitter->look_back = both;
    }
}

static void link_inheritance(mote_compiled_emitter *parent, mote_compiled_emitter *child)
{
    const mote_inherit *inherit = &child->def.inherit;
    const bool takes_axes = inherit->rotation != MOTE_INHERIT_NEVER || inherit->scale != MOTE_INHERIT_NEVER;
    child->attached = emitter_is_attached(&child->def);
    child->follows = emitter_follows_parent(&child->def);
    child->has_transform = child->has_transform || child->attached || takes_axes;
    parent->has_transform = parent->has_transform || takes_axes;
    if (!child->follows) return;
    child->parent = (int)(parent - child);
    parent->has_followers = true;
    parent->triggers |= 1u << MOTE_TRIGGER_DEATH;
}

/* Sources are added in order. */
static void add_source(mote_compiled_emitter *target, const mote_compiled_emitter *source)
{
    if (target->source_count == 0) target->first_source = (int)(source - target);
    target->source_count = (int)(source - target) - target->first_source + 1;
}

void mote_emitters_link(mote_compiled_emitter *emitters, size_t count)
{
    for (mote_compiled_emitter *emitter = emitters; emitter < emitters + count; emitter++)
        for (size_t i = 0; i < emitter->def.sub_emitter_count; i++) {
            mote_compiled_emitter *target = emitters;
            while (strcmp(target->def.name, emitter->def.sub_emitters[i].emitter) != 0) target++;
            MOTE_ASSERT(target < emitters + count && target != emitter);
            emitter->targets[i] = (int)(target - emitter);
            link_inheritance(emitter, target);
            if (emitter->def.sub_emitters[i].on == MOTE_TRIGGER_ALONG) add_source(target, emitter);
        }
    mote_emitters_relink(emitters, count);
}

void mote_emitters_relink(mote_compiled_emitter *emitters, size_t count)
{
    for (size_t i = 0; i < count; i++) estimate_lifetimes(&emitters[i]);
    for (int pass = 0; pass < MOTE_MAX_SUB_EMITTER_DEPTH; pass++)
        for (size_t i = 0; i < count; i++) bound_by_parent(&emitters[i]);
    for (int pass = 0; pass < MOTE_MAX_SUB_EMITTER_DEPTH; pass++)
        for (size_t i = 0; i < count; i++) propagate_links(&emitters[i]);
    for (mote_compiled_emitter *emitter = emitters; emitter < emitters + count; emitter++) {
        emitter->exact_births = emitter->exact_births || emitter->leads_to_events;
        emitter->always_updates = emitter->def.bounds.follow_camera || emitter_sweeps(emitter);
        emitter->updates_alive = emitter_steps(emitter) || emitter->trail_interval || emitter->follows ||
                                 emitter_has_trigger(emitter, MOTE_TRIGGER_ALONG);
        if (emitter->follows && emitter->triggers && emitter[emitter->parent].integrated)
            emitter[emitter->parent].keeps_steps = true;
    }
}
