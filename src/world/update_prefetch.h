/* Prefetching for the update of a run of small instances, in four stages. Each stage reads only what the one
 * before has fetched, so it runs one instance later. */
#ifndef MOTE_WORLD_UPDATE_PREFETCH_H
#define MOTE_WORLD_UPDATE_PREFETCH_H

#include "sim/attachment.h"
#include "sim/emitter_instance.h"

/* More than this would leave the cache before they were used. */
enum { MAX_PREFETCHED_EMITTERS = 32 };

#define EACH_PREFETCHED(emitter, instance)                                                                 \
    for (const mote_emitter_instance *(emitter) = (instance)->emitters,                                    \
                                     *end_ = (emitter) +                                                   \
                                             min_size((instance)->emitter_count, MAX_PREFETCHED_EMITTERS); \
         (emitter) < end_; (emitter)++)

/* First: all that an update reads of a stationary instance with one emitter, except its particles. */
FORCE_INLINE void prefetch_instance(uintptr_t instance)
{
    prefetch_span(instance, 0, offsetof(mote_effect_instance, handle));
    prefetch_span(instance, sizeof(mote_effect_instance), IN_FIRST_EMITTER(pool.simple.varying));
    prefetch_span(instance, IN_FIRST_EMITTER(pool.soonest), IN_FIRST_EMITTER(pool.bytes));
    PREFETCH_BEYOND(instance, IN_FIRST_EMITTER(pool.columns.array[COLUMN_END_HIGH]));
}

/* Second. This and the third are for instances with several emitters. */
FORCE_INLINE void prefetch_emitter_headers(const mote_effect_instance *instance)
{
    if (instance->emitter_count < 2) return;
    prefetch_span((uintptr_t)instance, offsetof(mote_effect_instance, handle), sizeof *instance);
    EACH_PREFETCHED(emitter, instance) emitter_prefetch_header((uintptr_t)emitter);
}

/* Whether the next update is likely to run the spawn kernel. */
static inline bool will_spawn(const mote_effect_instance *instance, const mote_emitter_instance *emitter,
                              mote_ticks end)
{
    return emitter->had_requests || emitter_spawn_is_due(instance, emitter, end);
}

/* Third. `ticks` is about how long the update is. */
FORCE_INLINE void prefetch_busy_emitters(const mote_effect_instance *instance, mote_ticks ticks)
{
    if (instance->emitter_count < 2) return;
    const mote_ticks end = instance->now + ticks;
    EACH_PREFETCHED(emitter, instance)
    {
        const uintptr_t address = (uintptr_t)emitter;
        if (will_spawn(instance, emitter, end) || (emitter->pool.live && emitter->compiled->updates_alive)) {
            prefetch_span(address, 0, offsetof(mote_emitter_instance, schedule.quiet_until));
            prefetch_span(address, offsetof(mote_emitter_instance, pool.soonest), sizeof *emitter);
        } else if (emitter->pool.live && end > emitter->pool.safe_until) {
            prefetch_span(address, offsetof(mote_emitter_instance, pool.soonest),
                          offsetof(mote_emitter_instance, pool.bytes));
            PREFETCH(&emitter->pool.columns.array[COLUMN_END_HIGH]);
            PREFETCH(&emitter->transform);
        }
    }
}

/* Fourth: the particles. */
FORCE_INLINE void prefetch_columns_to_update(const mote_effect_instance *instance, mote_ticks ticks)
{
    const mote_ticks end = instance->now + ticks;
    EACH_PREFETCHED(emitter, instance)
    {
        const mote_pool *pool = &emitter->pool;
        if (pool->live == 0) continue;
        const mote_compiled_emitter *compiled = emitter->compiled;
        const bool spawns = will_spawn(instance, emitter, end);
        uint64_t read =
            end > pool->safe_until ? (uint64_t)(instance->emitter_count > 1 ? 3 : 1) << COLUMN_END_HIGH : 0;
        if (compiled->integrated) read |= STEPPED_COLUMNS | UINT64_C(7) << COLUMN_AX;
        if (compiled->follows) read |= UINT64_C(1) << COLUMN_PARENT_ID | followed_columns(compiled);
        if (compiled->has_followers || emitter_has_trigger(compiled, MOTE_TRIGGER_ALONG)) read = UINT64_MAX;
        if (!read && !spawns) continue;
        PREFETCH(pool->soonest);
        pool_prefetch(pool, compiled->has_followers ? 0 : pool->dead_rows, read);
        if (!spawns) continue;
        const uint64_t written = pool->prespawned ? UINT64_C(1) << COLUMN_END_HIGH : pool->stored;
        for (uint64_t left = instance->emitter_count > 1 ? written : UINT64_C(1) << COLUMN_END_HIGH; left;
             left &= left - 1)
            PREFETCH(pool->columns.array[lowest_bit(left)] + pool->count);
    }
}

#endif
