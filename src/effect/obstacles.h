/* What keeps an emitter's particles from being computed in a vertex shader. */
#ifndef MOTE_EFFECT_OBSTACLES_H
#define MOTE_EFFECT_OBSTACLES_H

#include "effect/emitter.h"

/* The first that applies, as a clause. NULL if there is none. For an emitter that is linked. */
const char *mote_emitter_obstacle(const mote_emitter *emitter);

#endif
