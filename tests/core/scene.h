/* Short ways to set up a world and read it back. */
#ifndef TESTS_CORE_SCENE_H
#define TESTS_CORE_SCENE_H

#include "support/check.h"

#define V(x, y, z) ((mote_vec3){x, y, z})
#define EXACTLY(value) ((mote_range){value, value})
#define PI 3.141592653589793

#define assert_vec(v, ex, ey, ez, tolerance) \
    (assert_near((v).x, ex, tolerance), assert_near((v).y, ey, tolerance), assert_near((v).z, ez, tolerance))

static inline mote_world *new_world(void)
{
    mote_world *world = mote_world_create(NULL, NULL);
    require(world);
    return world;
}

static inline mote_effect *new_effect(const mote_emitter_def *def)
{
    mote_error error;
    mote_effect *effect = mote_effect_from_emitter(def, &error);
    assert_string_equal(error.message, "");
    return effect;
}

static inline mote_instance play_at(mote_world *world, const mote_emitter_def *def, mote_transform transform)
{
    mote_effect *effect = new_effect(def);
    mote_play_def play = mote_default_play_def();
    play.transform = transform;
    mote_instance instance = mote_play_with(world, effect, &play);
    mote_effect_release(effect);
    require(!MOTE_IS_NULL(instance));
    return instance;
}

static inline mote_instance play(mote_world *world, const mote_emitter_def *def)
{
    return play_at(world, def, mote_transform_at(V(0, 0, 0)));
}

/* It lasts until the next call. */
static inline mote_emitter_def burst_of(uint32_t count)
{
    static mote_burst burst;
    burst.count = count;
    mote_emitter_def def = mote_default_emitter_def();
    def.bursts = &burst;
    def.burst_count = 1;
    return def;
}

static inline mote_emitter_def thrown(mote_vec3 velocity)
{
    mote_emitter_def def = burst_of(1);
    def.velocity.min = def.velocity.max = velocity;
    return def;
}

static inline mote_emitter_def steady(double rate, double lifetime)
{
    mote_emitter_def def = mote_default_emitter_def();
    def.rate = rate;
    def.lifetime = EXACTLY(lifetime);
    return def;
}

static inline mote_effect_def effect_of(const mote_emitter_def *emitters, size_t count)
{
    mote_effect_def def = mote_default_effect_def();
    def.emitters = emitters;
    def.emitter_count = count;
    return def;
}

static inline mote_effect *create(mote_effect_def def)
{
    mote_error error;
    mote_effect *effect = mote_effect_create(&def, &error);
    assert_string_equal(error.message, "");
    return effect;
}

static inline mote_instance play_effect(mote_world *world, mote_effect_def def, mote_vec3 position)
{
    mote_effect *effect = create(def);
    mote_instance instance = mote_play(world, effect, position);
    mote_effect_release(effect);
    return instance;
}

/* Whole frames, and then what is left over. */
static inline void run(mote_world *world, double seconds, double fps)
{
    long frames = (long)(seconds * fps + 1e-9);
    for (long i = 0; i < frames; i++) assert_true(mote_world_update(world, 1 / fps));
    assert_true(mote_world_update(world, fmax(seconds - (double)frames / fps, 0)));
}

typedef struct crowd {
    const mote_particle *at;
    size_t count;
} crowd;

/* They last until the next call. */
static inline crowd look_at_emitter(const mote_world *world, mote_instance instance, size_t emitter)
{
    static mote_particle particles[100000];
    size_t count = mote_get_particles(world, instance, emitter, particles, LENGTH(particles));
    require(count <= LENGTH(particles));
    return (crowd){particles, count};
}

static inline crowd look_at(const mote_world *world, mote_instance instance)
{
    return look_at_emitter(world, instance, 0);
}

static inline mote_particle only_particle(const mote_world *world, mote_instance instance)
{
    crowd all = look_at(world, instance);
    assert_int_equal(all.count, 1);
    return all.at[0];
}

static inline double length_of(double x, double y, double z)
{
    return sqrt(x * x + y * y + z * z);
}

#define LENGTH_OF(v) length_of((v).x, (v).y, (v).z)

static inline const mote_draw_list *draw_with(mote_world *world, mote_camera camera)
{
    const mote_draw_list *list = mote_world_draw_list(world, &camera);
    require(list);
    return list;
}

static inline const mote_draw_list *draw_from(mote_world *world, mote_vec3 eye, mote_vec3 target)
{
    return draw_with(world, mote_camera_look_at(eye, target, 60, 640, 480));
}

/* The batch that holds the list's quad number `index`, which becomes its number in that batch. */
static inline const mote_batch *batch_of(const mote_draw_list *list, size_t *index)
{
    require(*index < list->quad_count);
    const mote_batch *batch = list->batches;
    for (; *index >= batch->count; batch++) *index -= batch->count;
    return batch;
}

static inline mote_record record_at(const mote_draw_list *list, size_t index)
{
    const mote_batch *batch = batch_of(list, &index);
    return mote_batch_record(batch, index);
}

typedef struct corners {
    mote_vec3 top_left, bottom_left, bottom_right, top_right;
} corners;

static inline corners corners_at(const mote_draw_list *list, size_t index)
{
    mote_vertex v[4];
    const mote_batch *batch = batch_of(list, &index);
    mote_expand_quads(list, batch, index, 1, v);
    return (corners){v[0].position, v[1].position, v[2].position, v[3].position};
}

static inline mote_billboard_set new_set(mote_world *world, mote_look look)
{
    mote_billboard_set_def def = mote_default_billboard_set_def();
    def.look = look;
    mote_billboard_set set = mote_billboard_set_create(world, &def);
    require(!MOTE_IS_NULL(set));
    return set;
}

#endif
