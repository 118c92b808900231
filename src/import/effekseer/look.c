/* Converts how a node is drawn: picks its geometry, and gives it its blend and its depth. */
#include "import/effekseer/approximations.h"
#include "import/effekseer/draw_order.h"
#include "import/effekseer/geometry.h"
#include "import/effekseer/material.h"
#include "import/effekseer/timeline.h"

enum { NOTHING = 0, SPRITE = 2, RIBBON, RING, MODEL, TRACK };

enum { UNSORTED, FARTHEST_FIRST, NEAREST_FIRST };

static bool convert_geometry(efk_look *look, int type)
{
    switch (type) {
    case SPRITE: return mote_efk_convert_sprite(look);
    case RIBBON: return mote_efk_convert_ribbon(look);
    case RING: return mote_efk_convert_ring(look);
    case MODEL: return mote_efk_convert_model(look);
    case TRACK: return mote_efk_convert_track(look);
    default: return false;
    }
}

/* Only a cutout writes depth in Mote. */
static void put_blend(const efk_look *look)
{
    static const char *const names[] = {NULL, NULL, "additive", "subtract", "multiply"};
    const bool writes_depth = mote_efk_bool(look->imp, look->common, "ZWrite", false) &&
                              mote_efk_bool(look->imp, look->common, "ZTest", true);
    /* Only a cutout can make opaque what an alpha cutoff keeps. */
    const bool is_cutout = look->blend == EFK_OPAQUE
                               ? writes_depth || !look->ignores_alpha
                               : writes_depth && look->blend == EFK_BLEND && look->is_solid;
    const char *name = look->material == EFK_MATERIAL_DISTORTION ? "distort"
                       : is_cutout                               ? "cutout"
                                                                 : names[look->blend];
    if (name) mote_put_string(look->json, "blend", name);
    if (writes_depth && !is_cutout)
        mote_import_warn(
            look->imp,
            "it is see-through, so it does not write depth, and hides nothing that is drawn after it");
}

static void put_depth(const efk_look *look, int type)
{
    importer *imp = look->imp;
    const efk_node *node = look->node;
    const element *depth = mote_efk_find(node->xml, "DepthValues");
    if (!mote_efk_bool(imp, look->common, "ZTest", true)) mote_put(look->json, "depth_test", json_false());
    const double offset = mote_efk_number(imp, depth, "DepthOffset", 0);
    const bool scales = mote_efk_bool(imp, depth, "IsDepthOffsetChangedDependingOnParticleScale", false),
               keeps_size = mote_efk_bool(imp, depth, "IsScaleChangedDependingOnDepthOffset", false);
    mote_put_number(look->json, "depth_bias",
                    offset * (scales && node->pose.scale > 0 ? node->pose.scale : node->unit), 0);
    /* From a usual distance, a smaller offset changes the size by a few percent. */
    if (fabs(offset) >= 1 && (!keeps_size || (scales && node->pose.scale == 0)))
        mote_efk_approximate(imp, EFK_DEPTH_OFFSET);
    if (mote_efk_number(imp, depth, "SuppressionOfScalingByDepth", 1) < 1)
        mote_import_warn(imp, "it shrinks with distance like anything else, though the node suppresses that");
    if (!mote_efk_bool(imp, depth, "DepthClipping/Infinite", true))
        mote_import_warn(imp, "it is drawn at any distance, though the node has a limit");
    mote_put_number(look->json, EFK_PRIORITY_KEY, mote_efk_int(imp, depth, "DrawingPriority", 0), 0);
    if (type == RIBBON || type == TRACK || look->blend == EFK_ADD) return;
    const int sorting = read_choice(imp, depth, "ZSort", UNSORTED, NEAREST_FIRST);
    if (sorting == NEAREST_FIRST)
        mote_import_warn(imp, "its particles are drawn from back to front, not from front to back");
    if (sorting != UNSORTED)
        mote_put_string(look->json, "draw_order", "farthest_first");
    else if (type != MODEL &&
             mote_efk_int(imp, look->drawing, type == RING ? "Ring/RenderingOrder" : "Sprite/RenderingOrder",
                          0) == 1)
        mote_put_string(look->json, "draw_order", "newest_first");
}

static bool inherits_color(const json_t *emitter, const char *when)
{
    const char *value = json_string_value(json_object_get(json_object_get(emitter, "inherit"), "color"));
    return value && strcmp(value, when) == 0;
}

/* Asks for no more than the parent's colour needs. A parent with no geometry is white, whatever it inherits. */
static void put_inherited_color(const efk_look *look)
{
    enum { NEVER, AT_BIRTH, ALWAYS };
    const json_t *parent = look->node->parent ? look->node->parent->emitter : NULL;
    const int binding = read_choice(look->imp, look->common, "ColorInheritType", NEVER, ALWAYS);
    const bool changes = json_object_get(parent, "color_over_life") || json_object_get(parent, "end_color") ||
                         inherits_color(parent, "always");
    if (binding != NEVER && (changes || json_object_get(parent, "color") ||
                             json_object_get(parent, "palette") || inherits_color(parent, "birth")))
        mote_put_string(mote_ensure_object(look->node->emitter, "inherit"), "color",
                        binding == ALWAYS && changes ? "always" : "birth");
}

static efk_material read_material(importer *imp, const element *common)
{
    const int material = mote_efk_int(imp, common, "Material", EFK_MATERIAL_UNLIT);
    return material == EFK_MATERIAL_DISTORTION || material == EFK_MATERIAL_LIT || material == EFK_MATERIAL_GRAPH
               ? (efk_material)material
               : EFK_MATERIAL_UNLIT;
}

void mote_efk_convert_look(efk_node *node)
{
    importer *imp = node->imp;
    efk_look look = {.node = node,
                     .imp = imp,
                     .drawing = mote_efk_find(node->xml, "DrawingValues"),
                     .common = mote_efk_find(node->xml, "RendererCommonValues"),
                     .advanced = mote_efk_find(node->xml, "AdvancedRendererCommonValuesValues"),
                     .json = json_object(),
                     .graph_color = WHITE};
    const int type = mote_efk_int(imp, look.drawing, "Type", SPRITE);
    look.blend = (efk_blend)read_choice(imp, look.common, "AlphaBlend", EFK_BLEND, EFK_MULTIPLY);
    look.material = read_material(imp, look.common);
    look.ignores_alpha =
        (look.blend == EFK_OPAQUE || look.blend == EFK_MULTIPLY) && !find_enabled(&look, "AlphaCutoffParam");
    mote_efk_sample_life(&look);
    if (type != NOTHING) put_inherited_color(&look);
    const char *texture = node->is_drawn && look.material == EFK_MATERIAL_GRAPH
                              ? mote_efk_read_graph(&look)
                              : mote_efk_text(look.common, "ColorTexture", "");
    /* A node that is hidden may still pass its colour on. */
    if (convert_geometry(&look, type) && node->is_drawn) {
        mote_efk_put_textures(&look, texture);
        put_blend(&look);
        mote_efk_put_material(&look);
        put_depth(&look, type);
    } else {
        json_object_del(node->emitter, "strip");
        json_object_clear(look.json);
        mote_put_string(look.json, "facing", "none");
    }
    mote_put(node->emitter, "look", look.json);
}
