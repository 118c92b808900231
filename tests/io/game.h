/* A game that uses a little of everything. */
#ifndef TESTS_IO_GAME_H
#define TESTS_IO_GAME_H

#include "core/scene.h"

#include <mote/io.h>

typedef struct game {
    mote_world *world;
    mote_effect *effect;
    mote_camera camera;
    mote_instance instance;
    mote_billboard_set set;
    mote_billboard billboard;
    mote_billboard_field field;
    mote_field_member member;
    mote_label label;
} game;

static inline mote_effect *load_everything(mote_allocator allocator, mote_error *error)
{
    mote_load_def def = mote_default_load_def();
    def.path = SOURCE_DIR "/tests/io/everything.json";
    def.allocator = allocator;
    return mote_effect_load_with(&def, error);
}

/* Stops at the first call that fails. */
static inline bool populate(game *to)
{
    mote_world *world = to->world;
    const mote_species species = mote_default_species();
    mote_field_def field = mote_default_field_def();
    field.species = &species;
    field.species_count = 1;
    mote_label_def label = mote_default_label_def();
    label.text = "Yo";
    const mote_collider ground = mote_default_collider(MOTE_COLLIDER_PLANE);
    to->camera = mote_camera_look_at(V(0, 1, 10), V(0, 0, 0), 60, 640, 480);
    return mote_world_set_colliders(world, &ground, 1, (mote_dvec3){0, 0, 0}) &&
           !MOTE_IS_NULL(to->instance = mote_play(world, to->effect, V(0, 0, 0))) &&
           !MOTE_IS_NULL(to->set = mote_billboard_set_create(world, NULL)) &&
           !MOTE_IS_NULL(to->billboard = mote_billboard_add(world, to->set, mote_place(V(1, 0, 0), 1, 1))) &&
           !MOTE_IS_NULL(to->field = mote_field_create(world, &field)) &&
           !MOTE_IS_NULL(to->member = mote_field_add(world, to->field, 0, mote_place(V(2, 0, 0), 1, 1))) &&
           !MOTE_IS_NULL(to->label = mote_label_add(world, &label, (mote_dvec3){0, 2, 0}));
}

/* The world updates and draws, and every corner that it draws is a finite one. */
static inline void assert_healthy(const game *playing)
{
    assert_true(mote_world_update(playing->world, 0.02));
    const mote_draw_list *list = draw_with(playing->world, playing->camera);
    assert_true(list->quad_count > 200);
    for (const mote_batch *batch = list->batches; batch < list->batches + list->batch_count; batch++)
        for (size_t each = 0; each < batch->count; each++) {
            mote_vertex corners[4];
            mote_expand_quads(list, batch, each, 1, corners);
            require(isfinite(LENGTH_OF(corners[0].position) + LENGTH_OF(corners[2].position)));
        }
}

#endif
