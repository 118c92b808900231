#include "sim/hands.h"

enum { BROODS_A_HAND = 8 };

/* What one part added to its hand's buffers, in bytes. */
typedef struct told_part {
    const mote_sim *hand;
    size_t first_event, events_end, first_order, orders_end;
} told_part;

struct mote_hands {
    void *memory; /* that this lies in */
    size_t bytes, brood_count;
    mote_brood *broods; /* after the last of `sims` */
    mote_sim_chore *chore;
    void *context;
    told_part told[MOST_PARTS];
    mote_sim sims[];
};

bool mote_hands_create(mote_sim *sim, const mote_crew *crew)
{
    size_t brood_count = min_size((size_t)BROODS_A_HAND * crew->hands, MOST_BROODS);
    size_t bytes = CACHE_LINE + sizeof(mote_hands) + crew->hands * sizeof(mote_sim) +
                   (brood_count - 1) * sizeof(mote_brood);
    void *memory = mote_allocate_zeroed(sim->services.recycler->allocator, bytes, &sim->services.error);
    if (!memory) return false;
    mote_hands *hands = sim->hands = next_cache_line(memory);
    hands->memory = memory;
    hands->bytes = bytes;
    hands->brood_count = brood_count;
    hands->broods = (mote_brood *)(hands->sims + crew->hands);
    sim->services.crew = crew;
    return true;
}

void mote_hands_trim(mote_sim *sim)
{
    for (uint32_t i = 0; sim->hands && i < sim->services.crew->hands; i++) {
        mote_buffer_free(&sim->hands->sims[i].orders, sim->services.recycler->allocator);
        mote_buffer_free(&sim->hands->sims[i].events, sim->services.recycler->allocator);
    }
}

void mote_hands_destroy(mote_sim *sim)
{
    mote_hands_trim(sim);
    if (sim->hands) mote_free(sim->services.recycler->allocator, sim->hands->memory, sim->hands->bytes);
}

mote_sample *mote_hand_sample(mote_sim *sim, uint32_t hand)
{
    return &sim->hands->sims[hand].sample;
}

size_t mote_brood_count(const mote_sim *sim)
{
    return sim->hands ? sim->hands->brood_count : 1;
}

mote_brood *mote_brood_at(mote_sim *sim, size_t index)
{
    return index ? &sim->hands->broods[index - 1] : &sim->brood;
}

static void brief(mote_sim *hand, const mote_sim *sim)
{
    memcpy(hand, sim, offsetof(mote_sim, hands));
    hand->services.crew = NULL;
    hand->starved = false;
    hand->dropped = hand->events_lost = 0;
    hand->orders.size = hand->events.size = 0;
}

static void do_part(size_t part, uint32_t index, void *context)
{
    mote_hands *hands = context;
    mote_sim *hand = &hands->sims[index];
    size_t first_event = hand->events.size, first_order = hand->orders.size;
    hands->chore(hand, part, hands->context);
    hands->told[part] = (told_part){hand, first_event, hand->events.size, first_order, hand->orders.size};
}

/* Appends what fits of `size` bytes, in a buffer of at most `most`. Returns how many did. */
static size_t take_over(mote_sim *sim, mote_buffer *to, size_t most, const char *from, size_t size)
{
    size = min_size(size, most - min_size(to->size, most));
    void *room = size ? sim_push(sim, to, size) : NULL;
    if (room) memcpy(room, from, size);
    return room ? size : 0;
}

static void merge_part(mote_sim *sim, const told_part *told)
{
    size_t size = told->events_end - told->first_event;
    if (size) {
        size_t most = min_size(sim->max_events, SIZE_MAX / sizeof(mote_event)) * sizeof(mote_event);
        size -= take_over(sim, &sim->events, most, (char *)told->hand->events.data + told->first_event, size);
        sim->events_lost += size / sizeof(mote_event);
    }
    size = told->orders_end - told->first_order;
    if (size == 0) return;
    const mote_order *orders = (mote_order *)told->hand->orders.data + told->first_order / sizeof *orders;
    size_t kept = take_over(sim, &sim->orders, MOST_ORDERS * sizeof *orders, (const char *)orders, size);
    for (size_t i = kept / sizeof *orders; i < size / sizeof *orders; i++) sim->dropped += orders[i].count;
}

void mote_sim_share(mote_sim *sim, size_t parts, mote_sim_chore *chore, void *context)
{
    if (parts == 1) {
        chore(sim, 0, context);
        return;
    }
    mote_hands *hands = sim->hands;
    const mote_sim *end = hands->sims + min_size(sim->services.crew->hands, parts);
    for (mote_sim *hand = hands->sims; hand < end; hand++) brief(hand, sim);
    hands->chore = chore;
    hands->context = context;
    mote_crew_share(sim->services.crew, parts, do_part, hands);

    size_t particles_before = sim->particles, swarming_before = sim->swarming;
    for (const mote_sim *hand = hands->sims; hand < end; hand++) {
        sim->particles += hand->particles - particles_before;
        sim->swarming += hand->swarming - swarming_before;
        sim->dropped += hand->dropped;
        sim->events_lost += hand->events_lost;
        if (!hand->starved) continue;
        sim->starved = true;
        sim->services.error = hand->services.error;
    }
    for (size_t part = 0; part < parts; part++) merge_part(sim, &hands->told[part]);
}

typedef struct shared_rows {
    const mote_job *job;
    size_t parts;
    mote_rows_chore *chore;
    const void *context;
} shared_rows;

static void do_rows(mote_sim *hand, size_t part, void *context)
{
    const shared_rows *shared = context;
    mote_job job = *shared->job;
    job.sim = hand;
    job.brood = &hand->brood;
    size_t held = job.stream->pool.held;
    shared->chore(&job, part_start(part, shared->parts, held, BLOCK),
                  part_start(part + 1, shared->parts, held, BLOCK), shared->context);
}

void mote_share_many_rows(const mote_job *job, size_t parts, mote_rows_chore *chore, const void *context)
{
    mote_sim_share(job->sim, parts, do_rows, &(shared_rows){job, parts, chore, context});
}
