/** @file
 * Emitters: when and where particles are born, how they move, and what they trigger.
 *
 * These structs have the same names as the keys of an effect file (docs/format.md), and docs/particles.md is
 * the guide. mote_effect_create() copies all the arrays and strings that they point to. */
#ifndef MOTE_EMITTER_H
#define MOTE_EMITTER_H

#include "look.h"

#ifdef __cplusplus
extern "C" {
#endif

/** @defgroup emission Emission
 * @ingroup defining
 * Bursts, spawn shapes, initial velocity and bounds.
 * @{ */

/** Many particles born at one instant. Start from all zero. */
typedef struct mote_burst {
    /** Seconds from the start of each loop. A burst at or after the emitter's `duration` never happens. */
    double time;
    uint32_t count;   /**< The number of particles. */
    uint32_t repeats; /**< How many more times the burst happens after the first. */
    double interval;  /**< Seconds between repeats. Must be above 0 if there are any. */
} mote_burst;

/** The kind of spawn shape. Round shapes are centred on the emitter. */
typedef enum mote_shape_type {
    MOTE_SHAPE_POINT,      /**< The emitter's position. This is the default. */
    MOTE_SHAPE_BOX,        /**< The box from `min` to `max`. */
    MOTE_SHAPE_SPHERE,     /**< A sphere of `radius`. */
    MOTE_SHAPE_HEMISPHERE, /**< The half of that sphere which `axis` points into. */
    MOTE_SHAPE_DISC,       /**< A disc of `radius`, perpendicular to `axis`. */
    MOTE_SHAPE_RING,       /**< A disc with a hole of `inner_radius`. */
    /** A cone with its tip at the emitter, and a base of `radius` at `length` along `axis`. */
    MOTE_SHAPE_CONE,
    MOTE_SHAPE_LINE, /**< The line segment between `from` and `to`. */
    MOTE_SHAPE_MESH, /**< The surface of a triangle mesh. */
    /** Polar coordinates: `distance` along `axis`, rotated by angles between `from_angles` and `to_angles`.
     * Births are uniform in the angles and the distance, and not by volume. */
    MOTE_SHAPE_POLAR,
    MOTE_SHAPE_POINTS /**< One of the `vertices`. */
} mote_shape_type;

/** The region in which particles are born, uniformly by volume, area or length. Positions and lengths are in
 * metres, relative to the emitter. */
typedef struct mote_shape {
    mote_shape_type type; /**< The kind of shape, which decides which fields apply. */
    mote_vec3 min;        /**< A box's lowest corner. */
    mote_vec3 max;        /**< A box's highest corner. */
    float radius;         /**< The radius of a round shape, or of a cone's base. Default 1. */
    float inner_radius;   /**< The radius of a ring's hole, at most `radius`. */
    float length;         /**< A cone's length from tip to base. Default 1. */
    mote_vec3 axis;       /**< The direction that the shape faces, of any length. Zero is the effect's up. */
    mote_vec3 from;       /**< One end of a line. */
    mote_vec3 to;         /**< The other end. */
    /** Emits only from the outside: a box's faces, the curved skin of a sphere, hemisphere or cone, or the rim
     * of a disc or ring. */
    bool surface;
    const mote_vec3 *vertices;      /**< A mesh's vertex positions, or a list of points. */
    size_t vertex_count;            /**< The length of `vertices`. */
    const mote_triangle *triangles; /**< A mesh's triangles. */
    size_t triangle_count;          /**< The length of `triangles`. */
    /** A disc's or ring's extent along `axis`, which makes it a cylinder or a tube. */
    float thickness;
    /** Limits a disc, ring or cone to the slice between two angles, in degrees anticlockwise around `axis` from
     * +X (from +Y if the axis is X). Both zero means the whole circle. */
    float arc[2];
    mote_vec3 scale;    /**< Stretches the shape along X, Y and Z. All zero means no stretching. */
    mote_quat rotation; /**< Rotates the shape after `scale`. All zero means no rotation. */
    /** If not 0, births go in order through this many evenly spaced places, and then start again: around a
     * disc, a ring or a cone, along a line, or through a polar shape's angles. Both ends of an arc or a line
     * are among the places. For a list of points, they are this many of the points. */
    uint32_t steps;
    bool to_target;            /**< A line ends at the emitter's mote_target, in place of `to`. */
    bool random_steps;         /**< Each birth takes one of the `steps` at random, and not the next. */
    mote_vec3 offset;          /**< Added to each birth's position. */
    mote_vec3 offset_variance; /**< Each particle's offset is up to this much more or less. */
    mote_range distance;       /**< How far from the emitter a polar shape's births are. */
    /** A polar shape's lowest angles about X, Y and Z, in degrees, or those of its first step. They apply in
     * the order Z, X, Y. */
    mote_vec3 from_angles;
    mote_vec3 to_angles;       /**< Its highest angles, or those of its last step. */
    mote_vec3 angles_variance; /**< Each birth's angles are up to this many degrees more or less. */
    /** The rotation at each of a list of points, in degrees about X, Y and Z. A shorter list repeats. May be
     * NULL. */
    const mote_vec3 *vertex_angles;
    size_t vertex_angle_count; /**< The length of `vertex_angles`. */
    /** For a polar shape or points: each birth's angles also rotate its `offset`, its velocity and
     * mote_velocity::acceleration. */
    bool rotates_velocity;
} mote_shape;

/** A particle's initial velocity, in m/s. It is the sum of five parts: a random vector between `min` and `max`,
 * a random one in a cone, an outward one, an inherited one, and `world`. */
typedef struct mote_velocity {
    mote_vec3 min;       /**< The lowest value of each component of the first part. */
    mote_vec3 max;       /**< The highest value of each component. */
    mote_vec3 direction; /**< The cone's axis, of any length but 0. Default +Y. */
    float spread;        /**< The cone's half-angle in degrees: 0 is a line, and 180 is every direction. */
    mote_range speed;    /**< The speed along the direction chosen in the cone. */
    /** The speed away from the emitter's position, or from a mesh's face. From a point shape, the direction is
     * random. */
    mote_range radial;
    /** The share of the instance's velocity that is added, or of the parent particle's for a sub-emitter.
     * Usually 0 to 1. */
    float inherit;
    /** If not zero, flattens the cone into a fan: `direction` rotated about this vector by up to `spread`. */
    mote_vec3 normal;
    /** A part along the world's axes, or the instance's in local space. As with mote_emitter_def::acceleration,
     * no shape or parent rotates it. */
    mote_vec3 world;
    /** Each particle's own acceleration in m/s^2, which is turned and scaled as its velocity is at birth. It
     * adds to mote_emitter_def::acceleration. */
    mote_vec3 acceleration;
    mote_vec3 acceleration_variance; /**< Each particle's is up to this much more or less. */
} mote_velocity;

/** What happens to a particle that leaves its emitter's mote_bounds. */
typedef enum mote_outside {
    MOTE_OUTSIDE_IGNORE,  /**< Nothing: the bounds are off. This is the default. */
    MOTE_OUTSIDE_RESPAWN, /**< The particle is born again, with the same id and new random values. */
    MOTE_OUTSIDE_KILL,    /**< The particle dies. */
    MOTE_OUTSIDE_WRAP     /**< The particle comes back in through the opposite face. */
} mote_outside;

/** A box, relative to the emitter, that keeps particles in. A point on a face counts as inside. A particle that
 * is born outside dies, unless it wraps. */
typedef struct mote_bounds {
    mote_outside outside; /**< What happens to a particle that leaves. */
    mote_vec3 min;        /**< The lowest corner, in metres. */
    mote_vec3 max;        /**< The highest corner. */
    /** For weather, with MOTE_OUTSIDE_WRAP in world space: the box moves with the camera, not with the
     * instance. Each draw list wraps the particles around its own camera. Births and collisions happen around
     * the camera given to mote_world_set_viewer(); with none, weather that collides follows the latest draw
     * list's camera. */
    bool follow_camera;
    /** With `follow_camera`, lets particles appear under roofs, as dust should. Otherwise, falling particles
     * with mote_collision::world are kept from under any world geometry up to 1000 m above them. */
    bool indoors;
} mote_bounds;

/** @} */

/** @defgroup motion Forces and collisions
 * @ingroup defining
 * Force fields and colliders. An emitter that uses either is simulated in fixed steps of mote_world_def::step.
 * @{ */

/** The kind of force field. `strength` is in m/s^2 unless another unit is given. */
typedef enum mote_force_type {
    MOTE_FORCE_ATTRACTOR, /**< Accelerates particles toward `position`. */
    MOTE_FORCE_RADIAL,    /**< Accelerates particles away from `position`. */
    /** Accelerates particles anticlockwise around the line through `position` along `axis`. */
    MOTE_FORCE_TANGENTIAL,
    MOTE_FORCE_VORTEX, /**< Carries particles around that line, at `strength` degrees a second. */
    /** Curl noise, which stirs particles without bunching them. `strength` is its root mean square. */
    MOTE_FORCE_TURBULENCE,
    MOTE_FORCE_DRIFT, /**< Carries particles along `axis` at `strength` m/s, without changing their velocity. */
    /** Makes particles travel `strength` degrees off their velocity, anticlockwise around `axis`. */
    MOTE_FORCE_VEER,
    /** Steers particles toward the emitter's mote_target at `strength` degrees a second, and keeps their speed.
     * One that would circle the target turns as much faster as it needs to reach it. */
    MOTE_FORCE_HOMING,
    MOTE_FORCE_DIRECTIONAL, /**< Accelerates particles along `axis`, like a fan. */
    /** Slows particles by `strength` times their velocity, in 1/s, like a patch of thick air. */
    MOTE_FORCE_DRAG
} mote_force_type;

/** A force field, placed relative to its emitter. Start from mote_default_force(). */
typedef struct mote_force {
    mote_force_type type; /**< The kind of force, which decides which fields apply. */
    float strength;       /**< How strong the force is, in the unit of its type. May be negative. */
    mote_vec3 position;   /**< The centre of the force, in metres. */
    mote_vec3 axis;       /**< The force's axis, of any length. Zero is the effect's up. */
    /** The force fades linearly to nothing this many metres from `position`, or from the line of a tangential
     * force or a vortex. 0 never fades. */
    float radius;
    float pull;   /**< For a vortex: an acceleration toward its line, in m/s^2. */
    float size;   /**< For turbulence: metres from one swirl to the next. Default 1. */
    float change; /**< For turbulence: how many times a second the swirls change. Default 0.5. */
    /** For turbulence: layers of detail, each half as large and half as strong as the last. Default 1. */
    int octaves;
    /** Gives each particle its own strength, up to this much more or less. Not for turbulence. */
    float variance;
    mote_curve over_life; /**< Multiplies the strength as a particle ages. Not for turbulence. */
    /** Replaces the linear fade: it multiplies the strength, and its `t` is the distance over `radius`. Not for
     * homing. */
    mote_curve falloff;
    /** Advection, for an attractor, a radial or tangential force, or turbulence: `strength` is a speed in m/s,
     * at which it carries particles without changing their velocity. */
    bool advects;
} mote_force;

/** Returns a force of the given `type` and `strength`, centred on the emitter, with unlimited reach. */
MOTE_API mote_force mote_default_force(mote_force_type type, float strength);

/** The shape of a collider. */
typedef enum mote_collider_type {
    MOTE_COLLIDER_PLANE,       /**< An infinite plane, solid behind its normal. */
    MOTE_COLLIDER_SPHERE,      /**< A solid sphere. */
    MOTE_COLLIDER_BOX,         /**< A solid oriented box. */
    MOTE_COLLIDER_HEIGHT_FIELD /**< Terrain from a grid of heights, solid below its surface. */
} mote_collider_type;

/** A solid shape that particles hit. It belongs to an emitter (mote_collision) or to the world
 * (mote_world_set_colliders()). Start from mote_default_collider(). */
typedef struct mote_collider {
    mote_collider_type type; /**< The shape, which decides which fields apply. */
    /** The game's own number. Events report it, and the world uses it to recognise a moving collider from one
     * frame to the next. */
    uint32_t id;
    mote_vec3 position; /**< The centre in metres, or any point on a plane. */
    mote_vec3 normal;   /**< The direction that a plane faces, of any length. Zero is up. */
    float radius;       /**< A sphere's radius, in metres. Default 1. */
    /** The full extent of a box or a height field, in metres. A height field's vertical component multiplies
     * its `heights`. Default 1 each way. */
    mote_vec3 size;
    /** The orientation of a box or a height field. On a sphere, it rotates the particles that are stuck to
     * it. */
    mote_quat rotation;
    uint32_t columns; /**< The number of heights in one row of the grid, at least 2. */
    /** A height field's grid, as at least 2 whole rows. Each row runs along X, and rows follow each other along
     * the other horizontal axis. Each cell is two triangles, split along the diagonal from its first
     * corner. */
    const float *heights;
    size_t height_count; /**< The length of `heights`. */
    /** A plane stops only particles that cross it from the front, and is not solid behind. */
    bool one_sided;
    /** For the world's colliders: this one has jumped to its position, so it does not push the particles on the
     * way. */
    bool teleported;
} mote_collider;

/** Returns a collider of the given `type` at the origin: a floor, a sphere of radius 1, or a box or height
 * field of size 1. A height field still needs its grid. */
MOTE_API mote_collider mote_default_collider(mote_collider_type type);

/** What a particle does when it hits something. */
typedef enum mote_response {
    MOTE_RESPONSE_NONE,   /**< Nothing: collisions are off. This is the default. */
    MOTE_RESPONSE_BOUNCE, /**< The particle bounces, slides and comes to rest. */
    MOTE_RESPONSE_STICK,  /**< The particle sticks where it hits, and moves with the collider. */
    MOTE_RESPONSE_DIE     /**< The particle dies on impact. */
} mote_response;

/** An emitter's collision settings. Collision is continuous: each step's whole path is tested, so a fast
 * particle cannot tunnel through a wall. */
typedef struct mote_collision {
    mote_response response; /**< What a particle does when it hits. */
    /** Restitution: the share of its speed into the surface that a particle keeps, from 0 to 1. Default 0.5. */
    float bounce;
    float friction; /**< The Coulomb friction coefficient: 0 slides and spins for ever, and 1 stops quickly. */
    /** How many metres a particle's centre stays from colliders. The game's ray caster ignores it. */
    float radius;
    bool world; /**< Also collides with the world's colliders and the game's ray caster. Not in local space. */
    /** The emitter's own colliders, placed relative to it. They move with the instance and push particles; a
     * plane pushes only along its normal. */
    const mote_collider *colliders;
    size_t collider_count; /**< The length of `colliders`. */
    /** The share of its speed along the surface that a particle loses at each bounce, from 0 to 1. */
    float dampen;
} mote_collision;

/** A point that an emitter aims at: the end of its beams or its line, and what its particles home on. */
typedef struct mote_target {
    const char *parameter; /**< The name of a point parameter. May be NULL. */
    mote_vec3 position;    /**< With no parameter: the point, in metres relative to the emitter. */
    /** A particle that comes within this many metres has arrived, and dies there. 0 lets particles pass. */
    float radius;
} mote_target;

/** @} */

/** @defgroup transforms Orientation, animation and attachment
 * @ingroup defining
 * Each particle has a position, a rotation and a size along each axis. docs/transforms.md is the guide.
 *
 * Angles about three axes are in degrees, anticlockwise as seen from each axis's positive end, and apply in the
 * order Z, X, Y.
 * @{ */

/** What a particle's up axis starts from. */
typedef enum mote_alignment {
    MOTE_ALIGN_TO_EMITTER,  /**< The emitter's, at the particle's birth. This is the default. */
    MOTE_ALIGN_TO_VELOCITY, /**< The direction in which it is moving, all through its life. */
    /** The way out of the shape, from where it was born: away from the centre, along a line, or a mesh's
     * normal. On a round shape its X axis is horizontal, and so follows the circle. */
    MOTE_ALIGN_TO_SHAPE
} mote_alignment;

/** A particle's rotation in three dimensions, for meshes, oriented quads and ribbons, and for its children to
 * inherit. From the innermost outward, it is: the emitter's `rotation` and `spin` about the particle's front,
 * the random rotation, the spin about `axis`, `angles` with any animation of them, and the alignment. */
typedef struct mote_orientation {
    mote_alignment align;      /**< What the rest is relative to. */
    mote_vec3 angles;          /**< Degrees about X, Y and Z. */
    mote_vec3 angles_variance; /**< Each particle's angles are up to this many degrees more or less. */
    bool random;               /**< Gives each particle any rotation at all, with none likelier than another. */
    mote_vec3 axis;            /**< The axis of the spin, of any length. Zero is up. */
    float spread;              /**< Each particle's axis is up to this many degrees from `axis`. 180 tumbles. */
    mote_range spin;           /**< Degrees a second about that axis. */
    /** If not zero, replaces `spread`: each particle's axis is `axis`, even a zero one, with up to this much
     * added or taken away. */
    mote_vec3 axis_variance;
} mote_orientation;

/** What an animation changes. Several of one type add up, and several scales multiply. */
typedef enum mote_animation_type {
    /** Adds metres to the position, along the axes that the particle was born with. Forces, collisions and
     * bounds act on the position without it. */
    MOTE_ANIMATE_POSITION,
    /** Adds degrees to mote_orientation::angles. A flat quad turns by the one about its front. */
    MOTE_ANIMATE_ROTATION,
    /** Multiplies the size along X, Y and Z. A negative factor mirrors a mesh or an oriented quad. */
    MOTE_ANIMATE_SCALE,
    /** Moves the particle from where it would be to the emitter's mote_target, which it reaches exactly,
     * however that moves. It has no `from` and `to`. */
    MOTE_ANIMATE_TO_TARGET,
    MOTE_ANIMATE_SPIN, /**< Adds X degrees to the spin about mote_orientation::axis. Y and Z are not used. */
    /** As MOTE_ANIMATE_POSITION, but along the axes of mote_emitter_def::acceleration, whatever the particle's
     * parent does. */
    MOTE_ANIMATE_WORLD_POSITION
} mote_animation_type;

/** A value that goes from `from` to `to` as a particle ages: `from + (to - from) * curve(ease(t))`. Start from
 * all zero. */
typedef struct mote_animation {
    mote_animation_type type; /**< What it changes. */
    mote_vec3 from;           /**< The value at the start. */
    mote_vec3 to;             /**< The value at the end. */
    mote_vec3 from_variance;  /**< Each particle's `from` is up to this much more or less. */
    mote_vec3 to_variance;    /**< Each particle's `to` is up to this much more or less. */
    bool uniform;             /**< One random number serves all three axes, so that a scale keeps its shape. */
    mote_ease ease;           /**< The pace. */
    mote_curve curve; /**< Any other path between the two, which may pass them. With no keys, straight. */
    float duration;   /**< Seconds in which `t` goes from 0 to 1. 0 is the particle's lifetime. */
    bool loop;        /**< With a duration: starts again, where it would otherwise hold the end. */
    bool additive;    /**< A scale adds to the result of those before it, and does not multiply that. */
    bool has_slopes;  /**< Uses `slopes`. */
    /** A cubic easing, applied after `ease`, with these slopes at its start and its end. 1 is a steady pace. */
    float slopes[2];
} mote_animation;

/** When a particle takes something from its parent, the particle whose sub-emitter made it. */
typedef enum mote_inheritance {
    MOTE_INHERIT_NEVER,    /**< It does not. */
    MOTE_INHERIT_AT_BIRTH, /**< Once, as it is born. */
    MOTE_INHERIT_ALWAYS    /**< It stays attached. After the parent's death, it keeps the last value. */
} mote_inheritance;

/** What the particles of a sub-emitter's target take from their parents.
 *
 * If the position, the rotation or the scale is inherited always, each particle moves in a space of its own:
 * its velocity, acceleration, forces, colliders and bounds are all carried, turned and scaled by what it
 * inherits. An emitter that inherits anything always, or inherits death, has only one parent emitter. */
typedef struct mote_inherit {
    mote_inheritance position; /**< Default at birth. With never, it is born at its own emitter. */
    mote_inheritance rotation; /**< Turns its shape, its velocity and its orientation. */
    /** Multiplies its shape, its velocity and its size by the parent's size along each axis. */
    mote_inheritance scale;
    mote_inheritance color; /**< Multiplies its colour and opacity by the parent's, as that is drawn. */
    bool death;             /**< It dies when its parent does. */
} mote_inherit;

/** @} */

/** @defgroup links Sub-emitters, bindings and particle callbacks
 * @ingroup defining
 * Ways for an emitter to trigger another, to follow the game's parameters, and to run the game's code.
 * @{ */

/** When a particle triggers a sub-emitter. */
typedef enum mote_trigger {
    MOTE_TRIGGER_BIRTH,     /**< When the particle is born. */
    MOTE_TRIGGER_ALONG,     /**< mote_sub_emitter::rate times a second, from its birth. */
    MOTE_TRIGGER_COLLISION, /**< When the particle hits something. */
    MOTE_TRIGGER_DEATH      /**< When the particle dies. */
} mote_trigger;

/** Makes another emitter of the same effect emit at a particle's position, at the instant of a trigger. After a
 * collision, the other emitter's up is rotated to the surface normal. Start from
 * mote_default_sub_emitter(). */
typedef struct mote_sub_emitter {
    mote_trigger on;     /**< The trigger. */
    const char *emitter; /**< The name of the emitter that emits. */
    uint32_t count;      /**< Particles emitted each time. Default 1. */
    float chance;        /**< The probability of emitting each time, from 0 to 1. Default 1. */
    float rate;          /**< For MOTE_TRIGGER_ALONG: triggers a second. Default 10. */
    /** Multiplies the new particles' red, green and blue by the parent's, as it is drawn. */
    bool inherit_color;
    /** For MOTE_TRIGGER_ALONG: the particle's age at the first trigger, in seconds. Triggers that a negative
     * delay puts before the particle's birth all happen at its birth. */
    float delay;
    uint32_t limit;     /**< For MOTE_TRIGGER_ALONG: the most triggers for one particle. 0 sets no limit. */
    float random_delay; /**< For MOTE_TRIGGER_ALONG: each particle's delay is up to this many seconds longer. */
    float rate_jitter;  /**< For MOTE_TRIGGER_ALONG: as mote_emitter_def::rate_jitter. */
    /** For MOTE_TRIGGER_ALONG: as mote_emitter_def::spawn_fps, counted from the particle's birth. */
    float spawn_fps;
    /** With a `spawn_fps`: each birth is placed where the particle was at the trigger's exact time, so that
     * those of one frame make an even trail. */
    bool interpolate;
} mote_sub_emitter;

/** Returns a sub-emitter that emits one particle at each trigger.
 * @param on the trigger
 * @param emitter the name of the emitter that emits; keep the string until the effect has been created */
MOTE_API mote_sub_emitter mote_default_sub_emitter(mote_trigger on, const char *emitter);

/** When a particle sends a cue. */
typedef enum mote_cue_trigger {
    MOTE_CUE_ON_BIRTH,     /**< As it is born. This is the default. */
    MOTE_CUE_ON_COLLISION, /**< Each time that it hits something. */
    MOTE_CUE_ON_DEATH      /**< As it dies. */
} mote_cue_trigger;

/** A named event that particles make, such as for a sound. It arrives as MOTE_EVENT_CUE. */
typedef struct mote_particle_cue {
    const char *name;    /**< At most MOTE_MAX_CUE_NAME bytes. */
    mote_cue_trigger on; /**< When it is sent. */
} mote_particle_cue;

/** Makes each of an emitter's particles a point light, of the particle's colour times its opacity. The lights
 * shade Mote's lit looks, and reach the game in mote_draw_list::lights. */
typedef struct mote_particle_light {
    float radius;       /**< The light's reach, in metres. 0 means no light. */
    float intensity;    /**< Multiplies the colour. Default 1. */
    float flicker;      /**< The share of the light that comes and goes at random, from 0 to 1. */
    float flicker_rate; /**< How many times a second the flicker changes. Default 10. */
} mote_particle_light;

/** A property of an emitter that a mote_binding can scale. Size and colour change on living particles at once.
 * The others affect what happens from then on. */
typedef enum mote_property {
    MOTE_PROPERTY_RATE,     /**< The emission rate, both over time and over distance. */
    MOTE_PROPERTY_SIZE,     /**< Width and height. */
    MOTE_PROPERTY_SPEED,    /**< The speed at birth. */
    MOTE_PROPERTY_LIFETIME, /**< The lifetime of new particles. */
    MOTE_PROPERTY_FORCES,   /**< The strength of the emitter's forces. */
    MOTE_PROPERTY_RED,      /**< The colour's red. */
    MOTE_PROPERTY_GREEN,    /**< The colour's green. */
    MOTE_PROPERTY_BLUE,     /**< The colour's blue. */
    MOTE_PROPERTY_ALPHA     /**< The colour's alpha. */
} mote_property;

/** Lets a mote_parameter of the effect multiply a property of the emitter. Start from
 * mote_default_binding(). */
typedef struct mote_binding {
    const char *parameter; /**< The parameter's name. */
    mote_property scales;  /**< The property that is multiplied. */
    /** The multiplier when the parameter is 0, and when it is 1. Other values follow the same straight line,
     * but the multiplier is never below 0. */
    float factor[2];
} mote_binding;

/** Returns a binding whose multiplier equals the parameter's value.
 * @param parameter the parameter's name; keep the string until the effect has been created
 * @param scales the property to multiply */
MOTE_API mote_binding mote_default_binding(const char *parameter, mote_property scales);

/** A block of an emitter's living particles, oldest first, for a particle callback (mote_rule) to read and
 * change. Each array has `count` items, and is valid only during the callback.
 *
 * Vectors are along the world's axes, or the effect's in local space. Size and colour are those before the
 * over-life curves apply. A particle that stays attached to its parent is in its own space, and the size of any
 * with a mote_orientation, an animation or a mesh is before the instance's scale. A particle dies if it is
 * given a value that is not finite, or is past MOTE_MAX_VALUE. */
typedef struct mote_particles {
    size_t count; /**< The number of particles in this block, up to 256. */
    float step;   /**< The world's fixed step in seconds for an `update` callback, and otherwise 0. */
    /** The point that `x`, `y` and `z` are relative to. It stays within 64 m of the instance. */
    mote_dvec3 origin;
    uint64_t user;        /**< The instance's mote_play_def::user. */
    const uint32_t *id;   /**< Each particle's birth number in its emitter. */
    const uint32_t *seed; /**< A seed for mote_random_float(), different for each particle and each respawn. */
    float *x;             /**< Position X, in metres from `origin`. */
    float *y;             /**< Position Y. */
    float *z;             /**< Position Z. */
    float *vx;            /**< Velocity X, in m/s. */
    float *vy;            /**< Velocity Y. */
    float *vz;            /**< Velocity Z. */
    float *ax;            /**< Acceleration X, in m/s^2. */
    float *ay;            /**< Acceleration Y. */
    float *az;            /**< Acceleration Z. */
    float *age;           /**< Seconds since birth. */
    float *lifetime;      /**< The age at which the particle dies. */
    float *width;         /**< In metres. */
    float *height;        /**< In metres. */
    float *r;             /**< Red, from 0 to 1. */
    float *g;             /**< Green. */
    float *b;             /**< Blue. */
    float *a;             /**< Alpha. */
    float *fade_r;        /**< Added to red each second. */
    float *fade_g;        /**< Added to green each second. */
    float *fade_b;        /**< Added to blue each second. */
    float *fade_a;        /**< Added to alpha each second. */
    bool *alive;          /**< Set an item to false to kill that particle. */
    float *rotation;      /**< Degrees anticlockwise. */
    float *spin;          /**< Degrees a second. */
    float *value;         /**< The particle's own number for the game's material. */
} mote_particles;

/** A particle callback, or rule: the game's own code, run over particles. Mote calls it once for each block
 * until all the particles are covered. It must not call any function on the world. In a world with several
 * threads, it may be running on several at once.
 * @param particles the block to read and change
 * @param context the game's pointer that was given with the callback */
typedef void mote_rule(const mote_particles *particles, void *context);

/** @} */

/** @defgroup emitters Emitters
 * @ingroup defining
 * An emitter makes one kind of particle. Its definition gathers the other settings.
 * @{ */

/** The simulation space of an emitter's particles. */
typedef enum mote_space {
    MOTE_SPACE_WORLD, /**< Particles stay behind when the instance moves. This is the default. */
    MOTE_SPACE_LOCAL  /**< Particles, and their acceleration, move, rotate and scale with the instance. */
} mote_space;

/** The definition of an emitter. Start from mote_default_emitter_def(), and pass it to
 * mote_effect_from_emitter() or list it in a mote_effect_def.
 *
 * An emitter with no rates and no bursts emits only when a sub-emitter or mote_add_particles() tells it to. */
typedef struct mote_emitter_def {
    uint32_t struct_size; /**< Set by the default function. Do not change it. */
    /** The most particles alive at once. Further births are dropped, and counted in mote_world_stats::dropped.
     * Default MOTE_MAX_PARTICLES. */
    uint32_t max_particles;
    /** Identifies the emitter to sub-emitters, snapshots and hot reloading. May be NULL. */
    const char *name;
    mote_vec3 position; /**< In metres, relative to the effect. */
    mote_space space;   /**< Whether particles follow the instance after birth. */

    bool loop;                 /**< Starts emitting again each time `duration` ends. */
    double rate;               /**< Particles emitted each second. The first comes at time 0. */
    double duration;           /**< The emitter emits during [0, duration), in seconds. Default MOTE_FOREVER. */
    const mote_burst *bursts;  /**< Particles born at set times, in addition to `rate`. */
    size_t burst_count;        /**< The length of `bursts`. */
    mote_curve rate_over_time; /**< Multiplies `rate`. Its `t` spans `duration`. */
    double rate_over_distance; /**< Particles emitted for each metre that the emitter moves. */
    double delay;              /**< Seconds before the emitter's time 0. It is not repeated in a loop. */
    /** The emitter starts as if it had already run for this many seconds, up to MOTE_MAX_PREWARM. A very long
     * pre-warm of many particles takes coarser steps, to bound the work. */
    double prewarm;

    /** Seconds that a particle lives. Both bounds are finite, or both are MOTE_FOREVER, which is the
     * default. */
    mote_range lifetime;
    mote_shape shape;       /**< Where particles are born. */
    mote_velocity velocity; /**< Their velocity at birth. */
    /** A constant acceleration in m/s^2, such as gravity: {0, -9.8, 0}. In world space, it does not rotate with
     * the instance. */
    mote_vec3 acceleration;
    /** Linear air resistance in 1/s, usually 0 to 5: `dv/dt = acceleration - drag * (v - the air's velocity)`.
     */
    float drag;
    /** The air's velocity in m/s, which acts through `drag`. Like `acceleration`, it does not rotate. */
    mote_vec3 wind;
    /** The share of mote_world_set_wind() that is added to `wind`, usually 0 or 1. */
    float world_wind;
    float speed_limit;          /**< The highest speed, in m/s. 0 means no limit. */
    mote_curve speed_over_life; /**< Multiplies how far a particle's velocity moves it, as it ages. */
    const mote_force *forces;   /**< Force fields. */
    size_t force_count;         /**< The length of `forces`. */
    mote_collision collision;   /**< What particles hit, and how they respond. */
    mote_bounds bounds;         /**< A box that keeps the particles in. */

    /** The size at birth in metres, default 1. The quad is `size * width` wide and `size * height` high, so set
     * either this or those two. */
    mote_range size;
    mote_range width;  /**< The width at birth, times `size`. Default 1. */
    mote_range height; /**< The height at birth, times `size`. Default 1. */
    /** Metres added to the width and the height each second, before the curves. */
    mote_range growth;
    mote_curve size_over_life;   /**< Multiplies width and height as a particle ages. */
    mote_curve width_over_life;  /**< Multiplies only the width. */
    mote_curve height_over_life; /**< Multiplies only the height. */
    mote_range rotation;         /**< The angle at birth, in degrees anticlockwise in the quad's own plane. */
    mote_range spin;             /**< Degrees a second, anticlockwise. */
    mote_color_range color;      /**< The colour at birth, which multiplies the texture. Default white. */
    /** Added to the colour each second. The sum is clamped to 0..1 before the curve. */
    mote_color color_fade;
    mote_color_curve color_over_life; /**< Multiplies the colour as a particle ages. */
    bool has_end_size;                /**< Uses `end_size` in place of `growth`. */
    bool has_end_rotation;            /**< Uses `end_rotation` in place of `spin`. */
    bool has_end_color;               /**< Uses `end_color` in place of `color_fade`. */
    /** The size at death. Each particle gets its own, and changes to it linearly. */
    mote_range end_size;
    mote_range end_rotation;    /**< The angle at death, reached in the same way. */
    mote_color_range end_color; /**< The colour at death, reached in the same way. */
    /** The point of the quad at the particle, as in mote_placement. Default (0.5, 0.5). */
    mote_vec2 pivot;
    mote_look look;   /**< How the particles are drawn. */
    mote_trail trail; /**< An optional strip behind each particle. */

    const mote_sub_emitter *sub_emitters; /**< Other emitters that these particles trigger. */
    size_t sub_emitter_count;             /**< The length of `sub_emitters`. */
    const mote_binding *bindings;         /**< How the effect's parameters control this emitter. */
    size_t binding_count;                 /**< The length of `bindings`. */
    bool report_collisions;               /**< Reports each collision through mote_world_events(). */
    bool report_deaths;                   /**< Reports each death through mote_world_events(). */

    /** A callback that finishes each birth and respawn, after the random values above are set. May be NULL. */
    mote_rule *spawn;
    /** A callback that runs at each fixed step, after Mote has moved and aged the particles. May be NULL. */
    mote_rule *update;
    void *rule_context; /**< Passed to both callbacks. It must outlive the effect. */

    mote_curve lifetime_over_time; /**< Multiplies the lifetime of new particles. Its `t` spans `duration`. */
    /** A particle is born this many seconds old, and as far along its path, but never past the end of its
     * life. */
    mote_range start_age;

    mote_range depth;                 /**< The size from back to front, times `size`, for a mesh. Default 1. */
    mote_curve depth_over_life;       /**< Multiplies only the depth. */
    mote_orientation orientation;     /**< The rotation in three dimensions. */
    const mote_animation *animations; /**< Position, rotation and scale over a particle's life. */
    size_t animation_count;           /**< The length of `animations`. */
    mote_inherit inherit; /**< For a sub-emitter's target: what particles take from their parents. */
    /** The name of a point parameter. The emitter's `position` is then relative to that point. May be NULL. */
    const char *at;
    mote_target target; /**< What beams, lines and homing aim at. */
    /** The name of a colour parameter, which replaces the red, green and blue of `color` and multiplies its
     * alpha, on living particles too. May be NULL. */
    const char *color_parameter;
    mote_strip strip;              /**< The settings of ribbons, sweeps and beams. */
    mote_particle_light light;     /**< Makes the particles lights. */
    const mote_particle_cue *cues; /**< Named events that the particles make. */
    size_t cue_count;              /**< The length of `cues`. */
    mote_range value;              /**< A number for each particle, which the game's own material reads. */
    /** For particles with no lifetime, such as a shield or a beam: at mote_stop() they fade out over this many
     * seconds, and die. 0 leaves them. */
    float fade_on_stop;
    double random_delay; /**< Each instance's `delay` is up to this many seconds longer. */
    /** Makes the births of `rate` uneven, from 0 to 1. Each but the first moves at random, by up to half this
     * share of the interval between two. */
    float rate_jitter;
    /** If not 0, each birth of `rate`, and the random delay, waits for the next of this many frames a second,
     * as in an engine with a fixed frame rate. */
    float spawn_fps;
    /** Each particle picks a colour at random from along this gradient, which multiplies `color`. */
    mote_color_curve palette;
} mote_emitter_def;

/** Returns the default emitter. It emits nothing until you give it a rate or a burst. Its particles are white 1
 * m squares that stand still and live for ever. */
MOTE_API mote_emitter_def mote_default_emitter_def(void);

/** @} */

#ifdef __cplusplus
}
#endif

#endif
