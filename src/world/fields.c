/* The world's fields and their members. */
#include "world/world.h"

#include "effect/look.h"
#include "effect/scatter.h"
#include "effect/validate.h"

#include <stdio.h>

static mote_plot *find_plot(const mote_world *world, mote_field field)
{
    const mote_slot *slot = world ? handle_find(&world->field_handles, field.index, field.generation) : NULL;
    return slot ? slot->object : NULL;
}

static mote_plot *open_plot(mote_world *world, mote_field field)
{
    mote_plot *plot = find_plot(world, field);
    if (world && !plot)
        mote_set_error(world_error(world), MOTE_ERROR_STALE, "the field was destroyed, or its handle is null");
    return plot;
}

/* Its cell, with its place there in `index`. NULL for a stale handle. */
static const mote_field_cell *find_member(const mote_plot *plot, mote_field_member member, uint32_t *index)
{
    if (!plot || member.index >= plot->stand.squares.count) return NULL;
    const mote_field_cell *cell = stand_node(&plot->stand, member.index)->cell;
    *index = mote_cell_search(cell, member.generation);
    return cell && *index < cell->count && cell->members[*index].serial == member.generation ? cell : NULL;
}

static bool check_def(const mote_field_def *def, mote_error *error)
{
    if (!dvec_within_limit(def->origin))
        return FAIL(error, MOTE_ERROR_INVALID, "origin: expected numbers within %g", MAX_PLACE);
    if (!def->species || def->species_count == 0)
        return FAIL(error, MOTE_ERROR_INVALID, "species: expected at least one");
    if (def->species_count > MOTE_MAX_SPECIES)
        return FAIL(error, MOTE_ERROR_LIMIT, "species: %zu is past the limit of %d", def->species_count,
                    MOTE_MAX_SPECIES);
    return check_amount(def->cell_size, MOTE_MAX_VALUE, "a cell_size", error);
}

/* The caller's structs may be those of an earlier release, so the first one's size is the array's stride. */
static bool read_species(const mote_field_def *def, size_t index, mote_species *species, mote_error *error)
{
    char path[32];
    snprintf(path, sizeof path, "species[%zu]", index);
    *species = mote_default_species();
    const char *given = (const char *)def->species + index * def->species->struct_size;
    if (!mote_read_def(species, sizeof *species, given, "mote_default_species", error) ||
        !mote_look_read(&species->look, error))
        return false;
    mote_billboard_def billboard = {.placement = species->placement,
                                    .look = species->look,
                                    .scatter.enabled = true,
                                    .vary = species->vary,
                                    .foliage = species->foliage};
    if (!mote_validate_billboard(&billboard, path, error)) return false;
    const char *obstacle = mote_billboard_obstacle(&billboard);
    return !obstacle || FAIL(error, MOTE_ERROR_INVALID, "%s: in a field, %s", path, obstacle);
}

static bool open_stand(mote_stand *stand, const mote_field_def *def, mote_error *error)
{
    size_t count = def->species_count;
    mote_species *species = mote_allocate(&stand->allocator, count * sizeof *species, error);
    bool good = species != NULL;
    for (size_t i = 0; good && i < count; i++) good = read_species(def, i, &species[i], error);
    good = good && mote_stand_open(stand, species, count, error);
    for (size_t i = 0; good && i < count; i++) stand_grove(stand, i)->cell_size = def->cell_size;
    mote_free(&stand->allocator, species, count * sizeof *species);
    return good;
}

static void destroy_plot(mote_world *world, mote_plot *plot)
{
    mote_stand_close(&plot->stand);
    mote_free(&world->allocator, plot, sizeof *plot);
}

mote_field mote_field_create(mote_world *world, const mote_field_def *def)
{
    if (!world) return (mote_field){0};
    mote_error *error = world_error(world);
    mote_field_def whole = mote_default_field_def();
    if (!mote_read_def(&whole, sizeof whole, def, "mote_default_field_def", error) || !check_def(&whole, error))
        return (mote_field){0};
    mote_plot *plot = mote_allocate_zeroed(&world->allocator, sizeof *plot, error);
    if (!plot) return (mote_field){0};
    plot->origin = whole.origin;
    plot->stand = (mote_stand){.allocator = world->host_allocator, .up = world->up};
    mote_slot *slot =
        open_stand(&plot->stand, &whole, error)
            ? mote_handles_open(&world->field_handles, &plot->handle.index, &world->allocator, error)
            : NULL;
    if (!slot) {
        destroy_plot(world, plot);
        return (mote_field){0};
    }
    slot->object = plot;
    plot->handle.generation = slot->generation;
    chain_append(&world->fields, &plot->link);
    return plot->handle;
}

bool mote_field_destroy(mote_world *world, mote_field field)
{
    mote_plot *plot = open_plot(world, field);
    if (!plot) return false;
    mote_handles_close(&world->field_handles, field.index);
    chain_remove(&world->fields, &plot->link);
    destroy_plot(world, plot);
    return true;
}

static bool check_shares(const float *shares, size_t count, mote_error *error)
{
    bool any = !shares;
    for (size_t i = 0; shares && i < count; i++) {
        if (!check_amount(shares[i], MOTE_MAX_VALUE, "a share", error)) return false;
        any = any || shares[i] > 0;
    }
    return any || FAIL(error, MOTE_ERROR_INVALID, "shares: expected one above 0");
}

bool mote_field_scatter(mote_world *world, mote_field field, const mote_scatter *scatter, const float *shares)
{
    mote_plot *plot = open_plot(world, field);
    if (!plot) return false;
    mote_error *error = world_error(world);
    if (!scatter) return FAIL(error, MOTE_ERROR_INVALID, "the scatter is NULL");
    size_t count = stand_grove_count(&plot->stand);
    return mote_validate_scatter(scatter, "scatter", error) && check_shares(shares, count, error) &&
           mote_scatter_into(&plot->stand, scatter, 0, count, shares, error);
}

static bool check_member(const mote_stand *stand, size_t species, const mote_placement *placement,
                         mote_error *error)
{
    if (species >= stand_grove_count(stand))
        return FAIL(error, MOTE_ERROR_INVALID, "species: expected one of the field's %zu, not number %zu",
                    stand_grove_count(stand), species);
    if (!mote_validate_placement(placement, "placement", error)) return false;
    const char *obstacle = mote_field_obstacle(&stand_grove(stand, species)->species.look, placement);
    return !obstacle || FAIL(error, MOTE_ERROR_INVALID, "placement: in a field, %s", obstacle);
}

mote_field_member mote_field_add(mote_world *world, mote_field field, size_t species, mote_placement placement)
{
    mote_plot *plot = open_plot(world, field);
    if (!plot || !check_member(&plot->stand, species, &placement, world_error(world)))
        return (mote_field_member){0};
    uint32_t leaf = mote_stand_add(&plot->stand, species, &placement, world_error(world));
    return leaf == NO_NODE ? (mote_field_member){0} : (mote_field_member){field, leaf, plot->stand.serial};
}

bool mote_field_remove(mote_world *world, mote_field_member member)
{
    mote_plot *plot = find_plot(world, member.field);
    uint32_t index;
    if (find_member(plot, member, &index))
        return mote_stand_remove(&plot->stand, member.index, index, world_error(world));
    return world && FAIL(world_error(world), MOTE_ERROR_STALE, "the member was removed, or its handle is null");
}

bool mote_field_get(const mote_world *world, mote_field_member member, size_t *species,
                    mote_placement *placement)
{
    const mote_plot *plot = find_plot(world, member.field);
    uint32_t index;
    const mote_field_cell *cell = find_member(plot, member, &index);
    if (!cell) return false;
    size_t number = mote_stand_species_of(&plot->stand, member.index);
    if (species) *species = number;
    if (!placement) return true;
    const mote_species *kind = &stand_grove(&plot->stand, number)->species;
    *placement = mote_member_placement(cell, index);
    placement->pivot = kind->placement.pivot;
    placement->frame -= (uint32_t)kind->look.flipbook.first;
    return true;
}

size_t mote_field_count(const mote_world *world, mote_field field)
{
    const mote_plot *plot = find_plot(world, field);
    return plot ? plot->stand.count : 0;
}

size_t mote_field_find(const mote_world *world, mote_field field, mote_vec3 min, mote_vec3 max,
                       mote_field_member *members, size_t capacity)
{
    const mote_plot *plot = find_plot(world, field);
    size_t found = 0;
    for (size_t species = 0; plot && species < stand_grove_count(&plot->stand); species++)
        for (uint32_t at = stand_grove(&plot->stand, species)->root; at != NO_NODE;) {
            const mote_node *node = stand_node(&plot->stand, at);
            bool overlaps =
                box_holds(vec_max(min, node->min), vec_min(max, node->max), vec_max(min, node->min));
            for (uint32_t i = 0; overlaps && node->cell && i < node->cell->count; i++) {
                const mote_cell_member *member = &node->cell->members[i];
                if (!box_holds(min, max, member->position)) continue;
                if (members && found < capacity)
                    members[found] = (mote_field_member){field, at, member->serial};
                found++;
            }
            at = stand_next(&plot->stand, at, overlaps);
        }
    return found;
}
