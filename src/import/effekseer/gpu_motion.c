/* Converts where GPU particles are born, how they move, and their trails. */
#include "import/effekseer/animation.h"
#include "import/effekseer/gpu_particles.h"
#include "import/effekseer/model.h"
#include "import/effekseer/motion.h"

enum { POINT, LINE, CIRCLE, SPHERE, MODEL };

static efk_vector read_vector(const efk_node *node, const char *path)
{
    return box_middle(mote_efk_vector(node, gpu_settings(node), path, 0));
}

/* A unit vector, which is along `axis` by default. */
static efk_vector read_direction(const efk_node *node, const char *path, int axis)
{
    static const char *const names[3] = {"X", "Y", "Z"};
    efk_vector read, fallback = {{0}};
    fallback.at[axis] = 1;
    for (int i = 0; i < 3; i++)
        read.at[i] = mote_efk_number(node->imp, mote_efk_find(gpu_settings(node), path), names[i], i == axis);
    return vector_length(read) > 1e-9 ? vector_scale(read, 1 / vector_length(read)) : fallback;
}

static double read_length(const efk_node *node, const char *path, double default_value)
{
    return fmax(mote_efk_number(node->imp, gpu_settings(node), path, default_value), 0) * node->length;
}

/* ---- Births ---- */

static void put_line(const efk_node *node, json_t *shape)
{
    const efk_vector from = vector_scale(read_vector(node, "EmitShape/LineStart"), node->length),
                     to = vector_scale(read_vector(node, "EmitShape/LineEnd"), node->length);
    mote_put_string(shape, "type", "line");
    mote_put(shape, "from", mote_new_vector(from.at[0], from.at[1], from.at[2]));
    mote_put(shape, "to", mote_new_vector(to.at[0], to.at[1], to.at[2]));
    const double blur = read_length(node, "EmitShape/LineWidth", 0) / 2;
    mote_put_vector(shape, "offset_variance", blur, blur, blur);
}

static void put_circle(efk_node *node, json_t *shape, bool turns)
{
    const mote_range radius =
        range_of(read_length(node, "EmitShape/CircleInner", 1), read_length(node, "EmitShape/CircleOuter", 1));
    const efk_vector axis = read_direction(node, "EmitShape/CircleAxis", 1);
    if (turns && axis.at[1] == 1) {
        mote_put_string(shape, "type", "polar");
        mote_put_vector(shape, "axis", 0, 0, 1);
        mote_put_range(shape, "distance", radius, 0);
        mote_put_vector(shape, "to_angles", 0, 360, 0);
        mote_put(shape, "rotates_velocity", json_true());
        node->shape_turns = true;
        return;
    }
    mote_put_string(shape, "type", "ring");
    mote_put_number(shape, "radius", radius.max, 1);
    mote_put_number(shape, "inner_radius", radius.min, 0);
    if (axis.at[1] != 1) mote_efk_put_vector(shape, "axis", axis);
}

/* Returns whether the velocity is still to be turned outward. */
static bool put_shape(efk_node *node)
{
    const element *from = mote_efk_find(gpu_settings(node), "EmitShape");
    const int type = mote_efk_int(node->imp, from, "Shape", POINT);
    const bool turns = type >= CIRCLE && mote_efk_bool(node->imp, from, "RotationApplied", false);
    const char *path = mote_efk_text(from, "ModelPath", "");
    const mote_mesh_def *model = type == MODEL && path[0] ? mote_efk_model_arrays(node->imp, path) : NULL;
    json_t *shape = mote_ensure_object(node->emitter, "shape");
    if (type == LINE) put_line(node, shape);
    if (type == CIRCLE) put_circle(node, shape, turns);
    if (type == SPHERE) {
        mote_put_string(shape, "type", "sphere");
        mote_put_number(shape, "radius", read_length(node, "EmitShape/SphereRadius", 1), 1);
        mote_put(shape, "surface", json_true());
    }
    if (model) mote_efk_put_mesh_shape(node, model, read_length(node, "EmitShape/ModelSize", 1));
    return turns && !node->shape_turns && json_object_size(shape) > 0;
}

/* Effekseer spreads the angle from the direction evenly, and Mote the solid angle. The mean velocity is kept.
 */
static void put_velocity(const efk_node *node, mote_range speed, bool is_outward)
{
    const double spread = clamp(mote_efk_number(node->imp, gpu_settings(node), "Velocity/Spread", 15), 0, 180) *
                          RADIANS_PER_DEGREE,
                 forward = spread > 0 ? sin(spread) / spread : 1;
    const efk_vector direction = read_direction(node, "Velocity/Direction", 2);
    json_t *velocity = mote_ensure_object(node->emitter, "velocity");
    if (is_zero(speed)) return;
    if (is_outward) {
        /* Z is outward. The rest keeps its variance, in any direction. */
        const double outward = forward * direction.at[2];
        mote_put_range(velocity, "radial", range_scale(speed, outward), 0);
        speed = range_scale(speed, sqrt(fmax(1 - outward * outward, 0)));
    } else {
        mote_efk_put_vector(velocity, "direction", direction);
    }
    mote_put_number(velocity, "spread",
                    is_outward ? 180 : acos(clamp(2 * forward - 1, -1, 1)) / RADIANS_PER_DEGREE, 0);
    mote_put_range(velocity, "speed", speed, 0);
}

/* ---- Forces ---- */

/* `speed` is in Effekseer's units a second. NULL if that is 0. */
static json_t *append_current(const efk_node *node, const char *type, double speed)
{
    json_t *force = mote_append_force(node->emitter, type, exactly(clamp(speed * node->unit, -1e8, 1e8)));
    if (force) mote_put(force, "advects", json_true());
    return force;
}

/* Effekseer pulls toward the axis, and Mote's nearest current toward the centre. */
static void put_vortex(const efk_node *node)
{
    const element *from = mote_efk_find(gpu_settings(node), "Force/Vortex");
    const efk_vector axis = read_direction(node, "Force/Vortex/Axis", 1),
                     centre = vector_mul_add(node->parent ? node->parent->position : (efk_vector){{0}},
                                             read_vector(node, "Force/Vortex/Center"), node->unit);
    json_t *around = append_current(node, "tangential", mote_efk_number(node->imp, from, "Rotation", 0)),
           *inward = append_current(node, "attractor", mote_efk_number(node->imp, from, "Attraction", 0));
    if (around && axis.at[1] != 1) mote_efk_put_vector(around, "axis", axis);
    if (around) mote_efk_put_vector(around, "position", centre);
    if (inward) mote_efk_put_vector(inward, "position", centre);
}

static void put_turbulence(const efk_node *node)
{
    /* The root mean square of the noise, and the distance between its swirls at a scale of 1. */
    const double speed = 0.45, size = 4;
    const element *from = mote_efk_find(gpu_settings(node), "Force/Turbulence");
    json_t *force =
        append_current(node, "turbulence", fabs(mote_efk_number(node->imp, from, "Power", 0)) * speed);
    if (!force) return;
    const double scale = fmax(mote_efk_number(node->imp, from, "Scale", 4), 1e-6);
    mote_put_number(force, "size", clamp(size / scale * node->unit, 0.001, 1e6), 1);
    mote_put_number(force, "change", 0, 0.5);
}

/* Damping takes a hundredth of its value from the speed in each frame, until that is 0. The drag here takes a
 * particle as far by the time that it stops or dies, to within a sixth. */
static void put_damping(const efk_node *node, double speed)
{
    const double loss = range_mean(mote_efk_range(node->imp, gpu_settings(node), "Velocity/Damping", 0)) / 100;
    if (loss <= 0) return;
    const double rate = loss / fmax(speed, loss), share_lost = fmin(rate * range_mean(node->life), 1);
    mote_put_number(node->emitter, "drag", rate * (1 + 0.7 * share_lost) * ENGINE_FPS, 0);
}

/* The scale for all axes, where the node's own is the one for each. */
static void put_single_scale(efk_node *node)
{
    enum { RATES = 1, EASING };
    const element *from = mote_efk_find(node->xml, "ScalingValues");
    const int type = mote_efk_int(node->imp, from, "Type", 0);
    if (type != RATES && type != EASING) return;
    efk_property scale = {node, "scale", .factor = 1, .is_scale = true, .is_single = true};
    const efk_box rest = type == EASING ? mote_efk_animate_easing(&scale, mote_efk_find(from, "SingleEasing"))
                                        : mote_efk_read_property(&scale, from, "SinglePVA/Scale", 1);
    if (rest.at[0].min != 1 || rest.at[0].max != 1) mote_efk_append_constant(&scale, rest, ALL_AXES);
}

void mote_efk_put_gpu_motion(efk_node *node)
{
    const mote_range speed = mote_efk_range(node->imp, gpu_settings(node), "Velocity/InitialSpeed", 1);
    mote_import_warn(node->imp,
                     "its GPU particles become ordinary ones, and their spread and forces are approximate");
    mote_efk_bind(node, (efk_needs){false, false});
    mote_efk_put_vector(node->emitter, "position", node->position);
    put_velocity(node, range_scale(speed, node->length * ENGINE_FPS), put_shape(node));
    /* The editor has gravity in units a frame for each second. */
    mote_efk_put_vector(node->emitter, "acceleration",
                        vector_scale(read_vector(node, "Force/Gravity"), node->unit * ENGINE_FPS));
    put_damping(node, fabs(range_mean(speed)));
    put_vortex(node);
    put_turbulence(node);
    /* The shape turns only the velocity, and a parent's constant scale does not reach the size. */
    node->shape_turns = false;
    if (!node->takes_scale) node->length = node->unit;
    mote_efk_put_rotation(node);
    mote_efk_put_scale(node);
    put_single_scale(node);
}

/* ---- Trails ---- */

void mote_efk_put_gpu_trail(const efk_node *node)
{
    enum { TRAIL = 2, MAX_SEGMENTS = 16 };
    const element *from = mote_efk_find(gpu_settings(node), "RenderShape");
    if (mote_efk_int(node->imp, from, "Shape", 0) != TRAIL) return;
    const double frames = clamp(mote_efk_int(node->imp, from, "TrailLength", 16), 2, 256);
    json_t *trail = mote_ensure_object(node->emitter, "trail"),
           *texture = json_object_get(json_object_get(node->emitter, "look"), "texture");
    mote_put_number(trail, "time", frames_to_seconds(frames), 0);
    mote_put_count(trail, "segments", fmin(frames, MAX_SEGMENTS));
    if (texture) json_object_set(trail, "texture", texture);
    mote_put(trail, "color_along", json_pack("[[io]]", 0, mote_new_color(WHITE)));
    mote_put(trail, "head", json_false());
}
