/* Labels choose their places in turn, starting from those that they had, and glide to them. */
#include "draw/labels.h"

#include "draw/rank.h"
#include "label/crowd.h"

/* A label's turn changes only once its depth has by this share, so two that walk abreast keep their order. */
#define DEPTH_TOLERANCE 0.2f

/* What a list counts as when no time has passed, so that labels still settle in a paused game. */
#define PAUSED_SECONDS (1.0 / 60)

/* A glide ends this many pixels from its goal, after three time constants have taken it most of the way. */
#define ARRIVED 0.05f
#define TIME_CONSTANTS 3

typedef struct place {
    mote_vec2 goal, shown; /* steps */
    float depth;
    bool known; /* it was shown in the last list */
    mote_sighting *sighting;
} place;

static bool recall(mote_signage *signage, const mote_draft *draft, mote_sighting *seen)
{
    const mote_recollection *last = &signage->views[draft->view];
    uint32_t index;
    place own = {.depth = seen->depth};
    if (mote_unique_find(&last->ids, &seen->id, sizeof seen->id, &index))
        own = ((const place *)last->places.data)[index];
    if (fabsf(seen->depth - own.depth) > DEPTH_TOLERANCE * fabsf(own.depth)) own.depth = seen->depth;
    own.sighting = seen;
    place *added = mote_buffer_push(&signage->next.places, sizeof own, draft->allocator, draft->error);
    if (added) *added = own;
    return added && mote_unique_add(&signage->next.ids, &seen->id, sizeof seen->id, &index, draft->allocator,
                                    draft->error);
}

static uint32_t key_by_depth(const place *own)
{
    uint32_t bits;
    memcpy(&bits, &own->depth, sizeof bits);
    return bits >> 31 ? ~bits : bits | 1u << 31;
}

static uint32_t key_by_priority(const place *own)
{
    return (uint32_t)-own->sighting->plate->def.priority ^ 1u << 31;
}

/* Puts `order`, which has room for three times `count`, in stable order of a key. */
static bool sort_by(uint32_t (*key_of)(const place *), mote_draft *draft, const place *places, uint32_t *order,
                    size_t count)
{
    uint32_t *keys = order + count, *before = keys + count;
    mote_key_range range = {UINT32_MAX, 0};
    for (size_t i = 0; i < count; i++) {
        before[i] = order[i];
        keys[i] = key_of(&places[order[i]]);
        if (keys[i] < range.low) range.low = keys[i];
        if (keys[i] > range.high) range.high = keys[i];
    }
    if (range.low == range.high) return true;
    if (!mote_rank(draft, keys, count, range, 0)) return false;
    for (size_t i = 0; i < count; i++) order[keys[i]] = before[i];
    return true;
}

static void glide(place *own, double seconds)
{
    float time = own->sighting->plate->def.glide;
    float left = own->known && time > 0 ? (float)mote_decay(TIME_CONSTANTS * seconds / time) : 0;
    mote_vec2 rest = {(own->shown.x - own->goal.x) * left, (own->shown.y - own->goal.y) * left};
    bool arrived = fabsf(rest.x) < ARRIVED && fabsf(rest.y) < ARRIVED;
    own->shown = arrived ? own->goal : (mote_vec2){own->goal.x + rest.x, own->goal.y + rest.y};
}

static bool take_turns(mote_signage *signage, mote_draft *draft, double seconds)
{
    place *places = signage->next.places.data;
    size_t count = signage->next.places.size / sizeof *places;
    if (count == 0) return true;
    uint32_t *order =
        mote_buffer_reserve(&signage->order, 3 * count * sizeof *order, draft->allocator, draft->error);
    mote_seat *seats = mote_buffer_reserve(&signage->seats, SEATS_FOR_A_BOX * count * sizeof *seats,
                                           draft->allocator, draft->error);
    if (!order || !seats) return false;
    float tallest = 0;
    for (size_t i = 0; i < count; i++) {
        mote_area box = sighting_area(places[i].sighting);
        tallest = max_float(tallest, box.top - box.bottom);
        order[i] = (uint32_t)i;
    }
    mote_crowd crowd = mote_crowd_begin(signage->screen, tallest, seats);
    if (!sort_by(key_by_depth, draft, places, order, count) ||
        !sort_by(key_by_priority, draft, places, order, count))
        return false;
    for (size_t i = 0; i < count; i++) {
        place *own = &places[order[i]];
        bool has_room = mote_crowd_join(&crowd, sighting_area(own->sighting), &own->goal);
        glide(own, seconds);
        own->known = has_room;
        own->sighting->crowded_out = !has_room;
        own->sighting->step = own->shown;
    }
    return true;
}

bool mote_spread_labels(mote_signage *signage, mote_draft *draft, mote_sighting *sightings, size_t count)
{
    mote_recollection *last = &signage->views[draft->view], *next = &signage->next;
    mote_unique_reset(&next->ids);
    next->places.size = 0;
    next->time = draft->time;
    for (size_t i = 0; i < count; i++)
        if (sightings[i].plate->def.spread && !recall(signage, draft, &sightings[i])) return false;
    if (!take_turns(signage, draft, next->time > last->time ? next->time - last->time : PAUSED_SECONDS))
        return false;
    mote_recollection spare = *last;
    *last = *next;
    *next = spare;
    return true;
}
