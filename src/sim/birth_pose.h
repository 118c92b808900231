/* Finishes the placing of newly spawned particles in `ctx->staging`, where the spawn kernel's frame is not all.
 */
#ifndef MOTE_SIM_BIRTH_POSE_H
#define MOTE_SIM_BIRTH_POSE_H

#include "sim/sim.h"

/* Moves particles that were spawned around the pool's origin to where their parents are. */
void mote_place_requested(const mote_step_context *ctx, const mote_spawn_request *requests);

/* Gives an attached emitter's particles the emitter's own transform as their space. */
void mote_start_spaces(const mote_step_context *ctx);

/* Turns each particle's way out of the shape into a rotation. */
void mote_align_to_shape(const mote_step_context *ctx);

/* Makes each particle a sweep's line: at the line's pivot, with the line as its normal. */
void mote_record_sweep_lines(const mote_step_context *ctx);

/* Adds mote_velocity::world, once the particles are placed. */
void mote_add_world_velocity(const mote_step_context *ctx);

#endif
