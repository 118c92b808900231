/* The steps that give a node's emitter its motion, in the order in which they run. Each has a file. */
#ifndef MOTE_IMPORT_EFFEKSEER_MOTION_H
#define MOTE_IMPORT_EFFEKSEER_MOTION_H

#include "import/effekseer/values.h"

#include <mote/mesh.h>

/* How a node takes its position, its rotation or its scale from its parent. */
typedef enum efk_binding {
    EFK_BIND_NEVER,
    EFK_BIND_AT_BIRTH,
    EFK_BIND_ALWAYS,
    EFK_BIND_TO_ROOT,
    EFK_BIND_NEVER_AND_CHASE, /* these two are for the position only */
    EFK_BIND_AT_BIRTH_AND_CHASE
} efk_binding;

/* How particles start, in the node's units and in frames. */
typedef struct efk_launch {
    efk_box offset, velocity, acceleration; /* which the spawn shape may turn */
} efk_launch;

/* What a node's forces, kill rules and collisions ask of the space that it is simulated in. */
typedef struct efk_needs {
    bool parent_space, effect_space;
} efk_needs;

bool mote_efk_collides(const efk_node *node);
efk_needs mote_efk_needs_of_forces(const efk_node *node);

/* Writes `space` and `inherit` if there is an emitter, and starts the pose from the parent's (binding.c). */
void mote_efk_bind(efk_node *node, efk_needs needs);

/* For a node that `has_anchor`, once it has its look: adds the anchors' emitter between it and its parent. */
void mote_efk_put_anchor(const efk_node *node);

/* Emits evenly from a model's surface. `length` is the metres in one of its units (spawn_shape.c). */
void mote_efk_put_mesh_shape(const efk_node *node, const mote_mesh_def *model, double length);

/* Sets `shape_turns`. Returns the part that is a random vector, for mote_efk_put_position (spawn_shape.c). */
efk_box mote_efk_put_shape(efk_node *node);

/* Writes the animations, and returns the rest (translation.c). */
efk_launch mote_efk_translate(efk_node *node);

/* Writes the emitter's `position`, and the shape's offset. `point` is from mote_efk_put_shape. */
void mote_efk_put_position(efk_node *node, efk_box point, efk_box offset);

/* Writes the forces, and with them the velocity and the acceleration (forces.c). */
void mote_efk_put_forces(efk_node *node, efk_launch launch);

/* Kill rules and collisions (collisions.c). */
void mote_efk_put_collisions(efk_node *node);

void mote_efk_put_rotation(efk_node *node);
void mote_efk_put_scale(efk_node *node);

/* Animates the position along the curve that `from` names (nurbs.c). */
efk_box mote_efk_follow_nurbs(efk_node *node, const element *from);

#endif
