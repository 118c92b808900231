/* What the paths of one step run into: colliders, the game's own world, and the emitter's bounds. */
#ifndef MOTE_SIM_CONTACTS_H
#define MOTE_SIM_CONTACTS_H

#include "sim/sim.h"

/* For `rows`, which have just taken the simulation's `paths` to `until`. */
void mote_resolve_contacts(const mote_job *job, mote_rows rows, mote_ticks until);

#endif
