/* Saying which emitters the GPU computes. */
#ifndef APP_SWARMS_H
#define APP_SWARMS_H

#include "common.h"

#include <stdio.h>

/* A line for each emitter with at least `fewest` particles: that it is a swarm, or why it is not. */
void print_swarms(FILE *to, const mote_effect *effect, size_t swarm_from, size_t fewest);

#endif
