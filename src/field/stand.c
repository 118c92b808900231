#include "field/stand.h"

enum { LEVELS = 12, LEVEL_BITS = 2 };

#define LONE_CELL_SIZE 64.0f

typedef struct square {
    uint16_t species, level;
    uint32_t x, y;
} square;

/* The origin lies inside a square of every level, so a small field has few nodes. The outermost squares take
 * all that is beyond them. */
static uint32_t square_along(float coordinate, float cell_size)
{
    const double origin = 0x555555, last = (1 << LEVELS * LEVEL_BITS) - 1;
    double place = (double)coordinate / cell_size + origin;
    return (uint32_t)(place < 0 ? 0 : place > last ? last : place);
}

/* Makes it, and those above it, if need be. */
static uint32_t find_node(mote_stand *stand, square place, mote_error *error)
{
    uint32_t index, known = stand->squares.count;
    if (!mote_buffer_reserve(&stand->nodes, sizeof(mote_node), &stand->allocator, error) ||
        !mote_unique_add(&stand->squares, &place, sizeof place, &index, &stand->allocator, error))
        return NO_NODE;
    if (index == known) {
        stand->nodes.size += sizeof(mote_node);
        *stand_node(stand, index) = (mote_node){.min = {INFINITY, INFINITY, INFINITY},
                                                .max = {-INFINITY, -INFINITY, -INFINITY},
                                                .parent = NO_NODE,
                                                .child = NO_NODE,
                                                .sibling = NO_NODE};
    }
    if (place.level == LEVELS) stand_grove(stand, place.species)->root = index;
    if (place.level == LEVELS || stand_node(stand, index)->parent != NO_NODE) return index;

    square above = {place.species, (uint16_t)(place.level + 1), place.x >> LEVEL_BITS, place.y >> LEVEL_BITS};
    uint32_t parent = find_node(stand, above, error);
    if (parent == NO_NODE) return NO_NODE;
    stand_node(stand, index)->parent = parent;
    stand_node(stand, index)->sibling = stand_node(stand, parent)->child;
    stand_node(stand, parent)->child = index;
    return index;
}

static float reach_of(const mote_species *species, const mote_placement *placement)
{
    const float half_diagonal = 0.7072f, rounding = 1.001f;
    mote_vec2 pivot = species->placement.pivot;
    float across = max_float(fabsf(pivot.x - 0.5f) + 0.5f, species->look.cap.enabled ? half_diagonal : 0);
    float lean = species->foliage.sway > 0 ? GREATEST_LEAN : 0;
    mote_vec3 corner = {placement->width * across, placement->height * (fabsf(pivot.y - 0.5f) + 0.5f), 0};
    /* An impostor's quad tips toward the eye, about a centre that is not its position. */
    float reach = species->look.facing == MOTE_FACING_IMPOSTOR ? corner.x + corner.y : vec_length(corner);
    return (reach + placement->height * lean) * rounding;
}

static void grow_boxes(mote_stand *stand, uint32_t at, mote_vec3 position, float reach)
{
    for (mote_node *node; at != NO_NODE; at = node->parent) {
        node = stand_node(stand, at);
        if (reach <= node->reach && box_holds(node->min, node->max, position)) return;
        node->min = vec_min(node->min, position);
        node->max = vec_max(node->max, position);
        node->reach = max_float(node->reach, reach);
    }
}

static bool edit_cell(mote_stand *stand, mote_node *leaf, uint32_t extra, mote_error *error)
{
    stand->cell_bytes -= cell_bytes(leaf->cell);
    bool edited = mote_cell_edit(&leaf->cell, extra, &stand->allocator, error);
    stand->cell_bytes += cell_bytes(leaf->cell);
    return edited;
}

uint32_t mote_stand_add(mote_stand *stand, size_t species, const mote_placement *placement, mote_error *error)
{
    if (stand->count == MOTE_MAX_MEMBERS || stand->serial == UINT32_MAX) {
        mote_set_error(error, MOTE_ERROR_LIMIT,
                       "a field holds at most %d members at once, and 2^32 in its life", MOTE_MAX_MEMBERS);
        return NO_NODE;
    }
    mote_grove *grove = stand_grove(stand, species);
    if (grove->cell_size == 0) grove->cell_size = LONE_CELL_SIZE;
    square place = {(uint16_t)species, 0, square_along(placement->position.x, grove->cell_size),
                    square_along(across_ground(placement->position, stand->up), grove->cell_size)};
    uint32_t leaf = find_node(stand, place, error);
    if (leaf == NO_NODE || !edit_cell(stand, stand_node(stand, leaf), 1, error)) return NO_NODE;
    mote_field_cell *cell = stand_node(stand, leaf)->cell;
    cell->members[cell->count++] = mote_member_pack(placement, &grove->species.look, ++stand->serial);
    stand->count++;
    grow_boxes(stand, leaf, placement->position, reach_of(&grove->species, placement));
    return leaf;
}

static void drop_cell(mote_stand *stand, mote_node *leaf)
{
    stand->count -= mote_cell_count(leaf->cell);
    stand->cell_bytes -= cell_bytes(leaf->cell);
    mote_cell_release(leaf->cell);
    leaf->cell = NULL;
}

bool mote_stand_remove(mote_stand *stand, uint32_t leaf, uint32_t index, mote_error *error)
{
    mote_node *node = stand_node(stand, leaf);
    if (node->cell->count == 1) {
        drop_cell(stand, node);
        return true;
    }
    if (!edit_cell(stand, node, 0, error)) return false;
    mote_cell_member *gap = node->cell->members + index;
    memmove(gap, gap + 1, (--node->cell->count - index) * sizeof *gap);
    stand->count--;
    return true;
}

bool mote_stand_settle(mote_stand *stand, uint32_t serial, bool keep, mote_error *error)
{
    for (uint32_t i = 0; i < stand->squares.count; i++) {
        mote_field_cell *cell = stand_node(stand, i)->cell;
        if (!cell || cell->members[cell->count - 1].serial <= serial) continue;
        uint32_t kept = keep ? cell->count : mote_cell_search(cell, serial + 1);
        if (kept == 0) {
            drop_cell(stand, stand_node(stand, i));
            continue;
        }
        stand->count -= cell->count - kept;
        cell->count = kept;
        stand->cell_bytes -= cell_bytes(cell);
        const bool fitted = mote_cell_fit(cell, keep ? error : NULL);
        stand->cell_bytes += cell_bytes(cell);
        if (keep && !fitted) return mote_stand_settle(stand, serial, false, NULL);
    }
    return keep;
}

size_t mote_stand_species_of(const mote_stand *stand, uint32_t node)
{
    return ((const square *)stand->squares.values.data)[node].species;
}

size_t mote_stand_bytes(const mote_stand *stand)
{
    return stand->cell_bytes + stand->groves.capacity + stand->nodes.capacity + stand->squares.values.capacity +
           stand->squares.index.capacity;
}

void mote_stand_free(mote_stand *stand)
{
    for (uint32_t i = 0; i < stand->squares.count; i++) drop_cell(stand, stand_node(stand, i));
    mote_buffer_free(&stand->groves, &stand->allocator);
    mote_buffer_free(&stand->nodes, &stand->allocator);
    mote_unique_free(&stand->squares, &stand->allocator);
}
