/* Validates definitions against the format's table. An error starts with the bad value's path as an effect file
 * would have it: "emitters[0].look.planes: expected a whole number from 1 to 16, not 40". */
#ifndef MOTE_FORMAT_VALIDATE_H
#define MOTE_FORMAT_VALIDATE_H

#include "base/error.h"

#include <mote/effect.h>

typedef struct mote_object mote_object;
extern const mote_object mote_format_emitter, mote_format_child, mote_format_collider, mote_format_billboard,
    mote_format_scatter, mote_format_label, mote_format_orientation;

/* `value` is the struct that `object` describes, and `path` leads to it, as in "emitters[0]". */
bool mote_validate(const mote_object *object, const void *value, const char *path, mote_error *error);
bool mote_validate_placement(const mote_placement *placement, const char *path, mote_error *error);
bool mote_validate_billboard_look(const mote_look *look, const char *path, mote_error *error);

/* Validates an effect's parameters, detail and priority, and the names in its sub-emitters and bindings. The
 * effect has at most MOTE_MAX_EMITTERS emitters, all valid. Allocates nothing. */
bool mote_validate_links(const mote_effect_def *def, mote_error *error);

/* NULL if a field can hold such a billboard. Otherwise the key that prevents it, and the value it needs. */
const char *mote_field_obstacle(const mote_look *look, const mote_placement *placement);

/* The same for the largest copy that the billboard's scatter could make. */
const char *mote_billboard_obstacle(const mote_billboard_def *def);

/* Whether each key of `value` equals that of `defaults`. Both are the struct that `object` describes. */
bool mote_is_default(const mote_object *object, const void *value, const void *defaults);

/* Whether a look needs the shader for materials. */
bool mote_look_has_shading(const mote_look *look);

/* Whether particles take anything from their parents after their birth. */
static inline bool emitter_follows_parent(const mote_emitter_def *def)
{
    const mote_inherit *inherit = &def->inherit;
    return inherit->position == MOTE_INHERIT_ALWAYS || inherit->rotation == MOTE_INHERIT_ALWAYS ||
           inherit->scale == MOTE_INHERIT_ALWAYS || inherit->color == MOTE_INHERIT_ALWAYS || inherit->death;
}

/* Whether collisions act on its spin about an axis. That spin then takes the place of the roll, in the columns
 * that collisions change. */
static inline bool emitter_slows_axis_spin(const mote_emitter_def *def)
{
    const mote_collision *collision = &def->collision;
    return (def->orientation.spin.min != 0 || def->orientation.spin.max != 0) &&
           (collision->response == MOTE_RESPONSE_STICK ||
            (collision->response == MOTE_RESPONSE_BOUNCE && collision->friction > 0));
}

static inline bool spin_axis_varies(const mote_orientation *def)
{
    return def->spread > 0 || def->axis_variance.x > 0 || def->axis_variance.y > 0 || def->axis_variance.z > 0;
}

/* Whether each particle moves in a space of its own, which its parent carries. */
static inline bool emitter_is_attached(const mote_emitter_def *def)
{
    const mote_inherit *inherit = &def->inherit;
    return inherit->position == MOTE_INHERIT_ALWAYS || inherit->rotation == MOTE_INHERIT_ALWAYS ||
           inherit->scale == MOTE_INHERIT_ALWAYS;
}

static inline bool billboard_is_scattered(const mote_billboard_def *def)
{
    return def->scatter.enabled || def->scatter.count > 0;
}

static inline bool look_is_cross(const mote_look *look)
{
    return look->facing == MOTE_FACING_CROSS || look->facing == MOTE_FACING_CROSS_CAP;
}

#endif
