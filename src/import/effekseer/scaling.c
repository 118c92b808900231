/* Converts a node's scale into its particles' size. */
#include "import/effekseer/animation.h"
#include "import/effekseer/easing.h"
#include "import/effekseer/motion.h"
#include "import/effekseer/timing.h"

enum { FIXED, RATES, EASING, SINGLE_RATES, SINGLE_EASING, FCURVE, SINGLE_FCURVE };
enum { SPRITE = 2, RIBBON = 3, TRACK = 6 };

static bool passes_scale_on(const efk_node *node)
{
    for (const element *child = mote_efk_next_child(node, NULL); child;
         child = mote_efk_next_child(node, child)) {
        const int binding = mote_efk_int(node->imp, child, "CommonValues/ScaleEffectType", EFK_BIND_ALWAYS);
        if (binding == EFK_BIND_ALWAYS || binding == EFK_BIND_AT_BIRTH) return true;
    }
    return false;
}

static bool is_flat(const efk_node *node)
{
    const int type = mote_efk_int(node->imp, node->xml, "DrawingValues/Type", SPRITE);
    return (type == SPRITE || type == RIBBON || type == TRACK) && !passes_scale_on(node);
}

static efk_box put_rates(efk_property *scale, const element *from)
{
    const efk_node *node = scale->node;
    efk_box start = mote_efk_read_property(scale, from, "Scale", 1),
            velocity = mote_efk_read_property(scale, from, "Velocity", 0),
            acceleration = mote_efk_read_property(scale, from, "Acceleration", 0);
    const mote_range growth = velocity.at[0];
    const double least = fmin(start.at[0].min, start.at[1].min);
    const bool grows_evenly =
        scale->is_single ||
        (is_flat(node) && is_exact(growth) && is_exact(velocity.at[1]) && growth.min == velocity.at[1].min);
    /* Past 0, Effekseer's particle grows again as its mirror image, and `growth` does not. */
    if (grows_evenly && box_is_zero(acceleration) && least >= 0 &&
        (growth.min >= 0 || least + growth.min * node->lifetime.max >= 0)) {
        mote_put_range(node->emitter, "growth", range_scale(growth, node->length * ENGINE_FPS), 0);
        scale->changes = !is_zero(growth);
        return start;
    }
    if (!scale->is_single && is_flat(node)) velocity.at[2] = acceleration.at[2] = exactly(0);
    return mote_efk_animate_rates(scale, start, velocity, acceleration);
}

static efk_box put_single_easing(efk_property *scale, const element *from)
{
    const efk_node *node = scale->node;
    const mote_range start = mote_efk_random_number(node, from, "Start", 1),
                     end = mote_efk_random_number(node, from, "End", 1);
    if (!node->spans_life || start.min < 0 || end.min < 0 ||
        mote_efk_bool(node->imp, from, "IsMiddleEnabled", false) ||
        mote_efk_read_ease(node->imp, from).type != EFK_EASE_LINEAR ||
        (is_exact(start) && is_exact(end) && start.min == end.min))
        return mote_efk_animate_easing(scale, from);
    mote_put_range(node->emitter, "end_size", range_scale(end, node->length), -1);
    scale->changes = true;
    return box_of(start);
}

/* `rest` is what the animations multiply. */
static void put_size(efk_property *scale, efk_box rest)
{
    static const char *const sides[3] = {"width", "height", "depth"};
    efk_node *node = scale->node;
    if (is_flat(node) && !scale->is_single) rest.at[2] = exactly(1);
    unsigned negative = 0;
    for (int i = 0; i < 3; i++) negative |= (unsigned)(rest.at[i].min < 0) << i;
    if (negative) mote_efk_append_constant(scale, rest, negative);
    node->pose.mirrored_axes = negative;
    for (int i = 0; i < 3; i++)
        rest.at[i] = range_scale(negative >> i & 1 ? exactly(1) : rest.at[i], node->length);

    const bool is_square = is_exact(rest.at[0]) && is_exact(rest.at[1]) && rest.at[0].min == rest.at[1].min;
    if (scale->is_single ||
        (is_square && (is_flat(node) || (is_exact(rest.at[2]) && rest.at[2].min == rest.at[0].min)))) {
        mote_put_range(node->emitter, "size", rest.at[0], 1);
        if (is_square && !scale->begun && !scale->changes && !node->takes_scale)
            node->pose.scale = rest.at[0].min;
        return;
    }
    for (int i = 0; i < (is_flat(node) ? 2 : 3); i++) mote_put_range(node->emitter, sides[i], rest.at[i], 1);
}

void mote_efk_put_scale(efk_node *node)
{
    const element *from = mote_efk_find(node->xml, "ScalingValues");
    const int type = mote_efk_int(node->imp, from, "Type", FIXED);
    efk_property scale = {node, "scale", .factor = 1, .is_scale = true,
                          .is_single = type == SINGLE_RATES || type == SINGLE_EASING || type == SINGLE_FCURVE};
    if (!node->is_drawn && !passes_scale_on(node)) return;
    efk_box rest = box_of(exactly(1));
    switch (type) {
    case FIXED: rest = mote_efk_vector(node, from, "Fixed/Scale", 1); break;
    case RATES: rest = put_rates(&scale, mote_efk_find(from, "PVA")); break;
    case EASING: rest = mote_efk_animate_easing(&scale, mote_efk_find(from, "Easing")); break;
    case SINGLE_RATES: rest = put_rates(&scale, mote_efk_find(from, "SinglePVA")); break;
    case SINGLE_EASING: rest = put_single_easing(&scale, mote_efk_find(from, "SingleEasing")); break;
    case FCURVE: rest = mote_efk_animate_fcurves(&scale, mote_efk_find(from, "FCurve/FCurve")); break;
    case SINGLE_FCURVE: rest = mote_efk_animate_fcurves(&scale, mote_efk_find(from, "SingleFCurve")); break;
    default: break;
    }
    put_size(&scale, rest);
    const efk_vector sides = box_middle(rest);
    for (int i = 0; i < 3; i++)
        node->pose.is_stretched |= fabs(sides.at[i]) > 1.5 * fabs(sides.at[(i + 1) % 3]);
    node->pose.resizes |= scale.changes;
}
