/* Trails of sparks, made by reading one emitter's particles and adding to another's. */
#ifndef APP_SHOWCASE_TRAIL_H
#define APP_SHOWCASE_TRAIL_H

#include "common.h"

/* The effect's first emitter holds the heads, and its second waits for their sparks. */
enum { TRAIL_HEADS, TRAIL_SPARKS };

/* Spreads `sparks_each` along the way that each head came in the last `seconds`. They take on its colour. */
void trail_lay(mote_world *world, mote_instance instance, float seconds, size_t sparks_each);

#endif
