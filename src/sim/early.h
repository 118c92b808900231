/* Births made early. A whole group costs little more to make than one particle. So an emitter that gives birth
 * now and then, and whose next births nothing can yet affect, makes a group of them and lets each out at its
 * time. */
#ifndef MOTE_SIM_EARLY_H
#define MOTE_SIM_EARLY_H

#include "sim/sim.h"

/* For the `count` births that the schedule has just put in the brood's `start`s. False if they have to be made
 * the long way. */
bool mote_let_out(const mote_job *job, size_t count, mote_ticks now);

#endif
