#include "sim/solids.h"

static const mote_hit miss = {.fraction = 1};

mote_solid mote_solid_place(const mote_solid *solid, const mote_frame *frame)
{
    mote_solid placed = *solid;
    mote_collider *collider = &placed.collider;
    collider->position = frame_point(frame, collider->position);
    collider->normal = quat_rotate(frame->rotation, collider->normal);
    collider->rotation = mote_quat_multiply(frame->rotation, collider->rotation);
    collider->radius *= frame->scale;
    collider->size = vec_scale(collider->size, frame->scale);
    placed.top *= frame->scale;
    return placed;
}

void mote_solid_flag(const mote_solid *solid, float margin, const mote_kernels *kernels,
                     const mote_paths *paths, size_t count, uint16_t *flags)
{
    const mote_collider *collider = &solid->collider;
    if (collider->type == MOTE_COLLIDER_SPHERE || collider->type == MOTE_COLLIDER_BOX) {
        float radius =
            collider->type == MOTE_COLLIDER_SPHERE ? collider->radius : vec_length(collider->size) / 2;
        kernels->flag_near(paths, count, collider->position, radius + 2 * margin, flags);
        return;
    }
    mote_vec3 normal = quat_rotate(collider->rotation, axis_vector(solid->up));
    float level = vec_dot(normal, collider->position) + margin + solid->top;
    /* A little high, so that rounding hides no path from the exact test. */
    kernels->flag_outside(paths, count, (mote_half_space){normal, -level - 1e-3f - 1e-5f * fabsf(level)},
                          flags);
}

static mote_hit hit_plane(mote_vec3 normal, float height, mote_vec3 path)
{
    float descent = -vec_dot(path, normal);
    if (!(descent > 0 && height < descent)) return miss;
    return (mote_hit){
        .fraction = max_float(height, 0) / descent, .depth = max_float(-height, 0), .normal = normal};
}

static mote_hit hit_sphere(float radius, mote_vec3 from, mote_vec3 path)
{
    float approach = -vec_dot(from, path), square = vec_dot(path, path), distance = vec_length(from);
    if (!(approach > 0 && square > 0)) return miss;
    if (distance <= radius) return (mote_hit){.depth = radius - distance, .normal = vec_unit(from)};
    /* From the nearest point of the line, which does not cancel as the usual discriminant does from afar. */
    mote_vec3 nearest = vec_along(from, path, approach / square);
    float spare = radius * radius - vec_dot(nearest, nearest);
    if (spare <= 0) return miss;
    float fraction = max_float(approach / square - sqrtf(spare / square), 0);
    return (mote_hit){.fraction = fraction, .normal = vec_unit(vec_along(from, path, fraction))};
}

static mote_vec3 unit_along(int axis, float sign)
{
    return (mote_vec3){axis == 0 ? sign : 0, axis == 1 ? sign : 0, axis == 2 ? sign : 0};
}

/* Narrows [*enter, *leave] to where the path is within `half` of 0 on one axis. */
static void clip_to_slab(double from, double path, double half, double *enter, double *leave)
{
    if (path == 0) {
        if (fabs(from) > half) *leave = -1;
        return;
    }
    double face = path > 0 ? half : -half;
    *enter = fmax(*enter, (-face - from) / path);
    *leave = fmin(*leave, (face - from) / path);
}

static mote_hit hit_box(mote_vec3 half, mote_vec3 from, mote_vec3 path)
{
    double enter = 0, leave = 1;
    int entry_axis = -1, nearest_axis = 0;
    float heights[3];
    for (int axis = 0; axis < 3; axis++) {
        double before = enter;
        clip_to_slab(vec_axis(from, axis), vec_axis(path, axis), vec_axis(half, axis), &enter, &leave);
        if (enter > before) entry_axis = axis;
        heights[axis] = fabsf(vec_axis(from, axis)) - vec_axis(half, axis);
        if (heights[axis] > heights[nearest_axis]) nearest_axis = axis;
    }
    if (!(enter <= leave)) return miss;
    int axis = entry_axis < 0 ? nearest_axis : entry_axis;
    return hit_plane(unit_along(axis, vec_axis(from, axis) < 0 ? -1.0f : 1.0f), heights[axis], path);
}

/* The next fraction after `fraction` at which from + path * fraction is a whole number. */
static double next_whole(double from, double path, double fraction)
{
    if (path == 0) return 1;
    double at = from + path * fraction;
    return ((path > 0 ? floor(at + 1e-7) + 1 : ceil(at - 1e-7) - 1) - from) / path;
}

/* With Y up. The path is walked from one edge of a triangle to the next, so it steps over no ridge. */
static mote_hit hit_field(const mote_collider *field, mote_vec3 size, mote_vec3 from, mote_vec3 path)
{
    double enter = 0, leave = 1;
    clip_to_slab(from.x, path.x, size.x / 2, &enter, &leave);
    clip_to_slab(from.z, path.z, size.z / 2, &enter, &leave);
    size_t columns = field->columns, rows = field->height_count / columns;
    double per_x = (double)(columns - 1) / size.x, per_z = (double)(rows - 1) / size.z;
    double u0 = (from.x + size.x / 2.0) * per_x, v0 = (from.z + size.z / 2.0) * per_z, du = path.x * per_x,
           dv = path.z * per_z;
    for (size_t edges_left = 2 * (columns + rows); enter < leave && edges_left > 0; edges_left--) {
        double next = fmin(fmin(next_whole(u0, du, enter), next_whole(v0, dv, enter)),
                           fmin(next_whole(u0 - v0, du - dv, enter), leave));
        double u = u0 + du * (enter + next) / 2, v = v0 + dv * (enter + next) / 2;
        double column = fmin(fmax(floor(u), 0), (double)columns - 2),
               row = fmin(fmax(floor(v), 0), (double)rows - 2);
        const float *here = field->heights + (size_t)row * columns + (size_t)column, *beyond = here + columns;
        bool lower = u - column > v - row;
        double u_slope = (lower ? here[1] - here[0] : beyond[1] - beyond[0]) * (double)size.y;
        double v_slope = (lower ? beyond[1] - here[1] : beyond[0] - here[0]) * (double)size.y;
        double descent = u_slope * du + v_slope * dv - path.y;
        double height = from.y - (here[0] * (double)size.y + u_slope * (u0 - column) + v_slope * (v0 - row));
        if (descent > 0 && height < descent * next) {
            double fraction = fmax(height / descent, enter);
            mote_vec3 normal = vec_unit((mote_vec3){(float)(-u_slope * per_x), 1, (float)(-v_slope * per_z)});
            return (mote_hit){.fraction = (float)fraction,
                              .depth = (float)(descent * fraction - height) * normal.y,
                              .normal = normal};
        }
        enter = next;
    }
    return miss;
}

/* It is its own inverse. */
static mote_vec3 with_y_up(mote_vec3 v, mote_axis up)
{
    return up == MOTE_Z_UP ? (mote_vec3){v.x, v.z, v.y} : v;
}

mote_hit mote_solid_hit(const mote_solid *solid, float margin, mote_vec3 from, mote_vec3 path)
{
    const mote_collider *collider = &solid->collider;
    from = vec_sub(from, collider->position);
    if (collider->type == MOTE_COLLIDER_SPHERE) return hit_sphere(collider->radius + margin, from, path);

    from = quat_rotate(quat_inverse(collider->rotation), from);
    path = quat_rotate(quat_inverse(collider->rotation), path);
    mote_hit hit;
    if (collider->type == MOTE_COLLIDER_BOX) {
        hit = hit_box(vec_along((mote_vec3){margin, margin, margin}, collider->size, 0.5f), from, path);
    } else {
        from = with_y_up(from, solid->up);
        from.y -= margin;
        hit = hit_field(collider, with_y_up(collider->size, solid->up), from, with_y_up(path, solid->up));
        hit.normal = with_y_up(hit.normal, solid->up);
    }
    hit.normal = quat_rotate(collider->rotation, hit.normal);
    return hit;
}
