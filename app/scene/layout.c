#include "scene/layout.h"

#include "scene/vector_math.h"

#include <stdlib.h>

static const float BYSTANDER_X = -1.5f, TARGET_X = 4, MIN_TARGET_DISTANCE = 0.5f;
static const float MIN_BLADE = 0.3f, MAX_BLADE = 3;

/* What any of an effect's looks do. */
typedef struct look_summary {
    bool distort, intersect, sweep, need_sun;
} look_summary;

static void summarize_look(look_summary *all, const mote_look *look)
{
    all->distort |= look->blend == MOTE_BLEND_DISTORT;
    all->intersect |= look->shading.intersection.distance > 0;
    all->sweep |= look->facing == MOTE_FACING_SWEEP;
    all->need_sun |=
        look->lit > 0 && (look->mesh.type != MOTE_MESH_NONE || look->facing == MOTE_FACING_ORIENTED);
}

static look_summary summarize_looks(const mote_effect *effect)
{
    look_summary all = {0};
    for (size_t i = 0; i < mote_effect_emitter_count(effect); i++)
        summarize_look(&all, mote_effect_emitter_look(effect, i));
    mote_look look;
    for (size_t i = 0; mote_effect_billboard(effect, i, &look, NULL); i++) summarize_look(&all, &look);
    return all;
}

/* The point called "target", or else the last one. Its name is NULL if there is none. */
static mote_parameter find_aim_point(const mote_effect *effect)
{
    mote_parameter found = {0}, each;
    for (size_t i = 0; (each = mote_effect_parameter(effect, i)).name != NULL; i++) {
        if (each.type != MOTE_PARAMETER_POINT) continue;
        if (strcmp(each.name, "target") == 0) return each;
        found = each;
    }
    return found;
}

static mote_vec3 choose_feet(const mote_preview *preview, mote_vec3 aim_point)
{
    if (preview->has_figure_position) return preview->figure_position;
    mote_vec3 feet = vec3(preview->figure == MOTE_FIGURE_BYSTANDER ? BYSTANDER_X : 0, 0, 0);
    if (preview->figure == MOTE_FIGURE_TARGET) {
        feet = to_y_up(preview->axis, aim_point);
        if (hypotf(feet.x, feet.z) < MIN_TARGET_DISTANCE) feet = vec3(TARGET_X, 0, 0);
    }
    feet.y = preview->floor;
    return from_y_up(preview->axis, feet);
}

/* The far end of the effect's sweeps, or zero. Only an instance's outlines tell where a shape is. */
static mote_vec3 find_sweep_tip(mote_effect *effect, mote_axis up)
{
    mote_world_def def = mote_default_world_def();
    def.up = up;
    def.max_particles = 1;
    mote_world *world = mote_world_create(&def, NULL);
    mote_vec3 tip = {0};
    mote_play(world, effect, tip);
    const mote_dvec3 origin = {0};
    const size_t count = mote_world_get_debug_lines(world, MOTE_DEBUG_SHAPES, origin, NULL, 0);
    mote_debug_line *lines = count ? calloc(count, sizeof *lines) : NULL;
    if (lines) mote_world_get_debug_lines(world, MOTE_DEBUG_SHAPES, origin, lines, count);
    for (size_t i = 0; lines && i < count; i++) {
        if (mote_effect_emitter_look(effect, lines[i].number)->facing != MOTE_FACING_SWEEP) continue;
        if (length(lines[i].from) > length(tip)) tip = lines[i].from;
        if (length(lines[i].to) > length(tip)) tip = lines[i].to;
    }
    free(lines);
    mote_world_destroy(world);
    return tip;
}

static mote_vec3 choose_blade(mote_vec3 sweep_tip, mote_axis up)
{
    const float reach = length(sweep_tip);
    return reach > 0 ? vec_scale(sweep_tip, clamp(reach, MIN_BLADE, MAX_BLADE) / reach)
                     : from_y_up(up, vec3(0, 1, 0));
}

static void fit(scene_layout *layout, mote_vec3 eye, mote_vec3 target, float fov)
{
    mote_preview *preview = &layout->preview;
    layout->is_fitted = true;
    layout->radius = length(vec_sub(eye, target));
    mote_vec3 centre = to_y_up(preview->axis, target);
    /* An effect that is made to stand on the ground is framed well above it. One that is centred on its origin,
     * as a hit is, would be half buried, so its floor goes to the bottom of the view. */
    const float half_view = layout->radius * tanf(radians(fov / 2));
    if (layout->floor_may_sink) preview->floor = centre.y > 0.1f * half_view ? 0 : centre.y - half_view;
    centre.y = preview->floor;
    layout->centre = from_y_up(preview->axis, centre);
}

scene_layout scene_layout_create(mote_effect *effect, const mote_preview *preview)
{
    const look_summary looks = summarize_looks(effect);
    const bool has_figure = preview->figure != MOTE_FIGURE_NONE,
               fights = preview->figure == MOTE_FIGURE_FIGHTER;
    scene_layout layout = {.preview = *preview, .needs_sun = looks.need_sun};
    if (preview->scene == MOTE_SCENE_AUTO) {
        layout.preview.scene = looks.distort || looks.intersect ? MOTE_SCENE_COURTYARD
                               : has_figure                     ? MOTE_SCENE_FLOOR
                                                                : MOTE_SCENE_NONE;
        layout.floor_may_sink = looks.distort && !looks.intersect && !has_figure && !preview->has_floor;
    }
    if (preview->motion == MOTE_MOTION_AUTO)
        layout.preview.motion = looks.sweep || fights ? MOTE_MOTION_SWING : MOTE_MOTION_NONE;

    const mote_parameter aim_point = find_aim_point(effect);
    layout.feet = choose_feet(preview, aim_point.point);
    if (preview->figure == MOTE_FIGURE_TARGET) layout.aim_point = aim_point.name;
    if (fights)
        layout.blade =
            choose_blade(looks.sweep ? find_sweep_tip(effect, preview->axis) : vec3(0, 0, 0), preview->axis);
    if (preview->has_eye) fit(&layout, preview->eye, preview->target, preview->fov);
    return layout;
}

void scene_layout_fit(scene_layout *layout, mote_vec3 eye, mote_vec3 target, float fov)
{
    if (!layout->preview.has_eye) fit(layout, eye, target, fov);
}

bool scene_layout_fit_moves_colliders(const scene_layout *layout)
{
    return !layout->preview.has_eye && layout->preview.scene == MOTE_SCENE_COURTYARD;
}

scene_layout scene_layout_bare(scene_layout layout)
{
    layout.preview.scene = MOTE_SCENE_NONE;
    layout.preview.figure = MOTE_FIGURE_NONE;
    layout.preview.motion = MOTE_MOTION_NONE;
    layout.preview.bloom = 0;
    layout.aim_point = NULL;
    return layout;
}
