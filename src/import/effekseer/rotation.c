/* Converts how a node's particles turn. */
#include "import/effekseer/animation.h"
#include "import/effekseer/motion.h"
#include "import/effekseer/timing.h"

enum { FIXED, RATES, EASING, AXIS_RATES, AXIS_EASING, FCURVE, TO_VIEWPOINT, TO_VELOCITY };
enum { SPRITE = 2, RING = 4, TRACK = 6 };
enum { SCREEN_BILLBOARD = 0, FIXED_BILLBOARD = 2 };

/* Whether the node's own drawing shows its rotation. */
static bool shows_rotation(const efk_node *node)
{
    const element *drawing = mote_efk_find(node->xml, "DrawingValues");
    const int type = mote_efk_int(node->imp, drawing, "Type", SPRITE);
    if (!node->is_drawn || type == TRACK) return false;
    if (type == SPRITE)
        return mote_efk_int(node->imp, drawing, "Sprite/Billboard", SCREEN_BILLBOARD) != SCREEN_BILLBOARD;
    return type != RING ||
           mote_efk_int(node->imp, drawing, "Ring/Billboard", FIXED_BILLBOARD) != SCREEN_BILLBOARD;
}

static bool passes_rotation_on(const efk_node *node)
{
    for (const element *child = mote_efk_next_child(node, NULL); child;
         child = mote_efk_next_child(node, child)) {
        const int binding = mote_efk_int(node->imp, child, "CommonValues/RotationEffectType", EFK_BIND_ALWAYS);
        if (binding == EFK_BIND_ALWAYS || binding == EFK_BIND_AT_BIRTH) return true;
    }
    return false;
}

static mote_range limit_angles(mote_range range)
{
    return (mote_range){clamp(range.min, -1e6, 1e6), clamp(range.max, -1e6, 1e6)};
}

/* A steady turn about one axis needs no animation. Returns the angles at birth. */
static efk_box put_rates(efk_property *rotation, const element *from, json_t *orientation)
{
    efk_node *node = rotation->node;
    const efk_box start = mote_efk_random_vector(node, from, "Rotation", 0),
                  acceleration = mote_efk_random_vector(node, from, "Acceleration", 0);
    efk_box velocity = mote_efk_random_vector(node, from, "Velocity", 0);
    node->pose.turns |= !box_is_zero(velocity);
    node->pose.is_rotated |= !box_is_zero(velocity);
    /* Z applies first, as a roll does. A billboard that must not show it has to do without. */
    if (!node->is_drawn || shows_rotation(node)) {
        mote_put_range(node->emitter, "spin", limit_angles(range_scale(velocity.at[2], ENGINE_FPS)), 0);
        velocity.at[2] = exactly(0);
    }
    /* Y applies last, so it is a spin about up only if nothing has tilted that. */
    bool is_upright = true;
    for (int i = 0; i < 3; i += 2)
        is_upright =
            is_upright && is_zero(start.at[i]) && is_zero(velocity.at[i]) && is_zero(acceleration.at[i]);
    if (is_upright) {
        mote_put_range(orientation, "spin", limit_angles(range_scale(velocity.at[1], ENGINE_FPS)), 0);
        velocity.at[1] = exactly(0);
    }
    return mote_efk_animate_rates(rotation, start, velocity, acceleration);
}

static void put_axis_rotation(efk_node *node, const element *from, bool is_eased, json_t *orientation)
{
    efk_property spin = {node, "spin", .factor = 1, .is_single = true};
    efk_box start;
    if (is_eased) {
        start = mote_efk_animate_easing(&spin, mote_efk_find(from, "Easing"));
    } else {
        const mote_range speed = mote_efk_random_number(node, from, "Velocity", 0);
        mote_put_range(orientation, "spin", limit_angles(range_scale(speed, ENGINE_FPS)), 0);
        spin.changes = !is_zero(speed);
        start =
            mote_efk_animate_rates(&spin, mote_efk_read_property(&spin, from, "Rotation", 0),
                                   box_of(exactly(0)), mote_efk_read_property(&spin, from, "Acceleration", 0));
    }
    if (!is_zero(start.at[0])) mote_efk_append_constant(&spin, start, 1);
    if (!spin.changes && !spin.begun) return;
    efk_box axis = mote_efk_random_vector(node, from, "Axis", 0);
    axis.at[1] = mote_efk_range(node->imp, from, "Axis/Y", 1);
    for (int i = 0; i < 3; i++) axis.at[i] = limit_angles(axis.at[i]);
    mote_efk_put_box(orientation, "axis", "axis_variance", axis);
    node->pose.turns |= spin.changes;
    node->pose.is_rotated = true;
}

/* Mote points up along the velocity. These angles first turn the chosen axis up. */
static efk_box put_velocity_alignment(efk_node *node, const element *from, json_t *orientation)
{
    /* Effekseer's two choices of X are each other's opposites. */
    static const efk_vector angles[6] = {{{0, 0, -90}}, {{0, 0, 90}},  {{0, 0, 0}},
                                         {{180, 0, 0}}, {{-90, 0, 0}}, {{90, 0, 0}}};
    if (node->shape_turns && node->has_path)
        mote_import_warn(node->imp, "its spawn shape does not turn its path, since it turns to its velocity");
    mote_put_string(orientation, "align", "velocity");
    node->pose.turns = node->pose.is_rotated = true;
    return box_at(angles[(int)clamp(mote_efk_int(node->imp, from, "Axis", 0), 0, 5)]);
}

/* Half turns leave each axis on its own line, so a stretch along it stays one. */
static bool keeps_axes(efk_box angles)
{
    for (int i = 0; i < 3; i++)
        if (!is_exact(angles.at[i]) || fmod(angles.at[i].min, 180) != 0) return false;
    return true;
}

void mote_efk_put_rotation(efk_node *node)
{
    const element *from = mote_efk_find(node->xml, "RotationValues");
    json_t *orientation = mote_ensure_object(node->emitter, "orientation");
    const bool matters = shows_rotation(node) || passes_rotation_on(node);
    if (node->shape_turns && (matters || node->has_path)) mote_put_string(orientation, "align", "shape");
    if (!matters) return;
    efk_property rotation = {node, "rotation", .factor = 1};
    efk_box angles = box_of(exactly(0));
    switch (mote_efk_int(node->imp, from, "Type", FIXED)) {
    case FIXED: angles = mote_efk_vector(node, from, "Fixed/Rotation", 0); break;
    case RATES: angles = put_rates(&rotation, mote_efk_find(from, "PVA"), orientation); break;
    case EASING: angles = mote_efk_animate_easing(&rotation, mote_efk_find(from, "Easing")); break;
    case AXIS_RATES: put_axis_rotation(node, mote_efk_find(from, "AxisPVA"), false, orientation); break;
    case AXIS_EASING: put_axis_rotation(node, mote_efk_find(from, "AxisEasing"), true, orientation); break;
    case FCURVE:
        angles = mote_efk_animate_fcurves(&rotation, mote_efk_find(from, "RotationFCurve/FCurve"));
        break;
    case TO_VIEWPOINT: mote_import_warn(node->imp, "it does not turn to face the viewer"); break;
    case TO_VELOCITY:
        angles = put_velocity_alignment(node, mote_efk_find(from, "Velocity"), orientation);
        break;
    default: break;
    }
    for (int i = 0; i < 3; i++) angles.at[i] = limit_angles(angles.at[i]);
    node->pose.turns |= rotation.changes;
    node->pose.is_sheared =
        node->pose.is_stretched && (rotation.changes || node->shape_turns || !keeps_axes(angles));
    node->pose.has_own_rotation = rotation.changes || node->shape_turns || !box_is_zero(angles);
    node->pose.is_rotated |= node->pose.has_own_rotation;
    node->pose.has_own_rotation |= json_object_size(orientation) > 0 || json_object_get(node->emitter, "spin");
    if (shows_rotation(node) &&
        (json_object_get(node->emitter, "spin") || (is_zero(angles.at[0]) && is_zero(angles.at[1])))) {
        mote_put_range(node->emitter, "rotation", angles.at[2], 0);
        angles.at[2] = exactly(0);
    }
    mote_efk_put_box(orientation, "angles", "angles_variance", angles);
}
