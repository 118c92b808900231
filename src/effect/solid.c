#include "effect/solid.h"

mote_solid mote_solid_from(const mote_collider *collider, mote_axis up)
{
    mote_solid solid = {*collider, up, -INFINITY};
    solid.collider.normal = direction_or_up(collider->normal, up);
    solid.collider.rotation =
        quat_scale(collider->rotation, 1 / sqrtf(quat_dot(collider->rotation, collider->rotation)));
    if (collider->type != MOTE_COLLIDER_HEIGHT_FIELD) return solid;
    for (size_t i = 0; i < collider->height_count; i++) solid.top = max_float(solid.top, collider->heights[i]);
    solid.top *= vec_dot(collider->size, axis_vector(up));
    return solid;
}
