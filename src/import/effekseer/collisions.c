/* Converts a node's kill rule and its collisions, which are in the effect's space. */
#include "import/effekseer/motion.h"

enum { NO_RULE, BOX, PLANE, SPHERE };

static int kill_rule(const efk_node *node)
{
    return mote_efk_int(node->imp, node->xml, "KillRulesValues/Type", NO_RULE);
}

static bool bounces(const efk_node *node)
{
    return mote_efk_bool(node->imp, node->xml, "CollisionsValues/IsGroundCollisionEnabled", false) ||
           mote_efk_bool(node->imp, node->xml, "CollisionsValues/IsSceneCollisionEnabled", false);
}

bool mote_efk_collides(const efk_node *node)
{
    return kill_rule(node) != NO_RULE || bounces(node);
}

/* From the effect's space in Effekseer's units, to the emitter's in metres. */
static efk_vector to_emitter(const efk_node *node, efk_vector point)
{
    return vector_mul_add(vector_scale(point, node->unit), node->position, -1);
}

static json_t *append_collider(const efk_node *node, const char *response, const char *type,
                               efk_vector position)
{
    json_t *collision = mote_ensure_object(node->emitter, "collision");
    mote_put_string(collision, "response", response);
    json_t *collider = mote_append_object(collision, "colliders");
    mote_put_string(collider, "type", type);
    mote_efk_put_vector(collider, "position", to_emitter(node, position));
    return collider;
}

static void put_bounds(const efk_node *node, efk_vector centre, efk_vector half_size)
{
    const efk_vector low = to_emitter(node, vector_mul_add(centre, half_size, -1)),
                     high = to_emitter(node, vector_mul_add(centre, half_size, 1));
    mote_put(node->emitter, "bounds",
             json_pack("{ss so so}", "outside", "kill", "min", mote_new_vector(low.at[0], low.at[1], low.at[2]),
                       "max", mote_new_vector(high.at[0], high.at[1], high.at[2])));
}

/* It removes what is beyond it, so it is one face of bounds whose others are far away. */
static void put_kill_plane(const efk_node *node, const element *from)
{
    const double reach = 10000;
    const int choice = (int)clamp(mote_efk_int(node->imp, from, "PlaneAxis", 2), 0, 5), axis = choice / 2;
    const double offset = mote_efk_number(node->imp, from, "PlaneOffset", 1), sign = choice % 2 ? -1 : 1;
    efk_vector centre = {{0}};
    centre.at[axis] = sign * (offset - reach);
    put_bounds(node, centre, (efk_vector){{reach, reach, reach}});
}

static void put_kill_rule(const efk_node *node, int rule)
{
    importer *imp = node->imp;
    const element *from = mote_efk_find(node->xml, "KillRulesValues");
    const bool is_box = rule == BOX,
               inside = mote_efk_bool(imp, from, is_box ? "BoxIsKillInside" : "SphereIsKillInside", false);
    const efk_vector centre = box_middle(mote_efk_vector(node, from, is_box ? "BoxCenter" : "SphereCenter", 0));
    const double radius = fmax(mote_efk_number(imp, from, "SphereRadius", 1), 1e-3);
    efk_vector half_size = box_middle(mote_efk_vector(node, from, "BoxSize", 0.5));
    for (int i = 0; i < 3; i++) half_size.at[i] = fmax(half_size.at[i], 1e-3);
    if (rule == PLANE) {
        put_kill_plane(node, from);
    } else if (!inside) {
        if (!is_box) mote_import_warn(imp, "its particles are removed outside a box, and not outside a sphere");
        /* A cube of this side has the sphere's volume. */
        put_bounds(node, centre, is_box ? half_size : box_middle(box_of(exactly(0.806 * radius))));
    } else if (bounces(node)) {
        mote_import_warn(imp, "its particles bounce, so they are not removed inside its kill shape");
    } else if (is_box) {
        mote_efk_put_vector(append_collider(node, "die", "box", centre), "size",
                            vector_scale(half_size, 2 * node->unit));
    } else {
        mote_put_number(append_collider(node, "die", "sphere", centre), "radius", radius * node->unit, 1);
    }
}

static void put_bounce(const efk_node *node)
{
    importer *imp = node->imp;
    const element *from = mote_efk_find(node->xml, "CollisionsValues");
    json_t *collision = mote_ensure_object(node->emitter, "collision");
    const mote_range bounce = mote_efk_range(imp, from, "Bounce", 1),
                     friction = mote_efk_range(imp, from, "Friction", 0);
    mote_put_string(collision, "response", "bounce");
    mote_put_number(collision, "bounce", clamp(range_mean(bounce), 0, 1), 0.5);
    mote_put_number(collision, "dampen", clamp(range_mean(friction), 0, 1), 0);
    if (mote_efk_bool(imp, from, "IsSceneCollisionEnabled", false)) mote_put(collision, "world", json_true());
    if (mote_efk_bool(imp, from, "IsGroundCollisionEnabled", false)) {
        const efk_vector ground = {{0, mote_efk_number(imp, from, "Height", 0), 0}};
        mote_put(append_collider(node, "bounce", "plane", ground), "one_sided", json_true());
        if (mote_efk_int(imp, from, "WorldCoordinateSyatem", 0) == 1)
            mote_import_warn(imp, "its ground is at a height above the effect, and not in the world");
    }
    if (!is_exact(bounce) || !is_exact(friction) || bounce.max > 1)
        mote_import_warn(imp, "all its particles have the same bounce, of at most 1, and the same friction");
    if (mote_efk_range(imp, from, "LifetimeReductionPerCollision", 0).max > 0)
        mote_import_warn(imp, "a collision does not shorten its particles' lives");
}

void mote_efk_put_collisions(efk_node *node)
{
    const int rule = kill_rule(node);
    if (rule >= BOX && rule <= SPHERE) put_kill_rule(node, rule);
    if (bounces(node)) put_bounce(node);
    if (node->has_path && mote_efk_collides(node))
        mote_import_warn(node->imp, "its kill rule and its collisions do not see its easing or its curve");
}
