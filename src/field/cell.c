#include "field/cell.h"

#include "base/maths.h"

static uint16_t image_of(const mote_placement *placement, const mote_look *look)
{
    const mote_flipbook *book = &look->flipbook;
    uint32_t bits = mix_bits(hash_position(placement->position) ^ GOLDEN), frames = (uint32_t)book->frames;
    const uint32_t choices = book->random_frames ? (uint32_t)book->random_frames : frames;
    uint32_t frame = book->random_start ? (placement->frame + ((bits >> 16) * choices >> 16)) % frames
                                        : (uint32_t)min_size(placement->frame, frames - 1);
    bool flip_x = ((float)(bits & 255) < look->mirror[0] * 256) != placement->flip_x;
    bool flip_y = ((float)(bits >> 8 & 255) < look->mirror[1] * 256) != placement->flip_y;
    return (uint16_t)(((uint32_t)book->first + frame) << 2 | (flip_x ? MOTE_MIRROR_X : 0u) |
                      (flip_y ? MOTE_MIRROR_Y : 0u));
}

mote_cell_member mote_member_pack(const mote_placement *placement, const mote_look *look, uint32_t serial)
{
    const mote_color color = placement->color;
    const float channels[4] = {color.r, color.g, color.b, color.a};
    mote_cell_member member = {.position = placement->position,
                               .width = to_half(placement->width),
                               .height = to_half(placement->height),
                               .yaw = (uint16_t)(int64_t)floor(placement->yaw * (65536.0 / 360) + 0.5),
                               .image = image_of(placement, look),
                               .serial = serial};
    for (int i = 0; i < 4; i++) member.color[i] = (uint8_t)(channels[i] * 255 + 0.5f);
    return member;
}

const mote_cell_member *mote_cell_members(const mote_field_cell *cell)
{
    return cell ? cell->members : NULL;
}

mote_placement mote_member_placement(const mote_field_cell *cell, size_t index)
{
    MOTE_ASSERT(index < cell->count);
    mote_cell_member member = cell->members[index];
    mote_placement placement = mote_place(member.position, from_half(member.width), from_half(member.height));
    placement.color = (mote_color){(float)member.color[0] / 255, (float)member.color[1] / 255,
                                   (float)member.color[2] / 255, (float)member.color[3] / 255};
    placement.yaw = (float)member.yaw * (360.0f / 65536);
    placement.frame = member.image >> 2;
    placement.flip_x = member.image & MOTE_MIRROR_X;
    placement.flip_y = member.image & MOTE_MIRROR_Y;
    return placement;
}

size_t mote_cell_count(const mote_field_cell *cell)
{
    return cell ? cell->count : 0;
}

uint32_t mote_cell_revision(const mote_field_cell *cell)
{
    return cell ? cell->revision : 0;
}

void mote_cell_retain(mote_field_cell *cell)
{
    counter_add(&cell->references, 1);
}

void mote_cell_release(mote_field_cell *cell)
{
    if (!cell || counter_add(&cell->references, -1) > 0) return;
    mote_free(&cell->allocator, cell->members, cell->capacity * sizeof *cell->members);
    mote_cell_unwatch(cell);
}

void mote_cell_watch(mote_field_cell *cell)
{
    if (cell) counter_add(&cell->weak_references, 1);
}

bool mote_cell_is_gone(const mote_field_cell *cell)
{
    return !cell || counter_is_zero(&cell->references);
}

void mote_cell_unwatch(mote_field_cell *cell)
{
    if (cell && counter_add(&cell->weak_references, -1) == 0) mote_free(&cell->allocator, cell, sizeof *cell);
}

/* Gives `cell` new storage, with the members of `from`, which may be NULL or `cell` itself. */
static bool reallocate(mote_field_cell *cell, const mote_field_cell *from, uint32_t capacity, mote_error *error)
{
    mote_cell_member *members = mote_allocate(&cell->allocator, capacity * sizeof *members, error);
    if (!members) return false;
    cell->count = from ? from->count : 0;
    if (from) memcpy(members, from->members, from->count * sizeof *members);
    mote_free(&cell->allocator, cell->members, cell->capacity * sizeof *members);
    cell->members = members;
    cell->capacity = capacity;
    return true;
}

bool mote_cell_edit(mote_field_cell **cell, uint32_t extra, const mote_allocator *allocator, mote_error *error)
{
    mote_field_cell *old = *cell;
    uint32_t needed = (old ? old->count : 0) + extra;
    if (old && counter_add(&old->references, 0) == 1) {
        old->revision++;
        return needed <= old->capacity || reallocate(old, old, needed + needed / 8 + 4, error);
    }
    mote_field_cell *made = mote_allocate_zeroed(allocator, sizeof *made, error);
    if (!made) return false;
    made->allocator = *allocator;
    mote_cell_retain(made);
    mote_cell_watch(made);
    bool filled = reallocate(made, old, needed, error);
    if (filled) *cell = made;
    mote_cell_release(filled ? old : made);
    return filled;
}

bool mote_cell_fit(mote_field_cell *cell, mote_error *error)
{
    return cell->count == cell->capacity || reallocate(cell, cell, cell->count, error);
}

uint32_t mote_cell_search(const mote_field_cell *cell, uint32_t serial)
{
    uint32_t low = 0, high = cell ? cell->count : 0;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (cell->members[middle].serial < serial)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
