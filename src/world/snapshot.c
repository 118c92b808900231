/* Saving and restoring a world: a header, the world's own state, each instance, and a checksum of all that. */
#include "world/world.h"

#include "sim/tape.h"

enum { SNAPSHOT_VERSION = 1 };

static const char signature[8] = "MoteSnap";

typedef struct header {
    char signature[8];
    uint32_t version, up;
    int64_t step;
} header;

/* Each round is a bijection, so a change to any one word always changes the sum. */
static uint64_t checksum(const char *bytes, size_t size)
{
    uint64_t sum = size;
    for (size_t at = 0; at < size; at += sizeof sum) {
        uint64_t word = 0;
        if (size - at >= sizeof word)
            memcpy(&word, bytes + at, sizeof word);
        else
            memcpy(&word, bytes + at, size - at);
        sum = (sum ^ sum >> 32 ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    }
    return sum;
}

/* What a world holds beside its instances. */
typedef struct world_state {
    mote_ticks now;
    int64_t lowest_priority;
    uint64_t dropped, evicted, events_lost;
    mote_dvec3 shifted;
    mote_vec3 wind;
    uint32_t seed, plays, generation;
} world_state;

_Static_assert(sizeof(header) == 24 && sizeof(world_state) == 88,
               "they are stored whole, so they have no padding");

typedef struct instance_name {
    mote_instance handle;
    uint32_t effect, seed;
} instance_name;

size_t mote_world_save(mote_world *world, mote_effect *const *effects, size_t effect_count, void *buffer,
                       size_t capacity)
{
    if (!world) return 0;
    mote_sim *sim = &world->sim;
    const mote_handles *handles = &world->instance_handles;
    mote_tape tape = {.out = buffer, .size = buffer ? capacity : 0};
    header head = {.version = SNAPSHOT_VERSION, .up = world->up, .step = sim->step};
    memcpy(head.signature, signature, sizeof signature);
    world_state state = {world->now,       sim->lowest_priority,      sim->dropped,           sim->evicted,
                         sim->events_lost, sim->surroundings.shifted, sim->surroundings.wind, world->seed,
                         world->plays,     handles->generation};
    TAPE(&tape, head);
    TAPE(&tape, state);

    /* The free slots, in order, so that a replay is given the same handles. */
    size_t slot_count = tape_count(&tape, handles->slots.size / sizeof(mote_slot), SIZE_MAX);
    tape_count(&tape, slot_count - world->instances.count, SIZE_MAX);
    for (uint32_t next = handles->next_free; next; next = handle_slot(handles, next - 1)->next_free)
        tape_count(&tape, next - 1, SIZE_MAX);

    for (mote_playing *playing = world->instances.first; playing; playing = playing->link.next) {
        instance_name name = {playing->handle, 0, playing->seed};
        while (effects && name.effect < effect_count && effects[name.effect] != playing->effect) name.effect++;
        if (!effects || name.effect == effect_count)
            return FAIL(world_error(world), MOTE_ERROR_INVALID,
                        "an effect that is playing is not in the list to save with");
        TAPE(&tape, name);
        mote_tape_playing(&tape, playing, sim);
    }
    uint64_t sum = tape.at <= tape.size ? checksum(buffer, tape.at) : 0;
    TAPE(&tape, sum);
    return tape.at;
}

/* A world's instances, built beside those that it has. */
typedef struct restoration {
    mote_world *world;
    mote_tape tape;
    mote_effect *const *effects;
    size_t effect_count;
    mote_handles handles;
    mote_chain instances;
} restoration;

/* NULL if the index is out of range or has been met before. */
static mote_slot *claim_slot(restoration *built, size_t index)
{
    mote_slot *slot =
        index < built->handles.slots.size / sizeof *slot ? handle_slot(&built->handles, (uint32_t)index) : NULL;
    return tape_expect(&built->tape, slot && slot->generation == 0 && slot->position == SIZE_MAX) ? slot : NULL;
}

static bool read_instance(restoration *built)
{
    mote_world *world = built->world;
    instance_name name = {0};
    TAPE(&built->tape, name);
    mote_slot *slot = claim_slot(built, name.handle.index);
    if (!slot || !tape_expect(&built->tape, name.handle.generation != 0)) return false;
    if (name.effect >= built->effect_count || !built->effects[name.effect])
        return FAIL(world_error(world), MOTE_ERROR_INVALID,
                    "the snapshot plays effect %u, which is not in the list", (unsigned)name.effect);
    mote_play_def def = mote_default_play_def();
    def.seed = name.seed;
    mote_playing *playing = mote_playing_create(&world->sim, built->effects[name.effect], &def, world->up);
    if (!playing) return false;
    chain_append(&built->instances, &playing->link);
    playing->handle = name.handle;
    *slot = (mote_slot){.generation = name.handle.generation, .object = playing};
    return mote_tape_playing(&built->tape, playing, &world->sim);
}

static bool read_instances(restoration *built)
{
    mote_tape *tape = &built->tape;
    size_t slot_count = tape_count(tape, 0, tape->size / sizeof(uint32_t)),
           free_count = tape_count(tape, 0, slot_count);
    mote_slot *slots = mote_buffer_push(&built->handles.slots, slot_count * sizeof *slots,
                                        &built->world->allocator, world_error(built->world));
    if (!slots) return false;
    for (size_t i = 0; i < slot_count; i++) slots[i] = (mote_slot){.position = SIZE_MAX};
    uint32_t *link = &built->handles.next_free;
    for (size_t i = 0; i < free_count; i++) {
        size_t index = tape_count(tape, 0, slot_count);
        mote_slot *slot = claim_slot(built, index);
        if (!slot) return false;
        *link = (uint32_t)index + 1;
        slot->position = 0;
        link = &slot->next_free;
    }
    for (size_t i = free_count; i < slot_count; i++)
        if (!read_instance(built)) return false;
    return tape_expect(tape, tape->at == tape->size);
}

static bool open_snapshot(const mote_world *world, const char *bytes, size_t size, mote_tape *tape,
                          mote_error *error)
{
    header head = {0};
    uint64_t sum;
    if (!bytes || size < sizeof head + sizeof sum || memcmp(bytes, signature, sizeof signature) != 0)
        return FAIL(error, MOTE_ERROR_SYNTAX, "the buffer is not a Mote snapshot");
    *tape = (mote_tape){.in = bytes, .size = size - sizeof sum};
    TAPE(tape, head);
    if (head.version > SNAPSHOT_VERSION)
        return FAIL(error, MOTE_ERROR_UNSUPPORTED,
                    "the snapshot is of version %u, and Mote " MOTE_VERSION " reads version %d",
                    (unsigned)head.version, SNAPSHOT_VERSION);
    memcpy(&sum, bytes + tape->size, sizeof sum);
    if (sum != checksum(bytes, tape->size))
        return FAIL(error, MOTE_ERROR_SYNTAX, "the snapshot is damaged or cut short");
    return (head.up == (uint32_t)world->up && head.step == world->sim.step) ||
           FAIL(error, MOTE_ERROR_INVALID, "the snapshot is of a world with another axis up or another step");
}

bool mote_world_restore(mote_world *world, mote_effect *const *effects, size_t effect_count, const void *buffer,
                        size_t size)
{
    if (!world) return false;
    restoration built = {.world = world, .effects = effects, .effect_count = effects ? effect_count : 0};
    if (!open_snapshot(world, buffer, size, &built.tape, world_error(world))) return false;
    world_state state = {0};
    int64_t lowest_priority = world->sim.lowest_priority;
    TAPE(&built.tape, state);
    /* The table that the last restore left over, so that rolling back again and again allocates nothing. */
    built.handles.slots = world->spare_slots;
    bool good =
        tape_expect(&built.tape, state.now >= 0 && state.now <= LAST_TICK && dvec_within_limit(state.shifted) &&
                                     vec_within_limit(state.wind)) &&
        read_instances(&built);
    mote_world_destroy_instances(world, good ? &world->instances : &built.instances);
    world->spare_slots = good ? world->instance_handles.slots : built.handles.slots;
    world->spare_slots.size = 0;
    world->sim.lowest_priority = good ? state.lowest_priority : lowest_priority;
    if (built.tape.bad)
        return FAIL(world_error(world), MOTE_ERROR_INVALID,
                    "the snapshot does not fit these effects, or holds an impossible value");
    if (!good) return false;

    mote_sim *sim = &world->sim;
    world->instances = built.instances;
    world->instance_handles = built.handles;
    world->instance_handles.generation = state.generation;
    world->now = state.now;
    world->seed = state.seed;
    world->plays = state.plays;
    sim->dropped = state.dropped;
    sim->evicted = state.evicted;
    sim->events_lost = state.events_lost;
    sim->events.size = 0;
    mote_world_shift_surroundings(world, dvec_sub(state.shifted, sim->surroundings.shifted));
    sim->surroundings.shifted = state.shifted;
    sim->surroundings.wind = state.wind;
    return true;
}
