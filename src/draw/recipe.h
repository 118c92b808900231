/* A swarm as a draw list holds it, and as the vertex shader of gl/glsl_swarms.c reads it: a recipe of
 * constants, and a table of its curves and cohorts. */
#ifndef MOTE_DRAW_RECIPE_H
#define MOTE_DRAW_RECIPE_H

#include "base/maths.h"

/* Ages are whole periods of this many seconds and the rest, so that weather is as smooth after a week. */
enum { SWARM_PERIOD = 64 };

/* Every four floats are one vector of the shader's, which no field may straddle. A vec2 is a range unless it
 * says otherwise. Angles are in turns, and flags are 0 or 1. */
/* clang-format off */
#define RECIPE_FIELDS(X) \
    /* From the swarm's space to the list's. */ \
    X(mote_vec3, origin) X(float, scale) X(mote_quat, orientation) \
    /* Bounds that wrap are in the swarm's space. Those that kill are in each cohort's. */ \
    X(mote_vec3, box_origin) X(float, outside) X(mote_quat, box_orientation) \
    X(mote_vec3, box_low) X(float, drag) X(mote_vec3, box_high) X(float, stretch) \
    X(mote_vec3, acceleration) X(float, size_scale) \
    /* Births. */ \
    X(mote_vec3, shape_x) X(float, shape) X(mote_vec3, shape_y) X(float, surface) \
    X(mote_vec3, shape_z) X(float, radius) X(mote_vec3, shape_from) X(float, hole) \
    X(mote_vec3, shape_to) X(float, shape_length) X(mote_vec2, arc) X(mote_vec2, thickness) \
    X(mote_vec3, velocity_min) X(float, cone_depth) X(mote_vec3, velocity_max) X(float, fans) \
    X(mote_vec3, cone_x) X(float, spread) X(mote_vec3, cone_y) X(float, ends_size) \
    X(mote_vec3, cone_z) X(float, ends_rotation) X(mote_vec2, speed) X(mote_vec2, radial) \
    X(mote_vec2, size) X(mote_vec2, growth) X(mote_vec2, width) X(mote_vec2, height) \
    X(mote_vec2, rotation) X(mote_vec2, spin) \
    X(mote_color, color_min) X(mote_color, color_max) X(mote_color, fade_min) X(mote_color, fade_max) \
    X(mote_color, tint) \
    /* The first row in the table, and the one after the last. */ \
    X(mote_vec2, size_ramp) X(mote_vec2, width_ramp) X(mote_vec2, height_ramp) X(mote_vec2, red_ramp) \
    X(mote_vec2, green_ramp) X(mote_vec2, blue_ramp) X(mote_vec2, alpha_ramp) X(mote_vec2, cohorts) \
    /* The quad. `plane` and `yaw` times the rotation turn it about `up`; `roll` times the rotation, in itself. */ \
    X(mote_vec3, right) X(float, facing) X(mote_vec3, up) X(float, handedness) \
    X(mote_vec3, viewer) X(float, perspective) X(mote_vec2, pivot) X(mote_vec2, depths) \
    X(float, plane) X(float, yaw) X(float, roll) X(float, cap_height) \
    X(float, first_frame) X(float, frames) X(float, frames_a_second) X(float, frames_a_life) \
    X(float, frames_wrap) X(float, frames_blend) X(mote_vec2, mirror) \
    X(mote_vec2, key) /* its low and its high 16 bits */ X(float, random_start) X(float, ends_color)
/* clang-format on */

typedef enum recipe_facing { RECIPE_FIXED, RECIPE_TO_EYE, RECIPE_ALONG_VELOCITY, RECIPE_CAP } recipe_facing;

typedef struct mote_recipe {
#define RECIPE_DECLARE(type, name) type name;
    RECIPE_FIELDS(RECIPE_DECLARE)
#undef RECIPE_DECLARE
    uint32_t births; /* in its cohorts, each of which takes a quad's vertices whether it is alive or not */
} mote_recipe;

#define RECIPE_CHECK(type, name) \
    _Static_assert(offsetof(mote_recipe, name) % 16 + sizeof(type) <= 16, #name " straddles two vectors");
RECIPE_FIELDS(RECIPE_CHECK)
#undef RECIPE_CHECK

enum { ROW_BYTES = 16, RECIPE_VECTORS = offsetof(mote_recipe, births) / ROW_BYTES };
_Static_assert(offsetof(mote_recipe, births) % ROW_BYTES == 0, "the last vector is whole");

/* A row of the table. Up to `until`, a curve is value + slope * (life - t). */
typedef struct mote_ramp_row {
    float t, value, slope, until;
} mote_ramp_row;

/* Birth j comes when rate * t + rate_change * t * t / 2 reaches j; with neither, all come at once. */
typedef struct mote_cohort_rows {
    uint32_t births_before, first_id, periods;
    float detail;
    float age, rate, rate_change, speed_scale; /* the first birth's age, less the periods */
    mote_vec3 position;
    float scale;
    mote_quat rotation;
    mote_vec2 lifetime;
    float along, along_a_second; /* the share of the way from the rest to the above; 0 a second: it is still */
    mote_vec3 from_position;
    float from_scale;
    mote_quat from_rotation;
    mote_vec3 drift;
    float unused;
} mote_cohort_rows;

enum { COHORT_ROWS = sizeof(mote_cohort_rows) / ROW_BYTES };

typedef struct mote_swarm_book {
    const mote_recipe *recipes; /* a batch's `swarm` counts them from 1 */
    const void *table;
    size_t table_rows;
} mote_swarm_book;

#endif
