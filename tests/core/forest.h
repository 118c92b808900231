/* Short ways to make a field and read it back. */
#ifndef TESTS_CORE_FOREST_H
#define TESTS_CORE_FOREST_H

#include "core/scene.h"

static inline mote_field new_field(mote_world *world, const mote_species *species, size_t count,
                                   float cell_size)
{
    mote_field_def def = mote_default_field_def();
    def.species = species;
    def.species_count = count;
    def.cell_size = cell_size;
    mote_field field = mote_field_create(world, &def);
    if (MOTE_IS_NULL(field)) fail_msg("%s", mote_world_error(world)->message);
    return field;
}

/* On level ground, around the origin. */
static inline mote_scatter over_square(uint32_t count, float half_side)
{
    return (mote_scatter){.count = count, .min = {-half_side, 0, -half_side}, .max = {half_side, 0, half_side}};
}

typedef struct tree {
    mote_field_member handle;
    size_t species;
    mote_placement placement;
} tree;

typedef struct forest {
    const tree *at;
    size_t count;
} forest;

/* Every member. They last until the next call. */
static inline forest survey(const mote_world *world, mote_field field)
{
    static mote_field_member handles[20000];
    static tree trees[LENGTH(handles)];
    size_t count =
        mote_field_find(world, field, V(-1e9f, -1e9f, -1e9f), V(1e9f, 1e9f, 1e9f), handles, LENGTH(handles));
    require(count <= LENGTH(handles) && count == mote_field_count(world, field));
    for (size_t i = 0; i < count; i++) {
        trees[i].handle = handles[i];
        assert_true(mote_field_get(world, handles[i], &trees[i].species, &trees[i].placement));
    }
    return (forest){trees, count};
}

static inline size_t listed_members(const mote_draw_list *list)
{
    size_t count = 0;
    for (size_t i = 0; i < list->field_count; i++) count += list->fields[i].member_count;
    return count;
}

#endif
