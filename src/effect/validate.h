/* Checks definitions against the format's table. An error starts with the bad value's path, in the words of the
 * effect file: "emitters[0].look.planes: expected a whole number from 1 to 16, not 40". */
#ifndef MOTE_EFFECT_VALIDATE_H
#define MOTE_EFFECT_VALIDATE_H

#include "base/error.h"

#include <mote/effect.h>

/* `path` leads to the struct itself, such as "emitters[0]". The structs are whole ones of this release. */
bool mote_validate_emitter(const mote_emitter_def *def, const char *path, mote_error *error);
bool mote_validate_placement(const mote_placement *placement, const char *path, mote_error *error);
bool mote_validate_look(const mote_look *look, const char *path, mote_error *error);
bool mote_validate_billboard(const mote_billboard_def *def, const char *path, mote_error *error);
bool mote_validate_scatter(const mote_scatter *scatter, const char *path, mote_error *error);
bool mote_validate_label(const mote_label_def *def, const char *path, mote_error *error);
bool mote_validate_child(const mote_child *child, const char *path, mote_error *error);
bool mote_validate_collider(const mote_collider *collider, const char *path, mote_error *error);

/* The effect's parameters, detail and priority, and the names in its sub-emitters and bindings. Its emitters
 * are at most MOTE_MAX_EMITTERS whole structs of this release, and each is valid. It allocates nothing. */
bool mote_validate_links(const mote_effect_def *def, mote_error *error);

#endif
