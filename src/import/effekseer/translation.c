/* Converts how a node's particles move by themselves. */
#include "import/effekseer/animation.h"
#include "import/effekseer/motion.h"

enum { FIXED, RATES, EASING, FCURVE, NURBS, VIEW_OFFSET };

efk_launch mote_efk_translate(efk_node *node)
{
    const element *from = mote_efk_find(node->xml, "LocationValues");
    efk_property position = {node, "position", .factor = node->length};
    efk_launch launch = {0};
    switch (mote_efk_int(node->imp, from, "Type", FIXED)) {
    case FIXED: launch.offset = mote_efk_vector(node, from, "Fixed/Location", 0); break;
    case RATES:
        launch = (efk_launch){mote_efk_random_vector(node, from, "PVA/Location", 0),
                              mote_efk_random_vector(node, from, "PVA/Velocity", 0),
                              mote_efk_random_vector(node, from, "PVA/Acceleration", 0)};
        break;
    case EASING: launch.offset = mote_efk_animate_easing(&position, mote_efk_find(from, "Easing")); break;
    case FCURVE:
        launch.offset = mote_efk_animate_fcurves(&position, mote_efk_find(from, "LocationFCurve/FCurve"));
        break;
    case NURBS: launch.offset = mote_efk_follow_nurbs(node, mote_efk_find(from, "NurbsCurve")); break;
    case VIEW_OFFSET:
        mote_import_warn(node->imp, "it stays with the effect, and not in front of the camera");
        break;
    default: break;
    }
    node->has_path = json_object_get(node->emitter, "animations") != NULL;
    node->pose.moves |= node->has_path || !box_is_zero(launch.velocity) || !box_is_zero(launch.acceleration);
    return launch;
}
