/* Chooses what a node's particles inherit. Staying attached costs time in every frame, so what cannot change is
 * taken at birth, and what is known beforehand is not inherited at all. */
#include "import/effekseer/motion.h"

static efk_binding read_binding(const efk_node *node, const char *name, efk_binding last)
{
    const int binding =
        mote_efk_int(node->imp, mote_efk_find(node->xml, "CommonValues"), name, EFK_BIND_ALWAYS);
    return binding >= 0 && binding <= (int)last ? (efk_binding)binding : EFK_BIND_NEVER;
}

static mote_inheritance inheritance(efk_binding binding, bool matters, bool changes)
{
    if (!matters || binding == EFK_BIND_NEVER || binding == EFK_BIND_TO_ROOT) return MOTE_INHERIT_NEVER;
    return binding == EFK_BIND_ALWAYS && changes ? MOTE_INHERIT_ALWAYS : MOTE_INHERIT_AT_BIRTH;
}

static bool is_attached(const mote_inherit *inherit)
{
    return inherit->position == MOTE_INHERIT_ALWAYS || inherit->rotation == MOTE_INHERIT_ALWAYS ||
           inherit->scale == MOTE_INHERIT_ALWAYS;
}

/* A particle has a space of its own only if it inherits something always. Any constant will do. */
static void attach_by_a_constant(mote_inherit *inherit, const efk_pose *above, bool is_local)
{
    if (inherit->position && !above->moves && above->is_local == is_local)
        inherit->position = MOTE_INHERIT_ALWAYS;
    else if (!above->turns && (inherit->rotation || !above->is_rotated))
        inherit->rotation = MOTE_INHERIT_ALWAYS;
    else if (!above->resizes && inherit->scale)
        inherit->scale = MOTE_INHERIT_ALWAYS;
}

/* With an anchor each particle has a parent of its own, which would break a strip or an order of births. It
 * also adds a level, of which an effect has only 16. */
static bool can_have_anchor(const efk_node *node)
{
    enum { RIBBON = 3, TRACK = 6, MAX_DEPTH = 8 };
    static const char *const orders[] = {"", "", "Model/Type", "Circle/Type", "Line/Type"};
    const element *births = mote_efk_find(node->xml, "GenerationLocationValues");
    const int drawing = mote_efk_int(node->imp, node->xml, "DrawingValues/Type", 0);
    const char *order = orders[(int)clamp(mote_efk_int(node->imp, births, "Type", 0), 0, 4)];
    int depth = 0;
    for (const efk_node *parent = node->parent; parent; parent = parent->parent) depth++;
    return depth < MAX_DEPTH && drawing != RIBBON && drawing != TRACK &&
           (!order[0] || mote_efk_int(node->imp, births, order, 0) == 0);
}

static void detach(const efk_node *node, mote_inherit *inherit)
{
    mote_inheritance *const parts[3] = {&inherit->position, &inherit->rotation, &inherit->scale};
    for (int i = 0; i < 3; i++)
        if (*parts[i] == MOTE_INHERIT_ALWAYS) *parts[i] = MOTE_INHERIT_AT_BIRTH;
    mote_import_warn(node->imp,
                     "it does not follow its parent after its birth, since it collides or seeks a point");
}

static void put_inherit(const efk_node *node, const mote_inherit *inherit)
{
    static const char *const names[] = {"never", "birth", "always"};
    json_t *object = mote_ensure_object(node->emitter, "inherit");
    if (inherit->position != MOTE_INHERIT_AT_BIRTH)
        mote_put_string(object, "position", names[inherit->position]);
    if (inherit->rotation) mote_put_string(object, "rotation", names[inherit->rotation]);
    if (inherit->scale) mote_put_string(object, "scale", names[inherit->scale]);
    if (node->dies_with_parent) mote_put(object, "death", json_true());
}

void mote_efk_bind(efk_node *node, efk_needs needs)
{
    const efk_pose *above = &node->above->pose;
    efk_binding position = read_binding(node, "LocationEffectType", EFK_BIND_AT_BIRTH_AND_CHASE);
    const efk_binding rotation = read_binding(node, "RotationEffectType", EFK_BIND_TO_ROOT),
                      scale = read_binding(node, "ScaleEffectType", EFK_BIND_TO_ROOT);
    if (position >= EFK_BIND_NEVER_AND_CHASE) {
        mote_import_warn(node->imp, "it stays with its parent, and does not chase it");
        position = EFK_BIND_ALWAYS;
    }
    mote_inherit inherit = {inheritance(position, true, above->moves),
                            inheritance(rotation, above->is_rotated, above->turns),
                            inheritance(scale, true, above->resizes), MOTE_INHERIT_NEVER, false};
    node->length = inherit.scale && above->scale > 0 ? above->scale : node->unit;
    if (above->scale > 0) inherit.scale = MOTE_INHERIT_NEVER;
    if (inherit.scale) node->length = 1;
    if (!node->parent && inherit.position) node->position = node->above->position;
    if (needs.effect_space && is_attached(&inherit)) detach(node, &inherit);

    const bool is_local =
        (position == EFK_BIND_TO_ROOT || (position == EFK_BIND_ALWAYS && above->is_local)) &&
        !mote_efk_bool(node->imp, node->xml, "CollisionsValues/IsSceneCollisionEnabled", false);
    node->pose = (efk_pose){.is_local = is_local,
                            .moves = is_attached(&inherit),
                            .turns = inherit.rotation == MOTE_INHERIT_ALWAYS,
                            .resizes = inherit.scale == MOTE_INHERIT_ALWAYS,
                            .is_stretched = inherit.scale && above->is_stretched,
                            .is_rotated = inherit.rotation != MOTE_INHERIT_NEVER};
    if (node->parent && needs.parent_space && !needs.effect_space && !is_attached(&inherit)) {
        attach_by_a_constant(&inherit, above, is_local);
        node->has_anchor = !is_attached(&inherit) && can_have_anchor(node);
        if (!is_attached(&inherit) && !node->has_anchor)
            mote_import_warn(node->imp, "its force fields stay with the effect, and not where its parent was");
    }
    node->is_attached = is_attached(&inherit) || node->has_anchor;
    node->takes_rotation = inherit.rotation != MOTE_INHERIT_NEVER;
    node->takes_scale = inherit.scale != MOTE_INHERIT_NEVER;
    if (node->emitter && is_local) mote_put_string(node->emitter, "space", "local");
    if (node->parent) put_inherit(node, &inherit);
}

void mote_efk_put_anchor(const efk_node *node)
{
    static const char *const parts[] = {"rotation", "scale"};
    importer *imp = node->imp;
    json_t *subs = json_object_get(node->parent->emitter, "sub_emitters"),
           *births = json_array_get(subs, json_array_size(subs) - 1),
           *name = json_object_get(node->emitter, "name"), *inherit = json_object_get(node->emitter, "inherit");
    /* A node that waits for the game has no births of its parent's. */
    if (!name || json_object_get(births, "emitter") != name) return;
    json_t *anchor = mote_append_emitter(imp, mote_import_sprintf(imp, "%.80s anchor", imp->subject));
    if (!anchor) return;
    json_object_set(births, "emitter", json_object_get(anchor, "name"));
    if (node->pose.is_local) mote_put_string(anchor, "space", "local");
    if (json_object_get(node->emitter, "max_particles"))
        json_object_set(anchor, "max_particles", json_object_get(node->emitter, "max_particles"));
    /* A child keeps its parent's last pose, so the anchor lasts only if it has more to pass on. */
    const bool lasts = node->dies_with_parent || json_object_get(inherit, "color");
    const char *ending = json_object_get(node->emitter, "lifetime") ? "lifetime" : "fade_on_stop";
    mote_put_number(anchor, lasts ? ending : "lifetime",
                    lasts ? mote_number_at(node->emitter, ending) : frames_to_seconds(1), 0);
    mote_put(anchor, "inherit", json_deep_copy(inherit));
    mote_put_string(mote_ensure_object(anchor, "look"), "facing", "none");
    json_t *sub = mote_append_object(anchor, "sub_emitters");
    mote_put_string(sub, "on", "birth");
    json_object_set(sub, "emitter", name);
    mote_put_string(inherit, "position", "always");
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (json_object_get(inherit, parts[i])) mote_put_string(inherit, parts[i], "always");
}
