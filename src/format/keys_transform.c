/* The keys of a particle's orientation, its animations, and what it inherits. */
#include "format/row_macros.h"

const char *const mote_ease_names[] = {
    "linear",        "in_sine",    "out_sine",    "in_out_sine",    "in_quad",   "out_quad",
    "in_out_quad",   "in_cubic",   "out_cubic",   "in_out_cubic",   "in_quart",  "out_quart",
    "in_out_quart",  "in_quint",   "out_quint",   "in_out_quint",   "in_expo",   "out_expo",
    "in_out_expo",   "in_circ",    "out_circ",    "in_out_circ",    "in_back",   "out_back",
    "in_out_back",   "in_elastic", "out_elastic", "in_out_elastic", "in_bounce", "out_bounce",
    "in_out_bounce", NULL};

static const char *const aligns[] = {"emitter", "velocity", "shape", NULL};

#define OWNER mote_orientation
static const mote_row orientation_rows[] = {
    {KEY("align", ENUM, align), .names = aligns,
     .help = "Where the particle's up points, before the other keys turn it: as the `emitter`'s does, along "
             "its `velocity`, or out of the `shape` from where it was born. On a flat ring, a positive angle "
             "about X then tilts it upward."},
    {KEY("angles", VECTOR, angles), BETWEEN(-1e6, 1e6), .unit = "degrees",
     .help =
         "Rotation about X, Y and Z, which apply in the order Z, X, Y. Try `[-90, 0, 0]` to lay a quad flat."},
    {KEY("angles_variance", VECTOR, angles_variance), BETWEEN(0, 1e6), .unit = "degrees",
     .help = "Each particle's angles are up to this much more or less. Try `[0, 180, 0]`."},
    {KEY("random", BOOL, random), .help = "Gives each particle any rotation at all, as for debris."},
    {KEY("axis", VECTOR, axis), ANY,
     .help = "The axis of `spin`, in the particle's own space. With all zero, it is up."},
    {KEY("spread", FLOAT, spread), BETWEEN(0, 180), .unit = "degrees",
     .help = "How far each particle's axis may be from `axis`. Try 180 to tumble."},
    {KEY("axis_variance", VECTOR, axis_variance), BETWEEN(0, 1e6), .excludes = {"spread"},
     .help = "Each particle's axis is `axis`, even an all-zero one, with up to this much added or taken away. "
             "Try `[1, 0, 1]` for any horizontal axis."},
    {KEY("spin", RANGE, spin), BETWEEN(-1e6, 1e6), .unit = "degrees/s",
     .help = "How fast the particle turns about its axis, anticlockwise. Friction slows it, and sticking stops "
             "it. Try `[90, 360]`."},
};
const mote_object mote_format_orientation = {
    "orientation",
    "A particle's rotation in three dimensions, for meshes, the `oriented` facing, oriented ribbons, and "
    "children that inherit it. See [Transforms](transforms.md).",
    ROWS(orientation_rows)};
#undef OWNER

static const char *const animation_types[] = {"position", "rotation",       "scale", "to_target",
                                              "spin",     "world_position", NULL};
enum { WITH_VALUES = THROUGH(MOTE_ANIMATE_WORLD_POSITION) & ~(1u << MOTE_ANIMATE_TO_TARGET) };

#define OWNER mote_animation
static const mote_row animation_rows[] = {
    {KEY("type", ENUM, type), .names = animation_types, .flags = KEY_REQUIRED,
     .help = "What it changes. `position` adds metres along the axes that the particle was born with. "
             "`rotation` adds degrees about X, Y and Z. `scale` multiplies the size along each. `to_target` "
             "moves the particle to the emitter's `target`, which it is sure to reach. `spin` adds X degrees "
             "about the orientation's `axis`. `world_position` adds metres along the axes of the emitter's "
             "`acceleration`, whatever the parent does."},
    {KEY("from", VECTOR, from), BETWEEN(-1e6, 1e6), .only = WITH_VALUES, .flags = KEY_REQUIRED,
     .help = "The value at the start."},
    {KEY("to", VECTOR, to), BETWEEN(-1e6, 1e6), .only = WITH_VALUES, .flags = KEY_REQUIRED,
     .help = "The value at the end."},
    {KEY("from_variance", VECTOR, from_variance), BETWEEN(0, 1e6), .only = WITH_VALUES,
     .help = "Each particle's `from` is up to this much more or less."},
    {KEY("to_variance", VECTOR, to_variance), BETWEEN(0, 1e6), .only = WITH_VALUES,
     .help = "Each particle's `to` is up to this much more or less."},
    {KEY("uniform", BOOL, uniform), .only = WITH_VALUES,
     .help = "Uses one random number for all three axes, so that a scale keeps its shape."},
    {KEY("additive", BOOL, additive), ONLY(MOTE_ANIMATE_SCALE),
     .help = "Adds to the result of the scales before it, in place of multiplying that."},
    {KEY("ease", ENUM, ease), .names = mote_ease_names,
     .help = "The pace. An `in` easing starts slowly, and an `out` one ends slowly. Try `out_cubic`, or "
             "`out_back` to overshoot."},
    {KEY("slopes", VECTOR, slopes), BETWEEN(-100, 100), SETS(has_slopes),
     .help = "A cubic easing with these slopes at its start and its end, where 1 is a steady pace. It applies "
             "after `ease`. Try `[3, 0.3]` for a fast start and a slow end."},
    {KEY("curve", CURVE, curve), BETWEEN(-1000, 1000),
     .help = "Any other path, where 0 is `from` and 1 is `to`. It is read at the eased time. Try `[[0, 0], "
             "[0.5, 1], [1, 0]]` to go and come back."},
    {KEY("duration", FLOAT, duration), SECONDS,
     .help = "How long the animation takes. With 0, it takes the particle's whole life."},
    {KEY("loop", BOOL, loop), .help = "With a `duration`: starts again each time it ends."},
};
const mote_object mote_format_animation = {
    "animation", "Changes a particle's position, rotation or scale as it ages, from one value to another.",
    ROWS(animation_rows)};
#undef OWNER

static const char *const inheritances[] = {"never", "birth", "always", NULL};

#define OWNER mote_inherit
static const mote_row inherit_rows[] = {
    {KEY("position", ENUM, position), .names = inheritances,
     .help = "With `always`, the particle is carried along by its parent. With `never`, it is born at its own "
             "emitter."},
    {KEY("rotation", ENUM, rotation), .names = inheritances,
     .help = "Turns the particle's shape, velocity and orientation with its parent."},
    {KEY("scale", ENUM, scale), .names = inheritances,
     .help = "Multiplies the particle's shape, velocity and size by its parent's size."},
    {KEY("color", ENUM, color), .names = inheritances,
     .help = "Multiplies the particle's colour and opacity by its parent's."},
    {KEY("death", BOOL, death), .help = "The particle dies when its parent does."},
};
const mote_object mote_format_inherit = {
    "inherit",
    "What a particle takes from its parent, the particle whose sub-emitter made it: nothing with `never`, the "
    "value at its `birth`, or `always` the present one. See [Attachment](transforms.md#attachment).",
    ROWS(inherit_rows)};
#undef OWNER
