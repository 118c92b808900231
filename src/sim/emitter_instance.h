/* Advancing one emitter of one instance through time. Failures set `sim->out_of_memory`. */
#ifndef MOTE_SIM_EMITTER_INSTANCE_H
#define MOTE_SIM_EMITTER_INSTANCE_H

#include "sim/sim.h"

/* From `ctx->start` to `ctx->end`. */
void mote_emitter_update(const mote_step_context *ctx);

/* For an update of zero time, in which the instance and the world's colliders reach their new poses. */
void mote_emitter_arrive(const mote_step_context *ctx, bool paused);

/* Applies `rule`, which may be NULL, to every particle at `ctx->end`. */
void mote_emitter_edit(const mote_step_context *ctx, mote_rule *rule, void *context);

void mote_emitter_drop_particles(mote_emitter_instance *emitter, mote_sim *sim);

/* Steps every particle that has not reached `until` (integration.c). */
void mote_integrate(const mote_step_context *ctx, mote_ticks until);

static inline bool emitter_spawn_is_due(const mote_effect_instance *instance,
                                        const mote_emitter_instance *emitter, mote_ticks end)
{
    return !instance->stopped && end > emitter->schedule.quiet_until;
}

/* Whether an update to `end` would change nothing. Its spawn requests have been queued. */
static inline bool emitter_is_idle(const mote_effect_instance *instance, const mote_emitter_instance *emitter,
                                   mote_ticks end)
{
    const mote_compiled_emitter *compiled = emitter->compiled;
    const mote_pool *pool = &emitter->pool;
    if (pool->live && (compiled->updates_alive || end > pool->safe_until)) return false;
    if ((instance->moving || instance->bounds_moved) &&
        (!emitter_is_local(emitter) || compiled->def.rate_over_distance > 0))
        return false;
    return !emitter_spawn_is_due(instance, emitter, end) && !emitter->first_request &&
           !compiled->always_updates && !emitter->swarm.allowed && !emitter->swarm.births &&
           end - pool->epoch < EPOCH_TICKS && !emitter_has_dead_trails(emitter);
}

#endif
