/* Plays an effect in a scene, as a game would: moves it, aims it, and gives the world its colliders. */
#ifndef APP_SCENE_PLAYING_H
#define APP_SCENE_PLAYING_H

#include "scene/layout.h"

/* Whether the effect or a collider moves, so that updates must be short, and a seek must replay them. */
bool scene_moves(const scene_layout *layout);

/* Where the effect is, `seconds` after it started. */
mote_transform scene_effect_transform(const scene_layout *layout, double seconds);

/* The functions below leave the cause of a failure in the world. */

/* Replaces the world's colliders, with no motion from where they were. Call it before a play or a seek. */
bool scene_reset_colliders(const scene_layout *layout, mote_world *world, double seconds);

/* Puts the effect's aim point, if it has one, on the figure. */
bool scene_aim(const scene_layout *layout, mote_world *world, mote_instance instance);

/* Moves the effect and the colliders over the next update, which ends at `seconds`. */
bool scene_move(const scene_layout *layout, mote_world *world, mote_instance instance, double seconds);

#endif
