/* The public call that outlines colliders, bounds, spawn shapes and forces where the simulation has them. */
#include "world/world.h"

#include "sim/placement.h"
#include "world/wireframe.h"

/* A plane is a grid that reaches PLANE_REACH metres each way. A larger height field is sampled evenly. */
enum { PLANE_REACH = 5, MAX_TERRAIN_CELLS = 64 };

static const mote_vec3 wire_centre = {0, 0, 0};

/* Returns whether `flags` asks for lines of that kind. If so, the next lines are. */
static bool select_kind(mote_wireframe *wire, unsigned int flags, mote_debug_flags kind)
{
    /* In the order of the flags' bits. */
    static const mote_color colors[] = {{0.2f, 1, 0.2f, 1}, {0.2f, 0.9f, 1, 1}, {1, 0.25f, 0.2f, 1},
                                        {1, 0.9f, 0.2f, 1}, {1, 1, 1, 1},       {1, 0.3f, 1, 1}};
    wire->next.kind = kind;
    wire->next.color = colors[lowest_bit((uint32_t)kind)];
    return flags & (unsigned int)kind;
}

/* ---- Colliders ---- */

static void outline_plane(mote_wireframe *wire, mote_vec3 normal)
{
    mote_wire_aim(wire, normal);
    for (int i = -PLANE_REACH; i <= PLANE_REACH; i++) {
        mote_wire_line(wire, (mote_vec3){(float)i, -PLANE_REACH, 0}, (mote_vec3){(float)i, PLANE_REACH, 0});
        mote_wire_line(wire, (mote_vec3){-PLANE_REACH, (float)i, 0}, (mote_vec3){PLANE_REACH, (float)i, 0});
    }
    mote_wire_line(wire, wire_centre, (mote_vec3){0, 0, 1});
}

static mote_vec3 terrain_point(const mote_compiled_collider *shape, size_t column, size_t row)
{
    const mote_collider *field = &shape->collider;
    const size_t last_column = field->columns - 1, last_row = field->height_count / field->columns - 1;
    const float across = (float)column / (float)last_column - 0.5f, along = (float)row / (float)last_row - 0.5f,
                height = field->heights[row * field->columns + column];
    return vec_multiply(field->size, shape->up == MOTE_Z_UP ? (mote_vec3){across, along, height}
                                                            : (mote_vec3){across, height, along});
}

static void outline_terrain(mote_wireframe *wire, const mote_compiled_collider *shape)
{
    const size_t columns = shape->collider.columns - 1,
                 rows = shape->collider.height_count / shape->collider.columns - 1;
    const size_t across = min_size(columns, MAX_TERRAIN_CELLS), along = min_size(rows, MAX_TERRAIN_CELLS);
    const bool every_cell = across == columns && along == rows;
    for (size_t j = 0; j <= along; j++)
        for (size_t i = 0; i <= across; i++) {
            const size_t column = i * columns / across, row = j * rows / along;
            const mote_vec3 here = terrain_point(shape, column, row);
            if (i < across) mote_wire_line(wire, here, terrain_point(shape, (i + 1) * columns / across, row));
            if (j < along) mote_wire_line(wire, here, terrain_point(shape, column, (j + 1) * rows / along));
            if (every_cell && i < across && j < along)
                mote_wire_line(wire, here, terrain_point(shape, i + 1, j + 1));
        }
}

/* `owner` is the space that the collider is given in. */
static void outline_collider(mote_wireframe *wire, const mote_transform *owner,
                             const mote_compiled_collider *shape)
{
    const mote_collider *collider = &shape->collider;
    mote_wire_place(wire, owner, collider->position);
    if (collider->type == MOTE_COLLIDER_PLANE) {
        outline_plane(wire, collider->normal);
        return;
    }
    const mote_quat turn = collider->rotation;
    mote_wire_turn(wire, (mote_vec3[3]){quat_rotate(turn, (mote_vec3){1, 0, 0}),
                                        quat_rotate(turn, (mote_vec3){0, 1, 0}),
                                        quat_rotate(turn, (mote_vec3){0, 0, 1})});
    if (collider->type == MOTE_COLLIDER_SPHERE)
        mote_wire_sphere(wire, collider->radius, false);
    else if (collider->type == MOTE_COLLIDER_BOX)
        mote_wire_box(wire, vec_scale(collider->size, -0.5f), vec_scale(collider->size, 0.5f));
    else
        outline_terrain(wire, shape);
}

static void outline_world_colliders(mote_wireframe *wire, const mote_collider_set *set)
{
    const mote_compiled_collider *shapes = set->colliders.data;
    for (size_t i = 0; i < collider_count(set); i++) {
        wire->next.number = shapes[i].collider.id;
        outline_collider(wire, &(mote_transform){set->origin, {0, 0, 0, 1}, 1}, &shapes[i]);
    }
}

/* ---- Spawn shapes ---- */

static mote_vec3 on_circle(float radius, float degrees, float z)
{
    const mote_angle angle = mote_cos_sin(degrees);
    return (mote_vec3){radius * (float)angle.cos, radius * (float)angle.sin, z};
}

/* A disc, a ring or a cone, around Z. */
static void outline_round_shape(mote_wireframe *wire, const mote_shape *shape)
{
    const bool cone = shape->type == MOTE_SHAPE_CONE;
    const float from = shape->arc[0], to = shape_is_arc(shape) ? shape->arc[1] : 360;
    const float top = cone ? shape->length : shape->thickness / 2,
                hole = shape->type == MOTE_SHAPE_RING ? shape->inner_radius : 0;
    for (int end = 0; end < (cone || top == 0 ? 1 : 2); end++) {
        const mote_vec3 centre = {0, 0, end ? -top : top};
        mote_wire_arc(wire, centre, (mote_vec3){shape->radius, 0, 0}, (mote_vec3){0, shape->radius, 0}, from,
                      to);
        if (hole > 0) mote_wire_arc(wire, centre, (mote_vec3){hole, 0, 0}, (mote_vec3){0, hole, 0}, from, to);
        for (int side = 0; to - from < 360 && side < 2; side++)
            mote_wire_line(wire, on_circle(hole, side ? to : from, centre.z),
                           on_circle(shape->radius, side ? to : from, centre.z));
    }
    for (int i = 0; top != 0 && i < (to - from < 360 ? 5 : 4); i++) {
        const float degrees = from + min_float(to - from, 360) * (float)i / 4;
        mote_wire_line(wire, cone ? wire_centre : on_circle(shape->radius, degrees, -top),
                       on_circle(shape->radius, degrees, top));
    }
}

static void outline_mesh(mote_wireframe *wire, const mote_spawn_mesh *mesh)
{
    for (const mote_triangle *each = mesh->triangles; each < mesh->triangles + mesh->triangle_count; each++) {
        mote_wire_line(wire, mesh->vertices[each->a], mesh->vertices[each->b]);
        mote_wire_line(wire, mesh->vertices[each->b], mesh->vertices[each->c]);
        mote_wire_line(wire, mesh->vertices[each->c], mesh->vertices[each->a]);
    }
}

/* The arcs that sweep a polar shape's angles about each axis, from either end of them. */
static void outline_polar_shape(mote_wireframe *wire, const mote_shape *shape, mote_vec3 axis)
{
    enum { PIECES = 24 };
    const mote_vec3 span = vec_sub(shape->to_angles, shape->from_angles);
    const mote_vec3 sweeps[3] = {{span.x, 0, 0}, {0, span.y, 0}, {0, 0, span.z}};
    mote_wire_line(
        wire, wire_centre,
        quat_rotate(mote_quat_of_angles(shape->from_angles), vec_scale(axis, (float)shape->distance.max)));
    for (int i = 0; i < 3 * 2 * PIECES; i++) {
        const mote_vec3 sweep = sweeps[i / (2 * PIECES)];
        const bool from_end = i / PIECES % 2;
        mote_vec3 ends[2];
        for (int k = 0; k < 2; k++) {
            const float share = (float)(i % PIECES + k) / PIECES;
            const mote_vec3 angles =
                vec_mul_add(from_end ? shape->to_angles : shape->from_angles, sweep, from_end ? -share : share);
            ends[k] = quat_rotate(mote_quat_of_angles(angles), vec_scale(axis, (float)shape->distance.max));
        }
        if (!vec_is_zero(sweep)) mote_wire_line(wire, ends[0], ends[1]);
    }
}

/* A short stroke at each point, along the up axis that its angles give it. */
static void outline_points(mote_wireframe *wire, const mote_shape *shape, mote_vec3 up)
{
    for (size_t i = 0; i < shape->vertex_count; i++) {
        const mote_vec3 angles =
            shape->vertex_angle_count ? shape->vertex_angles[i % shape->vertex_angle_count] : wire_centre;
        mote_wire_line(wire, shape->vertices[i],
                       vec_mul_add(shape->vertices[i], quat_rotate(mote_quat_of_angles(angles), up), 0.1f));
    }
}

/* The space is the emitter's. `target` is in it too. */
static void outline_spawn_shape(mote_wireframe *wire, const mote_emitter_instance *emitter, mote_vec3 target)
{
    const mote_compiled_emitter *compiled = emitter->compiled;
    const mote_shape *shape = &compiled->def.shape;
    if (emitter->mesh) {
        outline_mesh(wire, &emitter->mesh->mesh);
        return;
    }
    if (shape->type == MOTE_SHAPE_LINE && shape->to_target) {
        mote_wire_line(wire, compiled->mirrored ? vec_mirror(shape->from) : shape->from, target);
        return;
    }
    if (shape->type != MOTE_SHAPE_POINT) mote_wire_turn(wire, compiled->reshaped_axes);
    switch (shape->type) {
    case MOTE_SHAPE_POINT: mote_wire_point(wire); break;
    case MOTE_SHAPE_BOX: mote_wire_box(wire, shape->min, shape->max); break;
    case MOTE_SHAPE_LINE: mote_wire_line(wire, shape->from, shape->to); break;
    case MOTE_SHAPE_MESH: outline_mesh(wire, &compiled->mesh); break;
    case MOTE_SHAPE_POLAR: outline_polar_shape(wire, shape, compiled->shape_axes[2]); break;
    case MOTE_SHAPE_POINTS: outline_points(wire, shape, axis_vector(compiled->up)); break;
    case MOTE_SHAPE_SPHERE: mote_wire_sphere(wire, shape->radius, false); break;
    case MOTE_SHAPE_HEMISPHERE:
        mote_wire_turn(wire, compiled->shape_axes);
        mote_wire_sphere(wire, shape->radius, true);
        break;
    default: mote_wire_turn(wire, compiled->shape_axes); outline_round_shape(wire, shape);
    }
}

/* ---- Forces ---- */

/* The space is centred on the force. */
static void outline_force(mote_wireframe *wire, const mote_force *force)
{
    const bool around_line = force->type == MOTE_FORCE_TANGENTIAL || force->type == MOTE_FORCE_VORTEX;
    mote_wire_point(wire);
    mote_wire_aim(wire, force->axis);
    if (around_line || force->type == MOTE_FORCE_DRIFT || force->type == MOTE_FORCE_VEER ||
        force->type == MOTE_FORCE_DIRECTIONAL)
        mote_wire_line(wire, wire_centre, (mote_vec3){0, 0, 1});
    if (force->radius > 0 && around_line)
        mote_wire_arc(wire, wire_centre, (mote_vec3){force->radius, 0, 0}, (mote_vec3){0, force->radius, 0}, 0,
                      360);
    else if (force->radius > 0)
        mote_wire_sphere(wire, force->radius, false);
}

/* ---- Instances ---- */

/* The emitter's mote_target in `space`, which is the emitter's own. */
static mote_vec3 target_in(const mote_transform *space, const mote_effect_instance *instance,
                           const mote_emitter_instance *emitter)
{
    const mote_vec3 aim = mote_emitter_aim(instance, emitter, false);
    if (emitter_is_local(emitter)) return vec_sub(aim, emitter->position);
    const mote_vec3 away = vec_between(space->position, dvec_add(emitter->pool.origin, aim));
    return vec_scale(quat_rotate(quat_inverse(space->rotation), away), 1 / space->scale);
}

static mote_transform emitter_space(const mote_emitter_instance *emitter, mote_dvec3 attached_at)
{
    const mote_transform *own = emitter->transform;
    return (mote_transform){
        dvec_add(attached_at, quat_rotate(own->rotation, vec_scale(emitter->position, own->scale))),
        own->rotation, own->scale};
}

static void outline_emitter(mote_wireframe *wire, unsigned int flags, const mote_sim *sim,
                            const mote_effect_instance *instance, const mote_emitter_instance *emitter)
{
    const mote_emitter_def *def = &emitter->compiled->def;
    /* Weather is born and bounded around the viewer, but its colliders and forces stay with the instance. */
    const mote_dvec3 *viewer = def->bounds.follow_camera ? instance_viewer(instance, sim) : NULL;
    const mote_transform space = emitter_space(emitter, emitter->transform->position),
                         births = viewer ? emitter_space(emitter, *viewer) : space;
    if (select_kind(wire, flags, MOTE_DEBUG_EMITTER_COLLIDERS))
        for (size_t i = 0; i < def->collision.collider_count; i++)
            outline_collider(wire, &space, &emitter->compiled->colliders[i]);
    mote_wire_place(wire, &births, wire_centre);
    if (select_kind(wire, flags, MOTE_DEBUG_BOUNDS) && def->bounds.outside != MOTE_OUTSIDE_IGNORE)
        mote_wire_box(wire, def->bounds.min, def->bounds.max);
    if (select_kind(wire, flags, MOTE_DEBUG_SHAPES))
        outline_spawn_shape(wire, emitter, target_in(&births, instance, emitter));
    if (!select_kind(wire, flags, MOTE_DEBUG_FORCES)) return;
    for (const mote_force *force = def->forces; force < def->forces + def->force_count; force++) {
        mote_wire_place(wire, &space,
                        force->type == MOTE_FORCE_HOMING ? target_in(&space, instance, emitter)
                                                         : force->position);
        outline_force(wire, force);
    }
}

static void outline_instance(mote_wireframe *wire, unsigned int flags, const mote_sim *sim,
                             const mote_effect_instance *instance)
{
    wire->next.instance = instance->handle;
    wire->next.number = 0;
    if (select_kind(wire, flags, MOTE_DEBUG_CULLING) && instance->effect->detail.radius > 0) {
        if (instance->sleeping) wire->next.color = (mote_color){0.5f, 0.5f, 0.5f, 1};
        mote_wire_place(wire, &instance->transform, wire_centre);
        mote_wire_sphere(wire, instance->effect->detail.radius, false);
    }
    for (uint32_t i = 0; i < instance->emitter_count; i++) {
        wire->next.number = i;
        /* Each particle of an attached emitter has a space of its own, so there is no one place to show. */
        if (!instance->emitters[i].compiled->attached)
            outline_emitter(wire, flags, sim, instance, &instance->emitters[i]);
    }
}

size_t mote_world_get_debug_lines(const mote_world *world, unsigned int flags, mote_dvec3 origin,
                                  mote_debug_line *lines, size_t capacity)
{
    if (!world) return 0;
    mote_wireframe wire = {.lines = lines, .capacity = lines ? capacity : 0, .origin = origin};
    if (select_kind(&wire, flags, MOTE_DEBUG_WORLD_COLLIDERS))
        outline_world_colliders(&wire, &world->sim.environment.colliders);
    EACH_INSTANCE(instance, &world->instances) outline_instance(&wire, flags, &world->sim, instance);
    return wire.count;
}
