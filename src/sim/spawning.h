/* Adding particles to a pool, within the particle budget. Failures set `sim->out_of_memory`. */
#ifndef MOTE_SIM_SPAWNING_H
#define MOTE_SIM_SPAWNING_H

#include "sim/sim.h"

/* Spawns all that is due from `before` until `now`: by time, by distance and by sub-emitters' requests. */
void mote_spawn_due(const mote_step_context *ctx, mote_ticks before, mote_ticks now);

/* Spawns only by distance. An update of zero time covers the whole distance at once. */
void mote_spawn_by_distance(const mote_step_context *ctx, mote_ticks start, mote_ticks now);

/* Queues the new requests for their targets, among an instance's `emitters`, so that each reads only its own.
 */
void mote_queue_requests(mote_sim *sim, mote_emitter_instance *emitters);

/* Spawns at `ctx->end`. `rule` may be NULL. Returns how many particles were added. */
size_t mote_spawn_now(const mote_step_context *ctx, size_t count, mote_rule *rule, void *context);

/* ---- staging_block.c. These work on `ctx->staging`, and leave the pool unchanged. ---- */

/* Starts a block of `count` new particles, with ids from `first_id` on. */
void mote_staging_assign_ids(mote_staging_block *staging, uint32_t first_id, size_t count);

/* Keeps the fraction `detail` of the staged ids. Each is chosen by its id minus `requested`. */
void mote_staging_thin(const mote_step_context *ctx, float detail, uint32_t requested);

/* Generates values from `start` and the id, parent seed and respawn columns, and runs the emitter's spawn rule.
 * With `requests`, `row` indexes them. For a move in zero time, the caller has filled `along`. */
void mote_staging_spawn(const mote_step_context *ctx, const mote_spawn_request *requests);

/* A flag for each column that must have an array in the emitter's pool, since it is written in place. */
uint64_t mote_required_columns(const mote_compiled_emitter *compiled);

/* The further columns that friction needs once some particle `spins`. */
uint64_t mote_friction_columns(const mote_compiled_emitter *compiled, bool spins);

/* Copies the pool's block that starts at row `first`, as it is at `now`. The pool has no holes. */
void mote_staging_load(const mote_step_context *ctx, size_t first, mote_ticks now);

void mote_staging_apply_rule(const mote_step_context *ctx, mote_rule *rule, void *context, float step);

/* The same for integrated particles that have just been loaded, and may be up to a step ahead of `ctx->end`.
 * The rule sees them at `ctx->end`, and those that it moves take the rest of their step again. */
void mote_staging_apply_rule_now(const mote_step_context *ctx, mote_rule *rule, void *context);

/* Fills `end`, `soonest` and the time columns. A particle that starts outside its bounds dies if it is
 * `newborn`, and otherwise leaves them at once. */
void mote_staging_solve_ends(const mote_step_context *ctx, bool newborn);

/* Updates the pool's `safe_until`. Call it before the block goes into the pool. */
static inline void staging_publish_ends(const mote_step_context *ctx)
{
    mote_pool *pool = &ctx->emitter->pool;
    pool->safe_until = min_ticks(pool->live ? pool->safe_until : NEVER, ctx->staging->soonest);
}

/* Removes the particles that are not `alive`. */
void mote_staging_compact(mote_staging_block *staging);

/* The rule behind mote_emitter_def::fade_on_stop. `context` points to the seconds, as a float. */
void mote_fade_out_rule(const mote_particles *particles, void *context);

#endif
