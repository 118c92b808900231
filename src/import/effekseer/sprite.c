/* Sprites: the cheapest facing that shows each billboard mode, and their corners. */
#include "import/effekseer/colors.h"
#include "import/effekseer/geometry.h"
#include "import/meshes.h"

enum { TOP_LEFT, TOP_RIGHT, BOTTOM_LEFT, BOTTOM_RIGHT };

static const char *const CORNERS[4] = {"_UL", "_UR", "_LL", "_LR"};

static bool has_children(const efk_node *node)
{
    const element *children = mote_efk_find(node->xml, "Children");
    return children && children->first_child;
}

/* ---- Facing ---- */

static double component(const json_t *object, const char *key, size_t axis)
{
    return json_number_value(json_array_get(json_object_get(object, key), axis));
}

static bool is_rotation(const json_t *animation)
{
    const char *type = json_string_value(json_object_get(animation, "type"));
    return type && strcmp(type, "rotation") == 0;
}

/* Whether some particle has an angle about an axis, at some time. */
static bool turns_about(const json_t *emitter, size_t axis)
{
    static const char *const keys[] = {"from", "to", "from_variance", "to_variance"};
    const json_t *orientation = json_object_get(emitter, "orientation"),
                 *animations = json_object_get(emitter, "animations");
    bool turns = component(orientation, "angles", axis) != 0 ||
                 component(orientation, "angles_variance", axis) != 0 || json_object_get(orientation, "spin") ||
                 json_object_get(orientation, "random");
    for (size_t i = 0; i < json_array_size(animations); i++)
        for (size_t k = 0; k < COUNT_OF(keys) && is_rotation(json_array_get(animations, i)); k++)
            turns = turns || component(json_array_get(animations, i), keys[k], axis) != 0;
    return turns;
}

/* An alignment stays, since it also turns the particle's motion. */
static void remove_orientation(json_t *emitter)
{
    static const char *const keys[] = {"angles", "angles_variance", "random", "axis", "spread", "spin"};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        json_object_del(json_object_get(emitter, "orientation"), keys[i]);
}

static void remove_rotation(json_t *emitter)
{
    remove_orientation(emitter);
    json_object_del(emitter, "rotation");
    json_object_del(emitter, "spin");
    json_t *animations = json_object_get(emitter, "animations");
    for (size_t i = json_array_size(animations); i-- > 0;)
        if (is_rotation(json_array_get(animations, i))) json_array_remove(animations, i);
    if (json_array_size(animations) == 0) json_object_del(emitter, "animations");
}

static bool has_rolling_keys(const json_t *emitter)
{
    return json_object_get(emitter, "rotation") || json_object_get(emitter, "spin");
}

/* A quad that faces the camera rolls by the emitter's `rotation`, its `spin` and its animations about Z. */
static bool fit_to_camera_facing(const efk_node *node, efk_billboard billboard)
{
    json_t *emitter = node->emitter, *orientation = json_object_get(emitter, "orientation");
    if (billboard == EFK_BILLBOARD_SCREEN) {
        if (!has_children(node)) remove_rotation(emitter);
        return !turns_about(emitter, 2) && !has_rolling_keys(emitter);
    }
    const bool inherits = node->takes_rotation && node->above && node->above->pose.is_rotated;
    if (billboard != EFK_BILLBOARD_ROLLED || inherits || json_object_get(orientation, "align") ||
        turns_about(emitter, 0))
        return false;
    const mote_range roll =
        range_around(component(orientation, "angles", 2), component(orientation, "angles_variance", 2));
    if (is_zero(roll)) return true;
    if (json_object_get(emitter, "rotation") || (has_children(node) && turns_about(emitter, 1))) return false;
    remove_orientation(emitter);
    mote_put_range(emitter, "rotation", roll, 0);
    return true;
}

/* ---- Corners ---- */

static void scale_range(json_t *emitter, const char *key, double factor)
{
    const json_t *value = json_object_get(emitter, key);
    const double max = value ? mote_number_at(emitter, key) : 1;
    const double min = json_is_array(value) ? json_number_value(json_array_get(value, 0)) : max;
    json_object_del(emitter, key);
    mote_put_range(emitter, key, range_of(min * factor, max * factor), 1);
}

/* Returns false unless the corners make an upright rectangle whose size no child would inherit. */
static bool put_rectangle(efk_look *look, const mote_vec3 corners[4])
{
    json_t *emitter = look->node->emitter;
    const mote_vec3 low = corners[BOTTOM_LEFT], high = corners[TOP_RIGHT];
    const double width = fabs((double)high.x - low.x), height = fabs((double)high.y - low.y);
    const bool is_unit = width == 1 && height == 1;
    if (corners[TOP_LEFT].x != low.x || corners[TOP_LEFT].y != high.y || corners[BOTTOM_RIGHT].x != high.x ||
        corners[BOTTOM_RIGHT].y != low.y || width < 1e-6 || height < 1e-6 ||
        (!is_unit && has_children(look->node)))
        return false;
    json_t *size = width == height ? NULL : json_object_get(emitter, "size");
    /* Curves keep the sides in proportion, where a size is random or changes. */
    const bool by_curves =
        json_is_array(size) || json_object_get(emitter, "growth") || json_object_get(emitter, "end_size");
    const char *const keys[2] = {by_curves ? "width_over_life" : "width",
                                 by_curves ? "height_over_life" : "height"};
    if (!is_unit && by_curves &&
        (json_object_get(emitter, keys[0]) || json_object_get(emitter, keys[1]) ||
         !json_object_get(emitter, "lifetime")))
        return false;
    if (size && !by_curves) {
        for (int i = 0; i < 2; i++) mote_put(emitter, keys[i], json_incref(size));
        json_object_del(emitter, "size");
    }
    for (int i = 0; i < 2 && !is_unit; i++)
        if (by_curves)
            mote_put(emitter, keys[i], json_pack("[o]", mote_new_pair(0, i ? height : width)));
        else if (width != height || json_object_get(emitter, "width") || json_object_get(emitter, "height"))
            scale_range(emitter, keys[i], i ? height : width);
        else if (i == 0)
            scale_range(emitter, "size", width);
    const double pivot_x = -fminf(low.x, high.x) / width, pivot_y = -fminf(low.y, high.y) / height;
    if (pivot_x != 0.5 || pivot_y != 0.5) mote_put(emitter, "pivot", mote_new_pair(pivot_x, pivot_y));
    look->flips[0] = high.x < low.x;
    look->flips[1] = high.y < low.y;
    return true;
}

static bool put_quad_mesh(const efk_look *look, const mote_vec3 corners[4])
{
    static const mote_vec2 uvs[4] = {{0, 0}, {1, 0}, {0, 1}, {1, 1}};
    static const mote_triangle triangles[2] = {{BOTTOM_LEFT, BOTTOM_RIGHT, TOP_RIGHT},
                                               {BOTTOM_LEFT, TOP_RIGHT, TOP_LEFT}};
    mote_mesh_def quad = mote_default_mesh_def();
    quad.positions = corners;
    quad.uvs = uvs;
    quad.vertex_count = 4;
    quad.triangles = triangles;
    quad.triangle_count = 2;
    const char *file = mote_add_mesh(look->imp, &quad);
    if (file)
        mote_put(look->json, "mesh", json_pack("{ss ss ss}", "type", "model", "model", file, "sides", "both"));
    return file != NULL;
}

bool mote_efk_convert_sprite(efk_look *look)
{
    importer *imp = look->imp;
    const element *sprite = mote_efk_find(look->drawing, "Sprite");
    const bool has_corners = mote_efk_int(imp, sprite, "Position", 0) == 1;
    mote_vec3 corners[4];
    color4 colors[4];
    for (int i = 0; i < 4; i++) {
        const element *position = has_corners ? find_mode(sprite, "Position_Fixed", CORNERS[i]) : NULL;
        corners[i] = (mote_vec3){(float)mote_efk_number(imp, position, "X", i & 1 ? 0.5 : -0.5),
                                 (float)mote_efk_number(imp, position, "Y", i & 2 ? -0.5 : 0.5), 0};
        colors[i] = mote_efk_read_fixed_color(imp, find_mode(sprite, "Color_Fixed", CORNERS[i]), WHITE);
    }
    mote_efk_put_color(look, mote_efk_find(look->drawing, "ColorAll"), "");
    if (!look->node->is_drawn) return false;
    if (mote_efk_int(imp, sprite, "Color", 0) == 1) mote_efk_tint_corners(look, colors);
    look->stand_in = "builtin:glow";

    const efk_billboard billboard = read_billboard(imp, sprite, EFK_BILLBOARD_SCREEN);
    const bool is_rectangle = put_rectangle(look, corners);
    if (is_rectangle && fit_to_camera_facing(look->node, billboard)) return true;
    if (is_rectangle) mote_put_string(look->json, "facing", "oriented");
    put_billboard(look, billboard);
    return is_rectangle || put_quad_mesh(look, corners);
}
