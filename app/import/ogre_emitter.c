#include "import/ogre_emitter.h"

#include "vector.h"

/* ---- Reading ---- */

void read_ogre_color(ogre_library *library, const statement *from, rgba *to)
{
    if (ogre_numbers(library, from, to->at, 3, 4) == 3) to->at[3] = 1;
}

/* "velocity" sets both ends, and "velocity_min" and "velocity_max" one each. */
static bool read_range(ogre_library *library, const statement *from, const char *key, mote_range *to)
{
    static const char *const endings[] = {"", "_min", "_max", NULL};
    const int ending =
        strncmp(from->key, key, strlen(key)) == 0 ? index_in(endings, from->key + strlen(key)) : -1;
    double value;
    if (ending < 0 || !ogre_numbers(library, from, &value, 1, 1)) return ending >= 0;
    if (ending != 2) to->min = value;
    if (ending != 1) to->max = value;
    return true;
}

/* The `up` that Ogre gives a direction. */
static void set_perpendicular(const double *to, double *up)
{
    const bool across_z = fabs(to[0]) > fabs(to[2]);
    up[0] = across_z ? -to[1] : 0;
    up[1] = across_z ? to[0] : -to[2];
    up[2] = across_z ? 0 : to[1];
}

static void read_key(const statement *each, bool first, void *context)
{
    ogre_emitter *to = context;
    ogre_library *library = to->library;
    const bool area = to->shape != OGRE_POINT,
               hollow = to->shape == OGRE_HOLLOW_ELLIPSOID || to->shape == OGRE_RING;
    const struct {
        const char *key;
        double *at;
        int count;
    } numbers[] = {{"angle", &to->angle, 1},
                   {"emission_rate", &to->rate, 1},
                   {"position", to->position, 3},
                   {"direction", to->direction, 3},
                   {"up", to->up, 3},
                   {"direction_position_reference", to->away_from, 4},
                   {"width", &to->size[0], area},
                   {"height", &to->size[1], area},
                   {"depth", &to->size[2], area},
                   {"inner_width", &to->inner[0], hollow},
                   {"inner_height", &to->inner[1], hollow},
                   {"inner_depth", &to->inner[2], hollow}};
    (void)first;
    for (size_t at = 0; at < LENGTH(numbers); at++) {
        if (strcmp(each->key, numbers[at].key) != 0 || numbers[at].count == 0) continue;
        if (ogre_numbers(library, each, numbers[at].at, numbers[at].count, numbers[at].count) &&
            numbers[at].at == to->direction)
            set_perpendicular(to->direction, to->up);
        return;
    }
    if (read_range(library, each, "velocity", &to->speed) ||
        read_range(library, each, "time_to_live", &to->life) ||
        read_range(library, each, "duration", &to->duration) ||
        read_range(library, each, "repeat_delay", &to->pause))
        return;
    static const char *const others[] = {
        "colour_range_start", "colour_range_end", "colour", "name", "emit_emitter", NULL};
    const int other = index_in(others, each->key);
    if (other < 0)
        caution(library->work, "line %lu: this emitter has no %.60s, so it is ignored",
                (unsigned long)each->line, each->key);
    if (other >= 0 && other <= 2) read_ogre_color(library, each, &to->colors[other == 1]);
    if (other == 2) to->colors[1] = to->colors[0];
    if (other >= 3) *(other == 3 ? &to->name : &to->emits) = plain_value(library, each->value);
}

void read_ogre_emitter(ogre_library *library, const statement *block, ogre_emitter *to)
{
    static const char *const shapes[] = {"Point",    "Box",  "Ellipsoid", "HollowEllipsoid",
                                         "Cylinder", "Ring", NULL};
    const char *type = first_word(library, block->value, NULL);
    const int shape = index_in(shapes, type);
    if (shape < 0)
        caution(library->work, "line %lu: the emitter type %.60s is not Ogre's own; Point takes its place",
                (unsigned long)block->line, type);
    const bool area = shape > OGRE_POINT;
    *to = (ogre_emitter){.library = library,
                         .shape = area ? (ogre_shape)shape : OGRE_POINT,
                         .name = "",
                         .emits = "",
                         .direction = {!area, 0, area},
                         .up = {0, 1, 0},
                         .size = {100, 100, 100},
                         .inner = {0.5, 0.5, 0.5},
                         .rate = 10,
                         .speed = {1, 1},
                         .life = {5, 5},
                         .colors = {WHITE, WHITE}};
    visit_block(library, block, read_key, to);
    to->life = clamped(times(to->life, 1), 0, HUGE_VAL);
    to->rate = to->life.max > 0 ? fmax(to->rate, 0) : 0;
}

/* ---- Time ---- */

double ogre_crowd(const ogre_emitter *of, double life)
{
    const double run = fmax(middle_of(of->duration), 1 / ENGINE_FPS), pause = middle_of(of->pause);
    const bool burst = of->duration.max < 0;
    if (of->duration.max == 0) return of->rate * life;
    const double runs = pause > 0 ? ceil(life / (pause + (burst ? 0 : run))) : 1;
    return of->rate * (burst ? runs : fmin(life, run * runs));
}

void put_ogre_schedule(const ogre_emitter *from, json_t *to)
{
    job *work = from->library->work;
    const bool burst = from->duration.max < 0, endless = from->duration.max == 0;
    if (from->rate == 0) return;
    if (!burst) put_number(to, "rate", from->rate, 0);
    if (burst) add_burst(to, floor(from->rate));
    if (endless) return;
    const double run = burst ? 0 : fmax(middle_of(from->duration), 1 / ENGINE_FPS);
    const double pause = from->pause.max > 0 ? fmax(middle_of(from->pause), 1 / ENGINE_FPS) : 0;
    if (!burst && reach_of(from->duration) != 0)
        caution(work, "duration_min and duration_max: their mean is used");
    if (pause > 0 && reach_of(from->pause) != 0)
        caution(work, "repeat_delay_min and repeat_delay_max: their mean is used");
    put_number(to, "duration", run + pause, 0);
    if (pause == 0) return;
    put(to, "loop", json_true());
    const double share = run / (run + pause);
    if (!burst) put(to, "rate_over_time", json_pack("[[oi][oi]]", number(share), 1, number(share), 0));
}

/* ---- Space ---- */

/* An area's width, height and depth lie along these. */
typedef struct area_axes {
    mote_vec3 at[3];
} area_axes;

static mote_vec3 unit_of(const double *v)
{
    const double size = hypot(hypot(v[0], v[1]), v[2]);
    return size > 0 ? vec3((float)(v[0] / size), (float)(v[1] / size), (float)(v[2] / size)) : vec3(0, 0, 0);
}

static area_axes axes_of(const ogre_emitter *from)
{
    const mote_vec3 ahead = unit_of(from->direction), left = unit(cross(unit_of(from->up), ahead));
    if (length(left) < 0.5f) return (area_axes){{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    return (area_axes){{left, cross(ahead, left), ahead}};
}

/* Sets `turned` to the sizes along X, Y and Z, if each axis is one of those. */
static bool is_square_on(area_axes axes, const double *sizes, double *turned)
{
    turned[0] = turned[1] = turned[2] = 0;
    for (int each = 0; each < 3; each++) {
        const double along[3] = {fabsf(axes.at[each].x), fabsf(axes.at[each].y), fabsf(axes.at[each].z)};
        if (along[0] + along[1] + along[2] > 1.00001) return false;
        for (int axis = 0; axis < 3; axis++) turned[axis] += round(along[axis]) * sizes[each];
    }
    return true;
}

/* The quaternion that takes X, Y and Z to the axes, from the row of its products that is largest. */
static json_t *rotation_to(area_axes axes)
{
    const mote_vec3 x = axes.at[0], y = axes.at[1], z = axes.at[2];
    const double rows[4][4] = {{1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y},
                               {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
                               {x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
                               {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}};
    int best = 0;
    for (int each = 1; each < 4; each++)
        if (rows[each][each] > rows[best][best]) best = each;
    json_t *list = json_array();
    for (int each = 0; each < 4; each++)
        json_array_append_new(list, number(rows[best][each] / (2 * sqrt(rows[best][best]))));
    return list;
}

static void put_box(area_axes axes, const double *half, json_t *shape)
{
    double turned[3];
    const bool square_on = is_square_on(axes, half, turned);
    const double *reach = square_on ? turned : half;
    put_text(shape, "type", "box");
    put(shape, "min", vector_of(-reach[0], -reach[1], -reach[2]));
    put(shape, "max", vector_of(reach[0], reach[1], reach[2]));
    if (!square_on) put(shape, "rotation", rotation_to(axes));
}

static void put_ellipsoid(area_axes axes, const double *half, json_t *shape)
{
    const double radius = fmax(fmax(half[0], half[1]), half[2]);
    put_text(shape, "type", "sphere");
    put_number(shape, "radius", radius, 1);
    if (half[0] == half[1] && half[1] == half[2]) return;
    double turned[3];
    const bool square_on = is_square_on(axes, half, turned);
    const double *reach = square_on ? turned : half;
    put_vector(shape, "scale", reach[0] / radius, reach[1] / radius, reach[2] / radius);
    if (!square_on) put(shape, "rotation", rotation_to(axes));
}

static void put_cylinder(area_axes axes, const double *half, double hole, json_t *shape)
{
    const double radius = fmax(half[0], half[1]);
    put_text(shape, "type", hole > 0 ? "ring" : "disc");
    put_number(shape, "inner_radius", radius * hole, 0);
    put_number(shape, "radius", radius, 1);
    put_number(shape, "thickness", 2 * half[2], 0);
    const mote_vec3 axis = half[0] == half[1] ? axes.at[2] : vec3(0, 0, 1);
    put_vector(shape, "axis", axis.x, axis.y, axis.z);
    if (half[0] == half[1]) return;
    put_vector(shape, "scale", half[0] / radius, half[1] / radius, 1);
    put(shape, "rotation", rotation_to(axes));
}

/* Of a number drawn evenly between `inner` and 1. */
static double root_mean_square(double inner)
{
    return sqrt((inner * inner + inner + 1) / 3);
}

static void put_shape(const ogre_emitter *from, json_t *shape)
{
    job *work = from->library->work;
    const area_axes axes = axes_of(from);
    double half[3], inner[3];
    for (int each = 0; each < 3; each++) {
        half[each] = fabs(from->size[each]) * work->def->scale / 2;
        inner[each] = within(from->inner[each], 0, 1);
    }
    const double hole = (inner[0] + inner[1]) / 2;
    switch (from->shape) {
    case OGRE_POINT: break;
    case OGRE_BOX: put_box(axes, half, shape); break;
    case OGRE_ELLIPSOID: put_ellipsoid(axes, half, shape); break;
    case OGRE_CYLINDER: put_cylinder(axes, half, 0, shape); break;
    case OGRE_RING:
        /* Ogre's births are even along the radius, and Mote's over the area. They get the same spread. */
        for (int each = 0; each < 2; each++)
            half[each] *= ring_fit(hole) * root_mean_square(inner[each]) / root_mean_square(hole);
        put_cylinder(axes, half, hole, shape);
        break;
    case OGRE_HOLLOW_ELLIPSOID:
        for (int each = 0; each < 3; each++) half[each] *= root_mean_square(inner[each]);
        put_ellipsoid(axes, half, shape);
        put(shape, "surface", json_true());
        caution(work, "HollowEllipsoid: births are even over a skin in the middle of its wall");
        break;
    }
}

void put_ogre_births(const ogre_emitter *from, json_t *to)
{
    job *work = from->library->work;
    const double scale = work->def->scale, *place = from->position, *way = from->direction;
    put_vector(to, "position", place[0] * scale, place[1] * scale, place[2] * scale);
    put_shape(from, part(to, "shape"));
    const mote_range speed = times(from->speed, scale);
    if (is_zero(speed)) return;
    json_t *velocity = part(to, "velocity");
    if (from->away_from[3] != 0) {
        put_range(velocity, "radial", speed, 0);
        if (from->angle != 0 || from->away_from[0] != place[0] || from->away_from[1] != place[1] ||
            from->away_from[2] != place[2])
            caution(work,
                    "direction_position_reference: births fly straight away from the emitter's own position");
    } else if (hypot(hypot(way[0], way[1]), way[2]) > 1e-8) {
        /* Ogre takes the angle's cosine, so 360 is as narrow as 0. */
        put_vector(velocity, "direction", way[0], way[1], way[2]);
        put_number(velocity, "spread", fabs(remainder(from->angle, 360)), 0);
        put_range(velocity, "speed", speed, 0);
    }
}
