/* Converts a node's force fields, in closed form wherever they are the same everywhere. Gravity and attraction
 * act in the world's space, and the others in the parent's. */
#include "import/curve.h"
#include "import/effekseer/animation.h"
#include "import/effekseer/approximations.h"
#include "import/effekseer/motion.h"
#include "import/effekseer/turbulence.h"

enum { NO_FIELD, TURBULENCE, RADIAL, WIND, VORTEX, DRAG = 7, GRAVITY, ATTRACTION };
enum { NO_FALLOFF, SPHERE, TUBE, CONE };
enum { FIELD_COUNT = 4 };

/* How far a field that has no end is followed, in Effekseer's units. */
#define FARTHEST 1000.0

#define PER_FRAME_SQUARED (ENGINE_FPS * ENGINE_FPS)

typedef struct field {
    const element *xml;
    int type, falloff;
    double power;
    efk_vector angles, centre;
} field;

static field read_field(const efk_node *node, int index)
{
    static const char *const names[FIELD_COUNT] = {"LocalForceField1", "LocalForceField2", "LocalForceField3",
                                                   "LocalForceField4"};
    importer *imp = node->imp;
    const element *xml = mote_efk_find(mote_efk_find(node->xml, "LocationAbsValues"), names[index]);
    field read = {xml,
                  mote_efk_int(imp, xml, "Type", NO_FIELD),
                  mote_efk_int(imp, xml, "Falloff/Type", NO_FALLOFF),
                  mote_efk_number(imp, xml, "Power", 1),
                  box_middle(mote_efk_vector(node, xml, "Rotation", 0)),
                  {{0}}};
    read.centre = mote_efk_rotate(read.angles, box_middle(mote_efk_vector(node, xml, "Position", 0)));
    if (read.type == GRAVITY)
        read.power = vector_length(box_middle(mote_efk_vector(node, xml, "Gravity/Gravity", 0)));
    if (read.power == 0) read.type = NO_FIELD;
    return read;
}

static bool is_global(const field *own)
{
    return own->type == GRAVITY || own->type == ATTRACTION;
}

efk_needs mote_efk_needs_of_forces(const efk_node *node)
{
    const bool turns = mote_efk_bool(node->imp, node->xml, "GenerationLocationValues/EffectsRotation", false);
    const int scaling = mote_efk_int(node->imp, node->xml, "CommonValues/ScaleEffectType", EFK_BIND_ALWAYS);
    /* Of its parent's space, turbulence shows only the scale. */
    const bool has_unknown_scale =
        node->above->pose.scale == 0 && (scaling == EFK_BIND_ALWAYS || scaling == EFK_BIND_AT_BIRTH);
    efk_needs needs = {false, false};
    for (int i = 0; i < FIELD_COUNT; i++) {
        const field own = read_field(node, i);
        if (own.type == NO_FIELD) continue;
        needs.effect_space |= own.type == ATTRACTION || (own.type == GRAVITY && own.falloff);
        needs.parent_space |=
            !is_global(&own) && (own.falloff || own.type == RADIAL || own.type == VORTEX ||
                                 (own.type == WIND && turns && node->above->pose.is_rotated) ||
                                 (own.type == TURBULENCE && has_unknown_scale));
    }
    return needs;
}

/* ---- Stepped forces ---- */

/* A field's strength is its power times the distance to this power, and then times its falloff. */
typedef struct strength_law {
    double exponent;
    double full_until, none_from; /* a linear fade, unless the second is 0 */
    double lead;                  /* the field is sampled this much farther out than the particle is */
} strength_law;

static double weight_at(importer *imp, const field *own, strength_law law, double distance)
{
    double weight = pow(fmax(distance, law.exponent < 0 ? 0.05 : 0), law.exponent);
    if (law.none_from > 0)
        weight *= clamp((law.none_from - distance) / fmax(law.none_from - law.full_until, 1e-9), 0, 1);
    if (!own->falloff) return weight;
    const element *from = mote_efk_find(own->xml, "Falloff");
    const double start = own->falloff == SPHERE ? mote_efk_number(imp, from, "MinDistance", 0) : 0;
    weight /= pow(fmax(distance - start, 0) + 1, mote_efk_number(imp, from, "Power", 1));
    if (own->falloff == TUBE && own->type == VORTEX)
        weight /= pow(fmax(distance - mote_efk_number(imp, from, "Tube/MinRadius", 0), 0) + 1,
                      mote_efk_number(imp, from, "Tube/RadiusPower", 1));
    return isnan(weight) ? 0 : fmin(weight, 1000);
}

/* The distances between which a field acts. */
static mote_range reach_of(importer *imp, const field *own, strength_law law)
{
    const element *from = mote_efk_find(own->xml, "Falloff");
    mote_range reach = {0, law.none_from > 0 ? law.none_from : FARTHEST};
    if (!own->falloff) return reach;
    reach.min = fmax(mote_efk_number(imp, from, "MinDistance", 0), 0);
    reach.max = fmin(reach.max, mote_efk_number(imp, from, "MaxDistance", 1));
    if (own->falloff == TUBE && own->type == VORTEX) {
        reach.min = fmax(reach.min, mote_efk_number(imp, from, "Tube/MinRadius", 0));
        reach.max = fmin(reach.max, mote_efk_number(imp, from, "Tube/MaxRadius", 1));
    } else if (own->falloff != SPHERE) {
        mote_import_warn(imp, "a force field fades with distance alone, and not as a %s",
                         own->falloff == TUBE ? "tube" : "cone");
    }
    return reach;
}

/* NULL if the field reaches nowhere. `length` is the metres in one of the field's units. */
static json_t *append_force(efk_node *node, const field *own, const char *type, double strength,
                            strength_law law)
{
    enum { SAMPLES = 20 };
    const double length = is_global(own) ? node->unit : node->length;
    const mote_range reach = reach_of(node->imp, own, law);
    json_t *force = reach.max > reach.min
                        ? mote_append_force(node->emitter, type, exactly(clamp(strength, -1e8, 1e8)))
                        : NULL;
    if (!force) return NULL;
    node->pose.moves = true;
    mote_efk_put_vector(force, "position",
                        vector_mul_add(vector_mul_add(vector_scale(node->position, -1), own->centre, length),
                                       node->origin, is_global(own) ? 0 : 1));
    if (!own->falloff && law.exponent == 0 && law.none_from == 0) return force;
    curve keys = {0};
    if (reach.min > 0) mote_add_key(&keys, reach.min / reach.max, 0);
    /* The samples are closest near the centre, where a power changes fastest. */
    for (int i = 0; i <= SAMPLES; i++) {
        const double distance =
            reach.min + (pow(1 + 20 * (reach.max - reach.min), (double)i / SAMPLES) - 1) / 20;
        mote_add_key(&keys, distance / reach.max, weight_at(node->imp, own, law, distance + law.lead));
    }
    if (own->falloff) mote_add_key(&keys, 1, 0);
    mote_put_number(force, "radius", reach.max * length, 0);
    mote_put_curve(force, "falloff", &keys);
    return force;
}

static efk_vector up_of(const field *own)
{
    return mote_efk_rotate(own->angles, (efk_vector){{0, 1, 0}});
}

static void make_carry(json_t *force)
{
    if (force) mote_put(force, "advects", json_true());
}

/* It adds a velocity around its axis, at a twelfth of its power in each frame. */
static void put_vortex(efk_node *node, const field *own)
{
    const bool has_one_speed = mote_efk_int(node->imp, own->xml, "Vortex/VortexType", 0) == 1;
    json_t *force = append_force(node, own, "tangential", own->power / 12 * ENGINE_FPS * node->length,
                                 (strength_law){.exponent = has_one_speed ? 0 : 1});
    make_carry(force);
    if (force && own->falloff) mote_efk_approximate(node->imp, EFK_FALLOFF_OF_CURRENT);
    if (force && vector_length(own->angles) > 0) mote_efk_put_vector(force, "axis", up_of(own));
}

/* It adds a velocity from a noise that does not change. The figures are the root mean square of each of
 * Effekseer's two noises at a power of 1, in units a frame, and the distance between their swirls. Returns the
 * steady part of that velocity, which is measured for `launch` unless that is NULL. */
static efk_vector put_turbulence(efk_node *node, const field *own, const efk_launch *launch)
{
    importer *imp = node->imp;
    const element *from = mote_efk_find(own->xml, "Turbulence");
    const efk_turbulence noise = {.is_curl = mote_efk_int(imp, from, "TurbulenceType", 0) == 1,
                                  .seed = (uint32_t)mote_efk_int(imp, from, "Seed", 1),
                                  .octaves = (int)clamp(mote_efk_int(imp, from, "Octave", 1), 1, 10),
                                  .power = clamp(own->power, -1e4, 1e4),
                                  .scale = fmax(mote_efk_number(imp, from, "FieldScale", 4), 1e-6),
                                  .angles = own->angles,
                                  .centre = own->centre};
    const double speed = fabs(own->power) * (noise.is_curl ? 0.085 * sqrt(noise.octaves) : 0.18),
                 size = noise.is_curl ? 0.7 : 0.5;
    /* A small drift is within the error of its measurement. The swirls get the rest of the speed. */
    efk_vector drift =
        launch && !own->falloff ? mote_efk_measure_drift(node, &noise, *launch) : (efk_vector){{0}};
    if (vector_length(drift) < speed / 10) drift = (efk_vector){{0}};
    const double swirl = sqrt(fmax(speed * speed - pow(vector_length(drift), 2), speed * speed / 4));
    json_t *force = append_force(node, own, "turbulence", swirl * ENGINE_FPS * node->length, (strength_law){0});
    if (!force) return drift;
    make_carry(force);
    mote_efk_approximate(imp, EFK_TURBULENCE_PATTERN);
    if (own->falloff)
        mote_efk_approximate(imp, EFK_FALLOFF_OF_CURRENT);
    else
        json_object_del(force, "position");
    mote_put_number(force, "size", clamp(noise.scale * size * node->length, 0.001, 1e6), 1);
    mote_put_number(force, "change", 0, 0.5);
    mote_put_number(force, "octaves", fmin(noise.octaves, MOTE_MAX_OCTAVES), 1);
    return drift;
}

/* It pulls toward the point that the game sets, at first the origin, and steers what it has added that way. */
static void put_attraction(efk_node *node, field own)
{
    importer *imp = node->imp;
    const element *from = mote_efk_find(own.xml, "AttractiveForce");
    const strength_law law = {.full_until = mote_efk_number(imp, from, "MinRange", 0),
                              .none_from = mote_efk_number(imp, from, "MaxRange", 0)};
    const bool steers =
        mote_efk_number(imp, from, "Control", 1) >= 0.05 && node->lifetime.max < HUGE_VAL && own.power > 0;
    if (law.full_until > 0 && law.none_from <= 0) return;
    own.centre = (efk_vector){{0}};
    const double strength =
        own.power * node->unit * (steers ? range_mean(node->lifetime) * ENGINE_FPS : PER_FRAME_SQUARED);
    json_t *force = append_force(node, &own, "attractor", strength, law);
    if (!force) return;
    mote_import_warn(imp, "it is attracted to the effect's origin, and not to a target that the game sets");
    if (!steers) return;
    make_carry(force);
    mote_put(force, "over_life", json_pack("[oo]", mote_new_pair(0, 0), mote_new_pair(1, 1)));
}

static void put_directional(efk_node *node, const field *own, efk_vector acceleration)
{
    const double strength =
        vector_length(acceleration) * (is_global(own) ? node->unit : node->length) * PER_FRAME_SQUARED;
    json_t *force = append_force(node, own, "directional", strength, (strength_law){0});
    if (force) mote_efk_put_vector(force, "axis", vector_scale(acceleration, 1 / vector_length(acceleration)));
}

/* Effekseer samples a drag about a frame's travel ahead of where Mote does, and its steps go half a frame's
 * travel farther in all. Returns how much farther out to sample it, so that a particle stops in the same place.
 */
static double lead_of_drag(const efk_node *node, efk_box velocity)
{
    const efk_vector mean = box_middle(velocity);
    const double speed = hypot(vector_length(mean), vector_length(box_half_widths(velocity)) / sqrt(3));
    const efk_vector out = node->shape_turns ? axis_of_shape(json_object_get(node->emitter, "shape"))
                                             : vector_mul_add(node->position, node->origin, -1);
    double outward = 0;
    for (int i = 0; i < 3; i++) outward += mean.at[i] * out.at[i];
    return (outward < 0 ? -0.5 : 1.5) * speed;
}

/* ---- Closed forms ---- */

/* For each frame, in Effekseer's units. */
typedef struct uniform_forces {
    efk_vector gravity, wind;
    double drag;   /* the share of the velocity that is lost */
    bool has_drag; /* with a falloff or without */
} uniform_forces;

static void add_field(efk_node *node, const field *own, efk_box velocity, uniform_forces *sum)
{
    const double each_frame = own->power / 60;
    const efk_vector wind = vector_scale(up_of(own), each_frame);
    switch (own->type) {
    case VORTEX: put_vortex(node, own); break;
    case ATTRACTION: put_attraction(node, *own); break;
    case RADIAL:
        append_force(node, own, "radial", each_frame * node->length * PER_FRAME_SQUARED,
                     (strength_law){
                         .exponent = mote_efk_bool(node->imp, own->xml, "Force/Gravitation", false) ? -1 : 0});
        break;
    case WIND:
        if (own->falloff || (node->shape_turns && (node->takes_rotation || node->takes_scale)))
            put_directional(node, own, wind);
        else
            sum->wind = vector_mul_add(sum->wind, wind, 1);
        break;
    case DRAG:
        sum->has_drag = true;
        if (own->falloff)
            append_force(node, own, "drag", each_frame * ENGINE_FPS,
                         (strength_law){.lead = lead_of_drag(node, velocity)});
        else
            sum->drag += each_frame;
        if (node->has_path) mote_import_warn(node->imp, "drag does not slow its easing or its curve");
        break;
    case GRAVITY: {
        const efk_vector gravity =
            mote_efk_rotate(own->angles, box_middle(mote_efk_vector(node, own->xml, "Gravity/Gravity", 0)));
        if (own->falloff)
            put_directional(node, own, gravity);
        else
            sum->gravity = vector_mul_add(sum->gravity, gravity, 1);
        break;
    }
    default: break;
    }
}

/* It comes after the other fields, since its drift depends on where they take the particles. A drag cancels any
 * steady velocity, and a drift along the parent's axes cannot be kept once the shape has turned those. */
static void add_turbulence(efk_node *node, const uniform_forces *sum, efk_launch *launch)
{
    const bool drifts = !sum->has_drag && (!node->shape_turns || !node->takes_rotation || node->is_attached);
    efk_launch blown = *launch;
    if (!node->shape_turns) blown.acceleration = box_sum(blown.acceleration, box_at(sum->wind));
    for (int i = 0; i < FIELD_COUNT; i++) {
        const field own = read_field(node, i);
        if (own.type != TURBULENCE) continue;
        const efk_vector drift = put_turbulence(node, &own, drifts ? &blown : NULL);
        const double speed = node->shape_turns ? vector_length(drift) : 0;
        json_t *force =
            mote_append_force(node->emitter, "drift", exactly(fmin(speed * ENGINE_FPS * node->length, 1e8)));
        if (force) mote_efk_put_vector(force, "axis", vector_scale(drift, 1 / speed));
        if (!node->shape_turns) launch->velocity = box_sum(launch->velocity, box_at(drift));
    }
}

/* Effekseer's steps have a particle fall (t + 1) (t + 2) / 2 times the acceleration by the age t. That is the
 * closed form with a head start of this many frames' velocity, to within one step. */
#define STEPPED_HEAD_START 1.5

/* For a fall that neither the parent's space nor the drag may change. */
static void animate_fall(efk_node *node, efk_vector gravity)
{
    efk_property fall = {node, "world_position", .factor = node->unit};
    const double frames = mote_efk_animation_span(node, 0, vector_length(gravity) * node->unit),
                 mean_speed = frames / 2 + STEPPED_HEAD_START;
    json_t *animation = mote_efk_append_term(
        &fall, (efk_term){box_at(gravity), box_at(vector_scale(gravity, 1 + frames * mean_speed)), ALL_AXES,
                          false, frames});
    mote_put(animation, "slopes",
             mote_new_pair(STEPPED_HEAD_START / mean_speed, (frames + STEPPED_HEAD_START) / mean_speed));
}

static void put_velocity(const efk_node *node, efk_box velocity)
{
    json_t *object = mote_ensure_object(node->emitter, "velocity");
    if (box_is_zero(velocity)) return;
    mote_put(object, "min", mote_new_vector(velocity.at[0].min, velocity.at[1].min, velocity.at[2].min));
    mote_put(object, "max", mote_new_vector(velocity.at[0].max, velocity.at[1].max, velocity.at[2].max));
}

void mote_efk_put_forces(efk_node *node, efk_launch launch)
{
    uniform_forces sum = {0};
    for (int i = 0; i < FIELD_COUNT; i++) {
        const field own = read_field(node, i);
        add_field(node, &own, launch.velocity, &sum);
    }
    node->pose.moves |= vector_length(sum.gravity) > 0 || vector_length(sum.wind) > 0;
    if (sum.drag < 0) mote_import_warn(node->imp, "a negative drag does not speed it up");
    const double lost = clamp(sum.drag, 0, 0.99), drag = -log(1 - lost);
    add_turbulence(node, &sum, &launch);
    if (lost > 0) launch.velocity = box_scale(launch.velocity, drag / lost);

    const bool is_turned = node->shape_turns || node->takes_rotation || node->takes_scale;
    efk_vector shared = {{0}}; /* in metres, along the world's axes */
    if (vector_length(sum.gravity) > 0 && !mote_efk_collides(node) &&
        (drag > 0 || (node->is_attached && (node->takes_rotation || node->takes_scale))))
        animate_fall(node, sum.gravity);
    else
        shared = vector_scale(sum.gravity, node->unit);
    if (node->shape_turns) {
        shared = vector_mul_add(shared, sum.wind, node->length);
    } else {
        launch.velocity = box_sum(launch.velocity, box_at(vector_scale(sum.wind, STEPPED_HEAD_START)));
        launch.acceleration = box_sum(launch.acceleration, box_at(sum.wind));
    }
    const efk_vector head_start = vector_scale(shared, STEPPED_HEAD_START * ENGINE_FPS);
    const efk_box velocity = box_scale(launch.velocity, node->length * ENGINE_FPS);
    put_velocity(node, is_turned ? velocity : box_sum(velocity, box_at(head_start)));
    json_t *object = json_object_get(node->emitter, "velocity");
    if (is_turned) mote_efk_put_vector(object, "world", head_start);
    if (!is_turned && node->pose.is_local && box_is_point(launch.acceleration))
        shared = vector_mul_add(shared, box_middle(launch.acceleration), node->length);
    else
        mote_efk_put_box(object, "acceleration", "acceleration_variance",
                         box_scale(launch.acceleration, node->length * PER_FRAME_SQUARED));
    mote_efk_put_vector(node->emitter, "acceleration", vector_scale(shared, PER_FRAME_SQUARED));
    mote_put_number(node->emitter, "drag", drag * ENGINE_FPS, 0);
}
