#include "scene/playing.h"

#include "scene/figure.h"
#include "scene/preview_motion.h"
#include "scene/vector_math.h"

enum { COURTYARD_SIDES = 2 * COURTYARD_BAYS, MAX_COLLIDERS = 1 + COURTYARD_SIDES + MAX_FIGURE_PARTS };

/* Shrinks the box around a round limb until the two have the same cross-sectional area: sqrt(pi / 4). */
static const float BOX_FIT = 0.886f;

typedef struct collider_list {
    mote_collider at[MAX_COLLIDERS];
    size_t count;
} collider_list;

static mote_collider *add_collider(collider_list *list, mote_collider_type type, mote_vec3 position)
{
    mote_collider *added = &list->at[list->count];
    *added = mote_default_collider(type);
    added->id = (uint32_t)++list->count;
    added->position = position;
    return added;
}

static void add_plane(collider_list *list, mote_axis up, mote_vec3 y_up_normal, float offset)
{
    const mote_vec3 normal = from_y_up(up, y_up_normal);
    add_collider(list, MOTE_COLLIDER_PLANE, vec_scale(normal, offset))->normal = normal;
}

/* A ring of boxes, whose inner faces are within 0.3% of the wall's radius. */
static void add_courtyard(collider_list *list, const scene_layout *layout)
{
    const mote_axis up = layout->preview.axis;
    const float bay = layout->radius * 2 * PI / COURTYARD_BAYS, height = COURTYARD_HEIGHT * bay;
    const mote_vec3 vertical = from_y_up(up, vec3(0, 1, 0));
    const mote_vec3 first = from_y_up(up, vec3(layout->radius + bay / 2, height / 2, 0));
    if (!(length(layout->centre) + 2 * layout->radius < MOTE_MAX_VALUE)) return;
    for (int side = 0; side < COURTYARD_SIDES; side++) {
        const mote_quat turn = mote_quat_turn(vertical, 360.0f * (float)side / COURTYARD_SIDES);
        mote_collider *box =
            add_collider(list, MOTE_COLLIDER_BOX, vec_add(layout->centre, quat_rotate(turn, first)));
        box->size = vec_mul_add(vec3(bay, bay, bay), vertical, height - bay);
        box->rotation = turn;
    }
}

static void add_part(collider_list *list, const figure_part *part)
{
    const mote_vec3 span = vec_sub(part->to, part->from), axis = normalize(span);
    const float thickness = BOX_FIT * (part->from_radius + part->to_radius);
    const mote_vec3 centre = vec_mul_add(vec_mul_add(part->from, span, 0.5f), axis,
                                         BOX_FIT * (part->to_radius - part->from_radius) / 2);
    const mote_quat aimed = mote_quat_between(vec3(0, 1, 0), axis);
    const mote_vec3 across = quat_rotate(aimed, vec3(1, 0, 0));
    const float roll = atan2f(dot(cross(across, part->side), axis), dot(across, part->side)) / radians(1);
    mote_collider *box = add_collider(list, MOTE_COLLIDER_BOX, centre);
    box->size = vec3(thickness * length(part->side), length(span) + thickness, thickness);
    box->rotation = mote_quat_multiply(mote_quat_turn(axis, roll), aimed);
}

/* The sword is left out, since the effect that it carries starts inside it. */
static bool set_colliders(const scene_layout *layout, mote_world *world, double seconds)
{
    const mote_preview *preview = &layout->preview;
    collider_list list = {.count = 0};
    if (preview->scene != MOTE_SCENE_NONE && (layout->is_fitted || !layout->floor_may_sink))
        add_plane(&list, preview->axis, vec3(0, 1, 0), preview->floor);
    if (preview->scene == MOTE_SCENE_WALL) add_plane(&list, preview->axis, vec3(0, 0, 1), -preview->wall);
    if (preview->scene == MOTE_SCENE_COURTYARD && layout->is_fitted) add_courtyard(&list, layout);
    const figure_pose pose = figure_pose_at(layout, seconds);
    for (size_t i = 0; i < pose.body_count; i++) add_part(&list, &pose.parts[i]);
    return mote_world_set_colliders(world, list.at, list.count, (mote_dvec3){0});
}

static bool has_fighter(const scene_layout *layout)
{
    return layout->preview.figure == MOTE_FIGURE_FIGHTER;
}

bool scene_moves(const scene_layout *layout)
{
    return layout->preview.motion != MOTE_MOTION_NONE || has_fighter(layout);
}

mote_transform scene_effect_transform(const scene_layout *layout, double seconds)
{
    if (layout->preview.motion == MOTE_MOTION_SWING && has_fighter(layout))
        return figure_pose_at(layout, seconds).grip;
    return preview_motion_at(layout->preview.motion, layout->preview.axis, seconds);
}

bool scene_reset_colliders(const scene_layout *layout, mote_world *world, double seconds)
{
    return mote_world_set_colliders(world, NULL, 0, (mote_dvec3){0}) && set_colliders(layout, world, seconds);
}

bool scene_aim(const scene_layout *layout, mote_world *world, mote_instance instance)
{
    return !layout->aim_point ||
           mote_set_point(world, instance, layout->aim_point, figure_pose_at(layout, 0).chest);
}

bool scene_move(const scene_layout *layout, mote_world *world, mote_instance instance, double seconds)
{
    if (has_fighter(layout) && !set_colliders(layout, world, seconds)) return false;
    return layout->preview.motion == MOTE_MOTION_NONE || !mote_is_playing(world, instance) ||
           mote_move(world, instance, scene_effect_transform(layout, seconds));
}
