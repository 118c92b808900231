#include "effect/scatter.h"

#include "base/random.h"
#include "effect/look.h"
#include "effect/texture.h"

enum { TRIES_A_MEMBER = 16, MEMBERS_A_CELL = 256 };

/* ---- Species ---- */

bool mote_stand_open(mote_stand *stand, const mote_species *species, size_t count, mote_error *error)
{
    for (size_t i = 0; i < count; i++) {
        mote_grove made = {.species = species[i], .root = NO_NODE};
        mote_look *look = &made.species.look;
        mote_look_settle(look);
        if (look->facing == MOTE_FACING_FIXED) look->turn = false;
        if (!mote_look_cut_out(look, error)) return false;
        mote_grove *grove = mote_buffer_push(&stand->groves, sizeof *grove, &stand->allocator, error);
        if (!grove) return false;
        *grove = made;
        mote_look_retain(look);
    }
    return true;
}

void mote_stand_close(mote_stand *stand)
{
    for (size_t i = 0; i < stand_grove_count(stand); i++)
        mote_look_release(&stand_grove(stand, i)->species.look);
    mote_stand_free(stand);
}

/* ---- Places ---- */

/* What each of a try's random numbers is for. Renumbering them would move every scatter. */
enum { LOT_X, LOT_Y, LOT_Z, LOT_DENSITY, LOT_SPECIES, LOT_SCALE, LOT_YAW, LOT_TINT, LOT_WIDTH, LOT_HEIGHT };

typedef struct neighbour {
    mote_vec2 place;
    uint32_t next; /* in its bucket, from 1; 0 for none */
} neighbour;

typedef struct sower {
    const mote_scatter *scatter;
    mote_axis up;
    uint32_t tries, placed, seed; /* the seed is the latest try's */
    /* With a spacing: the places so far, hashed by squares of that side. */
    neighbour *neighbours;
    uint32_t *buckets;
} sower;

static float lot(const sower *sowing, uint32_t purpose)
{
    return (float)(hash_pair(sowing->seed, purpose) >> 8) * 0x1p-24f;
}

static float mix(float from, float to, float share)
{
    return from + (to - from) * share;
}

static size_t spacing_bytes(const mote_scatter *scatter)
{
    return scatter->count * (sizeof(neighbour) + sizeof(uint32_t));
}

static bool begin_sowing(sower *sowing, const mote_allocator *allocator, mote_error *error)
{
    /* The format's checks cannot tell: the loader runs them before it has made any texture. */
    if (mote_texture_host_name(sowing->scatter->density))
        return FAIL(error, MOTE_ERROR_INVALID,
                    "scatter.density: expected an image, not a host texture, whose pixels Mote cannot read");
    if (sowing->scatter->spacing == 0 || sowing->scatter->count == 0) return true;
    sowing->neighbours = mote_allocate_zeroed(allocator, spacing_bytes(sowing->scatter), error);
    if (sowing->neighbours) sowing->buckets = (uint32_t *)(sowing->neighbours + sowing->scatter->count);
    return sowing->neighbours != NULL;
}

static uint32_t *bucket_at(const sower *sowing, mote_vec2 place, int right, int down)
{
    /* Floats tell nothing finer apart, and it keeps the quotients within an integer. */
    double side = max_float(sowing->scatter->spacing, 1e-6f);
    uint32_t x = (uint32_t)((int64_t)floor(place.x / side) + right);
    uint32_t y = (uint32_t)((int64_t)floor(place.y / side) + down);
    return &sowing->buckets[hash_pair(x, y) % sowing->scatter->count];
}

/* Takes the place, unless another is within the spacing. */
static bool claim(sower *sowing, mote_vec2 place)
{
    float spacing = sowing->scatter->spacing;
    for (int near = 0; near < 9; near++)
        for (uint32_t at = *bucket_at(sowing, place, near % 3 - 1, near / 3 - 1); at;) {
            const neighbour *other = &sowing->neighbours[at - 1];
            float x = other->place.x - place.x, y = other->place.y - place.y;
            if (x * x + y * y < spacing * spacing) return false;
            at = other->next;
        }
    uint32_t *bucket = bucket_at(sowing, place, 0, 0);
    sowing->neighbours[sowing->placed] = (neighbour){place, *bucket};
    *bucket = sowing->placed + 1;
    return true;
}

/* On the two triangles of each cell that a collider's height field has. `share` runs over the whole grid. */
static float grid_height(const mote_scatter *scatter, mote_vec2 share)
{
    size_t columns = scatter->columns, rows = scatter->height_count / columns;
    float x = share.x * (float)(columns - 1), y = share.y * (float)(rows - 1);
    size_t column = min_size((size_t)x, columns - 2), row = min_size((size_t)y, rows - 2);
    const float *first = scatter->heights + row * columns + column, *second = first + columns;
    x -= (float)column;
    y -= (float)row;
    return x > y ? first[0] + (first[1] - first[0]) * x + (second[1] - first[1]) * y
                 : first[0] + (second[0] - first[0]) * y + (second[1] - second[0]) * x;
}

/* False once it has placed them all, or run out of tries. */
static bool next_place(sower *sowing, mote_vec3 *position)
{
    const mote_scatter *scatter = sowing->scatter;
    while (sowing->placed < scatter->count && sowing->tries < scatter->count * TRIES_A_MEMBER) {
        sowing->seed = hash_pair(scatter->seed, sowing->tries++);
        mote_vec3 shares = {lot(sowing, LOT_X), lot(sowing, LOT_Y), lot(sowing, LOT_Z)};
        mote_vec2 share = {shares.x, across_ground(shares, sowing->up)};
        if (scatter->density && lot(sowing, LOT_DENSITY) >= mote_texture_sample(scatter->density, share, 0))
            continue;
        *position = (mote_vec3){mix(scatter->min.x, scatter->max.x, shares.x),
                                mix(scatter->min.y, scatter->max.y, shares.y),
                                mix(scatter->min.z, scatter->max.z, shares.z)};
        mote_vec2 place = {position->x, across_ground(*position, sowing->up)};
        float ground = scatter->height_count ? grid_height(scatter, share) : 0;
        if (scatter->height_at) ground += scatter->height_at(place.x, place.y, scatter->context);
        if (!within_limit(ground) || (sowing->neighbours && !claim(sowing, place))) continue;
        *(sowing->up == MOTE_Z_UP ? &position->z : &position->y) += ground;
        sowing->placed++;
        return true;
    }
    return false;
}

static float within(mote_range range, float share)
{
    return mix((float)range.min, (float)range.max, share);
}

static mote_placement varied(const sower *sowing, mote_placement placement, const mote_variety *vary,
                             mote_vec3 position)
{
    float scale = within(vary->scale, lot(sowing, LOT_SCALE)), share = lot(sowing, LOT_TINT);
    placement.position = vec_add(placement.position, position);
    placement.width *= scale * within(vary->width, lot(sowing, LOT_WIDTH));
    placement.height *= scale * within(vary->height, lot(sowing, LOT_HEIGHT));
    placement.yaw += within(vary->yaw, lot(sowing, LOT_YAW));
    placement.color.r *= mix(1, vary->tint.r, share);
    placement.color.g *= mix(1, vary->tint.g, share);
    placement.color.b *= mix(1, vary->tint.b, share);
    placement.color.a *= mix(1, vary->tint.a, share);
    return placement;
}

bool mote_scatter_placements(const mote_billboard_def *def, mote_axis up, mote_placement *placements,
                             size_t *count, const mote_allocator *allocator, mote_error *error)
{
    sower sowing = {.scatter = &def->scatter, .up = up};
    if (!begin_sowing(&sowing, allocator, error)) return false;
    *count = 0;
    for (mote_vec3 position; next_place(&sowing, &position);)
        placements[(*count)++] = varied(&sowing, def->placement, &def->vary, position);
    mote_free(allocator, sowing.neighbours, spacing_bytes(&def->scatter));
    return true;
}

static float suited_cell_size(const mote_scatter *scatter, mote_axis up, double members)
{
    mote_vec3 size = vec_sub(scatter->max, scatter->min);
    double wide = size.x, deep = across_ground(size, up), cells = fmax(members / MEMBERS_A_CELL, 1);
    /* The second is for a strip that is narrower than a cell. */
    return (float)fmax(fmax(sqrt(wide * deep / cells), fmax(wide, deep) / cells), 1);
}

bool mote_scatter_into(mote_stand *stand, const mote_scatter *scatter, size_t first, size_t count,
                       const float *shares, mote_error *error)
{
    if (scatter->count > MOTE_MAX_MEMBERS - stand->count)
        return FAIL(error, MOTE_ERROR_LIMIT,
                    "scatter.count: with the %zu members so far, %u is past the limit of %d", stand->count,
                    (unsigned)scatter->count, MOTE_MAX_MEMBERS);
    double ends[MOTE_MAX_SPECIES], total = 0;
    for (size_t i = 0; i < count; i++) ends[i] = total += shares ? shares[i] : 1;
    for (size_t i = 0; i < count; i++) {
        mote_grove *grove = stand_grove(stand, first + i);
        double members = scatter->count * (shares ? shares[i] : 1.0) / total;
        if (grove->cell_size == 0 && members > 0)
            grove->cell_size = suited_cell_size(scatter, stand->up, members);
    }

    sower sowing = {.scatter = scatter, .up = stand->up};
    uint32_t serial = stand->serial;
    bool good = begin_sowing(&sowing, &stand->allocator, error);
    for (mote_vec3 position; good && next_place(&sowing, &position);) {
        double drawn = lot(&sowing, LOT_SPECIES) * total;
        size_t chosen = 0;
        while (chosen + 1 < count && ends[chosen] <= drawn) chosen++;
        const mote_species *species = &stand_grove(stand, first + chosen)->species;
        mote_placement placement = varied(&sowing, species->placement, &species->vary, position);
        good = mote_stand_add(stand, first + chosen, &placement, error) != NO_NODE;
    }
    mote_free(&stand->allocator, sowing.neighbours, spacing_bytes(scatter));
    return mote_stand_settle(stand, serial, good, error);
}
