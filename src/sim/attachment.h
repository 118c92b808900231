/* Particles that follow their parents. Each keeps a copy of what it inherits in its own columns, so that
 * drawing it needs no other emitter. */
#ifndef MOTE_SIM_ATTACHMENT_H
#define MOTE_SIM_ATTACHMENT_H

#include "sim/sim.h"

/* Brings those copies to `time`. The parent emitter has finished its update. */
void mote_follow_parents(const mote_step_context *ctx, mote_ticks time);

/* Ends the lives of particles whose parents have died. */
void mote_end_with_parents(const mote_step_context *ctx);

/* A flag for each column that following its parents writes in an emitter's pool. */
static inline uint64_t followed_columns(const mote_compiled_emitter *compiled)
{
    const mote_inherit *inherit = &compiled->def.inherit;
    const uint64_t three = 7;
    return (inherit->position == MOTE_INHERIT_ALWAYS ? three << COLUMN_SPACE_X | three << COLUMN_SPACE_VELOCITY
                                                     : 0) |
           (inherit->rotation == MOTE_INHERIT_ALWAYS ? UINT64_C(15) << COLUMN_SPACE_TURN : 0) |
           (inherit->scale == MOTE_INHERIT_ALWAYS ? three << COLUMN_SPACE_SCALE : 0) |
           (inherit->color == MOTE_INHERIT_ALWAYS ? UINT64_C(1) << COLUMN_PARENT_COLOR : 0);
}

#endif
