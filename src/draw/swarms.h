/* Listing swarms, for a vertex shader to compute. */
#ifndef MOTE_DRAW_SWARMS_H
#define MOTE_DRAW_SWARMS_H

#include "draw/recipe.h"
#include "draw/subjects.h"

/* A batch for each of a particle's quads. It is ordered as one item. */
bool mote_draw_swarm(mote_draft *draft, const mote_sampler *sampler);

/* recipe.c */

/* The part that follows from the emitter alone, but for its curves. */
void mote_recipe_start(mote_recipe *recipe, const mote_emitter *emitter);

/* Adds the curves to the list's table. */
bool mote_recipe_add_ramps(mote_recipe *recipe, const mote_emitter *emitter, mote_draft *draft);

/* Bounds on one particle, at a scale of 1. */
float mote_farthest_birth(const mote_emitter *emitter);
float mote_fastest_birth(const mote_emitter *emitter);
float mote_longest_side(const mote_emitter *emitter, float age);

#endif
